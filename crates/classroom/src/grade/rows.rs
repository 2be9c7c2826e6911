//! Each row on its own: which blocks it is really in, and whether a test can have them.

use super::{GradedRow, RowStatus};
use crate::domain::{BlocksOfInput, InputDomain};
use partwise_combinatorics::{Cell, FREE};
use partwise_document::{Characteristic, block_label};
use partwise_formats::table::{ReadRow, write_text};
use partwise_message::{Diagnostic, Message, Place, closest, msg};
use partwise_suites::{Plan, absent, cells_of, holds_any, invalid_in};

/// A hint lists a characteristic's blocks if they are no more than this.
const MOST_NAMED: usize = 12;

pub fn judge(plan: &Plan, domain: &mut InputDomain, read: &ReadRow) -> Result<GradedRow, Diagnostic> {
    let place = Place { span: read.span, ..Place::default() };
    let mut row = GradedRow {
        blocks: read.blocks.clone(),
        values: read.values.clone(),
        status: RowStatus::Needed,
        is_undecided: false,
        notes: read.doubts.clone(),
    };
    for cell in &read.unknown {
        let owner = &plan.model().characteristics[cell.characteristic];
        let hint = match likely_block(owner, &cell.text) {
            _ if cell.problem.message.code.starts_with("range.") => None,
            Some(block) => Some(msg!("did-you-mean", name = &owner.blocks[block].name)),
            None => (owner.blocks.len() <= MOST_NAMED)
                .then(|| msg!("grade.its-blocks", names = owner.block_names().map(quoted).collect::<Vec<_>>())),
        };
        row.add_note(RowStatus::Unknown, Diagnostic { hint: hint.map(Box::new), ..cell.problem.clone() });
    }
    let mut actual = vec![None; row.blocks.len()];
    if !read.values.is_empty() {
        match domain.classify(&read.values) {
            Ok(Some(blocks)) => actual = blocks,
            Ok(None) => {
                let outside = msg!("grade.outside", assume = &plan.model().assume);
                row.add_note(RowStatus::Infeasible, Diagnostic { place, ..Diagnostic::error(outside) });
            }
            Err(problem) => row.add_note(RowStatus::Unknown, Diagnostic { place, ..problem }),
        }
    }
    row.place_all(plan, read, actual, place);
    let invalid: Vec<_> = invalid_in(plan, &row.blocks).map(|special| special.cell).collect();
    if let Some(problem) = misapplied(plan, read, &row.blocks) {
        row.add_note(RowStatus::Infeasible, Diagnostic { place, ..Diagnostic::error(problem) });
    } else if let Some(reason) = plan.rules_against(&cells_of(&row.blocks))? {
        let problem = Diagnostic::error(msg!("grade.row-infeasible", reason = reason));
        row.add_note(RowStatus::Infeasible, Diagnostic { place, ..problem });
    } else if read.values.is_empty() && holds_any(plan.undecided(), &row.blocks) {
        row.is_undecided = true;
        row.add_note(RowStatus::Needed, Diagnostic { place, ..Diagnostic::warning(msg!("grade.row-undecided")) });
    }
    if invalid.len() > 1 && row.status != RowStatus::Infeasible {
        let named = |&(column, block): &Cell| named_block(&plan.model().characteristics[column], column, block);
        let message = msg!("grade.two-invalid", blocks = invalid.iter().map(named).collect::<Vec<_>>());
        row.add_note(RowStatus::Needed, Diagnostic { place, ..Diagnostic::warning(message) });
    }
    Ok(row)
}

fn has_value(read: &ReadRow, column: usize) -> bool {
    read.plain.iter().any(|value| value.characteristic == column && value.text != write_text(""))
}

/// Says so if the row has something for a characteristic that does not apply, or `n/a` for one that does.
fn misapplied(plan: &Plan, read: &ReadRow, row: &[u16]) -> Option<Message> {
    plan.categories().open.iter().find_map(|&((column, absent), ref open)| {
        let (owner, block) = (&plan.model().characteristics[column], row[column]);
        let is_given = if block == FREE { has_value(read, column) } else { block != absent };
        // A block with marks of its own may have other reasons, which the rules give.
        let is_plain = !owner.applies.trim().is_empty()
            && owner.blocks.iter().any(|block| !block.is_special() && !block.is_conditional());
        match open.value_in(row)? {
            false if is_given && is_plain => {
                Some(msg!("grade.does-not-apply", name = &owner.name, condition = owner.applies.trim()))
            }
            true if block == absent => Some(msg!("grade.does-apply", name = &owner.name)),
            _ => None,
        }
    })
}

