//! PICT files are read as PICT reads them, without its defects, and models survive the trip through one.

#[path = "../../document/tests/common/mod.rs"]
mod common;

use common::{outcomes, random_model};
use fastrand::Rng;
use partwise_document::{Block, Characteristic, Document, Model, SubModel};
use partwise_formats::pict::{self, Syntax};
use partwise_formats::toml;

fn read(text: &str) -> Model {
    pict::read(text, Syntax::of(text)).unwrap_or_else(|e| panic!("{} in\n{text}", e[0])).document.models.remove(0)
}

fn valid_rows(text: &str) -> usize {
    outcomes(&read(text)).iter().filter(|(_, holds)| !holds.contains(&false)).count()
}

/// The text that the first error points at, and what it says.
fn error(text: &str) -> (&str, String) {
    let error = pict::read(text, Syntax::default()).err().unwrap().remove(0);
    (&text[error.place.span.unwrap().range()], error.to_string())
}

#[test]
fn models_survive_a_pict_file() {
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let mut model = random_model(rng);
        model.characteristics[0].order = rng.u32(..3);
        model.characteristics[0].blocks[0].aliases.push(common::word(rng).into());
        let characteristics = model.characteristic_names().map(String::from).collect();
        model.sub_models.extend(rng.bool().then_some(SubModel { characteristics, order: 2 }));
        let document = Document { title: "Two\nlines".into(), models: vec![model.clone()], ..Document::default() };
        let export = pict::write(&document, 0).unwrap();
        let back = read(&export.text);
        assert!(outcomes(&back) == outcomes(&model), "{}\nfrom\n{}", export.text, toml::write(&document));
        assert_eq!(back.compile().unwrap().sub_models, model.compile().unwrap().sub_models);
        let once = pict::read(&export.text, Syntax::declared_in(&export.text)).unwrap().compiled;
        assert_eq!(once.rules, back.compile().unwrap().rules, "{}", export.text);
        let renamed = export.notes.iter().any(|note| note.code == "pict.renamed");
        assert_eq!(back.characteristics != model.characteristics, renamed, "{}", export.text);
    }
}

#[test]
fn an_export_is_not_taken_for_a_file_with_other_options() {
    for (title, block) in [("", "a;b"), ("PICT options: /d:a", "bab")] {
        let model = Model { characteristics: vec![Characteristic::new("P", &[block])], ..Model::default() };
        let document = Document { title: title.into(), models: vec![model.clone()], ..Document::default() };
        assert_eq!(read(&pict::write(&document, 0).unwrap().text).characteristics, model.characteristics);
    }
    assert_eq!(valid_rows("# Returns\rA: 1; 2\rB: x; y; z\r"), 6);
}

#[test]
fn a_first_rule_with_a_blank_line_inside_a_name_is_exported_whole() {
    let model = read("A: 1, 2\nB: x, y\nif[\n \nA] = 1 then [B] = \"x\";");
    let document = Document { models: vec![model], ..Document::default() };
    assert_eq!(valid_rows(&pict::write(&document, 0).unwrap().text), 3);
}

#[test]
fn values_are_read_in_picts_order() {
    let model = read("A @ 3: ~ -1 | low (4.9), x (0), y (-1),\nB, <a>, <C>\nC: 08:30 # note\n$R: ok");
    let low = Block { negative: true, weight: 4, aliases: vec!["low".into()], ..Block::named("-1") };
    assert_eq!(model.characteristics[0].blocks, [low, Block::named("x (0)"), Block::named("y"), Block::named("")]);
    assert!(model.characteristics[1].block_names().eq(["-1", "x (0)", "y", "", "<C>"]));
    assert!(model.characteristics[2].block_names().eq(["08:30 # note"]));
    assert!(model.characteristics[0].order == 3 && model.characteristics[3].result && model.lenient);
}

#[test]
fn a_comment_after_values_gets_a_warning_and_a_colour_does_not() {
    for (line, last, remark) in [
        ("Ink: #ff0000, #00ff00 # for now", "#00ff00 # for now", Some("# for now")),
        ("Ink: red #f00, blue\t#default", "blue\t#default", Some("#default")),
        ("Ink: C#, Item #4, # of pages, #main, red #FF0000", "red #FF0000", None),
    ] {
        let import = pict::read(line, Syntax::default()).unwrap();
        assert_eq!(import.document.models[0].characteristics[0].block_names().last(), Some(last));
        assert_eq!(import.warnings.first().map(|warning| &line[warning.place.span.unwrap().range()]), remark);
    }
}

#[test]
fn what_pict_takes_literally_against_its_plain_meaning_gets_a_warning() {
    for (text, places) in [
        ("// Note: draft\nA: a, b", &["// Note"][..]),
        ("OS: Win, Mac\n  Linux, BSD", &["Linux"]),
        ("OS: Win, Mac;", &[";"]),
        ("Range: [0, 10), more\nCity: \"Paris, TX\", Rome", &["[0, 10)", "\"Paris, TX\""]),
        ("OS, Win, Mac\nInch, 5\", 7\"\nSize, big (3), small (2)", &[]),
    ] {
        let warnings = pict::read(text, Syntax::default()).unwrap().warnings;
        assert_eq!(warnings.iter().map(|each| &text[each.place.span.unwrap().range()]).collect::<Vec<_>>(), places);
    }
}

