//! Whether one test can leave something in static fields for the next. Where that is not certain, the answer is yes.

use crate::fields::{effects_on, users};
use partwise_java::ir::{Instr, Kind};
use partwise_java::{ClassId, ClassKind, Effects, Field, Method, MethodId, MethodKind, Origin, Program, Type};

/// How many levels of a value can be changed: 0 for a string, 1 for an `int[]`, 2 for a list of those.
type Levels = u8;
const ALL_LEVELS: Levels = Levels::MAX;

/// Whether any static field can change. The tests that have been added to `program` count as code that may change it.
pub fn has_static_state(program: &Program) -> bool {
    let mut classes = program.classes().filter(|(_, class)| class.origin == Origin::Source);
    classes.any(|(id, class)| {
        let is_state = |field: &Field| field.is_static && field.constant.is_none() && can_change(program, id, field);
        // A constant can be had without reading its field.
        class.kind == ClassKind::Enum && is_mutable(program, &Type::raw(id))
            || class.fields.iter().filter(|field| !field.name.contains('$')).any(is_state)
    })
}

pub(crate) fn can_change(program: &Program, owner: ClassId, field: &Field) -> bool {
    let initializer = program.class(owner).initializer;
    let is_function = field.ty.class().is_some_and(|class| program.is_function_type(class));
    let is_pure = is_function && initializer.is_none_or(|id| !makes_function_with_state(program, id));
    let levels = if is_pure { 0 } else { levels(program, &field.ty, &mut Vec::new()) };
    let mut methods = program.methods().filter(|(id, each)| each.origin != Origin::Library && Some(*id) != initializer);
    methods.any(|(id, method)| {
        (0..).zip(&method.body.code).any(|(pc, instr)| match *instr {
            Instr::SetStatic { slot, .. } => slot == field.slot,
            Instr::GetStatic { slot, dst } => {
                slot == field.slot && program.effects_from(id, pc + 1, dst, levels) != Effects::default()
            }
            _ => false,
        })
    })
}

/// A lambda cannot assign its variables, so only a reference among them can be state.
fn makes_function_with_state(program: &Program, method: MethodId) -> bool {
    let mut code = program.reachable(method).into_iter().flat_map(|id| &program.method(id).body.code);
    code.any(|instr| {
        let Instr::New { class, .. } = *instr else { return false };
        let class = program.class(class);
        class.ancestors.iter().any(|&ancestor| program.is_function_type(ancestor))
            && class.slots.iter().any(|&kind| kind == Kind::Reference || !class.is_lambda)
    })
}

/// Whether what a method does may depend on earlier calls.
pub fn reads_static_state(program: &Program, method: MethodId) -> bool {
    let code = program.reachable(method).into_iter().flat_map(|id| &program.method(id).body.code);
    let read: Vec<_> =
        code.filter_map(|instr| if let Instr::GetStatic { slot, .. } = *instr { Some(slot) } else { None }).collect();
    program.classes().filter(|(_, class)| class.origin == Origin::Source).any(|(owner, class)| {
        class
            .fields
            .iter()
            .any(|field| field.is_static && read.contains(&field.slot) && can_change(program, owner, field))
    })
}

/// Whether the object in an instance field may be changed once its owner is made, by the source or by a caller.
pub(crate) fn is_changed_inside(program: &Program, owner: ClassId, field: &Field) -> bool {
    let levels = levels(program, &field.ty, &mut Vec::new());
    let is_touched = |(id, method): (MethodId, &Method)| {
        let is_making =
            matches!(method.kind, MethodKind::Constructor | MethodKind::InstanceInitializer) && method.class == owner;
        effects_on(program, id, field, levels).any(|effects| effects.escapes || effects.changes && !is_making)
    };
    levels > 0 && users(program, owner, field).any(is_touched)
}

/// Whether a value of this type can be changed.
pub(crate) fn is_mutable(program: &Program, ty: &Type) -> bool {
    levels(program, ty, &mut Vec::new()) > 0
}

