package java.util;

// Where a stream's elements come from. Nothing here is ever split.
interface Spliterator<T> {
    int DISTINCT = 1, SORTED = 4, ORDERED = 0x10, SIZED = 0x40, NONNULL = 0x100, IMMUTABLE = 0x400, CONCURRENT = 0x1000;
    int SUBSIZED = 0x4000;
    boolean tryAdvance(Consumer<? super T> action);
    Spliterator<T> trySplit();
    long estimateSize();
    int characteristics();
    default void forEachRemaining(Consumer<? super T> action) { while (tryAdvance(action)) {} }
    default long getExactSizeIfKnown() { return ($traits() & SIZED) != 0 ? estimateSize() : -1; }
    // The characteristics that change what a sequential stream does: DISTINCT, SORTED (naturally) and SIZED.
    default int $traits() { return characteristics(); }
}

final class Spliterators {
    private Spliterators() {}

    abstract static class AbstractSpliterator<T> implements Spliterator<T> {
        private long size;
        private int traits;
        protected AbstractSpliterator(long size, int traits) { this.size = size; this.traits = traits; }
        long estimateSize() { return size; }
        int $traits() { return traits; }
        int characteristics() { throw $Support.unsupported("Spliterator.characteristics"); }
        Spliterator<T> trySplit() { throw $Support.unsupported("Spliterator.trySplit"); }
    }

    static <T> Spliterator<T> spliterator(Collection<? extends T> items, int traits) {
        return new $Iterated<T>($Support.nonNull(items), null, 0, traits | Spliterator.SIZED);
    }
    static <T> Spliterator<T> spliterator(Iterator<? extends T> rest, long size, int traits) {
        return new $Iterated<T>(null, $Support.nonNull(rest), size, traits | Spliterator.SIZED);
    }
    static <T> Spliterator<T> spliteratorUnknownSize(Iterator<? extends T> rest, int traits) {
        return new $Iterated<T>(null, $Support.nonNull(rest), Long.MAX_VALUE, traits & ~Spliterator.SIZED);
    }
    static <T> Iterator<T> iterator(Spliterator<? extends T> source) { return new $Advancing<T>(source); }
}

// What an iterator gives. A collection is first looked at when the elements or their number are needed.
final class $Iterated<T> extends Spliterators.AbstractSpliterator<T> {
    private Collection items;
    private Iterator rest;
    private int changes;
    $Iterated(Collection items, Iterator rest, long size, int traits) {
        super(size, traits);
        this.items = items;
        this.rest = rest;
    }

    long estimateSize() {
        if (rest == null) {
            rest = items.iterator();
            size = items.size();
            changes = items.$changes();
        }
        return size;
    }

    boolean tryAdvance(Consumer<? super T> action) {
        if (rest == null) estimateSize();
        if (!rest.hasNext()) return false;
        action.accept((T) rest.next());
        if (items != null && changes != items.$changes()) throw new ConcurrentModificationException();
        return true;
    }
}

// Unless it may stop early, a stream notices a change of its ArrayList only after the last element.
final class $Listed<T> extends Spliterators.AbstractSpliterator<T> {
    private ArrayList<T> list;
    private int next, end = -1, changes;
    $Listed(ArrayList<T> list) { super(0, SIZED); this.list = list; }
    static Spliterator of(ArrayList list) { return new $Listed<Object>(list); }
    static Spliterator of(Vector list) { return new $Iterated<Object>(list, null, 0, SIZED); }

    long estimateSize() {
        if (end < 0) {
            end = list.size;
            changes = list.modCount;
        }
        return end - next;
    }

    boolean tryAdvance(Consumer<? super T> action) {
        if (end < 0) estimateSize();
        if (next >= end) return false;
        action.accept(next++ < list.size ? (T) list.elements[next - 1] : null);
        if (changes != list.modCount) throw new ConcurrentModificationException();
        return true;
    }

