package org.junit.function;

interface ThrowingRunnable { void run() throws Throwable; }

package org.junit.experimental.categories;

@interface Category { Class<?>[] value(); }

package org.junit.runner;

@interface RunWith { Class<?> value(); }

package org.junit.runners;

final class JUnit4 {}
enum MethodSorters { NAME_ASCENDING, JVM, DEFAULT }

class Parameterized {
    @interface Parameters { String name(); }
    @interface Parameter { int value(); }
}

package org.junit.rules;

interface TestRule {}

// The test's budget of steps stands for the time.
class Timeout implements TestRule {
    Timeout(int millis) {}
    Timeout(long time, TimeUnit unit) {}
    static Timeout millis(long millis) { return new Timeout(0); }
    static Timeout seconds(long seconds) { return new Timeout(0); }
}

class ExpectedException implements TestRule {
    private List<org.hamcrest.Matcher<?>> matchers = new ArrayList<>();
    private ExpectedException() {}
    static ExpectedException none() { return new ExpectedException(); }
    void expect(org.hamcrest.Matcher<?> matcher) { matchers.add(matcher); }
    void expect(Class<? extends Throwable> type) { expect(CoreMatchers.instanceOf(type)); }
    void expectMessage(String part) { expectMessage(CoreMatchers.containsString(part)); }
    void expectMessage(org.hamcrest.Matcher<String> matcher) { expect($Match.<Throwable>part("exception with message ", "message ", matcher, Throwable::getMessage)); }
    void expectCause(org.hamcrest.Matcher<?> matcher) { expect($Match.<Throwable>part("exception with cause ", "cause ", matcher, Throwable::getCause)); }

    private void check(Throwable thrown) {
        if (matchers.isEmpty()) {
            if (thrown != null) throw thrown;
            return;
        }
        org.hamcrest.Matcher<?> all = matchers.size() == 1 ? matchers.get(0) : $Match.all(matchers);
        if (thrown == null) org.junit.Assert.fail("Expected test to throw " + all);
        MatcherAssert.assertThat(thrown, all);
    }
}

package org.junit;

//each Before After BeforeClass AfterClass Rule
@interface #t {}
//end
@interface Test { Class<? extends Throwable> expected(); long timeout(); }
@interface Ignore { String value(); }
@interface FixMethodOrder { MethodSorters value(); }

class AssumptionViolatedException extends RuntimeException {
    AssumptionViolatedException(String message) { this.message = message; }
}

class Assume {
    static void assumeTrue(boolean holds) { assumeThat(holds, CoreMatchers.is(true)); }
    static void assumeFalse(boolean holds) { assumeThat(holds, CoreMatchers.is(false)); }
    static void assumeTrue(String message, boolean holds) { if (!holds) throw new AssumptionViolatedException(message); }
    static void assumeFalse(String message, boolean holds) { assumeTrue(message, !holds); }
    static void assumeNoException(Throwable thrown) { assumeThat(thrown, CoreMatchers.nullValue()); }
    static void assumeThat(Object actual, org.hamcrest.Matcher<?> matcher) { assumeThat(null, actual, matcher); }

    static void assumeNotNull(Object... values) {
        assumeThat(values, CoreMatchers.notNullValue());
        assumeThat(Arrays.asList(values), CoreMatchers.everyItem(CoreMatchers.notNullValue()));
    }

    static void assumeThat(String message, Object actual, org.hamcrest.Matcher<?> matcher) {
        if (matcher.matches(actual)) return;
        throw new AssumptionViolatedException((message == null ? "" : message + ": ") + "got: " + $Match.value(actual) + ", expected: " + matcher);
    }
}

// Its message puts brackets around what differs, and keeps 20 characters on each side.
class ComparisonFailure extends AssertionError {
    private String expected, actual;
    ComparisonFailure(String message, String expected, String actual) { this.message = message; this.expected = expected; this.actual = actual; }
    String getExpected() { return expected; }
    String getActual() { return actual; }
    String getMessage() { return $compared(message, expected, actual); }

    static String $compared(String message, String a, String b) {
        if (a == null || b == null || a.equals(b)) return Assert.values(message, a, b);
        int most = Math.min(a.length(), b.length()), start = 0, end = 0;
        while (start < most && a.charAt(start) == b.charAt(start)) start++;
        while (start + end < most && a.charAt(a.length() - 1 - end) == b.charAt(b.length() - 1 - end)) end++;
        String before = (start > 20 ? "..." + a.substring(start - 20, start) : a.substring(0, start)) + "[";
        String after = "]" + a.substring(a.length() - end, a.length() - Math.max(0, end - 20)) + (end > 20 ? "..." : "");
        return Assert.values(message, before + a.substring(start, a.length() - end) + after, before + b.substring(start, b.length() - end) + after);
    }
}

class Assert {
    // The message of the forms that take none.
    private static String message;
    protected Assert() {}
    static void fail() { fail(null); }
    static void fail(String message) { $Runner.assertions++; throw new AssertionError(message, null); }

