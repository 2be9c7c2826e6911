//! A chart that is drawn anew for the room that it has, so that its type keeps its size.

use crate::browser::{on_resize, rem};
use leptos::html;
use leptos::prelude::*;
use web_sys::Element;

/// Drawings are measured in the pixels of the usual type size, and grow with the type.
pub const PIXELS_PER_REM: f64 = 14.0;
/// Less room than this scales a chart down.
const LEAST_SIZE: (u32, u32) = (320, 200);

/// `draw` gives the SVG for a width and a height.
pub fn chart(draw: impl Fn((u32, u32)) -> String + Send + Sync + 'static) -> AnyView {
    let (figure, size) = (NodeRef::<html::Figure>::new(), RwSignal::new(None));
    let measure = move || figure.try_get_untracked().flatten().iter().for_each(|figure| size.set(Some(room(figure))));
    Effect::new(move || on_resize(figure.get().map(Element::from), measure));
    view! { <figure class="chart" node_ref=figure inner_html=move || size.get().map(&draw).unwrap_or_default()></figure> }
        .into_any()
}

fn room(element: &Element) -> (u32, u32) {
    let units = |pixels: i32, least: u32| ((f64::from(pixels) * PIXELS_PER_REM / rem()) as u32).max(least);
    (units(element.client_width(), LEAST_SIZE.0), units(element.client_height(), LEAST_SIZE.1))
}
