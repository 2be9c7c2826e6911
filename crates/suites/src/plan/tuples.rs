//! What each choice, pairwise, t-wise and all combinations ask for: the combinations of so many blocks.

use crate::Plan;
use partwise_audit::sets_of;
use partwise_combinatorics::{Cell, FREE, tuple_count};
use partwise_document::{Convention, Criterion, Selection};
use partwise_message::{Diagnostic, Message, msg};

/// The cells of a row that hold a block.
pub fn cells_of(row: &[u16]) -> Vec<Cell> {
    row.iter().copied().enumerate().filter(|&(_, block)| block != FREE).collect()
}

/// As `PWC`, `TWC (t = 3)` or `BVA (2)`.
pub fn criterion_name(selection: &Selection) -> String {
    match selection.criterion {
        Criterion::Twc => format!("TWC (t = {})", selection.strength),
        Criterion::Bva if selection.convention == Convention::Istqb => "BVA (ISTQB)".into(),
        Criterion::Bva => format!("BVA ({})", selection.convention.key()),
        other => other.abbreviation().into(),
    }
}

/// In words.
pub fn convention_name(convention: Convention) -> Message {
    match convention {
        Convention::Two => msg!("boundaries.two"),
        Convention::Three => msg!("boundaries.three-each"),
        Convention::Istqb => msg!("boundaries.three"),
    }
}

/// How many blocks the criterion combines, if it asks for a covering suite or an orthogonal array.
pub fn covering_strength(selection: &Selection) -> Option<usize> {
    match selection.criterion {
        Criterion::Ecc => Some(1),
        Criterion::Pwc | Criterion::Oa => Some(2),
        Criterion::Twc => Some(selection.strength as usize),
        _ => None,
    }
}

/// The feasible combinations and the others, each in order.
#[derive(Default)]
pub struct Combinations {
    pub feasible: Vec<Vec<Cell>>,
    pub infeasible: Vec<Vec<Cell>>,
}

impl Plan {
    /// How many blocks the criterion combines; `None` for base choice, boundary values and decision tables.
    pub fn strength(&self, selection: &Selection) -> Option<usize> {
        let asked = if selection.criterion == Criterion::Acoc { usize::MAX } else { covering_strength(selection)? };
        Some(asked.min(self.combined().len()))
    }

    /// The number of combinations of so many blocks, feasible or not.
    pub fn tuple_count(&self, strength: usize) -> f64 {
        tuple_count(&self.input_sizes(), strength)
    }

    pub fn column_sets(&self, strength: usize) -> impl Iterator<Item = Vec<usize>> + Clone + use<> {
        let columns = self.combined();
        sets_of(columns.len(), strength).map(move |set| set.iter().map(|&at| columns[at]).collect())
    }

    /// The sets that hold `column`, in order.
    pub fn column_sets_with(&self, column: usize, strength: usize) -> impl Iterator<Item = Vec<usize>> + Clone {
        let mut others = self.combined();
        others.retain(|&other| other != column);
        sets_of(others.len(), strength - 1).map(move |set| {
            let mut set: Vec<_> = set.iter().map(|&at| others[at]).collect();
            set.insert(set.partition_point(|&other| other < column), column);
            set
        })
    }

    /// The rules that keep these cells out of every test, quoted; `None` if some test can have them.
    pub fn rules_against(&self, cells: &[Cell]) -> Result<Option<Vec<Message>>, Diagnostic> {
        let characteristics = &self.model().characteristics;
        let is_negative = |&&(column, block): &&Cell| {
            let owner = &characteristics[column];
            !owner.result && owner.choice(block).is_some_and(|block| block.negative && !block.is_special())
        };
        if let Some(rules) = self.excluding_rules(cells)? {
            return Ok(Some(self.quote_rules(&rules)));
        }
        Ok((cells.iter().filter(is_negative).count() > 1).then(|| vec![msg!("plan.one-negative-rule")]))
    }

    /// Those of ordinary blocks that a criterion asks about. Those of ACoC have `n/a` where it is due. `None` if there
    /// are more than `limit`.
    pub fn combinations(&self, selection: &Selection, limit: usize) -> Result<Option<Combinations>, Diagnostic> {
        let (strength, is_all) = (self.strength(selection).unwrap_or_default(), selection.criterion == Criterion::Acoc);
        if self.tuple_count(strength) > limit as f64 {
            return Ok(None);
        }
        let (tests, mut found) = (self.tests().map_err(|error| self.diagnostic(error))?, Combinations::default());
        for set in self.column_sets(strength) {
            let mut tuples = vec![Vec::new()];
            for column in set {
                let size = if is_all { tests.sizes() } else { tests.required() }[column];
                let blocks = (0..size as u16)
                    .filter(|&block| self.categories().always_special().all(|cell| cell != (column, block)));
                let grown = |cells: &Vec<Cell>| {
                    blocks.clone().map(|block| [&cells[..], &[(column, block)]].concat()).collect::<Vec<_>>()
                };
                tuples = tuples.iter().flat_map(grown).collect();
                if let Some((_, applies)) = self.categories().rules.iter().find(|rule| is_all && rule.0 == column) {
                    tuples.retain(|cells| applies.value_in(&self.partial_row(cells)) != Some(false));
                }
            }
            for cells in tuples {
                match tests.is_feasible(&self.partial_row(&cells)).map_err(|error| self.diagnostic(error))? {
                    true => found.feasible.push(cells),
                    false => found.infeasible.push(cells),
                }
            }
        }
        Ok(Some(found))
    }

    /// The base tests that the criterion uses, with block 0 for each expected result. Others use none. They name a
    /// block even where a characteristic does not apply: see [`settled`](Self::settled).
    pub fn bases(&self, criterion: Criterion) -> Result<Vec<Vec<u16>>, Diagnostic> {
        let most = match criterion {
            Criterion::Bcc => 1,
            Criterion::Mbcc => usize::MAX,
            _ => return Ok(Vec::new()),
        };
        Ok(self.named_bases(most).map_err(|error| self.diagnostic(error))?.rows().map(<[u16]>::to_vec).collect())
    }

    /// The row as the space of the tests has it.
    pub fn without_results(&self, row: &[u16]) -> Vec<u16> {
        let cells = row.iter().zip(&self.model().characteristics);
        cells.map(|(&block, owner)| if owner.result { 0 } else { block }).collect()
    }

    /// The cells of a row, less its expected results.
    pub fn combined_cells(&self, row: &[u16]) -> Vec<Cell> {
        cells_of(row).into_iter().filter(|&(column, _)| !self.model().characteristics[column].result).collect()
    }
}
