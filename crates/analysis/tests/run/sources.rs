//! Sources that javac refuses as they stand, or that mean something else on another platform, and their exports.

use crate::exports::{STYLES, compare};
use crate::*;
use partwise_analysis::junit::Style;
use partwise_analysis::run::{ExportFormat, Status};
use partwise_document::{Characteristic, Model};
use partwise_needs::needs;

/// A run in which each call gives the result beside it.
pub fn passing(source: &str, function: &str, checks: &[(&str, &str)]) -> Run {
    let mut document = document(source, function, &checks.iter().map(|check| check.0).collect::<Vec<_>>());
    let confirmed = checks.iter().filter(|check| !check.1.is_empty());
    document.expected = confirmed.map(|&(call, result)| (call.into(), result.into())).collect();
    let run = start(&document);
    for (test, check) in run.report().tests.iter().zip(checks) {
        assert_eq!(test.status, if check.1.is_empty() { Status::Unconfirmed } else { Status::Passed }, "{test:?}");
    }
    run
}

fn warnings(source: &str) -> Vec<String> {
    let conditions = Conditions::new(&ConditionsTask::new(&document(source, "f", &[""; 0]), 0));
    assert!(conditions.source_problems.iter().all(|problem| !problem.is_error()), "{source}");
    conditions.source_problems.iter().map(|problem| problem.message.code.to_string()).collect()
}

/// Each has a method `f` that gives 2 for 1, and beside it is what is said of the source.
const MISTAKES: &[(&str, &[&str])] = &[
    ("class A { static int f(int x) { return 2 * x; }", &["open-brace"]),
    ("class A { static int f(int x) { return 2 * x; } } }", &["extra-brace"]),
    ("class A { static int f(int x) { return 2 * x; }\n static void g() { if (true) { }\n }", &["open-brace"]),
    (
        "class A { static int f(int x) { return 2 * x; } int g() { return nope; } int h() { return g(); } }",
        &["unknown-variable"],
    ),
    (
        "class A { static int f(int x) { return 2 * x; } Nope n; void g(Nope m) {} void h() { g(n); } }",
        &["unknown-type"; 2],
    ),
    (
        "class A { static int f(int x) { return 2 * x; } int g(int) { return 1 } int n = 1\n int m; }",
        &["parameter-form", "missing-semicolon"],
    ),
    (
        "class A { static int f(int x) { return 2 * x; } int g(String s) { return s.lenght(); } }",
        &["unknown-method-of"],
    ),
    ("class Main { static int f(int x) { return 2 * x; } } static void main() { f(1); } }", &["extra-brace"]),
    ("class A { int n = ; static int f(int x) { return 2 * x; } }", &["unexpected"]),
    ("class A { void g()\n static int f(int x) { return 2 * x; } }", &["unexpected"]),
    ("class A { class B { int } static int f(int x) { return 2 * x; } }", &["unexpected"]),
    ("import ; class A { static int f(int x) { return 2 * x; } }", &["unexpected"]),
    ("enum E { X, public void g() {} } class A { static int f(int x) { return 2 * x; } }", &["unexpected"]),
    (
        "enum E { X, X } class A { E e; static int f(int x) { return new A().e == null ? 2 : 0; } }",
        &["duplicate-field"],
    ),
    ("class B extends Nope {} class A { static int f(int x) { return 2 * x; } }", &["unknown-type"]),
    ("\u{feff}class A {\n\u{a0}\u{a0}static\u{200b}int f(int x) {\u{2003}return 2 * x; } }", &["odd-space"]),
    (
        "class A { static int f(int x) { return 2 * x; } void main() { new File(\"in.txt\").delete(); } }",
        &["not-imported"],
    ),
    (
        "import java.util.Map; class A { static int f(int x) { List<Integer> l = List.of(x, x); return l.size(); } }",
        &["not-imported"],
    ),
    (
        "class A { static int f(int x) { return (\"\" + new A()).length(); } String toString() { return \"ab\"; } }",
        &["weaker-access"],
    ),
    (
        "class A { static int f(int x) { return 2 * x; } @Override public boolean equals(A a) { return true; } }",
        &["overrides-nothing"],
    ),
    (
        "class A { static int a = b + 2; static int b = 5; static int f(int x) { return a * x; } }",
        &["forward-reference"],
    ),
    (
        "class A { final int n; final int[] a = {}; A() { a = new int[2]; } static int f(int x) { return new A().a.length; } }",
        &["final-unset", "final-set-twice"],
    ),
    (
        "class A implements Comparable<A> { public int compareTo(Object o) { return 2; } static int f(int x) { return new A().compareTo(x); } }",
        &["override-parameters"],
    ),
    ("class A { private A() {} static int f(int x) { return 2 * x; } } class B extends A {}", &["private"]),
    ("class A { static int f(int x) { return 2 * x; } } enum E { X; static int n; E() { n++; } }", &["enum-static"]),
    (
        "class A { static int f(int x) { return 2 * x; } } record R(int x) { R { this.x = x; } }",
        &["compact-constructor"],
    ),
    ("import java.util.Stack; class Stack { static int f(int x) { return 2 * x; } }", &["duplicate-class"]),
    (
        "import lombok.Data; import java.utils.*; class A { static int f(int x) { return 2 * x; } Data g() { return null; } }",
        &[],
    ),
    ("// C:\\users\\größe, сумма\nclass A { static int f(int größe) { return \"é温\".length() * größe; } }", &[]),
    (
        "enum E { X } int two() { return 2; } class A { static int f(int x) { switch (E.X) { case E.X: x *= two(); } return x; } }",
        &[],
    ),
    (
        "class U { static int TWO = 2; } import static util.U.*; class A { static int f(int x) { return TWO * x; } }",
        &[],
    ),
    (
        "public class Two { public static int N = 2; } package shop; import money.Two; class A { static int f(int x) { return Two.N * x; } }",
        &[],
    ),
];

