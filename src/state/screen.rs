//! What fills the page below the header.

/// How the address of the course, and of each of its exercises, begins after the `#`.
pub const COURSE: &str = "exercise";

#[derive(Clone, Default, PartialEq)]
pub enum Screen {
    /// The editor beside the results. The other screens show nothing that is derived from the document.
    #[default]
    Workbench,
    /// The list of built-in exercises or one of them, with what follows the `#` in its address.
    Course(String),
    /// The exercise in the open document.
    Exercise,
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
            Screen::Author => "author",
            Screen::Report => "report",
        }
    }

    /// The screen that a document opens on.
    pub fn first_of(document: &partwise_document::Document) -> Screen {
        if document.exercise.is_some() { Screen::Exercise } else { Screen::Workbench }
    }

    /// The screen of this name, if any document can be shown on it.
    pub fn named(name: &str) -> Option<Screen> {
        [Screen::Workbench, Screen::Author, Screen::Report].into_iter().find(|screen| screen.name() == name)
    }
}
