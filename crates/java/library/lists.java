package java.util;

abstract class AbstractList<E> extends AbstractCollection<E> implements List<E> {
    // How often the size has changed, so that iterators can fail fast.
    protected int modCount;
    int $changes() { return modCount; }
    // Whether an iterator finds the ends by the exception of `get`, as one that a list inherits does.
    boolean $probes() { return !(this instanceof ArrayList || this instanceof Vector || this instanceof LinkedList); }
    E set(int index, E element) { throw new UnsupportedOperationException(); }
    void add(int index, E element) { throw new UnsupportedOperationException(); }
    E remove(int index) { throw new UnsupportedOperationException(); }
    boolean add(E element) { add(size(), element); return true; }
    boolean contains(Object wanted) { return indexOf(wanted) >= 0; }
    boolean addAll(Collection<? extends E> elements) { return addAll(size(), elements); }
    Iterator<E> iterator() { return new $Cursor<E>(this, 0); }
    ListIterator<E> listIterator() { return listIterator(0); }
    ListIterator<E> listIterator(int index) { return new $Cursor<E>(this, $position(index, size())); }
    void clear() { for (int i = size() - 1; i >= 0; i--) remove(i); }

    int $position(int index, int last) {
        if (index < 0 || index > last) throw new IndexOutOfBoundsException("Index: " + index + ", Size: " + size());
        return index;
    }

    int indexOf(Object wanted) {
        for (int i = 0, n = size(); i < n; i++) if ($Support.equal(wanted, get(i))) return i;
        return -1;
    }

    int lastIndexOf(Object wanted) {
        for (int i = size() - 1; i >= 0; i--) if ($Support.equal(wanted, get(i))) return i;
        return -1;
    }

    boolean addAll(int index, Collection<? extends E> elements) {
        $position(index, size());
        Object[] added = elements.toArray();
        for (Object element : added) add(index++, (E) element);
        return added.length > 0;
    }

    List<E> subList(int from, int to) {
        if (from < 0) throw new IndexOutOfBoundsException("fromIndex = " + from);
        if (to > size()) throw new IndexOutOfBoundsException("toIndex = " + to);
        if (from > to) throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
        return new $SubList<E>(this, from, to - from);
    }

    boolean equals(Object other) {
        if (other == this) return true;
        if (!(other instanceof List<?> that) || that.size() != size()) return false;
        for (int i = 0, n = size(); i < n; i++) if (!$Support.equal(get(i), that.get(i))) return false;
        return true;
    }

    int hashCode() {
        int hash = 1;
        for (int i = 0, n = size(); i < n; i++) hash = 31 * hash + $Support.hash(get(i));
        return hash;
    }
}

class $Cursor<E> implements ListIterator<E> {
    private AbstractList<E> list;
    private int next, last = -1, changes;
    $Cursor(AbstractList<E> list, int next) { this.list = list; this.next = next; changes = list.$changes(); }
    boolean hasNext() { return list instanceof LinkedList ? next < list.size() : next != list.size(); }
    boolean hasPrevious() { return next > 0; }
    int nextIndex() { return next; }
    int previousIndex() { return next - 1; }
    E next() { E element = at(next); last = next++; return element; }
    E previous() { E element = at(next - 1); last = --next; return element; }
    void set(E element) { list.set(current(), element); }
    void add(E element) { check(true); list.add(next, element); changed(next + 1); }
    void remove() { list.remove(current()); changed(last); }

    private E at(int index) {
        check(index >= 0 && index < list.size() || list.$probes());
        try {
            return list.get(index);
        } catch (IndexOutOfBoundsException beyond) {
            throw (NoSuchElementException) new NoSuchElementException(beyond.toString()).initCause(beyond);
        }
    }

    private void check(boolean exists) {
        if (changes != list.$changes()) throw new ConcurrentModificationException();
        if (!exists) throw new NoSuchElementException();
    }

    private int current() {
        if (last >= 0 || list instanceof LinkedList) check(true);
        if (last < 0) throw new IllegalStateException();
        return last;
    }

    private void changed(int next) { this.next = next; last = -1; changes = list.$changes(); }
}

final class $SubList<E> extends AbstractList<E> {
    private AbstractList<E> base;
    private int offset, size, changes;
    $SubList(AbstractList<E> base, int offset, int size) { this.base = base; this.offset = offset; changed(size); }
    private void changed(int size) { this.size = size; changes = base.$changes(); }
    int $changes() { return base.$changes(); }
    boolean $probes() { return false; }
    E get(int index) { return base.get(offset + Objects.checkIndex(index, size())); }
    E set(int index, E element) { return base.set(offset + Objects.checkIndex(index, size()), element); }
    void add(int index, E element) { base.add(offset + $position(index, size()), element); changed(size + 1); }

