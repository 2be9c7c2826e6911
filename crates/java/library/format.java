package java.util;

// Only locales that write numbers and letters as the root locale does.
final class Locale implements Cloneable, Serializable {
    static final Locale ROOT = new Locale(""), ENGLISH = new Locale("en"), US = new Locale("en_US");
    private String name;
    private Locale(String name) { this.name = name; }
    private static Locale chosen;
    static Locale getDefault() { if (chosen == null) $Support.unspecified(); return chosen == null ? US : chosen; }
    static void setDefault(Locale locale) { chosen = Objects.requireNonNull(locale, "Can't set default locale to NULL"); }
    Object clone() { return new Locale(name); }
    String toString() { return name; }
}

// The everyday part of `String.format`. A specifier outside it stops the run, even one that Java would reject.
final class $Formatter {
    private String format, flags, specifier;
    private Object[] values;
    private int at, used, width, precision;
    $Formatter(String format, Object[] values) { this.format = format; this.values = values; }

    String run() {
        StringBuilder text = new StringBuilder();
        for (int start; (start = format.indexOf('%', at)) >= 0; ) {
            text.append(format.substring(at, start));
            at = start + 1;
            text.append(convert(start));
        }
        return text.append(format.substring(at)).toString();
    }

    private char peek() { return at < format.length() ? format.charAt(at) : '?'; }

    private int number() {
        int number = -1;
        for (; peek() >= '0' && peek() <= '9' && number < 1000; at++) number = 10 * Math.max(number, 0) + peek() - '0';
        return number;
    }

    private boolean has(char flag) { return flags.indexOf(flag) >= 0; }

    private void allow(String known, boolean takesPrecision) {
        boolean valid = (takesPrecision || precision < 0) && (width >= 0 || !has('-') && !has('0'));
        for (int i = 0; i < flags.length(); i++) valid &= known.indexOf(flags.charAt(i)) >= 0 && flags.indexOf(flags.charAt(i)) == i;
        if (!valid || has('-') && has('0') || has('+') && has(' ')) throw refusal();
    }

    private Error refusal() { return $Support.unsupported("String.format(\"" + specifier + "\")"); }

    private String convert(int start) {
        int position = number();
        if (position > 0 && peek() == '$') at++;
        else { position = 0; at = start + 1; }
        for (flags = ""; "-+ 0,(#".indexOf(peek()) >= 0; at++) flags += peek();
        width = number();
        precision = -1;
        boolean hasDot = peek() == '.';
        if (hasDot) { at++; precision = number(); }
        char letter = peek(), kind = Character.toLowerCase(letter);
        at = Math.min(at + 1, format.length());
        specifier = format.substring(start, at);
        if (specifier.equals("%n")) return "\n";
        if (specifier.equals("%%")) return "%";
        if ("sSbBcCdoxXfeEgG".indexOf(letter) < 0 || hasDot && precision < 0) throw refusal();
        boolean isText = kind == 's' || kind == 'b' || kind == 'c', isBits = kind == 'o' || kind == 'x';
        allow(isText ? "-" : isBits ? "-0#" : kind == 'e' ? "-+ 0(" : "-+ 0,(", kind != 'c' && kind != 'd' && !isBits);
        int index = position > 0 ? position - 1 : used++;
        if (values != null && index >= values.length) {
            throw new MissingFormatArgumentException("Format specifier '" + specifier + "'");
        }
        String text = text(kind, values == null ? null : values[index]);
        if (letter != kind) text = text.toUpperCase();
        String padding = " ".repeat(Math.max(0, width - text.length()));
        return has('-') ? text + padding : padding + text;
    }

