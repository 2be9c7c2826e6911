//! Each language words every message, with the same arguments as English.

use partwise_message::{Catalogue, Language};
use std::{collections::BTreeSet, fs, path::Path};

fn read(language: Language) -> Catalogue {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("catalogues").join(language.tag);
    // The command line speaks English only.
    let files =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).filter(|file| !file.ends_with("cli.txt"));
    Catalogue::new(language, files.map(|file| fs::read_to_string(file).unwrap() + "\n").collect())
}

/// Each plain code with the names of its arguments.
fn shapes(catalogue: &Catalogue) -> BTreeSet<(&str, BTreeSet<&str>)> {
    let is_name =
        |name: &&str| !name.is_empty() && name.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_');
    let plain = catalogue.entries().filter(|[code, _]| !code.contains(['"', '[']));
    plain
        .map(|[code, wording]| {
            let names = wording.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0));
            (code, names.filter(is_name).collect())
        })
        .collect()
}

#[test]
fn no_message_is_missing() {
    let english = read(Language::ENGLISH);
    for language in Language::ALL {
        let catalogue = read(language);
        let (wanted, found) = (shapes(&english), shapes(&catalogue));
        let differences: Vec<_> = wanted.symmetric_difference(&found).collect();
        assert!(differences.is_empty(), "{}: {differences:?}", language.tag);
    }
}
