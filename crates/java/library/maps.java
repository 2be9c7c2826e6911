package java.util;

interface Map<K, V> {
    interface Entry<K, V> {
        K getKey();
        V getValue();
        V setValue(V value);
        static <K extends Comparable<? super K>, V> Comparator<Entry<K, V>> comparingByKey() {
            return Entry.<K, V>comparingByKey(Comparator.<K>naturalOrder());
        }
        static <K, V extends Comparable<? super V>> Comparator<Entry<K, V>> comparingByValue() {
            return Entry.<K, V>comparingByValue(Comparator.<V>naturalOrder());
        }
        //each Key:K Value:V
        static <K, V> Comparator<Entry<K, V>> comparingBy#t(Comparator<? super #W> order) {
            $Support.nonNull(order);
            return (a, b) -> order.compare(a.get#t(), b.get#t());
        }
        //end
    }

    int size();
    boolean isEmpty();
    boolean containsKey(Object key);
    boolean containsValue(Object value);
    V get(Object key);
    V put(K key, V value);
    V remove(Object key);
    void putAll(Map<? extends K, ? extends V> others);
    void clear();
    Set<K> keySet();
    Collection<V> values();
    Set<Entry<K, V>> entrySet();

    default V getOrDefault(Object key, V otherwise) {
        V value = get(key);
        return value != null || containsKey(key) ? value : otherwise;
    }
    default V putIfAbsent(K key, V value) {
        V old = get(key);
        return old == null ? put(key, value) : old;
    }
    default V replace(K key, V value) { return containsKey(key) ? put(key, value) : null; }
    default boolean remove(Object key, Object value) {
        boolean found = containsKey(key) && $Support.equal(get(key), value);
        if (found) remove(key);
        return found;
    }

    // How often the keys have changed, which a function that the map calls must not do.
    default int $changes() { return 0; }
    // Comes before a function is called for a key.
    default void $prepare(Object function, boolean mayAdd) { $Support.nonNull(function); }
    default void $putComputed(K key, V value) { put(key, value); }

