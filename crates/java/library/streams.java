package java.util.stream;

interface BaseStream<T, S extends BaseStream<T, S>> extends AutoCloseable {
    Iterator<T> iterator();
    Spliterator<T> spliterator();
    boolean isParallel();
    S sequential();
    S parallel();
    S unordered();
    S onClose(Runnable action);
    void close();
}

// What the four kinds of stream have in common. They only give types to a `$Stage`, which does the work.
abstract class $Pipeline<T, S extends BaseStream<T, S>> implements BaseStream<T, S> {
    private $Stage<T> stage;
    abstract S $around($Stage stage);
    Iterator<T> iterator() { return new $Advancing<T>(spliterator()); }
    Spliterator<T> spliterator() { return stage.spliterator(); }
    boolean isParallel() { return stage.head.isParallel; }
    S sequential() { stage.head.isParallel = false; return (S) this; }
    S parallel() { stage.head.isParallel = true; return (S) this; }
    S unordered() { return $around(stage.then(0, 0, new $Stage<T>())); }
    S onClose(Runnable action) { stage.onClose(action); return (S) this; }
    void close() { stage.close(); }
    S distinct() { return $around(stage.distinct()); }
    S sorted() { return $around(stage.sorted(null)); }
    S limit(long count) { return $around(stage.slice(0, checked(count))); }
    S skip(long count) { return count == 0 ? (S) this : $around(stage.slice(checked(count), -1)); }
    long count() { return stage.count(); }
    private static long checked(long count) {
        if (count < 0) throw new IllegalArgumentException("" + count);
        return count;
    }
}

class Stream<T> extends $Pipeline<T, Stream<T>> {
    private Stream($Stage stage) { this.stage = stage; }
    Stream<T> $around($Stage stage) { return new Stream<T>(stage); }
    static <T> Stream<T> $from(Spliterator source) { return new Stream<T>(new $Stage<T>(source)); }

    static <T> Stream<T> empty() { return Arrays.stream((T[]) new Object[0]); }
    static <T> Stream<T> of(T element) { return Arrays.stream((T[]) new Object[] {element}); }
    static <T> Stream<T> of(T... elements) { return Arrays.stream(elements); }
    static <T> Stream<T> ofNullable(T element) { return element == null ? Stream.<T>empty() : Stream.<T>of(element); }
    static <T> Stream<T> generate(Supplier<? extends T> supplier) { return $from($Series.<T>generate(supplier)); }
    static <T> Stream<T> iterate(T seed, UnaryOperator<T> step) { return $from(new $Series<T>(seed, null, step)); }
    static <T> Stream<T> iterate(T seed, Predicate<? super T> test, UnaryOperator<T> step) {
        return $from(new $Series<T>(seed, $Support.nonNull(test), step));
    }
    static <T> Stream<T> concat(Stream<? extends T> a, Stream<? extends T> b) {
        return new Stream<T>($Stage.concat(a, b));
    }

    interface Builder<T> extends Consumer<T> {
        default Builder<T> add(T element) { accept(element); return this; }
        Stream<T> build();
    }
    static <T> Builder<T> builder() {
        return new Builder<T>() {
            private ArrayList<T> all = new ArrayList<T>();
            void accept(T element) {
                if (all == null) throw new IllegalStateException();
                all.add(element);
            }
            Stream<T> build() {
                if (all == null) throw new IllegalStateException();
                Stream<T> stream = all.stream();
                all = null;
                return stream;
            }
        };
    }

    //each filter takeWhile dropWhile
    Stream<T> #t(Predicate<? super T> test) { return $around(stage.#t(test)); }
    //end
    Stream<T> peek(Consumer<? super T> action) { return $around(stage.peek(action)); }
    Stream<T> sorted(Comparator<? super T> order) { return $around(stage.sorted($Support.nonNull(order))); }
    <R> Stream<R> map(Function<? super T, ? extends R> function) { return new Stream<R>(stage.map(function)); }
    <R> Stream<R> flatMap(Function<? super T, ? extends Stream<? extends R>> function) {
        return new Stream<R>(stage.flatMap(function));
    }
    <R> Stream<R> mapMulti(BiConsumer<? super T, ? super Consumer<R>> function) {
        return new Stream<R>(stage.mapMulti((BiConsumer) function));
    }

