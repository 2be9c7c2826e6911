import java.util.*;

/** Methods of two ints that use every kind of statement. */
public class Zoo {
    enum Colour { RED, GREEN, BLUE }

    static int precedence(int a, int b) {
        int x = a + b * 2 - (a - b) * 3;
        int y = a * b % 5 + x/2-1;
        x += a-(-b) + -a;
        y ^= a & 6 | b << 1 ^ ~a;
        return(x - y * a * b);
    }

    static boolean logic(int a, int b) {
        boolean small = a < 2 && b < 2;
        if (!small && a != b || !(a > 0 || b >= 1) && a + b < 0) {
            return small == a < b;
        }
        return a > 0 && b > 0 && (small || a == b) || a == -2;
    }

    static String text(int a, int b) {
        final int limit = 2;
        String s = "n" + a * b;
        char c = (char) ('a' + Math.abs(a));
        long big = 3L * a - 1;
        double half = b / 2.0 + 1;
        if (s.isEmpty() || a > limit) s = s + c;
        else s += big;
        return s + half + (a > b ? a : b);
    }

    static int loops(int a, int b) {
        int sum = 0;
        outer:
        for (int i = 0; i < a; i++) {
            int j = b;
            while (j > 0) {
                j--;
                if (i == j) continue;
                if (i + j > 3) break outer;
                sum += i * j + 1;
            }
        }
        do {
            sum++;
        } while (sum < b);
        for (int each : new int[] {a, b}) {
            sum -= each;
        }
        return sum;
    }

    static int switches(int a, int b) {
        int result;
        switch (a) {
            case 0:
            case 1:
                result = 10;
                break;
            case 2:
                b++;
            default:
                result = b;
        }
        Colour colour = b < 0 ? Colour.RED : b == 0 ? Colour.GREEN : Colour.BLUE;
        return result + switch (colour) {
            case RED -> 100;
            case GREEN -> 200;
            default -> {
                int twice = 2 * a;
                yield twice;
            }
        };
    }

    static Colour colour(int a, int b) {
        if (a > b) {
            return Colour.RED;
        }
        return a == b ? Colour.GREEN : Colour.BLUE;
    }

    static int exceptions(int a, int b) {
        int result = -1;
        int[] table = {1, 2, 3};
        try {
            result = table[a];
            result = result / b;
            if (result == 0) {
                throw new IllegalStateException("zero");
            }
        } catch (ArithmeticException e) {
            return result + 10;
        } catch (ArrayIndexOutOfBoundsException e) {
            result -= 5;
        } finally {
            table[0] = 7;
        }
        return result + table[0];
    }

    static int recursion(int a, int b) {
        if (a <= 0) {
            return b;
        }
        return recursion(a - 1, b + a) + 1;
    }

    static void prints(int a, int b) {
        List<Integer> seen = new ArrayList<>();
        seen.add(a);
        for (int each : seen) {
            System.out.print(each);
        }
        if (a > b) {
            System.out.println("more");
        }
    }
}
