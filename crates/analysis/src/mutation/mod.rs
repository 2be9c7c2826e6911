//! Mutants of one method, after the operators of muJava and of chapter 9 of Ammann and Offutt.
//!
//! A mutant is the same change twice: a replacement in the text, for people, and a few replaced instructions, to run.
//! One that Java would not compile, such as a deleted first assignment, is left out.

mod operators;

mod runner;
mod trial;

pub use operators::mutants;
pub(crate) use operators::{MOST_MUTANTS, mutants_of_all};
pub use runner::MutantRunner;
pub(crate) use trial::{MutantOutcome, MutantTrial, allowance};

use partwise_java::ir::{Instr, Pc};
use partwise_java::{Machine, MethodId, Program};
use partwise_message::{Message, Span, msg, shortened};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operator {
    Relational,
    /// Also the bitwise and shift operators, and compound assignments.
    Arithmetic,
    Conditional,
    Unary,
    Constant,
    Deletion,
    Return,
    /// A faulty version written by hand.
    Fault,
}

impl Operator {
    /// Its name in JSON.
    pub fn key(self) -> &'static str {
        ["relational", "arithmetic", "conditional", "unary", "constant", "deletion", "return", "fault"][self as usize]
    }

    pub fn name(self) -> Message {
        match self {
            Self::Relational => msg!("mutant.relational"),
            Self::Arithmetic => msg!("mutant.arithmetic"),
            Self::Conditional => msg!("mutant.conditional"),
            Self::Unary => msg!("mutant.unary"),
            Self::Constant => msg!("mutant.constant"),
            Self::Deletion => msg!("mutant.deletion"),
            Self::Return => msg!("mutant.return"),
            Self::Fault => msg!("mutant.fault"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Mutant {
    pub operator: Operator,
    /// The text that `replacement` takes the place of.
    pub span: Span,
    pub replacement: String,
    /// The statement that a test must reach for the change to matter.
    pub node: u32,
    pub method: MethodId,
    edits: Vec<(Pc, Instr)>,
}

impl Mutant {
    pub fn apply(&self, program: &Program) -> Program {
        program.patched(self.method, &self.edits)
    }

    /// Makes a machine of the original program run this mutant, which is much quicker than [`apply`](Self::apply).
    pub fn patch(&self, machine: &mut Machine) {
        machine.patch(self.method, &self.edits);
    }
}

/// A change within its line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diff {
    /// From 1, within its file.
    pub line: u32,
    pub before: String,
    pub old: String,
    pub new: String,
    pub after: String,
}

impl Diff {
    pub fn of(source: &str, span: Span, replacement: &str) -> Diff {
        const CONTEXT: usize = 60;
        const CHANGE: usize = 200;
        let one_line = |text: &str| shortened(&text.lines().map(str::trim).collect::<Vec<_>>().join(" "), CHANGE);
        let before = source[..span.start as usize].rsplit('\n').next().unwrap_or_default().trim_start();
        let backwards: String = before.chars().rev().take(CONTEXT + 1).collect();
        let after = source[span.end as usize..].lines().next().unwrap_or_default().trim_end();
        Diff {
            line: span.file_and_line(source).1 as u32,
            before: shortened(&backwards, CONTEXT).chars().rev().collect(),
            old: one_line(&source[span.range()]),
            new: one_line(replacement),
            after: shortened(after, CONTEXT),
        }
    }
}
