//! The boundaries of Java conditions as tests: their grain, and where the other inputs are held.

use super::{boundary_values, compiled, task};
use partwise_analysis::conditions::{ConditionsTask, QUICK, RowValues, THOROUGH};
use partwise_combinatorics::FREE;
use partwise_document::Convention;
use partwise_suites::BoundaryRow;

fn stepped(inputs: &str, assume: &str, step: &str, blocks: &[&str]) -> ConditionsTask {
    let mut task = task(inputs, assume, &[blocks]);
    task.model.characteristics[0].step = step.into();
    task
}

/// The inputs of the 2-value tests, table by table.
fn inputs(task: &ConditionsTask) -> Vec<String> {
    let tables = compiled(task).boundaries(QUICK).into_iter().map(|table| {
        let rows = table.rows.iter().filter(|row| row.in_two_value);
        rows.map(|row| row.input.join(" ")).collect::<Vec<_>>().join("; ")
    });
    tables.collect()
}

#[test]
fn a_step_sets_the_grain_of_a_double() {
    let two = |inputs, step, condition| boundary_values(&stepped(inputs, "", step, &[condition]), Convention::Two);
    assert_eq!(two("double x", "", "x < 500"), "499.99999999999994 500.0");
    for inputs in ["double x", "Double x", "float x", "Float x"] {
        assert_eq!(two(inputs, "0.01", "x < 500"), "499.99 500.00");
    }
    assert_eq!(two("int x", "0.01", "x < 500"), "499 500");
    assert_eq!(two("double x", "0.1", "x <= 0.3"), "0.3 0.4");
    assert_eq!(two("double x", "0.25", "x > -1.1"), "-1.25 -1.00");
    assert_eq!(two("double x", "0.01", "x == 0.125"), "0.12 0.13");
    let fee = stepped("double x", "", "0.01", &["x < 500", "x >= 500"]);
    assert_eq!(inputs(&fee), ["499.99; 500.0"]);
    assert_eq!(boundary_values(&fee, Convention::Three), "499.99 500.00 500.01");
}

#[test]
fn a_big_decimal_has_a_step_or_the_grain_of_its_constants() {
    let below = |step, limit| stepped("BigDecimal x", "x != null", step, &[&format!("x.compareTo({limit}) < 0")]);
    let two = |step, limit| boundary_values(&below(step, limit), Convention::Two);
    assert_eq!(two("", "BigDecimal.valueOf(500)"), "499.99 500.00");
    assert_eq!(two("", "BigDecimal.ZERO"), "-0.01 0.00");
    assert_eq!(two("", "new BigDecimal(\"0.125\")"), "0.124 0.125");
    assert_eq!(two("0.5", "new BigDecimal(\"500.00\")"), "499.5 500.0");
    assert_eq!(
        inputs(&below("", "new BigDecimal(\"500\")")),
        [r#"new BigDecimal("499.99"); new BigDecimal("500.00")"#]
    );
}

#[test]
fn values_move_to_the_edge_by_the_step() {
    let mut conditions = compiled(&stepped("double x", "", "0.01", &["x < 500", "x > 600", "x == 500.005"]));
    let edges = [0, 1, 2].map(|block| match conditions.values(&[block], true, QUICK) {
        RowValues::Found { java, .. } => java.concat(),
        other => panic!("{other:?}"),
    });
    assert_eq!(edges, ["499.99", "600.01", "500.005"]);
}

#[test]
fn the_other_inputs_are_those_of_the_base() {
    let mut task = task("int age, int n", "", &[&["age < 18", "age > 18"], &["n < 5", "n >= 5"]]);
    assert_eq!(inputs(&task), ["17 0; 18 0; 19 0", "0 4; 0 5"]);
    task.model.bases = vec![vec!["age > 18".into(), "n >= 5".into()]];
    assert_eq!(inputs(&task), ["17 5; 18 5; 19 5", "19 4; 19 5"]);
    let rows = compiled(&task).boundaries(QUICK).remove(0).rows;
    assert_eq!(rows.iter().find(|row| row.value == "18").unwrap().cells, [(0, FREE), (1, 1)]);
}

#[test]
fn other_inputs_leave_the_base_only_for_a_boundary_that_it_misses() {
    let blocks = ["age < 18", "age >= 65 && member", "otherwise"];
    let task = task("int age, boolean member, int n", "", &[&blocks, &["n == 7"]]);
    assert_eq!(inputs(&task)[..2], ["17 false 7; 18 false 7", "64 true 7; 65 true 7"]);
}

#[test]
fn boundary_values_follow_the_published_conventions() {
    let mut conditions = compiled(&task("int age", "", &[&["age < 18", "age >= 18 && age <= 60", "age > 60"]]));
    let rows = conditions.boundaries(THOROUGH).remove(0).rows;
    let listed = |wanted: fn(&BoundaryRow) -> bool| {
        rows.iter().filter(|row| wanted(row)).map(|row| row.value.as_str()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(listed(|row| row.in_two_value), "17 18 60 61");
    assert_eq!(listed(|_| true), "16 17 18 19 59 60 61 62");
    assert_eq!(listed(|row| row.in_three_per_boundary), "17 18 19 59 60 61");
    let edges = [0, 1, 2].map(|block| conditions.values(&[block], true, THOROUGH));
    assert_eq!(
        edges.map(|edge| if let RowValues::Found { java, .. } = edge { java.concat() } else { String::new() }),
        ["17", "60", "61"]
    );
    assert_eq!(compiled(&task("int n", "", &[&["n % 2 == 0"]])).boundaries(THOROUGH), []);
}
