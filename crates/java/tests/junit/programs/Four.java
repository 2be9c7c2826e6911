package four;

import static org.hamcrest.Matchers.*;
import static org.junit.Assert.*;
import static org.junit.Assume.*;

import java.util.*;
import junit.framework.TestCase;
import org.junit.*;
import org.junit.function.ThrowingRunnable;
import org.junit.rules.*;
import org.junit.runner.RunWith;
import org.junit.runners.*;

public class Four {
    static String log = "";
    static int divide(int a, int b) { return a / b; }

    @RunWith(Parameterized.class)
    public static class Checks {
        @Parameterized.Parameter public ThrowingRunnable check;
        @Test public void check() throws Throwable { check.run(); }

        @Parameterized.Parameters
        public static Object[] checks() {
            String lengthy = "0123456789".repeat(3);
            List<Integer> list = List.of(1, 2);
            return new ThrowingRunnable[] {
                () -> assertTrue(false), () -> assertFalse("why", true), () -> assertNull(1), () -> assertNull("why", 1), () -> assertNotNull(null), () -> fail(), () -> fail("why"),
                () -> assertEquals(1, 2), () -> assertEquals("why", 'a', 'b'), () -> assertEquals(1.0, 1.0), () -> assertEquals(1.0, 1.2, 0.1), () -> assertEquals(1f, 1.05f, 0.1f),
                () -> assertEquals((Object) 1, 1L), () -> assertEquals(null, "null"), () -> assertEquals("abc", "axc"), () -> assertEquals("why", "ab", "abc"), () -> assertEquals("aa", "aaa"),
                () -> assertEquals(lengthy + "a" + lengthy, lengthy + "b" + lengthy), () -> assertEquals("a", null), () -> assertEquals(list, List.of(1)), () -> assertEquals(true, false),
                () -> assertNotEquals(1, 1), () -> assertNotEquals("why", "a", "a"), () -> assertNotEquals(1.0, 1.01, 0.1), () -> assertSame("a", "b"), () -> assertNotSame("why", list, list),
                () -> assertArrayEquals(new int[] {1, 2}, new int[] {1, 3}), () -> assertArrayEquals("why", new int[] {1, 2}, new int[] {1}), () -> assertArrayEquals(new int[] {2}, new int[] {1, 2}),
                () -> assertArrayEquals(null, new int[0]), () -> assertArrayEquals(new int[][] {{1}, {2}}, new int[][] {{1}, {3}}), () -> assertArrayEquals(new int[][] {{1}}, new int[][] {{1}, {3}}),
                () -> assertArrayEquals(new int[][] {{1}}, new int[][] {{1, 2}}), () -> assertArrayEquals(new String[] {"ab"}, new String[] {"ac"}), () -> assertArrayEquals(new double[] {1, 2}, new double[] {1.01, 3}, 0.1),
                () -> assertThrows(ArithmeticException.class, () -> divide(1, 0)), () -> assertThrows("why", Error.class, () -> divide(1, 0)), () -> assertThrows(Error.class, () -> divide(1, 1)),
                () -> assumeTrue(false), () -> assumeFalse("why", true), () -> assumeNotNull(1, null), () -> assumeThat(1, is(2)),
                () -> assertThat(1, is(1)), () -> assertThat("why", 1L, is(2L)), () -> assertThat("a\n", equalTo("b")), () -> assertThat('a', not('a')), () -> assertThat(1, is(nullValue())),
                () -> assertThat(null, notNullValue()), () -> assertThat(new int[] {1}, is(new int[] {1})), () -> assertThat(new short[] {1}, is(new short[] {2})), () -> assertThat(1, instanceOf(String.class)),
                () -> assertThat("a", sameInstance("b")), () -> assertThat("abc", allOf(startsWith("a"), endsWith("b"))), () -> assertThat("abc", anyOf(containsString("x"), emptyString())),
                () -> assertThat("a", equalToIgnoringCase("B")), () -> assertThat(null, containsString("a")), () -> assertThat(1, greaterThan(1)), () -> assertThat(2, lessThanOrEqualTo(1)),
                () -> assertThat(1, greaterThanOrEqualTo(2)), () -> assertThat(1, lessThan(2)), () -> assertThat(1.0, closeTo(2, 0.5)), () -> assertThat(list, hasItem(3)), () -> assertThat(list, hasItems(2, 3)),
                () -> assertThat(list, hasItem(greaterThan(1))), () -> assertThat(list, everyItem(lessThan(2))), () -> assertThat(list, hasSize(3)), () -> assertThat(list, is(empty())),
                () -> assertThat(list, contains(1, 2)), () -> assertThat(list, contains(2, 1)), () -> assertThat(list, contains(1)), () -> assertThat(list, contains(1, 2, 3)), () -> assertThat(list, contains(is(1), is(3))),
                () -> assertThat(list, containsInAnyOrder(2, 1)), () -> assertThat(list, containsInAnyOrder(2, 3)), () -> assertThat(list, containsInAnyOrder(1, 2, 3)), () -> assertThat(list, containsInAnyOrder(1)),
                () -> assertThat(Map.of("a", 1), hasEntry("a", 2)), () -> assertThat(Map.of("a", 1), hasKey("b")), () -> assertThat(Map.of("a", 1), hasValue(1)), () -> assertThat(new String[1], arrayWithSize(2)),
                () -> org.hamcrest.MatcherAssert.assertThat(1f, org.hamcrest.core.Is.is(2f)), () -> TestCase.assertEquals("ab", "ac"), () -> TestCase.assertEquals("why", 1, 2), () -> TestCase.assertNull(1), () -> TestCase.fail(),
            };
        }
    }

