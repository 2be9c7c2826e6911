//! The views that run code. The page loads this program when one is first opened; see [`partwise_kit::bridge`].

mod class;
mod diff;
mod page;
mod qr;
mod random;
mod restore;
mod run;

use leptos::mount::mount_to;
use leptos::prelude::*;
use page::Page;
use partwise_kit::bridge::{Scene, decode};
use partwise_message::Language;
use std::any::Any;
use wasm_bindgen::prelude::*;

/// The name that the page asks for, and the view.
type Panel = (&'static str, fn() -> AnyView);

const PANELS: &[Panel] = &[
    ("author", class::author),
    ("check", class::check),
    ("course", class::course),
    ("exercise", class::linked_exercise),
    ("report", class::report),
    ("qr", qr::qr_code),
    ("run", run::panel),
    ("random", random::random),
    ("compare", random::compare),
];

/// A panel on show. Freeing it removes the panel and ends its workers.
#[wasm_bindgen]
pub struct Handle {
    scene: ArcRwSignal<Scene>,
    _mounted: Box<dyn Any>,
}

#[wasm_bindgen]
impl Handle {
    pub fn show(&self, scene: &[u8]) {
        self.scene.set(decode(scene));
    }
}

/// Takes over the page's language and its catalogue.
#[wasm_bindgen]
pub fn speak(tag: &str, catalogue: String) {
    partwise_kit::speak(Language::of(tag).unwrap_or(Language::ENGLISH), catalogue);
}

#[wasm_bindgen]
pub fn mount(parent: web_sys::HtmlElement, view: &str, scene: &[u8], wish: js_sys::Function) -> Handle {
    let (_, panel) = PANELS.iter().find(|(name, _)| *name == view).expect("both programs come from one build");
    let scene = ArcRwSignal::new(decode(scene));
    let shared = scene.clone();
    let mounted = mount_to(parent, move || {
        provide_context(Page::new(shared.into(), wish));
        panel()
    });
    Handle { scene, _mounted: Box::new(mounted) }
}

fn main() {}
