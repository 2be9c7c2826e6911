use partwise_combinatorics::{BigUint, Block, FREE, Rule, Space};

use crate::models::*;

#[test]
fn counts_and_pages_agree_with_enumeration() {
    for_random_spaces(400, |rng, space, valid| {
        assert_eq!(space.count(), Some(BigUint::from(valid.len())));
        assert_eq!(space.first_row().unwrap().as_ref(), valid.first());
        assert_eq!(vectors(&space.page(&BigUint::ZERO, usize::MAX).unwrap()), valid);
        for _ in 0..5 {
            let first = rng.usize(..=valid.len());
            assert_eq!(vectors(&space.page(&first.into(), 3).unwrap()), valid[first..valid.len().min(first + 3)]);
        }
    });
}

#[test]
fn explanations_exclude_and_are_minimal() {
    for_random_spaces(400, |rng, space, valid| {
        assert_eq!(space.conflict().unwrap().is_some(), valid.is_empty());
        for _ in 0..4 {
            let partial = random_partial(rng, space.sizes());
            let feasible = valid.iter().any(|row| agrees(&partial, row));
            assert_eq!(space.is_feasible(&partial), Ok(feasible));
            let reason = space.excluding_rules(&partial).unwrap();
            assert_eq!(reason.is_none(), feasible);
            let Some(reason) = reason else { continue };
            let allows = |without: Option<&usize>| {
                let rules = reason.iter().filter(|&rule| Some(rule) != without).map(|&r| space.rules()[r].clone());
                valid_rows(space.sizes(), &rules.collect::<Vec<_>>()).iter().any(|row| agrees(&partial, row))
            };
            assert!(!allows(None) && reason.iter().all(|rule| allows(Some(rule))));
        }
    });
}

#[test]
fn dead_blocks_and_infeasible_pairs_agree_with_enumeration() {
    for_random_spaces(400, |_, space, valid| {
        let sizes = space.sizes();
        let cells: Vec<_> = (0..sizes.len()).flat_map(|c| (0..sizes[c] as Block).map(move |b| (c, b))).collect();
        let absent = |cells: &[(usize, Block)]| !valid.iter().any(|row| cells.iter().all(|&(c, b)| row[c] == b));
        assert_eq!(space.dead_blocks().unwrap(), cells.iter().copied().filter(|&c| absent(&[c])).collect::<Vec<_>>());
        let (found, mut live) = (space.infeasible_pairs().unwrap(), 0);
        for pair in all_pairs(sizes) {
            assert_eq!(found.contains(pair), absent(&pair));
            live += u64::from(absent(&pair) && !absent(&pair[..1]) && !absent(&pair[1..]));
        }
        assert_eq!(found.count_among_live_blocks(), live);
    });
}

#[test]
fn nearest_rows_are_all_the_nearest() {
    for_random_spaces(400, |rng, space, valid| {
        let wanted: Vec<Block> = space.sizes().iter().map(|&size| rng.u16(..size as Block)).collect();
        let pinned = rng.bool().then(|| rng.usize(..wanted.len()));
        let distance = |row: &[Block]| row.iter().zip(&wanted).filter(|(a, b)| a != b).count();
        let mut nearest: Vec<_> =
            valid.iter().filter(|row| pinned.is_none_or(|c| row[c] == wanted[c])).cloned().collect();
        let least = nearest.iter().map(|row| distance(row)).min();
        nearest.retain(|row| Some(distance(row)) == least);
        assert_eq!(vectors(&space.nearest_rows(&wanted, pinned, 5_000).unwrap()), nearest);
    });
}

#[test]
fn a_chain_of_a_thousand_columns_is_counted_and_paged() {
    // No two neighbours are both on: the count is a Fibonacci number, and the last row alternates.
    let rules = (1..1000).map(|column| Rule::forbid(&[(column - 1, 1), (column, 1)])).collect();
    let space = Space::new(vec![2; 1000], rules).unwrap();
    let fibonacci = (0..1000).fold((BigUint::from(1u32), BigUint::from(2u32)), |(a, b), _| (b.clone(), a + b)).0;
    assert_eq!(space.count(), Some(fibonacci.clone()));
    let last = space.page(&(fibonacci - 1u32), 5).unwrap();
    assert_eq!(vectors(&last), [(0..1000).map(|column| 1 - column % 2).collect::<Vec<Block>>()]);
    assert_eq!(space.is_feasible(&[vec![1, 1], vec![FREE; 998]].concat()), Ok(false));
}

#[test]
fn the_diagram_and_the_fallbacks_agree_on_models_too_large_to_enumerate() {
    for seed in 0..4 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let sizes: Vec<usize> = (0..36).map(|column| if column == 5 { 90 } else { rng.usize(2..6) }).collect();
        let mut rules = planted_rules(rng, &sizes, 36, 2);
        rules.extend((1..sizes.len()).map(|column| Rule::forbid(&[(column - 1, 1), (column, 0)])));
        let diagram = Space::with_diagram_work(sizes.clone(), rules.clone(), 1 << 30).unwrap();
        let fallback = Space::with_diagram_work(sizes.clone(), rules, 0).unwrap();
        let count = diagram.count().unwrap();
        assert_eq!(fallback.count().as_ref(), Some(&count));
        assert_eq!(diagram.page(&(&count / 3u32), 20), fallback.page(&(&count / 3u32), 20));
        let feasible = |space: &Space| {
            let infeasible = space.infeasible_pairs().unwrap();
            all_pairs(&sizes).into_iter().filter(|&pair| !infeasible.contains(pair)).collect::<Vec<_>>()
        };
        assert_eq!(feasible(&fallback), feasible(&diagram));
        let report = partwise_audit::coverage(&audit_model(&diagram), &[], 2).unwrap();
        assert_eq!(report.required as usize, feasible(&diagram).len());

        // A random row is too far from any valid one for the short search, so the solver has to count moves.
        let wanted: Vec<Block> = sizes.iter().map(|_| rng.u16(..2)).collect();
        let distance = |space: &Space| {
            let nearest = space.nearest_rows(&wanted, None, 1).unwrap();
            assert_eq!(space.broken_rules(nearest.row(0)), []);
            nearest.row(0).iter().zip(&wanted).filter(|(a, b)| a != b).count()
        };
        assert_eq!(distance(&diagram), distance(&fallback));
    }
}
