package java.util.concurrent;

// There is one thread, so these are plain classes.

interface Callable<V> { V call() throws Exception; }
interface ConcurrentMap<K, V> extends Map<K, V> {}

class ConcurrentHashMap<K, V> extends $Table<K, V> implements ConcurrentMap<K, V> {
    // Before there is a table, the length that it is to have.
    private int limit;
    // Java has rearranged a crowded bucket in a way that is not followed here.
    private boolean isCrowded;
    ConcurrentHashMap() {}
    ConcurrentHashMap(Map<? extends K, ? extends V> others) { limit = 16; putAll(others); }
    ConcurrentHashMap(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException();
        limit = HashMap.powerOfTwo((int) (1 + Math.max(capacity, 1) / 0.75f));
    }

    static <K> Set<K> newKeySet() { return new $Keys<K>(new ConcurrentHashMap<K, Object>(), true); }
    int $bucket(int hash) { return (hash ^ hash >>> 16) & table.length - 1; }
    void $changedSince(int changes, Object first) { if (first != table) throw $Support.unsupported("ConcurrentHashMap.iterator() + put"); }

    void putAll(Map<? extends K, ? extends V> others) {
        int wanted = HashMap.powerOfTwo(others.size() + others.size() / 2 + 1);
        if (table == null) resize(Math.max(limit, wanted));
        while (wanted > limit) resize(2 * table.length);
        super.putAll(others);
    }

    void $link($Node<K, V> node) {
        if (table == null) resize(limit > 0 ? limit : 16);
        $Node<K, V> last = table[$bucket(node.hash)];
        for (int chained = 2; last != null && last.next != null; last = last.next) isCrowded |= ++chained >= 8;
        if (last == null) prepend(node);
        else last.next = node;
        if (size + 1 >= limit) resize(2 * table.length);
    }

    // The last nodes of a bucket that stay together keep their order. The others go before them, one by one.
    private void resize(int length) {
        $Node<K, V>[] old = table == null ? new $Node[0] : table;
        table = new $Node[length];
        limit = length - length / 4;
        for ($Node<K, V> first : old) {
            $Node<K, V> run = first;
            for ($Node<K, V> node = first; node != null; node = node.next) if ($bucket(node.hash) != $bucket(run.hash)) run = node;
            if (run != null) table[$bucket(run.hash)] = run;
            for ($Node<K, V> node = first, next; node != run; node = next) {
                next = node.next;
                prepend(node);
            }
        }
    }

    $Node<K, V> $after($Node<K, V> node) {
        if (isCrowded) throw $Support.unsupported("ConcurrentHashMap.iterator() + TreeNode");
        int bucket = node == null ? 0 : $bucket(node.hash) + 1;
        for (node = node == null ? null : node.next; node == null && table != null && bucket < table.length; ) node = table[bucket++];
        return node;
    }
}

// Its iterators go through the elements that it had when they were made.
class CopyOnWriteArrayList<E> extends AbstractList<E> implements RandomAccess, Cloneable, Serializable {
    private ArrayList<E> list = new ArrayList<>();
    CopyOnWriteArrayList() {}
    CopyOnWriteArrayList(Collection<? extends E> elements) { list.addAll(elements); }
    CopyOnWriteArrayList(E[] elements) { this(Arrays.asList(elements)); }
    int size() { return list.size; }
    E get(int index) { return index >= 0 && index < size() ? list.get(index) : (E) toArray()[index]; }
    E set(int index, E element) { get(index); return list.set(index, element); }
    void add(int index, E element) { list.add(index, element); }
    E remove(int index) { get(index); return list.remove(index); }
    boolean remove(Object element) { return list.remove(element); }
    boolean addIfAbsent(E element) { return !contains(element) && add(element); }
    boolean $remove(Predicate test) { return list.$remove(test); }
    void replaceAll(UnaryOperator<E> function) { list.replaceAll(function); }
    Object clone() { return new CopyOnWriteArrayList<E>(this); }
    Iterator<E> iterator() { return listIterator(); }
    ListIterator<E> listIterator(int index) { return new $FixedIterator<E>(new ArrayList<E>(list).listIterator(index)); }
}

