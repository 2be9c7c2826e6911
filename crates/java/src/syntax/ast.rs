//! The syntax tree.

use super::operators::Precedence;
pub use super::operators::{Infix, Prefix};
use crate::ir::{BinaryOp, Word};
use crate::{ClassKind, Fallible, MethodHead, Primitive, Visibility};
use partwise_message::{Diagnostic, Span};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

pub fn dotted(path: &[Name]) -> String {
    path.iter().map(|name| &*name.text).collect::<Vec<_>>().join(".")
}

#[derive(Clone, Debug)]
pub struct TypeName {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    Void,
    Primitive(Primitive),
    /// A dotted name and its type arguments; `<>` is an empty list.
    Named(Vec<Name>, Option<Vec<TypeName>>),
    Array(Box<TypeName>),
    Extends(Option<Box<TypeName>>),
    Super(Box<TypeName>),
}

impl TypeName {
    /// How many types lie within each other below this one.
    pub fn height(&self) -> u32 {
        match &self.kind {
            TypeKind::Named(_, Some(arguments)) => arguments.iter().map(|ty| ty.height() + 1).max().unwrap_or(0),
            TypeKind::Array(inner) | TypeKind::Extends(Some(inner)) | TypeKind::Super(inner) => inner.height() + 1,
            _ => 0,
        }
    }

    pub fn is_named(&self, name: &str) -> bool {
        matches!(&self.kind, TypeKind::Named(path, _) if path.last().is_some_and(|last| last.text == name))
    }
}

#[derive(Default)]
pub struct Unit {
    pub files: Vec<SourceFile>,
    pub classes: Vec<Rc<ClassDecl>>,
}

/// A file starts at a line `// File: Name.java`, at a `package`, or at an `import` that follows a declaration.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SourceFile {
    /// As `Name.java`. Empty if no such line gives it.
    pub name: String,
    /// Empty for the unnamed package.
    pub package: String,
    /// Where it starts in the source.
    pub start: u32,
    /// Where its `package` and `import` statements end.
    pub header_end: u32,
    pub(crate) imports: Vec<Import>,
    /// Something in it is annotated as a test.
    pub(crate) has_tests: bool,
}

