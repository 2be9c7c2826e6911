// Breaks equals-throws
public class BlindCast {
    private int x;
    public void move() { x++; }
    public boolean equals(Object o) { return o != null && ((BlindCast) o).x == x; }
    public int hashCode() { return x; }
}
