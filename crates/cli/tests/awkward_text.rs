//! Markup, formulas and quotes in a document's texts stay text in what the command prints.

mod common;

use common::partwise;
use serde_json::Value;

const AWKWARD: &str = r#"=1+1 <b>&amp; "q" '' ,, *x* [l](u) a|b \input{z} $m$ %p */ \u000a ≤ α 温 #"#;

fn printed(command: &str, options: &[&str]) -> String {
    let text = |prefix: &str| Value::from(format!("{AWKWARD}{prefix}")).to_string();
    let (own, other) = (text(""), text("\n\u{1}2"));
    let document = format!(
        "title = {own}\nnotes = {other}\nfunction = 'f'\n\
         source = 'static String f(int n) {{ if (n > 0) return \"<b>&\"; return \"\\\\\"; }}'\n\
         [[faults]]\nname = {own}\nreplace = 'n >'\nwith = 'n >='\n\
         [[models]]\nname = {own}\nnotes = {own}\n\
         [[models.characteristics]]\nname = {own}\n\
         blocks = [{{ name = {own}, when = 'n > 0' }}, {{ name = {other}, when = 'otherwise' }}]"
    );
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("d.toml"), document).unwrap();
    let run = partwise(folder.path(), &[&[command, "d.toml"], options].concat());
    assert_eq!((run.status, &*run.err), (0, ""));
    run.out
}

#[test]
fn in_tables() {
    let json: Value = serde_json::from_str(&printed("generate", &["--format", "json"])).unwrap();
    assert_eq!(json[0][AWKWARD], AWKWARD);
    assert_eq!(printed("generate", &[]), format!("{AWKWARD}\n{AWKWARD}\n{AWKWARD}\\n\u{1}2\n"));
    let csv = printed("generate", &["--format", "csv"]);
    assert_eq!([csv.matches("=1+1").count(), csv.matches("\"'=1+1 <b>&amp; \"\"q\"\"").count()], [3, 3]);
}

#[test]
fn in_reports() {
    let markdown = printed("report", &[]);
    let title = r#"# =1+1 &lt;b>&amp;amp; "q" '' ,, \*x\* \[l\](u) a\|b \\input{z} \$m\$ %p \*/ \\u000a ≤ α 温 \#"#;
    assert_eq!(markdown.lines().next(), Some(title));
    assert!(!markdown.contains("<b>&amp;") && !markdown.contains("[l](u)"), "{markdown}");

    let latex = printed("report", &["--format", "latex"]);
    assert!(latex.contains(r"{'}{'} {,}{,} {*}x{*} {[}l](u) a\textbar{}b \textbackslash{}input\{z\} \$m\$ \%p"));
    assert!(latex.contains(r"{03B1}{\ensuremath{\alpha}}") && latex.contains("{6E29}{{[U+6E29]}}"));
    assert!(!latex.contains(['\u{1}', '≤']) && !latex.contains(r"\input"), "{latex}");
}

#[test]
fn in_code_and_graphs() {
    let junit = printed("run", &["--format", "junit"]);
    assert!(junit.contains(r"\\u000a") && !junit.contains(r" \u000a"), "{junit}");
    assert!(
        junit.lines().filter(|line| line.contains("=1+1")).all(|line| line.contains("// ") || line.contains("(\""))
    );
    assert!(!printed("run", &["--format", "svg"]).contains("<b>"));
    assert!(printed("run", &["--format", "dot"]).contains(r#"return \"<b>&amp;\"""#));
}
