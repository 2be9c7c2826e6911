package org.assertj.core.data;

class Offset<T extends Number> {
    final T value;
    final boolean strict;
    private Offset(T value, boolean strict) {
        if (strict && !(value.doubleValue() > 0)) throw new IllegalArgumentException("A strict offset value should be greater than zero");
        if (!(value.doubleValue() >= 0)) throw new IllegalArgumentException("An offset value should be greater than or equal to zero");
        this.value = value;
        this.strict = strict;
    }
    static <T extends Number> Offset<T> offset(T value) { return new Offset<T>(value, false); }
    static <T extends Number> Offset<T> strictOffset(T value) { return new Offset<T>(value, true); }
}

class Percentage {
    final double value;
    private Percentage(double value) { this.value = value; }
    static Percentage withPercentage(double value) { return new Percentage(value); }
    String toString() { return (value % 1 == 0 ? "" + (int) value : "" + value) + "%"; }
}

class MapEntry<K, V> implements Map.Entry<K, V> {
    final K key;
    final V value;
    private MapEntry(K key, V value) { this.key = key; this.value = value; }
    static <K, V> MapEntry<K, V> entry(K key, V value) { return new MapEntry<K, V>(key, value); }
    K getKey() { return key; }
    V getValue() { return value; }
    V setValue(V value) { throw new UnsupportedOperationException(); }
    boolean equals(Object other) { return other instanceof Map.Entry<?, ?> entry && Objects.deepEquals(key, entry.getKey()) && Objects.deepEquals(value, entry.getValue()); }
    int hashCode() { return Objects.hashCode(key) ^ Objects.hashCode(value); }
    String toString() { return "MapEntry[key=" + $Assert.shown(key) + ", value=" + $Assert.shown(value) + "]"; }
}

package org.assertj.core.groups;

class Tuple {
    private Object[] values;
    Tuple(Object... values) { this.values = values; }
    static Tuple tuple(Object... values) { return new Tuple(values); }
    boolean equals(Object other) { return other instanceof Tuple tuple && Arrays.deepEquals(values, tuple.values); }
    int hashCode() { return Arrays.deepHashCode(values); }
    String toString() { return "(" + $Match.joined(Arrays.asList(values), ", ", $Assert::shown) + ")"; }
}

package org.assertj.core.api;

class Assertions {
    protected Assertions() {}
    static <T> ObjectAssert<T> assertThat(T actual) { return new ObjectAssert<T>().of(actual); }
    static <T> ObjectAssert<T> assertThatObject(T actual) { return new ObjectAssert<T>().of(actual); }
    static <T extends Comparable<? super T>> ComparableAssert<T> assertThat(T actual) { return new ComparableAssert<T>().of(actual); }
    //each boolean byte short char int long float double
    static #WAssert assertThat(#t actual) { return new #WAssert().of(actual); }
    static #WAssert assertThat(#W actual) { return new #WAssert().of(actual); }
    static #TArrayAssert assertThat(#t[] actual) { return new #TArrayAssert().of(actual); }
    //end
    //each BigDecimal BigInteger String Throwable
    static #tAssert assertThat(#t actual) { return new #tAssert().of(actual); }
    //end
    static <E> ListAssert<E> assertThat(E[] actual) { return new ListAssert<E>().of(actual); }
    static <E> ListAssert<E> assertThat(Iterable<? extends E> actual) { return new ListAssert<E>().of(actual); }
    static <E> ListAssert<E> assertThat(Stream<? extends E> actual) { return new ListAssert<E>().of(actual == null ? null : actual.toList()); }
    static ListAssert<Integer> assertThat(IntStream actual) { return new ListAssert<Integer>().of(actual == null ? null : actual.boxed().toList()); }
    static <K, V> MapAssert<K, V> assertThat(Map<K, V> actual) { return new MapAssert<K, V>().of(actual); }
    static <T> OptionalAssert<T> assertThat(Optional<T> actual) { return new OptionalAssert<T>().of(actual); }

