//! What is true of every object of a class between calls, such as `0 <= size <= capacity`.
//!
//! The candidates compare the fields, or their lengths, with each other and with the class's constants. A candidate is
//! an invariant if every constructor makes it true and every method keeps it true.

use super::{Builder, Position, Signature};
use crate::construction::{instance_fields, is_assignable, is_owned};
use crate::fields::effects_on;
use crate::logic::{Bool, Budget, Conjecture, Int, Terms, houdini};
use crate::search::Literals;
use crate::symbolic::executor::Executor;
use crate::symbolic::shared::Shared;
use crate::symbolic::state::State;
use crate::symbolic::value::{Target, Value};
use partwise_java::{ClassId, Field, MethodId, MethodKind, Origin, Primitive, Program, Type, Visibility};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

const WORK: Budget = Budget(12_000_000);
const MOST_FIELDS: usize = 10;
const MOST_CONSTANTS: usize = 8;
/// A counter starts no further from 0 than this.
const COUNTER_START: i128 = 1_000;

/// A field's value, its length or its size; or a constant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Field(u32),
    Constant(i128),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Invariant {
    /// The field is neither null nor NaN.
    Present(u32),
    /// Where both are present, the first is at most the second plus this.
    AtMost(Quantity, Quantity, i128),
    /// The field moves by one at most in a call. It would take two billion calls to overflow, which no test makes.
    /// So it stays well within the greatest value of its type, which is given.
    Counts(u32, i64),
}

impl Invariant {
    fn names(self, slot: u32) -> bool {
        match self {
            Invariant::Present(own) | Invariant::Counts(own, _) => own == slot,
            Invariant::AtMost(a, b, _) => [a, b].contains(&Quantity::Field(slot)),
        }
    }
}

/// The invariants found so far, by class and by whether its object is a receiver.
#[derive(Clone, Default)]
pub struct Invariants(Rc<RefCell<ByClass>>);

type ByClass = BTreeMap<(ClassId, bool), Rc<[Invariant]>>;

impl Invariants {
    pub fn of(&self, program: &Program, class: ClassId, is_receiver: bool) -> Rc<[Invariant]> {
        self.0
            .borrow_mut()
            .entry((class, is_receiver))
            .or_insert_with(|| Class::new(program, class, is_receiver).proved())
            .clone()
    }
}

/// For each field: whether it is present, and its value, length or size if that is known.
type FieldValues = BTreeMap<u32, (Bool, Option<Int>)>;

