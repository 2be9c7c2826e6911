package org.junit.jupiter.api.function;

interface Executable { void execute() throws Throwable; }
interface ThrowingSupplier<T> { T get() throws Throwable; }
interface ThrowingConsumer<T> { void accept(T value) throws Throwable; }

package org.junit.jupiter.params;

@interface ParameterizedTest {
    String INDEX_PLACEHOLDER = "{index}", ARGUMENTS_PLACEHOLDER = "{arguments}", DISPLAY_NAME_PLACEHOLDER = "{displayName}",
        ARGUMENTS_WITH_NAMES_PLACEHOLDER = "{argumentsWithNames}", DEFAULT_DISPLAY_NAME = "[{index}] {argumentsWithNames}";
    String name();
}

package org.junit.jupiter.params.provider;

@interface NullSource {}
@interface EmptySource {}
@interface NullAndEmptySource {}
@interface MethodSource { String[] value(); }

@interface ValueSource {
    //each boolean byte short char int long float double
    #t[] #ts();
    //end
    String[] strings();
    Class<?>[] classes();
}

@interface EnumSource {
    enum Mode { INCLUDE, EXCLUDE, MATCH_ALL, MATCH_ANY, MATCH_NONE }
    Class<?> value();
    String[] names();
    Mode mode();
}

@interface CsvSource {
    String[] value();
    String[] nullValues();
    String textBlock();
    String delimiterString();
    String emptyValue();
    char delimiter();
    char quoteCharacter();
    boolean useHeadersInDisplayName();
    boolean ignoreLeadingAndTrailingWhitespace();
}

interface Arguments {
    Object[] get();
    static Arguments arguments(Object... values) { return of(values); }
    static Arguments of(Object... values) {
        if (values == null) throw $Support.unsupported("Arguments.of(null)");
        return new Arguments() { Object[] get() { return values; } };
    }
}

package org.junit.jupiter.api;

//each Test BeforeEach AfterEach BeforeAll AfterAll Nested
@interface #t {}
//end
//each Disabled DisplayName Tag
@interface #t { String value(); }
//end
@interface Order { int value(); }
@interface TestMethodOrder { Class<? extends MethodOrderer> value(); }
@interface TestInstance { enum Lifecycle { PER_CLASS, PER_METHOD } Lifecycle value(); }

@interface RepeatedTest {
    String SHORT_DISPLAY_NAME = "repetition {currentRepetition} of {totalRepetitions}", LONG_DISPLAY_NAME = "{displayName} :: " + SHORT_DISPLAY_NAME;
    int value();
    String name();
}

@interface Timeout {
    enum ThreadMode { INFERRED, SAME_THREAD, SEPARATE_THREAD }
    long value();
    TimeUnit unit();
    ThreadMode threadMode();
}

@interface DisplayNameGeneration { Class<? extends DisplayNameGenerator> value(); }
interface DisplayNameGenerator { class ReplaceUnderscores implements DisplayNameGenerator {} }

// The runner makes these for a parameter.
final class TestInfo {
    private String name;
    private TestInfo(String name, int current, int total) { this.name = name; }
    String getDisplayName() { return name; }
}

final class RepetitionInfo {
    private int current, total;
    private RepetitionInfo(String name, int current, int total) { this.current = current; this.total = total; }
    int getCurrentRepetition() { return current; }
    int getTotalRepetitions() { return total; }
}

interface MethodOrderer {
    //each OrderAnnotation MethodName Alphanumeric DisplayName
    class #t implements MethodOrderer {}
    //end
}

interface Named<T> {
    String getName();
    T getPayload();
    static <T> Named<T> named(String name, T payload) { return of(name, payload); }
    static <T> Named<T> of(String name, T payload) {
        return new Named<T>() {
            String getName() { return name; }
            T getPayload() { return payload; }
            String toString() { return name; }
        };
    }
}

class Assumptions {
    //each True:true False:false
    static void assume#t(boolean holds) { assume#t(holds, "assumption is not #W"); }
    static void assume#t(boolean holds, String message) { if (holds != #W) throw failed(message); }
    static void assume#t(boolean holds, Supplier<String> message) { if (holds != #W) throw failed(message.get()); }
    static void assume#t(BooleanSupplier holds) { assume#t(holds.getAsBoolean()); }
    static void assume#t(BooleanSupplier holds, String message) { assume#t(holds.getAsBoolean(), message); }
    //end
    static void assumingThat(boolean holds, Executable code) { if (holds) code.execute(); }
    static <V> V abort() { throw new TestAbortedException(); }
    static <V> V abort(String message) { throw new TestAbortedException(message); }
    private static RuntimeException failed(String message) {
        return new TestAbortedException(message == null || message.trim().isEmpty() ? "Assumption failed" : "Assumption failed: " + message);
    }
}
