//! Turns the open document into an exercise. A link is offered only once the worker has solved it.

use super::posed::PosedExercise;
use super::sheet::add_to_sheet;
use super::worker::{Awaited, ask, fetch, shown};
use super::{Asked, answer, back_to_document, card_pane, criterion_picker, kind_name, labelled, title_bar};
use crate::browser;
use crate::i18n::t;
use crate::reactive::{memo, when};
use crate::state::workbench;
use crate::storage::{file_name, progress, store};
use crate::widgets::{TextArea, button, field, problem, select};
use crate::workspace::panes;
use leptos::prelude::*;
use partwise_classroom::exercise::{Answer, Question};
use partwise_document::{Convention, Criterion, Document, Exercise, ExerciseKind as Kind, Model, Selection};
use partwise_formats::{link, toml};
use partwise_message::{Diagnostic, msg};
use partwise_suites::criterion_name;
use partwise_workers::classroom::Request;
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Draft {
    title: String,
    /// Its `hints` and `given` are the lines as they are typed, blank ones too.
    exercise: Exercise,
    model: usize,
    solution: usize,
    /// The model and the criterion that were chosen in Design when it was last opened.
    #[serde(default)]
    from: Option<(usize, Asked)>,
}

impl Draft {
    /// The draft stored under `key`, or else a new one.
    fn new(key: &str, document: &Document, selection: &Selection) -> Self {
        let Selection { criterion, strength, convention, model, .. } = *selection;
        let last = document.models.len() - 1;
        let (exercise, model, solution) = match &document.exercise {
            Some(exercise) => (exercise.clone(), 0, last.min(1)),
            None => (Exercise { criterion, strength, convention, ..Exercise::new(Kind::Suite) }, model, model),
        };
        let first_key = progress::fingerprint(&("author", &document.title, &document.function, &document.exercise));
        let kept = progress::draft(key, &first_key).and_then(|text| serde_json::from_str(&text).ok());
        let kept = kept.filter(|draft: &Self| draft.model.max(draft.solution) <= last);
        let from = Some((selection.model, (criterion, strength, convention)));
        match kept {
            // What has been chosen in Design since then is what the author now means.
            Some(kept) if document.exercise.is_none() && kept.from.is_some() && kept.from != from => {
                Self { exercise: Exercise { criterion, strength, convention, ..kept.exercise }, model, from, ..kept }
            }
            Some(kept) => Self { from, ..kept },
            None => Self { title: document.title.clone(), exercise, model, solution, from },
        }
    }

    /// Its name among the visitor's drafts. A document whose own exercise asks something else starts afresh.
    fn key(document_id: &str, document: &Document) -> String {
        let own = document.exercise.as_ref();
        let question =
            own.map(|exercise| (exercise.kind, exercise.selection().criterion, exercise.limit, &exercise.given));
        format!("{document_id}:exercise {}", progress::fingerprint(&question))
    }

    /// The posed model comes first, and the one that solves it second.
    fn document(&self, original: &Document) -> Document {
        let (mut exercise, model) = (self.exercise.clone(), original.models[self.model].clone());
        exercise.hints.retain(|line| !line.trim().is_empty());
        exercise.given.retain(|line| !line.trim().is_empty() && matches!(exercise.kind, Kind::Suite | Kind::Revise));
        let solution = original.models[self.solution].clone();
        let models = match exercise.kind {
            Kind::Repair => vec![model, solution],
            Kind::Model | Kind::Design => {
                let Model { function, inputs, assume, .. } = solution.clone();
                vec![Model { name: t!("sheet.answer"), function, inputs, assume, ..Model::default() }, solution]
            }
            _ => vec![model],
        };
        exercise.values &= exercise.kind == Kind::Suite;
        // The author's own JUnit class may be the answer to a question that needs none.
        Document {
            title: self.title.clone(),
            junit: if exercise.kind == Kind::Junit { original.junit.clone() } else { String::new() },
            exercise: Some(exercise),
            models,
            ..original.clone()
        }
    }
}

