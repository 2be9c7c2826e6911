//! What is found about one answer, and the share of the points that this earns.

use crate::grade::Grade;
use partwise_message::{Diagnostic, Message, msg};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marking {
    pub passed: bool,
    /// Why not, with a counterexample.
    pub reasons: Vec<Message>,
    /// What the verdict could not take into account, since it is undecided.
    pub undecided: Vec<Message>,
    /// Whether the score hangs on that.
    pub is_open: bool,
    /// What keeps the answer from being read.
    pub problems: Vec<Diagnostic>,
    pub score: Score,
    /// All that is wrong, each in the words that any other answer with the same mistake gets.
    pub mistakes: Vec<Message>,
    /// For a suite.
    pub grade: Option<Grade>,
    /// Each call that was run, and how it ended.
    pub calls: Vec<(String, String)>,
    /// Which nodes and which edges of [`Question::picture`](super::Question::picture) they covered.
    pub covered: (Vec<bool>, Vec<bool>),
}

/// An answer earns the mean of its `parts`, times the share of its tests that are `sound`. With no parts it is right or
/// wrong as a whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub parts: Vec<Part>,
    pub sound: Option<Part>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub what: Message,
    pub met: usize,
    pub of: usize,
}

impl Part {
    pub(super) fn lacking(what: Message, lacking: usize, of: usize) -> Part {
        Part { what, met: of.saturating_sub(lacking), of }
    }

    /// Of `tests`, those that are neither `faulty` nor beyond the `limit`, where 0 allows any number.
    pub(super) fn sound(tests: usize, faulty: usize, limit: u32) -> Option<Part> {
        let met = (tests - faulty).min(if limit == 0 { tests } else { limit as usize });
        (met < tests).then(|| Part { what: msg!("score.sound"), met, of: tests })
    }

    fn share(&self) -> f64 {
        self.met as f64 / self.of as f64
    }
}

impl Score {
    /// Leaves out the parts that ask for nothing.
    pub(super) fn new(parts: impl IntoIterator<Item = Part>, sound: Option<Part>) -> Score {
        Score { parts: parts.into_iter().filter(|part| part.of > 0).collect(), sound }
    }

    pub fn lines(&self) -> Vec<Message> {
        let line = |part: &Part| msg!("score.part", what = part.what.clone(), met = part.met, of = part.of);
        self.parts.iter().chain(&self.sound).map(line).collect()
    }
}

impl Marking {
    /// It has passed if there is no reason why not.
    pub(super) fn from_reasons(reasons: impl IntoIterator<Item = Message>) -> Self {
        let reasons: Vec<_> = reasons.into_iter().collect();
        Self { passed: reasons.is_empty(), reasons, ..Self::default() }
    }

    /// For an answer that is right or wrong as a whole, and whose reasons are its own.
    pub(super) fn or_mistake(self, mistake: Message) -> Self {
        let is_wrong = !self.reasons.is_empty() && !self.is_open && self.mistakes.is_empty();
        if is_wrong { Self { mistakes: vec![mistake], ..self } } else { self }
    }

    pub(super) fn unreadable(problem: Diagnostic) -> Self {
        Self { problems: vec![problem], ..Self::default() }
    }

    /// For an answer that was saved for another version of the exercise.
    pub(super) fn wrong_form() -> Self {
        Self::unreadable(Diagnostic::error(msg!("exercise.misfit")))
    }

    /// Otherwise it has neither passed nor failed.
    pub fn is_read(&self) -> bool {
        self.passed || !self.reasons.is_empty()
    }

    /// In hundredths of a point, rounded down. Only an answer that has passed gets all.
    pub fn earned(&self, points: u32) -> u32 {
        let Score { parts, sound } = &self.score;
        let mean = parts.iter().map(Part::share).sum::<f64>() / parts.len().max(1) as f64;
        let earned = f64::from(100 * points) * mean * sound.as_ref().map_or(1.0, Part::share);
        // A share such as 29 of 100 has no exact binary form.
        if self.passed { 100 * points } else { ((earned + 1e-6) as u32).min((100 * points).saturating_sub(1)) }
    }
}
