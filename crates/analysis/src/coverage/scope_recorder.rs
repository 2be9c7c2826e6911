//! Watches a run for all the methods of a scope.

use super::recorder::Visit;
use super::{Recorder, Scope, ScopeCoverage};
use partwise_java::ir::{ConditionId, Pc};
use partwise_java::{Frame, MethodId, Observer, Program};

pub struct ScopeRecorder<'a> {
    scope: &'a Scope,
    /// By method, the number of its part. Any other is beyond the last.
    parts: Vec<u32>,
    recorders: Vec<Recorder<'a>>,
    is_entered: Vec<bool>,
    /// The statements that have run, each with its part, and how many are kept.
    pub steps: Vec<(usize, Visit)>,
    most_steps: usize,
}

impl<'a> ScopeRecorder<'a> {
    pub fn new(scope: &'a Scope) -> Self {
        Self::of(scope, scope.parts.iter().map(|part| Recorder::new(&part.plan)).collect(), 0)
    }

    /// One that also keeps the first `most` [`steps`](Self::steps) in the measured parts.
    pub fn stepping(scope: &'a Scope, program: &'a Program, most: usize) -> Self {
        Self::of(scope, scope.measured().iter().map(|part| Recorder::stepping(&part.plan, program, 1)).collect(), most)
    }

    fn of(scope: &'a Scope, recorders: Vec<Recorder<'a>>, most_steps: usize) -> Self {
        let mut parts = Vec::new();
        for part in 0..recorders.len() {
            let method = scope.method(part).0 as usize;
            parts.resize(parts.len().max(method + 1), u32::MAX);
            parts[method] = part as u32;
        }
        let is_entered = vec![false; recorders.len()];
        ScopeRecorder { scope, parts, recorders, is_entered, steps: Vec::new(), most_steps }
    }

    /// What was covered since the last call of this.
    pub fn finish(&mut self) -> ScopeCoverage {
        let mut coverage = ScopeCoverage::default();
        for part in (0..self.recorders.len()).filter(|&part| std::mem::take(&mut self.is_entered[part])) {
            let (own, numbers) = (self.recorders[part].finish(), &self.scope.parts[part].numbers);
            coverage.met.extend(own.met.iter().filter_map(|&requirement| numbers.get(requirement as usize)));
            coverage.parts.push((part, own));
        }
        coverage.met.sort_unstable();
        coverage
    }

    /// `event` is given the method's recorder, if it has one. The result is the number of its part.
    #[inline]
    fn tell(&mut self, method: MethodId, event: impl FnOnce(&mut Recorder<'a>)) -> Option<usize> {
        let part = *self.parts.get(method.0 as usize)? as usize;
        self.recorders.get_mut(part).map(event).map(|()| part)
    }
}

impl Observer for ScopeRecorder<'_> {
    fn enter(&mut self, method: MethodId) {
        if let Some(part) = self.tell(method, |recorder| recorder.enter(method)) {
            self.is_entered[part] = true;
        }
    }

    fn statement(&mut self, method: MethodId, node: u32, frame: &Frame) {
        let part = self.tell(method, |recorder| recorder.statement(method, node, frame));
        if let Some(part) = part.filter(|_| self.steps.len() < self.most_steps) {
            self.steps.extend(self.recorders[part].steps.pop().map(|visit| (part, visit)));
        }
    }

    fn condition(&mut self, method: MethodId, condition: ConditionId, value: bool) {
        self.tell(method, |recorder| recorder.condition(method, condition, value));
    }

    fn switch(&mut self, method: MethodId, table: u32, target: Pc) {
        self.tell(method, |recorder| recorder.switch(method, table, target));
    }

    fn caught(&mut self, method: MethodId, handler: u32) {
        self.tell(method, |recorder| recorder.caught(method, handler));
    }

    fn returned(&mut self, method: MethodId) {
        self.tell(method, |recorder| recorder.returned(method));
    }

    fn leave(&mut self, method: MethodId) {
        self.tell(method, |recorder| recorder.leave(method));
    }
}
