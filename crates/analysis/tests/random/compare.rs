use crate::example;
use partwise_analysis::random::Offer;
use partwise_analysis::random::compare::{Comparison, Metric, SEEDS, SuiteKind, compare};
use partwise_document::{Criterion, Document, Selection};
use partwise_formats::toml;

fn of(document: &Document) -> Comparison {
    compare(document, &Selection::default(), &mut |_| {}).unwrap()
}

#[test]
fn the_triangle_has_the_lectures_suites_and_random_wins_on_trees() {
    let comparison = of(&example("triangle"));
    assert_eq!((comparison.seeds, comparison.totals[0]), (SEEDS, 12));
    let sizes: Vec<_> = comparison.suites.iter().map(|suite| (suite.kind.key(), suite.tests)).collect();
    for size in [("ecc", 4), ("bcc", 10), ("mbcc", 14), ("pwc", 16), ("acoc", 64), ("twc", 64)] {
        assert!(sizes.contains(&size), "{sizes:?}");
    }
    for suite in &comparison.suites {
        if suite.kind == SuiteKind::Solver {
            assert_eq!(suite.score[1], comparison.reachable[1]);
        } else {
            assert_eq!(suite.score[0], 12);
        }
        for (random, found) in comparison.random.iter().zip(&suite.matches) {
            assert_eq!(found.spreads, random.curve[suite.tests as usize - 1]);
            assert!((0..3).all(|at| found.spreads[at].greatest <= comparison.reachable[at]));
        }
    }
    let pairwise = comparison.suites.iter().find(|suite| suite.kind == SuiteKind::Criterion(Criterion::Pwc)).unwrap();
    assert!(pairwise.matches[0].spreads[0].median < 12);
    assert!(of(&example("inttree")).findings(Metric::Mutants)[0].to_string().starts_with("Uniform beats"));
}

#[test]
fn the_median_is_that_of_the_known_chance() {
    // One test takes the rare edge with chance 1/10, so half of all suites have it from 7 tests on.
    let document = toml::read(
        "function = 'f'\nsource = 'static int f(int a) { if (a == 3) return 1; return 0; }'\n[random]\nranges = { a = '1..10' }",
    );
    let comparison = of(&document.unwrap());
    let medians: Vec<_> = comparison.random[0].curve.iter().map(|spreads| spreads[1].median).collect();
    assert_eq!((medians[2], medians[12]), (1, 2));
    assert_eq!(comparison.metrics(), [Metric::Edges, Metric::Mutants]);
}

#[test]
fn every_strategy_keeps_to_the_assumption() {
    let document = toml::read(
        "function = 'f'\nsource = 'static int f(int a) { if (a < 0) return 1; return 0; }'
         [[models]]\nassume = 'a >= 0'\ncharacteristics = [{ name = 'zero', when = 'a == 0' }]",
    );
    let comparison = of(&document.unwrap());
    assert_eq!((comparison.totals[1], comparison.reachable[1]), (2, 1));
    assert!(comparison.suites.iter().all(|suite| suite.score[1] == 1));
    assert!(
        comparison
            .random
            .iter()
            .flat_map(|random| &random.curve)
            .all(|spreads| (spreads[1].least, spreads[1].greatest) == (1, 1))
    );
}

fn assuming(parameters: &str, assumption: &str) -> Document {
    let text = format!(
        "function = 'f'\nsource = 'static int f({parameters}) {{ return a > 2020 ? 1 : 0; }}'
         [[models]]\nassume = \"{assumption}\"\ncharacteristics = [{{ name = 'late', when = 'a > 2020' }}]"
    );
    toml::read(&text).unwrap()
}

#[test]
fn the_default_ranges_reach_the_assumption() {
    let cases: [(&str, &str, &[&str]); 6] = [
        ("int a, double kg", "a >= 2000 && a <= 2030 && kg > 0", &["2000..2030", "0..100"]),
        ("int a, int b", "2000 <= a && a < b && b <= 2030", &["2000..2029", "2001..2030"]),
        (
            "long a, short b, int c",
            "a > 5000000000L && b < -500",
            &["5000000001..5000000101", "-601..-501", "-100..100"],
        ),
        ("double a, char b", "a >= 0.25 && a <= 0.5 && b >= '0' && b <= '9'", &["0.25..0.5", "'0'..'9'"]),
        ("int a, String s", "s != null && s.length() == 16", &["-100..100", "' '..'~'", "16..16"]),
        ("int a", "a >= 0", &["-100..100"]),
    ];
    for (parameters, assumption, wanted) in cases {
        let document = assuming(parameters, assumption);
        assert_eq!(Vec::from_iter(Offer::of(&document, 0).ranges.iter().map(|range| &range.usual)), wanted);
        let comparison = of(&document);
        assert_eq!((comparison.random.len(), comparison.notes), (2, vec![]), "{assumption}");
    }
}

#[test]
fn an_assumption_that_nothing_meets_leaves_the_usual_range() {
    assert_eq!(Offer::of(&assuming("int a", "a > 3 && a < 2"), 0).ranges[0].usual, "-100..100");
}

#[test]
fn a_strategy_that_gets_no_input_has_not_lost() {
    let mut document = assuming("int a", "a >= 2000");
    document.random.ranges = vec![("a".into(), "1..10".into())];
    let comparison = of(&document);
    assert_eq!((comparison.findings(Metric::Edges), &comparison.random), (vec![], &vec![]));
    assert_eq!(Vec::from_iter(comparison.notes.iter().map(|note| &note.message.code)), ["compare.no-inputs"; 2]);
}

#[test]
fn mutants_are_judged_by_the_state_of_the_object_too() {
    let source = "class Wallet { private int left = 100; void pay(int n) { if (n > 0 && n <= left) left -= n; } }";
    let document = Document { source: source.into(), ..Document::default() };
    let comparison = compare(&document, &Selection::default(), &mut |_| {}).unwrap();
    assert!(2 * comparison.suites[0].score[2] > comparison.totals[2], "{comparison:?}");
}
