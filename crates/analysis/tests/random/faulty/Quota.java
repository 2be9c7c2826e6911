// Breaks repOk
public class Quota {
    static class Spent extends Throwable {}

    private int left;
    public void use() throws Spent { if (--left < 0) throw new Spent(); }
    Boolean repOk() { return left >= 0; }
}
