//! Plays a suite row by row, or its construction column by column.

use super::replay::replay;
use super::table_and_matrix::{cut_note, table_and_matrix};
use crate::browser::focus;
use crate::i18n::t;
use crate::reactive::memo;
use crate::state::{derived, workbench};
use crate::widgets::{choice, player};
use leptos::prelude::*;

pub fn steps() -> AnyView {
    let mode = workbench().view_choice("play", &["rows", "columns"]);
    let names = vec![t!("replay.rows"), t!("replay.columns")];
    let modes = move || {
        choice("replay", t!("replay.mode"), names.clone(), mode.into(), move |index| {
            mode.set(index);
            focus(format!("replay-{index}"));
        })
    };
    let current = memo(move || mode.get());
    (move || {
        let play = [row_by_row, replay][current.get()];
        untrack(|| play(modes()))
    })
    .into_any()
}

/// `modes` stands before the player.
fn row_by_row(modes: AnyView) -> AnyView {
    let (derived, picked) = (derived(), derived().picked);
    Effect::new(move || {
        if picked.read().is_none() {
            picked.set(Some(0));
        }
    });
    let count = memo(move || derived.listing.get().and_then(Result::ok).map_or(0, |listing| listing.rows().len()));
    let shown = derived.picked_row();
    let step = Signal::derive(move || shown.get().unwrap_or(0));
    view! {
        <div class="playing row">{modes} {player(step, count, Callback::new(move |step| picked.set(Some(step))))}</div>
        {cut_note}
        {table_and_matrix(true)}
    }
    .into_any()
}
