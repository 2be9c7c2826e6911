package java.util.function;

interface Supplier<T> { T get(); }
interface Consumer<T> { void accept(T value); }
interface BiConsumer<T, U> { void accept(T a, U b); }
interface BiFunction<T, U, R> { R apply(T a, U b); }
interface BiPredicate<T, U> { boolean test(T a, U b); }
interface UnaryOperator<T> extends Function<T, T> {}
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface BooleanSupplier { boolean getAsBoolean(); }

//each int:Int long:Long double:Double
interface #WSupplier { #t getAs#W(); }
interface #WConsumer { void accept(#t value); }
interface #WPredicate { boolean test(#t value); }
interface #WFunction<R> { R apply(#t value); }
interface #WUnaryOperator { #t applyAs#W(#t value); }
interface #WBinaryOperator { #t applyAs#W(#t a, #t b); }
interface To#WFunction<T> { #t applyAs#W(T value); }
interface To#WBiFunction<T, U> { #t applyAs#W(T a, U b); }
interface Obj#WConsumer<T> { void accept(T target, #t value); }
//end

//each long:Long double:Double
interface IntTo#WFunction { #t applyAs#W(int value); }
interface #WToIntFunction { int applyAsInt(#t value); }
//end
interface LongToDoubleFunction { double applyAsDouble(long value); }
interface DoubleToLongFunction { long applyAsLong(double value); }

interface Function<T, R> {
    R apply(T value);
    default <V> Function<V, R> compose(Function<? super V, ? extends T> first) {
        return ((Function) first).andThen(this);
    }
    default <V> Function<T, V> andThen(Function<? super R, ? extends V> second) {
        Function<T, R> first = this;
        $Support.nonNull(second);
        return new Function<T, V>() { V apply(T value) { return second.apply(first.apply(value)); } };
    }
}

interface Predicate<T> {
    boolean test(T value);
    default Predicate<T> negate() { return new $Choice<T>(this, null, null); }
    default Predicate<T> and(Predicate<? super T> other) { return new $Choice<T>(this, $Support.nonNull(other), null); }
    default Predicate<T> or(Predicate<? super T> other) { return new $Choice<T>(this, null, $Support.nonNull(other)); }
}

// `first && and`, or `first || or`, or with neither `!first`.
final class $Choice<T> implements Predicate<T> {
    private Predicate first, and, or;
    $Choice(Predicate first, Predicate and, Predicate or) { this.first = first; this.and = and; this.or = or; }
    boolean test(T value) {
        boolean holds = first.test(value);
        return and != null ? holds && and.test(value) : or != null ? holds || or.test(value) : !holds;
    }
}
