//! Runs test classes here and with the real JUnit, and expects the same names, order, verdicts, messages and lines.

mod lines;
mod suites;

use partwise_java::junit::Suite;
use partwise_java::{Machine, Origin, Program};
use partwise_needs::needs;
use std::io::Write;
use std::process::{Command, Stdio};
use std::{fs, path::Path};

const JARS: &str = "junit4 hamcrest assertj-core junit-jupiter-api junit-jupiter-engine junit-jupiter-params \
    junit-vintage-engine junit-platform-commons junit-platform-engine junit-platform-launcher opentest4j apiguardian-api \
    univocity-parsers";

/// Without the identity hash codes, which differ from run to run.
fn without_hashes(line: &str) -> String {
    line.split('@')
        .map(|part| part.trim_start_matches(|c| matches!(c, '0'..='9' | 'a'..='f')))
        .collect::<Vec<_>>()
        .join("@")
}

/// The classes that JUnit is asked to run, in the order of the text.
fn classes(program: &Program) -> Vec<&str> {
    let source = program.classes().map(|(_, class)| class).filter(|class| class.origin == Origin::Source);
    let mut classes: Vec<_> = source.filter(|class| !class.is_local && class.outer_slot.is_none()).collect();
    classes.sort_by_key(|class| class.span);
    classes.into_iter().map(|class| &*class.binary_name).collect()
}

#[needs(junit)]
#[test]
fn tests_end_as_with_the_real_junit() {
    let (home, built) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/junit"), concat!(env!("CARGO_TARGET_TMPDIR"), "/junit"));
    let paths: Vec<_> = fs::read_dir(home.join("programs")).unwrap().map(|entry| entry.unwrap().path()).collect();
    let sources: Vec<_> = paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    let programs: Vec<_> = sources.iter().map(|source| Program::compile(source)).collect();
    let jars = JARS.split(' ').map(|name| format!("/usr/share/java/{name}.jar")).collect::<Vec<_>>().join(":");
    _ = fs::remove_dir_all(built);
    let javac = Command::new("javac")
        .args(["-J-XX:TieredStopAtLevel=1", "-cp", &jars, "-d", built])
        .args(&paths)
        .output()
        .unwrap();
    assert!(javac.status.success(), "{}", String::from_utf8_lossy(&javac.stderr));
    let mut java = Command::new("java");
    java.args(["-ea", "-XX:TieredStopAtLevel=1", "-Duser.language=en", "-cp", &jars]).arg(home.join("Launch.java"));
    let mut java = java.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let requests: String =
        programs.iter().map(|program| format!("{built}/ {}\n", classes(program).join(" "))).collect();
    java.stdin.take().unwrap().write_all(requests.as_bytes()).unwrap();
    let output = format!("\n{}", String::from_utf8(java.wait_with_output().unwrap().stdout).unwrap());

    let reports: Vec<_> = output.split("\n# ").skip(1).collect();
    assert_eq!(reports.len(), programs.len());
    for ((source, program), report) in sources.iter().zip(&programs).zip(reports) {
        assert_eq!(program.mistakes(), []);
        let results = Suite::of(program).run(&mut Machine::new(program), &mut ());
        let here: Vec<_> = results.iter().map(|result| without_hashes(&lines::line(result, source))).collect();
        let real: Vec<_> = report.lines().skip(1).map(without_hashes).collect();
        here.iter().zip(&real).for_each(|(here, real)| assert_eq!(here, real));
        assert!(here.len() == real.len() && real.len() > 50, "{} tests here, and {} there", here.len(), real.len());
    }
}
