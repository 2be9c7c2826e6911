package five;

import static org.junit.jupiter.api.Assertions.*;
import static org.junit.jupiter.api.Assumptions.*;

import java.time.Duration;
import java.util.*;
import java.util.concurrent.TimeUnit;
import java.util.stream.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class Checks {
    record Point(int x, int y) {}
    static class Never { public boolean equals(Object other) { return false; } public String toString() { return "never"; } }
    static int divide(int a, int b) { return a / b; }

    @ParameterizedTest(name = "{index}") @MethodSource void check(Executable check) throws Throwable { check.execute(); }

    static Executable[] check() {
        Integer boxed = 1000;
        Never never = new Never();
        return new Executable[] {
            () -> assertTrue(1 < 2), () -> assertTrue(false), () -> assertFalse(true, "why"), () -> assertTrue(() -> false, () -> "late"),
            () -> assertTrue(false, " "), () -> assertNull("x"), () -> assertNull("null"), () -> assertNotNull(null, "why"),
            () -> assertEquals(1, 2), () -> assertEquals(1000, boxed), () -> assertEquals(boxed, 1001), () -> assertEquals(1L, 1),
            () -> assertEquals((Object) 1000L, boxed), () -> assertEquals('a', 'b'), () -> assertEquals('a', 98),
            () -> assertEquals(0.3, 0.1 + 0.2), () -> assertEquals(0.3, 0.1 + 0.2, 1e-9), () -> assertEquals(0.0, -0.0), () -> assertEquals(1f, 1.5f, 0.1f, "why"),
            () -> assertEquals(Double.NaN, Double.NaN), () -> assertEquals(1.0, 1.0, -1), () -> assertEquals(1, 2, 0.5), () -> assertEquals(true, false),
            () -> assertEquals("a", "b", () -> "late"), () -> assertEquals(null, "null"), () -> assertEquals("a", null), () -> assertEquals(never, never),
            () -> assertEquals(new Point(1, 2), new Point(1, 2)), () -> assertEquals(new ArrayList<>(List.of(1)), new ArrayList<>(List.of(1L))), () -> assertEquals(new int[] {1}, new int[] {1}),
            () -> assertEquals(String.class, Point.class), () -> assertEquals((byte) 1, (byte) 2), () -> assertEquals(new Object(), new Object()),
            () -> assertNotEquals(1, 1), () -> assertNotEquals("a", "a", "why"), () -> assertNotEquals(1.0, 1.05, 0.1), () -> assertNotEquals(null, ""),
            () -> assertSame("a", new String("a")), () -> assertSame(1, 1), () -> assertSame(1000, 1001), () -> assertNotSame(never, never),
            () -> assertArrayEquals(new int[] {1, 2}, new int[] {1, 3}), () -> assertArrayEquals(new int[] {1, 2}, new int[] {1}, "why"),
            () -> assertArrayEquals(null, new char[0]), () -> assertArrayEquals(new long[0], null), () -> assertArrayEquals((int[]) null, null),
            () -> assertArrayEquals(new int[][] {{1}, {2, 3}}, new int[][] {{1}, {2, 4}}), () -> assertArrayEquals(new int[][] {{1}}, new int[][] {{1, 2}}),
            () -> assertArrayEquals(new int[][] {{1}}, new int[][] {null}), () -> assertArrayEquals(new String[] {"a", null}, new String[] {"a", "b"}),
            () -> assertArrayEquals(new double[] {1, 2}, new double[] {1.01, 2.5}, 0.1), () -> assertArrayEquals(new double[] {0.0}, new double[] {-0.0}),
            () -> assertArrayEquals(new Object[] {new int[] {1}}, new Object[] {new long[] {1}}), () -> assertArrayEquals(new boolean[] {true}, new boolean[] {false}),
            () -> assertIterableEquals(List.of(1, 2), new ArrayDeque<>(List.of(1, 2))), () -> assertIterableEquals(List.of(1, 2), List.of(1, 3, 4)),
            () -> assertIterableEquals(List.of(1), List.of(1, 3, 4)), () -> assertIterableEquals(List.of(List.of(1, 2)), List.of(List.of(1))),
            () -> assertIterableEquals(List.of(1), null), () -> assertLinesMatch(List.of("a", "\\d+"), List.of("a", "12")),
            () -> assertLinesMatch(List.of("a", "b"), List.of("a", "c")), () -> assertLinesMatch(List.of("a", "b"), List.of("a")), () -> assertLinesMatch(List.of("a"), List.of("a", "c")),
            () -> assertEquals(1, assertInstanceOf(Point.class, new Point(1, 2)).x()), () -> assertInstanceOf(String.class, 1), () -> assertInstanceOf(Point.class, null),
            () -> assertEquals("/ by zero", assertThrows(RuntimeException.class, () -> divide(1, 0)).getMessage()),
            () -> assertThrows(ArithmeticException.class, () -> divide(1, 1), "why"), () -> assertThrows(IllegalStateException.class, () -> divide(1, 0)),
            () -> assertThrowsExactly(RuntimeException.class, () -> divide(1, 0)), () -> assertEquals(2, assertDoesNotThrow(() -> divide(4, 2))),
            () -> assertDoesNotThrow(() -> divide(1, 0)), () -> assertDoesNotThrow(() -> { throw new Exception(); }, "why"),
            () -> assertAll(() -> assertEquals(1, 2), () -> assertTrue(true), () -> divide(1, 0)), () -> assertAll("sums", () -> fail()),
            () -> assertAll(IntStream.range(0, 3).mapToObj(i -> () -> assertEquals(0, i))),
            () -> assertEquals(2, assertTimeout(Duration.ofSeconds(9), () -> divide(4, 2))), () -> assertTimeoutPreemptively(Duration.ofSeconds(9), () -> { divide(1, 1); }),
            () -> fail(), () -> fail("why"), () -> fail(new Error("cause")), () -> fail(() -> "late"), () -> divide(1, 0), () -> { assert boxed < 0 : "plain"; },
            () -> assumeTrue(false), () -> assumeFalse(true, "why"), () -> assumeTrue(true), () -> assumingThat(false, () -> fail()), () -> assumingThat(true, () -> fail("ran")),
        };
    }
}

