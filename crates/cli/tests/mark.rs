//! `partwise mark`

mod common;

use common::partwise;
use serde_json::{Value, json};
use std::fs;

fn path(name: &str) -> String {
    format!("{}/../../{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn plain_answers_to_one_exercise_get_part_marks() {
    let (folder, exercise) = (tempfile::tempdir().unwrap(), path("examples/exercises/printer-complete.toml"));
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join("class").join(name), bytes).unwrap();
    let mark = |format| partwise(folder.path(), &["mark", &exercise, "class", "--format", format]);
    fs::create_dir(folder.path().join("class")).unwrap();
    write("=1+1.txt", b"A2 B1 C2\nA2 B2 C2\nA2 B3 C1");
    write("s2.csv", b"glossy;draft;both\r\nglossy;normal;both\r\n");
    assert_eq!(mark("json").status, 0);

    write("s3.pdf", b"%PDF\xe2\xe3");
    write("s4.txt", b"A2 B1 C2\nand so on");
    let (run, table) = (mark("json"), mark("csv"));
    let marks: Value = serde_json::from_str(&run.out).unwrap();
    let students = marks["students"].as_array().unwrap().iter().map(|it| json!([it["name"], it["score"], it["of"]]));
    assert_eq!(Value::from_iter(students), json!([["=1+1", 1, 1], ["s2", 0.62, 1]]));
    assert_eq!((run.status, &marks["not_marked"]), (1, &json!(["s3.pdf", "s4.txt"])));
    assert_eq!((&marks["mistakes"][0]["question"], &marks["mistakes"][0]["count"]), (&json!(1), &json!(1)));
    assert!(table.out.contains("\n'=1+1,") && table.err.contains("s3.pdf is not marked"), "{}{}", table.out, table.err);
}

#[test]
fn a_canvas_download_gives_a_gradebook_and_feedback() {
    let (folder, sheet) = (tempfile::tempdir().unwrap(), path("tests/fixtures/format-1/sheet.toml"));
    let hand_in = "student7_4711_90210_Week 3.partwise.txt";
    fs::copy(path("tests/fixtures/format-1/hand-in.partwise.txt"), folder.path().join(hand_in)).unwrap();
    let run = partwise(folder.path(), &["mark", &sheet, hand_in, "--format", "csv", "--feedback", "back.zip"]);
    assert!(
        run.status == 0 && run.out.lines().any(|row| row.contains(",4711,") && row.ends_with(",8.54")),
        "{}",
        run.out
    );
    let feedback =
        partwise_formats::lms::read(vec![("back.zip".into(), fs::read(folder.path().join("back.zip")).unwrap())]);
    let text = feedback.unwrap().files.remove(0).text.unwrap();
    assert!(text.contains("2. Base choice for a pizza: 1.6 of 2") && text.contains("Size: large"), "{text}");

    let link = partwise(folder.path(), &["link", &sheet]).out;
    let copy = partwise(folder.path(), &["open", link.trim()]).out;
    assert!(copy.contains("A shop sells pizza.") && !copy.contains("age <= 6") && !copy.contains("Vary one"), "{copy}");
    fs::write(folder.path().join("copy.toml"), copy).unwrap();
    let refused = partwise(folder.path(), &["mark", "copy.toml", hand_in]);
    assert!(refused.status == 2 && refused.err.contains("the lecturer's own file"), "{}", refused.err);
}
