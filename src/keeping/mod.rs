//! Keeps the open document, the saved documents and the address bar in step.
//!
//! A link or an example is only looked at until its first edit, which makes it a new saved document; so opening one
//! never replaces the visitor's work. The address holds a link only while that link is true of what is shown.

pub mod address;
pub mod exports;
pub mod files;
mod paste;
pub mod shelf;

use crate::{
    exercises::{COURSE, Room},
    workbench::{Work, Workbench},
};
use gloo::{
    events::{EventListener, EventListenerOptions},
    timers::callback::Timeout,
};
use leptos::{prelude::*, task::spawn_local};
use partwise_document::{Document, Selection, link};
use partwise_kit::{browser, t, translated};
use partwise_message::Diagnostic;
use shelf::Saved;

const FIRST_EXAMPLE: &str = "triangle";
const SAVE_AFTER_MS: u32 = 250;

#[derive(Clone, Copy)]
pub struct Keeping {
    bench: Workbench,
    /// The open document's id among the saved ones; empty while it is not among them.
    pub id: RwSignal<String>,
    /// Whether storage has refused something.
    pub failing: RwSignal<bool>,
    /// The texts that this tab last read or wrote under `id`. If storage holds others, another tab has written.
    synced: StoredValue<(String, String)>,
    pending: StoredValue<Option<Timeout>, LocalStorage>,
    /// Where the screen last changed. Going back or forward between such entries keeps the document open.
    doorway: StoredValue<Option<Spot>>,
}

/// A link, an id, and how many documents have been opened and edits made.
type Spot = (String, Option<String>, [u64; 2]);

pub fn keeping() -> Keeping {
    expect_context()
}

impl Keeping {
    /// Opens what the address asks for, and follows every change from then on.
    pub fn start(bench: Workbench) -> Self {
        let (id, failing, synced, doorway) = Default::default();
        let keeping = Self { bench, id, failing, synced, doorway, pending: StoredValue::new_local(None) };
        keeping.follow_address();

        Effect::new(move || {
            if bench.edits.get() > 0 && !address::is_embedded() {
                untrack(|| keeping.adopt());
            }
        });
        Effect::watch(move || bench.selection.track(), move |_, _, _| untrack(|| keeping.reselect()), false);

        EventListener::new(&window(), "popstate", move |_| keeping.follow_address()).forget();
        EventListener::new(&document(), "visibilitychange", move |_| keeping.save_if_due()).forget();
        let may_prevent = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(&window(), "beforeunload", may_prevent, move |event| {
            keeping.save_if_due();
            if shelf::holds_unsaved() {
                event.prevent_default();
            }
        })
        .forget();
        keeping
    }

    fn follow_address(self) {
        self.save_if_due();
        let fragment = address::fragment();
        if fragment.starts_with(COURSE) {
            return self.bench.room.set(Some(Room::Course(fragment)));
        }
        let is_open = self.doorway.read_value().as_ref() == Some(&self.spot());
        if is_open {
            untrack(|| self.reselect())
        } else {
            self.open_address(&fragment)
        }
        let is_exercise = self.bench.work.read_untracked().document.exercise.is_some();
        self.bench.room.set(Room::of_screen(&address::screen(), is_exercise));
    }

    fn spot(self) -> Spot {
        (address::fragment(), address::id(), [self.bench.opened, self.bench.edits].map(|count| count.get_untracked()))
    }

    /// Shows the open document on another screen, as a step that Back takes back.
    pub fn enter(self, room: Option<Room>) {
        let (fragment, id) = self.place();
        address::replace(&fragment, &id);
        address::push(&fragment, &id, Room::screen(room.as_ref()));
        self.doorway.set_value(Some(self.spot()));
        self.bench.room.set(room);
    }

    fn open_address(self, fragment: &str) {
        let opened = link::read(fragment).and_then(|link| Ok((open(link.target)?, link.selection)));
        match opened {
            Ok((document, selection)) => {
                // A link that was shared from a saved document still stands for it, until that document changes.
                let text = document.to_toml();
                let is_same = |id: &String| {
                    shelf::read(id).is_some_and(|saved| saved.text == text && saved.unfinished.is_empty())
                };
                self.id.set(address::id().filter(is_same).unwrap_or_default());
                self.synced.set_value((text, String::new()));
                self.bench.open(Work::new(document), selection);
            }
            Err(problem) => {
                let noted = address::id().map(|id| shelf::read(&id).map(|saved| (id, saved)));
                match noted.unwrap_or_else(|| shelf::list().into_iter().next()) {
                    Some((id, saved)) => self.show_saved(id, saved),
                    None => {
                        let document = open(link::Target::Example(FIRST_EXAMPLE.into()))
                            .expect("the built-in examples are tested");
                        self.id.set(String::new());
                        self.bench.open(Work::new(document), Selection::default());
                    }
                }
                address::replace("", &self.id.read_untracked());
                if !fragment.is_empty() {
                    self.bench.complain(&problem);
                }
            }
        }
    }

    /// Opens an unedited example again, in the language now spoken.
    pub fn retranslate(self) {
        let is_example = address::fragment().starts_with("example=") || address::fragment().is_empty();
        if is_example && self.bench.edits.get_untracked() == 0 && self.id.read_untracked().is_empty() {
            let selection = self.bench.selection.get_untracked();
            self.doorway.set_value(None);
            self.follow_address();
            self.bench.selection.set(selection);
        }
    }

