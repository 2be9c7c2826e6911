//! Whether what a method does can depend on earlier calls. The solver starts from a fresh state, so about such a method
//! it can find inputs but prove nothing.

use crate::testing::statics;
use partwise_java::ir::Instr;
use partwise_java::{ClassId, ClassKind, Field, Method, MethodId, MethodKind, Origin, Program, Type};

/// Whether all objects of a class behave alike: it has nothing to remember, or only fixed constants.
pub fn objects_are_alike(program: &Program, class: ClassId) -> bool {
    let constructors = program.constructors(class);
    let has_plain = constructors.iter().any(|&each| program.method(each).parameters.is_empty());
    let has_subclass = program.classes().any(|(other, declared)| other != class && declared.ancestors.contains(&class));
    has_plain
        && !has_subclass
        && (program.class(class).slots.is_empty() || constructors.len() == 1 && is_frozen(program, class, 0))
}

pub fn matters(program: &Program, method: MethodId) -> bool {
    let mut reached = program.reachable(method).into_iter().map(|each| program.method(each));
    program.method(method).parameters.iter().any(|parameter| has_hidden_state(program, &parameter.ty, 0))
        || reached.any(|each| each.kind != MethodKind::StaticInitializer && reads_static_state(program, each))
}

fn instance_fields(program: &Program, class: ClassId) -> impl Iterator<Item = &Field> {
    let own = program.class(class).ancestors.iter().map(|&each| program.class(each));
    own.filter(|each| each.origin != Origin::Library).flat_map(|each| &each.fields).filter(|field| !field.is_static)
}

/// Types that nest deeper than this are taken to change.
const DEEPEST: u32 = 4;

fn is_frozen(program: &Program, class: ClassId, depth: u32) -> bool {
    depth < DEEPEST
        && instance_fields(program, class).all(|field| field.is_final && is_immutable(program, &field.ty, depth + 1))
}

fn is_immutable(program: &Program, ty: &Type, depth: u32) -> bool {
    let is_own =
        |class| program.class(class).origin == Origin::Source && program.class(class).kind != ClassKind::Interface;
    ty.unboxed().is_some()
        || *ty == Type::STRING
        || ty.class().is_some_and(|class| is_own(class) && is_frozen(program, class, depth))
}

/// Whether an input of this type can be in a state that no constructor leaves it in.
fn has_hidden_state(program: &Program, ty: &Type, depth: u32) -> bool {
    let inside = |ty: &Type| has_hidden_state(program, ty, depth + 1);
    match ty {
        Type::Array(element) | Type::Extends(element) => inside(element),
        Type::Class(class, arguments) => {
            let changes = |field: &Field| !field.is_final || depth < DEEPEST && inside(&field.ty);
            let is_record = program.class(*class).kind == ClassKind::Record;
            let holds_state = |field: &Field| changes(field) || !is_record && !is_immutable(program, &field.ty, 0);
            arguments.iter().any(inside) || instance_fields(program, *class).any(holds_state)
        }
        _ => false,
    }
}

/// Whether a method reads a static field of the source that a test, or other code, can change.
fn reads_static_state(program: &Program, method: &Method) -> bool {
    program.classes().filter(|(_, class)| class.origin == Origin::Source).any(|(owner, class)| {
        class.fields.iter().filter(|field| field.is_static && field.constant.is_none()).any(|field| {
            let reads = |instr: &Instr| matches!(*instr, Instr::GetStatic { slot, .. } if slot == field.slot);
            method.body.code.iter().any(reads) && (!field.is_final || statics::can_change(program, owner, field))
        })
    })
}
