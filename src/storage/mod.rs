//! Keeps the open document, the saved documents and the address bar in step.
//!
//! A link or an example is only looked at until its first edit, which makes it a new saved document; so opening one
//! never replaces the visitor's work. The address holds a link only while that link is true of what is shown.
//!
//! A document has its id before it is saved, so that drafts can belong to it from the start.

pub mod address;
mod backup;
pub mod exports;
pub mod files;
mod paste;
mod progress;
mod saving;
pub mod shelf;

pub use saving::Stored;

use crate::exercises::{COURSE, Room};
use crate::workbench::{Work, Workbench};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use leptos::task::spawn_local;
use partwise_document::{Document, Selection};
use partwise_formats::{link, toml};
use partwise_kit::{browser, finish_typing, t, translated};
use partwise_message::Diagnostic;
use shelf::Saved;

const FIRST_EXAMPLE: &str = "triangle";

#[derive(Clone, Copy)]
pub struct Keeping {
    bench: Workbench,
    /// Names the open document: among the saved ones, or as it will be named there after its first edit.
    pub id: RwSignal<String>,
    pub stored: RwSignal<Stored>,
    /// Whether storage has refused something.
    pub failing: RwSignal<bool>,
    /// The texts that this tab last read or wrote under `id`. If storage holds others, another tab has written.
    synced: StoredValue<(String, String)>,
    /// How many of the edits have been taken care of.
    adopted: StoredValue<u64>,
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
        let (id, stored, failing, synced, adopted, doorway) = Default::default();
        let keeping =
            Self { bench, id, stored, failing, synced, adopted, doorway, pending: StoredValue::new_local(None) };
        keeping.follow_address();

        Effect::new(move || {
            bench.edits.track();
            untrack(|| keeping.adopt());
        });
        Effect::new(move || bench.room.read().iter().for_each(|_| shelf::ask_to_persist()));
        Effect::watch(move || bench.selection.track(), move |_, _, _| untrack(|| keeping.reselect()), false);

