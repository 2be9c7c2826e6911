package java.util;

interface SortedMap<K, V> extends Map<K, V> {
    Comparator<? super K> comparator();
    K firstKey();
    K lastKey();
    SortedMap<K, V> headMap(K to);
    SortedMap<K, V> tailMap(K from);
    SortedMap<K, V> subMap(K from, K to);
}

interface NavigableMap<K, V> extends SortedMap<K, V> {
    //each lower floor ceiling higher
    Entry<K, V> #tEntry(K key);
    K #tKey(K key);
    //end
    //each first last pollFirst pollLast
    Entry<K, V> #tEntry();
    //end
    NavigableMap<K, V> headMap(K to, boolean inclusive);
    NavigableMap<K, V> tailMap(K from, boolean inclusive);
    NavigableMap<K, V> subMap(K from, boolean fromInclusive, K to, boolean toInclusive);
    NavigableMap<K, V> descendingMap();
    NavigableSet<K> navigableKeySet();
    NavigableSet<K> descendingKeySet();
}

interface SortedSet<E> extends Set<E> {
    Comparator<? super E> comparator();
    E first();
    E last();
    SortedSet<E> headSet(E to);
    SortedSet<E> tailSet(E from);
    SortedSet<E> subSet(E from, E to);
    // From Java 21.
    default E getFirst() { return first(); }
    default E getLast() { return last(); }
}

interface NavigableSet<E> extends SortedSet<E> {
    //each lower floor ceiling higher
    E #t(E element);
    //end
    E pollFirst();
    E pollLast();
    NavigableSet<E> headSet(E to, boolean inclusive);
    NavigableSet<E> tailSet(E from, boolean inclusive);
    NavigableSet<E> subSet(E from, boolean fromInclusive, E to, boolean toInclusive);
    NavigableSet<E> descendingSet();
    Iterator<E> descendingIterator();
}

// A sorted list of entries. A view shares the list, and has bounds and a direction of its own.
class TreeMap<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V>, Cloneable, Serializable {
    private ArrayList<SimpleEntry<K, V>> entries = new ArrayList<>();
    private Comparator<? super K> order;
    // A bound's value says whether it is inclusive.
    private SimpleEntry<K, Boolean> low, high;
    private boolean descending;
    TreeMap() {}
    TreeMap(Comparator<? super K> order) { this.order = order; }
    TreeMap(Map<? extends K, ? extends V> others) { putAll(others); }
    TreeMap(SortedMap<K, ? extends V> others) { order = others.comparator(); putAll(others); }

    // The number of entries below the key or, with `orEqual`, not above it.
    private int rank(Object key, boolean orEqual) {
        int from = 0, to = entries.size;
        while (from < to) {
            int middle = (from + to) / 2, side = $Order.by(order, key, entries.get(middle).key);
            if (side > 0 || side == 0 && orEqual) from = middle + 1;
            else to = middle;
        }
        return from;
    }

    private int begin() { return low == null ? 0 : rank(low.key, !low.value); }
    private int end() { return high == null ? entries.size : Math.max(begin(), rank(high.key, high.value)); }
    private SimpleEntry<K, V> at(int index) { return index >= begin() && index < end() ? entries.get(index) : null; }
    private int edge(boolean first) { return first != descending ? begin() : end() - 1; }
    private static <K, V> Entry<K, V> snapshot(Entry<K, V> entry) {
        return entry == null ? null : new SimpleImmutableEntry<K, V>(entry.getKey(), entry.getValue());
    }
    private K keyOf(Entry<K, V> entry) { return entry == null ? null : entry.getKey(); }

    private boolean admits(K key, boolean inclusive) {
        int aboveLow = low == null ? 1 : $Order.by(order, key, low.key), belowHigh = high == null ? 1 : $Order.by(order, high.key, key);
        return (aboveLow > 0 || aboveLow == 0 && (low.value || !inclusive)) && (belowHigh > 0 || belowHigh == 0 && (high.value || !inclusive));
    }

    int size() { return end() - begin(); }
    int $changes() { return entries.modCount; }
    Comparator<? super K> comparator() { return descending ? Collections.reverseOrder(order) : order; }
    void clear() { entries.subList(begin(), end()).clear(); entries.modCount++; }
    Object clone() { return new TreeMap<K, V>(this); }
    // Of keys that a comparator takes for equal, the first stays.
    void $shuffled() { if (order != null) $Support.unspecified(); }

    SimpleEntry<K, V> $find(Object key) {
        if (order == null) $Support.nonNull((Comparable) key);
        SimpleEntry<K, V> entry = at(rank(key, false));
        return entry != null && $Order.by(order, key, entry.key) == 0 ? entry : null;
    }

    V put(K key, V value) {
        if (!admits(key, true)) throw new IllegalArgumentException("key out of range");
        if (entries.size == 0) $Order.by(order, key, key);
        int index = rank(key, false);
        if (index < entries.size && $Order.by(order, key, entries.get(index).key) == 0) return entries.get(index).setValue(value);
        entries.add(index, new SimpleEntry<K, V>(key, value));
        return null;
    }

    V remove(Object key) { return $find(key) == null ? null : entries.remove(rank(key, false)).value; }

    private Entry<K, V> neighbour(K key, boolean before, boolean orEqual) {
        if (before != descending) return snapshot(at(Math.min(rank(key, orEqual), end()) - 1));
        return snapshot(at(Math.max(rank(key, !orEqual), begin())));
    }

