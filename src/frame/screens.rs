//! Shows the current [`Screen`], and on the workbench the workspace of the current view.

use super::starting::introduction;
use crate::reactive::memo;
use crate::state::{Screen, workbench};
use crate::workspace::Workspace;
use crate::{classroom, design, random, run};
use leptos::prelude::*;

pub fn current() -> AnyView {
    let bench = workbench();
    let (current, workspace) =
        (memo(move || bench.screen.get()), bench.chosen(|selection| Workspace::of(&selection.view)));
    let content = move || match current.get() {
        Screen::Workbench => match workspace.get() {
            Workspace::Design => untrack(|| design::workspace(introduction())),
            Workspace::Run => untrack(run::workspace),
            Workspace::Random => untrack(random::workspace),
        },
        Screen::Course(fragment) => untrack(|| classroom::course(&fragment)),
        Screen::Exercise => untrack(classroom::linked_exercise),
        Screen::Preview => untrack(classroom::preview),
        Screen::Marking => untrack(classroom::marking),
        Screen::Author => untrack(classroom::author),
        Screen::Report => untrack(classroom::report),
    };
    view! { <main class:classroom=move || *current.read() != Screen::Workbench>{content}</main> }.into_any()
}