/// An error that keeps the answer from being marked, if a faulty row may only have been misread: its cells can be
/// read in two ways, or no row at all was understood.
pub fn possible_misreading(read: &[ReadRow], rows: &[GradedRow], domain: &InputDomain) -> Option<Diagnostic> {
    let is_blank = |row: &GradedRow| row.status == RowStatus::Unknown && row.blocks.iter().all(|&block| block == FREE);
    let none_known = rows.iter().all(is_blank);
    let mut faulty =
        read.iter().zip(rows).filter(|(_, row)| matches!(row.status, RowStatus::Misplaced | RowStatus::Unknown));
    let is_unsure = |read: &ReadRow| match &read.unknown[..] {
        [] => read.is_unsure || domain.is_ambiguous(&read.values),
        // Such as a ditto mark, which is no mistyped name.
        unknown => unknown.iter().any(|cell| !cell.text.contains(char::is_alphanumeric)),
    };
    let (read, row) = faulty.find(|(read, _)| none_known || is_unsure(read))?;
    let note = row.notes.iter().find(|note| note.is_error())?.clone();
    Some(match row.status {
        RowStatus::Misplaced => {
            let error = Diagnostic::error(msg!("grade.blocks-or-values", text = read.values.join(", ")));
            Diagnostic { place: note.place, ..error.hint(msg!("suite.hint-header")) }
        }
        _ => note,
    })
}

fn quoted(name: &str) -> Message {
    msg!("grade.quoted", name = name)
}

/// The block that an unknown cell most likely stands for: a near spelling, or for a single letter or digit the next.
pub fn likely_block(owner: &Characteristic, typed: &str) -> Option<usize> {
    let letter = |text: &str| text.to_lowercase().parse::<char>().ok().filter(|letter| letter.is_alphanumeric());
    let is_next = |name: &str| letter(name).zip(letter(typed)).is_some_and(|(a, b)| (a as u32).abs_diff(b as u32) == 1);
    match closest(typed, owner.block_names()) {
        Some(near) => owner.block_names().position(|name| name == near),
        None => owner.block_names().position(is_next),
    }
}

/// As `A1 (negative)`.
pub fn named_block(owner: &Characteristic, column: usize, block: u16) -> Message {
    msg!("grade.block", label = block_label(column, block.into()), name = owner.choice_name(block))
}

impl GradedRow {
    fn add_note(&mut self, status: RowStatus, note: Diagnostic) {
        self.status = self.status.max(status);
        self.notes.push(note);
    }

    pub(super) fn require_values(&mut self, read: &ReadRow) {
        if read.values.is_empty() && read.plain.is_empty() {
            let place = Place { span: read.span, ..Place::default() };
            self.add_note(RowStatus::Unknown, Diagnostic { place, ..Diagnostic::error(msg!("grade.needs-values")) });
        }
    }

    /// A test counts for the blocks that its values are in, whatever it claims. `actual` is where its Java values are.
    /// A cell that it leaves open is `n/a` wherever that is due.
    fn place_all(&mut self, plan: &Plan, read: &ReadRow, mut actual: BlocksOfInput, place: Place) {
        for value in &read.plain {
            actual[value.characteristic] = Some(value.blocks.clone());
            if !value.is_named {
                self.blocks[value.characteristic] = FREE;
            }
        }
        for (column, owner) in plan.model().characteristics.iter().enumerate() {
            let is_unknown = read.unknown.iter().any(|cell| cell.characteristic == column);
            let is_left_open = self.blocks[column] == FREE && !is_unknown && !has_value(read, column);
            match (absent(plan, &self.blocks, column).filter(|_| is_left_open), &actual[column]) {
                (Some(absent), _) => self.blocks[column] = absent,
                // A Java input has a value even where it does not apply.
                _ if owner.not_applicable() == Some(self.blocks[column]) && !has_value(read, column) => {}
                (_, Some(actual)) => self.place(owner, column, actual, place),
                _ if is_left_open && !read.values.is_empty() && !owner.has_ranges() && self.notes.is_empty() => {
                    let message = msg!("grade.no-conditions", name = &owner.name);
                    self.add_note(RowStatus::Needed, Diagnostic { place, ..Diagnostic::warning(message) });
                }
                _ => {}
            }
        }
    }

    fn place(&mut self, owner: &Characteristic, column: usize, actual: &[u16], place: Place) {
        let claimed = self.blocks[column];
        if actual.contains(&claimed) {
            return;
        }
        let named = |&block: &u16| named_block(owner, column, block);
        let real: Vec<_> = actual.iter().map(named).collect();
        self.blocks[column] = actual.first().copied().unwrap_or(FREE);
        let (status, note) = match (claimed, real.len()) {
            (FREE, 1) => return,
            (FREE, 0) => (RowStatus::Needed, Diagnostic::warning(msg!("grade.in-no-block", name = &owner.name))),
            (FREE, _) => (RowStatus::Needed, Diagnostic::warning(msg!("grade.in-several", blocks = real))),
            (_, 0) => (RowStatus::Misplaced, Diagnostic::error(msg!("grade.not-in", claimed = named(&claimed)))),
            _ => {
                let message = msg!("grade.in-another", claimed = named(&claimed), blocks = real);
                (RowStatus::Misplaced, Diagnostic::error(message))
            }
        };
        self.add_note(status, Diagnostic { place, ..note });
    }
}
