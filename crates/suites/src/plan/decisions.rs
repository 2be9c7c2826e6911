//! The outcomes as a decision table. Its cases are the combinations of valid blocks, and each invalid block.
//!
//! The collapsed table is the leaves of a decision tree, so every feasible case is in exactly one column. A node is split
//! by the characteristic that gives the fewest leaves. The valid cases have one tree, and each invalid block its own.
//! Cases are never listed, so a form with an outcome for each of its fields is no harder than a small one.

use crate::{Plan, cells_of, name_cells};
use partwise_combinatorics::{Cell, Error, FREE, Space, Table};
use partwise_document::Outcomes;
use partwise_message::{Diagnostic, Field, msg};
use serde::{Deserialize, Serialize};
use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub const MAX_DECISION_COLUMNS: usize = 1_024;
/// After so many nodes, each further one is split by the characteristic that is named most often.
const CHOOSY_NODES: usize = 1_500;
/// A model with at most so many valid combinations has all its characteristics as conditions, as textbooks have it. A
/// larger one combines only those that the outcomes name.
const FEW_CASES: usize = 64;
/// The most cases that a warning is given for.
const MOST_FAULTS: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DecisionTable {
    /// The characteristics that it is about, in order.
    pub conditions: Vec<usize>,
    /// The valid cases, and then those with an invalid block.
    pub columns: Vec<DecisionColumn>,
}

impl DecisionTable {
    /// The outcomes that some column has, in order. Each gets a row.
    pub fn outcomes(&self) -> BTreeSet<usize> {
        self.columns.iter().flat_map(|column| column.outcomes.iter().copied()).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DecisionColumn {
    /// A row of the model, which is [`FREE`] wherever any valid block will do.
    pub cells: Vec<u16>,
    /// The first outcome with each text that is expected. There should be one.
    pub outcomes: Vec<usize>,
}

struct Tree<'a> {
    outcomes: &'a Outcomes,
    /// The cases of this tree.
    cases: &'a dyn Fn(&[u16]) -> Result<bool, Error>,
    known: BTreeMap<Vec<u16>, Rc<[DecisionColumn]>>,
}

fn too_large() -> Error {
    Error::TooLarge { tuples: 0.0, rows: 0.0 }
}

impl Tree<'_> {
    fn children(&self, node: &[u16], column: usize) -> Result<Vec<Vec<u16>>, Error> {
        let mut children = Vec::new();
        for &block in self.outcomes.valid(column) {
            let child = [&node[..column], &[block], &node[column + 1..]].concat();
            children.extend((self.cases)(&child)?.then_some(child));
        }
        Ok(children)
    }

    fn leaves(&mut self, node: &[u16]) -> Result<Rc<[DecisionColumn]>, Error> {
        let open = match self.outcomes.of(node) {
            Ok(outcomes) => return Ok([DecisionColumn { cells: node.to_vec(), outcomes }].into()),
            Err(_) if let Some(known) = self.known.get(node) => return Ok(known.clone()),
            Err(_) if self.known.len() > CHOOSY_NODES + 8 * MAX_DECISION_COLUMNS => return Err(too_large()),
            Err(open) => open,
        };
        let mut fewest: Option<Vec<DecisionColumn>> = None;
        for column in open {
            let mut leaves = Vec::new();
            for child in self.children(node, column)? {
                leaves.extend_from_slice(&self.leaves(&child)?);
            }
            if let [first, others @ ..] = &leaves[..]
                && others.iter().all(|other| other.outcomes == first.outcomes)
            {
                leaves = vec![DecisionColumn { cells: node.to_vec(), outcomes: first.outcomes.clone() }];
            }
            fewest = fewest.filter(|fewest| fewest.len() <= leaves.len()).or(Some(leaves));
            if self.known.len() > CHOOSY_NODES {
                break;
            }
        }
        let leaves: Rc<[_]> =
            fewest.filter(|leaves| leaves.len() <= MAX_DECISION_COLUMNS).ok_or_else(too_large)?.into();
        self.known.insert(node.to_vec(), leaves.clone());
        Ok(leaves)
    }

    /// Every case in a column, with a block for each of the conditions.
    fn spelt_out(&self, column: &DecisionColumn, conditions: &[usize]) -> Result<Vec<DecisionColumn>, Error> {
        let mut cases = vec![column.cells.clone()];
        for &condition in conditions.iter().filter(|&&condition| column.cells[condition] == FREE) {
            cases = cases.iter().map(|case| self.children(case, condition)).collect::<Result<Vec<_>, _>>()?.concat();
            if cases.len() > MAX_DECISION_COLUMNS {
                return Err(too_large());
            }
        }
        Ok(cases.into_iter().map(|cells| DecisionColumn { cells, outcomes: column.outcomes.clone() }).collect())
    }
}

