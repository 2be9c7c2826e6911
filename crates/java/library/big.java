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
