//! Kept rows, per-column orders, sub-models, negative blocks, weights and result columns.

use fastrand::Rng;
use partwise_audit as audit;
use partwise_combinatorics::{Block, Effort, Error, FREE, Options, Rule, Space, SubModel, Suite, Table, generate};

use crate::models::*;

fn suite(space: &Space, options: &Options) -> Suite {
    let suite = generate(space, options, &mut |_| true).unwrap();
    assert!(suite.lower_bound <= suite.rows.len());
    suite
}

fn any_effort(rng: &mut Rng) -> Options {
    Options {
        effort: if rng.bool() { Effort::Quick } else { Effort::Normal },
        strength: rng.usize(1..4),
        ..Options::default()
    }
}

fn subsets(columns: &[usize], size: usize) -> Vec<Vec<usize>> {
    let pick = |bits: u32| (0..columns.len()).filter(|at| bits >> at & 1 == 1).map(|at| columns[at]).collect();
    (0..1u32 << columns.len()).filter(|bits| bits.count_ones() as usize == size.min(columns.len())).map(pick).collect()
}

/// Asserts that whatever `wanted` rows hold in one of `sets`, some of `rows` holds too.
fn assert_covers<'a>(rows: &[Vec<Block>], wanted: impl Iterator<Item = &'a Vec<Block>>, sets: &[Vec<usize>]) {
    for (wanted, set) in wanted.flat_map(|row| sets.iter().map(move |set| (row, set))) {
        assert!(rows.iter().any(|row| set.iter().all(|&c| row[c] == wanted[c])), "{set:?} of {wanted:?} in {rows:?}");
    }
}

fn random_groups(rng: &mut Rng, width: usize) -> Vec<SubModel> {
    let group = |rng: &mut Rng| SubModel {
        columns: (0..width).filter(|_| rng.bool()).collect(),
        strength: Some(rng.usize(1..4)),
    };
    (0..rng.usize(1..4)).map(|_| group(rng)).collect()
}

#[test]
fn kept_rows_come_first_and_infeasible_ones_are_reported() {
    for_random_spaces(300, |rng, space, valid| {
        let mut kept: Vec<_> = (0..rng.usize(1..6)).map(|_| random_partial(rng, space.sizes())).collect();
        kept.push(kept[0].clone());
        let options = Options { kept: Table::from_rows(space.sizes().len(), &kept), ..any_effort(rng) };
        if !valid.is_empty() {
            let suite = suite(space, &options);
            let (good, bad): (Vec<usize>, _) =
                (0..kept.len()).partition(|&at| valid.iter().any(|row| agrees(&kept[at], row)));
            assert_eq!((suite.kept, &suite.rejected), (good.len(), &bad));
            assert!(good.iter().zip(suite.rows.rows()).all(|(&at, row)| agrees(&kept[at], row)));
            assert!(
                audit::coverage(&audit_model(space), &vectors(&suite.rows), options.strength).unwrap().is_satisfied()
            );
        }
    });
}

#[test]
fn a_new_column_needs_no_new_row_if_the_kept_ones_have_room() {
    let old = suite(&plain(&[3; 3]), &Options::default()).rows;
    let kept = Table::from_rows(4, old.rows().map(|row| [row, &[FREE]].concat()));
    assert_eq!(suite(&plain(&[3; 4]), &Options { kept, ..Options::default() }).rows.len(), 9);
}

#[test]
fn a_set_is_covered_at_the_lowest_order_of_its_columns() {
    for_random_spaces(300, |rng, space, valid| {
        let orders: Vec<(usize, usize)> = (0..space.sizes().len()).map(|column| (column, rng.usize(1..4))).collect();
        let reaching = |order| orders.iter().filter(|own| own.1 >= order).map(|own| own.0).collect::<Vec<_>>();
        let sets: Vec<_> = (1..4).flat_map(|order| subsets(&reaching(order), order)).collect();
        if !valid.is_empty() {
            let rows = vectors(&suite(space, &Options { orders, ..any_effort(rng) }).rows);
            assert!(audit::coverage_of_sets(&audit_model(space), &rows, &sets).unwrap().is_satisfied());
        }
    });
    assert_eq!(suite(&plain(&[2, 2, 3]), &Options { orders: vec![(2, 1)], ..Options::default() }).rows.len(), 4);
}

#[test]
fn sub_models_have_picts_sizes() {
    let rows = |columns: &[usize], strength| {
        let sub_models = vec![SubModel { columns: columns.to_vec(), strength: Some(strength) }];
        suite(&plain(&[3; 4]), &Options { sub_models, ..Options::default() }).rows.len()
    };
    assert_eq!((rows(&[0, 1, 2], 3), rows(&[0, 1], 1)), (81, 9));
}

