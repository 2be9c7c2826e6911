//! Files and pasted text on their way in.

use super::chosen::Chosen;
use super::hand_ins::HandIns;
use super::java::{Arrival, Arrivals, Destination};
use super::paste::{Pasted, Purpose, paste_dialog};
use super::{DocumentStore, store};
use crate::browser;
use crate::i18n::{say, t};
use crate::state::{Derived, Work, Workbench, derived, shows_kept, workbench};
use gloo::file::callbacks::{FileReader, read_as_text};
use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos::{ev, html};
use partwise_document::{Document, Selection};
use partwise_formats::import::{Content, Expected, Hints, Import, Kind, import};
use partwise_formats::project::Project;
use partwise_formats::table::ReadSuite;
use partwise_message::{Diagnostic, msg};
use partwise_suites::CheckedRows;
use partwise_workers::tables::Request;
use web_sys::Blob;

const MAX_FILE_BYTES: u32 = partwise_document::limits::MAX_TEXT_BYTES as u32;

#[derive(Clone, Copy)]
pub struct Files {
    bench: Workbench,
    store: DocumentStore,
    derived: Derived,
    chooser: NodeRef<html::Input>,
    arrivals: Arrivals,
    /// Where the Java that is being chosen is to go.
    destination: StoredValue<Destination>,
    /// Reading stops when this is dropped.
    reader: StoredValue<Option<FileReader>, LocalStorage>,
    /// The text in the paste dialog, while that is open.
    pasted: RwSignal<Option<Pasted>>,
    pub hand_ins: HandIns,
}

pub fn files() -> Files {
    expect_context()
}

