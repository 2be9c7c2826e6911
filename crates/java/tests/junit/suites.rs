//! What the real JUnit cannot be asked: what is unsupported, which names are in scope, and how tests run again.

use partwise_java::ir::{BinaryOp, Instr};
use partwise_java::junit::Status::{DidNotFinish, Failed, Passed, Unsupported};
use partwise_java::junit::{Status, Suite, TestObserver, TestResult};
use partwise_java::{Machine, MethodId, Observer, Origin, Program, is_mistake};

const IMPORTS: &str = "import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;";

fn run(source: &str) -> Vec<TestResult> {
    let program = Program::compile(source);
    let mut results = Suite::of(&program).run(&mut Machine::new(&program), &mut ());
    results.sort_by_key(|result| result.span);
    results
}

fn statuses(source: &str) -> Vec<Status> {
    run(source).iter().map(|result| result.verdict.status).collect()
}

fn codes(program: &Program) -> Vec<String> {
    program.mistakes().iter().map(|problem| problem.message.code.to_string()).collect()
}

#[test]
fn what_is_not_supported_stops_only_the_tests_that_it_serves() {
    let head = format!(
        "{IMPORTS} import org.mockito.*; import static org.mockito.Mockito.*; import static org.assertj.core.api.Assertions.assertThat;"
    );
    let alone = [
        "@Test void a() { Runnable r = mock(Runnable.class); }",
        "@Test void a() { assertThrows(Throwable.class, () -> new Thread().start()); }",
        "@Test void a() { assertThat(\"a\").isXmlEqualTo(\"b\"); }",
        "@Test void a() { assertThat(java.util.List.of(1)).extracting(\"name\"); }",
        "@Test @org.junit.jupiter.api.condition.EnabledOnOs(OS.MAC) void a() {}",
        "@Test void a(@Mock Runnable r) {}",
        "@org.junit.jupiter.params.ParameterizedTest @org.junit.jupiter.params.provider.CsvFileSource(resources = \"a\") void a(int x) {}",
        "@net.jqwik.api.Property void a(int x) {} @net.jqwik.api.Provide Object values() { return null; }",
        "@org.testng.annotations.Test public void a() {}",
    ];
    let for_all = [
        "@Mock Runnable r;",
        "@BeforeEach void open() { MockitoAnnotations.openMocks(this); }",
        "@BeforeAll static void open() { new Thread(); }",
    ];
    let cases = alone
        .map(|it| (it.to_owned(), Passed))
        .into_iter()
        .chain(for_all.map(|it| (format!("{it} @Test void a() {{}}"), Unsupported)));
    for (members, other) in cases {
        let results = run(&format!("{head} class T {{ {members} @Test void b() {{}} }}"));
        assert_eq!(results.iter().map(|it| it.verdict.status).collect::<Vec<_>>(), [Unsupported, other], "{members}");
        assert!(!is_mistake(results[0].verdict.problem.as_ref().unwrap()), "{:?}", results[0]);
    }
    assert_eq!(
        statuses(&format!("{head} @ExtendWith(MockitoExtension.class) class T {{ @Test void a() {{}} }}")),
        [Unsupported]
    );
    let mocked = run(&format!("{head} class T {{ {} }}", alone[0])).remove(0).verdict.problem.unwrap();
    assert_eq!(mocked.to_string(), "The class “Mockito” is not supported.");
    let four = "import org.junit.*; @org.junit.runner.RunWith(Suite.class) public class T { @Test public void a() {} }";
    assert_eq!(statuses(four), [Unsupported]);
}

#[test]
fn a_mistake_is_reported_at_its_place() {
    for (test, culprit) in [
        ("@Test void a() { assertEquals(1); }", "assertEquals"),
        ("int n = 1; @RepeatedTest(n) void a() {}", "n"),
        ("@Test void a(int) {}", "int"),
    ] {
        let source = format!("{IMPORTS} class T {{ {test} @Test void b() {{}} }}");
        let results = run(&source);
        let problem = results[0].verdict.problem.as_ref().unwrap();
        assert!(is_mistake(problem) && source[problem.place.span.unwrap().range()] == *culprit, "{problem:?}");
        assert_eq!(results[1].verdict.status, Passed);
    }
}

