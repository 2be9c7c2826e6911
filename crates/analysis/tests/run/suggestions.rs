//! "What to test next", checked by adding what it suggests.

use super::*;
use partwise_analysis::run::{Gap, Report, Suggestion};

fn advice(document: &Document, options: &Options) -> Report {
    start_with(document, &Selection::default(), options).finish().clone()
}

/// As the page's Add does.
fn add(suggestion: &Suggestion, document: &mut Document, options: &mut Options) {
    match options.uncounted.contains(&suggestion.call) {
        true => options.uncounted.retain(|call| *call != suggestion.call),
        false => document.calls.push(suggestion.call.clone()),
    }
}

fn gaps(document: &Document, options: &Options) -> Vec<Gap> {
    let mut run = start_with(document, &Selection::default(), options);
    while run.report().mutants.is_none() {
        run.advance();
    }
    run.report().gaps().into_iter().map(|(gap, _)| gap).collect()
}

fn said(report: &Report) -> Vec<String> {
    let advice = report.advice.as_ref().unwrap();
    let reasons = advice.suggestions.iter().flat_map(|suggestion| &suggestion.reasons);
    reasons.chain(&advice.remarks).map(ToString::to_string).collect()
}

#[test]
fn on_every_example_a_suggestion_gains_what_it_says() {
    let mut kinds = [0; 4];
    for name in include_str!("../../../../examples/index.txt").split_whitespace().filter(|word| !word.ends_with(':')) {
        let document = examples::open(name).unwrap();
        if setup(&document, &Selection::default()).is_err() {
            continue;
        }
        let calls: Vec<_> = start(&document).report().tests.iter().map(|test| test.call.clone()).collect();
        let all_but_one = calls.iter().filter(|call| **call != calls[0]).cloned().collect();
        for uncounted in [Vec::new(), all_but_one] {
            let options = Options { uncounted, ..Options::default() };
            let (before, mut named) = (gaps(&document, &options), Vec::new());
            for suggestion in advice(&document, &options).advice.unwrap().suggestions {
                let (mut document, mut options) = (document.clone(), options.clone());
                add(&suggestion, &mut document, &mut options);
                let after = gaps(&document, &options);
                assert!(!suggestion.gaps.is_empty());
                for gap in suggestion.gaps {
                    let is_gained = before.contains(&gap) && !after.contains(&gap) && !named.contains(&gap);
                    assert!(is_gained, "{name}: {} and {gap:?}", suggestion.call);
                    named.push(gap);
                    kinds[match gap {
                        Gap::Block(_) | Gap::Required(_) => 0,
                        Gap::Statement(_) => 1,
                        Gap::Edge(_) => 2,
                        Gap::Mutant(_) => 3,
                    }] += 1;
                }
            }
        }
    }
    assert!(kinds.iter().all(|&count| count > 10), "{kinds:?}");
}

#[test]
fn following_the_suggestions_ends_with_nothing_left() {
    let (mut document, mut options) = (examples::open("triangle").unwrap(), Options::default());
    let mut report = advice(&document, &options);
    assert_eq!(said(&report)[0], "Lines 14 and 15 never run.");
    while let suggestions @ [_, ..] = &report.advice.as_ref().unwrap().suggestions[..] {
        assert!(document.calls.len() < 30);
        suggestions.iter().for_each(|suggestion| add(suggestion, &mut document, &mut options));
        report = advice(&document, &options);
    }
    assert_eq!(report.score().percent(), Some(100));
    assert_eq!(said(&report)[0], "Nothing is left to add.");
}

#[test]
fn a_line_that_partly_runs_is_not_called_idle_and_a_proof_is_told() {
    let source = "class A { static int f(int x) {\nif (x > 0) return 1;\nif (x > 5) return 2;\nreturn 3; } }";
    let said = said(&advice(&document(source, "f", &["f(0)"]), &Options::default()));
    assert_eq!(said[0], "`return 1` in line 2 never runs.");
    assert!(said.contains(&"1 edge is infeasible: no input takes it.".into()), "{said:?}");
}

#[test]
fn a_typed_call_is_in_the_blocks_of_its_inputs_and_the_first_report_waits_for_no_advice() {
    let mut document = examples::open("triangle").unwrap();
    document.calls = vec!["int n = 3; classify(n, n - 2, -n)".into()];
    let run = start(&document);
    assert_eq!(run.report().tests[16].blocks, Some(vec![(0, 0), (1, 1), (2, 3)]));
    assert_eq!((run.report().block_tally().covered, run.report().advice.is_none()), (12, true));
}
