//! What a suite covers of the boundary values. A test has one if it gives that value, and no other input is invalid.

use super::Grader;
use partwise_combinatorics::FREE;
use partwise_document::Kind;
use partwise_document::plain::{Extent, Notation};
use partwise_formats::table::{ReadRow, keyed_value, write_text};
use partwise_suites::{BoundaryTest, boundary_rows, invalid_in};

impl Grader {
    /// The numbers of the boundary tests that a row with these blocks, and with the values of `read`, stands for.
    pub(super) fn boundaries_met(&self, blocks: &[u16], read: &ReadRow) -> Vec<usize> {
        let (characteristics, own): (_, Vec<_>) = (&self.model().characteristics, boundary_rows(&self.suite).collect());
        let has_java = self.domain.has_boundaries(&read.values, own.iter().map(|(_, test)| *test));
        let has_plain = |test: &BoundaryTest| {
            let (ranges, block) = (characteristics[test.column].ranges()?, usize::from(blocks[test.column]));
            // A block of one value needs only its name.
            let only = || match ranges.blocks.get(block)? {
                Extent::Range(_) => ranges.stretch(block).filter(|(low, high)| low == high).map(|(low, _)| low),
                _ => None,
            };
            let given = read.plain.iter().find(|value| value.characteristic == test.column);
            let position = given.map_or_else(only, |value| value.position);
            Some(position? == ranges.scale.read(&test.value, Notation::FILE).ok()? && block != ranges.blocks.len())
        };
        let outside = read.plain.iter().filter(|value| value.blocks.is_empty() && blocks[value.characteristic] == FREE);
        let invalid = invalid_in(&self.plan, blocks).map(|special| special.cell);
        let invalid: Vec<_> = invalid.chain(outside.map(|value| (value.characteristic, FREE))).collect();
        let meets = |&number: &usize| {
            let (row, test) = own[number];
            // One Java input may be invalid for several characteristics.
            let is_alone = invalid.iter().all(|&(column, block)| column == test.column || row[column] == block);
            let has_value = match test.measure.is_empty() {
                true => has_plain(test) == Some(true),
                false => has_java[number] && blocks[test.column] == row[test.column],
            };
            is_alone && has_value
        };
        (0..own.len()).filter(meets).collect()
    }

    /// Partwise's own boundary tests, as an answer.
    pub(crate) fn boundary_answer(&self) -> String {
        let line = |(row, test): (&[u16], &BoundaryTest)| {
            let is_text = self.model().characteristics[test.column].kind == Some(Kind::Text);
            let cells = self.plan.combined_cells(row).into_iter().filter(|&cell| self.plan.is_block(cell));
            let others = cells.filter(|cell| test.plain.is_none() || cell.0 != test.column);
            let value = test
                .plain
                .iter()
                .map(|value| keyed_value(test.column, &if is_text { write_text(value) } else { value.clone() }));
            let input = (!test.input.is_empty()).then(|| format!("({})", test.input.join(", ")));
            let labels = others.map(|cell| partwise_document::cell_labels(&[cell]));
            value.chain(labels).chain(input).collect::<Vec<_>>().join(" ") + "\n"
        };
        boundary_rows(&self.suite).map(line).collect()
    }

    /// No suite has fewer tests: one has a single value of each measure, and a test of an invalid value has no other.
    pub(super) fn fewest_for_boundaries(&self) -> usize {
        let is_alone = |(row, test): &(&[u16], &BoundaryTest)| {
            let is_invalid = row[test.column] == FREE
                || self.model().characteristics[test.column].choice(row[test.column]).is_some_and(|it| it.invalid);
            test.measure.is_empty() && is_invalid
        };
        let (alone, shared): (Vec<_>, Vec<_>) = boundary_rows(&self.suite).partition(is_alone);
        let alike = |test: &BoundaryTest| {
            shared.iter().filter(|(_, other)| (other.column, &other.measure) == (test.column, &test.measure)).count()
        };
        alone.len() + shared.iter().map(|(_, test)| alike(test)).max().unwrap_or(0)
    }
}
