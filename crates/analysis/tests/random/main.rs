//! Random inputs, call sequences and the comparison of strategies.

mod compare;
mod dates;
mod inputs;
#[path = "../jvm/mod.rs"]
mod jvm;
mod sequences;

use partwise_document::Document;
use partwise_formats::examples;

fn example(name: &str) -> Document {
    examples::open(name).unwrap()
}
