//! The rules of the selected model, as sentences or as text.

use super::part;
use super::rule_form::{RuleDraft, rule_form};
use crate::browser::focus;
use crate::design::conditions::infeasible;
use crate::design::conditions::undecided::witnesses;
use crate::i18n::t;
use crate::reactive::{memo, set_if_new, when};
use crate::state::{derived, workbench};
use crate::widgets::{Pager, TextArea, icon_button, rule_sentence, term};
use crate::workspace::{listed, problems_at};
use leptos::prelude::*;
use partwise_document::{ListedRule, Model, RuleForm};
use partwise_message::Field;

const RULES_PER_PAGE: usize = 12;

pub fn part() -> AnyView {
    let bench = workbench();
    let as_text = bench.view_flag("rules-text");
    let draft = RwSignal::new(None::<RuleDraft>);
    let problems = problems_at(|field| field == Field::Constraints);
    let rules = bench.of_model(Model::rules);
    let pager = Pager::new(RULES_PER_PAGE, memo(move || rules.read().len()));
    // A draft holds numbers, which mean something else after any other change.
    Effect::watch(move || _ = bench.model.read(), move |_, _, _| set_if_new(draft, None), false);

    let text_view = move || {
        let typed = move |text| bench.edit_model("rules", |model| model.constraints = text);
        let text = bench.of_model(|model| model.constraints.clone());
        let (label, placeholder) = (t!("rules.text"), t!("rules.example"));
        view! { <TextArea id="rules-text" label placeholder text typed problems /> }.into_any()
    };
    let list_view = move || {
        view! {
            {when(
                move || rules.read().is_empty(),
                || view! { <p class="muted small editing">{t!("rules.none")}</p> }.into_any(),
            )}
            {pager.controls()}
            <ol class="entries" hidden=move || rules.read().is_empty()>
                {pager.items(move |index| entry(index, rules, draft))}
            </ol>
            {listed(problems)}
        }
        .into_any()
    };
    let can_add =
        bench.of_model(|model| model.characteristics.iter().filter(|each| !each.blocks.is_empty()).count() > 1);
    let start = move |id: &'static str, text: String, only_with: bool| {
        let begin = move |_| {
            draft.set(Some(RuleDraft::new(only_with)));
            focus("rule-form");
        };
        view! {
            <button type="button" id=id class="button" disabled=move || !can_add.get() on:click=begin>
                {text}
            </button>
        }
    };
    let toggle = move |_| {
        as_text.set(!as_text.get());
        focus("rules-text");
    };
    let body = view! {
        {when(move || as_text.get(), text_view)}
        {when(move || !as_text.get(), list_view)}
        {sub_models()}
        {when(move || draft.read().is_some(), move || rule_form(draft, pager))}
        {infeasible::inferred()}
        {witnesses()}
    };
    let heading = view! { <h3>{term("rule", t!("rules.title"))}</h3> };
    let buttons = view! {
        {start("add-rule", t!("rules.add-cannot"), false)}
        {start("add-only-with", t!("rules.add-only-with"), true)}
        <button type="button" class="quiet" on:click=toggle>
            {move || if as_text.get() { t!("rules.as-list") } else { t!("rules.as-text") }}
        </button>
    };
    part::part("editor-part rules", heading.into_any(), buttons.into_any(), body.into_any())
}

fn entry(index: usize, rules: Memo<Vec<ListedRule>>, draft: RwSignal<Option<RuleDraft>>) -> AnyView {
    let (bench, derived) = (workbench(), derived());
    let this = memo(move || rules.read().get(index).cloned());
    let named = bench.of_model(move |model| {
        let (RuleForm::Cannot { a, b } | RuleForm::OnlyWith { a, b }) = this.get()?.form else { return None };
        Some([a.0, b.0].map(|column| model.characteristics.get(column).cloned()))
    });
    let sentence = move || {
        _ = named.read();
        this.read().as_ref().map(|rule| rule_sentence(&bench.model.read_untracked(), rule))
    };
    let is_faulty = move || {
        let Some(span) = this.read().as_ref().map(|rule| rule.span) else { return false };
        let places = derived.problems.read();
        let mut places = places.iter().filter(|each| each.is_error() && each.place.field == Field::Constraints);
        derived.conflict.read().contains(&index)
            || places.any(|each| each.place.span.is_some_and(|at| (span.start..span.end).contains(&at.start)))
    };
    let edit = move || {
        let start = RuleDraft::of(index, &this.read().as_ref()?.form)?;
        Some(icon_button("✎", t!("rules.edit", number = index + 1), move || {
            draft.set(Some(start.clone()));
            focus("rule-form");
        }))
    };
    let delete = move || {
        let text = this.get_untracked().map(|rule| rule.text).unwrap_or_default();
        bench.edit_model("", |model| model.remove_rule(index));
        bench.tell_deleted(&text, Vec::new(), Vec::new());
        focus("add-rule");
    };
    view! {
        <li class="entry" class:faulty=is_faulty>
            <b>{index + 1}</b>
            <div class="row">{sentence}</div>
            <div class="tools editing">{edit} {icon_button("×", t!("rules.delete", number = index + 1), delete)}</div>
        </li>
    }
    .into_any()
}

fn sub_models() -> AnyView {
    let bench = workbench();
    let groups = bench.of_model(|model| model.sub_models.clone());
    let group = move |(index, group): (usize, partwise_document::SubModel)| {
        let text = match group.order {
            0 => t!("rules.sub-model", names = group.characteristics),
            order => t!("rules.sub-model-order", names = group.characteristics, order = order),
        };
        let remove = move || bench.edit_model("", |model| _ = model.sub_models.remove(index));
        view! {
            <div class="entry small">
                <div class="row">{text}</div>
                <div class="tools editing">{icon_button("×", t!("rules.delete-sub-model"), remove)}</div>
            </div>
        }
    };
    (move || groups.get().into_iter().enumerate().map(group).collect_view()).into_any()
}
