//! Runs the same calls here and on the real JVM, and expects the same values, exceptions and messages.

#[path = "support/lacking.rs"]
mod lacking;
mod support;

use partwise_java::Program;
use partwise_needs::needs;
use std::{fs, path::Path, process::Command};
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

/// What a program in `support` prints, when this launcher runs it.
fn java<'a>(launcher: &str, program: &str, arguments: impl IntoIterator<Item = &'a str>) -> String {
    let mut java = Command::new(launcher);
    java.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support")).args(["-XX:TieredStopAtLevel=1", program]);
    let output = java.args(arguments).output().expect("this needs a JDK");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[needs(jdk)]
#[test]
fn a_source_has_a_mistake_just_if_javac_refuses_it() {
    let (sources, verdicts) = (include_str!("verdicts.txt"), java("java", "Verdicts.java", ["../verdicts.txt"]));
    assert_eq!(sources.lines().count(), verdicts.lines().count());
    let differs = |(source, is_sound): (&str, &str)| {
        let mistakes = Program::compile(&format!("import java.util.*; {source}")).mistakes();
        (mistakes.is_empty().to_string() != is_sound).then(|| format!("{source}: {mistakes:?}\n"))
    };
    let wrong: String = sources.lines().zip(verdicts.lines()).filter_map(differs).collect();
    assert!(wrong.is_empty(), "{wrong}");
}
