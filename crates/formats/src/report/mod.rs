//! A report as headings, paragraphs and tables, and its writers. `partwise-classroom` fills it with content.

mod latex;
mod page_width;
mod write;

use partwise_message::Message;
use serde::{Deserialize, Serialize};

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
    Message(Message),
}

impl From<Message> for Text {
    fn from(message: Message) -> Self {
        Text::Message(message)
    }
}

impl Text {
    /// A message that [`Report::translate`] has not seen comes out in English.
    pub fn words(&self) -> String {
        match self {
            Text::Plain(text) | Text::Bold(text) | Text::Code(text) => text.clone(),
            Text::Message(message) => message.to_string(),
        }
    }
}

impl Report {
    /// Replaces every message by its text in the language of `say`.
    pub fn translate(&mut self, say: fn(&Message) -> String) {
        let translate = |text: &mut Text| {
            if let Text::Message(message) = text {
                *text = Text::Plain(say(message));
            }
        };
        translate(&mut self.title);
        for part in &mut self.parts {
            match part {
                Part::Section(text) | Part::Heading(text) | Part::Paragraph(text) => translate(text),
                Part::Table(rows) => rows.iter_mut().flatten().flatten().for_each(translate),
            }
        }
    }
}
