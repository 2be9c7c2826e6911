//! The report that a course asks to be handed in, in the order of the five steps: functions, characteristics, each
//! model's grid and values, the table of requirements, and the tests.

mod paper;
mod subject;
mod tables;
mod write;

use partwise_document::{Document, Selection};
use partwise_message::{Message, msg};
use partwise_suites::criterion_name;
use serde::{Deserialize, Serialize};
use subject::Subject;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub title: Text,
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    /// Starts a section, which in a workbook is a sheet.
    Section(Text),
    Heading(Text),
    Paragraph(Text),
    /// The first row is the header.
    Table(Vec<Vec<Entry>>),
}

/// A cell of a table, as lines.
pub type Entry = Vec<Text>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Text {
    Plain(String),
    /// A base test or a base choice.
    Bold(String),
    Code(String),
    /// Not in any language yet.
    Said(Message),
}

impl From<Message> for Text {
    fn from(message: Message) -> Self {
        Text::Said(message)
    }
}

impl Text {
    /// A message that [`Report::word`] has not seen comes out in English.
    pub fn words(&self) -> String {
        match self {
            Text::Plain(text) | Text::Bold(text) | Text::Code(text) => text.clone(),
            Text::Said(message) => message.to_string(),
        }
    }
}

impl Report {
    /// Puts every message into words.
    pub fn word(&mut self, say: fn(&Message) -> String) {
        let word = |text: &mut Text| {
            if let Text::Said(message) = text {
                *text = Text::Plain(say(message));
            }
        };
        word(&mut self.title);
        for part in &mut self.parts {
            match part {
                Part::Section(text) | Part::Heading(text) | Part::Paragraph(text) => word(text),
                Part::Table(rows) => rows.iter_mut().flatten().flatten().for_each(word),
            }
        }
    }
}

/// Covers every model, by the selection's criterion and labels. A model with an error gets that error in its place.
pub fn report(document: &Document, selection: &Selection) -> Report {
    let numbers = (0..document.models.len()).filter(|&model| !document.models[model].characteristics.is_empty());
    let subjects: Vec<_> = numbers.map(|model| (model, Subject::of(document, model, selection))).collect();
    let sound: Vec<_> = subjects.iter().filter_map(|(_, subject)| subject.as_ref().ok()).collect();
    let paragraphs = |notes: &str| -> Vec<_> {
        notes
            .lines()
            .filter(|line| !line.trim().is_empty())
            .map(|line| Part::Paragraph(Text::Plain(line.into())))
            .collect()
    };
    let mut parts = paragraphs(&document.notes);
    if subjects.is_empty() {
        parts.push(Part::Paragraph(msg!("handin.empty").into()));
    }
    if !sound.is_empty() {
        let shared = tables::Shared::of(&sound, selection.labels);
        parts.extend([Part::Section(msg!("handin.functions").into()), shared.functions()]);
        parts.extend([Part::Section(msg!("handin.characteristics").into()), shared.characteristics()]);
        let requirements = msg!("handin.requirements", criterion = criterion_name(selection));
        parts.push(Part::Section(msg!("handin.models").into()));
        for subject in &sound {
            parts.push(Part::Heading(subject.name()));
            parts.extend(paragraphs(&subject.model().notes).into_iter().chain(subject.grid()));
        }
        parts.extend([Part::Section(requirements.into()), shared.requirements()]);
        parts.push(Part::Section(msg!("handin.tests").into()));
        for subject in &sound {
            parts.extend([Part::Heading(subject.name())].into_iter().chain(subject.tests()));
        }
        parts.extend(sound.iter().find_map(|subject| subject.own_tests()).into_iter().flatten());
    }
    for (model, problem) in subjects.iter().filter_map(|(model, subject)| Some((*model, subject.as_ref().err()?))) {
        let left_out =
            msg!("handin.left-out", name = &document.models[model].name, problem = (*problem.message).clone());
        parts.insert(0, Part::Paragraph(left_out.into()));
    }
    let title = if document.title.trim().is_empty() {
        msg!("handin.title").into()
    } else {
        Text::Plain(document.title.clone())
    };
    Report { title, parts }
}