#[test]
fn a_test_that_is_cut_short_neither_passes_nor_spoils_the_next() {
    let source = "class Slow { static int n = spin(); static int spin() { while (true) {} } }
        @TestMethodOrder(MethodOrderer.MethodName.class) class T {
            static int open;
            @BeforeEach void before() { open++; }
            @AfterEach void after() { open--; }
            @Test void a() { assertThrows(Throwable.class, () -> System.out.println(Slow.n)); }
            @Test void b() { assertEquals(1, Slow.n); }
            @Test void c() { assertEquals(1, open); }
        }";
    assert_eq!(statuses(source), [DidNotFinish, DidNotFinish, Passed]);
    let timed = |millis| {
        statuses(&format!(
            "import org.junit.Test; public class T {{ @Test(timeout = {millis}) public void a() {{ for (int i = 0; i < 500_000; i++) {{}} }} }}"
        ))
    };
    assert_eq!([timed(1), timed(1000)], [[DidNotFinish], [Passed]]);
}

#[test]
fn the_objects_of_earlier_tests_are_let_go() {
    assert_eq!(statuses("class T { int[] large = new int[1 << 20]; @RepeatedTest(40) void a() {} }"), [Passed; 40]);
}

#[test]
fn tests_cannot_multiply_without_end() {
    assert_eq!(
        statuses("class T { @RepeatedTest(2_000_000_000) void a() {} @Test void b() {} }"),
        [Unsupported, Passed]
    );
    let many = statuses(
        "class T { static int[] a() { return new int[20_000]; } @ParameterizedTest @MethodSource void a(int x) {} }",
    );
    assert_eq!((many.len(), many.last()), (10_001, Some(&Unsupported)));
    let inner: String = (0..30).map(|n| format!("@Nested class N{n} extends T {{}}")).collect();
    assert!(statuses(&format!("class T {{ @Test void a() {{}} {inner} }}")).contains(&Unsupported));
}

