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

/// Code that may also wrap inside a long stretch without spaces: after a bracket or a comma, and before a member's dot.
pub fn wrapping_code(code: &str) -> AnyView {
    const LONGEST_UNBROKEN: usize = 24;
    if code.split_whitespace().all(|word| word.len() <= LONGEST_UNBROKEN) {
        return code.to_owned().into_any();
    }
    let is_break = |&at: &usize| {
        let (before, mut after) = (&code[..at], code[at..].chars());
        match (after.next(), after.next()) {
            (Some('.'), Some(next)) => next.is_alphabetic(),
            (next, _) => before.ends_with(['(', '[', '{', ',']) && next.is_some_and(|next| !")]} ".contains(next)),
        }
    };
    let breaks: Vec<_> =
        [0].into_iter().chain(code.char_indices().map(|(at, _)| at).filter(is_break)).chain([code.len()]).collect();
    breaks.windows(2).map(|ends| (code[ends[0]..ends[1]].to_owned(), leptos::html::wbr())).collect_view().into_any()
}
