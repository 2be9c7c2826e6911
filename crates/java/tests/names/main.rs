//! Names mean what they mean to javac: the same result where it accepts a line, and a mistake where it refuses one.

mod programs;

use partwise_java::{Datum, Machine, Outcome, Program};
use partwise_needs::needs;
use std::{collections::BTreeSet, fs, path::Path, process::Command};

const PROGRAMS: usize = 12;

fn substitute(line: &mut String) {
    *line = line.split_once("//").map_or(&**line, |(_, substitute)| substitute).to_owned();
}

/// The program, and the lines of its mistakes.
fn compile(lines: &[String], asks: bool) -> (Program, BTreeSet<usize>) {
    let mut lines = lines.to_vec();
    lines.iter_mut().filter(|line| line.starts_with("/*?") && !asks).for_each(substitute);
    let source = lines.join("\n");
    let program = Program::compile(&source);
    let mistakes = program.mistakes().into_iter().map(|it| it.place.span.unwrap().line_column(&source).0 - 1).collect();
    (program, mistakes)
}

fn on_the_jvm(folder: &Path, programs: &[Vec<String>]) -> String {
    _ = fs::remove_dir_all(folder);
    fs::create_dir_all(folder).unwrap();
    for (number, lines) in programs.iter().enumerate() {
        fs::write(folder.join(format!("{number}.txt")), lines.join("\n")).unwrap();
    }
    let mut java = Command::new("java");
    java.args([
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/names/Sieve.java"),
    ]);
    let output = java.arg(programs.len().to_string()).current_dir(folder).output().expect("this needs a JDK");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// `PARTWISE_SEED` tries other programs.
#[needs(jdk)]
#[test]
fn random_programs_are_read_as_javac_reads_them() {
    let rng = &mut fastrand::Rng::with_seed(std::env::var("PARTWISE_SEED").map_or(1, |seed| seed.parse().unwrap()));
    let programs: Vec<_> = (0..PROGRAMS).map(|number| programs::program(rng, number)).collect();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("names");
    let report = on_the_jvm(&folder, &programs);
    let (mut wrong, mut results, mut refusals) = (Vec::new(), 0, 0);
    for (number, mut lines) in programs.into_iter().enumerate() {
        let said = |kind: &str| {
            let prefix = format!("{kind} {number} ");
            report.lines().filter_map(move |line| line.strip_prefix(&prefix)?.split_once(' '))
        };
        let refused = |round: usize| -> BTreeSet<usize> {
            said("refused").filter(|it| it.0 == round.to_string()).map(|it| it.1.parse().unwrap()).collect()
        };
        let mut complain = |line: usize, what: &str, lines: &[String]| {
            wrong.push(format!("{number}.txt:{}: {what}: {}", line + 1, lines[line].split("//").next().unwrap()));
        };
        // One bad declaration can spoil others, so these are compared a round at a time.
        for refused in (1..=40).map(refused).filter(|refused| !refused.is_empty()) {
            if compile(&lines, false).1.is_empty() {
                refused.iter().for_each(|&line| complain(line, "accepted", &lines));
            }
            refused.iter().for_each(|&line| substitute(&mut lines[line]));
        }
        let (ours, theirs) = (compile(&lines, true).1, refused(0));
        theirs.difference(&ours).for_each(|&line| complain(line, "accepted", &lines));
        ours.difference(&theirs).for_each(|&line| complain(line, "refused", &lines));
        theirs.iter().for_each(|&line| substitute(&mut lines[line]));
        refusals += theirs.len();
        let mut program = compile(&lines, true).0;
        for (class, expected) in said("result") {
            let Ok(call) = program.add_expression(&format!("new {class}().all()"), &[], None, None) else { continue };
            let Outcome::Value(Datum::String(units)) = Machine::new(&program).run(call, &[]) else { panic!("{class}") };
            for (ours, theirs) in String::from_utf16_lossy(&units).split_whitespace().zip(expected.split_whitespace()) {
                let (line, value) = theirs.split_once('=').unwrap();
                results += usize::from(value != "-");
                if ours != theirs && value != "?" {
                    complain(line.parse().unwrap(), &format!("{ours}, not {theirs}"), &lines);
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{} differ in {folder:?}\n{}", wrong.len(), wrong[..wrong.len().min(30)].join("\n"));
    assert!(results > 200 && refusals > 200, "{results} results, {refusals} refusals");
    println!("{results} results and {refusals} refusals agree");
}