    private V store(K key, int changes, V value, boolean nullRemoves) {
        if (changes != $changes()) throw new ConcurrentModificationException();
        if (value != null) $putComputed(key, value);
        else if (nullRemoves) remove(key);
        return value;
    }
    default V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        $prepare(function, true);
        V old = get(key);
        return old != null ? old : store(key, $changes(), function.apply(key), false);
    }
    default V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        $prepare(function, false);
        V old = get(key);
        return old == null ? null : store(key, $changes(), function.apply(key, old), true);
    }
    default V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        $prepare(function, true);
        V old = get(key);
        return store(key, $changes(), function.apply(key, old), true);
    }
    default V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        $prepare(value == null ? null : function, true);
        V old = get(key);
        return store(key, $changes(), old == null ? value : function.apply(old, value), true);
    }
    default void forEach(BiConsumer<? super K, ? super V> action) {
        $Support.nonNull(action);
        int changes = $changes();
        for (Entry<K, V> entry : entrySet()) action.accept(entry.getKey(), entry.getValue());
        if (changes != $changes()) throw new ConcurrentModificationException();
    }
    default void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) {
        $prepare(function, false);
        for (Entry<K, V> entry : entrySet()) entry.setValue(function.apply(entry.getKey(), entry.getValue()));
    }

    static <K, V> Entry<K, V> entry(K key, V value) {
        return new $Pair<K, V>($Support.nonNull(key), $Support.nonNull(value));
    }
    static <K, V> Map<K, V> ofEntries(Entry<? extends K, ? extends V>... entries) {
        Map<K, V> map = new LinkedHashMap<>();
        for (Entry<K, V> entry : entries) $FixedMap.putNew(map, entry.getKey(), entry.getValue());
        return new $FixedMap<K, V>(map, true);
    }
    static <K, V> Map<K, V> copyOf(Map<? extends K, ? extends V> map) {
        return $FixedMap.of($Support.contents($FixedMap.inAnyOrder(map)));
    }
    static <K, V> Map<K, V> of() { return $FixedMap.of(); }
    static <K, V> Map<K, V> of(K a, V A) { return $FixedMap.of(a, A); }
    static <K, V> Map<K, V> of(K a, V A, K b, V B) { return $FixedMap.of(a, A, b, B); }
    static <K, V> Map<K, V> of(K a, V A, K b, V B, K c, V C) { return $FixedMap.of(a, A, b, B, c, C); }
    static <K, V> Map<K, V> of(K a, V A, K b, V B, K c, V C, K d, V D) { return $FixedMap.of(a, A, b, B, c, C, d, D); }
    static <K, V> Map<K, V> of(K a, V A, K b, V B, K c, V C, K d, V D, K e, V E) {
        return $FixedMap.of(a, A, b, B, c, C, d, D, e, E);
    }
    static <K, V> Map<K, V> of(K a, V A, K b, V B, K c, V C, K d, V D, K e, V E, K f, V F) {
        return $FixedMap.of(a, A, b, B, c, C, d, D, e, E, f, F);
    }
    static <K, V> Map<K, V> of(K a, V A, K b, V B, K c, V C, K d, V D, K e, V E, K f, V F, K g, V G) {
        return $FixedMap.of(a, A, b, B, c, C, d, D, e, E, f, F, g, G);
    }
    static <K, V> Map<K, V> of(K a, V A, K b, V B, K c, V C, K d, V D, K e, V E, K f, V F, K g, V G, K h, V H) {
        return $FixedMap.of(a, A, b, B, c, C, d, D, e, E, f, F, g, G, h, H);
    }
    static <K, V> Map<K, V> of(
            K a, V A, K b, V B, K c, V C, K d, V D, K e, V E, K f, V F, K g, V G, K h, V H, K i, V I) {
        return $FixedMap.of(a, A, b, B, c, C, d, D, e, E, f, F, g, G, h, H, i, I);
    }
    static <K, V> Map<K, V> of(
            K a, V A, K b, V B, K c, V C, K d, V D, K e, V E, K f, V F, K g, V G, K h, V H, K i, V I, K j, V J) {
        return $FixedMap.of(a, A, b, B, c, C, d, D, e, E, f, F, g, G, h, H, i, I, j, J);
    }
}

abstract class AbstractMap<K, V> implements Map<K, V> {
    static class SimpleEntry<K, V> implements Entry<K, V>, Serializable {
        private K key;
        private V value;
        SimpleEntry(K key, V value) { this.key = key; this.value = value; }
        SimpleEntry(Entry<? extends K, ? extends V> entry) { this(entry.getKey(), entry.getValue()); }
        K getKey() { return key; }
        V getValue() { return value; }
        V setValue(V value) { V old = this.value; this.value = value; return old; }
        int hashCode() { return $Support.hash(key) ^ $Support.hash(value); }
        String toString() { return key + "=" + value; }
        boolean equals(Object other) {
            return other instanceof Entry<?, ?> that && $Support.equal(key, that.getKey()) && $Support.equal(value, that.getValue());
        }
    }

    static class SimpleImmutableEntry<K, V> extends SimpleEntry<K, V> {
        SimpleImmutableEntry(K key, V value) { super(key, value); }
        V setValue(V value) { throw new UnsupportedOperationException(); }
    }

    // The library's maps override these six, and a user's map overrides `entrySet` instead.
    protected AbstractMap() {}
    Iterator<Entry<K, V>> $entries() { return entrySet().iterator(); }
    int size() { return entrySet().size(); }
    void clear() { entrySet().clear(); }
    V put(K key, V value) { throw new UnsupportedOperationException(); }

    Entry<K, V> $find(Object key) {
        for (Entry<K, V> entry : entrySet()) if ($Support.equal(key, entry.getKey())) return entry;
        return null;
    }

    V remove(Object key) {
        for (Iterator<Entry<K, V>> rest = $entries(); rest.hasNext(); ) {
            Entry<K, V> entry = rest.next();
            if (!$Support.equal(key, entry.getKey())) continue;
            V old = entry.getValue();
            rest.remove();
            return old;
        }
        return null;
    }

