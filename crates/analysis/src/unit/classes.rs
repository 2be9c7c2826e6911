//! The test classes, compiled on top of the source.

use partwise_java::junit::Suite;
use partwise_java::{Program, is_mistake};
use partwise_message::{Diagnostic, Field, Place, Severity, Span};

pub struct TestClasses {
    /// The source's classes and methods have the ids that they have without the tests.
    pub program: Program,
    pub suite: Suite,
    /// Spans from here on are in the text of the tests.
    pub start: usize,
}

impl TestClasses {
    /// `source` was compiled from a text of this `length`.
    pub fn compile(source: &Program, length: usize, text: &str) -> TestClasses {
        let (program, start) = (source.with_tests(length + 1, text), length + 1);
        TestClasses { suite: Suite::of(&program), program, start }
    }

    /// In the source or in the tests.
    pub fn place(&self, span: Span) -> Place {
        match span.range() {
            own if own.start < self.start => Place { field: Field::Source, span: Some(span) },
            own => Place { field: Field::Junit, span: Some((own.start - self.start..own.end - self.start).into()) },
        }
    }

    pub fn placed(&self, problem: Diagnostic) -> Diagnostic {
        Diagnostic { place: problem.place.span.map_or(problem.place, |span| self.place(span)), ..problem }
    }

    /// An error is a mistake that keeps some code from running. The others are what only javac minds, what is not
    /// supported in the source and so is not measured, and methods that JUnit passes over.
    pub fn problems(&self) -> Vec<Diagnostic> {
        let (mut all, lacks): (Vec<_>, Vec<_>) = self.program.diagnostics().into_iter().partition(is_mistake);
        let is_shown = |problem: &Diagnostic| problem.place.span.is_none_or(|span| span.start as usize <= self.start);
        let lacks = lacks.into_iter().filter(is_shown).map(|problem| match problem.message.code == "java.too-long" {
            true => problem,
            false => Diagnostic { severity: Severity::Warning, ..problem },
        });
        all.extend(lacks.chain(self.suite.warnings().iter().cloned()));
        self.program.with_mistakes(all).into_iter().map(|problem| self.placed(problem)).collect()
    }

    /// How many things in the text of the tests are wrong here, or would be to javac.
    pub fn faults(&self) -> usize {
        let tolerated = self.program.leniencies().iter().filter_map(|each| each.problem.clone());
        let all = self.program.diagnostics().into_iter().chain(tolerated);
        all.filter(|problem| problem.place.span.is_some_and(|span| span.start as usize >= self.start)).count()
    }
}
