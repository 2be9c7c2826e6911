package org.hamcrest;

interface SelfDescribing { void describeTo(Description description); }

interface Matcher<T> extends SelfDescribing {
    boolean matches(Object actual);
    void describeMismatch(Object actual, Description description);
}

interface Description {
    Description appendText(String text);
    default Description appendValue(Object value) { return appendText($Match.value(value)); }
    default Description appendDescriptionOf(SelfDescribing value) { value.describeTo(this); return this; }
}

class StringDescription implements Description {
    private String text = "";
    Description appendText(String more) { text += more; return this; }
    String toString() { return text; }
}

abstract class BaseMatcher<T> implements Matcher<T> {
    void describeMismatch(Object actual, Description description) { description.appendText("was ").appendValue(actual); }
    String toString() { return new StringDescription().appendDescriptionOf(this).toString(); }
}

// Its words are made only when they are needed.
final class $Match<T> extends BaseMatcher<T> {
    private Supplier<String> wanted;
    private Predicate<Object> test;
    private Function<Object, String> mismatch;

    $Match(Supplier<String> wanted, Predicate<Object> test) { this(wanted, test, it -> "was " + value(it)); }
    $Match(Supplier<String> wanted, Predicate<Object> test, Function<Object, String> mismatch) { this.wanted = wanted; this.test = test; this.mismatch = mismatch; }
    boolean matches(Object actual) { return test.test(actual); }
    void describeTo(Description description) { description.appendText(wanted.get()); }
    void describeMismatch(Object actual, Description description) { description.appendText(mismatch.apply(actual)); }

    static String value(Object value) {
        if (value == null) return "null";
        if (value instanceof String || value instanceof Character) return '"' + ("" + value).replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t") + '"';
        if (!$Runner.isArray(value)) return "<" + value + (value instanceof Byte ? "b" : value instanceof Short ? "s" : value instanceof Long ? "L" : value instanceof Float ? "F" : "") + ">";
        return "[" + joined(Arrays.asList($Runner.elements(value)), ", ", $Match::value) + "]";
    }

    static String joined(List<?> items, String separator, Function<Object, String> text) {
        StringJoiner all = new StringJoiner(separator);
        for (Object item : items) all.add(text.apply(item));
        return all.toString();
    }

    static String joined(List<?> matchers, String separator) { return joined(matchers, separator, it -> new StringDescription().appendDescriptionOf((SelfDescribing) it).toString()); }

    static String mismatch(Matcher<?> matcher, Object actual) {
        Description description = new StringDescription();
        matcher.describeMismatch(actual, description);
        return description.toString();
    }

    // One for values of a type. `fault` says what is wrong with one, or is null.
    static <T, V> Matcher<T> typed(Class<?> type, Supplier<String> wanted, Function<V, String> fault) {
        return new $Match<T>(wanted, it -> type.isInstance(it) && fault.apply((V) it) == null,
            it -> it == null ? "was null" : type.isInstance(it) ? fault.apply((V) it) : "was a " + it.getClass().getName() + " (" + value(it) + ")");
    }

    // One for a part of a value.
    static <V> Matcher<Object> part(String wanted, String found, Matcher<?> matcher, Function<V, Object> part) {
        return $Match.<Object, V>typed(Object.class, () -> wanted + matcher, it -> matcher.matches(part.apply(it)) ? null : found + mismatch(matcher, part.apply(it)));
    }

    static <T> Matcher<T> all(List<Matcher<?>> matchers) {
        Function<Object, Matcher<?>> failing = it -> {
            for (Matcher<?> matcher : matchers) if (!matcher.matches(it)) return matcher;
            return null;
        };
        return new $Match<T>(() -> "(" + joined(matchers, " and ") + ")", it -> failing.apply(it) == null, it -> failing.apply(it) + " " + mismatch(failing.apply(it), it));
    }

    static List<Matcher<?>> equalToEach(Object[] values) {
        List<Matcher<?>> matchers = new ArrayList<>();
        for (Object value : values) matchers.add(CoreMatchers.equalTo(value));
        return matchers;
    }
}

class MatcherAssert {
    static void assertThat(Object actual, Matcher<?> matcher) { assertThat("", actual, matcher); }
    static void assertThat(String reason, boolean holds) { if (!$Checks.count(holds)) throw new AssertionError(reason); }
    static void assertThat(String reason, Object actual, Matcher<?> matcher) {
        if (!$Checks.count(matcher.matches(actual))) throw new AssertionError(reason + "\nExpected: " + matcher + "\n     but: " + $Match.mismatch(matcher, actual));
    }
}

