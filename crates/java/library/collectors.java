package java.util.stream;

interface Collector<T, A, R> {
    enum Characteristics { CONCURRENT, UNORDERED, IDENTITY_FINISH }
    Supplier<A> supplier();
    BiConsumer<A, T> accumulator();
    BinaryOperator<A> combiner();
    Function<A, R> finisher();
    Set<Characteristics> characteristics();

    // The library calls these, and its own collectors define them directly.
    default Object $start() { return supplier().get(); }
    default void $add(Object container, Object element) { accumulator().accept((A) container, (T) element); }
    default Object $finish(Object container) {
        if (characteristics().contains(Characteristics.IDENTITY_FINISH)) return container;
        return finisher().apply((A) container);
    }

    static <T, R> Collector<T, R, R> of(
            Supplier<R> supplier, BiConsumer<R, T> accumulator, BinaryOperator<R> combiner, Characteristics... traits) {
        return $from(supplier, accumulator, $Support.nonNull(combiner), null).having(traits);
    }
    static <T, A, R> Collector<T, A, R> of(Supplier<A> supplier, BiConsumer<A, T> accumulator,
            BinaryOperator<A> combiner, Function<A, R> finisher, Characteristics... traits) {
        return $from(supplier, accumulator, $Support.nonNull(combiner), $Support.nonNull(finisher)).having(traits);
    }
    static $Collector $from(Supplier supplier, BiConsumer accumulator, BinaryOperator combiner, Function finisher) {
        return new $Collector($Support.nonNull(supplier), $Support.nonNull(accumulator), combiner, finisher);
    }
}

// No finisher is the identity. Nothing is split, so the collectors of `Collectors` have no combiner.
class $Collector implements Collector<Object, Object, Object> {
    private Supplier supplier;
    private BiConsumer accumulator;
    private BinaryOperator combiner;
    private Function finisher;
    private Set<Characteristics> traits;
    $Collector() {}
    $Collector(Supplier supplier, BiConsumer accumulator, BinaryOperator combiner, Function finisher) {
        this.supplier = supplier;
        this.accumulator = accumulator;
        this.combiner = combiner;
        this.finisher = finisher;
    }

    Collector having(Characteristics[] given) {
        traits = new TreeSet<Characteristics>(Arrays.asList(given));
        if (traits.contains(Characteristics.IDENTITY_FINISH)) finisher = null;
        if (finisher == null) traits.add(Characteristics.IDENTITY_FINISH);
        return this;
    }

    Object $start() { return supplier.get(); }
    void $add(Object container, Object element) { accumulator.accept(container, element); }
    Object $finish(Object container) { return finisher == null ? container : finisher.apply(container); }
    Supplier<Object> supplier() { return this::$start; }
    BiConsumer<Object, Object> accumulator() { return this::$add; }
    Function<Object, Object> finisher() { return this::$finish; }
    BinaryOperator<Object> combiner() {
        if (combiner != null) return combiner;
        return (a, b) -> { throw $Support.unsupported("Collector.combiner"); };
    }
    Set<Characteristics> characteristics() {
        if (traits == null) throw $Support.unsupported("Collector.characteristics");
        return Collections.unmodifiableSet(traits);
    }
}

final class Collectors {
    private Collectors() {}
    private static Collector of(Supplier supplier, BiConsumer accumulator, Function finisher) {
        return new $Collector(supplier, accumulator, null, finisher);
    }
    // Hands `downstream` whatever the accumulator makes of the elements.
    private static Collector before(Collector downstream, BiConsumer accumulator) {
        return of(downstream::$start, accumulator, downstream::$finish);
    }
    private static Collector then(Collector first, Function finisher) {
        $Support.nonNull(finisher);
        return of(first::$start, first::$add, container -> finisher.apply(first.$finish(container)));
    }
    private static Supplier newMap() { return () -> new HashMap<Object, Object>(); }
    private static Supplier newConcurrentMap() { return () -> new ConcurrentHashMap<Object, Object>(); }

    static <T, C extends Collection<T>> Collector<T, ?, C> toCollection(Supplier<C> supplier) {
        return of(supplier, (items, element) -> ((Collection) items).add(element), null);
    }
    //each List:ArrayList Set:HashSet
    static <T> Collector<T, ?, #t<T>> to#t() { return Collectors.<T, #t<T>>toCollection(() -> new #W<T>()); }
    static <T> Collector<T, ?, #t<T>> toUnmodifiable#t() { return then(to#t(), items -> #t.copyOf((#t<T>) items)); }
    //end

