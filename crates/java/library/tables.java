package java.util;

// A hash table that refuses null. Its subclasses place and move nodes as Java's do, since iteration shows it.
abstract class $Table<K, V> extends AbstractMap<K, V> implements Serializable {
    private $Node<K, V>[] table;
    private int size, modCount;
    abstract int $bucket(int hash);
    abstract void $link($Node<K, V> node);
    // The node after this one; for null, the first.
    abstract $Node<K, V> $after($Node<K, V> node);
    abstract void $changedSince(int modCount, Object table);
    int size() { return size; }
    boolean contains(Object value) { return containsValue(value); }
    boolean containsValue(Object value) { return super.containsValue($Support.nonNull(value)); }
    Enumeration<K> keys() { return Collections.enumeration(keySet()); }
    Enumeration<V> elements() { return Collections.enumeration(values()); }
    void $shuffled() { $Support.unspecified(); }
    private void prepend($Node<K, V> node) { node.next = table[$bucket(node.hash)]; table[$bucket(node.hash)] = node; }

    $Node<K, V> $find(Object key) {
        int hash = key.hashCode();
        $Node<K, V> node = table == null ? null : table[$bucket(hash)];
        while (node != null && !(node.hash == hash && $Support.equal(key, node.key))) node = node.next;
        return node;
    }

    V put(K key, V value) {
        $Node<K, V> node = $find(value == null ? null : key);
        if (node != null) return node.setValue(value);
        $link(new $Node<K, V>(key.hashCode(), key, value));
        size++;
        modCount++;
        return null;
    }

    V remove(Object key) {
        $Node<K, V> node = $find(key);
        if (node == null) return null;
        $Node<K, V> before = table[$bucket(node.hash)];
        while (before != node && before.next != node) before = before.next;
        if (before == node) table[$bucket(node.hash)] = node.next;
        else before.next = node.next;
        size--;
        modCount++;
        return node.value;
    }

    void clear() {
        if (table != null) Arrays.fill(table, null);
        size = 0;
        modCount++;
    }

    Iterator<Entry<K, V>> $entries() {
        return new Iterator<Entry<K, V>>() {
            private $Node<K, V> next = $after(null), last;
            private int changes = modCount;
            private Object first = table;
            boolean hasNext() { return next != null; }

            Entry<K, V> next() {
                $changedSince(changes, first);
                if (next == null) throw new NoSuchElementException();
                next = $after(last = next);
                return last;
            }

            void remove() {
                if (last == null) throw new IllegalStateException();
                $changedSince(changes, first);
                $Table.this.remove(last.key);
                last = null;
                changes = modCount;
            }
        };
    }
}

// Adds at the front of a bucket, and iterates from the last bucket.
class Hashtable<K, V> extends $Table<K, V> implements Cloneable {
    private float load;
    Hashtable() { this(11); }
    Hashtable(int capacity) { this(capacity, 0.75f); }
    Hashtable(Map<? extends K, ? extends V> others) { this(Math.max(2 * others.size(), 11)); putAll(others); }
    Hashtable(int capacity, float load) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
        if (!(load > 0)) throw new IllegalArgumentException("Illegal Load: " + load);
        this.load = load;
        table = new $Node[Math.max(capacity, 1)];
    }

    int $bucket(int hash) { return (hash & Integer.MAX_VALUE) % table.length; }
    int $changes() { return modCount; }
    void $changedSince(int changes, Object table) { if (changes != modCount) throw new ConcurrentModificationException(); }

    void $link($Node<K, V> added) {
        if (size >= (int) (table.length * load)) {
            Object[] nodes = entrySet().toArray();
            table = new $Node[2 * table.length + 1];
            for (Object node : nodes) prepend(($Node<K, V>) node);
        }
        prepend(added);
    }

    $Node<K, V> $after($Node<K, V> node) {
        int bucket = node == null ? table.length : $bucket(node.hash);
        for (node = node == null ? null : node.next; node == null && bucket > 0; ) node = table[--bucket];
        return node;
    }

    Object clone() {
        Hashtable<K, V> copy = (Hashtable<K, V>) $Support.duplicate(this);
        copy.table = new $Node[table.length];
        Object[] nodes = entrySet().toArray();
        for (int i = nodes.length - 1; i >= 0; i--) copy.prepend(($Node<K, V>) $Support.duplicate(nodes[i]));
        return copy;
    }
}

// Java's order differs from run to run.
class IdentityHashMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable {
    private LinkedHashMap<$Identity<K, V>, $Identity<K, V>> entries = new LinkedHashMap<>();
    IdentityHashMap() {}
    IdentityHashMap(int size) { if (size < 0) throw new IllegalArgumentException("expectedMaxSize is negative: " + size); }
    IdentityHashMap(Map<? extends K, ? extends V> others) { putAll(others); }
    int size() { return entries.size(); }
    void clear() { entries.clear(); }
    Object clone() { return new IdentityHashMap<K, V>(this); }
    Entry<K, V> $find(Object key) { return entries.get(new $Identity<Object, V>(key, null)); }
    Iterator<Entry<K, V>> $entries() { return (Iterator) entries.values().iterator(); }

    boolean containsValue(Object value) {
        for (V own : values()) if (own == value) return true;
        return false;
    }

    V put(K key, V value) {
        $Identity<K, V> entry = new $Identity<K, V>(key, value), old = entries.putIfAbsent(entry, entry);
        return old == null ? null : old.setValue(value);
    }

    V remove(Object key) {
        Entry<K, V> old = entries.remove(new $Identity<Object, V>(key, null));
        return old == null ? null : old.getValue();
    }

    boolean equals(Object other) {
        if (!(other instanceof Map<?, ?> that) || that.size() != size()) return false;
        for (Entry<?, ?> entry : that.entrySet()) if (!containsKey(entry.getKey()) || get(entry.getKey()) != entry.getValue()) return false;
        return true;
    }
}

final class $Identity<K, V> extends AbstractMap.SimpleEntry<K, V> {
    $Identity(K key, V value) { super(key, value); }
    boolean equals(Object other) { return other instanceof Map.Entry<?, ?> that && key == that.getKey(); }
    int hashCode() { return System.identityHashCode(key); }
}
