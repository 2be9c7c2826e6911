//! A written rule, as people read it.

use super::chip::block_chip;
use crate::i18n::t;
use leptos::prelude::*;
use partwise_document::{Blocks, LabelStyle, ListedRule, Model, RuleForm};

/// A rule in the lectures' words where it has one of their two forms, and otherwise as written.
pub fn rule_sentence(model: &Model, rule: &ListedRule) -> AnyView {
    const MOST_CHIPS: usize = 12;
    let (a, joint, b) = match &rule.form {
        RuleForm::Cannot { a, b } => (a, t!("rules.cannot"), b),
        RuleForm::OnlyWith { a, b } => (a, t!("rules.only-with"), b),
        RuleForm::Other => return view! { <code>{rule.text.clone()}</code> }.into_any(),
    };
    if a.1.len() + b.1.len() > MOST_CHIPS {
        return view! { <code>{rule.text.clone()}</code> }.into_any();
    }
    let side = |(column, blocks): &Blocks| {
        let name = model.characteristics.get(*column).map(|owner| owner.name.clone());
        let chips = blocks.iter().map(|&block| block_chip(model, (*column, block), LabelStyle::Names)).collect_view();
        view! {
            <span class="small">{name}</span>
            " "
            {chips}
        }
    };
    view! {
        {side(a)}
        " "
        <span class="muted small">{joint}</span>
        " "
        {side(b)}
    }
    .into_any()
}

/// The rule at `index` of the model's, after its number, as an item of a list.
pub fn rule_entry(model: &Model, index: usize, rule: &ListedRule) -> AnyView {
    view! {
        <li class="entry">
            <b>{index + 1}</b>
            <div class="row">{rule_sentence(model, rule)}</div>
        </li>
    }
    .into_any()
}
