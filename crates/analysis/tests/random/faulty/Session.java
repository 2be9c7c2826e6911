// Breaks NullPointerException
public class Session {
    private static StringBuilder log;
    private static boolean started;
    public static void start() { log = new StringBuilder(); started = true; }
    public static void stop() { log = null; }
    public static void write(char c) { if (started) log.append(c); }
}
