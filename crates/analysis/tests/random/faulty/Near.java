// Breaks equals-transitive
public final class Near {
    private final int size;
    public Near(int size) { this.size = size; }
    public boolean equals(Object o) { return o instanceof Near other && Math.abs((long) size - other.size) <= 1; }
    public int hashCode() { return 0; }
}
