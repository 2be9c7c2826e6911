package java.util;

final class Optional<T> {
    private static final Optional<?> EMPTY = new Optional<>(null);
    private T value;
    private Optional(T value) { this.value = value; }
    static <T> Optional<T> empty() { return (Optional<T>) EMPTY; }
    static <T> Optional<T> of(T value) { return new Optional<T>($Support.nonNull(value)); }
    static <T> Optional<T> ofNullable(T value) { return value == null ? empty() : of(value); }
    boolean isPresent() { return value != null; }
    boolean isEmpty() { return value == null; }
    T orElse(T otherwise) { return value != null ? value : otherwise; }
    T orElseThrow() { return get(); }
    T orElseGet(Supplier<? extends T> otherwise) { return value != null ? value : otherwise.get(); }
    Stream<T> stream() { return Stream.ofNullable(value); }
    void ifPresent(Consumer<? super T> action) { if (value != null) action.accept(value); }
    void ifPresentOrElse(Consumer<? super T> action, Runnable otherwise) {
        if (value != null) action.accept(value);
        else otherwise.run();
    }
    <X extends Throwable> T orElseThrow(Supplier<? extends X> failure) throws X {
        if (value == null) throw failure.get();
        return value;
    }
    Optional<T> or(Supplier<? extends Optional<? extends T>> otherwise) {
        $Support.nonNull(otherwise);
        return value != null ? this : (Optional) $Support.nonNull(otherwise.get());
    }
    Optional<T> filter(Predicate<? super T> test) {
        $Support.nonNull(test);
        return value == null || test.test(value) ? this : empty();
    }
    <U> Optional<U> map(Function<? super T, ? extends U> function) {
        $Support.nonNull(function);
        return ofNullable(value == null ? null : function.apply(value));
    }
    <U> Optional<U> flatMap(Function<? super T, ? extends Optional<? extends U>> function) {
        $Support.nonNull(function);
        return (Optional) (value == null ? EMPTY : $Support.nonNull(function.apply(value)));
    }
    T get() {
        if (value == null) throw new NoSuchElementException("No value present");
        return value;
    }
    boolean equals(Object other) { return other instanceof Optional<?> that && $Support.equal(value, that.value); }
    int hashCode() { return $Support.hash(value); }
    String toString() { return value == null ? "Optional.empty" : "Optional[" + value + "]"; }
}

//each int long double
final class Optional#T {
    private static final Optional#T EMPTY = new Optional#T(Optional.EMPTY);
    private Optional<#W> box;
    private Optional#T(Optional box) { this.box = box; }
    static Optional#T empty() { return EMPTY; }
    static Optional#T of(#t value) { return new Optional#T(new Optional<#W>(value)); }
    static Optional#T $from(Optional box) { return box.value == null ? EMPTY : new Optional#T(box); }
    boolean isPresent() { return box.value != null; }
    boolean isEmpty() { return box.value == null; }
    #t getAs#T() { return box.get(); }
    #t orElseThrow() { return box.get(); }
    <X extends Throwable> #t orElseThrow(Supplier<? extends X> failure) throws X { return box.<X>orElseThrow(failure); }
    #t orElse(#t otherwise) { return isEmpty() ? otherwise : getAs#T(); }
    #t orElseGet(#TSupplier otherwise) { return isEmpty() ? otherwise.getAs#T() : getAs#T(); }
    #TStream stream() { return new #TStream(box.stream().stage); }
    void ifPresent(#TConsumer action) { if (isPresent()) action.accept(getAs#T()); }
    void ifPresentOrElse(#TConsumer action, Runnable otherwise) {
        if (isPresent()) action.accept(getAs#T());
        else otherwise.run();
    }
    boolean equals(Object other) { return other instanceof Optional#T that && box.equals(that.box); }
    int hashCode() { return box.hashCode(); }
    String toString() { return box.toString().replace("Optional", "Optional#T"); }
}
//end
