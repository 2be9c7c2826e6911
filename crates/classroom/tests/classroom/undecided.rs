//! Exercises and answers whose model has a combination that is undecided.

use partwise_classroom::exercise::{Answer, PreparedExercise};
use partwise_classroom::grade::Grader;
use partwise_classroom::sheet::{HandIn, Marker};
use partwise_document::{Criterion, Document, Exercise, ExerciseKind, Selection};
use partwise_formats::toml;

fn lock() -> Document {
    toml::read(include_str!("../../../cli/tests/verdicts/lock.toml")).unwrap()
}

#[test]
fn an_exercise_has_no_solution_while_a_combination_is_undecided() {
    let mut document = Document { exercise: Some(Exercise::new(ExerciseKind::Count)), ..lock() };
    assert!(PreparedExercise::new(&document).unwrap().solution().unwrap_err().to_string().starts_with("Undecided"));
    document.models[0].forbid(&[(0, 0)]);
    assert!(PreparedExercise::new(&document).unwrap().solution().is_ok());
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

#[test]
fn a_mark_that_hangs_on_it_is_left_to_the_lecturer() {
    let marker = Marker::new(&Document { exercise: Some(Exercise::new(ExerciseKind::Suite)), ..lock() }).unwrap();
    let mark =
        marker.mark(&HandIn { answers: vec![Some(Answer::Text("A2 B1".into()))], ..HandIn::default() }).remove(0);
    assert!(mark.is_open && mark.reasons[0].to_string().starts_with("Undecided"), "{mark:?}");
}
