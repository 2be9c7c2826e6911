//! The table of tests. Only the rows and columns on screen are drawn, so it may have any number of either.

use super::rows::{RowWriter, VisibleRows};
use super::scrolling::{COLUMN_PX, Scrolling, clamped};
use crate::browser::closest;
use crate::design::conditions::values;
use crate::i18n::{grouped, t};
use crate::reactive::{memo, when};
use crate::state::{Derived, conditions, derived, workbench};
use crate::widgets::filled_table;
use leptos::prelude::*;
use num_bigint::BigUint;
use partwise_combinatorics::Table;
use partwise_document::LabelStyle;
use partwise_suites::{Listing, Suite};
use std::sync::Arc;

/// `picked` is the row that the matrix follows. With `hides_later`, the rows after it are blank.
pub fn table(style: Memo<LabelStyle>, picked: RwSignal<Option<usize>>, hides_later: bool) -> AnyView {
    let derived = derived();
    let listing = memo(move || derived.listing.get().and_then(Result::ok));
    let total = memo(move || {
        listing
            .read()
            .as_ref()
            .map(|listing| listing.count().unwrap_or(listing.rows().len().into()))
            .unwrap_or_default()
    });
    let scrolling =
        Scrolling::new(total, memo(move || listing.read().as_ref().map_or(0, |listing| listing.rows().width())));
    let window = follow(listing, memo(move || scrolling.rows()));
    let conditions = conditions();
    let values = memo(move || values::ValueColumns::of(conditions));
    let columns = memo(move || scrolling.columns());
    conditions.follow_values(memo(move || {
        let window = window
            .get()
            .filter(|window| derived.is_current.get() && derived.shown.get().as_ref() == Some(&window.shown));
        window.map(|window| window.rows)
    }));
    Effect::new(move || picked.get().into_iter().for_each(|row| scrolling.reveal(row.into())));
    let criterion = workbench().chosen(|selection| selection.criterion);
    Effect::watch(move || criterion.get(), move |_, _, _| scrolling.rewind(), false);

    let at_hand = move || listing.read_untracked().as_ref().map_or(0, |listing| listing.rows().len());
    let on_click = move |event: web_sys::MouseEvent| {
        let row = closest(&event, "[data-row]").and_then(|row| row.get_attribute("data-row")?.parse().ok());
        match row.filter(|&row| row < at_hand()) {
            Some(row) if closest(&event, ".pin").is_some() => {
                listing.get_untracked().iter().for_each(|listing| toggle_kept(derived, listing, row))
            }
            Some(row) if hides_later || picked.get_untracked() != Some(row) => picked.set(Some(row)),
            _ if hides_later => {}
            _ => picked.set(None),
        }
    };
    let on_key = move |event: web_sys::KeyboardEvent| {
        let top = clamped(&untrack(|| scrolling.rows()).0);
        let next = match (&*event.key(), picked.get_untracked()) {
            ("ArrowDown", Some(row)) => row + 1,
            ("ArrowUp", Some(row)) => row.saturating_sub(1),
            ("ArrowDown", None) => top,
            ("Escape", _) if !hides_later => return picked.set(None),
            _ => return,
        };
        if next < at_hand() {
            event.prevent_default();
            picked.set(Some(next));
        } else if BigUint::from(next) < total.get_untracked() && !hides_later {
            picked.set(None);
        }
    };
    let number_px = memo(move || scrolling.is_wide().then(|| 30 + 10 * grouped(total.get()).len().min(30)));
    let width = move || {
        let columns = scrolling.width.get() + 1 + values.get().count;
        number_px.get().map(|px| format!("{}px", px + columns * COLUMN_PX))
    };
    let filled = filled_table(move || {
        let window = window.read();
        let window = window.as_ref()?;
        let columns = columns.get().start.min(window.rows.width())..columns.get().end.min(window.rows.width());
        let (style, picked, values) = (style.get(), picked.get(), values.get());
        let writer = RowWriter { window, columns, style, picked, hides_later, values };
        Some((writer.head(number_px.get()), writer.body()))
    });
    view! {
        <div class="stack">
            <div
                class="scroller"
                node_ref=scrolling.element
                tabindex="0"
                role="group"
                aria-label=t!("table.scroller")
                on:scroll=move |_| scrolling.follow()
                on:scrollend=move |_| scrolling.settle()
                on:click=on_click
                on:keydown=on_key
            >
                <div style:height=move || scrolling.spacer_height()>
                    <table
                        class="tests"
                        class:windowed=scrolling.is_windowed
                        class:wide=move || scrolling.is_wide()
                        style:width=width
                        aria-label=t!("tests.title")
                        aria-rowcount=move || i32::try_from(&*total.read() + 1u8).unwrap_or(-1)
                        node_ref=filled
                    ></table>
                </div>
            </div>
            {when(move || scrolling.is_windowed.get() && !hides_later, move || jump_field(scrolling, total))}
            {when(
                move || conditions.is_inferring.get(),
                || view! { <p class="small muted">{t!("clashes.working")}</p> }.into_any(),
            )}
        </div>
    }
    .into_any()
}

/// The wanted rows, taken from the listing or fetched. Until they arrive the last ones stay.
fn follow(listing: Memo<Option<Arc<Listing>>>, wanted: Memo<(BigUint, usize)>) -> Memo<Option<VisibleRows>> {
    let derived = derived();
    let fetched = RwSignal::new(None::<VisibleRows>);
    let at_hand = memo(move || {
        let (shown, listing, (first, count)) = (derived.shown.get()?, listing.get()?, wanted.get());
        let rows = Table::from_rows(listing.rows().width(), listing.rows().rows().skip(clamped(&first)).take(count));
        Some((rows.len() == count, VisibleRows { shown, listing, first, rows }))
    });
    Effect::new(move || {
        if let Some((false, window)) = at_hand.get() {
            derived.page(&window.first.clone(), wanted.get().1, move |rows| {
                _ = fetched.try_set(Some(VisibleRows { rows, ..window.clone() }))
            });
        }
    });
    Memo::new(move |last: Option<&Option<VisibleRows>>| match at_hand.get()? {
        (true, window) => Some(window),
        (false, window) => fetched.get().filter(|fetched| fetched.first == window.first).or(last.cloned().flatten()),
    })
}

fn toggle_kept(derived: Derived, listing: &Listing, row: usize) {
    let is_kept = matches!(&listing.suite, Suite::Covering { suite, .. } if row < suite.kept);
    let row = listing.rows().row(row);
    derived.edit_shown(|model| match model.kept_index(row).filter(|_| is_kept) {
        Some(index) => model.unpin(index),
        None => model.pin(row),
    });
}

fn jump_field(scrolling: Scrolling, total: Memo<BigUint>) -> AnyView {
    let jump = move |text: String| {
        let digits: String = text.chars().filter(char::is_ascii_digit).collect();
        digits.parse().into_iter().for_each(|number: BigUint| scrolling.jump(number.max(1u8.into()) - 1u8));
    };
    view! {
        <label class="row small muted">
            {t!("table.jump")}
            <input
                class="jump"
                data-own-undo
                inputmode="numeric"
                on:input:target=move |event| jump(event.target().value())
            /> <span class="anywhere">{move || t!("table.jump-of", tests = grouped(total.get()))}</span>
        </label>
    }
    .into_any()
}
