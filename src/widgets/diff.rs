//! A mutant's change, in its line.

use leptos::prelude::*;
use partwise_analysis::mutation::Diff;
use partwise_kit::t;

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
