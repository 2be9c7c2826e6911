//! Compares this crate with Java 17, in one launch of the JVM.

use partwise_java::{Machine, Outcome, Program, Stop};
use std::{fs, path::Path, process::Command};

pub struct Subject {
    /// Its package on the JVM.
    pub name: String,
    pub source: String,
    /// Expressions, each of which may follow some statements.
    pub calls: Vec<String>,
}

/// Compiles each package that it is given, and calls each method of its class `Calls` in a class loader of its own.
const DRIVER: &str = include_str!("Driver.java");
const CALLS_PER_CLASS: usize = 500;

fn escaped(text: &str) -> String {
    text.encode_utf16()
        .map(|unit| match unit {
            32..127 => char::from(unit as u8).to_string(),
            0xd800..0xe000 => "\\ufffd".to_owned(),
            _ => format!("\\u{unit:04x}"),
        })
        .collect()
}

pub fn evaluate(program: &Program, call: &str) -> String {
    let mut program = program.clone();
    let method = match program.add_expression(call, &[], None, None) {
        Ok(method) => method,
        Err(problem) => return format!("refused: {problem}"),
    };
    let (mut machine, ty) = (Machine::new(&program), &program.method(method).result);
    machine.budget.steps = 200_000_000;
    match machine.call(method, &[], &mut ()).and_then(|value| machine.display(value, ty)) {
        Ok(text) => escaped(&text),
        Err(stop @ Stop::Thrown(_)) => {
            let Outcome::Thrown { class, message } = machine.outcome(Err(stop), ty) else { unreachable!() };
            escaped(&format!("throws {}: {}", program.class(class).name, message.unwrap_or("null".to_owned())))
        }
        Err(Stop::Unsupported(problem)) => format!("refused: {problem}"),
        Err(stop) => format!("{stop:?}"),
    }
}

fn on_the_jvm(folder: &str, subjects: &[Subject]) -> Vec<String> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder);
    _ = fs::remove_dir_all(&folder);
    for Subject { name, source, calls } in subjects {
        let head = format!("package {name}; import java.util.*; import java.math.*; import java.util.regex.*;");
        let mut text = format!("{head} {}\n", source.replace("\npublic ", "\n"));
        for (index, call) in calls.iter().enumerate() {
            if index % CALLS_PER_CLASS == 0 {
                text += &format!("{}class Calls{} {{\n", if index > 0 { "}" } else { "" }, index / CALLS_PER_CLASS);
            }
            let (statements, value) =
                call.rsplit_once(";; ").map_or((String::new(), &**call), |(s, v)| (format!("{s};"), v));
            let statements = statements.replace("};;", "}").replace(";;", ";");
            text += &format!(
                "static Object call{index}() throws Throwable {{ {statements} return (Object) ({value}); }}\n"
            );
        }
        fs::create_dir_all(folder.join(name)).unwrap();
        fs::write(folder.join(name).join("Subject.java"), text + "}").unwrap();
    }
    fs::write(folder.join("Driver.java"), DRIVER).unwrap();
    let output = Command::new("java")
        .args([
            "-ea",
            "-XX:-ShowCodeDetailsInExceptionMessages",
            "-XX:-OmitStackTraceInFastThrow",
            "-XX:TieredStopAtLevel=1",
        ])
        .args([
            "-XX:+UseSerialGC",
            "-Duser.language=en",
            "-Duser.country=US",
            "Driver.java",
            &CALLS_PER_CLASS.to_string(),
        ])
        .args(subjects.iter().flat_map(|subject| [subject.name.clone(), subject.calls.len().to_string()]))
        .current_dir(&folder)
        .output()
        .expect("these tests need a Java 17 JDK on the PATH");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
}

pub fn compare(folder: &str, subjects: &[Subject]) {
    let mut expected = on_the_jvm(folder, subjects).into_iter();
    let (mut differences, mut count) = (Vec::new(), 0);
    for Subject { name, source, calls } in subjects {
        let program = Program::compile(&format!("package {name}; {source}"));
        for call in calls {
            let (ours, theirs) = (evaluate(&program, &call.replace(";;", ";")), expected.next().unwrap());
            // The JVM goes on to name modules and class loaders.
            let is_cast =
                ours.starts_with("throws ClassCastException") && theirs.starts_with("throws ClassCastException");
            if ours != theirs && !is_cast {
                differences.push(format!("{name}: {call}\n    here: {ours:.400}\n    Java: {theirs:.400}"));
            }
            count += 1;
        }
    }
    assert!(count > 0 && expected.next().is_none());
    assert!(
        differences.is_empty(),
        "{} of {count} differ\n{}",
        differences.len(),
        differences[..differences.len().min(40)].join("\n")
    );
    println!("{count} calls agree");
}
