//! Exported tests on the real JVM.

use crate::*;
use partwise_analysis::coverage::Measure;
use partwise_analysis::junit::{Export, Style};
use partwise_analysis::run::{Ending, ExportFormat, Status};
use partwise_document::{Block, Characteristic, Model};
use partwise_needs::needs;

pub const STYLES: [Style; 3] = [Style::Five, Style::Parameterized, Style::Four];

/// Each export passes and fails as its run did, and JaCoCo counts the branches that Partwise counts.
pub fn compare(runs: &[(Run, &[Style])]) {
    let jobs: Vec<_> = runs.iter().flat_map(|(run, styles)| styles.iter().map(move |&style| (run, style))).collect();
    let export = |&(run, style): &(&Run, Style)| {
        let mut sources = run.export(ExportFormat::Junit(style)).unwrap();
        (Export { test: sources.remove(0), sources }, style)
    };
    let exports: Vec<_> = jobs.iter().map(export).collect();
    let verdicts = jvm::run_junit(&exports);
    for (((run, _), (export, _)), verdicts) in jobs.iter().zip(&exports).zip(verdicts) {
        let report = run.report();
        let ours = (1..).zip(&report.tests).filter_map(|(number, test)| match (test.status, &test.ending) {
            (Status::NotRun, _) | (Status::Unconfirmed, Ending::DidNotFinish(_)) => None,
            (status, _) => Some((number, status != Status::Failed)),
        });
        assert_eq!(verdicts.tests, ours.collect::<Vec<_>>(), "{}", export.test.text);

        let name = report.methods[report.method].split('(').next().unwrap().rsplit('.').next().unwrap();
        let tally = report.tally(Measure::Condition);
        let Some((_, covered, total)) = verdicts.branches.iter().find(|method| method.0 == name) else { continue };
        assert_eq!(tally.total, *total, "branches of {name}");
        // JaCoCo loses a branch after which something is thrown or the run never ends.
        let calm = |ending: &Ending| matches!(ending, Ending::Ended { text, .. } if !text.starts_with("throws"));
        let exact = report.tests.iter().all(|test| calm(&test.ending));
        assert!(tally.covered == *covered || !exact && tally.covered > *covered, "covered branches of {name}");
    }
}

#[needs(junit)]
#[test]
fn every_example_runs_the_same_under_junit() {
    let mut runs = Vec::new();
    for (name, _) in examples::all() {
        let document = examples::open(name).unwrap();
        for model in 0..document.models.len().max(1) {
            let selection = Selection { model, ..Selection::default() };
            let Ok(setup) = setup(&document, &selection) else { continue };
            let run = Run::start(setup, &document, model, &Options::default(), None).unwrap();
            assert!(run.report().problems.iter().all(|problem| !problem.is_error()), "{name}");
            runs.extend((!run.report().tests.is_empty()).then_some((run, &STYLES[..])));
        }
    }
    assert!(runs.len() >= 7);
    // A test that times out goes on running, and slows those after it.
    runs.sort_by_key(|(run, _)| run.report().tests.iter().any(|test| matches!(test.ending, Ending::DidNotFinish(_))));
    compare(&runs);
}

#[needs(junit)]
#[test]
fn branches_of_every_kind_are_counted_as_jacoco_counts_them() {
    let run = |method: &str| start(&document(ZOO, method, &grid(method)[27..40]));
    compare(&ZOO_METHODS.map(|method| (run(method), &STYLES[..1])));
}

const VALUES: &str = r#"
package course.week1;

public class Values {
    enum Size { S, M {} }
    record Pair(int left, String right) {}
    static class Named { public String toString() { return "a \"name\""; } }
    static class Raw { private int v; Object link; Raw(int v) { this.v = v; } }
    static class Sub extends Raw { Size size = Size.M; char c = 'é'; Sub(int v) { super(v); } }
    record Spot(double x) { public String toString() { return "spot"; } }
    static final int TEN = 10;
    private static <T> T same(T value) { return value; }
    static double half(double x) { assert x != 7; return x / 2; }
    static float third(float x) { return x / 3; }
    static long wide(int x) { return x * 5000000000L; }
    static Integer boxed(int x) { return x == 0 ? null : x; }
    static char first(String s) { return s.charAt(0); }
    static Size size(int x) { return x > 0 ? Size.M : Size.S; }
    static void sort(int[] xs) { Arrays.sort(xs); }
    static void greet(String name) { System.out.println("¡Hola " + name); }
    static Deque<Integer> deque(int x) { return new ArrayDeque<>(List.of(x)); }
    static List<Integer> list(int x) { return List.of(x, x); }
    int twice(int x) { return 2 * x; }
}
"#;

