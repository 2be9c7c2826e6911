package java.util;

interface Comparator<T> {
    int compare(T a, T b);
    default Comparator<T> reversed() { return Collections.reverseOrder(this); }
    static <T extends Comparable<? super T>> Comparator<T> naturalOrder() { return $Orders.NATURAL; }
    static <T extends Comparable<? super T>> Comparator<T> reverseOrder() { return $Orders.REVERSE; }
    static <T> Comparator<T> nullsFirst(Comparator<? super T> order) { return new $NullOrder<T>(order, -1); }
    static <T> Comparator<T> nullsLast(Comparator<? super T> order) { return new $NullOrder<T>(order, 1); }

    static <T, U extends Comparable<? super U>> Comparator<T> comparing(Function<? super T, ? extends U> key) {
        $Support.nonNull(key);
        return (a, b) -> ((Comparable) key.apply(a)).compareTo(key.apply(b));
    }
    static <T, U> Comparator<T> comparing(Function<? super T, ? extends U> key, Comparator<? super U> order) {
        $Support.nonNull(key);
        $Support.nonNull(order);
        return (a, b) -> order.compare(key.apply(a), key.apply(b));
    }

    default Comparator<T> thenComparing(Comparator<? super T> second) {
        $Support.nonNull(second);
        return (a, b) -> {
            int order = compare(a, b);
            return order != 0 ? order : second.compare(a, b);
        };
    }
    default <U extends Comparable<? super U>> Comparator<T> thenComparing(Function<? super T, ? extends U> key) {
        return thenComparing(Comparator.<T, U>comparing(key));
    }
    default <U> Comparator<T> thenComparing(Function<? super T, ? extends U> key, Comparator<? super U> order) {
        return thenComparing(Comparator.<T, U>comparing(key, order));
    }

    //each int long double
    static <T> Comparator<T> comparing#T(To#TFunction<? super T> key) {
        $Support.nonNull(key);
        return (a, b) -> #W.compare(key.applyAs#T(a), key.applyAs#T(b));
    }
    default Comparator<T> thenComparing#T(To#TFunction<? super T> key) {
        return thenComparing(Comparator.<T>comparing#T(key));
    }
    //end
}

final class $Order<T> implements Comparator<T> {
    private Comparator<T> base;
    private boolean backwards;
    $Order(Comparator<T> base, boolean backwards) { this.base = base; this.backwards = backwards; }
    int compare(T a, T b) { return backwards ? by(base, b, a) : by(base, a, b); }
    Comparator<T> reversed() { return base != null ? base : backwards ? $Orders.NATURAL : $Orders.REVERSE; }
    // No comparator means the natural order.
    static int by(Comparator order, Object a, Object b) {
        return order == null ? ((Comparable) a).compareTo(b) : order.compare(a, b);
    }
}

final class $Orders {
    static final Comparator NATURAL = new $Order<Object>(null, false), REVERSE = new $Order<Object>(null, true);
    static Comparator reverse(Comparator order) {
        return order == null ? REVERSE : order instanceof $Order ? order.reversed() : new $Order<Object>(order, true);
    }
}

// Without a base, all that is not null is equal.
final class $NullOrder<T> implements Comparator<T> {
    private Comparator base;
    private int side;
    $NullOrder(Comparator base, int side) { this.base = base; this.side = side; }
    int compare(T a, T b) {
        return a == null ? (b == null ? 0 : side) : b == null ? -side : base == null ? 0 : base.compare(a, b);
    }
    Comparator<T> reversed() { return new $NullOrder<T>(base == null ? null : base.reversed(), -side); }
    Comparator<T> thenComparing(Comparator<? super T> second) {
        return new $NullOrder<T>(base == null ? $Support.nonNull(second) : base.thenComparing(second), side);
    }
}