#[test]
fn rules_across_sub_models_lose_no_combination_and_cost_no_row() {
    let within = |column, blocks: &[Block]| Rule::In { column, blocks: blocks.to_vec() };
    let same = |a: Rule, b: Rule| Rule::And(vec![a.clone().implies(b.clone()), b.implies(a)]);
    let rules = vec![
        same(Rule::is(0, 0), within(3, &[0, 1])),
        same(Rule::is(0, 0), Rule::is(4, 3)),
        same(Rule::is(1, 1), within(5, &[3, 4])),
    ];
    let space = Space::new(vec![2, 2, 2, 4, 4, 5], rules).unwrap();
    let sub_models =
        [(vec![0, 1, 2], 3), (vec![3, 4, 5], 1)].map(|(columns, t)| SubModel { columns, strength: Some(t) });
    let suite = suite(&space, &Options { strength: 1, sub_models: sub_models.to_vec(), ..Options::default() });
    let sets = [vec![0, 1, 2], vec![3], vec![4], vec![5]];
    assert!(audit::coverage_of_sets(&audit_model(&space), &vectors(&suite.rows), &sets).unwrap().is_satisfied());
    assert_eq!((suite.rows.len(), suite.is_minimal()), (8, true));
}

#[test]
fn negative_blocks_stand_alone_and_last_and_nothing_goes_missing() {
    for_random_spaces(600, |rng, space, valid| {
        let all: Vec<usize> = (0..space.sizes().len()).collect();
        let cells =
            all.iter().flat_map(|&column| (1..space.sizes()[column] as Block).map(move |block| (column, block)));
        let negatives: Vec<_> = cells.filter(|_| rng.u8(..5) == 0).collect();
        let sub_models = if rng.bool() { random_groups(rng, all.len()) } else { Vec::new() };
        let kept = Table::from_rows(all.len(), (0..rng.usize(..2)).map(|_| random_partial(rng, space.sizes())));
        let options = Options { negatives: negatives.clone(), sub_models: sub_models.clone(), kept, ..any_effort(rng) };
        let held =
            |row: &[Block]| negatives.iter().filter(|&&(c, b)| row[c] == b).map(|cell| cell.0).collect::<Vec<_>>();
        if !valid.iter().any(|row| held(row).is_empty()) {
            let result = generate(space, &options, &mut |_| true);
            return assert!(matches!(result, Err(Error::NoPositiveRow | Error::Contradiction { .. })));
        }
        let suite = suite(space, &options);
        let rows = vectors(&suite.rows);
        assert!(rows.iter().all(|row| valid.contains(row) && held(row).len() < 2));
        assert!(rows[suite.kept..].is_sorted_by_key(|row| held(row).len()));
        let lone: Vec<usize> =
            all.iter().copied().filter(|c| !sub_models.iter().any(|g| g.columns.contains(c))).collect();
        let mut sets = [subsets(&lone, options.strength), subsets(&all, 1)].concat();
        sets.extend(sub_models.iter().flat_map(|group| subsets(&group.columns, group.strength.unwrap())));
        let positive: Vec<_> = rows.iter().filter(|row| held(row).is_empty()).cloned().collect();
        assert_covers(&positive, valid.iter().filter(|row| held(row).is_empty()), &sets);
        for &column in &all {
            let through: Vec<_> = sets.iter().filter(|set| set.contains(&column)).cloned().collect();
            assert_covers(&rows, valid.iter().filter(|row| held(row) == [column]), &through);
        }
    });
}

#[test]
fn weights_tilt_only_the_cells_that_no_pair_needs() {
    let space = plain(&[8, 8, 2]);
    let rows = vectors(&suite(&space, &Options { weights: vec![((2, 1), 1_000)], ..Options::default() }).rows);
    assert!(audit::coverage(&audit_model(&space), &rows, 2).unwrap().is_satisfied());
    assert_eq!(rows.len(), 64);
    assert!(rows.iter().filter(|row| row[2] == 1).count() >= 48);
}

#[test]
fn a_result_is_shown_only_where_the_rules_decide_it() {
    for_random_spaces(300, |rng, space, valid| {
        let result = rng.usize(..space.sizes().len());
        let options = Options { results: vec![result], ..any_effort(rng) };
        if !valid.is_empty() {
            let rows = vectors(&suite(space, &options).rows);
            let inputs: Vec<usize> = (0..space.sizes().len()).filter(|&column| column != result).collect();
            assert_covers(&rows, valid.iter(), &subsets(&inputs, options.strength));
            for row in &rows {
                let outcomes: Vec<_> =
                    valid.iter().filter(|other| inputs.iter().all(|&c| other[c] == row[c])).collect();
                assert_eq!(row[result], if outcomes[1..].is_empty() { outcomes[0][result] } else { FREE });
            }
        }
    });
}