/// A call, its expected result, and whether that holds.
#[rustfmt::skip]
const CHECKS: &[(&str, &str, bool)] = &[
    (r#"same("a\"b\\c\n\t\0 */ \\u000a é 温 😀")"#, r#""a\"b\\c\n\t\0 */ \\u000a é 温 😀""#, true),
    (r#"same("\ud800")"#, r#""\ud800""#, true), (r#"same("\ud800")  + """#, r#""\ud801""#, false),
    (r#"same("Fizz")"#, "Fizz", true), (r#"same("null")"#, "null", false), (r#"same("")"#, r#""""#, true),
    (r#"first("'")"#, r"'\''", true), (r#"first("\n")"#, "'n'", false),
    (r#"first("")"#, "throws IndexOutOfBoundsException", true), ("first(null)", "throws ArithmeticException", false),
    (r#"first("x")"#, "throws Exception", false), ("half(7)", "throws AssertionError", true),
    ("half(0.1 + 0.2)", "0.15", true), ("half(1)", "0.4 ± 0.05", false), ("half(1.0)", "0.4 +- 0.15", true),
    ("half(Double.NaN)", "NaN", true), ("half(-0.0)", "0", true), ("half(1 / 0.0)", "Infinity", true),
    ("third(1)", "0.33333334", true), ("wide(1)", "5000000000", true), ("wide(0)", "1", false),
    ("boxed(0)", "null", true), ("boxed(1)", "null", false), ("boxed(1000)", "1000", true), ("boxed(TEN)", "TEN", true),
    ("size(1)", "M", true), ("size(0)", "Size.M", false), ("size(2) == Size.M", "true", true),
    ("list(1)", "[1,1]", true), ("list(2)", "List.of(2, 2)", true), ("list(3)", "[3]", false),
    ("deque(1)", "[1]", true), ("deque(2)", "[1]", false), ("new Named()", r#"a "name""#, true),
    (r#"new Pair(1, "x")"#, r#"new Pair(1, "x")"#, true), (r#"new Pair(2, "x")"#, r#"new Pair(2, "y")"#, false),
    ("int[] xs = {2, 1}; sort(xs); xs", "new int[] {1, 2}", true), ("int[] ys = {2, 1}; ys", "[1, 2]", false),
    ("new double[] {0.5, Double.NaN}", "[0.5, NaN]", true), ("new int[][] {{1}, {}}", "[[1], []]", true),
    ("Set.of(1)", "Set.of(1)", true), (r#"Map.of("a", 1)"#, r#"Map.of("a", 2)"#, false),
    (r#"greet("tú")"#, r#""¡Hola tú\n""#, true), (r#"greet("")"#, r#""Hi""#, false), ("sort(new int[0])", "returns", true),
    ("sort(null);", "returns", false), ("twice(2)", "4", true), ("Values.twice(3)", "7", false),
    ("int n = 0; for (int i = 0; i < 3; i++) { n += twice(i); } n // done", "6", true),
    ("1 / (TEN - 10 + twice(0))", "throws ArithmeticException", true),
    ("List.of(new Raw(1))", "List.of(new Raw(2))", false), ("List.of(new Raw(2))", "List.of(new Raw(2))", true),
    ("new Raw(3)", "Raw[v=3, link=null]", true), ("new Raw(4)", "Raw[v=3, link=null]", false),
    ("new Raw[] {new Sub(1)}", "[Sub[v=1, link=null, size=M, c=é]]", true), ("(Raw) new Sub(2)", "new Raw(2)", false),
    ("Raw r = new Raw(1); r.link = r; r", "Raw[v=1, link=…]", true),
    ("Optional.of(new Raw(1))", "Optional.of(new Raw(1))", true),
    ("Set.of(new Raw(1), new Raw(2), new Raw(3))", "Set.of(new Raw(3), new Raw(1), new Raw(2))", true),
    ("Map.of(1, new Raw(1)).entrySet()", "[1=Raw[v=1, link=null]]", true),
    ("Map.of(1, new Raw(1))", "Map.of(1, new Raw(2))", false),
    ("List.of(OptionalInt.of(1), OptionalDouble.empty(), new Random(1))", "[Optional[1], Optional[null], …]", true),
    ("List.of(OptionalLong.of(1), (Runnable) () -> {}, Stream.of(1))", "[Optional[1], …, …]", true),
    ("List.of(new int[] {1}, new int[0])", "[[1], []]", true), ("new Spot(1)", "spot", false),
    ("new double[] {0.1 + 0.2}", "new double[] {0.3}", true), ("new double[] {0.3001}", "new double[] {0.3}", false),
    ("new double[][] {{0.1 + 0.2, -0.0}, {}}", "[[0.3, 0], []]", true), ("new float[] {1, 2}", "[1]", false),
    ("List.of(0.1 + 0.2)", "List.of(0.3)", true), ("List.of(0.5, 1.0)", "[0.4, 1.1] ± 0.11", true),
    ("List.of(0.5, 2.0)", "[0.4, 1.1] ± 0.11", false), ("Map.of(1, 0.1 + 0.2)", "Map.of(1, 0.3)", true),
    ("new Spot(0.1 + 0.2)", "new Spot(0.3)", true), ("(Object) (0.1 + 0.2)", "0.3", true),
    ("(Object) 0.5f", "0.5", true), ("9 / 2.0", "4,5", true),
    ("twice(4)", "7 ± 1", true), ("twice(5)", "8 ± 1.5", false), ("boxed(1 - 1)", "0 ± 1", false),
    ("Long.MAX_VALUE", "9223372036854775805 ± 1", false), ("new int[] {1, 5}", "[2, 4] +- 1", true),
    (r#"new java.math.BigDecimal("1.50")"#, "1.50", true),
];

#[needs(junit)]
#[test]
fn tests_share_no_static_fields() {
    let source = "package shop; public class Till {
        enum Drawer { ONE; int coins; }
        private static int n = 10;
        static final List<Integer> LOG = new ArrayList<>();
        static void log(int by) { assert by != 7; LOG.add(by); }
        static int next(int by) { log(by); return by > 0 ? ++n : LOG.size(); }
    }";
    let checks = [
        ("next(1)", "11"),
        ("next(1); next(2)", "12"),
        ("next(3)", "12"),
        ("next(7)", "throws AssertionError"),
        ("++Drawer.ONE.coins", "1"),
        ("Drawer.ONE.coins += 2", "2"),
    ];
    let mut till = document(source, "next", &checks.map(|check| check.0));
    till.expected = checks.map(|(call, result)| (call.into(), result.into())).into();
    till.models = vec![Model { characteristics: vec![Characteristic::condition("Up", "by > 0")], ..Model::default() }];
    let run = start(&till);
    assert_eq!([Status::Passed, Status::Failed].map(|status| run.report().count(status)), [6, 1]);
    compare(&[(run, &STYLES[..])]);

    let export = |call| {
        let run = start(&document("static final int[] T = {1}; int f(int i) { return T[i]; }", "f", &[call]));
        run.export(ExportFormat::Junit(Style::Five)).unwrap().remove(0).text
    };
    assert_eq!(["f(0)", "T[0]++"].map(|call| export(call).contains("ranAfresh")), [false, true]);
}

#[needs(junit)]
#[test]
fn awkward_values_pass_and_fail_alike() {
    let mut checked = document(VALUES, "first", &CHECKS.iter().map(|check| check.0).collect::<Vec<_>>());
    let unconfirmed = start(&checked);
    checked.expected = CHECKS.iter().map(|check| (check.0.into(), check.1.into())).collect();
    let run = start(&checked);
    for (test, check) in run.report().tests.iter().zip(CHECKS) {
        assert_eq!(test.status, if check.2 { Status::Passed } else { Status::Failed }, "{test:?}");
    }

    let bare = "import java.util.List;\nrecord Box(int n) {}\nprivate String echo(String s, List<Integer> xs) { xs.add(new Box(1).n()); return s + new ArrayList<>(xs); }";
    let block = |name: &str, when: &str| Block { when: when.into(), ..Block::named(name) };
    let blocks = vec![
        block("*/ \\u000a \"é\"\n{0} '", r#""\"\n\\é".equals(s)"#),
        block("温度", "s == null"),
        block("-1", "otherwise"),
    ];
    let characteristics = vec![
        Characteristic { blocks, ..Characteristic::new("C:\\users", &[]) },
        Characteristic::condition("Null", "xs == null"),
    ];
    let rows =
        Document { models: vec![Model { characteristics, ..Model::default() }], ..document(bare, "echo", &[""; 0]) };
    let sorting = Characteristic::condition("Sorted", "xs != null && sorted(xs)");
    let model = Model { characteristics: vec![sorting], ..Model::default() };
    let changed = Document { models: vec![model], ..document(VALUES, "sort", &[""; 0]) };
    compare(&[run, unconfirmed, start(&rows), start(&changed)].map(|run| (run, &STYLES[..])));
}

#[needs(junit)]
#[test]
fn values_of_every_kind_compile_and_reach_their_own_overload() {
    let source = "class Link { int value; Link next; Link(int v) { value = v; } }
        class Links {
            static Link second(Link l, Object o, BigDecimal d, String s) { return Pattern.matches(s, s) ? l.next : l; }
            static Link second(Link l, Integer o, BigDecimal d, String s) { throw new IllegalStateException(); }
        }";
    let mut links = document(source, "Links.second(Link, Object, BigDecimal, String)", &[""; 0]);
    let questions = ["l.next.next != null", "d.signum() > 0", r#"s.equals("a") && s != "a""#];
    let characteristics = questions.map(|when| Characteristic::condition(when, when)).into();
    let assume = "l != null && o instanceof Integer && s != null".into();
    links.models = vec![Model { assume, characteristics, ..Model::default() }];
    let run = start(&links);
    let endings: Vec<_> = run.report().tests.iter().map(|test| format!("{:?}", test.ending)).collect();
    assert!(endings.len() == 4 && endings.iter().any(|text| text.contains("Link[value=1, next=Link[")), "{endings:?}");
    assert!(endings.iter().all(|text| text.starts_with("Ended") && !text.contains("throws")), "{endings:?}");
    compare(&[(run, &STYLES[..])]);
}

#[needs(junit)]
#[test]
fn an_object_with_a_bounded_type_parameter_is_given_its_type() {
    let source = "class Best<K extends Comparable<K>> { K best; boolean beats(K key) { return best == null || key.compareTo(best) > 0; } \
        void set(K key) { best = key; } }";
    let characteristics = vec![Characteristic::condition("Empty", "best == null")];
    let models = vec![Model { characteristics, assume: "key != null".into(), ..Model::default() }];
    compare(&[(start(&Document { models, ..document(source, "Best.beats", &[""; 0]) }), &STYLES[..])]);
}

#[needs(junit)]
#[test]
fn a_call_that_changes_its_object_is_judged_by_the_state_afterwards() {
    let source = "class Tally { private int total; void add(int amount) { if (amount < 0) throw new IllegalArgumentException(); total += amount; } }";
    let characteristics =
        vec![Characteristic::condition("Used", "total > 0"), Characteristic::condition("Negative", "amount < 0")];
    let mut right = Document {
        models: vec![Model { characteristics, ..Model::default() }],
        ..document(source, "Tally.add", &["add(2); add(3); total"])
    };
    right.models[0].assume = "amount != 0".into();
    let result = |test: &partwise_analysis::run::Test| {
        if let Ending::Ended { text, .. } = &test.ending { text.clone() } else { String::new() }
    };
    right.expected = start(&right).report().tests.iter().map(|test| (test.call.clone(), result(test))).collect();
    assert_eq!(right.expected.last().unwrap().1, "5");
    let wrong = Document { source: source.replace("total += amount", "total = amount"), ..right.clone() };
    let runs = [right, wrong].map(|document| (start(&document), &STYLES[..]));
    let failures = |run: &Run| run.report().tests.iter().filter(|test| test.status == Status::Failed).count();
    assert_eq!(runs.each_ref().map(|(run, _)| failures(run)), [0, 2]);
    compare(&runs);
}
