//! Help to start a model: characteristics from the inputs' types, and finer blocks at a boundary.

use super::{Budget, Edit, Finding, Meaning, NewBlock, NewCharacteristic, Task, verdicts::conjunct};
use crate::Cell;
use partwise_document::{Block, Characteristic, Model};
use partwise_java::{Parameter, Primitive, Program, Shape};
use partwise_lab::partition::Membership;
use partwise_message::{Diagnostic, Field, Message, Place, msg};

fn code(code: &str) -> Message {
    msg!("meaning.name-code", code = code)
}

fn block(name: Message, when: String) -> NewBlock {
    NewBlock { name, when }
}

fn primitive_blocks(x: &str, primitive: Primitive) -> Vec<NewBlock> {
    match primitive {
        Primitive::Boolean => vec![block(code("true"), x.into()), block(code("false"), format!("!{x}"))],
        Primitive::Char => vec![
            block(msg!("meaning.name-letter"), format!("Character.isLetter({x})")),
            block(msg!("meaning.name-digit"), format!("Character.isDigit({x})")),
            block(msg!("meaning.name-other"), "otherwise".into()),
        ],
        _ => {
            let signs = [
                (msg!("meaning.name-positive"), '>'),
                (msg!("meaning.name-zero"), '='),
                (msg!("meaning.name-negative"), '<'),
            ];
            let signs = signs.map(|(name, sign)| {
                block(name, if sign == '=' { format!("{x} == 0") } else { format!("{x} {sign} 0") })
            });
            let nan = primitive.range().is_none().then(|| block(code("NaN"), format!("Double.isNaN({x})")));
            signs.into_iter().chain(nan).collect()
        }
    }
}

fn length_blocks(length: &str) -> Vec<NewBlock> {
    vec![
        block(msg!("meaning.name-several"), format!("{length} > 1")),
        block(msg!("meaning.name-one"), format!("{length} == 1")),
        block(msg!("meaning.name-empty"), format!("{length} == 0")),
    ]
}

/// The usual case comes first, since the first block is the default base choice.
fn characteristic(program: &Program, input: &Parameter) -> NewCharacteristic {
    let x = input.name.as_str();
    let (name, mut blocks) = match program.shape(&input.ty) {
        Shape::Primitive(primitive) | Shape::Boxed(primitive) if input.ty.unboxed().is_some() => {
            let is_number = !matches!(primitive, Primitive::Boolean | Primitive::Char);
            (if is_number { msg!("meaning.name-sign", input = x) } else { code(x) }, primitive_blocks(x, primitive))
        }
        Shape::String => (msg!("meaning.name-length", input = x), length_blocks(&format!("{x}.length()"))),
        Shape::Array(_) => (msg!("meaning.name-length", input = x), length_blocks(&format!("{x}.length"))),
        Shape::List(_) | Shape::Set(_) | Shape::Map(..) => {
            (msg!("meaning.name-size", input = x), length_blocks(&format!("{x}.size()")))
        }
        Shape::Enum(class) => {
            let constant = |name: &String| block(code(name), format!("{x} == {}.{name}", program.class_name(class)));
            (code(x), program.class(class).constants.iter().map(constant).collect())
        }
        _ => (code(x), vec![block(msg!("meaning.name-present"), format!("{x} != null"))]),
    };
    if input.ty.is_reference() {
        blocks.push(block(code("null"), format!("{x} == null")));
    }
    NewCharacteristic { name, blocks }
}

impl Meaning {
    /// The interface-based model: a characteristic for each input that the model has no such characteristic for.
    /// Blocks that the assumption leaves empty are left out.
    pub fn suggest(&self, task: &Task, budget: Budget) -> Result<Edit, Diagnostic> {
        let domain = self.domain().ok_or_else(|| self.no_domain())?;
        let mut suggested: Vec<_> = domain.inputs.iter().map(|input| characteristic(&domain.program, input)).collect();
        let mut trial =
            trial(task, suggested.iter().map(|new| new.blocks.iter().map(|block| block.when.clone()).collect()));
        for (column, new) in suggested.iter_mut().enumerate() {
            let mut blocks = 0..;
            new.blocks
                .retain(|_| blocks.next().is_some_and(|block| !trial.is_empty(&[((column, block), true)], budget)));
        }
        let is_there = |new: &NewCharacteristic, old: &Characteristic| {
            new.blocks.iter().all(|block| old.blocks.iter().any(|its| its.when == block.when))
        };
        suggested
            .retain(|new| new.blocks.len() > 1 && !self.model.characteristics.iter().any(|old| is_there(new, old)));
        if suggested.is_empty() {
            return Err(Diagnostic::warning(msg!("meaning.nothing-to-suggest")));
        }
        Ok(Edit::AddCharacteristics(suggested))
    }

