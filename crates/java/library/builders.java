package java.lang;

//each StringBuilder StringBuffer
final class #t implements CharSequence, Appendable, Comparable<#t>, Serializable {
    private char[] chars = new char[16];
    private int count;
    #t() {}
    #t(int capacity) { if (capacity < 0) throw new NegativeArraySizeException("" + capacity); }
    #t(String text) { append($Support.nonNull(text)); }
    #t(CharSequence text) { append(text.toString()); }

    int length() { return count; }
    char charAt(int index) { return chars[index >= 0 && index < count ? index : check("index", index, -1)]; }
    void setCharAt(int index, char c) { chars[check("index", index, count - 1)] = c; }
    String toString() { return count == 0 ? "" : $Support.ofChars(chars, 0, count); }
    int compareTo(#t other) { return toString().compareTo(other.toString()); }
    int indexOf(String part) { return toString().indexOf(part); }
    int indexOf(String part, int from) { return toString().indexOf(part, from); }
    int lastIndexOf(String part) { return toString().lastIndexOf(part); }
    int lastIndexOf(String part, int from) { return toString().lastIndexOf(part, from); }
    int codePointAt(int index) { return toString().codePointAt(check("index", index, count - 1)); }
    void getChars(int begin, int end, char[] target, int offset) { substring(begin, end).getChars(0, end - begin, target, offset); }
    #t repeat(CharSequence text, int times) { return append(String.valueOf(text).repeat(times)); }
    #t repeat(int c, int times) { return repeat(Character.toString(c), times); }
    String substring(int begin) { return substring(begin, count); }
    String substring(int begin, int end) { checkRange(begin, end); return begin == end ? "" : $Support.ofChars(chars, begin, end - begin); }
    CharSequence subSequence(int begin, int end) { return substring(begin, end); }
    void ensureCapacity(int capacity) {}
    void trimToSize() {}

    #t append(String text) { return splice(count, count, $Support.orNull(text)); }
    #t append(Object value) { return append(String.valueOf(value)); }
    #t append(CharSequence text) { return append(String.valueOf(text)); }
    #t append(char[] text) { return append(new String(text)); }
    #t append(boolean value) { return append(String.valueOf(value)); }
    #t append(long value) { return append(String.valueOf(value)); }
    #t append(float value) { return append(String.valueOf(value)); }
    #t append(double value) { return append(String.valueOf(value)); }
    #t appendCodePoint(int c) { return append(Character.toChars(c)); }
    #t insert(int at, String text) { return splice(check("offset", at, count), at, $Support.orNull(text)); }
    #t insert(int at, Object value) { return insert(at, String.valueOf(value)); }
    #t insert(int at, char[] text) { return insert(at, new String(text)); }
    #t insert(int at, char value) { return insert(at, String.valueOf(value)); }
    #t insert(int at, long value) { return insert(at, String.valueOf(value)); }
    #t insert(int at, float value) { return insert(at, String.valueOf(value)); }
    #t insert(int at, double value) { return insert(at, String.valueOf(value)); }
    #t delete(int begin, int end) { return replace(begin, end, ""); }
    #t deleteCharAt(int index) { return splice(check("index", index, count - 1), index + 1, ""); }

    #t append(char c) {
        if (count == chars.length) chars = (char[]) $Support.resize(chars, 2 * count);
        chars[count++] = c;
        return this;
    }

    #t append(CharSequence text, int begin, int end) {
        String whole = String.valueOf(text);
        if (begin >= 0 && begin <= end && end <= whole.length()) return append(whole.substring(begin, end));
        throw new IndexOutOfBoundsException("start " + begin + ", end " + end + ", length " + whole.length());
    }

    #t append(char[] text, int offset, int length) { return append(new String(text), offset, offset + length); }

    #t replace(int begin, int end, String text) {
        checkRange(begin, Math.min(end, count));
        return splice(begin, Math.min(end, count), text);
    }

    void setLength(int length) {
        if (length < 0) throw new StringIndexOutOfBoundsException(length);
        while (count < length) append('\0');
        count = length;
    }

    // The two halves of a character beyond 16 bits keep their order.
    #t reverse() {
        for (int i = 0; i < count / 2; i++) swap(i, count - 1 - i);
        boolean isPair = false;
        for (int i = 1; i < count; i++) {
            isPair = !isPair && Character.isHighSurrogate(chars[i]) && Character.isLowSurrogate(chars[i - 1]);
            if (isPair) swap(i - 1, i);
        }
        return this;
    }

    private void swap(int i, int j) {
        char c = chars[i];
        chars[i] = chars[j];
        chars[j] = c;
    }

    private #t splice(int begin, int end, String text) {
        int added = text.length(), total = count + added - (end - begin);
        if (total > chars.length) chars = (char[]) $Support.resize(chars, Math.max(total, 2 * count));
        if (end < count) System.arraycopy(chars, end, chars, begin + added, count - end);
        for (int i = 0; i < added; i++) chars[begin + i] = text.charAt(i);
        count = total;
        return this;
    }

    private int check(String what, int index, int last) {
        if (index >= 0 && index <= last) return index;
        throw new StringIndexOutOfBoundsException(what + " " + index + ", length " + count);
    }

    private void checkRange(int begin, int end) {
        if (begin >= 0 && begin <= end && end <= count) return;
        throw new StringIndexOutOfBoundsException("start " + begin + ", end " + end + ", length " + count);
    }
}
//end

package java.util;

final class StringJoiner {
    private String separator, prefix, suffix, whenEmpty;
    private StringBuilder text;
    StringJoiner(CharSequence separator) { this(separator, "", ""); }
    StringJoiner(CharSequence separator, CharSequence prefix, CharSequence suffix) {
        this.separator = separator.toString();
        this.prefix = prefix.toString();
        this.suffix = suffix.toString();
        whenEmpty = this.prefix + suffix;
    }
    StringJoiner setEmptyValue(CharSequence value) { whenEmpty = value.toString(); return this; }
    StringJoiner add(CharSequence part) {
        text = (text == null ? new StringBuilder(prefix) : text.append(separator)).append(part);
        return this;
    }
    StringJoiner merge(StringJoiner other) { return other.text == null ? this : add(other.text.substring(other.prefix.length())); }
    int length() { return toString().length(); }
    String toString() { return text == null ? whenEmpty : text + suffix; }
}
