//! The list of keys.

use super::TEXT;
use crate::i18n::t;
use leptos::prelude::*;

/// Keys with a space between them, and what they do.
type Row = (&'static str, String);

fn groups() -> [(String, Vec<Row>); 4] {
    [
        (
            t!("keys.anywhere"),
            vec![
                ("Ctrl+Z", t!("undo")),
                ("Ctrl+Shift+Z Ctrl+Y", t!("redo")),
                ("Ctrl+S", t!("keys.save")),
                ("Tab Shift+Tab", t!("keys.tab")),
                ("← → ↑ ↓ Home End", t!("keys.choose")),
                ("Esc", t!("keys.close")),
            ],
        ),
        (t!("keys.typing"), vec![("Enter", t!("keys.finish")), ("Esc", t!("keys.cancel")), (",", t!("keys.comma"))]),
        (
            t!("keys.views"),
            vec![
                ("↑ ↓", t!("keys.rows")),
                ("Esc", t!("keys.no-row")),
                ("← → ↑ ↓", t!("keys.matrix")),
                ("← →", t!("keys.divider")),
                ("Enter", t!("keys.divider-reset")),
            ],
        ),
        (
            t!("keys.presenting"),
            vec![
                ("→", t!("keys.next")),
                ("←", t!("keys.previous")),
                ("↓ ↑", t!("keys.walk")),
                ("PgDn PgUp", t!("keys.clicker")),
                ("Esc", t!("keys.leave")),
            ],
        ),
    ]
}

pub fn keys() -> AnyView {
    let row = |(keys, meaning): Row| {
        view! {
            <dt>{keys.split(' ').map(|key| view! { <kbd>{key}</kbd> }).collect_view()}</dt>
            <dd>{meaning}</dd>
        }
    };
    let group = move |(title, rows): (String, Vec<Row>)| {
        view! {
            <h2>{title}</h2>
            <dl>{rows.into_iter().map(row).collect_view()}</dl>
        }
    };
    view! {
        <div id=TEXT class="keys" tabindex="0" role="group" aria-label=t!("keys")>
            {groups().into_iter().map(group).collect_view()}
            <p class="muted">{t!("keys.mac")}</p>
        </div>
    }
    .into_any()
}
