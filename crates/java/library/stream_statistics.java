package java.util;

//each int long
class #TSummaryStatistics implements #TConsumer, $#TAlso {
    private long count, sum;
    private #t min = #W.MAX_VALUE, max = #W.MIN_VALUE;
    #TSummaryStatistics() {}
    void accept(#t value) { add(1, value, value, value); }
    void combine(#TSummaryStatistics other) { add(other.count, other.sum, other.min, other.max); }
    private void add(long count, long sum, #t min, #t max) {
        this.count += count;
        this.sum += sum;
        this.min = Math.min(this.min, min);
        this.max = Math.max(this.max, max);
    }
    long getCount() { return count; }
    long getSum() { return sum; }
    #t getMin() { return min; }
    #t getMax() { return max; }
    double getAverage() { return count > 0 ? (double) sum / count : 0; }
    String toString() {
        String format = "%s{count=%d, sum=%d, min=%d, average=%f, max=%d}";
        return format.formatted(getClass().getSimpleName(), count, sum, min, getAverage(), max);
    }
}
//end

// The statistics of longs take ints too.
interface $IntAlso {}
interface $LongAlso extends IntConsumer {
    default void accept(int value) { ((LongConsumer) this).accept(value); }
}

// It sums by Kahan's method: `excess` is what rounding has added.
class DoubleSummaryStatistics implements DoubleConsumer {
    private long count;
    private double sum, excess, plainSum, min = Double.POSITIVE_INFINITY, max = Double.NEGATIVE_INFINITY;
    DoubleSummaryStatistics() {}
    void accept(double value) { add(1, value, value, value, value); }
    void combine(DoubleSummaryStatistics other) {
        add(other.count, other.plainSum, other.sum, other.min, other.max);
        compensate(-other.excess);
    }
    private void add(long count, double plainSum, double sum, double min, double max) {
        this.count += count;
        this.plainSum += plainSum;
        this.min = Math.min(this.min, min);
        this.max = Math.max(this.max, max);
        compensate(sum);
    }
    private void compensate(double value) {
        double term = value - excess, before = sum;
        sum += term;
        excess = sum - before - term;
    }
    long getCount() { return count; }
    double getSum() { return Double.isNaN(sum - excess) && Double.isInfinite(plainSum) ? plainSum : sum - excess; }
    double getMin() { return min; }
    double getMax() { return max; }
    double getAverage() { return count > 0 ? getSum() / count : 0; }
    String toString() {
        String format = "%s{count=%d, sum=%f, min=%f, average=%f, max=%f}";
        return format.formatted(getClass().getSimpleName(), count, getSum(), min, getAverage(), max);
    }
}
