package java.util;

final class Objects {
    private Objects() {}
    static boolean equals(Object a, Object b) { return a == b || a != null && a.equals(b); }
    static boolean deepEquals(Object a, Object b) { return Arrays.deepEquals(new Object[] {a}, new Object[] {b}); }
    static int hashCode(Object value) { return $Support.hash(value); }
    static int hash(Object... values) { return Arrays.hashCode(values); }
    static String toString(Object value) { return String.valueOf(value); }
    static String toString(Object value, String otherwise) { return value == null ? otherwise : value.toString(); }
    static boolean isNull(Object value) { return value == null; }
    static boolean nonNull(Object value) { return value != null; }
    static <T> int compare(T a, T b, Comparator<? super T> order) { return a == b ? 0 : order.compare(a, b); }
    static <T> T requireNonNull(T value) { return requireNonNull(value, (String) null); }
    static <T> T requireNonNullElse(T value, T otherwise) { return value != null ? value : requireNonNull(otherwise, "defaultObj"); }
    static <T> T requireNonNull(T value, String message) {
        if (value == null) throw new NullPointerException(message);
        return value;
    }
    static <T> T requireNonNull(T value, Supplier<String> message) {
        return value != null ? value : requireNonNull(value, message == null ? null : message.get());
    }
    static <T> T requireNonNullElseGet(T value, Supplier<? extends T> otherwise) {
        return value != null ? value : requireNonNull(requireNonNull(otherwise, "supplier").get(), "supplier.get()");
    }
    static int checkFromToIndex(int from, int to, int length) {
        if (from >= 0 && from <= to && to <= length) return from;
        throw new IndexOutOfBoundsException("Range [" + from + ", " + to + ") out of bounds for length " + length);
    }
    static int checkFromIndexSize(int from, int size, int length) {
        if ((from | size | length) >= 0 && size <= length - from) return from;
        throw new IndexOutOfBoundsException("Range [" + from + ", " + from + " + " + size + ") out of bounds for length " + length);
    }
    static int checkIndex(int index, int length) {
        if (index >= 0 && index < length) return index;
        throw new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
    }
}

final class Arrays {
    private Arrays() {}

    private static void checkRange(int length, int from, int to) {
        if (from > to) throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
        if (from < 0) throw new ArrayIndexOutOfBoundsException(from);
        if (to > length) throw new ArrayIndexOutOfBoundsException(to);
    }

    private static Object range(Object array, int length, int from, int to) {
        if (to - from < 0) throw new IllegalArgumentException(from + " > " + to);
        Object copy = $Support.resize($Support.resize(array, 0), to - from);
        System.arraycopy(array, from, copy, 0, Math.min(length - from, to - from));
        return copy;
    }

