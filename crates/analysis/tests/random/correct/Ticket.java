import java.util.*;

public class Ticket {
    private static int issued;
    private static final List<String> holders = new ArrayList<>();
    private final int number;

    public Ticket(String holder) {
        number = ++issued;
        holders.add(holder);
    }

    public static int issued() { return issued; }
    public static String holder(int index) { return holders.get(index); }
    public int number() { return number; }
    public boolean isValid() { return number > 0; }
    public boolean equals(Object o) { return o instanceof Ticket t && t.number == number; }
    public int hashCode() { return number; }
}
