//! Infers type arguments from bounds, after JLS 18. A set of bounds never fails here: where it has no solution, the
//! arguments decide, and the conversion to the target reports the mismatch.

use crate::relations::Bindings;
use crate::{Program, Type, VariableId};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// Inference variables are type variables from this number on. They never leave the checker.
const FIRST: u32 = 1 << 31;

/// How many bounds may be compared for one method.
const MAX_STEPS: usize = 20_000_000;

/// The inference variables of one method's calls.
#[derive(Default)]
pub(super) struct Inference {
    variables: Vec<Variable>,
    steps: usize,
}

struct Variable {
    /// The variable that has taken over its bounds, being equal to it.
    merged_into: Option<usize>,
    /// Its solution if nothing is learnt.
    erasure: Type,
    bounds: Vec<(Bound, Type)>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Bound {
    Lower,
    Equal,
    Upper,
}

/// The second type is an `Equal` or an `Upper` bound of the first.
type Constraint = (Type, Bound, Type);

impl Type {
    /// Whether it mentions an inference variable.
    pub(super) fn is_open(&self) -> bool {
        self.any_variable(&mut |id| id.0 >= FIRST)
    }

    fn any_variable(&self, test: &mut dyn FnMut(VariableId) -> bool) -> bool {
        match self {
            Type::Variable(id) => test(*id),
            Type::Class(_, arguments) => arguments.iter().any(|argument| argument.any_variable(test)),
            Type::Array(inner) | Type::Extends(inner) | Type::Super(inner) => inner.any_variable(test),
            _ => false,
        }
    }

    pub(super) fn is_inference_variable(&self) -> bool {
        matches!(self, Type::Variable(id) if id.0 >= FIRST)
    }
}

impl Inference {
    pub fn is_exhausted(&self) -> bool {
        self.steps > MAX_STEPS
    }

    pub fn fresh(&mut self, erasure: Type) -> Type {
        self.variables.push(Variable { merged_into: None, erasure, bounds: Vec::new() });
        Type::Variable(VariableId(FIRST + self.variables.len() as u32 - 1))
    }

    /// Binds each of the type parameters to a new inference variable.
    pub fn open(&mut self, program: &Program, parameters: &[VariableId], bindings: &mut Bindings) {
        let known = bindings.len();
        bindings.extend(parameters.iter().map(|&id| (id, self.fresh(program.erasure(&Type::Variable(id))))));
        for (id, variable) in &bindings[known..] {
            for bound in program.variable(*id).bounds.iter().filter(|&bound| *bound != Type::OBJECT) {
                self.subtype(program, variable, &bound.substitute(bindings));
            }
        }
    }

    /// Notes that a value of the first type is passed for the second.
    pub fn subtype(&mut self, program: &Program, narrow: &Type, wide: &Type) {
        if narrow.is_open() || wide.is_open() {
            self.reduce(program, (narrow.boxed().readable(), Bound::Upper, wide.bound().boxed()));
        }
    }

    pub fn equate(&mut self, program: &Program, a: &Type, b: &Type) {
        self.reduce(program, (a.clone(), Bound::Equal, b.clone()));
    }

    fn index(&self, ty: &Type) -> Option<usize> {
        let Type::Variable(VariableId(id)) = ty else { return None };
        let first = id.checked_sub(FIRST)? as usize;
        std::iter::successors(Some(first), |&index| self.variables[index].merged_into).last()
    }

