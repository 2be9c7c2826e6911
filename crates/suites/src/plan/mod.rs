//! A model that is ready to be combined.

mod audit;
mod bases;
mod errors;
mod pict;
mod rows;
mod suite;
mod test_space;
mod tuples;
mod undecided;

pub use errors::{first_error, name_cells};
pub use suite::Suite;
pub(crate) use tuples::covering_strength;
pub use tuples::{Combinations, cells_of, criterion_name};
pub use undecided::holds_any;

use partwise_combinatorics::{Cell, Error, FREE, Rule, Space};
use partwise_document::{Compiled, Model};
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
    /// Where negative blocks or expected results make the tests differ from the valid rows, the space of the tests.
    tests: OnceCell<Option<Space>>,
    undecided: Vec<Vec<Cell>>,
    /// The same plan with those forbidden, if there are any and that leaves a row.
    decided: Option<Box<Plan>>,
}

/// What a rule's number stands for. The written rules come first, then the inferred ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleSource {
    /// Counts in [`Model::rules`].
    Written(usize),
    /// Counts in [`Plan::inferred`].
    Inferred(usize),
    /// No test has two negative blocks.
    OneNegative,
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
        rules.extend(inferred.iter().map(|cells| Rule::forbid(cells)));
        let space = Space::new(compiled.sizes.clone(), rules).map_err(|error| vec![errors::diagnostic(&error)])?;
        Ok(Plan {
            model,
            compiled,
            inferred: inferred.to_vec(),
            space,
            tests: OnceCell::new(),
            undecided: Vec::new(),
            decided: None,
        })
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The valid rows under the written and inferred rules.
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

    /// The number of blocks of each characteristic that is combined.
    pub(crate) fn input_sizes(&self) -> Vec<usize> {
        self.combined().into_iter().map(|column| self.space.sizes()[column]).collect()
    }

    /// The negative blocks of the characteristics that are combined, in order.
    pub fn negatives(&self) -> Vec<Cell> {
        let is_negative = |&(column, block): &Cell| {
            let owner = &self.model.characteristics[column];
            !owner.result && owner.blocks[usize::from(block)].negative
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
        match rule.checked_sub(self.compiled.spans.len()) {
            None => RuleSource::Written(rule),
            Some(index) if index < self.inferred.len() => RuleSource::Inferred(index),
            Some(_) => RuleSource::OneNegative,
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
        let (dead, start) = (self.space.dead_blocks().unwrap_or_default(), self.space.work());
        for (index, &(column, block)) in dead.iter().enumerate() {
            let owner = &self.model.characteristics[column];
            let message =
                msg!("plan.dead-block", characteristic = &owner.name, name = &owner.blocks[usize::from(block)].name);
            let mut warning = Diagnostic::warning(message).in_field(Field::Block(column as u32, block.into()));
            let is_explained = index < MAX_EXPLAINED && self.space.work() - start < MAX_EXPLAINING_WORK;
            warning.hint = is_explained.then(|| self.why_excluded(&[(column, block)])).flatten().map(Box::new);
            warnings.push(warning);
        }
        warnings
    }

    /// The space whose valid rows are exactly the possible tests. An expected result has a single block in it.
    pub(crate) fn tests(&self) -> Result<&Space, Error> {
        if self.tests.get().is_none() {
            let space = self.test_space()?;
            self.tests.get_or_init(|| space);
        }
        Ok(self.tests.get().and_then(Option::as_ref).unwrap_or(&self.space))
    }
}
