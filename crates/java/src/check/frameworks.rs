//! The names of the test frameworks. They are in scope only where they are imported, and as a last resort in a file
//! that has tests.

use super::Compiler;
use crate::syntax::ast::{Name, dotted};
use crate::tree::{Expr, Op};
use crate::{ClassId, Origin, SourceFile, Type};
use partwise_message::{Diagnostic, msg};

const JUNIT_4: [&str; 4] = ["org.junit", "org.junit.rules", "org.junit.runner", "org.junit.runners"];
const JUNIT_5: [&str; 4] = [
    "org.junit.jupiter.api",
    "org.junit.jupiter.api.function",
    "org.junit.jupiter.params",
    "org.junit.jupiter.params.provider",
];

impl Compiler<'_> {
    pub(super) fn framework_in(&self, package: &str, name: &str) -> Option<ClassId> {
        let named = self.program.names.frameworks.get(name).filter(|_| self.is_open(name))?;
        named.iter().copied().find(|&class| self.program.class(class).package == package)
    }

    /// What a simple name means in the frameworks' own text, which has no imports.
    pub(super) fn in_frameworks(&self, from: ClassId, name: &str) -> Option<ClassId> {
        let named = self.program.names.frameworks.get(name)?;
        let own = self.framework_in(&self.program.class(from).package, name);
        own.or_else(|| named.first().copied().filter(|_| self.program.library_class(name).is_none()))
    }

    /// The class that a file with tests means by a name that it does not import.
    pub(super) fn assumed_class(&self, from: ClassId, name: &str) -> Option<ClassId> {
        let file = self.file_with_tests(from)?;
        let is_four = |path: String| ["org.junit", "org.junit.Test"].contains(&&*path);
        let packages = if file.imports.iter().any(|it| is_four(dotted(&it.path))) { JUNIT_4 } else { JUNIT_5 };
        packages.iter().find_map(|package| self.framework_in(package, name))
    }

    /// The class whose assertions such a file means.
    pub(super) fn assumed_assertions(&self) -> Vec<ClassId> {
        ["Assertions", "Assert"].iter().filter_map(|name| self.assumed_class(self.body.scope.class, name)).collect()
    }

    /// In a file with tests, a `Class` also has the methods of `$Mirror`. This is the receiver for a call of `name`.
    pub(super) fn mirrored(&self, value: Expr, name: &str) -> Expr {
        let program = &*self.program;
        let is_lacking =
            value.ty.class() == Some(ClassId::CLASS) && program.method_named(ClassId::CLASS, name).is_none();
        match program.names.frameworks.get("$Mirror").filter(|_| is_lacking).map(|all| all[0]) {
            Some(mirror)
                if program.method_named(mirror, name).is_some()
                    && self.file_with_tests(self.body.scope.class).is_some() =>
            {
                value.wrap(Op::Call { method: self.library_method(mirror, "of"), is_virtual: false }, Type::raw(mirror))
            }
            _ => value,
        }
    }

    /// Whether it is one of the few classes for reflection, which have only what the exports use.
    pub(super) fn is_reflection(&self, class: ClassId) -> bool {
        self.program.class(class).package == "java.lang.reflect"
    }

    /// The class of a mocking library that an unknown method is most likely imported from.
    pub(super) fn mocking_class(&self, name: &str) -> Option<&str> {
        let imports = self.file_with_tests(self.body.scope.class)?.imports.iter().filter(|it| it.is_static);
        let mocking = imports.filter(|it| it.path.iter().any(|part| ["mockito", "easymock"].contains(&&*part.text)));
        let owners = mocking.filter_map(|import| match &import.path[..] {
            [.., owner] if import.all => Some(owner).filter(|_| !name.starts_with("assert")),
            [.., owner, member] => Some(owner).filter(|_| member.text == name),
            _ => None,
        });
        owners.map(|owner| &*owner.text).next()
    }

    fn file_with_tests(&self, from: ClassId) -> Option<&SourceFile> {
        self.program.files_of(from).iter().rfind(|file| file.has_tests && self.origin == Origin::Source)
    }

    pub(super) fn note_assumed(&mut self, class: ClassId, name: &Name) {
        let from = self.body.scope.class;
        if self.assumed_assertions().contains(&class)
            && self.static_imports(from, &name.text).iter().flatten().all(|&imported| imported != class)
            && self.program.files_of(from).iter().any(|file| file.header_end > 0)
        {
            let package = format!("static {}", self.program.class(class).binary_name);
            let problem = Diagnostic::error(msg!("java.not-imported", name = &name.text, package = package));
            self.tolerate(None, Some(problem.at(name.span)));
        }
    }
}
