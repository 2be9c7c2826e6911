package java.util;

interface Enumeration<E> {
    boolean hasMoreElements();
    E nextElement();
}

class StringTokenizer implements Enumeration<Object> {
    private String text, delimiters;
    private int at;
    private boolean givesDelimiters;
    StringTokenizer(String text) { this(text, " \t\n\r\f"); }
    StringTokenizer(String text, String delimiters) { this.text = $Support.nonNull(text); this.delimiters = delimiters; }
    StringTokenizer(String text, String delimiters, boolean givesDelimiters) { this(text, delimiters); this.givesDelimiters = givesDelimiters; }
    boolean hasMoreElements() { return hasMoreTokens(); }
    Object nextElement() { return nextToken(); }
    private boolean isDelimiter() { return delimiters.indexOf(text.charAt(at)) >= 0; }

    boolean hasMoreTokens() {
        while (!givesDelimiters && at < text.length() && isDelimiter()) at++;
        return at < text.length();
    }

    String nextToken() {
        if (!hasMoreTokens()) throw new NoSuchElementException();
        int start = at;
        while (at < text.length() && !isDelimiter()) at++;
        return text.substring(start, at == start ? ++at : at);
    }

    int countTokens() {
        int count = 0;
        for (var rest = new StringTokenizer(text.substring(at), delimiters, givesDelimiters); rest.hasMoreTokens(); rest.nextToken()) count++;
        return count;
    }
}

// The generator that Java's documentation specifies.
class Random implements RandomGenerator, Serializable {
    private long state;
    // Normal deviates come in pairs.
    private double spare;
    private boolean hasSpare;
    private boolean seeded;
    Random() {}
    Random(long seed) { setSeed(seed); }
    void setSeed(long seed) { state = seed ^ 0x5deece66dL; seeded = true; hasSpare = false; }
    int nextInt() { return next(32); }
    long nextLong() { return ((long) next(32) << 32) + next(32); }
    boolean nextBoolean() { return next(1) != 0; }
    float nextFloat() { return next(24) / (float) (1 << 24); }
    double nextDouble() { return (((long) next(26) << 27) + next(27)) / (double) (1L << 53); }

    private static Spliterator draws(long count, LongFunction<?> draw) {
        if (count < 0) throw new IllegalArgumentException("size must be non-negative");
        return new $LongRange<Object>(0, count, false, draw);
    }

    //each int long double
    #TStream #ts() { return #ts(Long.MAX_VALUE); }
    #TStream #ts(long count) { return #TStream.$from(draws(count, i -> next#T())); }
    #TStream #ts(#t origin, #t bound) { return #ts(Long.MAX_VALUE, origin, bound); }
    #TStream #ts(long count, #t origin, #t bound) {
        Spliterator numbers = draws(count, i -> next#T(origin, bound));
        if (origin < bound && (double) bound - origin < Double.POSITIVE_INFINITY) return #TStream.$from(numbers);
        throw new IllegalArgumentException("bound must be greater than origin");
    }
    //end

    protected int next(int bits) {
        if (!seeded) return $Fixed.random().next(bits);
        state = state * 0x5deece66dL + 11 & (1L << 48) - 1;
        return (int) (state >>> 48 - bits);
    }

