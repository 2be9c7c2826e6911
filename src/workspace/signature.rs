//! The heading of the function under test, or else the list of its inputs.

use crate::state::conditions;
use leptos::prelude::*;

/// As the compiler read it, and until then as it was typed.
pub fn signature() -> AnyView {
    let conditions = conditions();
    let (outline, model) = (&conditions.compiled.read().outline, &conditions.task.read().model);
    let typed =
        if outline.inputs.is_none() { [&*model.function, &model.inputs].concat() } else { outline.head.clone() };
    let input = |(index, (ty, name)): (usize, &(String, String))| {
        view! {
            {format!("{}{ty}\u{a0}", if index > 0 { ", " } else { "" })}
            <b>{name.clone()}</b>
        }
    };
    let inputs = outline.inputs.iter().flatten().enumerate().map(input).collect_view();
    let [open, close] = if outline.head.is_empty() { ["", ""] } else { ["(", ")"] };
    view! { <code>{typed + open}{inputs}{close}</code> }.into_any()
}
