//! Watches the tests as they run, and tells what each did.

use super::requirements::{Requirements, SortedCall};
use super::sorter::Sorter;
use crate::coverage::{ScopeCoverage, ScopeRecorder};
use partwise_java::ir::{ConditionId, Pc};
use partwise_java::junit::{TestObserver, TestResult};
use partwise_java::{Frame, MethodId, Observer};
use std::collections::BTreeSet;

/// What one test did, together with what ran between it and the test before, such as `@BeforeAll`.
pub struct Trace {
    pub coverage: ScopeCoverage,
    pub calls: Vec<SortedCall>,
    pub has_unsorted_calls: bool,
}

pub struct Watch<'a> {
    pub recorder: ScopeRecorder<'a>,
    sorter: Sorter<'a>,
    /// The one test that is watched, unless all are.
    only: Option<usize>,
    is_on: bool,
    /// What has run since the last test.
    between: ScopeCoverage,
    pub traces: Vec<Trace>,
    /// The requirements that were met outside any test.
    pub shared: BTreeSet<u32>,
}

impl<'a> Watch<'a> {
    pub fn new(recorder: ScopeRecorder<'a>, requirements: Option<&'a Requirements>, only: Option<usize>) -> Self {
        let (sorter, (between, traces, shared)) = (Sorter::new(requirements), Default::default());
        Watch { recorder, sorter, only, is_on: only.is_none_or(|test| test == 0), between, traces, shared }
    }

    /// What `@AfterAll` has covered goes to the last test.
    pub fn finish(&mut self) {
        self.test_starts(self.traces.len());
        if let Some(last) = self.traces.last_mut() {
            last.coverage.include(std::mem::take(&mut self.between));
        }
    }
}

macro_rules! forward {
    ($($event:ident($($name:ident: $ty:ty),*);)*) => {$(
        #[inline]
        fn $event(&mut self, $($name: $ty),*) {
            if self.is_on {
                self.recorder.$event($($name),*);
                self.sorter.$event($($name),*);
            }
        }
    )*};
}

impl Observer for Watch<'_> {
    forward! {
        enter(method: MethodId);
        entered(frame: &Frame);
        returned(method: MethodId);
        leave(method: MethodId);
        statement(method: MethodId, node: u32, frame: &Frame);
        condition(method: MethodId, condition: ConditionId, value: bool);
        switch(method: MethodId, table: u32, target: Pc);
        caught(method: MethodId, handler: u32);
    }
}

impl TestObserver for Watch<'_> {
    fn test_starts(&mut self, _: usize) {
        self.between = self.recorder.finish();
        self.shared.extend(&self.between.met);
    }

    fn test_ends(&mut self, index: usize, _: &TestResult) {
        let (mut coverage, (calls, has_unsorted_calls)) = (self.recorder.finish(), self.sorter.finish());
        coverage.include(std::mem::take(&mut self.between));
        self.traces.push(Trace { coverage, calls, has_unsorted_calls });
        self.is_on = self.only.is_none_or(|test| test == index + 1);
    }
}
