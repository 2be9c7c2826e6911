//! The Random workspace: random inputs, call sequences, and the comparison of strategies.

mod chart;
mod choices;
mod compare;
mod hits;
mod inputs;
mod pictures;
mod query;
mod remedies;
mod sequences;
mod steps;
mod toolbar;

use crate::i18n::t;
use crate::reactive::memo;
use crate::state::workbench;
use crate::storage::{is_embedded, store};
use crate::widgets::{Tabs, button};
use crate::workspace::show_view;
use leptos::prelude::*;

/// The option that says which tab the view `random` shows. Without it, that depends on the document.
const TAB: &str = "random-tab";

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Inputs,
    Sequences,
    Compare,
}

impl Tab {
    const ALL: [Self; 3] = [Self::Inputs, Self::Sequences, Self::Compare];

    fn title(self) -> String {
        match self {
            Self::Inputs => t!("random.mode.inputs"),
            Self::Sequences => t!("random.mode.sequences"),
            Self::Compare => t!("view.compare"),
        }
    }
}

pub fn workspace() -> AnyView {
    let bench = workbench();
    let has_inputs = memo(move || {
        let (document, model) = (&bench.work.read().document, bench.model.read());
        [&model.function, &model.inputs, &document.function, &document.inputs]
            .iter()
            .any(|text| !text.trim().is_empty())
    });
    // A source with a single method need not name it, so a model says as much about what is to be tested.
    let has_model = bench.of_document(|document| document.models.iter().any(|model| !model.characteristics.is_empty()));
    let tab = memo(move || {
        let selection = bench.selection.read();
        match selection.option(TAB) {
            _ if selection.view == "compare" => Tab::Compare,
            "inputs" => Tab::Inputs,
            "sequences" => Tab::Sequences,
            _ if bench.has_source.get() && !has_inputs.get() && !has_model.get() => Tab::Sequences,
            _ => Tab::Inputs,
        }
    });
    let chosen = move |index: usize| {
        let (view, option) = [("random", "inputs"), ("random", "sequences"), ("compare", "")][index];
        bench.selection.write().set_option(TAB, option);
        show_view(bench, view);
    };
    let can_run = memo(move || bench.has_source.get() || tab.get() == Tab::Inputs && has_inputs.get());
    let content = move || {
        let (tab, can_run) = (tab.get(), can_run.get());
        untrack(|| match tab {
            _ if !can_run => lacking_code(tab),
            Tab::Inputs => inputs::inputs(),
            Tab::Sequences => sequences::sequences(),
            Tab::Compare => compare::compare(),
        })
    };
    view! {
        <div class="random">
            <Tabs
                id="random-tab"
                label=t!("workspace.random")
                count=Tab::ALL.len()
                current=Signal::derive(move || tab.get() as usize)
                chosen
                content=|index: usize| Tab::ALL[index].title().into_any()
            />
            <div role="tabpanel" aria-labelledby=move || format!("random-tab-{}", tab.get() as usize)>
                {content}
            </div>
        </div>
    }
    .into_any()
}

/// Says what the tab needs, and leads there or to an example that has it.
fn lacking_code(tab: Tab) -> AnyView {
    let (bench, store) = (workbench(), store());
    let (needed, example, view) = match tab {
        Tab::Inputs => (t!("random.needs-code"), "sorted-list", "random"),
        Tab::Sequences => (t!("random.needs-class"), "planted-faults", "random"),
        Tab::Compare => (t!("compare.needs-code"), "triangle", "compare"),
    };
    let example = move || button("button", t!("random.open-example"), move || store.open_example(example, view));
    view! {
        <section class="card lacking">
            <h2>{tab.title()}</h2>
            <p class="muted">{needed}</p>
            <div class="row">
                {button("primary", t!("random.add-code"), move || show_view(bench, "run"))}
                {(!is_embedded()).then(example)}
            </div>
        </section>
    }
    .into_any()
}

fn note(text: String) -> AnyView {
    view! { <p class="muted small">{text}</p> }.into_any()
}

fn section(title: String, body: AnyView) -> AnyView {
    view! {
        <section class="stack part">
            <h3>{title}</h3>
            {body}
        </section>
    }
    .into_any()
}

/// The place in a player, from 0, which links have as the option `name`, from 1.
fn step_option(name: &'static str, usual: usize) -> RwSignal<usize> {
    workbench().view_option(
        name,
        move |text| text.parse::<usize>().ok().and_then(|number| number.checked_sub(1)).unwrap_or(usual),
        move |&step| if step == usual { String::new() } else { (step + 1).to_string() },
    )
}
