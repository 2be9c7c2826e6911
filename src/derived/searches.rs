//! The second worker's work: the suites that the survey left out, and smaller ones than it found.

use super::{Derived, Listed};
use leptos::prelude::*;
use partwise_document::{Criterion, Effort, Selection};
use partwise_engine::{
    Suite,
    board::{Request, Step, Subject},
};
use partwise_kit::set_if_new;
use std::sync::Arc;

const SHRINK: &str = "shrink";

/// Of two listings for one criterion, made before and after an edit that changed only names, the one to show.
/// Otherwise each letter typed would bring back the rough table until the search had been run again.
pub(super) fn better(before: Listed, after: Listed) -> Listed {
    let before = before.and_then(Result::ok);
    let names_nothing = |suite: &Suite| matches!(suite, Suite::Covering { .. }) && suite.warnings().is_empty();
    before.filter(|before| names_nothing(&before.suite)).map(Ok).or(after)
}

impl Derived {
    pub(super) fn cancel_searches(self) {
        let topics = Criterion::KEYS.iter().chain([&SHRINK]);
        topics.for_each(|topic| self.lanes.read_value()[1].cancel(topic));
        set_if_new(self.shrinking, None);
    }

    /// Starts the most urgent search that is still owed: the chosen criterion's first, then the others'.
    pub(super) fn search(self) {
        self.cancel_searches();
        let Some(shown) = self.board.get().filter(|_| self.is_current.get()) else { return };
        let selection = self.bench.selection.get();
        let owed = |criterion: Criterion, effort: Effort| match &self.listings.read()[criterion as usize] {
            None => true,
            Some(Err(_)) => false,
            Some(Ok(listing)) => {
                let is_enough = listing.effort == Effort::Best && listing.rows().len() <= selection.stop as usize;
                let is_weaker = (listing.effort as u8) < effort as u8 || (effort == Effort::Best && !is_enough);
                matches!(listing.suite, Suite::Covering { .. })
                    && is_weaker
                    && (effort != Effort::Best || listing.may_shrink())
            }
        };
        let chosen = [Effort::Quick, Effort::Normal].map(|effort| (selection.criterion, effort));
        let others = [Effort::Quick, Effort::Normal]
            .into_iter()
            .flat_map(|effort| Criterion::ALL.iter().map(move |&each| (each, effort)));
        let best = (selection.criterion, Effort::Best);
        let mut queue = chosen
            .into_iter()
            .chain([best])
            .chain(others)
            .filter(|&(_, effort)| effort as u8 <= selection.effort as u8);
        let Some((criterion, effort)) = queue.find(|&(criterion, effort)| owed(criterion, effort)) else { return };

        let is_best = effort == Effort::Best;
        set_if_new(self.shrinking, is_best.then_some(0.0));
        let request = Request::Search(Subject::clone(&shown.subject), Selection { criterion, effort, ..selection });
        let topic = if is_best { SHRINK } else { criterion.key() };
        self.lanes.read_value()[1].ask(topic, &request, move |step| {
            match step.unwrap_or_else(|problem| Step::Finished(Err(problem))) {
                Step::Going(share, better) => {
                    self.shrinking.set(Some(share));
                    let known = self.listings.read_untracked()[criterion as usize].clone().and_then(Result::ok);
                    if let Some(better) =
                        better.filter(|better| known.is_none_or(|known| better.rows().len() < known.rows().len()))
                    {
                        self.listings.write()[criterion as usize] = Some(Ok(Arc::new(better)));
                    }
                }
                Step::Finished(listing) => {
                    self.listings.write()[criterion as usize] = Some(listing.map(Arc::new));
                    untrack(|| if is_best { self.stop_shrinking() } else { self.search() });
                }
            }
        });
    }

    /// Chooses a criterion, at the effort that its listing already has.
    pub fn choose(self, criterion: Criterion) {
        let listed = self.listings.read_untracked().get(criterion as usize).cloned().flatten();
        let shrunk = listed.and_then(Result::ok).filter(|listing| listing.effort == Effort::Best);
        self.bench.selection.update(|selection| {
            selection.criterion = criterion;
            (selection.effort, selection.stop) = match shrunk {
                Some(listing) => (Effort::Best, listing.rows().len() as u32),
                None if selection.effort == Effort::Quick => (Effort::Quick, 0),
                None => (Effort::Normal, 0),
            };
        });
    }

    pub fn shrink(self) {
        self.bench.selection.update(|selection| (selection.effort, selection.stop) = (Effort::Best, 0));
    }

    /// Notes the size reached in the selection. The search repeats exactly, so a link then gives this very table.
    pub fn stop_shrinking(self) {
        self.choose(self.bench.selection.get_untracked().criterion);
        untrack(|| self.search());
    }
}
