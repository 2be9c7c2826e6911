package java.lang;

abstract class Number implements Serializable {
    abstract int intValue();
    abstract long longValue();
    abstract float floatValue();
    abstract double doubleValue();
    byte byteValue() { return (byte) intValue(); }
    short shortValue() { return (short) intValue(); }
}

final class Boolean implements Comparable<Boolean>, Serializable {
    static final Boolean TRUE = true, FALSE = false;
    private boolean value;
    Boolean(boolean value) { this.value = value; }
    Boolean(String text) { value = parseBoolean(text); }
    static Boolean valueOf(boolean value) { return value; }
    static Boolean valueOf(String text) { return parseBoolean(text); }
    static boolean parseBoolean(String text) { return "true".equalsIgnoreCase(text); }
    static int compare(boolean a, boolean b) { return a == b ? 0 : a ? 1 : -1; }
    static int hashCode(boolean value) { return value ? 1231 : 1237; }
    static String toString(boolean value) { return String.valueOf(value); }
    static boolean logicalAnd(boolean a, boolean b) { return a & b; }
    static boolean logicalOr(boolean a, boolean b) { return a | b; }
    static boolean logicalXor(boolean a, boolean b) { return a ^ b; }
    boolean booleanValue() { return this; }
    boolean equals(Object other) { return other instanceof Boolean that && (boolean) this == (boolean) that; }
    int hashCode() { return hashCode(this); }
    int compareTo(Boolean other) { return compare(this, other); }
    String toString() { return toString(this); }
}

