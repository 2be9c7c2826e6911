//! Chooses among overloads in Java's three phases, and infers type arguments from the arguments given.

use super::Compiler;
use crate::relations::Bindings;
use crate::syntax::ast::Name;
use crate::tree::{Expr, HIDDEN, Op};
use crate::{ClassId, Fallible, MethodId, Origin, Type, VariableId, fail};
use partwise_message::{Diagnostic, msg};

#[derive(Clone)]
pub(super) struct Candidate {
    pub method: MethodId,
    /// The type arguments that are known before its arguments are looked at.
    pub bindings: Bindings,
    /// The class that it was found in.
    pub site: ClassId,
    pub is_accessible: bool,
}

/// A candidate that takes some arguments, with the parameter type for each.
struct Applicable<'c> {
    candidate: &'c Candidate,
    formals: Vec<Type>,
    phase: Phase,
}

pub(super) struct Chosen {
    pub method: MethodId,
    pub arguments: Vec<Expr>,
    pub bindings: Bindings,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Strict,
    Boxing,
    Varargs,
}

impl Compiler<'_> {
    /// The parameter type for each of `count` arguments.
    fn formals(&self, Candidate { method, bindings, .. }: &Candidate, count: usize, phase: Phase) -> Option<Vec<Type>> {
        let method = self.program.method(*method);
        let (declared, spreads) = (method.parameters.len(), phase == Phase::Varargs);
        if if spreads { !method.is_varargs || count + 1 < declared } else { count != declared } {
            return None;
        }
        let formal = |index: usize| match &method.parameters[index.min(declared - 1)].ty {
            Type::Array(element) if spreads && index + 1 >= declared => element.substitute(bindings).bound().clone(),
            ty => ty.substitute(bindings).bound().clone(),
        };
        Some((0..count).map(formal).collect())
    }

    /// `open` are further type variables to infer: the class's, for `new C<>(…)`.
    pub(super) fn choose(
        &mut self,
        candidates: &[Candidate],
        name: &Name,
        arguments: Vec<Expr>,
        open: &[VariableId],
    ) -> Fallible<Chosen> {
        if let Some(broken) = candidates.iter().map(|it| self.program.method(it.method)).find(|it| it.is_unreadable()) {
            return Err(Box::new(broken.problems[0].clone()));
        }
        for takes_all in [false, true] {
            let considered = candidates.iter().filter(|candidate| candidate.is_accessible || takes_all);
            if let Some(best) = self.most_specific(considered, name, &arguments)? {
                let (Candidate { site, .. }, method) = (best.candidate, self.program.method(best.candidate.method));
                if takes_all {
                    self.refuse(name, *site, method.class, method.visibility)?;
                }
                self.note_access(name, *site, method.access);
                return self.apply(best, name, arguments, open);
            }
        }
        Err(self.no_overload(candidates, name, arguments))
    }

    fn most_specific<'c>(
        &self,
        candidates: impl Iterator<Item = &'c Candidate> + Clone,
        name: &Name,
        arguments: &[Expr],
    ) -> Fallible<Option<Applicable<'c>>> {
        let program = &*self.program;
        for phase in [Phase::Strict, Phase::Boxing, Phase::Varargs] {
            let fits = |(argument, formal): (&Expr, &Type)| match phase {
                Phase::Strict => program.is_subtype(&argument.ty, formal),
                _ => program.is_assignable(&argument.ty, formal),
            };
            let applicable: Vec<_> = candidates
                .clone()
                .filter_map(|candidate| Some((candidate, self.formals(candidate, arguments.len(), phase)?)))
                .filter(|(_, formals)| arguments.iter().zip(formals).all(fits))
                .filter(|(candidate, formals)| {
                    let method = program.method(candidate.method);
                    let mut all = arguments.iter().zip(formals).zip(&method.parameters);
                    method.origin != Origin::Source
                        || !all.any(|((value, formal), written)| written.ty == *formal && self.misfits(value, formal))
                })
                .collect();
            let compared =
                |candidate| self.formals(candidate, arguments.len() + usize::from(phase == Phase::Varargs), phase);
            let at_least_as_specific = |a, b| {
                let (a, b) = (compared(a).unwrap_or_default(), compared(b).unwrap_or_default());
                a.iter().zip(&b).all(|(a, b)| program.is_subtype(a, b))
            };
            // A parameter of a type that is not supported fits anything, so such a method is only a last resort.
            let is_sound = |formals: &[Type]| !formals.contains(&Type::Unknown);
            let has_sound = applicable.iter().any(|(_, formals)| is_sound(formals));
            let rivals = || applicable.iter().filter(|(_, formals)| !has_sound || is_sound(formals));
            let mut best =
                rivals().filter(|(a, _)| applicable.len() == 1 || rivals().all(|(b, _)| at_least_as_specific(a, b)));
            // Static imports can bring in the same signature twice.
            let is_twin = |a: &Candidate, b: &Candidate| {
                let is_imported =
                    self.origin == Origin::Source && a.site != b.site && !program.method(a.method).has_this();
                is_imported && a.method != b.method
            };
            match best.next().filter(|(first, _)| !best.any(|(other, _)| is_twin(first, other))) {
                Some((candidate, formals)) => {
                    return Ok(Some(Applicable { candidate, formals: formals.clone(), phase }));
                }
                None if applicable.is_empty() => {}
                None => {
                    let rivals: Vec<_> = applicable.iter().map(|(rival, _)| program.signature(rival.method)).collect();
                    return fail(msg!("java.ambiguous-call", rivals = rivals), name.span);
                }
            }
        }
        Ok(None)
    }

    #[cold]
    fn no_overload(&mut self, candidates: &[Candidate], name: &Name, arguments: Vec<Expr>) -> Box<Diagnostic> {
        const MOST_LISTED: usize = 4;
        let given = self.program.type_names(arguments.iter().map(|argument| &argument.ty));
        let mut listed: Vec<_> = candidates.iter().collect();
        listed.sort_by_key(|it| self.program.method(it.method).parameters.len().abs_diff(arguments.len()));
        let signature = |Candidate { method, bindings, .. }: &&Candidate| {
            let types: Vec<_> =
                self.program.method(*method).parameters.iter().map(|p| p.ty.substitute(bindings)).collect();
            format!("{}({})", name.text, self.program.type_names(&types))
        };
        let known: Vec<_> = listed.iter().take(MOST_LISTED).map(signature).collect();
        let problem = Diagnostic::error(msg!("java.no-overload", name = &name.text, given = given));
        Box::new(problem.hint(msg!("java.no-overload-hint", count = known.len(), known = known)).at(name.span))
    }

    fn apply(
        &mut self,
        Applicable { candidate, formals, phase }: Applicable,
        name: &Name,
        arguments: Vec<Expr>,
        open: &[VariableId],
    ) -> Fallible<Chosen> {
        let (id, mut bindings) = (candidate.method, candidate.bindings.clone());
        let method = self.program.methods[id.0 as usize].clone();
        if method.result == Type::Unknown || formals.contains(&Type::Unknown) {
            return Err(Box::new(method.problems[0].clone()));
        }
        let unbound = |variable: &&VariableId| !bindings.iter().any(|(bound, _)| bound == *variable);
        let open: Vec<_> = method.type_parameters.iter().chain(open).filter(unbound).copied().collect();
        let mut inferred = Bindings::new();
        for (argument, formal) in arguments.iter().zip(&formals) {
            self.infer(formal, &argument.ty, &open, &mut inferred);
        }
        for &variable in &open {
            let bounds = &self.program.variable(variable).bounds;
            let found = inferred.iter().find(|(bound, _)| *bound == variable).map(|(_, ty)| ty);
            let is_certain = |ty: &&Type| ty.class().is_some_and(|id| self.program.class(id).origin == Origin::Source);
            if let Some(ty) =
                found.filter(is_certain).filter(|ty| !self.is_interface(ty) && !self.program.is_subtype(ty, &bounds[0]))
            {
                let bound = self.name_of(&self.program.erasure(&bounds[0]));
                return fail(
                    msg!("java.outside-bound", name = &name.text, ty = self.name_of(ty), bound = bound),
                    name.span,
                );
            }
            bindings.push((variable, found.cloned().unwrap_or_else(|| self.program.erasure(&bounds[0]))));
        }
        let mut converted = Vec::new();
        for (argument, formal) in arguments.into_iter().zip(&formals) {
            converted.push(self.assignable(argument, formal)?);
        }
        if let (Phase::Varargs, Some(last)) = (phase, method.parameters.last()) {
            // The library never looks at the class of such an array, and `Arrays.asList` must accept any element in it.
            let ty = if method.origin == Origin::Library { last.ty.clone() } else { last.ty.substitute(&bindings) };
            let ty = if self.program.is_subtype(&ty, &last.ty) { ty } else { last.ty.clone() };
            let elements = converted.split_off(method.parameters.len() - 1);
            converted.push(Expr::new(Op::ArrayOf(self.runtime_class(&ty)), elements, ty, HIDDEN));
        }
        for thrown in &method.throws {
            self.note_thrown(&thrown.substitute(&bindings), name.span)?;
        }
        Ok(Chosen { method: id, arguments: converted, bindings })
    }

    fn infer(&self, formal: &Type, actual: &Type, open: &[VariableId], inferred: &mut Bindings) {
        match (formal, actual) {
            (_, Type::Null) => {}
            (Type::Variable(variable), _) if open.contains(variable) => {
                let actual = actual.boxed().readable();
                match inferred.iter_mut().find(|(bound, _)| bound == variable) {
                    Some((_, known)) => *known = self.program.common_type(known, &actual),
                    None => inferred.push((*variable, actual)),
                }
            }
            (Type::Array(formal), Type::Array(actual)) => self.infer(formal, actual, open, inferred),
            (Type::Extends(bound), _) => self.infer(bound, &actual.clone().readable(), open, inferred),
            (Type::Super(bound), _) if !inferred.iter().any(|(known, _)| **bound == Type::Variable(*known)) => {
                self.infer(bound, actual.bound(), open, inferred);
            }
            (Type::Class(class, formals), _) if !open.is_empty() => {
                if let Some(Type::Class(_, actuals)) = self.program.as_ancestor(actual, *class) {
                    formals
                        .iter()
                        .zip(&actuals)
                        .for_each(|(formal, actual)| self.infer(formal, actual, open, inferred));
                }
            }
            _ => {}
        }
    }
}
