package java.math;

// A number is kept as its decimal text.
class BigInteger extends Number implements Comparable<BigInteger> {
    // Java shares the numbers from -16 to 16, which `==` shows.
    private static final BigInteger[] SMALL = new BigInteger[33];
    static { for (int i = 0; i < 33; i++) SMALL[i] = of(Long.toString(i - 16)); }
    static final BigInteger ZERO = valueOf(0), ONE = valueOf(1), TWO = valueOf(2), TEN = valueOf(10);
    private static final BigInteger WORD = valueOf(1L << 32);
    private String text;
    private BigInteger() {}
    private static native String calculate(String a, String b, char operator);
    private static native String calculate(String a, String b, char operator, String modulus);

    BigInteger(String text) {
        if (text.isEmpty()) throw new NumberFormatException("Zero length BigInteger");
        if (!text.matches("\\p{ASCII}*")) throw $Support.unsupported("new BigInteger(\"" + text + "\")");
        if (!text.matches("[+-]?[0-9]+")) throw new NumberFormatException("For input string: \"" + text + "\"");
        this.text = calculate(text, "0", '+');
    }

    BigInteger(String text, int radix) {
        if (radix < 2 || radix > 36) throw new NumberFormatException("Radix out of range");
        String digits = text.replaceFirst("^[+-]", "");
        if (digits.isEmpty()) throw new NumberFormatException("Zero length BigInteger");
        if (digits.matches(".*[+-].*")) throw new NumberFormatException("Illegal embedded sign character");
        BigInteger value = ZERO;
        for (char c : digits.toCharArray()) {
            // This throws, in Java's words.
            if (Character.digit(c, radix) < 0) Integer.parseInt(digits, radix);
            value = value.multiply(valueOf(radix)).add(valueOf(Character.digit(c, radix)));
        }
        this.text = (text.charAt(0) == '-' ? value.negate() : value).text;
    }

    BigInteger(byte[] bytes) {
        this(1, bytes);
        if (bytes.length == 0) throw new NumberFormatException("Zero length BigInteger");
        if (bytes[0] < 0) text = subtract(ONE.shiftLeft(8 * bytes.length)).text;
    }

    BigInteger(int sign, byte[] magnitude) {
        if (sign < -1 || sign > 1) throw new NumberFormatException("Invalid signum value");
        text = "0";
        for (byte each : magnitude) text = shiftLeft(8).add(valueOf(each & 0xff)).text;
        if (sign == 0 && signum() != 0) throw new NumberFormatException("signum-magnitude mismatch");
        if (sign < 0) text = negate().text;
    }

    BigInteger(int bits, Random random) { this(1, randomBytes(bits, random)); }
    BigInteger(int bits, int certainty, Random random) { text = probablePrime(bits, random).text; }

    private static byte[] randomBytes(int bits, Random random) {
        if (bits < 0) throw new IllegalArgumentException("numBits must be non-negative");
        byte[] bytes = new byte[(int) ((bits + 7L) / 8)];
        if (bits == 0) return bytes;
        random.nextBytes(bytes);
        bytes[0] &= 0xff >> (-bits & 7);
        return bytes;
    }

    // Which prime a seed gives is not modelled.
    static BigInteger probablePrime(int bits, Random random) {
        if (bits < 2) throw new ArithmeticException("bitLength < 2");
        if (random.seeded) throw $Support.unsupported("BigInteger.probablePrime(…, new Random(seed))");
        BigInteger prime;
        do prime = new BigInteger(bits, random).setBit(bits - 1).subtract(ONE).nextProbablePrime(); while (prime.bitLength() > bits);
        return prime;
    }

    private static BigInteger of(String text) {
        BigInteger number = new BigInteger();
        number.text = text;
        return number;
    }

    private static BigInteger result(String text) { return text.charAt(0) == '0' ? ZERO : of(text); }
    static BigInteger valueOf(long value) { return value >= -16 && value <= 16 ? SMALL[(int) value + 16] : of(Long.toString(value)); }
    BigInteger add(BigInteger other) { return other.signum() == 0 ? this : signum() == 0 ? other : result(calculate(text, other.text, '+')); }
    BigInteger subtract(BigInteger other) { return other.signum() == 0 ? this : result(calculate(text, other.text, '-')); }
    //each multiply:* divide:/ remainder:% and:& or:| xor:^
    BigInteger #t(BigInteger other) { return result(calculate(text, other.text, '#W')); }
    //end
    BigInteger[] divideAndRemainder(BigInteger other) { return new BigInteger[] {divide(other), remainder(other)}; }
    BigInteger not() { return negate().subtract(ONE); }
    BigInteger andNot(BigInteger other) { return and(other.not()); }
    //each setBit:or clearBit:andNot flipBit:xor
    BigInteger #t(int bit) { testBit(bit); return #W(ONE.shiftLeft(bit)); }
    //end
    int bitLength() { return signum() < 0 ? not().bitLength() : Integer.parseInt(calculate(text, "0", 'n')); }
    int bitCount() { return signum() < 0 ? not().bitCount() : $Conditions.count(toString(2), '1'); }
    int getLowestSetBit() { return signum() == 0 ? -1 : abs().and(abs().negate()).bitLength() - 1; }
    int signum() { return text.charAt(0) == '-' ? -1 : text.charAt(0) == '0' ? 0 : 1; }
    BigInteger negate() { return of(calculate("0", text, '-')); }
    BigInteger abs() { return signum() < 0 ? negate() : this; }
    BigInteger max(BigInteger other) { return compareTo(other) > 0 ? this : other; }
    BigInteger min(BigInteger other) { return compareTo(other) < 0 ? this : other; }
    BigInteger gcd(BigInteger other) { return other.signum() == 0 ? abs() : other.gcd(remainder(other)); }
    int compareTo(BigInteger other) { return of(calculate(text, other.text, '-')).signum(); }
    boolean equals(Object other) { return other instanceof BigInteger that && text.equals(that.text); }
    String toString() { return text; }
    int intValue() { return (int) longValue(); }
    double doubleValue() { return Double.parseDouble(text); }
    float floatValue() { return Float.parseFloat(text); }
    private boolean isOdd() { return text.charAt(text.length() - 1) % 2 == 1; }

