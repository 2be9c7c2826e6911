//! All that a student is told on an assessed sheet: how the answer was read, and nothing about whether it is right.

use super::{Answer, PreparedExercise, blocks, count, ranges};
use crate::domain::InputDomain;
use partwise_document::{Characteristic, ExerciseKind as Kind, Model};
use partwise_message::{Diagnostic, Message, Place, msg};

impl PreparedExercise {
    /// The error says what cannot be read.
    pub fn reading(&self, answer: &Answer) -> Result<Vec<Message>, Diagnostic> {
        let one = |message| Ok(vec![message]);
        match (self.exercise.kind, answer) {
            (Kind::Count | Kind::Requirements, Answer::Text(text)) => {
                one(msg!("reading.number", number = count::whole_number(text)?.to_string()))
            }
            (Kind::Suite, Answer::Text(text)) => one(msg!("reading.tests", count = self.read_suite(text)?)),
            (Kind::Junit, Answer::Text(text)) => self.read_junit(text),
            (Kind::Edges | Kind::Mutant, Answer::Text(text)) => {
                one(msg!("reading.tests", count = self.run_calls(text)?.report().tests.len()))
            }
            (Kind::Boundaries, Answer::Inputs(typed)) => self.read_boundaries(typed),
            (_, Answer::Inputs(values)) => self.read_inputs(values),
            (_, Answer::Marks(marked)) => one(msg!("reading.marks", count = marked.len())),
            (_, Answer::Table(rules)) => one(msg!("reading.rules", count = rules.len())),
            (_, Answer::Blocks(own)) => one(self.read_model(own)?),
            (_, Answer::Design(own, tests)) => {
                let (model, bare) = (self.read_model(own)?, self.with_characteristics(Vec::new()));
                let tests = self.run_expecting(&bare, tests)?.report().tests.len();
                Ok(vec![model, msg!("reading.tests", count = tests)])
            }
            (_, Answer::Row(_) | Answer::Text(_)) => Ok(Vec::new()),
        }
    }

    fn read_suite(&self, text: &str) -> Result<usize, Diagnostic> {
        let grader = self.grader()?;
        let read = grader.read(text, '~')?;
        let unknown = read.rows.iter().flat_map(|row| &row.unknown).map(|cell| &cell.problem);
        if let Some(problem) = read.problems.iter().chain(unknown).find(|problem| problem.is_error()) {
            return Err(problem.clone());
        }
        for row in &read.rows {
            let placed = |problem| Diagnostic { place: Place { span: row.span, ..Place::default() }, ..problem };
            if !row.values.is_empty() {
                grader.domain.classify(&row.values).map_err(placed)?;
            } else if self.exercise.values && row.plain.is_empty() {
                return Err(placed(Diagnostic::error(msg!("grade.needs-values"))));
            }
        }
        Ok(read.rows.len())
    }

    fn read_inputs(&self, values: &[String]) -> Result<Vec<Message>, Diagnostic> {
        let domain = InputDomain::of(&self.document, 0)?;
        let (java, plain) = values.split_at(domain.signature.inputs.len().min(values.len()));
        let mut read = Vec::new();
        if java.iter().any(|value| !value.trim().is_empty()) {
            domain.classify(java)?;
            read.push(domain.shown(java));
        }
        for ((column, own), text) in ranges::inputs(self.model()).zip(plain).filter(|(_, text)| !text.is_empty()) {
            read.push(blocks::shown(&self.model().characteristics[column], &own, ranges::read(&own, text)?));
        }
        Ok(vec![msg!("reading.number", number = read.join(", "))])
    }

    fn read_model(&self, own: &[Characteristic]) -> Result<Message, Diagnostic> {
        let (document, none) = (self.with_characteristics(blocks::filled_in(own)), Model::default());
        blocks::domain_of(&document, if self.exercise.kind == Kind::Repair { self.model() } else { &none })?;
        Ok(msg!("reading.blocks", count = document.models[0].cells().count()))
    }
}
