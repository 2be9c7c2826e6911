//! Classes and functions by the names that users type.

use crate::check::{Compiler, Scope};
use crate::compile::check_length;
use crate::syntax::{Parser, ast::dotted};
use crate::{ClassId, Fallible, MethodId, MethodKind, Origin, Parameter, Program, fail_with_hint};
use partwise_message::{Diagnostic, Field, msg};

impl Program {
    /// A class of the source, by its simple or its dotted name.
    pub fn find_class(&self, name: &str) -> Option<ClassId> {
        let named = || self.classes().filter(|(_, class)| class.origin == Origin::Source && !class.is_local);
        let dotted = named().find(|(id, _)| self.class_name(*id) == name);
        dotted.or_else(|| named().find(|(_, class)| class.name == name)).map(|(id, _)| id)
    }

    /// The methods and constructors that the user wrote in named classes.
    pub fn functions(&self) -> impl Iterator<Item = MethodId> {
        let written = self.methods().filter(|(_, method)| {
            let is_callable = !matches!(method.kind, MethodKind::InstanceInitializer | MethodKind::StaticInitializer);
            method.origin == Origin::Source && is_callable && !method.is_abstract && !self.class(method.class).is_local
        });
        written.map(|(id, _)| id)
    }

    /// The shortest name by which [`find_function`](Self::find_function) finds the method with its class.
    pub fn function_name(&self, id: MethodId) -> String {
        let method = self.method(id);
        let is_overloaded = self
            .class(method.class)
            .methods
            .iter()
            .any(|&other| other != id && self.method(other).name == method.name && self.is_function(other));
        let name = if is_overloaded { self.signature(id) } else { method.name.clone() };
        if self.class(method.class).is_bare() { name } else { format!("{}.{name}", self.class_name(method.class)) }
    }

    fn is_function(&self, id: MethodId) -> bool {
        !matches!(self.method(id).kind, MethodKind::InstanceInitializer | MethodKind::StaticInitializer)
    }

    /// Finds `Class.method`, `method` or `Class.method(int, int)`. A constructor is `Class` or `Class.Class`.
    pub fn find_function(&self, text: &str) -> Result<MethodId, Diagnostic> {
        let found = check_length(text).and_then(|()| self.function(text));
        found.map_err(
            |problem| if problem.place.field == Field::Text { problem.in_field(Field::Function) } else { *problem },
        )
    }

    fn function(&self, text: &str) -> Fallible<MethodId> {
        let (mut path, types) = Parser::new(text).lone_signature()?;
        let name = path.pop().unwrap_or_default();
        let class =
            path.last().map(|last| self.find_class(&dotted(&path)).or_else(|| self.find_class(&last.text)).ok_or(last));
        let owners: Vec<_> = match class {
            Some(Ok(class)) => self.class(class).ancestors.clone(),
            // The class's name does not matter for methods that were pasted without it.
            Some(Err(_)) => self.classes().filter(|(_, class)| class.is_bare()).map(|(id, _)| id).collect(),
            None => self.classes().filter(|(_, class)| !class.is_local).map(|(id, _)| id).collect(),
        };
        let members = owners.iter().flat_map(|&owner| &self.class(owner).methods).copied();
        let members: Vec<_> =
            members.filter(|&id| self.method(id).origin != Origin::Library && self.is_function(id)).collect();
        let is_overridden = |id: MethodId| matches!(class, Some(Ok(class)) if self.dispatch(class, id) != id);
        let mut found: Vec<_> =
            members.iter().copied().filter(|&id| self.method(id).name == name.text && !is_overridden(id)).collect();
        if found.iter().any(|&id| !self.method(id).is_abstract) {
            found.retain(|&id| !self.method(id).is_abstract);
        }
        let names = |methods: &[MethodId]| methods.iter().take(8).map(|&id| self.function_name(id)).collect::<Vec<_>>();
        let overloads = names(&found);
        if let Some(types) = types {
            let mut scratch = self.clone();
            let mut compiler = Compiler::new(&mut scratch, Origin::Snippet);
            found.retain(|&id| {
                let method = self.method(id);
                let scope = Scope { variables: method.type_parameters.clone(), ..Scope::of(method.class) };
                let is_same = |(name, parameter): (_, &Parameter)| {
                    compiler.value_type(name, &scope).is_ok_and(|ty| self.erasure(&ty) == self.erasure(&parameter.ty))
                };
                method.is_unreadable()
                    || (types.len() == method.parameters.len() && types.iter().zip(&method.parameters).all(is_same))
            });
        }
        match (&found[..], class) {
            ([only], _) => Ok(*only),
            ([], _) if !overloads.is_empty() => {
                let hint = msg!("java.choose-function-hint", names = overloads);
                fail_with_hint(msg!("java.unknown-overload", name = &name.text), hint, (0..text.len()).into())
            }
            ([], _)
                if let Some(problem) =
                    self.classes().flat_map(|(_, class)| &class.problems).chain(&self.refusal).next() =>
            {
                Err(Box::new(problem.clone()))
            }
            ([], Some(Err(class))) if members.is_empty() => {
                let known =
                    self.classes().filter(|(_, class)| class.origin == Origin::Source).map(|(_, class)| &*class.name);
                let problem = Diagnostic::error(msg!("java.unknown-source-class", name = &class.text));
                Err(Box::new(problem.at(class.span).suggest(&class.text, known)))
            }
            ([], _) => {
                let mut problem = Diagnostic::error(msg!("java.unknown-function", name = &name.text)).at(name.span);
                let written: Vec<_> = self.functions().collect();
                if !written.is_empty() {
                    problem = problem.hint(msg!("java.choose-function-hint", names = names(&written)));
                }
                Err(Box::new(problem.suggest(&name.text, members.iter().map(|&id| &*self.method(id).name))))
            }
            _ => {
                let hint = msg!("java.choose-function-hint", names = names(&found));
                fail_with_hint(msg!("java.ambiguous-function", name = &name.text), hint, name.span)
            }
        }
    }
}
