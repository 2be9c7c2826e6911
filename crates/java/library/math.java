package java.lang;

class Math {
    static final double PI = 3.141592653589793, E = 2.718281828459045, TAU = 2 * PI;
    private Math() {}

    //each sqrt cbrt floor ceil rint exp log log10 sin cos tan asin acos atan sinh cosh tanh expm1 log1p
    static native double #t(double x);
    //end
    //each pow atan2 hypot IEEEremainder
    static native double #t(double x, double y);
    //end
    static double random() { return $Fixed.random().nextDouble(); }
    static double toRadians(double degrees) { return degrees * (PI / 180); }
    static double toDegrees(double radians) { return radians * (180 / PI); }

    //each int:integer long:long
    static #t abs(#t x) { return x < 0 ? -x : x; }
    static #t max(#t a, #t b) { return a >= b ? a : b; }
    static #t min(#t a, #t b) { return a <= b ? a : b; }
    static #t floorDiv(#t a, #t b) { return a % b != 0 && (a ^ b) < 0 ? a / b - 1 : a / b; }
    static #t floorMod(#t a, #t b) { return a % b != 0 && (a ^ b) < 0 ? a % b + b : a % b; }
    static #t ceilDiv(#t a, #t b) { return a % b != 0 && (a ^ b) >= 0 ? a / b + 1 : a / b; }
    static #t absExact(#t x) {
        if (abs(x) >= 0) return abs(x);
        String type = "#W".equals("long") ? "Long" : "Integer";
        throw new ArithmeticException("Overflow to represent absolute value of " + type + ".MIN_VALUE");
    }
    static #t clamp(long x, #t least, #t most) {
        if (least > most) throw new IllegalArgumentException(least + " > " + most);
        return (#t) min(most, max(x, least));
    }
    static #t incrementExact(#t x) { return addExact(x, 1); }
    static #t decrementExact(#t x) { return subtractExact(x, 1); }
    static #t negateExact(#t x) { return subtractExact(0, x); }
    static #t addExact(#t a, #t b) { return unless((a ^ a + b) < 0 && (b ^ a + b) < 0, a + b); }
    static #t subtractExact(#t a, #t b) { return unless((a ^ b) < 0 && (a ^ a - b) < 0, a - b); }
    private static #t unless(boolean overflow, #t result) {
        if (overflow) throw new ArithmeticException("#W overflow");
        return result;
    }
    //end
    static int floorMod(long a, int b) { return (int) floorMod(a, (long) b); }
    static long multiplyFull(int a, int b) { return (long) a * b; }
    static int getExponent(double x) { return (int) (Double.doubleToLongBits(x) >> 52 & 0x7ff) - 1023; }
    static int getExponent(float x) { return (Float.floatToIntBits(x) >> 23 & 0xff) - 127; }
    static int toIntExact(long x) { return unless(x != (int) x, (int) x); }
    static int multiplyExact(int a, int b) { return toIntExact((long) a * b); }
    static long multiplyExact(long a, long b) {
        return unless(b != 0 && (a * b / b != a || a == Long.MIN_VALUE && b == -1), a * b);
    }

    //each float double
    static #t abs(#t x) { return x < 0 ? -x : x == 0 ? 0 : x; }
    static #t max(#t a, #t b) { return a != a || a > b || a == b && Double.doubleToLongBits(a) >= 0 ? a : b; }
    static #t min(#t a, #t b) { return a != a || a < b || a == b && Double.doubleToLongBits(a) < 0 ? a : b; }
    static #t signum(#t x) { return x > 0 ? 1 : x < 0 ? -1 : x; }
    static #t copySign(#t x, #t sign) { return Double.doubleToLongBits(sign) < 0 ? -abs(x) : abs(x); }
    static #t clamp(#t x, #t least, #t most) {
        if (least != least || most != most) throw new IllegalArgumentException((least != least ? "min" : "max") + " is NaN");
        if (#W.compare(least, most) > 0) throw new IllegalArgumentException(least + " > " + most);
        return min(most, max(x, least));
    }
    static #t nextAfter(#t x, double goal) { return x < goal ? nextUp(x) : x > goal ? nextDown(x) : x == goal ? (#t) goal : #W.NaN; }
    static #t nextDown(#t x) { return -nextUp(-x); }
    static #t ulp(#t x) { return abs(x) == #W.MAX_VALUE ? abs(x) - nextDown(abs(x)) : #W.isFinite(x) ? nextUp(abs(x)) - abs(x) : abs(x); }
    //end
    static long round(double x) { return (long) floor(x) + (x - floor(x) >= 0.5 ? 1 : 0); }
    static int round(float x) { return (int) floor(x) + (x - floor(x) >= 0.5 ? 1 : 0); }

    static double nextUp(double x) {
        if (!(x < Double.POSITIVE_INFINITY)) return x;
        return x == 0 ? Double.MIN_VALUE : Double.longBitsToDouble(Double.doubleToLongBits(x) + (x > 0 ? 1 : -1));
    }

    static float nextUp(float x) {
        if (!(x < Float.POSITIVE_INFINITY)) return x;
        return x == 0 ? Float.MIN_VALUE : Float.intBitsToFloat(Float.floatToIntBits(x) + (x > 0 ? 1 : -1));
    }
}

final class StrictMath extends Math {
    private StrictMath() {}
    //each exp log log10 sin cos tan
    static native double #t(double x);
    //end
    static native double pow(double x, double y);
}
