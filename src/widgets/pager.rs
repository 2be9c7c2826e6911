//! Shows a long list a page at a time, so that drawing it costs the same however long it is.

use crate::i18n::t;
use crate::reactive::memo;
use leptos::prelude::*;
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Pager {
    size: usize,
    count: Memo<usize>,
    wanted: RwSignal<usize>,
    /// The indices on the current page.
    pub range: Memo<Range<usize>>,
}

impl Pager {
    pub fn new(size: usize, count: Memo<usize>) -> Self {
        let wanted = RwSignal::new(0);
        let range = memo(move || {
            let start = wanted.get().min(count.get().saturating_sub(1)) / size * size;
            start..count.get().min(start + size)
        });
        Self { size, count, wanted, range }
    }

    /// Turns to the page that holds this index, or to the last.
    pub fn reveal(self, index: usize) {
        self.wanted.set(index);
    }

    /// One view for each index on the page. A view lives for as long as its index is there.
    pub fn items(self, item: impl Fn(usize) -> AnyView + Send + Sync + 'static) -> AnyView {
        self.boxed_items(Callback::new(item))
    }

    fn boxed_items(self, item: Callback<usize, AnyView>) -> AnyView {
        view! { <For each=move || self.range.get() key=|index| *index children=move |index| item.run(index) /> }
            .into_any()
    }

    /// Nothing while one page holds everything.
    pub fn controls(self) -> AnyView {
        let turn = move |sign: &'static str, label: String, target: Box<dyn Fn() -> Option<usize> + Send + Sync>| {
            let target = Signal::derive(target);
            let go = move |_| target.get_untracked().into_iter().for_each(|index| self.reveal(index));
            view! {
                <button type="button" class="icon" aria-label=label disabled=move || target.get().is_none() on:click=go>
                    {sign}
                </button>
            }
        };
        let place = move || {
            t!("pager.place", first = self.range.get().start + 1, last = self.range.get().end, count = self.count.get())
        };
        let is_long = memo(move || self.count.get() > self.size);
        let controls = move || {
            view! {
                <div class="row small muted" data-repeats>
                    {turn("‹", t!("pager.previous"), Box::new(move || self.range.get().start.checked_sub(1)))}
                    <span>{place}</span>
                    {turn(
                        "›",
                        t!("pager.next"),
                        Box::new(move || Some(self.range.get().end).filter(|&end| end < self.count.get())),
                    )}
                </div>
            }
        };
        (move || is_long.get().then(controls)).into_any()
    }
}
