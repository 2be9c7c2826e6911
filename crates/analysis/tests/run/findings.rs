//! The solver's findings against exhaustive runs.

use crate::*;
use fastrand::Rng;
use partwise_analysis::coverage::Measure;
use partwise_analysis::goals::GoalFinding;
use partwise_analysis::run::{MutantStatus, Report};

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn number(rng: &mut Rng, depth: u32) -> String {
    match rng.u32(..if depth == 0 { 1 } else { 3 }) {
        2 => format!("({} {} {})", number(rng, depth - 1), pick(rng, &["+", "-", "+", "/", "&"]), number(rng, 0)),
        _ => pick(rng, &["a", "b", "a", "b", "x", "x", "1", "2"]).into(),
    }
}

fn condition(rng: &mut Rng, depth: u32) -> String {
    match rng.u32(..if depth == 0 { 1 } else { 4 }) {
        2 => format!("({} {} {})", condition(rng, depth - 1), pick(rng, &["&&", "||"]), condition(rng, depth - 1)),
        3 => format!("!({})", condition(rng, depth - 1)),
        _ => format!("{} {} {}", pick(rng, &["a", "b", "x"]), pick(rng, &["<", "<=", "==", "!=", ">"]), number(rng, 1)),
    }
}

fn statement(rng: &mut Rng, depth: u32) -> String {
    let inner = |rng: &mut Rng| statement(rng, depth - 1);
    match rng.u32(..if depth == 0 { 2 } else { 9 }) {
        0 => format!("x = {};", number(rng, 1)),
        1 => format!("{}++;", pick(rng, &["a", "x"])),
        2 | 3 => format!("if ({}) {{ {} }}", condition(rng, 2), inner(rng)),
        4 => format!("if ({}) {{ {} }} else {{ {} }}", condition(rng, 1), inner(rng), inner(rng)),
        5 => format!("if ({}) return {};", condition(rng, 1), number(rng, 1)),
        6 => format!("for (int i{depth} = 0; i{depth} < 2 && i{depth} < b; i{depth}++) {{ {} }}", inner(rng)),
        7 => format!(
            "switch ({} & 3) {{ case 0: {} break; case 4: x--; default: {} }}",
            number(rng, 0),
            inner(rng),
            inner(rng)
        ),
        _ => format!("try {{ x = a / b; {} }} catch (ArithmeticException e{depth}) {{ {} }}", inner(rng), inner(rng)),
    }
}

/// Whether each requirement is met and each mutant is killed, and what the solver said of it.
fn standings(report: &Report) -> Vec<(bool, Option<GoalFinding>)> {
    let requirements = report.requirements.iter().map(|each| (!each.tests.is_empty(), each.finding.clone()));
    let mutants =
        report.mutants.iter().flatten().map(|each| (each.status() >= MutantStatus::TimedOut, each.finding.clone()));
    requirements.chain(mutants).collect()
}

fn reached(source: &str, calls: &[String]) -> Vec<bool> {
    let mut run = start(&document(source, "f", calls));
    while run.report().mutants.is_none() {
        run.advance();
    }
    standings(run.report()).into_iter().map(|each| each.0).collect()
}

/// Gives how many things were called impossible, and for how many an input was offered.
fn check(source: &str, domain: &[String]) -> (usize, usize) {
    let mut run = start(&document(source, "f", &domain[..1]));
    let said = standings(run.finish());
    let mut offers = domain[..1].to_vec();
    for (_, finding) in &said {
        if let Some(GoalFinding::Calls(calls)) = finding {
            offers.extend(calls.iter().cloned());
        }
    }
    offers.sort();
    offers.dedup();
    let (by_offers, by_domain) = (reached(source, &offers), reached(source, &[domain, &offers].concat()));
    let mut counts = (0, 0);
    for (index, (_, finding)) in said.iter().enumerate() {
        let mutant =
            index.checked_sub(run.report().requirements.len()).map(|at| &run.report().mutants.as_ref().unwrap()[at]);
        let about = || format!("{:?} {mutant:?} in\n{source}", run.report().requirements.get(index));
        match finding {
            Some(GoalFinding::Impossible) => counts.0 += 1,
            Some(GoalFinding::Calls(_)) => counts.1 += 1,
            _ => {}
        }
        assert!(!(*finding == Some(GoalFinding::Impossible) && by_domain[index]), "a run contradicts {}", about());
        assert!(!matches!(finding, Some(GoalFinding::Calls(_))) || by_offers[index], "the offer misses {}", about());
    }
    counts
}

#[test]
fn nothing_called_impossible_happens_and_every_offer_works() {
    let mut totals = (0, 0);
    for seed in 0..std::env::var("PARTWISE_SEEDS").map_or(25, |count| count.parse().unwrap()) {
        let rng = &mut Rng::with_seed(seed);
        let body = [statement(rng, 2), statement(rng, 1)].join("\n");
        let counts = check(&format!("static int f(int a, int b) {{\nint x = 0;\n{body}\nreturn x;\n}}"), &grid("f"));
        totals = (totals.0 + counts.0, totals.1 + counts.1);
    }
    assert!(totals.0 > 100 && totals.1 > 500, "{totals:?}");
}