    static Collector<CharSequence, ?, String> joining() { return joining(""); }
    static Collector<CharSequence, ?, String> joining(CharSequence separator) { return joining(separator, "", ""); }
    static Collector<CharSequence, ?, String> joining(CharSequence separator, CharSequence start, CharSequence end) {
        return new $Collector() {
            Object $start() { return new StringJoiner(separator, start, end); }
            void $add(Object joiner, Object part) { ((StringJoiner) joiner).add((CharSequence) part); }
            Object $finish(Object joiner) { return joiner.toString(); }
        };
    }

    static <T, A, R, RR> Collector<T, A, RR> collectingAndThen(Collector<T, A, R> first, Function<R, RR> finisher) {
        return then(first, finisher);
    }
    static <T, U, A, R> Collector<T, ?, R> mapping(
            Function<? super T, ? extends U> function, Collector<? super U, A, R> downstream) {
        return before(downstream, (container, element) -> downstream.$add(container, function.apply((T) element)));
    }
    static <T, A, R> Collector<T, ?, R> filtering(Predicate<? super T> test, Collector<? super T, A, R> downstream) {
        return before(downstream, (container, element) -> {
            if (test.test((T) element)) downstream.$add(container, element);
        });
    }
    static <T, U, A, R> Collector<T, ?, R> flatMapping(
            Function<? super T, ? extends Stream<? extends U>> function, Collector<? super U, A, R> downstream) {
        return before(downstream, (container, element) -> {
            try (Stream<Object> inner = (Stream) function.apply((T) element)) {
                if (inner != null) inner.sequential().forEach(part -> downstream.$add(container, part));
            }
        });
    }

