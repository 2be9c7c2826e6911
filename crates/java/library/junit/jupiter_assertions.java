package org.junit.jupiter.api;

class Assertions {
    // The message of the forms that take none.
    private static Object message;
    protected Assertions() {}
    static <V> V fail() { return fail((String) null); }
    static <V> V fail(String message) { return fail(message, null); }
    static <V> V fail(Supplier<String> message) { return fail(message == null ? null : message.get()); }
    static <V> V fail(Throwable cause) { return fail(null, cause); }
    static <V> V fail(String message, Throwable cause) { $Runner.assertions++; throw new org.opentest4j.AssertionFailedError(message, cause); }

    static void assertAll(Executable... checks) { assertAll(null, Arrays.asList(checks)); }
    static void assertAll(String heading, Executable... checks) { assertAll(heading, Arrays.asList(checks)); }
    static void assertAll(Collection<Executable> checks) { assertAll(null, checks); }
    static void assertAll(Stream<Executable> checks) { assertAll(null, checks.toList()); }
    static void assertAll(String heading, Stream<Executable> checks) { assertAll(heading, checks.toList()); }
    static void assertAll(String heading, Collection<Executable> checks) {
        List<Throwable> failures = new ArrayList<>();
        for (Executable check : checks) {
            try { check.execute(); } catch (Throwable thrown) { failures.add(thrown); }
        }
        if (!failures.isEmpty()) throw new MultipleFailuresError(heading, failures);
    }