    //each boolean byte short char int long float double Object:Objects
    static void fill(#t[] array, #t value) { fill(array, 0, array.length, value); }
    static void fill(#t[] array, int from, int to, #t value) {
        checkRange(array.length, from, to);
        while (from < to) array[from++] = value;
    }

    static int hashCode(#t[] array) {
        if (array == null) return 0;
        int hash = 1;
        for (#t element : array) hash = 31 * hash + #W.hashCode(element);
        return hash;
    }

    static String toString(#t[] array) {
        if (array == null) return "null";
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < array.length; i++) (i == 0 ? text : text.append(", ")).append(array[i]);
        return text.append(']').toString();
    }
    //end

    //each boolean byte short char int long float double
    static #t[] copyOf(#t[] array, int length) {
        // For primitives, Java 17 complains of a negative length before it looks at the array.
        return array == null && length < 0 ? new #t[length] : (#t[]) $Support.resize(array, length);
    }
    static #t[] copyOfRange(#t[] array, int from, int to) { return (#t[]) range(array, array == null ? 0 : array.length, from, to); }
    static boolean equals(#t[] a, #t[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        for (int i = 0; i < a.length; i++) if (#W.compare(a[i], b[i]) != 0) return false;
        return true;
    }
    static boolean equals(#t[] a, int aFrom, int aTo, #t[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        return equals(copyOfRange(a, aFrom, aTo), copyOfRange(b, bFrom, bTo));
    }
    static int mismatch(#t[] a, #t[] b) {
        int i = 0, common = Math.min(a.length, b.length);
        while (i < common && #W.compare(a[i], b[i]) == 0) i++;
        return i == a.length && i == b.length ? -1 : i;
    }
    static int compare(#t[] a, #t[] b) {
        if (a == null || b == null) return a == b ? 0 : a == null ? -1 : 1;
        int i = mismatch(a, b);
        return i >= 0 && i < a.length && i < b.length ? #W.compare(a[i], b[i]) : a.length - b.length;
    }
    //end

    //each byte:a<b short:a<b char:a<b int:a<b long:a<b float:Float.compare(a,b)<0 double:Double.compare(a,b)<0
    static void sort(#t[] array) { sort(array, 0, array.length); }

    // Shell's sort, which on a short array is insertion sort.
    static void sort(#t[] array, int from, int to) {
        checkRange(array.length, from, to);
        int gap = 1;
        while (gap < (to - from) / 9) gap = 3 * gap + 1;
        for (; gap > 0; gap /= 3) {
            for (int i = from + gap; i < to; i++) {
                #t a = array[i];
                int j = i;
                for (; j - gap >= from; j -= gap) {
                    #t b = array[j - gap];
                    if (!(#W)) break;
                    array[j] = b;
                }
                array[j] = a;
            }
        }
    }
    //end

    //each byte short char int long float double
    static int binarySearch(#t[] array, #t key) { return binarySearch(array, 0, array.length, key); }
    static int binarySearch(#t[] array, int from, int to, #t key) {
        checkRange(array.length, from, to);
        while (from < to) {
            int middle = (from + to - 1) / 2, side = #W.compare(array[middle], key);
            if (side == 0) return middle;
            if (side < 0) from = middle + 1;
            else to = middle;
        }
        return -from - 1;
    }
    //end

    static <T> T[] copyOf(T[] array, int length) { return (T[]) $Support.resize(array, length); }
    static <T> T[] copyOfRange(T[] array, int from, int to) { return (T[]) range(array, array == null ? 0 : array.length, from, to); }
    static int binarySearch(Object[] array, Object key) { return binarySearch(array, key, null); }
    static <T> int binarySearch(T[] array, T key, Comparator<? super T> order) { return Collections.binarySearch(asList(array), key, order); }
    static int binarySearch(Object[] array, int from, int to, Object key) { return binarySearch(array, from, to, key, null); }
    static <T> int binarySearch(T[] array, int from, int to, T key, Comparator<? super T> order) {
        checkRange(array.length, from, to);
        int found = Collections.binarySearch(asList(array).subList(from, to), key, order);
        return found < 0 ? found - from : found + from;
    }
    static boolean equals(Object[] a, Object[] b) { return a == null || b == null ? a == b : asList(a).equals(asList(b)); }
    static void sort(Object[] array) { sort(array, 0, array.length, null); }
    static void sort(Object[] array, int from, int to) { sort(array, from, to, null); }
    static <T> void sort(T[] array, Comparator<? super T> order) { sort(array, 0, array.length, order); }

    // Up to 31 elements are compared just as Java does: a first run, then binary insertion. So a comparator that
    // overflows gives the same wrong order. More are merged, and such a comparator is noticed where it shows.
    static <T> void sort(T[] array, int from, int to, Comparator<? super T> order) {
        checkRange(array.length, from, to);
        if (to - from >= 32) {
            int middle = (from + to) / 2, i = 0;
            sort(array, from, middle, order);
            sort(array, middle, to, order);
            T[] left = copyOfRange(array, from, middle);
            for (int k = from; i < left.length; k++) {
                array[k] = middle < to && $Order.by(order, array[middle], left[i]) < 0 ? array[middle++] : left[i++];
            }
            for (int k = from + 1; k < to; k++) {
                if ($Order.by(order, array[k], array[from]) < 0 || $Order.by(order, array[to - 1], array[k]) < 0) {
                    throw $Support.unsupported("sort + a < b < c < a");
                }
            }
            return;
        }
        if (to - from < 2) return;
        boolean falls = $Order.by(order, array[from + 1], array[from]) < 0;
        int run = from + 2;
        while (run < to && $Order.by(order, array[run], array[run - 1]) < 0 == falls) run++;
        if (falls) Collections.reverse(asList(array).subList(from, run));
        for (; run < to; run++) {
            T element = array[run];
            int left = from, right = run;
            while (left < right) {
                int middle = (left + right) / 2;
                if ($Order.by(order, element, array[middle]) < 0) right = middle;
                else left = middle + 1;
            }
            System.arraycopy(array, left, array, left + 1, run - left);
            array[left] = element;
        }
    }

    private static Spliterator elements(int length, int from, int to, IntFunction<?> element) {
        if (from > to) throw new ArrayIndexOutOfBoundsException("origin(" + from + ") > fence(" + to + ")");
        checkRange(length, from, to);
        return new $IntRange<Object>(from, to, false, element);
    }

    static <T> Spliterator<T> spliterator(T[] array) { return stream(array).spliterator(); }
    static <T> Stream<T> stream(T[] array) { return stream(array, 0, array.length); }
    static <T> Stream<T> stream(T[] array, int from, int to) {
        return Stream.$from(elements(array.length, from, to, i -> array[i]));
    }
    static <T> void setAll(T[] array, IntFunction<? extends T> function) {
        $Support.nonNull(function);
        for (int i = 0; i < array.length; i++) array[i] = function.apply(i);
    }

    //each int:IntUnaryOperator long:IntToLongFunction double:IntToDoubleFunction
    static #TStream stream(#t[] array) { return stream(array, 0, array.length); }
    static #TStream stream(#t[] array, int from, int to) {
        return #TStream.$from(elements(array.length, from, to, i -> array[i]));
    }
    static void setAll(#t[] array, #W function) {
        $Support.nonNull(function);
        for (int i = 0; i < array.length; i++) array[i] = function.applyAs#T(i);
    }
    static void parallelPrefix(#t[] array, #TBinaryOperator function) {
        $Support.nonNull(function);
        for (int i = 1; i < array.length; i++) array[i] = function.applyAs#T(array[i - 1], array[i]);
    }
    //end

    static <T> List<T> asList(T... array) { return new $ArrayView<T>($Support.nonNull(array)); }

    static boolean deepEquals(Object[] a, Object[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        for (int i = 0; i < a.length; i++) if (!sameContents(a[i], b[i])) return false;
        return true;
    }

    private static boolean sameContents(Object a, Object b) {
        if (a != b && a instanceof Object[] x && b instanceof Object[] y) return deepEquals(x, y);
        //each boolean byte short char int long float double
        if (a instanceof #t[] x && b instanceof #t[] y) return equals(x, y);
        //end
        return Objects.equals(a, b);
    }

    static int deepHashCode(Object[] array) {
        if (array == null) return 0;
        int hash = 1;
        for (Object element : array) hash = 31 * hash + hashOfContents(element);
        return hash;
    }

    private static int hashOfContents(Object value) {
        //each boolean byte short char int long float double
        if (value instanceof #t[] array) return hashCode(array);
        //end
        return value instanceof Object[] array ? deepHashCode(array) : Objects.hashCode(value);
    }

    static String deepToString(Object[] array) { return array == null ? "null" : deepToString(array, new ArrayList<>()); }

    private static String deepToString(Object[] array, List<Object> open) {
        if (open.contains(array)) return "[...]";
        open.add(array);
        StringJoiner text = new StringJoiner(", ", "[", "]");
        for (Object element : array) text.add(element instanceof Object[] inner ? deepToString(inner, open) : $Support.display(element));
        open.remove(open.size() - 1);
        return text.toString();
    }
}

final class $ArrayView<E> extends AbstractList<E> {
    boolean $probes() { return false; }
    private E[] array;
    $ArrayView(E[] array) { this.array = array; }
    int size() { return array.length; }
    E get(int index) { return array[index]; }
    E set(int index, E element) { E old = array[index]; array[index] = element; return old; }
    Iterator<E> iterator() { return new $ReadingIterator<E>(super.iterator()); }
}

final class Collections {
    private Collections() {}
    static final List EMPTY_LIST = emptyList();
    static final Set EMPTY_SET = emptySet();
    static final Map EMPTY_MAP = emptyMap();
    //each Collection List Set SortedSet
    static <T> #t<T> synchronized#t(#t<T> items) { return $Support.nonNull(items); }
    //end
    static <K, V> Map<K, V> synchronizedMap(Map<K, V> map) { return $Support.nonNull(map); }
    static <T> Iterator<T> emptyIterator() { return new $ReadingIterator<T>($EmptyList.ONLY.iterator()); }
    static <T> List<T> emptyList() { return $EmptyList.ONLY; }
    static <T> Set<T> emptySet() { return $EmptySet.ONLY; }
    static <K, V> Map<K, V> emptyMap() { return $EmptyMap.ONLY; }
    static <T> List<T> singletonList(T element) { return new $SingletonList<T>(element); }
    static <T> Set<T> singleton(T element) { return new $SingletonSet<T>(element); }
    static <K, V> Map<K, V> singletonMap(K key, V value) { return new $SingletonMap<K, V>(key, value); }
    static <T> List<T> unmodifiableList(List<? extends T> list) { return new $FixedList<T>(list, false); }
    static <T> Set<T> unmodifiableSet(Set<? extends T> set) { return new $FixedSet<T>(set, false); }
    static <T> SortedSet<T> unmodifiableSortedSet(SortedSet<T> set) { return new $FixedSortedSet<T>(set); }
    static <K, V> SortedMap<K, V> unmodifiableSortedMap(SortedMap<K, ? extends V> map) { return new $FixedSortedMap<K, V>((SortedMap) map); }
    static <T> Collection<T> unmodifiableCollection(Collection<? extends T> items) {
        return new $FixedCollection<T>(items);
    }
    static <K, V> Map<K, V> unmodifiableMap(Map<? extends K, ? extends V> map) { return new $FixedMap<K, V>(map, false); }
    static <T> Comparator<T> reverseOrder() { return $Orders.REVERSE; }
    static <T> Comparator<T> reverseOrder(Comparator<T> order) { return $Orders.reverse(order); }
    static <T extends Comparable<? super T>> void sort(List<T> list) { list.sort(null); }
    static <T> void sort(List<T> list, Comparator<? super T> order) { list.sort(order); }
    static void swap(List<?> list, int i, int j) { ((List) list).set(i, ((List) list).set(j, list.get(i))); }
    static void reverse(List<?> list) { for (int i = 0, j = list.size() - 1; i < j; i++, j--) swap(list, i, j); }
    static <T> void fill(List<? super T> list, T value) { for (int i = 0; i < list.size(); i++) list.set(i, value); }
    static int frequency(Collection<?> items, Object wanted) { return $Conditions.count(items, wanted); }
    static <T> int binarySearch(List<? extends T> list, T key) { return binarySearch(list, key, null); }

    static void shuffle(List<?> list) { shuffle(list, new Random()); }
    static void shuffle(List<?> list, Random random) {
        for (int left = list.size(); left > 1; left--) swap(list, left - 1, random.nextInt(left));
    }

    static <T> List<T> nCopies(int count, T element) {
        if (count < 0) throw new IllegalArgumentException("List length = " + count);
        return new AbstractList<T>() {
            int size() { return count; }
            T get(int index) { $position(index, count - 1); return element; }
        };
    }

    static <T> void copy(List<? super T> target, List<? extends T> source) {
        if (source.size() > target.size()) throw new IndexOutOfBoundsException("Source does not fit in dest");
        for (int i = 0; i < source.size(); i++) target.set(i, source.get(i));
    }

    static <T> boolean replaceAll(List<T> list, T old, T by) {
        boolean found = list.contains(old);
        for (int i = 0; i < list.size(); i++) if ($Support.equal(old, list.get(i))) list.set(i, by);
        return found;
    }

    static int indexOfSubList(List<?> list, List<?> part) {
        for (int i = 0; i + part.size() <= list.size(); i++) if (part.equals(list.subList(i, i + part.size()))) return i;
        return -1;
    }

    static <E> Set<E> newSetFromMap(Map<E, Boolean> map) {
        if (!map.isEmpty()) throw new IllegalArgumentException("Map is non-empty");
        return new AbstractSet<E>() {
            int size() { return map.size(); }
            boolean contains(Object element) { return map.containsKey(element); }
            boolean add(E element) { return map.put(element, true) == null; }
            boolean remove(Object element) { return map.remove(element) != null; }
            Iterator<E> iterator() { return map.keySet().iterator(); }
        };
    }

    static <T> Enumeration<T> enumeration(Collection<T> items) {
        Iterator<T> rest = items.iterator();
        return new Enumeration<T>() {
            boolean hasMoreElements() { return rest.hasNext(); }
            T nextElement() { return rest.next(); }
        };
    }

    static <T> ArrayList<T> list(Enumeration<T> rest) {
        ArrayList<T> list = new ArrayList<>();
        while (rest.hasMoreElements()) list.add(rest.nextElement());
        return list;
    }

    static <T> boolean addAll(Collection<? super T> items, T... added) {
        boolean changed = false;
        for (T element : added) changed |= items.add(element);
        return changed;
    }

    //each max:> min:<
    static <T extends Comparable<? super T>> T #t(Collection<? extends T> items) { return #t(items, null); }
    static <T> T #t(Collection<? extends T> items, Comparator<? super T> order) {
        Iterator<? extends T> rest = items.iterator();
        T best = rest.next();
        while (rest.hasNext()) {
            T next = rest.next();
            if ($Order.by(order, next, best) #W 0) best = next;
        }
        return best;
    }
    //end

    static <T> int binarySearch(List<? extends T> list, T key, Comparator<? super T> order) {
        int from = 0, to = list.size();
        while (from < to) {
            int middle = (from + to - 1) / 2, side = $Order.by(order, list.get(middle), key);
            if (side == 0) return middle;
            if (side < 0) from = middle + 1;
            else to = middle;
        }
        return -from - 1;
    }

    static boolean disjoint(Collection<?> a, Collection<?> b) {
        boolean searchesFirst = a instanceof Set || !(b instanceof Set) && a.size() > b.size();
        for (Object element : $FixedSet.inAnyOrder(searchesFirst ? b : a)) {
            if ((searchesFirst ? a : b).contains(element)) return false;
        }
        return true;
    }

    static void rotate(List<?> list, int distance) {
        Object[] old = list.toArray();
        if (old.length == 0 || distance % old.length == 0) return;
        for (int i = 0; i < old.length; i++) ((List) list).set(Math.floorMod((long) i + distance, old.length), old[i]);
    }
}