#[test]
fn rules_keep_picts_meaning() {
    assert_eq!(valid_rows("A: a, A, b\n[A] = \"a\";"), 2);
    assert_eq!(valid_rows("# PICT options: /c\nA: a, A, b\n[A] = \"a\";"), 1);
    assert_eq!(valid_rows("A: 1, 01, 1.0, 2\n[A] = 1;"), 3);
    assert_eq!(valid_rows("A: 10, 9, x\n[A] < \"9\";"), 1);
    assert_eq!(valid_rows("A: 1, 2\nB: 1, 2\nnot[A]=1and[B]=1;"), 1);
    assert_eq!(valid_rows("A: 1, 12\nB: 1, 2\nif[A]=1\n# gap\n2th\nen[B]=2else[B]>0;"), 3);
    assert_eq!(valid_rows("Amount: 1,50; 12\nOpens: 08:30; 17:45; never"), 6);
    assert_eq!(valid_rows("A: é, ß\nB: É, SS\n[A] = [B];"), 1);
    assert_eq!(valid_rows("A: a, b\n[A] <> \"gone\";"), 2);
    assert_eq!(valid_rows("$R: x, ~y\nA: a, ~b\nIsPositive();"), 2);
}

#[test]
fn picts_defects_are_not_copied() {
    assert_eq!(valid_rows("\u{feff}A: 1, 2\r\nB: 1, 2\r\n{ A, B } @ 2 \r\nIF (\r\n[A] = 1) THEN [B] = 1;\r\n"), 3);
    assert_eq!(valid_rows("Iface: eth[0], eth[1]\nNote: a, b\rc\nNOT [Iface] IN {\"eth[0]\", \"x\"};"), 2);
    assert_eq!(valid_rows("A: 1, 2, ~abc\n[A] = 1 OR [A] = \"abc\";"), 2);
    assert_eq!(valid_rows("A: 1, inf, nan\n[A] = inf OR [A] > 5;"), 1);
    assert_eq!(valid_rows("A: a, b\r[A] LIKE \"a**\";\r"), 1);
}

#[test]
fn spaces_and_accents_may_be_spelt_either_way() {
    let clean =
        "Old seat: large tube, café, b (2)\nAge: 1, 20\n\nIF [Old seat] IN {\"large tube\", \"café\"} THEN [Age] < 5;";
    let model = |text: &str| pict::read(text, Syntax::default()).unwrap().document.models.remove(0);
    let pasted = clean.replace(' ', "\u{a0}");
    assert_eq!(model(&pasted).characteristics, model(clean).characteristics);
    let (head, rules) = clean.split_once("IF").unwrap();
    let apart = |text: &str| text.replace('é', "e\u{301}");
    let like = format!("{head}IF [Old seat] LIKE \"*e\u{a0}t*\" OR [Old seat] LIKE \"?afe\u{301}\" THEN [Age] < 5;");
    for text in [pasted, format!("{head}IF{}", apart(rules)), format!("{}IF{rules}", apart(head)), like] {
        assert_eq!(valid_rows(&text), 4, "{text}");
    }
}

#[test]
fn what_pict_would_drop_is_an_error_at_its_place() {
    let model = "Ticket: single, ~expired\r\nBike: yes, no\r\n";
    for (rest, place, words) in [
        ("[Bike] = \"no\";\r\nIF [Tiket] = \"single\" THEN [Bike] = \"no\";", "Tiket", "“Ticket”?"),
        ("IF IsNegative([Ticket]) THEN [Bike] = \"no\";", "[Ticket]", "IsNegative(Ticket)"),
        ("{ Ticket, Bkie }", "Bkie", "“Bike”?"),
        ("IF Bike = \"no\" THEN Ticket IN {\"a\", \"b\"};", "Bike", "square brackets"),
        ("[Bike] = \"no\";\r\nSeat: a, b", "Seat", "come first"),
        ("[Bike] = 1;", "1", "double quotes"),
        ("\x1b[32m# Green, but a comment\x1b[0m", "\x1b[", "colour code"),
        ("bike: a", "bike", "already"),
    ] {
        let text = format!("{model}{rest}");
        let (found, said) = error(&text);
        assert!(found == place && said.contains(words), "{found}: {said}");
    }
}

#[test]
fn comments_and_losses_are_kept_in_sight() {
    let text = "# Top\nA: 1, 2\n# About B\nB: x, y\n\n# Why\n[A] = 1;\n";
    let mut document = toml::read(&toml::write(&pict::read(text, Syntax::default()).unwrap().document)).unwrap();
    document.models[0].add_base(&[0, 0]);
    let export = pict::write(&document, 0).unwrap();
    assert_eq!((export.text.as_str(), export.notes.len()), (text, 1));
}
