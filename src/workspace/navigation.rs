//! Which workspace a view belongs to, and the way from one view to another.

use crate::browser::is_narrow;
use crate::state::Workbench;
use leptos::prelude::*;
use partwise_document::Selection;

/// The option that says which of Design's panes a narrow screen shows.
const DESIGN_PANE: &str = "design-pane";

/// The workspaces that show the open document.
#[derive(Clone, Copy, PartialEq)]
pub enum Workspace {
    Design,
    Run,
    Random,
}

impl Workspace {
    /// `view` is a name in links.
    pub fn of(view: &str) -> Self {
        match view {
            "run" => Self::Run,
            "random" | "compare" => Self::Random,
            _ => Self::Design,
        }
    }

    /// Its first view, and the option that remembers another one while the workspace is not on show.
    fn start(self) -> (&'static str, &'static str) {
        [("", "design"), ("run", "run"), ("random", "random")][self as usize]
    }

    /// Turns to the view that this workspace was left on.
    pub fn enter(self, selection: &mut Selection) {
        let (first, option) = self.start();
        let left = selection.option(option).to_owned();
        if Self::of(&selection.view) != self {
            turn(selection, if Self::of(&left) == self { &left } else { first });
        }
    }

    /// Whether a narrow screen shows Design's tests, and not its model.
    pub fn shows_tests(selection: &Selection) -> bool {
        selection.option(DESIGN_PANE).is_empty() && !selection.view.is_empty()
            || selection.option(DESIGN_PANE) == "tests"
    }

    pub fn show_design_pane(selection: &mut Selection, tests: bool) {
        Self::Design.enter(selection);
        let model = if selection.view.is_empty() { "" } else { "model" };
        selection.set_option(DESIGN_PANE, if tests { "tests" } else { model });
    }
}

fn turn(selection: &mut Selection, view: &str) {
    let left = std::mem::replace(&mut selection.view, view.into());
    let (first, option) = Workspace::of(&left).start();
    selection.set_option(option, if left == first { "" } else { &left });
    selection.set_option(Workspace::of(view).start().1, "");
}

/// Turns to the view that has this name in links, in whichever workspace it is.
pub fn show_view(bench: Workbench, view: &str) {
    let mut selection = bench.selection.write();
    turn(&mut selection, view);
    if is_narrow() && Workspace::of(view) == Workspace::Design {
        Workspace::show_design_pane(&mut selection, true);
    }
}