    //each int long double
    #TStream mapTo#T(To#TFunction<? super T> function) { return new #TStream(stage.map(function::applyAs#T)); }
    #TStream flatMapTo#T(Function<? super T, ? extends #TStream> function) {
        return new #TStream(stage.flatMap(function));
    }
    #TStream mapMultiTo#T(BiConsumer<? super T, ? super #TConsumer> function) {
        $Support.nonNull(function);
        return new #TStream(stage.mapMulti((element, next) -> function.accept(element, (#TConsumer) next::accept)));
    }
    //end

    void forEach(Consumer<? super T> action) { stage.forEach(action); }
    void forEachOrdered(Consumer<? super T> action) { stage.forEach(action); }
    boolean anyMatch(Predicate<? super T> test) { return stage.has(test, true); }
    boolean allMatch(Predicate<? super T> test) { return !stage.has(test, false); }
    boolean noneMatch(Predicate<? super T> test) { return !stage.has(test, true); }
    Optional<T> findFirst() { return stage.find(null, true).toOptional(); }
    Optional<T> findAny() { return findFirst(); }
    Optional<T> min(Comparator<? super T> order) { return reduce(BinaryOperator.<T>minBy(order)); }
    Optional<T> max(Comparator<? super T> order) { return reduce(BinaryOperator.<T>maxBy(order)); }
    Optional<T> reduce(BinaryOperator<T> function) { return stage.reduce(new $Result(function)).toOptional(); }
    T reduce(T identity, BinaryOperator<T> function) { return (T) stage.reduce(new $Result(identity, function)).value; }
    <U> U reduce(U identity, BiFunction<U, ? super T, U> function, BinaryOperator<U> combiner) {
        $Support.nonNull(combiner);
        return (U) stage.reduce(new $Result(identity, function)).value;
    }

    List<T> toList() { return new $FixedList<T>(new $ArrayView<T>((T[]) toArray()), false); }
    Object[] toArray() { return stage.toList().toArray(); }
    <A> A[] toArray(IntFunction<A[]> generator) {
        $Support.nonNull(generator);
        ArrayList<T> all = stage.toList();
        A[] array = generator.apply(all.size);
        if (array.length != all.size) throw $Support.unsupported("toArray(n -> new T[" + array.length + "])");
        for (int i = 0; i < all.size; i++) array[i] = (A) all.elements[i];
        return array;
    }

    <R> R collect(Supplier<R> supplier, BiConsumer<R, ? super T> accumulator, BiConsumer<R, R> combiner) {
        $Support.nonNull(combiner);
        return (R) collect(Collector.$from(supplier, accumulator, null, null));
    }
    <R, A> R collect(Collector<? super T, A, R> collector) {
        $Support.nonNull(collector);
        stage.checkUnused();
        Object container = collector.$start();
        stage.forEach(element -> collector.$add(container, element));
        return (R) collector.$finish(container);
    }
}

