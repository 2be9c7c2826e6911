package java.util.function;

interface Supplier<T> { T get(); }
interface BooleanSupplier { boolean getAsBoolean(); }

interface Consumer<T> {
    void accept(T value);
    default Consumer<T> andThen(Consumer<? super T> second) {
        $Support.nonNull(second);
        return value -> { accept(value); second.accept(value); };
    }
}

interface BiConsumer<T, U> {
    void accept(T a, U b);
    default BiConsumer<T, U> andThen(BiConsumer<? super T, ? super U> second) {
        $Support.nonNull(second);
        return (a, b) -> { accept(a, b); second.accept(a, b); };
    }
}

interface Function<T, R> {
    R apply(T value);
    static <T> Function<T, T> identity() { return value -> value; }
    default <V> Function<V, R> compose(Function<? super V, ? extends T> first) {
        return ((Function) first).andThen(this);
    }
    default <V> Function<T, V> andThen(Function<? super R, ? extends V> second) {
        $Support.nonNull(second);
        return value -> second.apply(apply(value));
    }
}

interface BiFunction<T, U, R> {
    R apply(T a, U b);
    default <V> BiFunction<T, U, V> andThen(Function<? super R, ? extends V> second) {
        $Support.nonNull(second);
        return (a, b) -> second.apply(apply(a, b));
    }
}

interface UnaryOperator<T> extends Function<T, T> {
    static <T> UnaryOperator<T> identity() { return value -> value; }
}

interface BinaryOperator<T> extends BiFunction<T, T, T> {
    //each min:<= max:>=
    static <T> BinaryOperator<T> #tBy(Comparator<? super T> order) {
        $Support.nonNull(order);
        return (a, b) -> order.compare(a, b) #W 0 ? a : b;
    }
    //end
}

interface Predicate<T> {
    boolean test(T value);
    static <T> Predicate<T> not(Predicate<? super T> test) { return (Predicate<T>) test.negate(); }
    static <T> Predicate<T> isEqual(Object to) { return value -> to == null ? value == null : to.equals(value); }
    default Predicate<T> negate() { return value -> !test(value); }
    //each and:&& or:||
    default Predicate<T> #t(Predicate<? super T> other) {
        $Support.nonNull(other);
        return value -> test(value) #W other.test(value);
    }
    //end
}

interface BiPredicate<T, U> {
    boolean test(T a, U b);
    default BiPredicate<T, U> negate() { return (a, b) -> !test(a, b); }
    //each and:&& or:||
    default BiPredicate<T, U> #t(BiPredicate<? super T, ? super U> other) {
        $Support.nonNull(other);
        return (a, b) -> test(a, b) #W other.test(a, b);
    }
    //end
}

//each int long double
interface #TSupplier { #t getAs#T(); }
interface #TFunction<R> { R apply(#t value); }
interface #TBinaryOperator { #t applyAs#T(#t a, #t b); }
interface To#TFunction<T> { #t applyAs#T(T value); }
interface To#TBiFunction<T, U> { #t applyAs#T(T a, U b); }
interface Obj#TConsumer<T> { void accept(T target, #t value); }

interface #TConsumer {
    void accept(#t value);
    default #TConsumer andThen(#TConsumer second) {
        $Support.nonNull(second);
        return value -> { accept(value); second.accept(value); };
    }
}

interface #TPredicate {
    boolean test(#t value);
    default #TPredicate negate() { return value -> !test(value); }
    default #TPredicate or(#TPredicate other) { return negate().and(other.negate()).negate(); }
    default #TPredicate and(#TPredicate other) {
        $Support.nonNull(other);
        return value -> test(value) && other.test(value);
    }
}

interface #TUnaryOperator {
    #t applyAs#T(#t value);
    static #TUnaryOperator identity() { return value -> value; }
    default #TUnaryOperator compose(#TUnaryOperator first) { return first.andThen(this); }
    default #TUnaryOperator andThen(#TUnaryOperator second) {
        $Support.nonNull(second);
        return value -> second.applyAs#T(applyAs#T(value));
    }
}
//end

//each long double
interface IntTo#TFunction { #t applyAs#T(int value); }
interface #TToIntFunction { int applyAsInt(#t value); }
//end
interface LongToDoubleFunction { double applyAsDouble(long value); }
interface DoubleToLongFunction { long applyAsLong(double value); }
