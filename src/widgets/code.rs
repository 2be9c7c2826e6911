//! Pieces of code within a line of text.

use crate::i18n::t;
use leptos::prelude::*;
use partwise_analysis::mutation::Diff;

/// A mutant's change, in its line.
pub fn diff(Diff { line, before, old, new, after }: Diff) -> AnyView {
    view! {
        <span class="muted small">{t!("run.line", line = line)}</span>
        " "
        <code class="diff">
            {before} <del>{old}</del>
            {(!new.is_empty())
                .then(|| {
                    view! {
                        "→"
                        <ins>{new}</ins>
                    }
                })} {after}
        </code>
    }
    .into_any()
}

/// A sentence in which what stands between backticks is code.
pub fn with_code(sentence: &str) -> AnyView {
    let piece = |(index, text): (usize, &str)| match index % 2 {
        0 => text.to_owned().into_any(),
        _ => view! { <code>{text.to_owned()}</code> }.into_any(),
    };
    sentence.split('`').enumerate().map(piece).collect_view().into_any()
}
