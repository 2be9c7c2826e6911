//! Shows the current [`Screen`], and has the header's buttons that lead from one to another.

use crate::browser::focus;
use crate::i18n::t;
use crate::reactive::memo;
use crate::state::{Screen, workbench};
use crate::storage::store;
use crate::widgets::{Tabs, button};
use crate::workspace::Workspace;
use crate::{classroom, design, random, run};
use leptos::prelude::*;

pub fn current() -> AnyView {
    let screen = workbench().screen;
    let current = memo(move || screen.get());
    let content = move || {
        let current = current.get();
        untrack(|| match current {
            Screen::Workbench => workspace(),
            Screen::Course(fragment) => from_top(classroom::course(&fragment)),
            Screen::Exercise => from_top(classroom::linked_exercise()),
            Screen::Author => from_top(classroom::author()),
            Screen::Report => from_top(classroom::report()),
        })
    };
    view! { <main class:classroom=move || *current.read() != Screen::Workbench>{content}</main> }.into_any()
}

fn workspace() -> AnyView {
    let current = workbench().chosen(|selection| Workspace::of(&selection.view));
    let content = move || {
        untrack(match current.get() {
            Workspace::Design => design::workspace,
            Workspace::Run => run::workspace,
            Workspace::Random => random::workspace,
        })
    };
    content.into_any()
}

pub fn tabs() -> AnyView {
    const ALL: [Workspace; 3] = [Workspace::Design, Workspace::Run, Workspace::Random];
    let bench = workbench();
    view! {
        <Tabs
            id="workspace"
            class="workspaces"
            label=t!("workspace.list")
            count=3usize
            current=bench.chosen(|selection| Workspace::of(&selection.view) as usize)
            chosen=move |index: usize| ALL[index].enter(&mut bench.selection.write())
            content=move |index: usize| [t!("workspace.design"), t!("view.run"), t!("view.random")][index].clone().into_any()
        />
    }
    .into_any()
}

fn from_top(content: AnyView) -> AnyView {
    window().scroll_to_with_x_and_y(0.0, 0.0);
    view! { <div class="stack">{content}</div> }.into_any()
}

/// The button that opens the course, and the one that leads back to the workbench from any other screen.
pub fn buttons() -> (AnyView, AnyView) {
    let (screen, store, left) = (workbench().screen, store(), StoredValue::new(None));
    let enter = move || {
        if !matches!(*screen.read_untracked(), Screen::Course(_)) {
            left.set_value(Some(store.place()));
        }
        store.go("exercises", "");
    };
    let leave = move || {
        match (screen.get_untracked(), left.get_value()) {
            (Screen::Course(_), Some((fragment, id))) => store.go(&fragment, &id),
            (Screen::Course(_), None) => _ = window().location().set_hash(""),
            _ => store.show_screen(Screen::Workbench),
        }
        focus("export");
    };
    let exit = move || {
        let text = match screen.get() {
            Screen::Workbench => return None,
            Screen::Exercise => t!("sheet.open"),
            _ => t!("course.back"),
        };
        Some(button("button exit", text, leave))
    };
    (button("quiet", t!("course.title"), enter), exit.into_any())
}
