//! Java on its way in. It joins the open document or becomes a new one, and replaces nothing unasked.

use super::{DocumentStore, Stored, title_or_untitled};
use crate::i18n::t;
use crate::reactive::when;
use crate::state::{SHOWN_FILE, Screen, TEST_SOURCE, Work, Workbench};
use crate::widgets::{button, modal};
use leptos::prelude::*;
use partwise_document::{Document, Selection};
use partwise_formats::project::Project;

const MOST_NAMED: usize = 6;

#[derive(Clone, Default, PartialEq)]
pub struct Arrival {
    pub project: Project,
    /// For a new document. Without one, it is named after its first class.
    pub title: String,
    pub wish: Destination,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Destination {
    /// The open document if the two have to do with each other, and else a new one.
    #[default]
    Fitting,
    Open,
    New,
}

#[derive(Clone, Copy)]
pub struct Arrivals {
    bench: Workbench,
    store: DocumentStore,
    /// What the user is being asked about.
    undecided: RwSignal<Option<Arrival>>,
}

impl Arrivals {
    pub fn new(bench: Workbench, store: DocumentStore) -> Self {
        Self { bench, store, undecided: RwSignal::new(None) }
    }

    pub fn receive(self, arrival: Arrival) {
        let (open, new) = (Project::of(&self.bench.work.read_untracked().document), &arrival.project);
        // Tests meet their code, whichever came first.
        let completes = new.source.trim().is_empty() || open.source.trim().is_empty();
        let is_own = self.store.stored.get_untracked() != Stored::Never;
        let fits = || {
            *self.bench.screen.read_untracked() == Screen::Workbench && (completes || is_own) && open.is_related_to(new)
        };
        match arrival.wish {
            Destination::New => self.open(arrival),
            Destination::Fitting if !fits() => self.open(arrival),
            wish if (completes || wish == Destination::Open) && open.replaced_by(new).is_empty() => self.join(new),
            _ => self.undecided.set(Some(arrival)),
        }
    }

    fn open(self, Arrival { project, title, .. }: Arrival) {
        let first = project.written_files().into_iter().next().unwrap_or_default();
        let title = if title.is_empty() { first.name.trim_end_matches(".java").into() } else { title };
        let (mut document, mut selection) = (Document { title, ..Document::default() }, Selection::default());
        if !project.junit.is_empty() {
            selection.view = "run".into();
            selection.set_option(SHOWN_FILE, if first.is_test { "2" } else { "" });
        }
        project.put_into(&mut document);
        self.store.open_new(Work::new(document), selection);
    }

    fn join(self, new: &Project) {
        add_files(self.bench, new);
        if !self.bench.work.read_untracked().document.junit.is_empty() {
            self.bench.selection.write().view = "run".into();
        }
    }

    pub fn dialog(self) -> AnyView {
        let content = move || {
            let ((element, close), arrival) = (modal(), self.undecided.get().unwrap_or_default());
            let document = self.bench.document();
            let replaced = Project::of(&document).replaced_by(&arrival.project);
            let question = t!("project.where", title = title_or_untitled(&document.title));
            let (effect, action) = match replaced.len() {
                0 => (t!("project.adds"), t!("running.add")),
                _ => (t!("project.replaces", names = named(replaced)), t!("project.replace")),
            };
            let project = arrival.project.clone();
            let join = move || {
                close();
                self.join(&project);
            };
            let open = move || {
                close();
                self.open(arrival.clone());
            };
            view! {
                <dialog
                    node_ref=element
                    aria-label=question.clone()
                    on:close=move |_: web_sys::Event| self.undecided.set(None)
                >
                    <div class="stack">
                        <h2>{question.clone()}</h2>
                        <p class="muted">{effect}</p>
                        <div class="row">
                            {button("primary", action, join)} {button("button", t!("project.as-new"), open)}
                            {button("quiet", t!("cancel"), close)}
                        </div>
                    </div>
                </dialog>
            }
            .into_any()
        };
        when(move || self.undecided.read().is_some(), content)
    }
}

fn named(names: Vec<String>) -> String {
    let rest = if names.len() > MOST_NAMED { ", …" } else { "" };
    names[..names.len().min(MOST_NAMED)].join(", ") + rest
}

/// Puts files into the open document as one step that can be undone, and shows the first of them.
pub fn add_files(bench: Workbench, new: &Project) {
    let (open, files) = (Project::of(&bench.work.read_untracked().document), new.written_files());
    let (all, replaced) = (open.with(new), open.replaced_by(new));
    if all == open {
        return bench.tell(t!("project.unchanged"), Vec::new());
    }
    let first = all.files().iter().position(|file| files.first().is_some_and(|first| first.text == file.text));
    bench.edit("source", |document| all.put_into(document));
    bench.selection.update(|selection| {
        let number = first.filter(|&index| index > 0).map(|index| (index + 1).to_string());
        selection.set_option(SHOWN_FILE, &number.unwrap_or_default());
        if !new.junit.is_empty() && selection.option(TEST_SOURCE) == "model" {
            selection.set_option(TEST_SOURCE, "");
        }
    });
    let names = named(files.into_iter().map(|file| file.name).filter(|name| !name.is_empty()).collect());
    let text = match replaced.len() {
        0 if names.is_empty() => t!("project.added-code"),
        0 => t!("project.added", names = names),
        _ => t!("project.replaced", names = named(replaced)),
    };
    bench.tell_undoable(text, Vec::new());
}
