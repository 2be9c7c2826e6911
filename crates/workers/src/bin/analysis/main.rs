//! The worker that reads, runs and reasons about code. It is loaded when a document first needs it.

mod bench;

use partwise_workers::{PostToPage, analysis, decode};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

thread_local!(static SESSION: RefCell<analysis::Session> = RefCell::default());

#[wasm_bindgen]
pub fn serve(request: &[u8]) {
    SESSION.with_borrow_mut(|session| session.serve(decode(request), &mut PostToPage));
}

fn main() {}