    static ThrowableAssert assertThatCode(ThrowableAssert.ThrowingCallable code) { return assertThat(catchThrowable(code)); }
    static ThrowableAssert assertThatThrownBy(ThrowableAssert.ThrowingCallable code) { return assertThatCode(code).wasThrown(); }
    static ThrowableTypeAssert assertThatExceptionOfType(Class<? extends Throwable> type) { return new ThrowableTypeAssert(type); }
    //each IllegalArgument IllegalState NullPointer IO
    static ThrowableTypeAssert assertThat#tException() { return new ThrowableTypeAssert(#tException.class); }
    //end
    static NotThrownAssert assertThatNoException() { return new NotThrownAssert(); }
    static Throwable catchThrowable(ThrowableAssert.ThrowingCallable code) {
        try { code.call(); } catch (Throwable thrown) { return thrown; }
        return null;
    }

    static <T> T fail(String message) { $Runner.assertions++; throw new AssertionError(message, null); }
    static <T> T fail(String format, Object... values) { return fail(String.format(format, values)); }
    static <T> T failBecauseExceptionWasNotThrown(Class<? extends Throwable> type) { return fail(type.getSimpleName() + " should have been thrown"); }

    //each Byte Short Integer Long Float Double BigDecimal BigInteger
    static Offset<#t> within(#t value) { return Offset.offset(value); }
    static Offset<#t> byLessThan(#t value) { return Offset.strictOffset(value); }
    //end
    //each Float Double
    static Offset<#t> offset(#t value) { return Offset.offset(value); }
    static Offset<#t> withPrecision(#t value) { return Offset.offset(value); }
    //end
    static Percentage withinPercentage(double value) { return new Percentage(value); }
    static <K, V> MapEntry<K, V> entry(K key, V value) { return MapEntry.entry(key, value); }
    static Tuple tuple(Object... values) { return new Tuple(values); }
}

// What an editor may import in its place.
//each ClassTypes InterfaceTypes
class AssertionsFor#t extends Assertions {}
//end

// S is the class itself, so that calls can be chained. In a message, each % stands for the next value.
abstract class $Assert<S, A> {
    private A actual;
    private String label = "", replacement;

    private S of(A actual) { this.actual = actual; return (S) this; }
    private <T extends $Assert<?, ?>> T handOver(T other) { other.label = label; other.replacement = replacement; return other; }
    private A present() { isNotNull(); return actual; }

    private S check(boolean holds, String pattern, Object... values) {
        if ($Checks.count(holds)) return (S) this;
        throw new AssertionError(worded(pattern, values), null);
    }

    // The same for a failure that an editor shows as a difference.
    private S compare(boolean holds, String pattern, Object... values) {
        if ($Checks.count(holds)) return (S) this;
        throw replacement == null ? new org.opentest4j.AssertionFailedError(worded(pattern, values)) : new AssertionError(worded(pattern, values), null);
    }

    private S expect(boolean holds, String relation, Object other, String end) { return holds ? check(true, "") : check(false, "\nExpecting:\n <%>\n" + relation + ":\n <%>" + end, actual, other); }

    private String worded(String pattern, Object[] values) {
        String text = label.isEmpty() ? "" : "[" + label + "] ";
        if (replacement != null) return text + replacement;
        int start = 0;
        for (Object value : values) {
            int at = pattern.indexOf('%', start);
            text += pattern.substring(start, at) + shown(value);
            start = at + 1;
        }
        return text + pattern.substring(start);
    }

    private static Object unquoted(String text) { return new StringBuilder(text); }

    private static String shown(Object value) {
        if (value instanceof String) return "\"" + value + "\"";
        if (value instanceof Character) return "'" + value + "'";
        if (value instanceof Class<?> type) return $Runner.canonicalName(type);
        if (value instanceof Map<?, ?> map) {
            try { map = new TreeMap<Object, Object>(map); } catch (RuntimeException unsorted) {}
            return "{" + $Match.joined(Arrays.asList(map.entrySet().toArray()), ", ", it -> shown(((Map.Entry<?, ?>) it).getKey()) + "=" + shown(((Map.Entry<?, ?>) it).getValue())) + "}";
        }
        if (!(value instanceof Collection) && !$Runner.isArray(value)) return value + (value instanceof Long ? "L" : value instanceof Float ? "f" : "");
        List<Object> items = Arrays.asList($Runner.items(value));
        String line = $Match.joined(items, ", ", $Assert::shown);
        boolean isLong = line.length() >= 78 && (value instanceof Collection || value instanceof Object[]);
        return "[" + (isLong ? $Match.joined(items, ",\n    ", $Assert::shown) : line) + "]";
    }

