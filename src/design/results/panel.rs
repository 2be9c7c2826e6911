//! The page's end of the bridge to the views that run code; see [`partwise_kit::bridge`].

use crate::derived::{Derived, derived};
use crate::keeping::keeping;
use crate::workbench::{Workbench, workbench};
use async_lock::Mutex;
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use partwise_document::{Document, Selection};
use partwise_kit::bridge::{Scene, Tests, Wish, decode, encode};
use partwise_kit::browser::{import_module, program_path};
use partwise_kit::{memo, t, with_catalogue};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Panels;
    /// Downloads and starts the program, unless it has started already.
    #[wasm_bindgen(method, js_name = "default", catch)]
    async fn start(this: &Panels, options: &JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    fn speak(this: &Panels, tag: &str, catalogue: &str);
    #[wasm_bindgen(method)]
    fn restore(this: &Panels, progress: &str) -> bool;
    #[wasm_bindgen(method)]
    fn mount(this: &Panels, parent: &web_sys::HtmlElement, view: &str, scene: &[u8], wish: &JsValue) -> Handle;

    type Handle;
    #[wasm_bindgen(method)]
    fn show(this: &Handle, scene: &[u8]);
    #[wasm_bindgen(method)]
    fn free(this: &Handle);
}

struct Mounted {
    handle: Handle,
    _on_wish: Closure<dyn Fn(Vec<u8>)>,
}

impl Drop for Mounted {
    fn drop(&mut self) {
        self.handle.free();
    }
}

/// The panel that goes by this name in `web/panels`.
pub fn panel(view: &'static str) -> AnyView {
    let (bench, derived, id) = (workbench(), derived(), keeping().id);
    let (parent, status) = (NodeRef::<html::Div>::new(), RwSignal::new(Some(t!("panel.loading"))));
    let mounted = StoredValue::new_local(None::<Mounted>);
    let scene = memo(move || encode(&scene(bench, derived, id.get())));
    spawn_local(async move {
        let panels = load().await;
        status.try_set(panels.is_err().then(|| t!("panel.failed")));
        if let (Ok(panels), Some(Some(parent))) = (panels, parent.try_get_untracked()) {
            let _on_wish = Closure::new(move |wish: Vec<u8>| grant(bench, decode(&wish)));
            let handle = panels.mount(&parent, view, &scene.read_untracked(), _on_wish.as_ref());
            mounted.set_value(Some(Mounted { handle, _on_wish }));
        }
    });
    Effect::new(move || {
        let scene = scene.read();
        mounted.read_value().iter().for_each(|mounted| mounted.handle.show(&scene));
    });
    view! {
        {move || status.get().map(|status| view! { <p class="muted">{status}</p> })}
        <div class="stack" node_ref=parent></div>
    }
    .into_any()
}

/// Adds the progress of a backup to that in this browser, which only the panels can read. Says whether that worked.
pub async fn restore_progress(json: &str) -> bool {
    load().await.is_ok_and(|panels| panels.restore(json))
}

async fn load() -> Result<Panels, JsValue> {
    static STARTING: Mutex<()> = Mutex::new(());
    let (path, _alone) = (program_path("panels"), STARTING.lock().await);
    let panels: Panels = import_module(&format!("{path}.js")).await?.unchecked_into();
    let options = js_sys::Object::new();
    js_sys::Reflect::set(&options, &"module_or_path".into(), &format!("{path}.wasm").into())?;
    panels.start(&options).await?;
    with_catalogue(|catalogue| panels.speak(catalogue.language().tag, catalogue.text()));
    Ok(panels)
}

fn scene(bench: Workbench, derived: Derived, document_id: String) -> Scene {
    let tests = || {
        let listing = derived.listing.get().filter(|_| derived.is_current.get())?.ok()?;
        Some(Tests { rows: listing.rows().clone(), is_whole: listing.is_whole() })
    };
    let document = Document::clone(&bench.work.read().document);
    Scene { document, document_id, selection: bench.selection.get(), tests: tests() }
}

fn grant(bench: Workbench, wish: Wish) {
    match wish {
        Wish::Edit(field, edited) => bench.edit(&field, |document| *document = *edited),
        Wish::Preview(edited) => bench.preview(*edited),
        Wish::EndPreview { keep } => bench.end_preview(keep),
        Wish::Select(wanted) => bench.selection.write().switch(|selection| {
            let Selection { effort, stop, shrunk, .. } = selection.clone();
            *selection = Selection { effort, stop, shrunk, ..wanted };
        }),
        Wish::Tell(text) => bench.tell(text, Vec::new()),
        Wish::Complain(problem) => bench.complain(&problem),
    }
}
