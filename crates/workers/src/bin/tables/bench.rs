//! The worker that counts and combines. It is all that the first table needs.

use partwise_document::{Criterion, Effort, Selection};
use partwise_formats::pict;
use partwise_message::Diagnostic;
use partwise_suites::{self, Plan};
use partwise_workers::{Page, decode, tables};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

thread_local!(static SESSION: RefCell<tables::Session> = RefCell::default());

#[wasm_bindgen]
pub fn serve(request: &[u8]) {
    SESSION.with_borrow_mut(|session| session.serve(decode(request), &mut Page));
}

/// For the benchmarks: a PICT model in, and out the number of columns followed by the block numbers of every row.
#[wasm_bindgen]
pub fn generate(model: &str, strength: u32, effort: &str) -> Result<Vec<u16>, String> {
    let first = |mut problems: Vec<Diagnostic>| problems.swap_remove(0).to_string();
    let import = pict::read(model, pict::Syntax::declared_in(model)).map_err(first)?;
    let effort = Effort::from_key(effort).ok_or_else(|| Effort::KEYS.join(" | "))?;
    let selection = Selection { criterion: Criterion::Twc, strength, effort, ..Selection::default() };
    let suite = Plan::from_import(import)
        .map_err(first)?
        .suite(&selection, &mut |_| true)
        .map_err(|error| error.to_string())?;
    let rows = suite.rows().expect("a covering suite has rows");
    Ok([&[rows.width() as u16], rows.cells()].concat())
}

fn main() {}
