package java.util.stream;

// One operation of a stream, of any of the four kinds; numbers travel in boxes. Since a stream is used only once, a
// stage holds the state of its run too. The source pushes each element through all the stages before it takes another.
class $Stage<T> implements Consumer<Object> {
    static final int DISTINCT = Spliterator.DISTINCT, SORTED = Spliterator.SORTED, SIZED = Spliterator.SIZED;
    // The trait of a stream that may stop before its source is empty.
    static final int SHORT = 1 << 20;

    private $Stage head, before, after;
    // Takes what this stage gives: `after`, or the action of `forEach`.
    Consumer<Object> next;
    private int traits;
    private boolean isUsed;
    // Only the head has these.
    private Spliterator<Object> source;
    private Runnable closer;
    private boolean isParallel;

    $Stage() {}
    $Stage(Spliterator source) {
        head = this;
        this.source = source;
        traits = source.$traits() & (DISTINCT | SORTED | SIZED);
    }

    void accept(Object element) { next.accept(element); }
    // No more elements will come.
    void end() { if (after != null) after.end(); }
    // Whether no more elements are wanted.
    boolean isDone() { return after != null && after.isDone(); }
    // How many elements a SIZED stage gives.
    long size() { return before == null ? source.estimateSize() : before.size(); }

    void checkUnused() {
        if (isUsed) throw new IllegalStateException("stream has already been operated upon or closed");
    }

    $Stage then(int lost, int gained, $Stage stage) {
        checkUnused();
        isUsed = true;
        next = after = stage;
        stage.head = head;
        stage.before = this;
        stage.traits = traits & ~lost | gained;
        return stage;
    }

    // Begins a terminal operation. What a parallel stream does may depend on its threads.
    void open() {
        checkUnused();
        isUsed = true;
        if (head.source == null) throw new IllegalStateException("source already consumed or closed");
        if (head.isParallel) $Support.unspecified();
    }

    void run(Consumer action) {
        next = action;
        Spliterator<Object> source = head.source;
        if ((traits & SHORT) == 0) source.forEachRemaining(head.next);
        else while (!head.isDone() && source.tryAdvance(head.next)) {}
        head.end();
    }

    void onClose(Runnable second) {
        checkUnused();
        $Support.nonNull(second);
        Runnable first = head.closer;
        head.closer = first == null ? second : () -> {
            try (AutoCloseable last = second::run) {
                first.run();
            } catch (Exception thrown) {
                throw (RuntimeException) thrown;
            }
        };
    }

    void close() {
        isUsed = true;
        source = null;
        Runnable closer = head.closer;
        head.closer = null;
        if (closer != null) closer.run();
    }

    $Stage filter(Predicate<? super T> test) {
        $Support.nonNull(test);
        return then(SIZED, 0, new $Stage<T>() {
            void accept(Object element) { if (test.test((T) element)) next.accept(element); }
        });
    }

    $Stage map(Function<? super T, ?> function) { return map(function, DISTINCT | SORTED); }
    $Stage map(Function<? super T, ?> function, int lost) {
        $Support.nonNull(function);
        return then(lost, 0, new $Stage<T>() {
            void accept(Object element) { next.accept(function.apply((T) element)); }
        });
    }

    $Stage peek(Consumer<? super T> action) {
        $Support.nonNull(action);
        return map(element -> { action.accept(element); return element; }, 0);
    }

    $Stage mapMulti(BiConsumer<? super T, Consumer<Object>> function) {
        $Support.nonNull(function);
        return then(DISTINCT | SORTED | SIZED, 0, new $Stage<T>() {
            void accept(Object element) { function.accept((T) element, next); }
        });
    }

    $Stage flatMap(Function<? super T, ?> function) {
        $Support.nonNull(function);
        return then(DISTINCT | SORTED | SIZED, 0, new $Stage<T>() {
            private boolean mayStop;
            boolean isDone() { mayStop = true; return super.isDone(); }
            void accept(Object element) {
                try ($Pipeline inner = ($Pipeline) function.apply((T) element)) {
                    if (inner == null) return;
                    inner.sequential();
                    if (!mayStop) inner.stage.forEach(next);
                    else for (Spliterator rest = inner.spliterator(); !isDone() && rest.tryAdvance(next); ) {}
                }
            }
        });
    }

    // A limit of -1 is none.
    $Stage slice(long skip, long limit) {
        return then(0, limit < 0 ? 0 : SHORT, new $Stage<T>() {
            private long skipped, given;
            boolean isDone() { return given == limit || super.isDone(); }
            long size() { return Math.min(Math.max(super.size() - skip, 0), limit < 0 ? Long.MAX_VALUE : limit); }
            void accept(Object element) {
                if (skipped < skip) skipped++;
                else if (given != limit) { given++; next.accept(element); }
            }
        });
    }

