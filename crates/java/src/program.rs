//! A compiled source together with the library.

use crate::ir::{Instr, Kind, Pc};
use crate::{
    Class, ClassId, ClassKind, Leniency, MemberUse, Method, MethodId, Origin, SourceFile, Type, TypeVariable,
    VariableId,
};
use partwise_message::Diagnostic;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Cloning takes microseconds: classes and methods are shared.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Program {
    pub(crate) classes: Vec<Arc<Class>>,
    pub(crate) methods: Vec<Arc<Method>>,
    pub(crate) variables: Vec<Arc<TypeVariable>>,
    pub(crate) strings: Vec<Arc<[u16]>>,
    pub(crate) statics: Vec<Kind>,
    pub(crate) names: Arc<Names>,
    /// Why the source was not read at all.
    pub(crate) refusal: Option<Diagnostic>,
}

/// Indexes, for look-up only: nothing depends on their order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Names {
    pub library: FxHashMap<String, ClassId>,
    /// The top-level classes of the test frameworks, which share names.
    pub frameworks: FxHashMap<String, Vec<ClassId>>,
    /// Top-level classes.
    pub source: FxHashMap<String, Vec<ClassId>>,
    /// By erased element type.
    pub arrays: FxHashMap<Type, ClassId>,
    pub strings: FxHashMap<Arc<[u16]>, u32>,
    /// The class around bare methods.
    pub bare: Option<ClassId>,
    pub files: Vec<SourceFile>,
    pub leniencies: Vec<Leniency>,
    pub accessed: Vec<MemberUse>,
}

impl Program {
    pub fn class(&self, class: ClassId) -> &Class {
        &self.classes[class.0 as usize]
    }

    pub fn method(&self, method: MethodId) -> &Method {
        &self.methods[method.0 as usize]
    }

    pub fn variable(&self, variable: VariableId) -> &TypeVariable {
        &self.variables[variable.0 as usize]
    }

    /// A string literal.
    pub fn string(&self, index: u32) -> &[u16] {
        &self.strings[index as usize]
    }

    /// The kind of each static field, by slot.
    pub fn statics(&self) -> &[Kind] {
        &self.statics
    }

    pub fn classes(&self) -> impl Iterator<Item = (ClassId, &Class)> {
        (0..).map(ClassId).zip(self.classes.iter().map(|class| &**class))
    }

    pub fn methods(&self) -> impl Iterator<Item = (MethodId, &Method)> {
        (0..).map(MethodId).zip(self.methods.iter().map(|method| &**method))
    }

    /// A top-level class of the library, by its simple name.
    pub fn library_class(&self, name: &str) -> Option<ClassId> {
        self.names.library.get(name).copied()
    }

    /// Whether the class belongs to JUnit, Hamcrest or AssertJ.
    pub fn is_framework(&self, class: ClassId) -> bool {
        let class = self.class(class);
        class.origin == Origin::Library && ["org.", "junit."].iter().any(|start| class.package.starts_with(start))
    }

    /// The first method of this name that the class itself declares.
    pub fn method_named(&self, class: ClassId, name: &str) -> Option<MethodId> {
        self.class(class).methods.iter().copied().find(|&method| self.method(method).name == name)
    }

    /// The class, and then those in whose text it stands.
    pub fn enclosing(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |&class| self.class(class).outer)
    }

    /// The top-level class in whose text a class stands.
    pub fn outermost(&self, class: ClassId) -> ClassId {
        self.enclosing(class).last().unwrap_or(class)
    }

    /// Those of a class's superclass, and of its interfaces with default methods, that have static code.
    pub(crate) fn initialized_before(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        let class = self.class(class);
        let is_default = |method: &Method| method.has_this() && !method.is_abstract;
        let comes_first = move |&id: &ClassId| {
            let ancestor = self.class(id);
            let has_default =
                ancestor.kind == ClassKind::Interface && ancestor.methods.iter().any(|&id| is_default(self.method(id)));
            let is_parent = class.superclass.as_ref().and_then(Type::class) == Some(id);
            ancestor.initializer.is_some() && class.kind != ClassKind::Interface && (is_parent || has_default)
        };
        class.ancestors[1..].iter().copied().filter(comes_first)
    }

    pub(crate) fn intern(&mut self, units: &[u16]) -> u32 {
        self.names.strings.get(units).copied().unwrap_or_else(|| {
            let (string, index) = (Arc::<[u16]>::from(units), self.strings.len() as u32);
            self.strings.push(string.clone());
            Arc::make_mut(&mut self.names).strings.insert(string, index);
            index
        })
    }

    pub(crate) fn add_array_class(&mut self, element: &Type) -> ClassId {
        if let Some(class) = self.array_class(element) {
            return class;
        }
        let element = self.erasure(element);
        let (name, code) = match &element {
            Type::Primitive(primitive) => {
                (primitive.keyword().to_owned(), "ZBSCIJFD"[*primitive as usize..][..1].to_owned())
            }
            Type::Array(inner) => {
                let inner = self.add_array_class(inner);
                (self.class(inner).name.clone(), self.class(inner).binary_name.clone())
            }
            _ => {
                let class = self.class(element.class().unwrap_or(ClassId::OBJECT));
                (class.name.clone(), format!("L{};", class.binary_name))
            }
        };
        let id = ClassId(self.classes.len() as u32);
        self.classes.push(Arc::new(Class {
            binary_name: format!("[{code}"),
            superclass: Some(Type::OBJECT),
            ancestors: vec![id, ClassId::OBJECT, ClassId::CLONEABLE],
            ..Class::new(name + "[]", ClassKind::Array(element.clone()), Origin::Library)
        }));
        Arc::make_mut(&mut self.names).arrays.insert(element, id);
        id
    }

    /// The method that runs when `method` is called on an object of `class`.
    pub fn dispatch(&self, class: ClassId, method: MethodId) -> MethodId {
        self.class(class).overrides.get(&method).copied().unwrap_or(method)
    }

    /// Whether an object of `class` is an instance of `ancestor`.
    pub fn is_subclass(&self, class: ClassId, ancestor: ClassId) -> bool {
        match (&self.class(class).kind, &self.class(ancestor).kind) {
            (ClassKind::Array(element), ClassKind::Array(wanted)) => self.is_erased_subtype(element, wanted),
            _ => self.class(class).ancestors.contains(&ancestor),
        }
    }

    pub(crate) fn is_erased_subtype(&self, ty: &Type, wanted: &Type) -> bool {
        match (ty, wanted) {
            (Type::Class(class, _), Type::Class(ancestor, _)) => self.class(*class).ancestors.contains(ancestor),
            (Type::Array(element), Type::Array(wanted)) => self.is_erased_subtype(element, wanted),
            (Type::Array(_), Type::Class(class, _)) => [ClassId::OBJECT, ClassId::CLONEABLE].contains(class),
            _ => ty == wanted,
        }
    }

    /// A mutant: the same program with some instructions of one method replaced. All ids and tables stay valid.
    pub fn patched(&self, method: MethodId, edits: &[(Pc, Instr)]) -> Program {
        let mut program = self.clone();
        let body = &mut Arc::make_mut(&mut program.methods[method.0 as usize]).body;
        for &(pc, instr) in edits {
            body.code[pc as usize] = instr;
        }
        program
    }
}