    private static boolean has(List<?> items, Object wanted) { return indexOf(items, wanted) >= 0; }
    private static int indexOf(List<?> items, Object wanted) {
        for (int i = 0; i < items.size(); i++) if (Objects.deepEquals(items.get(i), wanted)) return i;
        return -1;
    }

    //each as describedAs
    S #t(String format, Object... values) { label = values.length == 0 ? format : String.format(format, values); return (S) this; }
    //end
    //each withFailMessage overridingErrorMessage
    S #t(String format, Object... values) { replacement = values.length == 0 ? format : String.format(format, values); return (S) this; }
    //end

    private S equal(boolean holds, Object expected) {
        String pattern = "\nExpecting:\n <%>\nto be equal to:\n <%>\nbut was not.";
        if (holds || !shown(actual).equals(shown(expected))) return compare(holds, pattern, actual, expected);
        return compare(false, pattern, identified(actual), identified(expected));
    }
    private static String identified(Object value) { return value == null ? null : shown(value) + " (" + value.getClass().getSimpleName() + "@" + Integer.toHexString(System.identityHashCode(value)) + ")"; }

    S isEqualTo(Object expected) { return equal(Objects.deepEquals(actual, expected), expected); }
    S isNotEqualTo(Object other) { return expect(!Objects.deepEquals(actual, other), "not to be equal to", other, "\n"); }
    void isNull() { isEqualTo((Object) null); }
    S isNotNull() { return check(actual != null, "\nExpecting actual not to be null"); }
    S isSameAs(Object expected) { return check(actual == expected, "\nExpecting:\n <%>\nand actual:\n <%>\nto refer to the same object", expected, actual); }
    S isNotSameAs(Object other) { return check(actual != other, "\nExpected not same:<%>", actual); }
    S isIn(Object... values) { return isIn(Arrays.asList(values)); }
    S isIn(Iterable<?> values) { return expect(has(Arrays.asList($Runner.items(values)), actual), "to be in", values, "\n"); }
    S isNotIn(Object... values) { return isNotIn(Arrays.asList(values)); }
    S isNotIn(Iterable<?> values) { return expect(!has(Arrays.asList($Runner.items(values)), actual), "not to be in", values, "\n"); }
    S hasToString(String expected) { return check(present().toString().equals(expected), "\nExpecting actual's toString() to return:\n  <%>\nbut was:\n  <%>", expected, actual); }
    S isNotInstanceOf(Class<?> type) { return check(!type.isInstance(present()), "\nExpecting:\n <%>\nnot to be an instance of:<%>", actual instanceof Throwable ? actual + "\n" : actual, type); }
    S satisfies(Consumer<A> requirements) { requirements.accept(actual); return (S) this; }

    S hasSameHashCodeAs(Object other) {
        int own = present().hashCode(), wanted = other.hashCode();
        return check(own == wanted, "\nExpecting\n  <%>\nto have the same hash code as:\n  <%>\nbut actual hash code is\n  <%>\nwhile expected hash code was:\n  <%>", actual, other, own, wanted);
    }

    S isInstanceOf(Class<?> type) {
        String pattern = "\nExpecting:\n  <%>\nto be an instance of:\n  <%>\nbut was";
        if (type.isInstance(present())) return (S) this;
        return actual instanceof Throwable ? check(false, pattern + ":\n  <%>", actual, type, actual + "\n") : check(false, pattern + " instance of:\n  <%>", actual, type, actual.getClass());
    }

    S isExactlyInstanceOf(Class<?> type) {
        String pattern = "\nExpecting:\n <%>\nto be exactly an instance of:\n <%>\nbut was";
        if (present().getClass() == type) return (S) this;
        return actual instanceof Throwable ? check(false, pattern + ":\n <%>", actual, type, actual + "\n") : check(false, pattern + " an instance of:\n <%>", actual, type, actual.getClass());
    }

    S matches(Predicate<? super A> test, String name) { return check(test.test(actual), "\nExpecting:\n  <%>\nto match '%' predicate.", actual, unquoted(name)); }
    S matches(Predicate<? super A> test) {
        return check(test.test(actual), "\nExpecting:\n  <%>\nto match given predicate.\n\nYou can use 'matches(Predicate p, String description)' to have a better error message\n"
            + "For example:\n  assertThat(player).matches(p -> p.isRookie(), \"is rookie\");\nwill give an error message looking like:\n\nExpecting:\n  <player>\nto match 'is rookie' predicate", actual);
    }
}

