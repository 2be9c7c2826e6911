//! The functions that the benchmarks in `bench/` call on this worker. The page uses none of them.

use partwise_document::{Criterion, Effort, Selection};
use partwise_formats::pict;
use partwise_message::Diagnostic;
use partwise_suites::Plan;
use wasm_bindgen::prelude::*;

/// Covers a PICT model, and gives the number of columns followed by the block numbers of every row.
#[wasm_bindgen]
pub fn generate(model: &str, strength: u32, effort: &str) -> Result<Vec<u16>, String> {
    let first = |mut problems: Vec<Diagnostic>| problems.swap_remove(0).to_string();
    let import = pict::read(model, pict::Syntax::declared_in(model)).map_err(first)?;
    let effort = Effort::from_key(effort).ok_or_else(|| Effort::KEYS.join(" | "))?;
    let selection = Selection { criterion: Criterion::Twc, strength, effort, ..Selection::default() };
    let suite = Plan::from_pict_model(import)
        .map_err(first)?
        .suite(&selection, &mut |_| true)
        .map_err(|error| error.to_string())?;
    let rows = suite.rows().expect("a covering suite has rows");
    Ok([&[rows.width() as u16], rows.cells()].concat())
}
