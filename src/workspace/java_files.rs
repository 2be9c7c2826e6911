//! The document's Java as files: their tabs, and the editor for the one on show.

use crate::browser::find_all;
use crate::i18n::t;
use crate::reactive::{memo, set_if_new};
use crate::state::{SHOWN_FILE, Workbench, workbench};
use crate::storage::{add_files, files};
use crate::widgets::source_editor::{self, Coverage, MarkedLine, Reveal, Source};
use crate::widgets::{Menu, Tabs, button, menu_item, problem_with};
use leptos::prelude::*;
use partwise_formats::project::{JavaFile, Project};
use partwise_message::{Diagnostic, Field, Place, Span};

const MOST_PROBLEMS: usize = 5;

#[derive(Clone, Copy)]
pub struct JavaFiles {
    bench: Workbench,
    /// There is at least one.
    pub all: Memo<Vec<JavaFile>>,
    chosen: RwSignal<usize>,
    /// The index of the file on show.
    pub current: Memo<usize>,
    revealed: RwSignal<Option<Reveal>>,
}

/// The index of the file that holds a place, and the stretch within that file.
fn locate(files: &[JavaFile], place: Place) -> Option<(usize, Span)> {
    let span = place.span?;
    let own = |file: &JavaFile| file.field() == place.field;
    let index = files.iter().rposition(|file| own(file) && file.start <= span.start as usize);
    let index = index.or_else(|| files.iter().position(own))?;
    let within = |at: u32| (at as usize).saturating_sub(files[index].start).min(files[index].text.len());
    Some((index, (within(span.start)..within(span.end)).into()))
}

fn title(file: &JavaFile) -> String {
    if file.name.is_empty() { t!("files.unnamed") } else { file.name.clone() }
}

impl JavaFiles {
    pub fn new() -> Self {
        let bench = workbench();
        let project = bench.of_document(Project::of);
        let all = memo(move || project.read().files());
        let chosen = bench.view_option(
            SHOWN_FILE,
            |text| text.parse::<usize>().map_or(0, |number| number.saturating_sub(1)),
            |&index| if index == 0 { String::new() } else { (index + 1).to_string() },
        );
        // Undo may change a file that is not on show.
        let follow = move |now: &(u64, Vec<JavaFile>), before: Option<&(u64, Vec<JavaFile>)>, _| {
            let Some(before) = before.filter(|before| before.0 == now.0 && before.1.len() == now.1.len()) else {
                return;
            };
            let mut changed = (0..now.1.len()).filter(|&index| now.1[index].text != before.1[index].text);
            if let (Some(index), None) = (changed.next(), changed.next()) {
                set_if_new(chosen, index);
            }
        };
        Effect::watch(move || (bench.opened.get(), all.get()), follow, false);
        let current = memo(move || chosen.get().min(all.read().len() - 1));
        Self { bench, all, chosen, current, revealed: RwSignal::new(None) }
    }

    fn change(self, field: &str, change: impl FnOnce(&mut Vec<JavaFile>)) {
        let mut files = self.all.get_untracked();
        change(&mut files);
        self.bench.edit(field, |document| Project::from_files(&files).put_into(document));
    }

    /// Turns to the file that holds a place, and selects that.
    pub fn reveal(self, place: Place, takes_focus: bool) {
        let located = locate(&self.all.read_untracked(), place);
        if let Some((index, span)) = located {
            self.chosen.set(index);
            self.revealed.set(Some(Reveal { span, takes_focus }));
        }
    }

    /// Its line, after the name of its file if there are several.
    pub fn describe(self, place: Place) -> Option<String> {
        let files = self.all.read();
        let (index, span) = locate(&files, place)?;
        let (line, column) = span.line_column(&files[index].text);
        Some(match files.len() {
            1 => t!("place.line-column", line = line, column = column),
            _ => t!("files.place", name = title(&files[index]), line = line),
        })
    }

    /// The name of the file that holds a stretch of the source, if the source has several.
    pub fn name_at(self, span: Span) -> Option<String> {
        let files = self.all.read_untracked();
        let (index, _) = locate(&files, Place { field: Field::Source, span: Some(span) })?;
        files.get(1).is_some_and(|second| !second.is_test).then(|| title(&files[index]))
    }

    /// The line of a place within its file.
    pub fn line(self, place: Place) -> Option<usize> {
        let files = self.all.read();
        locate(&files, place).map(|(index, span)| span.line_column(&files[index].text).0)
    }