// What the wrappers of numbers have in common. Each has its value in its first slot.
//each byte short int long float double
abstract class $#W extends Number {
    private #t value;
    static #W valueOf(#t value) { return value; }
    static String toString(#t value) { return String.valueOf(value); }
    int intValue() { return (int) (#t) (#W) this; }
    long longValue() { return (long) (#t) (#W) this; }
    float floatValue() { return (float) (#t) (#W) this; }
    double doubleValue() { return (#W) this; }
    String toString() { return toString((#W) this); }
}
//end

//each byte short
final class #W extends $#W implements Comparable<#W> {
    static final int BYTES = (byte) 128 == (#t) 128 ? 1 : 2, SIZE = 8 * BYTES;
    static final #t MIN_VALUE = -1 << SIZE - 1, MAX_VALUE = ~MIN_VALUE;
    #W(#t value) { this.value = value; }
    static #W valueOf(String text) { return parse#W(text); }
    static #t parse#W(String text) { return parse#W(text, 10); }
    static #t parse#W(String text, int radix) {
        int value = Integer.parseInt(text, radix);
        if (value == (#t) value) return (#t) value;
        throw new NumberFormatException("Value out of range. Value:\"" + text + "\" Radix:" + radix);
    }
    static int compare(#t a, #t b) { return a - b; }
    static int hashCode(#t value) { return value; }
    static #W valueOf(String text, int radix) { return parse#W(text, radix); }
    static int toUnsignedInt(#t value) { return value & (1 << SIZE) - 1; }
    static long toUnsignedLong(#t value) { return toUnsignedInt(value); }
    boolean equals(Object other) { return other instanceof #W that && (#t) this == (#t) that; }
    int hashCode() { return this; }
    int compareTo(#W other) { return this - other; }
}
//end

//each int long
abstract class $Whole#W extends $#W {
    static int compare(#t a, #t b) { return a < b ? -1 : a == b ? 0 : 1; }
    static int compareUnsigned(#t a, #t b) { return compare(a + #W.MIN_VALUE, b + #W.MIN_VALUE); }
    static int signum(#t value) { return compare(value, 0); }
    static #t max(#t a, #t b) { return a >= b ? a : b; }
    static #t min(#t a, #t b) { return a <= b ? a : b; }
    static #t sum(#t a, #t b) { return a + b; }
    static #t lowestOneBit(#t value) { return value & -value; }
    static #t highestOneBit(#t value) { return value & #W.MIN_VALUE >>> numberOfLeadingZeros(value); }
    static #t rotateLeft(#t value, int distance) { return value << distance | value >>> -distance; }
    static #t rotateRight(#t value, int distance) { return value >>> distance | value << -distance; }
    static int numberOfTrailingZeros(#t value) { return bitCount(~value & value - 1); }
    static String toBinaryString(#t value) { return unsigned(value, 1); }
    static String toOctalString(#t value) { return unsigned(value, 3); }
    static String toHexString(#t value) { return unsigned(value, 4); }

    static int bitCount(#t value) {
        int count = 0;
        for (int bit = 0; bit < #W.SIZE; bit++) count += (int) (value >>> bit) & 1;
        return count;
    }

    static int numberOfLeadingZeros(#t value) {
        for (int distance = 1; distance < #W.SIZE; distance *= 2) value |= value >>> distance;
        return bitCount(~value);
    }

    static #t reverse(#t value) {
        #t reversed = 0;
        for (int bit = 0; bit < #W.SIZE; bit++) reversed = reversed << 1 | value >>> bit & 1;
        return reversed;
    }

    static #t reverseBytes(#t value) {
        #t reversed = 0;
        for (int bit = 0; bit < #W.SIZE; bit += 8) reversed = reversed << 8 | value >>> bit & 0xff;
        return reversed;
    }

    static #t remainderUnsigned(#t a, #t b) { return a - divideUnsigned(a, b) * b; }
    static #t divideUnsigned(#t a, #t b) {
        #t even = b < 0 ? 0 : (a >>> 1) / b << 1;
        return compareUnsigned(a - even * b, b) >= 0 ? even + 1 : even;
    }

    static String toUnsignedString(#t value) { return toUnsignedString(value, 10); }
    static String toUnsignedString(#t value, int radix) {
        if (radix < 2 || radix > 36) radix = 10;
        return value >= 0 ? toString(value, radix) : toString(divideUnsigned(value, radix), radix) + toString(remainderUnsigned(value, radix), radix);
    }

    private static #t parseUnsigned(String text, int radix) {
        if (text != null && text.startsWith("-")) throw new NumberFormatException("Illegal leading minus sign on unsigned string " + text + ".");
        try {
            return parse(text, radix);
        } catch (NumberFormatException signed) {
            if (text == null || !text.matches("\\+?\\w+")) throw signed;
            for (char c : text.toCharArray()) if (c != '+' && Character.digit(c, radix) < 0) throw signed;
            BigInteger value = new BigInteger(text, radix);
            if (value.bitLength() <= #W.SIZE) return (#t) value.longValue();
            throw new NumberFormatException("String value " + text + " exceeds range of unsigned #t.");
        }
    }

    static #W decode(String text) {
        if (text.isEmpty()) throw new NumberFormatException("Zero length string");
        Matcher parts = new Matcher("(?s)\\+?((?<!\\+)-|)(0[xX]|#|0(?=.)|)(.*)", text);
        parts.matches();
        if (parts.group(3).matches("(?s)[+-].*")) throw new NumberFormatException("Sign character in wrong position");
        return parse(parts.group(1) + parts.group(3), parts.group(2).isEmpty() ? 10 : parts.group(2).equals("0") ? 8 : 16);
    }

    private static String unsigned(#t value, int bits) {
        String text = "";
        do text = Character.forDigit((int) value & (1 << bits) - 1, 16) + text; while ((value >>>= bits) != 0);
        return text;
    }

    static String toString(#t value, int radix) {
        if (radix < 2 || radix > 36) radix = 10;
        String text = "", sign = value < 0 ? "-" : "";
        do text = Character.forDigit(Math.abs((int) (value % radix)), radix) + text; while ((value /= radix) != 0);
        return sign + text;
    }

    // Sums downwards, since the least value has no positive twin.
    private static #t parse(String text, int radix) {
        if (text == null) throw new NumberFormatException("Cannot parse null string");
        if (radix < 2) throw new NumberFormatException("radix " + radix + " less than Character.MIN_RADIX");
        if (radix > 36) throw new NumberFormatException("radix " + radix + " greater than Character.MAX_RADIX");
        boolean negative = text.startsWith("-");
        int i = negative || text.startsWith("+") ? 1 : 0;
        #t sum = 0, least = negative ? #W.MIN_VALUE : -#W.MAX_VALUE;
        boolean valid = i < text.length();
        for (; valid && i < text.length(); i++) {
            int digit = Character.digit(text.charAt(i), radix);
            valid = digit >= 0 && sum >= least / radix && sum * radix >= least + digit;
            sum = sum * radix - digit;
        }
        if (valid) return negative ? sum : -sum;
        String base = radix == 10 ? "" : " under radix " + radix;
        throw new NumberFormatException("For input string: \"" + text + "\"" + base);
    }

    static #W valueOf(String text) { return parse(text, 10); }
    static #W valueOf(String text, int radix) { return parse(text, radix); }
}
//end

final class Integer extends $WholeInteger implements Comparable<Integer> {
    static final int MIN_VALUE = 0x80000000, MAX_VALUE = 0x7fffffff, SIZE = 32, BYTES = 4;
    Integer(int value) { this.value = value; }
    Integer(String text) { value = parseInt(text); }
    static int parseInt(String text) { return parse(text, 10); }
    static int parseInt(String text, int radix) { return parse(text, radix); }
    static int hashCode(int value) { return value; }
    static long toUnsignedLong(int value) { return value & 0xffffffffL; }
    static int parseUnsignedInt(String text) { return parseUnsigned(text, 10); }
    static int parseUnsignedInt(String text, int radix) { return parseUnsigned(text, radix); }
    boolean equals(Object other) { return other instanceof Integer that && (int) this == (int) that; }
    int hashCode() { return this; }
    int compareTo(Integer other) { return compare(this, other); }
}

final class Long extends $WholeLong implements Comparable<Long> {
    static final long MIN_VALUE = 1L << 63, MAX_VALUE = ~MIN_VALUE;
    static final int SIZE = 64, BYTES = 8;
    Long(long value) { this.value = value; }
    Long(String text) { value = parseLong(text); }
    static long parseLong(String text) { return parse(text, 10); }
    static long parseLong(String text, int radix) { return parse(text, radix); }
    static long parseUnsignedLong(String text) { return parseUnsigned(text, 10); }
    static long parseUnsignedLong(String text, int radix) { return parseUnsigned(text, radix); }
    static int hashCode(long value) { return (int) (value ^ value >>> 32); }
    boolean equals(Object other) { return other instanceof Long that && (long) this == (long) that; }
    int hashCode() { return hashCode(this); }
    int compareTo(Long other) { return compare(this, other); }
}

//each float double
abstract class $Fraction#W extends $#W {
    static final #t POSITIVE_INFINITY = 1 / 0f, NEGATIVE_INFINITY = -1 / 0f, NaN = 0 / 0f;
    static boolean isNaN(#t value) { return value != value; }
    static boolean isInfinite(#t value) { return value == POSITIVE_INFINITY || value == NEGATIVE_INFINITY; }
    static boolean isFinite(#t value) { return value > NEGATIVE_INFINITY && value < POSITIVE_INFINITY; }
    static #t max(#t a, #t b) { return Math.max(a, b); }
    static #t min(#t a, #t b) { return Math.min(a, b); }
    static #t sum(#t a, #t b) { return a + b; }
    static #W valueOf(String text) { return #W.parse#W(text); }
    static int compare(#t a, #t b) {
        return a < b ? -1 : a > b ? 1 : Long.compare(Double.doubleToLongBits(a), Double.doubleToLongBits(b));
    }
    boolean isNaN() { return isNaN((#W) this); }
    boolean isInfinite() { return isInfinite((#W) this); }
    boolean equals(Object other) { return other instanceof #W that && compare((#W) this, that) == 0; }
    int hashCode() { return #W.hashCode((#W) this); }
}
//end

final class Float extends $FractionFloat implements Comparable<Float> {
    static final float MIN_VALUE = 1.4e-45f, MIN_NORMAL = 1.17549435e-38f, MAX_VALUE = 3.4028235e38f;
    static final int SIZE = 32, BYTES = 4;
    Float(double value) { this.value = (float) value; }
    Float(String text) { value = parseFloat(text); }
    static int floatToRawIntBits(float value) { if (value != value) $Support.unspecified(); return floatToIntBits(value); }
    static native int floatToIntBits(float value);
    static native float intBitsToFloat(int bits);
    static float parseFloat(String text) { return (float) $Support.parse(text, true); }
    static int hashCode(float value) { return floatToIntBits(value); }
    int compareTo(Float other) { return compare(this, other); }
}

final class Double extends $FractionDouble implements Comparable<Double> {
    static final double MIN_VALUE = 4.9e-324, MIN_NORMAL = 2.2250738585072014e-308, MAX_VALUE = 1.7976931348623157e308;
    static final int SIZE = 64, BYTES = 8;
    Double(double value) { this.value = value; }
    Double(String text) { value = parseDouble(text); }
    static long doubleToRawLongBits(double value) { if (value != value) $Support.unspecified(); return doubleToLongBits(value); }
    static native long doubleToLongBits(double value);
    static native double longBitsToDouble(long bits);
    static double parseDouble(String text) { return $Support.parse(text, false); }
    static int hashCode(double value) { return Long.hashCode(doubleToLongBits(value)); }
    int compareTo(Double other) { return compare(this, other); }
}

final class Character implements Comparable<Character>, Serializable {
    static final char MIN_VALUE = 0, MAX_VALUE = 0xffff;
    static final int MIN_RADIX = 2, MAX_RADIX = 36, SIZE = 16, BYTES = 2;
    private static final int LETTER = 0, UPPER = 1, LOWER = 2, DIGIT_VALUE = 3, SPACE = 4, ALPHABETIC = 5;
    private static final int TO_UPPER = 6, TO_LOWER = 7, CATEGORY = 8;
    static final int MIN_CODE_POINT = 0, MAX_CODE_POINT = 0x10ffff;
    static final byte UNASSIGNED = 0, UPPERCASE_LETTER = 1, LOWERCASE_LETTER = 2, TITLECASE_LETTER = 3, MODIFIER_LETTER = 4,
        OTHER_LETTER = 5, NON_SPACING_MARK = 6, ENCLOSING_MARK = 7, COMBINING_SPACING_MARK = 8, DECIMAL_DIGIT_NUMBER = 9,
        LETTER_NUMBER = 10, OTHER_NUMBER = 11, SPACE_SEPARATOR = 12, LINE_SEPARATOR = 13, PARAGRAPH_SEPARATOR = 14,
        CONTROL = 15, FORMAT = 16, PRIVATE_USE = 18, SURROGATE = 19, DASH_PUNCTUATION = 20, START_PUNCTUATION = 21,
        END_PUNCTUATION = 22, CONNECTOR_PUNCTUATION = 23, OTHER_PUNCTUATION = 24, MATH_SYMBOL = 25, CURRENCY_SYMBOL = 26,
        MODIFIER_SYMBOL = 27, OTHER_SYMBOL = 28, INITIAL_QUOTE_PUNCTUATION = 29, FINAL_QUOTE_PUNCTUATION = 30;
    private char value;
    Character(char value) { this.value = value; }
    private static native int unicode(int c, int question);
    static Character valueOf(char value) { return value; }
    static int compare(char a, char b) { return a - b; }
    static int hashCode(char value) { return value; }
    static String toString(char value) { return String.valueOf(value); }
    static String toString(int c) { return new String(toChars(c)); }
    static boolean isUpperCase(int c) { return c < 128 ? c >= 'A' && c <= 'Z' : unicode(c, UPPER) != 0; }
    static boolean isLowerCase(int c) { return c < 128 ? c >= 'a' && c <= 'z' : unicode(c, LOWER) != 0; }
    static boolean isLetter(int c) { return c < 128 ? (c | 32) >= 'a' && (c | 32) <= 'z' : unicode(c, LETTER) != 0; }
    static boolean isAlphabetic(int c) { return c < 128 ? isLetter(c) : unicode(c, ALPHABETIC) != 0; }
    static boolean isDigit(int c) { return c < 128 ? c >= '0' && c <= '9' : unicode(c, DIGIT_VALUE) >= 0; }
    static boolean isLetterOrDigit(int c) { return isLetter(c) || isDigit(c); }
    static boolean isSpaceChar(int c) { return c < 128 ? c == ' ' : unicode(c, SPACE) != 0; }
    static boolean isISOControl(int c) { return c >= 0 && c < 32 || c >= 127 && c < 160; }
    static boolean isHighSurrogate(char c) { return c >= 0xd800 && c < 0xdc00; }
    static boolean isLowSurrogate(char c) { return c >= 0xdc00 && c < 0xe000; }
    static boolean isSurrogate(char c) { return c >= 0xd800 && c < 0xe000; }
    static int toCodePoint(char high, char low) { return 0x10000 + (high - 0xd800 << 10) + low - 0xdc00; }
    static int charCount(int c) { return c >= 0x10000 ? 2 : 1; }
    static int toUpperCase(int c) { return c >= 128 ? unicode(c, TO_UPPER) : c >= 'a' && c <= 'z' ? c - 32 : c; }
    static int toLowerCase(int c) { return c >= 128 ? unicode(c, TO_LOWER) : c >= 'A' && c <= 'Z' ? c + 32 : c; }
    static char toUpperCase(char c) { return (char) toUpperCase((int) c); }
    static char toLowerCase(char c) { return (char) toLowerCase((int) c); }

    static int getType(int c) { return unicode(c, CATEGORY); }
    static boolean isDefined(int c) { return getType(c) != UNASSIGNED; }
    static boolean isTitleCase(int c) { return c >= 128 && getType(c) == TITLECASE_LETTER; }
    static boolean isValidCodePoint(int c) { return c >= 0 && c <= MAX_CODE_POINT; }
    static boolean isBmpCodePoint(int c) { return c >>> 16 == 0; }
    static boolean isSupplementaryCodePoint(int c) { return c >= 0x10000 && c <= MAX_CODE_POINT; }
    static boolean isSurrogatePair(char high, char low) { return isHighSurrogate(high) && isLowSurrogate(low); }
    static boolean isIdentifierIgnorable(int c) { return isISOControl(c) ? !isWhitespace(c) : c >= 128 && getType(c) == FORMAT; }
    static int codePointAt(CharSequence text, int index) { text.charAt(index); return text.toString().codePointAt(index); }

    static boolean isJavaIdentifierStart(int c) {
        if (c < 128) return isLetter(c) || c == '$' || c == '_';
        return isLetter(c) || getType(c) == LETTER_NUMBER || getType(c) == CURRENCY_SYMBOL || getType(c) == CONNECTOR_PUNCTUATION;
    }

    static boolean isJavaIdentifierPart(int c) {
        boolean isMark = c >= 128 && (getType(c) == NON_SPACING_MARK || getType(c) == COMBINING_SPACING_MARK);
        return isMark || isJavaIdentifierStart(c) || isDigit(c) || isIdentifierIgnorable(c);
    }

    static boolean isWhitespace(int c) {
        if (c < 128) return c >= 9 && c <= 13 || c >= 28 && c <= 32;
        return c != 0xa0 && c != 0x2007 && c != 0x202f && isSpaceChar(c);
    }

    static int digit(int c, int radix) {
        if (c >= 0xff21 && c <= 0xff5a) c -= 0xfee0;
        int digit = c >= 128 ? unicode(c, DIGIT_VALUE) : isDigit(c) ? c - '0' : isLetter(c) ? (c | 32) - 'a' + 10 : -1;
        return digit < radix && radix >= 2 && radix <= 36 ? digit : -1;
    }

    static int getNumericValue(int c) {
        int digit = digit(c, 36);
        if (digit >= 0 || c < 0xb2 || c >= 0xc0 && c < 0x900) return digit;
        throw $Support.unsupported("Character.getNumericValue(" + c + ")");
    }

    static char forDigit(int digit, int radix) {
        if (digit < 0 || digit >= radix || radix < 2 || radix > 36) return 0;
        return (char) (digit < 10 ? '0' + digit : 'a' + digit - 10);
    }

    static char[] toChars(int c) {
        if (c < 0 || c > 0x10ffff) throw new IllegalArgumentException(String.format("Not a valid Unicode code point: 0x%X", c));
        if (c < 0x10000) return new char[] {(char) c};
        return new char[] {(char) (0xd7c0 + (c >> 10)), (char) (0xdc00 + (c & 0x3ff))};
    }

    char charValue() { return this; }
    boolean equals(Object other) { return other instanceof Character that && (char) this == (char) that; }
    int hashCode() { return this; }
    int compareTo(Character other) { return this - other; }
    String toString() { return String.valueOf((char) this); }
}
