//! Kept tests: rows that stay in the suite when the model changes.

use crate::i18n::t;
use crate::reactive::{memo, when};
use crate::state::{derived, shows_kept, workbench};
use crate::storage::files;
use crate::widgets::{Pager, button, menu_item, problem};
use leptos::prelude::*;
use partwise_message::Field;
use partwise_suites::Suite;

const INVALID_PER_PAGE: usize = 5;

/// For a menu.
pub fn items() -> AnyView {
    let (bench, derived, files) = (workbench(), derived(), files());
    let kept = bench.model.read().kept.len();
    let title = match kept {
        0 => t!("kept.menu"),
        count if shows_kept(&bench.selection.read()) => t!("kept.menu-count", count = count),
        count => t!("kept.menu-count-elsewhere", count = count),
    };
    let keep_all = move || {
        let listing = derived.listing.get()?.ok().filter(|listing| !matches!(listing.suite, Suite::All))?;
        Some(menu_item(t!("kept.keep-all", count = listing.rows().len()), move || {
            derived.edit_shown(|model| listing.rows().rows().for_each(|row| model.pin(row)));
        }))
    };
    let release = move || {
        bench.edit_model("", |model| model.kept.clear());
        bench.tell_undoable(t!("kept.released"), Vec::new());
    };
    view! {
        <h2>{title}</h2>
        <p class="small muted">{t!("kept.explanation")}</p>
        {keep_all()}
        {menu_item(t!("kept.paste"), move || files.ask_for_tests())}
        {(kept > 0).then(|| menu_item(t!("kept.release"), release))}
    }
    .into_any()
}

/// The kept tests that the model no longer allows.
pub fn invalid() -> AnyView {
    let derived = derived();
    let warnings = memo(move || {
        derived.listing.get().and_then(Result::ok).map(|listing| listing.suite.warnings().to_vec()).unwrap_or_default()
    });
    let pager = Pager::new(INVALID_PER_PAGE, memo(move || warnings.read().len()));
    let item = move |index: usize| {
        let warning = warnings.read().get(index)?.clone();
        let Field::Kept(number) = warning.place.field else { return Some(problem(&warning)) };
        let release = button("link small", t!("kept.release-one"), move || {
            _ = derived.edit_shown(|model| model.unpin(number as usize))
        });
        Some(view! { <div>{problem(&warning)} {release}</div> }.into_any())
    };
    let numbers = move || -> Vec<_> {
        let fields = warnings.get().into_iter().map(|warning| warning.place.field);
        fields.filter_map(|field| if let Field::Kept(number) = field { Some(number as usize) } else { None }).collect()
    };
    let release_all = move || {
        button("button", t!("kept.release-invalid"), move || {
            _ = derived.edit_shown(|model| numbers().into_iter().rev().for_each(|number| model.unpin(number)))
        })
    };
    let items = pager.items(move |index| (move || item(index)).into_any());
    (pager.controls(), items, when(move || numbers().len() > 1, release_all)).into_any()
}
