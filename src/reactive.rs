//! Ways to keep an edit from touching the views that it does not change.

use leptos::prelude::*;
use leptos::reactive::graph::{AnySubscriber, Subscriber, ToAnySubscriber};

/// A memo that unsubscribes from its sources when its view is removed. Leptos's own stays subscribed, so memory would
/// grow with every block that is added and deleted.
pub fn memo<T: PartialEq + Send + Sync + 'static>(value: impl Fn() -> T + Send + Sync + 'static) -> Memo<T> {
    fn leave_on_cleanup(follower: AnySubscriber) {
        on_cleanup(move || follower.clear_sources(&follower));
    }
    let memo = ArcMemo::new(move |_| value());
    leave_on_cleanup(memo.to_any_subscriber());
    memo.into()
}

/// Shows `content` while `condition` holds. It is built afresh only when the condition turns true.
pub fn when(
    condition: impl Fn() -> bool + Send + Sync + 'static,
    content: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    fn boxed(
        condition: Box<dyn Fn() -> bool + Send + Sync>,
        content: Box<dyn Fn() -> AnyView + Send + Sync>,
    ) -> AnyView {
        let holds = memo(condition);
        (move || holds.get().then(|| untrack(&content))).into_any()
    }
    boxed(Box::new(condition), Box::new(content))
}

/// A memo for many views to follow. When the sources of a plain memo change, all its followers are woken to check it,
/// even if its value stays the same. This one wakes them only for a new value, which reaches them a moment later.
pub fn steady<T: Clone + PartialEq + Send + Sync + 'static>(value: impl Fn() -> T + Send + Sync + 'static) -> Memo<T> {
    let value = memo(value);
    let held = RwSignal::new(value.get_untracked());
    Effect::new(move || set_if_new(held, value.get()));
    memo(move || held.get())
}

pub fn set_if_new<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, new: T) {
    if *signal.read_untracked() != new {
        signal.set(new);
    }
}
