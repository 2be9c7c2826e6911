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

/// Where the replies to a request go, as each becomes ready.
pub trait ReplySink {
    fn send(&mut self, reply: impl Serialize);
}

/// Posts each reply to the page at once, while the work goes on.
pub struct PostToPage;

impl ReplySink for PostToPage {
    fn send(&mut self, reply: impl Serialize) {
        post_message(&Uint8Array::from(&encode(&reply)[..]));
    }
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("what crosses is plain data")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("the page and its workers come from one build")
}
