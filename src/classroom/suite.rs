//! A student's suite: its text, and the table that is read from it. A tap on the table changes the text.

use super::answer_file::file_chooser;
use super::framed;
use crate::i18n::{say, t};
use crate::reactive::{memo, when};
use crate::widgets::{Pager, TextArea, block_chip, button, icon_button, select};
use leptos::prelude::*;
use partwise_classroom::grade::{Grade, GradedRow, RowStatus};
use partwise_combinatorics::FREE;
use partwise_document::{Characteristic, Kind, LabelStyle, Model, block_label, characteristic_label};
use partwise_formats::table::{Change, ReadRow, ReadSuite, Signature, amend, read_answer};
use partwise_message::Diagnostic;
use std::sync::Arc;

const PER_PAGE: usize = 30;

#[derive(Clone, Copy)]
pub struct SuiteEditor {
    model: Signal<Arc<Model>>,
    signature: Signal<Signature>,
    text: Signal<String>,
    typed: Callback<String>,
    read: Memo<Result<ReadSuite, Diagnostic>>,
    /// Of the text as it is now, or as it just was.
    grade: Signal<Option<Arc<Grade>>>,
}

impl SuiteEditor {
    pub fn new(
        model: Signal<Arc<Model>>,
        signature: Signal<Signature>,
        (text, typed): (Signal<String>, Callback<String>),
        grade: Signal<Option<Arc<Grade>>>,
    ) -> Self {
        let read = memo(move || read_answer(&model.read(), &text.read(), '~', &signature.read()));
        Self { model, signature, text, typed, read, grade }
    }

    /// `problems` are those that marking it has shown.
    pub fn text_box(self, label: String, problems: Signal<Vec<Diagnostic>>) -> AnyView {
        // A number or a date is given by its value, as boundary tests need it.
        let cell = |(column, owner): (usize, &Characteristic)| match owner.values(false).first() {
            Some(value) if owner.has_ranges() && owner.kind != Some(Kind::Text) => {
                format!("{}={value}", characteristic_label(column))
            }
            _ => block_label(column, 0),
        };
        let cells: Vec<_> = self.model.read_untracked().characteristics.iter().take(8).enumerate().map(cell).collect();
        let (placeholder, Self { text, typed, .. }) = (cells.join(" "), self);
        view! { <TextArea id="answer" label placeholder text typed problems /> }.into_any()
    }

    /// What is wrong with the text, whatever its tests cover.
    pub fn problems(self) -> Vec<Diagnostic> {
        self.read.read().as_ref().map_or_else(|error| vec![error.clone()], |read| read.problems.clone())
    }

    fn change(self, change: &Change) {
        self.typed.run(untrack(|| amend(&self.model.read(), &self.text.read(), &self.signature.read(), change)));
    }

    fn row(self, index: usize) -> Option<ReadRow> {
        self.read.read().as_ref().ok()?.rows.get(index).cloned()
    }

    fn count(self) -> usize {
        self.read.read().as_ref().map_or(0, |read| read.rows.len())
    }

    pub fn table(self) -> AnyView {
        let count = memo(move || self.count());
        let pager = Pager::new(PER_PAGE, count);
        let has_values = memo(move || {
            self.read
                .read()
                .as_ref()
                .is_ok_and(|read| read.rows.iter().any(|row| row.values.len() + row.plain.len() > 0))
        });
        let table = move || {
            let names = self
                .model
                .read()
                .characteristic_names()
                .map(|name| view! { <th scope="col">{name.to_owned()}</th> })
                .collect_view();
            let table = view! {
                <table class="class-table answer" aria-label=t!("check.table")>
                    <thead>
                        <tr>
                            <th scope="col">"#"</th>
                            {names}
                            {has_values.get().then(|| view! { <th scope="col">{t!("check.values")}</th> })}
                            <th scope="col">
                                <span class:unseen=move || self.grade.read().is_none()>{t!("check.standing")}</span>
                            </th>
                        </tr>
                    </thead>
                    <tbody>{pager.items(move |index| self.row_view(index, has_values.get_untracked()))}</tbody>
                </table>
            };
            (framed(t!("check.table"), table.into_any()), pager.controls())
        };
        // A new test starts as the last one, since most differ from it in little.
        let add = move || {
            let last = untrack(|| self.row(self.count().saturating_sub(1)));
            let width = self.model.read_untracked().characteristics.len();
            let block =
                |column: usize| last.as_ref().map(|row| row.blocks[column]).filter(|&block| block != FREE).unwrap_or(0);
            self.change(&Change::Add((0..width).map(block).collect()));
            pager.reveal(usize::MAX);
        };
        let skipped = move || {
            let note = self.read.read().as_ref().ok()?.skipped_note()?;
            Some(view! { <p class="muted small">{say(&note)}</p> })
        };
        view! {
            {when(move || { count.get() > 0 }, move || table.into_any())}
            {skipped}
            {file_chooser(self.text, self.typed, button("button", t!("check.add"), add))}
        }
        .into_any()
    }

