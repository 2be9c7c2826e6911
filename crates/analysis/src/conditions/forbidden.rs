//! Written rules that forbid a combination which does have an input.

use super::{Budget, Conditions, Finding, Formula, assignments, named};
use partwise_combinatorics::{Cell, Rule};
use partwise_java::Machine;
use partwise_message::{Diagnostic, Field, msg};
use partwise_suites::name_cells;
use std::collections::BTreeSet;

/// No more rules than this are reported.
const MOST: usize = 20;
const FOR_ONE_RULE: u64 = 500_000;

fn columns_of(rule: &Rule, columns: &mut BTreeSet<usize>) {
    match rule {
        Rule::In { column, .. } => _ = columns.insert(*column),
        Rule::Not(inner) => columns_of(inner, columns),
        Rule::And(parts) | Rule::Or(parts) => parts.iter().for_each(|part| columns_of(part, columns)),
    }
}

/// The inputs that are in blocks for which the rule comes out as `wanted`.
fn comes_out(rule: &Rule, wanted: bool, cells: &[Cell]) -> Formula {
    match rule {
        Rule::In { column, blocks } => {
            let fitting = cells.iter().filter(|(owner, block)| owner == column && blocks.contains(block) == wanted);
            Formula::Any(fitting.map(|&cell| Formula::In(cell, true)).collect())
        }
        Rule::Not(inner) => comes_out(inner, !wanted, cells),
        Rule::And(parts) | Rule::Or(parts) => {
            let parts = parts.iter().map(|part| comes_out(part, wanted, cells)).collect();
            if matches!(rule, Rule::And(_)) == wanted { Formula::All(parts) } else { Formula::Any(parts) }
        }
    }
}

/// A row of the blocks that an input is in which breaks the rule. Where blocks overlap, each is tried in turn.
fn breaking_row(rule: &Rule, columns: &BTreeSet<usize>, inside: &[Cell]) -> Option<Vec<Cell>> {
    let firsts = columns.iter().map(|&column| inside.iter().copied().find(|cell| cell.0 == column));
    let firsts: Vec<_> = firsts.collect::<Option<_>>()?;
    let mut row = vec![0; columns.last()? + 1];
    inside.iter().find_map(|&other| {
        firsts.iter().chain([&other]).for_each(|&(column, block)| row[column] = block);
        (!rule.holds(&row)).then(|| columns.iter().map(|&column| (column, row[column])).collect())
    })
}

impl Conditions {
    /// A warning at each such rule, with the input. Rules about mere labels say something that conditions cannot.
    pub fn forbidden_inputs(&mut self, mut budget: Budget) -> Vec<Diagnostic> {
        let (Some(finder), Ok(compiled)) = (&mut self.finder, self.model.compile()) else { return Vec::new() };
        let domain = finder.domain().clone();
        let mut machine = Machine::new(&domain.program);
        let warnings = compiled.rules.iter().zip(&compiled.spans).enumerate().filter_map(|(index, (rule, &span))| {
            let mut columns = BTreeSet::new();
            columns_of(rule, &mut columns);
            let cells: Vec<_> = columns.iter().flat_map(|&column| domain.cells(column)).collect();
            if budget.is_spent() || cells.iter().any(|&cell| domain.is_label(cell)) {
                return None;
            }
            let in_some =
                |&column: &usize| Formula::Any(domain.cells(column).map(|cell| Formula::In(cell, true)).collect());
            let formula = Formula::All(columns.iter().map(in_some).chain([comes_out(rule, false, &cells)]).collect());
            let Finding::Found(input) = budget.lend(FOR_ONE_RULE, |budget| finder.find(&formula, budget)) else {
                return None;
            };
            let inside = columns.iter().flat_map(|&column| {
                domain.blocks_of(&mut machine, column, &input).into_iter().map(move |block| (column, block))
            });
            let blocks = name_cells(&self.model, &breaking_row(rule, &columns, &inside.collect::<Vec<_>>())?);
            let message = msg!(
                "meaning.forbidden",
                number = index + 1,
                blocks = blocks,
                input = assignments(&named(&domain, &input))
            );
            Some(
                Diagnostic::warning(message).hint(msg!("meaning.forbidden.hint")).in_field(Field::Constraints).at(span),
            )
        });
        warnings.take(MOST).collect()
    }
}
