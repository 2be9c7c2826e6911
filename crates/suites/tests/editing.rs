//! What the page needs besides tables: shrinking that repeats, bases that stay, and rows to keep.

use fastrand::Rng;
use partwise_combinatorics::{BigUint, FREE, Table};
use partwise_document::{Criterion, Effort, Model, Selection};
use partwise_formats::pict;
use partwise_suites::{ConstrainedModel, Plan};

fn model(text: &str) -> Model {
    pict::read(text, Default::default()).unwrap().document.models.remove(0)
}

fn rows(plan: &Plan, selection: &Selection) -> Table {
    plan.suite(selection, &mut |_| true).unwrap().rows().unwrap().clone()
}

fn base(plan: &Plan) -> Vec<u16> {
    rows(plan, &Selection { criterion: Criterion::Bcc, ..Selection::default() }).row(0).to_vec()
}

/// Four characteristics of three blocks, some negative, and a few rules. `None` if no test has only ordinary blocks.
fn random_plan(rng: &mut Rng) -> Option<Plan> {
    let mut text = String::new();
    for name in ["A", "B", "C", "D"] {
        let negative = rng.usize(..6);
        let blocks = [0, 1, 2].map(|block| format!("{}v{block}", if block == negative { "~" } else { "" }));
        text += &format!("{name}: {}\n", blocks.join(", "));
    }
    for _ in 0..rng.usize(..7) {
        let [a, b] = [(); 2].map(|()| (rng.choice(["A", "B", "C", "D"]).unwrap(), rng.u8(..3)));
        text += &format!("IF [{}] = \"v{}\" THEN [{}] {} \"v{}\";\n", a.0, a.1, b.0, ["=", "<>"][rng.usize(..2)], b.1);
    }
    Plan::new(model(&text), &[]).ok().filter(|plan| !ordinary_tests(plan).is_empty())
}

fn all_tests(plan: &Plan) -> Vec<Vec<u16>> {
    plan.page(&BigUint::ZERO, 100).unwrap().rows().map(<[u16]>::to_vec).collect()
}

fn ordinary_tests(plan: &Plan) -> Vec<Vec<u16>> {
    let owners = &plan.model().characteristics;
    let is_ordinary =
        |row: &Vec<u16>| owners.iter().zip(row).all(|(of, &block)| !of.blocks[usize::from(block)].negative);
    all_tests(plan).into_iter().filter(is_ordinary).collect()
}

#[test]
fn a_search_that_stops_at_a_size_gives_the_suite_that_was_reported_at_that_size() {
    let plain = include_str!("shrink-and-share.pict");
    for text in [plain.into(), plain.replace("on, off", "on (5), off, ~broken")] {
        let plan = Plan::new(model(&text), &[]).unwrap();
        let (normal, mut reported) = (rows(&plan, &Selection::default()), Vec::new());
        let best = Selection { effort: Effort::Best, ..Selection::default() };
        let stopped = plan.suite(&best, &mut |report| {
            reported.extend(report.better.map(|suite| suite.rows.clone()));
            reported.is_empty()
        });
        assert_eq!(stopped.unwrap().rows(), Some(&reported[0]));
        for table in reported.iter().chain([&normal]) {
            assert_eq!(rows(&plan, &Selection { stop: table.len() as u32, ..best.clone() }), *table);
        }
    }
}

#[test]
fn the_default_base_is_the_first_test_without_a_negative_block() {
    for plan in (0..300).filter_map(|seed| random_plan(&mut Rng::with_seed(seed))) {
        assert_eq!(base(&plan), ordinary_tests(&plan)[0]);
    }
}

#[test]
fn a_deletion_moves_no_base_choice_that_can_stay_and_says_what_moved() {
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let Some(plan) = random_plan(rng) else { continue };
        let (mut constrained, mut before) =
            (ConstrainedModel { model: plan.model().clone(), ..ConstrainedModel::default() }, base(&plan));
        if rng.bool() {
            before = rng.choice(all_tests(&plan)).unwrap();
            constrained.model.add_base(&before);
        }
        let (column, block, mut names) = (rng.usize(..4), rng.u16(..3), plan.model().row_names(&before));
        if seed % 4 == 0 {
            constrained.delete_characteristic(&[before], column);
            names.remove(column);
            assert_eq!(constrained.model.row_names(&base(&Plan::new(constrained.model.clone(), &[]).unwrap())), names);
            continue;
        }
        let deleted = constrained.delete_block(std::slice::from_ref(&before), (column, block));
        let Ok(plan) = Plan::new(constrained.model, &[]) else { continue };
        if all_tests(&plan).is_empty() {
            continue;
        }
        let keeps_others = |row: &Vec<u16>| {
            plan.model().row_names(row).iter().enumerate().all(|(at, name)| at == column || *name == names[at])
        };
        assert_eq!(keeps_others(&base(&plan)), all_tests(&plan).iter().any(keeps_others), "{seed}");
        assert_eq!(deleted.moves.is_empty(), plan.model().row_names(&base(&plan)) == names, "{seed}");
    }
}

#[test]
fn a_row_is_carried_to_a_model_with_an_empty_characteristic() {
    let earlier = model("A: x, y\nB: ~0, 1, 2");
    let mut later = model("C: a\nB: 2, ~0, 1\nA: x, z");
    later.characteristics[0].blocks.clear();
    assert_eq!(later.updated_row(&earlier, &[1, 2]), [FREE, 0, 1]);
    assert_eq!(earlier.usual_row(), [0, 1]);
}

#[test]
fn offered_rows_are_new_repeated_or_refused() {
    let mut model = model("A: x, y, ~z\nB: 1, 2, ~3\nIF [A] = \"y\" THEN [B] = 1;");
    model.pin(&[1, 0]);
    let rows = [["x", "2"], ["y", "2"], ["x", "2"], ["z", "3"], ["y", "1"], ["", "3"]];
    let offer = ConstrainedModel { model, ..ConstrainedModel::default() }
        .check_rows_to_keep(rows.map(|row| row.map(String::from).into()).into())
        .unwrap();
    assert_eq!(offer.new, [["x", "2"], ["", "3"]]);
    assert_eq!((offer.repeated, offer.refused.len()), (2, 2));
    assert!(offer.refused[0].to_string().contains("(y, 2) goes against rule 1"));
}
