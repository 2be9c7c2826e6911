//! The checks that several fuzz targets make.

use partwise_document::{Compiled, Document};
use partwise_formats::toml;
use partwise_message::Span;

/// Whatever a reader points at can be cut out of the text that it read.
pub fn assert_inside(text: &str, span: Option<Span>) {
    assert!(span.is_none_or(|span| text.get(span.range()).is_some()), "{span:?}");
}

/// Saving loses nothing. Comments may move to the nearest place where they can be written, but only once.
pub fn assert_survives_saving(document: &Document) {
    let text = toml::write(document);
    let back = toml::read(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(without_comments(back.clone()), without_comments(document.clone()), "{text}");
    assert_eq!(toml::read(&toml::write(&back)).as_ref(), Ok(&back), "{text}");
}

fn without_comments(mut document: Document) -> Document {
    document.comments.clear();
    document.random.comments.clear();
    document.faults.iter_mut().for_each(|fault| fault.comments.clear());
    document.exercise.iter_mut().for_each(|exercise| exercise.comments.clear());
    for model in &mut document.models {
        model.comments.clear();
        for characteristic in &mut model.characteristics {
            characteristic.comments.clear();
            characteristic.blocks.iter_mut().for_each(|block| block.comment.clear());
        }
    }
    document
}

/// The first rows in lecture order.
pub fn first_rows(sizes: &[usize], most: usize) -> Vec<Vec<u16>> {
    let row = |mut number: usize| {
        let mut row = vec![0; sizes.len()];
        for (cell, size) in row.iter_mut().zip(sizes).rev() {
            (*cell, number) = ((number % size) as u16, number / size);
        }
        (number == 0).then_some(row)
    };
    (0..most).map_while(row).collect()
}

/// Which of the first rows are valid.
pub fn verdicts(model: &Compiled) -> Vec<bool> {
    first_rows(&model.sizes, 64).iter().map(|row| model.rules.iter().all(|rule| rule.holds(row))).collect()
}
