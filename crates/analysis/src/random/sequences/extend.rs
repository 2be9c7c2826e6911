//! How the next sequence is made: with feedback, by putting one call after sequences from the pool; without, as one
//! call on freshly drawn values.

use super::catalog::{Catalog, Input, Operation};
use super::literals::Literals;
use super::pool::Pool;
use super::sequence::{Argument, Call, join};
use crate::random::values::{Inputs, Ranges, ValueStrategy};
use fastrand::Rng;
use partwise_java::{ClassKind, Datum, Primitive, Shape};
use partwise_solver::sampling::{below, one_in, pick};
use std::collections::BTreeMap;
use std::rc::Rc;

const MAX_CALLS: usize = 40;
const NULL_ONE_IN: u32 = 25;
const LOOP_ONE_IN: u32 = 10;

pub struct Draft {
    pub calls: Vec<Call>,
    /// The entries of the pool that it starts with.
    pub chosen: Vec<usize>,
}

pub struct Extender<'c> {
    catalog: &'c Catalog<'c>,
    pub literals: Literals<'c>,
    /// What to choose from: the methods, and the constants of enums.
    operations: Vec<usize>,
    /// The same, class by class.
    by_class: Vec<Vec<usize>>,
}

impl<'c> Extender<'c> {
    pub fn new(catalog: &'c Catalog<'c>) -> Self {
        let is_enum = |operation: &Operation| {
            operation.result.class().is_some_and(|class| catalog.program.class(class).kind == ClassKind::Enum)
        };
        let is_used =
            |&index: &usize| catalog.operations[index].method.is_some() || is_enum(&catalog.operations[index]);
        let operations: Vec<usize> = (0..catalog.operations.len()).filter(is_used).collect();
        let mut by_class = BTreeMap::<_, Vec<usize>>::new();
        for &index in &operations {
            let Operation { method, result, .. } = &catalog.operations[index];
            let class = method.map(|method| catalog.program.method(method).class).or(result.class());
            by_class.entry(class).or_default().push(index);
        }
        Self {
            catalog,
            literals: Literals::new(catalog.program),
            operations,
            by_class: by_class.into_values().collect(),
        }
    }

    /// `None` if the operation picked cannot be given its arguments yet.
    pub fn draft(&mut self, pool: &Pool, random: &mut Rng) -> Option<Draft> {
        // Half of the picks go by class, so that a class with many methods does not starve the others.
        let among =
            if self.by_class.len() > 1 && random.bool() { pick(random, &self.by_class)? } else { &self.operations };
        let index = *pick(random, among)?;
        let operation = &self.catalog.operations[index];
        let mut draft = Draft { calls: Vec::new(), chosen: Vec::new() };
        if !operation.has_receiver && !one_in(random, 4) {
            pick(random, &pool.histories).map(|history| join(&mut draft.calls, history));
        }
        let mut call = Call { operation: index, arguments: Vec::new(), times: 1 };
        for (position, input) in operation.inputs.iter().enumerate() {
            let is_receiver = position == 0 && (operation.has_receiver || operation.method.is_none());
            let argument = if !is_receiver && input.ty.is_reference() && one_in(random, NULL_ONE_IN) {
                Argument::Literal(Rc::new(Datum::Null))
            } else if let Some(variable) = self.variable(input, is_receiver, pool, &mut draft, random) {
                Argument::Variable(variable)
            } else if is_receiver && operation.has_receiver {
                return None;
            } else {
                Argument::Literal(self.literals.draw(&input.ty, &draft.calls, random)?)
            };
            call.arguments.push(argument);
        }
        let has_state = operation.has_receiver || !pool.histories.is_empty() && operation.kept.is_none();
        if has_state && call.variables().count() <= 1 && one_in(random, LOOP_ONE_IN) {
            call.times = self.literals.repeats(random);
            let counted = operation.inputs.iter().position(|input| input.ty.unboxed() == Some(Primitive::Int));
            if let Some(position) = counted.filter(|_| random.bool()) {
                call.arguments[position] = Argument::Counter;
            }
        }
        draft.calls.push(call);
        (draft.calls.len() <= MAX_CALLS).then_some(draft)
    }

