//! The worker that counts and combines. It is all that the first table needs.

mod bench;

use partwise_workers::{PostToPage, decode, tables};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

thread_local!(static SESSION: RefCell<tables::Session> = RefCell::default());

#[wasm_bindgen]
pub fn serve(request: &[u8]) {
    SESSION.with_borrow_mut(|session| session.serve(decode(request), &mut PostToPage));
}

fn main() {}
