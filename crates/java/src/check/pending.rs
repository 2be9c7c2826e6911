//! Calls and their arguments while they are being checked.

use super::Compiler;
use crate::relations::Bindings;
use crate::syntax::ast::{self, Name, TypeName};
use crate::tree::Expr;
use crate::{ClassId, Fallible, Method, MethodId, Type};
use partwise_message::Span;

#[derive(Clone)]
pub struct Candidate {
    pub method: MethodId,
    /// The type arguments that are known before its arguments are looked at.
    pub bindings: Bindings,
    /// The class that it was found in.
    pub site: ClassId,
    pub is_accessible: bool,
}

/// A method that has been chosen for some arguments, whose type arguments are still open.
pub struct Invocation<'a> {
    pub method: MethodId,
    pub name: Name,
    pub arguments: Vec<Argument<'a>>,
    /// What each argument is converted to.
    pub formals: Vec<Type>,
    /// These may mention inference variables.
    pub bindings: Bindings,
    /// The last arguments go into an array.
    pub spreads: bool,
}

pub struct Chosen {
    pub method: MethodId,
    pub arguments: Vec<Expr>,
    pub bindings: Bindings,
}

pub enum Argument<'a> {
    Value(Expr),
    Call(Box<GenericCall<'a>>),
    Function(Box<Function<'a>>),
}

pub type Build<'a> = Box<dyn FnOnce(&mut Compiler, Chosen) -> Fallible<Expr> + 'a>;

/// A call or a `new` whose result mentions type arguments that are still being inferred.
pub struct GenericCall<'a> {
    pub invocation: Invocation<'a>,
    pub result: Type,
    /// What its own arguments make of the result.
    pub provisional: Type,
    pub build: Build<'a>,
}

impl<'a> Argument<'a> {
    /// What is known of its type without a target.
    pub fn ty(&self) -> Option<&Type> {
        match self {
            Argument::Value(value) => Some(&value.ty),
            Argument::Call(call) => Some(&call.provisional),
            Argument::Function(_) => None,
        }
    }
}

/// A lambda or method reference that has not been checked yet.
pub struct Function<'a> {
    pub form: Form<'a>,
    pub span: Span,
    pub target: Option<Type>,
    /// What it returns, if that was needed to choose among overloads. `Null` stands for any value.
    pub result: Option<Type>,
}

pub enum Form<'a> {
    Lambda(&'a ast::Lambda),
    Reference(Reference<'a>),
    /// A `?:` or `switch` that chooses among functions.
    Choice(&'a ast::Expr),
}

impl Function<'_> {
    /// How it appears in a list of argument types.
    pub fn sketch(&self) -> String {
        match &self.form {
            Form::Lambda(lambda) => {
                let names: Vec<_> = lambda.parameters.iter().map(|(name, _)| &*name.text).collect();
                format!("({}) -> …", names.join(", "))
            }
            Form::Reference(reference) => format!("…::{}", reference.name.text),
            Form::Choice(_) => "…".to_owned(),
        }
    }
}

/// A method reference whose owner is known.
pub struct Reference<'a> {
    pub name: &'a Name,
    pub type_arguments: &'a [TypeName],
    /// The type before the `::`, or that of the value there.
    pub owner: Type,
    pub receiver: Option<Expr>,
    pub is_super: bool,
    /// The methods or constructors of that name.
    pub candidates: Vec<Candidate>,
}

impl Reference<'_> {
    pub fn is_constructor(&self) -> bool {
        self.name.text == "new"
    }

    /// Whether the first argument is the object that the method is called on.
    pub fn is_unbound(&self, method: &Method) -> bool {
        self.receiver.is_none() && !self.is_constructor() && method.has_this()
    }
}
