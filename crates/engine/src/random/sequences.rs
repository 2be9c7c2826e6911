//! Call sequences for the classes of a document's source.

use super::supply::ranges;
use partwise_document::{Document, Random};
use partwise_java::{ClassId, MethodId, Program};
use partwise_lab::junit::{self, Export, Style};
use partwise_lab::random;
use partwise_lab::sequences::{
    Catalog, Choice, Counts, Failure, Filters, Method, Session, Step, Test, testable_classes,
};
use partwise_message::{Diagnostic, Field, Message, msg};
use serde::{Deserialize, Serialize};

/// The first sequences, which can be followed step by step.
const STEPS_SHOWN: u32 = 40;
const SEQUENCES_PER_REPORT: u32 = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    Uniform,
    Typed,
    Feedback,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SequencesReport {
    pub classes: Vec<String>,
    /// Warnings for the methods that are left out.
    pub skipped: Vec<Diagnostic>,
    /// Fewer sequences than were asked for mean that there are no more.
    pub counts: Counts,
    pub failures: Vec<Failure>,
    pub steps: Vec<Step>,
    pub is_done: bool,
}

impl SequencesReport {
    pub fn summary(&self) -> Message {
        let ran = msg!("random.ran", count = self.counts.sequences, classes = self.classes.clone());
        match self.failures.len() {
            0 => msg!("random.summary.clean", ran = ran),
            count => msg!("random.summary.failures", ran = ran, count = count),
        }
    }
}

/// A finished session.
pub struct Outcome<'a> {
    pub report: SequencesReport,
    session: Session<'a>,
    program: &'a Program,
    source: &'a str,
    class: ClassId,
}

impl Outcome<'_> {
    pub fn tests(&mut self) -> impl Iterator<Item = Test> {
        self.session.tests()
    }

    /// The failing tests, then at most `most` regression tests.
    pub fn junit(&mut self, most: usize, style: Style) -> Export {
        junit::write(self.program, self.source, self.class, &self.session.cases(most), style)
    }
}

/// Runs `count` sequences, and gives what `finish` makes of them.
pub fn sequences<T>(
    document: &Document,
    strategy: Strategy,
    count: u32,
    seed: u64,
    progress: &mut dyn FnMut(&SequencesReport),
    finish: impl FnOnce(Outcome) -> T,
) -> Result<T, Diagnostic> {
    let (program, settings) = (Program::compile(&document.source), &document.random);
    let catalog = Catalog::new(&program, &document.source, choice(&program, settings)?)?;
    let method = match strategy {
        Strategy::Uniform => Method::Single(random::Strategy::Uniform, ranges(settings)),
        Strategy::Typed => Method::Single(random::Strategy::Typed, ranges(settings)),
        Strategy::Feedback => Method::Feedback(Filters {
            equals: !settings.equals_filter_off,
            null: !settings.null_filter_off,
            exception: !settings.exception_filter_off,
        }),
    };
    let mut session = Session::new(&catalog, method, seed)?;
    let has_methods =
        |&&class: &&ClassId| catalog.methods().any(|method| program.is_subclass(class, program.method(method).class));
    let mut report = SequencesReport {
        classes: catalog.classes.iter().filter(has_methods).map(|&class| program.class_name(class)).collect(),
        skipped: catalog.skipped.clone(),
        steps: (0..count.min(STEPS_SHOWN)).map_while(|_| session.advance_in_sight()).collect(),
        ..SequencesReport::default()
    };
    while !report.is_done {
        let batch = (count - session.counts.sequences).min(SEQUENCES_PER_REPORT);
        report.is_done = !(0..batch).all(|_| session.advance()) || session.counts.sequences == count;
        (report.counts, report.failures) = (session.counts, session.failures());
        if !report.is_done {
            progress(&report);
        }
    }
    let class = catalog.classes.iter().copied().max_by_key(|&class| {
        (program.class(class).outer.is_none(), program.class(class).visibility, std::cmp::Reverse(class))
    });
    let class = class.expect("a catalog has a class");
    Ok(finish(Outcome { report, session, program: &program, source: &document.source, class }))
}

fn choice(program: &Program, settings: &Random) -> Result<Choice, Diagnostic> {
    let methods = |names: &[String]| -> Result<Vec<MethodId>, Diagnostic> {
        names.iter().map(|name| find_method(program, name)).collect()
    };
    let testable = testable_classes(program);
    let class = |name: &String| {
        program.find_class(name).filter(|class| testable.contains(class)).ok_or_else(|| {
            let known: Vec<_> = testable.iter().map(|&class| program.class_name(class)).collect();
            let error = Diagnostic::error(msg!("random.unknown-class", name = name)).in_field(Field::Random);
            error.suggest(name, known.iter().map(String::as_str))
        })
    };
    Ok(Choice {
        classes: settings.classes.iter().map(class).collect::<Result<_, _>>()?,
        methods: methods(&settings.methods)?,
        contracts: methods(&settings.contracts)?,
        filters: methods(&settings.filters)?,
    })
}

pub(super) fn find_method(program: &Program, name: &str) -> Result<MethodId, Diagnostic> {
    program.find_function(name).map_err(|mut error| {
        error.place.span = None;
        error.in_field(Field::Random)
    })
}
