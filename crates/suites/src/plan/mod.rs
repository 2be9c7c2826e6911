//! A model that is ready to be combined.

mod audit;
mod bases;
mod boundaries;
mod decisions;
mod errors;
mod expected;
mod pict;
mod rows;
mod specials;
mod suite;
mod test_space;
mod tuples;
mod undecided;

pub use boundaries::{BoundaryRow, BoundaryTable, BoundaryTest};
pub use decisions::{DecisionColumn, DecisionTable, MAX_DECISION_COLUMNS};
pub use errors::{first_error, name_cells};
pub use expected::{Expected, is_valid};
pub use specials::SpecialTest;
pub use suite::Suite;
pub(crate) use tuples::covering_strength;
pub use tuples::{Combinations, cells_of, convention_name, criterion_name};
pub use undecided::holds_any;

use partwise_combinatorics::{Cell, Error, FREE, Rule, Space};
use partwise_document::{Categories, Compiled, Model};
use partwise_formats::pict::ReadModel;
use partwise_message::{Diagnostic, Field, msg};
use std::cell::OnceCell;
use std::mem;

/// Each explanation of a dead block is a search. They end after so many, or after so many steps.
const MAX_EXPLAINED: usize = 50;
const MAX_EXPLAINING_WORK: u64 = 200_000_000;

pub struct Plan {
    model: Model,
    /// Its `rules` have moved into `space`.
    pub(crate) compiled: Compiled,
    inferred: Vec<Vec<Cell>>,
    space: Space,
    boundaries: Vec<BoundaryTable>,
    cache: Cache,
    undecided: Vec<Vec<Cell>>,
    /// The same plan with those forbidden, if there are any and that leaves a row.
    decided: Option<Box<Plan>>,
}

/// What is worked out when it is first needed.
#[derive(Default)]
struct Cache {
    /// Where negative blocks or expected results make the tests differ from the valid rows, the space of the tests.
    all_tests: OnceCell<Result<Option<Space>, Error>>,
    /// Where there are special blocks, the space of the tests without them.
    ordinary_tests: OnceCell<Result<Space, Error>>,
    first_base: OnceCell<Result<Option<Vec<u16>>, Error>>,
    special_tests: OnceCell<Result<Vec<SpecialTest>, Diagnostic>>,
    collapsed: OnceCell<Result<DecisionTable, Diagnostic>>,
}

/// What a rule's number stands for. They are numbered in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleSource {
    /// Counts in [`Model::rules`].
    Written(usize),
    /// Where this characteristic and its blocks apply.
    Applies(usize),
    /// Counts in [`Plan::inferred`].
    Inferred(usize),
    /// No test has two negative blocks.
    OneNegative,
    /// This block is special, and so in no ordinary test.
    Special(Cell),
}

impl Plan {
    /// `inferred` lists combinations that no input satisfies. Rules that leave no valid row are an error.
    pub fn new(model: Model, inferred: &[Vec<Cell>]) -> Result<Plan, Vec<Diagnostic>> {
        Self::allowing_contradiction(model, inferred)?.without_contradiction()
    }

    /// The same for a PICT file that was just read, without going through its rules again.
    pub fn from_pict_model(mut read: ReadModel) -> Result<Plan, Vec<Diagnostic>> {
        Self::from_compiled(read.document.models.swap_remove(0), read.compiled, &[])?.without_contradiction()
    }

    fn without_contradiction(self) -> Result<Plan, Vec<Diagnostic>> {
        match self.space.conflict() {
            Ok(None) => Ok(self),
            Ok(Some(rules)) => Err(self.compiled.warnings.iter().cloned().chain(self.contradiction(&rules)).collect()),
            Err(error) => Err(vec![self.diagnostic(error)]),
        }
    }

    /// Like [`new`](Self::new), but a contradiction gives a plan with no rows, and is among its warnings.
    pub fn allowing_contradiction(model: Model, inferred: &[Vec<Cell>]) -> Result<Plan, Vec<Diagnostic>> {
        let compiled = model.compile()?;
        Self::from_compiled(model, compiled, inferred)
    }

    fn from_compiled(model: Model, mut compiled: Compiled, inferred: &[Vec<Cell>]) -> Result<Plan, Vec<Diagnostic>> {
        let mut rules = mem::take(&mut compiled.rules);
        let inferred: Vec<_> = inferred.iter().cloned().chain(compiled.empty.iter().map(|&cell| vec![cell])).collect();
        rules.extend(compiled.categories.rules.iter().map(|(_, rule)| rule.clone()));
        rules.extend(inferred.iter().map(|cells| Rule::forbid(cells)));
        let space = Space::new(compiled.sizes.clone(), rules).map_err(|error| vec![errors::diagnostic(&error)])?;
        let space = space.requiring(&Vec::from_iter(model.characteristics.iter().map(|each| each.blocks.len())));
        Ok(Self::of_parts(model, compiled, inferred, space))
    }

