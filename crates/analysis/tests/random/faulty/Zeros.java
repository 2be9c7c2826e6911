// Breaks equals-hashCode
public class Zeros {
    private final double degrees;
    public Zeros(double degrees) { this.degrees = degrees; }
    public boolean equals(Object o) { return o == this || o instanceof Zeros z && degrees == z.degrees; }
    public int hashCode() { return Double.hashCode(degrees); }
}
