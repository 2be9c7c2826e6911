//! The selected model's counts and tables, as the `tables` worker makes them.
//!
//! Each edit is answered by a survey: the model's problems, and a count and a first table for each criterion. One
//! worker makes it, unless the model is tiny, and answers the questions that come from scrolling and clicking. A second
//! one, started only when a model needs it, fills in what the survey left out and looks for smaller suites. Results are
//! kept with the model that they were made from, so the last good ones can stay on show while an edit is invalid.

mod searches;

use super::conditions::conditions;
use super::workbench::Workbench;
use super::worker_queue::WorkerQueue;
use crate::i18n::say;
use crate::reactive::{memo, set_if_new, steady};
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use num_bigint::BigUint;
use partwise_combinatorics::{Cell, Table};
use partwise_document::{Criterion, Effort, Model, Selection};
use partwise_message::Diagnostic;
use partwise_suites::{
    ConstrainedModel, Deleted, Exclusion, Listing, Overview, Survey, covered_after_each, survey_if_tiny,
};
use partwise_workers::tables::Request;
use serde::de::DeserializeOwned;
use std::sync::Arc;

/// What a survey found, with the model that it is about.
#[derive(PartialEq)]
pub struct Shown {
    pub constrained: Arc<ConstrainedModel>,
    pub overview: Overview,
}

/// `None` while it is being worked out.
pub type Listed = Option<Result<Arc<Listing>, Diagnostic>>;

#[derive(Clone, PartialEq)]
pub enum Count {
    Pending,
    Unknown,
    /// Known, but not yet revealed to the audience.
    Hidden,
    Exactly(BigUint),
}

#[derive(Clone, Copy)]
pub struct Derived {
    bench: Workbench,
    pub constrained: Memo<Arc<ConstrainedModel>>,
    /// For surveys and other quick answers.
    quick: StoredValue<WorkerQueue<Request>, LocalStorage>,
    /// For searches.
    slow: StoredValue<WorkerQueue<Request>, LocalStorage>,
    /// What is wrong or doubtful in the model as it is now.
    pub problems: RwSignal<Vec<Diagnostic>>,
    /// The numbers of the rules that together allow no test.
    pub conflict: RwSignal<Vec<usize>>,
    /// The last good survey.
    pub shown: RwSignal<Option<Arc<Shown>>>,
    /// The listings that go with `shown`, in the order of [`Criterion::ALL`].
    listings: RwSignal<Vec<Listed>>,
    /// The chosen criterion's listing.
    pub listing: Memo<Listed>,
    /// How many pairs are covered after each of its rows.
    pub covered: RwSignal<Option<Arc<Vec<u64>>>>,
    /// The row of it that the matrix follows. A link may name one that it lacks: see [`Self::picked_row`].
    pub picked: RwSignal<Option<usize>>,
    /// Whether `shown` was made from the model as it is now.
    pub is_current: Memo<bool>,
    /// How far the search at best effort has got, while it runs.
    pub shrinking: RwSignal<Option<f32>>,
    /// The blocks that the rules allow in no test, in order.
    pub dead: Memo<Vec<Cell>>,
    /// The base tests, or the default one, in the numbers of the model as it is now. A cell without a block is `FREE`.
    pub bases: Memo<Vec<Vec<u16>>>,
}

pub fn derived() -> Derived {
    expect_context()
}

/// The worker is fetched this long after the page starts, unless something needs it sooner.
const WARM_UP_MS: u32 = 1000;
/// A curve over no more cells than this is quicker to trace than to ask for.
const TINY_CELLS: usize = 500;
/// The curve and the steps follow ACoC for up to this many cells.
const TRACED_CELLS: usize = 200_000;

