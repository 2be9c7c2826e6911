//! Step 4: the six criteria, each with its count and formula, and what there is to say and set about the chosen one.

use super::bases;
use crate::i18n::{grouped, say, t};
use crate::reactive::{memo, when};
use crate::state::{CRITERIA, Count, derived, presenting, tab_of, workbench};
use crate::widgets::{Bar, Tabs, choice, problem, term};
use crate::workspace::{MOST_DIGITS, short_count, visible_count};
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use partwise_document::Criterion;
use partwise_suites::Suite;

/// Tells screen readers the counts once they have changed and settled.
fn announcement() -> AnyView {
    const SETTLE_MS: u32 = 700;
    let (derived, presenting, said) = (derived(), presenting(), RwSignal::new(String::new()));
    let count = move |criterion: Criterion| {
        format!("{} {}", criterion.abbreviation(), short_count(&visible_count(derived, presenting, criterion)))
    };
    let counts = memo(move || CRITERIA.map(count).join(", "));
    Effect::new(move || {
        let counts = counts.get();
        StoredValue::new_local(Timeout::new(SETTLE_MS, move || said.set(counts)));
    });
    view! {
        <p class="unseen" aria-live="polite">
            {said}
        </p>
    }
    .into_any()
}

pub fn card() -> AnyView {
    let (bench, derived, presenting) = (workbench(), derived(), presenting());
    let (criterion, strength) =
        (bench.chosen(|selection| selection.criterion), bench.chosen(|selection| selection.strength));
    let formula = move |criterion: Criterion| match derived.listed(criterion) {
        Some(Ok(listing)) => listing.formula.0.clone(),
        _ => derived
            .shown
            .read()
            .as_ref()
            .map(|shown| shown.overview.formulas[criterion as usize].0.clone())
            .unwrap_or_default(),
    };
    let content = move |index: usize| {
        let criterion = CRITERIA[index];
        let count = memo(move || visible_count(derived, presenting, criterion));
        // Screen readers and scripts get every digit of a count that is shown grouped or rounded.
        let digits = memo(move || match count.get() {
            Count::Exactly(exact) => Some(exact.to_string()).filter(|digits| *digits != short_count(&count.read())),
            _ => None,
        });
        view! {
            <span class="name">{criterion.abbreviation()}</span>
            " "
            <span
                class="count"
                class:long=move || { digits.read().as_ref().is_some_and(|digits| digits.len() > 4) }
                aria-hidden=move || digits.read().is_some().to_string()
            >
                {move || short_count(&count.read())}
            </span>
            <span class="unseen">{digits} " " {t!("criterion.tests")}</span>
            " "
            {(criterion == Criterion::Twc)
                .then(|| {
                    view! {
                        <span class="extra">{move || format!(" · t = {}", strength.get())}</span>
                        " "
                    }
                })}
            <span class="formula">{move || (!presenting.hides(criterion)).then(|| formula(criterion))}</span>
        }
        .into_any()
    };
    let choose = move |index: usize| match CRITERIA[index] {
        again if again == criterion.get_untracked() => presenting.reveal(),
        other => derived.choose(other),
    };
    let current = Signal::derive(move || tab_of(criterion.get()));
    let is =
        move |wanted: &'static [Criterion]| move || wanted.contains(&criterion.get()) && derived.shown.read().is_some();
    let body = view! {
        <Tabs
            id="criterion"
            class="criteria"
            label=t!("criterion.title")
            count=CRITERIA.len()
            current
            chosen=choose
            content
        />
        <p class="definition">{move || definition(criterion.get(), strength.get())} " " {facts}</p>
        {array_notes}
        {announcement()}

        {when(is(&[Criterion::Bcc, Criterion::Mbcc]), bases::base_tests)}
        {move || {
            derived
                .listing
                .get()
                .and_then(Result::err)
                .map(|error| view! { <div class="stack start">{problem(&error)} {bases::repair}</div> })
        }}
    };
    let options = view! {
        <div class="options row">
            {shrink_controls()} {when(is(&[Criterion::Pwc, Criterion::Oa]), array_kind)}
            {when(is(&[Criterion::Twc]), strength_field)}
        </div>
    };
    crate::widgets::card("4", term("criterion", t!("criterion.title")), options.into_any(), body.into_any())
}

