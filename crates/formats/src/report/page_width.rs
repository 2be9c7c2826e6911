//! Fits a report's tables to the width of a sheet of paper.

use super::{Entry, Part, Report, Text};

/// In characters: the width of the page, of the longest word that is not broken, and of the margins of a cell.
pub const PAGE: usize = 104;
pub const LONGEST_WORD: usize = 30;
pub const MARGINS: usize = 3;

impl Report {
    /// A table that is too wide becomes several, each of which starts with its first column.
    pub fn with_wide_tables_split(&self) -> Report {
        let fitted = |part: &Part| if let Part::Table(rows) = part { split(rows) } else { vec![part.clone()] };
        Report { title: self.title.clone(), parts: self.parts.iter().flat_map(fitted).collect() }
    }
}

/// The characters that a column needs for its longest word.
pub fn least_width(rows: &[Vec<Entry>], column: usize) -> usize {
    let longest = |text: &Text| text.words().split_whitespace().map(|word| word.chars().count()).max();
    rows.iter().flat_map(|row| &row[column]).filter_map(longest).max().unwrap_or(0).min(LONGEST_WORD) + MARGINS
}

fn split(rows: &[Vec<Entry>]) -> Vec<Part> {
    let width = |column| least_width(rows, column);
    let (first, mut pieces) = (width(0), vec![(0, vec![0])]);
    for (column, width) in (1..rows[0].len()).map(|column| (column, width(column))) {
        match pieces.last_mut().filter(|(used, _)| first + used + width <= PAGE) {
            Some((used, columns)) => {
                *used += width;
                columns.push(column);
            }
            None => pieces.push((width, vec![0, column])),
        }
    }
    let piece =
        |columns: Vec<usize>| rows.iter().map(|row| columns.iter().map(|&at| row[at].clone()).collect()).collect();
    pieces.into_iter().map(|(_, columns)| Part::Table(piece(columns))).collect()
}
