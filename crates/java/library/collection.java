package java.util;

interface Iterator<E> {
    boolean hasNext();
    E next();
    default void remove() { throw new UnsupportedOperationException("remove"); }
    default void forEachRemaining(Consumer<? super E> action) {
        $Support.nonNull(action);
        while (hasNext()) action.accept(next());
    }
}

interface ListIterator<E> extends Iterator<E> {
    boolean hasPrevious();
    E previous();
    int nextIndex();
    int previousIndex();
    void set(E element);
    void add(E element);
}

interface Collection<E> extends Iterable<E> {
    int size();
    boolean isEmpty();
    boolean contains(Object wanted);
    boolean containsAll(Collection<?> wanted);
    boolean add(E element);
    boolean addAll(Collection<? extends E> elements);
    boolean remove(Object element);
    boolean removeAll(Collection<?> elements);
    boolean retainAll(Collection<?> elements);
    void clear();
    Object[] toArray();
    <T> T[] toArray(T[] array);
    default <T> T[] toArray(IntFunction<T[]> generator) { return toArray(generator.apply(0)); }
    default Spliterator<E> spliterator() { return new $Iterated<E>(this, null, 0, Spliterator.SIZED | $traits()); }
    default Stream<E> stream() { return Stream.$from(spliterator()); }
    default Stream<E> parallelStream() { return stream().parallel(); }
    // Whether a stream may take the elements for DISTINCT or SORTED.
    default int $traits() { return this instanceof Set ? Spliterator.DISTINCT : 0; }
    // How often it has changed in a way that a stream notices at once.
    default int $changes() { return 0; }
    default boolean removeIf(Predicate<? super E> test) { return $remove($Support.nonNull(test)); }
    default boolean $remove(Predicate test) {
        boolean changed = false;
        for (Iterator<E> rest = iterator(); rest.hasNext(); ) {
            if (test.test(rest.next())) {
                rest.remove();
                changed = true;
            }
        }
        return changed;
    }
}

interface List<E> extends Collection<E> {
    E get(int index);
    E set(int index, E element);
    void add(int index, E element);
    boolean addAll(int index, Collection<? extends E> elements);
    E remove(int index);
    int indexOf(Object wanted);
    int lastIndexOf(Object wanted);
    ListIterator<E> listIterator();
    ListIterator<E> listIterator(int index);
    List<E> subList(int from, int to);
    // From Java 21.
    //each First:0 Last:size()-1
    default E get#t() { return get($existing(#W)); }
    default E remove#t() { return remove($existing(#W)); }
    //end
    default void addFirst(E element) { add(0, element); }
    default void addLast(E element) { add(element); }
    default List<E> reversed() { return new $ReversedList<E>(this); }
    default int $existing(int index) {
        if (isEmpty()) throw new NoSuchElementException();
        return index;
    }

    default void sort(Comparator<? super E> order) {
        Object[] sorted = toArray();
        Arrays.sort(sorted, (Comparator) order);
        for (int i = 0; i < sorted.length; i++) set(i, (E) sorted[i]);
    }
    default void replaceAll(UnaryOperator<E> function) {
        $Support.nonNull(function);
        for (ListIterator<E> rest = listIterator(); rest.hasNext(); ) rest.set(function.apply(rest.next()));
    }
    static <E> List<E> of(E... elements) { return copyOf(Arrays.asList(elements)); }
    static <E> List<E> copyOf(Collection<? extends E> elements) {
        ArrayList<E> copy = new ArrayList<>(elements);
        for (int i = 0; i < copy.size; i++) $Support.nonNull(copy.elements[i]);
        return new $FixedList<E>(copy, true);
    }
}

interface RandomAccess {}

interface Set<E> extends Collection<E> {
    static <E> Set<E> of(E... elements) {
        Set<E> set = new LinkedHashSet<>();
        for (E element : elements) {
            if (!set.add($Support.nonNull(element))) throw new IllegalArgumentException("duplicate element: " + element);
        }
        return new $FixedSet<E>(set, true);
    }
    static <E> Set<E> copyOf(Collection<? extends E> elements) {
        return new $FixedSet<E>(new LinkedHashSet<E>(List.copyOf($FixedSet.inAnyOrder(elements))), true);
    }
}

