//! The Java source in CodeMirror, which is downloaded when it is first shown. Until then, and if that fails, it is in
//! a plain text box. The editor itself is `web/editor/editor.js`.

use super::problem::{TextArea, place_link, problem_with, utf16_range};
use crate::browser::{import_module, program_path};
use crate::i18n::{say, t};
use crate::reactive::when;
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use partwise_message::{Diagnostic, Span};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Module;
    #[wasm_bindgen(method)]
    fn mount(this: &Module, parent: &web_sys::HtmlElement, label: &str, typed: &JsValue, pasted: &JsValue) -> Editor;

    #[wasm_bindgen(method, js_name = mountCovered)]
    fn mount_covered(
        this: &Module,
        parent: &web_sys::HtmlElement,
        label: &str,
        typed: &JsValue,
        pasted: &JsValue,
        invitation: &str,
        pointed: &JsValue,
    ) -> Editor;

    type Editor;
    #[wasm_bindgen(method)]
    fn show(this: &Editor, key: usize, text: &str);
    #[wasm_bindgen(method)]
    fn mark(this: &Editor, marks: JsValue);
    #[wasm_bindgen(method)]
    fn reveal(this: &Editor, from: u32, to: u32, takes_focus: bool);
    #[wasm_bindgen(method)]
    fn cover(this: &Editor, lines: JsValue);
    #[wasm_bindgen(method)]
    fn light(this: &Editor, numbers: JsValue);
    #[wasm_bindgen(method)]
    fn scroll(this: &Editor, first: usize, last: usize);
    #[wasm_bindgen(method)]
    fn free(this: &Editor);
}

struct Mounted {
    editor: Editor,
    _typed: Closure<dyn Fn(String)>,
    _pasted: Closure<dyn Fn(String, bool) -> bool>,
    _pointed: Closure<dyn Fn(Option<usize>)>,
}

/// The file that the editor shows.
#[derive(Clone, Copy)]
pub struct Source {
    /// Tells the files apart. Each keeps its cursor.
    pub key: Memo<usize>,
    pub text: Memo<String>,
    pub problems: Memo<Vec<Diagnostic>>,
    /// The editor empties it when it has done so.
    pub revealed: RwSignal<Option<Reveal>>,
    pub typed: Callback<String>,
    /// Is offered pasted text, with whether that would replace the whole file. It says whether it has taken it.
    pub pasted: Callback<(String, bool), bool>,
}

/// A stretch to select and scroll to.
#[derive(Clone, Copy, PartialEq)]
pub struct Reveal {
    pub span: Span,
    pub takes_focus: bool,
}

