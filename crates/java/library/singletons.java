package java.util;

// The empty and one-element collections of `Collections`. Unlike an unmodifiable view, they refuse only a real change.

final class $ReadingIterator<E> implements Iterator<E> {
    private Iterator<E> base;
    $ReadingIterator(Iterator<E> base) { this.base = base; }
    boolean hasNext() { return base.hasNext(); }
    E next() { return base.next(); }
}

final class $EmptyList<E> extends AbstractList<E> {
    static final List ONLY = new $EmptyList<Object>();
    int size() { return 0; }
    boolean $probes() { return false; }
    E get(int index) { throw new IndexOutOfBoundsException("Index: " + index); }
}

final class $EmptySet<E> extends AbstractSet<E> {
    static final Set ONLY = new $EmptySet<Object>();
    int size() { return 0; }
    Iterator<E> iterator() { return $EmptyList.ONLY.iterator(); }
}

//each List:AbstractList Set:AbstractSet
final class $Singleton#t<E> extends #W<E> {
    private E element;
    $Singleton#t(E element) { this.element = element; }
    int size() { return 1; }
    Iterator<E> iterator() { return new $FixedIterator<E>(Collections.nCopies(1, element).subList(0, 1).iterator()); }
    boolean removeIf(Predicate<? super E> test) { throw new UnsupportedOperationException(); }
    void replaceAll(UnaryOperator<E> function) { throw new UnsupportedOperationException(); }
    void sort(Comparator<? super E> order) {}
    E get(int index) {
        if (index != 0) throw new IndexOutOfBoundsException("Index: " + index + ", Size: 1");
        return element;
    }
}
//end

// Whatever has a default in `Map` is refused even where it would change nothing.
abstract class $SmallMap<K, V> extends AbstractMap<K, V> {
    V put(K key, V value) { throw new UnsupportedOperationException(); }
    V putIfAbsent(K key, V value) { throw new UnsupportedOperationException(); }
    V replace(K key, V value) { throw new UnsupportedOperationException(); }
    boolean remove(Object key, Object value) { throw new UnsupportedOperationException(); }
    void $prepare(Object function, boolean mayAdd) { throw new UnsupportedOperationException(); }
    void clear() { if (size() > 0) throw new UnsupportedOperationException(); }
    V remove(Object key) {
        if (containsKey(key)) throw new UnsupportedOperationException();
        return null;
    }
}

final class $EmptyMap<K, V> extends $SmallMap<K, V> {
    static final Map ONLY = new $EmptyMap<Object, Object>();
    int size() { return 0; }
    Entry<K, V> $find(Object key) { return null; }
    Iterator<Entry<K, V>> $entries() { return $EmptyList.ONLY.iterator(); }
}

final class $SingletonMap<K, V> extends $SmallMap<K, V> {
    private Entry<K, V> entry;
    $SingletonMap(K key, V value) { entry = TreeMap.snapshot(new SimpleEntry<K, V>(key, value)); }
    int size() { return 1; }
    Set<K> keySet() { return Collections.singleton(entry.getKey()); }
    Entry<K, V> $find(Object key) { return $Support.equal(key, entry.getKey()) ? entry : null; }
    Iterator<Entry<K, V>> $entries() { return Collections.singleton(entry).iterator(); }
}
