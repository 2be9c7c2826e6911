//! `partwise grade` and `partwise report`.

mod common;

use common::partwise;
use serde_json::{Value, json};
use std::fs;

fn example(name: &str) -> String {
    format!("{}/../../examples/{name}.toml", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn what_generate_prints_passes() {
    let (folder, model) = (tempfile::tempdir().unwrap(), example("list-search"));
    for (criterion, required) in [("acoc", 10), ("ecc", 7), ("pwc", 10), ("bcc", 6)] {
        for more in [&[][..], &["--values"], &["--values", "--format", "csv"], &["--values", "--format", "markdown"]] {
            let suite = partwise(folder.path(), &[&["generate", &model, "--criterion", criterion], more].concat());
            fs::write(folder.path().join("suite"), &suite.out).unwrap();
            let run =
                partwise(folder.path(), &["grade", &model, "suite", "--criterion", criterion, "--format", "json"]);
            let grade: Value = serde_json::from_str(&run.out).unwrap();
            assert_eq!(
                (run.status, &grade["required"], &*run.err),
                (0, &json!(required), ""),
                "{}{}",
                suite.out,
                run.out
            );
        }
    }
}

#[test]
fn a_faulty_suite_and_a_folder_of_answers() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    fs::create_dir_all(folder.path().join("answers/4")).unwrap();
    write("model", "P: u, v\nQ: x, y\nIF [P] = \"v\" THEN [Q] = \"x\";");
    write("answers/1.csv", "u,x\nu,y\nv,x");
    write("answers/2.csv", "u,x\nv,y\nu,x\nv,x");
    write("answers/3.txt", "I did not have the time.");
    write("answers/4/csv", "u,x\nu,y\nv,x");
    let run = partwise(folder.path(), &["grade", "model", "answers/2.csv", "--format", "json"]);
    let grade: Value = serde_json::from_str(&run.out).unwrap();
    let fixed = ["satisfied", "required", "missing", "infeasible_rows", "redundant_rows"].map(|key| grade[key].clone());
    assert_eq!((run.status, json!(fixed)), (1, json!([false, 3, [{ "P": "u", "Q": "y" }], [2], [3]])));
    let said = partwise(folder.path(), &["grade", "model", "answers/2.csv"]).out;
    assert!(
        said.contains("A1 B2  P: u, Q: y") && said.contains("Row 2: This test is infeasible: it goes against rule 1")
    );
    assert_eq!(partwise(folder.path(), &["grade", "model", "answers/3.txt"]).status, 2);

    write("answers/5.txt", "u,x\nu,y\nv,x\nand so on");
    write("answers/6.txt", "");
    for name in ["7.pdf", "Thumbs.db", "~$1.xlsx", ".DS_Store"] {
        fs::write(folder.path().join("answers").join(name), b"%\xe2\xe3\0").unwrap();
    }
    fs::write(folder.path().join("answers/8.docx"), b"PK\x03\x04\0").unwrap();
    let run = partwise(folder.path(), &["grade", "model", "answers"]);
    let verdicts: Vec<_> = run.out.lines().map(|line| line.split('\t').nth(1).unwrap()).collect();
    let not = "not marked";
    assert_eq!((run.status, verdicts), (1, vec!["pass", "fail", not, "pass", not, not, not, not]));
    assert!(
        run.out.contains("5.txt\tnot marked\tline 4: “and so on” is not part of a test.\n") && !run.err.contains('\0')
    );
}

#[test]
fn answers_get_their_right_marks() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/answers");
    let triangle = example("triangle");
    for (document, answer, criterion, status, said) in [
        (&*triangle, "as-the-table-shows.txt", "ecc", 1, "B2  Side b: = 1\n  C1  Side c: > 1\nIt has 4 tests"),
        (&triangle, "tri-claimkv3.txt", "ecc", 1, "Row 2: These values are not in A2"),
        (&triangle, "junit-commented.txt", "ecc", 1, "3 of 12 blocks are missing"),
        (&triangle, "tri-kvs.txt", "ecc", 0, "meets ECC"),
        ("s2.toml", "s2-labw.txt", "ecc", 1, "not in A3 (long) but in A2 (short)"),
        ("val.toml", "tot.csv", "ecc", 1, "a total: “Total,1310.25,1097”"),
        ("cnt.toml", "cnt-wrong-q.txt", "ecc", 1, "A3  n: >1"),
        ("abc.toml", "abc-wrong-no2.txt", "ecc", 1, "3 of 7 blocks are missing"),
        ("tf.toml", "tf-base.txt", "bcc", 0, "meets BCC"),
        ("tf.toml", "tf-yn.txt", "bcc", 0, "meets BCC"),
        ("s3.toml", "s3-blank.txt", "ecc", 0, "meets ECC"),
        ("str.toml", "str-line.txt", "ecc", 0, "meets ECC"),
    ] {
        let run = partwise(&folder, &["grade", document, answer, "--criterion", criterion]);
        assert!(run.status == status && run.out.contains(said), "{answer}: {}{}", run.out, run.err);
    }
}

