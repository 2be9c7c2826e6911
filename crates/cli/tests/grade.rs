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

    let run = partwise(folder.path(), &["grade", "model", "answers"]);
    let verdicts: Vec<_> = run.out.lines().map(|line| &line[..10]).collect();
    assert_eq!((run.status, verdicts), (1, vec!["1.csv\tpass", "2.csv\tfail", "3.txt\tfail", "4/csv\tpass"]));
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
        assert!(graded.status == 1 && graded.out.contains(advice), "{}", graded.out);
    }
}