impl Executor<'_> {
    fn size_of(&mut self, state: &State, target: &Target) -> Option<Int> {
        let (mut state, value, checkpoint) = (state.clone(), Value::to(target.clone()), self.checkpoint());
        let (class, path) = (self.apparent_class(&state.heap, target), state.path);
        let owner =
            [ClassId::COLLECTION, ClassId::MAP].into_iter().find(|&owner| self.program.is_subclass(class, owner));
        let size = match (target, owner.and_then(|owner| self.method_named(owner, "size", 0))) {
            (Target::Text(_), _) => self.text_length(&mut state, &value),
            (_, Some(size)) => self.call_virtual(&mut state, size, &[value]).map(|size| size.int(self.terms)),
            (Target::Object(id), _) => self.object(&state.heap, *id)?.array.as_ref().map(|array| array.length),
            _ => None,
        };
        self.roll_back(checkpoint);
        size.filter(|_| state.path == path)
    }

    fn field_values(&mut self, state: &State, object: u32) -> FieldValues {
        let cells = self.object(&state.heap, object).map(|object| object.cells.clone()).unwrap_or_default();
        let read = |cell: Value| match cell {
            Value::Real(x) => (!x.nan, Some(x.key)),
            Value::Reference(ref targets) => {
                let sizes =
                    targets.iter().map(|(when, target)| Some((*when, Value::Int(self.size_of(state, target)?))));
                let sizes: Option<_> = sizes.collect();
                (!cell.is_null(self.terms), sizes.map(|sizes| self.pick(sizes).int(self.terms)))
            }
            _ => (Bool::TRUE, Some(cell.int(self.terms))),
        };
        (0..).zip(cells.into_iter().map(read)).collect()
    }

    /// `None` if it cannot be told.
    fn holds_of(&mut self, invariant: Invariant, field_values: &FieldValues) -> Option<Bool> {
        let mut read = |quantity| match quantity {
            Quantity::Field(slot) => Some((field_values[&slot].0, field_values[&slot].1?)),
            Quantity::Constant(value) => Some((Bool::TRUE, self.terms.int(value))),
        };
        Some(match invariant {
            Invariant::Present(slot) => field_values[&slot].0,
            Invariant::AtMost(a, b, slack) => {
                let ((has_x, x), (has_y, y)) = (read(a)?, read(b)?);
                let excess = self.terms.subtract(x, y);
                let is_within = self.terms.at_most(excess, slack);
                self.terms.any([!has_x, !has_y, is_within])
            }
            Invariant::Counts(slot, greatest) => {
                let limit = i128::from(greatest) - COUNTER_START;
                self.terms.within(field_values[&slot].1?, -limit, limit)
            }
        })
    }

    /// The formula that says that an object satisfies these invariants.
    pub fn satisfies(&mut self, state: &State, object: u32, invariants: &[Invariant]) -> Bool {
        let field_values = self.field_values(state, object);
        let each: Vec<_> = invariants.iter().filter_map(|&invariant| self.holds_of(invariant, &field_values)).collect();
        self.terms.all(each)
    }

    /// The formula that says that an object satisfies an invariant after a call. `before` has its fields before the
    /// call, unless the call made it.
    fn is_kept(&mut self, invariant: Invariant, before: Option<&FieldValues>, after: &FieldValues) -> Option<Bool> {
        let Invariant::Counts(slot, _) = invariant else { return self.holds_of(invariant, after) };
        let now = after[&slot].1?;
        let step = before.and_then(|before| before[&slot].1).map(|earlier| self.terms.subtract(now, earlier));
        let cases = [
            self.terms.within(now, -COUNTER_START, COUNTER_START),
            step.map_or(Bool::FALSE, |step| self.terms.within(step, -1, 1)),
        ];
        Some(self.terms.any(cases))
    }
}

struct Class<'p> {
    program: &'p Program,
    id: ClassId,
    is_receiver: bool,
    /// The fields that only the source's own code can change, each with the class that declares it.
    fields: Vec<(ClassId, &'p Field)>,
}

/// One method as a step of the induction. The conjectures about the class come before those about its loops.
struct Step {
    terms: Terms,
    facts: Vec<Bool>,
    conjectures: Vec<Conjecture>,
}

impl<'p> Class<'p> {
    fn new(program: &'p Program, id: ClassId, is_receiver: bool) -> Self {
        let fields = instance_fields(program, id).map(|(owner, _, field)| (owner, field));
        let guarded = fields
            .filter(|&(owner, field)| !is_assignable(program, owner, field, is_receiver) && field.ty != Type::BOOLEAN);
        Class { program, id, is_receiver, fields: guarded.take(MOST_FIELDS).collect() }
    }

    /// Whether it holds a collection, whose size can change without an assignment.
    fn is_collection(&self, field: &Field) -> bool {
        self.program.shape(&field.ty).is_collection()
    }

    fn candidates(&self) -> Vec<Invariant> {
        let program = self.program;
        let own = program.class(self.id).ancestors.iter().flat_map(|&owner| &program.class(owner).methods);
        let literals = Literals::of(program, own.copied())
            .numbers
            .into_iter()
            .filter(|number| number.fract() == 0.0 && number.abs() > 1.0);
        let constants: Vec<_> = [0.0, 1.0, -1.0]
            .into_iter()
            .chain(literals)
            .take(MOST_CONSTANTS)
            .map(|number| Quantity::Constant(number as i128))
            .collect();
        let (mut candidates, mut wholes) = (Vec::new(), Vec::new());
        for &(owner, field) in &self.fields {
            let (own, primitive) = (Quantity::Field(field.slot), field.ty.primitive());
            let is_whole = primitive.is_some_and(|primitive| primitive.range().is_some());
            candidates.extend((!is_whole).then_some(Invariant::Present(field.slot)));
            let wide = primitive.filter(|primitive| matches!(primitive, Primitive::Int | Primitive::Long));
            candidates.extend(wide.and_then(Primitive::range).map(|range| Invariant::Counts(field.slot, range.1)));
            let has_size = matches!(field.ty, Type::Array(_))
                || field.ty == Type::STRING
                || self.is_collection(field) && is_owned(program, owner, field, self.is_receiver);
            let others = match () {
                () if is_whole || has_size => [&constants[..], &wholes].concat(),
                // The key of a `double` has its sign.
                () if primitive.is_some() => vec![Quantity::Constant(0)],
                () => Vec::new(),
            };
            let pairs = others.into_iter().flat_map(|other| [(own, other), (other, own)]);
            candidates.extend(pairs.flat_map(|(a, b)| [0, -1].map(|slack| Invariant::AtMost(a, b, slack))));
            wholes.extend((is_whole || has_size).then_some(own));
        }
        candidates
    }

