package java.math;

enum RoundingMode { UP, DOWN, CEILING, FLOOR, HALF_UP, HALF_DOWN, HALF_EVEN, UNNECESSARY }

final class MathContext implements Serializable {
    static final MathContext UNLIMITED = new MathContext(0), DECIMAL32 = new MathContext(7, RoundingMode.HALF_EVEN),
        DECIMAL64 = new MathContext(16, RoundingMode.HALF_EVEN), DECIMAL128 = new MathContext(34, RoundingMode.HALF_EVEN);
    private int precision;
    private RoundingMode mode;
    MathContext(int precision) { this(precision, RoundingMode.HALF_UP); }
    MathContext(int precision, RoundingMode mode) {
        if (precision < 0) throw new IllegalArgumentException("Digits < 0");
        this.precision = precision;
        this.mode = Objects.requireNonNull(mode, "null RoundingMode");
    }
    int getPrecision() { return precision; }
    RoundingMode getRoundingMode() { return mode; }
    boolean equals(Object other) { return other instanceof MathContext that && precision == that.precision && mode == that.mode; }
    int hashCode() { return precision + 59 * mode.hashCode(); }
    String toString() { return "precision=" + precision + " roundingMode=" + mode; }
}

class BigDecimal extends Number implements Comparable<BigDecimal> {
    // Java shares the whole numbers from 0 to 10, and then zero with 1 to 15 places, which `==` shows.
    private static final BigDecimal[] SMALL = new BigDecimal[26];
    static { for (int i = 0; i < 26; i++) SMALL[i] = i <= 10 ? new BigDecimal(BigInteger.SMALL[16 + i], 0) : new BigDecimal(BigInteger.ZERO, i - 10); }
    static final BigDecimal ZERO = valueOf(0), ONE = valueOf(1), TWO = valueOf(2), TEN = valueOf(10);
    static final int ROUND_UP = 0, ROUND_DOWN = 1, ROUND_CEILING = 2, ROUND_FLOOR = 3, ROUND_HALF_UP = 4,
        ROUND_HALF_DOWN = 5, ROUND_HALF_EVEN = 6, ROUND_UNNECESSARY = 7;
    private static final int MAX_SCALE = 100_000;
    private BigInteger digits;
    private int scale;
    BigDecimal(long value) { this(BigInteger.valueOf(value), 0); }
    BigDecimal(BigInteger digits) { this(digits, 0); }
    BigDecimal(BigInteger digits, int scale) { this.digits = $Support.nonNull(digits); this.scale = checked(scale); }

