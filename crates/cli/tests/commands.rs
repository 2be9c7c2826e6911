//! `generate`, `count`, `check`, `pict`, `link` and `open`, as scripts use them.

mod common;

use common::{Run, partwise};
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use tempfile::TempDir;

const TRIANGLE: &str = include_str!("../../../examples/triangle.toml");

fn with_files(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn run(folder: &TempDir, line: &str) -> Run {
    partwise(folder.path(), &shlex::split(line).unwrap().iter().map(String::as_str).collect::<Vec<_>>())
}

#[test]
fn the_triangle_has_the_lectures_counts() {
    let folder = with_files(&[("треугольник 1.toml", TRIANGLE)]);
    let generate = |options| run(&folder, &format!("generate 'треугольник 1.toml' {options}"));
    for (options, rows) in
        [("", 16), ("--strength 1", 4), ("--strength 3", 64), ("--criterion bcc", 10), ("--criterion MBCC", 14)]
    {
        let run = generate(options);
        assert_eq!((run.status, run.out.lines().count() - 1, &*run.err), (0, rows, ""), "{options}");
    }
    assert!(generate("--criterion acoc").out.starts_with("Side a\tSide b\tSide c\n> 1\t> 1\t> 1\n> 1\t> 1\t= 1\n"));
    assert!(generate("--criterion acoc --format csv").out.contains("\r\n> 1,> 1,'= 1\r\n"));
    assert!(generate("--criterion oa").err.contains("L16(4⁵)"));
    assert!(generate("--criterion oa --model 'Four questions'").err.contains("not balanced"));
    assert_eq!(run(&folder, "count 'треугольник 1.toml' --model 'Four questions'").out, "7\n");
    assert!(generate("--model Side").err.contains("Did you mean “Sides”?"));
    assert_eq!(["--criterion bcc --strength 2", "--strength 0", "--keep none"].map(|bad| generate(bad).status), [2; 3]);
}

#[test]
fn errors_show_file_line_column_and_text() {
    let model = "[[models]]\nconstraints = '''\n[Größe] = \"klien\";\n'''\ncharacteristics = [{ name = 'Größe', blocks = ['klein'] }]";
    let failed = run(&with_files(&[("a.toml", model)]), "generate a.toml");
    assert_eq!((failed.status, &*failed.out), (2, ""));
    for said in ["a.toml:3:11", "3 | [Größe] = \"klien\";", "^^^^^^^", "Did you mean “klein”?"] {
        assert!(failed.err.contains(said), "{}", failed.err);
    }
}

#[test]
fn long_files_and_floods_of_problems_are_cut_short() {
    let kept = format!("A\tB\n{}", "x\tgone\n".repeat(5_000));
    let folder = with_files(&[("m", "A: x, y\nB: 1, 2"), ("k", &kept), ("long", &" ".repeat(16_000_001))]);
    let flooded = run(&folder, "generate m --keep k");
    assert_eq!((flooded.status, flooded.err.matches("“gone”").count()), (0, 50));
    assert!(flooded.err.ends_with("Further warnings about k are not shown.\n"));
    fs::write(folder.path().join("wide"), format!("A: x, y\nNOT{}[B] = 1;", " ".repeat(29_999))).unwrap();
    assert!(run(&folder, "count wide").err.contains("wide:2:30004\n"));
    let refused = run(&folder, "eval long 1");
    assert!(refused.status == 2 && refused.err.contains("16,000,000 bytes"), "{}", refused.err);
}

#[test]
fn links_open_to_the_same_document() {
    let folder = with_files(&[("t.toml", TRIANGLE)]);
    let link = run(&folder, "link t.toml --criterion bcc --page 'https://example.org/p/#example=triangle'").out;
    assert!(link.starts_with("https://example.org/p/#1.") && link.ends_with("&criterion=bcc\n"));
    assert_eq!(run(&folder, &format!("open '{link}'")).out, run(&folder, "open '#example=triangle'").out);
    assert_eq!(run(&folder, &format!("open '{}'", &link[..100])).status, 2);
}

#[test]
fn kept_rows_come_first_and_invalid_ones_are_reported() {
    let model = "A: x, y\nB: 1, 2, 3\nC: p, q\nIF [A] = \"x\" THEN [B] <> 3;";
    let kept = run(&with_files(&[("m", model), ("k", "b;a\r\n2;y\r\n3;x\r\n4;x\r\n")]), "generate m --keep k");
    assert!(kept.out.starts_with("A\tB\tC\ny\t2\t") && !kept.out.contains("x\t3"), "{}", kept.out);
    assert!(["k:3:1", "rule 1", "k:4:1", "“4”"].iter().all(|said| kept.err.contains(said)), "{}", kept.err);
}

#[test]
fn pict_prints_aliases_negatives_and_results() {
    let model = "A: one | uno, ~bad | mal\nB: x, y\n$R: ok, fail\nIF IsNegative(A) THEN [$R] = \"fail\";";
    let folder = with_files(&[("m", model), ("s", "B\tA\ny\tuno\ny\tone\n")]);
    assert_eq!(
        run(&folder, "pict m /e:s /o:2").out.lines().skip(1).take(2).collect::<Vec<_>>(),
        ["one\ty\t?", "uno\tx\t?"]
    );
    assert_eq!(run(&folder, "pict m").out, "A\tB\t$R\none\tx\t?\nuno\ty\t?\n~bad\tx\tfail\n~mal\ty\tfail\n");
    let json: serde_json::Value = serde_json::from_str(&run(&folder, "pict m -F:json").out).unwrap();
    assert_eq!(json[2][0], serde_json::json!({ "key": "A", "value": "~bad" }));
    assert!(run(&folder, "pict m /s").out.contains("\nGenerated tests:4\n"));
    assert_eq!(
        ["/o:3", "/o:0", "/o:MAX", "/c /C", "/e:none"].map(|bad| run(&folder, &format!("pict m {bad}")).status),
        [2; 5]
    );
}

#[test]
fn huge_requests_are_counted_streamed_or_refused() {
    let values: Vec<_> = (0..30).map(|value| value.to_string()).collect();
    let folder =
        with_files(&[("m", &(0..300).map(|index| format!("P{index}: {}\n", values.join(","))).collect::<String>())]);
    assert_eq!(run(&folder, "count m").out.trim().len(), 444);
    let refused = run(&folder, "generate m --strength 6");
    assert!(
        refused.status == 2 && refused.err.contains("7.0 × 10^20") && refused.err.contains("Lower"),
        "{}",
        refused.err
    );
    let mut command = Command::new(env!("CARGO_BIN_EXE_partwise"));
    command.current_dir(&folder).args(["generate", "m", "--criterion", "acoc"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().nth(2).unwrap().unwrap().ends_with("0\t1"));
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}

#[test]
fn conditions_are_checked_and_give_values() {
    let lists = include_str!("../../../examples/list-search.toml");
    let folder =
        with_files(&[("t.toml", TRIANGLE), ("l.toml", lists), ("bad.toml", &TRIANGLE.replace("a > 1", "d > 1"))]);
    assert_eq!(run(&folder, "check t.toml").status, 0);
    let checked = run(&folder, "check t.toml --model 'Geometry, first try' --format json");
    let shape = &serde_json::from_str::<serde_json::Value>(&checked.out).unwrap()["characteristics"][0];
    assert_eq!((checked.status, shape["complete"]["verdict"].as_str()), (1, Some("proved")));
    assert_eq!(shape["disjoint"]["witness"], serde_json::json!({ "a": "1", "b": "1", "c": "1" }));

    assert_eq!(
        ["", "--model Position"].map(|model| run(&folder, &format!("count l.toml {model}")).out),
        ["10\n", "9\n"]
    );
    let values = run(&folder, "generate l.toml --criterion bcc --values");
    assert!(
        values.out.starts_with("Contents\tMatch\tlist\telement\nunsorted\tonce\tList.of(2, 1)\t1\n"),
        "{}",
        values.out
    );

    let bad = run(&folder, "generate bad.toml");
    assert!(bad.status == 2 && bad.out.is_empty() && bad.err.contains("d > 1"), "{}", bad.err);
}
