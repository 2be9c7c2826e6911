//! Edits keep the meaning of the rules, and the form writes the rule that was picked.

mod common;

use common::{outcomes, random_form, random_model, word};
use fastrand::Rng;
use partwise_document::{Characteristic, Model, RuleForm, block_label};
use partwise_formats::pict;

fn model(characteristics: &str, constraints: &str) -> Model {
    let read = pict::read(characteristics, pict::Syntax::default()).unwrap().document.models.remove(0);
    Model { constraints: constraints.into(), ..read }
}

#[test]
fn renames_keep_every_rule_and_row() {
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let mut model = random_model(rng);
        let before = outcomes(&model);
        let row = &before[rng.usize(..before.len())].0;
        model.add_base(row);
        model.pin(row);
        model.choose_revision(0, row, row);
        for _ in 0..6 {
            let (column, unchanged) = (rng.usize(..model.characteristics.len()), model.clone());
            let renamed = match rng.u8(..3) {
                0 => model.rename_characteristic(column, word(rng)),
                _ => model.rename_block(column, rng.usize(..model.characteristics[column].blocks.len()), word(rng)),
            };
            assert!(renamed.is_ok() || model == unchanged);
            assert!(outcomes(&model) == before, "{unchanged:#?} became {model:#?}");
            let compiled = model.compile().unwrap();
            assert_eq!(
                [compiled.bases.row(0), compiled.kept[0].as_ref().unwrap(), &compiled.revisions[0].row],
                [row; 3]
            );
        }
    }
}

#[test]
fn adding_and_deleting_blocks_keeps_the_other_rules() {
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let old = random_model(rng);
        let before = outcomes(&old);
        let last = old.characteristics[0].blocks.len() - 1;
        let mut more = old.clone();
        _ = more.add_blocks(0, word(rng));
        assert!(outcomes(&more).starts_with(&before), "{old:#?} became {more:#?}");
        let mut fewer = old.clone();
        let removed = fewer.delete_block(0, last);
        let stays: Vec<_> = old.rules().iter().map(|rule| !removed.contains(&rule.text)).collect();
        for ((_, now), (_, then)) in outcomes(&fewer).iter().zip(&before) {
            let then: Vec<_> = then.iter().zip(&stays).filter(|(_, stays)| **stays).map(|(holds, _)| *holds).collect();
            assert!(*now == then, "{old:#?} became {fewer:#?}");
        }
    }
}

#[test]
fn the_form_writes_and_reads_back_what_was_picked() {
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let mut model = random_model(rng);
        let (form, count) = (random_form(rng, &model), model.rules().len());
        model.add_rule(&form).unwrap();
        let (RuleForm::Cannot { a, b } | RuleForm::OnlyWith { a, b }) = &form else { unreachable!() };
        for (row, holds) in outcomes(&model) {
            let with = b.1.contains(&row[b.0]) == matches!(form, RuleForm::OnlyWith { .. });
            assert_eq!(holds[count], !a.1.contains(&row[a.0]) || with, "{}", model.constraints);
        }
        assert_eq!(model.rules()[count].form, form);
        model.remove_rule(0);
        assert_eq!(model.rules().len(), count);
    }
}

#[test]
fn usual_shapes_are_classified_by_meaning() {
    let rules =
        "NOT ([A] = \"x\" AND [B] = 2); [a] <> \"X\" or [B] <> 2;\nIF [A] = \"x\" THEN [B] = 1 OR [B] > 2; [B] < 3;";
    let forms: Vec<_> = model("A: x, y\nB: 1, 2, 3", rules).rules().into_iter().map(|rule| rule.form).collect();
    let cannot = RuleForm::Cannot { a: (0, vec![0]), b: (1, vec![1]) };
    assert_eq!(
        forms,
        [cannot.clone(), cannot, RuleForm::OnlyWith { a: (0, vec![0]), b: (1, vec![0, 2]) }, RuleForm::Other]
    );
}