interface Queue<E> extends Collection<E> {
    boolean offer(E element);
    E poll();
    E peek();
    E remove();
    E element();
}

interface Deque<E> extends Queue<E> {
    //each First Last
    void add#t(E element);
    boolean offer#t(E element);
    E remove#t();
    E poll#t();
    E get#t();
    E peek#t();
    //end
    void push(E element);
    E pop();
    boolean removeFirstOccurrence(Object element);
    boolean removeLastOccurrence(Object element);
    Iterator<E> descendingIterator();
}

abstract class AbstractCollection<E> implements Collection<E> {
    boolean isEmpty() { return size() == 0; }
    boolean add(E element) { throw new UnsupportedOperationException(); }
    boolean removeAll(Collection<?> elements) { return $filter(elements, false); }
    boolean retainAll(Collection<?> elements) { return $filter(elements, true); }
    void clear() { $filter(Collections.emptyList(), true); }

    boolean contains(Object wanted) {
        for (Object element : this) if ($Support.equal(wanted, element)) return true;
        return false;
    }

    boolean containsAll(Collection<?> wanted) {
        for (Object element : $FixedSet.inAnyOrder(wanted)) if (!contains(element)) return false;
        return true;
    }

    boolean addAll(Collection<? extends E> elements) {
        boolean changed = false;
        for (E element : elements) changed |= add(element);
        return changed;
    }

    boolean remove(Object unwanted) {
        for (Iterator<E> rest = iterator(); rest.hasNext(); ) {
            if ($Support.equal(unwanted, rest.next())) {
                rest.remove();
                return true;
            }
        }
        return false;
    }

    private boolean $filter(Collection<?> elements, boolean keepsThose) {
        $Support.nonNull(elements);
        return $remove(element -> elements.contains(element) != keepsThose);
    }

    Object[] toArray() {
        Object[] array = new Object[size()];
        int i = 0;
        for (Object element : this) array[i++] = element;
        return array;
    }

    <T> T[] toArray(T[] array) {
        Object[] elements = toArray();
        if (array.length < elements.length) array = (T[]) $Support.resize(array, elements.length);
        System.arraycopy(elements, 0, array, 0, elements.length);
        if (array.length > elements.length) array[elements.length] = null;
        return array;
    }

    String toString() {
        StringJoiner text = new StringJoiner(", ", "[", "]");
        for (Object element : this) text.add(element == this ? "(this Collection)" : String.valueOf(element));
        return text.toString();
    }
}

abstract class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {
    boolean equals(Object other) {
        if (other == this) return true;
        try {
            return other instanceof Set<?> that && that.size() == size() && containsAll(that);
        } catch (ClassCastException | NullPointerException unfit) {
            return false;
        }
    }

    int hashCode() {
        int sum = 0;
        for (Object element : $FixedSet.inAnyOrder(this)) sum += $Support.hash(element);
        return sum;
    }

    boolean removeAll(Collection<?> elements) {
        if (size() <= elements.size()) return $filter(elements, false);
        boolean changed = false;
        for (Object element : $FixedSet.inAnyOrder(elements)) changed |= remove(element);
        return changed;
    }
}