    int size() {
        if (changes != base.$changes()) throw new ConcurrentModificationException();
        return size;
    }

    E remove(int index) {
        E removed = base.remove(offset + Objects.checkIndex(index, size()));
        changed(size - 1);
        return removed;
    }
}

final class $ReversedList<E> extends AbstractList<E> {
    private List<E> base;
    $ReversedList(List<E> base) { this.base = base; }
    int $changes() { return base instanceof AbstractList<E> list ? list.$changes() : 0; }
    boolean $probes() { return false; }
    int size() { return base.size(); }
    E get(int index) { return base.get(size() - 1 - Objects.checkIndex(index, size())); }
    E set(int index, E element) { return base.set(size() - 1 - Objects.checkIndex(index, size()), element); }
    E remove(int index) { return base.remove(size() - 1 - Objects.checkIndex(index, size())); }
    void add(int index, E element) { base.add(size() - $position(index, size()), element); }
    List<E> reversed() { return base; }
}

// What only one of the two classes below has.
interface $ArrayListOnly<E> {}
interface $VectorOnly<E> extends List<E> {
    default void addElement(E element) { add(element); }
    default boolean removeElement(Object element) { return remove(element); }
    default void removeAllElements() { clear(); }
    default E elementAt(int index) { return get($below(index, size(), " >= ")); }
    default void setElementAt(E element, int index) { set($below(index, size(), " >= "), element); }
    default void removeElementAt(int index) { remove($below(index, size(), " >= ")); }
    default void insertElementAt(E element, int index) { add($below(index, size() + 1, " > "), element); }
    default E firstElement() { return get($existing(0)); }
    default E lastElement() { return get($existing(size() - 1)); }
    default Enumeration<E> elements() { return Collections.enumeration(this); }
    default void setSize(int size) {
        while (size() > size) remove(size() - 1);
        while (size() < size) add(null);
    }
    default int $below(int index, int limit, String relation) {
        if (index >= limit) throw new ArrayIndexOutOfBoundsException(index + relation + size());
        return index;
    }
}

