//! The audit on suites whose faults are known. `partwise-combinatorics` also compares it with enumeration on random models.

use partwise_audit::{Block, Model, Rule, TooHard, base_choice, coverage};

fn forbid(cells: &[(usize, Block)]) -> Rule {
    let terms = cells.iter().map(|&(column, block)| Rule::In { column, blocks: vec![block] });
    Rule::Not(Box::new(Rule::And(terms.collect())))
}

/// Rows written as digits, such as "012 110".
fn rows(text: &str) -> Vec<Vec<Block>> {
    text.split(' ').map(|row| row.bytes().map(|digit| Block::from(digit - b'0')).collect()).collect()
}

fn list_search() -> Model {
    Model::new(vec![4, 3], vec![forbid(&[(0, 0), (1, 2)]), forbid(&[(0, 3), (1, 1)])])
}

#[test]
fn missing_pairs_are_named() {
    let report = coverage(&Model::new(vec![2, 3, 2], vec![]), &rows("000 010 020 101 111 121"), 2).unwrap();
    assert_eq!((report.required, report.covered), (16, 14));
    assert_eq!(report.missing, [[(0, 0), (2, 1)], [(0, 1), (2, 0)]]);
}

#[test]
fn an_implied_exclusion_is_not_required() {
    let model = Model::new(vec![2; 3], vec![forbid(&[(0, 0), (1, 0)]), forbid(&[(1, 1), (2, 0)])]);
    assert_eq!(model.is_feasible(&[(0, 0), (2, 0)]), Ok(false));
    assert_eq!(coverage(&model, &[], 2).unwrap().required, 9);
}

#[test]
fn invalid_rows_cover_nothing() {
    let report = coverage(&list_search(), &rows("02 11 40 1"), 1).unwrap();
    assert_eq!((report.invalid_rows, report.covered, report.required), (vec![0, 2, 3], 2, 7));
}

#[test]
fn redundant_rows_can_all_go_together() {
    let model = Model::new(vec![2, 2], vec![]);
    assert_eq!(coverage(&model, &rows("00 11 00 01 10"), 2).unwrap().redundant_rows, [2]);
    assert_eq!(coverage(&model, &rows("00 11 01 10"), 1).unwrap().redundant_rows, [2, 3]);
}

#[test]
fn base_choice_takes_any_nearest_revision_and_no_other_row() {
    let audit = |suite: &str| base_choice(&list_search(), &rows(suite), &rows("11")).unwrap();
    assert!(audit("11 01 21 30 10 12").is_satisfied() && audit("11 01 21 32 10 12").is_satisfied());
    let wrong = audit("11 01 21 31 10 12 22");
    assert_eq!((wrong.required, wrong.invalid_rows, wrong.redundant_rows), (6, vec![3], vec![6]));
    assert_eq!(wrong.missing.iter().map(|missing| missing.varied).collect::<Vec<_>>(), [Some((0, 3))]);
}

#[test]
fn a_question_too_large_is_refused() {
    assert_eq!(coverage(&Model::new(vec![30; 300], vec![]), &[], 6), Err(TooHard));
    let many_rules = Model::new(vec![2, 2], vec![forbid(&[(0, 0), (1, 0)]); 20_000]);
    assert_eq!(coverage(&many_rules, &vec![vec![1, 1]; 60_000], 2), Err(TooHard));
}