#[test]
fn deletions_shrink_sets_and_say_which_rules_went() {
    let gone = "IF [A] = \"x\" THEN [B] = 2;";
    let rules = format!("# why\n{gone}\nIF [A] IN {{\"x\", \"y\"}} THEN [B] > 1;\n[A] = \"x\" OR [C] = \"p\";\n");
    let mut model = model("A: x, y, z\nB: 1, 2\nC: p, q", &rules);
    model.add_base(&[0, 1, 0]);
    model.add_base(&[1, 1, 0]);
    model.pin(&[0, 1, 1]);
    assert_eq!(model.delete_block(0, 0), [gone]);
    assert_eq!(model.constraints, "# why\nIF [A] = \"y\" THEN [B] > 1;\n[C] = \"p\";\n");
    assert_eq!(model.bases, [["y", "2", "p"]]);
    assert!(model.compile().unwrap().kept[0].is_err());
    assert_eq!(model.delete_characteristic(2), ["[C] = \"p\";"]);
    model.add_characteristic(Characteristic::new("D", &[])).unwrap();
    model.add_blocks(2, "u, v, u").unwrap();
    model.move_characteristic(2, 0);
    assert_eq!(model.bases, [["u", "y", "2"]]);
    assert_eq!(model.kept, [["", "x", "2"]]);
}

#[test]
fn each_broken_rule_is_reported_at_its_place() {
    let rules = "IF [Sise] = \"big\" THEN [N] = 1;\nIF [Size] = \"bigg\" THEN [N] = 1\nIF [Size] = \"big THEN [N] = 1;\n\
                 IF [Size] = \"smal\" THEN [N] = 2;\n[N] != 1;";
    let problems = model("Size: big, small\nN: 1, 2", rules).compile().unwrap_err();
    let found: Vec<_> = problems.iter().map(|p| (&*p.message.code, p.place.span.unwrap().line_column(rules))).collect();
    let wanted = [
        ("model.unknown-characteristic", (1, 5)),
        ("rule.missing-end", (2, 32)),
        ("rule.unclosed", (3, 13)),
        ("model.unknown-block", (4, 13)),
        ("rule.expected-relation", (5, 5)),
    ];
    assert_eq!(found, wanted);
    assert!(problems[0].to_string().ends_with("“Size”?") && problems[3].to_string().ends_with("“small”?"));
}

#[test]
fn deep_and_long_rules_work_or_are_refused() {
    let nested = |depth| model("A: 1, 2", &format!("{}[A] = 1{};", "(NOT ".repeat(depth), ")".repeat(depth))).compile();
    assert!(nested(100).unwrap().rules[0].holds(&[0]));
    assert_eq!(nested(100_000).unwrap_err()[0].message.code, "rule.too-deep");
    let long = model("A: 1, 2", &format!("{}[A] = 2;", "[A] = 2 OR ".repeat(100_000))).compile().unwrap();
    assert!(!long.rules[0].holds(&[0]));
}

#[test]
fn no_text_makes_the_parser_panic() {
    for seed in 0..2000 {
        let rng = &mut Rng::with_seed(seed);
        let mut model = random_model(rng);
        let mut text: Vec<char> = model.constraints.chars().filter(|_| rng.u8(..20) > 0).collect();
        text.insert(rng.usize(..=text.len()), rng.choice(['\n', '"', '[', '\\', ';', 'é', '(', ' ']).unwrap());
        model.constraints = text.into_iter().collect();
        for span in model.compile().err().iter().flatten().filter_map(|problem| problem.place.span) {
            assert!(model.constraints.get(span.range()).is_some());
        }
        _ = model.rename_characteristic(0, "new");
        model.delete_block(1, 0);
        assert!(model.rules().iter().all(|rule| !rule.text.is_empty()));
    }
}

#[test]
fn labels_go_on_past_z() {
    assert_eq!([0, 25, 26, 701, 702].map(|index| block_label(index, 0)), ["A1", "Z1", "AA1", "ZZ1", "AAA1"]);
}
