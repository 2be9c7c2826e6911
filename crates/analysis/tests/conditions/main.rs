//! The lectures' partitions, the needles that sampling misses, and the published counts.

mod boundaries;
mod composed;
mod dates;
mod objects;
mod planted;
mod ranges;
mod streams;
mod undecided;

use partwise_analysis::conditions::{
    Conditions, ConditionsTask, Finding, PartitionCheck, QUICK, RowValues, THOROUGH, Verdict, assignments,
};
use partwise_document::{Block, Characteristic, Convention, Model};
use partwise_formats::{examples, toml};
use partwise_message::{Field, Message};
use partwise_suites::BoundaryRow;
use partwise_suites::Plan;

/// Blocks are named by their conditions. A single condition is a true-or-false question.
fn task(inputs: &str, assume: &str, characteristics: &[&[&str]]) -> ConditionsTask {
    let characteristic = |(index, conditions): (usize, &&[&str])| match conditions {
        [question] => Characteristic::condition(&format!("c{index}"), question),
        _ => Characteristic {
            blocks: conditions.iter().map(|&when| Block { when: when.into(), ..Block::named(when) }).collect(),
            ..Characteristic::new(&format!("c{index}"), &[])
        },
    };
    let characteristics = characteristics.iter().enumerate().map(characteristic).collect();
    let model = Model { inputs: inputs.into(), assume: assume.into(), characteristics, ..Model::default() };
    ConditionsTask { source: SOURCE.into(), model, ..ConditionsTask::default() }
}

const SOURCE: &str = "
    enum Colour { RED, GREEN, BLUE }
    record Point(int x, int y) {}
    class Tree { int value; Tree left, right; Tree(int v, Tree l, Tree r) { value = v; left = l; right = r; } }
    class Counter { private int n; void add() { n++; } int get() { return n; } }
    class Link { int value; Link next; Link(int v) { value = v; } }
    class Person { private int age; int age() { return age; } void setAge(int years) { age = years; } }
    class H {
        static int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
        static int pips(int[] dice) { int sum = 0; for (int d : dice) sum += d == 2 ? 2 : 0; return sum; }
        static boolean prime(int n) { for (int d = 2; d * d <= n; d++) if (n % d == 0) return false; return n > 1; }
        static int positives(int[] xs) { int n = 0; for (int x : xs) if (x > 0) n++; return n; }
        static int size(Tree t) { return t == null ? 0 : 1 + size(t.left) + size(t.right); }
        static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
        static int median(List<Integer> xs) { var copy = new ArrayList<>(xs); Collections.sort(copy); return copy.get(xs.size() / 2); }
        static int plus(int a, int b) { return a + b; }
        static boolean palindrome(String s) {
            for (int i = 0, j = s.length() - 1; i < j; i++, j--) if (s.charAt(i) != s.charAt(j)) return false;
            return true;
        }
        static boolean number(String s) { try { Integer.parseInt(s); return true; } catch (NumberFormatException e) { return false; } }
    }";

