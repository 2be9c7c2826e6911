//! An input is planted in a random condition, which must then never be proved to have none.

use crate::{SOURCE, compiled, task};
use fastrand::Rng;
use partwise_analysis::conditions::{Budget, ConditionsTask, Finding, Formula};
use partwise_java::{Machine, Outcome, Program};

const WORK: Budget = Budget(2_500_000);

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("PARTWISE_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

fn pick<'a>(rng: &mut Rng, options: &[&'a str]) -> &'a str {
    options[rng.usize(..options.len())]
}

/// Fills one of the patterns, in which each key of `parts` stands for one of its own patterns.
fn fill(rng: &mut Rng, patterns: &[&str], parts: &[(char, &[&str])]) -> String {
    let pattern = pick(rng, patterns);
    let filled =
        |letter| parts.iter().find(|part| part.0 == letter).map_or(letter.into(), |part| fill(rng, part.1, parts));
    pattern.chars().map(filled).collect()
}

/// A condition that says what `expression` gives after `setup`, or nothing if that throws.
fn observed(rng: &mut Rng, source: &str, setup: &str, expression: &str) -> Option<String> {
    let mut program = Program::compile(source);
    let text = format!("{setup} \"\" + ({expression})");
    let snippet = program.add_expression(&text, &[], None, None).unwrap_or_else(|error| panic!("{text}: {error}"));
    let Outcome::Value(value) = Machine::new(&program).run(snippet, &[]) else { return None };
    let shown = value.show(&program).trim_matches('"').to_owned();
    Some(match shown.as_str() {
        "true" => format!("({expression})"),
        "false" => format!("!({expression})"),
        number => format!("({expression}) {} {number}L", pick(rng, &["==", "==", ">=", "<="])),
    })
}

/// Whether an input was found. It fails if there is said to be none.
fn is_found(task: &ConditionsTask, planted: &str) -> bool {
    let finding = compiled(task).finder().unwrap().decide(&Formula::inside(&[(0, 0)]), &mut WORK.clone());
    assert!(!finding.is_impossible(), "{planted}\n{}\n{}", task.model.characteristics[0].when, task.source);
    matches!(finding, Finding::Found(_))
}

const TEXTS: &[&str] = &[
    "s",
    "s",
    "s",
    "t",
    "t",
    "§.trim()",
    "§.strip()",
    "(§ + \" \" + t)",
    "§.replace(\" \", \"\")",
    "§.replace(\"a\", \"bb\")",
    "§.replace('a', 'b')",
    "s.toUpperCase()",
    "§.toLowerCase()",
    "s.substring(1)",
    "(s + n)",
    "s.replaceAll(\"[0-9]\", \"\")",
];
const NEEDLES: &[&str] = &["\"a\"", "\" \"", "\"ab\"", "\"\"", "\"1\"", "\"aa\"", "t"];
const OBSERVATIONS: &[&str] = &[
    "§.length()",
    "§.length() - §.length()",
    "§.indexOf(¶)",
    "§.lastIndexOf(¶)",
    "§.contains(¶)",
    "§.startsWith(¶)",
    "§.endsWith(¶)",
    "§.equals(§)",
    "§.equalsIgnoreCase(§)",
    "§.isEmpty()",
    "§.isBlank()",
    "§.compareTo(§) < 0",
    "(int) §.charAt(2)",
    "count(§, 'a')",
    "§.split(\" \").length",
    "§.matches(\"[a-z ]*\")",
    "H.palindrome(§)",
    "H.number(§)",
    "sorted(§)",
    "allEqual(§)",
    "xs.length",
    "count(xs, n)",
    "count(xs, 1) + count(xs, 2)",
    "sorted(xs)",
    "reverseSorted(xs)",
    "allEqual(xs)",
    "H.positives(xs)",
    "H.pips(xs)",
    "xs[xs.length - 1]",
    "xs[n % xs.length]",
    "xs[0] + xs[1]",
    "list.size()",
    "list.indexOf(n)",
    "list.lastIndexOf(2)",
    "list.contains(xs.length)",
    "sorted(list)",
    "allEqual(list)",
    "list.get(list.size() / 2)",
    "new HashSet<>(list).size()",
    "H.median(list)",
    "list.stream().anyMatch(x -> x > n)",
    "list.stream().filter(x -> x == 2).count()",
    "list.stream().distinct().count()",
    "Arrays.stream(xs).sum()",
    "Arrays.stream(xs).limit(9).max().orElse(0)",
    "§.chars().allMatch(Character::isLetter)",
    "n % xs.length",
    "n % list.size()",
    "H.plus(n, n)",
    "H.gcd(n, xs.length)",
    "d * n < 50",
    "d > 100",
    "d * d > d",
    "d / n >= 1",
    "d + n > d",
    "d * 0.5 < d",
];

