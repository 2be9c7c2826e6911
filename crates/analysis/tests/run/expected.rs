//! Expected results: what passes here passes on the JVM, and what is shown is what runs.

use crate::exports::{STYLES, compare};
use crate::*;
use partwise_analysis::run::{Ending, MutantStatus, Status, Test};
use partwise_document::{Characteristic, Model};
use partwise_needs::needs;

const SOURCE: &str = r#"
class Person {
    final String name; final int age;
    Person(String name, int age) { this.name = name; this.age = age; }
    public boolean equals(Object o) { return o instanceof Person p && p.name.equals(name) && p.age == age; }
    public int hashCode() { return age; }
    public String toString() { return name; }
}
class Ratio {
    final int top, bottom;
    Ratio(int top, int bottom) { this.top = top; this.bottom = bottom; }
    public boolean equals(Object o) { return o instanceof Ratio r && top * r.bottom == r.top * bottom; }
    public int hashCode() { return top / bottom; }
    public String toString() { return top + "/" + bottom; }
}
class Ring {
    Ring next = this; int mark;
    public boolean equals(Object o) { return o instanceof Ring r && r.mark % 2 == mark % 2; }
    public String toString() { return "ring"; }
}
class Never { public boolean equals(Object o) { return false; } }
class Seat { Person taker; double price; Seat(Person taker, double price) { this.taker = taker; this.price = price; } }
record Word(String text) { public boolean equals(Object o) { return o instanceof Word w && w.text.equalsIgnoreCase(text); } }
record Entry(String key, List<Integer> counts) {}
class Key { int n; Key(int n) { this.n = n; } public boolean equals(Object o) { return o instanceof Key k && k.n == n; } }
class Note { String text; Note(String text) { this.text = text; } }
record Token(int n) { public boolean equals(Object o) { return o == this; } }
enum Suit { HEARTS, Hearts }
class Kit {
    static Person ann(int age) { return new Person("Ann", age); }
    static Ring ring(int mark) { Ring ring = new Ring(); ring.mark = mark; return ring; }
    static List<String> words(String text) { return Arrays.asList(text.split(",", -1)); }
    static HashSet<Integer> set(int a, int b) { return new HashSet<>(List.of(a, b)); }
    static Collection<Long> some(long a, long b) { return new TreeSet<>(List.of(a, b)); }
    static HashMap<String, Double> map(double a) { return new HashMap<>(Map.of("a", a, "b c", 2.0)); }
    static Deque<String> deque(String a) { return new ArrayDeque<>(List.of(a)); }
    static Object any(Object value) { return value; }
}"#;