abstract class $ObjectAssert<S, A> extends $Assert<S, A> {
    <R> ObjectAssert<R> extracting(Function<? super A, R> part) { return handOver(new ObjectAssert<R>().of(part.apply(actual))); }
    S returns(Object expected, Function<A, ?> part) { handOver(new ObjectAssert<Object>().of(part.apply(actual))).isEqualTo(expected); return (S) this; }
}

class ObjectAssert<A> extends $ObjectAssert<ObjectAssert<A>, A> {}
class ComparableAssert<A> extends $OrderAssert<ComparableAssert<A>, A> {}

class BooleanAssert extends $Assert<BooleanAssert, Boolean> {
    BooleanAssert isTrue() { return isNotNull().isEqualTo(true); }
    BooleanAssert isFalse() { return isNotNull().isEqualTo(false); }
}

abstract class $OrderAssert<S, A> extends $ObjectAssert<S, A> {
    private int order(A other) { return ((Comparable<A>) present()).compareTo(other); }
    S isEqualByComparingTo(A other) { return equal(order(other) == 0, other); }
    S isLessThan(A other) { return expect(order(other) < 0, "to be less than", other, " "); }
    S isLessThanOrEqualTo(A other) { return expect(order(other) <= 0, "to be less than or equal to", other, " "); }
    S isGreaterThan(A other) { return expect(order(other) > 0, "to be greater than", other, " "); }
    S isGreaterThanOrEqualTo(A other) { return expect(order(other) >= 0, "to be greater than or equal to", other, " "); }
    S isBetween(A least, A most) { return check(order(least) >= 0 && order(most) <= 0, "\nExpecting:\n <%>\nto be between:\n [%, %]", actual, least, most); }
    S isStrictlyBetween(A least, A most) { return check(order(least) > 0 && order(most) < 0, "\nExpecting:\n <%>\nto be between:\n ]%, %[", actual, least, most); }
}

abstract class $NumberAssert<S, A extends Number> extends $OrderAssert<S, A> {
    abstract A $of(int value);
    abstract A $distance(A other);
    S isZero() { return isEqualByComparingTo($of(0)); }
    S isOne() { return isEqualByComparingTo($of(1)); }
    S isNotZero() { return expect(order($of(0)) != 0, "not to be equal to", $of(0), "\n"); }
    S isPositive() { return isGreaterThan($of(0)); }
    S isNegative() { return isLessThan($of(0)); }
    S isNotPositive() { return isLessThanOrEqualTo($of(0)); }
    S isNotNegative() { return isGreaterThanOrEqualTo($of(0)); }

    S isCloseTo(A expected, Offset<A> offset) {
        if (present().equals(expected)) return (S) this;
        int excess = ((Comparable<A>) $distance(expected)).compareTo(offset.value);
        return check(offset.strict ? excess < 0 : excess <= 0, "\nExpecting:\n  <%>\nto be close to:\n  <%>\nby less than <%> but difference was <%>.\n(a difference of exactly <%> being considered "
            + (offset.strict ? "invalid)" : "valid)"), actual, expected, offset.value, $distance(expected), offset.value);
    }

    S isCloseTo(A expected, Percentage share) {
        if (present().equals(expected)) return (S) this;
        double distance = $distance(expected).doubleValue();
        return check(distance <= Math.abs(share.value * expected.doubleValue() / 100), "\nExpecting:\n  <%>\nto be close to:\n  <%>\nby less than % but difference was %.\n(a difference of exactly % being considered valid)",
            actual, expected, share, unquoted(distance / expected.doubleValue() * 100 + "%"), share);
    }
}

class CharacterAssert extends $OrderAssert<CharacterAssert, Character> {}

