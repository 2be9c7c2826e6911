//! Tells the tests and their helpers from the code under test.

use super::annotations::Marks;
use crate::ir::Instr;
use crate::{Annotation, ClassId, MethodId, Origin, Program};
use rustc_hash::FxHashSet;

/// A class is test code if it uses a framework, extends test code or stands in it, or shares the file that is named
/// after a test class.
pub fn find(program: &Program) -> FxHashSet<ClassId> {
    let source: Vec<_> = program.classes().filter(|(_, class)| class.origin == Origin::Source).map(|it| it.0).collect();
    let mut found = FxHashSet::default();
    for &id in source.iter().filter(|&&id| uses_framework(program, id)) {
        // What needs an object of the class around it, or stands in one of its methods, is part of that class.
        let is_part = |id: &ClassId| program.class(*id).is_local || program.class(*id).outer_slot.is_some();
        found.extend(program.enclosing(id).find(|id| !is_part(id)));
    }
    let is_served = |id: ClassId| {
        let [file] = program.files_of(id) else { return false };
        let named = program.source_classes(file.name.trim_end_matches(".java"));
        named.iter().any(|other| found.contains(other) && program.files_of(*other)[0].start == file.start)
    };
    let is_test_code = |id: &ClassId| {
        program.enclosing(*id).flat_map(|id| &program.class(id).ancestors).any(|above| found.contains(above))
    };
    let with_helpers: FxHashSet<_> = source.iter().copied().filter(|id| is_test_code(id) || is_served(*id)).collect();
    if with_helpers.len() < source.len() { with_helpers } else { source.into_iter().filter(is_test_code).collect() }
}

fn uses_framework(program: &Program, id: ClassId) -> bool {
    let class = program.class(id);
    let methods = || class.methods.iter().map(|&method| program.method(method));
    let is_of_framework = |annotation: &&Annotation| {
        annotation.class.map_or(is_foreign_test(annotation), |class| program.is_framework(class))
    };
    let annotations = class.annotations.iter().chain(methods().flat_map(|method| &method.annotations));
    Marks::of(program, annotations).all.iter().any(is_of_framework)
        || class.ancestors.iter().any(|&ancestor| program.is_framework(ancestor))
        || class
            .methods
            .iter()
            .flat_map(|&id| callees(program, id))
            .any(|id| program.is_framework(program.method(id).class))
}

/// Whether an annotation that is not supported makes a method a test.
pub fn is_foreign_test(annotation: &Annotation) -> bool {
    let names = ["Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Theory", "Property"];
    annotation.class.is_none() && names.contains(&&*annotation.name)
}

fn callees(program: &Program, method: MethodId) -> impl Iterator<Item = MethodId> {
    program.method(method).body.code.iter().filter_map(|instr| match *instr {
        Instr::Call { method, .. } | Instr::CallVirtual { method, .. } => Some(method),
        _ => None,
    })
}

/// Whether the test, or a helper or lambda in its class, calls `fail` or makes an `AssertionError`, as `assert` does.
pub fn lies_in_wait(program: &Program, test: MethodId) -> bool {
    let home = program.outermost(program.method(test).class);
    let (mut found, mut next) = (vec![test], 0);
    while let Some(&caller) = found.get(next) {
        let made = program.method(caller).body.code.iter().flat_map(|instr| match *instr {
            Instr::New { class, .. } if program.class(class).is_local => &program.class(class).methods[..],
            _ => &[],
        });
        for id in callees(program, caller).chain(made.copied()) {
            let method = program.method(id);
            let is_fail = program.is_framework(method.class) && method.name.starts_with("fail");
            if is_fail || method.class == ClassId::ASSERTION_ERROR {
                return true;
            } else if program.outermost(method.class) == home && !found.contains(&id) {
                found.push(id);
            }
        }
        next += 1;
    }
    false
}

/// Whether the test calls the helper `ranAfresh` of Partwise's exports.
pub fn starts_afresh(program: &Program, test: MethodId) -> bool {
    let mut indirect = callees(program, test).flat_map(|helper| callees(program, helper)).map(|id| program.method(id));
    indirect.any(|method| method.name == "ranAfresh" && method.origin == Origin::Library)
}