    boolean isEmpty() { return size() == 0; }
    boolean containsKey(Object key) { return $find(key) != null; }
    boolean containsValue(Object value) { return values().contains(value); }
    V get(Object key) { return getOrDefault(key, null); }
    int hashCode() { return $FixedMap.inAnyOrder(this).entrySet().hashCode(); }
    // Keys are about to be put in an order that Java leaves open.
    void $shuffled() {}
    // A stream goes through a linked map by its iterator, and so misses a change at the last element.
    int $streamedChanges() { return this instanceof LinkedHashMap ? 0 : $changes(); }

    void putAll(Map<? extends K, ? extends V> others) {
        Map<K, V> source = $FixedMap.inAnyOrder(others);
        if (source != others && source.size() > 1) $shuffled();
        for (Entry<K, V> entry : source.entrySet()) put(entry.getKey(), entry.getValue());
    }

    V getOrDefault(Object key, V otherwise) {
        Entry<K, V> entry = $find(key);
        return entry == null ? otherwise : entry.getValue();
    }

    boolean equals(Object other) {
        if (other == this) return true;
        if (!(other instanceof Map<?, ?> that) || that.size() != size()) return false;
        try {
            for (Entry<K, V> entry : $FixedMap.inAnyOrder(this).entrySet()) {
                if (!$Support.equal(entry.getValue(), that.get(entry.getKey())) || !that.containsKey(entry.getKey())) return false;
            }
            return true;
        } catch (ClassCastException | NullPointerException unfit) {
            return false;
        }
    }

    String toString() {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        for (Entry<K, V> entry : entrySet()) text.add(shown(entry.getKey()) + "=" + shown(entry.getValue()));
        return text.toString();
    }

    private Object shown(Object part) { return part == this ? "(this Map)" : part; }

    Set<K> keySet() { return new $Keys<K>(this, false); }

    Collection<V> values() {
        return new AbstractCollection<V>() {
            int size() { return AbstractMap.this.size(); }
            int $changes() { return $streamedChanges(); }
            Iterator<V> iterator() { return new $Parts<V>($entries(), false); }
        };
    }

    Set<Entry<K, V>> entrySet() {
        return new AbstractSet<Entry<K, V>>() {
            int size() { return AbstractMap.this.size(); }
            int $changes() { return $streamedChanges(); }
            Iterator<Entry<K, V>> iterator() { return $entries(); }
        };
    }
}

final class $Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    $Pair(K key, V value) { super(key, value); }
    V setValue(V value) { throw new UnsupportedOperationException("not supported"); }
}

// The keys or the values of a map's entries.
final class $Parts<T> implements Iterator<T> {
    private Iterator<Map.Entry> entries;
    private boolean keys;
    $Parts(Iterator entries, boolean keys) { this.entries = entries; this.keys = keys; }
    boolean hasNext() { return entries.hasNext(); }
    T next() { return (T) (keys ? entries.next().getKey() : entries.next().getValue()); }
    void remove() { entries.remove(); }
}

// A map's key set, which is also what a HashSet or TreeSet is.
class $Keys<E> extends AbstractSet<E> {
    private AbstractMap<E, Object> map;
    private boolean mayAdd;
    $Keys(AbstractMap map, boolean mayAdd) { this.map = map; this.mayAdd = mayAdd; }
    int size() { return map.size(); }
    boolean contains(Object wanted) { return map.$find(wanted) != null; }
    Iterator<E> iterator() { return new $Parts<E>(map.$entries(), true); }
    int $changes() { return map.$streamedChanges(); }
    int $traits() {
        boolean isSorted = map instanceof TreeMap tree && tree.comparator() == null;
        return Spliterator.DISTINCT | (isSorted ? Spliterator.SORTED : 0);
    }
    void clear() { map.clear(); }
    boolean add(E element) { return mayAdd ? map.put(element, this) == null : super.add(element); }
    boolean addAll(Collection<? extends E> elements) {
        Collection source = $FixedSet.inAnyOrder(elements);
        if (source != elements && source.size() > 1) map.$shuffled();
        return super.addAll(source);
    }
    boolean remove(Object element) {
        int before = map.size();
        map.remove(element);
        return map.size() != before;
    }
}

