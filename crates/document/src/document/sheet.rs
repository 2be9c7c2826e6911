//! The `[sheet]` table, which makes a document a week's homework: several exercises, each with its points.

use crate::{Comments, Document};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    /// Students get no hints, verdicts or solutions, and their copy holds none.
    pub assessed: bool,
    /// Whether this is the copy that a link gives them, and not the lecturer's own.
    pub for_students: bool,
    pub questions: Vec<SheetQuestion>,
    pub comments: Comments,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SheetQuestion {
    pub points: u32,
    /// Whether each student gets a part of one of its models, drawn from their name.
    pub drawn: bool,
    /// The name of the built-in exercise that it is a copy of, if it is one.
    pub built_in: String,
    /// Has an exercise, and no sheet.
    pub document: Document,
}

impl SheetQuestion {
    pub const MOST_POINTS: u32 = 1_000;

    pub fn new(document: Document) -> Self {
        Self { points: 1, drawn: false, built_in: String::new(), document }
    }
}

impl Sheet {
    pub const MOST_QUESTIONS: usize = 50;

    /// The document's own. A document with one exercise is a sheet of one, for practice.
    pub fn of(document: &Document) -> Option<Sheet> {
        let single = || Sheet { questions: vec![SheetQuestion::new(document.clone())], ..Sheet::default() };
        document.sheet.clone().or_else(|| document.exercise.is_some().then(single))
    }

    pub fn points(&self) -> u32 {
        self.questions.iter().map(|question| question.points).sum()
    }

    pub fn is_drawn(&self) -> bool {
        self.questions.iter().any(|question| question.drawn)
    }
}