        EventListener::new(&window(), "popstate", move |_| keeping.follow_address()).forget();
        EventListener::new(&window(), "storage", move |_| keeping.look_again()).forget();
        // A page that was frozen has missed what other tabs did.
        EventListener::new(&document(), "visibilitychange", move |_| keeping.look_again()).forget();
        // Safari on a phone sends no `beforeunload`.
        EventListener::new(&window(), "pagehide", move |_| keeping.save_all()).forget();
        let may_prevent = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(&window(), "beforeunload", may_prevent, move |event| {
            keeping.save_all();
            if shelf::holds_unsaved()
                || (keeping.stored.get_untracked() == Stored::Deleted && address::fragment().is_empty())
            {
                event.prevent_default();
            }
        })
        .forget();
        keeping
    }

    fn follow_address(self) {
        // After Back the address is already another entry's, and must not be touched.
        finish_typing();
        if self.take_edits() {
            self.save();
        }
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
        address::push(&fragment, &id, Room::screen(room.as_ref()));
        self.note(&fragment);
        self.doorway.set_value(Some(self.spot()));
        self.bench.room.set(room);
    }

    fn open_address(self, fragment: &str) {
        let opened = link::read(fragment).and_then(|link| self.show_link(link));
        let Err(problem) = opened else { return self.note(fragment) };
        let noted = address::id().map(|id| shelf::read(&id).map(|saved| (id, saved)));
        let selection = address::selection().and_then(|query| link::read_query(&query));
        match noted.unwrap_or_else(|| shelf::list().into_iter().next()) {
            Some((id, saved)) => self.show_saved(id, saved, selection),
            None => {
                let target = link::Target::Example(FIRST_EXAMPLE.into());
                let selection = selection.filter(|_| address::id().is_some_and(|id| id.starts_with(&source(&target))));
                let link = link::Link { target, selection: selection.unwrap_or_default() };
                self.show_link(link).expect("the built-in examples are tested");
            }
        }
        self.note("");
        if !fragment.is_empty() {
            self.bench.complain(&problem);
        }
    }

    fn show_link(self, link::Link { target, selection }: link::Link) -> Result<(), Diagnostic> {
        let (source, is_built_in) = (source(&target), matches!(target, link::Target::Example(_)));
        let document = target.open().map(|document| if is_built_in { translated(document) } else { document })?;
        // A link that was shared from a document still stands for it, until that document changes.
        let texts = (toml::write(&document), String::new());
        let is_same = |id: &String| match shelf::read(id) {
            Some(saved) => saved.texts() == texts,
            None => !id.is_empty() && (!is_built_in || id.starts_with(&source)),
        };
        let id = address::id().filter(is_same).unwrap_or_else(|| shelf::unused_id(&source));
        self.bench.open(Work::new(document), selection);
        self.take_up(id, texts);
        Ok(())
    }

    /// Opens an unedited example again, in the language now spoken.
    pub fn retranslate(self) {
        let is_example = address::fragment().starts_with("example=") || address::fragment().is_empty();
        if is_example && self.bench.edits.get_untracked() == 0 && self.stored.get_untracked() == Stored::Never {
            let selection = self.bench.selection.get_untracked();
            self.doorway.set_value(None);
            self.follow_address();
            self.bench.selection.set(selection);
        }
    }

    fn show_saved(self, id: String, saved: Saved, selection: Option<Selection>) {
        let mut work = Work::new(Document::default()).with_text(&saved.text);
        if !saved.unfinished.is_empty() {
            work = work.with_text(&saved.unfinished);
        }
        self.bench.open(work, selection.or_else(|| link::read_query(&saved.selection)).unwrap_or_default());
        self.take_up(id, saved.texts());
    }

    /// Makes this entry of the browser's history stand for what is on show.
    fn note(self, fragment: &str) {
        address::replace(
            fragment,
            &self.id.read_untracked(),
            &partwise_formats::link::write_query(&self.bench.selection.read_untracked()),
        );
    }

    /// The link and the id that [`go`](Self::go) takes to come back here.
    pub fn place(self) -> (String, String) {
        (address::fragment(), self.id.get_untracked())
    }

    pub fn go(self, fragment: &str, id: &str) {
        self.save_all();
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
        self.save_all();
        let (id, is_blank) = (shelf::new_id(), work == Work::new(Document::default()));
        address::push("", &id, "");
        self.bench.open(work, selection);
        self.take_up(id, Default::default());
        if !is_blank {
            self.save();
        }
    }

    /// Makes the open document one of the visitor's own, if it has changed.
    fn adopt(self) {
        if !self.take_edits() {
            return;
        }
        if !address::fragment().is_empty() {
            address::push("", &self.id.read_untracked(), &address::screen());
            self.note("");
        }
        self.save_edit();
    }

    /// Whether there are edits to save that have not been asked about before.
    fn take_edits(self) -> bool {
        let edits = self.bench.edits.get_untracked();
        std::mem::replace(&mut *self.adopted.write_value(), edits) != edits && !address::is_embedded()
    }

    /// Saves at once, with the text that is being typed.
    pub fn save_all(self) {
        finish_typing();
        self.adopt();
        self.save_if_due();
    }

    fn reselect(self) {
        let query = partwise_formats::link::write_query(&self.bench.selection.read_untracked());
        match address::fragment().split('&').next().filter(|target| !target.is_empty()) {
            Some(target) => self.note(&[target, &query].concat()),
            None => self.note(""),
        }
        if self.stored.get_untracked() == Stored::Saved {
            self.save_soon();
        }
    }

    /// What follows the `#` in a link to what is on show.
    pub fn link(self) -> Result<String, Diagnostic> {
        let work = self.bench.work.get();
        work.unreadable.map_or_else(|| link::write(&work.document, &self.bench.selection.read()), Err)
    }

    /// Puts the link in the address bar and on the clipboard.
    pub fn share(self) {
        self.save_all();
        let fragment = match untrack(|| self.link()) {
            Ok(fragment) => fragment,
            Err(problem) => return self.bench.complain(&problem),
        };
        self.note(&fragment);
        let copied = browser::copy(&browser::address_with(&fragment));
        spawn_local(async move {
            self.bench.tell(if copied.await { t!("share.copied") } else { t!("share.in-address") }, Vec::new());
        });
    }
}

/// The same for every opening of one link, so that its drafts are found again.
fn source(target: &link::Target) -> String {
    let text = match target {
        link::Target::Example(name) => name.clone(),
        link::Target::Document(document) => toml::write(&document),
    };
    // FNV-1a, which unlike the library's hashes stays the same in every release.
    let hash = text
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{hash:016x}")
}
