//! What fills the page below the header.

use partwise_document::Document;

/// How the address of the course, and of each of its exercises, begins after the `#`.
pub const COURSE: &str = "exercise";

#[derive(Clone, Default, PartialEq)]
pub enum Screen {
    /// The editor beside the results. The other screens show nothing that is derived from the document.
    #[default]
    Workbench,
    /// The list of built-in exercises or one of them, with what follows the `#` in its address.
    Course(String),
    /// The exercise or the sheet in the open document.
    Exercise,
    /// The lecturer's own sheet as students see it.
    Preview,
    Marking,
    Author,
    Report,
}

impl Screen {
    /// Its name in an entry of the browser's history.
    pub fn name(&self) -> &'static str {
        match self {
            Screen::Workbench => "workbench",
            Screen::Course(_) => "course",
            Screen::Exercise => "exercise",
            Screen::Preview => "preview",
            Screen::Marking => "marking",
            Screen::Author => "author",
            Screen::Report => "report",
        }
    }

    /// The screen that a document opens on.
    pub fn first_of(document: &Document) -> Screen {
        if document.exercise.is_some() || document.sheet.is_some() { Screen::Exercise } else { Screen::Workbench }
    }

    /// The screen of this name if the document can be shown on it, and otherwise its first.
    pub fn named(name: &str, document: &Document) -> Screen {
        let possible: &[_] = match &document.sheet {
            None => &[Screen::Workbench, Screen::Author, Screen::Report],
            Some(sheet) if sheet.for_students => &[],
            Some(_) => &[Screen::Preview, Screen::Marking],
        };
        possible.iter().find(|screen| screen.name() == name).cloned().unwrap_or_else(|| Screen::first_of(document))
    }
}
