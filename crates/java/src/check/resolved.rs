//! Notes what the names in a snippet mean, so that it can be written again outside the source.

use super::Compiler;
use crate::syntax::ast::Name;
use crate::{ClassId, NameKind, Origin, ResolvedName};
use partwise_message::Span;

impl Compiler<'_> {
    /// Leaves out the classes that the snippet declares itself, and what Java finds in the library from anywhere.
    pub(super) fn note_name(&mut self, name: &Name, kind: NameKind, class: ClassId) {
        let declared = self.program.class(class);
        let is_nested = kind == NameKind::Class && declared.outer.is_some();
        let is_noted = declared.origin == Origin::Source || declared.origin == Origin::Library && is_nested;
        if self.is_in_snippet() && is_noted {
            self.resolved.push((ResolvedName { span: name.span, kind, class }, name.text.clone()));
        }
    }

    /// If `member` was noted as needing the snippet's own object, the text at `span` stands for that object.
    pub(super) fn note_object(&mut self, member: &Name, span: Span) {
        let is_member =
            |(noted, _): &(ResolvedName, _)| (noted.span, noted.kind) == (member.span, NameKind::InstanceMember);
        if let Some(&(noted, _)) = self.resolved.iter().rfind(|noted| is_member(noted)) {
            self.resolved.retain(|noted| !is_member(noted) && !span.range().contains(&noted.0.span.range().start));
            self.resolved.push((ResolvedName { span, kind: NameKind::Object, ..noted }, String::new()));
        }
    }

    /// A name can be looked up twice. Those in generated members are in another text, and are dropped.
    pub(super) fn resolved_names(&mut self, text: &str) -> Vec<ResolvedName> {
        let is_written = |(name, spelling): &(ResolvedName, String)| {
            name.kind == NameKind::Object || text.get(name.span.range()) == Some(spelling)
        };
        let mut names: Vec<_> = self.resolved.drain(..).filter(is_written).map(|(name, _)| name).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}
