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
    void ifPresent(Consumer<? super T> action) { if (value != null) action.accept(value); }
    Optional<T> filter(Predicate<? super T> test) {
        $Support.nonNull(test);
        return value == null || test.test(value) ? this : empty();
    }
    <U> Optional<U> map(Function<? super T, ? extends U> function) {
        $Support.nonNull(function);
        return ofNullable(value == null ? null : function.apply(value));
    }
    T get() {
        if (value == null) throw new NoSuchElementException("No value present");
        return value;
    }
    boolean equals(Object other) { return other instanceof Optional<?> that && $Support.equal(value, that.value); }
    int hashCode() { return $Support.hash(value); }
    String toString() { return value == null ? "Optional.empty" : "Optional[" + value + "]"; }
}

//each int:Int double:Double
final class Optional#W {
    private static final Optional#W EMPTY = new Optional#W(null);
    private Optional<Object> box;
    private Optional#W(Object value) { box = Optional.ofNullable(value); }
    static Optional#W empty() { return EMPTY; }
    static Optional#W of(#t value) { return new Optional#W(value); }
    boolean isPresent() { return box.value != null; }
    boolean isEmpty() { return box.value == null; }
    #t getAs#W() { return (#t) box.get(); }
    #t orElseThrow() { return getAs#W(); }
    #t orElse(#t otherwise) { return isEmpty() ? otherwise : getAs#W(); }
    boolean equals(Object other) { return other instanceof Optional#W that && box.equals(that.box); }
    int hashCode() { return box.hashCode(); }
    String toString() { return box.toString().replace("Optional", "Optional#W"); }
}
//end
