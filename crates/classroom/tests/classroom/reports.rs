//! The report has the textbook's tables, and keeps text as text.

use crate::by;
use partwise_classroom::report::report;
use partwise_document::{Characteristic, Criterion, Document, LabelStyle, Model, Selection};
use partwise_formats::report::Report;
use partwise_formats::{examples, toml};

fn base_choice(example: &str) -> Report {
    report(&examples::open(example).unwrap(), &Selection { labels: LabelStyle::Truth, ..by(Criterion::Bcc, 0) })
}

fn assert_has(text: &str, lines: &[&str]) {
    lines.iter().for_each(|line| assert!(text.contains(line), "{line}\n{text}"));
}

#[test]
fn the_iterator_has_the_textbooks_requirements() {
    assert_has(
        &base_choice("iterator").to_markdown(),
        &[
            "| hasNext | C1 | T | **T**<br>F |  |  | 2 |",
            "| next | C1 C2 | TT | **TT**<br>FT<br>TF | FT | FT → FF | 3 |",
            "| FTTT | FTTT → FFTT | 5 |",
            "| C2 | Returns non-null |  | × | × | true; false |",
            "| **10** |",
        ],
    );
    assert_has(
        &base_choice("iterator-changed").to_markdown(),
        &["| **TT**<br>FT<br>TF |  |  | 3 |", "| FTT → FFT<br>TTF → TFF | 4 |", "| FTTTT → FFTTT | 6 |", "| **13** |"],
    );
}

#[test]
fn the_bounded_queue_has_the_counts_in_its_notes() {
    let lines = ["| 3 |\n| enqueue |", "| FFFF → FTTF | 5 |", "| FFF → FTT | 4 |", "`throws NullPointerException`"];
    assert_has(&base_choice("bounded-queue").to_markdown(), &lines);
}

#[test]
fn tests_have_values_and_results() {
    let markdown = report(&examples::open("triangle").unwrap(), &by(Criterion::Bcc, 0)).to_markdown();
    assert_has(
        &markdown,
        &["| `2` | `2` | `2` | `EQUILATERAL` | Base |", "| A Side a | `a = 2` | `a = 1` | `a = 0` | `a = -1` |"],
    );
    let pairs = report(
        &examples::open("list-search").unwrap(),
        &Selection { labels: LabelStyle::Short, ..by(Criterion::Pwc, 0) },
    );
    assert_has(&pairs.to_markdown(), &["| A1 B3<br>A4 B2 | 10 |"]);
}

#[test]
fn markup_in_names_stays_text() {
    let text = "title = '<b>&'\n[[models]]\nname = 'a_b'\ncharacteristics = [{ name = 'x|y', blocks = ['=1+1', '\\input{z}'] }]\n[[models]]\nname = 'broken'\ncharacteristics = [{ name = 'p' }]";
    let report = report(&toml::read(text).unwrap(), &by(Criterion::Ecc, 0));
    assert_has(&report.to_markdown(), &["# &lt;b>&amp;", "| A x\\|y | =1+1 |", "“broken” is left out"]);
    assert_has(&report.to_latex(), &["\\subsection*{a\\_b}", "\\textbackslash{}input\\{z\\}"]);
    assert!(report.to_xlsx().unwrap().starts_with(b"PK"));
}

#[test]
fn typed_calls_are_listed_and_failures_marked() {
    let mut triangle = examples::open("triangle").unwrap();
    triangle.calls = vec!["classify(3, 4, 5)".into()];
    triangle.expected = vec![("classify(3, 4, 5)".into(), "INVALID".into())];
    let markdown = report(&triangle, &Selection::default()).to_markdown();
    assert!(markdown.ends_with("| `classify(3, 4, 5)` | `INVALID` | `SCALENE` | failed |\n"), "{markdown}");
}

#[test]
fn a_wide_table_is_split_for_paper_and_loses_no_column() {
    let characteristics = (0..14).map(|at| Characteristic::new(&format!("Parameter{at}"), &["enabled", "disabled"]));
    let model = Model { characteristics: characteristics.collect(), ..Model::default() };
    let paper = report(&Document { models: vec![model], ..Document::default() }, &Selection::default())
        .with_wide_tables_split();
    let markdown = paper.to_markdown();
    let headers: Vec<_> = markdown.lines().filter(|line| line.starts_with("| # |")).collect();
    assert_eq!((headers.len(), headers.concat().matches("Parameter").count()), (2, 14));
    assert!(markdown.contains("### Model 1"));
}
