//! Runs exported tests with javac, the real JUnit and JaCoCo, as Debian packages them.

use partwise_analysis::junit::{Export, Style};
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
    let verdicts = (0..exports.len()).map(report).collect();
    fs::remove_dir_all(root).unwrap();
    verdicts
}

fn read(report: &str) -> Verdicts {
    let mut verdicts = Verdicts::default();
    for line in report.lines() {
        match line.split('\t').collect::<Vec<_>>()[..] {
            ["branches", method, covered, all] => {
                verdicts.branches.push((method.into(), covered.parse().unwrap(), all.parse().unwrap()));
            }
            [verdict, name] => {
                let digits = name.trim_start_matches("test").split(|c: char| !c.is_ascii_digit()).next().unwrap();
                assert!(!digits.is_empty() || verdict == "passed", "{name} failed, and has no number");
                let number = digits.parse().unwrap_or_default();
                verdicts.tests.push((number, verdict == "passed"));
            }
            _ => panic!("unexpected line {line}"),
        }
    }
    verdicts.tests.sort_unstable();
    verdicts
}