#[test]
fn a_condition_on_long_inputs_keeps_its_planted_input() {
    let mut found = 0;
    for seed in seeds(80) {
        let rng = &mut Rng::with_seed(seed);
        let length = |rng: &mut Rng| [0, 1, 2, rng.usize(3..9), rng.usize(9..30)][rng.usize(..5)];
        let text = |rng: &mut Rng| {
            let letters = [&["a"][..], &["a", "b", " "], &["1", "2"], &["a", "ab", "A", " ", "1", "ß", "\\t", "İ"]]
                [rng.usize(..4)];
            (0..length(rng)).map(|_| pick(rng, letters)).collect::<String>()
        };
        let numbers = |rng: &mut Rng| {
            let spread = [1, 3, 40][rng.usize(..3)];
            let mut all: Vec<_> = (0..length(rng)).map(|_| 2 - rng.i32(..spread).rem_euclid(spread)).collect();
            if rng.bool() {
                all.sort_unstable();
            }
            all.iter().map(i32::to_string).collect::<Vec<_>>().join(", ")
        };
        let setup = format!(
            "String s = \"{}\", t = \"{}\"; int[] xs = {{{}}}; List<Integer> list = Arrays.asList(new Integer[] {{{}}}); int n = {}; double d = {};",
            text(rng),
            text(rng),
            numbers(rng),
            numbers(rng),
            pick(rng, &["0", "1", "2", "-3", "17", "65536", "2147483647"]),
            pick(rng, &["0.0", "0.5", "100.5", "-7.25", "1e308", "4.9e-324", "Double.NaN", "Double.POSITIVE_INFINITY"]),
        );
        let parts = (0..rng.usize(2..6)).filter_map(|_| {
            let expression = fill(rng, OBSERVATIONS, &[('§', TEXTS), ('¶', NEEDLES)]);
            observed(rng, SOURCE, &setup, &expression)
        });
        let condition = parts.chain(["true".into()]).collect::<Vec<_>>().join(" && ");
        let inputs = "String s, String t, int[] xs, List<Integer> list, int n, double d";
        found += u64::from(is_found(&task(inputs, "", &[&[&condition]]), &setup));
    }
    assert!(found * 10 >= seeds(80).end * 8, "{found}");
}

const NUMBERS: &[&str] = &["a", "b", "a", "b", "x", "0", "1", "3", "items.size()", "cells.length", "limit", "made++"];
const GUARDS: &[&str] = &["§ < §", "§ == §", "§ >= §", "items.isEmpty()", "x > 0 && x <= a"];
const CHANGES: &[&str] = &[
    "a++;",
    "a--;",
    "b++;",
    "b = §;",
    "a += x;",
    "b = (b + 1) % cells.length;",
    "items.add(x);",
    "items.remove(0);",
    "items.clear();",
    "cells[a++] = x;",
    "cells = Arrays.copyOf(cells, cells.length + 1);",
    "if (¶) throw new IllegalStateException();",
    "if (¶) return;",
    "if (¶) { ¤ }",
    "if (¶) { ¤ } else { ¤ }",
    "for (int i = 0; i < 2; i++) a++;",
    "List<Integer> own = items; own.add(1);",
];

#[test]
fn no_invariant_of_a_class_rules_out_a_state_that_calls_reach() {
    let mut found = 0;
    for seed in seeds(60) {
        let rng = &mut Rng::with_seed(seed);
        let mut body = || {
            let statement =
                |_| format!("{{ {} }}", fill(rng, CHANGES, &[('§', NUMBERS), ('¶', GUARDS), ('¤', &CHANGES[..13])]));
            (0..3).map(statement).collect::<String>()
        };
        let source = format!(
            "class Box {{ private int a, b; private final List<Integer> items = new ArrayList<>(); private int[] cells;
               private final int limit; private int unused; private static int made;
               Box(int x) {{ cells = new int[x]; limit = {}; }} void f(int x) {{ {} }} void g(int x) {{ {} }}
               int a() {{ return a; }} int b() {{ return b; }} int size() {{ return items.size(); }} int room() {{ return cells.length; }} }}",
            ["3", "x"][seed as usize % 2], body(), body()
        );
        let call = |rng: &mut Rng| {
            format!("try {{ box.{}({}); }} catch (RuntimeException e) {{}}", pick(rng, &["f", "g"]), rng.i32(-1..4))
        };
        let calls: String = (0..rng.usize(..12)).map(|_| call(rng)).collect();
        let setup = format!("Box box = new Box({}); {calls}", rng.u32(..4));
        let quantities = ["box.a()", "box.b()", "box.size()", "box.room()"];
        let parts = (0..2).filter_map(|_| {
            let expression = fill(rng, &["§", "§ - §", "§ < §", "§ == §"], &[('§', &quantities)]);
            observed(rng, &source, &setup, &expression)
        });
        let condition = parts.collect::<Vec<_>>().join(" && ");
        let mut task = ConditionsTask { source, ..task("Box box", "", &[&[&condition]]) };
        if rng.bool() {
            (task.model.function, task.model.inputs) = ("Box.f".into(), String::new());
            task.model.characteristics[0].when = condition.replace("box.", "");
        }
        found += u64::from(is_found(&task, &setup));
    }
    assert!(found * 10 >= seeds(60).end * 9, "{found}");
}
