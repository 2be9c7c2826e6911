//! Compiles a source, and adds conditions and expressions to it.

use crate::check::{Compiler, Scope, Snippet};
use crate::syntax::Parser;
use crate::{ClassId, Fallible, MethodId, Origin, Parameter, Program, Type, fail};
use partwise_message::{Diagnostic, Field, Span, msg};

/// The longest source or snippet, in bytes.
pub const MAX_SOURCE_LENGTH: usize = 500_000;

pub(crate) fn check_length(text: &str) -> Fallible<()> {
    if text.len() > MAX_SOURCE_LENGTH {
        fail(msg!("java.too-long", limit = MAX_SOURCE_LENGTH), Span::default())
    } else {
        Ok(())
    }
}

impl Program {
    /// Never fails: what is wrong becomes a problem of the class, field or method that it stands in.
    pub fn compile(source: &str) -> Program {
        let mut program = crate::library::program().clone();
        match check_length(source) {
            Ok(()) => Compiler::new(&mut program, Origin::Source).compile(source),
            Err(problem) => program.refusal = Some(problem.in_field(Field::Source)),
        }
        program
    }

    /// This program and the test classes of `text`, which see the source but are not seen by it. All ids stay valid.
    /// Their spans count as if the text stood at `start`, which is beyond the source.
    pub fn with_tests(&self, start: usize, text: &str) -> Program {
        let mut program = self.clone();
        match check_length(text) {
            Ok(()) => {
                let mut compiler = Compiler::new(&mut program, Origin::Source);
                compiler.start = start as u32;
                compiler.compile(&("\n".repeat(start) + text));
            }
            Err(problem) => program.refusal = Some(problem.in_field(Field::Source).at(start..start)),
        }
        program
    }

    /// Every problem in the source, in the order of the text.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let of_fields = self.classes().flat_map(|(_, class)| &class.fields).flat_map(|field| &field.problem);
        let of_members = self.methods().flat_map(|(_, method)| &method.problems).chain(of_fields);
        let of_classes = self.classes().flat_map(|(_, class)| &class.annotations);
        let annotations = self.methods().flat_map(|(_, method)| &method.annotations).chain(of_classes);
        let of_members = of_members.chain(annotations.flat_map(|annotation| &annotation.problem));
        in_order(self.classes().flat_map(|(_, class)| &class.problems).chain(of_members).chain(&self.refusal))
    }

    /// The problems that stop some work, and after them the other [`mistakes`](Self::mistakes) of the source.
    pub fn with_mistakes(&self, mut stopping: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let mut others = self.mistakes();
        others.retain(|other| stopping.iter().all(|it| (&it.place, &it.message) != (&other.place, &other.message)));
        // One line says that an import is missing.
        let mut said = Vec::new();
        others.retain(|other| {
            let is_repeated = other.message.code == "java.not-imported" && said.contains(&other.message);
            said.extend((!is_repeated).then(|| other.message.clone()));
            !is_repeated
        });
        stopping.extend(others);
        stopping
    }

    /// The problems of the [`reachable`](Self::reachable) methods.
    pub fn problems_from(&self, method: MethodId) -> Vec<Diagnostic> {
        in_order(self.reachable(method).into_iter().flat_map(|method| &self.method(method).problems))
    }

    /// Reads a parameter list, as `List<Integer> list, int x`.
    pub fn parse_inputs(&mut self, text: &str) -> Result<Vec<Parameter>, Diagnostic> {
        let parse = |program: &mut Program| -> Fallible<_> {
            check_length(text)?;
            let mut compiler = Compiler::new(program, Origin::Snippet);
            let mut parameters: Vec<Parameter> = Vec::new();
            for variable in Parser::new(text).lone_parameters()? {
                let (name, ty) = (variable.name.text, compiler.value_type(&variable.ty, &Scope::default())?);
                if parameters.iter().any(|earlier| earlier.name == name) {
                    return fail(msg!("java.duplicate-variable", name = name), variable.name.span);
                }
                parameters.push(Parameter { name, ty });
            }
            Ok(parameters)
        };
        parse(self).map_err(|problem| problem.in_field(Field::Inputs))
    }

    /// Adds a static method that returns the value of a boolean expression, whose own whole-number arithmetic is exact.
    /// It sees the members of `context` first, then the static members and nested types of every class of the source.
    /// A problem in the text has the field `Text`; one in the source that the text depends on has `Source`.
    pub fn add_condition(
        &mut self,
        text: &str,
        parameters: &[Parameter],
        context: Option<ClassId>,
    ) -> Result<MethodId, Diagnostic> {
        self.add_snippet(text, parameters, context, &|parser| parser.lone_expression().map(Snippet::Condition))
    }

    /// Like [`add_condition`](Self::add_condition), for plain Java: an expression, or statements of which the last may
    /// be an expression. That gives the result, converted to `target` if there is one.
    pub fn add_expression(
        &mut self,
        text: &str,
        parameters: &[Parameter],
        target: Option<&Type>,
        context: Option<ClassId>,
    ) -> Result<MethodId, Diagnostic> {
        let target = target.map(|ty| if let Type::Array(_) = ty { self.input_type(ty) } else { ty.clone() });
        let wants_array = matches!(target, Some(Type::Array(_)));
        self.add_snippet(text, parameters, context, &|parser| {
            Ok(Snippet::Statements(parser.snippet(wants_array)?, target.clone()))
        })
    }

    fn add_snippet(
        &mut self,
        text: &str,
        parameters: &[Parameter],
        context: Option<ClassId>,
        parse: &dyn Fn(&mut Parser) -> Fallible<Snippet>,
    ) -> Result<MethodId, Diagnostic> {
        let snippet = check_length(text).and_then(|()| parse(&mut Parser::new(text))).map_err(|problem| *problem)?;
        let (methods, classes) = (self.methods.len(), self.classes.len());
        let added = Compiler::new(self, Origin::Snippet).snippet(
            text,
            &snippet,
            parameters,
            context.unwrap_or(ClassId::OBJECT),
        );
        let added = added
            .and_then(|id| self.problems_from(id).into_iter().next().map_or(Ok(id), |problem| Err(Box::new(problem))));
        if added.is_err() {
            self.methods.truncate(methods);
            if self.classes.len() > classes {
                self.classes.truncate(classes);
                std::sync::Arc::make_mut(&mut self.names).arrays.retain(|_, class| (class.0 as usize) < classes);
            }
        }
        added.map_err(|problem| *problem)
    }

    /// A method that every object has: `equals`, `hashCode` or `toString`.
    pub fn object_method(&self, name: &str) -> Option<MethodId> {
        self.method_named(ClassId::OBJECT, name)
    }
}

fn in_order<'a>(problems: impl Iterator<Item = &'a Diagnostic>) -> Vec<Diagnostic> {
    let mut problems: Vec<_> = problems.cloned().collect();
    problems.sort_by_key(|problem| problem.place.span);
    problems.dedup();
    problems
}