    /// Adds a file after the last of its kind, with the cursor before its last brace.
    fn add(self, file: JavaFile) {
        let index = self.all.read_untracked().iter().filter(|own| file.is_test || !own.is_test).count();
        let at = file.text.rfind("\n}").unwrap_or_default();
        self.change("", |files| files.insert(index, file));
        self.chosen.set(index);
        self.revealed.set(Some(Reveal { span: (at..at).into(), takes_focus: true }));
    }

    pub fn add_test_class(self) {
        let project = Project::of(&self.bench.work.read_untracked().document);
        self.add(project.empty_test_class(self.current.get_untracked(), &t!("files.write-here")));
    }

    fn remove(self) {
        let index = self.current.get_untracked();
        let name = title(&self.all.read_untracked()[index]);
        self.change("", |files| _ = files.remove(index));
        self.chosen.set(index.saturating_sub(1));
        self.bench.tell_deleted(&name, Vec::new(), Vec::new());
    }

    pub fn tabs(self, problems: Memo<Vec<Diagnostic>>) -> AnyView {
        let faulty = memo(move || {
            let (files, problems) = (self.all.read(), problems.read());
            let errors = problems.iter().filter(|problem| problem.is_error());
            errors.filter_map(|error| Some(locate(&files, error.place)?.0)).collect::<Vec<_>>()
        });
        let names = memo(move || self.all.read().iter().map(title).collect::<Vec<_>>());
        let tab = move |index: usize| {
            let sign = faulty.read().contains(&index).then(|| {
                view! {
                    " "
                    <b class="bad" role="img" aria-label=t!("files.has-error")>
                        "!"
                    </b>
                }
            });
            (names.read().get(index).cloned(), sign).into_any()
        };
        Effect::new(move || {
            let index = self.current.get();
            request_animation_frame(move || {
                for tab in find_all(&format!("#file-tab-{index}")) {
                    let Some(strip) = tab.parent_element() else { continue };
                    let (own, frame) = (tab.get_bounding_client_rect(), strip.get_bounding_client_rect());
                    let beyond = (own.right() - frame.right()).max(0.0).min(own.left() - frame.left());
                    strip.scroll_by_with_x_and_y(beyond, 0.0);
                }
            });
        });
        view! {
            <Tabs
                id="file-tab"
                class="tabs file-tabs"
                label=t!("files.title")
                count=Signal::derive(move || names.read().len())
                current=self.current
                chosen=move |index: usize| self.chosen.set(index)
                content=tab
            />
        }
        .into_any()
    }

    /// Adds and removes files, and lists them all, since their tabs may not fit.
    pub fn menu(self) -> AnyView {
        const MOST_IN_SIGHT: usize = 2;
        let opener = files();
        let items = move || {
            let (files, current) = (self.all.get(), self.current.get());
            let entry = move |(index, file): (usize, &JavaFile)| {
                view! {
                    <button
                        type="button"
                        class="item"
                        aria-current=(index == current).then_some("true")
                        on:click=move |_| self.chosen.set(index)
                    >
                        {title(file)}
                    </button>
                }
            };
            let remover = || menu_item(t!("files.remove", name = title(&files[current])), move || self.remove());
            let list = || (leptos::html::hr(), files.iter().enumerate().map(entry).collect_view());
            view! {
                {menu_item(t!("files.new"), move || self.add(JavaFile::default()))}
                {menu_item(t!("files.new-tests"), move || self.add_test_class())}
                {menu_item(t!("files.add"), move || opener.choose_to_add())}
                {(files.len() > 1).then(remover)}
                {(files.len() > MOST_IN_SIGHT).then(list)}
            }
        };
        view! {
            <Menu class="icon editing" text="⋯" label=t!("files.title")>
                {items()}
            </Menu>
        }
        .into_any()
    }

    /// The problems that are not in sight in the editor, each with a link to its place. `opened` brings the editor out.
    pub fn problems_elsewhere(
        self,
        problems: Memo<Vec<Diagnostic>>,
        is_open: Signal<bool>,
        opened: Callback<()>,
    ) -> AnyView {
        let is_elsewhere = move |problem: &&Diagnostic| {
            let file = locate(&self.all.read(), problem.place).map(|(index, _)| index);
            !is_open.get() || file.is_some_and(|index| index != self.current.get()) && problem.is_error()
        };
        let listed = move |problem: &Diagnostic| {
            let place = problem.place;
            let pressed = move || {
                opened.run(());
                self.reveal(place, true);
            };
            problem_with(problem, self.describe(place).map(|text| button("link", text, pressed)).into_any())
        };
        let all = move || problems.read().iter().filter(is_elsewhere).take(MOST_PROBLEMS).map(listed).collect_view();
        view! { <div class="source-problems">{all}</div> }.into_any()
    }