// The overloads let a narrower number stand for the value.
//each byte short int long float double
abstract class $#WAssert extends $NumberAssert<#WAssert, #W> {
    #W $of(int value) { return (#t) value; }
    #W $distance(#W other) { return (#t) Math.abs(actual - other); }
    #WAssert isEqualTo(#t expected) { return isNotNull().isEqualTo((Object) expected); }
    #WAssert isNotEqualTo(#t other) { return isNotNull().isNotEqualTo((Object) other); }
    #WAssert isLessThan(#t other) { return isLessThan((#W) other); }
    #WAssert isLessThanOrEqualTo(#t other) { return isLessThanOrEqualTo((#W) other); }
    #WAssert isGreaterThan(#t other) { return isGreaterThan((#W) other); }
    #WAssert isGreaterThanOrEqualTo(#t other) { return isGreaterThanOrEqualTo((#W) other); }
    #WAssert isCloseTo(#t expected, Offset<#W> offset) { return isCloseTo((#W) expected, offset); }
    #WAssert isCloseTo(#t expected, Percentage share) { return isCloseTo((#W) expected, share); }
}
//end

//each Byte Short Long
class #tAssert extends $#tAssert {}
//end

class IntegerAssert extends $IntegerAssert {
    IntegerAssert isEqualTo(long expected) { return expected == (int) expected ? isEqualTo((int) expected) : isEqualTo((Object) expected); }
}

//each float double
class #WAssert extends $#WAssert {
    #WAssert isEqualTo(#t expected, Offset<#W> offset) { return isCloseTo(expected, offset); }
    #WAssert isNaN() { return isEqualTo(#W.NaN); }
    #WAssert isNotNaN() { return isNotEqualTo(#W.NaN); }
}
//end

//each BigDecimal:String BigInteger:long
class #tAssert extends $NumberAssert<#tAssert, #t> {
    #t $of(int value) { return #t.valueOf(value); }
    #t $distance(#t other) { return actual.subtract(other).abs(); }
    #tAssert isEqualTo(#W expected) { return isEqualTo(new #t("" + expected)); }
    #tAssert isEqualByComparingTo(String other) { return isEqualByComparingTo(new #t(other)); }
}
//end

class StringAssert extends $OrderAssert<StringAssert, String> {
    void isEmpty() { check(present().isEmpty(), "\nExpecting empty but was:<%>", actual); }
    void isNullOrEmpty() { check(actual == null || actual.isEmpty(), "\nExpecting null or empty but was:<%>", actual); }
    StringAssert isNotEmpty() { return check(!present().isEmpty(), "\nExpecting actual not to be empty"); }
    StringAssert isBlank() { return check(actual == null || actual.isBlank(), "\nExpecting blank but was:<%>", actual); }
    StringAssert isNotBlank() { return check(actual != null && !actual.isBlank(), "\nExpecting not blank but was:<%>", actual); }
    StringAssert hasSize(int size) { return check(present().length() == size, "\nExpected size:<%> but was:<%> in:\n<%>", size, actual.length(), actual); }
    StringAssert startsWith(CharSequence part) { return expect(present().startsWith(part.toString()), "to start with", part, "\n"); }
    StringAssert endsWith(CharSequence part) { return expect(present().endsWith(part.toString()), "to end with", part, "\n"); }
    StringAssert doesNotContain(CharSequence part) { return expect(!present().contains(part), "not to contain", part, "\n"); }
    StringAssert containsIgnoringCase(CharSequence part) { return expect(present().toLowerCase().contains(part.toString().toLowerCase()), "to contain", part, "\n (ignoring case)"); }
    StringAssert matches(CharSequence pattern) { return check(present().matches(pattern.toString()), "\nExpecting:\n %\nto match pattern:\n %", actual, pattern); }

    StringAssert isEqualToIgnoringCase(String expected) {
        return compare(actual == null ? expected == null : actual.equalsIgnoreCase(expected), "\nExpecting:\n <%>\nto be equal to:\n <%>\nignoring case considerations", actual, expected);
    }

    StringAssert contains(CharSequence... parts) {
        if (parts.length == 1) return expect(present().contains(parts[0]), "to contain", parts[0], " ");
        Set<Object> missing = new LinkedHashSet<>();
        for (CharSequence part : parts) if (!present().contains(part)) missing.add(part);
        return check(missing.isEmpty(), "\nExpecting:\n <%>\nto contain:\n <%>\nbut could not find:\n <%>\n ", actual, parts, missing);
    }
}

