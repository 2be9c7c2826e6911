//! The control for each form of answer, and each form as a finished solution.

use super::answer_file::file_chooser;
use super::posed::PosedExercise;
use super::suite::SuiteEditor;
use super::{blocks, chips, expected, given, numbered_rows, rules_table};
use crate::i18n::t;
use crate::reactive::memo;
use crate::widgets::source_editor::{self, Source};
use crate::widgets::{TextArea, block_chip, decision_table, field, problem};
use leptos::prelude::*;
use partwise_classroom::exercise::{Answer, Marking};
use partwise_combinatorics::Cell;
use partwise_document::{Characteristic, ExerciseKind as Kind, LabelStyle, Model, characteristic_label};
use partwise_message::{Diagnostic, Field};
use std::sync::Arc;

pub fn form(posed: Arc<PosedExercise>, answer: RwSignal<Answer>, marked: Memo<Option<Marking>>) -> AnyView {
    let problems = Signal::derive(move || marked.get().map(|marking| marking.problems).unwrap_or_default());
    let text = Signal::derive(move || if let Answer::Text(text) = answer.get() { text } else { String::new() });
    let typed = move |text| answer.set(Answer::Text(text));
    let control = match (&posed.sheet.start, posed.exercise.kind) {
        (Answer::Text(_), Kind::Count | Kind::Requirements) => field(t!("sheet.number"), "class-number", text, typed),
        (Answer::Text(_), Kind::Suite) => {
            let grade = memo(move || marked.get().and_then(|marking| marking.grade).map(Arc::new));
            let (model, signature) =
                (Signal::stored(posed.model.clone()), Signal::stored(posed.sheet.signature.clone()));
            let suite = SuiteEditor::new(model, signature, (text, Callback::new(typed)), grade.into());
            let problems =
                Signal::derive(move || if marked.read().is_some() { problems.get() } else { suite.problems() });
            return (caption(t!("sheet.tests")), suite.text_box(t!("sheet.tests"), problems), suite.table()).into_any();
        }
        (Answer::Text(_), Kind::Junit) => return junit(text, Callback::new(typed), problems),
        (Answer::Text(_), _) => {
            let (label, placeholder) = (t!("sheet.calls"), call_pattern(&posed));
            return (caption(label.clone()), view! { <TextArea id="answer" label placeholder text typed problems /> })
                .into_any();
        }
        (Answer::Inputs(_), _) => inputs(&posed, answer),
        (Answer::Marks(_), _) => marks(&posed, answer),
        (Answer::Row(_), _) => row(&posed, answer),
        (Answer::Blocks(_), _) => return blocks::editor(posed, answer, problems),
        (Answer::Table(_), _) => rules_table::table(posed, answer, true),
        (Answer::Design(..), _) => {
            let of_model =
                move || problems.get().into_iter().filter(|it| !matches!(it.place.field, Field::Call(_))).collect();
            let tests = expected::editor(call_pattern(&posed), answer, problems);
            return (blocks::editor(posed, answer, Signal::derive(of_model)), tests).into_any();
        }
    };
    (control, move || problems.read().iter().map(problem).collect_view()).into_any()
}

fn junit(text: Signal<String>, typed: Callback<String>, problems: Signal<Vec<Diagnostic>>) -> AnyView {
    let (revealed, pasted) = (RwSignal::new(None), Callback::new(|_| false));
    let (key, shown, problems) = (memo(|| 0), memo(move || text.get()), memo(move || problems.get()));
    view! {
        <div class="stack class-junit" data-own-undo>
            {source_editor::editor(
                Source {
                    key,
                    text: shown,
                    problems,
                    revealed,
                    typed,
                    pasted,
                },
                None,
            )}
        </div>
        {file_chooser(text, typed, ().into_any())}
    }
    .into_any()
}

fn caption(text: String) -> impl IntoView {
    view! {
        <label class="muted small" for="answer">
            {text}
        </label>
    }
}

fn input_names(posed: &PosedExercise) -> impl Iterator<Item = &str> {
    posed.sheet.inputs.iter().map(String::as_str)
}

/// As `shipping(total, express)`.
fn call_pattern(posed: &PosedExercise) -> String {
    let signature = &posed.sheet.signature;
    format!("{}({})", signature.function, posed.sheet.inputs[..signature.inputs.len()].join(", "))
}

