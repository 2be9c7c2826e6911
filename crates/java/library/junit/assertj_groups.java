package org.assertj.core.api;

// For arrays, collections and maps. What takes values takes them in an array of any type, or in an Iterable.
abstract class $GroupAssert<S, A> extends $Assert<S, A> {
    List<Object> $items() { return listed(present()); }
    private static List<Object> listed(Object values) { return new ArrayList<>(Arrays.asList($Runner.items($Support.nonNull(values)))); }

    // Those that the others lack. If `counts`, each of the others stands for only one.
    private static List<Object> without(List<Object> items, List<Object> others, boolean counts) {
        List<Object> rest = new ArrayList<>(), unused = new ArrayList<>(others);
        for (Object item : items) {
            int at = indexOf(unused, item);
            if (at < 0) rest.add(item);
            else if (counts) unused.remove(at);
        }
        return rest;
    }

    private static List<Object> distinct(List<Object> items) {
        List<Object> first = new ArrayList<>();
        for (Object item : items) if (!has(first, item)) first.add(item);
        return first;
    }

    // No values fit only where there are no elements.
    private List<Object> some(Object values) {
        List<Object> wanted = listed(values);
        if (wanted.isEmpty() && !$items().isEmpty()) throw new AssertionError("actual is not empty");
        return wanted;
    }

    private S size(boolean holds, String relation, int limit) { return check(holds, "\nExpecting size of:\n  <%>\nto be " + relation + " % but was %", actual, limit, $items().size()); }

    private S alike(String how, Object values, List<Object> missing, List<Object> extra) {
        String pattern = "\nExpecting:\n  <%>\nto contain " + how + ":\n  <%>\n";
        if (missing.isEmpty()) return check(extra.isEmpty(), pattern + "but the following elements were unexpected:\n  <%>\n", actual, values, extra);
        if (extra.isEmpty()) return check(false, pattern + "but could not find the following elements:\n  <%>\n", actual, values, missing);
        return check(false, pattern + "elements not found:\n  <%>\nand elements not expected:\n  <%>\n", actual, values, missing, extra);
    }

    private static boolean standsAt(List<Object> items, int start, List<Object> part) {
        return start >= 0 && start + part.size() <= items.size() && Arrays.deepEquals(items.subList(start, start + part.size()).toArray(), part.toArray());
    }

    void isEmpty() { check($items().isEmpty(), "\nExpecting empty but was:<%>", actual); }
    void isNullOrEmpty() { check(actual == null || $items().isEmpty(), "\nExpecting null or empty but was:<%>", actual); }
    S isNotEmpty() { return check(!$items().isEmpty(), "\nExpecting actual not to be empty"); }
    S hasSize(int size) { return check($items().size() == size, "\nExpected size:<%> but was:<%> in:\n<%>", size, $items().size(), actual); }
    S hasSizeGreaterThan(int limit) { return size($items().size() > limit, "greater than", limit); }
    S hasSizeGreaterThanOrEqualTo(int limit) { return size($items().size() >= limit, "greater than or equal to", limit); }
    S hasSizeLessThan(int limit) { return size($items().size() < limit, "less than", limit); }
    S hasSizeLessThanOrEqualTo(int limit) { return size($items().size() <= limit, "less than or equal to", limit); }

    S hasSameSizeAs(Object other) {
        int own = $items().size(), wanted = other instanceof Map<?, ?> map ? map.size() : listed(other).size();
        return check(own == wanted, "\nActual and expected should have same size but actual size is:\n <%>\nwhile expected size is:\n <%>\nActual was:\n %\nExpected was:\n %", own, wanted, actual, other);
    }

    S doesNotHaveDuplicates() {
        List<Object> repeated = distinct(without($items(), distinct($items()), true));
        return check(repeated.isEmpty(), "\nFound duplicate(s):\n <%>\nin:\n <%>\n", repeated, actual);
    }

    S isSorted() {
        List<Object> items = $items();
        for (int i = 1; i < items.size(); i++) {
            if (((Comparable<Object>) items.get(i - 1)).compareTo(items.get(i)) <= 0) continue;
            check(false, "\ngroup is not sorted because element %:\n <%>\nis not less or equal than element %:\n <%>\ngroup was:\n <%>", i - 1, items.get(i - 1), i, items.get(i), actual);
        }
        return (S) this;
    }

