//! `test`, as a grader's script uses it.

mod common;

use common::{Run, partwise};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use tempfile::TempDir;

const SIGN: &str =
    "package m;\n\npublic class Sign {\n    static int of(int x) {\n        return x > 0 ? 1 : 0;\n    }\n}\n";
const OTHER: &str = "package m;\nclass Other {\n    int one() { return 1; }\n}\n";
const HEAD: &str = "package m;\nimport static org.junit.jupiter.api.Assertions.*;\nimport org.junit.jupiter.api.*;\n";
const MODEL: &str = r#"function = "Sign.of"
[[models]]
[[models.characteristics]]
name = "x"
blocks = [{ name = "positive", when = "x > 0" }, { name = "rest", when = "otherwise" }]
"#;
const TEST: &str = "src/test/java/m/SignTest.java";

/// A Maven project whose test class has these members from line 5 on.
fn project(members: &str) -> TempDir {
    let (folder, test) = (tempfile::tempdir().unwrap(), format!("{HEAD}class SignTest {{\n{members}\n}}\n"));
    let code = [("src/main/java/m/Sign.java", SIGN), ("src/main/java/m/Other.java", OTHER), ("target/Sign.java", "?")];
    for (name, text) in code.into_iter().chain([(TEST, &*test), ("sign.toml", MODEL)]) {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn test(folder: &TempDir, arguments: &[&str]) -> Run {
    partwise(folder.path(), &[&["test"], arguments].concat())
}

fn json(folder: &TempDir, arguments: &[&str]) -> (i32, Value) {
    let ran = test(folder, &[arguments, &["--format", "json"]].concat());
    (ran.status, serde_json::from_str(&ran.out).expect(&ran.err))
}

const PASSING: &str = "@Test void a() { assertEquals(1, Sign.of(5)); }";

#[test]
fn json_has_verdicts_and_the_figures_of_all_methods() {
    let members = "@Test void b() {\n assertEquals(1, Sign.of(0)); }\n@Disabled @Test void c() {}\n\
        @Test void d() { new Thread().start(); }\n@RepeatedTest(2) void e() { Sign.of(1); }";
    let (status, report) = json(&project(&format!("{PASSING}\n{members}")), &["src"]);
    let tests = report["tests"].as_array().unwrap();
    let verdicts: Vec<_> =
        tests.iter().map(|test| format!("{} {}", test["name"], test["status"]).replace('"', "")).collect();
    let expected = ["a passed", "b failed", "c skipped", "d unsupported", "e[1] passed", "e[2] passed"];
    assert_eq!((status, verdicts), (1, expected.map(|each| format!("SignTest.{each}")).to_vec()));
    assert_eq!(
        json!(["message", "file", "line"].map(|key| &tests[1][key])),
        json!(["expected: <1> but was: <0>", TEST, 7])
    );
    assert_eq!(json!([&tests[0]["lacks_assertion"], &tests[4]["lacks_assertion"]]), json!([false, true]));
    let figures = |key: &str| json!(["covered", "total"].map(|part| &report["coverage"][key][part]));
    assert_eq!(["statement", "condition"].map(figures), [json!([1, 2]), json!([2, 2])]);
    let mutants = report["mutants"]["list"].as_array().unwrap();
    assert!(mutants.iter().all(|mutant| [json!([]), json!([1])].contains(&mutant["killed_by"])));
    let places = |mutant: &Value| json!([mutant["file"], mutant["line"]]);
    assert!(
        mutants.iter().map(places).all(|place| [json!(["Other.java", 3]), json!(["Sign.java", 5])].contains(&place))
    );
    assert!(report["mutants"]["killed"].as_u64() > Some(0) && report.get("model").is_none());
}

#[test]
fn a_document_gives_the_model() {
    let folder = project(PASSING);
    let (status, report) = json(&folder, &["sign.toml", ".", TEST, "--criterion", "ecc", "--method", "of"]);
    assert_eq!(
        (status, &report["model"]["required"], &report["model"]["missing"]),
        (0, &json!(2), &json!([{ "x": "rest" }]))
    );
    assert_eq!(report["tests"][0]["blocks"], json!([{ "characteristic": "x", "block": "positive" }]));
    assert_eq!(
        json!([report["model"]["findings"][0]["calls"], report["coverage"]["statement"]["total"]]),
        json!([["Sign.of(0)"], 1])
    );
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let ran = partwise(&examples, &["test", "account-junit.toml", "--criterion", "bcc"]);
    assert!(
        ran.status == 1 && ran.out.contains("Model, BCC: 4 of 6") && ran.out.contains("account-junit.toml:"),
        "{}",
        ran.out
    );
}

#[test]
fn mistakes_are_shown_in_their_own_file_and_line() {
    let folder = project(&format!("{PASSING}\n@Test void b() {{ Sign.off(1); }}"));
    fs::write(folder.path().join("src/main/java/m/Other.java"), OTHER.replace("1;", "x;").replace('\n', "\r\n"))
        .unwrap();
    let ran = test(&folder, &["src"]);
    assert!(
        ran.status == 2 && ran.err.contains("SignTest.java:6:23") && ran.err.contains("Other.java:3:24"),
        "{}",
        ran.err
    );
    assert!(ran.out.contains("passed       SignTest.a"), "{}", ran.out);

    let both = format!("{HEAD}class Two {{ }}\nclass TwoTest {{\n@Test void a() {{ fail(); }}\n}}\n");
    fs::write(folder.path().join("Two.java"), both).unwrap();
    assert!(test(&folder, &["Two.java"]).out.contains("Two.java:6: "));
}

#[test]
fn bad_arguments_are_named() {
    let folder = project(PASSING);
    fs::create_dir(folder.path().join("empty")).unwrap();
    fs::write(folder.path().join("broken.toml"), MODEL.replace("x > 0", "y > 0")).unwrap();
    for (arguments, said) in [
        (&["src/main"][..], "no JUnit test"),
        (&["empty"], "no Java file in empty"),
        (&["Absent.java"], "Absent.java"),
        (&["src", "--criterion", "bcc"], "needs a .toml"),
        (&["src", "sign.toml", "broken.toml"], "Only one document"),
        (&["src", "broken.toml"], "broken.toml:5:"),
        (&["src", "--method", "on"], "Did you mean"),
    ] {
        let ran = test(&folder, arguments);
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(said), "{arguments:?}: {}", ran.err);
    }
}
