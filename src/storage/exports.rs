//! The document and its table on their way out, as downloads or on the clipboard.

use super::{Keeping, address, keeping};
use crate::derived::{Derived, derived};
use crate::header::title_or_untitled;
use crate::meaning::{Meanings, Reading, meanings};
use crate::workbench::{Workbench, workbench};
use leptos::prelude::*;
use leptos::task::spawn_local;
use partwise_analysis::conditions::Task;
use partwise_document::Document;
use partwise_formats::table::Format;
use partwise_kit::{browser, finish_typing, msg, say, t};
use partwise_message::Diagnostic;
use partwise_suites::{ConstrainedModel, Exported};
use partwise_workers::tables::Request;

#[derive(Clone, Copy)]
pub struct Exports {
    bench: Workbench,
    keeping: Keeping,
    derived: Derived,
    meanings: Meanings,
}

pub fn exports() -> Exports {
    Exports { bench: workbench(), keeping: keeping(), derived: derived(), meanings: meanings() }
}

impl Exports {
    fn file_name(self, extension: &str) -> String {
        format!("{}.{extension}", title_or_untitled(&self.bench.work.read_untracked().document.title).trim())
    }

    pub fn download_document(self) {
        finish_typing();
        browser::download(&self.file_name("toml"), self.bench.work.read_untracked().text().as_bytes());
    }

    pub fn download_pict(self) {
        let document = Document::clone(&self.bench.work.read_untracked().document);
        let request = Request::WritePict(Box::new(document), self.bench.selection.read_untracked().model);
        self.derived.ask_or_complain("export", &request, move |Exported { text, notes }| {
            browser::download(&self.file_name("pict"), text.as_bytes());
            if !notes.is_empty() {
                self.bench.tell(t!("export.pict-notes"), notes.iter().map(say).collect());
            }
        });
    }

    pub fn download_table(self, format: Format) {
        self.export(format, move |text| browser::download(&self.file_name(format.extension()), text.as_bytes()));
    }

    pub fn copy_table(self, format: Format) {
        // The byte order mark tells Excel a file's encoding; on the clipboard it would end up in the first cell.
        self.export(format, move |text| self.copy(text.trim_start_matches('\u{feff}'), t!("export.copied")));
    }

    pub fn copy_embed_code(self) {
        match untrack(|| self.keeping.link()) {
            Ok(fragment) => {
                let source = address::embedded(&browser::address_with(&fragment)).replace('&', "&amp;");
                let code = format!(r#"<iframe src="{source}" title="Partwise" width="100%" height="720"></iframe>"#);
                self.copy(&code, t!("embed.copied"));
            }
            Err(problem) => self.bench.complain(&problem),
        }
    }

    fn copy(self, text: &str, done: String) {
        let copied = browser::copy(text);
        spawn_local(async move {
            match copied.await {
                true => self.bench.tell(done, Vec::new()),
                false => self.bench.complain(&Diagnostic::error(msg!("export.copy-refused"))),
            }
        });
    }

    fn export(self, format: Format, done: impl Fn(String) + 'static) {
        let shown = self.derived.board.get_untracked().filter(|_| self.derived.is_current.get_untracked());
        let (Some(shown), Some(Ok(listing))) = (shown, self.derived.listing.get_untracked()) else {
            return self.bench.complain(&Diagnostic::error(msg!("export.no-table")));
        };
        let (constrained, labels) =
            (ConstrainedModel::clone(&shown.constrained), self.bench.selection.read_untracked().labels);
        let rows = listing.suite.rows().cloned();
        let Reading { task, has_values, .. } = self.meanings.reading.get_untracked();
        if !has_values {
            return self.derived.ask_or_complain(
                "export",
                &Request::Export { constrained, rows, format, labels },
                done,
            );
        }
        let (task, at_boundary) = (Task::clone(&task), self.bench.selection.read_untracked().boundary);
        let ConstrainedModel { inferred, undecided, .. } = constrained;
        let request = partwise_workers::conditions::Request::Export {
            task,
            inferred,
            undecided,
            rows,
            format,
            labels,
            at_boundary,
        };
        self.meanings.ask("export", request, move |text: Result<Result<String, Diagnostic>, _>| {
            text.flatten().map_or_else(|problem| self.bench.complain(&problem), &done);
        });
    }
}
