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
    fn mount(this: &Module, parent: &web_sys::HtmlElement, label: &str, typed: &JsValue) -> Editor;

    #[wasm_bindgen(method, js_name = mountCovered)]
    fn mount_covered(
        this: &Module,
        parent: &web_sys::HtmlElement,
        label: &str,
        typed: &JsValue,
        invitation: &str,
        pointed: &JsValue,
    ) -> Editor;

    type Editor;
    #[wasm_bindgen(method)]
    fn show(this: &Editor, text: &str);
    #[wasm_bindgen(method)]
    fn mark(this: &Editor, marks: JsValue);
    #[wasm_bindgen(method)]
    fn reveal(this: &Editor, mark: JsValue);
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
    _pointed: Closure<dyn Fn(Option<usize>)>,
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

/// The problems of a source that is folded away, each with its place, which unfolds it.
pub fn folded(text: Memo<String>, problems: Memo<Vec<Diagnostic>>, unfolded: RwSignal<bool>) -> AnyView {
    const MOST_PROBLEMS: usize = 5;
    let listed = move |problem: &Diagnostic| {
        let place = problem.place.span.map(|span| place_link(&text.read_untracked(), span, move || unfolded.set(true)));
        problem_with(problem, place.into_any())
    };
    (move || (!unfolded.get()).then(|| problems.read().iter().take(MOST_PROBLEMS).map(listed).collect_view()))
        .into_any()
}

pub fn editor(
    text: Memo<String>,
    problems: Memo<Vec<Diagnostic>>,
    typed: impl Fn(String) + Copy + Send + Sync + 'static,
) -> AnyView {
    any_editor(text, problems, Callback::new(typed), None)
}

/// An editor that fills its card and marks its lines. The plain text box shows no marks.
pub fn covered_editor(
    text: Memo<String>,
    problems: Memo<Vec<Diagnostic>>,
    typed: impl Fn(String) + Send + Sync + 'static,
    coverage: Coverage,
) -> AnyView {
    any_editor(text, problems, Callback::new(typed), Some(coverage))
}

fn any_editor(
    text: Memo<String>,
    problems: Memo<Vec<Diagnostic>>,
    typed: Callback<String>,
    coverage: Option<Coverage>,
) -> AnyView {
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
            let _pointed = Closure::new(move |line| _ = pointed.map(|pointed| pointed.try_run(line)));
            let (module, label) = (module.unchecked_ref::<Module>(), t!("function.source"));
            let editor = match invitation {
                Some(invitation) => {
                    module.mount_covered(&parent, &label, _typed.as_ref(), &invitation, _pointed.as_ref())
                }
                None => module.mount(&parent, &label, _typed.as_ref()),
            };
            editor.show(&text.read_untracked());
            mounted.set_value(Some(Mounted { editor, _typed, _pointed }));
            is_loaded.set(true);
        }
    });
    let with_editor = move |act: &dyn Fn(&Editor)| mounted.read_value().iter().for_each(|mounted| act(&mounted.editor));
    Effect::new(move || {
        let text = text.read();
        with_editor(&|editor| editor.show(&text));
    });
    Effect::new(move || {
        let (_, problems, text) = (is_loaded.track(), problems.get(), text.get_untracked());
        let marks: Vec<_> =
            problems.iter().filter_map(|problem| Some(mark(&text, problem, problem.place.span?))).collect();
        with_editor(&|editor| editor.mark(to_js(&marks)));
    });
    if let Some(Coverage { marked, lit, in_view, .. }) = coverage {
        Effect::new(move || {
            let (_, marked) = (is_loaded.track(), marked.get());
            with_editor(&|editor| {
                // Effects run in no fixed order, and the marks are for the new text.
                editor.show(&text.read_untracked());
                marked.iter().for_each(|lines| editor.cover(to_js(lines)));
            });
        });
        Effect::new(move || {
            let (_, lit) = (is_loaded.track(), lit.get());
            with_editor(&|editor| editor.light(to_js(&lit)));
        });
        Effect::new(move || {
            let (_, lines) = (is_loaded.track(), in_view.get());
            with_editor(&|editor| lines.iter().for_each(|&[first, last]| editor.scroll(first, last)));
        });
    }
    let listed = move |problem: &Diagnostic| {
        let place = problem.place.span.map(|span| {
            let text = text.read_untracked();
            let mark = mark(&text, problem, span);
            place_link(&text, span, move || with_editor(&|editor| editor.reveal(to_js(&mark))))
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
        {move || is_loaded.get().then(|| problems.read().iter().take(MOST_PROBLEMS).map(listed).collect_view())}
    }
    .into_any()
}