    private String text(char kind, Object value) {
        if (kind == 'b') return cut(String.valueOf(value != null && !(value instanceof Boolean truth && !truth)));
        if (kind == 's' || value == null) return cut($Support.text(value));
        if (kind == 'd' && value instanceof BigInteger number) return signed(number.signum() < 0, number.abs().toString(), true);
        if ((kind == 'o' || kind == 'x') && value instanceof BigInteger number) {
            String prefix = (number.signum() < 0 ? "-" : "") + (!has('#') ? "" : kind == 'x' ? "0x" : "0");
            return zeroPadded(prefix, number.abs().toString(kind == 'x' ? 16 : 8));
        }
        boolean isSmall = value instanceof Integer || value instanceof Short || value instanceof Byte;
        if (kind == 'c' && value instanceof Character) return value.toString();
        if (kind == 'c' && isSmall) {
            int code = ((Number) value).intValue();
            if (code >= 0 && code <= 0x10ffff) return Character.toString(code);
            throw new IllegalFormatCodePointException("Code point = 0x" + Integer.toHexString(code));
        }
        if ((kind == 'd' || kind == 'o' || kind == 'x') && (isSmall || value instanceof Long)) {
            long number = ((Number) value).longValue();
            if (kind == 'd') return signed(number < 0, Long.toString(number).substring(number < 0 ? 1 : 0), true);
            if (isSmall) number &= value instanceof Integer ? 0xffffffffL : value instanceof Short ? 0xffff : 0xff;
            String prefix = !has('#') ? "" : kind == 'x' ? "0x" : "0";
            return zeroPadded(prefix, kind == 'x' ? Long.toHexString(number) : Long.toOctalString(number));
        }
        int places = precision < 0 ? 6 : precision;
        boolean isFraction = kind == 'f' || kind == 'e' || kind == 'g';
        if (isFraction && (value instanceof Double || value instanceof Float)) {
            double number = ((Number) value).doubleValue();
            if (number != number) return "NaN";
            boolean finite = Double.isFinite(number);
            String digits = !finite ? "Infinity" : kind == 'g' ? general(number, Math.max(places, 1)) : $Support.formatDouble(number, places, kind == 'e');
            return signed(Double.compare(number, 0) < 0, digits, finite);
        }
        if (value instanceof BigDecimal number && isFraction) {
            if (kind != 'f') throw refusal();
            return signed(number.signum() < 0, number.abs().setScale(places, RoundingMode.HALF_UP).toPlainString(), true);
        }
        throw new IllegalFormatConversionException(kind + " != " + value.getClass().getName());
    }

    // With so many digits, and an exponent only where the rounded number is very small or has more.
    private static String general(double number, int digits) {
        String scientific = $Support.formatDouble(number, digits - 1, true);
        int exponent = Integer.parseInt(scientific.substring(scientific.indexOf('e') + 1));
        return exponent < -4 || exponent >= digits ? scientific : $Support.formatDouble(number, digits - 1 - exponent, false);
    }

    private String cut(String text) { return precision >= 0 && precision < text.length() ? text.substring(0, precision) : text; }

    private String signed(boolean negative, String digits, boolean finite) {
        int point = digits.indexOf('.') < 0 ? digits.length() : digits.indexOf('.');
        while (finite && has(',') && !digits.contains("e") && (point -= 3) > 0) digits = digits.substring(0, point) + "," + digits.substring(point);
        String sign = negative ? (has('(') ? "(" : "-") : has('+') ? "+" : has(' ') ? " " : "";
        if (negative && has('(')) digits += ")";
        return finite ? zeroPadded(sign, digits) : sign + digits;
    }

    private String zeroPadded(String prefix, String digits) {
        return prefix + "0".repeat(has('0') ? Math.max(0, width - prefix.length() - digits.length()) : 0) + digits;
    }
}

package java.text;

// The library's only subclass does the work.
abstract class NumberFormat implements Cloneable, Serializable {
    private int wholeDigits, group, fewestPlaces, mostPlaces;
    private boolean isGrouped;
    private RoundingMode mode = RoundingMode.HALF_EVEN;
    private NumberFormat() {}
    //each Instance:#,##0.### NumberInstance:#,##0.### IntegerInstance:#,##0 PercentInstance:#,##0%
    static NumberFormat get#t() { return new DecimalFormat("#W"); }
    static NumberFormat get#t(Locale locale) { return get#t(); }
    //end
    static NumberFormat getCurrencyInstance() { return getCurrencyInstance(Locale.getDefault()); }
    static NumberFormat getCurrencyInstance(Locale locale) {
        if (locale != Locale.US) throw $Support.unsupported("getCurrencyInstance(" + locale + ")");
        return new DecimalFormat("$#,##0.00");
    }
    //each long double Object
    String format(#t value) { throw $Support.unsupported("NumberFormat.format"); }
    //end
    Object clone() { return $Support.duplicate(this); }
    void setRoundingMode(RoundingMode mode) { this.mode = $Support.nonNull(mode); }
    void setGroupingUsed(boolean isGrouped) { this.isGrouped = isGrouped; }
    void setMinimumIntegerDigits(int count) { wholeDigits = Math.clamp(count, 0, 309); }
    void setMinimumFractionDigits(int count) { mostPlaces = Math.max(mostPlaces, fewestPlaces = Math.clamp(count, 0, 340)); }
    void setMaximumFractionDigits(int count) { fewestPlaces = Math.min(fewestPlaces, mostPlaces = Math.clamp(count, 0, 340)); }
}

// Patterns such as `0.00`, `#.##`, `0.0%` and `$#,##0.00`, in an English locale.
class DecimalFormat extends NumberFormat {
    private String prefix, suffix;
    DecimalFormat() { this("#,##0.###"); }
    DecimalFormat(String pattern) { applyPattern(pattern); }