impl Files {
    /// From now on a file dropped on the page, or a model pasted outside any field, is opened.
    pub fn start() -> Self {
        let ((chooser, destination, pasted), reader) = (Default::default(), StoredValue::new_local(None));
        let (bench, store) = (workbench(), store());
        let (arrivals, hand_ins) = (Arrivals::new(bench, store), HandIns::new(bench, store));
        let files = Self { bench, store, derived: derived(), chooser, arrivals, destination, reader, pasted, hand_ins };
        let holds_files = |event: &web_sys::DragEvent| {
            event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0))
        };
        window_event_listener(ev::dragover, move |event| {
            if holds_files(&event) {
                event.prevent_default();
            }
        });
        window_event_listener(ev::drop, move |event| {
            if holds_files(&event) {
                event.prevent_default();
                files.destination.set_value(Destination::Fitting);
                event.data_transfer().iter().for_each(|data| files.open_files(Chosen::dropped(data)));
            }
        });
        window_event_listener(ev::paste, move |event| {
            let text = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
            // The source editor has replaced the event's target by now, so that is no longer inside it.
            if !text.trim().is_empty()
                && !event.default_prevented()
                && browser::closest(&event, "input, textarea, [contenteditable], dialog").is_none()
            {
                files.take(Pasted { is_stray: true, ..Pasted::new(Purpose::Model, text) });
            }
        });
        files
    }

    pub fn view(self) -> AnyView {
        let chosen = move |input: web_sys::HtmlInputElement| {
            self.open_files(Chosen::listed(input.files()));
            input.set_value("");
        };
        view! {
            <input
                type="file"
                multiple
                hidden
                node_ref=self.chooser
                on:change:target=move |event| chosen(event.target())
            />
            {paste_dialog(
                self.pasted,
                Callback::new(move |pasted| self.take(pasted)),
                Callback::new(move |()| self.choose()),
            )}
            {self.arrivals.dialog()}
        }
        .into_any()
    }

    pub fn choose(self) {
        self.show_chooser(Destination::Fitting, false);
    }

    pub fn choose_folder(self) {
        self.show_chooser(Destination::Fitting, true);
    }

    /// Java that is chosen joins the open document.
    pub fn choose_to_add(self) {
        self.show_chooser(Destination::Open, false);
    }

    fn show_chooser(self, destination: Destination, of_folder: bool) {
        self.destination.set_value(destination);
        if let Some(chooser) = self.chooser.get_untracked() {
            chooser.set_webkitdirectory(of_folder);
            chooser.click();
        }
    }

    pub fn ask_for_model(self) {
        self.pasted.set(Some(Pasted::new(Purpose::Model, String::new())));
    }

    pub fn ask_for_java(self) {
        self.pasted.set(Some(Pasted::new(Purpose::Java, String::new())));
    }

    pub fn ask_for_tests(self) {
        self.pasted.set(Some(Pasted::new(Purpose::Tests, String::new())));
    }

    fn open_files(self, chosen: Chosen) {
        let Some(chosen) = self.hand_ins.take(chosen) else { return };
        let Some(file) = chosen.single() else { return self.open_project(chosen) };
        let (name, refuse) = (file.name(), move |message| self.bench.show_error(&Diagnostic::error(message)));
        if file.size() > f64::from(MAX_FILE_BYTES) {
            return refuse(msg!("open.too-large", name = name, limit = MAX_FILE_BYTES));
        }
        self.reader.set_value(Some(read_as_text(&Blob::from(file).into(), move |text| match text {
            Err(_) => refuse(msg!("open.unreadable", name = name)),
            Ok(text) if text.contains('\0') => refuse(msg!("open.not-text", name = name)),
            Ok(text) if text.contains(char::REPLACEMENT_CHARACTER) => refuse(msg!("open.not-utf8", name = name)),
            Ok(text) => self.open_file(&name, text),
        })));
    }

    fn open_project(self, chosen: Chosen) {
        if chosen.is_empty() {
            return;
        }
        spawn_local(async move {
            let (title, wish) = (chosen.title(), self.destination.get_value());
            self.pasted.set(None);
            match chosen.read_project().await {
                Err(problem) => self.bench.show_error(&problem),
                Ok(files) => self.derived.ask_or_show_error("read", &Request::ReadProject(files), move |project| {
                    self.arrivals.receive(Arrival { project, title: title.clone(), wish })
                }),
            }
        });
    }

    /// Pasted code without tests is a new document, unless tests are waiting for it.
    fn open_java(self, Pasted { purpose, text, title, .. }: Pasted) {
        let (project, is_file) = (Project::pasted(&text), !title.is_empty());
        let is_for_new =
            self.pasted.read_untracked().as_ref().map_or(purpose, |dialog| dialog.purpose) == Purpose::Java;
        let wish = match is_file {
            _ if is_for_new => Destination::New,
            true => self.destination.get_value(),
            false if project.junit.is_empty() && self.bench.has_source.get_untracked() => Destination::New,
            false => Destination::Fitting,
        };
        self.pasted.set(None);
        self.arrivals.receive(Arrival { project, title, wish });
    }

    fn open_file(self, name: &str, text: String) {
        let (title, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let wants_tests = self.pasted.read_untracked().as_ref().is_some_and(|pasted| pasted.purpose == Purpose::Tests);
        let expected = if wants_tests { Expected::Suite } else { Expected::Anything };
        let pasted = Pasted { title: title.into(), ..Pasted::new(Purpose::Model, text) };
        self.open_text(pasted, Hints { extension: extension.into(), expected, separator: None });
    }

    /// Text that cannot be read opens all the same, in the text view with its error.
    fn open_document(self, text: &str) {
        self.pasted.set(None);
        self.store.open_new(Work::new(Document::default()).with_text(text), Selection::default());
    }

    /// Reads what was pasted. If that fails, the dialog shows the text with its problems.
    fn take(self, pasted: Pasted) {
        let hints = Hints { separator: pasted.separator, ..Hints::default() };
        match pasted.purpose {
            Purpose::Model | Purpose::Java => self.open_text(pasted, hints),
            Purpose::Tests => self.take_tests(pasted),
        }
    }

    fn open_text(self, pasted: Pasted, hints: Hints) {
        match Kind::of(&pasted.text, &hints) {
            Kind::Document => self.open_document(&pasted.text),
            Kind::Backup => self.restore(&pasted.text),
            Kind::HandIn => {
                self.pasted.set(None);
                self.hand_ins.open(pasted.text);
            }
            Kind::Link => {
                self.pasted.set(None);
                self.store.open_link(&pasted.text.split_whitespace().collect::<String>());
            }
            Kind::Suite => self.take_tests(Pasted::new(Purpose::Tests, pasted.text)),
            // A large model would hold up the page.
            Kind::Model | Kind::Unknown => {
                let request = Request::Import(pasted.text.clone(), hints);
                self.derived.ask("read", &request, move |answer: Result<Import, _>| match answer {
                    Ok(import) => self.open_import(pasted.clone(), import),
                    Err(problem) => self.refuse(pasted.clone(), vec![problem]),
                });
            }
            Kind::Java => self.open_java(pasted),
            Kind::Table | Kind::Unsupported => {
                let import = import(&pasted.text, &hints);
                self.open_import(pasted, import);
            }
        }
    }

    fn refuse(self, pasted: Pasted, problems: Vec<Diagnostic>) {
        self.pasted.set(Some(Pasted { problems, is_stray: false, ..pasted }));
    }

    fn restore(self, text: &str) {
        self.pasted.set(None);
        self.store.restore(text);
    }

    fn open_import(self, pasted: Pasted, Import { kind, format, content }: Import) {
        let Ok(Content::Document { mut document, warnings }) = content else {
            return self.refuse(pasted, content.err().into_iter().flatten().map(with_advice).collect());
        };
        // Ctrl+V may have been meant for something else, and much that has a colon is a valid model.
        let characteristics = document.models.iter().flat_map(|model| &model.characteristics);
        let is_clearly_model = kind == Kind::Model && characteristics.filter(|each| each.blocks.len() > 1).count() > 1;
        if pasted.is_stray && !is_clearly_model {
            return self.refuse(pasted, warnings);
        }
        if document.title.is_empty() {
            document.title = pasted.title;
        }
        self.pasted.set(None);
        self.store.open_new(Work::new(*document), Selection::default());
        let detail = |warning: &Diagnostic| match warning.place.span.map(|span| span.line_column(&pasted.text)) {
            Some((line, _)) => t!("open.in-line", line = line, problem = (*warning.message).clone()),
            None => say(&warning.message),
        };
        self.bench.tell(t!("open.model-read", format = format), warnings.iter().map(detail).collect());
    }

    fn take_tests(self, pasted: Pasted) {
        let model = self.bench.model.get_untracked();
        let request = Request::ReadSuite(partwise_document::Model::clone(&model), pasted.text.clone());
        self.derived.ask("read", &request, move |answer: Result<Result<ReadSuite, Diagnostic>, _>| {
            match answer.flatten() {
                Err(problem) => self.pasted.set(Some(Pasted { problems: vec![problem], ..pasted.clone() })),
                Ok(suite) => {
                    let rows = suite.rows.iter().map(|row| row.names(&model)).collect();
                    self.keep(pasted.clone(), rows, suite.problems);
                }
            }
        });
    }

    /// Keeps those of the rows that the model allows, and says what became of each.
    fn keep(self, pasted: Pasted, rows: Vec<Vec<String>>, warnings: Vec<Diagnostic>) {
        const MOST_REASONS: usize = 20;
        let request = Request::CheckRowsToKeep(self.derived.constrained(), rows);
        self.derived.ask("read", &request, move |answer: Result<Result<CheckedRows, Diagnostic>, _>| {
            let CheckedRows { new, repeated, refused } = answer
                .flatten()
                .unwrap_or_else(|problem| CheckedRows { refused: vec![problem], ..CheckedRows::default() });
            if new.is_empty() && repeated == 0 && !refused.is_empty() {
                return self.pasted.set(Some(Pasted { problems: refused, ..pasted.clone() }));
            }
            self.pasted.set(None);
            let mut details = Vec::new();
            details.extend((repeated > 0).then(|| t!("kept.repeated", count = repeated)));
            details.extend((!refused.is_empty()).then(|| t!("kept.refused", count = refused.len())));
            details.extend(refused.iter().take(MOST_REASONS).chain(&warnings).map(|problem| say(&problem.message)));
            details.extend((!shows_kept(&self.bench.selection.read_untracked())).then(|| t!("kept.explanation")));
            match new.len() {
                0 => self.bench.tell(t!("kept.none-added"), details),
                count => {
                    self.bench.edit_model("", |model| model.kept.extend(new));
                    self.bench.tell_undoable(t!("kept.added", count = count), details);
                }
            }
        });
    }
}

/// Adds to a refusal what to do on the page.
fn with_advice(problem: Diagnostic) -> Diagnostic {
    match &*problem.message.code {
        "open.foreign" | "open.unknown" => problem.hint(msg!("open.readable")),
        "open.table" => problem.hint(msg!("open.table.hint", menu = msg!("kept.menu"), item = msg!("kept.paste"))),
        _ => problem,
    }
}