fn inputs(posed: &PosedExercise, answer: RwSignal<Answer>) -> AnyView {
    let input = |(index, name): (usize, &str)| {
        let text = Signal::derive(move || {
            if let Answer::Inputs(values) = answer.get() { values[index].clone() } else { String::new() }
        });
        field(name.into(), "code", text, move |text| {
            if let Answer::Inputs(values) = &mut *answer.write() {
                values[index] = text;
            }
        })
    };
    let class = if posed.exercise.kind == Kind::Boundaries { "stack" } else { "row" };
    view! { <div class=class>{input_names(posed).enumerate().map(input).collect_view()}</div> }.into_any()
}

fn marks(posed: &PosedExercise, answer: RwSignal<Answer>) -> AnyView {
    let choice = |cells: &Vec<Cell>| {
        let own = StoredValue::new(cells.clone());
        let is_marked = move || matches!(&*answer.read(), Answer::Marks(marked) if marked.contains(&own.read_value()));
        let toggle = move |is_on: bool| {
            if let Answer::Marks(marked) = &mut *answer.write() {
                marked.retain(|cells| *cells != *own.read_value());
                marked.extend(is_on.then(|| own.get_value()));
            }
        };
        view! {
            <label class="class-choice">
                <input
                    type="checkbox"
                    prop:checked=is_marked
                    on:change:target=move |event| toggle(event.target().checked())
                />
                {chips(&posed.model, cells)}
            </label>
        }
    };
    view! { <div class="class-choices">{posed.sheet.choices.iter().map(choice).collect_view()}</div> }.into_any()
}

fn row(posed: &PosedExercise, answer: RwSignal<Answer>) -> AnyView {
    let inputs = posed.model.characteristics.iter().enumerate().filter(|(_, each)| !each.result);
    let groups = inputs.map(|(column, each)| {
        let option = |block: u16| {
            let is_chosen = move || matches!(&*answer.read(), Answer::Row(row) if row[column] == block);
            let choose = move |_| {
                if let Answer::Row(row) = &mut *answer.write() {
                    row[column] = block;
                }
            };
            view! {
                <label class="class-choice">
                    <input type="radio" name=format!("column-{column}") prop:checked=is_chosen on:change=choose />
                    {block_chip(&posed.model, (column, block), LabelStyle::Names)}
                </label>
            }
        };
        view! {
            <fieldset class="class-group">
                <legend class="muted small">{characteristic_label(column)} " " {each.name.clone()}</legend>
                <div class="row">{(0..each.size() as u16).map(option).collect_view()}</div>
            </fieldset>
        }
    });
    groups.collect_view().into_any()
}

pub fn solution(posed: &Arc<PosedExercise>, answer: &Answer) -> AnyView {
    let rows = |rows: &[Vec<Cell>]| numbered_rows(&posed.model, rows);
    let code = |text: String| view! { <pre class="class-prose">{text}</pre> }.into_any();
    let grid = |all: &[Characteristic]| given::grid(&Model { characteristics: all.to_vec(), ..Model::default() });
    let table = posed.sheet.table.as_ref().map(|table| decision_table(&posed.model, table));
    let own = match answer {
        Answer::Text(text) if posed.exercise.kind == Kind::Suite => {
            let labelled: Result<Vec<_>, _> = text.lines().map(|line| posed.model.labelled_cells(line)).collect();
            labelled.map_or_else(|_| code(text.clone()), |labelled| rows(&labelled))
        }
        Answer::Text(text) => code(text.clone()),
        Answer::Inputs(values) => code(
            input_names(posed)
                .zip(values)
                .filter(|(_, value)| !value.is_empty())
                .map(|(name, value)| format!("{name} = {value}\n"))
                .collect(),
        ),
        Answer::Marks(marked) if marked.is_empty() => view! { <p>{t!("sheet.nothing-marked")}</p> }.into_any(),
        Answer::Marks(marked) => rows(marked),
        Answer::Row(row) => rows(&[row.iter().copied().enumerate().collect()]),
        Answer::Blocks(characteristics) => grid(characteristics),
        Answer::Table(_) => rules_table::table(posed.clone(), RwSignal::new(answer.clone()), false),
        Answer::Design(characteristics, tests) => {
            let tests = tests.iter().map(|(call, result)| format!("{call} → {result}\n")).collect();
            (grid(characteristics), code(tests)).into_any()
        }
    };
    (table, own).into_any()
}
