public final class Fraction implements Comparable<Fraction> {
    private final long top;
    private final long bottom;

    private Fraction(long top, long bottom) {
        this.top = top;
        this.bottom = bottom;
    }

    public static Fraction of(long top, long bottom) {
        if (bottom == 0) throw new ArithmeticException("zero");
        long divisor = gcd(Math.abs(top), Math.abs(bottom)) * (bottom < 0 ? -1 : 1);
        return new Fraction(top / divisor, bottom / divisor);
    }

    private static long gcd(long a, long b) { return b == 0 ? a : gcd(b, a % b); }
    public Fraction plus(Fraction f) { return of(top * f.bottom + f.top * bottom, bottom * f.bottom); }
    public Fraction inverse() { return of(bottom, top); }
    public double value() { return (double) top / bottom; }
    public int compareTo(Fraction f) { return Long.compare(top * f.bottom, f.top * bottom); }
    public boolean equals(Object o) { return o instanceof Fraction f && top == f.top && bottom == f.bottom; }
    public int hashCode() { return (int) (top * 31 + bottom); }
    public String toString() { return top + "/" + bottom; }
}
