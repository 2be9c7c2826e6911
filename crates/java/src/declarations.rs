//! The classes, fields and methods of a program.

use crate::ir::{Body, Kind, Native, Word};
use crate::{ClassId, Datum, MethodId, Type, VariableId};
use partwise_message::{Diagnostic, Span};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Visibility {
    Private,
    Package,
    Protected,
    Public,
}

/// Which text something was written in, and so what its spans refer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    Library,
    Source,
    /// Made by the compiler for a class of the source: a record's `equals`, an enum's `values`, a default constructor.
    Generated,
    /// A condition or expression that was added to the program.
    Snippet,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClassKind {
    Class,
    Interface,
    Enum,
    Record,
    /// The class of arrays with this (erased) element type.
    Array(Type),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Class {
    /// The simple name; empty for an anonymous class. Bare methods are in a class named [`Class::BARE`].
    pub name: String,
    /// As `getClass().getName()` gives it: `java.util.ArrayList`, `Triangle$Kind`.
    pub binary_name: String,
    /// Empty for the unnamed package.
    pub package: String,
    pub kind: ClassKind,
    pub origin: Origin,
    pub span: Span,
    pub visibility: Visibility,
    /// In the source: where its access modifier is, with the blank after it, or else where one would go.
    pub access: Option<Span>,
    pub is_abstract: bool,
    pub is_final: bool,
    pub is_sealed: bool,
    /// Anonymous, or declared in a method.
    pub is_local: bool,
    /// Made for a lambda or a method reference. Its one method is generated in the latter case.
    pub is_lambda: bool,
    /// The class in whose text this one stands.
    pub outer: Option<ClassId>,
    /// For an inner class, the slot that holds the enclosing instance. Only Java code can make such an object.
    pub outer_slot: Option<u16>,
    pub type_parameters: Vec<VariableId>,
    /// `Object` for an interface; `None` only for `Object`.
    pub superclass: Option<Type>,
    pub interfaces: Vec<Type>,
    /// The class itself, its superclasses from the nearest, then all its interfaces.
    pub ancestors: Vec<ClassId>,
    /// Those declared here. An enum's constants come first, and so do a record's components.
    pub fields: Vec<Field>,
    /// Those declared here, constructors included. A record's canonical constructor is its first.
    pub methods: Vec<MethodId>,
    pub nested: Vec<ClassId>,
    /// The names of an enum's constants, by ordinal. Constant `i` is the static field `fields[i]`.
    pub constants: Vec<String>,
    /// What an instance holds, inherited fields first.
    pub slots: Vec<Kind>,
    /// Sets the static fields, after those of the superclass.
    pub initializer: Option<MethodId>,
    /// For each inherited method that is overridden, the method that runs.
    pub overrides: FxHashMap<MethodId, MethodId>,
    pub annotations: Vec<Annotation>,
    /// Faults outside the methods. A class that has any cannot be instantiated.
    pub problems: Vec<Diagnostic>,
}

impl Class {
    /// The name of the class around methods that were written without one. It gets a `_` if the source has that name.
    pub const BARE: &str = "Main";

    pub(crate) fn new(name: String, kind: ClassKind, origin: Origin) -> Class {
        Class {
            binary_name: name.clone(),
            name,
            package: String::new(),
            kind,
            origin,
            span: Span::default(),
            visibility: Visibility::Public,
            access: None,
            is_abstract: false,
            is_final: true,
            is_sealed: false,
            is_local: false,
            is_lambda: false,
            outer: None,
            outer_slot: None,
            type_parameters: Vec::new(),
            superclass: None,
            interfaces: Vec::new(),
            ancestors: Vec::new(),
            fields: Vec::new(),
            methods: Vec::new(),
            nested: Vec::new(),
            constants: Vec::new(),
            slots: Vec::new(),
            initializer: None,
            overrides: FxHashMap::default(),
            annotations: Vec::new(),
            problems: Vec::new(),
        }
    }

    /// Whether this is the class around bare methods. Its members are all static, whether the text says so or not.
    pub fn is_bare(&self) -> bool {
        self.origin == Origin::Source && self.span.end == 0
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub ty: Type,
    pub span: Span,
    pub visibility: Visibility,
    /// As [`Class::access`].
    pub access: Option<Span>,
    pub is_static: bool,
    pub is_final: bool,
    /// An index into the program's statics, or into the object's slots.
    pub slot: u32,
    /// The value of a constant, which code holds in place of reading the field. For a string, its index.
    pub constant: Option<Word>,
    pub annotations: Vec<Annotation>,
    /// Its type or initialiser could not be read. The field is left out, and code that uses it has this problem.
    pub problem: Option<Diagnostic>,
}

/// An annotation in the source, on something outside all methods.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Annotation {
    /// The simple name.
    pub name: String,
    /// None unless a test framework or the source declares it.
    pub class: Option<ClassId>,
    pub span: Span,
    /// For one of a test framework: the elements that are given. A single value is a list of one.
    pub values: Vec<(String, Vec<AnnotationValue>)>,
    /// Why those could not be read.
    pub problem: Option<Diagnostic>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum AnnotationValue {
    /// A primitive or a string.
    Constant(Datum),
    Class(ClassId),
    /// The name of a constant.
    Enum(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FieldUse {
    /// The class that declares the field.
    pub owner: ClassId,
    pub slot: u32,
    pub is_write: bool,
    /// Whether the field is that of `this`.
    pub is_own: bool,
}

/// A place where a field, method or class of the source is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemberUse {
    /// The member's name where it is used.
    pub name: Span,
    /// The `access` of the declaration.
    pub declaration: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MethodKind {
    Static,
    Instance,
    /// Takes the new object as `this` and returns nothing.
    Constructor,
    /// The field initialisers and initialiser blocks of an object, which its constructors call.
    InstanceInitializer,
    StaticInitializer,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub ty: Type,
}

impl Parameter {
    /// The name of a first parameter that a snippet takes for its receiver.
    pub const THIS: &str = "this";

    pub fn is_receiver(&self) -> bool {
        self.name == Parameter::THIS
    }
}

/// Where the parts of a method's declaration are.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MethodHead {
    /// Its Javadoc comment.
    pub doc: Option<Span>,
    /// Between the modifiers and the name: the type parameters and the result type.
    pub before_name: Span,
    /// From after the `(` to the end of the `throws` clause. A record's compact constructor has none.
    pub parameters: Option<Span>,
    /// With its braces.
    pub body: Option<Span>,
}

/// A name in a snippet, and what the checker found it to mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ResolvedName {
    pub span: Span,
    pub kind: NameKind,
    pub class: ClassId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum NameKind {
    /// The simple name of the class: `Kind` for `Triangle.Kind`.
    Class,
    /// A static field or method of the class, with nothing before it.
    StaticMember,
    /// An instance field or method with nothing before it. The snippet makes one object of the class for all of these.
    InstanceMember,
    /// That object itself: `this`, or the `Stack` of `Stack.pop()`.
    Object,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Method {
    /// A constructor has its class's name. A snippet has none.
    pub name: String,
    /// For a snippet: what was typed. Its spans are into this.
    pub text: String,
    pub class: ClassId,
    pub kind: MethodKind,
    pub origin: Origin,
    /// The whole declaration.
    pub span: Span,
    pub name_span: Span,
    /// For a method or constructor that is written in the source.
    pub head: Option<MethodHead>,
    pub visibility: Visibility,
    /// As [`Class::access`].
    pub access: Option<Span>,
    pub is_abstract: bool,
    pub is_final: bool,
    /// The last parameter, an array, was written with `...`.
    pub is_varargs: bool,
    pub type_parameters: Vec<VariableId>,
    /// Without `this`.
    pub parameters: Vec<Parameter>,
    pub result: Type,
    pub throws: Vec<Type>,
    /// What a library method that is declared `native` does. Its body does just that.
    pub native: Option<Native>,
    pub body: Body,
    /// The instance fields of the source that its text names.
    pub field_uses: Vec<FieldUse>,
    /// For a snippet: the source's members that it uses, and the classes that it uses them on.
    pub accessed: Vec<MemberUse>,
    /// For a snippet: the names that mean something only because it is read as if it stood inside the source, in the
    /// order of the text.
    pub names: Vec<ResolvedName>,
    /// For a condition: the positions of the parameters that each operand of its outermost `&&`s reads.
    pub reads: Vec<Vec<u32>>,
    pub annotations: Vec<Annotation>,
    /// Those of all its parameters.
    pub parameter_annotations: Vec<Annotation>,
    /// Why the method cannot run: its errors, and what it uses that is not supported.
    pub problems: Vec<Diagnostic>,
}

impl Method {
    pub(crate) fn new(name: &str, class: ClassId, kind: MethodKind, origin: Origin, span: Span) -> Method {
        let mut method = Method {
            name: name.to_owned(),
            text: String::new(),
            head: None,
            names: Vec::new(),
            class,
            kind,
            origin,
            span,
            name_span: span,
            visibility: Visibility::Public,
            access: None,
            is_abstract: false,
            is_final: false,
            is_varargs: false,
            type_parameters: Vec::new(),
            parameters: Vec::new(),
            result: Type::Void,
            throws: Vec::new(),
            native: None,
            body: Body::default(),
            field_uses: Vec::new(),
            accessed: Vec::new(),
            reads: Vec::new(),
            annotations: Vec::new(),
            parameter_annotations: Vec::new(),
            problems: Vec::new(),
        };
        method.body = Body::stub(&method);
        method
    }

    /// Whether a syntax error left only its name. Every call of that name then gets its problem.
    pub(crate) fn is_unreadable(&self) -> bool {
        self.is_varargs && self.parameters.is_empty()
    }

    /// Whether register 0, and the first argument, is `this`.
    pub fn has_this(&self) -> bool {
        !matches!(self.kind, MethodKind::Static | MethodKind::StaticInitializer)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TypeVariable {
    pub name: String,
    /// At least one; the first is the erasure.
    pub bounds: Vec<Type>,
}

/// Something that runs here although javac refuses it, such as a missing import.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Leniency {
    /// The edit that makes javac accept it. A missing import has none.
    pub edit: Option<(Span, String)>,
    /// None for a short form that the manual offers.
    pub problem: Option<Diagnostic>,
}

impl Visibility {
    /// What stands in the place of a declaration's `access`.
    pub fn modifier(self) -> &'static str {
        ["private ", "", "protected ", "public "][self as usize]
    }
}