    /// A variable for an input: mostly a pool entry's, sometimes another of the same calls, which finds shared state.
    fn variable(
        &self,
        input: &Input,
        is_receiver: bool,
        pool: &Pool,
        draft: &mut Draft,
        random: &mut Rng,
    ) -> Option<usize> {
        let at_hand = |calls: &[Call], random: &mut Rng| {
            let fits =
                |&at: &usize| self.catalog.variable_type(&calls[at]).is_some_and(|ty| input.variables.contains(&ty));
            pick(random, &(0..calls.len()).filter(fits).collect::<Vec<_>>()).copied()
        };
        let has_literals = !matches!(self.catalog.program.shape(&input.ty), Shape::Object(_) | Shape::Other);
        if input.variables.is_empty() || (has_literals && !is_receiver && random.bool()) {
            return None;
        }
        if let Some(variable) = one_in(random, 4).then(|| at_hand(&draft.calls, random)).flatten() {
            return Some(variable);
        }
        let is_any_entry = one_in(random, 8) && !pool.entries.is_empty();
        let chosen =
            if is_any_entry { below(random, pool.entries.len()) } else { pool.pick(&input.variables, random)? };
        let entry = &pool.entries[chosen];
        let Some(variable) = (if is_any_entry { at_hand(&entry.calls, random) } else { Some(entry.variable) }) else {
            return self.variable(input, is_receiver, pool, draft, random);
        };
        draft.chosen.push(chosen);
        Some(join(&mut draft.calls, &entry.calls) + variable)
    }
}

/// Calls each method in turn on uniform or type-directed values.
pub struct SingleCalls<'c> {
    /// An operation, the one that puts its receiver in a variable, and the source of their arguments.
    methods: Vec<(usize, Option<usize>, Inputs<'c>)>,
    turn: usize,
}

impl<'c> SingleCalls<'c> {
    pub fn new(catalog: &'c Catalog<'c>, strategy: ValueStrategy, ranges: Ranges, random: &mut Rng) -> Self {
        let (program, mut methods) = (catalog.program, Vec::new());
        for (index, operation) in catalog.operations.iter().enumerate() {
            let Some(method) = operation.method.map(|method| program.method(method)) else { continue };
            let names = operation
                .has_receiver
                .then_some("this")
                .into_iter()
                .chain(method.parameters.iter().map(|each| each.name.as_str()));
            // A range may be meant for another parameter of this name.
            let bounded = |(input, name): (&Input, _)| {
                (input.ty.clone(), ranges.bounds(program, name, &input.ty).unwrap_or_default())
            };
            let mut inputs: Vec<_> = operation.inputs.iter().zip(names).map(bounded).collect();
            let is_holder = |each: &Operation| {
                each.method.is_none() && each.kept.is_some_and(|ty| operation.inputs[0].variables.contains(&ty))
            };
            let holders = (0..catalog.operations.len()).filter(|&each| is_holder(&catalog.operations[each]));
            for holder in if operation.has_receiver { holders.map(Some).collect() } else { vec![None] } {
                if let Some(holder) = holder {
                    inputs[0].0 = catalog.operations[holder].result.clone();
                }
                methods.extend(
                    Inputs::new(program, &inputs, strategy, random.u64(..)).map(|inputs| (index, holder, inputs)),
                );
            }
        }
        // A constructor without parameters has one test, which every call on its object repeats.
        let is_plain =
            |index: usize| catalog.operations[index].inputs.is_empty() && catalog.operations[index].kept.is_some();
        if !methods.iter().all(|&(index, ..)| is_plain(index)) {
            methods.retain(|&(index, ..)| !is_plain(index));
        }
        Self { methods, turn: 0 }
    }

    pub fn draft(&mut self) -> Option<Draft> {
        let position = self.turn.checked_rem(self.methods.len())?;
        self.turn = position + 1;
        let (operation, holder, inputs) = &mut self.methods[position];
        let mut arguments: Vec<_> = inputs.draw()?.into_iter().map(|datum| Argument::Literal(Rc::new(datum))).collect();
        let mut calls = Vec::new();
        if let Some(holder) = *holder {
            let receiver = std::mem::replace(&mut arguments[0], Argument::Variable(0));
            if receiver == Argument::Literal(Rc::new(Datum::Null)) {
                return None;
            }
            calls.push(Call { operation: holder, arguments: vec![receiver], times: 1 });
        }
        calls.push(Call { operation: *operation, arguments, times: 1 });
        Some(Draft { calls, chosen: Vec::new() })
    }
}