interface Contract {
    @BeforeEach default void fromInterface() { Cycle.log += " interface"; }
    @Test default void inherited() { Cycle.log += " default"; }
}

abstract class Base implements Contract {
    @BeforeAll static void baseFirst() { Cycle.log += " baseFirst"; }
    @BeforeEach void baseBefore() { Cycle.log += " baseBefore"; }
    @AfterEach void baseAfter() { Cycle.log += " baseAfter"; }
    @AfterAll static void baseLast() { Cycle.log += " baseLast"; }
    @Test void ofBase() { Cycle.log += " ofBase"; }
    @Test void replaced() { fail("overridden"); }
    @Test void silenced() { fail("overridden"); }
}

class Cycle extends Base {
    static String log = "";
    int count;
    Cycle() { log += " new"; }
    @BeforeAll static void first() { log += " first"; }
    @BeforeEach void one() { log += " one"; }
    @BeforeEach void another() { log += " another"; count++; }
    @AfterEach void after() { log += " after"; }
    @AfterEach void cleanUp() { log += " cleanUp"; }
    @AfterAll static void last() { log += " last"; }
    @Test void zebra() { log += " zebra" + count; }
    @Test void apple() { log += " apple" + count; }
    @Test @Override void replaced() { log += " replaced"; }
    @Override void silenced() { log += " silenced"; }
    @Test private void hidden() { fail(); }
    @Test static void shared() { fail(); }
    @Test int valued() { return fail(); }
    @org.junit.Before public void ofAnotherVersion() { log += " four"; }

    @Nested class First {
        @BeforeEach void inner() { log += " inner" + count++; }
        @Test void sees() { log += " sees" + count; }
        @Nested @DisplayName("deep down") class Deeper { @Test void still() { log += " still" + count; } }
    }
    @Nested class Second { @Test void second() { log += " second"; } }
    @Nested @Disabled("later") class Third { @Test void third() { fail(); } }
    class Unmarked { @Test void never() { fail(); } }
}