#[test]
fn no_test_fails_for_a_message_that_the_jvm_words() {
    let source = "import org.junit.jupiter.api.*; import static org.assertj.core.api.Assertions.*;
        class T {
            static int f(String s) { return s.length(); }
            @Test void words() { assertThatThrownBy(() -> f(null)).hasMessageContaining(\"length\"); }
            @Test void type() { assertThatThrownBy(() -> f(null)).isInstanceOf(IllegalArgumentException.class); }
            @Test void escapes() { f(null); }
            @Test void logs() { try { f(null); } catch (Exception e) { System.out.println(e.getMessage()); } }
        }";
    assert_eq!(statuses(source), [Status::Unsupported, Status::Failed, Status::Failed, Status::Passed]);
}

#[test]
fn assertions_are_counted() {
    let source = "import org.junit.*; import static org.junit.Assert.*;
        public class T {
            static int f(int x) { return 1 / x; }
            @Test public void none() { f(1); }
            @Test public void three() { for (int i = 0; i < 3; i++) assertEquals(1, f(1)); }
            @Test(expected = ArithmeticException.class) public void expected() { f(0); }
            @Test public void caught() { try { f(0); fail(); } catch (ArithmeticException e) {} }
            @Test public void plain() { assert f(1) == 1; }
            @Test public void assumed() { Assume.assumeTrue(f(1) == 1); }
        }";
    assert_eq!(run(source).iter().map(|result| result.assertions).collect::<Vec<_>>(), [0, 3, 1, 1, 1, 0]);
}

#[test]
fn a_class_that_breaks_the_rules_of_junit_4_fails() {
    let results = run(
        "import org.junit.*; class T { @Test void a() {} @Test public void b() {} @BeforeClass public void c() {} }",
    );
    let message = "Invalid test class 'T':\n  1. Method c() should be static\n  2. The class T is not public.\n  \
        3. Test class should have exactly one public constructor\n  4. Method a() should be public";
    assert_eq!(results.len(), 2);
    assert!(results.iter().all(|it| it.verdict.status == Failed && it.verdict.message.as_deref() == Some(message)));
}

#[test]
fn methods_that_junit_passes_over_are_pointed_out() {
    let program =
        Program::compile("class T { @Test private void a() {} @Test void b() {} class Inner { @Test void c() {} } }");
    let warnings: Vec<_> = Suite::of(&program).warnings().iter().map(|it| it.message.code.to_string()).collect();
    assert_eq!(warnings, ["junit.not-a-test", "junit.not-nested"]);
}

#[test]
fn the_frameworks_names_need_an_import_outside_tests() {
    let tests =
        format!("\n// File: T.java\n{IMPORTS} class T {{ @Test void a() {{ assertEquals(1, new Order().n); }} }}");
    assert_eq!(statuses(&format!("class Order {{ int n = 1; }}{tests}")), [Passed]);
    let leak = Program::compile(&format!(
        "class Order {{ int n; void f() {{ assertTrue(true); }} void g(Executable e) {{}} }}{tests}"
    ));
    assert_eq!(codes(&leak), ["java.unknown-method", "java.unknown-type"]);

    let lacking = "import java.util.*; class T { @Test void a() { assertEquals(1, 2); } }";
    assert_eq!(
        (statuses(lacking), codes(&Program::compile(lacking))),
        (vec![Failed], vec!["java.not-imported".to_owned(); 2])
    );
    let four = run("import org.junit.Test; public class T { @Test public void a() { assertEquals(1, 2); } }");
    assert_eq!(four[0].verdict.text(), "expected:<1> but was:<2>");
}

#[test]
fn a_marked_line_starts_a_file() {
    let program = Program::compile(
        "// File: A.java\npackage a; class A {\n// File: B.java\nclass B {}\n// File: \nimport a.*;\n// File: C.java\nclass C {}",
    );
    let files: Vec<_> =
        program.files().iter().map(|file| (&*file.name, &*file.package, file.imports().count())).collect();
    assert_eq!(files, [("A.java", "a", 0), ("B.java", "", 0), ("C.java", "", 1)]);
    assert!(program.class(program.find_class("B").unwrap()).outer.is_none());
}

#[test]
fn tests_and_their_helpers_are_told_from_the_code() {
    let program = Program::compile(
        "class Code { static class Part {} static class Inside { @Test void a() {} } }
// File: CodeTest.java
        class CodeTest { @Test void a() {} static class Fake {} } class Builder {}
// File: More.java
        import static org.junit.Assert.*; class Checks { void check() { fail(); } } class Other {} class Child extends CodeTest {}",
    );
    let suite = Suite::of(&program);
    let code = program.classes().filter(|(id, class)| class.origin == Origin::Source && !suite.is_test_code(*id));
    assert_eq!(code.map(|(_, class)| &*class.name).collect::<Vec<_>>(), ["Code", "Other", "Part"]);
}

/// Which tests call a method.
struct Callers(MethodId, Option<usize>, Vec<usize>);

impl Observer for Callers {
    fn enter(&mut self, method: MethodId) {
        self.2.extend(self.1.filter(|_| method == self.0));
    }
}

impl TestObserver for Callers {
    fn test_starts(&mut self, index: usize) {
        self.1 = Some(index);
    }

    fn test_ends(&mut self, _: usize, _: &TestResult) {
        self.1 = None;
    }
}

#[test]
fn chosen_tests_end_on_a_mutant_as_in_a_whole_run() {
    let source = "class Sum { static int add(int a, int b) { return a + b; } }";
    let tests = "@TestMethodOrder(MethodOrderer.MethodName.class) class T {
        static int zero = 1;
        @Test void a() { zero = 0; }
        @ParameterizedTest @CsvSource({\"1, 0\", \"1, 2\", \"3, 0\", \"3, 4\"}) void b(int x, int y) { assertEquals(x + y + zero, Sum.add(x, y)); }
        @Nested class Inner { @Test void c() { assertEquals(4, Sum.add(2, 2)); } }
    }";
    let program = Program::compile(source).with_tests(source.len() + 1, tests);
    let (suite, add) = (Suite::of(&program), program.find_function("add").unwrap());
    let (mut machine, mut callers) = (Machine::new(&program), Callers(add, None, Vec::new()));
    let results = suite.run(&mut machine, &mut callers);
    assert_eq!(callers.2, [1, 2, 3, 4, 5]);
    let subtract = |(pc, instr): (u32, &Instr)| match *instr {
        Instr::Binary { kind, dst, a, b, .. } => Some((pc, Instr::Binary { op: BinaryOp::Sub, kind, dst, a, b })),
        _ => None,
    };
    machine.patch(add, &Vec::from_iter((0..).zip(&program.method(add).body.code).find_map(subtract)));
    let whole = (0..).zip(suite.run(&mut machine, &mut ())).map(|(index, result)| (index, result.verdict));
    let expected: Vec<_> = whole.filter(|(_, verdict)| verdict.status == Failed).collect();
    assert_eq!(expected.iter().map(|it| it.0).collect::<Vec<_>>(), [2, 4, 5]);
    assert_eq!(suite.failures(&mut machine, &results, (&callers.2, true), &|steps, _| Some(100 * steps)), expected);
    let until_one = |steps, failures: &[TestResult]| failures.is_empty().then_some(100 * steps);
    assert_eq!(suite.failures(&mut machine, &results, (&callers.2, true), &until_one), expected[..1]);
}
