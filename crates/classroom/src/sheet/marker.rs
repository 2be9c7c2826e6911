//! Works out the marks of a hand-in from the lecturer's copy of the sheet.

use super::{HandIn, exercise_for};
use crate::exercise::{Answer, Marking, PreparedExercise, Question};
use partwise_document::{Document, Sheet};
use partwise_formats::sheet::{fingerprint, version};
use partwise_message::{Diagnostic, Message, msg};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AnswerMark {
    /// In hundredths of a point.
    pub earned: u32,
    /// Whether the answer cannot be read, or its score hangs on something undecided. `earned` is then only what has been
    /// shown so far, and the lecturer decides.
    pub is_open: bool,
    pub answer: Vec<Message>,
    /// The figures that `earned` comes from.
    pub parts: Vec<Message>,
    pub reasons: Vec<Message>,
    pub mistakes: Vec<Message>,
    /// A fingerprint of the answer.
    pub id: u64,
}

pub struct Marker {
    pub sheet: Sheet,
    version: String,
    /// `None` for a question that is drawn for each student.
    prepared: Vec<Option<Posed>>,
}

struct Posed {
    exercise: PreparedExercise,
    question: Question,
    /// What every score hangs on.
    undecided: Option<Message>,
}

impl Posed {
    fn new(document: &Document) -> Result<Self, Diagnostic> {
        let exercise = PreparedExercise::new(document)?;
        Ok(Self { question: exercise.question()?, undecided: exercise.undecided()?, exercise })
    }

    fn mark(&self, answer: Option<&Answer>, points: u32) -> Result<AnswerMark, Diagnostic> {
        let answer = answer.unwrap_or(&self.question.start);
        let marking = self.exercise.mark(answer)?;
        let id = fingerprint(&serde_json::to_string(answer).expect("it is plain data"));
        if answer.is_blank(&self.question.start) && !marking.passed {
            return Ok(AnswerMark { reasons: vec![msg!("week.no-answer")], id, ..AnswerMark::default() });
        }
        let (earned, is_open) =
            (marking.earned(points), marking.is_open || !marking.is_read() || self.undecided.is_some());
        let Marking { reasons, undecided, problems, mistakes, score, .. } = marking;
        let placed = |problem: Diagnostic| match (problem.place.span, answer) {
            (Some(span), Answer::Text(text)) if text.get(span.range()).is_some() => {
                msg!("grade.at-line", line = span.line_column(text).0, problem = *problem.message)
            }
            _ => *problem.message,
        };
        let undecided = self.undecided.clone().map_or(undecided, |first| vec![first]);
        let errors = problems.into_iter().filter(Diagnostic::is_error).map(placed);
        let (reasons, answer) =
            (errors.chain(undecided).chain(reasons).collect(), self.exercise.lines(answer, &self.question));
        Ok(AnswerMark { earned, is_open, answer, parts: score.lines(), reasons, mistakes, id })
    }
}

impl Marker {
    /// Refuses the students' copy of an assessed sheet, and a question that cannot be posed.
    pub fn new(document: &Document) -> Result<Self, Diagnostic> {
        let sheet = Sheet::of(document).filter(|sheet| !sheet.questions.is_empty());
        let sheet = sheet.ok_or_else(|| Diagnostic::error(msg!("exercise.none")))?;
        if sheet.assessed && sheet.for_students {
            return Err(Diagnostic::error(msg!("week.students-copy")));
        }
        let prepared = sheet.questions.iter().enumerate().map(|(index, each)| {
            let posed = exercise_for(each, index, "").and_then(|document| Posed::new(&document));
            posed.map(|posed| (!each.drawn).then_some(posed)).map_err(|problem| in_question(index, problem))
        });
        Ok(Self { prepared: prepared.collect::<Result<_, _>>()?, version: version(&sheet), sheet })
    }

    /// The hand-in that a plain answer stands for.
    pub(super) fn plain(&self, name: &str, text: &str) -> Result<HandIn, Diagnostic> {
        let [Some(only)] = &self.prepared[..] else { return Err(Diagnostic::error(msg!("week.no-code"))) };
        let answers = vec![Some(only.exercise.answer_in(text, &only.question)?)];
        Ok(HandIn { version: self.version.clone(), name: name.into(), answers, ..HandIn::default() })
    }

    /// One for each question. Whatever goes wrong leaves that answer to the lecturer.
    pub fn mark(&self, hand_in: &HandIn) -> Vec<AnswerMark> {
        let mark = |(index, question): (usize, &partwise_document::SheetQuestion)| {
            let answer = hand_in.answers.get(index).and_then(Option::as_ref);
            let mut mark = match &self.prepared[index] {
                Some(posed) => posed.mark(answer, question.points),
                None => exercise_for(question, index, &hand_in.name)
                    .and_then(|document| Posed::new(&document)?.mark(answer, question.points)),
            }
            .unwrap_or_else(|problem| AnswerMark {
                is_open: true,
                reasons: vec![*problem.message],
                ..AnswerMark::default()
            });
            if question.drawn {
                // The blocks of one student's model say nothing about another's.
                let is_about_blocks = |mistake: &Message| mistake.arg("blocks").is_some();
                let lacks = mark.mistakes.iter().any(is_about_blocks).then(|| msg!("mistake.incomplete"));
                mark.mistakes.retain(|mistake| !is_about_blocks(mistake));
                mark.mistakes.extend(lacks);
            }
            mark.reasons.extend(hand_in.seen.contains(&index).then(|| msg!("week.seen")));
            mark
        };
        self.sheet.questions.iter().enumerate().map(mark).collect()
    }
}

pub fn in_question(index: usize, problem: Diagnostic) -> Diagnostic {
    let message = msg!("week.in-question", number = index + 1, problem = *problem.message);
    Diagnostic { hint: problem.hint, ..Diagnostic::error(message) }
}
