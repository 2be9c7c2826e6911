//! pdfLaTeX sets each report, nothing runs over its column or page, and every word can be read from the PDF.

use crate::{AWKWARD, ENGLISH_REPORTS, document_of, examples, in_english, in_russian, output_of, texts};
use partwise_formats::report::Report;
use partwise_formats::toml;
use partwise_needs::needs;
use std::{fs, process::Command};

/// How far a line may run over, in points: the gap between two columns.
const GAP: f64 = 12.0;

/// The text of the PDF, as [`comparable`] gives it.
fn typeset(source: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("test.tex"), source).unwrap();
    let run = |program, arguments: &[&str]| output_of(Command::new(program).args(arguments).current_dir(&folder));
    run("pdflatex", &["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "test.tex"]);
    let log = String::from_utf8_lossy(&fs::read(folder.path().join("test.log")).unwrap()).into_owned();
    let runs_over = |line: &str| {
        let excess = line.strip_prefix("Overfull ").and_then(|rest| rest.split(['(', 'p']).nth(1));
        excess.is_some_and(|points| points.parse::<f64>().unwrap() > GAP)
    };
    if let Some(line) = log.lines().find(|line| runs_over(line) || line.starts_with("Missing character")) {
        panic!("{:.400}\nin\n{source}", &log[log.find(line).unwrap()..]);
    }
    comparable(&run("pdftotext", &["-raw", "-enc", "UTF-8", "test.pdf", "-"]))
}

/// Without what typesetting changes: spaces, hyphens at the ends of lines, and the forms of some signs.
fn comparable(text: &str) -> String {
    let forms = [("’", "'"), ("…", "..."), ("\u{338}=", "≠")];
    let text = "⁰¹²³⁴⁵⁶⁷⁸⁹"
        .chars()
        .zip('0'..)
        .fold(text.to_owned(), |text, (raised, digit)| text.replace(raised, &digit.to_string()));
    let joined = text.replace(|letter: char| letter.is_whitespace() || letter == '-', "");
    forms.iter().fold(joined, |text, (set, typed)| text.replace(set, typed))
}

/// Each word is there, or else has the numbers of its characters that no font has.
fn assert_has_words(set: &str, text: &str) {
    for word in text.split_whitespace() {
        let mut numbered = word.to_owned();
        for letter in word.chars().filter(|letter| !letter.is_ascii()) {
            let number = format!("[U+{:04X}]", u32::from(letter));
            if set.contains(&number) {
                numbered = numbered.replace(letter, &number);
            }
        }
        assert!(set.contains(&comparable(&numbered)), "{word} is not in\n{set}");
    }
}

fn check(report: &Report) -> String {
    let set = typeset(&report.to_latex());
    texts(report).iter().for_each(|text| assert_has_words(&set, text));
    set
}

#[needs(pdflatex)]
#[test]
fn every_example_in_english() {
    for report in ENGLISH_REPORTS.iter() {
        assert!(!check(report).contains("[U+"), "a sign has no font in {}", report.to_latex());
    }
}

#[needs(pdflatex)]
#[test]
fn every_example_in_russian() {
    for report in examples().map(|document| in_russian(&document)) {
        let set = check(&report);
        assert!(set.contains('о') && !set.contains("[U+"), "{set}");
    }
}

#[needs(pdflatex)]
#[test]
fn awkward_text_in_a_report() {
    let long = "0123456789".repeat(20);
    let latin = document_of(&[&AWKWARD[..], &[&long]].concat());
    let set = check(&in_english(&latin));
    assert!(set.contains("α≤[U+0394][U+2713][U+6E29][U+1F600]"), "{set}");
    check(&in_russian(&document_of(&[
        "ёж «Щ» № 1",
        r"% & _ # { } ~ ^ \ < > | $",
        "þ ‹ð›",
        "α 温度温度温度温度温度温度",
        &long,
    ])));
}

/// Which characters pdfLaTeX takes depends on the encoding, and Cyrillic changes that.
#[needs(pdflatex)]
#[test]
fn no_character_stops_pdflatex() {
    for last in ['\u{3ff}', '\u{52f}'] {
        let ranges = ['\0'..=last, '\u{1e00}'..='\u{27ff}', '\u{fb00}'..='\u{fb06}', '\u{fe00}'..='\u{ffff}'];
        let mut document = document_of(&["a", "b"]);
        document.models[0].notes = ranges.into_iter().flatten().flat_map(|letter| [letter, ' ']).collect();
        assert!(typeset(&in_english(&document).to_latex()).contains("[U+2713]"));
    }
}

#[needs(pdflatex)]
#[test]
fn a_table_can_be_pasted_into_a_document() {
    let latin = [&AWKWARD[..], &["bell\u{7}"]].concat();
    for (encoding, blocks) in [("T1", &latin[..]), ("T2A", &["ёж «Щ» № 1", "50% & α 温"])] {
        let (mut document, folder) = (document_of(blocks), tempfile::tempdir().unwrap());
        document.models[0].characteristics[0].name = "Δ & 温".into();
        fs::write(folder.path().join("test.toml"), toml::write(&document)).unwrap();
        let mut generate = Command::new(env!("CARGO_BIN_EXE_partwise"));
        let table = output_of(generate.args(["generate", "test.toml", "--format", "latex"]).current_dir(&folder));
        let preamble = format!(r"\documentclass{{article}}\usepackage[{encoding}]{{fontenc}}");
        let set = typeset(&format!("{preamble}\n\\begin{{document}}\n{table}\\end{{document}}\n"));
        blocks.iter().for_each(|block| assert_has_words(&set, &block.replace('\u{7}', "")));
    }
}
