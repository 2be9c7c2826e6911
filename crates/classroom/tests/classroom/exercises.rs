//! Every built-in exercise can be solved, and a wrong answer to it fails with a reason.

use partwise_classroom::exercise::{Answer, Drawn, PreparedExercise, draw};
use partwise_document::{Block, Document, ExerciseKind as Kind};
use partwise_formats::{course, toml};

/// A near miss, made from the solution.
fn spoilt(kind: Kind, solution: &Answer, start: &Answer) -> Answer {
    match (kind, solution.clone()) {
        (Kind::Count | Kind::Requirements, Answer::Text(count)) => {
            Answer::Text((count.parse::<u64>().unwrap() + 1).to_string())
        }
        (Kind::Junit, Answer::Text(class)) => Answer::Text(class.replacen("@Test", "", 1)),
        (_, Answer::Table(rules)) => Answer::Table(rules[1..].to_vec()),
        (_, Answer::Design(all, tests)) => Answer::Design(all, tests[1..].to_vec()),
        (_, Answer::Text(lines)) => Answer::Text(lines.lines().skip(1).collect::<Vec<_>>().join("\n")),
        (_, Answer::Inputs(values)) => Answer::Inputs(
            values.iter().map(|value| if value.contains("List") { "[1, 2]" } else { "30" }.into()).collect(),
        ),
        (_, Answer::Marks(marked)) => Answer::Marks(marked[1..].to_vec()),
        (Kind::Model, Answer::Blocks(mut all)) => {
            all.truncate(1);
            all[0].blocks.truncate(1);
            all[0].blocks.push(Block { when: "otherwise".into(), ..Block::default() });
            Answer::Blocks(all)
        }
        _ => start.clone(),
    }
}

fn solve_and_fail(name: &str, document: &Document) -> Answer {
    let prepared = PreparedExercise::new(document).unwrap();
    let solution = prepared.solution().unwrap_or_else(|error| panic!("{name}: {error}"));
    assert!(prepared.mark(&solution).unwrap().passed, "{name}");
    let start = prepared.question().unwrap().start;
    let wrong = prepared.mark(&spoilt(document.exercise.as_ref().unwrap().kind, &solution, &start)).unwrap();
    assert!(!wrong.passed && !wrong.reasons.is_empty(), "{name}: {wrong:?}");
    assert!(!prepared.mark(&start).unwrap().passed, "{name}");
    solution
}

fn marked(name: &str, answer: Answer) -> String {
    let marking = PreparedExercise::new(&course::open(name).unwrap()).unwrap().mark(&answer).unwrap();
    let said = marking.reasons.iter().map(ToString::to_string).chain(marking.problems.iter().map(ToString::to_string));
    if marking.passed { "passed".into() } else { said.collect::<Vec<_>>().join(" ") }
}

#[test]
fn the_course_is_solved_and_failed_in_any_spelling() {
    let mut kinds = Vec::new();
    for name in course::names() {
        let mut document = course::open(name).unwrap();
        assert_eq!(toml::read(&toml::write(&document)).unwrap(), document);
        for model in &mut document.models {
            for (column, block) in model.cells().collect::<Vec<_>>() {
                model.rename_characteristic(column, &format!("Признак {column}")).unwrap();
                if model.characteristics[column].when.is_empty() {
                    model.rename_block(column, block.into(), &format!("блок {block}")).unwrap();
                }
            }
        }
        solve_and_fail(name, &document);
        kinds.push(document.exercise.unwrap().kind);
    }
    assert!(kinds.len() >= 24 && Kind::ALL.iter().all(|kind| kinds.contains(kind)));
    assert_eq!(course::all().len(), kinds.len() + 1, "every file but the pool is in the index");
}

#[test]
fn counts_are_those_of_the_explanations() {
    let counts = [
        ("coffee-all", 24),
        ("coffee-two-bases", 11),
        ("trips-count", 12),
        ("printer-pairs", 16),
        ("four-switches", 5),
        ("sum-signs", 13),
    ];
    for (name, count) in counts {
        assert_eq!(marked(name, Answer::Text(format!(" {count} "))), "passed", "{name}");
    }
}

