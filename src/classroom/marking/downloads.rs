//! The gradebook and the feedback, as files.

use super::{Class, Shown};
use crate::browser::download;
use crate::classroom::worker::ask_about_sheet;
use crate::i18n::{say, t};
use crate::reactive::when;
use crate::state::workbench;
use crate::storage::file_name;
use crate::widgets::button;
use leptos::prelude::*;
use partwise_formats::lms::{Graded, System, importing_system};
use partwise_workers::marking::Request;

pub(super) fn buttons(class: Class, Shown { sheet, results }: Shown) -> AnyView {
    let bench = workbench();
    let title = move || bench.work.read_untracked().document.title.clone();
    let graded = move || results.read_untracked().graded(&title(), &sheet.read_untracked(), say);
    let most = move || 100 * sheet.read_untracked().points();
    let save = move |topic: &'static str, name: String, request: Request| {
        ask_about_sheet(topic, request, move |bytes: Result<Vec<u8>, _>| match bytes {
            Ok(bytes) => download(&name, &bytes),
            Err(problem) => bench.show_error(&problem),
        });
    };
    let grades = move || {
        let graded: Vec<Graded> = graded();
        let how = match importing_system(&graded) {
            Some(System::Moodle) => t!("marks.for-moodle"),
            Some(System::Canvas) => t!("marks.for-canvas"),
            None => t!("marks.for-spreadsheet"),
        };
        let open = graded.iter().filter(|student| student.score.is_none()).count();
        let open = (open > 0).then(|| t!("marks.without-grade", count = open));
        bench.tell(how, open.into_iter().chain(results.read_untracked().left_out().as_ref().map(say)).collect());
        let request = Request::Gradebook(title(), most(), graded, class.roster.get_value());
        save("grades", file_name(&t!("marks.grades-file", title = title()), "csv"), request);
    };
    let feedback = move || {
        save("feedback", file_name(&t!("marks.feedback-file", title = title()), "zip"), Request::Feedback(graded()));
    };
    let table = move || save("table", file_name(&title(), "csv"), Request::Table(most(), graded()));
    let has_accounts = move || results.read().students.iter().any(|student| student.account.is_some());
    view! {
        {when(has_accounts, move || button("button", t!("marks.table"), table))}
        {button("button", t!("marks.feedback"), feedback)}
        {button("primary", t!("marks.grades"), grades)}
    }
    .into_any()
}
