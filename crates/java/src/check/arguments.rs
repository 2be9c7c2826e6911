//! Expressions whose type depends on their target (JLS 15.2): lambdas, method references, and calls of generic methods.
//!
//! An overload is chosen from its arguments alone. Once the outermost call knows its target, the lambdas among all the
//! nested arguments are checked, each as soon as its parameter types are known. Then the calls are built.

use super::Compiler;
use super::pending::{Argument, Chosen, GenericCall, Invocation};
use crate::syntax::MAX_NESTING;
use crate::syntax::ast::{self, ExprKind};
use crate::tree::{Expr, HIDDEN, Op};
use crate::{Fallible, Origin, Type, fail};
use partwise_message::msg;

/// The lambdas and method references among some arguments and their arguments.
fn functions<'b, 'a>(arguments: &'b mut [Argument<'a>], found: &mut Vec<&'b mut Argument<'a>>) {
    for argument in arguments {
        match argument {
            Argument::Value(_) => {}
            Argument::Call(call) => functions(&mut call.invocation.arguments, found),
            Argument::Function(_) => found.push(argument),
        }
    }
}

impl Compiler<'_> {
    pub(super) fn arguments<'a>(&mut self, written: &'a [ast::Expr]) -> Fallible<Vec<Argument<'a>>> {
        let mut arguments = Vec::new();
        for value in written {
            let argument = self.argument(value)?;
            arguments.push(self.with_known_type(argument)?);
        }
        Ok(arguments)
    }

    /// Checks as much of an expression as can be without a target. It may be `void`.
    pub(super) fn argument<'a>(&mut self, written: &'a ast::Expr) -> Fallible<Argument<'a>> {
        match &*written.kind {
            ExprKind::Parenthesized(inner) => self.argument(inner),
            ExprKind::Call { target, type_arguments, name, arguments } => {
                let qualifier = if let Some(target) = target { Some(self.qualifier(target)?) } else { None };
                let arguments = self.arguments(arguments)?;
                self.call(qualifier, name, type_arguments, arguments, written.span)
            }
            ExprKind::New { outer, ty, arguments, body } => {
                self.creation(outer.as_ref(), ty, arguments, body.as_ref(), written.span)
            }
            _ if written.is_function() => self.function(written).map(Argument::Function),
            _ => self.expression(written).map(Argument::Value),
        }
    }

    /// Choosing an overload takes an argument's class. If only its lambdas can tell that, they are checked now.
    #[inline(never)]
    fn with_known_type<'a>(&mut self, mut argument: Argument<'a>) -> Fallible<Argument<'a>> {
        let mut inside = Vec::new();
        match &mut argument {
            Argument::Value(value) if value.ty == Type::Void => return fail(msg!("java.void-value"), value.span),
            Argument::Call(call) if self.inference.is_undecided(&call.result) => {
                functions(&mut call.invocation.arguments, &mut inside);
            }
            _ => {}
        }
        if inside.is_empty() { Ok(argument) } else { self.standalone(argument).map(Argument::Value) }
    }

    /// For a message.
    pub(super) fn argument_types(&self, arguments: &[Argument]) -> String {
        let shown = |argument: &Argument| match argument {
            Argument::Function(function) => function.sketch(),
            _ => self.program.type_names(argument.ty()),
        };
        arguments.iter().map(shown).collect::<Vec<_>>().join(", ")
    }

    /// Whether it is a call of a method like `<T> T next()`, which gives whatever is wanted.
    pub(super) fn gives_anything(&self, argument: &Argument) -> bool {
        matches!(argument, Argument::Call(call) if self.inference.is_undecided(&call.result))
    }

    /// `result` is in terms of the declared type parameters.
    pub(super) fn invoked<'a>(
        &mut self,
        invocation: Invocation<'a>,
        result: &Type,
        build: impl FnOnce(&mut Compiler, Chosen) -> Fallible<Expr> + 'a,
    ) -> Fallible<Argument<'a>> {
        let result = result.substitute(&invocation.bindings).readable();
        if !result.is_open() {
            let chosen = self.settle(invocation)?;
            return build(self, chosen).map(Argument::Value);
        }
        let provisional = self.solved(&result);
        Ok(Argument::Call(Box::new(GenericCall { invocation, result, provisional, build: Box::new(build) })))
    }

    pub(super) fn solved(&self, ty: &Type) -> Type {
        self.inference.solved(self.program, ty)
    }

    /// Notes that the argument is passed for a type, which may mention inference variables.
    pub(super) fn pass(&mut self, argument: &mut Argument, wanted: &Type) -> Fallible<()> {
        match &mut *argument {
            Argument::Value(value) => self.inference.subtype(self.program, &value.ty, wanted),
            Argument::Call(call) if wanted.is_reference() || self.inference.is_undecided(&call.result) => {
                self.inference.subtype(self.program, &call.result, wanted);
            }
            Argument::Call(_) => {}
            Argument::Function(function) => self.set_target(function, wanted)?,
        }
        Ok(())
    }

    /// The value of an argument that is passed for a type. It is not yet converted to that.
    pub(super) fn passed(&mut self, mut argument: Argument, wanted: &Type) -> Fallible<Expr> {
        self.pass(&mut argument, wanted)?;
        self.standalone(argument)
    }

    #[inline(never)]
    pub(super) fn standalone(&mut self, mut argument: Argument) -> Fallible<Expr> {
        self.check_functions(std::slice::from_mut(&mut argument))?;
        self.build(argument)
    }

    /// Completes an invocation whose target says nothing more.
    pub(super) fn settle(&mut self, mut invocation: Invocation) -> Fallible<Chosen> {
        self.check_functions(&mut invocation.arguments)?;
        self.chosen(invocation)
    }

    fn check_functions(&mut self, arguments: &mut [Argument]) -> Fallible<()> {
        let mut waiting = Vec::new();
        functions(arguments, &mut waiting);
        while !waiting.is_empty() {
            let is_ready = |it: &&mut Argument| matches!(it, Argument::Function(function) if self.is_ready(function));
            let next = waiting.remove(waiting.iter().position(is_ready).unwrap_or(0));
            if let Argument::Function(function) = std::mem::replace(next, Argument::Value(Expr::int(0))) {
                *next = Argument::Value(self.function_object(*function)?);
            }
        }
        Ok(())
    }

    fn build(&mut self, argument: Argument) -> Fallible<Expr> {
        match argument {
            Argument::Value(value) => Ok(value),
            Argument::Call(call) => {
                let chosen = self.chosen(call.invocation)?;
                (call.build)(self, chosen)
            }
            Argument::Function(function) => self.function_object(*function),
        }
    }

    fn chosen(&mut self, mut invocation: Invocation) -> Fallible<Chosen> {
        let mut converted = Vec::new();
        for (argument, formal) in std::mem::take(&mut invocation.arguments).into_iter().zip(&invocation.formals) {
            let value = self.build(argument)?;
            converted.push(self.assignable(value, formal)?);
        }
        self.with_type_arguments(invocation, converted)
    }

    #[inline(never)]
    fn with_type_arguments(&mut self, invocation: Invocation, mut arguments: Vec<Expr>) -> Fallible<Chosen> {
        let Invocation { method: id, name, bindings: open, spreads, .. } = invocation;
        if self.inference.is_exhausted() {
            return fail(msg!("java.too-deep", limit = MAX_NESTING), name.span);
        }
        let method = self.program.methods[id.0 as usize].clone();
        let bindings: Vec<_> = open.iter().map(|(variable, ty)| (*variable, self.solved(ty))).collect();
        for ((variable, ty), _) in bindings.iter().zip(&open).filter(|(_, open)| open.1.is_open()) {
            let bound = self.program.erasure(&Type::Variable(*variable));
            let is_of_source = ty.class().is_some_and(|id| self.program.class(id).origin == Origin::Source);
            let is_certain = is_of_source || matches!(ty, Type::Array(_));
            if is_certain && !self.is_interface(ty) && !self.program.is_subtype(ty, &bound) {
                let (ty, bound) = (self.name_of(ty), self.name_of(&bound));
                return fail(msg!("java.outside-bound", name = &name.text, ty = ty, bound = bound), name.span);
            }
        }
        if let Some(last) = method.parameters.last().filter(|_| spreads) {
            // The library never looks at the class of such an array, and `Arrays.asList` must accept any element in it.
            let ty = if method.origin == Origin::Library { last.ty.clone() } else { last.ty.substitute(&bindings) };
            let ty = if self.program.is_subtype(&ty, &last.ty) { ty } else { last.ty.clone() };
            let elements = arguments.split_off(method.parameters.len() - 1);
            arguments.push(Expr::new(Op::ArrayOf(self.runtime_class(&ty)), elements, ty, HIDDEN));
        }
        // An exception that nothing decides is unchecked.
        for thrown in method.throws.iter().filter(|thrown| !self.inference.is_undecided(&thrown.substitute(&open))) {
            self.note_thrown(&thrown.substitute(&bindings), name.span)?;
        }
        Ok(Chosen { method: id, arguments, bindings })
    }
}