    $Stage takeWhile(Predicate<? super T> test) {
        $Support.nonNull(test);
        return then(SIZED, SHORT, new $Stage<T>() {
            private boolean hasFailed;
            boolean isDone() { return hasFailed || super.isDone(); }
            void accept(Object element) {
                hasFailed = hasFailed || !test.test((T) element);
                if (!hasFailed) next.accept(element);
            }
        });
    }

    $Stage dropWhile(Predicate<? super T> test) {
        $Support.nonNull(test);
        boolean[] hasFailed = {false};
        return filter(element -> hasFailed[0] || (hasFailed[0] = !test.test(element)));
    }

    // Sorted elements are compared only with the one before, and so not hashed.
    $Stage distinct() {
        if ((traits & DISTINCT) != 0) return then(SIZED, 0, new $Stage<T>());
        boolean isSorted = (traits & SORTED) != 0;
        Collection<Object> seen = isSorted ? new ArrayList<Object>() : new HashSet<Object>();
        $Stage stage = filter(element -> {
            if (isSorted && seen.contains(element)) return false;
            if (isSorted) seen.clear();
            return seen.add(element);
        });
        stage.traits |= DISTINCT;
        return stage;
    }

    $Stage sorted(Comparator<? super T> order) {
        if (order == null && (traits & SORTED) != 0) return then(0, 0, new $Stage<T>());
        return then(SORTED, order == null ? SORTED : 0, new $Stage<T>() {
            private ArrayList<T> all = new ArrayList<T>();
            private boolean mayStop;
            boolean isDone() { mayStop = true; return false; }
            void accept(Object element) { all.add((T) element); }
            void end() {
                all.sort(order);
                for (int i = 0; i < all.size && !(mayStop && super.isDone()); i++) next.accept(all.elements[i]);
                super.end();
            }
        });
    }

    void forEach(Consumer<? super T> action) {
        $Support.nonNull(action);
        open();
        run(action);
    }

    ArrayList<T> toList() {
        ArrayList<T> all = new ArrayList<T>();
        forEach(all::add);
        return all;
    }

    long count() {
        open();
        if ((traits & SIZED) != 0) return size();
        long[] count = {0};
        run(element -> count[0]++);
        return count[0];
    }

    $Result reduce($Result result) {
        $Support.nonNull(result.function);
        forEach(result);
        return result;
    }

    // The first element for which the test gives `wanted`; with no test, the first of all.
    $Result find(Predicate<? super T> test, boolean wanted) {
        $Result result = new $Result(null);
        $Stage last = new $Stage<T>() {
            boolean isDone() { return result.isPresent; }
            void accept(Object element) {
                if (!result.isPresent && (test == null || test.test((T) element) == wanted)) result.accept(element);
            }
        };
        open();
        after = last;
        traits |= SHORT;
        run(last);
        return result;
    }

    boolean has(Predicate<? super T> test, boolean wanted) { return find($Support.nonNull(test), wanted).isPresent; }

    // All that one element of the source turns into is computed together, and then waits its turn.
    Spliterator<T> spliterator() {
        open();
        if (before == null) return (Spliterator) source;
        return new Spliterators.AbstractSpliterator<T>(0, traits) {
            private LinkedList<T> waiting;
            private boolean hasEnded;
            long estimateSize() { return $Stage.this.size(); }

            boolean tryAdvance(Consumer<? super T> action) {
                if (waiting == null) {
                    waiting = new LinkedList<T>();
                    next = element -> waiting.add((T) element);
                }
                while (waiting.size == 0) {
                    if (hasEnded) return false;
                    if (hasEnded = head.isDone() || !head.source.tryAdvance(head.next)) head.end();
                }
                action.accept(waiting.poll());
                return true;
            }

            void forEachRemaining(Consumer<? super T> action) {
                if (waiting == null && !hasEnded) run(action);
                else super.forEachRemaining(action);
                hasEnded = true;
            }
        };
    }

    static $Stage concat($Pipeline first, $Pipeline second) {
        $Support.nonNull(first);
        $Support.nonNull(second);
        $Stage stage = new $Stage<Object>(new $Joined<Object>(first.spliterator(), second.spliterator()));
        stage.isParallel = first.isParallel() || second.isParallel();
        stage.onClose(first::close);
        stage.onClose(second::close);
        return stage;
    }
}

// What a function has made of the elements so far. Without an identity, that starts as the first element.
final class $Result implements Consumer<Object> {
    private BiFunction function;
    private Object value;
    private boolean isPresent;
    $Result(BiFunction function) { this.function = function; }
    $Result(Object identity, BiFunction function) { this(function); accept(identity); }
    void accept(Object element) { value = isPresent ? function.apply(value, element) : element; isPresent = true; }
    Optional toOptional() { return isPresent ? Optional.of(value) : Optional.empty(); }
}
