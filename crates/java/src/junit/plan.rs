//! What is to run, as discovery finds it.

use super::results::Verdict;
use crate::{Annotation, ClassId, MethodId};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// Also a `TestCase` of JUnit 3.
    Four,
    Five,
}

/// Each list of methods is in the order in which they run.
#[derive(Clone, Debug)]
pub struct TestClass {
    pub class: ClassId,
    pub version: Version,
    pub name: String,
    /// What all its tests get without running.
    pub verdict: Option<Verdict>,
    /// One object serves all its tests.
    pub is_per_class: bool,
    /// Its code may ask for the name of a test.
    pub reads_names: bool,
    pub before_all: Vec<MethodId>,
    pub before_each: Vec<MethodId>,
    pub after_each: Vec<MethodId>,
    pub after_all: Vec<MethodId>,
    /// The slots of its fields with `@Rule`.
    pub rules: Vec<u32>,
    /// The method with `@Parameters`, for JUnit 4's `Parameterized`.
    pub parameters: Option<MethodId>,
    pub tests: Vec<Test>,
    pub nested: Vec<TestClass>,
    /// The numbers of its tests and those of the nested classes. The last stands for `after_all`.
    pub numbers: Range<u32>,
}

impl TestClass {
    pub fn shares_instance(&self) -> bool {
        self.is_per_class || self.parameters.is_some() || self.nested.iter().any(TestClass::shares_instance)
    }
}

#[derive(Clone, Debug)]
pub struct Test {
    pub number: u32,
    pub method: MethodId,
    pub name: String,
    /// What it gets without running.
    pub verdict: Option<Verdict>,
    pub kind: TestKind,
    pub expected: Option<ClassId>,
    /// Its timeout, in steps.
    pub most_steps: u64,
    /// Its code can fail without calling an assertion on the way to passing, as in `try { f(); fail(); }`.
    pub lies_in_wait: bool,
    /// It is one of Partwise's exports that runs on newly loaded classes.
    pub starts_afresh: bool,
}

#[derive(Clone, Debug)]
pub enum TestKind {
    Plain,
    Repeated { times: u32, pattern: String },
    Parameterized { sources: Vec<Annotation>, pattern: String },
}
