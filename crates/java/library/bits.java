package java.util;

class BitSet implements Cloneable, Serializable {
    private long[] words;
    BitSet() { this(64); }
    BitSet(int bits) {
        if (bits < 0) throw new NegativeArraySizeException("nbits < 0: " + bits);
        words = new long[(int) ((bits + 63L) / 64)];
    }

    static BitSet valueOf(long[] words) {
        BitSet set = new BitSet();
        set.words = words;
        set.words = set.toLongArray();
        return set;
    }

    static BitSet valueOf(byte[] bytes) {
        long[] words = new long[(bytes.length + 7) / 8];
        for (int i = 0; i < bytes.length; i++) words[i / 8] |= (bytes[i] & 0xffL) << 8 * i;
        return valueOf(words);
    }

    private static int check(String name, int index) {
        if (index < 0) throw new IndexOutOfBoundsException(name + "Index < 0: " + index);
        return index;
    }

    private static void check(int from, int to) {
        if (check("from", from) > check("to", to)) throw new IndexOutOfBoundsException("fromIndex: " + from + " > toIndex: " + to);
    }

    private long word(int index) { return index < words.length ? words[index] : 0; }
    private void reach(int count) { if (count > words.length) words = Arrays.copyOf(words, Math.max(count, 2 * words.length)); }
    private int used() {
        int count = words.length;
        while (count > 0 && words[count - 1] == 0) count--;
        return count;
    }

    boolean get(int bit) { return (word(check("bit", bit) >> 6) >> bit & 1) != 0; }
    void flip(int bit) { reach((check("bit", bit) >> 6) + 1); words[bit >> 6] ^= 1L << bit; }
    void set(int bit, boolean value) { if (get(bit) != value) flip(bit); }
    void clear() { Arrays.fill(words, 0); }
    //each set:true clear:false
    void #t(int bit) { set(bit, #W); }
    void #t(int from, int to) { set(from, to, #W); }
    //end

    void set(int from, int to, boolean value) {
        check(from, to);
        if (!value) to = Math.min(to, length());
        else if (from < to) reach((to - 1 >> 6) + 1);
        while (from < to) set(from++, value);
    }

    void flip(int from, int to) {
        check(from, to);
        while (from < to) flip(--to);
    }

    BitSet get(int from, int to) {
        check(from, to);
        BitSet part = new BitSet(Math.max(0, Math.min(to, length()) - from));
        for (int bit = nextSetBit(from); bit >= 0 && bit < to; bit = nextSetBit(bit + 1)) part.flip(bit - from);
        return part;
    }

    //each and:& andNot:&~
    void #t(BitSet other) { for (int i = 0; i < words.length; i++) words[i] = words[i] #W other.word(i); }
    //end
    //each or:| xor:^
    void #t(BitSet other) {
        reach(other.used());
        for (int i = 0; i < words.length; i++) words[i] #W= other.word(i);
    }
    //end

    //each Set:true Clear:false
    int next#tBit(int from) {
        long skipped = #W ? 0 : -1;
        for (check("from", from); from >> 6 < words.length && get(from) != #W; ) from = words[from >> 6] == skipped ? (from | 63) + 1 : from + 1;
        return get(from) == #W ? from : -1;
    }

    int previous#tBit(int from) {
        if (from < -1) throw new IndexOutOfBoundsException("fromIndex < -1: " + from);
        if (#W) from = Math.min(from, size());
        while (from >= 0 && get(from) != #W) from--;
        return from;
    }
    //end

    int size() { return 64 * words.length; }
    int length() { return isEmpty() ? 0 : 64 * used() - Long.numberOfLeadingZeros(words[used() - 1]); }
    boolean isEmpty() { return used() == 0; }
    long[] toLongArray() { return Arrays.copyOf(words, used()); }
    boolean equals(Object other) { return other instanceof BitSet that && Arrays.equals(toLongArray(), that.toLongArray()); }
    String toString() { return "{" + members().toString().replace("[", "").replace(']', '}'); }

    // How much room a copy has, which `size` shows, is not specified.
    Object clone() {
        BitSet copy = (BitSet) $Support.duplicate(this);
        copy.words = words.clone();
        return copy;
    }

    IntStream stream() { return members().stream().mapToInt(bit -> bit); }

    private List<Integer> members() {
        List<Integer> members = new ArrayList<>();
        for (int bit = nextSetBit(0); bit >= 0; bit = nextSetBit(bit + 1)) members.add(bit);
        return members;
    }

    int cardinality() {
        int count = 0;
        for (long word : words) for (; word != 0; word &= word - 1) count++;
        return count;
    }

    boolean intersects(BitSet other) {
        for (int i = 0; i < words.length; i++) if ((words[i] & other.word(i)) != 0) return true;
        return false;
    }

    byte[] toByteArray() {
        byte[] bytes = new byte[(length() + 7) / 8];
        for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) (words[i / 8] >> 8 * i);
        return bytes;
    }

    int hashCode() {
        long hash = 1234;
        for (int i = 0; i < words.length; i++) hash ^= words[i] * (i + 1);
        return Long.hashCode(hash);
    }
}
