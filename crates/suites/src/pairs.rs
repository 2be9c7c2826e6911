//! What the pair matrix and the coverage curve show.

use crate::Plan;
use crate::plan::RuleSource;
use partwise_combinatorics::{Cell, Table, coverage_curve};
use partwise_message::{Diagnostic, Message, msg};
use serde::{Deserialize, Serialize};

/// The most looks at a row's pair that a curve may take.
const CURVE_WORK: f64 = 1e8;

/// Why no test holds a pair.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exclusion {
    pub reason: Message,
    /// The written rules that it rests on, a minimal set.
    pub rules: Vec<usize>,
}

pub fn explain(plan: &Plan, pair: [Cell; 2]) -> Result<Exclusion, Diagnostic> {
    let rules = plan
        .tests()
        .and_then(|tests| tests.excluding_rules(&plan.partial_row(&pair)))
        .map_err(|error| plan.diagnostic(error))?
        .unwrap_or_default();
    let names = plan.name_rules(&rules);
    let reason = if rules.len() > 1 {
        msg!("matrix.implied-by", rules = names)
    } else {
        msg!("plan.excluded-by", rules = names)
    };
    let written =
        |&rule: &usize| if let RuleSource::Written(index) = plan.rule_source(rule) { Some(index) } else { None };
    Ok(Exclusion { reason, rules: rules.iter().filter_map(written).collect() })
}

/// How many pairs the rows hold after each of them; `None` if the table is too large to go through.
pub fn covered_after_each(sizes: &[usize], rows: &Table) -> Option<Vec<u64>> {
    let inputs: Vec<_> = (0..sizes.len()).filter(|&column| sizes[column] > 0).collect();
    if inputs.len() < 2 || (inputs.len() as f64).powi(2) / 2.0 * rows.len() as f64 > CURVE_WORK {
        return None;
    }
    let rows = Table::from_rows(
        inputs.len(),
        rows.rows().map(|row| inputs.iter().map(|&column| row[column]).collect::<Vec<_>>()),
    );
    let mut curve = coverage_curve(&inputs.iter().map(|&column| sizes[column]).collect::<Vec<_>>(), &rows, 2).ok()?;
    (1..curve.len()).for_each(|row| curve[row] += curve[row - 1]);
    Some(curve)
}

/// For each block of `down`, and within it each of `across`, the first row that holds both.
pub fn first_rows_holding(rows: &Table, across: &[Cell], down: &[Cell]) -> Vec<Option<usize>> {
    let mut first = vec![None; across.len() * down.len()];
    for (number, row) in rows.rows().enumerate().rev() {
        let is_held = |&(_, &(column, block)): &(usize, &Cell)| row.get(column) == Some(&block);
        for (y, _) in down.iter().enumerate().filter(is_held) {
            across.iter().enumerate().filter(is_held).for_each(|(x, _)| first[y * across.len() + x] = Some(number));
        }
    }
    first
}