    public abstract static class Base {
        @BeforeClass public static void baseFirst() { log += " baseFirst"; }
        @Before public void baseBefore() { log += " baseBefore"; }
        @After public void baseAfter() { log += " baseAfter"; }
        @AfterClass public static void baseLast() { log += " baseLast"; }
        @Test public void ofBase() { log += " ofBase"; }
        @Test public void replaced() { fail(); }
    }

    public static class Cycle extends Base {
        @BeforeClass public static void first() { log += " first"; }
        @Before public void one() { log += " one"; }
        @Before public void another() { log += " another"; }
        @After public void after() { log += " after"; }
        @After public void cleanUp() { log += " cleanUp"; }
        @AfterClass public static void last() { log += " last"; }
        @Test public void zebra() { log += " zebra"; }
        @Test public void apple() { log += " apple"; }
        @Override public void replaced() { log += " replaced"; }
    }

    public static class Old extends TestCase {
        protected void setUp() { log += " setUp"; }
        protected void tearDown() { log += " tearDown"; }
        public void testOne() { assertEquals(1, 2); }
        public void testTwo() { assertTrue(true); }
        public void helper() { fail(); }
    }

    @FixMethodOrder(MethodSorters.NAME_ASCENDING)
    public static class Expectations {
        @Rule public ExpectedException thrown = ExpectedException.none();
        @Rule public Timeout limit = Timeout.seconds(60);
        @Test public void a() { fail(log); }
        @Test(expected = RuntimeException.class) public void b() { divide(1, 0); }
        @Test(expected = ArithmeticException.class, timeout = 60_000) public void c() { divide(1, 1); }
        @Test(expected = IllegalStateException.class) public void d() { divide(1, 0); }
        @Test @Ignore("why") public void e() { fail(); }
        @Test @Ignore public void f() { fail(); }
        @Test public void g() { thrown.expect(ArithmeticException.class); thrown.expectMessage("zero"); divide(1, 0); }
        @Test public void h() { thrown.expect(ArithmeticException.class); thrown.expectMessage("zero"); }
    }

    @RunWith(Parameterized.class)
    public static class Rows {
        final long a;
        final String b;
        public Rows(long a, String b) { this.a = a; this.b = b; }
        @Parameterized.Parameters(name = "{index}: {0} is {1}")
        public static Collection<Object[]> data() { return Arrays.asList(new Object[][] {{1, "1"}, {2000, null}}); }
        @Test public void same() { assertEquals("" + a, b); }
        @Test public void positive() { assertTrue(a > 0); }
    }

    @Ignore("all") public static class Off { @Test public void test() { fail(); } }
}
