//! The forms of an answer, and each as plain text.

use super::mistakes::named;
use super::{PreparedExercise, Question};
use partwise_combinatorics::{Cell, FREE};
use partwise_document::{Characteristic, ExerciseKind as Kind};
use partwise_formats::table::read_answer;
use partwise_message::{Diagnostic, Message, msg};
use partwise_suites::cells_of;
use serde::{Deserialize, Serialize};

/// Progress and hand-ins store it as JSON, so its names stay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// A number, a suite, a call on each line, or a JUnit class.
    Text(String),
    /// A value, or a list of boundary values, for each of [`Question::inputs`]. Those that are not needed may be blank.
    Inputs(Vec<String>),
    /// Some of the [`Question::choices`].
    Marks(Vec<Vec<Cell>>),
    Row(Vec<u16>),
    Blocks(Vec<Characteristic>),
    Table(Vec<TableRule>),
    Design(Vec<Characteristic>, Vec<ExpectedCall>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableRule {
    /// One for each characteristic; [`FREE`] stands for any that is not invalid.
    pub blocks: Vec<u16>,
    pub outcomes: Vec<String>,
}

/// A call, and what it should give.
pub type ExpectedCall = (String, String);

impl Answer {
    /// Whether it has the form of `start`.
    pub fn fits(&self, start: &Answer) -> bool {
        match (self, start) {
            (Answer::Inputs(own), Answer::Inputs(start)) => own.len() == start.len(),
            (Answer::Row(own), Answer::Row(start)) => own.len() == start.len(),
            (Answer::Table(own), Answer::Table(start)) => own.iter().all(|it| it.blocks.len() == start[0].blocks.len()),
            _ => std::mem::discriminant(self) == std::mem::discriminant(start),
        }
    }

    /// Whether nothing has been done to `start`.
    pub fn is_blank(&self, start: &Answer) -> bool {
        match self {
            Answer::Text(text) if text.trim().is_empty() => true,
            Answer::Inputs(values) => values.iter().all(|value| value.trim().is_empty()),
            _ => self == start,
        }
    }
}

impl PreparedExercise {
    /// The answer in a file that a student wrote without Partwise.
    pub fn answer_in(&self, text: &str, question: &Question) -> Result<Answer, Diagnostic> {
        let unfit = || Diagnostic::error(msg!("week.not-this-form"));
        let rows = || {
            let read = read_answer(self.model(), text, '~', &question.signature)?;
            let unknown = read.rows.iter().flat_map(|row| &row.unknown).map(|cell| &cell.problem);
            let error = read.problems.iter().chain(unknown).find(|problem| problem.is_error()).cloned();
            error.map_or(Ok(read.rows), Err)
        };
        let named: Vec<_> = text.split(['\n', '\r']).filter_map(|line| line.split_once([':', '='])).collect();
        let named_in = |name: &String| {
            let own = named.iter().find(|(key, _)| key.trim().to_lowercase() == name.to_lowercase());
            own.map(|(_, rest)| rest.trim().to_owned())
        };
        Ok(match &question.start {
            Answer::Text(_) => Answer::Text(text.into()),
            Answer::Inputs(_) => match Vec::from_iter(question.inputs.iter().map(named_in)) {
                _ if self.exercise.kind != Kind::Boundaries
                    && let Ok([row]) = rows().as_deref()
                    && !row.values.is_empty() =>
                {
                    let blanks = std::iter::repeat(String::new());
                    Answer::Inputs(row.values.iter().cloned().chain(blanks).take(question.inputs.len()).collect())
                }
                values if values == [None] => Answer::Inputs(vec![text.trim().into()]),
                values if values.iter().flatten().count() == named.len().max(1) => {
                    Answer::Inputs(values.into_iter().map(Option::unwrap_or_default).collect())
                }
                _ => return Err(unfit()),
            },
            Answer::Marks(_) => {
                let marked: Vec<_> = rows()?.iter().map(|row| cells_of(&row.blocks)).collect();
                let fits = !marked.is_empty() && marked.iter().all(|cells| question.choices.contains(cells));
                fits.then_some(Answer::Marks(marked)).ok_or_else(unfit)?
            }
            Answer::Row(_) => match &rows()?[..] {
                [row] if !row.blocks.contains(&FREE) => Answer::Row(row.blocks.clone()),
                _ => return Err(unfit()),
            },
            _ => return Err(Diagnostic::error(msg!("week.needs-hand-in"))),
        })
    }

    /// For the lecturer, and for the student's feedback.
    pub fn lines(&self, answer: &Answer, question: &Question) -> Vec<Message> {
        let line = |text: String| msg!("week.text", text = text);
        let blocks = |cells: &[Cell]| {
            let known = cells.iter().copied().filter(|cell| cell.0 < self.model().characteristics.len());
            named(self.model(), &Vec::from_iter(known))
        };
        let model = |all: &[Characteristic]| -> Vec<_> {
            let block = |it: &partwise_document::Block| line(format!("  {}: {}{}", it.name, it.when, it.range));
            all.iter()
                .flat_map(|each| {
                    [line(format!("{} {}", each.name, each.when))].into_iter().chain(each.blocks.iter().map(block))
                })
                .collect()
        };
        match answer {
            Answer::Text(text) => vec![line(text.trim_end().into())],
            Answer::Inputs(values) => {
                let given = question.inputs.iter().zip(values).filter(|(_, value)| !value.trim().is_empty());
                given.map(|(name, value)| msg!("grade.value", name = name, value = value)).collect()
            }
            Answer::Marks(marked) => marked.iter().map(|cells| msg!("week.text", text = blocks(cells))).collect(),
            Answer::Row(row) => vec![msg!("week.text", text = blocks(&cells_of(row)))],
            Answer::Blocks(all) => model(all),
            Answer::Table(rules) => {
                let rule =
                    |it: &TableRule| msg!("week.leads", from = blocks(&cells_of(&it.blocks)), to = it.outcomes.clone());
                rules.iter().map(rule).collect()
            }
            Answer::Design(all, tests) => {
                let tests = tests.iter().map(|(call, result)| msg!("week.leads", from = call, to = result));
                model(all).into_iter().chain(tests).collect()
            }
        }
    }
}
