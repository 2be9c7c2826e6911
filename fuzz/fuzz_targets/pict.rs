//! PICT files and their rules: the valid rows stay the same through a document, an export and a renaming.
#![no_main]

use partwise_formats::pict::{self, Syntax};
use partwise_fuzz::{assert_inside, assert_survives_saving, verdicts};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let import = match pict::read(text, Syntax::of(text)) {
        Ok(import) => import,
        Err(errors) => return errors.iter().for_each(|error| assert_inside(text, error.place.span)),
    };
    import.warnings.iter().for_each(|warning| assert_inside(text, warning.place.span));
    assert_survives_saving(&import.document);
    let (mut model, valid) = (import.document.models[0].clone(), verdicts(&import.compiled));
    assert_eq!(verdicts(&model.compile().unwrap()), valid);

    let exported = pict::write(&import.document, 0).unwrap().text;
    let back =
        pict::read(&exported, Syntax::of(&exported)).unwrap_or_else(|errors| panic!("{}\n{exported}", errors[0]));
    assert_eq!(verdicts(&back.compiled), valid, "{exported}");

    _ = model.rename_characteristic(0, "re]named");
    _ = model.rename_block(0, 0, "re\"named");
    assert_eq!(verdicts(&model.compile().unwrap()), valid, "{}", model.constraints);
    model.delete_block(0, 0);
    model.delete_characteristic(0);
    model.rules();
});
