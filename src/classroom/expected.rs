//! A student's own tests, each a call with the result that it should give.

use crate::browser::focus;
use crate::i18n::t;
use crate::reactive::memo;
use crate::widgets::{button, icon_button, problem};
use leptos::prelude::*;
use partwise_classroom::exercise::{Answer, ExpectedCall};
use partwise_message::{Diagnostic, Field};

/// `pattern` shows how a call is written.
pub fn editor(pattern: String, answer: RwSignal<Answer>, problems: Signal<Vec<Diagnostic>>) -> AnyView {
    let tests = memo(move || if let Answer::Design(_, tests) = answer.get() { tests } else { Vec::new() });
    let count = memo(move || tests.read().len());
    let change = move |change: &dyn Fn(&mut Vec<ExpectedCall>)| {
        if let Answer::Design(_, tests) = &mut *answer.write() {
            change(tests);
        }
    };
    let test = move |index: usize| {
        let number = index + 1;
        let own = memo(move || problems.get().into_iter().find(|each| each.place.field == Field::Call(index as u32)));
        let input = |id: &str, label: String, placeholder: String, part: fn(&mut ExpectedCall) -> &mut String| {
            let text = memo(move || tests.get().get_mut(index).map(|test| part(test).clone()).unwrap_or_default());
            view! {
                <input
                    id=format!("{id}-{index}")
                    class="code"
                    aria-label=label
                    placeholder=placeholder
                    spellcheck="false"
                    autocapitalize="off"
                    autocomplete="off"
                    title=text
                    prop:value=text
                    on:input:target=move |event| change(&|all| *part(&mut all[index]) = event.target().value())
                />
            }
        };
        view! {
            <div class="class-expected">
                <b>{number}</b>
                {input("call", t!("design.call", number = number), pattern.clone(), |test| &mut test.0)}
                <span aria-hidden="true">"→"</span>
                {input("result", t!("design.result", number = number), t!("design.result-prompt"), |test| &mut test.1)}
                {icon_button("×", t!("check.remove", number = number), move || change(&|all| _ = all.remove(index)))}
            </div>
            {move || own.read().as_ref().map(problem)}
        }
    };
    let add = move || {
        change(&|all| all.push(ExpectedCall::default()));
        focus(format!("call-{}", count.get_untracked() - 1));
    };
    view! {
        <div class="stack part">
            <h3>{t!("design.tests")}</h3>
            {move || (0..count.get()).map(&test).collect_view()}
            <div class="row">{button("button", t!("check.add"), add)}</div>
        </div>
    }
    .into_any()
}
