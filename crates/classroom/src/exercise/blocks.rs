//! Find an input in two blocks or in none, and repair a partition.

use super::{Answer, Marking, PreparedExercise, Question, ranges};
use crate::domain::InputDomain;
use crate::grade::named_block;
use partwise_analysis::conditions::Finding;
use partwise_document::plain::Ranges;
use partwise_document::{Block, Characteristic, Document, ExerciseKind as Kind, Model, block_label};
use partwise_message::{Diagnostic, Field, Message, msg};

/// The most blocks that a student may write, which bounds the work of proving them a partition.
const MOST_OWN_BLOCKS: usize = 60;

impl PreparedExercise {
    pub(super) fn pose_blocks(&self, question: &mut Question) {
        question.task.push(match self.exercise.kind {
            Kind::Repair => msg!("exercise.task-repair"),
            Kind::Gap => msg!("exercise.task-gap"),
            _ => msg!("exercise.task-overlap"),
        });
        question.start = match self.exercise.kind {
            Kind::Repair => Answer::Blocks(self.model().characteristics.clone()),
            _ => Answer::Inputs(vec![String::new(); question.inputs.len()]),
        };
    }

    pub(super) fn check_repair(&self) -> Result<(), Diagnostic> {
        match flaws(&mut InputDomain::of(&self.document, 0)?, self.model()).passed {
            true => Err(Diagnostic::error(msg!("exercise.nothing-to-repair"))),
            false => Ok(()),
        }
    }

    pub(super) fn solve_witness(&self) -> Result<Answer, Diagnostic> {
        let mut domain = InputDomain::of(&self.document, 0)?;
        let (find, absent): (fn(&mut InputDomain, usize) -> Finding<_>, _) = match self.exercise.kind {
            Kind::Gap => (InputDomain::gap, msg!("exercise.no-gap")),
            _ => (InputDomain::overlap, msg!("exercise.no-overlap")),
        };
        let (java, plain) = (domain.signature.inputs.len(), Vec::from_iter(ranges::inputs(self.model())));
        let mut values = vec![String::new(); java + plain.len()];
        for ((_, own), value) in plain.iter().zip(&mut values[java..]) {
            if let Some(position) = ranges::find(&[own], |position| self.is_witness(own.holding(position).len())) {
                *value = ranges::write(own, position);
                return Ok(Answer::Inputs(values));
            }
        }
        let found = (0..self.model().characteristics.len()).find_map(|column| find(&mut domain, column).found());
        values.splice(..java, found.ok_or_else(|| Diagnostic::error(absent))?.0);
        Ok(Answer::Inputs(values))
    }

    /// Whether an input that is in so many blocks of a characteristic answers the question.
    fn is_witness(&self, blocks: usize) -> bool {
        if self.exercise.kind == Kind::Gap { blocks == 0 } else { blocks > 1 }
    }