#[needs(junit)]
#[test]
fn what_javac_refuses_is_shown_and_mended() {
    let mut runs = Vec::new();
    for &(source, said) in MISTAKES {
        assert_eq!(warnings(source), said.iter().map(|code| format!("java.{code}")).collect::<Vec<_>>(), "{source}");
        runs.push((passing(source, "f", &[("f(1)", "2")]), &STYLES[..1]));
    }
    compare(&runs);
}

#[test]
fn a_source_that_javac_accepts_stays_as_it_is() {
    let source = "/* Shop */\npackage shop;\n\nimport java.util.*;\n\npublic class A {\n    private A() {}\n    private static int g(long x) { return 0; }\n    \
        static int g(int x) { return x; }\n    void main() { new Scanner(System.in); List.of(1).forEach(x -> {}); }\n}\n";
    let files = passing(source, "g(int)", &[("g(1)", "1")]).export(ExportFormat::Junit(Style::Five)).unwrap();
    assert_eq!((&*files[1].name, &*files[1].text, files.len()), ("A.java", source, 2));
}

#[needs(junit)]
#[test]
fn opening_a_private_member_changes_no_meaning() {
    let source = r#"class Base {
            private int depth = 1, width = depth + 1;
            private int step() { return 1; }
            int walk() { return step(); }
            private static String kind(int n) { return "int"; }
            static String kind(long n) { return "long"; }
        }
        class Outer {
            static int depth = 2;
            static class Leaf extends Base { private int step() { return 2; } int read() { return depth + step(); } }
            static String kind() { return Base.kind(1); }
        }"#;
    let checks = [
        ("new Base().depth + new Outer.Leaf().read()", "5"),
        ("new Base().step() + new Outer.Leaf().step() + new Outer.Leaf().walk()", "4"),
        ("kind(1) + kind(1L) + Outer.kind()", "intlonglong"),
        ("new Base()", "Base[depth=1, width=2]"),
    ];
    let model = Model { characteristics: vec![Characteristic::condition("Zero", "n == 0")], ..Model::default() };
    let rows = start(&Document { models: vec![model], ..document(source, "Base.kind(int)", &["Outer.kind()"]) });
    compare(&[(passing(source, "Base.walk", &checks), &STYLES[..1]), (rows, &STYLES[1..2])]);
}

