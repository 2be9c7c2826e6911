//! Sizes are read when the browser reports a change, so that an edit never waits for a layout.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::Element;

#[wasm_bindgen]
extern "C" {
    type ResizeObserver;
    #[wasm_bindgen(constructor)]
    fn new(callback: &Closure<dyn Fn()>) -> ResizeObserver;
    #[wasm_bindgen(method)]
    fn observe(this: &ResizeObserver, element: &Element);
    #[wasm_bindgen(method)]
    fn disconnect(this: &ResizeObserver);
}

struct Observing {
    observer: ResizeObserver,
    _callback: Closure<dyn Fn()>,
}

impl Drop for Observing {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// Calls `measure` in the frame after one of the elements has changed its size, until the effect that asks is over.
/// A change made in the same frame would count as a loop.
pub fn on_resize(elements: impl IntoIterator<Item = Element>, measure: impl Fn() + Copy + 'static) {
    let callback = Closure::<dyn Fn()>::new(move || request_animation_frame(measure));
    let observer = ResizeObserver::new(&callback);
    elements.into_iter().for_each(|element| observer.observe(&element));
    StoredValue::new_local(Observing { observer, _callback: callback });
}

/// How many pixels a rem has, which is more while presenting.
pub fn rem() -> f64 {
    let size = || {
        let style = window().get_computed_style(&document().document_element()?).ok()??;
        style.get_property_value("font-size").ok()?.strip_suffix("px")?.parse().ok()
    };
    size().unwrap_or(16.0)
}
