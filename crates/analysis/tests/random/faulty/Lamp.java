// Breaks repOk
public class Lamp {
    private int level;
    public static void dim(Lamp[] all) { for (Lamp lamp : all) lamp.level--; }
    boolean repOk() { return level >= 0; }
}
