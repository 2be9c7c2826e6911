//! The hand-in report, laid out for paper, with its downloads.

use super::worker::{Awaited, ask, cancel, fetch, shown};
use super::{back_to_document, criterion_picker, framed, labelled, title_bar};
use crate::browser;
use crate::i18n::{say, t};
use crate::reactive::{memo, when};
use crate::state::workbench;
use crate::storage::{file_name, progress};
use crate::widgets::{button, field, label_style_words, select};
use leptos::prelude::*;
use partwise_document::LabelStyle;
use partwise_formats::report::{Entry, Part, Report, Text};
use partwise_workers::classroom::Request;

/// An entry of more lines than this runs on as a paragraph.
const MOST_LINES: usize = 12;

pub fn report() -> AnyView {
    let bench = workbench();
    let question = memo(move || (bench.document(), bench.selection.get()));
    let report: Awaited<Report> = RwSignal::new(None);
    Effect::new(move || {
        let (document, selection) = question.get();
        report.set(None);
        fetch("report", Request::Report(document, selection), report);
    });
    let name = RwSignal::new(progress::read().name);
    let signed = move |typed: String| {
        progress::update(|all| all.name.clone_from(&typed));
        name.set(typed);
    };
    let worded = move |mut report: Report| {
        let name = Some(name.get()).filter(|name| !name.trim().is_empty());
        report.parts.splice(..0, name.map(|name| Part::Paragraph(Text::Plain(name))));
        report.translate(say);
        report
    };
    let current = move || report.get_untracked().and_then(Result::ok).map(|report| untrack(|| worded(report)));
    let save = move |extension: &str, bytes: &[u8]| {
        browser::download(&file_name(&question.read_untracked().0.title, extension), bytes)
    };
    let as_text = move |name: &str, extension: &'static str, write: fn(&Report) -> String| {
        button("button", t!("handin.download", format = name), move || {
            current().iter().for_each(|report| save(extension, write(report).as_bytes()))
        })
    };
    let as_workbook = move || {
        let Some(report) = current() else { return };
        ask("workbook", Request::Workbook(report), move |bytes: Result<Vec<u8>, _>| match bytes {
            Ok(bytes) => save("xlsx", &bytes),
            Err(problem) => bench.show_error(&problem),
        });
    };
    on_cleanup(|| cancel("workbook"));
    browser::focus("screen-title");
    let actions = move || {
        view! {
            {as_text("Markdown", "md", Report::to_markdown)}
            {as_text("LaTeX", "tex", Report::to_latex)}
            {button("button", t!("handin.download", format = "Excel"), as_workbook)}
            {button("primary", t!("handin.print"), || _ = window().print())}
        }
        .into_any()
    };
    let criterion = criterion_picker(
        &question.read_untracked().0.models,
        bench.chosen(|selection| (selection.criterion, selection.strength, selection.convention)).into(),
        move |asked| bench.selection.write().switch(|it| (it.criterion, it.strength, it.convention) = asked),
    );

    let style = bench.chosen(|selection| selection.labels as usize);
    let names = LabelStyle::ALL.iter().map(|&style| label_style_words(style)).map(|[name, _]| name).collect();
    let labels = select(t!("labels.style"), names, style.into(), move |style| {
        bench.selection.write().labels = LabelStyle::ALL[style]
    });
    let tools = when(move || matches!(*report.read(), Some(Ok(_))), actions);
    view! {
        {title_bar(back_to_document(), t!("handin.menu"), tools)}
        <div class="scrolls stack handin-desk">
            <div class="row handin-tools">
                {criterion} {labelled(t!("labels.style"), labels)} {field(t!("week.name"), "", name.into(), signed)}
            </div>
            {shown(report, move |report| (move || paper(worded(report.clone()).with_wide_tables_split())).into_any())}
        </div>
    }
    .into_any()
}

fn paper(report: Report) -> AnyView {
    let mut tables = 0_usize;
    let part = |part: &Part| match part {
        Part::Section(title) => view! { <h3>{title.words()}</h3> }.into_any(),
        Part::Heading(title) => view! { <h4>{title.words()}</h4> }.into_any(),
        Part::Paragraph(words) => view! { <p>{words.words()}</p> }.into_any(),
        Part::Table(rows) => {
            tables += 1;
            let header = rows[0].iter().map(|each| view! { <th scope="col">{entry(each)}</th> }).collect_view();
            let row = |row: &Vec<Entry>| {
                view! { <tr>{row.iter().map(|each| view! { <td>{entry(each)}</td> }).collect_view()}</tr> }
            };
            let table = view! {
                <table>
                    <thead>
                        <tr>{header}</tr>
                    </thead>
                    <tbody>{rows[1..].iter().map(row).collect_view()}</tbody>
                </table>
            };
            framed(t!("handin.table", number = tables), table.into_any())
        }
    };
    view! {
        <article class="card handin">
            <h2>{report.title.words()}</h2>
            {report.parts.iter().map(part).collect_view()}
        </article>
    }
    .into_any()
}

fn entry(entry: &Entry) -> AnyView {
    let line = |text: &Text| match text {
        Text::Bold(_) => view! { <b>{text.words()}</b> }.into_any(),
        Text::Code(_) => view! { <code>{text.words()}</code> }.into_any(),
        _ => view! { <span>{text.words()}</span> }.into_any(),
    };
    let runs_on = entry.len() > MOST_LINES;
    view! { <div class:runs-on=runs_on>{entry.iter().map(line).collect_view()}</div> }.into_any()
}
