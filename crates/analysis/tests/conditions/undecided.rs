//! Settling what is undecided, and the calls that rows keep.

use super::compiled;
use partwise_document::{Criterion, Document, Exercise, ExerciseKind, Selection};
use partwise_engine::{
    class::{exercise::Posed, grade::Grader},
    meaning::{Edit, RowValues, THOROUGH, Task},
};

fn lock() -> Document {
    Document::from_toml(include_str!("../../../cli/tests/verdicts/lock.toml")).unwrap()
}

#[test]
fn a_given_input_is_kept_only_if_it_is_in_the_blocks() {
    let task = Task::new(&lock(), 0);
    let given = |key: &str| compiled(&task).witness(&task, &[(0, 0)], &[key.into(), String::new()], THOROUGH);
    assert_eq!(given("918273645"), Ok(Edit::AddWitness(vec![("key".into(), "918273645L".into())])));
    assert!(given("5").unwrap_err().to_string().contains("no input was found that has Opens"));
    assert!(given("five").is_err());
}

#[test]
fn an_exercise_has_no_solution_while_a_combination_is_undecided() {
    let mut document = Document { exercise: Some(Exercise::new(ExerciseKind::Count)), ..lock() };
    assert!(Posed::new(&document).unwrap().solution().unwrap_err().to_string().starts_with("Undecided"));
    document.models[0].forbid(&[(0, 0)]);
    assert!(Posed::new(&document).unwrap().solution().is_ok());
}

#[test]
fn a_row_keeps_the_call_that_has_an_expected_result_when_the_code_changes() {
    let call_of_row = |pattern: &str, expected: &str| {
        let text = format!(
            "function = 'valid'\nsource = 'static boolean valid(String s) {{ return s.matches(\"{pattern}\"); }}'\n{expected}\n\
             [[models]]\ncharacteristics = [{{ name = 'Parts', when = 's.split(\"@\").length == 2' }}]"
        );
        match compiled(&Task::new(&Document::from_toml(&text).unwrap(), 0)).values(&[0], false, THOROUGH) {
            RowValues::Found { java, call, .. } => (java.concat(), call),
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(call_of_row("x+@y+", ""), call_of_row("[0-9]+@mail", ""));
    let expected = "[expected]\n'valid(\"nothing\")' = 'false'\n'valid( \"ann@home\" )' = 'true'";
    assert_eq!(call_of_row("[a-z]+@.*", expected), ("\"ann@home\"".into(), Some("valid( \"ann@home\" )".into())));
}

#[test]
fn base_choice_needs_an_undecided_variation_or_its_revision() {
    let mut document = lock();
    // The base is closed and quiet. A lock that is open and quiet is undecided, but the key opens it loudly.
    document.models[0].characteristics[0].when = "quietly ? opens(key, true) : key == 7".into();
    document.models[0].add_base(&[1, 0]);
    let mut grader = Grader::new(&document, &Selection { criterion: Criterion::Bcc, ..Selection::default() }).unwrap();
    let mut passes = |answer: &str| grader.grade(answer, '~').unwrap().satisfied;
    assert_eq!(["", "A1 B1", "A1 B2"].map(|last| passes(&format!("A2 B1\nA2 B2\n{last}"))), [false, true, true]);
}