class CoreMatchers {
    static <T> Matcher<T> equalTo(T expected) {
        return new $Match<T>(() -> $Match.value(expected), it -> it == null ? expected == null : $Runner.isArray(it) ? Objects.deepEquals(it, expected) : it.equals(expected));
    }
    static <T> Matcher<T> is(Matcher<T> matcher) { return new $Match<T>(() -> "is " + matcher, matcher::matches, it -> $Match.mismatch(matcher, it)); }
    static <T> Matcher<T> is(T expected) { return is(equalTo(expected)); }
    static <T> Matcher<T> not(Matcher<T> matcher) { return new $Match<T>(() -> "not " + matcher, it -> !matcher.matches(it)); }
    static <T> Matcher<T> not(T other) { return not(equalTo(other)); }
    static Matcher<Object> anything() { return new $Match<Object>(() -> "ANYTHING", it -> true); }
    static Matcher<Object> nullValue() { return new $Match<Object>(() -> "null", it -> it == null); }
    static Matcher<Object> notNullValue() { return not(nullValue()); }
    static <T> Matcher<T> sameInstance(T expected) { return new $Match<T>(() -> "sameInstance(" + $Match.value(expected) + ")", it -> it == expected); }
    static <T> Matcher<T> isA(Class<?> type) { return is(CoreMatchers.<T>instanceOf(type)); }
    static <T> Matcher<T> instanceOf(Class<?> type) {
        return new $Match<T>(() -> "an instance of " + type.getName(), type::isInstance, it -> it == null ? "null" : $Match.value(it) + " is a " + it.getClass().getName());
    }
    static <T> Matcher<T> allOf(Matcher<?>... matchers) { return $Match.all(Arrays.asList(matchers)); }
    static <T> Matcher<T> anyOf(Matcher<?>... matchers) {
        return new $Match<T>(() -> "(" + $Match.joined(Arrays.asList(matchers), " or ") + ")", it -> {
            for (Matcher<?> matcher : matchers) if (matcher.matches(it)) return true;
            return false;
        });
    }

    private static Matcher<String> text(String relation, String part, Predicate<String> test) {
        return $Match.<String, String>typed(String.class, () -> "a string " + relation + " " + $Match.value(part), it -> test.test(it) ? null : "was \"" + it + "\"");
    }
    static Matcher<String> containsString(String part) { return text("containing", part, it -> it.contains(part)); }
    static Matcher<String> startsWith(String part) { return text("starting with", part, it -> it.startsWith(part)); }
    static Matcher<String> endsWith(String part) { return text("ending with", part, it -> it.endsWith(part)); }

    static <T> Matcher<Iterable<? super T>> hasItem(T item) { return hasItem(equalTo(item)); }
    static <T> Matcher<Iterable<T>> hasItems(T... items) {
        List<Matcher<?>> matchers = new ArrayList<>();
        for (T item : items) matchers.add(hasItem(item));
        return $Match.all(matchers);
    }
    static <T> Matcher<Iterable<? super T>> hasItem(Matcher<? super T> matcher) {
        return $Match.<Iterable<? super T>, Iterable<?>>typed(Iterable.class, () -> "a collection containing " + matcher, items -> {
            List<Object> all = Arrays.asList($Runner.items(items));
            for (Object item : all) if (matcher.matches(item)) return null;
            return all.isEmpty() ? "was empty" : "mismatches were: [" + $Match.joined(all, ", ", it -> $Match.mismatch(matcher, it)) + "]";
        });
    }
    static <T> Matcher<Iterable<? extends T>> everyItem(Matcher<T> matcher) {
        return $Match.<Iterable<? extends T>, Iterable<?>>typed(Iterable.class, () -> "every item is " + matcher, items -> {
            for (Object item : items) if (!matcher.matches(item)) return "an item " + $Match.mismatch(matcher, item);
            return null;
        });
    }
}

class Matchers extends CoreMatchers {
    private static <T> Matcher<T> ordered(Comparable<T> limit, String relation, int least, int most) {
        return $Match.<T, Comparable<Object>>typed(limit.getClass(), () -> "a value " + relation + " " + $Match.value(limit), it -> {
            int sign = Integer.signum(it.compareTo(limit));
            return least <= sign && sign <= most ? null : $Match.value(it) + " was " + (sign < 0 ? "less than " : sign > 0 ? "greater than " : "equal to ") + $Match.value(limit);
        });
    }
    static <T extends Comparable<T>> Matcher<T> lessThan(T limit) { return ordered(limit, "less than", -1, -1); }
    static <T extends Comparable<T>> Matcher<T> lessThanOrEqualTo(T limit) { return ordered(limit, "less than or equal to", -1, 0); }
    static <T extends Comparable<T>> Matcher<T> comparesEqualTo(T limit) { return ordered(limit, "equal to", 0, 0); }
    static <T extends Comparable<T>> Matcher<T> greaterThanOrEqualTo(T limit) { return ordered(limit, "equal to or greater than", 0, 1); }
    static <T extends Comparable<T>> Matcher<T> greaterThan(T limit) { return ordered(limit, "greater than", 1, 1); }

