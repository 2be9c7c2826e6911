// Breaks checkRep
public class Purse {
    private int coins = 3;
    public void spend(int count) {
        if (count < 0) throw new IllegalArgumentException();
        coins -= count;
        if (coins < 0) throw new IllegalStateException();
    }
    private void checkRep() { if (coins < 0) throw new IllegalStateException(); }
}