    BigDecimal(char[] chars) { this(new String(chars)); }
    //each long double String BigInteger
    BigDecimal(#t value, MathContext context) { this(new BigDecimal(value).round(context)); }
    //end
    private BigDecimal(BigDecimal other) { this(other.digits, other.scale); }

    BigDecimal(double value) {
        if (!Double.isFinite(value)) throw new NumberFormatException("Infinite or NaN");
        int twos = 0;
        for (; value != Math.rint(value); value *= 2) scale++;
        for (; Math.abs(value) > 1L << 60; value /= 2) twos++;
        digits = BigInteger.valueOf((long) value).multiply(BigInteger.valueOf(5).pow(scale)).multiply(BigInteger.TWO.pow(twos));
    }

    BigDecimal(String text) {
        if (!text.matches("\\p{ASCII}*")) throw $Support.unsupported("new BigDecimal(\"" + text + "\")");
        if (!text.matches("[+-]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][+-]?[0-9]+)?")) throw new NumberFormatException(fault(text));
        String[] parts = text.split("[eE]");
        digits = new BigInteger(parts[0].replace(".", ""));
        long places = parts[0].contains(".") ? parts[0].length() - parts[0].indexOf('.') - 1 : 0;
        scale = checked(parts.length > 1 ? places - Integer.parseInt(parts[1]) : places);
    }

    // Java words it one way up to 18 characters, and another beyond.
    private static String fault(String text) {
        String rest = text.replaceFirst("^[+-]", ""), number = rest.replaceFirst("(?s)[^0-9.].*", "");
        if ($Conditions.count(number, '.') > 1) return "Character array contains more than one decimal point.";
        if (number.equals(rest)) return text.isEmpty() ? null : "No digits found.";
        char odd = rest.charAt(number.length());
        String exponent = rest.substring(number.length() + 1).replaceFirst("^[+-]", "");
        if (odd == 'e' || odd == 'E') return exponent.isEmpty() ? null : exponent.matches("[0-9]+") ? "No digits found." : "Not a digit.";
        if (rest.length() > 18) return "Character array is missing \"e\" notation exponential mark.";
        return "Character " + odd + " is neither a decimal digit number, decimal point, nor \"e\" notation exponential mark.";
    }

    private static int checked(long scale) {
        if (Math.abs(scale) > MAX_SCALE) throw $Support.unsupported("BigDecimal.scale() > " + MAX_SCALE);
        return (int) scale;
    }

    private BigInteger shifted(int places) { return places <= 0 || signum() == 0 ? digits : BigInteger.of(digits + "0".repeat(places)); }
    private static BigDecimal of(BigInteger digits, int scale) {
        if (scale == 0 && digits.text.length() == 1) return SMALL[digits.text.charAt(0) - '0'];
        if (scale == 0 && digits.text.equals("10")) return TEN;
        return scale > 0 && scale <= 15 && digits.signum() == 0 ? SMALL[10 + scale] : new BigDecimal(digits, scale);
    }

    static BigDecimal valueOf(long value) { return value >= 0 && value <= 10 ? SMALL[(int) value] : new BigDecimal(value); }
    static BigDecimal valueOf(double value) { return new BigDecimal(Double.toString(value)); }
    static BigDecimal valueOf(long digits, int scale) { return of(BigInteger.valueOf(digits), scale); }
    int scale() { return scale; }
    int signum() { return digits.signum(); }
    int precision() { return digits.abs().text.length(); }
    BigInteger unscaledValue() { return digits; }
    BigDecimal negate() { return new BigDecimal(digits.negate(), scale); }
    BigDecimal abs() { return signum() < 0 ? negate() : this; }
    BigDecimal subtract(BigDecimal other) { return add(other.negate()); }
    BigDecimal multiply(BigDecimal other) { return of(digits.multiply(other.digits), scale + other.scale); }
    BigDecimal divide(BigDecimal other, RoundingMode mode) { return divide(other, scale, mode); }
    BigDecimal setScale(int scale) { return setScale(scale, RoundingMode.UNNECESSARY); }
    BigDecimal setScale(int scale, RoundingMode mode) { return mode != null && scale == this.scale ? this : divide(ONE, scale, mode); }
    BigDecimal setScale(int scale, int mode) { return setScale(scale, numbered(mode)); }
    BigDecimal divide(BigDecimal other, int scale, int mode) { return divide(other, scale, numbered(mode)); }
    BigDecimal divide(BigDecimal other, int mode) { return divide(other, scale, mode); }
    BigDecimal plus() { return this; }
    BigDecimal ulp() { return valueOf(1, scale); }
    BigDecimal scaleByPowerOfTen(int power) { return new BigDecimal(digits, checked((long) scale - power)); }
    BigInteger toBigIntegerExact() { return setScale(0).digits; }
    //each add subtract multiply
    BigDecimal #t(BigDecimal other, MathContext context) { return #t(other).round(context); }
    //end
    //each plus negate abs
    BigDecimal #t(MathContext context) { return #t().round(context); }
    //end
    //each byte short int long
    #t #tValueExact() {
        if (precision() - scale <= 19 && toBigIntegerExact().equals(BigInteger.valueOf(#tValue())) || signum() == 0) return #tValue();
        throw new ArithmeticException("Overflow");
    }
    //end
    //each Left:+ Right:-
    BigDecimal movePoint#t(int places) {
        int moved = checked((long) scale #W places);
        return places == 0 ? this : new BigDecimal(digits, moved).setScale(Math.max(moved, 0));
    }
    //end
    BigDecimal max(BigDecimal other) { return compareTo(other) >= 0 ? this : other; }
    BigDecimal min(BigDecimal other) { return compareTo(other) <= 0 ? this : other; }
    int compareTo(BigDecimal other) { return subtract(other).signum(); }
    BigInteger toBigInteger() { return setScale(0, RoundingMode.DOWN).digits; }
    long longValue() { return toBigInteger().longValue(); }
    int intValue() { return (int) longValue(); }
    double doubleValue() { return Double.parseDouble(toString()); }
    float floatValue() { return Float.parseFloat(toString()); }
    boolean equals(Object other) { return other instanceof BigDecimal that && digits.equals(that.digits) && scale == that.scale; }
    int hashCode() { return 31 * digits.hashCode() + scale; }

    BigDecimal add(BigDecimal other) {
        return of(shifted(other.scale - scale).add(other.shifted(scale - other.scale)), Math.max(scale, other.scale));
    }

    private static RoundingMode numbered(int mode) {
        if (mode < ROUND_UP || mode > ROUND_UNNECESSARY) throw new IllegalArgumentException("Invalid rounding mode");
        return RoundingMode.values()[mode];
    }

    // Rounding 99 up gives a digit more, which the second round takes off.
    BigDecimal round(MathContext context) {
        int surplus = precision() - context.precision;
        return context.precision == 0 || surplus <= 0 ? this : setScale(scale - surplus, context.mode).round(context);
    }

    // An exact quotient drops zeros until it has the difference of the scales.
    BigDecimal divide(BigDecimal other, MathContext context) {
        if (context.precision == 0 || signum() == 0 || other.signum() == 0) return divide(other);
        boolean startsLower = new BigDecimal(digits.abs(), precision()).compareTo(new BigDecimal(other.digits.abs(), other.precision())) < 0;
        int wholeDigits = precision() - scale - other.precision() + other.scale + (startsLower ? 0 : 1);
        BigDecimal quotient = divide(other, context.precision - wholeDigits, context.mode).round(context);
        if (quotient.multiply(other).compareTo(this) != 0) return quotient;
        return quotient.setScale(Math.min(quotient.scale, Math.max(quotient.stripTrailingZeros().scale, scale - other.scale)));
    }

    // The whole quotient is as near to the difference of the scales as its digits allow.
    BigDecimal divideToIntegralValue(BigDecimal other) {
        BigDecimal whole = (other.signum() == 0 ? divide(other) : divide(other, 0, RoundingMode.DOWN)).stripTrailingZeros();
        return whole.setScale(whole.signum() == 0 ? scale - other.scale : Math.max(whole.scale, scale - other.scale));
    }

    BigDecimal remainder(BigDecimal other) { return subtract(divideToIntegralValue(other).multiply(other)); }
    BigDecimal[] divideAndRemainder(BigDecimal other) { return new BigDecimal[] {divideToIntegralValue(other), remainder(other)}; }

    // A last digit 1 stands for all that follows the digits found. An exact root keeps half of the scale, if it can.
    BigDecimal sqrt(MathContext context) {
        if (signum() < 0) throw new ArithmeticException("Attempted square root of negative BigDecimal");
        if (signum() == 0) return valueOf(0, scale / 2);
        int places = 2 * context.precision + 2 + (scale & 1);
        BigInteger root = shifted(places).sqrt();
        int rest = shifted(places).compareTo(root.multiply(root));
        BigDecimal exact = new BigDecimal(root.multiply(BigInteger.TEN).add(BigInteger.valueOf(rest)), (scale + places) / 2 + 1).stripTrailingZeros();
        if (context.precision == 0 ? rest != 0 : context.mode == RoundingMode.UNNECESSARY && exact.precision() > context.precision) {
            throw new ArithmeticException("Computed square root not exact.");
        }
        return exact.round(context).stripTrailingZeros().add(valueOf(0, scale / 2), context);
    }

    // As ANSI X3.274 has it: by squaring, with some digits to spare.
    BigDecimal pow(int exponent, MathContext context) {
        if (context.precision == 0 || exponent == 0) return pow(exponent);
        int size = Math.abs(exponent), length = Long.toString(size).length();
        if (length > Math.min(9, context.precision)) throw new ArithmeticException("Invalid operation");
        MathContext wider = new MathContext(context.precision + length + 1, context.mode);
        BigDecimal power = ONE;
        for (int bit = Integer.highestOneBit(size); bit > 0; bit >>= 1) {
            power = power.multiply(power, wider);
            if ((size & bit) != 0) power = power.multiply(this, wider);
        }
        return (exponent < 0 ? ONE.divide(power, wider) : power).round(context);
    }

    BigDecimal pow(int exponent) {
        if (exponent < 0 || exponent > 999999999) throw new ArithmeticException("Invalid operation");
        return new BigDecimal(digits.pow(exponent), checked((long) scale * exponent));
    }

    // A quotient that ends does so within four places for each digit of the divisor.
    BigDecimal divide(BigDecimal other) {
        if (other.signum() == 0) throw new ArithmeticException(signum() == 0 ? "Division undefined" : "Division by zero");
        for (int places = 0; places <= 4 * other.precision(); places++) {
            if (shifted(places).remainder(other.digits).signum() == 0) {
                return new BigDecimal(shifted(places).divide(other.digits), scale - other.scale + places);
            }
        }
        throw new ArithmeticException("Non-terminating decimal expansion; no exact representable decimal result.");
    }

    BigDecimal divide(BigDecimal other, int wanted, RoundingMode mode) {
        int places = checked(wanted) - scale + other.scale, sign = signum() * other.signum();
        BigInteger above = shifted(places), below = other.shifted(-places);
        if (below.signum() == 0 && above.abs().text.length() <= 18) throw new ArithmeticException("/ by zero");
        BigInteger whole = above.divide(below), rest = above.remainder(below).abs();
        int pastHalf = rest.add(rest).compareTo(below.abs());
        boolean away = switch (mode) {
            case UP -> true;
            case DOWN, UNNECESSARY -> false;
            case CEILING -> sign > 0;
            case FLOOR -> sign < 0;
            case HALF_UP -> pastHalf >= 0;
            case HALF_DOWN -> pastHalf > 0;
            case HALF_EVEN -> pastHalf > 0 || pastHalf == 0 && whole.isOdd();
        };
        if (rest.signum() != 0 && mode == RoundingMode.UNNECESSARY) throw new ArithmeticException("Rounding necessary");
        return of(rest.signum() != 0 && away ? whole.add(BigInteger.valueOf(sign)) : whole, wanted);
    }

    BigDecimal stripTrailingZeros() {
        if (signum() == 0) return ZERO;
        int end = digits.text.length();
        while (digits.text.charAt(end - 1) == '0') end--;
        return new BigDecimal(BigInteger.of(digits.text.substring(0, end)), scale - digits.text.length() + end);
    }

    String toPlainString() {
        if (scale <= 0) return shifted(-scale).text;
        String text = "0".repeat(Math.max(0, scale + 1 - precision())) + digits.abs();
        return (signum() < 0 ? "-" : "") + text.substring(0, text.length() - scale) + "." + text.substring(text.length() - scale);
    }

    String toString() {
        int exponent = precision() - 1 - scale;
        if (scale >= 0 && exponent >= -6) return toPlainString();
        return new BigDecimal(digits, precision() - 1).toPlainString() + (exponent > 0 ? "E+" : "E") + exponent;
    }
}