#[needs(junit)]
#[test]
fn opening_a_constructor_or_a_class_changes_no_meaning() {
    let source = r#"class A {
            int v;
            private A() { v = 4; }
            private A(int x) { v = 1; }
            A(long x) { v = 2; }
            A(String... x) { v = 3; }
            private static class Node { int k; Node() { k = 5; } private Node(Node next) {} }
            private static Node node() { return new Node(); }
            @Deprecated(since = "1") private static <T> int size(Node node, T... items) throws Exception { return 7; }
            static int size(Object node, Object item) { return 8; }
            record Z(int a, int b) { public int b() { return -b; } }
            static Z z() { return new Z(1, 2); }
            int f() { return v; }
        }
        class Node { int k = 6; }
        class B extends A {
            B() { super(1); }
            static int g() { return new Node().k + 10 * new A().v + 100 * size(null, 1); }
        }"#;
    let checks = [
        ("new A(1).v + 10 * new B().v", "21"),
        ("f()", "4"),
        ("new Node().k + node().k", "10"),
        ("node()", "Node[k=5]"),
        ("size(node(), 1, 2)", "7"),
        ("B.g()", "836"),
        ("z().a + 10 * z().b + 100 * z().b()", "-179"),
    ];
    let packages = "public class A { public static int f() { return new p.B().g(); } }
        package p; public class B { B(int n) {} public B(long n) { v = 5; } public B() {} int v; public int g() { return h(); } int h() { return 2; } }
        package q; public class C extends p.B { public C() { super(1); } public int h() { return 3; } }";
    let across = [("((p.B) new q.C()).h() + new q.C().g()", "4"), ("new q.C().h() + ((p.B) new q.C()).v", "8")];
    compare(&[(passing(source, "A.f", &checks), &STYLES[..2]), (passing(packages, "A.f", &across), &STYLES[..1])]);
}

#[needs(junit)]
#[test]
fn pasted_files_keep_their_packages() {
    let source = r#"package shop;
        import money.Coin;
        import static money.Coin.sum;
        public class Till {
            static int count;
            static int twice(Coin coin) { count++; return sum(coin, coin); }
            static String kind() { return new money.Node().kind(1) + new Node().kind(); }
        }
        class Node { String kind() { return getClass().getName(); } }
        package money;
        public record Coin(int cents) {
            static int made;
            public static int sum(Coin a, Coin b) { made++; return a.cents + b.cents; }
        }
        public class Node { public String kind(long n) { return "long"; } String kind(int n) { return "int"; } }
        class Mint { private static Coin penny() { return new Coin(1); } }"#;
    let checks = [
        ("twice(new Coin(2))", "4"),
        ("kind()", "longshop.Node"),
        ("new money.Node().kind(1)", "long"),
        ("twice(Mint.penny()) + Coin.made", "3"),
        ("twice(new Coin(0)) + Coin.made + count", "2"),
    ];
    let plain = "import java.util.List;\npublic class A { static int f() { return B.g().size(); } }\n\
        import java.util.Set;\npublic class B { static Set<Integer> g() { return Set.of(1); } }\nint bare() { return A.f(); }";
    compare(&[
        (passing(source, "twice", &checks), &STYLES[..]),
        (passing(plain, "f", &[("f() + bare()", "2")]), &STYLES[..1]),
    ]);
}