class HashSet<E> extends $Keys<E> implements Cloneable, Serializable {
    private HashSet(HashMap<E, Object> map) { super(map, true); }
    HashSet() { this(16); }
    HashSet(int capacity) { this(capacity, 0.75f); }
    HashSet(int capacity, float load) { this(new HashMap<E, Object>(capacity, load)); }
    HashSet(Collection<? extends E> elements) { this(Math.max((int) (elements.size() / 0.75f) + 1, 16)); addAll(elements); }
    Object clone() {
        HashSet<E> copy = (HashSet<E>) $Support.duplicate(this);
        copy.map = (AbstractMap) ((HashMap) map).clone();
        return copy;
    }
}

class LinkedHashSet<E> extends HashSet<E> {
    LinkedHashSet() { this(16); }
    LinkedHashSet(int capacity) { this(capacity, 0.75f); }
    LinkedHashSet(int capacity, float load) { super(new LinkedHashMap<E, Object>(capacity, load)); }
    LinkedHashSet(Collection<? extends E> elements) { this(); addAll(elements); }
}

final class $Node<K, V> extends AbstractMap.SimpleEntry<K, V> {
    // The next in its bucket, and its neighbours in the order of insertion.
    private $Node<K, V> next, older, newer;
    private int hash;
    $Node(int hash, K key, V value) { super(key, value); this.hash = hash; }
}