    //forms String message, |
    static void assertTrue(#fboolean actual) { if (!$Checks.count(actual)) fail(message); }
    static void assertFalse(#fboolean actual) { if ($Checks.count(actual)) fail(message); }
    static void assertNull(#fObject actual) { if ($Checks.count(actual != null)) fail(before(message, " ") + "expected null, but was:<" + actual + ">"); }
    static void assertNotNull(#fObject actual) { if ($Checks.count(actual == null)) fail(message); }
    static void assertSame(#fObject expected, Object actual) { if ($Checks.count(expected != actual)) fail(before(message, " ") + "expected same:<" + expected + "> was not:<" + actual + ">"); }
    static void assertNotSame(#fObject other, Object actual) { if ($Checks.count(other == actual)) fail(before(message, " ") + "expected not same"); }
    static void assertEquals(#fdouble expected, double actual) { fail("Use assertEquals(expected, actual, delta) to compare floating-point numbers"); }
    static void assertEquals(#fObject[] expected, Object[] actual) { arrays(message, expected, actual, null); }
    //each Object long
    static void assertEquals(#f#t expected, #t actual) { equal(message, expected, actual, null); }
    static void assertNotEquals(#f#t other, #t actual) { unequal(message, other, actual, null); }
    //end
    //each float double
    static void assertEquals(#f#t expected, #t actual, #t delta) { equal(message, expected, actual, delta); }
    static void assertNotEquals(#f#t other, #t actual, #t delta) { unequal(message, other, actual, delta); }
    static void assertArrayEquals(#f#t[] expected, #t[] actual, #t delta) { arrays(message, expected, actual, delta); }
    //end
    //each boolean byte short char int long Object
    static void assertArrayEquals(#f#t[] expected, #t[] actual) { arrays(message, expected, actual, null); }
    //end
    static void assertThat(#fObject actual, org.hamcrest.Matcher<?> matcher) { MatcherAssert.assertThat(before(message, ""), actual, matcher); }
    static <T extends Throwable> T assertThrows(#fClass<T> type, ThrowingRunnable code) { return (T) thrown(message, type, code); }
    //done

    private static String before(String message, String separator) { return message == null ? "" : message + separator; }
    private static String typed(Object value) { return (value == null ? "null" : value.getClass().getName()) + "<" + value + ">"; }

    private static String values(String message, Object expected, Object actual) {
        String start = message == null || message.isEmpty() ? "" : message + " ", wanted = "" + expected, found = "" + actual;
        if (wanted.equals(found)) return start + "expected: " + typed(expected) + " but was: " + typed(actual);
        return start + "expected:<" + wanted + "> but was:<" + found + ">";
    }

    private static AssertionError difference(String message, Object expected, Object actual, Number delta) {
        if ($Checks.areEqual(expected, actual, delta)) return null;
        if (expected instanceof String a && actual instanceof String b) return new ComparisonFailure(before(message, ""), a, b);
        return new AssertionError(values(message, expected, actual));
    }

    private static void equal(String message, Object expected, Object actual, Number delta) {
        AssertionError difference = difference(message, expected, actual, delta);
        if ($Checks.count(difference != null)) throw difference;
    }

    private static void unequal(String message, Object other, Object actual, Number delta) {
        if ($Checks.count($Checks.areEqual(other, actual, delta))) fail((message == null ? "Values should be different" : message) + ". Actual: " + actual);
    }

    private static void arrays(String message, Object expected, Object actual, Number delta) {
        if ($Checks.count(Arrays.deepEquals(new Object[] {expected}, new Object[] {actual}))) return;
        if (expected == null || actual == null) fail(before(message, ": ") + (expected == null ? "expected" : "actual") + " array was null");
        arrays(before(message, ": "), "", $Runner.elements(expected), $Runner.elements(actual), delta);
    }

    private static void arrays(String start, String indices, Object[] expected, Object[] actual, Number delta) {
        String lengths = expected.length == actual.length ? "" : "array lengths differed, expected.length=" + expected.length + " actual.length=" + actual.length + "; ";
        for (int i = 0; i < Math.max(expected.length, actual.length); i++) {
            boolean hasBoth = i < expected.length && i < actual.length;
            if (hasBoth && $Runner.isArray(expected[i]) && $Runner.isArray(actual[i])) {
                arrays(start, indices + "[" + i + "]", $Runner.elements(expected[i]), $Runner.elements(actual[i]), delta);
                continue;
            }
            AssertionError difference = hasBoth ? difference(null, expected[i], actual[i], delta) : new AssertionError(values(null, element(expected, i), element(actual, i)));
            if (difference != null) throw new ArrayComparisonFailure(start + lengths + "arrays first differed at element " + indices + "[" + i + "]; " + difference.getMessage());
        }
    }

    private static Object element(Object[] array, int index) {
        if (index >= array.length) return "end of array";
        if (!$Runner.isArray(array[index])) return array[index];
        String name = array[index].getClass().getName(), simple = array[index].getClass().getSimpleName();
        name = name.startsWith("[L") ? name.substring(2, name.length() - 1) : simple.substring(0, simple.length() - 2);
        return name + "[" + $Runner.elements(array[index]).length + "]";
    }

    private static Throwable thrown(String message, Class<?> type, ThrowingRunnable code) {
        String start = message == null || message.isEmpty() ? "" : message + ": ";
        $Runner.assertions++;
        try {
            code.run();
        } catch (Throwable thrown) {
            if (type.isInstance(thrown)) return thrown;
            throw new AssertionError(start + values("unexpected exception type thrown;", $Runner.canonicalName(type), $Runner.canonicalName(thrown.getClass())), thrown);
        }
        throw new AssertionError(start + "expected " + $Runner.canonicalName(type) + " to be thrown, but nothing was thrown");
    }
}

package org.junit.internal;

class ArrayComparisonFailure extends AssertionError {
    private ArrayComparisonFailure(String message) { this.message = message; }
}