    //each byte short int long
    #t #tValueExact() {
        if (!equals(valueOf(#tValue()))) throw new ArithmeticException("BigInteger out of #t range");
        return #tValue();
    }
    //end

    long longValue() {
        long value = 0;
        for (int i = signum() < 0 ? 1 : 0; i < text.length(); i++) value = 10 * value + text.charAt(i) - '0';
        return signum() * value;
    }

    int hashCode() {
        int hash = 0, weight = 1;
        for (BigInteger rest = abs(); rest.signum() > 0; rest = rest.divide(WORD), weight *= 31) hash += weight * rest.intValue();
        return signum() * hash;
    }

    BigInteger mod(BigInteger modulus) {
        if (modulus.signum() <= 0) throw new ArithmeticException("BigInteger: modulus not positive");
        return remainder(modulus).add(modulus).remainder(modulus);
    }

    BigInteger modInverse(BigInteger modulus) { return result(calculate(mod(modulus).text, modulus.text, 'i')); }
    BigInteger modPow(BigInteger exponent, BigInteger modulus) {
        BigInteger base = exponent.signum() < 0 ? modInverse(modulus) : mod(modulus);
        return result(calculate(base.text, exponent.abs().text, 'p', modulus.text));
    }

    String toString(int radix) { return radix < 2 || radix > 36 ? text : calculate(text, Integer.toString(radix), 'r'); }
    BigInteger shiftLeft(int bits) { return result(calculate(text, Long.toString(bits), '<')); }
    BigInteger shiftRight(int bits) { return result(calculate(text, Long.toString(-(long) bits), '<')); }

    byte[] toByteArray() {
        byte[] bytes = new byte[bitLength() / 8 + 1];
        String digits = and(ONE.shiftLeft(8 * bytes.length).subtract(ONE)).setBit(8 * bytes.length).toString(16);
        for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) Integer.parseInt(digits.substring(2 * i + 1, 2 * i + 3), 16);
        return bytes;
    }

    BigInteger nextProbablePrime() {
        if (signum() < 0) throw new ArithmeticException("start < 0: " + this);
        BigInteger next = add(ONE);
        while (!next.isProbablePrime(1)) next = next.add(next.isOdd() && next.text.length() > 1 ? TWO : ONE);
        return next;
    }

    boolean testBit(int bit) {
        if (bit < 0) throw new ArithmeticException("Negative bit address");
        return shiftRight(bit).isOdd();
    }

    // Newton's method, from above.
    BigInteger sqrt() {
        if (signum() < 0) throw new ArithmeticException("Negative BigInteger");
        BigInteger root = TEN.pow((text.length() + 1) / 2);
        while (root.multiply(root).compareTo(this) > 0) root = root.add(divide(root)).divide(TWO);
        return root;
    }

    // Miller and Rabin's test, whose first thirteen prime bases decide every number of up to 24 digits.
    boolean isProbablePrime(int certainty) {
        if (certainty <= 0) return true;
        BigInteger number = abs(), last = number.subtract(ONE), odd = last;
        if (last.signum() <= 0) return false;
        int[] bases = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41};
        long rest = number.remainder(of("304250263527210")).longValue();
        for (int base : bases) if (rest % base == 0) return number.equals(valueOf(base));
        int twos = 0;
        for (; !odd.isOdd(); twos++) odd = odd.divide(TWO);
        for (int base : bases) {
            BigInteger power = valueOf(base).modPow(odd, number);
            if (power.equals(ONE)) continue;
            for (int i = 1; i < twos && !power.equals(last); i++) power = power.multiply(power).remainder(number);
            if (!power.equals(last)) return false;
        }
        return true;
    }

    BigInteger pow(int exponent) {
        if (exponent < 0) throw new ArithmeticException("Negative exponent");
        if (exponent == 0) return ONE;
        BigInteger root = pow(exponent / 2), square = root.multiply(root);
        return exponent % 2 == 0 ? square : square.multiply(this);
    }
}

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
