//! Whether what a method does can depend on earlier calls. The solver starts from a fresh state, so about such a method
//! it can find inputs but prove nothing.

use partwise_java::ir::Instr;
use partwise_java::{ClassId, ClassKind, Field, Method, MethodId, MethodKind, Origin, Program, Type};

/// The library's methods that change neither their object nor their arguments, and hand out no way to.
const READERS: &[&str] = &[
    "get",
    "getOrDefault",
    "contains",
    "containsKey",
    "containsValue",
    "indexOf",
    "lastIndexOf",
    "size",
    "isEmpty",
    "equals",
    "length",
    "charAt",
    "toString",
    "valueOf",
    "binarySearch",
    "copyOf",
    "hasNext",
    "next",
    "iterator",
];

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
        || reached.any(|each| {
            each.kind != MethodKind::StaticInitializer && statics(program, each).any(|field| can_change(program, field))
        })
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

/// The static fields of the source that a method reads.
fn statics<'a>(program: &'a Program, method: &'a Method) -> impl Iterator<Item = &'a Field> {
    let own =
        program.classes().filter(|(_, class)| class.origin == Origin::Source).flat_map(|(_, class)| &class.fields);
    own.filter(|field| {
        let reads = |instr: &Instr| matches!(*instr, Instr::GetStatic { slot, .. } if slot == field.slot);
        field.is_static && field.constant.is_none() && method.body.code.iter().any(reads)
    })
}

/// A `final` table is a constant unless a method that reads it changes some object, or could hand it to one that does.
fn can_change(program: &Program, field: &Field) -> bool {
    let is_harmless = |method: &Method, instr: &Instr| match *instr {
        Instr::ArraySet { .. } | Instr::SetField { .. } | Instr::SetStatic { .. } => false,
        Instr::Return { .. } => method.result == Type::Void || is_immutable(program, &method.result, 0),
        Instr::Call { method, .. } | Instr::CallVirtual { method, .. } => {
            let called = program.method(method);
            let takes_nothing_changeable =
                (!called.has_this() || called.kind == MethodKind::Constructor || called.class == ClassId::STRING)
                    && called.parameters.iter().all(|parameter| is_immutable(program, &parameter.ty, 0));
            takes_nothing_changeable || called.origin == Origin::Library && READERS.contains(&called.name.as_str())
        }
        _ => true,
    };
    let mut users = program.methods().map(|(_, method)| method).filter(|method| {
        method.origin == Origin::Source
            && method.kind != MethodKind::StaticInitializer
            && statics(program, method).any(|read| read.slot == field.slot)
    });
    !field.is_final
        || !is_immutable(program, &field.ty, 0)
            && users.any(|method| !method.body.code.iter().all(|instr| is_harmless(method, instr)))
}
