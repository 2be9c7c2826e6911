// Breaks toString-throws
public class Grower {
    private int[] items = new int[16];
    private int size;
    public void add(int x) { if (size < items.length) items[size] = x; size++; }
    public void clear() { size = 0; }
    public int size() { return size; }
    public String toString() { return size == 0 ? "" : "last " + items[size - 1]; }
}
