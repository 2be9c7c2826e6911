//! How requests and replies cross between the page and a worker.

use js_sys::Uint8Array;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: &JsValue);
}

/// Where the answers to a request go, as each becomes ready.
pub trait Listener {
    fn hear(&mut self, answer: impl Serialize);
}

/// The page, which hears each answer at once, while the work goes on.
pub struct Page;

impl Listener for Page {
    fn hear(&mut self, answer: impl Serialize) {
        post_message(&Uint8Array::from(&encode(&answer)[..]));
    }
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("what crosses is plain data")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("the page and its workers come from one build")
}