impl Derived {
    pub fn start(bench: Workbench) -> Self {
        let conditions = conditions();
        let criterion = bench.chosen(|selection| selection.criterion);
        let is_bva = memo(move || criterion.get() == Criterion::Bva);
        let lacks_boundaries = memo(move || is_bva.get() && !conditions.has_current_boundaries());
        let constrained = bench.of_model(move |model| {
            let model = Model { name: String::new(), notes: String::new(), expectations: Vec::new(), ..model.clone() };
            let inference = conditions.inference.read();
            Arc::new(ConstrainedModel {
                model,
                inferred: inference.infeasible.clone(),
                undecided: inference.undecided_sets(),
                boundaries: is_bva.get().then(|| conditions.boundaries()?.ok()).flatten().unwrap_or_default(),
            })
        });
        let (shown, listings) = (RwSignal::new(None::<Arc<Shown>>), RwSignal::new(Vec::<Listed>::new()));
        let (problems, conflict, covered, shrinking): (RwSignal<Vec<Diagnostic>>, _, _, _) = Default::default();
        let chosen = memo(move || {
            let listed = listings.read().get(criterion.get() as usize).cloned().flatten();
            // That there are no boundaries is not known before they have been looked for.
            let is_surveyed = || shown.read().as_ref().is_some_and(|shown| shown.constrained == *constrained.read());
            listed.filter(|listed| listed.is_ok() || !is_bva.get() || !lacks_boundaries.get() && is_surveyed())
        });
        // These views go through a suite from its first row to its last, so they get more of a long ACoC.
        let is_traced = bench.chosen(|selection| ["steps", "diagrams"].contains(&&*selection.view));
        let lengthened = RwSignal::new(None::<(Arc<Listing>, Arc<Listing>)>);
        let is_valid = move || !problems.read().iter().any(Diagnostic::is_error);
        let derived = Self {
            bench,
            constrained,
            quick: StoredValue::new_local(WorkerQueue::new("tables")),
            slow: StoredValue::new_local(WorkerQueue::new("tables")),
            problems,
            conflict,
            shown,
            listings,
            listing: memo(move || {
                let longer =
                    lengthened.get().filter(|(short, _)| is_traced.get() && chosen.get() == Some(Ok(short.clone())));
                longer.map_or_else(|| chosen.get(), |(_, long)| Some(Ok(long)))
            }),
            covered,
            picked: bench.view_option(
                "row",
                |text| text.parse::<u32>().ok()?.checked_sub(1).map(|row| row as usize),
                |row| row.map(|row| (row + 1).to_string()).unwrap_or_default(),
            ),
            is_current: memo(move || {
                is_valid()
                    && conditions.is_settled.get()
                    && !lacks_boundaries.get()
                    && shown.read().as_ref().is_some_and(|shown| shown.constrained == *constrained.read())
            }),
            shrinking,
            dead: steady(move || {
                shown
                    .read()
                    .as_ref()
                    .filter(|_| is_valid())
                    .map(|shown| shown.overview.dead.clone())
                    .unwrap_or_default()
            }),
            bases: steady(move || {
                let (shown, model) = (shown.read(), &constrained.read().model);
                let Some(shown) = shown.as_ref().filter(|_| model.bases.is_empty()) else { return model.base_rows() };
                let default = shown.overview.bases.rows().take(1);
                default.map(|base| model.updated_row(&shown.constrained.model, base)).collect()
            }),
        };

        let settings = bench.chosen(|selection| {
            (selection.strength, selection.convention, selection.seed, selection.effort == Effort::Quick)
        });
        let place = memo(move || (bench.opened.get(), bench.selection.read().model));
        Effect::new(move |last_place: Option<(u64, usize)>| {
            let (_, _, place) = (constrained.get(), settings.get(), place.get());
            untrack(|| derived.survey(last_place != Some(place)));
            place
        });
        let wanted = bench.chosen(|selection| (selection.criterion, selection.effort, selection.stop));
        Effect::new(move || {
            let _ = (wanted.get(), shown.track(), conditions.is_settled.get(), lacks_boundaries.get());
            untrack(|| derived.search());
        });
        Effect::new(move || {
            let short = chosen.get().and_then(Result::ok);
            let short = short.filter(|short| is_traced.get() && short.count().is_some() && !short.is_whole());
            let (Some(short), Some(shown)) = (short, shown.get()) else { return };
            let count = (TRACED_CELLS / short.rows().width()).max(short.rows().len());
            let request =
                Request::Page { constrained: ConstrainedModel::clone(&shown.constrained), first: Vec::new(), count };
            derived.ask_or_show_error("lengthen", &request, move |rows| {
                lengthened.set(Some((short.clone(), Arc::new(short.with_first_rows(rows)))));
            });
        });
        Effect::new(move || derived.trace_curve());
        derived.let_go_of_picked();
        Timeout::new(WARM_UP_MS, move || derived.quick.read_value().warm_up()).forget();
        derived
    }