pub fn author() -> AnyView {
    let bench = workbench();
    let original = bench.document();
    let key = Draft::key(&store().id.read(), &original);
    let draft = RwSignal::new(Draft::new(&key, &original, &bench.selection.read()));
    let names = StoredValue::new(original.models.iter().map(|model| model.name.clone()).collect::<Vec<_>>());
    let models = StoredValue::new(original.models.clone());

    let keep = move |draft: &Draft, _: Option<&Draft>, _| {
        progress::update(|all| all.drafts.extend(serde_json::to_string(draft).map(|text| (key.clone(), text))));
    };
    Effect::watch(move || draft.get(), keep, false);
    let document = memo(move || draft.read().document(&original));
    let checked: Awaited<(Question, Answer)> = RwSignal::new(None);
    let sheet: Awaited<Question> = RwSignal::new(None);
    // The wording changes neither the task nor its solution.
    let question = memo(move || {
        let document = document.get();
        let bare = |each| Exercise { prompt: String::new(), hints: Vec::new(), explanation: String::new(), ..each };
        Document { title: String::new(), exercise: document.exercise.clone().map(bare), ..document }
    });
    Effect::new(move || {
        checked.set(None);
        fetch("sheet", Request::Pose(question.get()), sheet);
        ask("solution", Request::Solve(question.get()), move |solved: Result<Answer, _>| {
            let both = sheet.try_get_untracked().flatten().map(|sheet| Ok((sheet?, solved?)));
            checked.try_set(both);
        });
    });
    browser::focus("screen-title");

    let kind = memo(move || draft.read().exercise.kind);
    let lines =
        move |id: &'static str, label: String, read: fn(&Exercise) -> String, write: fn(&mut Exercise, String)| {
            let (text, typed) = (Signal::derive(move || read(&draft.read().exercise)), move |text| {
                write(&mut draft.write().exercise, text)
            });
            labelled(label.clone(), view! { <TextArea id label class="" text typed /> }.into_any())
        };
    let pick = move |label: String, options: Vec<String>, read: fn(&Draft) -> usize, write: fn(&mut Draft, usize)| {
        let current = Signal::derive(move || read(&draft.read()));
        labelled(label.clone(), select(label, options, current, move |index| write(&mut draft.write(), index)))
    };
    let kinds = Kind::ALL.iter().copied().map(kind_name).collect();
    let model =
        move || pick(t!("author.model"), names.get_value(), |draft| draft.model, |draft, index| draft.model = index);
    let solution = move || {
        pick(
            t!("author.solution-model"),
            names.get_value(),
            |draft| draft.solution,
            |draft, index| draft.solution = index,
        )
    };
    let criterion = move || {
        let asked = |Draft { exercise, .. }: &Draft| (exercise.criterion, exercise.strength, exercise.convention);
        let current = Signal::derive(move || draft.with(asked));
        criterion_picker(&models.read_value(), current, move |asked| {
            draft.update(|Draft { exercise, .. }| (exercise.criterion, exercise.strength, exercise.convention) = asked);
        })
    };
    let convention = move || {
        let name = |&convention: &Convention| {
            criterion_name(&Selection { criterion: Criterion::Bva, convention, ..Selection::default() })
        };
        pick(
            t!("criterion.title"),
            Convention::ALL.iter().map(name).collect(),
            |draft| draft.exercise.convention as usize,
            |draft, index| draft.exercise.convention = Convention::ALL[index],
        )
    };
    let values = move || {
        view! {
            <label class="row">
                <input
                    type="checkbox"
                    prop:checked=move || draft.read().exercise.values
                    on:change:target=move |event| draft.write().exercise.values = event.target().checked()
                />
                {t!("author.values")}
            </label>
        }
        .into_any()
    };
    let limit = move || {
        let limit = Some(draft.read_untracked().exercise.limit).filter(|&limit| limit > 0);
        let text = RwSignal::new(limit.map(|limit| limit.to_string()).unwrap_or_default());
        let typed = move |typed: String| {
            draft.write().exercise.limit = typed.trim().parse().unwrap_or(0);
            text.set(typed);
        };
        let is_wrong = move || draft.read().exercise.limit == 0 && !text.read().trim().is_empty();
        let error = || problem(&Diagnostic::error(msg!("author.bad-limit")));
        (field(t!("author.limit"), "class-number", text.into(), typed), when(is_wrong, error)).into_any()
    };
    let given =
        move |label| lines("given", label, |each| each.given.join("\n"), |each, text| each.given = split(&text));
    let kind_picker = pick(
        t!("author.kind"),
        kinds,
        |draft| draft.exercise.kind as usize,
        |draft, index| draft.exercise.kind = Kind::ALL[index],
    );
    let title = field(t!("author.title"), "", Signal::derive(move || draft.read().title.clone()), move |title| {
        draft.write().title = title
    });
    let explanation = lines(
        "explanation",
        t!("author.explanation"),
        |each| each.explanation.clone(),
        |each, text| each.explanation = text,
    );
    let form = view! {
        <div class="row">
            {kind_picker} {when(move || !kind.get().hides_code() && names.read_value().len() > 1, model)}
            {when(move || kind.get() == Kind::Repair || kind.get().hides_code(), solution)}
            {when(move || kind.get().has_criterion(), criterion)}
            {when(move || kind.get() == Kind::Boundaries, convention)}
        </div>
        {when(move || kind.get().counts_tests(), limit)}
        {when(move || kind.get() == Kind::Suite, move || given(t!("author.given")))}
        {when(move || kind.get() == Kind::Suite && bench.has_inputs.get(), values)}
        {when(move || kind.get() == Kind::Revise, move || given(t!("author.varied")))}
        {title}
        {lines("prompt", t!("author.prompt"), |each| each.prompt.clone(), |each, text| each.prompt = text)}
        {lines("hints", t!("author.hints"), |each| each.hints.join("\n"), |each, text| each.hints = split(&text))}
        {explanation}
    };
    let result = shown(checked, move |(sheet, solution)| {
        let posed = PosedExercise::new(&document.get_untracked(), sheet);
        view! {
            <p class="class-task">{posed.task()}</p>
            {move || sharing(document.get())}
            {move || add_to_sheet(document.get())}
            <p class="good small part">{t!("author.solvable")}</p>
            {answer::solution(&posed, &solution)}
        }
        .into_any()
    });
    let list = vec![
        card_pane("draft", t!("course.exercise"), ().into_any(), form.into_any()),
        card_pane("preview", t!("author.task"), ().into_any(), result),
    ];
    let title = title_bar(back_to_document(), t!("author.menu"), ().into_any());
    (title, panes("author-panes", Signal::stored(0), list)).into_any()
}

fn split(text: &str) -> Vec<String> {
    text.split('\n').map(String::from).collect()
}

fn sharing(document: Document) -> AnyView {
    let bench = workbench();
    let address = match link::write(&document, &Selection::default()) {
        Ok(fragment) => browser::address_with(&fragment),
        Err(error) => return problem(&error),
    };
    let copied = address.clone();
    let copy = move || bench.copy(copied.clone(), t!("author.copied"));
    let download = move || browser::download(&file_name(&document.title, "toml"), toml::write(&document).as_bytes());
    view! {
        <p class="problem warning">{t!("author.practice")}</p>
        {labelled(
            t!("author.link"),
            view! { <input class="code" readonly title=address.clone() value=address.clone() /> }.into_any(),
        )}
        <div class="row">
            {button("primary", t!("author.copy"), copy)} <a class="button" href=address target="_blank" rel="noopener">
                {t!("author.try")}
            </a> {button("quiet", t!("author.download"), download)}
        </div>
    }
    .into_any()
}
