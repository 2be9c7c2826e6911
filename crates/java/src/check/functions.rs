//! What lambdas and method references have in common: they fit a functional interface, and take their types from it.

use super::Compiler;
use super::pending::{Form, Function};
use crate::syntax::ast::{self, ExprKind, LambdaBody};
use crate::tree::Expr;
use crate::{ClassId, ClassKind, Fallible, MethodId, Program, Type, fail, fail_with_hint};
use partwise_message::msg;

/// The abstract method of a functional interface, with the interface's type arguments put in.
pub(super) struct FunctionType {
    pub interface: ClassId,
    pub method: MethodId,
    pub parameters: Vec<Type>,
    pub result: Type,
    pub throws: Vec<Type>,
}

impl Program {
    /// The methods of an interface that are left to implement.
    pub(super) fn abstract_methods(&self, interface: ClassId) -> impl Iterator<Item = MethodId> {
        let all = self.class(interface).ancestors.iter().flat_map(|&id| &self.class(id).methods).copied();
        all.filter(move |&id| self.method(id).is_abstract && self.method(self.inherited(interface, id)).is_abstract)
    }

    /// What a class inherits for a method of an interface. That may declare one of `Object`'s again.
    pub(super) fn inherited(&self, interface: ClassId, method: MethodId) -> MethodId {
        let declared = self.dispatch(interface, method);
        let mut of_object = self.class(ClassId::OBJECT).methods.iter().copied();
        of_object.find(|&id| self.dispatch(interface, id) == declared).unwrap_or(declared)
    }

    fn function_type(&self, ty: &Type) -> Option<FunctionType> {
        let Type::Class(interface, arguments) = ty else { return None };
        if self.class(*interface).kind != ClassKind::Interface {
            return None;
        }
        let mut methods = self.abstract_methods(*interface).map(|id| self.dispatch(*interface, id));
        let id = methods.next()?;
        let (method, own) = (self.method(id), self.own_type(*interface));
        if !methods.all(|other| self.method(other).name == method.name && self.have_same_parameters(id, other, &own)) {
            return None;
        }
        // A wildcard stands for its bound (JLS 9.9).
        let ground = |argument: &Type| match argument {
            Type::Super(bound) => (**bound).clone().readable(),
            other => other.bound().clone(),
        };
        let bindings = self.bindings(&Type::Class(*interface, arguments.iter().map(ground).collect()), method.class);
        Some(FunctionType {
            interface: *interface,
            method: id,
            parameters: method.parameters.iter().map(|parameter| parameter.ty.substitute(&bindings)).collect(),
            result: method.result.substitute(&bindings),
            throws: method.throws.iter().map(|thrown| thrown.substitute(&bindings)).collect(),
        })
    }
}

