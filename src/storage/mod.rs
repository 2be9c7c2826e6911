//! Keeps the open document, the saved documents and the address bar in step.
//!
//! A link or an example is only looked at until its first edit, which makes it a new saved document; so opening one
//! never replaces the visitor's work. The address holds a link only while that link is true of what is shown.
//!
//! A document has its id before it is saved, so that drafts can belong to it from the start.

mod address;
mod backup;
mod chosen;
mod exports;
mod files;
mod hand_ins;
mod java;
mod paste;
pub mod progress;
pub mod saved;
mod saving;
pub mod settings;

pub use address::is_embedded;
pub use chosen::NamedBytes;
pub use exports::{exports, file_name, title_or_untitled};
pub use files::{Files, files};
pub use java::add_files;
pub use saving::Stored;

use crate::browser;
use crate::i18n::{t, translated};
use crate::state::{COURSE, Screen, Work, Workbench};
use crate::widgets::finish_typing;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use partwise_document::{Document, Selection};
use partwise_formats::{link, sheet, toml};
use partwise_message::Diagnostic;
use saved::SavedDocument;

const FIRST_EXAMPLE: &str = "triangle";

#[derive(Clone, Copy)]
pub struct DocumentStore {
    bench: Workbench,
    /// Names the open document: among the saved ones, or as it will be named there after its first edit.
    pub id: RwSignal<String>,
    pub stored: RwSignal<Stored>,
    /// Whether storage has refused something.
    pub failing: RwSignal<bool>,
    /// The texts that this tab last read or wrote under `id`. If storage holds others, another tab has written.
    synced: StoredValue<(String, String)>,
    /// The workbench's count of edits when it was last looked at for saving.
    seen_edits: StoredValue<u64>,
    /// Saves when it runs out.
    pending: StoredValue<Option<Timeout>, LocalStorage>,
    /// The link that the address last held for the open document, or nothing.
    shown_link: StoredValue<String>,
    /// The position at which the screen last changed. Back or Forward to an entry with the same position changes only
    /// the screen, and does not open the document again.
    screen_changed_at: StoredValue<Option<Position>>,
}

/// A link, an id, and how many documents have been opened and edits made.
type Position = (String, Option<String>, [u64; 2]);

pub fn store() -> DocumentStore {
    expect_context()
}

