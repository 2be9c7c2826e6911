//! The page, as a panel sees it.

use leptos::prelude::*;
use partwise_document::{Document, Selection};
use partwise_kit::Typing;
use partwise_kit::bridge::{Scene, Wish, encode};
use wasm_bindgen::JsValue;

#[derive(Clone, Copy)]
pub struct Page {
    pub scene: RwSignal<Scene>,
    listener: StoredValue<js_sys::Function, LocalStorage>,
    /// The document as it was when typing started.
    before_typing: StoredValue<Document>,
}

pub fn page() -> Page {
    expect_context()
}

impl Page {
    pub fn new(scene: RwSignal<Scene>, listener: js_sys::Function) -> Self {
        Self { scene, listener: StoredValue::new_local(listener), before_typing: StoredValue::default() }
    }

    /// Follows one part of the scene.
    pub fn of<T: PartialEq + Send + Sync + 'static>(self, part: fn(&Scene) -> T) -> Memo<T> {
        Memo::new(move |_| part(&self.scene.read()))
    }

    pub fn wish(self, wish: Wish) {
        let bytes = js_sys::Uint8Array::from(&encode(&wish)[..]);
        self.listener.read_value().call1(&JsValue::NULL, &bytes).expect("the page outlives its panels");
    }

    /// Changes the document as one step that can be undone. `field` names where the user typed, or is empty.
    pub fn edit(self, field: &str, change: impl FnOnce(&mut Document)) {
        let mut document = self.scene.read_untracked().document.clone();
        change(&mut document);
        self.wish(Wish::Edit(field.into(), Box::new(document)));
    }

    /// Serves a [`TextField`](partwise_kit::TextField). `change` always gets the document as it was before the first
    /// keystroke, and the whole text.
    pub fn typing(self, typing: Typing, change: impl FnOnce(&mut Document, &str)) -> bool {
        let wish = match typing {
            Typing::Started => {
                self.before_typing.set_value(self.scene.read_untracked().document.clone());
                Wish::EndPreview { keep: true }
            }
            Typing::Changed(text) => {
                let mut document = self.before_typing.get_value();
                change(&mut document, &text);
                Wish::Preview(Box::new(document))
            }
            Typing::Finished(_) => Wish::EndPreview { keep: true },
            Typing::Cancelled => Wish::EndPreview { keep: false },
        };
        self.wish(wish);
        true
    }

    pub fn select(self, change: impl FnOnce(&mut Selection)) {
        let mut selection = self.scene.read_untracked().selection.clone();
        change(&mut selection);
        self.wish(Wish::Select(selection));
    }
}
