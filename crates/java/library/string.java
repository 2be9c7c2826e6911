package java.lang;

interface CharSequence {
    int length();
    char charAt(int index);
    CharSequence subSequence(int begin, int end);
    default boolean isEmpty() { return length() == 0; }
    default IntStream chars() {
        return IntStream.$from(new $IntRange<Integer>(0, length(), false, i -> (int) charAt(i)));
    }
    default IntStream codePoints() {
        String text = toString();
        IntUnaryOperator step = i -> i + Character.charCount(text.codePointAt(i));
        return IntStream.iterate(0, i -> i < text.length(), step).map(text::codePointAt);
    }
}

// A string has no fields. The compiler turns `new String(…)` into a call of `$new`.
final class String implements CharSequence, Comparable<String>, Serializable {
    static final Comparator<String> CASE_INSENSITIVE_ORDER = String::compareToIgnoreCase;

    private String() {}
    static String $new() { return "".slice(0, 0); }
    static String $new(CharSequence text) { return text.toString().slice(0, text.length()); }
    static String $new(char[] chars) { return $Support.ofChars(chars, 0, chars.length); }
    static String $new(char[] chars, int offset, int count) {
        if (offset >= 0 && count >= 0 && offset <= chars.length - count) return $Support.ofChars(chars, offset, count);
        throw new StringIndexOutOfBoundsException("offset " + offset + ", count " + count + ", length " + chars.length);
    }

    static String $new(byte[] bytes, Charset charset) { return $new(charset.decode(bytes)); }
    static String $new(byte[] bytes, String charset) throws UnsupportedEncodingException { return $new(bytes, Charset.forName(charset)); }
    static String $new(byte[] bytes, int offset, int count) { return $new(part(bytes, offset, count)); }
    static String $new(byte[] bytes, int offset, int count, Charset charset) { return $new(part(bytes, offset, count), charset); }
    private static byte[] part(byte[] bytes, int offset, int count) {
        $new(new char[bytes.length], offset, count);
        return Arrays.copyOfRange(bytes, offset, offset + count);
    }

    static String $new(int[] codePoints, int offset, int count) {
        $new(new char[codePoints.length], offset, count);
        StringBuilder text = new StringBuilder();
        for (int i = offset; i < offset + count; i++) text.appendCodePoint(codePoints[i]);
        return $new(text);
    }

    static String $new(byte[] bytes) {
        for (byte each : bytes) if (each < 0) $Support.unspecified();
        return $new(bytes, StandardCharsets.UTF_8);
    }

    native int length();
    native char charAt(int index);
    native boolean equals(Object other);
    native String intern();
    private native String slice(int begin, int end);
    private native String changeCase(boolean upper);

    static String valueOf(Object value) { return value == null ? "null" : value.toString(); }
    static String valueOf(boolean value) { return $Support.ofBoolean(value); }
    static String valueOf(char value) { return $Support.ofChar(value); }
    static String valueOf(int value) { return $Support.ofLong(value); }
    static String valueOf(long value) { return $Support.ofLong(value); }
    static String valueOf(float value) { return $Support.ofFloat(value); }
    static String valueOf(double value) { return $Support.ofDouble(value); }
    static String valueOf(char[] chars) { return $new(chars); }
    static String valueOf(char[] chars, int offset, int count) { return $new(chars, offset, count); }
    static String copyValueOf(char[] chars) { return $new(chars); }
    static String copyValueOf(char[] chars, int offset, int count) { return $new(chars, offset, count); }
    static String format(String format, Object... values) { return new $Formatter(format, values).run(); }
    static String format(Locale locale, String format, Object... values) { return format(format, values); }
    static String join(CharSequence separator, CharSequence... parts) { return join(separator, Arrays.asList(parts)); }
    static String join(CharSequence separator, Iterable<? extends CharSequence> parts) {
        StringJoiner joiner = new StringJoiner(separator);
        for (CharSequence part : parts) joiner.add(part);
        return joiner.toString();
    }