// Hashes, grows and chains as Java's does, so that it iterates in the same order.
class HashMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable {
    private $Node<K, V>[] table;
    // Before there is a table, `limit` is the length that it is to have.
    private int size, limit, modCount;
    private float load = 0.75f;
    // Java has turned a crowded bucket into a tree, whose order is not followed here.
    private boolean hasTree;
    // Keys have come in an order that Java leaves open, which shows in a bucket or in the order of insertion.
    private boolean isShuffled;
    HashMap() {}
    HashMap(int capacity) { this(capacity, 0.75f); }
    HashMap(Map<? extends K, ? extends V> others) { putAll(others); }
    HashMap(int capacity, float load) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal initial capacity: " + capacity);
        if (!(load > 0)) throw new IllegalArgumentException("Illegal load factor: " + load);
        this.load = load;
        limit = powerOfTwo(capacity);
    }

    private static int powerOfTwo(int least) {
        int power = 1;
        while (power < least && power < 1 << 30) power *= 2;
        return power;
    }

    private static int hash(Object key) {
        int hash = key == null ? 0 : key.hashCode();
        return hash ^ hash >>> 16;
    }

    void $added($Node<K, V> node) {}
    void $removed($Node<K, V> node) {}
    void $used($Node<K, V> node) {}
    void $shuffled() { isShuffled = true; }
    int $changes() { return modCount; }
    int size() { return size; }

    $Node<K, V> $find(Object key) {
        if (table == null) return null;
        int hash = hash(key);
        $Node<K, V> node = table[hash & table.length - 1];
        while (node != null && !(node.hash == hash && (node.key == key || key != null && key.equals(node.key)))) node = node.next;
        return node;
    }

    V get(Object key) {
        $Node<K, V> node = $find(key);
        if (node == null) return null;
        $used(node);
        return node.value;
    }

    V getOrDefault(Object key, V otherwise) {
        $Node<K, V> node = $find(key);
        if (node == null) return otherwise;
        $used(node);
        return node.value;
    }

    V put(K key, V value) {
        int hash = hash(key), chained = 0;
        if (table == null) grow();
        $Node<K, V> last = null;
        for ($Node<K, V> node = table[hash & table.length - 1]; node != null; node = node.next) {
            if (node.hash == hash && (node.key == key || key != null && key.equals(node.key))) {
                $used(node);
                return node.setValue(value);
            }
            last = node;
            chained++;
        }
        $Node<K, V> node = new $Node<K, V>(hash, key, value);
        if (last == null) table[hash & table.length - 1] = node;
        else last.next = node;
        if (chained >= 8) relieve();
        modCount++;
        if (++size > limit) grow();
        $added(node);
        return null;
    }

    private void relieve() {
        if (table.length >= 64) hasTree = true;
        else grow();
    }

    // Unlike `put`, the methods that take a function grow the table beforehand, and add at the front of the bucket.
    void $prepare(Object function, boolean mayAdd) {
        $Support.nonNull(function);
        if (mayAdd && (table == null || size > limit)) grow();
    }

    void $putComputed(K key, V value) {
        $Node<K, V> node = $find(key);
        if (node != null) {
            node.value = value;
            return;
        }
        node = new $Node<K, V>(hash(key), key, value);
        int bucket = node.hash & table.length - 1, chained = 0;
        for ($Node<K, V> other = node.next = table[bucket]; other != null; other = other.next) chained++;
        table[bucket] = node;
        if (chained >= 7) relieve();
        modCount++;
        size++;
        $added(node);
    }

    void putAll(Map<? extends K, ? extends V> others) {
        int count = others.size();
        if (count > 0 && table == null && (int) (count / load + 1) > limit) limit = powerOfTwo((int) (count / load + 1));
        while (table != null && count > limit) grow();
        super.putAll(others);
    }

    private void grow() {
        $Node<K, V>[] old = table == null ? new $Node[0] : table;
        table = new $Node[old.length > 0 ? 2 * old.length : limit > 0 ? limit : 16];
        limit = old.length >= 16 ? 2 * limit : (int) (table.length * load);
        $Node<K, V>[] lasts = new $Node[table.length];
        for ($Node<K, V> node : old) {
            while (node != null) {
                int bucket = node.hash & table.length - 1;
                if (lasts[bucket] == null) table[bucket] = node;
                else lasts[bucket].next = node;
                lasts[bucket] = node;
                node = node.next;
                lasts[bucket].next = null;
            }
        }
    }

    V remove(Object key) {
        $Node<K, V> node = $find(key);
        if (node != null) unlink(node);
        return node == null ? null : node.value;
    }

    private void unlink($Node<K, V> node) {
        $Node<K, V> before = table[node.hash & table.length - 1];
        if (before == node) table[node.hash & table.length - 1] = node.next;
        else {
            while (before.next != node) before = before.next;
            before.next = node.next;
        }
        size--;
        modCount++;
        $removed(node);
    }

    void clear() {
        if (table != null) table = new $Node[table.length];
        size = 0;
        hasTree = false;
        modCount++;
    }

    Object clone() {
        HashMap<K, V> copy = (HashMap<K, V>) $Support.duplicate(this);
        copy.table = null;
        copy.limit = 0;
        copy.clear();
        copy.putAll(this);
        return copy;
    }

    // The node after this one; for null, the first.
    $Node<K, V> $after($Node<K, V> node) {
        if (hasTree) throw $Support.unsupported("HashMap.iterator() + TreeNode");
        if (node != null && node.next != null) return node.next;
        int bucket = node == null ? 0 : (node.hash & table.length - 1) + 1;
        for (; size > 0 && bucket < table.length; bucket++) if (table[bucket] != null) return table[bucket];
        return null;
    }

    Iterator<Entry<K, V>> $entries() {
        if (isShuffled) $Support.unspecified();
        return new Iterator<Entry<K, V>>() {
            private $Node<K, V> next = $after(null), last;
            private int changes = modCount;
            boolean hasNext() { return next != null; }

            Entry<K, V> next() {
                if (changes != modCount) throw new ConcurrentModificationException();
                if (next == null) throw new NoSuchElementException();
                next = $after(last = next);
                return last;
            }

            void remove() {
                if (last == null) throw new IllegalStateException();
                if (changes != modCount) throw new ConcurrentModificationException();
                unlink(last);
                last = null;
                changes = modCount;
            }
        };
    }
}

class LinkedHashMap<K, V> extends HashMap<K, V> {
    private $Node<K, V> oldest, newest;
    private boolean byUse;
    LinkedHashMap() {}
    LinkedHashMap(int capacity) { super(capacity); }
    LinkedHashMap(int capacity, float load) { super(capacity, load); }
    LinkedHashMap(int capacity, float load, boolean byUse) { super(capacity, load); this.byUse = byUse; }
    LinkedHashMap(Map<? extends K, ? extends V> others) { putAll(others); }
    protected boolean removeEldestEntry(Entry<K, V> eldest) { return false; }
    $Node<K, V> $after($Node<K, V> node) { return node == null ? oldest : node.newer; }
    void clear() { super.clear(); oldest = newest = null; }

