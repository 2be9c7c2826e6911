//! How types relate, and what they are called. Type arguments steer inference and member types; whether one type fits
//! another is decided on erasures.

use crate::{ClassId, ClassKind, MethodId, Primitive, Program, Type, VariableId};

/// What each of some type variables stands for.
pub(crate) type Bindings = Vec<(VariableId, Type)>;

impl Primitive {
    /// Whether a value converts to `wider` without a cast.
    pub fn widens_to(self, wider: Primitive) -> bool {
        self == wider || (self != Primitive::Boolean && wider != Primitive::Char && self < wider)
    }
}

impl Type {
    pub(crate) fn substitute(&self, bindings: &Bindings) -> Type {
        match self {
            Type::Variable(variable) => {
                bindings.iter().find(|(bound, _)| bound == variable).map_or(self, |(_, ty)| ty).clone()
            }
            Type::Class(class, arguments) => {
                Type::Class(*class, arguments.iter().map(|argument| argument.substitute(bindings)).collect())
            }
            Type::Array(element) => element.substitute(bindings).readable().array(),
            Type::Extends(bound) => Type::Extends(Box::new(bound.substitute(bindings))),
            Type::Super(bound) => Type::Super(Box::new(bound.substitute(bindings))),
            _ => self.clone(),
        }
    }

    /// What one gets out of a wildcard.
    pub(crate) fn readable(self) -> Type {
        match self {
            Type::Extends(bound) => bound.readable(),
            Type::Super(_) => Type::OBJECT,
            ty => ty,
        }
    }

    /// A wildcard's bound, on either side.
    pub(crate) fn bound(&self) -> &Type {
        match self {
            Type::Extends(bound) | Type::Super(bound) => bound.bound(),
            ty => ty,
        }
    }

    /// The number of names in the type.
    pub(crate) fn size(&self) -> usize {
        match self {
            Type::Class(_, arguments) => 1 + arguments.iter().map(Type::size).sum::<usize>(),
            Type::Array(inner) | Type::Extends(inner) | Type::Super(inner) => 1 + inner.size(),
            _ => 1,
        }
    }
}

impl Program {
    pub fn erasure(&self, ty: &Type) -> Type {
        match ty {
            Type::Class(class, _) => Type::raw(*class),
            Type::Array(element) => self.erasure(element).array(),
            Type::Variable(variable) => self.erasure(&self.variable(*variable).bounds[0]),
            Type::Extends(bound) => self.erasure(bound),
            Type::Super(_) => Type::OBJECT,
            _ => ty.clone(),
        }
    }

    /// The class of arrays of `element`. There is one for every array type that the program names.
    pub fn array_class(&self, element: &Type) -> Option<ClassId> {
        self.names.arrays.get(&self.erasure(element)).copied()
    }

    /// The type of `this` in a class.
    pub fn own_type(&self, class: ClassId) -> Type {
        Type::Class(class, self.all_parameters(class).map(Type::Variable).collect())
    }

    /// A class's type parameters and then, for an inner member class, those of the classes around it.
    pub(crate) fn all_parameters(&self, class: ClassId) -> impl Iterator<Item = VariableId> {
        let outer = |class: &&crate::Class| {
            class.outer_slot.and(class.outer).filter(|_| !class.is_local).map(|id| self.class(id))
        };
        std::iter::successors(Some(self.class(class)), outer).flat_map(|class| &class.type_parameters).copied()
    }

    /// `ty` seen as its ancestor: `ArrayList<String>` as `Iterable` is `Iterable<String>`.
    pub fn as_ancestor(&self, ty: &Type, ancestor: ClassId) -> Option<Type> {
        match ty {
            Type::Class(class, _) if *class == ancestor => Some(ty.clone()),
            Type::Class(id, arguments) => {
                let class = self.class(*id);
                let leads_there = |parent: &&Type| parent.class().is_some_and(|id| self.is_subclass(id, ancestor));
                let parent = class.superclass.iter().chain(&class.interfaces).find(leads_there)?;
                let is_raw = arguments.len() < class.type_parameters.len();
                let parent = if is_raw { self.erasure(parent) } else { parent.substitute(&self.bindings(ty, *id)) };
                self.as_ancestor(&parent.within_limit(self), ancestor)
            }
            Type::Variable(variable) => {
                self.variable(*variable).bounds.iter().find_map(|bound| self.as_ancestor(bound, ancestor))
            }
            Type::Extends(bound) => self.as_ancestor(bound, ancestor),
            Type::Array(_) | Type::Super(_) if ancestor == ClassId::OBJECT => Some(Type::OBJECT),
            _ => None,
        }
    }