    void applyPattern(String pattern) {
        Matcher parts = Pattern.compile("([$€£ ]*)((?:#+,)?#*0*|#+,0+)(?:\\.(0*#*))?([$€£ ]*%?)").matcher(pattern);
        if (!parts.matches() || !parts.group(2).matches("|.*[#0]") || "".equals(parts.group(3)) || !pattern.matches(".*[#0].*")) {
            throw $Support.unsupported("new DecimalFormat(\"" + pattern + "\")");
        }
        String whole = parts.group(2), places = Objects.toString(parts.group(3), "");
        prefix = parts.group(1);
        suffix = parts.group(4);
        isGrouped = whole.contains(",");
        group = isGrouped ? whole.length() - whole.indexOf(',') - 1 : 0;
        wholeDigits = $Conditions.count(whole, '0');
        fewestPlaces = $Conditions.count(places, '0');
        mostPlaces = places.length();
        // With a point and no zero, the `#` next to the point stands for one.
        if (mostPlaces > 0 && !pattern.contains("0")) {
            if (whole.isEmpty()) fewestPlaces = 1;
            else wholeDigits = 1;
        }
    }

    private int factor() { return suffix.endsWith("%") ? 100 : 1; }
    String format(long value) { return format(BigDecimal.valueOf(value)); }

    // A double has the digits that it prints with; where those are too many, its exact value decides the rounding.
    String format(double value) {
        if (value != value) return "NaN";
        value *= factor();
        if (Double.isInfinite(value)) return (value < 0 ? "-" : "") + prefix + "∞" + suffix;
        BigDecimal printed = BigDecimal.valueOf(value).stripTrailingZeros();
        boolean isToNearest = mode.name().startsWith("HALF");
        if (value != 0 && Math.abs(value) < Math.pow(10, -mostPlaces) && (!isToNearest || Math.abs(value) < 0.001 && printed.digits.abs().text.equals("5"))) {
            throw $Support.unsupported("DecimalFormat.format(" + value + ")");
        }
        return write(Double.compare(value, 0) < 0, isToNearest && printed.scale > mostPlaces ? new BigDecimal(value) : printed);
    }

    String format(Object value) {
        if (value instanceof BigDecimal number) {
            return write(number.signum() < 0, number.multiply(BigDecimal.valueOf(factor())));
        }
        if (value instanceof BigInteger number) return format(new BigDecimal(number));
        if (value instanceof Long number) return format(number.longValue());
        if (value instanceof Number number) return format(number.doubleValue());
        throw new IllegalArgumentException("Cannot format given Object as a Number");
    }

    private String write(boolean negative, BigDecimal value) {
        String digits = value.setScale(mostPlaces, mode).digits.abs().text;
        if (digits.equals("0")) digits = "";
        digits = "0".repeat(Math.max(0, wholeDigits + mostPlaces - digits.length())) + digits;
        int point = digits.length() - mostPlaces, end = digits.length();
        while (end > point + fewestPlaces && digits.charAt(end - 1) == '0') end--;
        String text = end == 0 ? "0" : digits.substring(0, point) + (end > point ? "." : "") + digits.substring(point, end);
        while (isGrouped && group > 0 && (point -= group) > 0) text = text.substring(0, point) + "," + text.substring(point);
        return (negative ? "-" : "") + prefix + text + suffix;
    }
}
