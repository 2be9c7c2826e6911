//! How the page groups the criteria.

use partwise_document::{Criterion, Selection};

/// The criteria that have a tab, in the order of the tabs.
pub const CRITERIA: [Criterion; 6] =
    [Criterion::Acoc, Criterion::Ecc, Criterion::Pwc, Criterion::Twc, Criterion::Bcc, Criterion::Mbcc];
/// The index in [`CRITERIA`] of the tab that shows `criterion`. An orthogonal array is shown under PWC.
pub fn tab_of(criterion: Criterion) -> usize {
    CRITERIA.iter().position(|&tab| tab == criterion).unwrap_or(Criterion::Pwc as usize)
}

/// Whether the chosen criterion's suite starts from the kept tests.
pub fn shows_kept(selection: &Selection) -> bool {
    matches!(selection.criterion, Criterion::Ecc | Criterion::Pwc | Criterion::Twc)
}
