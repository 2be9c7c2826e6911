//! Pasted suites: places are in the text, and the rows that were read come back from every export.
#![no_main]

use partwise_document::{Characteristic, Model};
use partwise_formats::table::{Format, Input, Signature, ValueKind, export, read_answer, read_suite};
use partwise_fuzz::assert_inside;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let characteristics = vec![
        Characteristic::new("Side a", &["> 1", "= 1", "= 0"]),
        Characteristic::new("Size", &["1", "2.5", "1000"]),
        Characteristic::new("Sorted", &["true", "false"]),
    ];
    let model = Model { characteristics, ..Model::default() };
    let kinds = [ValueKind::Whole, ValueKind::Text, ValueKind::Items];
    let inputs =
        [("a", 0), ("b", 1)].map(|(name, at)| Input { name: name.into(), kind: kinds[(text.len() + at) % 3].clone() });
    let answer =
        read_answer(&model, text, '~', &Signature { class: "F".into(), function: "f".into(), inputs: inputs.to_vec() });
    for suite in [read_suite(&model, text, '~'), answer].into_iter().flatten() {
        suite.problems.iter().for_each(|problem| assert_inside(text, problem.place.span));
        for row in &suite.rows {
            assert_inside(text, row.span);
            row.unknown.iter().for_each(|cell| assert_inside(text, cell.problem.place.span));
            assert!(row.values.is_empty() || row.values.len() == inputs.len());
        }
        let rows = suite.rows.iter().map(|row| model.row_names(&row.blocks));
        let rows: Vec<_> = rows.filter(|row| row.iter().any(|cell| !cell.is_empty())).collect();
        let format = Format::ALL[text.len() % Format::ALL.len()];
        let written = export(format, &model.characteristic_names().collect::<Vec<_>>(), rows.clone());
        let back = read_suite(&model, &written, '~').unwrap_or_default().rows;
        assert_eq!(back.iter().map(|row| model.row_names(&row.blocks)).collect::<Vec<_>>(), rows, "{written}");
    }
});
