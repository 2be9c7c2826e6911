// Subjects of the kind that the Delft course and Effective Software Testing set, written anew.
import java.text.CharacterIterator;
import java.text.StringCharacterIterator;
import static java.util.Collections.reverse;
import static java.lang.Math.*;

class Calendar {
    //> new Calendar().isLeap(1900) + " " + new Calendar().isLeap(2000) + " " + new Calendar().isLeap(-4)
    public boolean isLeap(int year) { return year % 400 == 0 || (year % 100 != 0 && year % 4 == 0); }
}

class Bars {
    public static final int IMPOSSIBLE = -1;
    //> new Bars().small(4, 2, 13) + " " + new Bars().small(1, 1, 10)
    public int small(int small, int big, int total) {
        total -= min(total / 5, big) * 5;
        return small < total ? IMPOSSIBLE : total;
    }
}

class Romans {
    private static Map<Character, Integer> WORTH = Map.of('I', 1, 'V', 5, 'X', 10, 'L', 50, 'C', 100, 'D', 500, 'M', 1000);
    //> new Romans().value("MCMXCIV")
    //> new Romans().value("XQ")
    public int value(String numeral) {
        var sum = 0;
        CharacterIterator letters = new StringCharacterIterator(numeral);
        for (char letter = letters.first(); letter != CharacterIterator.DONE; ) {
            int here = WORTH.get(letter);
            letter = letters.next();
            int after = letter == CharacterIterator.DONE ? 0 : WORTH.get(letter);
            sum += here >= after ? here : -here;
        }
        return sum;
    }
}

class Texts {
    private static final String[] NONE = new String[0];
    private static boolean isEmpty(final CharSequence text) { return text == null || text.length() == 0; }

    //> Texts.between("axcaycazc", "a", "c")
    //> Texts.between("", "a", "c")
    //> Texts.between("abc", null, "c")
    static String[] between(final String text, final String open, final String close) {
        if (text == null || isEmpty(open) || isEmpty(close)) return null;
        if (text.isEmpty()) return NONE;
        List<String> found = new ArrayList<>();
        for (int at = 0; at < text.length() - close.length(); ) {
            int start = text.indexOf(open, at), end = text.indexOf(close, start + open.length());
            if (start < 0 || end < 0) break;
            found.add(text.substring(start + open.length(), end));
            at = end + close.length();
        }
        return found.isEmpty() ? null : found.toArray(NONE);
    }

    //> Texts.padLeft("bat", 8, "yz") + Texts.padLeft("bat", -1, "") + Texts.padLeft("bat", 5, null)
    static String padLeft(String text, int size, String pad) {
        if (isEmpty(pad)) pad = " ";
        if (size <= text.length()) return text;
        final char[] padding = new char[size - text.length()], pattern = pad.toCharArray();
        for (int i = 0; i < padding.length; i++) padding[i] = pattern[i % pattern.length];
        return new String(padding).concat(text);
    }

    //> Texts.countWords("dogs, cats and a car; años")
    static int countWords(String text) {
        int words = 0;
        char last = ' ';
        for (char c : (text + " ").toCharArray()) {
            if (!Character.isLetter(c) && (last == 's' || last == 'r')) words++;
            last = c;
        }
        return words;
    }
}

class Digits {
    //> Digits.add(Arrays.asList(9, 9), Arrays.asList(0, 0, 1))
    //> var left = Arrays.asList(1, 2); Digits.add(left, new ArrayList<>());; left
    //> Digits.add(List.of(1, 2), List.of(3))
    //> Digits.add(Arrays.asList(1, null), Arrays.asList(3))
    static List<Integer> add(List<Integer> left, List<Integer> right) {
        reverse(left);
        Collections.reverse(right);
        LinkedList<Integer> sum = new LinkedList<>();
        int carry = 0;
        for (int i = 0; i < max(left.size(), right.size()) || carry > 0; i++) {
            carry += (left.size() > i ? left.get(i) : 0) + (right.size() > i ? right.get(i) : 0);
            sum.addFirst(carry % 10);
            carry /= 10;
        }
        while (sum.size() > 1 && sum.get(0) == 0) sum.remove(0);
        return sum;
    }
}

class Estimate {
    private final String who;
    private final int days;
    Estimate(String who, int days) { this.who = who; this.days = days; }
    @Override public boolean equals(Object o) {
        if (this == o) return true;
        if (o == null || getClass() != o.getClass()) return false;
        Estimate that = (Estimate) o;
        return days == that.days && Objects.equals(who, that.who);
    }
    @Override public int hashCode() { return Objects.hash(who, days); }

    //> Estimate.extremes(List.of(new Estimate("a", 5), new Estimate("b", 2), new Estimate("c", 9)))
    //> Estimate.extremes(List.of(new Estimate("a", 5), new Estimate("a", 5)))
    //> new Estimate("a", 5)
    static List<String> extremes(List<Estimate> all) {
        Estimate low = null, high = null;
        for (Estimate one : all) {
            if (high == null || one.days > high.days) high = one;
            if (low == null || one.days < low.days) low = one;
        }
        return low.equals(high) ? Collections.emptyList() : Arrays.asList(low.who, high.who);
    }
}

class Calculator {
    //> Calculator.divide(1, 0) + " " + Calculator.divide(0, 0) + " " + Calculator.divide(-1, 3) + " " + Calculator.divide(0, -1)
    static double divide(double a, double b) { return a / b; }

    //> Calculator.passes(4.99999999f) + " " + Calculator.passes(Float.NaN)
    //> Calculator.passes(0.9f)
    static boolean passes(float grade) {
        if (grade < 1.0 || grade > 10.0) throw new IllegalArgumentException("grade " + grade);
        return grade >= 5.0;
    }
}

//> Basket b = new Basket(); b.add("tea", new BigDecimal("2.50"), 3); b.add("jam", BigDecimal.valueOf(1.999), 1);; b.items + " " + b.total
//> new Basket().add(null, BigDecimal.TEN, 1);; 0
//> new Basket().add("tea", BigDecimal.ZERO, 1);; 0
class Basket {
    BigDecimal total = BigDecimal.ZERO;
    Map<String, Integer> items = new HashMap<>();
    void add(String product, BigDecimal price, int count) {
        assert product != null : "no product";
        BigDecimal before = total;
        items.put(product, items.getOrDefault(product, 0) + count);
        total = total.add(price.multiply(new BigDecimal(count)));
        assert total.compareTo(before) > 0;
    }
}
