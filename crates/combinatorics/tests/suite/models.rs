//! Random models, and the truth about them by enumeration.

use fastrand::Rng;
use partwise_audit as audit;
use partwise_combinatorics::{Block, Cell, FREE, Rule, Space, Table};

pub fn random_rule(rng: &mut Rng, sizes: &[usize], depth: usize) -> Rule {
    let parts = |rng: &mut Rng| (0..rng.usize(2..4)).map(|_| random_rule(rng, sizes, depth - 1)).collect();
    match if depth == 0 { 0 } else { rng.usize(0..8) } {
        0 => {
            let column = rng.usize(..sizes.len());
            Rule::In { column, blocks: (0..sizes[column] as Block).filter(|_| rng.u8(..5) < 3).collect() }
        }
        1 => !random_rule(rng, sizes, depth - 1),
        2 => Rule::And(parts(rng)),
        3 | 4 => Rule::Or(parts(rng)),
        _ => {
            let columns: Vec<usize> = (0..rng.usize(2..4)).map(|_| rng.usize(..sizes.len())).collect();
            Rule::forbid(&columns.iter().map(|&c| (c, rng.u16(..sizes[c] as Block))).collect::<Vec<_>>())
        }
    }
}

/// Runs `check` on random small models with all their valid rows, every other model on the SAT solver.
pub fn for_random_spaces(count: u64, mut check: impl FnMut(&mut Rng, &Space, &[Vec<Block>])) {
    for seed in 0..count {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let sizes: Vec<usize> = (0..rng.usize(1..7)).map(|_| rng.usize(1..5)).collect();
        let rules: Vec<Rule> = (0..rng.usize(0..6)).map(|_| random_rule(rng, &sizes, 2)).collect();
        let valid = valid_rows(&sizes, &rules);
        let space = if seed % 2 == 0 { Space::new(sizes, rules) } else { Space::with_diagram_work(sizes, rules, 0) };
        check(rng, &space.unwrap(), &valid);
    }
}

/// In lecture order.
pub fn valid_rows(sizes: &[usize], rules: &[Rule]) -> Vec<Vec<Block>> {
    let mut rows = vec![vec![]];
    for &size in sizes {
        rows = rows.iter().flat_map(|row| (0..size as Block).map(move |block| [&row[..], &[block]].concat())).collect();
    }
    let model = audit::Model::new(sizes.to_vec(), rules.iter().map(audit_rule).collect());
    rows.retain(|row| model.is_valid(row));
    rows
}

pub fn all_pairs(sizes: &[usize]) -> Vec<[Cell; 2]> {
    let cells: Vec<_> = (0..sizes.len()).flat_map(|c| (0..sizes[c] as Block).map(move |b| (c, b))).collect();
    cells.iter().flat_map(|&a| cells.iter().filter(move |b| b.0 > a.0).map(move |&b| [a, b])).collect()
}

pub fn random_partial(rng: &mut Rng, sizes: &[usize]) -> Vec<Block> {
    sizes.iter().map(|&size| if rng.bool() { FREE } else { rng.u16(..size as Block) }).collect()
}

pub fn agrees(partial: &[Block], row: &[Block]) -> bool {
    partial.iter().zip(row).all(|(&wanted, &block)| wanted == FREE || wanted == block)
}

fn audit_rule(rule: &Rule) -> audit::Rule {
    match rule {
        Rule::In { column, blocks } => audit::Rule::In { column: *column, blocks: blocks.clone() },
        Rule::Not(rule) => audit::Rule::Not(Box::new(audit_rule(rule))),
        Rule::And(rules) => audit::Rule::And(rules.iter().map(audit_rule).collect()),
        Rule::Or(rules) => audit::Rule::Or(rules.iter().map(audit_rule).collect()),
    }
}

pub fn audit_model(space: &Space) -> audit::Model {
    audit::Model::new(space.sizes().to_vec(), space.rules().iter().map(audit_rule).collect())
}

pub fn vectors(table: &Table) -> Vec<Vec<Block>> {
    table.rows().map(<[Block]>::to_vec).collect()
}

pub fn plain(sizes: &[usize]) -> Space {
    Space::new(sizes.to_vec(), vec![]).unwrap()
}

/// Sizes from `(blocks, how many columns)`.
pub fn shape(runs: &[(usize, usize)]) -> Vec<usize> {
    runs.iter().flat_map(|&(size, count)| vec![size; count]).collect()
}

/// `count` rules that each forbid `cells` random cells together, and that one planted row satisfies.
pub fn planted_rules(rng: &mut Rng, sizes: &[usize], count: usize, cells: usize) -> Vec<Rule> {
    let planted: Vec<Block> = sizes.iter().map(|&size| rng.u16(..size as Block)).collect();
    let rule = || {
        let columns = rng.choose_multiple(0..sizes.len(), cells);
        Rule::forbid(&columns.into_iter().map(|c| (c, rng.u16(..sizes[c] as Block))).collect::<Vec<_>>())
    };
    std::iter::repeat_with(rule).filter(|rule| rule.holds(&planted)).take(count).collect()
}