    /// What the type parameters of `ancestor` stand for in `ty`.
    pub(crate) fn bindings(&self, ty: &Type, ancestor: ClassId) -> Bindings {
        let parameters = &self.class(ancestor).type_parameters;
        if self.all_parameters(ancestor).next().is_none() {
            return Vec::new();
        }
        match self.as_ancestor(ty, ancestor) {
            Some(Type::Class(_, arguments)) if !arguments.is_empty() => {
                self.all_parameters(ancestor).zip(arguments).collect()
            }
            _ => parameters.iter().map(|&id| (id, self.erasure(&Type::Variable(id)))).collect(),
        }
    }

    /// Whether `ty` fits `wanted` without boxing or unboxing.
    pub(crate) fn is_subtype(&self, ty: &Type, wanted: &Type) -> bool {
        match (ty, wanted) {
            (Type::Void, _) | (_, Type::Void) => false,
            (Type::Unknown, _) | (_, Type::Unknown) => true,
            (Type::Primitive(narrow), Type::Primitive(wide)) => narrow.widens_to(*wide),
            (Type::Primitive(_), _) | (_, Type::Primitive(_)) => false,
            (Type::Null, _) => true,
            (Type::Class(class, _), Type::Class(ancestor, _)) => self.is_subclass(*class, *ancestor),
            (Type::Variable(variable), _) => {
                self.variable(*variable).bounds.iter().any(|bound| self.is_subtype(bound, wanted))
            }
            _ => self.is_erased_subtype(&self.erasure(ty), &self.erasure(wanted)),
        }
    }

    /// Whether a value of type `from` can be passed where `to` is declared. Type arguments are not compared.
    pub fn is_assignable(&self, from: &Type, to: &Type) -> bool {
        match (from, to) {
            (Type::Primitive(_), _) if to.is_reference() => self.is_subtype(&from.boxed(), to),
            (_, Type::Primitive(wide)) if from.is_reference() => {
                *from == Type::Unknown || self.erasure(from).unboxed().is_some_and(|narrow| narrow.widens_to(*wide))
            }
            _ => self.is_subtype(from, to),
        }
    }

    /// Whether some object could be of both reference types.
    pub(crate) fn is_castable(&self, from: &Type, to: &Type) -> bool {
        match (self.erasure(from), self.erasure(to)) {
            _ if self.is_subtype(from, to) || self.is_subtype(to, from) => true,
            (Type::Array(from), Type::Array(to)) => {
                from.is_reference() && to.is_reference() && self.is_castable(&from, &to)
            }
            (Type::Class(a, _), Type::Class(b, _)) => {
                let (a, b) = (self.class(a), self.class(b));
                (a.kind == ClassKind::Interface && !b.is_final) || (b.kind == ClassKind::Interface && !a.is_final)
            }
            _ => false,
        }
    }

    /// A closest type that both reference types fit.
    pub(crate) fn common_type(&self, a: &Type, b: &Type) -> Type {
        self.join(a, b, true)
    }