    /// The fields that some of these methods may change.
    fn changed_by(&self, methods: impl Iterator<Item = MethodId>) -> Vec<u32> {
        let program = self.program;
        // What an object of another subclass does to itself is no matter.
        let uses = methods.flat_map(|id| {
            let method = program.method(id);
            method
                .field_uses
                .iter()
                .filter(|used| !used.is_own || program.is_subclass(self.id, method.class))
                .map(move |used| (id, used))
        });
        let changed = uses.filter_map(|(id, used)| {
            let (_, field) =
                self.fields.iter().find(|(owner, field)| (*owner, field.slot) == (used.owner, used.slot))?;
            (used.is_write
                || self.is_collection(field) && effects_on(program, id, field, 1).any(|effects| effects.changes))
            .then_some(field.slot)
        });
        changed.collect()
    }

    /// Whether only the source's own code can call it on, or for, an object of this class.
    fn is_internal(&self, id: MethodId) -> bool {
        let (program, method) = (self.program, self.program.method(id));
        let is_inherited = method.class != self.id && program.is_subclass(self.id, method.class);
        match method.kind {
            MethodKind::Constructor if is_inherited => true,
            MethodKind::InstanceInitializer => true,
            MethodKind::Instance if is_inherited && program.dispatch(self.id, id) != id => true,
            _ => method.visibility == Visibility::Private,
        }
    }

    fn proved(&self) -> Rc<[Invariant]> {
        let (program, candidates) = (self.program, self.candidates());
        let is_entry = |&id: &MethodId| {
            let method = program.method(id);
            let own = program.reachable(id).into_iter().filter(|&other| other == id || self.is_internal(other));
            method.kind == MethodKind::Constructor && method.class == self.id
                || !self.is_internal(id) && !self.changed_by(own).is_empty()
        };
        let of_source =
            program.methods().filter(|(_, method)| matches!(method.origin, Origin::Source | Origin::Generated));
        let entries: Vec<_> =
            of_source.filter(|(_, method)| !method.is_abstract).map(|(id, _)| id).filter(is_entry).collect();
        // What a method that cannot run does is not known.
        let mut broken =
            program.methods().filter(|(_, method)| method.origin == Origin::Source && !method.problems.is_empty());
        let is_whole =
            !broken.any(|(_, method)| program.enclosing(method.class).any(|class| program.is_subclass(self.id, class)));
        let (mut stands, mut budget) = (vec![is_whole; candidates.len()], WORK);
        let mut steps: Vec<_> =
            entries.into_iter().filter(|_| stands.contains(&true)).map(|entry| self.step(entry, &candidates)).collect();
        loop {
            let before = stands.clone();
            for Step { terms, facts, conjectures } in &mut steps {
                stands.resize(conjectures.len(), true);
                budget.lend(WORK.0 / 8, |budget| houdini(terms, facts, conjectures, &mut stands, budget));
                stands.truncate(candidates.len());
            }
            if stands == before {
                return candidates.into_iter().zip(stands).filter(|each| each.1).map(|each| each.0).collect();
            }
        }
    }

