//! The tabs that lead from one workspace to another: in the header, and on a narrow screen at the foot of the page.

use crate::i18n::t;
use crate::reactive::{memo, when};
use crate::state::{Screen, workbench};
use crate::storage::{is_embedded, store};
use crate::widgets::Tabs;
use crate::workspace::{Workspace, count_bar};
use leptos::prelude::*;
use partwise_document::Selection;

#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    Workspace(Workspace),
    /// Design's two panes, which have a tab each on a narrow screen.
    Model,
    Tests,
    Exercises,
}

/// The address of the course's page that was on show last, and how many documents had been opened by then.
#[derive(Clone, Copy, Default)]
pub struct LastExercise(StoredValue<Option<(String, u64)>>);

impl Entry {
    pub const WIDE: &[Self] = &[
        Self::Workspace(Workspace::Design),
        Self::Workspace(Workspace::Run),
        Self::Workspace(Workspace::Random),
        Self::Exercises,
    ];
    pub const OF_DOCUMENT: &[Self] = Self::WIDE.split_at(3).0;
    const NARROW: &[Self] = &[Self::Model, Self::Tests, Self::WIDE[1], Self::WIDE[2], Self::Exercises];

    fn is_current(self, screen: &Screen, selection: &Selection) -> bool {
        let workspace = matches!(screen, Screen::Workbench | Screen::Report).then(|| Workspace::of(&selection.view));
        match self {
            Self::Workspace(own) => workspace == Some(own),
            Self::Model | Self::Tests => {
                workspace == Some(Workspace::Design) && Workspace::shows_tests(selection) == (self == Self::Tests)
            }
            Self::Exercises => workspace.is_none(),
        }
    }

    fn title(self) -> AnyView {
        match self {
            Self::Workspace(Workspace::Design) => t!("workspace.design").into_any(),
            Self::Workspace(Workspace::Run) => view! {
                <span class="long">{t!("view.run")}</span>
                <span class="short" aria-hidden="true">
                    {t!("workspace.run")}
                </span>
            }
            .into_any(),
            Self::Workspace(Workspace::Random) => t!("workspace.random").into_any(),
            Self::Model => t!("pane.model").into_any(),
            Self::Tests => t!("pane.tests").into_any(),
            Self::Exercises => t!("course.title").into_any(),
        }
    }
}

/// Each workspace comes back as it was left.
pub fn workspace_tabs(id: &'static str, entries: &'static [Entry]) -> AnyView {
    let (bench, store, LastExercise(last)) = (workbench(), store(), expect_context());
    let current = memo(move || {
        entries.iter().position(|entry| entry.is_current(&bench.screen.read(), &bench.selection.read())).unwrap_or(0)
    });
    let show_exercises = move || {
        let opened = bench.opened.get_untracked();
        let is_there = entries[current.get_untracked()] == Entry::Exercises;
        match last.get_value().filter(|(_, then)| *then == opened) {
            _ if is_there => store.go("exercises", ""),
            Some((fragment, _)) => store.go(&fragment, ""),
            None if Screen::first_of(&bench.work.read_untracked().document) == Screen::Exercise => {
                store.show_screen(Screen::Exercise)
            }
            None => store.go("exercises", ""),
        }
    };
    let show_document = move |turn: &dyn Fn(&mut Selection)| {
        let left = bench.screen.get_untracked();
        let (is_author, document) = (matches!(left, Screen::Author | Screen::Report), untrack(|| bench.document()));
        if left != Screen::Workbench {
            // In place of a sheet another document is opened, which gives nothing away.
            if !is_author && document.sheet.is_none() && !crate::classroom::may_open(&document) {
                return;
            }
            store.show_screen(Screen::Workbench);
            let course = if let Screen::Course(fragment) = left { Some(fragment) } else { None };
            last.set_value(course.map(|fragment| (fragment, bench.opened.get_untracked())));
        }
        bench.selection.update(turn);
    };
    let chosen = move |index: usize| match entries[index] {
        Entry::Workspace(workspace) => show_document(&|selection| workspace.enter(selection)),
        Entry::Model => show_document(&|selection| Workspace::show_design_pane(selection, false)),
        Entry::Tests => show_document(&|selection| Workspace::show_design_pane(selection, true)),
        Entry::Exercises => show_exercises(),
    };
    view! {
        <Tabs
            id
            class="workspaces"
            label=t!("workspace.list")
            count=entries.len()
            current
            chosen
            content=move |index: usize| entries[index].title()
        />
    }
    .into_any()
}

/// What a narrow screen has at its foot. The count is there while the model is, so that an edit is seen to change it.
pub fn foot() -> AnyView {
    let bench = workbench();
    let is_on_workbench = move || *bench.screen.read() == Screen::Workbench;
    let is_designing = move || is_on_workbench() && Workspace::of(&bench.selection.read().view) == Workspace::Design;
    let entries = if is_embedded() { &Entry::NARROW[..4] } else { Entry::NARROW };
    view! {
        <nav class="foot" hidden=move || is_embedded() && !is_on_workbench()>
            {when(is_designing, count_bar)}
            {workspace_tabs("foot", entries)}
        </nav>
    }
    .into_any()
}
