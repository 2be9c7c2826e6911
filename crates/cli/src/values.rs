//! The columns that `generate --values` adds.

use crate::input::Input;
use crate::{Stop, progress};
use partwise_analysis::conditions::{Conditions, RowValues, THOROUGH};
use partwise_message::{Diagnostic, Field, msg};
use partwise_suites::name_cells;

pub struct ValueColumns<'a> {
    input: &'a Input,
    conditions: Conditions,
    at_boundary: bool,
    pub names: Vec<String>,
    rows: usize,
}

impl<'a> ValueColumns<'a> {
    pub fn new(input: &'a Input, conditions: Conditions, at_boundary: bool) -> Result<Self, Stop> {
        let refusal = Diagnostic::error(msg!("meaning.values-need-inputs")).hint(msg!("meaning.no-inputs.hint"));
        let domain = conditions.domain().ok_or_else(|| input.fail([refusal.in_field(Field::Model)]))?;
        let labels = (0..).zip(input.model()?.characteristic_names()).filter(|&(column, _)| {
            domain.cells(column).all(|cell| domain.is_label(cell) && !domain.given.contains_key(&cell))
        });
        input.report(labels.map(|(column, name)| {
            Diagnostic::warning(msg!("meaning.values-of-labels", name = name))
                .in_field(Field::Characteristic(column as u32))
        }));
        let names = domain.inputs.iter().map(|input| input.name.clone()).collect();
        let mut columns = Self { input, conditions, at_boundary, names, rows: 0 };
        input.report(columns.conditions.doubts(THOROUGH));
        Ok(columns)
    }

    /// The cells of the next row. They are empty, and the reason is reported, if it has no values.
    pub fn next(&mut self, row: &[u16]) -> Vec<String> {
        self.rows += 1;
        progress::stage(msg!("cli.finding-values", number = self.rows));
        let problem = match self.conditions.values(row, self.at_boundary, THOROUGH) {
            RowValues::Found { java, .. } => return java,
            RowValues::Infeasible(cells) => {
                let blocks = name_cells(&self.input.document.models[self.input.index], &cells);
                Diagnostic::warning(msg!("meaning.row-infeasible", number = self.rows, blocks = blocks))
            }
            // The plan has said so.
            RowValues::Undecided(each) if self.conditions.undecided.contains(&each) => {
                return vec![String::new(); self.names.len()];
            }
            RowValues::Undecided(_) => Diagnostic::warning(msg!("meaning.row-unknown", number = self.rows))
                .hint(msg!("meaning.row-unknown.hint")),
        };
        self.input.file.report([problem]);
        vec![String::new(); self.names.len()]
    }
}
