package java.util;

class StringTokenizer {
    private String text, delimiters;
    private int at;
    StringTokenizer(String text) { this(text, " \t\n\r\f"); }
    StringTokenizer(String text, String delimiters) { this.text = $Support.nonNull(text); this.delimiters = delimiters; }
    private boolean isDelimiter() { return delimiters.indexOf(text.charAt(at)) >= 0; }

    boolean hasMoreTokens() {
        while (at < text.length() && isDelimiter()) at++;
        return at < text.length();
    }

    String nextToken() {
        if (!hasMoreTokens()) throw new NoSuchElementException();
        int start = at;
        while (at < text.length() && !isDelimiter()) at++;
        return text.substring(start, at);
    }

    int countTokens() {
        int count = 0;
        for (var rest = new StringTokenizer(text.substring(at), delimiters); rest.hasMoreTokens(); rest.nextToken()) count++;
        return count;
    }
}

// The generator that Java's documentation specifies. Without a seed there is no one right run, so it cannot be used.
class Random {
    private long state;
    private boolean seeded;
    Random() {}
    Random(long seed) { setSeed(seed); }
    void setSeed(long seed) { state = seed ^ 0x5deece66dL; seeded = true; }
    int nextInt() { return next(32); }
    long nextLong() { return ((long) next(32) << 32) + next(32); }
    boolean nextBoolean() { return next(1) != 0; }
    float nextFloat() { return next(24) / (float) (1 << 24); }
    double nextDouble() { return (((long) next(26) << 27) + next(27)) / (double) (1L << 53); }

    protected int next(int bits) {
        if (!seeded) throw $Support.unsupported("new Random()");
        state = state * 0x5deece66dL + 11 & (1L << 48) - 1;
        return (int) (state >>> 48 - bits);
    }

    int nextInt(int origin, int bound) {
        if (origin >= bound) throw new IllegalArgumentException("bound must be greater than origin");
        int bits = nextInt(), count = bound - origin;
        if ((count & count - 1) == 0) return (bits & count - 1) + origin;
        if (count < 0) {
            while (bits < origin || bits >= bound) bits = nextInt();
            return bits;
        }
        for (bits >>>= 1; bits + count - 1 - bits % count < 0; ) bits = nextInt() >>> 1;
        return bits % count + origin;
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

package java.text;

interface CharacterIterator {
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
    int getIndex() { return index; }
    int getBeginIndex() { return 0; }
    int getEndIndex() { return text.length(); }
    char setIndex(int index) {
        if (index < 0 || index > text.length()) throw new IllegalArgumentException("Invalid index");
        this.index = index;
        return current();
    }
}
