//! What a lecturer adds to the code: a reference method, and faulty versions.

use super::state::state;
use crate::i18n::t;
use crate::reactive::{memo, when};
use crate::state::{Workbench, workbench};
use crate::widgets::{button, field, problem, select};
use leptos::prelude::*;
use partwise_analysis::run::ALL_METHODS;
use partwise_document::Fault;
use partwise_message::Field;

/// Nothing unless there is another method to choose.
pub fn reference() -> AnyView {
    let (bench, state) = (workbench(), state());
    let current = bench.of_document(|document| document.reference.trim().to_owned());
    let others = state.of(|report| {
        report
            .methods
            .iter()
            .filter(|name| **name != report.function && *name != ALL_METHODS)
            .cloned()
            .collect::<Vec<_>>()
    });
    let picker = move || {
        let current = current.get();
        let is_current = |name: &String| *name == current || current.ends_with(&format!(".{name}"));
        let mut names = [vec![String::new()], others.get()].concat();
        let at = names.iter().position(is_current).unwrap_or(names.len());
        names.extend((at == names.len()).then_some(current));
        let options = [&[t!("running.reference-none")], &names[1..]].concat();
        let choose = move |index: usize| bench.edit("", |document| document.reference.clone_from(&names[index]));
        (options.len() > 1).then(|| {
            view! {
                <div class="row small muted editing">
                    {t!("running.reference")} {select(t!("running.reference"), options, at.into(), choose)}
                </div>
            }
        })
    };
    picker.into_any()
}

pub fn remover(bench: Workbench, index: usize) -> AnyView {
    let remove =
        move || bench.edit("", |document| _ = (index < document.faults.len()).then(|| document.faults.remove(index)));
    button("link", t!("running.remove"), remove)
}

/// The faulty versions that cannot be used, and a form for a new one.
pub fn faults() -> AnyView {
    let (bench, state, is_open) = (workbench(), state(), RwSignal::new(false));
    let problems = state.of(|report| report.problems.clone());
    let broken = move || {
        let listed = |each: &partwise_message::Diagnostic| match each.place.field {
            Field::Fault(index) => {
                Some(view! { <div class="row small">{problem(each)} {remover(bench, index as usize)}</div> })
            }
            _ => None,
        };
        problems.read().iter().filter_map(listed).collect_view()
    };
    let opener = move || {
        view! { <div>{button("button small", t!("running.fault-new"), move || is_open.set(true))}</div> }.into_any()
    };
    (broken, when(move || !is_open.get(), opener), when(move || is_open.get(), move || form(is_open))).into_any()
}

fn form(is_open: RwSignal<bool>) -> AnyView {
    let bench = workbench();
    let [name, replace, with] = [(); 3].map(|()| RwSignal::new(String::new()));
    let input = |label, class, text: RwSignal<String>| field(label, class, text.into(), move |typed| text.set(typed));
    let places = memo(move || bench.work.read().document.source.matches(replace.read().as_str()).count());
    let remark = move || match places.get() {
        _ if replace.read().is_empty() => None,
        0 => Some(t!("running.fault-absent")),
        1 => None,
        count => Some(t!("running.fault-often", count = count)),
    };
    let is_ready = move || places.get() == 1 && replace.get() != with.get() && !name.read().trim().is_empty();
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let [name, replace, with] = [name, replace, with].map(|text| text.get_untracked());
        bench.edit("", |document| document.faults.push(Fault { name, replace, with, ..Fault::default() }));
        is_open.set(false);
    };
    request_animation_frame(|| {
        crate::browser::find_all(".run-fault input").iter().take(1).for_each(|first| _ = first.focus())
    });
    view! {
        <form class="run-fault" data-own-undo on:submit=submit>
            {input(t!("running.fault-name"), "", name)}
            {input(t!("running.fault-replace"), "code", replace)}
            {input(t!("running.fault-with"), "code", with)}
            <div class="row small">
                <button class="button" disabled=move || !is_ready()>
                    {t!("running.fault-add")}
                </button>
                {button("quiet", t!("running.cancel"), move || is_open.set(false))}
                <span class="bad" role="status">
                    {remark}
                </span>
            </div>
        </form>
    }
    .into_any()
}
