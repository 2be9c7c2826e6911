//! Exports keep text as text, and suites are read back from them.

#[path = "../../document/tests/common/mod.rs"]
mod common;

use common::{outcomes, random_model};
use fastrand::Rng;
use partwise_document::Document;
use partwise_formats::table::{Format, export, read_suite};
use partwise_formats::toml::locate;
use partwise_formats::{pict, toml};

#[test]
fn every_export_reads_back() {
    for seed in 0..std::env::var("PARTWISE_SEEDS").map_or(150, |count| count.parse().unwrap()) {
        let rng = &mut Rng::with_seed(seed);
        let mut model = random_model(rng);
        _ = model.add_blocks(0, common::word(rng));
        let mut suite: Vec<_> = outcomes(&model).into_iter().map(|(row, _)| row).collect();
        rng.shuffle(&mut suite);
        suite.truncate(rng.usize(1..8));
        let header: Vec<_> = model.characteristic_names().collect();
        for &format in Format::ALL {
            let text = export(format, &header, suite.iter().map(|row| model.row_names(row)));
            let read = read_suite(&model, &text, '~').unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert!(read.problems.is_empty() && read.rows.iter().map(|row| &row.blocks).eq(&suite), "{read:?}\n{text}");
        }
    }
}

#[test]
fn awkward_names_stay_text() {
    let row = ["=1+1", "<script>", "a|b", "-1", "x, \"y\""].map(String::from).to_vec();
    let written = |format| export(format, &["a", "b", "c", "d", "a"], [row.clone()]);
    assert_eq!(written(Format::Plain), "a\tb\tc\td\ta\n=1+1\t<script>\ta|b\t-1\tx, \"y\"\n");
    assert!(written(Format::Spreadsheet).contains("\n'=1+1\t<script>\ta|b\t-1\t"));
    assert_eq!(written(Format::Csv), "a,b,c,d,a\r\n'=1+1,<script>,a|b,-1,\"x, \"\"y\"\"\"\r\n");
    assert!(written(Format::Markdown).contains("| =1+1 | &lt;script> | a\\|b | -1 |"));
    assert!(written(Format::Latex).contains("=1+1 & \\textless{}script\\textgreater{} & a\\textbar{}b & -1 &"));
    let json: serde_json::Value = serde_json::from_str(&written(Format::Json)).unwrap();
    assert_eq!([&json[0]["a"], &json[0]["a_"]], ["=1+1", "x, \"y\""]);
}

#[test]
fn no_damaged_file_makes_a_reader_panic() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let model = random_model(rng);
        let document = Document { models: vec![model.clone()], ..Document::default() };
        let header: Vec<_> = model.characteristic_names().collect();
        let rows = outcomes(&model).into_iter().take(3).map(|(row, _)| model.row_names(&row));
        let suite = export(Format::ALL[rng.usize(..Format::ALL.len())], &header, rows);
        for whole in [suite, toml::write(&document), pict::write(&document, 0).unwrap().text] {
            let mut text: Vec<char> = whole.chars().collect();
            for _ in 0..rng.usize(1..5) {
                let at = rng.usize(..text.len());
                text[at] = rng.choice("\n\r\0\t\"'\\,;:|([{}])é \u{feff}".chars().collect::<Vec<_>>()).unwrap();
            }
            let text: String = text.into_iter().collect();
            let rows = read_suite(&model, &text, '~').unwrap_or_default().rows;
            let mut spans: Vec<_> = rows.iter().map(|row| row.span).collect();
            let problems = pict::read(&text, pict::Syntax::of(&text)).err().unwrap_or_default();
            spans.extend(problems.iter().map(|problem| problem.place.span));
            for model in toml::read(&text).unwrap_or_default().models.iter().take(1) {
                spans.extend(model.compile().err().iter().flatten().map(|problem| locate(&text, 0, problem.place)));
            }
            assert!(spans.iter().flatten().all(|span| text.get(span.range()).is_some()), "{text:?}");
        }
    }
}
