import java.math.*;
import java.util.*;

public class Gauge {
    private double level;
    private BigDecimal cost = BigDecimal.ZERO;

    public void raise(double by) {
        if (by < 0) throw new IllegalArgumentException();
        level += by;
        assert level >= 0;
    }

    public void charge(BigDecimal price, BigInteger times) { cost = cost.add(price.multiply(new BigDecimal(times))); }
    public double[] scaled(float by) { return new double[] {level * by}; }
    public boolean equals(Object o) {
        return o instanceof Gauge g && Double.compare(level, g.level) == 0 && cost.equals(g.cost);
    }
    public int hashCode() { return Objects.hash(level, cost); }
    public String toString() { return BigDecimal.valueOf(level) + " for " + cost; }
}
