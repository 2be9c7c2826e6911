//! The document and its table on their way out, as downloads or on the clipboard.

use super::{DocumentStore, address, store};
use crate::browser;
use crate::i18n::{say, t};
use crate::state::{Compiled, Conditions, Derived, Workbench, conditions, derived, workbench};
use crate::widgets::finish_typing;
use leptos::prelude::*;
use partwise_analysis::conditions::ConditionsTask;
use partwise_document::Document;
use partwise_formats::pict::PictFile;
use partwise_formats::table::{FileFormat, Format};
use partwise_message::{Diagnostic, msg};
use partwise_suites::ConstrainedModel;
use partwise_workers::tables::Request;

#[derive(Clone, Copy)]
pub struct Exports {
    bench: Workbench,
    store: DocumentStore,
    derived: Derived,
    conditions: Conditions,
}

pub fn exports() -> Exports {
    Exports { bench: workbench(), store: store(), derived: derived(), conditions: conditions() }
}

pub fn title_or_untitled(title: &str) -> String {
    if title.trim().is_empty() { t!("title.untitled") } else { title.to_owned() }
}

pub fn file_name(title: &str, extension: &str) -> String {
    format!("{}.{extension}", title_or_untitled(title).trim())
}

impl Exports {
    fn file_name(self, extension: &str) -> String {
        file_name(&self.bench.work.read_untracked().document.title, extension)
    }

    pub fn download_document(self) {
        finish_typing();
        browser::download(&self.file_name("toml"), self.bench.work.read_untracked().text().as_bytes());
    }

    pub fn download_pict(self) {
        let document = Document::clone(&self.bench.work.read_untracked().document);
        let request = Request::WritePict(Box::new(document), self.bench.selection.read_untracked().model);
        self.derived.ask_or_show_error("export", &request, move |PictFile { text, notes }| {
            browser::download(&self.file_name("pict"), text.as_bytes());
            if !notes.is_empty() {
                self.bench.tell(t!("export.pict-notes"), notes.iter().map(say).collect());
            }
        });
    }

    pub fn download_table(self, format: FileFormat) {
        self.export(format, move |bytes| browser::download(&self.file_name(format.extension()), &bytes));
    }

    pub fn copy_table(self, format: Format) {
        self.export(FileFormat::Text(format), move |bytes| {
            self.bench.copy(String::from_utf8_lossy(&bytes).into(), t!("export.copied"))
        });
    }

    pub fn copy_embed_code(self) {
        match untrack(|| self.store.link()) {
            Ok(fragment) => {
                let source = address::embedded(&browser::address_with(&fragment)).replace('&', "&amp;");
                let code = format!(r#"<iframe src="{source}" title="Partwise" width="100%" height="720"></iframe>"#);
                self.bench.copy(code, t!("embed.copied"));
            }
            Err(problem) => self.bench.show_error(&problem),
        }
    }

    fn export(self, format: FileFormat, done: impl Fn(Vec<u8>) + 'static) {
        let shown = self.derived.shown.get_untracked().filter(|_| self.derived.is_current.get_untracked());
        let (Some(shown), Some(Ok(listing))) = (shown, self.derived.listing.get_untracked()) else {
            return self.bench.show_error(&Diagnostic::error(msg!("export.no-table")));
        };
        let (constrained, labels) =
            (ConstrainedModel::clone(&shown.constrained), self.bench.selection.read_untracked().labels);
        let rows = listing.suite.rows().cloned();
        let Compiled { task, has_values, .. } = self.conditions.compiled.get_untracked();
        if !has_values {
            return self.derived.ask_or_show_error(
                "export",
                &Request::Export { constrained, rows, format, labels },
                done,
            );
        }
        let (task, at_boundary) = (ConditionsTask::clone(&task), self.bench.selection.read_untracked().boundary);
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
        self.conditions.ask("export", request, move |bytes: Result<Result<Vec<u8>, Diagnostic>, _>| {
            bytes.flatten().map_or_else(|problem| self.bench.show_error(&problem), &done);
        });
    }
}
