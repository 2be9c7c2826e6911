//! Questions about a type that come up in making values of it.

use crate::ir::Kind;
use crate::{ClassId, ClassKind, Datum, Member, MethodId, MethodKind, Origin, Primitive, Program, Type, Visibility};

/// Which [`Datum`]s a variable of some type can hold. Every shape but `Primitive` can also be null.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    Primitive(Primitive),
    Boxed(Primitive),
    String,
    Array(Type),
    List(Type),
    Set(Type),
    Map(Type, Type),
    Enum(ClassId),
    /// Made by a constructor of this class or, if it is abstract, of a subclass.
    Object(ClassId),
    /// Nothing but null can be made.
    Other,
}

impl Shape {
    /// A list, a set or a map.
    pub fn is_collection(&self) -> bool {
        matches!(self, Shape::List(_) | Shape::Set(_) | Shape::Map(..))
    }
}

const LISTS: [&str; 6] = ["ArrayList", "LinkedList", "ArrayDeque", "PriorityQueue", "Vector", "Stack"];
const SETS: [&str; 2] = ["LinkedHashSet", "TreeSet"];
const MAPS: [&str; 2] = ["LinkedHashMap", "TreeMap"];

impl Program {
    /// The type without type variables and wildcards. Where any type would do, or a raw type says nothing, it is
    /// `Integer`.
    pub fn input_type(&self, ty: &Type) -> Type {
        let integer = Type::raw(ClassId::INTEGER);
        match ty {
            Type::Variable(id) => {
                let bounds = &self.variable(*id).bounds;
                let fits = |ty: &Type| bounds.iter().all(|bound| self.is_subtype(ty, bound));
                [integer, Type::STRING].into_iter().find(fits).unwrap_or_else(|| self.input_type(&self.erasure(ty)))
            }
            Type::Extends(bound) if self.is_subtype(&integer, bound) => integer,
            Type::Extends(bound) | Type::Super(bound) => self.input_type(bound),
            Type::Array(element) => self.input_type(element).array(),
            Type::Class(class, arguments) if arguments.is_empty() => {
                let parameters = &self.class(*class).type_parameters;
                let takes_integer = |id| self.variable(id).bounds.iter().all(|bound| self.is_subtype(&integer, bound));
                let count = if parameters.iter().copied().all(takes_integer) { parameters.len() } else { 0 };
                Type::Class(*class, vec![integer; count])
            }
            Type::Class(class, arguments) => {
                Type::Class(*class, arguments.iter().map(|ty| self.input_type(ty)).collect())
            }
            _ => ty.clone(),
        }
    }

    /// `Object`, `Number` and `Comparable` count as `Integer`, and `CharSequence` as `String`.
    pub fn shape(&self, ty: &Type) -> Shape {
        let ty = self.input_type(ty);
        let id = match &ty {
            Type::Primitive(primitive) => return Shape::Primitive(*primitive),
            Type::Array(element) => return Shape::Array((**element).clone()),
            Type::Class(ClassId::COMPARABLE, compared) if compared[0].class() != Some(ClassId::COMPARABLE) => {
                return self.shape(&compared[0]);
            }
            Type::Class(id, _) => *id,
            _ => return Shape::Other,
        };
        let ([first, second], class) = (self.content_types(&ty), self.class(id));
        match id.unboxed() {
            Some(primitive) => Shape::Boxed(primitive),
            None if self.is_subclass(ClassId::INTEGER, id) => Shape::Boxed(Primitive::Int),
            None if self.is_subclass(ClassId::STRING, id) => Shape::String,
            None if class.kind == ClassKind::Enum => Shape::Enum(id),
            None if class.origin != Origin::Library => Shape::Object(id),
            None if self.first_fitting(&LISTS, &ty).is_some() && id != ClassId::CLONEABLE => Shape::List(first),
            None if self.first_fitting(&SETS, &ty).is_some() => Shape::Set(first),
            None if self.first_fitting(&MAPS, &ty).is_some() => Shape::Map(first, second),
            None if class.is_abstract => Shape::Other,
            None => Shape::Object(id),
        }
    }

    /// The types of the elements of a collection, or of the keys and values of a map; `Object` where not known.
    pub fn content_types(&self, ty: &Type) -> [Type; 2] {
        let arguments = match self.as_ancestor(ty, ClassId::ITERABLE).or_else(|| self.as_ancestor(ty, ClassId::MAP)) {
            Some(Type::Class(_, arguments)) => arguments,
            _ => Vec::new(),
        };
        [0, 1].map(|index| arguments.get(index).map_or(Type::OBJECT, |ty| self.input_type(ty)))
    }

    fn first_fitting(&self, names: &[&str], ty: &Type) -> Option<ClassId> {
        names.iter().filter_map(|name| self.library_class(name)).find(|&class| self.is_subtype(&Type::raw(class), ty))
    }

