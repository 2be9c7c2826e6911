//! Which methods use an instance field, and what they do with it.

use partwise_java::ir::Instr;
use partwise_java::{ClassId, Effects, Field, Method, MethodId, MethodKind, Origin, Program};

/// The methods of the source that name an instance field.
pub fn users<'p>(program: &'p Program, owner: ClassId, field: &Field) -> impl Iterator<Item = (MethodId, &'p Method)> {
    let slot = field.slot;
    program.methods().filter(move |(_, method)| {
        method.origin != Origin::Snippet
            && method.field_uses.iter().any(|used| (used.owner, used.slot) == (owner, slot))
    })
}

/// The methods that assign a field of an object that exists already: all but its own constructors and initialisers.
pub fn assigners<'p>(program: &'p Program, owner: ClassId, field: &Field) -> impl Iterator<Item = &'p Method> {
    let slot = field.slot;
    program.methods().map(|(_, method)| method).filter(move |method| {
        let is_making = matches!(method.kind, MethodKind::Constructor | MethodKind::InstanceInitializer);
        let mut writes =
            method.field_uses.iter().filter(|used| used.is_write && (used.owner, used.slot) == (owner, slot));
        method.origin == Origin::Source && writes.any(|used| !(is_making && used.is_own))
    })
}

/// What a method does with so many levels of the value in a field, at each place where it may read the field.
pub fn effects_on(program: &Program, id: MethodId, field: &Field, levels: u8) -> impl Iterator<Item = Effects> {
    (0..).zip(&program.method(id).body.code).filter_map(move |(pc, instr)| match *instr {
        Instr::GetField { dst, slot, .. } if u32::from(slot) == field.slot => {
            Some(program.effects_from(id, pc + 1, dst, levels))
        }
        _ => None,
    })
}