/// A call, its expected result, and whether that holds. Brackets around a call only make it another one.
#[rustfmt::skip]
const CHECKS: &[(&str, &str, bool)] = &[
    ("ann(19)", r#"new Person("Ann", 21)"#, false), ("ann(21)", "ann(20 + 1)", true), ("ann(1)", "Ann", true),
    ("ann(2)", "null", false), ("ann(3)", "Bob", false), ("ann(4)", "Person[name=Ann, age=4]", true),
    ("new Ratio(4, 4)", "new Ratio(1, 1)", true), ("new Ratio(1, 2)", "1/2", true), ("new Ratio(0, 2)", "1/2", false),
    ("ring(2)", "ring(4)", true), ("ring(1)", "ring(4)", false), ("new Never()", "new Never()", false),
    ("Ring r = ring(5); r", "Ring r = new Ring(); r.mark = 7; r", true),
    ("List.of(ann(1))", "List.of(ann(2))", false), ("new Person[] {ann(1)}", "[ann(2)]", false),
    ("new Ratio[] {new Ratio(2, 4)}", "{new Ratio(1, 2)}", true), ("Optional.of(ann(1))", "Optional.of(ann(2))", false),
    ("Set.of(new Ratio(2, 2), new Ratio(4, 2))", "[new Ratio(2, 1), new Ratio(1, 1)]", true),
    ("Map.of(1, new Ratio(2, 2))", "{1=new Ratio(3, 3)}", true), ("Map.of(1, ann(1))", "Map.of(1, ann(2))", false),
    ("new Seat(ann(1), 0.1 + 0.2)", "new Seat(ann(1), 0.3)", true), ("new Seat(ann(1), 1)", "new Seat(ann(2), 1)", false),
    ("new Object[] {true, new Ratio(2, 2)}", "[true, new Ratio(1, 1)]", true),
    ("new Object[] {1, new Ratio(2, 2)}", "[1, 2/2]", true),
    (r#"new Word("a")"#, r#"new Word("A")"#, true), (r#"new Word("b")"#, r#"new Word("A")"#, false),
    (r#"new Entry("a", List.of(1))"#, "Entry[key=a, counts=[1]]", true),
    (r#"new Entry("a", List.of(2))"#, "Entry[key=a, counts=[1]]", false),
    (r#"words("a,b")"#, r#"["a", "b"]"#, true), (r#"words("b,a")"#, r#"["a", "b"]"#, false),
    (r#"words("a,,c")"#, "[a, , c]", true), (r#"words("")"#, "[]", false), (r#"words("null")"#, "[null]", false),
    (r#"List.of("a, b")"#, "[a, b]", false), (r#""x y".split(" ")"#, r#"{"x", "y"}"#, true),
    (r#""ab".toCharArray()"#, "['a', b]", true), (r#"List.of(words("a"), words("b,c"))"#, r#"[["a"], [b, c]]"#, true),
    ("set(1, 3)", "[3, 1]", true), ("set(1, 2)", "[3, 1]", false), ("set(4, 5)", "Set.of(5, 4)", true),
    ("some(1, 3)", "{3, 1}", true), ("List.of(1, 3)", "[3, 1]", false),
    ("map(1)", r#"{"b c"=2, a=1}"#, true), ("map(0.5)", r#"{"a": 0.5, "b c": 2}"#, true), ("map(3)", "{a=3}", false),
    (r#"deque("a")"#, r#"["a"]"#, true), (r#"deque("")"#, "[]", false), (r#"deque("b")"#, r#"List.of("b")"#, true),
    ("any(5)", r#""5""#, false), (r#"any("x")"#, "x", true), ("any(5L)", "5 ", true), ("any(set(7, 8))", "[8, 7]", true),
    ("any(Set.of(1))", "List.of(1)", false), ("(String) null", "NULL", false),
    ("Suit.Hearts", "HEARTS", false), ("List.of(Suit.Hearts)", "[ Hearts ]", true),
    ("1250", "1,250", true), ("1234567L", "1 234 567", true), ("-0.5", "−0,5", true), ("0.25", "0,2 ± 0,1", true),
    ("List.of(1.5, 2.0)", "[1,5; 2]", true), ("Set.of(0.1 + 0.2)", "[0.3]", true),
    (r#"List.of(new java.math.BigDecimal("1.0"))"#, "[1.00]", false),
    (r#""зачёт""#, "зачёт", true), (r#""ungenügend\u00a0""#, r#""ungenügend ""#, false),
    (r#"new StringBuilder("a b")"#, r#""a b""#, true), (r#""Map.of(x)""#, "Map.of(x)", true),
    ("new HashSet<>(List.of(new Key(1), new Key(1)))", "Set.of(new Key(1), new Key(2))", false),
    (r#"new Note("null")"#, "Note[text=null]", false), ("new Note(null)", "Note[text=null]", true),
    (r#"new Note("a, b")"#, r#"Note[text="a, b"]"#, true), ("new Token(1)", "Token[n=1]", true),
    ("new HashSet<>(List.of(new Ratio(2, 2), new Ratio(4, 2)))", "[4/2, 2/2]", true),
    ("new ArrayList<>(List.of(new Ratio(2, 2), new Ratio(4, 2)))", "[4/2, 2/2]", false),
    ("0.4", "0.3 ± 0.1", true), ("0.4000001", "0.3 ± 0.1", false), ("new float[] {0.4f}", "[0.3] ± 0.1", true),
    ("2.0", "4/2", true), ("0.0", "(int) (1/2)", true), (r#""got " + new int[1]"#, "got", false),
    (r#"System.out.print("")"#, r#""""#, true), (r#"System.out.print("a\r\n")"#, r#""a\n""#, true),
    ("new int[9000]", "new int[9000]", true), ("new double[9000]", "new double[9001]", false),
    (r#""ab".repeat(40000)"#, r#""ab".repeat(40000)"#, true),
];

fn result(test: &Test) -> String {
    if let Ending::Ended { text, .. } = &test.ending { text.clone() } else { panic!("{test:?}") }
}

fn statuses(run: &Run) -> Vec<Status> {
    run.report().tests.iter().map(|test| test.status).collect()
}

#[needs(junit)]
#[test]
fn each_form_passes_and_fails_as_on_the_jvm_and_what_is_shown_reads_back() {
    let mut checked = document(SOURCE, "ann", &CHECKS.iter().map(|check| check.0).collect::<Vec<_>>());
    let unconfirmed = start(&checked);
    checked.expected = CHECKS.iter().map(|check| (check.0.into(), check.1.into())).collect();
    let run = start(&checked);
    let is_wrong =
        |(test, check): &(&Test, &(_, _, bool))| test.status != if check.2 { Status::Passed } else { Status::Failed };
    assert_eq!(run.report().tests.iter().zip(CHECKS).filter(is_wrong).collect::<Vec<_>>(), []);

    let whole = unconfirmed.report().tests.iter().filter(|test| !result(test).ends_with('…'));
    (checked.calls, checked.expected) =
        whole.map(|test| (test.call.clone(), (test.call.clone(), result(test)))).unzip();
    let confirmed = start(&checked);
    assert_eq!(statuses(&confirmed), vec![Status::Passed; checked.calls.len()]);
    compare(&[(run, &STYLES[..]), (unconfirmed, &STYLES[..2])]);
}

#[test]
fn a_result_shows_all_that_equals_may_look_at_and_letters_as_letters() {
    let calls = ["ann(19)", "ring(1)", r#"words(",я")"#, r#""é温😀" + "e\u0301\u00a0\u200b\ud800""#, r#""हिंदी""#];
    let shown: Vec<_> = start(&document(SOURCE, "ann", &calls)).report().tests.iter().map(result).collect();
    let escaped = r#""é温😀e\u0301\u00a0\u200b\ud800""#;
    assert_eq!(shown, [r#"new Person("Ann", 19)"#, "Ring[next=…, mark=1]", r#"["", "я"]"#, escaped, r#""हिंदी""#]);
}

#[test]
fn what_may_not_mean_what_java_makes_of_it_is_an_error() {
    let cases = [
        ("1250.0", "1,250", "typed.ambiguous"),
        ("List.of(1, 0)", "[1,000]", "typed.ambiguous"),
        ("0.0", "1/2", "typed.division"),
        ("List.of(1.0)", "[(1 + 2)/2]", "typed.division"),
        (r#"Map.of("a", 1)"#, r#"{a=2, "a"=1}"#, "typed.repeated"),
        ("List.of(set(1, 2))", "[[1, 1, 2]]", "typed.repeated"),
        ("1 / 0", "throws ArithmeticException: / by zero", "expected.message"),
    ];
    let mut unclear = document(SOURCE, "ann", &cases.map(|case| case.0));
    unclear.expected = cases.map(|case| (case.0.into(), case.1.into())).into();
    for (test, case) in start(&unclear).report().tests.iter().zip(cases) {
        assert_eq!(test.problem.as_ref().map(|problem| &*problem.message.code), Some(case.2), "{case:?}");
    }
}

#[needs(junit)]
#[test]
fn equals_also_judges_against_the_reference_and_against_mutants() {
    let more = "class Versions {
        static Person older(int age) { return new Person(\"Ann\", age > 5 ? age - 1 : age + 1); }
        static Person olderRight(int age) { return new Person(\"Ann\", age + 1); }
        static Ratio one(int n) { return new Ratio(n, n); }
        static Ratio oneRight(int n) { return new Ratio(1, n < 9 ? 1 : 2); }
        static Ratio none(int n) { return new Ratio(0, n + 2); }
    }";
    let source = [SOURCE, more].concat();
    let against = |function: &str| {
        let calls = [3, 9].map(|n| format!("{function}({n})"));
        start(&Document { reference: format!("{function}Right"), ..document(&source, function, &calls) })
    };
    let runs = ["older", "one"].map(against);
    assert_eq!(runs.each_ref().map(statuses), [[Status::Passed, Status::Failed]; 2]);
    compare(&runs.map(|run| (run, &STYLES[..1])));

    let fates = |function: &str, calls: &[&str], changed: &str| -> Vec<_> {
        let mut run = start(&document(&source, function, calls));
        let mutants = run.finish().mutants.iter().flatten().filter(|mutant| source[mutant.span.range()] == *changed);
        mutants.map(|mutant| mutant.status() == MutantStatus::Killed).collect()
    };
    assert_eq!(fates("olderRight", &["olderRight(3)"], "1"), [true; 2]);
    assert_eq!(fates("none", &["none(3)"], "2"), [false; 3]);
}

#[test]
fn a_row_gives_what_its_call_gives_when_typed() {
    let sources = [
        "static int f(List<Integer> xs) { if (xs.size() > 0) xs.remove(0); return xs.size(); }",
        "static boolean f(List<Integer> xs) { return xs.contains(null); }",
        "static int f(List<Integer> xs) { try { xs.iterator().remove(); } catch (IllegalStateException e) { return 1; } return 0; }",
        "static String f(Set<Integer> xs) { return xs.toString(); }",
        "static int f(List<Integer> xs) { return xs.get(1); }",
    ];
    let model = Model {
        assume: "xs != null".into(),
        characteristics: vec![Characteristic::condition("Long", "xs.size() > 1")],
        ..Model::default()
    };
    for (number, source) in sources.iter().enumerate() {
        let mut rows = Document { models: vec![model.clone()], ..document(source, "f", &[""; 0]) };
        let tests = start(&rows).report().tests.clone();
        let calls: Vec<_> = tests.iter().map(|test| &test.call).collect();
        let typed = start(&document(source, "f", &calls));
        assert!(tests.iter().map(result).eq(typed.report().tests.iter().map(result)), "{source}");
        assert_eq!(calls[0].starts_with("f(new "), number < 4, "{calls:?}");

        // A result that was confirmed under the other way to write the row stays with it.
        rows.expected = vec![(calls[0].replace("new ArrayList<>(List.of(1, 2))", "List.of(1, 2)"), result(&tests[0]))];
        assert_eq!(statuses(&start(&rows))[0], Status::Passed, "{source}");
    }
}
