//! Syntax tree to typed tree. First all classes and members are declared; then each body is checked and lowered by
//! itself, and keeps its first fault as its problem. A local class is declared when its method gets there, and its
//! bodies join the queue. A lambda is checked and lowered where it stands.

mod access;
mod annotations;
mod arguments;
mod bodies;
mod calls;
mod classes;
mod conversions;
mod creation;
mod exact;
mod expressions;
mod flow;
mod frameworks;
mod functions;
mod generated;
mod imports;
mod inference;
mod lambdas;
mod members;
mod operators;
mod overloads;
mod overrides;
mod pending;
mod references;
mod resolved;
mod statements;
mod switches;
mod type_arguments;
mod type_names;
mod unknown;
mod variables;

pub use bodies::Snippet;
pub use type_names::Scope;

use crate::syntax::{Parser, ast};
use crate::tree::{Expr, Local, LocalId, Op, Target};
use crate::{
    Class, ClassId, FieldUse, Leniency, MemberUse, Method, MethodId, MethodKind, Origin, Program, ResolvedName, Type,
};
use partwise_message::{Diagnostic, Field, Span, msg};
use rustc_hash::{FxHashMap, FxHashSet};
use std::{collections::VecDeque, rc::Rc, sync::Arc};

pub struct Compiler<'p> {
    program: &'p mut Program,
    /// Of the text being compiled.
    origin: Origin,
    /// Where that text starts. What stands before is blank.
    pub start: u32,
    queue: VecDeque<(MethodId, Code)>,
    /// For each local class, the scope that it was declared in.
    surroundings: FxHashMap<ClassId, Scope>,
    captures: FxHashMap<ClassId, Vec<Capture>>,
    /// Methods that override one with wider erased parameters, and so must check their arguments.
    narrowing: FxHashSet<MethodId>,
    /// How many local classes of each name a class has.
    local_classes: FxHashMap<(ClassId, String), u32>,
    finals: Vec<members::Final>,
    /// The fields whose values turned out not to be supported.
    left_out: Vec<(ClassId, String)>,
    /// The names of a snippet, each with its spelling.
    resolved: Vec<(ResolvedName, String)>,
    inference: inference::Inference,
    /// What the lambdas at these places return, where that was needed to choose an overload.
    lambda_results: FxHashMap<Span, Type>,
    body: BodyState,
}

enum Code {
    Method(Rc<ast::MethodDecl>),
    Initializers(Rc<ast::ClassDecl>),
}

/// A copy of a local variable in a field of a local class.
#[derive(Clone)]
struct Capture {
    name: String,
    /// Tells it from other variables of its name.
    declared_at: Span,
    ty: Type,
    slot: u16,
    constant: Option<u64>,
    is_reassigned: bool,
}

/// What is known while one body is checked.
#[derive(Default)]
struct BodyState {
    scope: Scope,
    /// `None` while constant fields are evaluated.
    method: Option<MethodId>,
    has_this: bool,
    /// In a snippet that takes a receiver, its type.
    receiver: Option<Type>,
    /// In a snippet that takes none, the objects that are made for the members that it names without one.
    implicit: Vec<(ClassId, LocalId)>,
    field_uses: Vec<FieldUse>,
    accessed: Vec<MemberUse>,
    /// The code may use what the library keeps to itself.
    is_privileged: bool,
    is_exact: bool,
    /// In a record's constructor that has no parameter list.
    is_compact: bool,
    /// Within the arguments of `this(…)` or `super(…)`.
    before_super: bool,
    locals: Vec<Local>,
    facts: Vec<LocalFacts>,
    visible: Vec<LocalId>,
    enclosures: Vec<Enclosure>,
    targets: Target,
    yields: Vec<Expr>,
    /// The checked exceptions that are caught or declared here.
    handled: Vec<Type>,
    declared_classes: Vec<ClassId>,
    lambda: Option<lambdas::LambdaState>,
    /// Where lambdas read variables from outside them, each after the place of the variable's declaration.
    captured_reads: Vec<(Span, ast::Name)>,
    /// The places of the `new`s whose type arguments are inferred.
    diamonds: Vec<Span>,
}

