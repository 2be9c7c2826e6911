// Breaks NullPointerException
import java.util.*;

public class Prices {
    public static int total(List<String> items) {
        Map<String, Integer> prices = Map.of("tea", 2);
        int total = 0;
        for (String item : items) total += prices.get(item);
        return total;
    }
}