    static Matcher<Double> closeTo(double expected, double delta) {
        return $Match.<Double, Double>typed(Double.class, () -> "a numeric value within <" + delta + "> of <" + expected + ">",
            it -> Math.abs(it - expected) - delta <= 0 ? null : "<" + it + "> differed by <" + (Math.abs(it - expected) - delta) + "> more than delta <" + delta + ">");
    }
    static Matcher<String> equalToIgnoringCase(String expected) {
        return $Match.<String, String>typed(String.class, () -> "a string equal to " + $Match.value(expected) + " ignoring case", it -> expected.equalsIgnoreCase(it) ? null : "was " + $Match.value(it));
    }
    static Matcher<String> emptyString() { return $Match.<String, String>typed(String.class, () -> "an empty string", it -> it.isEmpty() ? null : "was " + $Match.value(it)); }

    static <E> Matcher<Collection<? extends E>> empty() {
        return $Match.<Collection<? extends E>, Collection<?>>typed(Collection.class, () -> "an empty collection", it -> it.isEmpty() ? null : $Match.value(it));
    }
    static Matcher<Object> hasSize(int size) { return hasSize(equalTo(size)); }
    static Matcher<Object> hasSize(Matcher<? super Integer> size) { return $Match.<Collection<?>>part("a collection with size ", "collection size ", size, it -> it.size()); }
    static Matcher<Object> arrayWithSize(int size) { return $Match.<Object[]>part("an array with size ", "array size ", equalTo(size), it -> it.length); }

    static <E> Matcher<Iterable<? extends E>> contains(E... items) { return inOrder($Match.equalToEach(items)); }
    static <E> Matcher<Iterable<? extends E>> contains(Matcher<?>... items) { return inOrder(Arrays.asList(items)); }
    static <E> Matcher<Iterable<? extends E>> contains(Matcher<?> item) { return inOrder(Arrays.asList(new Matcher<?>[] {item})); }
    private static <T> Matcher<T> inOrder(List<Matcher<?>> matchers) {
        return $Match.<T, Iterable<?>>typed(Iterable.class, () -> "iterable containing [" + $Match.joined(matchers, ", ") + "]", items -> {
            int i = 0;
            for (Object item : items) {
                if (i == matchers.size()) return "not matched: " + $Match.value(item);
                if (!matchers.get(i).matches(item)) return "item " + i + ": " + $Match.mismatch(matchers.get(i), item);
                i++;
            }
            return i < matchers.size() ? "no item was " + matchers.get(i) : null;
        });
    }

    static <E> Matcher<Iterable<? extends E>> containsInAnyOrder(E... items) { return inAnyOrder($Match.equalToEach(items)); }
    static <E> Matcher<Iterable<? extends E>> containsInAnyOrder(Matcher<?>... items) { return inAnyOrder(Arrays.asList(items)); }
    private static <T> Matcher<T> inAnyOrder(List<Matcher<?>> matchers) {
        return $Match.<T, Iterable<?>>typed(Iterable.class, () -> "iterable with items [" + $Match.joined(matchers, ", ") + "] in any order", items -> {
            List<Matcher<?>> left = new ArrayList<>(matchers);
            for (Object item : items) {
                if (left.isEmpty()) return "no match for: " + $Match.value(item);
                int i = 0;
                while (i < left.size() && !left.get(i).matches(item)) i++;
                if (i == left.size()) return "not matched: " + $Match.value(item);
                left.remove(i);
            }
            return left.isEmpty() ? null : "no item matches: " + $Match.joined(left, ", ") + " in " + $Match.value($Runner.items(items));
        });
    }

    static Matcher<Map<?, ?>> hasKey(Object key) { return hasEntry(key, anything()); }
    static Matcher<Map<?, ?>> hasValue(Object value) { return hasEntry(anything(), value); }
    static Matcher<Map<?, ?>> hasEntry(Object key, Object value) {
        Matcher<?> keys = key instanceof Matcher<?> given ? given : equalTo(key), values = value instanceof Matcher<?> given ? given : equalTo(value);
        return $Match.<Map<?, ?>, Map<?, ?>>typed(Map.class, () -> "map containing [" + keys + "->" + values + "]", map -> {
            for (Map.Entry<?, ?> entry : map.entrySet()) if (keys.matches(entry.getKey()) && values.matches(entry.getValue())) return null;
            return "map was " + $Match.value(map.entrySet().toArray());
        });
    }
}

package org.hamcrest.core;

// The classes in which an editor finds the commonest matchers.
//each Is IsEqual IsNot IsNull IsSame IsInstanceOf AllOf AnyOf StringContains StringStartsWith StringEndsWith
class #t extends CoreMatchers {}
//end