fn compiled(task: &ConditionsTask) -> Conditions {
    let conditions = Conditions::new(task);
    assert_eq!(conditions.problems.iter().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
    conditions
}

fn check(inputs: &str, assume: &str, blocks: &[&str]) -> PartitionCheck {
    compiled(&task(inputs, assume, &[blocks])).check(0, THOROUGH).unwrap()
}

fn boundary_values(task: &ConditionsTask, convention: Convention) -> String {
    let rows = compiled(task).boundaries(QUICK).into_iter().flat_map(|table| table.rows);
    rows.filter(|row| row.is_in(convention)).map(|row| row.value).collect::<Vec<_>>().join(" ")
}

fn said(verdict: &Verdict) -> String {
    if let Verdict::Refuted(witness) = verdict { assignments(&witness.values) } else { verdict.key().into() }
}

/// Each case is the inputs, the assumption, the blocks, and what is said of completeness and of disjointness.
fn assert_verdicts(cases: &[(&str, &str, &[&str], &str, &str)]) {
    let wrong = cases.iter().filter_map(|&(inputs, assume, blocks, complete, disjoint)| {
        let check = check(inputs, assume, blocks);
        let found = (said(&check.complete), said(&check.disjoint), check.empty);
        (found != (complete.into(), disjoint.into(), Vec::new())).then(|| format!("{blocks:?}: {found:?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn calls_too_long_to_follow_still_get_verdicts() {
    assert_verdicts(&[
        ("int a, int b", "", &["gcd(a, b) == 1", "gcd(a, b) > 1", "otherwise"], "proved", "proved"),
        ("int a, int b", "b == 0", &["gcd(a, b) == 1", "gcd(a, b) >= 1", "otherwise"], "proved", "a = 1, b = 0"),
    ]);
    let blocks: [&[&str]; 2] = [&["xs.isEmpty()"], &["!xs.isEmpty() && median(xs) > 0"]];
    let mut conditions = compiled(&task("List<Integer> xs", "xs != null", &blocks));
    assert_eq!(conditions.inferred(None).infeasible, [[(0, 0), (1, 0)]]);
    assert!(matches!(conditions.values(&[1, 0], false, QUICK), RowValues::Found { .. }));
}

#[test]
fn deeply_nested_inputs_get_values() {
    for inputs in
        [format!("{}String{} xs", "List<".repeat(200), ">".repeat(200)), format!("int{} xs", "[]".repeat(200))]
    {
        let values = compiled(&task(&inputs, "xs != null", &[&["xs.equals(null)"]])).values(&[1], false, THOROUGH);
        assert!(matches!(values, RowValues::Found { .. }), "{values:?}");
    }
}

const SIDES: &str = "int a, int b, int c";
const SCALENE: &str = "a + b > c && b + c > a && a + c > b && a != b && b != c && a != c";
const ISOSCELES: &str = "a + b > c && b + c > a && a + c > b && (a == b || b == c || a == c)";
const EQUILATERAL: &str = "a > 0 && a == b && b == c";
const INVALID: &str = "a <= 0 || b <= 0 || c <= 0 || a + b <= c || b + c <= a || a + c <= b";

#[test]
fn the_lectures_mistakes_are_found_and_their_corrections_proved() {
    let only_isosceles = format!("{ISOSCELES} && !(a == b && b == c)");
    let leap = ["y % 4 != 0", "y % 4 == 0 && y % 100 != 0", "y % 100 == 0 && y % 400 != 0", "y % 400 == 0"];
    let contents = [
        "xs.size() == 1",
        "xs.size() > 1 && !sorted(xs)",
        "xs.size() > 1 && sorted(xs)",
        "xs.size() > 1 && allEqual(xs)",
    ];
    assert_verdicts(&[
        (SIDES, "", &[SCALENE, ISOSCELES, EQUILATERAL, INVALID], "proved", "a = 1, b = 1, c = 1"),
        (SIDES, "", &[SCALENE, &only_isosceles, EQUILATERAL, INVALID], "proved", "proved"),
        ("int y", "", &leap, "proved", "proved"),
        (
            "int[] file",
            "file != null",
            &["sorted(file)", "reverseSorted(file)", "otherwise"],
            "proved",
            "file = new int[] {}",
        ),
        ("List<Integer> xs", "", &contents, "xs = List.of()", "xs = List.of(1, 1)"),
        ("int n", "", &["n % 2 == 0", "n % 2 == 1"], "n = -1", "proved"),
        ("double d", "", &["d < 0", "d >= 0"], "d = Double.NaN", "proved"),
        ("double x", "", &["x < 0", "x > 0"], "x = 0.0", "proved"),
        ("float x", "", &["x <= 0.1", "x >= 0.1f", "x != x"], "proved", "proved"),
        ("String s", "", &["s.isEmpty()", "s.length() > 0"], "s = null", "proved"),
        ("String s", "", &["s == null", "s.isEmpty()", "s.length() > 0"], "proved", "proved"),
        (
            "int[] xs, int x",
            "xs != null",
            &["count(xs, x) == 0", "count(xs, x) == 1", "count(xs, x) > 1"],
            "proved",
            "proved",
        ),
        ("Colour c", "", &["c == Colour.RED", "c == Colour.GREEN", "c == null"], "c = Colour.BLUE", "proved"),
        ("String s", "s != null", &["s.matches(\"[0-9]+\")", "!s.matches(\"[0-9]+\")"], "proved", "proved"),
        ("Point p", "p != null", &["p.x() < p.y()", "p.x() > p.y()"], "p = new Point(0, 0)", "proved"),
        ("char c", "", &["Character.isLetter(c)", "Character.isDigit(c)", "otherwise"], "proved", "proved"),
        ("Integer a, Integer b", "a != null && b != null", &["a == b", "!a.equals(b)"], "a = 128, b = 128", "proved"),
        (
            "int a, int b",
            "",
            &["H.plus(a, b) == a + b", "a + b > 2147483647", "a + b < -2147483648"],
            "proved",
            "proved",
        ),
    ]);
}

#[test]
fn needles_are_found() {
    let equations = "37 * x + 11 * y == 4481082 && 5 * x - 13 * y == 719850";
    assert_verdicts(&[
        (
            "double p, int q",
            "p > 0 && p <= 1000 && q == 1",
            &["p * q <= 499.99", "p * q >= 500"],
            "p = 499.991, q = 1",
            "proved",
        ),
        ("int n", "", &["n < 1234567891", "n > 1234567891"], "n = 1234567891", "proved"),
        ("long n", "", &["n * 3 + 1 < 3000000000004L", "n > 1000000000001L"], "n = 1000000000001L", "proved"),
        ("int x, int y", "", &[equations, "x > 0"], "x = 0, y = 0", "x = 123456, y = -7890"),
        ("int n", "", &["(n ^ 0x5a5a5a5a) != 12345 && n != 0", "n == 0"], "n = 1515874915", "proved"),
        (
            "String s",
            "s != null",
            &["s.startsWith(\"http://\")", "s.endsWith(\".org\")", "otherwise"],
            "proved",
            "s = \"http://.org\"",
        ),
        (
            "int a, int b, int c",
            "a > 0 && b > a && c > 0",
            &["a * a + b * b == c * c", "c > 4", "otherwise"],
            "proved",
            "a = 3, b = 4, c = 5",
        ),
        (
            "double w, double h",
            "w > 0 && h > 0",
            &["w / (h * h) < 25", "w / (h * h) >= 25", "otherwise"],
            "proved",
            "proved",
        ),
    ]);
    for (blocks, size) in [(["xs.size() < 40", "xs.size() > 40"], 40), (["count(xs, 7) < 30", "count(xs, 7) > 30"], 30)]
    {
        let mut conditions = compiled(&task("List<Integer> xs", "xs != null", &[&blocks]));
        let gap = conditions.finder().unwrap().gap(0, &mut THOROUGH.clone());
        let Finding::Found(gap) = gap else { panic!("{blocks:?}") };
        assert!(matches!(&gap.input[0], partwise_java::Datum::List(items) if items.len() == size));
    }
}

fn first_values(inputs: &str, condition: &str) -> String {
    match compiled(&task(inputs, "", &[&[condition]])).values(&[0], false, THOROUGH) {
        RowValues::Found { java, .. } => java.join(", "),
        RowValues::Infeasible(_) => "proved".into(),
        RowValues::Undecided(undecided) => Verdict::Undecided(undecided.bound).key().into(),
    }
}

#[test]
fn values_are_small_and_natural() {
    let cases = [
        ("int a", "a > 1", "2"),
        ("int a", "a < 0", "-1"),
        (SIDES, SCALENE, "2, 3, 4"),
        ("List<Integer> xs", "xs.size() == 2", "List.of(1, 2)"),
        ("List<Integer> xs", "!sorted(xs)", "List.of(2, 1)"),
        ("String s", "s.length() == 3", "\"abc\""),
        ("String s", "s.length() > 2 && H.palindrome(s) && !allEqual(s)", "\"aba\""),
        ("String s", "H.number(s) && Integer.parseInt(s) < -40", "\"-43\""),
        ("String s", "s.toUpperCase().equals(\"OK\") && s.trim().equals(s)", "\"ok\""),
        ("List<String> words", "words.size() == 2 && words.get(1).isEmpty()", "List.of(\"a\", \"\")"),
        ("double x", "x > 0 && x < 1", "0.5"),
        ("double x", "x > 36.6", "37.0"),
        ("double x", "Math.abs(x) < 1e-3 && x < 0", "-5.0E-4"),
        ("int n", "H.prime(n) && n > 1000", "1061"),
        ("int n", "String.valueOf(n).length() == 3", "-10"),
        (
            "Set<Integer> a, Set<Integer> b",
            "b.containsAll(a) && !a.equals(b) && !a.isEmpty()",
            "Set.of(1), Set.of(1, 2)",
        ),
        ("Map<String, Integer> m", "m.get(\"k\") > 5", "Map.of(\"k\", 6)"),
        ("List<Integer> xs", "new HashSet<>(xs).size() < xs.size()", "List.of(1, 1)"),
        ("int[][] m", "m[1][0] == 5", "new int[][] {{}, {5}}"),
        ("Tree t", "H.size(t.left) == 1 && t.right == null", "new Tree(0, new Tree(0, null, null), null)"),
        ("Object o", "o instanceof String", "\"\""),
        ("Link l", "l.next.value > 3", "new Link(0) {{ next = new Link(4); }}"),
        ("Person p", "p.age() >= 18", "new Person() {{ setAge(20); }}"),
        ("String s", "s.equals(\"yes\") && s != \"yes\"", "new String(\"yes\")"),
        ("String s", r#"s.matches("\\d{3}-[A-Z]+")"#, "\"123-E\""),
        ("String s", "s.isEmpty() && !new StringBuilder(s).reverse().toString().equals(s)", "proved"),
        ("StringBuilder b", "b.length() == 1", "new StringBuilder(\"a\")"),
        ("Optional<Integer> o", "o.get() > 4", "Optional.ofNullable(5)"),
        ("BigInteger n", "n.signum() < 0", "new BigInteger(\"-1\")"),
        ("PriorityQueue<Integer> q", "q.peek() > 0", "new PriorityQueue<>(List.of(1))"),
        ("int n", "n <= 40 && fib(n) >= 100", "12"),
        ("List<Integer> xs", "xs instanceof LinkedList", "unknown"),
        ("int x, int r", "r > 0 && x > r && x * x <= r * r", "proved"),
        ("int a, int b, int c", "b * b - 4 * a * c < 0 && a * c < 0", "proved"),
        ("int n, int size, int page", "n >= 0 && size > 0 && page > n / size && page * size < n", "proved"),
        ("Counter c", "c.get() > 0", "new Counter() {{ add(); }}"),
        ("int[] xs", "H.positives(xs) > xs.length", "proved"),
        ("String a, String b", "a != null && b != null && (a + \" \" + b).length() <= a.length()", "proved"),
        ("String s", "s.strip().length() > s.length()", "proved"),
        ("String s", "s.replace(\" \", \"\").length() > s.length()", "proved"),
        ("double price, int qty", "price > 100 && qty > 0 && price * qty < 50", "proved"),
        ("int n", "n * n < 0", "proved"),
    ];
    let wrong = cases.iter().map(|&(inputs, condition, wanted)| (condition, first_values(inputs, condition), wanted));
    assert_eq!(wrong.filter(|(_, found, wanted)| found != wanted).collect::<Vec<_>>(), []);
}

#[test]
fn a_block_of_long_inputs_is_never_called_empty() {
    for (inputs, condition) in [
        ("List<Integer> xs", "xs.size() > 100"),
        ("List<Integer> xs", "xs.size() > 100 && !sorted(xs)"),
        ("List<Integer> xs", "xs.size() > 5000 && sorted(xs)"),
        ("Set<Integer> xs", "xs.size() == 50"),
        ("int[] xs", "H.positives(xs) > 20"),
        ("int[] xs", "xs[70] == 3"),
        ("BigDecimal x", "!x.setScale(2, RoundingMode.HALF_UP).equals(x.setScale(2, RoundingMode.HALF_EVEN))"),
        ("int[] xs", "H.pips(xs) == 256"),
        ("int[] xs", "count(xs, 1) == 5 && count(xs, 2) == 5 && count(xs, 3) == 5"),
        ("String s, int n", "s.length() == 2 * n && n > 100 && s.endsWith(\"x\")"),
    ] {
        let values = first_values(inputs, condition);
        assert!(!["proved", "bounded", "unknown"].contains(&values.as_str()), "{condition}: {values}");
    }
}

fn count(task: &ConditionsTask) -> u64 {
    let inference = compiled(task).inferred(None);
    assert!(inference.is_complete && inference.undecided.is_empty(), "{inference:?}");
    Plan::new(task.model.clone(), &inference.infeasible).unwrap().count().unwrap().try_into().unwrap()
}

fn example(name: &str, model: usize) -> ConditionsTask {
    ConditionsTask::new(&examples::open(name).unwrap(), model)
}

fn signs(of: &str) -> [String; 3] {
    ["<", "==", ">"].map(|sign| format!("{of} {sign} 0"))
}

fn task_of(inputs: &str, characteristics: &[Vec<String>]) -> ConditionsTask {
    let conditions: Vec<Vec<_>> =
        characteristics.iter().map(|blocks| blocks.iter().map(String::as_str).collect()).collect();
    task(inputs, "", &conditions.iter().map(Vec::as_slice).collect::<Vec<_>>())
}

#[test]
fn infeasible_combinations_give_the_published_counts() {
    assert_eq!([0, 1].map(|model| count(&example("list-search", model))), [10, 9]);
    let valid = format!("!({INVALID})");
    assert_eq!(count(&task(SIDES, "", &[&[SCALENE], &[ISOSCELES], &[EQUILATERAL], &[&valid]])), 4);
    assert_eq!(count(&task("int y", "", &[&["y % 4 == 0"], &["y % 100 == 0"], &["y % 400 == 0"]])), 4);
    assert_eq!(count(&task("List<Integer> xs", "", &[&["xs == null"], &["xs.isEmpty()"]])), 3);
    for (inputs, result, rows) in
        [("int a, int b", "a + b", 13), ("int a, int b", "a * b", 9), ("double a, double b", "a + b", 13)]
    {
        assert_eq!(
            count(&task_of(inputs, &["a", "b", result].map(|of| signs(of).to_vec()))),
            rows,
            "{inputs}: {result}"
        );
    }
}

#[test]
fn the_examples_are_partitions_with_values_unless_they_are_first_tries() {
    for (name, text) in examples::all() {
        let document = toml::read(text).unwrap();
        for (index, model) in document.models.iter().enumerate() {
            let (mut conditions, place) =
                (compiled(&ConditionsTask::new(&document, index)), format!("{name}: {}", model.name));
            let checks: Vec<_> =
                (0..model.characteristics.len()).filter_map(|column| conditions.check(column, QUICK)).collect();
            let mut verdicts = checks.iter().flat_map(|check| [&check.complete, &check.disjoint]);
            let is_first_try = model.name.to_lowercase().contains("first try");
            assert_eq!(verdicts.all(|verdict| *verdict == Verdict::Proved), !is_first_try, "{place}");
            assert!(
                !checks.iter().any(|check| [&check.complete, &check.disjoint]
                    .iter()
                    .any(|verdict| matches!(verdict, Verdict::Undecided(_)))),
                "{place}"
            );
            if conditions.has_values() {
                let inference = conditions.inferred(None);
                assert_eq!(inference.undecided, [], "{place}");
                let rows = Plan::new(model.clone(), &inference.infeasible).unwrap().page(&0_u8.into(), 64).unwrap();
                assert!(
                    rows.rows().all(|row| matches!(conditions.values(row, false, QUICK), RowValues::Found { .. })),
                    "{place}"
                );
            }
        }
    }
}

#[test]
fn clashes_are_minimal() {
    assert_eq!(compiled(&example("list-search", 0)).infer(QUICK).infeasible, [[(0, 0), (1, 2)], [(0, 3), (1, 1)]]);
}

#[test]
fn twenty_characteristics_need_no_product() {
    let thresholds: Vec<_> = (0..20).map(|step| vec![format!("n > {}", step * 10)]).collect();
    assert_eq!(count(&task_of("int n", &thresholds)), 21);
    let inputs = (0..10).map(|index| format!("int x{index}")).collect::<Vec<_>>().join(", ");
    let pairs: Vec<_> =
        (0..10).flat_map(|index| [signs(&format!("x{index}")).to_vec(), vec![format!("x{index} % 2 == 0")]]).collect();
    assert_eq!(count(&task_of(&inputs, &pairs)), 5_u64.pow(10));

    let inputs = (0..20).map(|index| format!("int x{index}")).collect::<Vec<_>>().join(", ");
    let ring: Vec<_> = (0..20).map(|index| vec![format!("x{index} < x{}", (index + 1) % 20)]).collect();
    let inference = compiled(&task_of(&inputs, &ring)).infer(QUICK);
    assert!(!inference.is_complete);
    assert_eq!(inference.infeasible.iter().map(Vec::len).collect::<Vec<_>>(), [20]);
}

#[test]
fn nothing_is_dropped_unless_it_is_known_and_wanted() {
    let mut clashing = task("int n", "", &[&["n > 0", "otherwise"], &["n > 5", "n <= 5"]]);
    assert_eq!(count(&clashing), 3);
    clashing.model.characteristics.push(Characteristic::new("Browser", &["one", "other"]));
    assert_eq!(count(&clashing), 6);
    let mut kept = clashing.clone();
    kept.model.infer = false;
    assert_eq!(count(&kept), 8);

    clashing.model.characteristics[0].blocks[0].when = "m > 0".into();
    let mut broken = Conditions::new(&clashing);
    assert_eq!(broken.problems[0].place.field, Field::When(0, 0));
    assert!(broken.infer(THOROUGH).infeasible.is_empty());
}

#[test]
fn a_rule_that_forbids_a_real_input_is_pointed_out() {
    let mut task = task_of("int a, int b", &["a", "b", "a + b"].map(|of| signs(of).to_vec()));
    task.model.constraints = r#"IF [c0] = "a > 0" AND [c1] = "b > 0" THEN [c2] = "a + b > 0";
        IF [c0] = "a < 0" AND [c1] = "b > 0" THEN [c2] <> "a + b == 0";"#
        .into();
    let warnings = compiled(&task).forbidden_inputs(THOROUGH);
    assert_eq!(warnings.len(), 1);
    assert!(
        warnings[0].to_string().starts_with("Rule 2") && warnings[0].to_string().contains("a = -1, b = 1"),
        "{}",
        warnings[0]
    );
}

#[test]
fn the_users_values_are_used_where_they_fit() {
    let mut task = task("int a, int b", "", &[&["a > 0", "a <= 0"], &["b > a"], &["a < 10"]]);
    task.model.characteristics[0].blocks[0].values = vec![("a".into(), "6 * 7".into())];
    task.model.characteristics[0].blocks[1].values = vec![("a".into(), "1".into())];
    let mut conditions = compiled(&task);
    let mut java = |row| match conditions.values(row, false, THOROUGH) {
        RowValues::Found { java, .. } => java.join(", "),
        other => panic!("{other:?}"),
    };
    assert_eq!([java(&[0, 0, 1]), java(&[0, 0, 0]), java(&[1, 0, 0])], ["6 * 7, 43", "1, 2", "0, 1"]);
    assert_eq!(
        conditions.doubts(THOROUGH).iter().map(|doubt| doubt.place.field).collect::<Vec<_>>(),
        [Field::Values(0, 1)]
    );
}

#[test]
fn boundary_values_follow_the_published_conventions() {
    let mut conditions = compiled(&task("int age", "", &[&["age < 18", "age >= 18 && age <= 60", "age > 60"]]));
    let rows = conditions.boundaries(THOROUGH).remove(0).rows;
    let listed = |wanted: fn(&BoundaryRow) -> bool| {
        rows.iter().filter(|row| wanted(row)).map(|row| row.value.as_str()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(listed(|row| row.in_two_value), "17 18 60 61");
    assert_eq!(listed(|_| true), "16 17 18 19 59 60 61 62");
    assert_eq!(listed(|row| row.in_three_per_boundary), "17 18 19 59 60 61");
    let edges = [0, 1, 2].map(|block| conditions.values(&[block], true, THOROUGH));
    assert_eq!(
        edges.map(|edge| if let RowValues::Found { java, .. } = edge { java.concat() } else { String::new() }),
        ["17", "60", "61"]
    );
    assert_eq!(compiled(&task("int n", "", &[&["n % 2 == 0"]])).boundaries(THOROUGH), []);
}

fn assert_partitions(task: &ConditionsTask) {
    let mut conditions = compiled(task);
    for column in 0..task.model.characteristics.len() {
        let check = conditions.check(column, THOROUGH).unwrap();
        assert_eq!(
            (check.complete.key(), check.disjoint.key(), &check.faults[..]),
            ("proved", "proved", &[][..]),
            "{column}"
        );
    }
}

#[test]
fn every_repair_mends_its_fault() {
    for broken in [
        task(SIDES, "", &[&[SCALENE, ISOSCELES, EQUILATERAL, INVALID]]),
        task("String s", "", &[&["s.isEmpty()", "s.length() > 0"]]),
        task("int n", "", &[&["n <= 0 || n == 7", "n >= 0"]]),
        task("int n", "", &[&["n > 0", "n > 5 && n < 3", "otherwise"]]),
        task(
            "String s",
            "s != null",
            &[&["s.length() < 3", "s.charAt(0) == '#'", "s.length() >= 3 && s.charAt(0) != '#'"]],
        ),
        task("int n", "", &[&["n <= 0 // small", "n >= 0 // large"]]),
    ] {
        let repairs = compiled(&broken).check(0, THOROUGH).unwrap().faults.remove(0).repairs;
        assert!(!repairs.is_empty());
        for repair in repairs {
            let mut mended = broken.clone();
            repair.edit.apply(&mut mended.model, &Message::to_string);
            assert_partitions(&mended);
        }
    }
}

#[test]
fn suggested_and_split_blocks_are_partitions() {
    let inputs = "int n, double d, boolean f, char c, Long boxed, String s, int[] xs, List<String> words, Colour colour, Point p";
    let mut task = task(inputs, "xs != null", &[]);
    compiled(&task).suggest(&task, THOROUGH).unwrap().apply(&mut task.model, &Message::to_string);
    assert_eq!(
        task.model.characteristics.iter().map(|each| each.blocks.len()).collect::<Vec<_>>(),
        [3, 4, 2, 3, 4, 4, 3, 4, 4, 4, 4]
    );
    assert!(compiled(&task).suggest(&task, THOROUGH).is_err());

    task.model.constraints = r#"IF [Sign of n] = "positive" THEN [f] = "true";"#.into();
    let before = count(&task);
    compiled(&task).split(&task, (0, 0), "n", "1", THOROUGH).unwrap().apply(&mut task.model, &Message::to_string);
    assert_eq!(task.model.characteristics[0].block_names().collect::<Vec<_>>(), ["> 1", "= 1", "zero", "negative"]);
    assert_eq!(count(&task), before / 5 * 6);
    assert_partitions(&task);
}

#[test]
fn two_ints_take_the_lectures_years() {
    let size = compiled(&task("int a, int b", "", &[])).outline.size;
    assert_eq!((size.bits, 10_f64.powf(size.log_years(1.25e-6)).round()), (64.0, 731_178.0));
}
