//! `random` and `compare`, as a grader's script uses them.

mod common;

use common::{Run, partwise};
use serde_json::Value;
use std::fs;
use std::path::Path;

fn on_java(source: &str, options: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Subject.java"), source).unwrap();
    partwise(folder.path(), &[&["random", "Subject.java"], options].concat())
}

#[test]
fn each_strategy_runs_as_many_tests_as_asked_and_a_failure_is_a_no() {
    for strategy in ["uniform", "typed", "feedback"] {
        for (check, status) in [("a == a", 0), ("a >= 0", 1)] {
            let source = format!("class Subject {{ static int f(int a, String s) {{ assert {check}; return a; }} }}");
            let ran = on_java(&source, &["--strategy", strategy, "--tests", "80", "--seed", "2", "--format", "json"]);
            let report: Value = serde_json::from_str(&ran.out).unwrap();
            assert_eq!((ran.status, report["tests"].as_array().unwrap().len()), (status, 80), "{strategy}");
            if status == 1 {
                assert_eq!(report["failures"][0]["contract"], "assert");
                assert!(report["failures"][0]["code"].as_str().unwrap().starts_with("Subject.f(-1, "));
            }
        }
    }
}

#[test]
fn options_choose_ranges_and_contracts() {
    let source = "class Subject { int n; void add(int k) { n += k; } boolean isValid() { return n >= 0; } }";
    let status =
        |options: &[&str]| on_java(source, &[&["--strategy", "uniform", "--tests", "50"], options].concat()).status;
    assert_eq!(status(&[]), 0);
    assert_eq!(status(&["--contract", "isValid"]), 1);
    assert_eq!(status(&["--contract", "isValid", "--range", "k=0..9"]), 0);
    assert_eq!(
        [status(&["--range", "k=9..0"]), status(&["--class", "Subjet"]), status(&["--contract", "add"])],
        [2; 3]
    );
    for range in ["k=a..z", "k=3000000000..4000000000", "j=1..2"] {
        assert_eq!([status(&["--range", range]), on_java(source, &["--range", range]).status], [2; 2], "{range}");
    }
}

#[test]
fn broken_code_is_bad_input_and_unsupported_code_is_left_out() {
    let broken = on_java("class Subject {\n  int a() { return 1; }\n  int b() { return 2 }\n}", &[]);
    assert!(broken.status == 2 && broken.err.contains("Subject.java:3:"), "{}", broken.err);
    let partly = on_java(
        "class Subject { int a() { return 1; } Object b() { return Thread.currentThread(); } }",
        &["--tests", "9"],
    );
    assert!(partly.out.starts_with("One method was not tested."), "{}", partly.out);
    assert!(partly.status == 1 && partly.err.contains("b() is not tested"), "{}", partly.err);
}

#[test]
fn the_comparison_has_the_same_figures_in_every_format() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let compare = |options: &[&str]| partwise(&examples, &[&["compare", "equilateral.toml"], options].concat()).out;
    let report: Value = serde_json::from_str(&compare(&["--format", "json"])).unwrap();
    let spread = &report["suites"][0]["random"]["uniform"]["mutants"]["spread"];
    let [least, lower, median, upper, greatest] =
        ["least", "lower", "median", "upper", "greatest"].map(|key| &spread[key]);
    let reachable = &report["reachable"]["mutants"];
    let line = format!("uniform,3,mutants,{reachable},100,{least},{lower},{median},{upper},{greatest}\n");
    assert!(compare(&["--format", "csv"]).contains(&line));
    assert!(compare(&[]).contains(&format!("{median} ({least}–{greatest})")));
    assert!(compare(&["--format", "svg", "--measure", "edges"]).contains("Edges covered"));
}
