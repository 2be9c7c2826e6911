//! Ways to mend a gap or an overlap. A new condition is checked for the harm that it may do before it is offered.

use super::partition::{Counterexample, Membership};
use super::verdicts::Checker;
use super::{Domain, Edit, Finding, Formula, InputFinder, NewBlock, QUICK, Repair};
use partwise_document::block_label;
use partwise_java::{ClassId, Datum, Program, tokens};
use partwise_message::msg;
use std::rc::Rc;

/// A condition without the comment that it may end in, so that more can follow it.
pub(super) fn bare(condition: &str) -> &str {
    condition[..tokens(condition).last().map_or(0, |last| last.span.end as usize)].trim()
}

/// `condition`, safe to stand beside `&&`.
pub(super) fn conjunct(condition: &str) -> String {
    let condition = bare(condition);
    if condition.contains(['|', '?']) { format!("({condition})") } else { condition.into() }
}

impl Checker<'_> {
    pub(super) fn gap_repairs(&self, found: &Counterexample) -> Vec<Repair> {
        let domain = self.finder.domain();
        let add =
            |label, name, when: String| Repair { label, edit: Edit::AddBlock(self.column, NewBlock { name, when }) };
        let mut repairs = vec![add(msg!("meaning.repair-rest"), msg!("meaning.name-rest"), "otherwise".into())];
        let met_null = found.thrown.iter().any(|thrown| thrown.1 == ClassId::NULL_POINTER);
        let mut read = domain.read_by(self.column).into_iter().map(|input| input as usize);
        if let Some(name) =
            read.find(|&input| met_null && found.input[input] == Datum::Null).map(|input| &domain.inputs[input].name)
        {
            let (present, absent) = (format!("{name} != null"), format!("{name} == null"));
            let assume = match bare(&self.model.assume) {
                "" => present.clone(),
                assumed => format!("{present} && {}", conjunct(assumed)),
            };
            // Another block may hold a null for which it does not look at this input.
            let others = domain.meaningful(self.column).map(|cell| Formula::In(cell, true)).collect();
            let overlaps = self.trial(&absent, |new| Formula::All(vec![new(true), Formula::Any(others)]));
            if overlaps.is_some_and(|finding| finding.found().is_none()) {
                repairs.push(add(msg!("meaning.repair-null"), msg!("meaning.name-code", code = "null"), absent));
            }
            repairs.push(Repair {
                label: msg!("meaning.repair-assume", condition = present),
                edit: Edit::SetAssumption(assume),
            });
        }
        repairs
    }

    pub(super) fn overlap_repairs(&mut self, found: &Counterexample) -> Vec<Repair> {
        let [first, second, ..] = found.blocks[..] else { return Vec::new() };
        let (column, blocks) = (self.column, &self.model.characteristics[self.column].blocks);
        let mut repairs = Vec::new();
        let mut are_alike = true;
        for (kept, taken) in [(first, second), (second, first)] {
            let rest = Formula::All(vec![Formula::In((column, kept), true), Formula::In((column, taken), false)]);
            // Taking a block out of one that lies within it would leave nothing.
            if self.finder.decide(&rest, &mut QUICK.clone()).is_impossible() {
                continue;
            }
            are_alike = false;
            let [own, other] = [kept, taken].map(|block| &blocks[usize::from(block)].when);
            let when = format!("{} && !({})", conjunct(own), bare(other));
            // Where the other condition throws, so would the new one, and the input would be left without a block.
            let loses = self.trial(&when, |new| Formula::All(vec![rest, new(false)]));
            if loses.is_some_and(|finding| finding.found().is_none()) {
                let label = msg!(
                    "meaning.repair-subtract",
                    taken = block_label(column, taken.into()),
                    kept = block_label(column, kept.into())
                );
                repairs.push(Repair { label, edit: Edit::SetCondition((column, kept), when) });
            }
        }
        repairs.extend(are_alike.then(|| self.deletion(second)));
        repairs
    }

    pub(super) fn deletion(&self, block: u16) -> Repair {
        Repair {
            label: msg!("meaning.repair-delete", label = block_label(self.column, block.into())),
            edit: Edit::DeleteBlock((self.column, block)),
        }
    }

    /// Looks for an input against a new condition; `harm` is given the formulas for its holding and not holding. `None`
    /// if it does not compile.
    fn trial(&self, condition: &str, harm: impl FnOnce(&dyn Fn(bool) -> Formula) -> Formula) -> Option<Finding> {
        let mut domain = Domain::clone(self.finder.domain());
        let context = domain.conditions(self.column).next().map(|known| domain.program.method(known).class);
        let mut program = Program::clone(&domain.program);
        let (condition, new) =
            (program.add_condition(condition, &domain.inputs, context).ok()?, domain.characteristics.len());
        domain.characteristics.push(vec![Membership::When(condition)]);
        let mut finder = InputFinder::new(Domain { program: Rc::new(program), ..domain });
        Some(finder.decide(&harm(&|holds| Formula::In((new, 0), holds)), &mut QUICK.clone()))
    }
}