class Log { @Test void shows() { fail(Cycle.log); } }

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@DisplayName("One object") @Tag("fast") @Tag("small")
class Ordered {
    static final int LAST = 2 + 1;
    int count;
    @BeforeAll void start() { count = 10; }
    @Test @Order(LAST) void a() { assertEquals(0, count++); }
    @Test @Order(1) @DisplayName("comes first") void b() { assertEquals(0, count++); }
    @Test void c() { assertEquals(0, count++); }
    @RepeatedTest(2) @Order(2) void again() { assertEquals(11, count++); }
    @RepeatedTest(value = 2, name = RepeatedTest.LONG_DISPLAY_NAME) @Timeout(value = 5, unit = TimeUnit.SECONDS) void named() {}
}

@TestMethodOrder(MethodOrderer.MethodName.class)
class Troubles {
    static class Broken { static int value = Checks.divide(1, 0); }
    @Test void a() {
        int zero = 0;
        try {
            Checks.divide(1, zero);
        } finally {
            zero++;
        }
    }
    @Test @Disabled void b() { fail(); }
    @Test @Disabled("why") void c() { fail(); }
    @Test void d(int x) {}
    @Test void e() { assertEquals(0, Broken.value); }
    @Test void f() { assertEquals(0, Broken.value); }
    @Test void g() { g(); }
}

class BadSetUp {
    @BeforeEach void before() { throw new IllegalStateException("before"); }
    @AfterEach void after() { throw new IllegalStateException("after"); }
    @Test void test() {}
}

class BadTearDown {
    @AfterEach void after() { throw new IllegalStateException("after"); }
    @Test void passes() {}
    @Test void aborts() { assumeTrue(false); }
}

class BadStart {
    @BeforeAll static void start() { throw new IllegalStateException("start"); }
    @Test void test() {}
}

class NotStatic { @BeforeAll void start() {} @Test void test() {} }
class TooStatic { @BeforeEach static void start() {} @Test void test() {} }
class BadField { int value = Checks.divide(1, 0); @Test void test() {} }
@Disabled class Off { @Test void test() { fail(); } }

@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @Test @Tag("fast") @interface Quick { int weight() default 1; }
class Composed { @Quick void test() { fail("ran"); } }

@DisplayNameGeneration(DisplayNameGenerator.ReplaceUnderscores.class)
class Well_named {
    String name;
    @BeforeEach void before(TestInfo info) { name = info.getDisplayName(); }
    @Test void knows_its_name() { fail(name); }
    @Test @DisplayName("a_b") void given(TestInfo info) { fail(info.getDisplayName()); }
    @RepeatedTest(2) void counts_up(RepetitionInfo info) { fail(name + info.getCurrentRepetition() + info.getTotalRepetitions()); }
    @Nested class In_here { @Test void as_well() {} }
}

class Reflects {
    static class Secret {
        static int base = Checks.divide(6, 2);
        private long kept = 7;
        private static int add(Integer more) { return base + more; }
        String own(String a, Object b) { return a + kept / (int) b; }
    }
    static java.lang.reflect.Method open(String name, Class<?>... types) throws Exception {
        var method = Secret.class.getDeclaredMethod(name, types);
        method.setAccessible(true);
        return method;
    }
    @Test void adds() throws Exception { fail("" + open("add", Integer.class).invoke(null, 4)); }
    @Test void overridden() throws Exception { fail("" + open("own", String.class, Object.class).invoke(new Secret() { String own(String a, Object b) { return a + b; } }, "a", 0)); }
    @Test void wraps() { fail(assertThrows(Exception.class, () -> open("own", String.class, Object.class).invoke(new Secret(), "a", 0)).getCause().toString()); }
    @Test void reads() throws Exception { var field = Secret.class.getDeclaredField("kept"); field.setAccessible(true); assertEquals((Object) 7, field.get(new Secret())); }
}

class Escapes { @Test void gr\u00f6\u00dfe() { int \u00e4b = 1; assertEquals(2, assertDoesNotThrow(() -> \u00e4b)); } }
