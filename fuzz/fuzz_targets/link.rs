//! Links: one that is read can be written again, and then opens the same thing.
#![no_main]

use partwise_formats::link::{self, Target};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(read) = link::read(text) else { return };
    let written = match &read.target {
        Target::Document(document) => link::write(document, &read.selection).unwrap(),
        Target::Example(_) if read.target.clone().open().is_err() => return,
        Target::Example(name) => link::write_example(name, &read.selection),
    };
    let again = link::read(&written).unwrap();
    assert_eq!(again.selection, read.selection);
    assert_eq!(again.target.open().unwrap().models.len(), read.target.open().unwrap().models.len());
});
