//! Find an input in two blocks or in none, and repair a partition.

use super::{Answer, Marking, PreparedExercise, Question, wrong_form};
use crate::domain::InputDomain;
use crate::grade::named_block;
use partwise_analysis::conditions::Finding;
use partwise_document::{Characteristic, Document, ExerciseKind as Kind, Model, block_label};
use partwise_message::{Diagnostic, Field, Message, msg};

impl PreparedExercise {
    pub(super) fn pose_blocks(&self, question: &mut Question) -> Result<(), Diagnostic> {
        if self.exercise.kind == Kind::Repair {
            if flaws(&mut InputDomain::of(&self.document, 0)?, self.model()).passed {
                return Err(Diagnostic::error(msg!("exercise.nothing-to-repair")));
            }
            question.start = Answer::Blocks(self.model().characteristics.clone());
            question.task.push(msg!("exercise.task-repair"));
            return Ok(());
        }
        self.solve_witness()?;
        question.start = Answer::Inputs(vec![String::new(); question.signature.inputs.len()]);
        let is_gap = self.exercise.kind == Kind::Gap;
        question.task.push(if is_gap { msg!("exercise.task-gap") } else { msg!("exercise.task-overlap") });
        Ok(())
    }

    pub(super) fn solve_witness(&self) -> Result<Answer, Diagnostic> {
        let mut domain = InputDomain::of(&self.document, 0)?;
        let (find, absent): (fn(&mut InputDomain, usize) -> Finding<_>, _) = match self.exercise.kind {
            Kind::Gap => (InputDomain::gap, msg!("exercise.no-gap")),
            _ => (InputDomain::overlap, msg!("exercise.no-overlap")),
        };
        let found = (0..self.model().characteristics.len()).find_map(|column| find(&mut domain, column).found());
        found.map(|(values, _)| Answer::Inputs(values)).ok_or_else(|| Diagnostic::error(absent))
    }

    pub(super) fn mark_witness(&self, values: &[String]) -> Result<Marking, Diagnostic> {
        let domain = InputDomain::of(&self.document, 0)?;
        if values.len() != domain.signature.inputs.len() {
            return Ok(wrong_form());
        }
        let actual = match domain.classify(values) {
            Ok(Some(actual)) => actual,
            Ok(None) => return Ok(Marking::from_reasons([msg!("grade.outside", assume = &self.model().assume)])),
            Err(problem) => return Ok(Marking::unreadable(problem)),
        };
        let columns = self.model().characteristics.iter().zip(actual).enumerate();
        let held: Vec<_> =
            columns.filter_map(|(column, (owner, blocks))| Some(named(owner, column, &blocks?))).collect();
        let is_wanted =
            |blocks: &Vec<Message>| if self.exercise.kind == Kind::Gap { blocks.is_empty() } else { blocks.len() > 1 };
        let (input, blocks) = (domain.shown(values), held.concat());
        Ok(Marking::from_reasons((!held.iter().any(is_wanted)).then(|| match self.exercise.kind {
            _ if blocks.is_empty() => msg!("exercise.in-none", input = input),
            Kind::Gap => msg!("exercise.in-blocks", input = input, blocks = blocks),
            _ => msg!("exercise.in-only", input = input, blocks = blocks),
        })))
    }

    /// The document with these characteristics in its first model.
    pub(super) fn with_characteristics(&self, characteristics: Vec<Characteristic>) -> Document {
        let Model { function, inputs, assume, .. } = self.model().clone();
        let model = Model { function, inputs, assume, characteristics, ..Model::default() };
        Document { models: vec![model], ..self.document.clone() }
    }