    fn reduce(&mut self, program: &Program, first: Constraint) {
        let mut pending = VecDeque::from([first]);
        while let Some((a, bound, b)) = pending.pop_front().filter(|_| !self.is_exhausted()) {
            self.steps += a.size() + b.size();
            match (self.index(&a), self.index(&b)) {
                _ if matches!(a, Type::Null | Type::Void | Type::Unknown) || b == Type::Unknown => {}
                (None, None) if a.is_open() || b.is_open() => decompose(program, &a, bound, &b, &mut pending),
                (i, j) if i == j => {}
                (Some(i), Some(j)) if bound == Bound::Equal => {
                    let (kept, merged) = (i.min(j), i.max(j));
                    self.variables[merged].merged_into = Some(kept);
                    if self.variables[kept].erasure == Type::OBJECT {
                        self.variables[kept].erasure = self.variables[merged].erasure.clone();
                    }
                    let moved = std::mem::take(&mut self.variables[merged].bounds).into_iter();
                    pending.extend(moved.map(|(bound, ty)| match bound {
                        Bound::Lower => (ty, Bound::Upper, a.clone()),
                        _ => (a.clone(), bound, ty),
                    }));
                }
                (i, j) => {
                    let opposite = if bound == Bound::Equal { bound } else { Bound::Lower };
                    i.inspect(|&i| self.add(program, i, bound, &b, &mut pending));
                    j.inspect(|&j| self.add(program, j, opposite, &a, &mut pending));
                }
            }
        }
    }

    /// Adds a bound, and what follows from it together with each earlier one.
    fn add(&mut self, program: &Program, index: usize, bound: Bound, ty: &Type, pending: &mut VecDeque<Constraint>) {
        let bounds = &mut self.variables[index].bounds;
        self.steps += bounds.len();
        if bounds.iter().any(|known| known.0 == bound && known.1 == *ty) {
            return;
        }
        for (earlier, other) in bounds.iter() {
            let (low, high) = if *earlier < bound { (other, ty) } else { (ty, other) };
            match (*earlier, bound) {
                _ if low.is_inference_variable() && high.is_inference_variable() => {}
                (Bound::Lower, Bound::Lower) => {}
                (Bound::Equal, Bound::Equal) => pending.push_back((low.clone(), Bound::Equal, high.clone())),
                // No class inherits one generic class with two sets of arguments.
                (Bound::Upper, Bound::Upper) => {
                    let seen_as = |a: &Type, b: &Type| a.class().and(program.as_class(a, b.class()?));
                    if let Some((Type::Class(_, ours), Type::Class(_, theirs))) =
                        seen_as(low, high).zip(Some(high)).or_else(|| seen_as(high, low).zip(Some(low)))
                    {
                        let pairs = ours.iter().zip(theirs).filter(|(a, b)| a.bound() == *a && b.bound() == *b);
                        pending.extend(pairs.map(|(a, b)| (a.clone(), Bound::Equal, b.clone())));
                    }
                }
                _ => pending.push_back((low.clone(), Bound::Upper, high.clone())),
            }
        }
        bounds.push((bound, ty.clone()));
    }

    /// The bounds of one kind, without those that are other variables: what these imply is there too.
    fn bounds(&self, index: usize, kind: Bound) -> impl Iterator<Item = &Type> {
        let bounds = self.variables[index].bounds.iter();
        bounds.filter(move |(bound, ty)| *bound == kind && !ty.is_inference_variable()).map(|(_, ty)| ty)
    }

    /// Whether it is a variable of which at most an upper bound is known.
    pub fn is_undecided(&self, ty: &Type) -> bool {
        self.index(ty).is_some_and(|index| self.deciding(index).is_none())
    }

    fn deciding(&self, index: usize) -> Option<&Type> {
        self.bounds(index, Bound::Equal).chain(self.bounds(index, Bound::Lower)).next()
    }

    /// Whether no part of its solution is undecided.
    pub fn is_decided(&self, ty: &Type) -> bool {
        let (mut seen, mut pending) = (Vec::new(), vec![ty]);
        while let Some(ty) = pending.pop() {
            let mut is_undecided = |id| match self.index(&Type::Variable(id)).filter(|index| !seen.contains(index)) {
                Some(index) => {
                    seen.push(index);
                    self.deciding(index).map(|ty| pending.push(ty)).is_none()
                }
                None => false,
            };
            if ty.any_variable(&mut is_undecided) {
                return false;
            }
        }
        true
    }

    /// The type with each variable's solution so far. Later bounds may still change that.
    pub fn solved(&self, program: &Program, ty: &Type) -> Type {
        self.substituted(program, ty, &mut FxHashMap::default())
    }