/// `entered` are the classes that are being looked into already.
fn levels(program: &Program, ty: &Type, entered: &mut Vec<ClassId>) -> Levels {
    let (id, arguments) = match ty {
        _ if ty.unboxed().is_some() => return 0,
        Type::Array(element) => return levels(program, element, entered).saturating_add(1),
        Type::Class(id, arguments) => (*id, arguments),
        _ => return ALL_LEVELS,
    };
    let class = program.class(id);
    let is_container = |class| [ClassId::ITERABLE, ClassId::MAP].iter().any(|&kind| program.is_subclass(class, kind));
    if class.origin == Origin::Library {
        let inside = arguments.iter().map(|ty| levels(program, ty, entered)).max().filter(|_| is_container(id));
        let is_fixed = program.is_fixed_class(id) && arguments.is_empty() || class.kind == ClassKind::Enum;
        return if is_fixed { 0 } else { inside.unwrap_or(ALL_LEVELS).saturating_add(1) };
    }
    if entered.contains(&id) {
        return 0;
    }
    entered.push(id);
    let mut kinds = program.classes().filter(|(_, kind)| kind.ancestors.contains(&id));
    let changes = kinds.any(|(kind, declared)| {
        let own = declared.ancestors.iter().map(|&each| program.class(each));
        let mut fields = own.filter(|each| each.origin != Origin::Library).flat_map(|each| &each.fields);
        is_container(kind)
            || declared.outer_slot.is_some()
            || fields
                .any(|field| !field.is_static && (is_set(program, field) || levels(program, &field.ty, entered) > 0))
    });
    if changes { ALL_LEVELS } else { 0 }
}

/// Whether an instance field may be assigned after its object is made.
fn is_set(program: &Program, field: &Field) -> bool {
    let later = program.methods().map(|(_, method)| method).filter(|method| {
        method.origin != Origin::Library
            && !matches!(method.kind, MethodKind::Constructor | MethodKind::InstanceInitializer)
    });
    let sets = |instr: &Instr| matches!(*instr, Instr::SetField { slot, .. } if u32::from(slot) == field.slot);
    !field.is_final && later.flat_map(|method| &method.body.code).any(sets)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_tables_from_state() {
        let has_state = |members: &str| {
            let program = Program::compile(&format!("import java.util.*; class A {{ {members} }}"));
            assert_eq!(program.diagnostics(), [], "{members}");
            has_static_state(&program)
        };
        for state in [
            "static int n; int f() { return ++n; }",
            "static final int[] T = {1}; void f() { int[] t = T; t[0]++; }",
            "static final int[][] T = {{1}}; int[] f() { return T[0]; }",
            "static final List<String> L = new ArrayList<>(); void f() { L.add(\"\"); }",
            "static final Map<String, List<A>> M = new HashMap<>(); void f() { M.get(\"\").clear(); }",
            "static final Random R = new Random(1); int f() { return R.nextInt(); }",
            "static final A ONE = new A(); int n; static A get() { return ONE; } void f() { n++; }",
            "enum E { X; int n; void f() { n++; } }",
            "static final java.util.function.IntSupplier S = new Random(1)::nextInt; int f() { return S.getAsInt(); }",
            "static final List<int[]> L = List.of(new int[1]); void f() { L.stream().limit(1).forEach(a -> a[0]++); }",
        ] {
            assert!(has_state(state), "{state}");
        }
        for constant in [
            "static int limit = 3; int f() { assert limit > 0; return limit; }",
            "static final int[][] T = {{1}}; void f(int[] a) { for (int[] row : T) a[0] += row[0]; }",
            "static Map<Long, Long> m = new HashMap<>(); static { m.put(1L, 1L); } long f() { return m.get(1L); }",
            "static final Comparator<A> C = Comparator.comparing(A::hashCode); void f(List<A> l) { l.sort(C); }",
            "static final List<String> L = List.of(); boolean f(String s) { return L.stream().anyMatch(s::equals); }",
            "static final A ZERO = new A(); final int n = 0; A f() { return ZERO; }",
            "enum E { X(1); private int n; E(int n) { this.n = n; } } E f() { return E.values()[0]; }",
        ] {
            assert!(!has_state(constant), "{constant}");
        }
    }
}
