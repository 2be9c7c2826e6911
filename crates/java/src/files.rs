//! The files that a source was pasted from, and what javac would say to them.

use crate::{ClassId, Leniency, MemberUse, Origin, Program, SourceFile};
use partwise_message::{Diagnostic, Severity};

/// Whether javac has this problem too, or only the subset has.
pub fn is_mistake(problem: &Diagnostic) -> bool {
    match &*problem.message.code {
        "java.too-deep" | "java.too-long" | "java.too-many-fields" | "java.method-too-large" => false,
        code => !code.starts_with("java.unsupported"),
    }
}

impl Program {
    pub fn files(&self) -> &[SourceFile] {
        &self.names.files
    }

    /// The files whose imports a class sees: its own, or all if it stands in none.
    pub fn files_of(&self, class: ClassId) -> &[SourceFile] {
        let (top, files) = (self.class(self.outermost(class)), self.files());
        match files.iter().rposition(|file| file.start <= top.span.start) {
            Some(index) if top.origin == Origin::Source && !top.is_bare() => &files[index..=index],
            _ => files,
        }
    }

    /// Each use of a member in the source's own text.
    pub fn accessed(&self) -> &[MemberUse] {
        &self.names.accessed
    }

    pub fn leniencies(&self) -> &[Leniency] {
        &self.names.leniencies
    }

    /// All that javac is known to refuse in the source, as warnings and in the order of the text.
    pub fn mistakes(&self) -> Vec<Diagnostic> {
        let tolerated = self.leniencies().iter().filter_map(|leniency| leniency.problem.clone());
        // A signature is enough to name the inputs.
        let is_shown = |problem: &Diagnostic| is_mistake(problem) && problem.message.code != "java.missing-body";
        let mut all: Vec<_> = self.diagnostics().into_iter().filter(is_shown).chain(tolerated).collect();
        all.sort_by_key(|problem| problem.place.span);
        all.dedup();
        all.into_iter().map(|problem| Diagnostic { severity: Severity::Warning, ..problem }).collect()
    }

    /// The top-level classes of the source with this simple name. Each is in another package.
    pub fn source_classes(&self, name: &str) -> &[ClassId] {
        self.names.source.get(name).map_or(&[], Vec::as_slice)
    }
}