    /// The repair must be a partition in which every input that had just one block still has that block.
    pub(super) fn mark_repair(&self, repaired: &[Characteristic]) -> Result<Marking, Diagnostic> {
        let original = &self.model().characteristics;
        let keeps_blocks = original.iter().zip(repaired).all(|(old, new)| old.blocks.len() <= new.blocks.len());
        if original.len() != repaired.len() || !keeps_blocks {
            return Ok(wrong_form());
        }
        let document = self.with_characteristics(filled_in(repaired));
        let mut marking = partition(&document);
        if !marking.passed {
            return Ok(marking);
        }
        let old = original.iter().enumerate();
        let old = old.map(|(column, old)| Characteristic { name: format!("\n{column}"), ..old.clone() });
        let model = &document.models[0];
        let mut both =
            InputDomain::of(&self.with_characteristics(model.characteristics.iter().cloned().chain(old).collect()), 0)?;
        let mut moved = self.model().cells().filter_map(|(column, block)| {
            let blocks = 0..original[column].blocks.len() as u16;
            let was_only_there = blocks.map(|other| ((original.len() + column, other), other == block));
            let finding = both.find(&was_only_there.chain([((column, block), false)]).collect::<Vec<_>>());
            let unsure =
                matches!(finding, Finding::Undecided(_)).then(|| named_block(&original[column], column, block));
            marking.undecided.extend(unsure.map(|block| msg!("exercise.maybe-moved", block = block)));
            let values = finding.found()?;
            Some(msg!(
                "exercise.moved",
                input = both.shown(&values),
                block = named_block(&original[column], column, block)
            ))
        });
        let moved = moved.next();
        Ok(Marking { undecided: marking.undecided, ..Marking::from_reasons(moved) })
    }
}

/// Drops blank blocks, and gives a name to each characteristic and block that the student left without one.
pub(super) fn filled_in(characteristics: &[Characteristic]) -> Vec<Characteristic> {
    let mut characteristics = characteristics.to_vec();
    for (column, each) in characteristics.iter_mut().enumerate() {
        each.blocks.retain(|block| !block.name.trim().is_empty() || !block.when.trim().is_empty());
        if each.name.trim().is_empty() {
            each.name = partwise_document::characteristic_label(column);
        }
        for (index, block) in each.blocks.iter_mut().enumerate().filter(|(_, block)| block.name.trim().is_empty()) {
            block.name =
                if block.when.trim().is_empty() { block_label(column, index) } else { block.when.trim().into() };
        }
    }
    characteristics
}

/// Fails a student's model unless each characteristic is a partition by conditions, with no empty block.
pub(super) fn partition(document: &Document) -> Marking {
    let model = &document.models[0];
    let is_label = |&(column, block): &(usize, u16)| {
        let owner = &model.characteristics[column];
        owner.when.trim().is_empty() && owner.blocks[usize::from(block)].when.trim().is_empty()
    };
    if let Some((column, block)) = model.cells().find(is_label) {
        let problem = Diagnostic::error(msg!("exercise.needs-condition"));
        return Marking::unreadable(problem.in_field(Field::When(column as u32, block.into())));
    }
    let domain = model.compile().map_err(partwise_suites::first_error).and_then(|_| InputDomain::of(document, 0));
    domain.map_or_else(Marking::unreadable, |mut domain| flaws(&mut domain, model))
}

fn named(owner: &Characteristic, column: usize, blocks: &[u16]) -> Vec<Message> {
    blocks.iter().map(|&block| named_block(owner, column, block)).collect()
}

fn flaws(domain: &mut InputDomain, model: &Model) -> Marking {
    let (mut flaws, mut undecided) = (Vec::new(), Vec::new());
    for (column, owner) in model.characteristics.iter().enumerate() {
        let (overlap, gap) = (domain.overlap(column), domain.gap(column));
        let is_unsure = [&overlap, &gap].iter().any(|finding| matches!(finding, Finding::Undecided(_)));
        undecided.extend(is_unsure.then(|| msg!("exercise.maybe-partition", name = &owner.name)));
        if let Some((values, blocks)) = overlap.found() {
            flaws.push(msg!("exercise.overlap", input = domain.shown(&values), blocks = named(owner, column, &blocks)));
        }
        if let Some((values, _)) = gap.found() {
            flaws.push(msg!("exercise.gap", input = domain.shown(&values), name = &owner.name));
        }
        let empty = (0..owner.blocks.len() as u16).find(|&block| domain.is_empty((column, block)));
        flaws.extend(empty.map(|block| msg!("exercise.empty-block", block = named_block(owner, column, block))));
    }
    Marking { undecided, ..Marking::from_reasons(flaws) }
}
