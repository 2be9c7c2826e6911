//! Rows of blocks, stored flat.

use serde::{Deserialize, Serialize};

/// A block's number within its column.
pub type Block = u16;

/// A column and one of its blocks.
pub type Cell = (usize, Block);

/// Marks a cell of a partial row that holds no block yet.
pub const FREE: Block = Block::MAX;

/// Rows of equal width, one after the other in a single vector.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Table {
    width: usize,
    len: usize,
    cells: Vec<Block>,
}

impl Table {
    /// A table of `width` columns and no rows.
    pub fn new(width: usize) -> Self {
        Self { width, len: 0, cells: Vec::new() }
    }

    /// A table of the given rows, each of which must have `width` cells.
    pub fn from_rows<R: AsRef<[Block]>>(width: usize, rows: impl IntoIterator<Item = R>) -> Self {
        let mut table = Self::new(width);
        rows.into_iter().for_each(|row| table.push(row.as_ref()));
        table
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// All cells, row after row.
    pub fn cells(&self) -> &[Block] {
        &self.cells
    }

    pub fn row(&self, index: usize) -> &[Block] {
        &self.cells[index * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, index: usize) -> &mut [Block] {
        &mut self.cells[index * self.width..][..self.width]
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Block]> + DoubleEndedIterator + Clone {
        (0..self.len).map(|index| self.row(index))
    }

    /// Appends a row, which must have [`width`](Self::width) cells.
    pub fn push(&mut self, row: &[Block]) {
        assert_eq!(row.len(), self.width);
        self.cells.extend_from_slice(row);
        self.len += 1;
    }

    /// Appends a row of the first [`width`](Self::width) of these blocks.
    pub(crate) fn push_from(&mut self, blocks: impl Iterator<Item = usize>) {
        self.cells.extend(blocks.take(self.width).map(|block| block as Block));
        self.len += 1;
    }

    /// The rows from number `first` on, in lecture order.
    pub(crate) fn sorted_rows(&self, first: usize) -> Vec<&[Block]> {
        let mut rows: Vec<&[Block]> = self.rows().skip(first).collect();
        rows.sort_unstable();
        rows
    }

    /// Sorts the rows from number `first` on into lecture order (A1 B1 C1 first) and drops repeats among them.
    pub(crate) fn sort_from(&mut self, first: usize) {
        let mut rest = self.sorted_rows(first);
        rest.dedup();
        *self = Self::from_rows(self.width, self.rows().take(first).chain(rest));
    }
}