// Views that refuse every change. A `strict` one, as `List.of` makes, also refuses to look for null.
//each List:AbstractList Set:AbstractSet Collection:AbstractCollection
class $Unchanging#t<E> extends #W<E> {
    private #t<E> base;
    private boolean strict, ofMap;
    // A view of `Map.of` refuses only a real change.
    private void refuse() { if (!ofMap) throw new UnsupportedOperationException(); }
    private Object checked(Object wanted) { return strict ? $Support.nonNull(wanted) : wanted; }
    int size() { return base.size(); }
    boolean contains(Object wanted) { return base.contains(checked(wanted)); }
    Object[] toArray() { return base.toArray(); }
    Iterator<E> iterator() { return new $FixedIterator<E>(base.iterator()); }
    boolean add(E element) { throw new UnsupportedOperationException(); }
    boolean addAll(Collection<? extends E> elements) { refuse(); return super.addAll(elements); }
    boolean remove(Object element) { refuse(); return super.remove(element); }
    boolean removeAll(Collection<?> elements) { refuse(); return super.removeAll(elements); }
    boolean retainAll(Collection<?> elements) { refuse(); return super.retainAll(elements); }
    boolean removeIf(Predicate<? super E> test) { refuse(); return super.removeIf(test); }
    void clear() { throw new UnsupportedOperationException(); }
    E get(int index) { throw new UnsupportedOperationException(); }
}
//end

final class $FixedCollection<E> extends $UnchangingCollection<E> {
    $FixedCollection(Collection<E> base) { this.base = $Support.nonNull(base); }
    $FixedCollection(Collection<E> base, boolean ofMap) { this(base); this.ofMap = strict = ofMap; }
    Iterator<E> iterator() { return ofMap ? new $ReadingIterator<E>(base.iterator()) : super.iterator(); }
}

// Java gives a `strict` set another order in each run.
class $FixedSet<E> extends $UnchangingSet<E> {
    $FixedSet(Set<E> base, boolean strict) { this.base = $Support.nonNull(base); this.strict = strict; }
    $FixedSet(Set<E> base, boolean strict, boolean ofMap) { this(base, strict); this.ofMap = ofMap; }
    private void showOrder() { if (strict && size() > 1) $Support.unspecified(); }
    Object[] toArray() { showOrder(); return super.toArray(); }
    Iterator<E> iterator() { showOrder(); return strict ? new $ReadingIterator<E>(base.iterator()) : super.iterator(); }

    // The same elements, for a caller whose result does not depend on their order.
    static Collection<Object> inAnyOrder(Collection elements) {
        return elements instanceof $FixedSet set && set.strict ? set.base : elements;
    }
}

final class $FixedList<E> extends $UnchangingList<E> {
    $FixedList(List<E> base, boolean strict) { this.base = $Support.nonNull(base); this.strict = strict; }
    int indexOf(Object wanted) { return base.indexOf(checked(wanted)); }
    int lastIndexOf(Object wanted) { return base.lastIndexOf(checked(wanted)); }
    List<E> subList(int from, int to) { return new $FixedList<E>(base.subList(from, to), strict); }
    ListIterator<E> listIterator(int index) { return new $FixedIterator<E>(base.listIterator(index)); }
    boolean addAll(int index, Collection<? extends E> elements) { throw new UnsupportedOperationException(); }
    void sort(Comparator<? super E> order) { throw new UnsupportedOperationException(); }
    void replaceAll(UnaryOperator<E> function) { throw new UnsupportedOperationException(); }

    // `List.of` keeps one or two elements in fields, and any other number in an array.
    E get(int index) {
        if (!strict || index >= 0 && index < size()) return base.get(index);
        if (size() == 1 || size() == 2) throw new IndexOutOfBoundsException("Index: " + index + " Size: " + size());
        return (E) toArray()[index];
    }
}

final class $FixedIterator<E> implements ListIterator<E> {
    private Iterator<E> base;
    $FixedIterator(Iterator<E> base) { this.base = base; }
    boolean hasNext() { return base.hasNext(); }
    E next() { return base.next(); }
    boolean hasPrevious() { return ((ListIterator<E>) base).hasPrevious(); }
    E previous() { return ((ListIterator<E>) base).previous(); }
    int nextIndex() { return ((ListIterator<E>) base).nextIndex(); }
    int previousIndex() { return nextIndex() - 1; }
    void remove() { throw new UnsupportedOperationException(); }
    void set(E element) { throw new UnsupportedOperationException(); }
    void add(E element) { throw new UnsupportedOperationException(); }
}
