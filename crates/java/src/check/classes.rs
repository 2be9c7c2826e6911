//! Declares classes: their names, type parameters, supertypes and ancestors.

use super::access::MAX_ANCESTORS;
use super::{BodyState, Capture, Compiler, Scope};
use crate::ir::Kind;
use crate::syntax::ast::{ClassDecl, Member, TypeParameter, Unit};
use crate::tree::{Local, LocalId};
use crate::{Class, ClassId, ClassKind, Fallible, Origin, Primitive, Type, TypeVariable, VariableId, Visibility, fail};
use partwise_message::{Diagnostic, msg};
use std::{rc::Rc, sync::Arc};

pub(super) type Batch = Vec<(ClassId, Rc<ClassDecl>)>;

impl Compiler<'_> {
    pub(super) fn declare_unit(&mut self, unit: &Unit) {
        let mut classes = unit.classes.clone();
        if self.origin == Origin::Library {
            classes.sort_by_key(|class| ClassId::KNOWN.iter().position(|name| *name == class.name.text).unwrap_or(999));
        }
        let mut batch: Batch = classes.into_iter().map(|class| (self.enter(&class, None, false), class)).collect();
        let names = Arc::make_mut(&mut self.program.names);
        let earlier_files = names.files.len();
        if self.origin == Origin::Library && !names.library.is_empty() {
            batch.iter().for_each(|(id, class)| names.frameworks.entry(class.name.text.clone()).or_default().push(*id));
        } else if self.origin == Origin::Library {
            names.library.extend(batch.iter().map(|(id, class)| (class.name.text.clone(), *id)));
        } else {
            names.files.extend_from_slice(&unit.files);
            names.files[earlier_files].start = self.start;
            names.bare = names.bare.or(batch.first().filter(|(_, class)| class.name.span.end == 0).map(|(id, _)| *id));
            for (id, class) in &batch {
                let rivals = self.program.source_classes(&class.name.text);
                if rivals.iter().all(|&rival| self.program.class(rival).package != class.package) {
                    Arc::make_mut(&mut self.program.names).source.entry(class.name.text.clone()).or_default().push(*id);
                } else {
                    self.duplicate_class(*id, class);
                }
            }
        }
        let top_level: Vec<_> = batch.iter().map(|(id, _)| *id).collect();
        self.enter_nested(&mut batch);
        batch.iter().for_each(|(id, _)| self.refuse_generated(*id));
        self.complete(batch, Vec::new());
        self.check_imports(&top_level, earlier_files);
    }

    fn duplicate_class(&mut self, id: ClassId, class: &ClassDecl) {
        let problem = Diagnostic::error(msg!("java.duplicate-class", name = &class.name.text));
        self.class_problem(id, problem.at(class.name.span));
    }

    /// Whether a class in `outer` would have the name of one around it.
    fn repeats_name(&self, outer: ClassId, name: &str) -> bool {
        let mut around = self.program.enclosing(outer).map(|id| self.program.class(id));
        self.origin == Origin::Source && !name.is_empty() && around.any(|class| class.name == name && !class.is_bare())
    }

    /// Declares a class in the body being checked. An anonymous one gets `parent` as its supertype.
    pub(super) fn declare_local(&mut self, class: &Rc<ClassDecl>, parent: Option<Type>) -> Fallible<ClassId> {
        let id = self.enter(class, Some(self.body.scope.class), true);
        let earlier = || self.body.scope.local_classes.iter().map(|&other| (other, &self.program.class(other).name));
        let is_repeated = !class.name.text.is_empty() && earlier().any(|(_, name)| *name == class.name.text);
        let mentioned = self.mentioned_locals(&self.body, &class.mentions);
        if is_repeated || self.repeats_name(self.body.scope.class, &class.name.text) {
            self.duplicate_class(id, class);
        }
        self.body.scope.local_classes.push(id);
        self.surroundings.insert(id, self.body.scope.clone());
        match parent {
            Some(parent) if self.is_interface(&parent) => self.class_mut(id).interfaces.push(parent),
            parent => self.class_mut(id).superclass = parent,
        }
        let captures = mentioned
            .into_iter()
            .map(|id| (&self.body.locals[id], self.body.facts[id]))
            .filter(|_| class.kind == ClassKind::Class)
            .map(|(local, facts)| Capture {
                name: local.name.clone(),
                declared_at: local.span,
                ty: local.ty.clone(),
                slot: 0,
                constant: facts.constant,
                is_reassigned: false,
            })
            .collect();
        self.body.declared_classes.push(id);
        let mut batch = vec![(id, class.clone())];
        self.enter_nested(&mut batch);
        self.complete(batch, captures);
        self.program.class(id).problems.first().map_or(Ok(id), |problem| Err(Box::new(problem.clone())))
    }

    /// The variables in scope that code with these names may need, the innermost first.
    pub(super) fn mentioned_locals(&self, body: &BodyState, mentions: &[String]) -> Vec<LocalId> {
        // Whoever makes an object of a local class hands it its variables.
        let classes = || body.scope.local_classes.iter();
        let makes_one = classes().any(|&class| mentions.contains(&self.program.class(class).name));
        let handed_on = classes().filter(|_| makes_one).filter_map(|class| self.captures.get(class));
        let handed_on: Vec<_> = handed_on.flatten().map(|capture| capture.declared_at).collect();
        let is_needed = |local: &Local| mentions.contains(&local.name) || handed_on.contains(&local.span);
        body.visible.iter().rev().copied().filter(|&id| is_needed(&body.locals[id])).collect()
    }

    pub(super) fn is_interface(&self, ty: &Type) -> bool {
        ty.class().is_some_and(|class| self.program.class(class).kind == ClassKind::Interface)
    }

    fn enter_nested(&mut self, batch: &mut Batch) {
        let mut next = 0;
        while let Some((outer, class)) = batch.get(next).cloned() {
            for member in &class.members {
                if let Member::Class(nested) = member {
                    let id = self.enter(nested, Some(outer), false);
                    if self.nested_class(outer, &nested.name.text).is_some()
                        || self.repeats_name(outer, &nested.name.text)
                    {
                        self.duplicate_class(id, nested);
                    }
                    self.class_mut(outer).nested.push(id);
                    batch.push((id, nested.clone()));
                }
            }
            next += 1;
        }
    }

    fn enter(&mut self, class: &ClassDecl, outer: Option<ClassId>, is_local: bool) -> ClassId {
        let id = ClassId(self.program.classes.len() as u32);
        let (name, modifiers) = (class.name.text.clone(), class.modifiers);
        let outer_class = outer.map(|outer| self.program.class(outer));
        let in_interface = !is_local && outer_class.is_some_and(|outer| outer.kind == ClassKind::Interface);
        let binary_name = match outer.zip(outer_class) {
            Some((id, outer)) if is_local => {
                let count = self.local_classes.entry((id, name.clone())).or_default();
                *count += 1;
                format!("{}${count}{name}", outer.binary_name)
            }
            Some((_, outer)) => format!("{}${name}", outer.binary_name),
            None if class.package.is_empty() => name.clone(),
            None => format!("{}.{name}", class.package),
        };
        let is_static = modifiers.is_static || in_interface || class.kind != ClassKind::Class;
        let is_inner = outer.is_some() && !is_static && (!is_local || self.body.has_this);
        let class = Class {
            binary_name,
            package: outer_class.map_or(&class.package, |outer| &outer.package).clone(),
            span: class.span,
            visibility: modifiers
                .visibility
                .unwrap_or(self.default_visibility(in_interface || class.name.span.end == 0)),
            access: modifiers.access.filter(|_| self.origin == Origin::Source && !is_local),
            is_abstract: modifiers.is_abstract || class.kind == ClassKind::Interface,
            is_sealed: modifiers.is_sealed,
            is_final: modifiers.is_final || matches!(class.kind, ClassKind::Enum | ClassKind::Record),
            is_local,
            outer,
            outer_slot: is_inner.then_some(0),
            type_parameters: self.enter_variables(&class.type_parameters),
            ancestors: vec![id],
            constants: class.constants.iter().map(|constant| constant.name.text.clone()).collect(),
            problems: class.problems.iter().map(|problem| self.placed(problem.clone())).collect(),
            ..Class::new(name, class.kind.clone(), self.origin)
        };
        self.program.classes.push(Arc::new(class));
        id
    }

    pub(super) fn default_visibility(&self, in_interface: bool) -> Visibility {
        if in_interface || self.origin == Origin::Library { Visibility::Public } else { Visibility::Package }
    }

    pub(super) fn enter_variables(&mut self, parameters: &[TypeParameter]) -> Vec<VariableId> {
        let first = self.program.variables.len() as u32;
        let variable = |name: &str| Arc::new(TypeVariable { name: name.to_owned(), bounds: vec![Type::OBJECT] });
        self.program.variables.extend(parameters.iter().map(|parameter| variable(&parameter.name.text)));
        (first..).take(parameters.len()).map(VariableId).collect()
    }

    pub(super) fn bound_variables(
        &mut self,
        parameters: &[TypeParameter],
        ids: &[VariableId],
        scope: &Scope,
    ) -> Fallible<()> {
        for (parameter, id) in parameters.iter().zip(ids).filter(|(parameter, _)| !parameter.bounds.is_empty()) {
            let bounds = parameter.bounds.iter().map(|bound| self.type_argument(bound, scope));
            let bounds: Vec<_> = bounds.collect::<Fallible<_>>()?;
            if bounds.iter().any(|bound| self.depends_on(bound, *id, 0)) {
                return fail(msg!("java.cyclic", name = &parameter.name.text), parameter.name.span);
            }
            Arc::make_mut(&mut self.program.variables[id.0 as usize]).bounds = bounds;
        }
        Ok(())
    }

    fn depends_on(&self, bound: &Type, variable: VariableId, depth: usize) -> bool {
        match bound {
            Type::Class(..) => false,
            Type::Variable(id) if *id != variable && depth < 10 => {
                self.program.variable(*id).bounds.iter().any(|bound| self.depends_on(bound, variable, depth + 1))
            }
            _ => true,
        }
    }

    /// `captures` are those of the first class.
    fn complete(&mut self, mut batch: Batch, captures: Vec<Capture>) {
        let Some(&(first, _)) = batch.first() else { return };
        self.captures.insert(first, captures);
        // A supertype's name may be that of an inherited class, so a first reading finds what is inherited.
        if self.origin != Origin::Library && batch.len() > 1 {
            let noted = self.program.leniencies().len();
            batch.iter().for_each(|(id, class)| _ = self.supertypes(*id, class));
            Arc::make_mut(&mut self.program.names).leniencies.truncate(noted);
        }
        for (id, class) in &batch {
            if let Err(problem) = self.supertypes(*id, class) {
                self.class_problem(*id, *problem);
            }
        }
        // A class is ready once its parents are. Those that never get ready lie on a cycle, or too deep.
        let mut ordered = Vec::new();
        for round in 0..=MAX_ANCESTORS {
            for (id, class) in std::mem::take(&mut batch) {
                match self.ancestors(id).filter(|ancestors| ancestors.len() <= MAX_ANCESTORS) {
                    Some(ancestors) => self.class_mut(id).ancestors = ancestors,
                    None if round < MAX_ANCESTORS => {
                        batch.push((id, class));
                        continue;
                    }
                    None => {
                        let problem =
                            Diagnostic::error(msg!("java.ancestry", name = &class.name.text, limit = MAX_ANCESTORS));
                        self.class_problem(id, problem.at(class.name.span));
                        let class = self.class_mut(id);
                        (class.superclass, class.interfaces) = (Some(Type::OBJECT), Vec::new());
                        class.ancestors.push(ClassId::OBJECT);
                    }
                }
                ordered.push((id, class));
            }
        }
        if first == ClassId(0) {
            let primitives = Primitive::ALL.map(Type::Primitive);
            for element in primitives.iter().flat_map(|ty| [ty.clone(), ty.boxed()]).chain([Type::OBJECT, Type::STRING])
            {
                self.program.add_array_class(&element);
            }
        }
        for (id, class) in &ordered {
            self.lay_out(*id);
            self.declare_members(*id, class);
        }
        self.evaluate_constants(&ordered);
        for (id, class) in &ordered {
            self.declare_initializers(*id, class);
            self.find_overrides(*id, class.name.span);
            if self.origin == Origin::Source {
                self.check_overriding(*id, class);
            }
        }
    }

    fn supertypes(&mut self, id: ClassId, class: &ClassDecl) -> Fallible<()> {
        let implied = match class.kind {
            ClassKind::Enum => Type::Class(ClassId::ENUM, vec![Type::raw(id)]),
            ClassKind::Record => Type::raw(ClassId::RECORD),
            _ => Type::OBJECT,
        };
        if id != ClassId::OBJECT {
            self.class_mut(id).superclass.get_or_insert(implied);
        }
        let scope = Scope { is_header: true, ..Scope::of(id) };
        self.bound_variables(&class.type_parameters, &self.program.class(id).type_parameters.clone(), &scope)?;
        if let Some(name) = &class.superclass {
            let parent = self.resolve(name, &scope)?;
            let is_open = |parent: &Class| parent.kind == ClassKind::Class && !parent.is_final;
            if !parent.class().is_some_and(|parent| is_open(self.program.class(parent)) && parent != ClassId::ENUM) {
                return fail(msg!("java.cannot-extend", ty = self.name_of(&parent)), name.span);
            }
            self.class_mut(id).superclass = Some(parent);
        }
        if !class.interfaces.is_empty() {
            self.class_mut(id).interfaces.clear();
        }
        for name in &class.interfaces {
            let parent = self.resolve(name, &scope)?;
            if parent.class().is_some_and(|parent| self.program.lacks(parent, "implements")) {
                return fail(msg!("java.unsupported-here", what = self.name_of(&parent)), name.span);
            } else if !self.is_interface(&parent) {
                return fail(msg!("java.not-an-interface", ty = self.name_of(&parent)), name.span);
            }
            self.class_mut(id).interfaces.push(parent);
        }
        Ok(())
    }

    fn ancestors(&self, id: ClassId) -> Option<Vec<ClassId>> {
        let class = self.program.class(id);
        let mut ancestors = vec![id];
        for parent in class.superclass.iter().chain(&class.interfaces).filter_map(Type::class) {
            let inherited = &self.program.class(parent).ancestors;
            if !inherited.contains(&ClassId::OBJECT) {
                return None;
            }
            ancestors.extend(inherited.iter().filter(|id| !ancestors.contains(id)).collect::<Vec<_>>());
        }
        Some(ancestors)
    }

    /// The slots that come before the class's own fields: inherited ones, the enclosing instance, captured variables.
    fn lay_out(&mut self, id: ClassId) {
        let parent = self.program.class(id).superclass.as_ref().and_then(Type::class).map(|id| self.program.class(id));
        let mut slots = parent.map(|parent| parent.slots.clone()).unwrap_or_default();
        let mut add = |kind| {
            slots.push(kind);
            (slots.len() - 1) as u16
        };
        for capture in self.captures.get_mut(&id).into_iter().flatten() {
            capture.slot = add(capture.ty.kind());
        }
        let class = self.class_mut(id);
        class.outer_slot = class.outer_slot.map(|_| add(Kind::Reference));
        class.slots = slots;
    }
}