    /// The class that a list, set or map gets in a variable of type `ty`.
    pub fn implementation(&self, datum: &Datum, ty: &Type) -> ClassId {
        let names: &[&str] = match datum {
            Datum::Map(_) => &MAPS,
            Datum::Set(_) => &SETS,
            _ => &LISTS,
        };
        self.first_fitting(names, ty).or_else(|| self.library_class(names[0])).unwrap_or(ClassId::ARRAY_LIST)
    }

    /// Without the library's private ones.
    pub fn constructors(&self, class: ClassId) -> Vec<MethodId> {
        let is_offered =
            |method: &crate::Method| method.origin != Origin::Library || method.visibility != Visibility::Private;
        self.all_constructors(class).filter(|&id| is_offered(self.method(id))).collect()
    }

    pub(crate) fn all_constructors(&self, class: ClassId) -> impl Iterator<Item = MethodId> {
        self.class(class).methods.iter().copied().filter(|&id| self.method(id).kind == MethodKind::Constructor)
    }

    /// The constructor without parameters, if it is all that is needed to make an object.
    pub fn default_constructor(&self, id: ClassId) -> Option<MethodId> {
        let class = self.class(id);
        let is_plain =
            !class.is_abstract && !class.is_local && class.outer_slot.is_none() && class.kind != ClassKind::Enum;
        self.all_constructors(id).find(|&method| is_plain && self.method(method).parameters.is_empty())
    }

    /// For a library class such as `BigDecimal`, whose objects are written as a text: the constructor that takes it.
    pub fn text_constructor(&self, id: ClassId) -> Option<MethodId> {
        let class = self.class(id);
        let is_textual = class.origin == Origin::Library
            && ["StringBuilder", "StringBuffer", "BigDecimal", "BigInteger"].contains(&&*class.name);
        self.all_constructors(id).filter(|_| is_textual).find(|&method| self.takes_only(method, &Type::STRING))
    }

    pub fn takes_only(&self, method: MethodId, ty: &Type) -> bool {
        matches!(&self.method(method).parameters[..], [only] if only.ty == *ty)
    }

    /// What `new String(text)` calls.
    pub fn string_copier(&self) -> Option<MethodId> {
        let text = Type::raw(self.library_class("CharSequence")?);
        let mut methods = self.class(ClassId::STRING).methods.iter().copied();
        methods.find(|&id| self.method(id).name == "$new" && self.takes_only(id, &text))
    }

    /// The types of a step's arguments, with the type arguments of `owner` put in.
    pub fn member_types(&self, member: Member, owner: &Type) -> Vec<Type> {
        match member {
            Member::Field(class, at) => {
                vec![self.class(class).fields[at].ty.substitute(&self.bindings(owner, class)).bound().clone()]
            }
            Member::Method(method) => self.parameter_types(method, owner),
            Member::InField(..) | Member::InResult(_) => match self.shape(&self.container_type(member, owner)) {
                Shape::Array(element) => vec![Type::Primitive(Primitive::Int), element],
                Shape::Map(key, value) => vec![key, value],
                Shape::List(element) | Shape::Set(element) => vec![element],
                _ => Vec::new(),
            },
        }
    }

    /// The type of the field, or of the method's result.
    pub(crate) fn container_type(&self, member: Member, owner: &Type) -> Type {
        match member {
            Member::Field(class, at) | Member::InField(class, at) => {
                self.member_types(Member::Field(class, at), owner).remove(0)
            }
            Member::Method(method) | Member::InResult(method) => self.result_type(method, owner),
        }
    }

    /// The parameter types of a method, with the type arguments of `owner` put in.
    pub fn parameter_types(&self, method: MethodId, owner: &Type) -> Vec<Type> {
        let method = self.method(method);
        let bindings = self.bindings(owner, method.class);
        method.parameters.iter().map(|parameter| parameter.ty.substitute(&bindings).bound().clone()).collect()
    }

    /// The result type of a method, with the type arguments of `owner` put in.
    pub fn result_type(&self, method: MethodId, owner: &Type) -> Type {
        let method = self.method(method);
        method.result.substitute(&self.bindings(owner, method.class)).readable()
    }

    /// The name and type of each slot of an object. Those that the compiler added have no name.
    pub fn slot_types(&self, class: ClassId) -> Vec<(&str, Type)> {
        let unnamed =
            |kind: &Kind| Primitive::ALL.into_iter().rfind(|p| p.kind() == *kind).map_or(Type::OBJECT, Type::Primitive);
        let mut slots: Vec<_> = self.class(class).slots.iter().map(|kind| ("", unnamed(kind))).collect();
        let fields = self.class(class).ancestors.iter().flat_map(|&ancestor| &self.class(ancestor).fields);
        for field in fields.filter(|field| !field.is_static) {
            slots[field.slot as usize] = (&field.name, field.ty.clone());
        }
        slots
    }
}
