//! The sizes and scroll positions of the results' elements.

use crate::browser::{on_resize, rem};
use leptos::html;
use leptos::prelude::*;
use web_sys::Element;

/// The reference for an element, and its width in rem, which is 0 while it is not on show.
pub fn measured_width() -> (NodeRef<html::Div>, RwSignal<f64>) {
    let (element, width) = (NodeRef::<html::Div>::new(), RwSignal::new(0.0));
    let measure = move || {
        if let Some(element) = element.try_get_untracked().flatten() {
            crate::reactive::set_if_new(width, f64::from(element.client_width()) / rem());
        }
    };
    Effect::new(move || {
        on_resize(element.get().map(Element::from), measure);
        measure();
    });
    (element, width)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    Down,
    Across,
}

impl Axis {
    pub fn pick<T>(self, down: T, across: T) -> T {
        if self == Self::Down { down } else { across }
    }

    pub fn other(self) -> Self {
        self.pick(Self::Across, Self::Down)
    }

    pub fn position(self, scroller: &Element) -> i32 {
        self.pick(scroller.scroll_top(), scroller.scroll_left()).max(0)
    }

    pub fn scroll_to(self, scroller: &Element, position: i32) {
        if self == Self::Down { scroller.set_scroll_top(position) } else { scroller.set_scroll_left(position) }
    }

    /// The length that is on screen.
    pub fn visible(self, scroller: &Element) -> i32 {
        self.pick(scroller.client_height(), scroller.client_width())
    }

    /// The last position.
    pub fn travel(self, scroller: &Element) -> i32 {
        (self.pick(scroller.scroll_height(), scroller.scroll_width()) - self.visible(scroller)).max(0)
    }

    /// Where an element starts in the window, and its length.
    pub fn span(self, element: &Element) -> (f64, f64) {
        let edges = element.get_bounding_client_rect();
        self.pick((edges.top(), edges.height()), (edges.left(), edges.width()))
    }

    /// Scrolls as little as will show what `selector` finds in the scroller, clear of the first `covered` pixels.
    /// Unlike `scrollIntoView`, it moves nothing around the scroller.
    pub fn reveal(self, scroller: &Element, selector: &str, covered: f64) {
        let Ok(Some(wanted)) = scroller.query_selector(selector) else { return };
        let (start, length) = self.span(&wanted);
        let start = start - self.span(scroller).0;
        let by = (start + length - f64::from(self.visible(scroller))).ceil().max(0.0).min((start - covered).floor());
        self.scroll_to(scroller, self.position(scroller) + by as i32);
    }
}

/// The reference for the element around a row of tabs, which is scrolled sideways to the selected one.
pub fn following_tab(current: Signal<usize>) -> NodeRef<html::Div> {
    let element = NodeRef::<html::Div>::new();
    let follow = move || {
        let around = element.try_get_untracked().flatten();
        if let Some(Ok(Some(tabs))) = around.map(|around| around.query_selector("[role=tablist]")) {
            Axis::Across.reveal(&tabs, "[aria-selected=true]", 0.0);
        }
    };
    // An observer reports once at its start, by when the tab is drawn.
    Effect::new(move || {
        _ = current.get();
        on_resize(element.get().map(Element::from), follow);
    });
    element
}