// Vector and Stack report a bad index with another exception than ArrayList does.
//each ArrayList:IndexOutOfBoundsException Vector:ArrayIndexOutOfBoundsException
class #t<E> extends AbstractList<E> implements $#tOnly<E>, RandomAccess, Cloneable, Serializable {
    private Object[] elements;
    private int size;
    #t() { elements = new Object[4]; }
    #t(Collection<? extends E> others) { elements = others.toArray(); size = elements.length; }
    #t(int capacity) {
        this();
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
    }

    int size() { return size; }
    boolean isEmpty() { return size == 0; }
    E get(int index) { return (E) elements[index >= 0 && index < size ? index : outside(index)]; }
    Object[] toArray() { return (Object[]) $Support.resize(elements, size); }
    void clear() { elements = new Object[4]; size = 0; modCount++; }
    void ensureCapacity(int capacity) {}
    void trimToSize() { modCount++; }
    Object clone() { return new #t<E>(this); }
    Iterator<E> iterator() { return new $#tIterator<E>(this); }
    Spliterator<E> spliterator() { return $Listed.of(this); }
    private int outside(int index) { throw new #W("Index " + index + " out of bounds for length " + size); }

    E set(int index, E element) {
        E old = (E) elements[index >= 0 && index < size ? index : outside(index)];
        elements[index] = element;
        return old;
    }

    boolean add(E element) {
        if (size == elements.length) elements = (Object[]) $Support.resize(elements, 2 * size + 4);
        elements[size++] = element;
        modCount++;
        return true;
    }

    void add(int index, E element) {
        if (index < 0 || index > size) throw new #W("Index: " + index + ", Size: " + size);
        if (size == elements.length) elements = (Object[]) $Support.resize(elements, 2 * size + 4);
        if (index < size) System.arraycopy(elements, index, elements, index + 1, size - index);
        elements[index] = element;
        size++;
        modCount++;
    }

    boolean addAll(int index, Collection<? extends E> others) {
        if (index < 0 || index > size) throw new #W("Index: " + index + ", Size: " + size);
        modCount++;
        return super.addAll(index, others);
    }

    E remove(int index) {
        E old = (E) elements[index >= 0 && index < size ? index : outside(index)];
        if (index < --size) System.arraycopy(elements, index + 1, elements, index, size - index);
        elements[size] = null;
        modCount++;
        return old;
    }

    int indexOf(Object wanted) {
        for (int i = 0; i < size; i++) if (wanted == null ? elements[i] == null : wanted.equals(elements[i])) return i;
        return -1;
    }

    // Every element is tested before any is removed, which matters when the test reads this list or throws.
    boolean $remove(Predicate test) {
        Object[] kept = new Object[size];
        int count = 0, changes = modCount;
        for (int i = 0; i < size && changes == modCount; i++) if (!test.test(elements[i])) kept[count++] = elements[i];
        if (changes != modCount) throw new ConcurrentModificationException();
        if (count == size) return false;
        elements = kept;
        size = count;
        modCount++;
        return true;
    }

    void forEach(Consumer<? super E> action) {
        int changes = modCount;
        super.forEach(action);
        if (changes != modCount) throw new ConcurrentModificationException();
    }

    void sort(Comparator<? super E> order) {
        Arrays.sort(elements, 0, size, (Comparator) order);
        modCount++;
    }
}

final class $#tIterator<E> implements Iterator<E> {
    private #t<E> list;
    private int next, modCount;
    private boolean mayRemove;
    $#tIterator(#t<E> list) { this.list = list; modCount = list.modCount; }
    boolean hasNext() { return next != list.size; }

    E next() {
        if (modCount != list.modCount) throw new ConcurrentModificationException();
        if (next >= list.size) throw new NoSuchElementException();
        mayRemove = true;
        return (E) list.elements[next++];
    }

    void remove() {
        if (!mayRemove) throw new IllegalStateException();
        if (modCount != list.modCount) throw new ConcurrentModificationException();
        list.remove(--next);
        mayRemove = false;
        modCount = list.modCount;
    }
}
//end

class Stack<E> extends Vector<E> {
    E push(E element) { add(element); return element; }
    E pop() { peek(); return remove(size - 1); }
    boolean empty() { return size == 0; }
    int search(Object wanted) { return contains(wanted) ? size - lastIndexOf(wanted) : -1; }
    Object clone() { Stack<E> copy = new Stack<>(); copy.addAll(this); return copy; }
    E peek() {
        if (size == 0) throw new EmptyStackException();
        return (E) elements[size - 1];
    }
}

// A ring in an array whose length is a power of two: both ends and `get` are quick, and no caller can tell.
class LinkedList<E> extends AbstractList<E> implements Deque<E>, Cloneable, Serializable {
    private Object[] ring = new Object[4];
    private int head, size;
    LinkedList() {}
    LinkedList(Collection<? extends E> elements) { addAll(elements); }
    private int slot(int index) { return head + index & ring.length - 1; }
    int size() { return size; }
    boolean isEmpty() { return size == 0; }
    E get(int index) { return (E) ring[slot($position(index, size - 1))]; }
    void clear() { ring = new Object[4]; head = size = 0; modCount++; }
    Object clone() { return new LinkedList<E>(this); }

    E set(int index, E element) {
        E old = get(index);
        ring[slot(index)] = element;
        return old;
    }

    void add(int index, E element) { insert($position(index, size), element); }
    E remove(int index) { return delete($position(index, size - 1)); }

    private void insert(int index, E element) {
        if (size == ring.length) {
            ring = (Object[]) $Support.resize(ring, 2 * size);
            System.arraycopy(ring, 0, ring, size, head);
        }
        if (index == 0) head = slot(-1);
        else for (int i = size; i > index; i--) ring[slot(i)] = ring[slot(i - 1)];
        ring[slot(index)] = element;
        size++;
        modCount++;
    }

    private E delete(int index) {
        E old = (E) ring[slot(index)];
        if (index == 0) head = slot(1);
        else for (int i = index + 1; i < size; i++) ring[slot(i - 1)] = ring[slot(i)];
        size--;
        modCount++;
        return old;
    }

    private int existing(int index) {
        if (size == 0) throw new NoSuchElementException();
        return index;
    }

    //each First:0 Last:size-1
    boolean offer#t(E element) { add#t(element); return true; }
    E remove#t() { return delete(existing(#W)); }
    E poll#t() { return size == 0 ? null : delete(#W); }
    E get#t() { return (E) ring[slot(existing(#W))]; }
    E peek#t() { return size == 0 ? null : (E) ring[slot(#W)]; }
    //end
    void addFirst(E element) { insert(0, element); }
    void addLast(E element) { insert(size, element); }
    boolean add(E element) { insert(size, element); return true; }
    boolean offer(E element) { return add(element); }
    E poll() { return pollFirst(); }
    E peek() { return peekFirst(); }
    E remove() { return removeFirst(); }
    E element() { return getFirst(); }
    void push(E element) { addFirst(element); }
    E pop() { return removeFirst(); }
    boolean removeFirstOccurrence(Object element) { return remove(element); }

    boolean removeLastOccurrence(Object element) {
        int index = lastIndexOf(element);
        if (index >= 0) delete(index);
        return index >= 0;
    }

    Iterator<E> descendingIterator() {
        return new $Cursor<E>(this, size) {
            boolean hasNext() { return hasPrevious(); }
            E next() { return previous(); }
        };
    }
}

class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E>, Cloneable, Serializable {
    private LinkedList<E> list = new LinkedList<>();
    ArrayDeque() {}
    ArrayDeque(int capacity) {}
    ArrayDeque(Collection<? extends E> elements) { addAll(elements); }
    int size() { return list.size; }
    void clear() { list.clear(); }
    ArrayDeque<E> clone() { return new ArrayDeque<E>(this); }
    //each First Last
    void add#t(E element) { list.add#t($Support.nonNull(element)); }
    boolean offer#t(E element) { return list.offer#t($Support.nonNull(element)); }
    //end
    //each removeFirst removeLast pollFirst pollLast getFirst getLast peekFirst peekLast poll peek remove element pop
    E #t() { return list.#t(); }
    //end
    boolean add(E element) { return offerLast(element); }
    boolean offer(E element) { return offerLast(element); }
    void push(E element) { addFirst(element); }
    boolean removeFirstOccurrence(Object element) { return remove(element); }
    boolean removeLastOccurrence(Object element) { return list.removeLastOccurrence(element); }
    Iterator<E> iterator() { return guarded(list.iterator()); }
    Iterator<E> descendingIterator() { return guarded(list.descendingIterator()); }

    // Whether Java notices a change during iteration depends on where in its array the elements happen to lie.
    private Iterator<E> guarded(Iterator<E> base) {
        $Cursor<E> cursor = ($Cursor<E>) base;
        return new Iterator<E>() {
            private Iterator<E> unchanged() {
                if (cursor.changes != list.modCount) throw $Support.unsupported("ArrayDeque.iterator() + add/remove");
                return cursor;
            }
            boolean hasNext() { return unchanged().hasNext(); }
            E next() { return unchanged().next(); }
            void remove() { unchanged().remove(); }
        };
    }
}

// A binary heap, laid out as Java's is, since iteration shows it.
class PriorityQueue<E> extends AbstractCollection<E> implements Queue<E>, Serializable {
    private ArrayList<E> heap = new ArrayList<>();
    private Comparator<? super E> order;
    PriorityQueue() {}
    PriorityQueue(int capacity) { this(capacity, null); }
    PriorityQueue(Comparator<? super E> order) { this.order = order; }
    PriorityQueue(int capacity, Comparator<? super E> order) {
        if (capacity < 1) throw new IllegalArgumentException();
        this.order = order;
    }
    PriorityQueue(Collection<? extends E> elements) {
        if (elements instanceof PriorityQueue queue) order = queue.order;
        if (elements instanceof SortedSet set) order = set.comparator();
        heap.addAll(List.copyOf(elements));
        arrange();
    }

    int size() { return heap.size; }
    void clear() { heap.clear(); }
    Comparator<? super E> comparator() { return order; }
    boolean add(E element) { return offer(element); }
    E peek() { return heap.size == 0 ? null : heap.get(0); }
    E poll() { return heap.size == 0 ? null : delete(0); }
    E element() { return heap.iterator().next(); }
    E remove() { element(); return poll(); }
    private void arrange() { for (int i = heap.size / 2 - 1; i >= 0; i--) sink(i, heap.elements[i]); }

    boolean offer(E element) {
        if (order == null) $Support.nonNull((Comparable) element);
        heap.add($Support.nonNull(element));
        rise(heap.size - 1, element);
        return true;
    }

    boolean remove(Object unwanted) {
        int index = heap.indexOf(unwanted);
        if (index >= 0) delete(index);
        return index >= 0;
    }

    boolean $remove(Predicate test) {
        boolean changed = heap.$remove(test);
        if (changed) arrange();
        return changed;
    }

    private E delete(int index) {
        E removed = heap.get(index), moved = heap.remove(heap.size - 1);
        if (index < heap.size && sink(index, moved) == index) rise(index, moved);
        return removed;
    }

    private void rise(int index, Object element) {
        Object[] slots = heap.elements;
        for (; index > 0 && $Order.by(order, element, slots[(index - 1) / 2]) < 0; index = (index - 1) / 2) {
            slots[index] = slots[(index - 1) / 2];
        }
        slots[index] = element;
    }

    private int sink(int index, Object element) {
        Object[] slots = heap.elements;
        for (int child; (child = 2 * index + 1) < heap.size; index = child) {
            if (child + 1 < heap.size && $Order.by(order, slots[child], slots[child + 1]) > 0) child++;
            if ($Order.by(order, element, slots[child]) <= 0) break;
            slots[index] = slots[child];
        }
        slots[index] = element;
        return index;
    }

    Iterator<E> iterator() {
        return new $Cursor<E>(heap, 0) {
            boolean hasNext() { return next < heap.size; }
            void remove() { throw $Support.unsupported("PriorityQueue.iterator().remove()"); }
        };
    }
}
