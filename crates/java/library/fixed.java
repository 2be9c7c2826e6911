package java.lang;

// The clock and unseeded randomness. Every read is noted, and every run reads the same.
final class $Fixed {
    private static long readings;
    private static Random source;
    private static native void fixed(boolean isClock);

    // From 2026-06-15T10:30Z on. Each reading takes a millisecond, so that a wait ends.
    static long millis() { fixed(true); return 1781519400000L + readings++; }

    // All generators without a seed draw from this one, so two of them differ.
    static Random random() {
        fixed(false);
        return source != null ? source : (source = new Random(42));
    }
}

package java.util.concurrent;

class ThreadLocalRandom extends Random {
    private static final ThreadLocalRandom ONLY = new ThreadLocalRandom();
    private ThreadLocalRandom() {}
    static ThreadLocalRandom current() { return ONLY; }
    void setSeed(long seed) { throw new UnsupportedOperationException(); }
}

package java.security;

// A seed only adds to its entropy.
class SecureRandom extends Random {
    SecureRandom() {}
    SecureRandom(byte[] seed) {}
    void setSeed(long seed) {}
    void setSeed(byte[] seed) {}
}
