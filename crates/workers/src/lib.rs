//! What the worker programs share. `start.js` feeds them requests, and [`partwise_kit::Lane`] is the page's end.

use js_sys::Uint8Array;
use partwise_engine::Listener;
use serde::Serialize;
use wasm_bindgen::prelude::*;

pub use partwise_kit::bridge::decode;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: &JsValue);
}

/// The page, which hears each answer at once, while the work goes on.
pub struct Page;

impl Listener for Page {
    fn hear(&mut self, answer: impl Serialize) {
        post_message(&Uint8Array::from(&partwise_kit::bridge::encode(&answer)[..]));
    }
}
