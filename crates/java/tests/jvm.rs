//! Runs the same calls here and on the real JVM, and expects the same values, exceptions and messages.

mod support;

use partwise_java::{Class, Program, Visibility};
use partwise_needs::needs;
use std::{collections::BTreeMap, fs, path::Path, process::Command};
use support::{Subject, compare};

/// Each file in `programs` is a source, whose `//> call` lines are its calls.
fn programs(is_wanted: impl Fn(&str) -> bool) -> Vec<Subject> {
    let mut subjects = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs")).unwrap() {
        let path = entry.unwrap().path();
        let source = fs::read_to_string(&path).unwrap();
        let calls = source.lines().filter_map(|line| line.trim().strip_prefix("//> ")).map(str::to_owned).collect();
        subjects.push(Subject { name: path.file_stem().unwrap().to_string_lossy().into_owned(), source, calls });
    }
    subjects.retain(|subject| is_wanted(&subject.name));
    subjects
}

#[needs(jdk)]
#[test]
fn programs_behave_as_on_the_jvm() {
    // To try one program alone, name it in this variable.
    let only = std::env::var("PROGRAM").ok();
    let is_wanted = |name: &str| only.as_ref().map_or(name != "mathematics", |only| name == only);
    compare(only.as_deref().unwrap_or("programs"), &programs(is_wanted));
}

#[needs(jdk)]
#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "needs the JVM for x86-64, whose Math it is compared with")]
fn mathematics_is_as_on_the_jvm() {
    compare("mathematics", &programs(|name| name == "mathematics"));
}

/// What a program in `support` prints.
fn java<'a>(program: &str, arguments: impl IntoIterator<Item = &'a str>) -> String {
    let mut java = Command::new("java");
    java.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support")).args(["-XX:TieredStopAtLevel=1", program]);
    let output = java.args(arguments).output().expect("this needs a JDK");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[needs(jdk)]
#[test]
fn a_source_has_a_mistake_just_if_javac_refuses_it() {
    let (sources, verdicts) = (include_str!("verdicts.txt"), java("Verdicts.java", ["../verdicts.txt"]));
    assert_eq!(sources.lines().count(), verdicts.lines().count());
    let differs = |(source, is_sound): (&str, &str)| {
        let mistakes = Program::compile(&format!("import java.util.*; {source}")).mistakes();
        (mistakes.is_empty().to_string() != is_sound).then(|| format!("{source}: {mistakes:?}\n"))
    };
    let wrong: String = sources.lines().zip(verdicts.lines()).filter_map(differs).collect();
    assert!(wrong.is_empty(), "{wrong}");
}

/// By this list a name that is not supported is told from one that is misspelt.
#[needs(jdk)]
#[test]
fn the_members_that_the_library_lacks_are_listed() {
    let program = Program::compile("");
    let is_named = |class: &Class| !class.is_local && !class.name.contains(['$', '[']) && !class.package.is_empty();
    let mut classes: Vec<_> = program.classes().map(|it| it.1).filter(|class| is_named(class)).collect();
    classes.retain(|class| class.outer.is_none_or(|outer| is_named(program.class(outer))));
    classes.sort_by_key(|class| (class.ancestors.len(), &class.binary_name));
    let offered = java("Members.java", classes.iter().map(|class| &*class.binary_name));
    let mut lacking = BTreeMap::<&str, Vec<&str>>::new();
    for (class, names) in classes.iter().zip(offered.lines()) {
        let mut known = Vec::new();
        for owner in class.ancestors.iter().map(|&id| program.class(id)) {
            let methods = owner.methods.iter().map(|&id| program.method(id)).map(|it| (&it.name, it.visibility));
            let nested = owner.nested.iter().map(|&id| program.class(id)).map(|it| (&it.name, it.visibility));
            let all = methods.chain(nested).chain(owner.fields.iter().map(|it| (&it.name, it.visibility)));
            known.extend(all.filter(|it| it.1 != Visibility::Private).map(|it| &**it.0));
            known.extend(lacking.get(&*owner.binary_name).into_iter().flatten());
        }
        lacking.insert(&class.binary_name, names.split_whitespace().filter(|name| !known.contains(name)).collect());
    }
    lacking.retain(|_, names| !names.is_empty());
    let list: String = lacking.iter().map(|(class, names)| format!("{class}: {}\n", names.join(" "))).collect();
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("lacking.txt");
    fs::write(&path, &list).unwrap();
    let listed = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/library/lacking.txt")).unwrap();
    assert!(list == listed, "copy {path:?} into the library");
}
