package junit.framework;

class AssertionFailedError extends AssertionError {
    AssertionFailedError() {}
    AssertionFailedError(String message) { this.message = message; }
}

class ComparisonFailure extends AssertionFailedError {
    ComparisonFailure(String message, String expected, String actual) { this.message = org.junit.ComparisonFailure.$compared(message, expected, actual); }
}

abstract class TestCase extends Assert {
    TestCase() {}
    TestCase(String name) {}
    protected void setUp() throws Exception {}
    protected void tearDown() throws Exception {}
}

class Assert {
    // The message of the forms that take none.
    private static String message;
    protected Assert() {}
    static void fail() { fail(null); }
    static void fail(String message) { $Runner.assertions++; throw new AssertionFailedError(message); }
    static void assertNull(Object actual) { if ($Checks.count(actual != null)) fail("Expected: <null> but was: " + actual); }
    static void assertNull(String message, Object actual) { assertTrue(message, actual == null); }

    //forms String message, |
    static void assertTrue(#fboolean actual) { if (!$Checks.count(actual)) fail(message); }
    static void assertFalse(#fboolean actual) { if ($Checks.count(actual)) fail(message); }
    static void assertNotNull(#fObject actual) { if ($Checks.count(actual == null)) fail(message); }
    static void assertSame(#fObject expected, Object actual) { if ($Checks.count(expected != actual)) fail(before(message) + "expected same:<" + expected + "> was not:<" + actual + ">"); }
    static void assertNotSame(#fObject other, Object actual) { if ($Checks.count(other == actual)) fail(before(message) + "expected not same"); }
    static void assertEquals(#fString expected, String actual) { if (!$Checks.count($Support.equal(expected, actual))) throw new ComparisonFailure(message, expected, actual); }
    //each Object boolean byte short char int long
    static void assertEquals(#f#t expected, #t actual) { equal(message, expected, actual, null); }
    //end
    //each float double
    static void assertEquals(#f#t expected, #t actual, #t delta) { equal(message, expected, actual, delta); }
    //end
    //done

    private static String before(String message) { return message == null || message.isEmpty() ? "" : message + " "; }

    private static void equal(String message, Object expected, Object actual, Number delta) {
        if (!$Checks.count($Checks.areEqual(expected, actual, delta))) fail(before(message) + "expected:<" + expected + "> but was:<" + actual + ">");
    }
}