    String toString() { return this; }
    String formatted(Object... values) { return format(this, values); }
    boolean isEmpty() { return length() == 0; }
    boolean isBlank() { return stripLeading().isEmpty(); }
    String concat(String other) { return other.isEmpty() ? this : this + other; }
    String toUpperCase() { return changeCase(true); }
    String toLowerCase() { return changeCase(false); }
    String toUpperCase(Locale locale) { return changeCase(true); }
    String toLowerCase(Locale locale) { return changeCase(false); }
    boolean contentEquals(CharSequence other) { return equals(other.toString()); }
    boolean contains(CharSequence part) { return indexOf(part.toString(), 0) >= 0; }
    boolean startsWith(String prefix) { return startsWith(prefix, 0); }
    boolean endsWith(String suffix) { return startsWith(suffix, length() - suffix.length()); }
    int indexOf(int c) { return indexOf(c, 0); }
    int indexOf(String part) { return indexOf(part, 0); }
    int lastIndexOf(int c) { return lastIndexOf(c, length()); }
    int lastIndexOf(String part) { return lastIndexOf(part, length()); }
    String substring(int begin) { return substring(begin, length()); }
    CharSequence subSequence(int begin, int end) { return substring(begin, end); }
    String strip() { return stripLeading().stripTrailing(); }
    boolean matches(String pattern) { return $Support.findAll(pattern, this, true).length > 1; }
    String replaceAll(String pattern, String by) { return new Matcher(pattern, this).replaceAll(by); }
    String replaceFirst(String pattern, String by) { return new Matcher(pattern, this).replaceFirst(by); }
    String[] split(String pattern) { return split(pattern, 0); }
    <R> R transform(Function<? super String, ? extends R> function) { return function.apply(this); }
    Stream<String> lines() {
        List<String> lines = Arrays.asList(replace("\r\n", "\n").replace('\r', '\n').split("\n", -1));
        if (lines.get(lines.size() - 1).isEmpty()) lines = lines.subList(0, lines.size() - 1);
        return Stream.$from(Spliterators.spliteratorUnknownSize(lines.iterator(), 0));
    }

    String substring(int begin, int end) {
        if (begin < 0 || begin > end || end > length()) {
            throw new StringIndexOutOfBoundsException("begin " + begin + ", end " + end + ", length " + length());
        }
        return end - begin == length() ? this : begin == end ? "" : slice(begin, end);
    }

    int hashCode() {
        int hash = 0;
        for (int i = 0, n = length(); i < n; i++) hash = 31 * hash + charAt(i);
        return hash;
    }

    int compareTo(String other) {
        for (int i = 0, n = Math.min(length(), other.length()); i < n; i++) {
            if (charAt(i) != other.charAt(i)) return charAt(i) - other.charAt(i);
        }
        return length() - other.length();
    }

    private int folded(int index) { return Character.toLowerCase(Character.toUpperCase(codePointAt(index))); }

    int compareToIgnoreCase(String other) {
        for (int i = 0, n = Math.min(length(), other.length()); i < n; i += Character.charCount(codePointAt(i))) {
            if (folded(i) != other.folded(i)) return folded(i) - other.folded(i);
        }
        return length() - other.length();
    }

    boolean equalsIgnoreCase(String other) {
        return other != null && other.length() == length() && compareToIgnoreCase(other) == 0;
    }

    int codePointAt(int index) {
        if (index < 0 || index >= length()) throw new StringIndexOutOfBoundsException("index " + index + ", length " + length());
        char c = charAt(index);
        boolean isPair = Character.isHighSurrogate(c) && index + 1 < length() && Character.isLowSurrogate(charAt(index + 1));
        return isPair ? Character.toCodePoint(c, charAt(index + 1)) : c;
    }

    int codePointBefore(int index) {
        if (index < 1 || index > length()) throw new StringIndexOutOfBoundsException(index);
        return index > 1 && codePointAt(index - 2) > 0xffff ? codePointAt(index - 2) : charAt(index - 1);
    }

    int offsetByCodePoints(int index, int count) {
        for (; count > 0 && index >= 0 && index < length(); count--) index += Character.charCount(codePointAt(index));
        for (; count < 0 && index > 0 && index <= length(); count++) index -= Character.charCount(codePointBefore(index));
        if (count != 0 || index < 0 || index > length()) throw new IndexOutOfBoundsException();
        return index;
    }

    String indent(int count) {
        StringBuilder text = new StringBuilder();
        BufferedReader lines = new BufferedReader(new StringReader(this));
        for (String line; (line = lines.readLine()) != null; text.append('\n')) {
            int blanks = line.length() - line.stripLeading().length();
            text.append(count > 0 ? " ".repeat(count) + line : line.substring((int) Math.min(-(long) count, blanks)));
        }
        return text.toString();
    }

    int codePointCount(int begin, int end) {
        if (begin < 0 || begin > end || end > length()) throw new IndexOutOfBoundsException();
        int count = 0;
        for (int i = begin; i < end; i += Character.charCount(codePointAt(i))) count++;
        return count;
    }

    byte[] getBytes(Charset charset) { return charset.encode(this); }
    byte[] getBytes(String name) throws UnsupportedEncodingException { return getBytes(Charset.forName(name)); }

    // Beyond ASCII, Java 17 encodes as the platform does.
    byte[] getBytes() {
        for (int i = 0; i < length(); i++) if (charAt(i) > 127) $Support.unspecified();
        return getBytes(StandardCharsets.UTF_8);
    }

