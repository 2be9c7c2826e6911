//! How the page groups the criteria.

use partwise_document::{Block, Characteristic, Criterion, Model, Selection};

/// The criteria that have a tab, in the order of the tabs.
pub const CRITERIA: [Criterion; 6] =
    [Criterion::Acoc, Criterion::Ecc, Criterion::Pwc, Criterion::Twc, Criterion::Bcc, Criterion::Mbcc];
/// The index in [`CRITERIA`] of the tab that shows `criterion`. An orthogonal array is shown under PWC. Boundary values
/// and decision tables get one more tab while they are chosen.
pub fn tab_of(criterion: Criterion) -> usize {
    let other = if criterion.combines_blocks() { Criterion::Pwc as usize } else { CRITERIA.len() };
    CRITERIA.iter().position(|&tab| tab == criterion).unwrap_or(other)
}

/// Whether the chosen criterion's suite starts from the kept tests.
pub fn shows_kept(selection: &Selection) -> bool {
    matches!(selection.criterion, Criterion::Ecc | Criterion::Pwc | Criterion::Twc)
}

/// The view option that turns the Expected column `on` or `off`.
pub const EXPECTED_OPTION: &str = "expected";

/// Whether the table has the Expected column. Unless the user has said, it does for a model that says what should
/// happen, and for one without Java that is more than labels.
pub fn shows_expected(model: &Model, selection: &Selection) -> bool {
    let is_more = |each: &Characteristic| each.has_values() || each.blocks.iter().any(Block::is_special);
    match selection.option(EXPECTED_OPTION) {
        "" if !model.outcomes.is_empty() || !model.expectations.is_empty() => true,
        "" => model.characteristics.iter().any(is_more) && !model.characteristics.iter().any(Characteristic::has_java),
        word => word == "on",
    }
}