//each int long double
abstract class $#TStream extends $Pipeline<#W, #TStream> {
    #TStream $around($Stage stage) { return new #TStream(stage); }
    static #TStream $from(Spliterator source) { return new #TStream(new $Stage<#W>(source)); }
    private static Predicate<#W> onBoxes(#TPredicate test) { return test::test; }
    private static Consumer<#W> onBoxes(#TConsumer action) { return action::accept; }
    private static UnaryOperator<#W> onBoxes(#TUnaryOperator function) { return function::applyAs#T; }
    private static BinaryOperator<#W> onBoxes(#TBinaryOperator function) { return function::applyAs#T; }

    static #TStream empty() { return Arrays.stream(new #t[0]); }
    static #TStream of(#t element) { return Arrays.stream(new #t[] {element}); }
    static #TStream of(#t... elements) { return Arrays.stream(elements); }
    static #TStream concat(#TStream a, #TStream b) { return new #TStream($Stage.concat(a, b)); }
    static #TStream generate(#TSupplier supplier) { return $from($Series.<#W>generate(supplier::getAs#T)); }
    static #TStream iterate(#t seed, #TUnaryOperator step) { return $from(new $Series<#W>(seed, null, onBoxes(step))); }
    static #TStream iterate(#t seed, #TPredicate test, #TUnaryOperator step) {
        return $from(new $Series<#W>(seed, onBoxes(test), onBoxes(step)));
    }

    interface #TMapMultiConsumer { void accept(#t element, #TConsumer next); }
    interface Builder extends #TConsumer {
        default Builder add(#t element) { accept(element); return this; }
        #TStream build();
    }
    static Builder builder() {
        Stream.Builder<#W> boxes = Stream.<#W>builder();
        return new Builder() {
            void accept(#t element) { boxes.accept(element); }
            #TStream build() { return new #TStream(boxes.build().stage); }
        };
    }

    #TStream filter(#TPredicate test) { return $around(stage.filter(onBoxes(test))); }
    #TStream takeWhile(#TPredicate test) { return $around(stage.takeWhile(onBoxes(test))); }
    #TStream dropWhile(#TPredicate test) { return $around(stage.dropWhile(onBoxes(test))); }
    #TStream peek(#TConsumer action) { return $around(stage.peek(onBoxes(action))); }
    #TStream distinct() { return $around(stage.distinct().then($Stage.DISTINCT | $Stage.SORTED, 0, new $Stage<#W>())); }
    #TStream map(#TUnaryOperator function) { return $around(stage.map(onBoxes(function))); }
    #TStream flatMap(#TFunction<? extends #TStream> function) { return $around(stage.flatMap(function::apply)); }
    #TStream mapMulti(#TMapMultiConsumer function) { return boxed().mapMultiTo#T(function::accept); }
    <U> Stream<U> mapToObj(#TFunction<? extends U> function) { return new Stream<U>(stage.map(function::apply)); }
    Stream<#W> boxed() { return new Stream<#W>(stage.then(0, 0, new $Stage<#W>())); }

    void forEach(#TConsumer action) { stage.forEach(onBoxes(action)); }
    void forEachOrdered(#TConsumer action) { forEach(action); }
    boolean anyMatch(#TPredicate test) { return stage.has(onBoxes(test), true); }
    boolean allMatch(#TPredicate test) { return !stage.has(onBoxes(test), false); }
    boolean noneMatch(#TPredicate test) { return !anyMatch(test); }
    Optional#T findFirst() { return Optional#T.$from(stage.find(null, true).toOptional()); }
    Optional#T findAny() { return findFirst(); }
    Optional#T min() { return reduce(Math::min); }
    Optional#T max() { return reduce(Math::max); }
    Optional#T reduce(#TBinaryOperator function) {
        return Optional#T.$from(stage.reduce(new $Result(onBoxes(function))).toOptional());
    }
    #t reduce(#t identity, #TBinaryOperator function) {
        return (#t) stage.reduce(new $Result(identity, onBoxes(function))).value;
    }
    <R> R collect(Supplier<R> supplier, Obj#TConsumer<R> accumulator, BiConsumer<R, R> combiner) {
        return new Stream<#W>(stage).<R>collect(supplier, accumulator::accept, combiner);
    }

    #TSummaryStatistics summaryStatistics() {
        #TSummaryStatistics statistics = new #TSummaryStatistics();
        forEach(statistics);
        return statistics;
    }
    OptionalDouble average() {
        #TSummaryStatistics statistics = summaryStatistics();
        return statistics.count == 0 ? OptionalDouble.empty() : OptionalDouble.of(statistics.getAverage());
    }

    #t[] toArray() {
        ArrayList<#W> all = stage.toList();
        #t[] array = new #t[all.size];
        for (int i = 0; i < array.length; i++) array[i] = (#t) all.elements[i];
        return array;
    }
    PrimitiveIterator.Of#T iterator() {
        Iterator<#W> boxes = super.iterator();
        return new PrimitiveIterator.Of#T() {
            boolean hasNext() { return boxes.hasNext(); }
            #t next#T() { return boxes.next(); }
        };
    }
}
//end

//each int long
abstract class $Whole#TStream extends $#TStream {
    static #TStream range(#t from, #t to) { return $from(new $#TRange<#W>(from, to, false, null)); }
    static #TStream rangeClosed(#t from, #t to) { return $from(new $#TRange<#W>(from, to, true, null)); }
    #t sum() { return (#t) stage.reduce(new $Result((#t) 0, (a, b) -> (#t) a + (#t) b)).value; }
    DoubleStream asDoubleStream() { return new DoubleStream(stage.map(element -> (double) element, $Stage.DISTINCT)); }
    DoubleStream mapToDouble(#TToDoubleFunction function) {
        return new DoubleStream(stage.map(function::applyAsDouble));
    }
}
//end

class IntStream extends $WholeIntStream {
    private IntStream($Stage stage) { this.stage = stage; }
    LongStream asLongStream() { return new LongStream(stage.map(element -> (long) element, 0)); }
    LongStream mapToLong(IntToLongFunction function) { return new LongStream(stage.map(function::applyAsLong)); }
}

class LongStream extends $WholeLongStream {
    private LongStream($Stage stage) { this.stage = stage; }
    IntStream mapToInt(LongToIntFunction function) { return new IntStream(stage.map(function::applyAsInt)); }
}

class DoubleStream extends $DoubleStream {
    private DoubleStream($Stage stage) { this.stage = stage; }
    double sum() { return summaryStatistics().getSum(); }
    IntStream mapToInt(DoubleToIntFunction function) { return new IntStream(stage.map(function::applyAsInt)); }
    LongStream mapToLong(DoubleToLongFunction function) { return new LongStream(stage.map(function::applyAsLong)); }
}

final class StreamSupport {
    private StreamSupport() {}
    static <T> Stream<T> stream(Spliterator<T> source, boolean isParallel) {
        Stream<T> stream = Stream.$from(source);
        return isParallel ? stream.parallel() : stream;
    }
}