class CopyOnWriteArraySet<E> extends AbstractSet<E> implements Serializable {
    private CopyOnWriteArrayList<E> list = new CopyOnWriteArrayList<>();
    CopyOnWriteArraySet() {}
    CopyOnWriteArraySet(Collection<? extends E> elements) { addAll(elements); }
    int size() { return list.size(); }
    boolean add(E element) { return list.addIfAbsent(element); }
    boolean remove(Object element) { return list.remove(element); }
    boolean $remove(Predicate test) { return list.$remove(test); }
    Iterator<E> iterator() { return list.iterator(); }
}

enum TimeUnit {
    NANOSECONDS(1), MICROSECONDS(1000), MILLISECONDS(1_000_000), SECONDS(1_000_000_000), MINUTES(60_000_000_000L),
    HOURS(3_600_000_000_000L), DAYS(86_400_000_000_000L);
    private long nanos;
    TimeUnit(long nanos) { this.nanos = nanos; }
    //each Nanos:NANOSECONDS Micros:MICROSECONDS Millis:MILLISECONDS Seconds:SECONDS Minutes:MINUTES Hours:HOURS Days:DAYS
    long to#t(long amount) { return #W.convert(amount, this); }
    //end
    long convert(long amount, TimeUnit unit) {
        if (unit.nanos <= nanos) return amount / (nanos / unit.nanos);
        long factor = unit.nanos / nanos, most = Long.MAX_VALUE / factor;
        return amount > most ? Long.MAX_VALUE : amount < -most ? Long.MIN_VALUE : amount * factor;
    }
}

class TimeoutException extends Exception {
    TimeoutException() {}
    TimeoutException(String message) { this.message = message; }
}

package java.util.concurrent.atomic;

//each Int:int Long:long Boolean:boolean Reference:V
interface $Holds#t<V> {
    #W get();
    void set(#W value);
    default #W getAndSet(#W value) { #W old = get(); set(value); return old; }
    default boolean compareAndSet(#W expected, #W value) {
        if (get() != expected) return false;
        set(value);
        return true;
    }
}
//end

//each int long
interface $Updates#T extends $Holds#T<Object> {
    default #t updateAndGet(#TUnaryOperator function) { set(function.applyAs#T(get())); return get(); }
    default #t getAndUpdate(#TUnaryOperator function) { return getAndSet(function.applyAs#T(get())); }
    default #t accumulateAndGet(#t other, #TBinaryOperator function) { set(function.applyAs#T(get(), other)); return get(); }
}
//end

//each int long
class Atomic#W extends Number implements $Updates#T {
    private #t value;
    Atomic#W() {}
    Atomic#W(#t value) { this.value = value; }
    #t get() { return value; }
    void set(#t value) { this.value = value; }
    #t addAndGet(#t amount) { return value += amount; }
    #t getAndAdd(#t amount) { return getAndSet(value + amount); }
    #t incrementAndGet() { return ++value; }
    #t getAndIncrement() { return value++; }
    #t decrementAndGet() { return --value; }
    #t getAndDecrement() { return value--; }
    int intValue() { return (int) value; }
    long longValue() { return value; }
    float floatValue() { return value; }
    double doubleValue() { return value; }
    String toString() { return String.valueOf(value); }
}
//end

class AtomicBoolean implements $HoldsBoolean<Object>, Serializable {
    private boolean value;
    AtomicBoolean() {}
    AtomicBoolean(boolean value) { this.value = value; }
    boolean get() { return value; }
    void set(boolean value) { this.value = value; }
    String toString() { return String.valueOf(value); }
}

class AtomicReference<V> implements $HoldsReference<V>, Serializable {
    private V value;
    AtomicReference() {}
    AtomicReference(V value) { this.value = value; }
    V get() { return value; }
    void set(V value) { this.value = value; }
    V updateAndGet(UnaryOperator<V> function) { return value = function.apply(value); }
    V getAndUpdate(UnaryOperator<V> function) { return getAndSet(function.apply(value)); }
    V accumulateAndGet(V other, BinaryOperator<V> function) { return value = function.apply(value, other); }
    String toString() { return String.valueOf(value); }
}

package java.util.concurrent.locks;

interface Lock {
    void lock();
    boolean tryLock();
    void unlock();
}

class ReentrantLock implements Lock, Serializable {
    private int holds;
    ReentrantLock() {}
    ReentrantLock(boolean isFair) {}
    void lock() { holds++; }
    boolean tryLock() { holds++; return true; }
    boolean isLocked() { return holds > 0; }
    int getHoldCount() { return holds; }
    void unlock() {
        if (holds == 0) throw new IllegalMonitorStateException();
        holds--;
    }
}
