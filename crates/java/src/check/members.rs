//! Declares fields, methods and initialisers.

use super::classes::Batch;
use super::{BodyState, Code, Compiler, Scope};
use crate::ir::{Instr, Native};
use crate::syntax::ast::{ClassDecl, Member, MethodDecl, Modifiers, Name, TypeName, Variable};
use crate::tree::Op;
use crate::{ClassId, ClassKind, Fallible, Field, Method, MethodId, MethodKind, Origin, Parameter, Type, Visibility};
use partwise_message::{Diagnostic, Span, msg};
use std::{rc::Rc, sync::Arc};

/// The most fields that an object may have.
const MAX_FIELDS: usize = 10_000;

/// The longest chain of constants that each use one declared later.
const MAX_ROUNDS: usize = 20;

/// A `final` field of the objects of a class.
pub(super) struct Final {
    class: ClassId,
    name: Name,
    keyword: Span,
    has_value: bool,
}

impl Compiler<'_> {
    pub(super) fn declare_members(&mut self, id: ClassId, class: &ClassDecl) {
        let constant =
            Modifiers { visibility: Some(Visibility::Public), is_static: true, is_final: true, ..Modifiers::default() };
        for name in class.constants.iter().map(|constant| &constant.name) {
            self.add_field(id, constant, name, Ok(Type::raw(id)));
        }
        for component in &class.components {
            let access = Some(component.name.span);
            let modifiers = Modifiers { visibility: Some(Visibility::Private), is_static: false, access, ..constant };
            let ty = self.value_type(&component.ty, &Scope::of(id));
            self.add_field(id, modifiers, &component.name, ty);
        }
        for member in &class.members {
            match member {
                Member::Field(modifiers, variable, value) => {
                    let mut ty =
                        self.value_type(&variable.ty, &Scope { is_static: modifiers.is_static, ..Scope::of(id) });
                    if let (Ok(_), Some(Err(problem))) = (&ty, value) {
                        ty = Err(problem.clone());
                    }
                    let modifiers = if class.kind == ClassKind::Interface { constant } else { *modifiers };
                    self.add_field(id, modifiers, &variable.name, ty);
                    if let Some(keyword) =
                        modifiers.finality.filter(|_| self.origin == Origin::Source && !modifiers.is_static)
                    {
                        self.finals.push(Final {
                            class: id,
                            name: variable.name.clone(),
                            keyword,
                            has_value: value.is_some(),
                        });
                    }
                }
                Member::Method(method) => self.declare_method(id, method, self.origin),
                Member::Unreadable(name, problem) => {
                    let method = Method {
                        result: Type::Unknown,
                        is_varargs: true,
                        problems: vec![self.placed(problem.clone())],
                        ..Method::new(&name.text, id, MethodKind::Static, self.origin, name.span)
                    };
                    self.add_method(method, None);
                }
                Member::Initializer { .. } | Member::Class(_) => {}
            }
        }
        self.declare_generated(id, class);
    }

    fn add_field(&mut self, id: ClassId, modifiers: Modifiers, name: &Name, ty: Fallible<Type>) {
        let class = self.program.class(id);
        if class.field(&name.text).is_some() {
            let problem = Diagnostic::error(msg!("java.duplicate-field", name = &name.text));
            return self.class_problem(id, problem.at(name.span));
        }
        if class.slots.len().max(class.fields.len()) >= MAX_FIELDS {
            return self
                .class_problem(id, Diagnostic::error(msg!("java.too-many-fields", limit = MAX_FIELDS)).at(name.span));
        }
        let (ty, problem) = ty.map_or_else(|problem| (Type::Unknown, Some(self.placed(*problem))), |ty| (ty, None));
        let slots = if modifiers.is_static { &mut self.program.statics } else { &mut self.class_mut(id).slots };
        slots.push(ty.kind());
        let field = Field {
            name: name.text.clone(),
            slot: slots.len() as u32 - 1,
            ty,
            span: name.span,
            visibility: modifiers.visibility.unwrap_or(self.default_visibility(false)),
            access: modifiers.access.filter(|_| self.origin == Origin::Source),
            is_static: modifiers.is_static,
            is_final: modifiers.is_final,
            constant: None,
            annotations: Vec::new(),
            problem,
        };
        self.class_mut(id).fields.push(field);
    }

    pub(super) fn add_method(&mut self, method: Method, code: Option<Code>) -> MethodId {
        let id = MethodId(self.program.methods.len() as u32);
        self.class_mut(method.class).methods.push(id);
        self.program.methods.push(Arc::new(method));
        self.queue.extend(code.map(|code| (id, code)));
        id
    }

    pub(super) fn declare_method(&mut self, class: ClassId, declared: &Rc<MethodDecl>, origin: Origin) {
        let MethodDecl { modifiers, name, .. } = &**declared;
        let owner = self.program.class(class);
        let kind = match declared.result {
            None => MethodKind::Constructor,
            Some(_) if modifiers.is_static => MethodKind::Static,
            Some(_) => MethodKind::Instance,
        };
        let is_interface = owner.kind == ClassKind::Interface;
        let is_enum_constructor = owner.kind == ClassKind::Enum && kind == MethodKind::Constructor;
        let visibility = if is_enum_constructor { Some(Visibility::Private) } else { modifiers.visibility };
        let native = modifiers
            .is_native
            .then(|| Native::named(&owner.name, &name.text))
            .flatten()
            .filter(|_| origin == Origin::Library);
        let mut method = Method {
            span: declared.span,
            head: declared.head.filter(|_| origin == Origin::Source),
            visibility: visibility.unwrap_or(self.default_visibility(is_interface)),
            access: modifiers.access.filter(|_| origin == Origin::Source),
            is_final: modifiers.is_final,
            is_abstract: declared.body.is_none() && native.is_none() && (is_interface || modifiers.is_abstract),
            is_varargs: declared.parameters.last().is_some_and(|last| last.is_varargs),
            type_parameters: self.enter_variables(&declared.type_parameters),
            native,
            ..Method::new(&name.text, class, kind, origin, name.span)
        };
        let scope =
            Scope { variables: method.type_parameters.clone(), is_static: modifiers.is_static, ..Scope::of(class) };
        let mut problem = self.bound_variables(&declared.type_parameters, &scope.variables, &scope).err();
        let mut or_unknown = |ty: Fallible<Type>| {
            ty.unwrap_or_else(|found| {
                problem.get_or_insert(found);
                Type::Unknown
            })
        };
        method.result = declared.result.as_ref().map_or(Type::Void, |ty| or_unknown(self.resolve(ty, &scope)));
        for Variable { name, ty, .. } in &declared.parameters {
            method.parameters.push(Parameter { name: name.text.clone(), ty: or_unknown(self.value_type(ty, &scope)) });
        }
        let thrown = |ty: &TypeName| self.resolve(ty, &scope).ok();
        method.throws = declared.throws.iter().filter_map(thrown).collect();
        method.is_varargs &= method.parameters.last().is_some_and(|last| last.ty != Type::Unknown);
        if let Some(duplicate) = self.duplicate(&method).filter(|_| problem.is_none()) {
            if origin == Origin::Generated {
                return;
            }
            let twice = Diagnostic::error(msg!("java.duplicate-method", signature = self.program.signature(duplicate)));
            let twice = self.placed(twice.at(name.span));
            return self.method_mut(duplicate).problems.push(twice);
        }
        if origin == Origin::Generated {
            method.span = self.program.class(class).span;
            method.name_span = method.span;
        }
        method.problems.extend(problem.map(|problem| self.placed(*problem)));
        self.add_method(method, Some(Code::Method(declared.clone())));
    }

    /// A method of the same class with the same name and parameters.
    fn duplicate(&self, method: &Method) -> Option<MethodId> {
        let erased =
            |method: &Method| method.parameters.iter().map(|p| self.program.erasure(&p.ty)).collect::<Vec<_>>();
        self.program.class(method.class).methods.iter().copied().find(|&other| {
            let other = self.program.method(other);
            let both_or_neither_construct =
                (other.kind == MethodKind::Constructor) == (method.kind == MethodKind::Constructor);
            other.name == method.name
                && both_or_neither_construct
                && !other.is_unreadable()
                && erased(other) == erased(method)
        })
    }

    /// A constant may use one that is declared later, so this goes round until nothing more is learnt.
    pub(super) fn evaluate_constants(&mut self, batch: &Batch) {
        let mut open = Vec::new();
        for (id, class) in batch {
            for member in &class.members {
                if let Member::Field(_, variable, Some(Ok(value))) = member
                    && let fields = &self.program.class(*id).fields
                    && let Some(index) = fields.iter().position(|field| field.span == variable.name.span)
                    && fields[index].is_final
                    && (fields[index].ty == Type::STRING || !fields[index].ty.is_reference())
                    && value.may_be_constant()
                {
                    open.push((*id, index, value));
                }
            }
        }
        let interrupted = std::mem::take(&mut self.body);
        for _ in 0..MAX_ROUNDS {
            let before = open.len();
            open.retain(|&(id, index, value)| {
                let is_privileged = self.origin == Origin::Library;
                self.body = BodyState { scope: Scope::of(id), has_this: true, is_privileged, ..BodyState::default() };
                let ty = self.program.class(id).fields[index].ty.clone();
                let constant = match self.expression_for(value, &ty).as_ref().map(|value| &value.op) {
                    Ok(&Op::Const(word)) if !ty.is_reference() => Some(word),
                    Ok(&Op::String(index)) => Some(index.into()),
                    _ => None,
                };
                self.class_mut(id).fields[index].constant = constant;
                constant.is_none()
            });
            if open.len() == before {
                break;
            }
        }
        self.body = interrupted;
    }

    pub(super) fn declare_initializers(&mut self, id: ClassId, declared: &Rc<ClassDecl>) {
        let class = self.program.class(id);
        let has_code = |wanted_static: bool| {
            declared.members.iter().any(|member| match member {
                Member::Initializer { is_static, .. } => *is_static == wanted_static,
                Member::Field(_, variable, Some(_)) => class.field(&variable.name.text).is_some_and(|field| {
                    field.is_static == wanted_static
                        && field.problem.is_none()
                        && (!wanted_static || field.constant.is_none())
                }),
                _ => false,
            })
        };
        let inherits_statics = self.program.initialized_before(id).next().is_some();
        let needs = [has_code(false), has_code(true) || inherits_statics || !declared.constants.is_empty()];
        for (kind, needed) in [MethodKind::InstanceInitializer, MethodKind::StaticInitializer].into_iter().zip(needs) {
            if needed {
                let method = Method::new(&declared.name.text, id, kind, self.origin, declared.name.span);
                let method = self.add_method(method, Some(Code::Initializers(declared.clone())));
                if kind == MethodKind::StaticInitializer {
                    self.class_mut(id).initializer = Some(method);
                }
            }
        }
    }

    /// Finds the `final` fields that a constructor never assigns, or assigns although they have a value.
    pub(super) fn check_finals(&mut self) {
        for Final { class: id, name, keyword, has_value } in std::mem::take(&mut self.finals) {
            let (program, class) = (&*self.program, self.program.class(id));
            let Some(field) = class.field(&name.text).filter(|field| field.problem.is_none()) else { continue };
            let writes = |method: &Method| {
                method.field_uses.iter().any(|used| used.is_write && (used.owner, used.slot) == (id, field.slot))
            };
            let initializer = self.instance_initializer(id).map(|method| program.method(method));
            let leaves_unset = |method: &Method| {
                let delegates = |instr: &Instr| matches!(instr, Instr::Call { method, .. } if program.all_constructors(id).any(|it| it == *method));
                let returns = method.body.code.iter().any(|instr| matches!(instr, Instr::Return { .. }));
                returns && !writes(method) && !method.body.code.iter().any(delegates)
            };
            let constructors = || program.all_constructors(id).map(|method| program.method(method));
            let problem = match has_value || initializer.is_some_and(|it| writes(it) || !it.problems.is_empty()) {
                true => (has_value && constructors().any(|it| writes(it) && it.problems.is_empty()))
                    .then(|| msg!("java.final-set-twice", name = &name.text)),
                false => constructors().any(leaves_unset).then(|| msg!("java.final-unset", name = &name.text)),
            };
            if let Some(problem) = problem {
                self.tolerate(Some((keyword, String::new())), Some(Diagnostic::error(problem).at(name.span)));
            }
        }
    }

    pub(super) fn instance_initializer(&self, class: ClassId) -> Option<MethodId> {
        let mut methods = self.program.class(class).methods.iter().copied();
        methods.rfind(|&method| self.program.method(method).kind == MethodKind::InstanceInitializer)
    }
}