    //each int:Int long:Long
    #t next#W(#t origin, #t bound) {
        if (origin >= bound) throw new IllegalArgumentException("bound must be greater than origin");
        #t bits = next#W(), count = bound - origin;
        if ((count & count - 1) == 0) return (bits & count - 1) + origin;
        if (count < 0) {
            while (bits < origin || bits >= bound) bits = next#W();
            return bits;
        }
        for (bits >>>= 1; bits + count - 1 - bits % count < 0; ) bits = next#W() >>> 1;
        return bits % count + origin;
    }
    //end

    long nextLong(long bound) {
        if (bound <= 0) throw new IllegalArgumentException("bound must be positive");
        return nextLong(0, bound);
    }

    //each Float:float Double:double
    #W next#t(#W bound) {
        if (!(bound > 0 && #t.isFinite(bound))) throw new IllegalArgumentException("bound must be finite and positive");
        return next#t(0, bound);
    }

    #W next#t(#W origin, #W bound) {
        if (!(origin < bound && #t.isFinite(bound - origin))) throw new IllegalArgumentException("bound must be greater than origin");
        return Math.min(next#t() * (bound - origin) + origin, Math.nextDown(bound));
    }
    //end

    void nextBytes(byte[] bytes) {
        for (int i = 0, bits = 0; i < bytes.length; i++) bytes[i] = (byte) (bits = i % 4 == 0 ? nextInt() : bits >> 8);
    }

    double nextGaussian() {
        if (!(hasSpare = !hasSpare)) return spare;
        while (true) {
            double x = 2 * nextDouble() - 1, y = 2 * nextDouble() - 1, square = x * x + y * y;
            if (square >= 1 || square == 0) continue;
            double factor = Math.sqrt(-2 * StrictMath.log(square) / square);
            spare = y * factor;
            return x * factor;
        }
    }

    int nextInt(int bound) {
        if (bound <= 0) throw new IllegalArgumentException("bound must be positive");
        if ((bound & bound - 1) == 0) return (int) (bound * (long) next(31) >> 31);
        while (true) {
            int bits = next(31);
            if (bits - bits % bound + bound - 1 >= 0) return bits % bound;
        }
    }
}

final class UUID implements Comparable<UUID>, Serializable {
    private long high, low;
    UUID(long high, long low) { this.high = high; this.low = low; }
    long getMostSignificantBits() { return high; }
    long getLeastSignificantBits() { return low; }
    int version() { return (int) high >> 12 & 15; }
    int compareTo(UUID other) { return high != other.high ? Long.compare(high, other.high) : Long.compare(low, other.low); }
    boolean equals(Object other) { return other instanceof UUID that && compareTo(that) == 0; }
    int hashCode() { return Long.hashCode(high ^ low); }
    String toString() { return new StringBuilder(String.format("%016x%016x", high, low)).insert(20, '-').insert(16, '-').insert(12, '-').insert(8, '-').toString(); }

    static UUID randomUUID() {
        Random random = new Random();
        return new UUID(random.nextLong() & ~0xf000L | 0x4000, random.nextLong() >>> 2 | Long.MIN_VALUE);
    }

    static UUID fromString(String text) {
        if (text.length() > 36) throw new IllegalArgumentException("UUID string too large");
        if (text.split("-", -1).length != 5) throw new IllegalArgumentException("Invalid UUID string: " + text);
        if (!text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){4}\\p{XDigit}{8}")) throw $Support.unsupported("UUID.fromString(\"" + text + "\")");
        String digits = text.replace("-", "");
        return new UUID(Long.parseUnsignedLong(digits.substring(0, 16), 16), Long.parseUnsignedLong(digits.substring(16), 16));
    }
}

package java.util.random;

// Only `Random` has the methods that derive from `nextLong`.
interface RandomGenerator {
    static RandomGenerator getDefault() { return new Random(); }
    long nextLong();
    default boolean nextBoolean() { throw $Support.unsupported("RandomGenerator.nextBoolean"); }
    //each int double
    default #t next#T() { throw $Support.unsupported("RandomGenerator.next#T"); }
    //end
    //each int long double
    default #t next#T(#t bound) { throw $Support.unsupported("RandomGenerator.next#T"); }
    default #t next#T(#t origin, #t bound) { throw $Support.unsupported("RandomGenerator.next#T"); }
    //end
}

package java.text;

interface CharacterIterator extends Cloneable {
    Object clone();
    char DONE = 0xffff;
    //each first last current next previous
    char #t();
    //end
    char setIndex(int index);
    int getIndex();
    int getBeginIndex();
    int getEndIndex();
}

final class StringCharacterIterator implements CharacterIterator {
    private String text;
    private int index;
    StringCharacterIterator(String text) { this.text = $Support.nonNull(text); }
    char current() { return index < text.length() ? text.charAt(index) : DONE; }
    char first() { return setIndex(0); }
    char last() { return setIndex(Math.max(0, text.length() - 1)); }
    char next() { return setIndex(Math.min(index + 1, text.length())); }
    char previous() { return index == 0 ? DONE : setIndex(index - 1); }
    Object clone() { return $Support.duplicate(this); }
    int getIndex() { return index; }
    int getBeginIndex() { return 0; }
    int getEndIndex() { return text.length(); }
    char setIndex(int index) {
        if (index < 0 || index > text.length()) throw new IllegalArgumentException("Invalid index");
        this.index = index;
        return current();
    }
}