    /// Splits a block into the parts that are above, at and below a value, leaving out those that are empty.
    pub fn split(
        &self,
        task: &Task,
        (column, index): Cell,
        measure: &str,
        value: &str,
        budget: Budget,
    ) -> Result<Edit, Diagnostic> {
        let domain = self.domain().ok_or_else(|| self.no_domain())?;
        let owner = &self.model.characteristics[column];
        let texts = domain.conditions(column).map(|condition| domain.program.method(condition).name.trim());
        let own = &owner.blocks[usize::from(index)];
        let whole = match domain.characteristics[column][usize::from(index)] {
            Membership::When(condition) => conjunct(&domain.program.method(condition).name),
            Membership::Otherwise => {
                texts.map(|other| format!("!({other})")).reduce(|a, b| format!("{a} && {b}")).unwrap_or("true".into())
            }
            Membership::Label => return Err(Diagnostic::error(msg!("meaning.split-label"))),
        };
        let (measure, value) = (measure.trim(), value.trim());
        let sides = [(">", ">"), ("=", "=="), ("<", "<")]
            .map(|(sign, operator)| (format!("{sign} {value}"), format!("{measure} {operator} {value}")));
        let mut trial =
            trial(task, [vec![whole.clone()], sides.iter().map(|side| side.1.clone()).collect()].into_iter());
        if let Some(problem) = trial.problems.iter().find(|problem| matches!(problem.place.field, Field::When(..))) {
            return Err(Diagnostic { place: Place::default(), ..problem.clone() });
        }
        let mut pieces = Vec::new();
        for (side, (name, when)) in (0..).zip(sides) {
            if trial.is_empty(&[((0, 0), true), ((1, side), true)], budget) {
                continue;
            }
            pieces.push(match trial.is_empty(&[((0, 0), false), ((1, side), true)], budget) {
                true => block(code(&name), when),
                false => block(code(&format!("{}, {name}", own.name)), format!("{whole} && {when}")),
            });
        }
        if pieces.len() < 2 {
            return Err(Diagnostic::error(msg!(
                "meaning.split-outside",
                measure = measure,
                value = value,
                name = &own.name
            )));
        }
        // What none of the comparisons holds for, such as NaN or null, stays in the block.
        if !trial.is_empty(&[((0, 0), true), ((1, 0), false), ((1, 1), false), ((1, 2), false)], budget) {
            let rest = format!("{whole} && !({measure} >= {value} || {measure} < {value})");
            let is_rest = domain.characteristics[column][usize::from(index)] == Membership::Otherwise;
            pieces.push(block(code(&format!("{}, …", own.name)), if is_rest { "otherwise".into() } else { rest }));
        }
        Ok(Edit::Split((column, index), pieces))
    }

    fn no_domain(&self) -> Diagnostic {
        let reason = self.problems.iter().find(|problem| problem.is_error()).or(self.problems.first()).cloned();
        reason.unwrap_or_else(|| Diagnostic::error(msg!("meaning.no-function")).hint(msg!("meaning.no-function.hint")))
    }

    fn is_empty(&mut self, wanted: &[(Cell, bool)], mut budget: Budget) -> bool {
        self.analysis.as_mut().is_some_and(|analysis| matches!(analysis.decide(wanted, &mut budget), Finding::None(..)))
    }
}

/// The same inputs and assumption with other conditions.
fn trial(task: &Task, conditions: impl Iterator<Item = Vec<String>>) -> Meaning {
    let characteristic = |blocks: Vec<String>| Characteristic {
        blocks: blocks.into_iter().map(|when| Block { when, ..Block::default() }).collect(),
        ..Characteristic::default()
    };
    let model = Model { characteristics: conditions.map(characteristic).collect(), ..task.model.clone() };
    Meaning::new(&Task { source: task.source.clone(), model })
}