    //each lower:true,false floor:true,true ceiling:false,true higher:false,false
    Entry<K, V> #tEntry(K key) { return neighbour(key, #W); }
    K #tKey(K key) { return keyOf(#tEntry(key)); }
    //end
    //each first:true last:false
    Entry<K, V> #tEntry() { return snapshot(at(edge(#W))); }
    K #tKey() {
        if (size() == 0) throw new NoSuchElementException();
        return at(edge(#W)).key;
    }
    //end
    Entry<K, V> pollFirstEntry() { return size() == 0 ? null : snapshot(entries.remove(edge(true))); }
    Entry<K, V> pollLastEntry() { return size() == 0 ? null : snapshot(entries.remove(edge(false))); }

    private TreeMap<K, V> view() {
        TreeMap<K, V> view = new TreeMap<K, V>(order);
        view.entries = entries;
        view.low = low;
        view.high = high;
        view.descending = descending;
        return view;
    }

    private TreeMap<K, V> bounded(String name, K key, boolean inclusive, boolean isEnd) {
        $Order.by(order, key, key);
        if (!admits(key, inclusive)) throw new IllegalArgumentException(name + " out of range");
        TreeMap<K, V> view = view();
        if (isEnd != descending) view.high = new SimpleEntry<K, Boolean>(key, inclusive);
        else view.low = new SimpleEntry<K, Boolean>(key, inclusive);
        return view;
    }

    NavigableMap<K, V> headMap(K to, boolean inclusive) { return bounded("toKey", to, inclusive, true); }
    NavigableMap<K, V> tailMap(K from, boolean inclusive) { return bounded("fromKey", from, inclusive, false); }
    SortedMap<K, V> headMap(K to) { return headMap(to, false); }
    SortedMap<K, V> tailMap(K from) { return tailMap(from, true); }
    SortedMap<K, V> subMap(K from, K to) { return subMap(from, true, to, false); }
    NavigableSet<K> navigableKeySet() { return new TreeSet<K>(this, false); }
    NavigableSet<K> descendingKeySet() { return descendingMap().navigableKeySet(); }

    NavigableMap<K, V> subMap(K from, boolean fromInclusive, K to, boolean toInclusive) {
        TreeMap<K, V> view = bounded("fromKey", from, fromInclusive, false), head = bounded("toKey", to, toInclusive, true);
        if ($Order.by(comparator(), from, to) > 0) throw new IllegalArgumentException("fromKey > toKey");
        if (descending) view.low = head.low;
        else view.high = head.high;
        return view;
    }

    NavigableMap<K, V> descendingMap() {
        TreeMap<K, V> view = view();
        view.descending = !descending;
        return view;
    }

    Iterator<Entry<K, V>> $entries() {
        return new $Cursor(entries, descending ? end() : begin()) {
            private int left = size();
            boolean hasNext() { return left > 0; }
            Object next() {
                if (left == 0) throw new NoSuchElementException();
                check(true);
                left--;
                return descending ? previous() : super.next();
            }
        };
    }
}

class TreeSet<E> extends $Keys<E> implements NavigableSet<E>, Cloneable, Serializable {
    private TreeSet(Map<E, ?> tree, boolean mayAdd) { super((TreeMap) tree, mayAdd); }
    TreeSet() { this(new TreeMap<E, Object>(), true); }
    TreeSet(Comparator<? super E> order) { this(new TreeMap<E, Object>(order), true); }
    TreeSet(Collection<? extends E> elements) { this(); addAll(elements); }
    TreeSet(SortedSet<E> elements) { this(elements.comparator()); addAll(elements); }
    private TreeMap<E, Object> tree() { return (TreeMap<E, Object>) map; }
    private TreeSet<E> of(Map<E, Object> view) { return new TreeSet<E>(view, mayAdd); }
    Comparator<? super E> comparator() { return tree().comparator(); }
    Object clone() { return new TreeSet<E>(this); }
    //each lower floor ceiling higher
    E #t(E element) { return tree().#tKey(element); }
    //end
    //each first:First last:Last
    E #t() { return tree().#tKey(); }
    E poll#W() { return tree().keyOf(tree().poll#WEntry()); }
    //end
    //each head tail
    SortedSet<E> #tSet(E bound) { return of(tree().#tMap(bound)); }
    NavigableSet<E> #tSet(E bound, boolean inclusive) { return of(tree().#tMap(bound, inclusive)); }
    //end
    SortedSet<E> subSet(E from, E to) { return of(tree().subMap(from, to)); }
    NavigableSet<E> subSet(E from, boolean fromInclusive, E to, boolean toInclusive) {
        return of(tree().subMap(from, fromInclusive, to, toInclusive));
    }
    NavigableSet<E> descendingSet() { return of(tree().descendingMap()); }
    Iterator<E> descendingIterator() { return descendingSet().iterator(); }
}

//each Map:K,V Set:K
final class $FixedSorted#t<#W> extends $Fixed#t<#W> implements $Ends#t<#W> {
    $FixedSorted#t(Sorted#t<#W> base) { super(base, false); }
    Sorted#t<#W> $sorted() { return (Sorted#t<#W>) base; }
    Comparator<? super K> comparator() { return $sorted().comparator(); }
    Sorted#t<#W> head#t(K to) { return new $FixedSorted#t<#W>($sorted().head#t(to)); }
    Sorted#t<#W> tail#t(K from) { return new $FixedSorted#t<#W>($sorted().tail#t(from)); }
    Sorted#t<#W> sub#t(K from, K to) { return new $FixedSorted#t<#W>($sorted().sub#t(from, to)); }
}
//end

interface $EndsMap<K, V> extends SortedMap<K, V> {
    SortedMap<K, V> $sorted();
    default K firstKey() { return $sorted().firstKey(); }
    default K lastKey() { return $sorted().lastKey(); }
}

interface $EndsSet<K> extends SortedSet<K> {
    SortedSet<K> $sorted();
    default K first() { return $sorted().first(); }
    default K last() { return $sorted().last(); }
}
