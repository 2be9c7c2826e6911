//! What a model's conditions mean: a document goes in, and verdicts, infeasible combinations and values come out.
//!
//! A [`Meaning`] is one compiled model. Its stages are separate calls, each with a budget, so that a caller can have
//! the quick answers first. [`Session`] serves them to the page.

mod boundaries;
mod compile;
mod edits;
mod forbidden;
mod outline;
mod session;
mod suggest;
mod values;
mod verdicts;

pub use boundaries::{BoundaryRow, BoundaryTable};
pub use compile::Task;
pub use edits::{Edit, NewBlock, NewCharacteristic};
pub use outline::{Outline, Size};
pub use partwise_lab::{
    logic::Budget,
    partition::{Analysis, Clash, Domain, Inference},
    solver::{Finding, Scope},
};
pub use session::{Answer, Request, Session};
pub use values::{RowValues, TriedRow};
pub use verdicts::{Check, Fault, Repair, Verdict, Witness, limit};

use crate::{Cell, Plan, Suite, Table};
use partwise_document::{Model, Selection};
use partwise_java::{Datum, MethodId, Program, Type};
use partwise_message::{Diagnostic, Message, msg};
use std::collections::BTreeSet;

/// The work for one question: enough for everyday conditions, and all that is ever spent.
pub const QUICK: Budget = Budget(250_000);
pub const THOROUGH: Budget = Budget(10_000_000);

/// Inference gets this many questions' worth of work.
const INFERENCE_SHARES: u64 = 4;
/// How often a suite is made again because some of its rows have no input.
const MOST_REPAIRS: usize = 40;

pub struct Meaning {
    model: Model,
    /// `None` where the model has no inputs, or they or the assumption do not compile.
    analysis: Option<Analysis>,
    /// The method under test, if the inputs are its parameters.
    pub function: Option<MethodId>,
    /// Faults of the signature, the conditions and the values. A block whose condition has one counts as a label.
    pub problems: Vec<Diagnostic>,
    /// Faults of the source that no condition depends on.
    pub source_problems: Vec<Diagnostic>,
    pub outline: Outline,
}

impl Meaning {
    /// The program with the conditions in it, the inputs, and which blocks an input is in.
    pub fn domain(&self) -> Option<&Domain> {
        self.analysis.as_ref().map(|analysis| &**analysis.domain())
    }

    /// For questions that no stage here asks.
    pub fn analysis(&mut self) -> Option<&mut Analysis> {
        self.analysis.as_mut()
    }

    /// The combinations to drop: those that no input satisfies, unless the model says to keep them.
    pub fn infer(&mut self, budget: Budget) -> Inference {
        match self.analysis.as_mut().filter(|_| self.model.infer) {
            Some(analysis) => analysis.infer(Budget(budget.0 * INFERENCE_SHARES)),
            None => Inference::default(),
        }
    }

    /// The same as [`Plan::new`] takes it, and whether nothing is missing. Where the model is too large for that, the
    /// rows of `selection` are checked one by one until a suite comes out of which all have an input.
    pub fn inferred(&mut self, selection: Option<&Selection>) -> (Vec<Vec<Cell>>, bool) {
        let Inference { clashes, is_complete } = self.infer(THOROUGH);
        let mut inferred: Vec<_> = clashes.into_iter().map(|clash| clash.cells).collect();
        let is_sure = is_complete || !self.model.infer || !self.has_values();
        // Hard rows share more work than each could have.
        let mut spare = Budget(THOROUGH.0 * 2);
        for selection in std::iter::repeat_n(selection.filter(|_| !is_sure), MOST_REPAIRS).flatten() {
            let suite = Plan::new(self.model.clone(), &inferred)
                .ok()
                .and_then(|plan| plan.suite(selection, &mut |_| true).ok());
            let rows = suite.iter().filter_map(Suite::rows).flat_map(Table::rows);
            let clash_in = |row| {
                spare.0 += QUICK.0;
                self.clash_in(row, &mut spare)
            };
            let found: BTreeSet<_> = rows.filter_map(clash_in).map(|clash| clash.cells).collect();
            if found.is_empty() {
                break;
            }
            inferred.extend(found);
        }
        (inferred, is_sure)
    }

    /// Each input's name and its value as Java.
    pub fn named(&self, values: &[Datum]) -> Vec<(String, String)> {
        self.domain().map(|domain| named(domain, values)).unwrap_or_default()
    }
}

fn java(program: &Program, value: &Datum, ty: &Type) -> String {
    value.to_java(program, ty).unwrap_or_else(|| value.show(program))
}

fn named(domain: &Domain, values: &[Datum]) -> Vec<(String, String)> {
    let each = domain.inputs.iter().zip(values);
    each.map(|(input, value)| (input.name.clone(), java(&domain.program, value, &input.ty))).collect()
}

/// Blocks with their characteristics, to stand in a sentence.
pub fn name_cells(model: &Model, cells: &[Cell]) -> Vec<Message> {
    let name = |&(column, block): &Cell| {
        let owner = &model.characteristics[column];
        msg!("plan.cell", characteristic = &owner.name, name = &owner.blocks[usize::from(block)].name)
    };
    cells.iter().map(name).collect()
}

/// As `a = 1, b = 2`.
pub fn assignments(values: &[(String, String)]) -> String {
    values.iter().map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
}
