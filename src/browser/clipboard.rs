//! Puts text on the clipboard, also on plain-http hosts, which have no `navigator.clipboard`.

use gloo::events::{EventListener, EventListenerOptions};
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ClipboardEvent, Node};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = document, js_name = execCommand, catch)]
    fn exec_command(name: &str) -> Result<bool, JsValue>;

    type Selection;
    #[wasm_bindgen(js_name = getSelection)]
    fn selection() -> Option<Selection>;
    #[wasm_bindgen(method, js_name = selectAllChildren)]
    fn select_contents(this: &Selection, node: &Node);
}

/// Starts copying at once, while the click still counts as permission, and tells whether the browser allowed it.
pub fn copy(text: String) -> impl Future<Output = bool> {
    let written = match window().is_secure_context() {
        true => Ok(JsFuture::from(window().navigator().clipboard().write_text(&text))),
        false => Err(copy_by_command(&text)),
    };
    async move {
        match written {
            // A frame may be denied the clipboard and still be allowed the command.
            Ok(written) => written.await.is_ok() || copy_by_command(&text),
            Err(is_copied) => is_copied,
        }
    }
}

/// Runs the browser's own Copy command, and hands it `text` in place of what is selected.
fn copy_by_command(text: &str) -> bool {
    let text = text.to_owned();
    let may_prevent = EventListenerOptions::enable_prevent_default();
    let _listener = EventListener::new_with_options(&document(), "copy", may_prevent, move |event| {
        if let Some(data) = event.unchecked_ref::<ClipboardEvent>().clipboard_data() {
            let _ = data.set_data("text/plain", &text);
            event.prevent_default();
        }
    });
    // Safari runs the command only while something is selected. Selecting in a field instead would take the focus.
    let (Some(body), Ok(placeholder)) = (document().body(), document().create_element("span")) else { return false };
    placeholder.set_class_name("unseen");
    placeholder.set_text_content(Some("."));
    let _ = body.append_child(&placeholder);
    selection().inspect(|selection| selection.select_contents(&placeholder));
    let is_copied = exec_command("copy") == Ok(true);
    placeholder.remove();
    is_copied
}
