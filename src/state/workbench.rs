//! The page's state: one document, what of it is being looked at, and the way to change either.

use super::screen::Screen;
use crate::browser;
use crate::i18n::{say, t};
use crate::reactive::{memo, set_if_new, steady};
use crate::widgets::{Typing, finish_typing};
use leptos::prelude::*;
use leptos::task::spawn_local;
use partwise_document::{Document, Model, Selection, Undo};
use partwise_formats::toml;
use partwise_message::{Diagnostic, msg};
use std::sync::Arc;

/// What undo goes back to, and what autosave keeps.
#[derive(Clone, Default, PartialEq)]
pub struct Work {
    /// Has at least one model.
    pub document: Arc<Document>,
    /// The document's text as the user typed it, until the form next changes the document.
    pub typed: Option<Arc<str>>,
    /// Why `typed` cannot be read. `document` is then the last one that could.
    pub unreadable: Option<Diagnostic>,
}

impl Work {
    pub fn new(mut document: Document) -> Self {
        if document.models.is_empty() {
            document.models.push(Model { name: t!("model.numbered", number = 1), ..Model::default() });
        }
        Self { document: Arc::new(document), typed: None, unreadable: None }
    }

    pub fn with_text(&self, text: &str) -> Self {
        let typed = Some(text.into());
        match toml::read(text) {
            Ok(document) => Self { typed, ..Self::new(document) },
            Err(error) => Self { document: self.document.clone(), typed, unreadable: Some(error) },
        }
    }

    pub fn text(&self) -> String {
        self.typed.as_deref().map_or_else(|| toml::write(&self.document), str::to_owned)
    }
}

/// A short report at the foot of the page.
#[derive(Clone, Default, PartialEq)]
pub struct Notice {
    pub text: String,
    pub details: Vec<String>,
    pub is_error: bool,
    pub offers_undo: bool,
}

#[derive(Clone, Copy)]
pub struct Workbench {
    pub work: RwSignal<Work>,
    pub selection: RwSignal<Selection>,
    /// The selected model.
    pub model: Memo<Arc<Model>>,
    /// Whether the selected model has inputs for conditions to speak of.
    pub has_inputs: Memo<bool>,
    /// Whether the document has Java source.
    pub has_source: Memo<bool>,
    /// Counts the changes to the open document; 0 until the first.
    pub edits: RwSignal<u64>,
    /// Counts the documents opened.
    pub opened: RwSignal<u64>,
    /// Whether a field holds a name that the document refused.
    pub refused: RwSignal<bool>,
    pub notice: RwSignal<Option<Notice>>,
    /// Text that the browser refused to copy, while it is on show to be copied by hand.
    pub uncopied: RwSignal<Option<String>>,
    pub screen: RwSignal<Screen>,
    /// Each state with the number of the model that was selected.
    undo: RwSignal<Undo<(Work, usize)>>,
    /// The document that was open before this one, with its steps, in case it is opened again.
    left: StoredValue<(Work, Undo<(Work, usize)>)>,
    /// While `work` is a preview of text being typed, the state before its first keystroke.
    before_typing: RwSignal<Option<(Work, usize)>>,
}

pub fn workbench() -> Workbench {
    expect_context()
}

impl Workbench {
    pub fn new() -> Self {
        let (work, selection) = (RwSignal::new(Work::new(Document::default())), RwSignal::new(Selection::default()));
        let number = memo(move || selection.read().model);
        let model = memo(move || {
            let models = &work.read().document.models;
            Arc::new(models[number.get().min(models.len() - 1)].clone())
        });
        let has_inputs = steady(move || {
            let (Work { document, .. }, model) = (&*work.read(), model.read());
            [&document.source, &document.inputs, &model.inputs].iter().any(|text| !text.trim().is_empty())
        });
        let has_source = memo(move || !work.read().document.source.trim().is_empty());
        let (edits, opened, refused, notice, uncopied, screen, undo, left, before_typing) = Default::default();
        Self {
            work,
            selection,
            model,
            has_inputs,
            has_source,
            edits,
            opened,
            refused,
            notice,
            uncopied,
            screen,
            undo,
            left,
            before_typing,
        }
    }