    fn show_saved(self, id: String, saved: Saved) {
        let mut work = Work::new(Document::default()).with_text(&saved.text);
        if !saved.unfinished.is_empty() {
            work = work.with_text(&saved.unfinished);
        }
        self.id.set(id);
        self.synced.set_value((saved.text, saved.unfinished));
        self.bench.open(work, Selection::from_query(&saved.selection).unwrap_or_default());
    }

    /// The link and the id that [`go`](Self::go) takes to come back here.
    pub fn place(self) -> (String, String) {
        (address::fragment(), self.id.get_untracked())
    }

    pub fn go(self, fragment: &str, id: &str) {
        address::push(fragment, id, "");
        self.doorway.set_value(None);
        self.follow_address();
    }

    pub fn open_saved(self, id: &str) {
        self.go("", id);
    }

    pub fn open_example(self, name: &str, view: &str) {
        self.go(&link::write_example(name, &Selection { view: view.into(), ..Selection::default() }), "");
    }

    pub fn open_link(self, link: &str) {
        self.go(link.split_once('#').map_or(link, |(_, fragment)| fragment), "");
    }

    /// Opens work that is saved nowhere yet, and saves it unless it is blank.
    pub fn open_new(self, work: Work, selection: Selection) {
        self.save_if_due();
        let is_blank = work == Work::new(Document::default());
        address::push("", "", "");
        self.id.set(String::new());
        self.bench.open(work, selection);
        if !is_blank {
            self.adopt();
        }
    }

    /// Deletes a saved document. If it is the open one, it stays on the page and its next edit saves it again.
    pub fn delete(self, id: &str) {
        self.save_if_due();
        shelf::remove(id);
        if *self.id.read_untracked() == id {
            self.id.set(String::new());
        }
        self.failing.set(shelf::holds_unsaved());
    }

    /// Makes the open document, which has just changed, one of the visitor's own.
    fn adopt(self) {
        if self.id.read_untracked().is_empty() {
            self.id.set(shelf::new_id());
            self.save();
        } else {
            self.save_soon();
        }
        let id = self.id.get_untracked();
        if !address::fragment().is_empty() {
            address::push("", &id, &address::screen());
        } else if address::id().as_ref() != Some(&id) {
            address::replace("", &id);
        }
    }

    fn reselect(self) {
        let id = self.id.get_untracked();
        if let Some(target) = address::fragment().split('&').next().filter(|target| !target.is_empty()) {
            address::replace(&[target, &self.bench.selection.read_untracked().to_query()].concat(), &id);
        }
        if !id.is_empty() {
            self.save_soon();
        }
    }

    fn save_soon(self) {
        if self.pending.read_value().is_none() {
            self.pending.set_value(Some(Timeout::new(SAVE_AFTER_MS, move || self.save_if_due())));
        }
    }

    pub fn save_if_due(self) {
        if self.pending.write_value().take().is_some() {
            self.save();
        }
    }

    fn save(self) {
        let work = self.bench.work.get_untracked();
        let texts = (work.document.to_toml(), work.unreadable.as_ref().map(|_| work.text()).unwrap_or_default());
        let is_edited = texts != *self.synced.read_value();
        let stored = shelf::read(&self.id.read_untracked());
        let mut changed = js_sys::Date::now();
        match stored {
            Some(stored) if (&stored.text, &stored.unfinished) == (&texts.0, &texts.1) => changed = stored.changed,
            Some(stored) if (stored.text.clone(), stored.unfinished.clone()) != *self.synced.read_value() => {
                if !is_edited {
                    return;
                }
                self.id.set(shelf::new_id());
                address::replace(&address::fragment(), &self.id.read_untracked());
                self.bench.tell(t!("saving.forked"), Vec::new());
            }
            _ => {}
        }
        self.synced.set_value(texts.clone());
        let (title, selection) = (work.document.title.clone(), self.bench.selection.read_untracked().to_query());
        shelf::write(
            &self.id.read_untracked(),
            Saved { title, changed, text: texts.0, unfinished: texts.1, selection },
        );
        self.failing.set(shelf::holds_unsaved());
    }

    /// What follows the `#` in a link to what is on show.
    pub fn link(self) -> Result<String, Diagnostic> {
        let work = self.bench.work.get();
        work.unreadable.map_or_else(|| link::write(&work.document, &self.bench.selection.read()), Err)
    }

    /// Puts the link in the address bar and on the clipboard.
    pub fn share(self) {
        self.save_if_due();
        let fragment = match untrack(|| self.link()) {
            Ok(fragment) => fragment,
            Err(problem) => return self.bench.complain(&problem),
        };
        address::replace(&fragment, &self.id.read_untracked());
        let copied = browser::copy(&browser::address_with(&fragment));
        spawn_local(async move {
            self.bench.tell(if copied.await { t!("share.copied") } else { t!("share.in-address") }, Vec::new());
        });
    }
}

fn open(target: link::Target) -> Result<Document, Diagnostic> {
    let is_built_in = matches!(target, link::Target::Example(_));
    target.open().map(|document| if is_built_in { translated(document) } else { document })
}
