//! Works out, for each inherited method of a class, which method runs.

use super::Compiler;
use crate::{ClassId, ClassKind, MethodId, MethodKind, Origin, Program, Type, Visibility};
use partwise_message::{Diagnostic, Span, msg};
use rustc_hash::FxHashMap;

impl Program {
    /// The erased parameter types of a method as a member of `owner`.
    pub(crate) fn erased_parameters(&self, method: MethodId, owner: &Type) -> Vec<Type> {
        self.parameter_types(method, owner).iter().map(|ty| self.erasure(ty)).collect()
    }

    fn declared_erasures(&self, method: MethodId) -> Vec<Type> {
        self.method(method).parameters.iter().map(|parameter| self.erasure(&parameter.ty)).collect()
    }

    /// Whether two methods of one name are the same member of `owner`.
    pub(crate) fn have_same_parameters(&self, a: MethodId, b: MethodId, owner: &Type) -> bool {
        self.method(a).parameters.len() == self.method(b).parameters.len()
            && (self.declared_erasures(a) == self.declared_erasures(b)
                || self.erased_parameters(a, owner) == self.erased_parameters(b, owner))
    }
}

impl Compiler<'_> {
    pub(super) fn find_overrides(&mut self, id: ClassId, span: Span) {
        let program = &*self.program;
        let (class, owner) = (program.class(id), program.own_type(id));
        let mut by_name: FxHashMap<&str, Vec<MethodId>> = FxHashMap::default();
        let mut inherited = Vec::new();
        for &method_id in class.ancestors.iter().flat_map(|&ancestor| &program.class(ancestor).methods) {
            let method = program.method(method_id);
            if method.is_unreadable()
                || (method.kind == MethodKind::Instance && method.visibility != Visibility::Private)
            {
                by_name.entry(&method.name).or_default().push(method_id);
                inherited.push(method_id);
            }
        }
        let (mut overrides, mut problems) = (FxHashMap::default(), Vec::new());
        for method_id in inherited.into_iter().filter(|&method| !program.method(method).is_unreadable()) {
            let method = program.method(method_id);
            let same = |&other: &MethodId| {
                other == method_id
                    || program.method(other).is_unreadable()
                    || program.have_same_parameters(other, method_id, &owner)
            };
            // Classes come first, from the nearest. Among interfaces the most specific wins.
            let better = |best: MethodId, other: MethodId| {
                let (ours, theirs) = (program.method(best), program.method(other));
                let is_of_interface = program.class(ours.class).kind == ClassKind::Interface;
                let is_closer = program.is_subclass(theirs.class, ours.class);
                let fills_in = ours.is_abstract && !program.is_subclass(ours.class, theirs.class);
                if is_of_interface && (is_closer || fills_in) { other } else { best }
            };
            let runs = by_name[&*method.name].iter().copied().filter(same).reduce(better).unwrap_or(method_id);
            let found = program.method(runs);
            if found.is_abstract && !class.is_abstract && class.kind != ClassKind::Enum && runs == method_id {
                let problem = msg!(
                    "java.not-implemented",
                    signature = program.signature(runs),
                    ty = program.class_name(found.class)
                );
                problems.push(Diagnostic::error(problem).at(span));
            }
            if runs == method_id {
                continue;
            }
            overrides.insert(method_id, runs);
            let [wanted, given] = [method_id, runs].map(|method| program.result_type(method, &owner));
            let fits = given == wanted || (given.is_reference() && program.is_subtype(&given, &wanted));
            if !fits && !found.is_unreadable() && !found.is_abstract {
                let problem = msg!("java.override-result", name = &found.name, ty = program.type_name(&wanted));
                let at = if found.origin == Origin::Library { span } else { found.name_span };
                problems.push(Diagnostic::error(problem).at(at));
            }
            if program.declared_erasures(runs) != program.declared_erasures(method_id) {
                self.narrowing.insert(runs);
            }
        }
        self.class_mut(id).overrides = overrides;
        if let Some(problem) = problems.into_iter().next().filter(|_| self.program.class(id).problems.is_empty()) {
            self.class_problem(id, problem);
        }
    }
}