#[test]
fn wrong_answers_get_a_reason_and_a_counterexample() {
    let text = |text: &str| Answer::Text(text.into());
    let values = |values: [&str; 2]| Answer::Inputs(values.map(String::from).into());
    let fines = |tests: &[(&str, &str)]| {
        let model = course::open("late-fine").unwrap().models.remove(1).characteristics;
        Answer::Design(model, tests.iter().map(|&(call, result)| (call.into(), result.into())).collect())
    };
    let junit = |body: &str| {
        let imports = "import static org.junit.Assert.*; import org.junit.Test;";
        Answer::Text(format!("{imports} public class RingTest {{ @Test public void one() {{ {body} }} }}"))
    };
    let repair = |conditions: [&str; 3]| {
        let mut all = course::open("exam-marks").unwrap().models.remove(0).characteristics;
        all[0].blocks.iter_mut().zip(conditions).for_each(|(block, when)| block.when = when.into());
        Answer::Blocks(all)
    };
    for (name, answer, said) in [
        ("trips-count", text("18"), "if every combination were feasible. A1 B3 C1 is infeasible"),
        ("coffee-two-bases", text("12"), "leads to A3 B2 C1"),
        ("four-switches", text("4"), "no suite reaches it"),
        ("coffee-all", text("2.4"), "Type a whole number"),
        ("ticket-ages", Answer::Inputs(vec!["18".into()]), "age = 18 is only in A2 (adult)"),
        ("ticket-ages", Answer::Inputs(vec!["-4".into()]), "outside the model"),
        ("both-orders", Answer::Inputs(vec!["[7, 7, 7]".into()]), "passed"),
        ("exam-marks", repair(["points <= 50", "points > 50 && points <= 80", "otherwise"]), "passed"),
        (
            "exam-marks",
            repair(["points < 50", "points > 50 && points < 80", "points >= 80"]),
            "points = 50 is in no block",
        ),
        (
            "exam-marks",
            repair(["points < 10", "points >= 10 && points < 80", "otherwise"]),
            "points = 10 was in A1 (fail)",
        ),
        ("leap-years", Answer::Marks(vec![vec![(0, 0), (1, 0), (2, 0)]]), "year = 400 is such an input"),
        ("trips-revise", Answer::Row(vec![2, 0, 0]), "Moving 1 is enough"),
        ("trips-revise", Answer::Row(vec![0, 0, 1]), "that block must stay"),
        ("printer-complete", text("glossy, draft, both\nglossy, normal, both\nglossy, fine, one"), "passed"),
        ("printer-complete", text("A2 B1 C2\nA2 B2 C2\nA2 B3 C1\nA1 B1 C2"), "7 tests, and the limit is 6"),
        ("printer-complete", text("A1 B1 C1\nA2 B1 C2\nA2 B2 C2\nA2 B3 C1"), "passed"),
        ("orthogonal-nine", text("A1 B1 C1"), "no test holds A1 B2"),
        ("list-values", text("([3, 1], 1)\n([], 1)\n([1], 1)\n([3, 2], 1)\n([1, 1], 1)"), "passed"),
        ("list-values", text("A1 B1"), "needs values"),
        ("parcel-limits", values(["0, 0.1, 5, 5.1, 20.0, 20.1", "0,1,7,8"]), "passed"),
        ("parcel-limits", values(["0; 0,1; 5; 5,1; 20; 20,1", "1 7"]), "2 boundary values are missing"),
        ("parcel-limits", values(["0 0.1 5 5.1 20 20.1", "0 1 4 7 8"]), "Days = 4 is not one of"),
        (
            "late-fine",
            fines(&[("-1, true", "throws IllegalArgumentException"), ("4, true", "80")]),
            "fine(4, true) does not",
        ),
        ("late-fine", fines(&[("-1, true", "throws IllegalArgumentException")]), "do not meet PWC for your model"),
        ("queue-junit", junit("assertTrue(new Ring().put(1));"), "No test has Contents: partly filled"),
        ("queue-junit", junit("assertFalse(new Ring().put(1));"), "fails on the correct code"),
        ("queue-junit", junit("new Ring().push(1);"), "push"),
        ("shipping-edges", text("50, true"), "2 edges are not taken"),
        ("shipping-edges", text("(60, false)\nshipping(1, true);"), "passed"),
        ("shipping-mutant", text("shipping(51, true)"), "One mutant survives"),
        ("hidden-infection", text("largest([9, 1, 2])"), "passed"),
    ] {
        let marked = marked(name, answer);
        assert!(marked.contains(said), "{name}: {marked}");
    }
}

#[test]
fn code_without_a_written_solution_is_solved_by_the_solver() {
    for kind in [Kind::Edges, Kind::Mutant] {
        let mut document = course::open("shipping-edges").unwrap();
        (document.calls, document.exercise) = (Vec::new(), Some(partwise_document::Exercise::new(kind)));
        assert!(
            matches!(PreparedExercise::new(&document).unwrap().solution().unwrap(), Answer::Text(calls) if calls.lines().count() > 1)
        );
    }
}

#[test]
fn every_drawn_exercise_can_be_solved() {
    let pool = course::pool();
    for (drawn, seed) in
        [Drawn::Count, Drawn::Suite].into_iter().flat_map(|drawn| (0..100).map(move |seed| (drawn, seed)))
    {
        solve_and_fail(&format!("{drawn:?} {seed}"), &draw(&pool, drawn, seed));
    }
    assert_eq!(draw(&pool, Drawn::Suite, 7), draw(&pool, Drawn::Suite, 7));
    assert_ne!(draw(&pool, Drawn::Suite, 7), draw(&pool, Drawn::Suite, 8));
}
