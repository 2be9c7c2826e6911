//! Builds a [`ReadSuite`] from the tests that the readers find.

use super::lookup::{Lookup, is_free};
use super::split::Cell;
use super::suite::{ReadRow, ReadSuite, UnknownCell};
use super::{Signature, ValueKind};
use partwise_combinatorics::FREE;
use partwise_document::limits::MAX_PROBLEMS;
use partwise_document::rules::{Dialect, Names};
use partwise_message::{Diagnostic, Span, brief, msg};

const MOST_SKIPPED: usize = 5;

/// A test as it is written.
#[derive(Clone, Default)]
pub struct WrittenTest {
    pub span: Option<Span>,
    /// The cells that name blocks, each with its characteristic once that is known.
    pub block_cells: Vec<(Option<usize>, Cell)>,
    /// One for each input, or none.
    pub values: Vec<String>,
    /// As [`ReadRow::is_unsure`].
    pub is_unsure: bool,
}

impl WrittenTest {
    /// Whether it has blocks that say which characteristics they are of.
    pub fn is_labelled(&self) -> bool {
        self.block_cells.first().is_some_and(|block_cell| block_cell.0.is_some())
    }

    /// Adds the blocks or the values of another.
    pub fn extend(&mut self, other: WrittenTest) {
        self.span = self.span.zip(other.span).map(|(first, last)| first.to(last));
        if other.values.is_empty() {
            self.block_cells = other.block_cells;
        } else {
            self.values = other.values;
        }
    }

    /// Whether it has a text without quotes, as any words would be.
    pub fn has_bare_text(&self, signature: &Signature) -> bool {
        let mut values = signature.inputs.iter().zip(&self.values);
        values.any(|(input, value)| input.kind == ValueKind::Text && !input.kind.fits(value))
    }

    /// Whether its cells can be blocks as well as values.
    pub fn is_blocks_or_values(&self) -> bool {
        self.is_unsure && self.block_cells.first().is_some_and(|(_, cell)| self.values.contains(&cell.text))
    }
}

/// Collects the tests, the skipped lines and the problems of a suite while it is being read.
pub struct SuiteBuilder<'a> {
    pub lookup: &'a Lookup<'a>,
    names: Names<'a>,
    pub suite: ReadSuite,
}

impl<'a> SuiteBuilder<'a> {
    pub fn new(lookup: &'a Lookup<'a>) -> Self {
        Self { lookup, names: Names::new(lookup.model, Dialect::Document), suite: ReadSuite::default() }
    }

    pub fn add(&mut self, WrittenTest { span, block_cells, values, is_unsure }: WrittenTest) {
        let (blocks, places) = (vec![FREE; self.lookup.width()], vec![None; self.lookup.width()]);
        let mut row = ReadRow { span, blocks, places, unknown: Vec::new(), values, is_unsure };
        for (column, cell) in block_cells.iter().filter_map(|(column, cell)| Some(((*column)?, cell))) {
            row.places[column] = cell.span;
            match self.lookup.block(column, &cell.text) {
                Some(block) => row.blocks[column] = block,
                None if is_free(&cell.text) => {}
                None => {
                    let mut problem = self.names.no_such_block(column, cell.text.trim());
                    problem.place.span = cell.span;
                    row.unknown.push(UnknownCell { characteristic: column, text: cell.text.trim().into(), problem });
                }
            }
        }
        self.suite.rows.push(row);
    }

    pub fn skip(&mut self, cell: &Cell) {
        let words = || cell.text.split_whitespace().collect::<Vec<_>>().join(" ");
        self.suite.skipped.extend((self.suite.skipped.len() < MOST_SKIPPED).then(|| brief(&words())));
    }

    pub fn report(&mut self, problem: Diagnostic) {
        self.suite.problems.extend((self.suite.problems.len() < MAX_PROBLEMS).then_some(problem));
    }
}

pub fn left_over(cell: &Cell) -> Diagnostic {
    cell.error(msg!("suite.left-over", text = brief(cell.text.trim()))).hint(msg!("suite.hint-comment"))
}

/// For what may be part of a test, and may be a title, a remark or an expected result.
pub fn unclear_if_test(cell: &Cell) -> Diagnostic {
    cell.error(msg!("suite.test-or-not", text = brief(cell.text.trim()))).hint(msg!("suite.hint-header"))
}
