//! Words for what an answer lacks of a criterion, the same for everyone who lacks it.

use crate::grade::Missing;
use partwise_combinatorics::Cell;
use partwise_document::Model;
use partwise_message::{Message, msg};

/// The most that are noted of one sort, for one answer.
pub const MOST_MISTAKES: usize = 40;

/// As `Side a: < 0`.
pub fn named(model: &Model, cells: &[Cell]) -> Vec<Message> {
    let name = |&(column, block): &Cell| {
        let owner = &model.characteristics[column];
        msg!("mistake.block", name = &owner.name, block = owner.choice_name(block))
    };
    cells.iter().map(name).collect()
}

/// A block that no test has is one mistake, however many requirements hold it.
pub fn lacks<'m>(
    model: &Model,
    missing: impl IntoIterator<Item = &'m Missing>,
    is_tested: impl Fn(Cell) -> bool,
) -> Vec<Message> {
    let mut mistakes = Vec::new();
    for each in missing {
        let untested = each.cells.iter().filter(|&&cell| !is_tested(cell));
        let mut own: Vec<_> = untested.map(|&cell| msg!("mistake.lacks", blocks = named(model, &[cell]))).collect();
        match &each.why {
            Some((_, value)) if each.value.is_some() => own = vec![msg!("mistake.lacks", blocks = value.clone())],
            _ if own.is_empty() => own.push(msg!("mistake.lacks", blocks = named(model, &each.cells))),
            _ => {}
        }
        own.retain(|mistake| !mistakes.contains(mistake));
        mistakes.extend(own);
        if mistakes.len() >= MOST_MISTAKES {
            break;
        }
    }
    mistakes
}

/// A number of requirements, which is given in digits since it can be huge.
pub fn count(digits: &str) -> usize {
    digits.parse::<u32>().unwrap_or(u32::MAX) as usize
}