    /// The picked row is let go when the user changes the rows. It stays while those of a link are still arriving.
    fn let_go_of_picked(self) {
        let rows = memo(move || self.listing.get().and_then(Result::ok).map(|listing| listing.rows().clone()));
        Effect::new(move |before: Option<(u64, _)>| {
            _ = rows.read();
            let opened = self.bench.opened.get_untracked();
            let Selection { model, criterion, strength, effort, .. } = *self.bench.selection.read_untracked();
            let choices = (self.bench.edits.get_untracked(), model, criterion, strength, effort);
            if before.is_some_and(|before| before.0 == opened && before.1 != choices) {
                set_if_new(self.picked, None);
            }
            (opened, choices)
        });
    }

    /// The picked row, or the last one at hand if it lies beyond them.
    pub fn picked_row(self) -> Memo<Option<usize>> {
        memo(move || Some(self.picked.get()?.min(self.listing.get()?.ok()?.rows().len().checked_sub(1)?)))
    }

    /// Asks the worker for quick answers. A newer question on the same topic cancels this one.
    pub fn ask<Answer: DeserializeOwned>(
        self,
        topic: &'static str,
        request: &Request,
        on_answer: impl Fn(Result<Answer, Diagnostic>) + 'static,
    ) {
        self.quick.read_value().ask(topic, request, on_answer);
    }

    /// `is_elsewhere` says that the results on show belong to another model, and are no stand-in for this one's.
    ///
    /// A tiny model is surveyed here. That is quicker than asking, and the form and the table change in one frame.
    fn survey(self, is_elsewhere: bool) {
        self.cancel_searches();
        let (constrained, selection) = (self.constrained.get(), self.bench.selection.get());
        let at_once = survey_if_tiny(&constrained, &selection)
            .ok_or_else(|| Request::Survey(ConstrainedModel::clone(&constrained), selection));
        let show = move |answer: Result<Survey, _>| {
            let survey = answer.unwrap_or_else(|problem| Survey { problems: vec![problem], ..Survey::default() });
            set_if_new(self.problems, survey.problems);
            set_if_new(self.conflict, survey.conflict);
            if survey.overview.is_some() || is_elsewhere || constrained.model.characteristics.is_empty() {
                let covering_key = self.shown.read_untracked().as_ref().map(|shown| shown.overview.covering_key);
                let is_renamed =
                    !is_elsewhere && covering_key == survey.overview.as_ref().map(|overview| overview.covering_key);
                let mut before = self.listings.get_untracked().into_iter().filter(|_| is_renamed);
                let after = survey.listings.into_iter().map(|listed| listed.map(|listing| listing.map(Arc::new)));
                self.listings.set(after.map(|after| searches::better(before.next().flatten(), after)).collect());
                self.shown.set(
                    survey.overview.map(|overview| Arc::new(Shown { constrained: constrained.clone(), overview })),
                );
            }
        };
        match at_once {
            Ok(survey) => {
                self.quick.read_value().cancel("survey");
                show(Ok(survey));
            }
            Err(request) => self.ask("survey", &request, show),
        }
    }

    fn trace_curve(self) {
        let (Some(Ok(listing)), Some(shown)) = (self.listing.get(), self.shown.get()) else {
            return self.covered.set(None);
        };
        let rows = shown.overview.paired_rows(listing.rows());
        if rows.cells().len() <= TINY_CELLS {
            self.quick.read_value().cancel("curve");
            return set_if_new(self.covered, covered_after_each(&shown.overview.sizes, &rows).map(Arc::new));
        }
        let request = Request::Curve { sizes: shown.overview.sizes.clone(), rows };
        self.ask("curve", &request, move |curve: Result<Option<Vec<u64>>, _>| {
            self.covered.set(curve.ok().flatten().map(Arc::new))
        });
    }

