// Breaks equals-transitive
public final class Spot {
    private static final double CLOSE = 1e-6;
    private final double x, y;
    public Spot(double x, double y) { this.x = x; this.y = y; }
    public boolean equals(Object o) {
        return o == this || o instanceof Spot s && Math.abs(x - s.x) <= CLOSE && Math.abs(y - s.y) <= CLOSE;
    }
    public int hashCode() { return 0; }
}