    S $containsOnly(Object values) { return alike("only", values, without(listed(values), $items(), false), without($items(), listed(values), false)); }
    S $containsExactlyInAnyOrder(Object values) { return alike("exactly in any order", values, without(listed(values), $items(), true), without($items(), listed(values), true)); }
    S $startsWith(Object values) { return expect(standsAt($items(), 0, some(values)), "to start with", values, "\n"); }
    S $endsWith(Object values) { return expect(standsAt($items(), $items().size() - some(values).size(), some(values)), "to end with", values, "\n"); }

    S $contains(Object values) {
        List<Object> missing = distinct(without(some(values), $items(), false));
        return check(missing.isEmpty(), "\nExpecting:\n <%>\nto contain:\n <%>\nbut could not find:\n <%>\n", actual, values, missing);
    }

    S $containsAnyOf(Object values) {
        List<Object> wanted = some(values);
        boolean holds = wanted.isEmpty() || without(wanted, $items(), false).size() < wanted.size();
        return check(holds, "\nExpecting:\n  <%>\nto contain at least one of the following elements:\n  <%>\nbut none were found ", actual, values);
    }

    S $doesNotContain(Object values) {
        List<Object> found = distinct(without(listed(values), without(listed(values), $items(), false), false));
        return check(found.isEmpty(), "\nExpecting\n <%>\nnot to contain\n <%>\nbut found\n <%>\n", actual, values, found);
    }

    S $containsSequence(Object values) {
        List<Object> items = $items(), part = some(values);
        int start = 0;
        while (start < items.size() && !standsAt(items, start, part)) start++;
        return check(standsAt(items, start, part), "\nExpecting:\n  <%>\nto contain sequence:\n  <%>\n", actual, values);
    }

    S $containsExactly(Object values) {
        List<Object> items = $items(), wanted = listed(values);
        int i = 0;
        while (i < items.size() && i < wanted.size() && Objects.deepEquals(items.get(i), wanted.get(i))) i++;
        if (i == items.size() && i == wanted.size()) return (S) this;
        List<Object> missing = without(wanted, items, true), extra = without(items, wanted, true);
        String pattern = "\nExpecting:\n  <%>\nto contain exactly (and in same order):\n  <%>\nbut ";
        if (!extra.isEmpty() && !missing.isEmpty()) check(false, pattern + "some elements were not found:\n  <%>\nand others were not expected:\n  <%>\n", actual, values, missing, extra);
        check(extra.isEmpty(), pattern + "some elements were not expected:\n  <%>\n", actual, values, extra);
        check(missing.isEmpty(), pattern + "could not find the following elements:\n  <%>\n", actual, values, missing);
        return check(false, "\nActual and expected have the same elements but not in the same order, at index % actual element was:\n  <%>\nwhereas expected element was:\n  <%>\n", i, items.get(i), wanted.get(i));
    }
}

//each boolean byte short char int long float double
class #TArrayAssert extends $GroupAssert<#TArrayAssert, #t[]> {
    //forms contains|containsOnly|containsExactly|containsExactlyInAnyOrder|containsAnyOf|containsSequence|doesNotContain|startsWith|endsWith
    #TArrayAssert #f(#t... values) { return $#f(values); }
    //done
}
//end

// For an Iterable, a stream or an array of objects.
class ListAssert<E> extends $GroupAssert<ListAssert<E>, Object> {
    //each contains containsOnly containsExactly containsExactlyInAnyOrder containsAnyOf containsSequence doesNotContain startsWith endsWith
    ListAssert<E> #t(E... values) { return $#t(values); }
    //end
    //each containsExactly containsExactlyInAnyOrder containsOnly
    ListAssert<E> #tElementsOf(Iterable<? extends E> values) { return $#t(values); }
    //end
    ListAssert<E> hasSameElementsAs(Iterable<? extends E> values) { return $containsOnly(values); }
    ListAssert<E> containsAll(Iterable<? extends E> values) { return values.iterator().hasNext() ? $contains(values) : isNotNull(); }
    ListAssert<E> doesNotContainNull() { return check(!has($items(), null), "\nExpecting:\n <%>\nnot to contain <null> elements", actual); }

    private List<Object> those(Predicate<? super E> test, boolean outcome) {
        List<Object> items = $items();
        items.removeIf(it -> test.test((E) it) != outcome);
        return items;
    }

    ListAssert<E> filteredOn(Predicate<? super E> test) { return handOver(new ListAssert<E>().of(those(test, true))); }
    ListAssert<E> anyMatch(Predicate<? super E> test) { return check(!those(test, true).isEmpty(), "\nExpecting any elements of:\n  <%>\nto match given predicate but none did.", actual); }

