use partwise_audit as audit;
use partwise_combinatorics::{Block, Effort, Error, Options, Rule, Space, Suite, coverage_curve, generate};

use crate::models::*;

/// Generates, and checks the suite and its figures with the audit.
pub fn audited(space: &Space, options: &Options) -> Suite {
    let suite = generate(space, options, &mut |_| true).unwrap();
    let report = audit::coverage(&audit_model(space), &vectors(&suite.rows), options.strength).unwrap();
    assert!(report.is_satisfied(), "{report:?}");
    assert_eq!(suite.tuples, report.required);
    assert!(suite.lower_bound <= suite.rows.len());
    assert!(suite.rows.rows().skip(suite.kept).is_sorted());
    suite
}

#[test]
fn random_suites_cover_what_all_valid_rows_cover() {
    for_random_spaces(300, |_, space, valid| {
        for strength in (1..=4).filter(|_| !valid.is_empty()) {
            let all = audit::coverage(&audit_model(space), valid, strength).unwrap();
            assert!(all.is_satisfied());
            for effort in [Effort::Quick, Effort::Normal] {
                let suite = audited(space, &Options { strength, effort, ..Options::default() });
                assert_eq!(suite.tuples, all.covered);
                assert_eq!(
                    coverage_curve(space.sizes(), &suite.rows, strength).unwrap().iter().sum::<u64>(),
                    all.covered
                );
            }
        }
    });
}

fn at(strength: usize, effort: Effort) -> Options {
    Options { strength, effort, ..Options::default() }
}

/// The size of a suite that is proven minimal.
fn minimum(space: &Space, strength: usize) -> usize {
    let suite = audited(space, &at(strength, Effort::Normal));
    assert!(suite.is_minimal(), "{:?}: {} rows, at least {}", space.sizes(), suite.rows.len(), suite.lower_bound);
    suite.rows.len()
}

/// The space whose valid rows are those that `valid` accepts.
fn only(sizes: &[usize], valid: impl Fn(&[Block]) -> bool) -> Space {
    let invalid = valid_rows(sizes, &[]).into_iter().filter(|row| !valid(row));
    let rules = invalid.map(|row| Rule::forbid(&row.into_iter().enumerate().collect::<Vec<_>>()));
    Space::new(sizes.to_vec(), rules.collect()).unwrap()
}

#[test]
fn classroom_models_reach_their_published_minimum_and_prove_it() {
    let plain_models: [(&[usize], usize); 7] = [
        (&[3; 3], 9),
        (&[4; 3], 16),
        (&[2, 3, 2], 6),
        (&[2, 3, 4, 2], 12),
        (&[4, 2, 3], 12),
        (&[2, 2, 3, 2], 6),
        (&[2; 10], 6),
    ];
    for (sizes, rows) in plain_models {
        assert_eq!(minimum(&plain(sizes), 2), rows);
    }
    assert_eq!(minimum(&plain(&[2; 4]), 3), 8);
    // The signs of two numbers and of their sum, as 0, 1, 2 for negative, zero, positive.
    let sum = only(&[3; 3], |row| row[0].abs_diff(row[1]) == 2 || row[2] == if row[0] == 1 { row[1] } else { row[0] });
    assert_eq!(minimum(&sum, 2), 13);
    // Occurrences (none, one, more), whether the first element is one, whether the last is.
    let search = only(&[3, 2, 2], |row| row[0] > 0 || row[1..] == [1, 1]);
    assert_eq!((minimum(&search, 2), minimum(&search, 1)), (5, 3));
    // Bread, filling, heat, wrap and side, with exclusions that follow only from chains of rules.
    let lunch = only(&[3, 3, 3, 3, 2], |r| {
        (r[0] != 1 || r[1] == 1)
            && (r[1] != 1 || r[2] != 0)
            && (r[1] != 2 || r[2] == 0)
            && (r[2] == 0 || r[3] != 0)
            && (r[4] == 0 || r[3] == 2)
    });
    assert_eq!(minimum(&lunch, 2), 10);
}

