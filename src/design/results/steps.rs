//! Plays a suite row by row, or its construction column by column.

use super::replay::replay;
use super::table_and_matrix::{cut_note, table_and_matrix};
use crate::i18n::t;
use crate::reactive::{memo, when};
use crate::state::derived;
use crate::widgets::{choice, player};
use leptos::prelude::*;

pub fn steps() -> AnyView {
    let mode = RwSignal::new(0);
    let modes =
        choice("replay", t!("replay.mode"), vec![t!("replay.rows"), t!("replay.columns")], mode.into(), move |index| {
            mode.set(index)
        });
    view! {
        <div>{modes}</div>
        {when(move || mode.get() == 0, row_by_row)}
        {when(move || mode.get() == 1, replay)}
    }
    .into_any()
}

fn row_by_row() -> AnyView {
    let (derived, picked) = (derived(), derived().picked);
    Effect::new(move || {
        if picked.read().is_none() {
            picked.set(Some(0));
        }
    });
    let count = memo(move || derived.listing.get().and_then(Result::ok).map_or(0, |listing| listing.rows().len()));
    let step = Signal::derive(move || picked.get().unwrap_or(0));
    (
        player(step, count, Callback::new(move |step| picked.set(Some(step)))),
        cut_note,
        table_and_matrix(picked, true, ().into_any()),
    )
        .into_any()
}