    private void append($Node<K, V> node) {
        if (newest == null) oldest = node;
        else newest.newer = node;
        node.older = newest;
        node.newer = null;
        newest = node;
    }

    void $added($Node<K, V> node) {
        append(node);
        if (removeEldestEntry(oldest)) unlink(oldest);
    }

    void $removed($Node<K, V> node) {
        if (node.older == null) oldest = node.newer;
        else node.older.newer = node.newer;
        if (node.newer == null) newest = node.older;
        else node.newer.older = node.older;
    }

    void $used($Node<K, V> node) {
        if (!byUse || node == newest) return;
        $removed(node);
        append(node);
        modCount++;
    }
}

// Entries by ordinal. Its iterators never fail, whatever changes.
class EnumMap<K extends Enum<K>, V> extends AbstractMap<K, V> implements Cloneable, Serializable {
    private SimpleEntry<K, V>[] entries = new SimpleEntry[0];
    private int size;
    EnumMap(Class<K> type) { $Support.nonNull(type); }
    EnumMap(Map<K, ? extends V> others) {
        if (others.isEmpty() && !(others instanceof EnumMap)) {
            throw new IllegalArgumentException("Specified map is empty");
        }
        putAll(others);
    }
    int size() { return size; }
    void clear() { Arrays.fill(entries, null); size = 0; }
    EnumMap<K, V> clone() { return new EnumMap<K, V>(this); }

    SimpleEntry<K, V> $find(Object key) {
        SimpleEntry<K, V> entry = key instanceof Enum<?> constant && constant.ordinal < entries.length ? entries[constant.ordinal] : null;
        return entry != null && entry.key == key ? entry : null;
    }

    V put(K key, V value) {
        if (key.ordinal >= entries.length) entries = Arrays.copyOf(entries, key.ordinal + 1);
        if (entries[key.ordinal] != null) return entries[key.ordinal].setValue(value);
        entries[key.ordinal] = new SimpleEntry<K, V>(key, value);
        size++;
        return null;
    }

    V remove(Object key) {
        SimpleEntry<K, V> entry = $find(key);
        if (entry == null) return null;
        entries[entry.key.ordinal] = null;
        size--;
        return entry.value;
    }

    Iterator<Entry<K, V>> $entries() {
        return new Iterator<Entry<K, V>>() {
            private int next;
            private SimpleEntry<K, V> last;
            boolean hasNext() {
                while (next < entries.length && entries[next] == null) next++;
                return next < entries.length;
            }
            Entry<K, V> next() {
                if (!hasNext()) throw new NoSuchElementException();
                return last = entries[next++];
            }
            void remove() {
                if (last == null) throw new IllegalStateException();
                EnumMap.this.remove(last.key);
                last = null;
            }
        };
    }
}

final class EnumSet<E extends Enum<E>> extends $Keys<E> implements Cloneable, Serializable {
    private EnumSet() { super(new EnumMap(Enum.class), true); }
    static <E extends Enum<E>> EnumSet<E> noneOf(Class<E> type) { return new EnumSet<E>(); }
    static <E extends Enum<E>> EnumSet<E> allOf(Class<E> type) { throw $Support.unsupported("EnumSet.allOf"); }
    static <E extends Enum<E>> EnumSet<E> $allOf(Class<E> type, E[] all) {
        $Support.nonNull(type);
        return $complementOf(new EnumSet<E>(), all);
    }
    static <E extends Enum<E>> EnumSet<E> complementOf(EnumSet<E> others) {
        throw $Support.unsupported("EnumSet.complementOf");
    }
    static <E extends Enum<E>> EnumSet<E> $complementOf(EnumSet<E> others, E[] all) {
        EnumSet<E> set = new EnumSet<E>();
        for (E constant : all) if (!others.contains(constant)) set.add(constant);
        return set;
    }
    static <E extends Enum<E>> EnumSet<E> of(E first, E... others) {
        EnumSet<E> set = new EnumSet<E>();
        set.add(first);
        Collections.addAll(set, others);
        return set;
    }

