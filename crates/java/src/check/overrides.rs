//! Works out, for each inherited method of a class, which method runs, and checks that it may.

use super::Compiler;
use super::access::Declared;
use crate::syntax::ast::{ClassDecl, Member, TypeKind};
use crate::{ClassId, ClassKind, Method, MethodId, MethodKind, Origin, Program, Type, Visibility};
use partwise_message::{Diagnostic, Message, Span, msg};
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

    /// Whether a method was written for Java 17: it cannot override the one that Java 21 added to its collection.
    fn predates(&self, own: MethodId, inherited: MethodId, owner: &Type) -> bool {
        const ADDED: [&str; 7] =
            ["addFirst", "addLast", "getFirst", "getLast", "removeFirst", "removeLast", "reversed"];
        let (ours, theirs) = (self.method(own), self.method(inherited));
        let fits = || {
            let [given, wanted] = [own, inherited].map(|method| self.result_type(method, owner));
            let has_result = given == wanted || given.is_reference() && self.is_subtype(&given, &wanted);
            has_result && ours.visibility == Visibility::Public && ours.has_this() && ours.throws.is_empty()
        };
        (ours.origin, theirs.origin) == (Origin::Source, Origin::Library)
            && matches!(&*self.class(theirs.class).name, "List" | "SortedSet")
            && ADDED.contains(&&*theirs.name)
            && !fits()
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
        let (mut overrides, mut problems, mut weaker) = (FxHashMap::default(), Vec::new(), Vec::new());
        for method_id in inherited.into_iter().filter(|&method| !program.method(method).is_unreadable()) {
            let method = program.method(method_id);
            let alike = || {
                let named = by_name[&*method.name].iter().copied();
                named.filter(|&other| other == method_id || program.have_same_parameters(other, method_id, &owner))
            };
            // Another package overrides a package's method only by way of an overrider that is open to it.
            let is_in_package = |other: &Method| {
                other.origin == Origin::Snippet
                    || program.class(other.class).package == program.class(method.class).package
            };
            let can_override = |other: &Method| {
                let leads_there = |between: &Method| {
                    between.visibility > Visibility::Package
                        && is_in_package(between)
                        && program.is_subclass(other.class, between.class)
                        && program.is_subclass(between.class, method.class)
                };
                method.visibility != Visibility::Package
                    || is_in_package(other)
                    || alike().any(|between| leads_there(program.method(between)))
            };
            let same = |&other: &MethodId| {
                other == method_id
                    || program.method(other).is_unreadable()
                    || program.have_same_parameters(other, method_id, &owner)
                        && can_override(program.method(other))
                        && !program.predates(other, method_id, &owner)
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
            let is_static_twin = |other: MethodId| {
                let Method { class: parent, kind, visibility, ref name, .. } = *program.method(other);
                (kind, name) == (MethodKind::Static, &method.name)
                    && program.class(parent).kind != ClassKind::Interface
                    && program.have_same_parameters(other, method_id, &owner)
                    && self.is_member(id, Declared { owner: parent, visibility, is_on_object: false })
            };
            let mut above = class.ancestors[1..].iter().flat_map(|&ancestor| &program.class(ancestor).methods).copied();
            if self.origin == Origin::Source && self.is_interface(&Type::raw(method.class)) && above.any(is_static_twin)
            {
                let problem = msg!("java.override-static", name = &method.name, ty = program.class_name(method.class));
                problems.push(Diagnostic::error(problem).at(span));
            }
            if runs == method_id {
                continue;
            }
            let is_own_interface = |it: &Method| it.origin == Origin::Source && self.is_interface(&Type::raw(it.class));
            if is_own_interface(found)
                && is_own_interface(method)
                && !found.is_abstract
                && !program.is_subclass(found.class, method.class)
            {
                let [first, second] = [found, method].map(|it| program.class_name(it.class));
                let problem =
                    msg!("java.two-defaults", signature = program.signature(runs), first = first, second = second);
                problems.push(Diagnostic::error(problem).at(span));
            }
            overrides.insert(method_id, runs);
            let [wanted, given] = [method_id, runs].map(|method| program.result_type(method, &owner));
            let fits = given == wanted || (given.is_reference() && program.is_subtype(&given, &wanted));
            if !fits && !found.is_unreadable() && !found.is_abstract {
                let problem = msg!("java.override-result", name = &found.name, ty = program.type_name(&wanted));
                let at = if found.origin == Origin::Library { span } else { found.name_span };
                problems.push(Diagnostic::error(problem).at(at));
            }
            let declared = Declared { owner: found.class, visibility: found.visibility, is_on_object: false };
            if found.visibility < method.visibility && self.is_member(id, declared) {
                weaker.push((runs, method_id));
            }
            if program.declared_erasures(runs) != program.declared_erasures(method_id) {
                self.narrowing.insert(runs);
            }
        }
        self.class_mut(id).overrides = overrides;
        let is_whole = self.unsupported_ancestry(id).is_none();
        if let Some(problem) =
            problems.into_iter().next().filter(|_| is_whole && self.program.class(id).problems.is_empty())
        {
            self.class_problem(id, problem);
        }
        weaker.sort_by_key(|&(_, overridden)| std::cmp::Reverse(self.program.method(overridden).visibility));
        weaker.into_iter().for_each(|(method, overridden)| self.tolerate_weaker(method, overridden));
    }

    fn tolerate_weaker(&mut self, method: MethodId, overridden: MethodId) {
        let (method, overridden) = (self.program.method(method), self.program.method(overridden));
        let mut edits = self.program.leniencies().iter().filter_map(|leniency| leniency.edit.as_ref());
        if let Some(access) = method.access.filter(|&access| edits.all(|edit| edit.0 != access)) {
            let (ty, wanted) = (self.program.class_name(overridden.class), overridden.visibility.modifier());
            let problem = Diagnostic::error(msg!("java.weaker-access", name = &method.name, ty = ty));
            self.tolerate(Some((access, wanted.to_owned())), Some(problem.at(method.name_span)));
        }
    }

    /// Compares the methods that a class declares with those that it would inherit in their place.
    pub(super) fn check_overriding(&mut self, id: ClassId, declared: &ClassDecl) {
        let (class, owner) = (self.program.classes[id.0 as usize].clone(), self.program.own_type(id));
        let is_known = |ancestor: &ClassId| {
            let ancestor_class = self.program.class(*ancestor);
            ancestor_class.origin != Origin::Library && ancestor_class.problems.is_empty()
                || [ClassId::OBJECT, ClassId::RECORD].contains(ancestor)
        };
        let knows_all = class.ancestors.iter().all(is_known);
        let written =
            declared.members.iter().filter_map(|it| if let Member::Method(it) = it { Some(it) } else { None });
        let by_place: FxHashMap<_, _> = written.map(|method| (method.name.span.start, method.modifiers)).collect();
        for &own in &class.methods {
            let (program, method) = (&*self.program, self.program.methods[own.0 as usize].clone());
            let is_plain =
                matches!(method.kind, MethodKind::Instance | MethodKind::Static) && method.problems.is_empty();
            let Some(modifiers) = by_place.get(&method.name_span.start).filter(|_| is_plain && method.access.is_some())
            else {
                continue;
            };
            let named = class.ancestors[1..].iter().flat_map(|&ancestor| &program.class(ancestor).methods).copied();
            let named: Vec<_> = named.filter(|&other| program.method(other).name == method.name).collect();
            let is_replaced = |&other: &MethodId| {
                let Method { class: parent, visibility, kind, .. } = *program.method(other);
                let is_inherited = match kind {
                    MethodKind::Instance => class.kind != ClassKind::Interface || visibility == Visibility::Public,
                    MethodKind::Static => !self.is_interface(&Type::raw(parent)),
                    _ => false,
                };
                let is_open = match visibility {
                    Visibility::Package => self.shares_package(id, parent),
                    _ => self.is_member(id, Declared { owner: parent, visibility, is_on_object: false }),
                };
                let is_same = program.have_same_parameters(other, own, &owner) && !program.predates(own, other, &owner);
                is_inherited && is_open && !class.is_bare() && is_same
            };
            let replaced: Vec<_> = named.iter().copied().filter(is_replaced).collect();
            let may_override = !replaced.is_empty()
                || !knows_all
                || method.name == "finalize"
                || class.kind == ClassKind::Record && class.field(&method.name).is_some()
                || named.iter().any(|&other| !program.method(other).problems.is_empty());
            if let Some(span) = modifiers.overrides.filter(|_| !may_override || !method.has_this()) {
                let problem =
                    Diagnostic::error(msg!("java.overrides-nothing", name = &method.name)).at(method.name_span);
                self.tolerate(Some((span, String::new())), (!class.is_bare()).then_some(problem));
            }
            for other in replaced {
                if let Some(problem) = self.clash(&method, self.program.method(other)) {
                    let problem = self.placed(Diagnostic::error(problem).at(method.name_span));
                    self.method_mut(own).problems.push(problem);
                    break;
                } else if !self.has_parameters_of(own, other, &owner) {
                    self.tolerate_erased(own, other, declared);
                    break;
                } else if !method.has_this() && method.visibility < self.program.method(other).visibility {
                    self.tolerate_weaker(own, other);
                }
            }
        }
    }

    /// Whether a method has the parameter types of an inherited one, or their erasures (JLS 8.4.2).
    fn has_parameters_of(&self, own: MethodId, other: MethodId, owner: &Type) -> bool {
        let program = &*self.program;
        let types = |method| program.parameter_types(method, owner);
        let agree = |(ours, theirs): (&Type, &Type)| {
            program.erasure(ours) == program.erasure(theirs) && !self.arguments_differ(ours, theirs)
        };
        !program.method(other).problems.is_empty() || types(own).iter().zip(&types(other)).all(agree)
    }

    /// As `compareTo(Object)` in a `Comparable<A>`. It runs as if the class implemented the raw type.
    fn tolerate_erased(&mut self, own: MethodId, other: MethodId, declared: &ClassDecl) {
        let (program, method) = (&*self.program, self.program.method(own));
        let (class, parent) = (program.class(method.class), program.method(other).class);
        let wanted = program.type_names(&program.parameter_types(other, &program.own_type(method.class)));
        let problem =
            msg!("java.override-parameters", name = &method.name, ty = program.class_name(parent), wanted = wanted);
        let problem = Diagnostic::error(problem).at(method.name_span);
        let arguments = declared.interfaces.iter().find_map(|written| match &written.kind {
            TypeKind::Named(path, Some(_)) => {
                let last = path.last().filter(|last| last.text == program.class(parent).name)?;
                Some(Span { start: last.span.end, end: written.span.end })
            }
            _ => None,
        });
        let is_raw = method.parameters.iter().all(|it| it.ty == program.erasure(&it.ty));
        match arguments.filter(|_| is_raw && class.methods.iter().all(|it| !self.narrowing.contains(it))) {
            Some(arguments) => self.tolerate(Some((arguments, String::new())), Some(problem)),
            None => {
                let problem = self.placed(problem);
                self.method_mut(own).problems.push(problem);
            }
        }
    }

    fn clash(&self, method: &Method, replaced: &Method) -> Option<Message> {
        let (name, ty) = (&method.name, self.program.class_name(replaced.class));
        let allowed = [Type::raw(ClassId::RUNTIME_EXCEPTION), Type::raw(ClassId::ERROR)];
        let is_new = |thrown: &&Type| {
            let is_allowed = allowed.iter().chain(&replaced.throws).any(|it| self.program.is_subtype(thrown, it));
            !is_allowed && thrown.class().is_none_or(|class| self.unsupported_ancestry(class).is_none())
        };
        Some(match method.throws.iter().find(is_new) {
            _ if method.kind != replaced.kind => msg!("java.override-static", name = name, ty = ty),
            _ if replaced.is_final => msg!("java.override-final", name = name, ty = ty),
            _ if method.visibility == Visibility::Private && method.has_this() => {
                msg!("java.weaker-access", name = name, ty = ty)
            }
            thrown => msg!("java.override-throws", name = name, ty = ty, exception = self.name_of(thrown?)),
        })
    }
}
