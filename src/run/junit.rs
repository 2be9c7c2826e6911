//! What the list and the detail show of one of the user's JUnit tests.

use super::state::state;
use super::test_parts::{result, sign_and_class};
use crate::i18n::{say, t};
use crate::widgets::button;
use leptos::prelude::*;
use partwise_analysis::run::{Ending, Status, Test, TestOrigin};
use partwise_analysis::unit::JunitTest;
use partwise_message::{Diagnostic, Field, Place};

pub fn junit_of(test: &Test) -> Option<&JunitTest> {
    if let TestOrigin::Junit(own) = &test.origin { Some(own) } else { None }
}

/// Its sign, its class and its name.
fn verdict(test: &Test) -> (&'static str, &'static str, String) {
    let (sign, class) = sign_and_class(test.status);
    let is_mistake = |own: &Diagnostic| {
        let report = state().report.read_untracked();
        report.iter().flat_map(|report| &report.problems).any(|it| it.is_error() && it.place == own.place)
    };
    match &test.ending {
        Ending::DidNotFinish(_) => (sign, class, result(test)),
        // It is not the user's mistake, so it is not red.
        _ if test.status == Status::NotRun && !test.problem.as_ref().is_some_and(is_mistake) => {
            ("⊘", "muted", t!("own.unsupported"))
        }
        _ => (sign, class, say(&test.status.name())),
    }
}

/// JUnit's message, or why there is none.
fn message(test: &Test) -> Option<String> {
    match &test.ending {
        Ending::Ended { text, .. } => Some(text.clone()).filter(|text| !text.is_empty()),
        Ending::DidNotFinish(why) => Some(say(why)),
        Ending::NotRun => None,
    }
}

/// Leads to where it failed, or else to where it is written.
fn line_link(test: &Test, own: &JunitTest) -> AnyView {
    let state = state();
    let fault = own.failed_at.or(test.problem.as_ref().map(|problem| problem.place)).filter(|at| at.span.is_some());
    let place = fault.unwrap_or(Place { field: Field::Junit, span: Some(own.span) });
    let text = untrack(|| match place.field {
        Field::Junit => state.files.line(place).map(|line| t!("run.line", line = line)),
        _ => state.files.describe(place),
    });
    let link = text.map(|text| button("link small muted", text, move || state.reveal(place)));
    view! {
        <span class="run-line" on:click=|event| event.stop_propagation()>
            {link}
        </span>
    }
    .into_any()
}

/// The cell of its row.
pub fn outcome(test: &Test, own: &JunitTest) -> AnyView {
    let (sign, class, name) = verdict(test);
    view! {
        <b class=class role="img" aria-label=name.clone() title=name>
            {sign}
        </b>
        {line_link(test, own)}
    }
    .into_any()
}

/// What its row says below its name.
pub fn remark(test: &Test, own: &JunitTest) -> Option<AnyView> {
    let (_, class, name) = verdict(test);
    let why = message(test).or_else(|| Some(say(&test.problem.as_ref()?.message)));
    let (class, text) = match test.status {
        Status::Passed => ("warn", own.lacks_assertion.then(|| format!("⚠ {}", t!("own.no-assertion")))?),
        Status::Failed => ("code bad", why.unwrap_or(name)),
        _ => (class, why.map_or(name.clone(), |why| format!("{name}: {why}"))),
    };
    Some(view! { <small class=["run-remark ", class].concat()>{text}</small> }.into_any())
}

/// The same at full length.
pub fn ending(test: &Test, own: &JunitTest) -> AnyView {
    let (sign, class, name) = verdict(test);
    view! {
        <span class=["small ", class].concat()>
            <b aria-hidden="true">{sign} " "</b>
            {name}
        </span>
        {line_link(test, own)}
        {message(test).map(|text| view! { <code class="run-message">{text}</code> })}
        {own.lacks_assertion.then(|| view! { <p class="small warn">{t!("own.no-assertion-why")}</p> })}
    }
    .into_any()
}