fn definition(criterion: Criterion, strength: u32) -> AnyView {
    let (name, meaning) = match criterion {
        Criterion::Acoc => (t!("acoc.name"), t!("acoc.definition")),
        Criterion::Ecc => (t!("ecc.name"), t!("ecc.definition")),
        Criterion::Pwc => (t!("pwc.name"), t!("pwc.definition")),
        Criterion::Twc => (t!("twc.name"), t!("twc.definition", count = strength)),
        Criterion::Bcc => (t!("bcc.name"), t!("bcc.definition")),
        Criterion::Mbcc => (t!("mbcc.name"), t!("mbcc.definition")),
        Criterion::Oa => (t!("oa.name"), t!("oa.definition")),
    };
    view! {
        <b>{term(criterion.key(), name)}</b>
        " "
        {meaning}
    }
    .into_any()
}

fn facts() -> Option<AnyView> {
    let listing = derived().listing.get()?.ok().filter(|_| !presenting().hides_chosen())?;
    let long_count = listing.count().map(|count| count.to_string()).filter(|digits| digits.len() > MOST_DIGITS);
    let mut facts: Vec<_> = long_count.map(|digits| t!("facts.exactly", tests = grouped(digits))).into_iter().collect();
    facts.extend(listing.facts.iter().map(say));
    facts.extend((!listing.undecided.is_empty()).then(|| t!("facts.undecided", tests = grouped(&listing.undecided))));
    let class = match listing.suite {
        _ if !listing.undecided.is_empty() => "facts undecided",
        Suite::Covering { .. } => "facts good",
        _ => "facts muted",
    };
    Some(view! { <span class=class>{facts.join(" · ")}</span> }.into_any())
}

/// What keeps an orthogonal array from being balanced.
fn array_notes() -> Option<AnyView> {
    let listing = derived().listing.get()?.ok()?;
    let Suite::Orthogonal { notes, .. } = &listing.suite else { return None };
    let notes = notes.iter().map(say).collect::<Vec<_>>().join(" ");
    (!notes.is_empty()).then(|| view! { <p class="problem warning">{notes}</p> }.into_any())
}

fn array_kind() -> AnyView {
    const KINDS: [Criterion; 2] = [Criterion::Pwc, Criterion::Oa];
    let (derived, current) =
        (derived(), workbench().chosen(|selection| usize::from(selection.criterion == Criterion::Oa)));
    let sizes = memo(move || KINDS.map(|kind| short_count(&derived.count(kind))));
    let buttons = move || {
        let [covering, orthogonal] = sizes.get();
        let options = vec![t!("array.covering", tests = covering), t!("array.orthogonal", tests = orthogonal)];
        choice("array", t!("array.kind"), options, current.into(), move |kind| derived.choose(KINDS[kind]))
    };
    buttons.into_any()
}

fn strength_field() -> AnyView {
    let (bench, derived) = (workbench(), derived());
    let (strength, most) =
        (bench.chosen(|selection| selection.strength), bench.of_model(|model| model.characteristics.len()));
    let typed = move |text: String| {
        if let Some(strength) = text.parse().ok().filter(|&strength| strength > 0) {
            derived.switch(|selection| selection.strength = strength);
        }
    };
    view! {
        <label class="row">
            {t!("twc.strength")}
            <input
                type="number"
                data-own-undo
                min="1"
                max=move || most.get().max(strength.get() as usize)
                prop:value=move || strength.get().to_string()
                on:input:target=move |event| typed(event.target().value())
            />
        </label>
    }
    .into_any()
}

fn shrink_controls() -> AnyView {
    let derived = derived();
    let is_running = move || derived.shrinking.read().is_some();
    let may_shrink = move || derived.listing.get().and_then(Result::ok).is_some_and(|listing| listing.may_shrink());
    let controls = move || {
        let share = Signal::derive(move || derived.shrinking.get().unwrap_or(0.0).into());
        let press = move |_| if is_running() { derived.stop_shrinking() } else { derived.shrink() };
        view! {
            {move || {
                is_running()
                    .then(|| {
                        view! {
                            <span role="status">{t!("shrink.going")}</span>
                            <Bar share />
                        }
                    })
            }}
            <button type="button" class="button" title=t!("shrink.explanation") on:click=press>
                {move || if is_running() { t!("shrink.stop") } else { t!("shrink.start") }}
            </button>
        }
        .into_any()
    };
    when(move || is_running() || may_shrink(), controls)
}
