//! `run`, as a grader's script uses it.

mod common;

use common::{Run, partwise};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

fn run(arguments: &[&str]) -> Run {
    partwise(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples"), &[&["run"], arguments].concat())
}

#[test]
fn json_has_the_lectures_figures() {
    let ran = run(&["normal-distribution.toml", "--call", "cndf(-0.5)", "--format", "json"]);
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    let figures = |key: &str| json!(["covered", "total", "infeasible"].map(|part| &report["coverage"][key][part]));
    assert_eq!(["statement", "edge", "path"].map(figures), [json!([9, 9, 0]), json!([8, 10, 0]), json!([1, 4, 2])]);
    for key in ["decision", "condition", "mcdc", "edge_pair", "prime_path", "def_use"] {
        assert!(report["coverage"][key]["total"].as_u64().unwrap() > 0, "{key}");
    }
    assert!(report["mutants"]["killed"].as_u64().unwrap() < report["mutants"]["total"].as_u64().unwrap());
    assert_eq!((ran.status, &report["tests"][0]["status"]), (0, &json!("passed")));
}

#[test]
fn a_failing_test_is_a_no() {
    assert_eq!(run(&["triangle-overflow.toml", "--criterion", "bcc"]).status, 0);
    let ran = run(&["triangle-overflow.toml"]);
    assert_eq!(ran.status, 1);
    assert!(ran.out.contains("false, expected true"), "{}", ran.out);
}

#[test]
fn bad_input_is_reported_at_its_place() {
    let ran = run(&["maximum.toml", "--call", "max(1, x)"]);
    assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains("--call:1:8"), "{}", ran.err);
    let ran = run(&["ten-switches.toml"]);
    assert!(ran.status == 2 && ran.err.contains("no code"), "{}", ran.err);
}

#[test]
fn an_export_never_overwrites_the_users_source() {
    let folder = tempfile::tempdir().unwrap();
    let (source, into) = (folder.path().join("Maximum.java"), folder.path().to_str().unwrap());
    run(&["maximum.toml", "--format", "junit4", "--into", into]);
    assert!(fs::read_to_string(folder.path().join("MaximumTest.java")).unwrap().contains("Maximum.max(1, 0)"));
    assert!(fs::read_to_string(&source).unwrap().starts_with("public class Maximum"));
    fs::write(&source, "mine").unwrap();
    run(&["maximum.toml", "--format", "junit", "--into", into]);
    assert_eq!(fs::read_to_string(&source).unwrap(), "mine");
}
