//! Each language has every phrase of the built-in documents, and a translated model means what the original does.

use partwise_document::Document;
use partwise_formats::toml;
use partwise_message::{Catalogue, Language};
use std::fs;
use std::path::Path;

#[test]
fn built_in_documents_are_translated_whole() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let files =
        ["examples", "examples/exercises"].into_iter().flat_map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let files = files.map(|file| file.unwrap().path()).filter(|file| file.extension().is_some_and(|end| end == "toml"));
    let originals: Vec<_> = files.map(|file| toml::read(&fs::read_to_string(file).unwrap()).unwrap()).collect();
    let meaning = |document: &Document| -> Vec<_> {
        document
            .models
            .iter()
            .map(|model| model.compile().ok().map(|compiled| (compiled.rules, compiled.bases)))
            .collect()
    };
    for language in Language::ALL.into_iter().filter(|&language| language != Language::ENGLISH) {
        let phrases = root.join(format!("crates/message/catalogues/{}/examples.txt", language.tag));
        let catalogue = Catalogue::new(language, fs::read_to_string(phrases).unwrap());
        for original in &originals {
            let mut document = original.clone();
            let missing = |phrase: &str| format!("{}: {phrase}", language.tag);
            document.translate(&mut |phrase| {
                Some(catalogue.phrase(phrase).unwrap_or_else(|| panic!("{}", missing(phrase))))
            });
            assert_eq!(meaning(&document), meaning(original), "{}", missing(&original.title));
        }
    }
}
