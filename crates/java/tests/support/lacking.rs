//! Compares what the library declares with the JDK, and so writes the lists of what it lacks.

use partwise_java::{Class, ClassId, ClassKind, Method, MethodKind, Program, Type, Visibility};
use partwise_needs::needs;
use std::{fs, path::Path};

/// The classes that are known by name, even without an import.
const KNOWN: &str = "java.io.* java.lang.* java.math.* java.nio.file.* java.text.* java.time.* java.time.format.* \
    java.time.temporal.* java.util.* java.util.concurrent.* java.util.concurrent.atomic.* java.util.function.* \
    java.util.regex.* java.util.stream.* java.net.URI java.net.URL java.nio.ByteBuffer java.security.MessageDigest \
    java.util.logging.Logger javax.swing.JOptionPane";

/// As `Class.getTypeName` gives it.
fn erased_name(program: &Program, ty: &Type) -> String {
    match ty {
        Type::Class(class, _) => program.class(*class).binary_name.clone(),
        Type::Array(element) => erased_name(program, element) + "[]",
        Type::Variable(id) => erased_name(program, &program.variable(*id).bounds[0]),
        _ => program.type_name(ty),
    }
}

fn describe_method(program: &Program, method: &Method) -> String {
    let is_new = method.kind == MethodKind::Constructor || method.name == "$new";
    let kinds = [("static", !method.has_this()), ("abstract", method.is_abstract), ("varargs", method.is_varargs)];
    let kind: Vec<_> = kinds.iter().filter(|kind| kind.1).map(|kind| kind.0).collect();
    let exact = |ty: &Type| if let Type::Variable(_) = ty { "?".to_owned() } else { erased_name(program, ty) };
    let parameters: Vec<_> = method.parameters.iter().map(|parameter| erased_name(program, &parameter.ty)).collect();
    let thrown: Vec<_> = method.throws.iter().map(exact).collect();
    let name = if is_new { "new" } else { &method.name };
    [name, &kind.join(" "), &exact(&method.result), &parameters.join(" "), &thrown.join(" ")].join(",")
}

/// A line for `Members.java`.
fn describe(program: &Program, class: &Class) -> String {
    let ancestors: Vec<_> = class.ancestors.iter().map(|&id| &*program.class(id).binary_name).collect();
    let kind = match class.kind {
        ClassKind::Interface => "interface",
        _ if class.is_final => "final",
        _ => "open",
    };
    let mut parts = vec![class.binary_name.clone(), kind.to_owned(), ancestors.join(" ")];
    for owner in class.ancestors.iter().map(|&id| program.class(id)) {
        let is_offered = |method: &&Method| match method.kind {
            MethodKind::Constructor => method.class == class.ancestors[0],
            kind => kind == MethodKind::Static || kind == MethodKind::Instance,
        };
        let methods = owner.methods.iter().map(|&id| program.method(id)).filter(is_offered);
        let methods = methods.map(|it| (describe_method(program, it), it.visibility));
        let nested = owner.nested.iter().map(|&id| program.class(id)).map(|it| (it.name.clone(), it.visibility));
        let all = methods.chain(nested).chain(owner.fields.iter().map(|it| (it.name.clone(), it.visibility)));
        parts.extend(all.filter(|it| it.1 != Visibility::Private).map(|it| it.0));
    }
    parts.join("\t") + "\n"
}

/// The lines of the list, and those that say what is declared wrongly.
fn compare_with(launcher: &str, list: &str) -> (Vec<String>, Vec<String>) {
    let program = Program::compile("");
    let is_named = |id: ClassId| {
        let class = program.class(id);
        !class.is_local && !class.name.contains(['$', '[']) && class.visibility != Visibility::Private
    };
    let named = program.classes().filter(|(id, _)| program.enclosing(*id).all(is_named));
    let mut classes: Vec<_> = named.map(|it| it.1).filter(|class| class.package.starts_with("java.")).collect();
    classes.sort_by_key(|class| (class.ancestors.len(), &class.binary_name));
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(list).with_extension("tsv");
    fs::write(&path, classes.iter().map(|class| describe(&program, class)).collect::<String>()).unwrap();
    let printed = super::java(launcher, "Members.java", path.to_str().into_iter().chain(KNOWN.split(' ')));
    printed.lines().map(str::to_owned).partition(|line| !line.starts_with('!'))
}

fn listed(list: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("library").join(list)).unwrap()
}

fn assert_listed(list: &str, lines: &[String]) {
    let (path, text) = (Path::new(env!("CARGO_TARGET_TMPDIR")).join(list), lines.join("\n") + "\n");
    fs::write(&path, &text).unwrap();
    assert!(text == listed(list), "copy {path:?} into the library");
}

#[needs(jdk)]
#[test]
fn the_library_declares_what_the_jdk_does_and_the_rest_is_listed() {
    let (lacking, wrong) = compare_with("java", "lacking.txt");
    assert_listed("lacking.txt", &lacking);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs the launcher of a later JDK in NEWER_JAVA"]
fn what_later_versions_add_is_listed() {
    let (old, launcher) = (listed("lacking.txt"), std::env::var("NEWER_JAVA").unwrap());
    let added = |line: &String| {
        let (owner, names) = line.split_once(':')?;
        let known = old.lines().find_map(|line| line.strip_prefix(owner)?.strip_prefix(':')).unwrap_or_default();
        let names: Vec<_> = names.split_whitespace().filter(|name| known.split(' ').all(|it| it != *name)).collect();
        (!names.is_empty()).then(|| format!("{owner}: {}", names.join(" ")))
    };
    assert_listed("newer.txt", &Vec::from_iter(compare_with(&launcher, "newer.txt").0.iter().filter_map(added)));
}
