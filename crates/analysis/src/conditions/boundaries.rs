//! The tables of boundary values, for ranges and for Java conditions.

use super::partition::{Boundaries, Line, Scan};
use super::{Budget, Conditions, Domain, assignments, java, named, plan, ranges};
use partwise_combinatorics::{Cell, FREE};
use partwise_document::Block;
use partwise_document::plain::Ranges;
use partwise_java::{Datum, Machine};
use partwise_suites::{BoundaryRow, BoundaryTable, Plan};
use std::collections::BTreeSet;

impl Conditions {
    /// Those of all characteristics. The budget is for each of them.
    pub fn boundaries(&mut self, budget: Budget) -> Vec<BoundaryTable> {
        let plan = self.has_values().then(|| plan(self.model.clone(), &self.inference(budget)).ok()).flatten();
        let each = (0..self.model.characteristics.len()).flat_map(|column| {
            let owner = &self.model.characteristics[column];
            let invalid: Vec<_> = owner.blocks.iter().map(Block::is_error_case).collect();
            match owner.ranges() {
                Some(ranges) => Vec::from_iter(of_ranges(column, &ranges, &invalid)),
                None => self.of_conditions(column, plan.as_ref(), &invalid, budget),
            }
        });
        each.collect()
    }

    fn of_conditions(
        &mut self,
        column: usize,
        plan: Option<&Plan>,
        invalid: &[bool],
        mut budget: Budget,
    ) -> Vec<BoundaryTable> {
        let Some(finder) = self.finder.as_mut().filter(|it| it.domain().conditions(column).next().is_some()) else {
            return Vec::new();
        };
        let domain = finder.domain().clone();
        let base = plan.and_then(|plan| plan.boundary_base(column)).and_then(|row| {
            // Were it a call with an expected result, typing one would move the other boundary tests.
            finder.own_input(&domain.cells_with_values(&row), &mut budget.clone()).0.found()
        });
        let (read, mut machine) = (domain.read_by(column), Machine::new(&domain.program));
        let lines = finder.boundaries(column, base.as_deref(), invalid, &mut budget);
        let tables = lines.into_iter().map(|Line { measure, base, boundaries }| {
            let others = (0..)
                .zip(named(&domain, &base))
                .filter(|(input, _)| read.contains(input) && *input as usize != measure.input);
            let others = assignments(&others.map(|(_, value)| value).collect::<Vec<_>>());
            let rows = rows(boundaries, |position| {
                let (input, (number, ty)) = (measure.moved(&domain.program, &base, position), measure.number(position));
                let written = measure.decimal(position).or_else(|| measure.temporal_text(&domain.program, &input));
                BoundaryRow {
                    value: written.unwrap_or_else(|| java(&domain.program, &number, &ty)),
                    input: named(&domain, &input).into_iter().map(|(_, value)| value).collect(),
                    cells: cells_of(&domain, &mut machine, &input),
                    ..BoundaryRow::default()
                }
            });
            BoundaryTable { column, measure: measure.text, others, rows }
        });
        tables.collect()
    }
}

fn of_ranges(column: usize, ranges: &Ranges, invalid: &[bool]) -> Option<BoundaryTable> {
    let ends = ranges::written(ranges).flat_map(|range| [range.low, range.high]).flatten();
    let (named, (least, greatest)) = (BTreeSet::from_iter(ends.map(|end| end.at.into())), ranges.scale.limits());
    let blocks_at = &mut |at| Some(ranges.holding(at as i64));
    let mut scan = Scan { range: (least.into(), greatest.into()), named: &named, invalid, blocks_at };
    let all = scan.crossings(&[])?;
    let row = |at| BoundaryRow { value: ranges.scale.write(at as i64), ..BoundaryRow::default() };
    let rows = rows(scan.values(&all, |_| true)?, row);
    Some(BoundaryTable { column, measure: String::new(), others: String::new(), rows })
}

fn rows(found: Boundaries, mut row: impl FnMut(i128) -> BoundaryRow) -> Vec<BoundaryRow> {
    let each = found.three_value.into_iter().map(|(position, blocks)| BoundaryRow {
        blocks,
        in_two_value: found.two_value.contains(&position),
        in_three_per_boundary: found.three_per_boundary.contains(&position),
        ..row(position)
    });
    each.collect()
}

/// Where no condition holds, the input is taken to be in a block that is a mere label, if there is one.
fn cells_of(domain: &Domain, machine: &mut Machine, input: &[Datum]) -> Vec<Cell> {
    let columns = (0..domain.characteristics.len()).filter(|&column| domain.meaningful(column).next().is_some());
    let cell = |column| {
        let label = || domain.cells(column).find(|&cell| domain.is_label(cell)).map_or(FREE, |cell| cell.1);
        (column, domain.blocks_of(machine, column, input).first().copied().unwrap_or_else(label))
    };
    columns.map(cell).collect()
}
