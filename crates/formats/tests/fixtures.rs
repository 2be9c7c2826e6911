//! What an earlier release wrote still opens, with nothing lost.

use partwise_document::*;
use partwise_formats::link::Target;
use partwise_formats::{link, toml};
use serde_json::Value;

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../tests/fixtures/format-1/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn document(name: &str) -> Document {
    toml::read(&fixture(name)).unwrap()
}

fn texts<const N: usize>(texts: [&str; N]) -> Vec<String> {
    texts.map(String::from).into()
}

fn pair(key: &str, value: &str) -> Vec<(String, String)> {
    vec![(key.into(), value.into())]
}

fn postage() -> Model {
    let block = |name, when: &str| Block { when: when.into(), ..Block::named(name) };
    let light = Block {
        values: pair("grams", "20"),
        aliases: texts(["letter"]),
        weight: 3,
        comment: "# A comment on a block.\n".into(),
        ..block("light", "grams <= 500")
    };
    let blocks = vec![light, block("medium", "grams > 500 && grams <= 5000"), block("heavy", "otherwise")];
    Model {
        name: "Postage".into(),
        notes: "Heavy parcels travel slowly.".into(),
        function: "Post.tariff".into(),
        assume: "grams > 0".into(),
        infer: false,
        constraints: "# A comment on a rule.\nIF [Weight] = \"heavy\" THEN [Express] = \"false\";\n".into(),
        bases: vec![texts(["light", "true"]), texts(["medium", "false"])],
        kept: vec![texts(["medium", ""])],
        revisions: vec![Revision {
            varied: "Weight".into(),
            from: texts(["heavy", "true"]),
            to: texts(["heavy", "false"]),
        }],
        characteristics: vec![
            Characteristic { blocks, ..Characteristic::new("Weight", &[]) },
            Characteristic::condition("Express", "express"),
        ],
        ..Model::default()
    }
}

fn labels() -> Model {
    let mut paper = Characteristic::new("Paper", &["A4", "a4", "torn"]);
    paper.blocks[2].negative = true;
    Model {
        name: "Labels".into(),
        inputs: "int copies".into(),
        case_sensitive: true,
        lenient: true,
        constraints: "IF IsNegative(Paper) THEN [Prints] = \"no\" ELSE [Prints] = \"yes\";\n\
                      NOT ([Paper] LIKE \"a*\" AND [Dots] >= 600) OR [Ink] IN {\"black\"};\n"
            .into(),
        sub_models: vec![SubModel { characteristics: texts(["Paper", "Dots"]), order: 2 }],
        characteristics: vec![
            paper,
            Characteristic::new("Dots", &["300", "600.0"]),
            Characteristic { order: 1, ..Characteristic::new("Ink", &["black", "red"]) },
            Characteristic { result: true, ..Characteristic::new("Prints", &["yes", "no"]) },
        ],
        ..Model::default()
    }
}

#[test]
fn every_key_of_a_document_is_read() {
    let expected = Document {
        title: "Parcel, Größe, посылка".into(),
        notes: "Prices in \"cents\".\nA second line.".into(),
        function: "Post.price".into(),
        reference: "Post.tariff".into(),
        source: fixture("parcel.toml").split("'''").nth(1).unwrap().trim_start().into(),
        calls: texts(["Post.price(1, true)"]),
        expected: pair("Post.price(1, true)", "500"),
        faults: vec![Fault {
            name: "Off by one".into(),
            replace: "grams > 500".into(),
            with: "grams >= 500".into(),
            ..Fault::default()
        }],
        random: Random {
            ranges: pair("grams", "1..9000"),
            lengths: pair("grams", "0..3"),
            generator: "Post.anyGrams".into(),
            classes: texts(["Bag"]),
            methods: texts(["Bag.add"]),
            contracts: texts(["Bag.isValid"]),
            filters: texts(["Bag.isSmall"]),
            equals_filter_off: true,
            null_filter_off: true,
            exception_filter_off: true,
            ..Random::default()
        },
        models: vec![postage(), labels()],
        comments: pair("format", "# A comment on the document.\n"),
        ..Document::default()
    };
    assert_eq!(document("parcel.toml"), expected);

    let exercise = Exercise {
        criterion: Criterion::Twc,
        strength: 2,
        limit: 4,
        given: texts(["A1 B1 C1"]),
        prompt: "Finish the suite.".into(),
        hints: texts(["Each pair has four combinations."]),
        explanation: "Four tests are the least.".into(),
        ..Exercise::new(ExerciseKind::Suite)
    };
    let switches = [("P", "p"), ("Q", "q"), ("R", "r")].map(|(name, when)| Characteristic::condition(name, when));
    let expected = Document {
        title: "Three switches".into(),
        inputs: "boolean p, boolean q, boolean r".into(),
        exercise: Some(exercise),
        models: vec![Model { characteristics: switches.into(), ..Model::default() }],
        ..Document::default()
    };
    assert_eq!(document("exercise.toml"), expected);
}

