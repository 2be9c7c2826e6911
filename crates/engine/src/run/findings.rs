//! The third stage: the solver is asked about each unmet requirement and each surviving mutant, the plainest first.

use super::{Measure, MutantStatus, Question, Report, Run, mutants::Variant};
use partwise_java::{Machine, MethodId, Program};
use partwise_lab::goals::{Finding, Seeker};
use partwise_lab::mutation::{Fate, Trial};
use partwise_lab::testing::observe;
use std::{collections::BTreeMap, rc::Rc};

/// In the solver's steps, of which ten million take about a second: one slice, and all questions together.
const SLICE: u64 = 150_000;
const MOST_WORK: u64 = 35_000_000;
/// After that, for trying the inputs found so far on the remaining mutants.
const LAST_WORK: u64 = 10_000_000;
/// What a question costs even if the answer is plain, besides a little for each requirement that is watched.
const ASKING: u64 = 2_000;

/// What has been learnt about one method of one source. None of it depends on the tests.
#[derive(Default)]
pub struct Inquiry {
    /// The source with no test added.
    program: Option<Rc<Program>>,
    seekers: BTreeMap<MethodId, Seeker>,
    requirements: BTreeMap<u32, Finding>,
    /// By their number among the mutants proper.
    mutants: BTreeMap<usize, Finding>,
    work: u64,
}

impl Inquiry {
    /// Takes over from the previous run, and fills in what that knew of the requirements.
    pub fn after(previous: Option<Run>, report: &mut Report) -> Inquiry {
        let inquiry = previous.map(|run| Inquiry { work: 0, ..run.inquiry }).unwrap_or_default();
        for (&index, finding) in &inquiry.requirements {
            let standing = &mut report.requirements[index as usize];
            standing.finding = standing.tests.is_empty().then(|| finding.clone());
        }
        inquiry
    }

    fn seeker(&mut self, source: &str, method: MethodId) -> (Rc<Program>, &mut Seeker) {
        let program = self.program.get_or_insert_with(|| Program::compile(source).into());
        let seeker = self.seekers.entry(method).or_insert_with(|| Seeker::new(program.clone(), method));
        seeker.is_hurried = self.work > MOST_WORK;
        (program.clone(), seeker)
    }

    fn spent(&self) -> u64 {
        self.seekers.values().map(|seeker| seeker.work).sum()
    }
}

/// The questions that have no answer yet. The long lists come after the mutants.
fn open_questions(report: &Report) -> Vec<Question> {
    let late = report.sections[Measure::EdgePair as usize].requirements.start;
    let paths = &report.sections[Measure::Path as usize].requirements;
    let is_early = |index: &u32| *index < late && !(paths.start + 32..paths.end).contains(index);
    let requirements =
        (0..).zip(&report.requirements).filter(|(_, each)| each.tests.is_empty() && each.finding.is_none());
    let (early, later): (Vec<u32>, _) = requirements.map(|(index, _)| index).partition(is_early);
    let mutants = (0..).zip(report.mutants.iter().flatten());
    let survivors = mutants.filter(|(_, each)| each.status() == MutantStatus::Survived && each.finding.is_none());
    let survivors = survivors.map(|(index, _)| Question::Mutant(index));
    early
        .into_iter()
        .map(Question::Requirement)
        .chain(survivors)
        .chain(later.into_iter().map(Question::Requirement))
        .collect()
}

/// Whether two programs number their classes, fields and methods alike.
fn are_aligned(a: &Program, b: &Program) -> bool {
    let shapes = |program: &Program| -> Vec<_> {
        let shape =
            |class: &partwise_java::Class| (class.binary_name.clone(), class.slots.clone(), class.constants.clone());
        program.classes().map(|(_, class)| shape(class)).collect()
    };
    let alike = |(a, b): (&partwise_java::Method, &partwise_java::Method)| {
        (&a.name, a.kind, &a.parameters, &a.result) == (&b.name, b.kind, &b.parameters, &b.result)
    };
    a.statics() == b.statics()
        && shapes(a) == shapes(b)
        && a.methods().count() == b.methods().count()
        && a.methods().zip(b.methods()).all(|(a, b)| alike((a.1, b.1)))
}

impl Run {
    /// The next few answers, or none if no question is left.
    pub(super) fn inquire(&mut self) -> Option<Vec<(Question, Finding)>> {
        let pause = self.inquiry.work + SLICE;
        let mut answers = Vec::new();
        for question in open_questions(&self.report) {
            let before = self.inquiry.spent();
            let finding = match question {
                Question::Requirement(_) if self.inquiry.work > MOST_WORK => Finding::Unknown,
                _ if self.inquiry.work > MOST_WORK + LAST_WORK => Finding::Unknown,
                _ if self.inquiry.work > pause => break,
                Question::Requirement(index) => self.about_requirement(index),
                Question::Mutant(index) => self.about_variant(index as usize),
            };
            let spent = self.inquiry.spent() - before;
            if self.inquiry.work <= MOST_WORK || spent > 0 {
                self.inquiry.work += spent + ASKING + self.report.requirements.len() as u64 / 2;
            }
            answers.push((question, finding));
        }
        (!answers.is_empty()).then_some(answers)
    }

    fn about_requirement(&mut self, index: u32) -> Finding {
        let counted = self.done.iter().zip(&self.report.tests).filter(|(_, test)| test.counted);
        let footprints: Vec<_> = counted.filter_map(|(done, _)| Some(&done.as_ref()?.footprint)).collect();
        let (_, seeker) = self.inquiry.seeker(&self.report.source, self.plan.graph.method);
        let finding = seeker.requirement(&self.plan, index, &footprints);
        // Which half of a pair is missing depends on the tests.
        if finding == Finding::Impossible || !self.plan.section(Measure::Mcdc).requirements.contains(&index) {
            self.inquiry.requirements.insert(index, finding.clone());
        }
        finding
    }

    fn about_variant(&mut self, index: usize) -> Finding {
        let variant = &self.variants[index].0;
        let kills = &mut |original: &Program, snippet, text: &str| {
            let (before, steps) = observe(original, &mut Machine::new(original), snippet, &mut ());
            let (program, snippets) = variant.load(original, &[(snippet, text)]);
            let fate = |snippet| {
                variant.fate(&mut Trial::default(), (&mut Machine::new(&program), snippet), (original, &before, steps))
            };
            before.ended() && snippets[0].map(fate).is_some_and(|fate| fate != Fate::Survived)
        };
        match variant {
            Variant::Mutant(mutant) => {
                let number = index - self.variants.partition_point(|each| each.1.fault.is_some());
                if let Some(known) = self.inquiry.mutants.get(&number) {
                    return known.clone();
                }
                let (program, seeker) = self.inquiry.seeker(&self.report.source, self.plan.graph.method);
                let finding = seeker.difference(&mutant.apply(&program), kills);
                if !seeker.is_hurried || finding != Finding::Unknown {
                    self.inquiry.mutants.insert(number, finding.clone());
                }
                finding
            }
            // The fault may lie outside the function, so that no call of it kills the fault proves nothing.
            Variant::Fault { program: faulty, .. } => {
                let (program, seeker) = self.inquiry.seeker(&self.report.source, self.subject.function);
                let finding = are_aligned(&program, faulty).then(|| seeker.difference(faulty, kills));
                finding.filter(|finding| matches!(finding, Finding::Calls(_))).unwrap_or(Finding::Unknown)
            }
        }
    }
}