impl Plan {
    /// The full table has a column for each feasible combination of valid blocks. The columns of an invalid block are
    /// always collapsed.
    pub fn decision_table(&self, is_collapsed: bool) -> Result<DecisionTable, Diagnostic> {
        if self.compiled.outcomes.is_empty() {
            return Err(Diagnostic::error(msg!("outcome.none")).hint(msg!("outcome.hint-none")).in_field(Field::Model));
        }
        let build = || match self.build_decision_table(is_collapsed) {
            Err(Error::TooLarge { .. }) => {
                Err(Diagnostic::error(msg!("outcome.too-many", limit = MAX_DECISION_COLUMNS)).in_field(Field::Outcomes))
            }
            table => table.map_err(|error| self.diagnostic(error)),
        };
        if is_collapsed { self.cache.collapsed.get_or_init(build).clone() } else { build() }
    }

    /// The tests that have no invalid block, unless it is this one.
    fn cases(&self, invalid: Option<Cell>) -> Result<Space, Error> {
        let others = self
            .categories()
            .specials
            .iter()
            .filter(|it| it.is_invalid && it.condition.is_none() && Some(it.cell) != invalid);
        self.all_tests()?.with_rules(others.map(|special| !special.rule()))
    }

    fn build_decision_table(&self, is_collapsed: bool) -> Result<DecisionTable, Error> {
        let outcomes = &self.compiled.outcomes;
        let cases =
            self.combined().into_iter().map(|column| outcomes.valid(column).len()).fold(1, usize::saturating_mul);
        let combined = if cases <= FEW_CASES { self.combined() } else { outcomes.columns() };
        let invalid = self.special_tests().unwrap_or_default().iter().map(|test| &test.special);
        let invalid = Vec::from_iter(invalid.filter(|it| it.is_invalid && it.condition.is_none()).map(|it| it.cell));
        let conditions = BTreeSet::from_iter(invalid.iter().map(|cell| cell.0).chain(combined.clone()));
        let mut table = DecisionTable { conditions: conditions.into_iter().collect(), columns: Vec::new() };
        for root in [None].into_iter().chain(invalid.into_iter().map(Some)) {
            let space = LazyCell::new(|| self.cases(root));
            let cases = &|row: &[u16]| space.as_ref().map_err(Error::clone)?.is_feasible(row);
            let mut tree = Tree { outcomes, cases, known: BTreeMap::new() };
            let mut columns = tree.leaves(&self.partial_row(root.as_slice()))?.to_vec();
            if !is_collapsed && root.is_none() {
                for column in std::mem::take(&mut columns) {
                    columns.extend(tree.spelt_out(&column, &combined)?);
                    (columns.len() <= MAX_DECISION_COLUMNS).then_some(()).ok_or_else(too_large)?;
                }
            }
            columns.sort_by(|a, b| a.cells.cmp(&b.cells));
            table.columns.extend(columns);
        }
        if table.columns.len() > MAX_DECISION_COLUMNS { Err(too_large()) } else { Ok(table) }
    }

    pub(super) fn decision_suite(&self, is_collapsed: bool) -> Result<(Table, DecisionTable), Diagnostic> {
        let (mut table, mut rows) = (self.decision_table(is_collapsed)?, Table::new(self.space.sizes().len()));
        for column in std::mem::take(&mut table.columns) {
            let test = self.nearest_test(&cells_of(&column.cells), None);
            if let Some(row) = test.map_err(|error| self.diagnostic(error))? {
                rows.push(&row);
                table.columns.push(column);
            }
        }
        Ok((rows, table))
    }

    /// A warning for each case that has no outcome, or several.
    pub fn outcome_faults(&self) -> Vec<Diagnostic> {
        let table = match self.decision_table(true) {
            _ if self.compiled.outcomes.is_empty() => return Vec::new(),
            Ok(table) => table,
            Err(error) => return vec![super::errors::as_warning(error)],
        };
        let fault = |DecisionColumn { cells, outcomes }: &DecisionColumn| {
            let blocks = name_cells(&self.model, &cells_of(cells));
            let case = if blocks.is_empty() { msg!("outcome.any-case") } else { msg!("outcome.case", blocks = blocks) };
            let texts: Vec<_> =
                outcomes.iter().map(|&at| msg!("grade.quoted", name = &self.model.outcomes[at].expect)).collect();
            let message = match outcomes.len() {
                0 => msg!("outcome.gap", case = case),
                1 => return None,
                _ => msg!("outcome.overlap", case = case, texts = texts),
            };
            Some(Diagnostic::warning(message).in_field(Field::Outcomes))
        };
        table.columns.iter().filter_map(fault).take(MOST_FAULTS).collect()
    }
}
