//! Help to start a model: characteristics from the inputs' types, and finer blocks at a boundary.

use super::partition::Membership;
use super::repairs::{bare, conjunct};
use super::{Budget, Conditions, ConditionsTask, Edit, Finding, Formula, NewBlock, NewCharacteristic};
use partwise_combinatorics::Cell;
use partwise_document::{Block, Characteristic, Model};
use partwise_java::{Origin, Parameter, Primitive, Program, Shape, Type, Visibility};
use partwise_message::{Diagnostic, Field, Message, Place, msg};
use partwise_solver::construction::instance_methods;

const MOST_QUERIES: usize = 6;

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
fn characteristic(program: &Program, x: &str, ty: &Type) -> NewCharacteristic {
    let (name, mut blocks) = match program.shape(ty) {
        Shape::Primitive(primitive) | Shape::Boxed(primitive) if ty.unboxed().is_some() => {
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
    if ty.is_reference() {
        blocks.push(block(code("null"), format!("{x} == null")));
    }
    NewCharacteristic { name, blocks }
}

/// One for each question that an object of the source answers with a boolean, a number or an enum constant.
fn of_queries(program: &Program, input: &Parameter) -> Vec<NewCharacteristic> {
    let Some(class) = input.ty.class().filter(|&class| program.class(class).origin == Origin::Source) else {
        return Vec::new();
    };
    let queries = instance_methods(program, class).filter(|&id| {
        let method = program.method(id);
        let is_plain = method.result.primitive().is_some() || matches!(program.shape(&method.result), Shape::Enum(_));
        method.parameters.is_empty()
            && method.visibility != Visibility::Private
            && method.name != "hashCode"
            && is_plain
            && program.problems_from(id).is_empty()
            && !program.effects(id, 0).changes
    });
    let object = if input.is_receiver() { String::new() } else { format!("{}.", input.name) };
    let each = queries.map(|id| program.method(id)).take(MOST_QUERIES).map(|query| {
        let call = format!("{object}{}()", query.name);
        let mut new = characteristic(program, &call, &query.result);
        // The usual state is that which is not empty, not full and not locked.
        if query.result == Type::BOOLEAN {
            new.blocks.reverse();
        }
        new.blocks.extend((!input.is_receiver()).then(|| block(code("null"), format!("{} == null", input.name))));
        new
    });
    each.collect()
}

impl Conditions {
    /// The interface-based model: a characteristic for each input that the model has no such characteristic for.
    /// Blocks that seem empty are left out.
    pub fn suggest(&self, task: &ConditionsTask, budget: Budget) -> Result<Edit, Diagnostic> {
        let domain = self.domain().ok_or_else(|| self.no_domain())?;
        let own = |input: &Parameter| {
            let (queries, program) = (of_queries(&domain.program, input), &*domain.program);
            let is_told =
                !queries.is_empty() || input.is_receiver() && !matches!(program.shape(&input.ty), Shape::Enum(_));
            if is_told { queries } else { vec![characteristic(program, &input.name, &input.ty)] }
        };
        let mut suggested: Vec<_> = domain.inputs.iter().flat_map(own).collect();
        let mut trial =
            trial(task, suggested.iter().map(|new| new.blocks.iter().map(|block| block.when.clone()).collect()));
        for (column, new) in suggested.iter_mut().enumerate() {
            let mut blocks = 0..;
            // A suggestion is no claim, so a block for which no input is found is not made.
            new.blocks.retain(|_| {
                blocks.next().is_some_and(|block| trial.decide(&[((column, block), true)], budget).found().is_some())
            });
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
        task: &ConditionsTask,
        (column, index): Cell,
        measure: &str,
        value: &str,
        budget: Budget,
    ) -> Result<Edit, Diagnostic> {
        let domain = self.domain().ok_or_else(|| self.no_domain())?;
        let owner = &self.model.characteristics[column];
        let texts = domain.conditions(column).map(|condition| bare(&domain.program.method(condition).text));
        let own = &owner.blocks[usize::from(index)];
        let whole = match domain.characteristics[column][usize::from(index)] {
            Membership::When(condition) => conjunct(&domain.program.method(condition).text),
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

    pub(super) fn no_domain(&self) -> Diagnostic {
        let reason = self.problems.iter().find(|problem| problem.is_error()).or(self.problems.first()).cloned();
        reason.unwrap_or_else(|| Diagnostic::error(msg!("meaning.no-function")).hint(msg!("meaning.no-function.hint")))
    }

    fn decide(&mut self, wanted: &[(Cell, bool)], mut budget: Budget) -> Finding {
        let finder = self.finder.as_mut();
        finder.map_or(Finding::Undecided(None), |finder| finder.decide(&Formula::of(wanted), &mut budget))
    }

    fn is_empty(&mut self, wanted: &[(Cell, bool)], budget: Budget) -> bool {
        self.decide(wanted, budget).is_impossible()
    }
}

/// The same inputs and assumption with other conditions.
fn trial(task: &ConditionsTask, conditions: impl Iterator<Item = Vec<String>>) -> Conditions {
    let characteristic = |blocks: Vec<String>| Characteristic {
        blocks: blocks.into_iter().map(|when| Block { when, ..Block::default() }).collect(),
        ..Characteristic::default()
    };
    let model = Model { characteristics: conditions.map(characteristic).collect(), ..task.model.clone() };
    Conditions::new(&ConditionsTask { model, ..task.clone() })
}
