//! Java's static types, and the names of the things that a [`Program`](crate::Program) holds.

use serde::{Deserialize, Serialize};

/// A class, interface, enum, record or array class of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ClassId(pub u32);

/// A method, constructor, initialiser or snippet of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MethodId(pub u32);

/// A type parameter of a class or method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct VariableId(pub u32);

macro_rules! known_classes {
    ($($constant:ident $name:literal)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Known { $($constant),* }

        /// The library classes that have the same id in every program.
        impl ClassId {
            $(pub const $constant: ClassId = ClassId(Known::$constant as u32);)*
            /// Their names, in the order of their ids.
            pub const KNOWN: &[&str] = &[$($name),*];
        }
    };
}

known_classes! {
    BOOLEAN "Boolean" BYTE "Byte" SHORT "Short" CHARACTER "Character" INTEGER "Integer" LONG "Long" FLOAT "Float"
    DOUBLE "Double" OBJECT "Object" STRING "String" CHAR_SEQUENCE "CharSequence" STRING_BUILDER "StringBuilder"
    NUMBER "Number" COMPARABLE "Comparable" ENUM "Enum" RECORD "Record" CLASS "Class" MATH "Math" CLONEABLE "Cloneable"
    ITERABLE "Iterable" ITERATOR "Iterator" COLLECTION "Collection" LIST "List" SET "Set" MAP "Map"
    ARRAY_LIST "ArrayList" THROWABLE "Throwable" EXCEPTION "Exception" ERROR "Error"
    RUNTIME_EXCEPTION "RuntimeException" NULL_POINTER "NullPointerException" ARITHMETIC "ArithmeticException"
    ARRAY_INDEX "ArrayIndexOutOfBoundsException" STRING_INDEX "StringIndexOutOfBoundsException"
    NEGATIVE_ARRAY_SIZE "NegativeArraySizeException" CLASS_CAST "ClassCastException" ARRAY_STORE "ArrayStoreException"
    ASSERTION_ERROR "AssertionError" NUMBER_FORMAT "NumberFormatException" CONDITIONS "$Conditions" SUPPORT "$Support"
}

/// In the order of the wrapper classes' ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Primitive {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

impl Primitive {
    pub const ALL: [Self; 8] =
        [Self::Boolean, Self::Byte, Self::Short, Self::Char, Self::Int, Self::Long, Self::Float, Self::Double];

    pub fn keyword(self) -> &'static str {
        ["boolean", "byte", "short", "char", "int", "long", "float", "double"][self as usize]
    }

    pub fn wrapper(self) -> ClassId {
        ClassId(self as u32)
    }

    /// The least and the greatest value of a whole-number type, `char` included.
    pub fn range(self) -> Option<(i64, i64)> {
        match self {
            Self::Byte => Some((i8::MIN.into(), i8::MAX.into())),
            Self::Short => Some((i16::MIN.into(), i16::MAX.into())),
            Self::Char => Some((0, u16::MAX.into())),
            Self::Int => Some((i32::MIN.into(), i32::MAX.into())),
            Self::Long => Some((i64::MIN, i64::MAX)),
            Self::Boolean | Self::Float | Self::Double => None,
        }
    }
}

impl ClassId {
    /// The primitive that this class wraps.
    pub fn unboxed(self) -> Option<Primitive> {
        Primitive::ALL.get(self.0 as usize).copied()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Type {
    Void,
    /// The type of the literal `null`.
    Null,
    Primitive(Primitive),
    /// A class with its type arguments; a raw type has none.
    Class(ClassId, Vec<Type>),
    Array(Box<Type>),
    Variable(VariableId),
    /// `? extends T`; a plain `?` extends `Object`.
    Extends(Box<Type>),
    /// `? super T`.
    Super(Box<Type>),
    /// A type that is misspelt or not supported. Code that uses it has a problem and never runs.
    Unknown,
}

impl Type {
    pub const BOOLEAN: Type = Type::Primitive(Primitive::Boolean);
    pub const INT: Type = Type::Primitive(Primitive::Int);
    pub const OBJECT: Type = Type::raw(ClassId::OBJECT);
    pub const STRING: Type = Type::raw(ClassId::STRING);

    pub const fn raw(class: ClassId) -> Type {
        Type::Class(class, Vec::new())
    }

    pub fn array(self) -> Type {
        Type::Array(Box::new(self))
    }

    pub fn class(&self) -> Option<ClassId> {
        if let Type::Class(class, _) = self { Some(*class) } else { None }
    }

    pub fn primitive(&self) -> Option<Primitive> {
        if let Type::Primitive(primitive) = self { Some(*primitive) } else { None }
    }

    /// The primitive that this type is or wraps.
    pub fn unboxed(&self) -> Option<Primitive> {
        self.primitive().or_else(|| self.class()?.unboxed())
    }

    /// The wrapper of a primitive; any other type as it is.
    pub fn boxed(&self) -> Type {
        self.primitive().map_or_else(|| self.clone(), |primitive| Type::raw(primitive.wrapper()))
    }

    pub fn is_reference(&self) -> bool {
        !matches!(self, Type::Void | Type::Primitive(_))
    }
}