    static <E extends Enum<E>> EnumSet<E> range(E from, E to) { throw $Support.unsupported("EnumSet.range"); }
    static <E extends Enum<E>> EnumSet<E> $range(E from, E to, E[] all) {
        if (from.compareTo(to) > 0) throw new IllegalArgumentException(from + " > " + to);
        return copyOf(Arrays.asList(all).subList(from.ordinal, to.ordinal + 1));
    }
    static <E extends Enum<E>> EnumSet<E> copyOf(Collection<E> elements) {
        if (elements.isEmpty() && !(elements instanceof EnumSet)) throw new IllegalArgumentException("Collection is empty");
        EnumSet<E> set = new EnumSet<E>();
        set.addAll(elements);
        return set;
    }
    EnumSet<E> clone() { return copyOf(this); }

    // It goes through the elements that the set had when it was made.
    Iterator<E> iterator() {
        Iterator<Map.Entry<E, Object>> entries = new EnumMap<E, Object>((EnumMap) map).$entries();
        return new Iterator<E>() {
            private E last;
            boolean hasNext() { return entries.hasNext(); }
            E next() { return last = entries.next().getKey(); }
            void remove() { entries.remove(); map.remove(last); }
        };
    }
}

class $FixedMap<K, V> extends AbstractMap<K, V> {
    private Map<K, V> base;
    private boolean strict;
    $FixedMap(Map<K, V> base, boolean strict) { this.base = $Support.nonNull(base); this.strict = strict; }

    static Map of(Object... keysAndValues) {
        Map map = new LinkedHashMap();
        for (int i = 0; i < keysAndValues.length; i += 2) putNew(map, keysAndValues[i], keysAndValues[i + 1]);
        return new $FixedMap(map, true);
    }

    static void putNew(Map map, Object key, Object value) {
        if (map.put($Support.nonNull(key), $Support.nonNull(value)) != null) throw new IllegalArgumentException("duplicate key: " + key);
    }

    // The same entries, for a caller whose result does not depend on their order.
    static Map inAnyOrder(Map map) { return map instanceof $FixedMap fixed && fixed.strict ? fixed.base : map; }
    private void showOrder() { if (strict && size() > 1) $Support.unspecified(); }
    private Object checked(Object wanted) { return strict ? $Support.nonNull(wanted) : wanted; }
    int size() { return base.size(); }
    boolean containsValue(Object value) { return base.containsValue(checked(value)); }
    V get(Object key) { return base.get(checked(key)); }
    Entry<K, V> $find(Object key) { return base.containsKey(checked(key)) ? new SimpleEntry<K, V>((K) key, base.get(key)) : null; }
    Set<K> keySet() { return new $FixedSet<K>(base.keySet(), strict, strict); }
    Collection<V> values() { showOrder(); return new $FixedCollection<V>(base.values(), strict); }
    Set<Entry<K, V>> entrySet() {
        return strict && size() != 1 ? super.entrySet() : new $FixedSet<Entry<K, V>>(super.entrySet(), false);
    }
    V put(K key, V value) { throw new UnsupportedOperationException(); }
    V putIfAbsent(K key, V value) { throw new UnsupportedOperationException(); }
    V replace(K key, V value) { throw new UnsupportedOperationException(); }
    void $prepare(Object function, boolean mayAdd) { throw new UnsupportedOperationException(); }
    V remove(Object key) { throw new UnsupportedOperationException(); }
    boolean remove(Object key, Object value) { throw new UnsupportedOperationException(); }
    void putAll(Map<? extends K, ? extends V> others) { throw new UnsupportedOperationException(); }
    void clear() { throw new UnsupportedOperationException(); }

    Iterator<Entry<K, V>> $entries() {
        showOrder();
        Iterator<Entry<K, V>> entries = base.entrySet().iterator();
        return new Iterator<Entry<K, V>>() {
            boolean hasNext() { return entries.hasNext(); }
            Entry<K, V> next() {
                Entry<K, V> entry = entries.next();
                return strict ? Map.entry(entry.getKey(), entry.getValue()) : TreeMap.snapshot(entry);
            }
        };
    }
}
