//! A bar for each measure. Pressing one lists its requirements in the middle pane.

use super::inspector;
use super::shown::{MEASURES, Tab};
use super::state::state;
use crate::i18n::{say, t};
use crate::reactive::when;
use crate::state::workbench;
use crate::workspace::maximise_button;
use leptos::prelude::*;
use partwise_analysis::coverage::Measure;
use partwise_analysis::run::Tally;
use partwise_message::{Message, msg};

/// The measures that are always on show.
const FIRST: usize = 2;

/// A tally, and its figure followed by whatever qualifies that. No words while it is being worked out.
type Figures = (Tally, Vec<Message>);

pub fn meters() -> AnyView {
    let (state, more, open) = (state(), workbench().view_flag("run-more"), inspector::opener());
    let list = move |measure: Option<Measure>| -> Box<dyn Fn()> {
        Box::new(move || {
            state.shown.measure.set(measure);
            open(Tab::Coverage);
        })
    };
    let measure = move |&each: &Measure| {
        meter(say(&each.name()), state.of(move |report| (report.tally(each), report.summary(each))), list(Some(each)))
    };
    let blocks = state.of(|report| {
        let tally = report.model.as_ref().map_or_else(|| report.block_tally(), |model| model.tally());
        let Tally { covered, total, undecided, .. } = tally;
        let figure = match report.model {
            Some(_) => msg!("run.tally", covered = covered, total = total),
            None => msg!("running.tally-blocks", covered = covered, total = total),
        };
        let open = (undecided > 0).then(|| msg!("run.tally-undecided", count = undecided));
        (tally, [figure].into_iter().chain(open).collect())
    });
    let score = state.latest(|report| report.mutants.as_ref().map(|_| (report.score(), report.score_summary())));
    view! {
        <section class="card run-meters" aria-label=t!("running.coverage")>
            <div>
                {when(move || blocks.read().0.total > 0, move || meter(t!("pane.model"), blocks, list(None)))}
                {MEASURES[..FIRST].iter().map(measure).collect_view()}
                {meter(t!("measure.mutants"), score, Box::new(move || open(Tab::Mutants)))}
                {when(move || more.get(), move || MEASURES[FIRST..].iter().map(measure).collect_view().into_any())}
            </div>
            <div class="run-head">
                <button
                    type="button"
                    class="run-more unfolds"
                    aria-expanded=move || more.get().to_string()
                    on:click=move |_| more.set(!more.get())
                >
                    {move || if more.get() { t!("running.fewer") } else { t!("running.more") }}
                </button>
                {maximise_button("results")}
            </div>
        </section>
    }
    .into_any()
}

fn meter(name: String, figures: Memo<Figures>, pressed: Box<dyn Fn()>) -> AnyView {
    let figure = move || figures.read().1.first().map_or_else(|| t!("running.working"), say);
    let notes = move || figures.read().1.iter().skip(1).map(say).collect::<Vec<_>>().join(" · ");
    let share = move |part: fn(&Tally) -> usize| {
        move || format!("{}%", (100 * part(&figures.read().0)).checked_div(figures.read().0.total).unwrap_or_default())
    };
    view! {
        <button type="button" class="run-meter" on:click=move |_| pressed()>
            <b>{name}</b>
            " "
            <span>{figure}</span>
            " "
            <span class="run-bar" aria-hidden="true">
                <span style:width=share(|tally| tally.covered)></span>
                <span style:width=share(|tally| tally.infeasible)></span>
            </span>
            <small>{notes}</small>
        </button>
    }
    .into_any()
}