    fn of_parts(model: Model, compiled: Compiled, inferred: Vec<Vec<Cell>>, space: Space) -> Plan {
        let (boundaries, cache, undecided) = Default::default();
        Plan { model, compiled, inferred, space, boundaries, cache, undecided, decided: None }
    }

    pub fn categories(&self) -> &Categories {
        &self.compiled.categories
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The valid rows under the written and inferred rules. They may hold special blocks.
    pub fn space(&self) -> &Space {
        &self.space
    }

    pub fn has_several_bases(&self) -> bool {
        self.compiled.bases.len() > 1
    }

    pub fn inferred(&self) -> &[Vec<Cell>] {
        &self.inferred
    }

    /// The characteristics that are combined: all but the expected results.
    pub fn combined(&self) -> Vec<usize> {
        self.columns(false)
    }

    /// The columns of the expected results.
    pub(crate) fn results(&self) -> Vec<usize> {
        self.columns(true)
    }

    fn columns(&self, result: bool) -> Vec<usize> {
        let all = &self.model.characteristics;
        (0..all.len()).filter(|&column| all[column].result == result).collect()
    }

    /// The number of ordinary blocks of each characteristic that is combined. One that has none counts for its `n/a`.
    pub(crate) fn input_sizes(&self) -> Vec<usize> {
        self.combined().into_iter().map(|column| self.ordinary_size(column).max(1)).collect()
    }

    pub(crate) fn ordinary_size(&self, column: usize) -> usize {
        self.space.required()[column] - self.categories().always_special().filter(|cell| cell.0 == column).count()
    }

    /// The negative blocks of the characteristics that are combined, in order.
    pub fn negatives(&self) -> Vec<Cell> {
        let is_negative = |&(column, block): &Cell| {
            let owner = &self.model.characteristics[column];
            let own = &owner.blocks[usize::from(block)];
            !owner.result && own.negative && !own.is_special()
        };
        self.model.cells().filter(is_negative).collect()
    }

    /// The row with these cells and no others.
    pub fn partial_row(&self, cells: &[Cell]) -> Vec<u16> {
        let mut row = vec![FREE; self.space.sizes().len()];
        cells.iter().for_each(|&(column, block)| row[column] = block);
        row
    }

    pub(crate) fn rule_source(&self, rule: usize) -> RuleSource {
        let Some(index) = rule.checked_sub(self.compiled.spans.len()) else { return RuleSource::Written(rule) };
        let Categories { rules, specials, .. } = self.categories();
        match index.checked_sub(rules.len()) {
            None => RuleSource::Applies(rules[index].0),
            Some(index) if index < self.inferred.len() => RuleSource::Inferred(index),
            Some(index) if index == self.inferred.len() => RuleSource::OneNegative,
            Some(index) => RuleSource::Special(specials[index - self.inferred.len() - 1].cell),
        }
    }

    /// Keeps a row, numbered after the model's own kept rows. Its cells are blocks or [`FREE`].
    pub fn keep(&mut self, row: Vec<u16>) {
        self.compiled.kept.push(Ok(row));
    }

    /// What is doubtful but does not stop the work, such as blocks that no row can hold.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.compiled.warnings.clone();
        if let Ok(Some(rules)) = self.space.conflict() {
            warnings.extend(self.contradiction(&rules).into_iter().map(errors::as_warning));
            return warnings;
        }
        let (dead, start) = (self.dead_blocks().unwrap_or_default(), self.space.work());
        for (index, &(column, block)) in dead.iter().enumerate() {
            let owner = &self.model.characteristics[column];
            let message =
                msg!("plan.dead-block", characteristic = &owner.name, name = &owner.blocks[usize::from(block)].name);
            let mut warning = Diagnostic::warning(message).in_field(Field::Block(column as u32, block.into()));
            let is_explained = index < MAX_EXPLAINED && self.space.work() - start < MAX_EXPLAINING_WORK;
            warning.hint = is_explained.then(|| self.why_excluded(&[(column, block)])).flatten().map(Box::new);
            warnings.push(warning);
        }
        warnings.extend(self.only_beside_specials());
        warnings.extend(self.outcome_faults());
        warnings
    }

    /// The blocks that no row can hold, in order.
    pub(crate) fn dead_blocks(&self) -> Result<Vec<Cell>, Error> {
        Ok(self.space.dead_blocks()?.iter().copied().filter(|&cell| self.is_block(cell)).collect())
    }

    /// Whether a cell holds a block, and is neither free nor `n/a`.
    pub fn is_block(&self, (column, block): Cell) -> bool {
        usize::from(block) < self.space.required()[column]
    }
}
