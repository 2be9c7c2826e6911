//! A chart that is drawn anew for the room that it has, so that its type keeps its size.

use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::Element;

/// Drawings are measured in the pixels of the usual type size, and grow with the type.
pub const PIXELS_PER_REM: f64 = 14.0;
/// Less room than this scales a chart down.
const LEAST_SIZE: (u32, u32) = (320, 200);

#[wasm_bindgen]
extern "C" {
    type ResizeObserver;
    #[wasm_bindgen(constructor)]
    fn new(resized: &Closure<dyn Fn()>) -> ResizeObserver;
    #[wasm_bindgen(method)]
    fn observe(this: &ResizeObserver, element: &Element);
    #[wasm_bindgen(method)]
    fn disconnect(this: &ResizeObserver);
}

/// Follows an element's size until it is dropped.
struct SizeWatch {
    observer: ResizeObserver,
    _resized: Closure<dyn Fn()>,
}

impl Drop for SizeWatch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// `draw` gives the SVG for a width and a height.
pub fn chart(draw: impl Fn((u32, u32)) -> String + Send + Sync + 'static) -> AnyView {
    let (figure, size) = (NodeRef::<html::Figure>::new(), RwSignal::new(None));
    Effect::new(move || {
        let Some(figure) = figure.get() else { return };
        let measured = figure.clone();
        let resized = Closure::new(move || _ = size.try_set(room(&measured)));
        let observer = ResizeObserver::new(&resized);
        observer.observe(&figure);
        StoredValue::new_local(SizeWatch { observer, _resized: resized });
    });
    view! { <figure class="chart" node_ref=figure inner_html=move || size.get().map(&draw).unwrap_or_default()></figure> }
        .into_any()
}

fn room(element: &Element) -> Option<(u32, u32)> {
    let root = window().get_computed_style(&document().document_element()?).ok()??;
    let rem: f64 = root.get_property_value("font-size").ok()?.trim_end_matches("px").parse().ok()?;
    let units = |pixels: i32, least: u32| ((f64::from(pixels) * PIXELS_PER_REM / rem) as u32).max(least);
    Some((units(element.client_width(), LEAST_SIZE.0), units(element.client_height(), LEAST_SIZE.1)))
}