class OptionalAssert<T> extends $Assert<OptionalAssert<T>, Optional<T>> {
    //each isPresent isNotEmpty
    OptionalAssert<T> #t() { return check(present().isPresent(), "\nExpecting Optional to contain a value but it was empty."); }
    //end
    //each isEmpty isNotPresent
    OptionalAssert<T> #t() { return check(present().isEmpty(), "\nExpecting an empty Optional but was containing value: <%>.", actual.orElse(null)); }
    //end
    OptionalAssert<T> hasValue(T expected) { return contains(expected); }
    ObjectAssert<T> get() { return handOver(new ObjectAssert<T>().of(isPresent().actual.get())); }

    OptionalAssert<T> contains(T expected) {
        check(present().isPresent(), "\nExpecting Optional to contain:\n  <%>\nbut was empty.", expected);
        return compare(Objects.deepEquals(actual.get(), expected), "\nExpecting:\n  <%>\nto contain:\n  <%>\nbut did not.", actual, expected);
    }
}

// Where AssertJ prints a stack trace, this prints its first line.
class ThrowableAssert extends $ObjectAssert<ThrowableAssert, Throwable> {
    interface ThrowingCallable { void call() throws Throwable; }
    private ThrowableAssert wasThrown() { return check(actual != null, "\nExpecting code to raise a throwable."); }
    private StringAssert text() { return handOver(new StringAssert().of(present().getMessage())); }
    void doesNotThrowAnyException() { check(actual == null, "\nExpecting code not to raise a throwable but caught\n  <%>", actual + "\n"); }
    ThrowableAssert hasNoCause() { return check(present().getCause() == null, "\nExpecting exception without cause, but cause was:<%>", actual.getCause()); }
    ThrowableAssert hasMessage(String format, Object... values) { return hasMessage(String.format(format, values)); }
    //each Containing:contains StartingWith:startsWith EndingWith:endsWith
    ThrowableAssert hasMessage#t(String part) { text().#W(part); return this; }
    //end

    ThrowableAssert hasMessage(String expected) {
        return compare(Objects.equals(present().getMessage(), expected), "\nExpecting message to be:\n  <%>\nbut was:\n  <%>\n\nThrowable that failed the check:\n\n%\n", expected, actual.getMessage(), actual);
    }

    ThrowableAssert hasMessageMatching(String pattern) {
        String text = present().getMessage();
        return check(text != null && text.matches(pattern), "\nExpecting message:\n  <%>\nto match regex:\n  <%>\nbut did not.\n\nThrowable that failed the check:\n\n%\n", text, pattern, actual);
    }

    ThrowableAssert hasCauseInstanceOf(Class<? extends Throwable> type) {
        String pattern = "\nExpecting a throwable with cause being an instance of:\n <%>\nbut ";
        check(present().getCause() != null, pattern + "current throwable has no cause.", type);
        return check(type.isInstance(actual.getCause()), pattern + "was an instance of:\n <%>", type, actual.getCause().getClass());
    }
}

class NotThrownAssert {
    void isThrownBy(ThrowableAssert.ThrowingCallable code) { Assertions.assertThatCode(code).doesNotThrowAnyException(); }
}

class ThrowableTypeAssert {
    private Class<?> type;
    private ThrowableAssert thrown;
    private ThrowableTypeAssert(Class<?> type) { this.type = type; }
    private String label = "";
    ThrowableTypeAssert as(String format, Object... values) { label = values.length == 0 ? format : String.format(format, values); return this; }
    ThrowableTypeAssert isThrownBy(ThrowableAssert.ThrowingCallable code) { thrown = Assertions.assertThatCode(code).as(label).wasThrown().isInstanceOf(type); return this; }
    ThrowableTypeAssert isNotInstanceOf(Class<?> other) { thrown.isNotInstanceOf(other); return this; }
    ThrowableTypeAssert withMessage(String format, Object... values) { return withMessage(String.format(format, values)); }
    ThrowableTypeAssert withNoCause() { thrown.hasNoCause(); return this; }
    ThrowableTypeAssert withCauseInstanceOf(Class<? extends Throwable> cause) { thrown.hasCauseInstanceOf(cause); return this; }
    //each Message MessageContaining MessageStartingWith MessageEndingWith MessageMatching
    ThrowableTypeAssert with#t(String text) { thrown.has#t(text); return this; }
    //end
}