    /// The problems' places are in the document's texts, and the lines of `coverage` are those of the whole source.
    pub fn editor(self, problems: Memo<Vec<Diagnostic>>, coverage: Option<Coverage>) -> AnyView {
        let own = memo(move || {
            let (files, current) = (self.all.read(), self.current.get());
            let moved = |problem: &Diagnostic| match locate(&files, problem.place) {
                Some((index, span)) => (index == current).then(|| problem.clone().at(span)),
                None => Some(problem.clone()),
            };
            problems.read().iter().filter_map(moved).collect()
        });
        let typed = move |text: String| {
            let index = self.current.get_untracked();
            self.change("source", |files| {
                files[index] = JavaFile::new(&files[index].name, &text, files[index].is_test)
            });
        };
        let source = Source {
            key: self.current,
            text: memo(move || {
                self.all.read().get(self.current.get()).map(|file| file.text.clone()).unwrap_or_default()
            }),
            problems: own,
            revealed: self.revealed,
            typed: Callback::new(typed),
            pasted: Callback::new(move |(text, replaces_all): (String, bool)| self.take_tests(&text, replaces_all)),
        };
        source_editor::editor(source, coverage.map(|coverage| self.of_shown_file(coverage)))
    }

    /// A pasted test class becomes a file, unless it is meant for the test file on show. Says whether it did.
    fn take_tests(self, text: &str, replaces_all: bool) -> bool {
        let pasted = Project::pasted(text);
        let is_in_tests = self.all.read_untracked()[self.current.get_untracked()].is_test;
        let stays = is_in_tests && pasted.source.is_empty() && (replaces_all || !pasted.has_whole_test_file());
        let is_taken = !pasted.junit.is_empty() && !stays;
        if is_taken {
            add_files(self.bench, &pasted);
        }
        is_taken
    }

    fn of_shown_file(self, whole: Coverage) -> Coverage {
        // For each file of the source, the number of its first line there and of the line after its last.
        let extents = memo(move || {
            let (files, work) = (self.all.read(), self.bench.work.read_untracked());
            let ends: Vec<_> = work.document.source.match_indices('\n').map(|(at, _)| at).collect();
            let line = |at: usize| ends.partition_point(|&end| end < at) + 1;
            let extent = |file: &JavaFile| line(file.start)..line(file.start + file.text.len()) + 1;
            files.iter().filter(|file| !file.is_test).map(extent).collect::<Vec<_>>()
        });
        let shown = memo(move || extents.read().get(self.current.get()).cloned().unwrap_or_default());
        let own = move |number: usize| shown.read().contains(&number).then(|| number - shown.read().start + 1);
        // The file follows the method and the step, but not while it is typed in, nor away from the one in the link.
        let follow = move |lines: &Option<[usize; 2]>, before: Option<&Option<[usize; 2]>>, _| {
            let is_first = before.is_none_or(Option::is_none);
            let is_held = is_first && self.chosen.get_untracked() > 0 || !find_all(".source:focus-within").is_empty();
            let file = lines.and_then(|[first, _]| extents.read_untracked().iter().position(|it| it.contains(&first)));
            file.filter(|_| !is_held).into_iter().for_each(|index| set_if_new(self.chosen, index));
        };
        Effect::watch(move || whole.in_view.get(), follow, false);
        let marked = move |line: &MarkedLine| Some(MarkedLine { number: own(line.number)?, ..line.clone() });
        let pointed = move |line: Option<usize>| {
            whole.pointed.try_run(line.and_then(|line| Some(line + shown.try_read_untracked()?.start - 1)));
        };
        Coverage {
            marked: memo(move || Some(whole.marked.read().as_ref()?.iter().filter_map(marked).collect())),
            lit: memo(move || whole.lit.read().iter().filter_map(|&number| own(number)).collect()),
            in_view: memo(move || {
                let ([first, last], _) = (whole.in_view.get()?, self.current.get());
                untrack(|| Some([own(first)?, own(last)?]))
            }),
            pointed: Callback::new(pointed),
            invitation: whole.invitation,
        }
    }
}
