//! Plain inputs: characteristics that are a number, a date or a text of their own, with ranges for blocks.
//!
//! A [`Scale`] numbers the values of a kind so that neighbours differ by one. A [`Range`] is a stretch of those
//! *positions*, and `partwise-analysis` proves things about it as a condition on a `long`.

mod notation;
mod range;
mod scale;
mod values;

pub use notation::Notation;
pub use range::{End, Range};
pub(crate) use range::{ends, inequality, with_round_brackets};
pub use scale::Scale;

use crate::rules::is_otherwise;
use crate::{Characteristic, Kind, Model};
use partwise_combinatorics::Cell;
use partwise_message::{Diagnostic, Field, msg};

/// Which values a block holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Range(Range),
    /// Those that no range of the characteristic holds.
    Otherwise,
    /// It stands for input of another sort, such as letters in place of a number.
    Label,
}

/// The blocks of one plain input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranges {
    pub scale: Scale,
    pub blocks: Vec<Extent>,
}

impl Characteristic {
    /// Whether it is an input of its own. With Java conditions it is about the function's inputs instead.
    pub fn is_plain(&self) -> bool {
        self.kind.is_some() && !self.has_java()
    }

    /// Whether it or one of its blocks has a Java condition.
    pub fn has_java(&self) -> bool {
        !self.when.is_empty() || self.blocks.iter().any(|block| !block.when.trim().is_empty())
    }

    /// Whether some block of a plain input is more than a label.
    pub fn has_ranges(&self) -> bool {
        self.is_plain() && self.blocks.iter().any(|block| !block.range.trim().is_empty())
    }

    /// `None` unless it is a plain input whose step and ranges can be read.
    pub fn ranges(&self) -> Option<Ranges> {
        self.read_ranges(0, &mut Vec::new())
    }

    fn read_ranges(&self, column: u32, problems: &mut Vec<Diagnostic>) -> Option<Ranges> {
        let kind = self.kind.filter(|_| self.is_plain())?;
        let scale =
            Scale::new(kind, &self.step).map_err(|error| problems.push(error.in_field(Field::Step(column)))).ok()?;
        let blocks = self.blocks.iter().zip(0..).map(|(block, index)| match block.range.trim() {
            "" => Some(Extent::Label),
            text if is_otherwise(text) => Some(Extent::Otherwise),
            text => {
                let range = Range::read(text, &scale, Notation::FILE).map(Extent::Range);
                range.map_err(|error| problems.push(error.in_field(Field::Range(column, index)))).ok()
            }
        });
        let blocks: Vec<_> = blocks.collect();
        Some(Ranges { scale, blocks: blocks.into_iter().collect::<Option<_>>()? })
    }
}

impl Model {
    /// Reports bad steps, ranges and examples, and returns the blocks that hold no value.
    pub(crate) fn check_ranges(&self, problems: &mut Vec<Diagnostic>) -> Vec<Cell> {
        let mut empty = Vec::new();
        for (each, column) in self.characteristics.iter().zip(0..) {
            if !each.is_plain() {
                let misplaced = each.blocks.iter().position(|block| !block.range.trim().is_empty());
                let message = if each.kind.is_some() { msg!("range.beside-condition") } else { msg!("range.no-kind") };
                problems
                    .extend(misplaced.map(|at| Diagnostic::error(message).in_field(Field::Range(column, at as u32))));
                let step = (!each.step.is_empty()).then(|| Scale::new(Kind::Decimal, &each.step).err()).flatten();
                problems.extend(step.map(|error| error.in_field(Field::Step(column))));
            }
            let Some(ranges) = each.read_ranges(column, problems) else { continue };
            for (block, index) in each.blocks.iter().zip(0..).filter(|(_, at)| ranges.blocks[*at] != Extent::Label) {
                empty.extend(ranges.stretch(index).is_none().then_some((column as usize, index as u16)));
                let outside =
                    || Diagnostic::error(msg!("range.example-outside", example = &block.example, range = &block.range));
                let problem = match ranges.scale.position_of(&block.example, Notation::FILE) {
                    _ if block.example.is_empty() => None,
                    Ok(position) => (!ranges.holding(position).contains(&(index as u16))).then(outside),
                    Err(error) => Some(error),
                };
                problems.extend(problem.map(|error| error.in_field(Field::Example(column, index as u32))));
            }
        }
        empty
    }
}

impl Ranges {
    fn written(&self) -> impl Iterator<Item = (i64, i64)> {
        let limits = self.scale.limits();
        self.blocks
            .iter()
            .filter_map(move |each| if let Extent::Range(range) = each { Some(range.within(limits)) } else { None })
    }

    /// The blocks that the value at this position is in.
    pub fn holding(&self, position: i64) -> Vec<u16> {
        let holds = |(low, high): (i64, i64)| (low..=high).contains(&position);
        let is_in = |extent: &Extent| match extent {
            Extent::Range(range) => holds(range.within(self.scale.limits())),
            Extent::Otherwise => !self.written().any(holds),
            Extent::Label => false,
        };
        (0..).zip(&self.blocks).filter(|(_, extent)| is_in(extent)).map(|(block, _)| block).collect()
    }

    /// The first and the last position of a block. `otherwise` may have several stretches: this is the first one between
    /// two ranges, or else the last.
    pub fn stretch(&self, block: usize) -> Option<(i64, i64)> {
        let (least, greatest) = self.scale.limits();
        match self.blocks[block] {
            Extent::Range(range) => Some(range.within((least, greatest))),
            Extent::Label => None,
            Extent::Otherwise => {
                let (mut written, mut next, mut left): (Vec<_>, _, _) = (self.written().collect(), least, Vec::new());
                written.sort_unstable();
                for (low, high) in written.into_iter().chain([(greatest + 1, greatest)]) {
                    left.extend((next < low).then_some((next, low - 1)));
                    next = next.max(high + 1);
                }
                left.iter().find(|&&(low, high)| low > least && high < greatest).or(left.last()).copied()
            }
        }
    }
}
