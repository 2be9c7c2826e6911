public class Ring {
    private final int value;
    private Ring next;

    public Ring(int value) { this.value = value; }
    public void setNext(Ring next) { this.next = next; }
    public Ring getNext() { return next; }
    public int length() { return next == null ? 1 : 1 + next.length(); }
    public String toString() { return next == null ? "" + value : value + " " + next; }
}