    ListAssert<E> allMatch(Predicate<? super E> test) {
        List<Object> others = those(test, false);
        String pattern = "\nExpecting all elements of:\n  <%>\nto match given predicate but " + (others.size() == 1 ? "this element" : "these elements") + " did not:\n  <%>";
        return check(others.isEmpty(), pattern, actual, others.size() == 1 ? others.get(0) : others);
    }

    ListAssert<E> noneMatch(Predicate<? super E> test) {
        for (Object item : $items()) check(!test.test((E) item), "\nExpecting no elements of:\n  <%>\nto match given predicate but this element did:\n  <%>", actual, item);
        return this;
    }

    ListAssert<E> allSatisfy(Consumer<? super E> requirements) {
        String failures = "";
        for (Object item : $items()) {
            try { requirements.accept((E) item); } catch (AssertionError failure) { failures += "\n\n  <" + item + "> error: " + failure.getMessage(); }
        }
        return check(failures.isEmpty(), "\nExpecting all elements of:\n  <%>\nto satisfy given requirements, but these elements did not:%", actual, unquoted(failures));
    }

    <R> ListAssert<R> extracting(Function<? super E, R> part) {
        List<Object> parts = $items();
        parts.replaceAll(it -> part.apply((E) it));
        return handOver(new ListAssert<R>().of(parts));
    }

    ListAssert<Tuple> extracting(Function<? super E, ?>... parts) {
        return this.<Tuple>extracting(it -> {
            Object[] values = new Object[parts.length];
            for (int i = 0; i < values.length; i++) values[i] = parts[i].apply(it);
            return new Tuple(values);
        });
    }

    ObjectAssert<E> first() { return at(0, "check first element"); }
    ObjectAssert<E> last() { return at($items().size() - 1, "check last element"); }
    ObjectAssert<E> element(int index) { return at(index, "element at index " + index); }

    private ObjectAssert<E> at(int index, String place) {
        String name = !label.isEmpty() ? label : actual instanceof List ? "List" : "Iterable";
        Assertions.assertThat(index).as(name + " check index validity").isBetween(0, isNotEmpty().$items().size() - 1);
        return new ObjectAssert<E>().of((E) $items().get(index)).as(name + " " + place);
    }
}

class MapAssert<K, V> extends $GroupAssert<MapAssert<K, V>, Map<K, V>> {
    List<Object> $items() {
        List<Object> entries = new ArrayList<>();
        for (Map.Entry<K, V> entry : present().entrySet()) entries.add(MapEntry.entry(entry.getKey(), entry.getValue()));
        return entries;
    }

    //each contains containsOnly containsExactly doesNotContain
    MapAssert<K, V> #t(Map.Entry<? extends K, ? extends V>... entries) { return $#t(entries); }
    //end
    MapAssert<K, V> containsAllEntriesOf(Map<K, V> other) { return other.isEmpty() ? isNotNull() : $contains(other.entrySet()); }
    MapAssert<K, V> containsExactlyInAnyOrderEntriesOf(Map<K, V> other) { return $containsOnly(other.entrySet()); }
    MapAssert<K, V> containsEntry(K key, V value) { return $contains(new Object[] {MapEntry.entry(key, value)}); }
    MapAssert<K, V> doesNotContainEntry(K key, V value) { return $doesNotContain(new Object[] {MapEntry.entry(key, value)}); }
    MapAssert<K, V> containsKey(K key) { return expect(present().containsKey(key), "to contain key", key, ""); }
    MapAssert<K, V> doesNotContainKey(K key) { return check(!present().containsKey(key), "\nExpecting:\n  <%>\nnot to contain key:\n  <%>", actual, key); }
    MapAssert<K, V> containsValue(V value) { return check(present().containsValue(value), "\nExpecting:\n  <%>\nto contain value:\n  <%>", actual, value); }

    MapAssert<K, V> containsKeys(K... keys) {
        List<Object> missing = distinct(listed(keys));
        missing.removeIf(present()::containsKey);
        return missing.size() == 1 ? containsKey((K) missing.get(0)) : expect(missing.isEmpty(), "to contain keys", missing, "");
    }

    MapAssert<K, V> containsOnlyKeys(K... keys) {
        List<Object> own = listed(present().keySet()), missing = without(listed(keys), own, false), extra = without(own, listed(keys), false);
        String pattern = "\nExpecting:\n  <%>\nto contain only following keys:\n  <%>\n";
        if (extra.isEmpty()) return check(missing.isEmpty(), pattern + "but could not find the following keys:\n  <%>\n", actual, keys, missing);
        return check(false, pattern + "keys not found:\n  <%>\nand keys not expected:\n  <%>\n", actual, keys, missing, extra);
    }
}
