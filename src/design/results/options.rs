//! The menu of what is seldom changed about the table, each with a line on what it does.

use super::kept;
use crate::i18n::t;
use crate::state::{EXPECTED_OPTION, conditions, presenting, shows_expected, workbench};
use crate::widgets::{Menu, label_style_words};
use leptos::prelude::*;
use partwise_document::{Criterion, LabelStyle};

/// Whether the table is on its side.
pub fn turned() -> RwSignal<bool> {
    workbench().view_flag("turned")
}

pub fn menu() -> AnyView {
    view! { <Menu text=t!("options.menu")>{items()}</Menu> }.into_any()
}

fn items() -> AnyView {
    let (bench, turned) = (workbench(), turned());
    let style = move |style: LabelStyle| {
        let is_on = Signal::derive(move || bench.selection.read().labels == style);
        setting(
            "radio",
            label_style_words(style),
            is_on,
            Callback::new(move |()| bench.selection.write().labels = style),
        )
    };
    let turn = setting(
        "checkbox",
        [t!("table.turn"), t!("table.turn-is")],
        turned.into(),
        Callback::new(move |()| turned.set(!turned.get())),
    );
    let has_expected = Signal::derive(move || shows_expected(&bench.model.read(), &bench.selection.read()));
    let toggle_expected = move |()| {
        let word = if has_expected.get_untracked() { "off" } else { "on" };
        bench.selection.write().set_option(EXPECTED_OPTION, word);
    };
    let words = [t!("options.expected"), t!("options.expected-is")];
    let expected = setting("checkbox", words, has_expected, Callback::new(toggle_expected));
    let has_values = conditions().compiled.read().has_values || conditions().task.read().has_ranges();
    let boundary = (has_values && bench.selection.read().criterion != Criterion::Bva).then(|| {
        setting(
            "checkbox",
            [t!("values.boundary"), t!("options.boundary-is")],
            bench.chosen(|selection| selection.boundary).into(),
            Callback::new(move |()| bench.selection.write().boundary ^= true),
        )
    });
    view! {
        {expected}
        {turn}
        {boundary}
        <hr />
        <h2 id="label-style">{t!("labels.style")}</h2>
        <div role="radiogroup" aria-labelledby="label-style">
            {LabelStyle::ALL.iter().copied().map(style).collect_view()}
        </div>
        {(!presenting().is_on.get())
            .then(|| {
                view! {
                    <hr />
                    {kept::items()}
                }
            })}
    }
    .into_any()
}

/// A check box or a radio button, with its name and what it does.
fn setting(kind: &'static str, [name, meaning]: [String; 2], is_on: Signal<bool>, pressed: Callback<()>) -> AnyView {
    view! {
        <label class="table-setting">
            <input type=kind name=kind prop:checked=is_on on:change=move |_| pressed.run(()) />
            <span>{name} " " <small>{meaning}</small></span>
        </label>
    }
    .into_any()
}