    //forms |, String message|, Supplier<String> message
    static void assertTrue(boolean actual#f) { $Checks.same(true, actual, message); }
    static void assertFalse(boolean actual#f) { $Checks.same(false, actual, message); }
    static void assertTrue(BooleanSupplier actual#f) { $Checks.same(true, actual.getAsBoolean(), message); }
    static void assertFalse(BooleanSupplier actual#f) { $Checks.same(false, actual.getAsBoolean(), message); }
    static void assertNull(Object actual#f) { $Checks.same(null, actual, message); }
    static void assertNotNull(Object actual#f) { if (!$Checks.count(actual != null)) $Checks.fail("expected: not <null>", message, null); }
    static void assertSame(Object expected, Object actual#f) { $Checks.same(expected, actual, message); }
    static void assertNotSame(Object other, Object actual#f) { $Checks.differ(other == actual, "same", actual, message); }
    static void assertEquals(Object expected, Object actual#f) { $Checks.equal(expected, actual, null, message); }
    static void assertNotEquals(Object other, Object actual#f) { $Checks.unequal(other, actual, null, message); }
    //each byte short char int long float double
    static void assertEquals(#t expected, #t actual#f) { $Checks.equal(expected, actual, null, message); }
    static void assertEquals(#t expected, #W actual#f) { $Checks.equal(expected, actual, null, message); }
    static void assertEquals(#W expected, #t actual#f) { $Checks.equal(expected, actual, null, message); }
    static void assertEquals(#W expected, #W actual#f) { $Checks.equal(expected, actual, null, message); }
    static void assertNotEquals(#t other, #t actual#f) { $Checks.unequal(other, actual, null, message); }
    static void assertNotEquals(#t other, #W actual#f) { $Checks.unequal(other, actual, null, message); }
    static void assertNotEquals(#W other, #t actual#f) { $Checks.unequal(other, actual, null, message); }
    static void assertNotEquals(#W other, #W actual#f) { $Checks.unequal(other, actual, null, message); }
    //end
    //each float double
    static void assertEquals(#t expected, #t actual, #t delta#f) { $Checks.equal(expected, actual, $Checks.valid(delta), message); }
    static void assertNotEquals(#t other, #t actual, #t delta#f) { $Checks.unequal(other, actual, $Checks.valid(delta), message); }
    static void assertArrayEquals(#t[] expected, #t[] actual, #t delta#f) { $Checks.arrays(expected, actual, $Checks.valid(delta), message); }
    //end
    //each boolean byte short char int long float double Object
    static void assertArrayEquals(#t[] expected, #t[] actual#f) { $Checks.arrays(expected, actual, null, message); }
    //end
    static void assertIterableEquals(Iterable<?> expected, Iterable<?> actual#f) { $Runner.assertions++; $Checks.iterables(expected, actual, "", message); }
    static void assertLinesMatch(List<String> expected, List<String> actual#f) { $Checks.lines(expected, actual, message); }
    static <T> T assertInstanceOf(Class<T> type, Object actual#f) { return (T) $Checks.instance(type, actual, message); }
    static <T extends Throwable> T assertThrows(Class<T> type, Executable code#f) { return (T) $Checks.thrown(type, false, code, message); }
    static <T extends Throwable> T assertThrowsExactly(Class<T> type, Executable code#f) { return (T) $Checks.thrown(type, true, code, message); }
    static void assertDoesNotThrow(Executable code#f) {
        try { $Runner.assertions++; code.execute(); } catch (Throwable thrown) { throw $Checks.unexpected(thrown, message); }
    }
    static <T> T assertDoesNotThrow(ThrowingSupplier<T> code#f) {
        try { $Runner.assertions++; return code.get(); } catch (Throwable thrown) { throw $Checks.unexpected(thrown, message); }
    }
    // The test's budget of steps stands for the time.
    //each assertTimeout assertTimeoutPreemptively
    static void #t(Duration limit, Executable code#f) { code.execute(); }
    static <T> T #t(Duration limit, ThrowingSupplier<T> code#f) { return code.get(); }
    //end
    //done
}

// A message is null, a string or a supplier of one. A delta is null where values must be equal.
final class $Checks {
    static boolean count(boolean holds) { $Runner.assertions++; return holds; }
    static boolean isBlank(String text) { return text == null || text.trim().isEmpty(); }

    static Error fail(String reason, Object message, Throwable cause) {
        String text = message instanceof Supplier<?> supplier ? (String) supplier.get() : (String) message;
        throw new org.opentest4j.AssertionFailedError(isBlank(text) ? reason : text + " ==> " + reason, cause);
    }

    static String shown(Object value) { return value instanceof Class<?> type ? $Runner.canonicalName(type) : $Runner.show(value); }
    static String identified(Object value, String text) { return (value == null ? "" : $Runner.identity(value)) + "<" + text + ">"; }

    static String values(Object expected, Object actual) {
        String wanted = shown(expected), found = shown(actual);
        if (wanted.equals(found)) return "expected: " + identified(expected, wanted) + " but was: " + identified(actual, found);
        return "expected: <" + wanted + "> but was: <" + found + ">";
    }

    static Number valid(Number delta) {
        if (!(delta.doubleValue() >= 0)) fail("positive delta expected but was: <" + delta + ">", null, null);
        return delta;
    }

    static boolean areEqual(Object a, Object b, Number delta) {
        if (a == null ? b == null : a.equals(b)) return true;
        if (delta instanceof Float most) return Math.abs((Float) a - (Float) b) <= most;
        return delta instanceof Double most && Math.abs((Double) a - (Double) b) <= most;
    }

    static void same(Object expected, Object actual, Object message) { if (!count(expected == actual)) fail(values(expected, actual), message, null); }
    static void equal(Object expected, Object actual, Number delta, Object message) { if (!count(areEqual(expected, actual, delta))) fail(values(expected, actual), message, null); }
    static void unequal(Object other, Object actual, Number delta, Object message) { differ(areEqual(other, actual, delta), "equal", actual, message); }
    static void differ(boolean areAlike, String how, Object actual, Object message) { if (count(areAlike)) fail("expected: not " + how + " but was: <" + actual + ">", message, null); }

    static String at(String indices) { return indices.isEmpty() ? "" : " at index " + indices; }

    static void bothExist(String kind, Object expected, Object actual, String indices, Object message) {
        if (expected == null || actual == null) fail((expected == null ? "expected " : "actual ") + kind + " was <null>" + at(indices), message, null);
    }

    static void arrays(Object expected, Object actual, Number delta, Object message) {
        $Runner.assertions++;
        //each boolean byte short char int long
        if (expected instanceof #t[] a && actual instanceof #t[] b && Arrays.equals(a, b)) return;
        //end
        arrays(expected, actual, delta, "", message);
    }

    static void arrays(Object expected, Object actual, Number delta, String indices, Object message) {
        if (expected == actual) return;
        bothExist("array", expected, actual, indices, message);
        Object[] wanted = $Runner.elements(expected), found = $Runner.elements(actual);
        if (wanted.length != found.length) fail("array lengths differ" + at(indices) + ", " + values(wanted.length, found.length), message, null);
        for (int i = 0; i < wanted.length; i++) {
            Object a = wanted[i], b = found[i];
            if (a == b) continue;
            boolean areArrays = a instanceof Object[] ? b instanceof Object[] : $Runner.isArray(a) && b != null && a.getClass() == b.getClass();
            if (areArrays) arrays(a, b, null, indices + "[" + i + "]", message);
            else if (!areEqual(a, b, delta)) {
                if (a == null && $Runner.isArray(b) || b == null && $Runner.isArray(a)) bothExist("array", a, b, indices + "[" + i + "]", message);
                fail("array contents differ" + at(indices + "[" + i + "]") + ", " + values(a, b), message, null);
            }
        }
    }

    static void iterables(Iterable<?> expected, Iterable<?> actual, String indices, Object message) {
        if (expected == actual) return;
        bothExist("iterable", expected, actual, indices, message);
        Iterator<?> wanted = expected.iterator(), found = actual.iterator();
        int done = 0;
        for (; wanted.hasNext() && found.hasNext(); done++) {
            Object a = wanted.next(), b = found.next();
            if ($Support.equal(a, b)) continue;
            String place = indices + "[" + done + "]";
            if (a instanceof Iterable<?> first && b instanceof Iterable<?> second) iterables(first, second, place, message);
            else {
                if (a instanceof Iterable || b instanceof Iterable) bothExist("iterable", a, b, place, message);
                fail("iterable contents differ" + at(place) + ", " + values(a, b), message, null);
            }
        }
        if (!wanted.hasNext() && !found.hasNext()) return;
        fail("iterable lengths differ" + at(indices) + ", " + values(done + $Runner.items(wanted).length, done + $Runner.items(found).length), message, null);
    }

    // Only the plain case, in which no lines are skipped.
    static void lines(List<String> expected, List<String> actual, Object message) {
        $Runner.assertions++;
        boolean doMatch = expected.size() == actual.size();
        for (int i = 0; doMatch && i < expected.size(); i++) doMatch = expected.get(i).equals(actual.get(i)) || actual.get(i).matches(expected.get(i));
        if (doMatch) return;
        for (String line : expected) if (line.trim().startsWith(">>")) throw $Support.unsupported("assertLinesMatch");
        if (expected.size() > actual.size()) fail("expected " + expected.size() + " lines, but only got " + actual.size(), message, null);
        for (int i = 0; i < expected.size(); i++) {
            if (expected.get(i).equals(actual.get(i)) || actual.get(i).matches(expected.get(i))) continue;
            fail("expected line #" + (i + 1) + " doesn't match actual line #" + (i + 1) + "\n\texpected: `" + expected.get(i) + "`\n\t  actual: `" + actual.get(i) + "`", message, null);
        }
        fail("more actual lines than expected: " + (actual.size() - expected.size()), message, null);
    }

    static Object instance(Class<?> type, Object actual, Object message) {
        if (count(type.isInstance(actual))) return actual;
        throw fail((actual == null ? "Unexpected null value, " + values(type, null) : "Unexpected type, " + values(type, actual.getClass())), message, null);
    }

    static Throwable thrown(Class<?> type, boolean isExact, Executable code, Object message) {
        $Runner.assertions++;
        try {
            code.execute();
        } catch (Throwable thrown) {
            if (isExact ? thrown.getClass() == type : type.isInstance(thrown)) return thrown;
            throw fail("Unexpected exception type thrown, " + values(type, thrown.getClass()), message, thrown);
        }
        throw fail("Expected " + shown(type) + " to be thrown, but nothing was thrown.", message, null);
    }

    static Error unexpected(Throwable thrown, Object message) {
        String text = thrown.getMessage();
        return fail("Unexpected exception thrown: " + thrown.getClass().getName() + (isBlank(text) ? "" : ": " + text), message, thrown);
    }
}
