//! What an exercise shows of its document. None of it can be edited, and nothing derived from it is shown.

use super::posed::PosedExercise;
use super::{chips, framed, numbered_rows, section};
use crate::i18n::{say, t};
use crate::widgets::{condition_sentence, diff, hue, rule_entry};
use leptos::prelude::*;
use partwise_analysis::flow::Picture;
use partwise_classroom::exercise::Marking;
use partwise_document::{Characteristic, ExerciseKind as Kind, Model, Outcome, block_label, characteristic_label};
use partwise_formats::sheet::source_without_reference;
use partwise_message::marked_name;

pub fn given(posed: &PosedExercise, marked: Memo<Option<Marking>>) -> AnyView {
    let PosedExercise { document, exercise, model, sheet } = posed;
    let line = |title: String, body: AnyView| {
        view! {
            <div class="row">
                <span class="muted small">{title}</span>
                {body}
            </div>
        }
    };
    let code = |text: &str| view! { <code>{text.to_owned()}</code> }.into_any();
    let source = || {
        let lines = source_without_reference(document)
            .lines()
            .map(|line| view! { <span class:file=marked_name(line).is_some()>{format!("{line}\n")}</span> })
            .collect_view();
        framed(t!("sheet.code"), view! { <pre class="class-source">{lines}</pre> }.into_any())
    };
    if matches!(exercise.kind, Kind::Edges | Kind::Mutant) {
        let mutants = sheet.mutants.iter().zip(1_usize..).map(|(each, number)| {
            view! {
                <p>
                    <b class="small">{t!("sheet.mutant", number = number)}</b>
                    " "
                    {diff(each.clone())}
                </p>
            }
        });
        let picture = sheet.picture.clone().map(|picture| {
            let covered = move || marked.get().map(|marking| marking.covered).unwrap_or_default();
            move || flow(&picture, &covered())
        });
        return section(t!("sheet.code"), (source(), mutants.collect_view(), picture).into_any());
    }
    let heading = (!sheet.declaration.is_empty()).then(|| code(&sheet.declaration));
    let assumed = (!model.assume.trim().is_empty()).then(|| line(t!("sheet.assumes"), code(&model.assume)));
    if exercise.kind.hides_code() {
        return section(t!("sheet.function"), (heading, assumed).into_any());
    }
    let tested = (exercise.kind == Kind::Junit).then(|| section(t!("sheet.code"), source()));
    if model.characteristics.is_empty() && tested.is_some() {
        return tested.into_any();
    }
    // A condition may call the source's methods.
    let source = (!document.source.trim().is_empty() && tested.is_none()).then(|| {
        view! {
            <details>
                <summary class="muted small">{t!("sheet.code")}</summary>
                {source()}
            </details>
        }
    });
    let rules: Vec<_> = model.rules().iter().enumerate().map(|(index, rule)| rule_entry(model, index, rule)).collect();
    let rules =
        (!rules.is_empty()).then(|| section(t!("rules.title"), view! { <ol class="entries">{rules}</ol> }.into_any()));
    let outcome = |each: &Outcome| {
        view! {
            <li class="entry">
                <span>{condition_sentence(model, &each.when)} " → " <b>{each.expect.clone()}</b></span>
            </li>
        }
    };
    let outcomes: Vec<_> = model.outcomes.iter().map(outcome).collect();
    let outcomes = (!outcomes.is_empty() && exercise.kind != Kind::Table)
        .then(|| section(t!("outcomes.title"), view! { <ol class="entries">{outcomes}</ol> }.into_any()));
    let bases =
        sheet.bases.iter().map(|base| line(format!("★ {}", t!("sheet.base")), chips(model, base))).collect_view();
    let tests = (!sheet.given.is_empty()).then(|| section(t!("sheet.given"), numbered_rows(model, &sheet.given)));
    (
        tested,
        section(t!("sheet.model"), (heading, assumed, grid(model), bases, source).into_any()),
        rules,
        outcomes,
        tests,
    )
        .into_any()
}

pub fn grid(model: &Model) -> AnyView {
    let condition = |words: String, text: &str| {
        (!text.trim().is_empty())
            .then(|| view! { <span class="muted small">{words} " " {condition_sentence(model, text)}</span> })
    };
    let characteristic = |(column, each): (usize, &Characteristic)| {
        let blocks = each.blocks.iter().enumerate().map(|(index, block)| {
            let (label, is_invalid) = (block_label(column, index), block.is_error_case());
            let meaning = if block.range.is_empty() || block.range == block.name { &block.when } else { &block.range };
            let marks = [
                (!block.example.is_empty()).then(|| t!("block.such-as", example = &block.example)),
                block.invalid.then(|| t!("block.invalid")),
                block.once.then(|| t!("block.once")),
            ];
            let marks = marks.into_iter().flatten().map(|mark| view! { <span class="muted small">{mark}</span> });
            view! {
                <li
                    class=["class-block ", if is_invalid { "invalid" } else { hue(index) }].concat()
                    data-block=label.clone()
                >
                    <span>
                        <small>{label.clone()} {is_invalid.then_some(" ⊘")}</small>
                        " "
                        <b>{block.name.clone()}</b>
                    </span>
                    {(!meaning.is_empty()).then(|| view! { <code>{meaning.clone()}</code> })}
                    {marks.collect_view()}
                    {condition(t!("when.applies"), &block.applies)}
                    {condition(t!("when.invalid"), &block.invalid_if)}
                    {condition(t!("when.once"), &block.once_if)}
                </li>
            }
        });
        view! {
            <div class="class-characteristic">
                <div class="row">
                    <h3>{characteristic_label(column)} "\u{2002}" {each.name.clone()}</h3>
                    <code class="muted">{each.when.clone()}</code>
                    {each.ranges().map(|ranges| view! { <span class="muted small">{say(&ranges.scale.name())}</span> })}
                    {condition(t!("when.applies"), &each.applies)}
                </div>
                <ul class="class-blocks">{blocks.collect_view()}</ul>
            </div>
        }
    };
    model.characteristics.iter().enumerate().map(characteristic).collect_view().into_any()
}

/// The flow graph, with what the last answer covered of its nodes and edges.
fn flow(picture: &Picture, (nodes, edges): &(Vec<bool>, Vec<bool>)) -> AnyView {
    let class =
        |covered: &[bool], index: u32| covered.get(index as usize).map(|&is| if is { "covered" } else { "missed" });
    let arrows = picture.arrows.iter().map(|arrow| {
        view! {
            <g class=class(edges, arrow.edge)>
                <path class="line" d=arrow.line.clone() />
                <path class="head" d=arrow.head.clone() />
                <text class="way" x=arrow.label_at.0 y=arrow.label_at.1 + 4>
                    {arrow.label.clone()}
                </text>
            </g>
        }
    });
    let shapes = picture.shapes.iter().map(|shape| {
        view! {
            <g class=class(nodes, shape.lines[0].0)>
                <rect class="outline" x=shape.left y=shape.top width=shape.width height=shape.height rx=shape.radius />
                <text x=shape.left + shape.width / 2 y=shape.baseline(0)>
                    {shape.lines[0].1.clone()}
                </text>
            </g>
        }
    });
    view! {
        <svg
            class="flow"
            role="img"
            aria-label=t!("sheet.graph")
            style:max-width=format!("{}px", picture.width)
            viewBox=format!("0 0 {} {}", picture.width, picture.height)
        >
            {arrows.collect_view()}
            {shapes.collect_view()}
        </svg>
    }
    .into_any()
}