#[test]
fn state_aliases_and_large_inputs_are_not_overlooked() {
    let long = format!("f(new int[{}])", 500);
    let cases: [(&str, [&str; 2]); 13] = [
        (
            "class A { int n; int f() { if (n > 1) return 1; n++; return 0; } }",
            ["new A().f()", "A a = new A(); a.f(); a.f(); a.f()"],
        ),
        ("static int n; static int f() { if (n > 1) return 1; n++; return 0; }", ["f()", "f(); f(); f()"]),
        (
            "static final int[] N = {0}; static int f() { if (N[0] > 0) return 1; N[0]++; return 0; }",
            ["f()", "f(); f()"],
        ),
        (
            "static int f(int[] a, int[] b) { a[0] = 1; b[0] = 2; if (a[0] == 2) return 1; return 0; }",
            ["f(null, null)", "int[] a = {0}; f(a, a)"],
        ),
        (
            "static int f(int[] a) { int n = 0; for (int e : a) n += 2; if (n == 1000) return 1; return 0; }",
            ["f(null)", &long],
        ),
        ("static int f(Object o) { if (o instanceof String) return 1; return 0; }", ["f(1)", "f(\"\")"]),
        ("static void f(int a) { if (a > 5) System.out.print(a); }", ["f(0)", "f(6)"]),
        (
            "static int f(List<Integer> a) { try { a.add(1); } catch (UnsupportedOperationException e) { return 1; } return 0; }",
            ["f(new ArrayList<>())", "f(List.of())"],
        ),
        (
            "static int f(Set<String> a) { try { a.contains(null); } catch (NullPointerException e) { if (a != null) return 1; } return 0; }",
            ["f(new HashSet<>())", "f(Set.of())"],
        ),
        (
            "static int f(List<Integer> a) { if (a instanceof LinkedList) return 1; return 0; }",
            ["f(new ArrayList<>())", "f(new LinkedList<>())"],
        ),
        (
            "static int f(Object[] a) { try { a[0] = 1; } catch (ArrayStoreException e) { return 1; } return 0; }",
            ["f(new Object[1])", "f(new String[1])"],
        ),
        (
            "interface Clock { int hour(); } class Noon implements Clock { public int hour() { return 12; } }
             static int f(Clock c) { if (c.hour() < 12) return 1; return 0; }",
            ["f(new Noon())", "f(new Clock() { public int hour() { return 9; } })"],
        ),
        (
            "static int f(String s) { if (s.equals(\"a\") && s != \"a\") return 1; return 0; }",
            ["f(\"a\")", "f(new String(\"a\"))"],
        ),
    ];
    for (source, calls) in cases {
        check(source, &calls.map(String::from));
    }
}

#[test]
fn formatted_results_are_compared_by_their_values() {
    for result in
        [r#"String.format("%02d/%b", a > b ? a : b, b > 0)"#, r#"String.format("%c", a)"#, r#"a * 0.5 + "/" + b"#]
    {
        check(&format!("static String f(int a, int b) {{ if (a > 3) a = 3; return {result}; }}"), &grid("f"));
    }
    let source = r#"static String f(int a) { if (a > 300) a = 300; return String.format("%4d", a); }"#;
    let mut run = start(&document(source, "f", &["f(0)"]));
    let mut mutants = run.finish().mutants.iter().flatten();
    assert_eq!(mutants.find(|each| each.diff.new == ">=").unwrap().finding, Some(GoalFinding::Impossible));
}

#[test]
fn a_condition_that_cannot_matter_has_no_pair() {
    let source = "static int f(int a) { if (a > 5 && a > 0) return 1; return 0; }";
    let mut run = start(&document(source, "f", &[""; 0]));
    let findings: Vec<_> =
        run.finish().requirements_of(Measure::Mcdc).iter().map(|each| each.finding.clone().unwrap()).collect();
    assert!(
        matches!(&findings[..], [GoalFinding::Calls(pair), GoalFinding::Impossible] if pair.len() == 2),
        "{findings:?}"
    );
}

/// To tell these results from a mutant's, each of many strings is compared with each other.
#[test]
fn many_results_of_any_length_leave_the_work_bounded() {
    let source = r#"static String f(String text, int width, String fill) {
        if (fill.isEmpty()) fill = ".";
        int gap = width - text.length();
        if (gap == fill.length()) return fill + text;
        if (gap < fill.length()) return fill.substring(0, gap) + text;
        char[] out = new char[gap], from = fill.toCharArray();
        for (int i = 0; i < gap; i++) out[i] = from[i % from.length];
        return new String(out) + text;
    }"#;
    let mut run = start(&document(source, "f", &[r#"f("x", 3, "-")"#, r#"f("x", 2, "-")"#, r#"f("x", 2, "-+")"#]));
    let mutants = run.finish().mutants.iter().flatten();
    let findings = Vec::from_iter(mutants.filter(|each| each.diff.new == "<=").flat_map(|each| &each.finding));
    assert!(matches!(&findings[..], [GoalFinding::Bounded(_) | GoalFinding::Impossible]), "{findings:?}");
}