    pub fn listed(self, criterion: Criterion) -> Listed {
        self.listings.read().get(criterion as usize).cloned().flatten()
    }

    /// The chosen criterion's listing, unless it is from before the last edit.
    pub fn current_listing(self) -> Option<Arc<Listing>> {
        self.listing.get().filter(|_| self.is_current.get())?.ok()
    }

    pub fn count(self, criterion: Criterion) -> Count {
        match self.listed(criterion) {
            None if self.shown.read().is_some() => Count::Pending,
            listed => listed.and_then(|listing| listing.ok()?.count()).map_or(Count::Unknown, Count::Exactly),
        }
    }

    /// Rows of ACoC beyond those of its listing.
    pub fn page(self, first: &BigUint, count: usize, on_answer: impl Fn(Table) + 'static) {
        let Some(shown) = self.shown.get_untracked() else { return };
        let request = Request::Page {
            constrained: ConstrainedModel::clone(&shown.constrained),
            first: first.to_bytes_le(),
            count,
        };
        self.ask_or_show_error("page", &request, on_answer);
    }

    pub fn explain(self, pair: [Cell; 2], on_answer: impl Fn(Exclusion) + 'static) {
        let Some(shown) = self.shown.get_untracked() else { return };
        self.ask_or_show_error(
            "explain",
            &Request::Explain(ConstrainedModel::clone(&shown.constrained), pair),
            on_answer,
        );
    }

    /// For a request that is answered by a `Result`: an error becomes a notice.
    pub fn ask_or_show_error<Answer: DeserializeOwned>(
        self,
        topic: &'static str,
        request: &Request,
        on_answer: impl Fn(Answer) + 'static,
    ) {
        self.ask(topic, request, move |answer: Result<Result<Answer, Diagnostic>, _>| {
            answer.flatten().map_or_else(|problem| self.bench.show_error(&problem), &on_answer);
        });
    }

    /// Whether the numbers in the results are those of the model, even if combinations may still be dropped.
    pub fn fits_model(self) -> bool {
        self.shown
            .read_untracked()
            .as_ref()
            .is_some_and(|shown| shown.constrained.model == self.constrained.read_untracked().model)
    }

    /// An edit by the numbers in the results, which is not made if they no longer fit the model.
    pub fn edit_shown<T>(self, change: impl FnOnce(&mut Model) -> T) -> Option<T> {
        let is_readable = self.bench.work.read_untracked().unreadable.is_none();
        (is_readable && self.fits_model()).then(|| self.bench.edit_model("", change))
    }

    /// The model as it is now, with its name, notes and expectations left out.
    pub fn constrained(self) -> ConstrainedModel {
        ConstrainedModel::clone(&self.constrained.get_untracked())
    }

    /// Makes and reports the deletion of a block or a characteristic of this name.
    pub fn delete(self, name: &str, delete: impl FnOnce(&mut ConstrainedModel, &[Vec<u16>]) -> Deleted) {
        let Deleted { rules, moves } = self.bench.edit_model("", |model| {
            let mut constrained = ConstrainedModel { model: model.clone(), ..self.constrained() };
            let deleted = delete(&mut constrained, &self.bases.read_untracked());
            *model = constrained.model;
            deleted
        });
        self.bench.tell_deleted(name, rules, moves.iter().map(say).collect());
    }

    /// An edit of the base tests. A model that has none first gets the default one that is on show.
    pub fn edit_bases(self, change: impl FnOnce(&mut Model)) {
        let default = self.bases.read_untracked().first().cloned();
        self.bench.edit_model("", |model| {
            default.filter(|_| model.bases.is_empty()).inspect(|base| model.add_base(base));
            change(model);
        });
    }
}
