// Breaks invariantHolds
public class Tally {
    private int all, odd;
    public void add(int n) { all++; if (n % 2 != 0) odd++; }
    public void reset() { all = 0; }
    private static boolean invariantHolds(Tally tally) { return tally.odd <= tally.all; }
}
