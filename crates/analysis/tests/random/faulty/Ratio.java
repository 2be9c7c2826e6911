// Breaks equals-reflexive
public class Ratio {
    private double sum;
    private int count = 1;
    public void add(int x) { sum += x; count++; }
    public void forget() { if (count > 0) count--; }
    public boolean equals(Object o) { return o instanceof Ratio r && r.sum / r.count == sum / count; }
    public int hashCode() { return 1; }
}