    void forEachRemaining(Consumer<? super T> action) {
        estimateSize();
        while (next < end) action.accept(next++ < list.size ? (T) list.elements[next - 1] : null);
        if (changes != list.modCount) throw new ConcurrentModificationException();
    }
}

// The numbers of a range, or what a function makes of them.
//each int long
final class $#TRange<T> extends Spliterators.AbstractSpliterator<T> {
    private #t next, end;
    // Whether `end` itself is still to come.
    private boolean isClosed;
    private #TFunction<?> function;
    $#TRange(#t from, #t end, boolean isClosed, #TFunction<?> function) {
        super(0, function == null ? DISTINCT | SORTED : 0);
        next = from;
        this.end = end;
        this.isClosed = isClosed && from <= end;
        this.function = function;
        if (estimateSize() >= 0) traits |= SIZED;
    }
    long estimateSize() { return next > end ? 0 : (long) end - next + (isClosed ? 1 : 0); }

    boolean tryAdvance(Consumer<? super T> action) {
        #t at = next;
        if (at < end) next++;
        else if (isClosed) isClosed = false;
        else return false;
        action.accept((T) (function == null ? (Object) at : function.apply(at)));
        return true;
    }
}
//end

// A seed and its successors: for ever, or while they pass a test.
final class $Series<T> extends Spliterators.AbstractSpliterator<T> {
    private T value;
    private Predicate<? super T> test;
    private UnaryOperator<T> step;
    private boolean hasBegun, hasEnded;
    $Series(T seed, Predicate<? super T> test, UnaryOperator<T> step) {
        super(Long.MAX_VALUE, 0);
        value = seed;
        this.test = test;
        this.step = $Support.nonNull(step);
    }

    boolean tryAdvance(Consumer<? super T> action) {
        if (hasEnded) return false;
        if (hasBegun) value = step.apply(value);
        hasBegun = true;
        if (test != null && (hasEnded = !test.test(value))) return false;
        action.accept(value);
        return true;
    }

    static <T> $Series<T> generate(Supplier<? extends T> supplier) {
        $Support.nonNull(supplier);
        $Series<T> series = new $Series<T>(null, null, last -> supplier.get());
        series.hasBegun = true;
        return series;
    }
}

final class $Joined<T> extends Spliterators.AbstractSpliterator<T> {
    private Spliterator<T> first, second;
    $Joined(Spliterator<T> first, Spliterator<T> second) {
        super(first.estimateSize() + second.estimateSize(), first.$traits() & second.$traits() & SIZED);
        if (size < 0) { size = Long.MAX_VALUE; traits = 0; }
        this.first = first;
        this.second = second;
    }

    boolean tryAdvance(Consumer<? super T> action) {
        if (first != null && first.tryAdvance(action)) return true;
        first = null;
        return second.tryAdvance(action);
    }

    void forEachRemaining(Consumer<? super T> action) {
        if (first != null) first.forEachRemaining(action);
        second.forEachRemaining(action);
    }
}

// An iterator over a source.
class $Advancing<T> implements Iterator<T>, Consumer<T> {
    private Spliterator<T> source;
    private T value;
    private boolean isReady;
    $Advancing(Spliterator source) { this.source = $Support.nonNull(source); }
    void accept(T value) { this.value = value; isReady = true; }
    boolean hasNext() { return isReady || source.tryAdvance(this) && isReady; }
    T next() {
        if (!hasNext()) throw new NoSuchElementException();
        isReady = false;
        return value;
    }
}

interface PrimitiveIterator<T, C> extends Iterator<T> {
    void forEachRemaining(C action);
    //each int long double
    interface Of#T extends PrimitiveIterator<#W, #TConsumer> {
        #t next#T();
        default #W next() { return next#T(); }
        default void forEachRemaining(#TConsumer action) { while (hasNext()) action.accept(next#T()); }
    }
    //end
}
