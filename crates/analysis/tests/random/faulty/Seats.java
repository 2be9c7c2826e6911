// Breaks repOk
public class Seats {
    private static int free = 1;
    public static void book() { if (--free < 0) throw new Error("full"); }
    private static boolean repOk() { return free >= 0; }
}
