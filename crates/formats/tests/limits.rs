//! What users bring is within the limits, and past each limit the refusal names it. All of it runs on a stack as small
//! as WebAssembly's, and at sizes that work growing with the square of the input would not get through.

use partwise_document::limits::*;
use partwise_document::{Characteristic, Document, Model, Selection};
use partwise_formats::pict::{self, Syntax};
use partwise_formats::table::{Input, Signature, ValueKind, read_answer, read_suite};
use partwise_formats::{link, toml};
use partwise_message::{Arg, Diagnostic};
use std::thread;

fn on_a_small_stack(test: fn()) {
    thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

fn joined(count: usize, between: &str, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(between)
}

fn read(text: &str) -> Result<Document, Diagnostic> {
    pict::read(text, Syntax::default()).map(|import| import.document).map_err(|mut errors| errors.remove(0))
}

#[track_caller]
fn assert_names_limit<T>(outcome: Result<T, Diagnostic>, limit: usize) {
    let error = outcome.err().expect("a refusal");
    assert!(error.message.args.iter().any(|(_, value)| *value == Arg::from(limit)), "{error}");
}

/// Takes a PICT file through a link, two renamings, an export and two deletions. Gives its number of rules.
fn rules_after_a_round_trip(text: &str) -> usize {
    let document = read(text).unwrap();
    let mut back = link::read(&link::write(&document, &Selection::default()).unwrap()).unwrap().target.open().unwrap();
    assert!(back == document);
    back.models[0].rename_characteristic(0, "First").unwrap();
    back.models[0].rename_block(0, 0, "first").unwrap();
    let mut model = read(&pict::write(&back, 0).unwrap().text).unwrap().models.remove(0);
    let rules = model.compile().unwrap().rules;
    assert!(rules == document.models[0].compile().unwrap().rules && rules.len() == model.rules().len());
    model.delete_block(0, 0);
    model.delete_characteristic(0);
    assert!(model.compile().unwrap().rules.is_empty());
    rules.len()
}

#[test]
fn a_thousand_characteristics_and_blocks_with_five_thousand_rules() {
    on_a_small_stack(|| {
        let wide = joined(1_000, ", ", |block| format!("v{block}"));
        let others = joined(1_000, "\n", |column| format!("P{column}: x, y, z"));
        let rules =
            joined(5_000, "\n", |rule| format!("IF [A] = \"v{}\" THEN [P{}] <> \"x\";", rule / 5, rule % 1_000));
        assert_eq!(rules_after_a_round_trip(&format!("A: {wide}\nB: <A>\n{others}\n{rules}")), 5_000);
    });
}

#[test]
fn a_hundred_thousand_terms_in_one_rule() {
    on_a_small_stack(|| {
        let terms = joined(100_000, "", |term| ["[A]=\"a\" OR ", "NOT [B]=1 AND "][term / 50_000].into());
        assert_eq!(rules_after_a_round_trip(&format!("A: a, b\nB: 1, 2\n{terms}[A]=\"b\";")), 1);
    });
}

#[test]
fn nesting_is_read_up_to_its_limit() {
    on_a_small_stack(|| {
        let nested = |open: &str, close: &str, depth| {
            format!(
                "A: a, b\nB: 1, 2\nIF {}[A] = \"b\"{} THEN [B] = 1 ELSE [B] = 2;",
                open.repeat(depth),
                close.repeat(depth)
            )
        };
        for (open, close) in [("(", ")"), ("NOT ", ""), ("([A] = \"a\" OR [B] = 1 AND ", ")")] {
            assert_eq!(rules_after_a_round_trip(&nested(open, close, MAX_RULE_DEPTH)), 1);
            assert_names_limit(read(&nested(open, close, MAX_RULE_DEPTH + 1)), MAX_RULE_DEPTH);
            assert_names_limit(read(&nested(open, close, 100_000)), MAX_RULE_DEPTH);
        }
        let model = read("A: a, b\nB: 1, 2").unwrap().models.remove(0);
        let signature = Signature {
            class: "F".into(),
            function: "f".into(),
            inputs: ["a", "b"].map(|name| Input { name: name.into(), kind: ValueKind::Whole }).into(),
        };
        for open in ["[", "{a=", "a."] {
            let text = open.repeat(100_000);
            assert!(toml::read(&format!("x = {text}")).is_err());
            assert!(toml::read(&format!("{text}a = 1")).is_err());
        }
        for text in ["[".repeat(20_000), format!("f({}1{}, 2)", "(".repeat(5_000), ")".repeat(5_000))] {
            let rows = read_answer(&model, &text, '~', &signature).unwrap_or_default().rows;
            assert_eq!(rows.len(), usize::from(text.starts_with('f')));
        }
    });
}

#[test]
fn models_past_a_limit_are_refused() {
    let long = " ".repeat(MAX_TEXT_BYTES + 1);
    assert_names_limit(read(&long), MAX_TEXT_BYTES);
    assert_names_limit(toml::read(&long), MAX_TEXT_BYTES);
    assert_names_limit(read(&joined(MAX_CHARACTERISTICS + 1, "\n", |at| format!("P{at}: a"))), MAX_CHARACTERISTICS);
    assert_names_limit(read(&format!("A: {}", ",".repeat(MAX_BLOCKS))), MAX_BLOCKS);
    let reusing = |count, values: &str| format!("A: {values}\n{}", joined(count, "\n", |at| format!("P{at}: <A>")));
    assert_names_limit(read(&reusing(MAX_ALL_BLOCKS / MAX_BLOCKS, &",".repeat(MAX_BLOCKS - 1))), MAX_ALL_BLOCKS);
    assert_names_limit(read(&reusing(5_000, &"x".repeat(1_000_000))), MAX_TEXT_BYTES);
    let numbers = joined(MAX_BLOCKS, ",", |block| block.to_string());
    assert_names_limit(read(&format!("A: {numbers}\nB: <A>\n[A] < [B];")), MAX_RULE_WORK);

    let characteristics = (0..1_000).map(|at| Characteristic::new(&format!("P{at}"), &["a"])).collect();
    let model = Model { characteristics, kept: vec![Vec::new(); MAX_SUITE_CELLS / 1_000 + 1], ..Model::default() };
    assert_names_limit(model.compile().map_err(|mut errors| errors.remove(0)), MAX_SUITE_CELLS);
}

#[test]
fn suites_past_a_limit_are_refused() {
    let model = read("A: a, b\nB: 1, 2").unwrap().models.remove(0);
    let suite = |text: &str| read_suite(&model, text, '~');
    assert_names_limit(suite(&" ".repeat(MAX_TEXT_BYTES + 1)), MAX_TEXT_BYTES);
    assert_names_limit(suite(&format!("[{}1]", "0,".repeat(MAX_SUITE_ROWS))), MAX_SUITE_ROWS);
    assert_names_limit(suite(&format!("A\tB{}\n{}", "\tx".repeat(10_000), "a\t1\n".repeat(10_000))), MAX_SUITE_CELLS);
    assert_names_limit(suite(&format!("[{}]", joined(50_000, ",", |key| format!("{{\"{key}\":1}}")))), MAX_SUITE_CELLS);
}

#[test]
fn messages_about_a_long_name_stay_short() {
    let name = "n".repeat(100_000);
    let characteristics = vec![Characteristic::new(&name, &["a"; 5_000])];
    let errors = Model { characteristics, bases: vec![vec![name]; 5_000], ..Model::default() }.compile().unwrap_err();
    assert!(errors.len() < 500 && errors.iter().all(|error| error.to_string().len() < 1_000));
}