impl DocumentStore {
    /// Opens what the address asks for, and follows every change from then on.
    pub fn start(bench: Workbench) -> Self {
        let (id, stored, failing, synced, seen_edits, shown_link, screen_changed_at) = Default::default();
        let store = Self {
            bench,
            id,
            stored,
            failing,
            synced,
            seen_edits,
            shown_link,
            screen_changed_at,
            pending: StoredValue::new_local(None),
        };
        store.follow_address();

        Effect::new(move || {
            bench.edits.track();
            untrack(|| store.save_if_edited());
        });
        Effect::new(move || {
            if *bench.screen.read() != Screen::Workbench {
                saved::ask_to_persist();
            }
        });
        Effect::watch(move || bench.selection.track(), move |_, _, _| untrack(|| store.record_selection()), false);

        EventListener::new(&window(), "popstate", move |_| {
            address::forget_refused();
            store.follow_address();
        })
        .forget();
        EventListener::new(&window(), "storage", move |_| store.check_storage()).forget();
        // A page that was frozen has missed what other tabs did.
        EventListener::new(&document(), "visibilitychange", move |_| store.check_storage()).forget();
        // Safari on a phone sends no `beforeunload`.
        EventListener::new(&window(), "pagehide", move |_| store.save_all()).forget();
        let may_prevent = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(&window(), "beforeunload", may_prevent, move |event| {
            store.save_all();
            if saved::holds_unsaved()
                || (store.stored.get_untracked() == Stored::Deleted && address::fragment().is_empty())
            {
                event.prevent_default();
            }
        })
        .forget();
        store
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
            return self.bench.screen.set(Screen::Course(fragment));
        }
        let is_open = self.screen_changed_at.read_value().as_ref() == Some(&self.position());
        if is_open {
            untrack(|| self.record_selection())
        } else {
            self.open_address(&fragment)
        }
        let screen = Screen::named(&address::screen(), &self.bench.work.read_untracked().document);
        self.bench.screen.set(screen);
    }

    fn position(self) -> Position {
        (address::fragment(), address::id(), [self.bench.opened, self.bench.edits].map(|count| count.get_untracked()))
    }

    /// Shows the open document on another screen, as a step that Back takes back.
    pub fn show_screen(self, screen: Screen) {
        let has_no_model = self.bench.work.read_untracked().document.sheet.is_some() && screen == Screen::Workbench;
        // The visit began at the course, or at a sheet.
        if self.bench.opened.get_untracked() == 0 || has_no_model {
            self.save_all();
            let latest = saved::documents().into_iter().find(|(_, it)| Screen::first_of(it) == Screen::Workbench);
            address::push("", &latest.map(|(id, _)| id).unwrap_or_default(), "");
            self.open_address("");
            return self.bench.screen.set(screen);
        }
        let fragment = self.shown_link.get_value();
        address::push(&fragment, &self.id.read_untracked(), screen.name());
        self.record_address(&fragment);
        self.screen_changed_at.set_value(Some(self.position()));
        self.bench.screen.set(screen);
    }

    fn open_address(self, fragment: &str) {
        let opened = link::read(fragment).and_then(|link| self.show_link(link));
        let Err(problem) = opened else { return self.record_address(fragment) };
        let noted = address::id().map(|id| saved::read(&id).map(|saved| (id, saved)));
        let selection = address::selection().and_then(|query| link::read_query(&query));
        match noted.unwrap_or_else(|| saved::list().into_iter().next()) {
            Some((id, saved)) => self.show_saved(id, saved, selection),
            None => {
                let target = link::Target::Example(FIRST_EXAMPLE.into());
                let selection =
                    selection.filter(|_| address::id().is_some_and(|id| id.starts_with(&id_prefix(&target))));
                let link = link::Link { target, selection: selection.unwrap_or_default() };
                self.show_link(link).expect("the built-in examples are tested");
            }
        }
        self.record_address("");
        if !fragment.is_empty() {
            self.bench.show_error(&problem);
        }
    }

    fn show_link(self, link::Link { target, selection }: link::Link) -> Result<(), Diagnostic> {
        let (prefix, is_built_in) = (id_prefix(&target), matches!(target, link::Target::Example(_)));
        let document = target.open().map(|document| if is_built_in { translated(document) } else { document })?;
        // A link that was shared from a document still stands for it, until that document changes.
        let texts = (toml::write(&document), String::new());
        let is_same = |id: &String| match saved::read(id) {
            Some(saved) => saved.texts() == texts,
            None => !id.is_empty() && (!is_built_in || id.starts_with(&prefix)),
        };
        let id = address::id().filter(is_same).unwrap_or_else(|| saved::unused_id(&prefix));
        self.bench.open(Work::new(document), selection);
        self.track(id, texts);
        Ok(())
    }

    /// Opens an unedited example again, in the language just chosen.
    pub fn retranslate(self) {
        let is_example = address::fragment().starts_with("example=") || address::fragment().is_empty();
        if is_example && self.bench.edits.get_untracked() == 0 && self.stored.get_untracked() == Stored::Never {
            let selection = self.bench.selection.get_untracked();
            self.screen_changed_at.set_value(None);
            self.follow_address();
            self.bench.selection.set(selection);
        }
    }

    fn show_saved(self, id: String, saved: SavedDocument, selection: Option<Selection>) {
        let mut work = Work::new(Document::default()).with_text(&saved.text);
        if !saved.unfinished.is_empty() {
            work = work.with_text(&saved.unfinished);
        }
        self.bench.open(work, selection.or_else(|| link::read_query(&saved.selection)).unwrap_or_default());
        self.track(id, saved.texts());
    }

    /// Makes this entry of the browser's history stand for what is on show.
    fn record_address(self, fragment: &str) {
        if !fragment.starts_with(COURSE) {
            self.shown_link.set_value(fragment.into());
        }
        address::replace(
            fragment,
            &self.id.read_untracked(),
            &link::write_query(&self.bench.selection.read_untracked()),
        );
    }

    pub fn go(self, fragment: &str, id: &str) {
        self.save_all();
        address::push(fragment, id, "");
        self.screen_changed_at.set_value(None);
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
        let (id, is_blank) = (saved::new_id(), work == Work::new(Document::default()));
        address::push("", &id, "");
        self.bench.open(work, selection);
        self.track(id, Default::default());
        self.record_address("");
        if !is_blank {
            self.save();
        }
    }

    /// If the open document has been edited, saves it as one of the visitor's own and takes its link out of the
    /// address.
    fn save_if_edited(self) {
        if !self.take_edits() {
            return;
        }
        if !address::fragment().is_empty() {
            address::push("", &self.id.read_untracked(), &address::screen());
            self.record_address("");
        }
        self.save_edit();
    }

    /// Whether there are edits to save that have not been asked about before.
    fn take_edits(self) -> bool {
        let edits = self.bench.edits.get_untracked();
        std::mem::replace(&mut *self.seen_edits.write_value(), edits) != edits && !address::is_embedded()
    }

    /// Saves at once, with the text that is being typed.
    pub fn save_all(self) {
        finish_typing();
        self.save_if_edited();
        self.save_if_due();
    }

    /// Puts a changed selection into the address and the saved document.
    fn record_selection(self) {
        let query = link::write_query(&self.bench.selection.read_untracked());
        match address::fragment().split('&').next().filter(|target| !target.is_empty()) {
            Some(target) => self.record_address(&[target, &query].concat()),
            None => self.record_address(""),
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
            Err(problem) => return self.bench.show_error(&problem),
        };
        self.record_address(&fragment);
        let done = if address::is_recorded() { t!("share.copied") } else { t!("share.only-copied") };
        self.bench.copy(browser::address_with(&fragment), done);
    }
}

/// How the ids of a link's documents start. It is the same for every opening of the link, so that its drafts
/// are found again.
fn id_prefix(target: &link::Target) -> String {
    let text = match target {
        link::Target::Example(name) => name.clone(),
        link::Target::Document(document) => toml::write(document),
    };
    format!("{:016x}", sheet::fingerprint(&text))
}