#[test]
fn no_smaller_suite_than_the_lower_bound_exists() {
    for_random_spaces(600, |_, space, valid| {
        for strength in (1..=2).filter(|_| (1..=10).contains(&valid.len())) {
            let (bound, model) = (audited(space, &at(strength, Effort::Normal)).lower_bound, audit_model(space));
            for bits in (0..1u32 << valid.len()).filter(|bits| bits.count_ones() as usize == bound - 1) {
                let rows: Vec<_> =
                    (0..valid.len()).filter(|at| bits >> at & 1 == 1).map(|at| valid[at].clone()).collect();
                assert!(!audit::coverage(&model, &rows, strength).unwrap().is_satisfied());
            }
        }
    });
}

#[test]
fn plain_models_look_as_in_the_lectures() {
    let rows = |sizes: &[usize], strength| vectors(&audited(&plain(sizes), &at(strength, Effort::Normal)).rows);
    assert_eq!(rows(&[4; 3], 1), [[0; 3], [1; 3], [2; 3], [3; 3]]);
    assert_eq!(rows(&[4; 3], 2), (0..16).map(|n| [n / 4, n % 4, (n / 4 + n) % 4]).collect::<Vec<_>>());
    assert_eq!(rows(&[3, 2, 4, 3, 3, 2], 2)[0], [0; 6]);
}

#[test]
fn algebra_gives_the_known_sizes_at_once() {
    let known = [
        (2, 6, 3, 36),
        (2, 8, 9, 64),
        (2, 10, 13, 120),
        (2, 9, 10, 81),
        (2, 2, 126, 10),
        (2, 5, 35, 45),
        (2, 4, 112, 40),
        (3, 4, 6, 64),
        (4, 5, 6, 625),
    ];
    for (strength, blocks, columns, rows) in known {
        assert_eq!(audited(&plain(&vec![blocks; columns]), &at(strength, Effort::Quick)).rows.len(), rows);
    }
}

#[test]
fn searches_among_structured_arrays_reach_the_known_sizes() {
    // From Colbourn's tables: a group of symmetries, a covering perfect hash family, and two doubled arrays.
    for (strength, blocks, columns, rows) in [(2, 6, 9, 46), (3, 5, 16, 245), (3, 2, 20, 18), (3, 5, 12, 225)] {
        assert!(audited(&plain(&vec![blocks; columns]), &at(strength, Effort::Normal)).rows.len() <= rows);
    }
}

#[test]
fn larger_models_with_rules_pass_the_audit_on_diagram_and_solver() {
    for seed in 0..12 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let sizes: Vec<usize> = (0..rng.usize(7..14)).map(|_| rng.usize(2..5)).collect();
        let rules = planted_rules(rng, &sizes, 2 * sizes.len(), 2 + seed as usize % 2);
        let space = Space::with_diagram_work(sizes, rules, if seed < 6 { 0 } else { 1 << 20 }).unwrap();
        let first = audited(&space, &at(2, Effort::Normal));
        audited(&space, &at(3, Effort::Quick));
        assert_eq!(audited(&space, &at(2, Effort::Normal)), first, "earlier questions must not change a suite");
    }
}

#[test]
fn progress_reports_ever_smaller_suites_and_a_stop_keeps_the_last() {
    let (space, mut seen) = (plain(&shape(&[(4, 3), (3, 12)])), Vec::new());
    let suite = generate(&space, &at(2, Effort::Best), &mut |progress| {
        assert!(progress.done <= progress.budget);
        seen.extend(progress.better.map(|suite| vectors(&suite.rows)));
        seen.len() < 2
    });
    assert!(seen[1].len() < seen[0].len() && seen[1].len() == suite.unwrap().rows.len());
    assert!(seen.iter().all(|rows| audit::coverage(&audit_model(&space), rows, 2).unwrap().is_satisfied()));
}

#[test]
fn a_request_too_large_for_memory_is_refused_with_its_size() {
    let result = generate(&plain(&[30; 300]), &at(6, Effort::Normal), &mut |_| true);
    assert!(matches!(result, Err(Error::TooLarge { tuples, rows }) if tuples > 7e20 && rows == 729e6));
    assert!(matches!(generate(&plain(&[2; 60]), &at(60, Effort::Quick), &mut |_| true), Err(Error::TooLarge { .. })));
}
