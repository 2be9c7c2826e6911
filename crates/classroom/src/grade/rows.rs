//! Each row on its own: which blocks it is really in, and whether a test can have them.

use super::{GradedRow, RowStatus};
use crate::domain::InputDomain;
use partwise_combinatorics::FREE;
use partwise_document::{Characteristic, block_label};
use partwise_formats::table::ReadRow;
use partwise_message::{Diagnostic, Message, Place, closest, msg};
use partwise_suites::{Plan, cells_of, holds_any};

/// A hint lists a characteristic's blocks if they are no more than this.
const MOST_NAMED: usize = 12;

pub fn judge(plan: &Plan, domain: &mut InputDomain, read: &ReadRow) -> Result<GradedRow, Diagnostic> {
    let place = Place { span: read.span, ..Place::default() };
    let mut row = GradedRow {
        blocks: read.blocks.clone(),
        values: read.values.clone(),
        status: RowStatus::Needed,
        is_undecided: false,
        notes: Vec::new(),
    };
    for cell in &read.unknown {
        let owner = &plan.model().characteristics[cell.characteristic];
        let hint = match likely_block(owner, &cell.text) {
            Some(block) => Some(msg!("did-you-mean", name = &owner.blocks[block].name)),
            None => (owner.blocks.len() <= MOST_NAMED)
                .then(|| msg!("grade.its-blocks", names = owner.block_names().map(quoted).collect::<Vec<_>>())),
        };
        row.add_note(RowStatus::Unknown, Diagnostic { hint: hint.map(Box::new), ..cell.problem.clone() });
    }
    if !read.values.is_empty() {
        match domain.classify(&read.values) {
            Ok(Some(actual)) => row.place_values(plan, &actual, place),
            Ok(None) => {
                let outside = msg!("grade.outside", assume = &plan.model().assume);
                row.add_note(RowStatus::Infeasible, Diagnostic { place, ..Diagnostic::error(outside) });
            }
            Err(problem) => row.add_note(RowStatus::Unknown, Diagnostic { place, ..problem }),
        }
    }
    if let Some(reason) = plan.rules_against(&cells_of(&row.blocks))? {
        let problem = Diagnostic::error(msg!("grade.row-infeasible", reason = reason));
        row.add_note(RowStatus::Infeasible, Diagnostic { place, ..problem });
    } else if read.values.is_empty() && holds_any(plan.undecided(), &row.blocks) {
        row.is_undecided = true;
        row.add_note(RowStatus::Needed, Diagnostic { place, ..Diagnostic::warning(msg!("grade.row-undecided")) });
    }
    Ok(row)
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
    msg!("grade.block", label = block_label(column, block.into()), name = &owner.blocks[usize::from(block)].name)
}

impl GradedRow {
    fn add_note(&mut self, status: RowStatus, note: Diagnostic) {
        self.status = self.status.max(status);
        self.notes.push(note);
    }

    /// A test counts for the blocks that its values are in, whatever it claims.
    fn place_values(&mut self, plan: &Plan, actual: &[Option<Vec<u16>>], place: Place) {
        let is_open = |&column: &usize| actual[column].is_none() && self.blocks[column] == FREE;
        if let Some(column) = (0..actual.len()).find(is_open).filter(|_| self.notes.is_empty()) {
            let message = msg!("grade.no-conditions", name = &plan.model().characteristics[column].name);
            self.add_note(RowStatus::Needed, Diagnostic { place, ..Diagnostic::warning(message) });
        }
        for (column, (owner, actual)) in plan.model().characteristics.iter().zip(actual).enumerate() {
            let claimed = self.blocks[column];
            let Some(actual) = actual.as_ref().filter(|actual| !actual.contains(&claimed)) else { continue };
            let named = |&block: &u16| named_block(owner, column, block);
            let real: Vec<_> = actual.iter().map(named).collect();
            self.blocks[column] = actual.first().copied().unwrap_or(FREE);
            let (status, note) = match (claimed, real.len()) {
                (FREE, 1) => continue,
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
}
