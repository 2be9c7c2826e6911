//! The lectures' partitions, and the needles that sampling misses.

mod boundaries;
mod composed;
mod dates;
mod inference;
mod objects;
mod planted;
mod ranges;
mod repairs;
mod streams;
mod undecided;
mod values;

use partwise_analysis::conditions::{
    Conditions, ConditionsTask, Finding, PartitionCheck, QUICK, RowValues, THOROUGH, Verdict, assignments,
};
use partwise_document::{Block, Characteristic, Convention, Model};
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

fn count(task: &ConditionsTask) -> u64 {
    let inference = compiled(task).inferred(None);
    assert!(inference.is_complete && inference.undecided.is_empty(), "{inference:?}");
    Plan::new(task.model.clone(), &inference.infeasible).unwrap().count().unwrap().try_into().unwrap()
}

#[test]
fn two_ints_take_the_lectures_years() {
    let size = compiled(&task("int a, int b", "", &[])).outline.size;
    assert_eq!((size.bits, 10_f64.powf(size.log_years(1.25e-6)).round()), (64.0, 731_178.0));
}
