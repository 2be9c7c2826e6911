//! The combinations that the conditions rule out.

use super::{EQUILATERAL, INVALID, ISOSCELES, SCALENE, SIDES, compiled, count, task};
use partwise_analysis::conditions::{Conditions, ConditionsTask, QUICK, RowValues, THOROUGH, Verdict};
use partwise_document::Characteristic;
use partwise_formats::{examples, toml};
use partwise_message::Field;
use partwise_suites::Plan;

fn example(name: &str, model: usize) -> ConditionsTask {
    ConditionsTask::new(&examples::open(name).unwrap(), model)
}

fn signs(of: &str) -> [String; 3] {
    ["<", "==", ">"].map(|sign| format!("{of} {sign} 0"))
}

fn task_of(inputs: &str, characteristics: &[Vec<String>]) -> ConditionsTask {
    let conditions: Vec<Vec<_>> =
        characteristics.iter().map(|blocks| blocks.iter().map(String::as_str).collect()).collect();
    task(inputs, "", &conditions.iter().map(Vec::as_slice).collect::<Vec<_>>())
}

#[test]
fn infeasible_combinations_give_the_published_counts() {
    assert_eq!([0, 1].map(|model| count(&example("list-search", model))), [10, 9]);
    let valid = format!("!({INVALID})");
    assert_eq!(count(&task(SIDES, "", &[&[SCALENE], &[ISOSCELES], &[EQUILATERAL], &[&valid]])), 4);
    assert_eq!(count(&task("int y", "", &[&["y % 4 == 0"], &["y % 100 == 0"], &["y % 400 == 0"]])), 4);
    assert_eq!(count(&task("List<Integer> xs", "", &[&["xs == null"], &["xs.isEmpty()"]])), 3);
    for (inputs, result, rows) in
        [("int a, int b", "a + b", 13), ("int a, int b", "a * b", 9), ("double a, double b", "a + b", 13)]
    {
        assert_eq!(
            count(&task_of(inputs, &["a", "b", result].map(|of| signs(of).to_vec()))),
            rows,
            "{inputs}: {result}"
        );
    }
}

#[test]
fn the_examples_are_partitions_with_values_unless_they_are_first_tries() {
    for (name, text) in examples::all() {
        let document = toml::read(text).unwrap();
        for (index, model) in document.models.iter().enumerate() {
            let (mut conditions, place) =
                (compiled(&ConditionsTask::new(&document, index)), format!("{name}: {}", model.name));
            let checks: Vec<_> =
                (0..model.characteristics.len()).filter_map(|column| conditions.check(column, QUICK)).collect();
            let mut verdicts = checks.iter().flat_map(|check| [&check.complete, &check.disjoint]);
            let is_first_try = model.name.to_lowercase().contains("first try");
            assert_eq!(verdicts.all(|verdict| *verdict == Verdict::Proved), !is_first_try, "{place}");
            assert!(
                !checks.iter().any(|check| [&check.complete, &check.disjoint]
                    .iter()
                    .any(|verdict| matches!(verdict, Verdict::Undecided(_)))),
                "{place}"
            );
            if conditions.has_values() {
                let inference = conditions.inferred(None);
                assert_eq!(inference.undecided, [], "{place}");
                let rows = Plan::new(model.clone(), &inference.infeasible).unwrap().page(&0_u8.into(), 64).unwrap();
                assert!(
                    rows.rows().all(|row| matches!(conditions.values(row, false, QUICK), RowValues::Found { .. })),
                    "{place}"
                );
            }
        }
    }
}

#[test]
fn clashes_are_minimal() {
    assert_eq!(compiled(&example("list-search", 0)).infer(QUICK).infeasible, [[(0, 0), (1, 2)], [(0, 3), (1, 1)]]);
}

#[test]
fn twenty_characteristics_need_no_product() {
    let thresholds: Vec<_> = (0..20).map(|step| vec![format!("n > {}", step * 10)]).collect();
    assert_eq!(count(&task_of("int n", &thresholds)), 21);
    let inputs = (0..10).map(|index| format!("int x{index}")).collect::<Vec<_>>().join(", ");
    let pairs: Vec<_> =
        (0..10).flat_map(|index| [signs(&format!("x{index}")).to_vec(), vec![format!("x{index} % 2 == 0")]]).collect();
    assert_eq!(count(&task_of(&inputs, &pairs)), 5_u64.pow(10));

    let inputs = (0..20).map(|index| format!("int x{index}")).collect::<Vec<_>>().join(", ");
    let ring: Vec<_> = (0..20).map(|index| vec![format!("x{index} < x{}", (index + 1) % 20)]).collect();
    let inference = compiled(&task_of(&inputs, &ring)).infer(QUICK);
    assert!(!inference.is_complete);
    assert_eq!(inference.infeasible.iter().map(Vec::len).collect::<Vec<_>>(), [20]);
}

#[test]
fn nothing_is_dropped_unless_it_is_known_and_wanted() {
    let mut clashing = task("int n", "", &[&["n > 0", "otherwise"], &["n > 5", "n <= 5"]]);
    assert_eq!(count(&clashing), 3);
    clashing.model.characteristics.push(Characteristic::new("Browser", &["one", "other"]));
    assert_eq!(count(&clashing), 6);
    let mut kept = clashing.clone();
    kept.model.infer = false;
    assert_eq!(count(&kept), 8);

    clashing.model.characteristics[0].blocks[0].when = "m > 0".into();
    let mut broken = Conditions::new(&clashing);
    assert_eq!(broken.problems[0].place.field, Field::When(0, 0));
    assert!(broken.infer(THOROUGH).infeasible.is_empty());
}

#[test]
fn a_rule_that_forbids_a_real_input_is_pointed_out() {
    let mut task = task_of("int a, int b", &["a", "b", "a + b"].map(|of| signs(of).to_vec()));
    task.model.constraints = r#"IF [c0] = "a > 0" AND [c1] = "b > 0" THEN [c2] = "a + b > 0";
        IF [c0] = "a < 0" AND [c1] = "b > 0" THEN [c2] <> "a + b == 0";"#
        .into();
    let warnings = compiled(&task).forbidden_inputs(THOROUGH);
    assert_eq!(warnings.len(), 1);
    assert!(
        warnings[0].to_string().starts_with("Rule 2") && warnings[0].to_string().contains("a = -1, b = 1"),
        "{}",
        warnings[0]
    );
}