#[needs(junit)]
#[test]
fn a_class_may_have_any_name_that_the_export_uses() {
    let names = "Duration Test Arguments Stream DisplayName Disabled Ignore MethodSource ParameterizedTest Locale BeforeAll \
        AfterClass PrintStream ByteArrayOutputStream StandardCharsets Class ClassLoader Throwable Exception Math Double \
        Enum Record Arrays Objects List ArrayList Map Set Number Override Assertions SubjectTest Object Integer";
    let classes: String = names.split_whitespace().map(|name| format!("class {name} {{}}\n")).collect();
    let source = classes
        + r#"class Subject {
            static int calls;
            static class Box { int n = 1; }
            static class Named { public String toString() { return "%d".formatted(1); } }
            static java.util.List<java.lang.Integer> list(int x) { return java.util.List.of(10 / x, 0x7fffffff); }
            static java.util.Map<String, java.lang.Double> map() { return java.util.Map.of("a", 0.1 + 0.2); }
            static void print() { System.out.println("é"); }
            static Duration wait(boolean ever) { while (ever) {} return new Duration(); }
        }"#;
    let checks = [
        ("list(5)", ""),
        ("list(0)", "throws ArithmeticException"),
        ("map()", ""),
        ("print()", r#""é\n""#),
        ("new Box()", ""),
        ("new Named[] {new Named()}", "[1]"),
        ("new Named()", "1"),
        ("new float[] {1}", ""),
        ("wait(false)", ""),
        ("wait(true)", ""),
    ];
    let model = Model { characteristics: vec![Characteristic::condition("Zero", "x == 0")], ..Model::default() };
    let rows = start(&Document { models: vec![model], ..document(&source, "list", &[""; 0]) });
    let afresh = passing(&source, "list", &[("++calls", "1")]);
    compare(&[passing(&source, "list", &checks), rows, afresh].map(|run| (run, &STYLES[..])));
}

/// The JVM of these tests is Turkish, reads Cp1252 and ends its lines in CRLF.
#[needs(junit)]
#[test]
fn results_do_not_depend_on_the_platform() {
    let source = r#"class Report {
        record Page(int number, String text) {}
        static String price(double amount) { return String.format("%,.2f €%n", amount); }
        static String shout(String text) { return text.toUpperCase() + System.lineSeparator() + "\n"; }
        static void print(int n) { System.out.printf("%.1f%n\r\n", n / 2.0); }
    }"#;
    let checks = [
        ("price(1234.5)", r#""1,234.50 €\n""#),
        ("shout(\"iß\")", r#""ISS\n\n""#),
        ("print(1)", r#""0.5\n\r\n""#),
        ("List.of(price(1))", ""),
        ("new String[] {price(2)}", ""),
        ("Map.of(1, new Page(1, price(3)))", ""),
        ("new StringBuilder(price(4))", ""),
        ("new java.text.DecimalFormat(\"0.0\").format(1.5)", r#""1.5""#),
    ];
    let model = Model { characteristics: vec![Characteristic::condition("Free", "amount == 0")], ..Model::default() };
    let rows = start(&Document { models: vec![model], ..document(source, "price", &[""; 0]) });
    compare(&[passing(source, "price", &checks), rows].map(|run| (run, &STYLES[..])));
}

#[needs(junit)]
#[test]
fn long_values_fit_in_methods() {
    let source = "int[] squares(int n) { int[] all = new int[n]; while (n-- > 0) all[n] = n * n; return all; }
        int size(List<Integer> items) { return items.size(); }";
    let squares = (0..9_000).map(|n| (n * n).to_string()).collect::<Vec<_>>().join(", ");
    let [array, list, rows, declared] = [
        format!("new int[] {{{squares}}}[8999]"),
        format!("size(List.of({squares}))"),
        format!("new int[][] {{{{1}}, {{{squares}}}}}[1].length"),
        format!("int[] xs = {{{squares}}}; xs[3]"),
    ];
    let written = format!("new int[] {{{squares}}}");
    let checks = [
        ("squares(9000)", ""),
        ("squares(9000 + 0)", &*written),
        (&array, "80982001"),
        (&list, "9000"),
        (&rows, "9000"),
        (&declared, "9"),
        ("\"é\".repeat(70000)", ""),
    ];
    // The second class is short enough for the interpreter to run it too.
    let few = passing(source, "squares", &checks[2..5]);
    compare(&[(passing(source, "squares", &checks), &STYLES[..]), (few, &STYLES[..1])]);
}
