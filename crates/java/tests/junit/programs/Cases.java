package cases;

import static org.junit.jupiter.api.Assertions.*;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.math.*;
import java.time.*;
import java.util.*;
import java.util.stream.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

enum Colour { RED, GREEN, BLUE }
record Money(int cents) { static Money of(String text) { return new Money(Integer.parseInt(text)); } }
record Label(String text) {}
class Shared { static List<String> words() { return List.of("x", "y"); } }

class Sources {
    static void show(Object... values) { fail(Arrays.deepToString(values)); }

    @ParameterizedTest @ValueSource(ints = {1, -2, Integer.MAX_VALUE}) void ints(int value) { assertTrue(value > 0); }
    @ParameterizedTest @ValueSource(ints = 3) void widened(double value) { show(value); }
    @ParameterizedTest @ValueSource(longs = {1, 2L}) void narrowed(int value) {}
    @ParameterizedTest @ValueSource(ints = 3) void boxed(Long value) {}
    @ParameterizedTest @ValueSource(chars = {'a', 98}) void chars(char value) { show(value); }
    @ParameterizedTest @ValueSource(doubles = {1, 0.5}) void doubles(Object value) { show(value); }
    @ParameterizedTest @ValueSource(booleans = {true, false}) void booleans(boolean value) { assertTrue(value); }
    @ParameterizedTest @ValueSource(classes = String.class) void classes(Class<?> value) { show(value); }
    @ParameterizedTest @NullAndEmptySource @ValueSource(strings = {" ", "a" + 1}) void texts(String value) { show(value, value == "a1"); }
    @ParameterizedTest @NullSource void nothing(int value) {}
    @ParameterizedTest @EmptySource void array(int[] value) { show(value); }
    @ParameterizedTest @EmptySource void list(List<String> value) { show(value); }
    @ParameterizedTest @EnumSource void colours(Colour value) { show(value); }
    @ParameterizedTest @EnumSource(value = Colour.class, names = {"BLUE", "RED"}) void some(Colour value) {}
    @ParameterizedTest @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "RED") void others(Colour value) {}
    @ParameterizedTest @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = {".*E.*", ".*R.*"}) void matching(Colour value) {}
    @ParameterizedTest void sourceless(int value) {}
    @ParameterizedTest @ValueSource(ints = 1) @Disabled("why") void off(int value) {}

    @ParameterizedTest @CsvSource({"a, b", " 'c, d' , ''", "e,", ",", "'it''s', x y ", "a'b, \"c\"", "' f ', null", "1, 2, 3", "one", "#a, b", "a\\n, 'b\nc'"})
    void csv(String a, String b) { show(a, b); }
    @ParameterizedTest @CsvSource(delimiter = '|', nullValues = {"N/A", "-"}, emptyValue = "none", value = {"a,b | N/A", "'' | '-'"})
    void options(String a, String b) { show(a, b); }
    @ParameterizedTest @CsvSource(delimiterString = "->", ignoreLeadingAndTrailingWhitespace = false, value = {" a -> b ", "'c'-> 'd'"})
    void blanks(String a, String b) { show(a, b); }
    @ParameterizedTest @CsvSource(useHeadersInDisplayName = true, quoteCharacter = '"', textBlock = """
        NAME,   AGE
        # a comment
        "A, B", 1

        it's,   2
        """)
    void block(String name, int age) { show(name, age); }
    @ParameterizedTest @CsvSource({"0x1F, 1_000, 1e3, TRUE, c", "010, -5, NaN, yes, '1'", "1.0, 1, 1, true, c", "1, 1, 1, true, cd", "08, 1, 1, true, c", "2147483648, 1, 1, true, c", "1, , 1, true, c", "-2147483648, 9223372036854775807, -0.0, false, ' '"})
    void numbers(int a, long b, double c, boolean d, char e) { show(a, b, c, d, e); }
    @ParameterizedTest @CsvSource({"RED, 1.50, 12, 2024-02-29, 5, x", "red, 1, 1, 2024-02-29, 5, x", "RED, 1, 1, 2023-02-29, 5, x", "RED, 1, 1, 2024-01-01, five, x"})
    void objects(Colour a, BigDecimal b, BigInteger c, LocalDate d, Money e, Label f) { show(a, b, c, d, e, f); }
    @ParameterizedTest @CsvSource("1") void unconvertible(int[] a) {}
    @ParameterizedTest @CsvSource("1") void toList(List<String> a) {}
    @ParameterizedTest(name = "{index}: {1} isn''t '{0}' {0} in {displayName} ({arguments})") @DisplayName("Names") @CsvSource("1000, b") void names(int a, String b) {}

    static Stream<Arguments> factory() { return Stream.of(arguments(new int[] {1, 2}, List.of("a")), Arguments.of(null, null), arguments(Named.of("none", new int[0]), List.of())); }
    @ParameterizedTest @MethodSource void factory(int[] a, List<String> b) { show(a, b); }
    static IntStream range() { return IntStream.range(1, 3); }
    private static long[] longs() { return new long[] {7}; }
    @ParameterizedTest @MethodSource({"range", "longs"}) void both(long a) { show(a); }
    static Object[][] table() { return new Object[][] {{"1", 'c'}, {2, 'd', "more"}}; }
    @ParameterizedTest @MethodSource("table") void rows(int a, int b) { show(a, b); }
    static Stream<int[][]> grids() { return Stream.<int[][]>of(new int[][] {{1}, {2}}); }
    @ParameterizedTest @MethodSource("grids") void grid(int[][] a) { show((Object) a); }
    @ParameterizedTest @MethodSource("cases.Shared#words") void external(String a) {}
    @ParameterizedTest @MethodSource("absent") void missing(String a) {}
    List<String> own() { return List.of("a"); }
    @ParameterizedTest @MethodSource("own") void notStatic(String a) {}
    static List<String> none() { return List.of(); }
    @ParameterizedTest @MethodSource("none") void empty(String a) {}
    static List<String> broken() { throw new IllegalStateException("factory"); }
    @ParameterizedTest @MethodSource("broken") void throwing(String a) {}
    static Stream<String> lengthy() { return Stream.of("x".repeat(600)); }
    @ParameterizedTest @MethodSource void lengthy(String a) {}
}

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OwnSources {
    List<Integer> values = new ArrayList<>();
    @BeforeAll void fill() { values.add(4); }
    Iterator<Integer> values() { return values.iterator(); }
    @ParameterizedTest @MethodSource("values") void test(int value) {}
}
