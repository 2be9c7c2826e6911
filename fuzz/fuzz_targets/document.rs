//! TOML documents: errors point into the text, and what is read can be saved and read again.
#![no_main]

use partwise_formats::toml;
use partwise_formats::toml::locate;
use partwise_fuzz::{assert_inside, assert_survives_saving};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let document = match toml::read(text) {
        Ok(document) => document,
        Err(error) => return assert_inside(text, error.place.span),
    };
    assert_survives_saving(&document);
    for (index, model) in document.models.iter().enumerate() {
        let problems = model.compile().map_or_else(|errors| errors, |compiled| compiled.warnings);
        problems.iter().take(5).for_each(|problem| assert_inside(text, locate(text, index, problem.place)));
    }
});