    /// There is an object for each input of this class, but any of them may be passed for each.
    fn step(&self, entry: MethodId, candidates: &[Invariant]) -> Step {
        let (program, method) = (self.program, self.program.method(entry));
        let (mut terms, mut shared, signature) =
            (Terms::default(), Shared::unbounded(), Signature { has_objects: true, ..Signature::default() });
        let mut builder = Builder::new(Executor::new(program, &mut terms, &mut shared), &signature);
        let ty = program.input_type(&program.own_type(self.id));
        let is_own = |ty: &Type| {
            ty.class().is_some_and(|class| {
                program.class(class).origin == Origin::Source && program.is_subclass(self.id, class)
            })
        };
        let receiver = (method.kind == MethodKind::Instance).then(|| Type::raw(method.class));
        let types: Vec<_> = receiver.iter().cloned().chain(program.parameter_types(entry, &ty)).collect();
        let count = types.iter().filter(|ty| is_own(ty)).count();
        let objects: Vec<_> = (0..count).map(|_| builder.in_any_state(&ty, self.is_receiver)).collect();
        let argument = |(at, ty): (usize, &Type)| {
            if !is_own(ty) {
                return builder.any(&program.input_type(ty), Position::top(true)).1;
            }
            let mut choices: Vec<_> = objects.iter().map(|&object| Value::to(Target::Object(object))).collect();
            let mut kinds = program.classes().filter(|&(id, kind)| id != self.id && !kind.is_abstract);
            let has_others = kinds.any(|(id, _)| ty.class().is_some_and(|class| program.is_subclass(id, class)));
            choices.extend([Value::null()].into_iter().chain(has_others.then_some(Value::to(Target::Unknown))));
            choices.truncate(if at == 0 && receiver.is_some() { 1 } else { usize::MAX });
            let choices = choices.into_iter().map(|choice| (builder.executor.terms.flag(), choice)).collect();
            builder.executor.pick(choices)
        };
        let arguments: Vec<_> = types.iter().enumerate().map(argument).collect();
        let (mut executor, facts) = builder.finish(&objects);
        let before: Vec<_> = objects.iter().map(|&object| executor.field_values(&State::default(), object)).collect();
        let (mut state, is_constructor) = (State::default(), method.kind == MethodKind::Constructor);
        let returns = executor.start(&mut state, entry, &arguments, &mut Value::Unset).is_some();
        let thrown = std::mem::take(&mut executor.raised).into_iter().map(|raised| (raised.state, false));
        let exits: Vec<_> = thrown.chain(returns.then_some((state, true))).collect();
        let changed = self.changed_by(program.reachable(entry).into_iter());
        let is_at_risk = |candidate: &Invariant| is_constructor || changed.iter().any(|&slot| candidate.names(slot));
        let mut breaks: Vec<_> =
            candidates.iter().map(|candidate| if is_at_risk(candidate) { executor.cut } else { Bool::FALSE }).collect();
        for (state, has_returned) in exits {
            let made = state.heap.iter().filter(|(id, object)| {
                let is_whole = has_returned || executor.shared.heap.contains_key(id);
                is_whole && object.class == self.id && !objects.contains(id)
            });
            let all: Vec<_> =
                objects.iter().copied().zip(before.iter().map(Some)).chain(made.map(|(&id, _)| (id, None))).collect();
            for (object, before) in all {
                let after = executor.field_values(&state, object);
                for (&candidate, breaks) in candidates
                    .iter()
                    .zip(&mut breaks)
                    .filter(|(candidate, _)| before.is_none() || is_at_risk(candidate))
                {
                    let is_kept = executor.is_kept(candidate, before, &after).unwrap_or(Bool::FALSE);
                    let here = executor.terms.and(executor.formula_of(state.path), !is_kept);
                    *breaks = executor.terms.or(*breaks, here);
                }
            }
        }
        let conjecture = |(&candidate, breaks): (&Invariant, Bool)| {
            let each: Vec<_> =
                before.iter().filter_map(|field_values| executor.holds_of(candidate, field_values)).collect();
            Conjecture { assumed: executor.terms.all(each), breaks }
        };
        let mut conjectures: Vec<_> = candidates.iter().zip(breaks).map(conjecture).collect();
        let (lemmas, [of_loops, _]) = executor.premises();
        conjectures.extend(of_loops);
        Step { facts: [facts.valid, lemmas].concat(), conjectures, terms }
    }
}