    static <T> Collector<T, ?, Long> counting() {
        return of(() -> new long[1], (count, element) -> ((long[]) count)[0]++, count -> ((long[]) count)[0]);
    }
    //each int long double
    static <T> Collector<T, ?, #TSummaryStatistics> summarizing#T(To#TFunction<? super T> function) {
        return new $Collector() {
            Object $start() { return new #TSummaryStatistics(); }
            void $add(Object sums, Object element) { ((#TConsumer) sums).accept(function.applyAs#T((T) element)); }
        };
    }
    static <T> Collector<T, ?, #W> summing#T(To#TFunction<? super T> function) {
        return then(Collectors.<T>summarizing#T(function), sums -> (#t) ((#TSummaryStatistics) sums).getSum());
    }
    static <T> Collector<T, ?, Double> averaging#T(To#TFunction<? super T> function) {
        return then(Collectors.<T>summarizing#T(function), sums -> ((#TSummaryStatistics) sums).getAverage());
    }
    //end

    //each min max
    static <T> Collector<T, ?, Optional<T>> #tBy(Comparator<? super T> order) {
        return Collectors.<T>reducing(BinaryOperator.<T>#tBy(order));
    }
    //end
    private static Collector results(Supplier supplier) {
        return of(supplier, (it, element) -> (($Result) it).accept(element), it -> (($Result) it).value);
    }
    static <T> Collector<T, ?, Optional<T>> reducing(BinaryOperator<T> function) {
        return then(results(() -> new $Result(function)), value -> Optional.ofNullable(value));
    }
    static <T> Collector<T, ?, T> reducing(T identity, BinaryOperator<T> function) {
        return results(() -> new $Result(identity, function));
    }
    static <T, U> Collector<T, ?, U> reducing(
            U identity, Function<? super T, ? extends U> mapper, BinaryOperator<U> function) {
        return Collectors.<T, U, Object, U>mapping(mapper, (Collector) reducing(identity, function));
    }

    private static Collector groups(Function classifier, Supplier maps, Collector downstream) {
        Function<Object, Object> start = key -> downstream.$start();
        return new $Collector() {
            Object $start() { return maps.get(); }
            void $add(Object map, Object element) {
                Object key = classifier.apply(element);
                if (key == null) throw new NullPointerException("element cannot be mapped to a null key");
                downstream.$add(((Map) map).computeIfAbsent(key, start), element);
            }
            Object $finish(Object map) {
                ((Map) map).replaceAll((key, container) -> downstream.$finish(container));
                return map;
            }
        };
    }

    // With nothing to merge them, two values for a key are an error.
    private static Collector entries(Function keys, Function values, BiFunction merge, Supplier maps) {
        return of(maps, (map, element) -> {
            Object key = keys.apply(element), value = values.apply(element), old = null;
            if (merge != null) ((Map) map).merge(key, value, merge);
            else old = ((Map) map).putIfAbsent(key, $Support.nonNull(value));
            if (old == null) return;
            throw new IllegalStateException(
                "Duplicate key " + key + " (attempted merging values " + old + " and " + value + ")");
        }, null);
    }

    //each groupingBy:Map groupingByConcurrent:ConcurrentMap
    static <T, K> Collector<T, ?, #W<K, List<T>>> #t(Function<? super T, ? extends K> classifier) {
        return groups(classifier, new#W(), toList());
    }
    static <T, K, A, D> Collector<T, ?, #W<K, D>> #t(
            Function<? super T, ? extends K> classifier, Collector<? super T, A, D> downstream) {
        return groups(classifier, new#W(), downstream);
    }
    static <T, K, D, A, M extends #W<K, D>> Collector<T, ?, M> #t(
            Function<? super T, ? extends K> classifier, Supplier<M> maps, Collector<? super T, A, D> downstream) {
        return groups(classifier, maps, downstream);
    }
    //end

    //each Map ConcurrentMap
    static <T, K, U> Collector<T, ?, #t<K, U>> to#t(
            Function<? super T, ? extends K> keys, Function<? super T, ? extends U> values) {
        return entries(keys, values, null, new#t());
    }
    static <T, K, U> Collector<T, ?, #t<K, U>> to#t(
            Function<? super T, ? extends K> keys, Function<? super T, ? extends U> values, BinaryOperator<U> merge) {
        return entries(keys, values, $Support.nonNull(merge), new#t());
    }
    static <T, K, U, M extends #t<K, U>> Collector<T, ?, M> to#t(Function<? super T, ? extends K> keys,
            Function<? super T, ? extends U> values, BinaryOperator<U> merge, Supplier<M> maps) {
        return entries(keys, values, $Support.nonNull(merge), maps);
    }
    //end

    private static Collector unmodifiable(Collector maps) { return then(maps, map -> Map.copyOf((Map) map)); }
    static <T, K, U> Collector<T, ?, Map<K, U>> toUnmodifiableMap(
            Function<? super T, ? extends K> keys, Function<? super T, ? extends U> values) {
        return unmodifiable(entries(keys, values, null, newMap()));
    }
    static <T, K, U> Collector<T, ?, Map<K, U>> toUnmodifiableMap(
            Function<? super T, ? extends K> keys, Function<? super T, ? extends U> values, BinaryOperator<U> merge) {
        return unmodifiable(entries(keys, values, $Support.nonNull(merge), newMap()));
    }

    // Two collectors side by side. Each takes every element or, if there is a test, its part of them.
    private static Collector both(Collector first, Collector second, Predicate test, BiFunction merge) {
        return new $Collector() {
            Object $start() { return new Object[] {first.$start(), second.$start()}; }
            void $add(Object pair, Object element) {
                boolean isFirst = test == null || test.test(element);
                if (isFirst) first.$add(((Object[]) pair)[0], element);
                if (!isFirst || test == null) second.$add(((Object[]) pair)[1], element);
            }
            Object $finish(Object pair) {
                return merge.apply(first.$finish(((Object[]) pair)[0]), second.$finish(((Object[]) pair)[1]));
            }
        };
    }
    static <T, R1, R2, R> Collector<T, ?, R> teeing(Collector<? super T, ?, R1> first,
            Collector<? super T, ?, R2> second, BiFunction<? super R1, ? super R2, R> merge) {
        return both(first, second, null, merge);
    }
    static <T> Collector<T, ?, Map<Boolean, List<T>>> partitioningBy(Predicate<? super T> test) {
        return Collectors.<T, List<T>, Object>partitioningBy(test, (Collector) toList());
    }
    static <T, D, A> Collector<T, ?, Map<Boolean, D>> partitioningBy(
            Predicate<? super T> test, Collector<? super T, A, D> downstream) {
        return both(downstream, downstream, $Support.nonNull(test), (passed, failed) -> {
            Map<Object, Object> parts = new LinkedHashMap<Object, Object>();
            parts.put(false, failed);
            parts.put(true, passed);
            return new $FixedMap<Object, Object>(parts, false);
        });
    }
}
