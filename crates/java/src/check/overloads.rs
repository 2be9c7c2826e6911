//! Chooses among overloads in Java's three phases.

use super::Compiler;
use super::pending::{Argument, Candidate, Invocation};
use crate::syntax::ast::Name;
use crate::{Fallible, MethodId, Origin, Parameter, Type, VariableId, fail};
use partwise_message::{Diagnostic, msg};

/// A candidate that takes some arguments, with the parameter type for each.
struct Applicable<'c> {
    candidate: &'c Candidate,
    formals: Vec<Type>,
    phase: Phase,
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
    #[inline(never)]
    pub(super) fn choose<'a>(
        &mut self,
        candidates: &[Candidate],
        name: &Name,
        mut arguments: Vec<Argument<'a>>,
        open: &[VariableId],
    ) -> Fallible<Invocation<'a>> {
        if let Some(broken) = candidates.iter().map(|it| self.program.method(it.method)).find(|it| it.is_unreadable()) {
            return Err(Box::new(broken.problems[0].clone()));
        }
        for takes_all in [false, true] {
            let considered = candidates.iter().filter(|candidate| candidate.is_accessible || takes_all);
            let mut best = self.most_specific(considered.clone(), &arguments, true);
            if best.is_err() {
                for argument in &mut arguments {
                    if let Argument::Function(function) = argument {
                        self.find_result(function);
                    }
                }
                best = self.most_specific(considered, &arguments, true);
            }
            let best = best.or_else(|rivals| {
                let rivals: Vec<_> = rivals.into_iter().map(|rival| self.program.signature(rival)).collect();
                fail(msg!("java.ambiguous-call", rivals = rivals), name.span)
            })?;
            if let Some(best) = best {
                let (Candidate { site, .. }, method) = (best.candidate, self.program.method(best.candidate.method));
                if takes_all {
                    self.refuse(name, *site, method.class, method.visibility)?;
                }
                self.note_access(name, *site, method.access);
                return self.apply(best, name, arguments, open);
            }
        }
        if let Some(lacking) = candidates.iter().find_map(|it| self.lacking_overload(it.site, name, &arguments)) {
            return Err(lacking);
        }
        // If only a lambda is wrong, it says best what is wrong with it.
        match self.most_specific(candidates.iter(), &arguments, false) {
            Ok(Some(only)) if !self.program.method(only.candidate.method).is_varargs => {
                self.apply(only, name, arguments, open)
            }
            _ => Err(self.no_overload(candidates, name, &arguments)),
        }
    }

    /// One of the candidates that take these arguments.
    pub(super) fn applicable_method<'c>(
        &self,
        candidates: impl Iterator<Item = &'c Candidate> + Clone,
        arguments: &[Argument],
    ) -> Option<MethodId> {
        let best = self.most_specific(candidates, arguments, true);
        best.map_or_else(|rivals| rivals.first().copied(), |best| best.map(|best| best.candidate.method))
    }

    /// The error lists the methods among which the call is ambiguous.
    fn most_specific<'c>(
        &self,
        candidates: impl Iterator<Item = &'c Candidate> + Clone,
        arguments: &[Argument],
        checks_functions: bool,
    ) -> Result<Option<Applicable<'c>>, Vec<MethodId>> {
        let program = &*self.program;
        for phase in [Phase::Strict, Phase::Boxing, Phase::Varargs] {
            let fits = |(argument, formal): (&Argument, &Type)| match (argument, argument.ty()) {
                (Argument::Function(function), _) => !checks_functions || self.may_fit(function, formal),
                (_, Some(ty)) if phase == Phase::Strict => program.is_subtype(ty, formal),
                (_, ty) => ty.is_some_and(|ty| program.is_assignable(ty, formal)) || self.gives_anything(argument),
            };
            let applicable: Vec<_> = candidates
                .clone()
                .filter_map(|candidate| Some((candidate, self.formals(candidate, arguments.len(), phase)?)))
                .filter(|(_, formals)| arguments.iter().zip(formals).all(fits))
                .filter(|(candidate, formals)| {
                    let method = program.method(candidate.method);
                    let misfits = |((argument, formal), written): ((&Argument, &Type), &Parameter)| {
                        written.ty == *formal
                            && matches!(argument, Argument::Value(value) if self.misfits(value, formal))
                    };
                    method.origin != Origin::Source
                        || !arguments.iter().zip(formals).zip(&method.parameters).any(misfits)
                })
                .collect();
            let compared =
                |candidate| self.formals(candidate, arguments.len() + usize::from(phase == Phase::Varargs), phase);
            let at_least_as_specific = |a, b| {
                let (a, b) = (compared(a).unwrap_or_default(), compared(b).unwrap_or_default());
                a.iter().zip(&b).enumerate().all(|(index, (a, b))| match arguments.get(index) {
                    _ if program.is_subtype(a, b) => true,
                    Some(Argument::Function(function)) => self.suits_better(function, a, b),
                    _ => false,
                })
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
                None => return Err(applicable.iter().map(|(rival, _)| rival.method).collect()),
            }
        }
        Ok(None)
    }

    #[cold]
    fn no_overload(&mut self, candidates: &[Candidate], name: &Name, arguments: &[Argument]) -> Box<Diagnostic> {
        const MOST_LISTED: usize = 4;
        let given = self.argument_types(arguments);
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

    fn apply<'a>(
        &mut self,
        Applicable { candidate, formals, phase }: Applicable,
        name: &Name,
        mut arguments: Vec<Argument<'a>>,
        open: &[VariableId],
    ) -> Fallible<Invocation<'a>> {
        let method = self.program.method(candidate.method);
        if method.result == Type::Unknown || formals.contains(&Type::Unknown) {
            return Err(Box::new(method.problems[0].clone()));
        }
        let mut opened = candidate.clone();
        let unbound = |variable: &&VariableId| !opened.bindings.iter().any(|(bound, _)| bound == *variable);
        let open: Vec<_> = method.type_parameters.iter().chain(open).filter(unbound).copied().collect();
        self.inference.open(self.program, &open, &mut opened.bindings);
        let targets = if open.is_empty() { None } else { self.formals(&opened, arguments.len(), phase) };
        for (argument, target) in arguments.iter_mut().zip(targets.as_ref().unwrap_or(&formals)) {
            self.pass(argument, target)?;
        }
        let Candidate { method, bindings, .. } = opened;
        Ok(Invocation { method, name: name.clone(), arguments, formals, bindings, spreads: phase == Phase::Varargs })
    }
}