    /// A copy of the document, for a request to a worker.
    pub fn document(self) -> Document {
        Document::clone(&self.work.read().document)
    }

    /// Follows one part of the document.
    pub fn of_document<T: PartialEq + Send + Sync + 'static>(self, part: fn(&Document) -> T) -> Memo<T> {
        memo(move || part(&self.work.read().document))
    }

    /// Follows one part of the selected model.
    pub fn of_model<T: PartialEq + Send + Sync + 'static>(
        self,
        part: impl Fn(&Model) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        memo(move || part(&self.model.read()))
    }

    /// Follows one part of the selection.
    pub fn chosen<T: PartialEq + Send + Sync + 'static>(self, part: fn(&Selection) -> T) -> Memo<T> {
        memo(move || part(&self.selection.read()))
    }

    pub fn choose_model(self, model: usize) {
        if self.selection.read_untracked().model != model {
            self.selection.write().switch(|selection| selection.model = model);
        }
    }

    /// Shows another document. It has nothing to undo, unless it is this one or the one that was left last.
    pub fn open(self, work: Work, selection: Selection) {
        self.settle();
        self.selection.set(selection);
        if work.document != self.work.read_untracked().document {
            let leaving = (self.work.get_untracked(), std::mem::take(&mut *self.undo.write()));
            let (left, steps) = std::mem::replace(&mut *self.left.write_value(), leaving);
            if left.document == work.document {
                self.undo.set(steps);
            }
        }
        self.edits.set(0);
        self.opened.update(|opened| *opened += 1);
        self.notice.set(None);
        self.screen.set(Screen::first_of(&work.document));
        self.show(work);
    }

    /// Makes `work` the next step. `field` names where the user typed it, or is empty.
    pub fn replace(self, field: &str, work: Work) {
        self.settle();
        let before = self.state();
        if work != before.0 {
            self.undo.write().record(before, field, js_sys::Date::now());
            self.show_edited(work);
        }
    }

    /// Changes the document as one step that can be undone.
    pub fn edit<T>(self, field: &str, change: impl FnOnce(&mut Document) -> T) -> T {
        self.settle();
        let before = self.work.get_untracked();
        let mut document = Document::clone(&before.document);
        let result = change(&mut document);
        self.replace(field, self.changed(before, document));
        result
    }

    pub fn edit_model<T>(self, field: &str, change: impl FnOnce(&mut Model) -> T) -> T {
        let number = self.selection.read_untracked().model;
        self.edit(field, |document| change(&mut document.models[number]))
    }

    /// `before` with another document. Text that cannot be read would be lost by that, so it allows no change.
    fn changed(self, before: Work, document: Document) -> Work {
        if document == *before.document {
            return before;
        } else if before.unreadable.is_some() {
            self.show_error(&Diagnostic::error(msg!("editor.unreadable")));
            return before;
        }
        Work::new(document)
    }

    /// Serves a [`TextField`](crate::widgets::TextField) whose text is never refused.
    pub fn typing(self, typing: Typing, change: impl FnOnce(&mut Document, &str)) -> bool {
        let change = |document: &mut Document, text: &str| {
            change(document, text);
            Ok(())
        };
        self.try_typing(typing, change).is_ok()
    }

    /// Serves a [`TextField`](crate::widgets::TextField). `change` always gets the document as it was before the first
    /// keystroke, and the whole text, so nothing remains of what was half typed. If it refuses, it changes nothing.
    fn try_typing(
        self,
        typing: Typing,
        change: impl FnOnce(&mut Document, &str) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let Typing::Changed(text) = typing else {
            self.end_preview(!matches!(typing, Typing::Cancelled));
            return Ok(());
        };
        let mut document = Document::clone(&self.state_before_typing().0.document);
        let result = change(&mut document, &text);
        self.preview(document);
        set_if_new(self.refused, result.is_err());
        result
    }

    pub fn try_typing_in_model(
        self,
        typing: Typing,
        change: impl FnOnce(&mut Model, &str) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let number = self.selection.read_untracked().model;
        self.try_typing(typing, |document, text| change(&mut document.models[number], text))
    }

    /// Shows and saves `document` in place of the last preview. It is no step for undo until the preview ends.
    fn preview(self, document: Document) {
        let before = self.state_before_typing();
        set_if_new(self.before_typing, Some(before.clone()));
        self.show_edited(self.changed(before.0, document));
    }

    fn end_preview(self, keep: bool) {
        set_if_new(self.refused, false);
        let Some(before) = self.before_typing.get_untracked() else { return };
        self.before_typing.set(None);
        if !keep {
            self.show_edited(before.0);
        } else if before.0 != *self.work.read_untracked() {
            self.undo.write().record(before, "", 0.0);
        }
    }

    /// Finishes what is being typed, so that the next change comes after it.
    fn settle(self) {
        finish_typing();
        self.end_preview(true);
    }

    pub fn can_step_back(self) -> bool {
        self.undo.read().can_undo() || self.before_typing.read().is_some()
    }

    pub fn can_step_forward(self) -> bool {
        self.undo.read().can_redo()
    }

    pub fn step_back(self) {
        self.settle();
        let earlier = self.undo.write().undo(self.state());
        self.restore(earlier);
    }

    pub fn step_forward(self) {
        self.settle();
        let later = self.undo.write().redo(self.state());
        self.restore(later);
    }

    fn state_before_typing(self) -> (Work, usize) {
        self.before_typing.get_untracked().unwrap_or_else(|| self.state())
    }

    fn state(self) -> (Work, usize) {
        (self.work.get_untracked(), self.selection.read_untracked().model)
    }

    fn restore(self, state: Option<(Work, usize)>) {
        if let Some((work, model)) = state {
            self.choose_model(model);
            self.show_edited(work);
        }
    }

    fn show_edited(self, work: Work) {
        if work == *self.work.read_untracked() {
            return;
        }
        // Its Undo would now take back a different step, and its error may be mended.
        self.notice.maybe_update(|notice| notice.take_if(|notice| notice.offers_undo || notice.is_error).is_some());
        self.edits.update(|edits| *edits += 1);
        self.show(work);
    }

    fn show(self, work: Work) {
        let last = work.document.models.len() - 1;
        self.selection.maybe_update(|selection| {
            let beyond = selection.model > last;
            selection.model = selection.model.min(last);
            beyond
        });
        self.work.set(work);
    }

    pub fn tell(self, text: String, details: Vec<String>) {
        self.notice.set(Some(Notice { text, details, ..Notice::default() }));
    }

    /// Reports a deletion, with the rules that went with it and the sentences about what else it changed.
    pub fn tell_deleted(self, name: &str, rules: Vec<String>, changes: Vec<String>) {
        let text = match rules.len() {
            0 => t!("notice.deleted", name = name),
            count => t!("notice.deleted-with-rules", name = name, count = count),
        };
        self.tell_undoable(text, [rules, changes].concat());
    }

    pub fn tell_undoable(self, text: String, details: Vec<String>) {
        if self.work.read_untracked().unreadable.is_none() {
            self.notice.set(Some(Notice { text, details, is_error: false, offers_undo: true }));
        }
    }

    /// Copies `text` and tells `done`. If the browser refuses, the text is shown to be copied by hand.
    pub fn copy(self, text: String, done: String) {
        let copied = browser::copy(text.clone());
        spawn_local(async move {
            match copied.await {
                true => self.tell(done, Vec::new()),
                false => self.uncopied.set(Some(text)),
            }
        });
    }

    pub fn show_error(self, problem: &Diagnostic) {
        let details = problem.hint.as_deref().map(say).into_iter().collect();
        self.notice.set(Some(Notice { text: say(&problem.message), details, is_error: true, offers_undo: false }));
    }
}