    pub(super) fn mark_witness(&self, values: &[String]) -> Result<Marking, Diagnostic> {
        let domain = InputDomain::of(&self.document, 0)?;
        let plain: Vec<_> = ranges::inputs(self.model()).collect();
        if values.len() != domain.signature.inputs.len() + plain.len() {
            return Ok(Marking::wrong_form());
        }
        let (java, typed) = values.split_at(domain.signature.inputs.len());
        let (mut actual, mut shown) = (vec![None; self.model().characteristics.len()], Vec::new());
        if plain.is_empty() || java.iter().any(|value| !value.trim().is_empty()) {
            actual = match domain.classify(java) {
                Ok(Some(actual)) => actual,
                Ok(None) => return Ok(Marking::from_reasons([msg!("grade.outside", assume = &self.model().assume)])),
                Err(problem) => return Ok(Marking::unreadable(problem)),
            };
            shown.push(domain.shown(java));
        }
        for ((column, own), text) in plain.iter().zip(typed).filter(|(_, text)| !text.is_empty()) {
            match ranges::read(own, text) {
                Ok(position) => actual[*column] = Some(own.holding(position)),
                Err(problem) => return Ok(Marking::unreadable(problem)),
            }
            shown.push(format!("{} = {}", self.model().characteristics[*column].name, text.trim()));
        }
        if shown.is_empty() {
            return Ok(Marking::unreadable(Diagnostic::error(msg!("exercise.no-value"))));
        }
        let columns = self.model().characteristics.iter().zip(actual).enumerate();
        let held: Vec<_> =
            columns.filter_map(|(column, (owner, blocks))| Some(named(owner, column, &blocks?))).collect();
        let (input, blocks, is_wanted) =
            (shown.join(", "), held.concat(), |blocks: &Vec<_>| self.is_witness(blocks.len()));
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
            return Ok(Marking::wrong_form());
        }
        // Only names and blocks are the student's to change.
        let repaired = original.iter().zip(repaired).map(|(old, Characteristic { name, blocks, .. })| Characteristic {
            name: name.clone(),
            blocks: blocks.clone(),
            ..old.clone()
        });
        let document = self.with_characteristics(filled_in(&Vec::from_iter(repaired)));
        let mut marking = partition(&document, self.model());
        if !marking.passed {
            return Ok(marking);
        }
        for (column, old) in ranges::inputs(self.model()) {
            let Some(new) = document.models[0].characteristics[column].ranges() else {
                return Ok(Marking::wrong_form());
            };
            let has_moved =
                |position| old.holding(position).len() == 1 && old.holding(position) != new.holding(position);
            if let Some(position) = ranges::find(&[&old, &new], has_moved) {
                let block = named_block(&original[column], column, old.holding(position)[0]);
                let input = shown(&original[column], &old, position);
                let moved = msg!("exercise.moved", input = input, block = block);
                return Ok(Marking::from_reasons([moved]).or_mistake(msg!("mistake.moved")));
            }
        }
        let old = original.iter().enumerate();
        let old = old.map(|(column, old)| Characteristic {
            name: format!("\n{column}"),
            applies: String::new(),
            ..old.clone()
        });
        let model = &document.models[0];
        let mut both =
            InputDomain::of(&self.with_characteristics(model.characteristics.iter().cloned().chain(old).collect()), 0)?;
        let mut moved =
            self.model().cells().filter(|cell| has_conditions(&original[cell.0])).filter_map(|(column, block)| {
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
        let is_open = moved.is_none() && !marking.undecided.is_empty();
        Ok(Marking { undecided: marking.undecided, is_open, ..Marking::from_reasons(moved) }
            .or_mistake(msg!("mistake.moved")))
    }
}

/// Drops blank blocks, and gives a name to each characteristic and block that the student left without one.
pub(super) fn filled_in(characteristics: &[Characteristic]) -> Vec<Characteristic> {
    let mut characteristics = characteristics.to_vec();
    for (column, each) in characteristics.iter_mut().enumerate() {
        each.blocks.retain(|block| !block.name.trim().is_empty() || !meaning(block).is_empty());
        if each.name.trim().is_empty() {
            each.name = partwise_document::characteristic_label(column);
        }
        for (index, block) in each.blocks.iter_mut().enumerate().filter(|(_, block)| block.name.trim().is_empty()) {
            block.name = if meaning(block).is_empty() { block_label(column, index) } else { meaning(block).into() };
        }
    }
    characteristics
}

/// Its condition or its range.
fn meaning(block: &Block) -> &str {
    if block.range.trim().is_empty() { block.when.trim() } else { block.range.trim() }
}

fn has_conditions(owner: &Characteristic) -> bool {
    !owner.when.trim().is_empty() || owner.blocks.iter().any(|block| !block.when.trim().is_empty())
}

/// As `Age = 17`.
pub(super) fn shown(owner: &Characteristic, own: &Ranges, position: i64) -> String {
    format!("{} = {}", owner.name, ranges::write(own, position))
}

/// Fails a student's model unless each characteristic is a partition by conditions or ranges, with no empty block.
pub(super) fn partition(document: &Document, given: &Model) -> Marking {
    domain_of(document, given).map_or_else(Marking::unreadable, |mut domain| flaws(&mut domain, &document.models[0]))
}

/// Compiles a student's model. Blocks that need no condition in the `given` model may stay as they are.
pub(super) fn domain_of(document: &Document, given: &Model) -> Result<InputDomain, Diagnostic> {
    let model = &document.models[0];
    if model.cells().count() > given.cells().count() + MOST_OWN_BLOCKS {
        return Err(Diagnostic::error(msg!("exercise.too-many-blocks", limit = MOST_OWN_BLOCKS)));
    }
    let is_label = |&(column, block): &(usize, u16)| {
        let owner = &model.characteristics[column];
        let was = given
            .characteristics
            .get(column)
            .filter(|was| !has_conditions(was))
            .and_then(|was| was.blocks.get(usize::from(block)));
        owner.when.trim().is_empty()
            && meaning(&owner.blocks[usize::from(block)]).is_empty()
            && was.is_none_or(|was| !meaning(was).is_empty())
    };
    if let Some((column, block)) = model.cells().find(is_label) {
        let (message, field): (_, fn(u32, u32) -> Field) = match model.characteristics[column].is_plain() {
            true => (msg!("exercise.needs-range"), Field::Range),
            false => (msg!("exercise.needs-condition"), Field::When),
        };
        return Err(Diagnostic::error(message).in_field(field(column as u32, block.into())));
    }
    model.compile().map_err(partwise_suites::first_error).and_then(|_| InputDomain::of(document, 0))
}

fn named(owner: &Characteristic, column: usize, blocks: &[u16]) -> Vec<Message> {
    blocks.iter().map(|&block| named_block(owner, column, block)).collect()
}

fn flaws(domain: &mut InputDomain, model: &Model) -> Marking {
    let (mut flaws, mut undecided) = (Vec::new(), Vec::new());
    for (column, own) in ranges::inputs(model) {
        let owner = &model.characteristics[column];
        if let Some(position) = ranges::find(&[&own], |position| own.holding(position).len() > 1) {
            let blocks = named(owner, column, &own.holding(position));
            flaws.push(msg!("exercise.overlap", input = shown(owner, &own, position), blocks = blocks));
        }
        let gap = ranges::find(&[&own], |position| own.holding(position).is_empty());
        flaws.extend(gap.map(|at| msg!("exercise.gap", input = shown(owner, &own, at), name = &owner.name)));
        let empty =
            (0..owner.blocks.len()).find(|&at| !meaning(&owner.blocks[at]).is_empty() && own.stretch(at).is_none());
        flaws.extend(empty.map(|at| msg!("exercise.empty-block", block = named_block(owner, column, at as u16))));
    }
    for (column, owner) in model.characteristics.iter().enumerate().filter(|(_, owner)| has_conditions(owner)) {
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
    let sorts = [("exercise.overlap", msg!("mistake.overlap")), ("exercise.gap", msg!("mistake.gap"))];
    let sorts = sorts.into_iter().chain([("exercise.empty-block", msg!("mistake.empty-block"))]);
    let mistakes = sorts.filter(|(code, _)| flaws.iter().any(|flaw| flaw.code == *code)).map(|sort| sort.1).collect();
    let is_open = flaws.is_empty() && !undecided.is_empty();
    Marking { undecided, is_open, mistakes, ..Marking::from_reasons(flaws) }
}
