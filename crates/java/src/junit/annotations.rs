//! Reading the frameworks' annotations.

use crate::{Annotation, AnnotationValue, ClassId, Datum, Program};
use partwise_message::{Diagnostic, Field, msg};

/// Annotations from outside the frameworks that are known to change nothing in a run.
const HARMLESS: &str = "Override SuppressWarnings Deprecated SafeVarargs FunctionalInterface Nullable NonNull Nonnull \
    NotNull VisibleForTesting SuppressFBWarnings Retention Target Documented Inherited Serial";

/// How many annotations of the source may lie between a declaration and one of JUnit's.
const MAX_COMPOSITION: u32 = 3;

/// The annotations of one declaration. One that the source declares stands for those that it has itself.
pub struct Marks<'p> {
    program: &'p Program,
    pub all: Vec<&'p Annotation>,
}

impl<'p> Marks<'p> {
    pub fn of(program: &'p Program, annotations: impl IntoIterator<Item = &'p Annotation>) -> Self {
        let mut all: Vec<_> = annotations.into_iter().collect();
        for _ in 0..MAX_COMPOSITION {
            let meant = |annotation: &'p Annotation| match annotation.class {
                Some(class) if !program.is_framework(class) => program.class(class).annotations.iter().take(10),
                _ => std::slice::from_ref(annotation).iter().take(1),
            };
            all = all.into_iter().flat_map(meant).collect();
        }
        Marks { program, all }
    }

    /// Those of a class and its ancestors, the nearest first.
    pub fn inherited(program: &'p Program, class: ClassId) -> Self {
        Marks::of(program, program.class(class).ancestors.iter().flat_map(|&id| &program.class(id).annotations))
    }

    /// `name` is what follows `org.junit.`.
    pub fn get(&self, name: &str) -> Option<&'p Annotation> {
        let is_named = |class| self.program.class(class).binary_name.strip_prefix("org.junit.") == Some(name);
        self.all.iter().copied().find(|annotation| annotation.class.is_some_and(is_named))
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// Why it cannot be said what JUnit would do with the declaration.
    pub fn problem(&self) -> Option<Diagnostic> {
        self.all.iter().find_map(|annotation| match annotation.class {
            None if HARMLESS.split(' ').all(|name| name != annotation.name) => Some(annotation.unsupported()),
            _ => annotation.problem.clone(),
        })
    }
}

impl Annotation {
    pub(super) fn unsupported(&self) -> Diagnostic {
        let problem = Diagnostic::error(msg!("java.unsupported-here", what = format!("@{}", self.name)));
        problem.at(self.span).in_field(Field::Source)
    }

    pub(super) fn all(&self, element: &str) -> &[AnnotationValue] {
        self.values.iter().find(|(name, _)| name == element).map_or(&[], |(_, values)| values)
    }

    /// Strings, characters and the names of enum constants.
    pub(super) fn texts(&self, element: &str) -> Vec<String> {
        let text = |value: &AnnotationValue| match value {
            AnnotationValue::Constant(Datum::String(units)) => Some(String::from_utf16_lossy(units)),
            AnnotationValue::Constant(Datum::Primitive(_, unit)) => Some(String::from_utf16_lossy(&[*unit as u16])),
            AnnotationValue::Enum(name) => Some(name.clone()),
            _ => None,
        };
        self.all(element).iter().filter_map(text).collect()
    }

    pub(super) fn text(&self, element: &str) -> Option<String> {
        self.texts(element).pop()
    }

    /// A whole number or a boolean.
    pub(super) fn number(&self, element: &str) -> Option<i64> {
        match self.all(element) {
            [AnnotationValue::Constant(Datum::Primitive(_, word))] => Some(*word as i64),
            _ => None,
        }
    }

    pub(super) fn class_named(&self, element: &str) -> Option<ClassId> {
        if let [AnnotationValue::Class(class)] = self.all(element) { Some(*class) } else { None }
    }
}