    boolean startsWith(String prefix, int offset) {
        if (offset < 0 || offset > length() - prefix.length()) return false;
        for (int i = 0, n = prefix.length(); i < n; i++) if (charAt(offset + i) != prefix.charAt(i)) return false;
        return true;
    }

    boolean regionMatches(int offset, String other, int otherOffset, int count) {
        return regionMatches(false, offset, other, otherOffset, count);
    }

    boolean regionMatches(boolean ignoreCase, int offset, String other, int otherOffset, int count) {
        if (offset < 0 || otherOffset < 0) return false;
        if (offset > (long) length() - count || otherOffset > (long) other.length() - count) return false;
        if (count <= 0) return true;
        String ours = slice(offset, offset + count), theirs = other.slice(otherOffset, otherOffset + count);
        return ignoreCase ? ours.equalsIgnoreCase(theirs) : ours.equals(theirs);
    }

    int indexOf(int c, int from) {
        if (c > 0xffff && c <= 0x10ffff) return indexOf(Character.toString(c), from);
        for (int i = from < 0 ? 0 : from, n = length(); i < n; i++) if (charAt(i) == c) return i;
        return -1;
    }

    int lastIndexOf(int c, int from) {
        if (c > 0xffff && c <= 0x10ffff) return lastIndexOf(Character.toString(c), from);
        for (int i = Math.min(from, length() - 1); i >= 0; i--) if (charAt(i) == c) return i;
        return -1;
    }

    int indexOf(String part, int from) {
        int last = length() - part.length();
        for (int i = from < 0 ? 0 : Math.min(from, length()); i <= last; i++) if (startsWith(part, i)) return i;
        return -1;
    }

    int lastIndexOf(String part, int from) {
        for (int i = Math.min(from, length() - part.length()); i >= 0; i--) if (startsWith(part, i)) return i;
        return -1;
    }

    char[] toCharArray() {
        char[] chars = new char[length()];
        for (int i = 0; i < chars.length; i++) chars[i] = charAt(i);
        return chars;
    }

    void getChars(int begin, int end, char[] target, int offset) {
        char[] chars = substring(begin, end).toCharArray();
        $new(target, offset, chars.length);
        System.arraycopy(chars, 0, target, offset, chars.length);
    }

    String trim() {
        int begin = 0, end = length();
        while (begin < end && charAt(begin) <= ' ') begin++;
        while (begin < end && charAt(end - 1) <= ' ') end--;
        return substring(begin, end);
    }

    String stripLeading() {
        int begin = 0;
        while (begin < length() && Character.isWhitespace(charAt(begin))) begin++;
        return substring(begin);
    }

    String stripTrailing() {
        int end = length();
        while (end > 0 && Character.isWhitespace(charAt(end - 1))) end--;
        return substring(0, end);
    }

    String repeat(int count) {
        if (count < 0) throw new IllegalArgumentException("count is negative: " + count);
        if (count == 0 || isEmpty()) return count == 1 ? this : "";
        if (count == 1) return this;
        String half = repeat(count / 2);
        return count % 2 == 0 ? half + half : half + half + this;
    }

    String replace(char old, char by) {
        if (old == by || indexOf(old) < 0) return this;
        char[] chars = toCharArray();
        for (int i = 0; i < chars.length; i++) if (chars[i] == old) chars[i] = by;
        return $new(chars);
    }

    String replace(CharSequence old, CharSequence by) {
        String part = old.toString(), replacement = by.toString();
        if (!contains(part) || part.length() == 1 && part.equals(replacement)) return this;
        StringBuilder text = new StringBuilder();
        for (int i = 0; i <= length(); i++) {
            boolean found = startsWith(part, i);
            if (found) text.append(replacement);
            if (found && !part.isEmpty()) i += part.length() - 1;
            else if (i < length()) text.append(charAt(i));
        }
        return text.toString();
    }

    String[] split(String pattern, int limit) {
        ArrayList<String> parts = new ArrayList<>();
        int begin = 0;
        if (pattern.length() == 1 && "\\.$|()[{^?*+".indexOf(pattern.charAt(0)) < 0) {
            for (int at; parts.size != limit - 1 && (at = indexOf(pattern.charAt(0), begin)) >= 0; begin = at + 1) {
                parts.add(substring(begin, at));
            }
        } else {
            for (Matcher matcher = new Matcher(pattern, this); parts.size != limit - 1 && matcher.find(); ) {
                if (matcher.last > 0) parts.add(substring(begin, matcher.first));
                begin = matcher.last;
            }
        }
        if (begin == 0) return new String[] {this};
        parts.add(substring(begin));
        while (limit == 0 && parts.size > 0 && parts.get(parts.size - 1).isEmpty()) parts.size--;
        return parts.toArray(new String[0]);
    }
}
