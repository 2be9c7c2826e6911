//! Each number that `docs/reference/limits.md` links to the code is the number there.

use std::fs;
use std::path::Path;

/// The whole numbers on a line of Rust, with `1 << 24` and `20e6` worked out.
fn numbers(line: &str) -> Vec<u64> {
    let line = line.replace('_', "").replace(" << ", "<");
    let number = |word: &str| match word.split_once('<') {
        Some((value, shift)) => Some(value.parse::<u64>().ok()? << shift.parse::<u32>().ok()?),
        None => word.parse::<f64>().ok().map(|number| number as u64),
    };
    line.split(|letter: char| !letter.is_alphanumeric() && letter != '<').filter_map(number).collect()
}

#[test]
fn the_stated_limits_are_those_in_the_code() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/reference");
    let page = fs::read_to_string(docs.join("limits.md")).unwrap();
    let mut checked = 0;
    // Such a link is written [1,000](../path/of/file.rs "NAME").
    for link in page.split('[').filter_map(|rest| rest.split_once("\")")) {
        let (stated, place) = link.0.split_once("](").unwrap();
        let (path, name) = place.split_once(" \"").unwrap();
        let code = fs::read_to_string(docs.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"));
        let line = code.lines().find(|line| line.contains(&format!(" {name}: ")) && !numbers(line).is_empty());
        let line = line.unwrap_or_else(|| panic!("{path} has no {name}"));
        assert!(numbers(line).contains(&stated.replace(',', "").parse().unwrap()), "{stated} is stated for {line}");
        checked += 1;
    }
    assert_eq!(checked, page.matches(".rs").count());
}
