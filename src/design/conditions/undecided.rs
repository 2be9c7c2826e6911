//! The combinations that have neither an input nor a proof, and the two ways to settle one.

use super::infeasible::blocks;
use crate::browser::focus;
use crate::i18n::t;
use crate::reactive::{memo, when};
use crate::state::{conditions, workbench};
use crate::widgets::{Pager, button, field, icon_button, problem};
use crate::workspace::{listed, problems_at};
use leptos::prelude::*;
use partwise_analysis::conditions::{ConditionsTask, Edit, assignments};
use partwise_combinatorics::Cell;
use partwise_message::{Diagnostic, Field, cut_after};
use partwise_workers::conditions::Request;

const PER_PAGE: usize = 6;
/// A given input longer than this is cut short.
const LONGEST_INPUT: usize = 200;

/// For under the table.
pub fn list() -> AnyView {
    let (bench, conditions) = (workbench(), conditions());
    let sets = memo(move || conditions.inference.read().undecided_sets());
    let count = memo(move || sets.read().len());
    let forbid = move |sets: Vec<Vec<Cell>>| {
        bench.edit_model("", |model| sets.iter().for_each(|cells| model.forbid(cells)));
        focus("view-0");
    };
    let entry = move |index: usize| {
        let (cells, is_open) =
            (memo(move || sets.read().get(index).cloned().unwrap_or_default()), RwSignal::new(false));
        let open = move || {
            is_open.set(!is_open.get_untracked());
            focus(format!("witness-{index}"));
        };
        view! {
            <li class="stack">
                <div class="row">
                    {move || blocks(&bench.model.read(), &cells.read())}
                    <span class="row push">
                        {button("link", t!("undecided.give"), open)}
                        {button("link", t!("undecided.forbid"), move || forbid(vec![cells.get_untracked()]))}
                    </span>
                </div>
                {when(move || is_open.get(), move || input_form(index, cells, is_open))}
            </li>
        }
        .into_any()
    };
    let section = move || {
        let pager = Pager::new(PER_PAGE, count);
        let all = move || button("button", t!("undecided.forbid-all"), move || forbid(sets.get_untracked()));
        view! {
            <div class="stack undecided-list" role="group" aria-label=t!("undecided.title")>
                <p>
                    <b class="undecided">{t!("undecided.title")} ". "</b>
                    {move || t!("undecided.summary", count = count.get())}
                </p>
                <ul class="entries">{pager.items(entry)}</ul>
                <div class="row">{pager.controls()} {when(move || { count.get() > 1 }, all)}</div>
            </div>
        }
        .into_any()
    };
    when(move || count.get() > 0, section)
}

/// A field for each input. Those left empty may have any value.
fn input_form(index: usize, cells: Memo<Vec<Cell>>, is_open: RwSignal<bool>) -> AnyView {
    let conditions = conditions();
    let inputs = conditions.compiled.read_untracked().outline.inputs.clone().unwrap_or_default();
    let (texts, refusal) = (RwSignal::new(vec![String::new(); inputs.len()]), RwSignal::new(None::<Diagnostic>));
    let is_checking = RwSignal::new(false);
    let input = |(at, (ty, name)): (usize, (String, String))| {
        let text = Signal::derive(move || texts.read()[at].clone());
        field(format!("{ty} {name}"), "code", text, move |text| texts.write()[at] = text)
    };
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let task = conditions.task.get_untracked();
        let (cells, texts) = (cells.get_untracked(), texts.get_untracked());
        let request = Request::Witness { task: ConditionsTask::clone(&task), cells, texts };
        is_checking.set(true);
        conditions.ask("witness", request, move |answer: Result<Result<Edit, Diagnostic>, _>| {
            is_checking.try_set(false);
            match answer.flatten() {
                Ok(edit) => {
                    is_open.try_set(false);
                    conditions.apply(&task, &edit);
                    focus("view-0");
                }
                Err(problem) => _ = refusal.try_set(Some(problem)),
            }
        });
    };
    view! {
        <form class="row witness-form" data-own-undo id=format!("witness-{index}") tabindex="-1" on:submit=submit>
            {inputs.into_iter().enumerate().map(input).collect_view()}
            <button class="button" aria-busy=move || is_checking.get().to_string()>
                {move || if is_checking.get() { t!("running.working") } else { t!("undecided.check") }}
            </button>
        </form>
        <p class="small muted">{t!("undecided.how")}</p>
        {move || refusal.read().as_ref().map(problem)}
    }
    .into_any()
}

/// The inputs that have been given, for the card of rules.
pub fn witnesses() -> AnyView {
    let bench = workbench();
    let given = bench.of_model(|model| model.witnesses.clone());
    let entry = move |(index, values): (usize, Vec<(String, String)>)| {
        let text = cut_after(&assignments(&values), LONGEST_INPUT);
        let (label, shown) = (t!("undecided.delete", input = &text), text.clone());
        let delete = move || {
            bench.edit_model("", |model| _ = model.witnesses.remove(index));
            bench.tell_deleted(&text, Vec::new(), Vec::new());
            focus("add-rule");
        };
        view! {
            <li>
                <div class="entry">
                    <div class="row">
                        <code>{shown}</code>
                    </div>
                    {icon_button("×", label, delete)}
                </div>
                {listed(problems_at(move |field| field == Field::Witness(index as u32)))}
            </li>
        }
    };
    let section = move || {
        view! {
            <div class="stack inferred" role="group" aria-label=t!("undecided.given")>
                <h3>{t!("undecided.given")}</h3>
                <ul class="entries">{move || given.get().into_iter().enumerate().map(entry).collect_view()}</ul>
            </div>
        }
        .into_any()
    };
    when(move || !given.read().is_empty(), section)
}
