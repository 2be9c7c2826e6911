//! Runs exported tests with javac, the real JUnit and JaCoCo, as Debian packages them.

use partwise_analysis::junit::{Export, File, Style};
use partwise_java::junit::{Status, Suite};
use partwise_java::{MAX_SOURCE_LENGTH, Machine, Program};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

const JARS: &str = "junit4 hamcrest junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons \
    junit-platform-engine junit-platform-launcher opentest4j apiguardian-api univocity-parsers org.jacoco.core asm-all \
    assertj-core";

#[derive(Debug, Default)]
pub struct Verdicts {
    /// The number of each test that ran, from 1 and in order, and whether it passed. One without a number has 0.
    pub tests: Vec<(usize, bool)>,
    /// For each method, its name and JaCoCo's counts of covered and of all branches.
    pub branches: Vec<(String, usize, usize)>,
}

/// A test that calls this is marked `#[needs(junit)]`.
pub fn run_junit(exports: &[(Export, Style)]) -> Vec<Verdicts> {
    static RUNS: AtomicU32 = AtomicU32::new(0);
    let jars: Vec<_> = JARS.split(' ').map(|name| format!("/usr/share/java/{name}.jar")).collect();
    let run = format!("jvm-{}-{}", std::process::id(), RUNS.fetch_add(1, Ordering::Relaxed));
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(run);
    let mut java = Command::new("java");
    java.args(["-XX:TieredStopAtLevel=1", "-cp", &jars.join(":")]);
    // As unlike the interpreter as a platform gets.
    java.args(["-Duser.language=tr", "-Duser.country=TR", "-Dfile.encoding=Cp1252", "-Dline.separator=\r\n"]);
    java.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/jvm/Driver.java"));
    for (index, (export, style)) in exports.iter().enumerate() {
        let folder = root.join(index.to_string());
        for file in export.sources.iter().chain([&export.test]) {
            fs::create_dir_all(folder.join(&file.name).parent().unwrap()).unwrap();
            fs::write(folder.join(&file.name), &file.text).unwrap();
        }
        java.arg(folder).arg(if *style == Style::Four { "4" } else { "5" }).arg(&export.test.name);
    }
    let output = java.output().expect("this needs a JDK");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report = |index: usize| read(&fs::read_to_string(root.join(index.to_string()).join("report.txt")).unwrap());
    let verdicts: Vec<_> = (0..exports.len()).map(report).collect();
    let fitting = exports.iter().zip(&verdicts).filter(|((export, _), _)| export.test.text.len() < MAX_SOURCE_LENGTH);
    fitting.for_each(|((export, _), verdicts)| runs_alike_here(export, verdicts));
    fs::remove_dir_all(root).unwrap();
    verdicts
}

/// An export also runs in the interpreter, unchanged and with JUnit's verdicts.
fn runs_alike_here(export: &Export, verdicts: &Verdicts) {
    let marked = |file: &File| format!("// File: {}\n{}\n", file.name.rsplit('/').next().unwrap(), file.text);
    let source: String = export.sources.iter().map(marked).collect();
    let program = Program::compile(&source).with_tests(source.len() + 1, &marked(&export.test));
    let mut machine = Machine::new(&program);
    machine.budget.steps *= 10;
    let mut results = Suite::of(&program).run(&mut machine, &mut ());
    results.retain(|result| result.verdict.status != Status::Skipped);
    results.sort_by_key(|result| number(&result.name));
    assert_eq!(results.len(), verdicts.tests.len(), "{:?} in\n{}", program.diagnostics(), export.test.text);
    for (result, &(_, has_passed)) in results.iter().zip(&verdicts.tests) {
        let expected = if has_passed { &[Status::Passed][..] } else { &[Status::Failed, Status::DidNotFinish] };
        assert!(
            expected.contains(&result.verdict.status),
            "{} {:?} in\n{}",
            result.name,
            result.verdict,
            export.test.text
        );
    }
}

fn number(test: &str) -> usize {
    let digits = test.trim_start_matches("test").split(|c: char| !c.is_ascii_digit()).next().unwrap();
    digits.parse().unwrap_or_default()
}

fn read(report: &str) -> Verdicts {
    let mut verdicts = Verdicts::default();
    for line in report.lines() {
        match line.split('\t').collect::<Vec<_>>()[..] {
            ["branches", method, covered, all] => {
                verdicts.branches.push((method.into(), covered.parse().unwrap(), all.parse().unwrap()));
            }
            [verdict, name] => verdicts.tests.push((number(name), verdict == "passed")),
            _ => panic!("unexpected line {line}"),
        }
    }
    verdicts.tests.sort_unstable();
    verdicts
}
