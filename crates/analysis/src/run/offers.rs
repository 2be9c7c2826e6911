//! Which calls can be offered. One for a JUnit class is offered only after the very test that Add would write has run.

use super::{Question, Run};
use crate::coverage::Measure;
use crate::goals::GoalFinding;
use crate::unit;
use partwise_java::{MethodId, Visibility};

/// So many times a call is looked for, for what is missing of the criterion.
const MOST_SEARCHES: usize = 100;

impl Run {
    /// Whether the solver can ask about calls of it. It cannot for lambdas, initialisers and local classes.
    pub(super) fn is_function(&self, method: MethodId) -> bool {
        self.setup.program.functions().any(|function| function == method)
    }

    /// A method that a test can call, and that leads to this part of the scope. The nearest passes on the most inputs.
    pub(super) fn caller_of(&mut self, part: usize) -> Option<MethodId> {
        let (program, scope) = (&self.setup.program, &self.subject.scope);
        let (own, host) = (scope.method(part), scope.method(scope.parts[part].host));
        let is_open = |&id: &MethodId| self.junit.is_none() || program.method(id).visibility != Visibility::Private;
        *self.findings.callers.entry(own).or_insert_with(|| {
            let callers = program.functions().filter(|&id| id != own).filter(is_open);
            let leading = callers.map(|id| (id, program.reachable(id))).filter(|(_, reached)| reached.contains(&host));
            let nearest =
                leading.min_by_key(|(id, reached)| (*id != host, Some(*id) != self.setup.function, reached.len()));
            nearest.map(|(id, _)| id)
        })
    }

    /// The finding about calls of `method` as it is shown. None if its calls do not do in a JUnit class what they did
    /// here: that cannot reach what is private.
    pub(super) fn offered(&self, finding: GoalFinding, method: MethodId, question: Question) -> Option<GoalFinding> {
        let (GoalFinding::Calls(calls), Some(junit)) = (&finding, &self.junit) else { return Some(finding) };
        let scope = &self.subject.scope;
        let checked = |call: &String| {
            let call = unit::standing_alone(&self.setup.program, call, method)?;
            let rehearsal = junit.rehearse(&call, scope)?;
            let does_it = match question {
                // That takes a pair.
                Question::Requirement(index) if scope.section(Measure::Mcdc).requirements.contains(&index) => true,
                Question::Requirement(index) => rehearsal.coverage().met.contains(&index),
                Question::Mutant(index) => rehearsal.kills(&self.variants[index as usize]).0,
                Question::Required(index) => self.required_closed_by(&rehearsal).contains(&index),
            };
            does_it.then_some(call)
        };
        calls.iter().map(checked).collect::<Option<_>>().map(GoalFinding::Calls)
    }

    /// Looks for a call for the next requirement of the criterion that is missing. It may meet others too.
    pub(super) fn next_required(&mut self) -> Option<Vec<(Question, GoalFinding)>> {
        let (missing, junit) = (&self.report.model.as_ref()?.missing, self.junit.as_mut()?);
        let mut open = (0..).zip(missing).filter(|(_, each)| each.finding.is_none()).map(|(index, _)| index).peekable();
        let first: u32 = *open.peek()?;
        junit.searches += 1;
        if junit.searches > MOST_SEARCHES {
            return Some(open.map(|index| (Question::Required(index), GoalFinding::Unknown)).collect());
        }
        let (junit, requirements) = self.junit.as_ref().zip(self.setup.requirements.as_ref())?;
        let found = requirements.calls_for(&missing[first as usize].missing).into_iter().find_map(|call| {
            let call = unit::standing_alone(&self.setup.program, &call, requirements.function)?;
            let closed = self.required_closed_by(&junit.rehearse(&call, &self.subject.scope)?);
            closed.contains(&first).then_some((GoalFinding::Calls(vec![call]), closed))
        });
        let (finding, closed) = found.unwrap_or((GoalFinding::Unknown, vec![first]));
        Some(open.filter(|index| closed.contains(index)).map(|at| (Question::Required(at), finding.clone())).collect())
    }
}
