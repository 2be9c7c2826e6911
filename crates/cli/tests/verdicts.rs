//! Models as students write them: nothing is dropped without a proof, and every command agrees.

mod common;

use common::{Run, partwise};
use serde_json::{Value, json};
use std::fs;
use std::path::PathBuf;

fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/verdicts")
}

fn run(command: &str) -> Run {
    partwise(&folder(), &command.split(' ').collect::<Vec<_>>())
}

fn json(command: &str) -> Value {
    serde_json::from_str(&run(&format!("{command} --format json")).out).unwrap()
}

/// Runs a command on a changed copy of `lock.toml`, beside an answer.
fn on_lock(added: &str, answer: &str, command: &str) -> Run {
    let (place, text) = (tempfile::tempdir().unwrap(), fs::read_to_string(folder().join("lock.toml")).unwrap());
    fs::write(place.path().join("lock.toml"), text.replace("\n[[models]]\n", &format!("\n{added}\n"))).unwrap();
    fs::write(place.path().join("answer.txt"), answer).unwrap();
    partwise(place.path(), &command.split(' ').collect::<Vec<_>>())
}

#[test]
fn every_row_has_plain_values_or_is_proved_to_have_none() {
    let models = "account average bmi bowling card check-silent email fullname money money-large names pangram parse password \
        password-counts receiver stack strip sum-overflow treeset word-count words";
    for name in models.split_whitespace() {
        let generated = run(&format!("generate {name}.toml --criterion acoc --values"));
        assert_eq!((generated.status, generated.err.as_str()), (0, ""), "{name}");
        for odd in ["\t\n", "\\u", "MAX_VALUE", "INFINITY", "NaN", "E-", "-214748"] {
            assert!(!generated.out.contains(odd), "{name}: {}", generated.out);
        }
    }
}

#[test]
fn blocks_that_need_long_inputs_are_kept() {
    for name in [
        "card",
        "check-silent",
        "parse",
        "sum-overflow",
        "treeset",
        "word-count",
        "words",
        "password-counts",
        "receiver",
    ] {
        let checked = json(&format!("check {name}.toml"));
        let mut characteristics = checked["characteristics"].as_array().unwrap().iter();
        assert!(characteristics.all(|each| each["empty"] == json!([])) && checked["undecided"] == json!([]), "{name}");
    }
    assert!(run("generate card-own-values.toml --values").out.contains("sixteen\t\"1234 5678 9012 3456\""));
    assert!(run("check gap-marks.toml").out.contains("{10, 10, 10, 10, 10, 10, 10, 10, 10, 10} is in no block"));
    assert!(run("generate bowling.toml --values").out.contains("yes\tnew int[20]"));
}

#[test]
fn right_answers_pass_and_wrong_ones_fail() {
    let status = |command| run(command).status;
    assert_eq!(status("grade card.toml card-right.txt --criterion ecc"), 0);
    assert_eq!(status("grade card.toml card-wrong.txt --criterion ecc"), 1);
    assert_eq!(status("grade money.toml money.txt"), 0);
}

#[test]
fn advice_reaches_what_needs_a_long_input_or_an_object() {
    let mutants = json("run password-run.toml")["mutants"]["list"].clone();
    let undecided = mutants
        .as_array()
        .unwrap()
        .iter()
        .filter(|mutant| ["bounded", "unknown"].map(Value::from).contains(&mutant["finding"]["verdict"]));
    assert!(undecided.count() <= 8);
    assert!(run("run equals.toml").out.contains("new P(0, 0).f(new P(0, 0))"));
}

#[test]
fn what_is_undecided_is_kept_apart_and_the_printed_rule_settles_it() {
    let undecided = &json("check lock.toml")["undecided"];
    assert_eq!(
        *undecided,
        json!([{ "blocks": { "Opens": "true" }, "rule": "[Opens] <> \"true\";", "verdict": "unknown" }])
    );
    let generated = run("generate lock.toml --criterion ecc");
    assert_eq!(generated.out, "Opens\tQuietly\nfalse\ttrue\nfalse\tfalse\ntrue\ttrue\n");
    assert!(generated.err.contains("Test 3 is undecided"), "{}", generated.err);
    let ruled = on_lock(
        &format!("[[models]]\nconstraints = '{}'", undecided[0]["rule"].as_str().unwrap()),
        "",
        "count lock.toml",
    );
    assert_eq!(ruled.out, "2\n");
    assert!(!ruled.err.contains("ndecided"), "{}", ruled.err);
}

#[test]
fn any_input_in_the_document_settles_it() {
    for added in ["[[models]]\nwitnesses = [{ key = '918273645' }]", "calls = ['opens(918273645, true)']\n[[models]]"] {
        let generated = on_lock(added, "", "generate lock.toml --criterion acoc --values");
        assert_eq!((generated.out.matches("918273645").count(), generated.err.as_str()), (2, ""), "{added}");
    }
}

#[test]
fn an_answer_passes_with_or_without_what_is_undecided() {
    let graded = |answer| on_lock("[[models]]", answer, "grade lock.toml answer.txt --criterion ecc");
    let (without, with) = (graded("A2 B1\nA2 B2\n"), graded("A2 B1\nA1 B2\n"));
    assert!(without.status == 0 && without.out.contains("lacks A1, which is undecided"), "{}", without.out);
    assert!(with.status == 0 && with.out.contains("Row 2: No input is known"), "{}", with.out);
    let vouched = graded("Opens\tQuietly\tkey\tquietly\ntrue\ttrue\t918273645\ttrue\nfalse\tfalse\t1\tfalse\n");
    assert_eq!((vouched.status, vouched.out.as_str()), (0, "This suite meets ECC.\n"));
}