#[derive(Clone, Copy, Default)]
struct LocalFacts {
    is_final: bool,
    /// It gets a value where it is declared.
    is_initialized: bool,
    is_reassigned: bool,
    /// It is declared with `var`, or is a lambda's parameter without a type.
    is_inferred: bool,
    /// It is a lambda's copy of a variable from outside.
    is_captured: bool,
    constant: Option<u64>,
}

/// A statement that a jump can leave.
struct Enclosure {
    target: Target,
    kind: EnclosureKind,
}

#[derive(PartialEq)]
enum EnclosureKind {
    Loop,
    Label(String),
    Switch,
    /// With the type that its value is wanted in, and its `yield`s so far.
    SwitchExpression(Option<Type>, Vec<usize>),
}

impl<'p> Compiler<'p> {
    pub fn new(program: &'p mut Program, origin: Origin) -> Self {
        Compiler {
            program,
            origin,
            start: 0,
            queue: VecDeque::new(),
            surroundings: FxHashMap::default(),
            captures: FxHashMap::default(),
            narrowing: FxHashSet::default(),
            local_classes: FxHashMap::default(),
            finals: Vec::new(),
            left_out: Vec::new(),
            resolved: Vec::new(),
            inference: inference::Inference::default(),
            lambda_results: FxHashMap::default(),
            body: BodyState::default(),
        }
    }

    pub fn compile(mut self, text: &str) {
        let mut parser = Parser::new(text);
        self.declare_unit(&parser.unit());
        self.compile_queue();
        if self.origin == Origin::Source {
            self.stop_users_of_left_out_fields();
            self.check_finals();
            self.annotate(&parser.annotations);
            for (index, span) in parser.odd_blanks().into_iter().enumerate() {
                let blank = &text[span.range()];
                let plain = blank.replace('\u{feff}', "").replace(|c: char| !c.is_ascii_whitespace(), " ");
                let odd = span.range().start + blank.find(|c: char| !c.is_ascii_whitespace()).unwrap_or_default();
                let problem = Diagnostic::error(msg!("java.odd-space")).at(odd..span.range().end);
                let plain = if plain.is_empty() && span.start > 0 { " ".to_owned() } else { plain };
                self.tolerate(Some((span, plain)), (index == 0).then_some(problem));
            }
        }
    }

    /// Notes what javac would refuse in the source, and goes on.
    fn tolerate(&mut self, edit: Option<(Span, String)>, problem: Option<Diagnostic>) {
        if self.origin == Origin::Source && !self.body.is_privileged {
            let problem = problem.map(|problem| self.placed(problem));
            Arc::make_mut(&mut self.program.names).leniencies.push(Leniency { edit, problem });
        }
    }

    fn class_mut(&mut self, class: ClassId) -> &mut Class {
        Arc::make_mut(&mut self.program.classes[class.0 as usize])
    }

    fn method_mut(&mut self, method: MethodId) -> &mut Method {
        Arc::make_mut(&mut self.program.methods[method.0 as usize])
    }

    fn placed(&self, problem: Diagnostic) -> Diagnostic {
        if self.origin == Origin::Source { problem.in_field(Field::Source) } else { problem }
    }

    fn class_problem(&mut self, class: ClassId, problem: Diagnostic) {
        let problem = self.placed(problem);
        self.class_mut(class).problems.push(problem);
    }

    fn name_of(&self, ty: &Type) -> String {
        self.program.type_name(ty)
    }

    fn string(&mut self, units: &[u16], span: Span) -> Expr {
        Expr::leaf(Op::String(self.program.intern(units)), Type::STRING, span)
    }

    /// A public method of a library class that has only one of this name.
    fn library_method(&self, class: ClassId, name: &str) -> MethodId {
        self.program.method_named(class, name).expect("the library declares it")
    }

    /// The value itself, or a `NullPointerException`.
    fn non_null(&self, value: Expr) -> Expr {
        let (method, ty) = (self.library_method(ClassId::SUPPORT, "nonNull"), value.ty.clone());
        value.wrap(Op::Call { method, is_virtual: false }, ty)
    }

    fn is_in_snippet(&self) -> bool {
        self.origin == Origin::Snippet
    }

    fn method_kind(&self) -> Option<MethodKind> {
        self.body.method.map(|method| self.program.method(method).kind)
    }
}
