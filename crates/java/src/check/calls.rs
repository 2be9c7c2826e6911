//! Method calls.

use super::Compiler;
use super::access::Declared;
use super::conversions::promoted;
use super::pending::{Argument, Candidate, Chosen};
use super::variables::Qualifier;
use crate::ir::Comparison;
use crate::syntax::ast::{Name, TypeName};
use crate::tree::{Expr, HIDDEN, Op};
use crate::{
    ClassId, ClassKind, Fallible, MethodKind, NameKind, Origin, Primitive, Type, Visibility, fail, fail_with_hint,
};
use partwise_message::{Diagnostic, Span, msg};

impl Compiler<'_> {
    /// The methods of a name that a value of this type has, without those that are overridden.
    pub(super) fn methods_of(&self, ty: &Type, name: &str, is_super: bool) -> Vec<Candidate> {
        let (program, sites) = (&*self.program, self.sites(ty));
        let mut found: Vec<Candidate> = Vec::new();
        for owner in self.member_owners(ty) {
            let inherited = found.len();
            for &id in &program.class(owner).methods {
                let method = program.method(id);
                if method.name != name || !matches!(method.kind, MethodKind::Static | MethodKind::Instance) {
                    continue;
                }
                // An interface's static methods are not inherited.
                let is_foreign =
                    !method.has_this() && ty.class() != Some(owner) && self.is_interface(&Type::raw(owner));
                if is_foreign || !self.can_see(owner, name, method.visibility) {
                    continue;
                }
                let site = sites.iter().copied().find(|&site| program.is_subclass(site, owner)).unwrap_or(owner);
                let declared =
                    Declared { owner, visibility: method.visibility, is_on_object: method.has_this() && !is_super };
                let is_accessible = self.can_use(self.body.scope.class, site, declared);
                let candidate = Candidate { method: id, bindings: program.bindings(ty, owner), site, is_accessible };
                let is_same = |other: &Candidate| program.have_same_parameters(other.method, id, ty);
                let earlier = found[..inherited].iter().position(is_same);
                match earlier.map(|index| (index, program.method(found[index].method).class)) {
                    None => found.push(candidate),
                    Some((index, _)) if is_accessible && !found[index].is_accessible => found[index] = candidate,
                    Some((index, other)) if program.is_subclass(owner, other) && method.class != ClassId::OBJECT => {
                        if self.is_interface(&Type::raw(other)) {
                            found[index] = candidate;
                        }
                    }
                    Some(_) => {}
                }
            }
        }
        found
    }

    #[inline(never)]
    pub(super) fn call<'a>(
        &mut self,
        qualifier: Option<Qualifier>,
        name: &Name,
        types: &[TypeName],
        mut arguments: Vec<Argument<'a>>,
        span: Span,
    ) -> Fallible<Argument<'a>> {
        let is_super = matches!(qualifier, Some(Qualifier::Super(_)));
        let is_written = matches!(qualifier, Some(Qualifier::Value(_)));
        let (is_bare, class_span) = (qualifier.is_none(), qualifier.as_ref().and_then(Qualifier::class_span));
        let (mut object, mut candidates) = match qualifier {
            None => self.unqualified(name, arguments.len())?,
            Some(qualifier) => {
                let (ty, object) = match qualifier {
                    Qualifier::Class(class, _) => (Type::raw(class), None),
                    Qualifier::Value(value) | Qualifier::Super(value) => {
                        let value = self.mirrored(value, &name.text);
                        (value.ty.clone(), Some(value))
                    }
                };
                match self.methods_of(&ty, &name.text, is_super) {
                    candidates if candidates.is_empty() => return Err(self.unknown_member(&ty, name, true)),
                    candidates => (object, candidates),
                }
            }
        };
        for written in types.iter().enumerate() {
            let ty = self.type_argument(written.1, &self.body.scope.clone())?;
            for Candidate { method, bindings, .. } in &mut candidates {
                bindings
                    .extend(self.program.method(*method).type_parameters.get(written.0).map(|&id| (id, ty.clone())));
            }
        }
        let owner = self.program.method(candidates[0].method).class;
        if owner == ClassId::CONDITIONS || owner == ClassId::MATH && self.body.is_exact {
            let mut values = arguments.into_iter().map(|it| self.standalone(it)).collect::<Fallible<Vec<_>>>()?;
            if owner == ClassId::CONDITIONS {
                self.match_element_type(&mut values);
            } else if let Some((comparison, primitive)) = self.as_exact_pick(&name.text, &values) {
                return Ok(Argument::Value(self.exact_pick(comparison, values, primitive, span)));
            }
            arguments = values.into_iter().map(Argument::Value).collect();
        }
        if let Some(array) =
            object.take_if(|object| matches!(object.ty, Type::Array(_)) && name.text == "clone" && arguments.is_empty())
        {
            let (ty, method) = (array.ty.clone(), self.library_method(ClassId::SUPPORT, "duplicate"));
            return Ok(Argument::Value(Expr::new(Op::Call { method, is_virtual: false }, vec![array], ty, span)));
        }
        let invocation = self.choose(&candidates, name, arguments, &[])?;
        let method = self.program.methods[invocation.method.0 as usize].clone();
        if method.has_this() {
            if object.is_none() {
                object = Some(self.implicit_object(method.class, name)?);
            }
            class_span.inspect(|&span| self.note_object(name, span));
            if is_super && method.is_abstract {
                return fail(msg!("java.abstract-call", name = &name.text), name.span);
            }
        } else if let Some(found) = candidates.iter().find(|it| is_bare && it.method == invocation.method) {
            self.note_name(name, NameKind::StaticMember, found.site);
        }
        let object = object.filter(|_| is_written || method.has_this());
        self.invoked(invocation, &method.result, move |this, chosen| this.chosen_call(chosen, object, is_super, span))
    }

    /// The object of a static call is evaluated, and dropped.
    fn chosen_call(
        &mut self,
        mut chosen: Chosen,
        mut object: Option<Expr>,
        is_super: bool,
        span: Span,
    ) -> Fallible<Expr> {
        let method = self.program.methods[chosen.method.0 as usize].clone();
        self.pass_constants(&mut chosen)?;
        let mut is_virtual = false;
        if let Some(receiver) = object.take_if(|_| method.has_this()) {
            self.check_wildcards(&receiver, &chosen)?;
            // An enum's constants may have bodies of their own.
            let is_leaf =
                |class: ClassId| self.program.class(class).is_final && self.program.class(class).constants.is_empty();
            is_virtual = !is_super && method.visibility != Visibility::Private && !is_leaf(method.class);
            chosen.arguments.insert(0, self.coerce(receiver, &Type::raw(method.class)));
        }
        let call =
            Expr::new(Op::Call { method: chosen.method, is_virtual }, chosen.arguments, method.result.clone(), span);
        let result = self.as_member_type(call, method.result.substitute(&chosen.bindings));
        let ty = result.ty.clone();
        Ok(match object {
            Some(discarded) => Expr::new(Op::Sequence, vec![discarded, result], ty, span),
            None => result,
        })
    }

    /// A `Class` does not know its constants. So where the enum is known, a library method such as `EnumSet.allOf`
    /// gives way to its variant `$allOf`, which takes them as a last argument.
    fn pass_constants(&mut self, chosen: &mut Chosen) -> Fallible<()> {
        let method = self.program.method(chosen.method);
        let bound = chosen.bindings.iter().find(|(variable, _)| method.type_parameters.first() == Some(variable));
        if let Some(class) = bound.and_then(|(_, ty)| ty.class())
            && self.program.class(class).kind == ClassKind::Enum
            && (method.origin, method.kind) == (Origin::Library, MethodKind::Static)
            && let Some(variant) = self.program.method_named(method.class, &format!("${}", method.name))
            && self.program.method(variant).parameters.len() == method.parameters.len() + 1
        {
            let values = Name { text: "values".to_owned(), span: HIDDEN };
            let constants = self.call(Some(Qualifier::Class(class, HIDDEN)), &values, &[], Vec::new(), HIDDEN)?;
            chosen.arguments.push(self.standalone(constants)?);
            chosen.method = variant;
        }
        Ok(())
    }

    /// The methods that a bare name can mean, and the object that they would be called on.
    fn unqualified(&mut self, name: &Name, count: usize) -> Fallible<(Option<Expr>, Vec<Candidate>)> {
        let helpers = if self.is_in_snippet() {
            self.methods_of(&Type::raw(ClassId::CONDITIONS), &name.text, false)
        } else {
            Vec::new()
        };
        let hides_helpers = |candidates: &[Candidate]| {
            // Every helper takes a sequence, so a call without arguments is not of one.
            let could_be_meant = |method: &crate::Method| {
                method.parameters.len() == count && (!method.has_this() || self.body.has_this || count == 0)
            };
            !candidates.is_empty()
                && (helpers.is_empty() || candidates.iter().any(|it| could_be_meant(self.program.method(it.method))))
        };
        // What a class does not inherit hides nothing, and is only the last resort.
        let mut refused = None;
        for class in self.program.enclosing(self.body.scope.class) {
            let candidates = self.methods_of(&self.type_within(class), &name.text, false);
            if hides_helpers(&candidates) {
                let is_member = |Candidate { method, .. }: &Candidate| {
                    let crate::Method { class: owner, visibility, .. } = *self.program.method(*method);
                    self.is_member(class, Declared { owner, visibility, is_on_object: false })
                };
                let is_inherited = candidates.iter().any(is_member);
                let found = (self.instance(&|id| id == class, name.span), candidates);
                if is_inherited {
                    return Ok(found);
                }
                refused.get_or_insert(found);
            }
        }
        let opened = self.opened_classes(&name.text);
        for group in opened.iter().filter(|_| refused.is_none() || !self.is_in_snippet()) {
            let mut candidates: Vec<_> =
                group.iter().flat_map(|&class| self.methods_of(&Type::raw(class), &name.text, false)).collect();
            candidates.retain(|it| {
                let (is_bare, method) = (self.program.class(it.site).is_bare(), self.program.method(it.method));
                let is_imported = self.can_import(self.body.scope.class, method.class, method.visibility);
                self.is_in_snippet() || is_bare || it.is_accessible && is_imported && !method.has_this()
            });
            if hides_helpers(&candidates) {
                self.note_opened(candidates[0].site, name);
                return Ok((None, candidates));
            }
        }
        if let Some(refused) = refused {
            return Ok(refused);
        }
        if !helpers.is_empty() {
            return Ok((None, helpers));
        }
        if let Some(lacking) = self.lacking_name(name) {
            return Err(lacking);
        }
        if let Some(owner) = self.mocking_class(&name.text) {
            return fail(msg!("java.unsupported-class", name = owner), name.span);
        }
        if !self.is_in_snippet() && self.may_be_imported(&name.text, false) {
            return fail(msg!("java.unsupported-name", name = &name.text), name.span);
        }
        let enclosing = self.program.enclosing(self.body.scope.class);
        let classes = enclosing.chain(opened.concat()).chain(self.is_in_snippet().then_some(ClassId::CONDITIONS));
        let methods = classes.flat_map(|class| &self.program.class(class).methods).map(|&id| self.program.method(id));
        let known =
            methods.filter(|method| method.visibility != Visibility::Private || method.origin == Origin::Source);
        let problem = Diagnostic::error(msg!("java.unknown-method", name = &name.text)).at(name.span);
        let problem = if self.is_type(&name.text) {
            problem.hint(msg!("java.write-instead", text = format!("new {}(…)", name.text)))
        } else if self.program.method_named(ClassId::MATH, &name.text).is_some() {
            problem.hint(msg!("java.write-instead", text = format!("Math.{}(…)", name.text)))
        } else {
            problem.suggest(&name.text, known.map(|method| &*method.name))
        };
        let earlier = self.earlier_problem(self.program.enclosing(self.body.scope.class));
        Err(earlier.filter(|_| !self.is_in_snippet()).unwrap_or(Box::new(problem)))
    }

    /// `count(longs, 1)` looks for a `Long`.
    fn match_element_type(&mut self, arguments: &mut Vec<Expr>) {
        let [items, wanted] = &arguments[..] else { return };
        let element = match (&items.ty, self.program.as_ancestor(&items.ty, ClassId::ITERABLE)) {
            (Type::Array(element), _) => element.class().and_then(ClassId::unboxed),
            (_, Some(Type::Class(_, types))) => types.first().and_then(|ty| ty.bound().unboxed()),
            _ => None,
        };
        let is_convertible = |element: &Primitive| {
            let is_small_constant = wanted.ty == Type::INT
                && wanted
                    .constant()
                    .zip(element.range())
                    .is_some_and(|(word, (least, most))| (least..=most).contains(&(word as i64)));
            is_small_constant || wanted.ty.primitive().is_some_and(|own| own.widens_to(*element))
        };
        if let Some(element) = element.filter(is_convertible) {
            let wanted = arguments.remove(1);
            arguments.push(self.to_primitive(wanted, element));
        }
    }

    fn as_exact_pick(&self, name: &str, arguments: &[Expr]) -> Option<(Comparison, Primitive)> {
        let comparison = match (name, arguments.len()) {
            ("abs", 1) | ("max", 2) => Comparison::Ge,
            ("min", 2) => Comparison::Le,
            _ => return None,
        };
        let primitive = arguments
            .iter()
            .try_fold(Primitive::Int, |widest, value| Some(promoted(widest, self.number_of(value)?)))?;
        self.is_exact_in(primitive).then_some((comparison, primitive))
    }

    /// A checked exception must be caught or declared.
    pub(super) fn note_thrown(&self, thrown: &Type, span: Span) -> Fallible<()> {
        let unchecked = [Type::raw(ClassId::RUNTIME_EXCEPTION), Type::raw(ClassId::ERROR)];
        let is_covered = |handler: &Type| self.program.is_subtype(thrown, handler);
        if self.body.is_privileged
            || thrown.class().is_none()
            || unchecked.iter().chain(&self.body.handled).any(is_covered)
        {
            return Ok(());
        }
        let ty = self.name_of(thrown);
        fail_with_hint(
            msg!("java.unreported-exception", ty = &ty),
            msg!("java.unreported-exception-hint", ty = ty),
            span,
        )
    }
}
