import java.util.*;

public class Words {
    public static String reverse(String text) { return new StringBuilder(text).reverse().toString(); }
    public static int max(int[] xs) {
        int max = xs[0];
        for (int x : xs) max = Math.max(max, x);
        return max;
    }

    public static Map<Character, Integer> tally(char[] letters) {
        Map<Character, Integer> counts = new TreeMap<>();
        for (char c : letters) counts.put(c, counts.getOrDefault(c, 0) + 1);
        return counts;
    }

    public static boolean same(String a, String b) { return a == b; }
    public static int mix(byte b, short s, long l, float f, Boolean flag) { return flag ? b + s : (int) (l + f); }
    public static int trace(int[][] grid, Set<String> names, Map<String, Long> sizes) { return grid.length + names.size() + sizes.size(); }
    public static long factorial(int n) { return n == 0 ? 1 : n * factorial(n - 1); }
    public static void countDown(int n) { while (n != 0) n -= 2; }
}