impl Compiler<'_> {
    #[inline(never)]
    pub(super) fn function<'a>(&mut self, written: &'a ast::Expr) -> Fallible<Box<Function<'a>>> {
        let form = match &*written.kind {
            ExprKind::Lambda(lambda) => Form::Lambda(lambda),
            ExprKind::Reference(reference) => Form::Reference(self.reference(reference)?),
            _ => Form::Choice(written),
        };
        Ok(Box::new(Function { form, span: written.span, target: None, result: None }))
    }

    /// Whether the function can be passed for a parameter, as far as is known of it (JLS 15.12.2.1).
    pub(super) fn may_fit(&self, function: &Function, formal: &Type) -> bool {
        let Some(ty) = self.program.function_type(formal) else {
            return matches!(formal, Type::Variable(_) | Type::Unknown);
        };
        let (takes_them, may_drop_result) = match &function.form {
            Form::Lambda(lambda) => (
                lambda.parameters.len() == ty.parameters.len(),
                matches!(&lambda.body, LambdaBody::Value(value) if value.can_be_statement()),
            ),
            Form::Reference(reference) => (self.takes(reference, ty.parameters.len()), true),
            Form::Choice(_) => (true, true),
        };
        takes_them
            && match (&function.result, &ty.result) {
                (None, _) => true,
                (Some(result), Type::Void) => may_drop_result || *result == Type::Void,
                (Some(Type::Null), _) => true,
                (Some(result), wanted) => self.program.is_assignable(result, wanted),
            }
    }

    /// Finds out what the function returns, without a target.
    pub(super) fn find_result(&mut self, function: &mut Function) {
        function.result = match &function.form {
            Form::Lambda(lambda) => Some(self.lambda_result(lambda, function.span)),
            Form::Reference(reference) => self.reference_result(reference),
            Form::Choice(_) => None,
        };
    }

    /// Whether the first interface suits what the function returns at least as well as the second (JLS 15.12.2.5).
    pub(super) fn suits_better(&self, function: &Function, a: &Type, b: &Type) -> bool {
        let [Some(a), Some(b)] = [a, b].map(|ty| self.program.function_type(ty)) else { return false };
        let Some(result) = &function.result else { return false };
        match (&a.result, &b.result) {
            _ if self.program.is_subclass(b.interface, a.interface) => false,
            (_, Type::Void) => true,
            (Type::Void, _) => false,
            (a, b) if a.is_reference() == b.is_reference() => self.program.is_subtype(a, b),
            (a, _) => a.is_reference() == result.is_reference(),
        }
    }

    /// Parameter types that are written, or that the only method of a name has, say something about the target.
    pub(super) fn set_target(&mut self, function: &mut Function, target: &Type) -> Fallible<()> {
        function.target = Some(target.clone());
        let Some(ty) = self.program.function_type(target).filter(|_| target.is_open()) else { return Ok(()) };
        match &function.form {
            Form::Lambda(lambda) => {
                for ((_, written), wanted) in lambda.parameters.iter().zip(&ty.parameters) {
                    if let Some(written) = written.as_ref().filter(|_| wanted.is_open()) {
                        let written = self.local_type(written)?.boxed();
                        self.inference.subtype(self.program, wanted, &written);
                    }
                }
            }
            Form::Reference(reference) => {
                for (wanted, taken) in ty.parameters.iter().zip(self.parameters_of(reference, ty.parameters.len())) {
                    self.inference.subtype(self.program, wanted, &taken);
                }
            }
            Form::Choice(_) => {}
        }
        Ok(())
    }

    /// Whether its parameter types are known.
    pub(super) fn is_ready(&self, function: &Function) -> bool {
        let ty = function.target.as_ref().and_then(|target| self.program.function_type(target));
        ty.is_some_and(|ty| ty.parameters.iter().all(|parameter| self.inference.is_decided(parameter)))
    }

    #[inline(never)]
    pub(super) fn function_object(&mut self, Function { form, span, target, .. }: Function) -> Fallible<Expr> {
        let Some(mut target) = target else {
            return fail_with_hint(msg!("java.function-without-type"), msg!("java.function-type-hint"), span);
        };
        if target.is_inference_variable() {
            target = self.inference.fix(self.program, &target);
        }
        let Some(mut ty) = self.program.function_type(&target) else {
            // An interface that could not be read whole may be one.
            let earlier = self.earlier_problem(target.class());
            let problem = msg!("java.not-functional", ty = self.name_of(&self.solved(&target)));
            return earlier.map_or_else(|| fail_with_hint(problem, msg!("java.function-type-hint"), span), Err);
        };
        if let Some(problem) = self.program.method(ty.method).problems.first() {
            return Err(Box::new(problem.clone()));
        }
        if let Form::Choice(written) = form {
            return self.value_for(written, &target);
        }
        ty.parameters.iter_mut().for_each(|parameter| *parameter = self.inference.fix(self.program, parameter));
        let mut object = match form {
            Form::Lambda(lambda) if lambda.parameters.len() != ty.parameters.len() => {
                let (name, count) = (self.program.class_name(ty.interface), ty.parameters.len());
                fail(msg!("java.lambda-parameters", ty = name, count = count), lambda.head)
            }
            Form::Lambda(_) if !self.program.method(ty.method).type_parameters.is_empty() => {
                fail(msg!("java.not-functional", ty = self.program.class_name(ty.interface)), span)
            }
            Form::Lambda(lambda) => self.lambda(lambda, &ty, span),
            Form::Reference(reference) => self.reference_object(reference, &ty, span),
            Form::Choice(_) => unreachable!("it has returned"),
        }?;
        object.ty = self.solved(&target);
        Ok(object)
    }
}
