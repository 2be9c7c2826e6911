//! The rows and cells of the table of tests.

use super::revisions::requirements;
use super::scrolling::{COLUMN_PX, clamped};
use crate::design::conditions::values::ValueColumns;
use crate::i18n::{grouped, t};
use crate::state::Shown;
use crate::widgets::{Tag, chip_tag, tag};
use num_bigint::BigUint;
use partwise_combinatorics::{Requirement, Table};
use partwise_document::{LabelStyle, characteristic_label};
use partwise_suites::{Listing, Suite, holds_any};
use std::ops::Range;
use std::sync::Arc;

/// The rows on screen, and what they came from.
#[derive(Clone, PartialEq)]
pub struct VisibleRows {
    pub shown: Arc<Shown>,
    pub listing: Arc<Listing>,
    pub first: BigUint,
    pub rows: Table,
}

/// Makes the elements for the part of the table that is on screen.
pub struct RowWriter<'a> {
    pub window: &'a VisibleRows,
    /// Those on screen.
    pub columns: Range<usize>,
    pub style: LabelStyle,
    pub picked: Option<usize>,
    pub hides_later: bool,
    pub values: ValueColumns,
}

impl RowWriter<'_> {
    /// A wide table has fixed widths, of which `number_px` is the first.
    pub fn head(&self, number_px: Option<usize>) -> Tag {
        let sized = |cell: Tag, px: usize| cell.maybe("width", number_px.map(|_| px.to_string()));
        let heading = |cell: Tag| sized(cell.with("scope", "col"), COLUMN_PX);
        let characteristic = |column: usize| {
            let name = &self.window.shown.constrained.model.characteristics[column].name;
            heading(tag("th").with("title", format!("{} {name}", characteristic_label(column))).text(name.clone()))
        };
        let [before, after] = self.gaps().map(|gap| gap.map(|(cell, count)| sized(cell, count * COLUMN_PX)));
        tag("tr")
            .with("aria-rowindex", "1")
            .holding([sized(tag("th").with("scope", "col").text("#".into()), number_px.unwrap_or_default())])
            .holding(before.into_iter().chain(self.columns.clone().map(characteristic)).chain(after))
            .holding(self.values.headings().into_iter().map(heading))
            .holding((!matches!(self.window.listing.suite, Suite::All)).then(|| tag("td")))
    }

    pub fn body(&self) -> Vec<Tag> {
        let VisibleRows { listing, first, rows, .. } = self.window;
        let origins = requirements(&listing.suite).iter().filter(|each| each.row.is_some() && !each.merged);
        let mut origins = origins.skip(clamped(first));
        rows.rows().enumerate().map(|(offset, row)| self.row(first + offset, row, origins.next())).collect()
    }

    /// An empty cell on either side for the columns that are off screen there, with their number.
    fn gaps(&self) -> [Option<(Tag, usize)>; 2] {
        [self.columns.start, self.window.rows.width() - self.columns.end]
            .map(|count| (count > 0).then(|| (tag("td").with("class", "gap"), count)))
    }

    fn row(&self, number: BigUint, row: &[u16], origin: Option<&Requirement>) -> Tag {
        let index = clamped(&number);
        let cell = |column: usize| {
            let chip = chip_tag(&self.window.shown.constrained.model, (column, row[column]), self.style);
            tag("td").maybe("class", origin.and_then(|origin| change(origin, column))).holding([chip])
        };
        let class = match origin {
            _ if self.hides_later && self.picked.is_none_or(|picked| index > picked) => Some("later"),
            Some(origin) if origin.varied.is_none() => Some("base"),
            _ => None,
        };
        let [before, after] = self.gaps().map(|gap| gap.map(|(cell, _)| cell));
        tag("tr")
            .maybe("class", class)
            .with("data-row", index.to_string())
            .maybe("aria-rowindex", i32::try_from(&number + 2u8).ok().map(|index| index.to_string()))
            .maybe("aria-current", (self.picked == Some(index)).then_some("true"))
            .holding([tag("th").with("scope", "row").text(grouped(number + 1u8))])
            .holding(before.into_iter().chain(self.columns.clone().map(cell)).chain(after))
            .holding(self.values.cells(row, holds_any(&self.window.shown.constrained.undecided, row)))
            .holding(self.note(index, origin))
    }

    fn note(&self, index: usize, origin: Option<&Requirement>) -> Option<Tag> {
        let cell = tag("td").with("class", "note");
        let is_kept = match &self.window.listing.suite {
            Suite::All => return None,
            Suite::Covering { suite, .. } => index < suite.kept,
            _ => return Some(cell.text(origin.map(describe).unwrap_or_default())),
        };
        let pin = tag("button")
            .with("type", "button")
            .with("class", "pin")
            .with("tabindex", if self.picked == Some(index) { "0" } else { "-1" })
            .with("aria-label", if is_kept { t!("table.kept") } else { t!("table.keep") })
            .with("aria-pressed", is_kept.to_string());
        Some(cell.holding([pin]))
    }
}

/// How a cell of a base-choice row differs from its base test, as a class.
fn change(origin: &Requirement, column: usize) -> Option<&'static str> {
    match origin.varied {
        Some((varied, _)) if varied == column => Some("varied"),
        _ => origin.revision.as_ref()?.moved.contains(&column).then_some("moved"),
    }
}

fn describe(origin: &Requirement) -> String {
    match (origin.varied, &origin.revision) {
        (None, _) => t!("table.base", number = origin.base + 1),
        (Some((column, _)), None) => t!("table.varies", label = characteristic_label(column)),
        (Some((column, _)), Some(_)) => t!("table.revised", label = characteristic_label(column)),
    }
}