    /// Makes the solution so far final, as the parameters of a lambda need.
    pub fn fix(&mut self, program: &Program, ty: &Type) -> Type {
        let solved = self.solved(program, ty);
        self.equate(program, ty, &solved);
        solved
    }

    fn substituted(&self, program: &Program, ty: &Type, found: &mut FxHashMap<usize, Type>) -> Type {
        let mut bindings = Bindings::new();
        ty.any_variable(&mut |id| {
            bindings.extend(self.index(&Type::Variable(id)).map(|index| (id, self.solution(program, index, found))));
            false
        });
        ty.substitute(&bindings)
    }

    fn solution(&self, program: &Program, index: usize, found: &mut FxHashMap<usize, Type>) -> Type {
        if let Some(known) = found.get(&index) {
            return known.clone();
        }
        let erasure = &self.variables[index].erasure;
        found.insert(index, erasure.clone());
        let mut all = |kind| -> Vec<Type> {
            let is_recursive = |ty: &Type| ty.any_variable(&mut |id| self.index(&Type::Variable(id)) == Some(index));
            let solved = |ty: &Type| match ty.class() {
                Some(class) if is_recursive(ty) => Type::raw(class),
                _ => self.substituted(program, ty, found),
            };
            self.bounds(index, kind).map(solved).collect()
        };
        let (equal, lower) = (all(Bound::Equal), all(Bound::Lower));
        let holds_all = |ty: &Type| lower.iter().all(|lower| program.is_subtype(lower, ty));
        let solution = equal.into_iter().find(holds_all).unwrap_or_else(|| {
            let mut upper = all(Bound::Upper).into_iter();
            match lower.iter().cloned().reduce(|joined, next| program.common_type(&joined, &next)) {
                // Of several shared interfaces, the one that is asked for.
                Some(joined) => upper.find(|ty| !program.is_subtype(&joined, ty) && holds_all(ty)).unwrap_or(joined),
                None => upper.fold(erasure.clone(), |best, next| {
                    let says_more = program.is_subtype(&next, &best) && next.size() > best.size();
                    if best == Type::OBJECT || says_more || !program.is_subtype(&best, &next) { next } else { best }
                }),
            }
        });
        let solution = solution.within_limit(program);
        found.insert(index, solution.clone());
        solution
    }
}

impl Program {
    /// As [`as_ancestor`](Self::as_ancestor), for a type that may be an inference variable.
    fn as_class(&self, ty: &Type, class: crate::ClassId) -> Option<Type> {
        if ty.is_inference_variable() { None } else { self.as_ancestor(ty, class) }
    }
}

/// What a constraint between two types that are not inference variables says about their parts.
fn decompose(program: &Program, a: &Type, bound: Bound, b: &Type, pending: &mut VecDeque<Constraint>) {
    match (a, b) {
        (Type::Array(a), Type::Array(b)) if a.is_reference() && b.is_reference() => {
            pending.push_back(((**a).clone(), bound, (**b).clone()));
        }
        (_, Type::Class(class, wanted)) => {
            let Some(Type::Class(_, given)) = program.as_class(a, *class) else { return };
            let readable = |ty: &Type| ty.clone().readable();
            pending.extend(given.iter().zip(wanted).filter_map(|(given, wanted)| match (given, wanted) {
                (Type::Extends(given), Type::Extends(wanted)) | (Type::Super(given), Type::Super(wanted))
                    if bound == Bound::Equal =>
                {
                    Some((given.bound().clone(), bound, wanted.bound().clone()))
                }
                (_, Type::Extends(wanted)) => Some((readable(given), Bound::Upper, wanted.bound().clone())),
                (Type::Extends(_), Type::Super(_)) => None,
                (_, Type::Super(wanted)) => Some((readable(wanted), Bound::Upper, given.bound().clone())),
                // A captured wildcard stands for its upper bound.
                _ => Some((readable(given), Bound::Equal, wanted.clone())),
            }));
        }
        _ => {}
    }
}