impl SourceFile {
    /// What each `import` names, as `java.util.*` or `static java.lang.Math.abs`.
    pub fn imports(&self) -> impl Iterator<Item = String> {
        self.imports.iter().map(|import| {
            let path = dotted(&import.path);
            [if import.is_static { "static " } else { "" }, &path, if import.all { ".*" } else { "" }].concat()
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Import {
    pub span: Span,
    pub is_static: bool,
    /// Without a final `*`.
    pub path: Vec<Name>,
    pub all: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    pub visibility: Option<Visibility>,
    /// As [`Class::access`](crate::Class::access).
    pub access: Option<Span>,
    /// Where `static`, `final` and `@Override` are, with the blank after them.
    pub static_word: Option<Span>,
    pub finality: Option<Span>,
    pub overrides: Option<Span>,
    pub is_static: bool,
    pub is_final: bool,
    pub is_abstract: bool,
    pub is_sealed: bool,
    pub is_native: bool,
}

pub struct ClassDecl {
    pub modifiers: Modifiers,
    pub kind: ClassKind,
    pub package: String,
    pub name: Name,
    pub span: Span,
    pub type_parameters: Vec<TypeParameter>,
    pub superclass: Option<TypeName>,
    pub interfaces: Vec<TypeName>,
    pub components: Vec<Variable>,
    pub constants: Vec<EnumConstant>,
    pub members: Vec<Member>,
    /// For a local class, the simple names in its text: these are the variables that it may capture.
    pub mentions: Vec<String>,
    pub problems: Vec<Diagnostic>,
}

pub struct TypeParameter {
    pub name: Name,
    pub bounds: Vec<TypeName>,
}

pub struct EnumConstant {
    pub name: Name,
    pub arguments: Vec<Expr>,
    pub body: Option<Rc<ClassDecl>>,
}

#[derive(Clone)]
pub struct Variable {
    pub name: Name,
    pub ty: TypeName,
    pub is_final: bool,
    pub is_varargs: bool,
}

pub enum Member {
    Field(Modifiers, Variable, Option<Fallible<Expr>>),
    Method(Rc<MethodDecl>),
    /// A method of which only the name could be read.
    Unreadable(Name, Diagnostic),
    Initializer {
        is_static: bool,
        body: Fallible<Stmt>,
    },
    Class(Rc<ClassDecl>),
}

impl Member {
    /// Where the syntax error in its value or body is.
    pub fn fault(&self) -> Option<Span> {
        match self {
            Member::Field(.., Some(Err(problem))) | Member::Initializer { body: Err(problem), .. } => {
                problem.place.span
            }
            Member::Method(method) => method.body.as_ref()?.as_ref().err()?.place.span,
            _ => None,
        }
    }
}

pub struct MethodDecl {
    pub modifiers: Modifiers,
    pub name: Name,
    pub span: Span,
    pub head: Option<MethodHead>,
    pub type_parameters: Vec<TypeParameter>,
    /// `None` for a constructor.
    pub result: Option<TypeName>,
    pub parameters: Vec<Variable>,
    pub throws: Vec<TypeName>,
    /// A record's constructor that ends by storing its parameters in the fields.
    pub is_compact: bool,
    pub body: Option<Fallible<Stmt>>,
}

pub struct Stmt {
    pub kind: Box<StmtKind>,
    /// Of a statement that holds others, only the head; of a block, everything.
    pub span: Span,
}

impl Stmt {
    /// Whether it holds a `return` with a value.
    pub fn returns_value(&self) -> bool {
        match &*self.kind {
            StmtKind::Return(value) => value.is_some(),
            StmtKind::Block(statements) => statements.iter().any(Stmt::returns_value),
            StmtKind::If(_, then, otherwise) => then.returns_value() || otherwise.iter().any(Stmt::returns_value),
            StmtKind::Loop { body, .. }
            | StmtKind::ForEach(.., body)
            | StmtKind::Labelled(_, body)
            | StmtKind::Synchronized(_, body) => body.returns_value(),
            StmtKind::Switch(switch) => switch.arms.iter().flat_map(|arm| &arm.body).any(Stmt::returns_value),
            StmtKind::Try { body, catches, finally, .. } => {
                catches.iter().map(|catch| &catch.body).chain(finally).chain([body]).any(Stmt::returns_value)
            }
            _ => false,
        }
    }
}

pub enum StmtKind {
    Empty,
    Block(Vec<Stmt>),
    Locals(Vec<(Variable, Option<Expr>)>),
    Class(Rc<ClassDecl>),
    Expression(Expr),
    /// A snippet's last expression.
    Result(Expr),
    ConstructorCall {
        is_super: bool,
        arguments: Vec<Expr>,
    },
    If(Expr, Stmt, Option<Stmt>),
    /// `while`, `do` and `for`.
    Loop {
        init: Vec<Stmt>,
        test: Option<Expr>,
        test_span: Span,
        test_first: bool,
        updates: Vec<Stmt>,
        body: Stmt,
    },
    ForEach(Variable, Expr, Stmt),
    Labelled(Name, Stmt),
    Synchronized(Expr, Stmt),
    Break(Option<Name>),
    Continue(Option<Name>),
    Yield(Expr),
    Return(Option<Expr>),
    Throw(Expr),
    Assert(Expr, Option<Expr>),
    Switch(Switch),
    Try {
        resources: Vec<Stmt>,
        body: Stmt,
        catches: Vec<Catch>,
        finally: Option<Stmt>,
    },
}

pub struct Catch {
    pub span: Span,
    pub types: Vec<TypeName>,
    pub name: Name,
    pub body: Stmt,
}

pub struct Switch {
    pub selector: Expr,
    pub arms: Vec<Arm>,
}

pub struct Arm {
    pub span: Span,
    /// None for `default`.
    pub labels: Vec<Expr>,
    pub is_arrow: bool,
    pub body: Vec<Stmt>,
}

pub struct Expr {
    pub kind: Box<ExprKind>,
    pub span: Span,
}

impl Expr {
    /// That of its outermost operator.
    pub fn precedence(&self) -> Precedence {
        match &*self.kind {
            ExprKind::Assign(..) | ExprKind::Lambda(_) => Precedence::ASSIGNMENT,
            ExprKind::Choice(..) => Precedence::CONDITIONAL,
            ExprKind::Infix(op, ..) => op.precedence(),
            ExprKind::InstanceOf(..) => Precedence::RELATIONAL,
            ExprKind::Prefix(..)
            | ExprKind::Cast(..)
            | ExprKind::Switch(_)
            | ExprKind::Increment { postfix: false, .. } => Precedence::PREFIX,
            _ => Precedence::PRIMARY,
        }
    }

    /// Whether a semicolon makes it a statement.
    pub fn can_be_statement(&self) -> bool {
        matches!(
            *self.kind,
            ExprKind::Assign(..) | ExprKind::Increment { .. } | ExprKind::Call { .. } | ExprKind::New { .. }
        )
    }

    /// Whether it is a lambda or a method reference, or chooses one.
    pub fn is_function(&self) -> bool {
        let yields_one = |statement: &Stmt| matches!(&*statement.kind, StmtKind::Yield(value) if value.is_function());
        match &*self.kind {
            ExprKind::Lambda(_) | ExprKind::Reference(_) => true,
            ExprKind::Parenthesized(inner) => inner.is_function(),
            ExprKind::Choice(_, a, b) => a.is_function() || b.is_function(),
            ExprKind::Switch(switch) => switch.arms.iter().flat_map(|arm| &arm.body).any(yields_one),
            _ => false,
        }
    }

    /// Whether it is made only of what a constant expression may hold.
    pub fn may_be_constant(&self) -> bool {
        match &*self.kind {
            ExprKind::Literal(_) | ExprKind::Name(_) => true,
            ExprKind::Parenthesized(a) | ExprKind::Field(a, _) | ExprKind::Prefix(.., a) | ExprKind::Cast(_, a) => {
                a.may_be_constant()
            }
            ExprKind::Infix(.., a, b) => a.may_be_constant() && b.may_be_constant(),
            ExprKind::Choice(a, b, c) => [a, b, c].iter().all(|operand| operand.may_be_constant()),
            _ => false,
        }
    }
}

#[derive(Clone)]
pub enum Literal {
    Null,
    Primitive(Primitive, Word),
    String(Vec<u16>),
}

/// Operators carry their own text and place as a [`Name`].
pub enum ExprKind {
    Literal(Literal),
    Name(Name),
    /// `this` or `Outer.this`.
    This(Option<Expr>),
    /// `super` or `Interface.super`, before a dot.
    Super(Option<Expr>),
    ClassLiteral(TypeName),
    Parenthesized(Expr),
    Field(Expr, Name),
    Index(Expr, Expr),
    Call {
        target: Option<Expr>,
        type_arguments: Vec<TypeName>,
        name: Name,
        arguments: Vec<Expr>,
    },
    New {
        outer: Option<Expr>,
        ty: TypeName,
        arguments: Vec<Expr>,
        body: Option<Rc<ClassDecl>>,
    },
    /// The whole array's type, and the lengths given.
    NewArray(TypeName, Vec<Expr>),
    /// `{1, 2}`, or `new int[] {1, 2}`.
    ArrayOf(Option<TypeName>, Vec<Expr>),
    Prefix(Prefix, Name, Expr),
    Increment {
        operator: Name,
        postfix: bool,
        target: Expr,
    },
    Infix(Infix, Name, Expr, Expr),
    Assign(Option<BinaryOp>, Name, Expr, Expr),
    Choice(Expr, Expr, Expr),
    Cast(TypeName, Expr),
    InstanceOf(Expr, TypeName, Option<Name>),
    Switch(Switch),
    Lambda(Box<Lambda>),
    Reference(Box<Reference>),
}

pub struct Lambda {
    /// All before the arrow.
    pub head: Span,
    pub parameters: Vec<(Name, Option<TypeName>)>,
    pub body: LambdaBody,
    /// As [`ClassDecl::mentions`].
    pub mentions: Vec<String>,
}

pub enum LambdaBody {
    Value(Expr),
    Block(Stmt),
}

/// `owner::name`. A constructor's name is `new`.
pub struct Reference {
    pub owner: ReferenceOwner,
    pub type_arguments: Vec<TypeName>,
    pub name: Name,
}

pub enum ReferenceOwner {
    Type(TypeName),
    Expression(Expr),
}
