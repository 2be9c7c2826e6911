//! Plans agree with brute force, and say what is wrong in the model's own names.

use fastrand::Rng;
use partwise_combinatorics::{BigUint, FREE};
use partwise_document::{Criterion, Model, Selection};
use partwise_formats::pict;
use partwise_message::{Diagnostic, Field};
use partwise_suites::{Plan, Suite};

fn model(text: &str) -> Model {
    pict::read(text, Default::default()).unwrap().document.models.remove(0)
}

fn suite(plan: &Plan, criterion: Criterion) -> Result<Suite, Diagnostic> {
    plan.suite(&Selection { criterion, ..Selection::default() }, &mut |_| true)
}

#[test]
fn all_combinations_leave_out_results_and_second_negatives() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let mut text = String::from("A: 0, 1, ~2\n$R: 0, 1, 2\nB: 0, 1, ~2\nC: 0, 1, ~2\n$S: 0, 1, 2\n");
        for _ in 0..rng.usize(..6) {
            let [a, b] =
                [(); 2].map(|()| format!("[{}] = {}", rng.choice(["A", "B", "C", "$R", "$S"]).unwrap(), rng.u8(..3)));
            text += &format!("IF {a} THEN {b};\n");
        }
        let plan = Plan::allowing_contradiction(model(&text), &[]).unwrap();
        let digits = |number: u16| [number / 9, number / 3 % 3, number % 3];
        let mut expected = Vec::new();
        for [a, b, c] in (0..27).map(digits).filter(|inputs| inputs.iter().filter(|&&block| block == 2).count() < 2) {
            let rows = (0..9).map(digits).map(|[_, r, s]| [a, r, b, c, s]);
            let valid = rows.filter(|row| plan.space().rules().iter().all(|rule| rule.holds(row)));
            expected.extend(valid.reduce(|x, y| std::array::from_fn(|at| if x[at] == y[at] { x[at] } else { FREE })));
        }
        assert_eq!(plan.count(), Ok(expected.len().into()), "{text}");
        assert_eq!(plan.page(&BigUint::ZERO, 100).unwrap().cells(), expected.concat(), "{text}");
        for criterion in [Criterion::Bcc, Criterion::Oa, Criterion::Pwc].into_iter().filter(|_| !expected.is_empty()) {
            let suite = match suite(&plan, criterion) {
                Err(error) if error.message.code == "plan.no-positive-row" => continue,
                suite => suite.unwrap(),
            };
            assert!(suite.rows().unwrap().rows().all(|row| expected.iter().any(|test| test == row)), "{text}");
        }
    }
}

#[test]
fn an_infeasible_base_names_its_rule_and_the_nearest_test() {
    let mut model = model("A: x, y\nB: 1, 2\n[B] > 0;\nIF [A] = \"y\"\n  THEN [B] = 1;");
    model.add_base(&[0, 0]);
    model.add_base(&[1, 1]);
    let plan = Plan::new(model, &[]).unwrap();
    assert_eq!(suite(&plan, Criterion::Bcc).unwrap().rows().unwrap().len(), 3);
    let error = suite(&plan, Criterion::Mbcc).unwrap_err();
    assert_eq!(error.place.field, Field::Base(1));
    assert!(
        error.to_string().contains("rule 2 (IF [A] = \"y\" THEN [B] = 1). The nearest feasible test is (x, 2)."),
        "{error}"
    );
}

#[test]
fn inferred_combinations_act_as_rules() {
    let model = model("A: x, y\nB: 1, 2\nIF [A] = \"y\" THEN [B] = 1;");
    let plan = Plan::new(model.clone(), &[vec![(0, 1), (1, 0)]]).unwrap();
    assert_eq!(plan.count(), Ok(2_u8.into()));
    let dead = &plan.warnings()[0];
    assert_eq!(dead.place.field, Field::Block(0, 1));
    assert!(dead.to_string().ends_with("rule 1 and the finding that no input has A “y” and B “1”."), "{dead}");
    let errors = Plan::new(model, &[vec![(0, 0)], vec![(1, 0)]]).err().unwrap();
    assert_eq!((&*errors[0].message.code, errors[0].place.field), ("plan.contradiction", Field::Constraints));
}

#[test]
fn invalid_kept_rows_are_reported_by_number() {
    let mut model = model("A: x, y\nB: 1, 2\nIF [A] = \"y\" THEN [B] = 1;");
    model.kept = [&["y", "2"][..], &["gone"], &["y"]].map(|row| row.iter().map(|&name| name.into()).collect()).into();
    let suite = suite(&Plan::new(model, &[]).unwrap(), Criterion::Pwc).unwrap();
    assert_eq!(suite.rows().unwrap().row(0), [1, 0]);
    assert!(suite.warnings().iter().map(|warning| warning.place.field).eq([Field::Kept(0), Field::Kept(1)]));
    assert!(suite.warnings()[1].to_string().starts_with("The kept test (gone) is not in the suite. “A” has no block"));
}

#[test]
fn a_long_chain_of_results_leaves_the_inputs_free() {
    let mut text: String = (0..60).map(|at| format!("P{at}: 0, 1\n$R{at}: 0, 1\n")).collect();
    text += "[$R0] = [P0];\n";
    // Each result is the parity of the inputs so far.
    text.extend((1..60).map(|at| format!("IF [P{at}] = [$R{}] THEN [$R{at}] = 0 ELSE [$R{at}] = 1;\n", at - 1)));
    let plan = Plan::new(model(&text), &[]).unwrap();
    assert_eq!(plan.count(), Ok((1_u64 << 60).into()));
    for criterion in [Criterion::Bcc, Criterion::Oa, Criterion::Ecc] {
        for row in suite(&plan, criterion).unwrap().rows().unwrap().rows() {
            assert_eq!(row[119], row.iter().step_by(2).sum::<u16>() % 2);
        }
    }
}
