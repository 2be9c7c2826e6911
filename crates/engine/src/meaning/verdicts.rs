//! Whether a characteristic is a partition, and how to mend it if not.

use super::{Analysis, Budget, Edit, Finding, Meaning, NewBlock, Scope, assignments, named};
use partwise_document::{Model, block_label};
use partwise_java::{ClassId, Datum};
use partwise_lab::partition::{Counterexample, Membership};
use partwise_message::{Diagnostic, Field, Message, msg};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    /// `proved` for all inputs, `bounded` for those up to a size.
    Holds(Scope),
    Refuted(Witness),
    Unknown,
}

impl Verdict {
    /// Its name in reports that programs read.
    pub fn key(&self) -> &'static str {
        match self {
            Verdict::Holds(Scope::All) => "proved",
            Verdict::Holds(_) => "bounded",
            Verdict::Refuted(_) => "refuted",
            Verdict::Unknown => "unknown",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Witness {
    /// Each input's name and its value as Java.
    pub values: Vec<(String, String)>,
    /// The blocks that it is in.
    pub blocks: Vec<u16>,
    /// The blocks whose conditions throw, and what.
    pub thrown: Vec<(u16, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Repair {
    pub label: Message,
    pub edit: Edit,
}

/// Something wrong with a characteristic, ready to be shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    /// The input that shows it, as `a = 1, b = 2`; it is the subject of the first sentence. Empty if there is none.
    pub input: String,
    pub sentences: Vec<Message>,
    pub repairs: Vec<Repair>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub complete: Verdict,
    pub disjoint: Verdict,
    /// The blocks that hold no input.
    pub empty: Vec<(u16, Scope)>,
    pub faults: Vec<Fault>,
    /// Whether a block without a condition stands in the way of a verdict.
    pub has_labels: bool,
    /// Whether more work might tell more.
    pub is_unfinished: bool,
}

/// The words that limit a claim, to follow it.
pub fn limit(scope: Scope) -> Message {
    match scope {
        Scope::All => msg!("meaning.scope-all"),
        Scope::UpTo { size, numbers: false } => msg!("meaning.scope-size", size = size),
        Scope::UpTo { size, numbers: true } => msg!("meaning.scope-numbers", size = size),
    }
}

/// `condition`, safe to stand beside `&&`.
pub(super) fn conjunct(condition: &str) -> String {
    let condition = condition.trim();
    if condition.contains(['|', '?']) { format!("({condition})") } else { condition.into() }
}

impl Meaning {
    /// `None` for a characteristic of mere labels.
    pub fn check(&mut self, column: usize, budget: Budget) -> Option<Check> {
        let analysis = self.analysis.as_mut()?;
        let domain = analysis.domain().clone();
        domain.meaningful(column).next()?;
        let mut checker =
            Checker { analysis, model: &self.model, column, budget, faults: Vec::new(), is_unfinished: false };
        let (gap, overlap) = (
            checker.ask(|analysis, budget| analysis.gap(column, budget)),
            checker.ask(|analysis, budget| analysis.overlap(column, budget)),
        );
        let (complete, disjoint) =
            (checker.verdict(gap, Checker::explain_gap), checker.verdict(overlap, Checker::explain_overlap));
        let empty = checker.empty_blocks();
        let has_labels = domain.characteristics[column].contains(&Membership::Label);
        Some(Check {
            complete,
            disjoint,
            empty,
            faults: checker.faults,
            has_labels,
            is_unfinished: checker.is_unfinished,
        })
    }

    /// An assumption that nothing satisfies, and preferred values that are not in their blocks.
    pub fn doubts(&mut self, budget: Budget) -> Vec<Diagnostic> {
        let Some(analysis) = &mut self.analysis else { return Vec::new() };
        if let Finding::None(scope, _) = analysis.decide(&[], &mut budget.clone()) {
            return vec![
                Diagnostic::warning(msg!("meaning.empty-domain", scope = limit(scope))).in_field(Field::Assume),
            ];
        }
        let domain = analysis.domain().clone();
        let leaving = domain.given.keys().filter(|&&cell| analysis.values_leave(cell, &mut budget.clone()));
        let warning = |&(column, block): &(usize, u16)| {
            let own = &self.model.characteristics[column].blocks[usize::from(block)];
            let message = msg!("meaning.values-leave", values = assignments(&own.values), name = &own.name);
            Diagnostic::warning(message)
                .hint(msg!("meaning.values-leave.hint"))
                .in_field(Field::Values(column as u32, block.into()))
        };
        leaving.map(warning).collect()
    }
}

/// What is wrong, and what can be done about it.
type Explanation = (Vec<Message>, Vec<Repair>);

struct Checker<'a> {
    analysis: &'a mut Analysis,
    model: &'a Model,
    column: usize,
    budget: Budget,
    faults: Vec<Fault>,
    is_unfinished: bool,
}

impl Checker<'_> {
    fn ask<T>(&mut self, question: impl FnOnce(&mut Analysis, &mut Budget) -> Finding<T>) -> Finding<T> {
        let mut budget = self.budget;
        let finding = question(self.analysis, &mut budget);
        self.is_unfinished |= budget.is_spent() && !matches!(finding, Finding::Found(_));
        finding
    }

    fn when(&self, block: u16) -> &str {
        &self.model.characteristics[self.column].blocks[usize::from(block)].when
    }

    fn name(&self, block: u16) -> Message {
        let name = &self.model.characteristics[self.column].blocks[usize::from(block)].name;
        msg!("meaning.block", label = block_label(self.column, block.into()), name = name)
    }

    fn verdict(
        &mut self,
        finding: Finding<Counterexample>,
        explain: fn(&mut Self, &Counterexample) -> Explanation,
    ) -> Verdict {
        let found = match finding {
            Finding::Found(found) => found,
            Finding::None(scope, _) => return Verdict::Holds(scope),
            Finding::Unknown => return Verdict::Unknown,
        };
        let ((sentences, repairs), domain) = (explain(self, &found), self.analysis.domain());
        let values = named(domain, &found.input);
        // Inputs that the conditions do not name have no part in the fault.
        let read = domain.read_by(self.column);
        let shown = (0..).zip(&values).filter(|(input, _)| read.is_empty() || read.contains(input));
        self.faults.push(Fault {
            input: assignments(&shown.map(|(_, value)| value.clone()).collect::<Vec<_>>()),
            sentences,
            repairs,
        });
        let thrown = found.thrown.iter().map(|&(block, class)| (block, domain.program.class_name(class))).collect();
        Verdict::Refuted(Witness { values, blocks: found.blocks, thrown })
    }

    fn explain_gap(&mut self, found: &Counterexample) -> Explanation {
        let domain = self.analysis.domain();
        let mut sentences = vec![msg!("meaning.gap")];
        if let Some(&(_, class)) = found.thrown.first() {
            let blocks: Vec<_> = found
                .thrown
                .iter()
                .filter(|thrown| thrown.1 == class)
                .map(|thrown| block_label(self.column, thrown.0.into()))
                .collect();
            sentences.push(msg!(
                "meaning.throws",
                count = blocks.len(),
                blocks = blocks,
                exception = domain.program.class_name(class)
            ));
        }
        let add =
            |label, name, when: String| Repair { label, edit: Edit::AddBlock(self.column, NewBlock { name, when }) };
        let mut repairs = vec![add(msg!("meaning.repair-rest"), msg!("meaning.name-rest"), "otherwise".into())];
        let met_null = found.thrown.iter().any(|thrown| thrown.1 == ClassId::NULL_POINTER);
        let null = domain
            .read_by(self.column)
            .into_iter()
            .find(|&input| met_null && found.input[input as usize] == Datum::Null);
        if let Some(name) = null.map(|input| &domain.inputs[input as usize].name) {
            let present = format!("{name} != null");
            let assume = if self.model.assume.trim().is_empty() {
                present.clone()
            } else {
                format!("{present} && {}", conjunct(&self.model.assume))
            };
            repairs.push(add(
                msg!("meaning.repair-null"),
                msg!("meaning.name-code", code = "null"),
                format!("{name} == null"),
            ));
            repairs.push(Repair {
                label: msg!("meaning.repair-assume", condition = present),
                edit: Edit::SetAssumption(assume),
            });
        }
        (sentences, repairs)
    }

    fn explain_overlap(&mut self, found: &Counterexample) -> Explanation {
        let sentence =
            msg!("meaning.overlap", blocks = found.blocks.iter().map(|&block| self.name(block)).collect::<Vec<_>>());
        let (column, mut repairs) = (self.column, Vec::new());
        let [first, second, ..] = found.blocks[..] else { return (vec![sentence], repairs) };
        for (kept, taken) in [(first, second), (second, first)] {
            // Taking a block out of one that lies within it would leave nothing.
            let rest = self
                .ask(|analysis, budget| analysis.decide(&[((column, kept), true), ((column, taken), false)], budget));
            if !matches!(rest, Finding::None(..)) {
                let when = format!("{} && !({})", conjunct(self.when(kept)), self.when(taken).trim());
                let label = msg!(
                    "meaning.repair-subtract",
                    taken = block_label(column, taken.into()),
                    kept = block_label(column, kept.into())
                );
                repairs.push(Repair { label, edit: Edit::SetCondition((column, kept), when) });
            }
        }
        if repairs.is_empty() {
            repairs.push(self.deletion(second));
        }
        (vec![sentence], repairs)
    }

    fn deletion(&self, block: u16) -> Repair {
        Repair {
            label: msg!("meaning.repair-delete", label = block_label(self.column, block.into())),
            edit: Edit::DeleteBlock((self.column, block)),
        }
    }

    fn empty_blocks(&mut self) -> Vec<(u16, Scope)> {
        if matches!(self.ask(|analysis, budget| analysis.decide(&[], budget)), Finding::None(..)) {
            return Vec::new();
        }
        let (domain, mut empty, mut budget) = (self.analysis.domain().clone(), Vec::new(), Budget(self.budget.0 * 2));
        for cell in domain.meaningful(self.column) {
            if let Finding::None(scope, _) =
                budget.lend(self.budget.0, |budget| self.analysis.decide(&[(cell, true)], budget))
            {
                let can_go = self.model.characteristics[self.column].when.is_empty()
                    && domain.characteristics[self.column].len() > 1;
                let sentences = vec![msg!("meaning.empty", block = self.name(cell.1), scope = limit(scope))];
                self.faults.push(Fault {
                    input: String::new(),
                    sentences,
                    repairs: can_go.then(|| self.deletion(cell.1)).into_iter().collect(),
                });
                empty.push((cell.1, scope));
            }
        }
        self.is_unfinished |= budget.0 <= self.budget.0;
        empty
    }
}
