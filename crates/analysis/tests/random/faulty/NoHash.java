// Breaks equals-hashCode
public class NoHash {
    private final int x;
    public NoHash(int x) { this.x = x; }
    public boolean equals(Object o) { return o instanceof NoHash other && other.x == x; }
}
