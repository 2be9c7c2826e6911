//! Call sequences for the classes of a document's source.

use super::settings::{find_method, ranges};
use crate::junit::{self, Export, Style};
use crate::random::sequences::{
    Catalog, Choice, Counts, Failure, Filters, Generation, Iteration, SequenceTest, Session, testable_classes,
};
use crate::random::values::ValueStrategy;
use partwise_document::{Document, Random};
use partwise_java::{ClassId, FixedReads, MethodId, Origin, Parameter, Program};
use partwise_message::{Diagnostic, Field, Message, msg};
use serde::{Deserialize, Serialize};

/// The first sequences, which can be followed step by step.
const STEPS_SHOWN: u32 = 40;
const SEQUENCES_PER_REPORT: u32 = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SequenceStrategy {
    Uniform,
    Typed,
    Feedback,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SequencesReport {
    pub classes: Vec<String>,
    /// Warnings for the methods that are left out and, once the run is done, for those that it never called.
    pub skipped: Vec<Diagnostic>,
    /// Fewer sequences than were asked for mean that there are no more.
    pub counts: Counts,
    pub failures: Vec<Failure>,
    /// The statements of the first test that did not finish.
    pub first_unfinished: Vec<String>,
    pub steps: Vec<Iteration>,
    pub fixed: FixedReads,
    pub is_done: bool,
}

impl SequencesReport {
    /// Whether all was tested, and nothing failed.
    pub fn passes(&self) -> bool {
        self.failures.is_empty() && self.skipped.is_empty() && self.counts.unfinished == 0 && self.counts.sequences > 0
    }

    /// Sentences, first on what was not tested.
    pub fn summary(&self) -> Vec<Message> {
        let Counts { sequences, unfinished, .. } = self.counts;
        let ran = msg!("random.ran", count = sequences - unfinished, classes = self.classes.clone());
        let unfinished = (unfinished > 0).then(|| msg!("random.unfinished", count = unfinished, all = sequences));
        let skipped = (!self.skipped.is_empty()).then(|| msg!("random.summary.untested", count = self.skipped.len()));
        let found = match self.failures.len() {
            0 => msg!("random.summary.clean", ran = ran),
            count => msg!("random.summary.failures", ran = ran, count = count),
        };
        unfinished.into_iter().chain(skipped).chain([found]).collect()
    }
}

/// A finished session.
pub struct FinishedSession<'a> {
    pub report: SequencesReport,
    session: Session<'a>,
    program: &'a Program,
    source: &'a str,
    class: ClassId,
}

impl FinishedSession<'_> {
    pub fn tests(&mut self) -> impl Iterator<Item = SequenceTest> {
        self.session.tests()
    }

    /// What was skipped, what had fixed values, and then what else javac would refuse.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let (skipped, mut mistakes) = (&self.report.skipped, self.program.with_mistakes(Vec::new()));
        mistakes.retain(|mistake| skipped.iter().all(|other| other.place != mistake.place));
        [skipped.clone(), self.report.fixed.warnings().collect(), mistakes].concat()
    }

    /// The failing tests, then at most `most` regression tests.
    pub fn junit(&mut self, most: usize, style: Style) -> Export {
        junit::write(self.program, self.source, self.class, &self.session.cases(most), style)
    }
}

/// Runs `count` sequences, and gives what `finish` makes of them.
pub fn test_classes<T>(
    document: &Document,
    strategy: SequenceStrategy,
    count: u32,
    seed: u64,
    progress: &mut dyn FnMut(&SequencesReport),
    finish: impl FnOnce(FinishedSession) -> T,
) -> Result<T, Diagnostic> {
    let (program, settings) = (Program::compile(&document.source), &document.random);
    let catalog = Catalog::new(&program, &document.source, choice(&program, settings)?)?;
    let method = match strategy {
        SequenceStrategy::Uniform => Generation::Single(ValueStrategy::Uniform, ranges(settings)),
        SequenceStrategy::Typed => Generation::Single(ValueStrategy::Typed, ranges(settings)),
        SequenceStrategy::Feedback => Generation::Feedback(Filters {
            equals: !settings.equals_filter_off,
            null: !settings.null_filter_off,
            exception: !settings.exception_filter_off,
        }),
    };
    let mut session = Session::new(&catalog, method, seed);
    let has_methods =
        |&&class: &&ClassId| catalog.methods().any(|method| program.is_subclass(class, program.method(method).class));
    let mut report = SequencesReport {
        classes: catalog.classes.iter().filter(has_methods).map(|&class| program.class_name(class)).collect(),
        skipped: catalog.skipped.clone(),
        steps: (0..count.min(STEPS_SHOWN)).map_while(|_| session.advance_with_details()).collect(),
        ..SequencesReport::default()
    };
    while !report.is_done {
        let batch = (count - session.counts.sequences).min(SEQUENCES_PER_REPORT);
        report.is_done = !(0..batch).all(|_| session.advance()) || session.counts.sequences == count;
        (report.counts, report.failures) = (session.counts, session.failures());
        (report.first_unfinished, report.fixed) = (session.first_unfinished(), session.fixed_reads());
        if !report.is_done {
            progress(&report);
        }
    }
    report.skipped.extend(session.untested().into_iter().map(|(method, reason)| {
        let warning = Diagnostic::warning(msg!("random.skipped", method = program.signature(method)));
        warning.hint(reason).in_field(Field::Source).at(program.method(method).name_span)
    }));
    let class = catalog.classes.iter().copied().max_by_key(|&class| {
        (program.class(class).outer.is_none(), program.class(class).visibility, std::cmp::Reverse(class))
    });
    let class = class.expect("a catalog has a class");
    Ok(finish(FinishedSession { report, session, program: &program, source: &document.source, class }))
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

/// Each range must suit some parameter of its name. Those in `required` must have such a parameter.
pub fn check_ranges(document: &Document, required: &[String]) -> Result<(), Diagnostic> {
    let (program, ranges) = (&Program::compile(&document.source), ranges(&document.random));
    let receivers = testable_classes(program).into_iter().map(|class| (Parameter::THIS, program.own_type(class)));
    let declared = program
        .methods()
        .filter(|(_, method)| method.origin != Origin::Library)
        .flat_map(|(_, method)| &method.parameters);
    let parameters: Vec<_> = declared.map(|each| (each.name.as_str(), each.ty.clone())).chain(receivers).collect();
    for (name, _) in ranges.values.iter().chain(ranges.lengths) {
        let named = parameters.iter().filter(|(own, _)| own == name).map(|(_, ty)| ranges.bounds(program, name, ty));
        match named.reduce(Result::or) {
            Some(bounds) => _ = bounds?,
            None if required.contains(name) => {
                let error = Diagnostic::error(msg!("meaning.unknown-input", name = name)).in_field(Field::Random);
                return Err(error.suggest(name, parameters.iter().map(|parameter| parameter.0)));
            }
            None => {}
        }
    }
    Ok(())
}