#[test]
fn the_rules_forbid_what_they_did() {
    let models = document("parcel.toml").models;
    let allows = |model: usize, row: &[u16]| models[model].compile().unwrap().rules.iter().all(|rule| rule.holds(row));
    assert_eq!([[2, 0], [2, 1], [0, 0]].map(|row| allows(0, &row)), [false, true, true]);
    let rows = [[0, 1, 1, 0], [1, 1, 1, 0], [1, 1, 0, 0], [1, 0, 1, 0], [2, 0, 0, 0], [2, 0, 0, 1]];
    assert_eq!(rows.map(|row| allows(1, &row)), [true, false, true, true, false, true]);
}

fn every_choice() -> Selection {
    Selection {
        convention: partwise_document::Convention::Two,
        model: 1,
        criterion: Criterion::Twc,
        strength: 2,
        effort: Effort::Best,
        seed: 42,
        stop: 12,
        shrunk: Vec::new(),
        view: "steps".into(),
        labels: LabelStyle::Short,
        boundary: true,
        options: Default::default(),
    }
}

#[test]
fn links_hold_their_documents_and_selections() {
    let links: Value = serde_json::from_str(&fixture("links.json")).unwrap();
    let held = |name| Target::Document(Box::new(document(name)));
    let base_choice = Selection { criterion: Criterion::Bcc, ..Selection::default() };
    for (name, target, selection) in [
        ("plain", held("parcel.toml"), Selection::default()),
        ("every choice", held("parcel.toml"), every_choice()),
        ("bare deflate", held("parcel.toml"), base_choice.clone()),
        ("exercise", held("exercise.toml"), Selection::default()),
        ("example", Target::Example("triangle".into()), base_choice),
    ] {
        assert_eq!(link::read(links[name].as_str().unwrap()), Ok(link::Link { target, selection }), "{name}");
    }
}

#[test]
fn saved_work_holds_its_document_and_selection() {
    let storage: Value = serde_json::from_str(&fixture("saved.json")).unwrap();
    for (key, name, selection) in
        [("partwise.1.101", "parcel.toml", every_choice()), ("partwise.1.102", "exercise.toml", Selection::default())]
    {
        let saved: Value = serde_json::from_str(storage[key].as_str().unwrap()).unwrap();
        assert_eq!(toml::read(saved["text"].as_str().unwrap()), Ok(document(name)));
        assert_eq!(link::read_query(saved["selection"].as_str().unwrap()), Some(selection));
    }
}

#[test]
fn witnesses_are_read_and_written() {
    let read = document("witnesses.toml");
    assert_eq!(read.models[0].witnesses, [[pair("n", "7"), pair("s", "\"seven\"")].concat(), pair("n", "-1")]);
    assert_eq!(toml::read(&toml::write(&read)), Ok(read));
}

#[test]
fn test_classes_are_read_and_written() {
    let read = document("junit.toml");
    assert_eq!(read.junit, fixture("junit.toml").split("'''").nth(3).unwrap().trim_start());
    assert_eq!(toml::read(&toml::write(&read)), Ok(read));
}

#[test]
fn plain_inputs_marks_and_expectations_are_read_and_written() {
    let read = document("plain.toml");
    let model = &read.models[0];
    let values: Vec<_> = model.characteristics.iter().map(|each| each.values(true).join(" ")).collect();
    assert_eq!(
        values,
        ["0.00 1.50 2.25", "city electric tandem cargo racing", "1 4 n/a", "2027-10-31", &"a".repeat(40)]
    );
    let compiled = model.compile().unwrap();
    let specials = compiled.categories.specials.iter().map(|it| (it.cell, it.is_invalid, it.condition.is_some()));
    assert_eq!(
        Vec::from_iter(specials),
        [((1, 1), false, true), ((1, 2), false, false), ((0, 0), true, false), ((1, 4), true, true)]
    );
    assert_eq!(model.characteristics[1].blocks[3].applies, "[Hours] = \"short\"");
    assert_eq!([0, 1, 2].map(|hours| compiled.outcomes.of(&[hours, 0, 2, 0, 0])), [0, 2, 1].map(|it| Ok(vec![it])));
    assert_eq!(["", "2.00"].map(|value| model.typed_expectation(&[1, 0, 2, 0, 0], value)), ["A receipt", "A reminder"]);
    assert_eq!(toml::read(&toml::write(&read)), Ok(read));
}

#[test]
fn a_sheet_is_read_and_written_and_its_link_holds_the_students_copy() {
    let read = document("sheet.toml");
    let sheet = read.sheet.as_ref().unwrap();
    let questions = sheet.questions.iter().map(|it| (it.points, it.drawn, &*it.built_in, it.document.faults.len()));
    let expected =
        [(2, false, "leap-years", 0), (2, false, "", 0), (1, true, "", 0), (1, false, "", 0), (4, false, "", 2)];
    assert_eq!((sheet.assessed, Vec::from_iter(questions)), (true, expected.into()));
    assert_eq!(toml::read(&toml::write(&read)).as_ref(), Ok(&read));

    let week: Value = serde_json::from_str(&fixture("week.json")).unwrap();
    let copy = partwise_formats::sheet::for_students(&read).unwrap();
    assert_eq!(link::read(week["link"].as_str().unwrap()).unwrap().target, Target::Document(copy.into()));
}
