//! Help to start a model: characteristics from the inputs' types, and finer blocks at a boundary.

use super::partition::Membership;

use super::{Budget, Conditions, ConditionsTask, Edit, Finding, Formula, NewBlock, NewCharacteristic};
use partwise_combinatorics::Cell;
use partwise_document::{Block, Characteristic, Model};
use partwise_java::ir::Comparison::{self, Eq, Ge, Gt, Lt, Ne};
use partwise_java::{Expression, Infix, Origin, Parameter, Primitive, Program, Shape, Type, Visibility};
use partwise_message::{Diagnostic, Field, Message, Place, msg};
use partwise_solver::construction::instance_methods;

const MOST_QUERIES: usize = 6;

fn code(code: &str) -> Message {
    msg!("meaning.name-code", code = code)
}

fn block(name: Message, when: impl Into<String>) -> NewBlock {
    NewBlock { name, when: when.into() }
}

fn compared(x: &Expression, comparison: Comparison, constant: &str) -> Expression {
    x.compare(comparison, &Expression::primary(constant))
}

fn primitive_blocks(x: &Expression, primitive: Primitive) -> Vec<NewBlock> {
    let ask = |class, method| Expression::call(Some(&Expression::primary(class)), method, std::slice::from_ref(x));
    match primitive {
        Primitive::Boolean => vec![block(code("true"), x.clone()), block(code("false"), x.not())],
        Primitive::Char => vec![
            block(msg!("meaning.name-letter"), ask("Character", "isLetter")),
            block(msg!("meaning.name-digit"), ask("Character", "isDigit")),
            block(msg!("meaning.name-other"), "otherwise"),
        ],
        _ => {
            let signs = [
                (msg!("meaning.name-positive"), Gt),
                (msg!("meaning.name-zero"), Eq),
                (msg!("meaning.name-negative"), Lt),
            ];
            let nan = primitive.range().is_none().then(|| block(code("NaN"), ask("Double", "isNaN")));
            signs.into_iter().map(|(name, sign)| block(name, compared(x, sign, "0"))).chain(nan).collect()
        }
    }
}

fn length_blocks(length: &Expression) -> Vec<NewBlock> {
    vec![
        block(msg!("meaning.name-several"), compared(length, Gt, "1")),
        block(msg!("meaning.name-one"), compared(length, Eq, "1")),
        block(msg!("meaning.name-empty"), compared(length, Eq, "0")),
    ]
}

fn null_block(x: &Expression) -> NewBlock {
    block(code("null"), compared(x, Eq, "null"))
}

/// The usual case comes first, since the first block is the default base choice.
fn characteristic(program: &Program, x: &Expression, ty: &Type) -> NewCharacteristic {
    let (input, call) = (x.text(), |method| Expression::call(Some(x), method, &[]));
    let (name, mut blocks) = match program.shape(ty) {
        Shape::Primitive(primitive) | Shape::Boxed(primitive) if ty.unboxed().is_some() => {
            let is_number = !matches!(primitive, Primitive::Boolean | Primitive::Char);
            (
                if is_number { msg!("meaning.name-sign", input = input) } else { code(input) },
                primitive_blocks(x, primitive),
            )
        }
        Shape::String => (msg!("meaning.name-length", input = input), length_blocks(&call("length"))),
        Shape::Array(_) => (msg!("meaning.name-length", input = input), length_blocks(&x.field("length"))),
        Shape::List(_) | Shape::Set(_) | Shape::Map(..) => {
            (msg!("meaning.name-size", input = input), length_blocks(&call("size")))
        }
        Shape::Enum(class) => {
            let owner = Expression::primary(program.class_name(class));
            let constant = |name: &String| block(code(name), x.compare(Eq, &owner.field(name)));
            (code(input), program.class(class).constants.iter().map(constant).collect())
        }
        _ => (code(input), vec![block(msg!("meaning.name-present"), compared(x, Ne, "null"))]),
    };
    blocks.extend(ty.is_reference().then(|| null_block(x)));
    NewCharacteristic { name, blocks }
}

/// A characteristic for each getter of the input that gives a boolean, a number or an enum constant.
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
    let object = (!input.is_receiver()).then(|| Expression::primary(&input.name));
    let each = queries.map(|id| program.method(id)).take(MOST_QUERIES).map(|query| {
        let call = Expression::call(object.as_ref(), &query.name, &[]);
        let mut new = characteristic(program, &call, &query.result);
        // The usual state is that which is not empty, not full and not locked.
        if query.result == Type::BOOLEAN {
            new.blocks.reverse();
        }
        new.blocks.extend(object.as_ref().map(null_block));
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
            if is_told { queries } else { vec![characteristic(program, &Expression::primary(&input.name), &input.ty)] }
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
        let own = &owner.blocks[usize::from(index)];
        let whole = match domain.characteristics[column][usize::from(index)] {
            Membership::When(condition) => domain.expression(condition),
            Membership::Otherwise => {
                let others = domain.conditions(column).map(|other| domain.expression(other).bracketed().not());
                others.reduce(|a, b| a.and(&b)).unwrap_or(Expression::primary("true"))
            }
            Membership::Label => return Err(Diagnostic::error(msg!("meaning.split-label"))),
        };
        let unplaced = |problem| Diagnostic { place: Place::default(), ..problem };
        let (measure, value) =
            (Expression::parse(measure).map_err(unplaced)?, Expression::parse(value).map_err(unplaced)?);
        let sides = [(">", Gt), ("=", Eq), ("<", Lt)]
            .map(|(sign, comparison)| (format!("{sign} {value}"), measure.compare(comparison, &value)));
        let mut trial =
            trial(task, [vec![whole.to_string()], sides.iter().map(|side| side.1.to_string()).collect()].into_iter());
        if let Some(problem) = trial.problems.iter().find(|problem| matches!(problem.place.field, Field::When(..))) {
            return Err(unplaced(problem.clone()));
        }
        let mut pieces = Vec::new();
        for (side, (name, when)) in (0..).zip(sides) {
            if trial.is_empty(&[((0, 0), true), ((1, side), true)], budget) {
                continue;
            }
            pieces.push(match trial.is_empty(&[((0, 0), false), ((1, side), true)], budget) {
                true => block(code(&name), when),
                false => block(code(&format!("{}, {name}", own.name)), whole.and(&when)),
            });
        }
        if pieces.len() < 2 {
            return Err(Diagnostic::error(msg!(
                "meaning.split-outside",
                measure = measure.text(),
                value = value.text(),
                name = &own.name
            )));
        }
        // What none of the comparisons holds for, such as NaN or null, stays in the block.
        if !trial.is_empty(&[((0, 0), true), ((1, 0), false), ((1, 1), false), ((1, 2), false)], budget) {
            let rest = whole.and(&measure.compare(Ge, &value).infix(Infix::OR, &measure.compare(Lt, &value)).not());
            let is_rest = domain.characteristics[column][usize::from(index)] == Membership::Otherwise;
            pieces.push(block(code(&format!("{}, …", own.name)), if is_rest { "otherwise" } else { rest.text() }));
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