/// What a run adds to the editor. Lines count from 1.
#[derive(Clone)]
pub struct Coverage {
    /// None while the text has changed since the run. The marks then move with their lines, and leave those edited.
    pub marked: Memo<Option<Vec<MarkedLine>>>,
    pub lit: Memo<Vec<usize>>,
    /// The first and the last of the lines to scroll to.
    pub in_view: Memo<Option<[usize; 2]>>,
    /// Is told which marked line the pointer is on.
    pub pointed: Callback<Option<usize>>,
    /// What an empty editor says.
    pub invitation: String,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct MarkedLine {
    pub number: usize,
    pub class: &'static str,
    pub sign: &'static str,
    pub name: String,
}

impl Drop for Mounted {
    fn drop(&mut self) {
        self.editor.free();
    }
}

/// A problem as CodeMirror wants it: placed in UTF-16 units, with a line break as one.
#[derive(Serialize)]
struct Mark {
    from: u32,
    to: u32,
    severity: &'static str,
    message: String,
}

fn mark(text: &str, problem: &Diagnostic, span: Span) -> Mark {
    let [from, to] = utf16_range(text, span);
    let severity = if problem.is_error() { "error" } else { "warning" };
    Mark { from, to, severity, message: say(&problem.message) }
}

fn to_js(value: &impl Serialize) -> JsValue {
    serde_json::to_string(value).ok().and_then(|json| js_sys::JSON::parse(&json).ok()).unwrap_or_default()
}

/// With `coverage` it fills its card and marks its lines. The plain text box shows no marks.
pub fn editor(Source { key, text, problems, revealed, typed, pasted }: Source, coverage: Option<Coverage>) -> AnyView {
    const MOST_PROBLEMS: usize = 8;
    let (invitation, pointed) =
        coverage.as_ref().map(|coverage| (coverage.invitation.clone(), coverage.pointed)).unzip();
    let placeholder = invitation.clone().unwrap_or_default();
    let (parent, is_loaded) = (NodeRef::<html::Div>::new(), RwSignal::new(false));
    let mounted = StoredValue::new_local(None::<Mounted>);
    spawn_local(async move {
        let module = import_module(&format!("{}.js", program_path("editor"))).await;
        if let (Ok(module), Some(Some(parent))) = (module, parent.try_get_untracked()) {
            let _typed = Closure::new(move |text| typed.run(text));
            let _pasted = Closure::new(move |text, replaces_all| pasted.run((text, replaces_all)));
            let _pointed = Closure::new(move |line| _ = pointed.map(|pointed| pointed.try_run(line)));
            let (module, label) = (module.unchecked_ref::<Module>(), t!("function.source"));
            let editor = match invitation {
                Some(invitation) => module.mount_covered(
                    &parent,
                    &label,
                    _typed.as_ref(),
                    _pasted.as_ref(),
                    &invitation,
                    _pointed.as_ref(),
                ),
                None => module.mount(&parent, &label, _typed.as_ref(), _pasted.as_ref()),
            };
            mounted.set_value(Some(Mounted { editor, _typed, _pasted, _pointed }));
            is_loaded.set(true);
        }
    });
    // Effects run in no fixed order, so each first brings the text up to date. All run again for another file.
    let with_editor = move |act: &dyn Fn(&Editor)| {
        let (_, key) = (is_loaded.get(), key.get());
        for Mounted { editor, .. } in mounted.read_value().iter() {
            editor.show(key, &text.read_untracked());
            act(editor);
        }
    };
    Effect::new(move || {
        _ = text.read();
        with_editor(&|_| ());
    });
    Effect::new(move || {
        let (problems, text) = (problems.get(), text.get_untracked());
        let marks: Vec<_> =
            problems.iter().filter_map(|problem| Some(mark(&text, problem, problem.place.span?))).collect();
        with_editor(&|editor| editor.mark(to_js(&marks)));
    });
    Effect::new(move || {
        if let Some(Reveal { span, takes_focus }) = revealed.get().filter(|_| is_loaded.get()) {
            let [from, to] = utf16_range(&text.read_untracked(), span);
            with_editor(&|editor| editor.reveal(from, to, takes_focus));
            revealed.set(None);
        }
    });
    if let Some(Coverage { marked, lit, in_view, .. }) = coverage {
        Effect::new(move || {
            let marked = marked.get();
            with_editor(&|editor| marked.iter().for_each(|lines| editor.cover(to_js(lines))));
        });
        Effect::new(move || {
            let lit = lit.get();
            with_editor(&|editor| editor.light(to_js(&lit)));
        });
        Effect::new(move || {
            let lines = in_view.get();
            with_editor(&|editor| lines.iter().for_each(|&[first, last]| editor.scroll(first, last)));
        });
    }
    let listed = move |problem: &Diagnostic| {
        let place = problem.place.span.map(|span| {
            place_link(&text.read_untracked(), span, move || revealed.set(Some(Reveal { span, takes_focus: true })))
        });
        problem_with(problem, place.into_any())
    };
    let plain = move || {
        let placeholder = placeholder.clone();
        view! { <TextArea id="source" label=t!("function.source") text typed problems placeholder /> }.into_any()
    };
    view! {
        {when(move || !is_loaded.get(), plain)}
        <div class="source" node_ref=parent hidden=move || !is_loaded.get()></div>
        <div class="source-problems">
            {move || is_loaded.get().then(|| problems.read().iter().take(MOST_PROBLEMS).map(listed).collect_view())}
        </div>
    }
    .into_any()
}