    /// Type arguments are joined one level deep: `Integer` and `String` would lead to each other for ever.
    fn join(&self, a: &Type, b: &Type, with_arguments: bool) -> Type {
        let (wide, narrow) = if self.is_subtype(b, a) { (a, b) } else { (b, a) };
        if self.is_subtype(narrow, wide) {
            if !with_arguments {
                return self.erasure(wide);
            }
            return match (wide, wide.class().and_then(|class| self.as_ancestor(narrow, class))) {
                (Type::Class(class, ours), Some(Type::Class(_, theirs))) => {
                    // An argument that nothing decided, as in `List.of()`, is `Object` and gives way.
                    let merge = |(a, b): (&Type, &Type)| match (a, b) {
                        (&Type::Class(ClassId::OBJECT, _), other) | (other, &Type::Class(ClassId::OBJECT, _)) => {
                            Type::Extends(Box::new(other.clone()))
                        }
                        _ if a == b => a.clone(),
                        _ => Type::Extends(Box::new(self.join(&self.erasure(a), &self.erasure(b), false))),
                    };
                    if ours.len() == theirs.len() && *ours != theirs {
                        Type::Class(*class, ours.iter().zip(&theirs).map(merge).collect())
                    } else {
                        wide.clone()
                    }
                }
                _ => wide.clone(),
            };
        }
        let Some(class) = self.erasure(a).class() else { return Type::OBJECT };
        let is_shared = |id: &&ClassId| {
            let class = self.class(**id);
            **id != ClassId::OBJECT
                && **id != ClassId::RECORD
                && !class.name.starts_with('$')
                && self.is_subtype(b, &Type::raw(**id))
        };
        let ancestors = &self.class(class).ancestors;
        let shared =
            ancestors.iter().filter(is_shared).reduce(|best, id| if self.is_subclass(*id, *best) { id } else { best });
        match shared.map(|&id| (self.as_ancestor(a, id), self.as_ancestor(b, id))) {
            Some((Some(a), Some(b))) => self.join(&a, &b, with_arguments),
            _ => Type::OBJECT,
        }
    }

    /// The name by which code outside the class refers to it, as `Triangle.Kind`. It has its package where the source
    /// has another class of that name.
    pub fn class_name(&self, id: ClassId) -> String {
        let class = self.class(id);
        match (&class.kind, class.outer) {
            (ClassKind::Array(element), _) => format!("{}[]", self.type_name(element)),
            _ if class.name.is_empty() => class.binary_name.clone(),
            (_, Some(outer)) if !class.is_local => format!("{}.{}", self.class_name(outer), class.name),
            (_, None) if self.source_classes(&class.name).iter().any(|&other| other != id) => class.binary_name.clone(),
            // In a test, a nested `Month` of the source hides the JDK's too.
            _ if class.package == "java.time" && self.find_class(&class.name).is_some() => class.binary_name.clone(),
            _ => class.name.clone(),
        }
    }

    /// How code beside the source names a class of the JDK: in full, if the source has a class of its name.
    pub fn jdk_name(&self, name: &str) -> String {
        match self.source_classes(name) {
            [] => name.to_owned(),
            _ => format!("{}.{name}", self.jdk_package(name).unwrap_or("java.lang")),
        }
    }

    pub fn type_name(&self, ty: &Type) -> String {
        match ty {
            Type::Void => "void".to_owned(),
            Type::Null => "null".to_owned(),
            Type::Unknown => "?".to_owned(),
            Type::Primitive(primitive) => primitive.keyword().to_owned(),
            Type::Class(class, arguments) => {
                match self.type_names(arguments.iter().take(self.class(*class).type_parameters.len())) {
                    own if own.is_empty() => self.class_name(*class),
                    own => format!("{}<{own}>", self.class_name(*class)),
                }
            }
            Type::Array(element) => format!("{}[]", self.type_name(element)),
            Type::Variable(variable) => self.variable(*variable).name.clone(),
            Type::Extends(bound) if **bound == Type::OBJECT => "?".to_owned(),
            Type::Extends(bound) => format!("? extends {}", self.type_name(bound.bound())),
            Type::Super(bound) => format!("? super {}", self.type_name(bound.bound())),
        }
    }

    pub(crate) fn type_names<'a>(&self, types: impl IntoIterator<Item = &'a Type>) -> String {
        types.into_iter().map(|ty| self.type_name(ty)).collect::<Vec<_>>().join(", ")
    }

    /// As `classify(int, int, int)`.
    pub fn signature(&self, method: MethodId) -> String {
        let method = self.method(method);
        format!("{}({})", method.name, self.type_names(method.parameters.iter().map(|parameter| &parameter.ty)))
    }
}

impl Type {
    /// Inference can double a type's size at each step; past a limit it keeps only the erasure.
    pub(crate) fn within_limit(self, program: &Program) -> Type {
        const MAX_SIZE: usize = crate::syntax::MAX_NESTING as usize;
        if self.size() <= MAX_SIZE {
            return self;
        }
        Some(program.erasure(&self)).filter(|erased| erased.size() <= MAX_SIZE).unwrap_or(Type::OBJECT)
    }
}