#[test]
fn the_exercise_decides_what_no_option_does() {
    let folder = tempfile::tempdir().unwrap();
    let document = "[exercise]\ncriterion = 'bcc'\nlimit = 3\ngiven = ['A1 B1']\n[[models]]\n\
        characteristics = [{ name = 'P', blocks = ['u', 'v'] }, { name = 'Q', blocks = ['x', 'y'] }]";
    fs::write(folder.path().join("e.toml"), document).unwrap();
    for (answer, options, status, said) in [
        ("v x\nu y", &[][..], 0, "meets BCC"),
        ("u x\nv x\nu y", &[], 0, "It has 3 tests"),
        ("v x\nu y\nv y", &[], 1, "4 tests"),
        ("v x\nu y\nv y", &["--limit", "0"], 0, "meets BCC"),
        ("v x\nu y", &["--given", ""], 1, "A1 B1"),
        ("v x\nu y", &["--criterion", "pwc"], 1, "PWC is not met"),
    ] {
        fs::write(folder.path().join("answer"), answer).unwrap();
        let run = partwise(folder.path(), &[&["grade", "e.toml", "answer"], options].concat());
        assert!(run.status == status && run.out.contains(said), "{answer} {options:?}: {}", run.out);
    }
}

#[test]
fn exported_tests_and_workbooks_are_answers() {
    let folder = tempfile::tempdir().unwrap();
    for (name, model) in [("triangle", "Sides"), ("iterator", "remove"), ("bounded-queue", "enqueue")] {
        let (file, options) = (example(name), ["--model", model, "--criterion", "bcc"]);
        for format in ["junit", "junit4", "junit-parameterized"] {
            let export = partwise(folder.path(), &[&["run", &file, "--format", format], &options[..]].concat());
            fs::write(folder.path().join("answer"), &export.out).unwrap();
            let run = partwise(folder.path(), &[&["grade", &file, "answer"], &options[..]].concat());
            assert_eq!(run.status, 0, "{}{}{}{}", export.out, export.err, run.out, run.err);
        }
    }
    let document = partwise_formats::examples::open("triangle").unwrap();
    let report = partwise_classroom::report::report(&document, &Default::default());
    fs::write(folder.path().join("answer.xlsx"), report.to_xlsx().unwrap()).unwrap();
    assert_eq!(partwise(folder.path(), &["grade", &example("triangle"), "answer.xlsx"]).status, 0);
}

#[test]
fn one_row_of_values_under_a_header_that_also_names_characteristics() {
    let folder = tempfile::tempdir().unwrap();
    for separator in [" ", ",", "\t"] {
        fs::write(folder.path().join("suite"), "a b c\n2 1 0\n".replace(' ', separator)).unwrap();
        let run = partwise(folder.path(), &["grade", &example("triangle"), "suite", "--criterion", "ecc"]);
        assert!(run.out.starts_with("ECC is not met: 9 of 12 blocks"), "{}", run.out);
    }
}

#[test]
fn a_report_on_one_model() {
    let arguments = ["report", &example("iterator"), "--model", "next", "--criterion", "bcc", "--labels", "tf"];
    let run = partwise(&std::env::temp_dir(), &arguments);
    assert!(run.status == 0 && run.out.contains("| FT → FF | 3 |") && !run.out.contains("### hasNext"), "{}", run.out);
}

#[test]
fn grouped_digits_are_read_unless_they_may_be_decimals() {
    let document =
        "inputs = 'int n, double x'\n[[models]]\ncharacteristics = [{ name = 'Big', when = 'n + x > 1000' }]";
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("d.toml"), document).unwrap();
    let grade = |row: &str| {
        std::fs::write(folder.path().join("s"), format!("n\tx\n0\t0,125\n{row}\n")).unwrap();
        partwise(folder.path(), &["grade", "d.toml", "s"])
    };
    for big in
        ["2,147,483,647\t0", "1 001\t0", "1,250\t0", "0\t１００１．５", "0\t1,000.5", "0\t1.000,5", "1,001.00\t0"]
    {
        assert_eq!(grade(big).status, 0, "{big}");
    }
    assert!(grade("0\t1.250").out.contains("Big: true"));
    for (unsure, advice) in [("0\t1,250", "Write 1250 or 1.25."), ("10,000\t0", "Write 10000 or 10.")] {
        let graded = grade(unsure);
        assert!(graded.status == 2 && graded.err.contains(advice), "{}", graded.err);
    }
}