    fn row_view(self, index: usize, has_values: bool) -> AnyView {
        let read = memo(move || self.row(index).unwrap_or_default());
        let graded = memo(move || self.grade.read().as_ref().and_then(|grade| grade.rows.get(index).cloned()));
        let width = self.model.read_untracked().characteristics.len();
        let notes = move || {
            let unknown = || {
                let read = read.read();
                read.unknown.iter().map(|cell| &cell.problem).chain(&read.doubts).cloned().collect()
            };
            let note = |note: &Diagnostic| {
                let words = format!("{} {}", say(&note.message), note.hint.as_deref().map(say).unwrap_or_default());
                view! {
                    <tr class="class-note">
                        <td></td>
                        <td colspan=width + 1 + usize::from(has_values)>
                            <p>{words}</p>
                        </td>
                    </tr>
                }
            };
            graded.get().map_or_else(unknown, |row| row.notes).iter().map(note).collect_view()
        };
        let finding = memo(move || graded.read().as_ref().map(finding).unwrap_or_default());
        view! {
            <tr>
                <th scope="row">{index + 1}</th>
                {(0..width).map(|column| self.cell(index, column, read, graded)).collect_view()}
                {has_values
                    .then(|| {
                        view! {
                            <td>
                                <code>{move || values(&read.read())}</code>
                            </td>
                        }
                    })}
                <td>
                    <span class=move || finding.read().0>{move || finding.get().1}</span>
                    {icon_button(
                        "×",
                        t!("check.remove", number = index + 1),
                        move || self.change(&Change::Remove(index)),
                    )}
                </td>
            </tr>
            {notes}
        }
        .into_any()
    }

    /// The block that the test names, or else the one that it counts for. A list of all blocks lies over it,
    /// unseen.
    fn cell(self, index: usize, column: usize, read: Memo<ReadRow>, graded: Memo<Option<GradedRow>>) -> AnyView {
        let model = self.model.get_untracked();
        let owner = &model.characteristics[column];
        let block = memo(move || {
            let of_values = || graded.read().as_ref()?.blocks.get(column).copied();
            read.read().blocks.get(column).copied().filter(|&block| block != FREE).or_else(of_values).unwrap_or(FREE)
        });
        let names =
            owner.block_names().enumerate().map(|(block, name)| format!("{} · {name}", block_label(column, block)));
        let names = names.chain(owner.not_applicable().map(|absent| owner.choice_name(absent).into()));
        let (options, count) = (names.chain([t!("check.any")]).collect(), owner.size());
        let chosen = move |option: usize| {
            self.change(&Change::Set(index, (column, if option < count { option as u16 } else { FREE })))
        };
        let label = t!("check.cell", name = &owner.name, number = index + 1);
        let list = select(label, options, Signal::derive(move || usize::from(block.get()).min(count)), chosen);
        let chip = move || match read.read().unknown.iter().find(|cell| cell.characteristic == column) {
            Some(cell) => view! {
                <span class="chip unknown" data-mark="?">
                    {cell.text.clone()}
                </span>
            }
            .into_any(),
            None => block_chip(&model, (column, block.get()), LabelStyle::Names),
        };
        view! { <td class="choosable">{chip} {list}</td> }.into_any()
    }
}

/// Those of its plain inputs, and then those of the function's.
fn values(row: &ReadRow) -> String {
    row.plain.iter().map(|value| &value.text).chain(&row.values).cloned().collect::<Vec<_>>().join(", ")
}

/// A class and a word.
fn finding(row: &GradedRow) -> (&'static str, String) {
    match row.status {
        RowStatus::Needed | RowStatus::Redundant if row.is_undecided => ("undecided", t!("values.undecided")),
        RowStatus::Needed => ("good", t!("check.needed")),
        RowStatus::Redundant => ("muted", t!("check.redundant")),
        RowStatus::Misplaced => ("bad", t!("check.misplaced")),
        RowStatus::Unknown => ("bad", t!("check.unknown")),
        RowStatus::Infeasible => ("bad", t!("check.infeasible")),
    }
}
