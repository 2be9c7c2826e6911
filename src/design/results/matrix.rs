//! The pair matrix: one cell for every two blocks of different characteristics.

use crate::browser::{closest, focus};
use crate::i18n::{say, t};
use crate::reactive::{memo, set_if_new};
use crate::state::{derived, workbench};
use crate::widgets::{Bar, Tag, block_chip, button, filled_table, rule_entry, select, tag};
use leptos::prelude::*;
use partwise_combinatorics::{Cell, Table};
use partwise_document::{LabelStyle, RuleForm, block_label};
use partwise_suites::{Exclusion, first_rows_holding, pair_label};
use std::sync::Arc;

const MOST_ACROSS: usize = 12;
const MOST_DOWN: usize = 18;

/// The rows whose pairs are lit, and the row whose new pairs stand out. Without one, all rows count alike.
pub type Lit = Option<(Arc<Table>, Option<usize>)>;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Open,
    Covered,
    Added,
    Excluded,
}

/// The cells on show. `marks` runs row by row, and is `None` where the two blocks are no pair or appear mirrored.
#[derive(Clone, Default, PartialEq)]
struct Grid {
    across: Vec<Cell>,
    down: Vec<Cell>,
    marks: Vec<Option<Mark>>,
}

impl Grid {
    fn pair(&self, at: usize) -> [Cell; 2] {
        [self.across[at % self.across.len()], self.down[at / self.across.len()]]
    }
}

fn label((column, block): Cell) -> String {
    block_label(column, block.into())
}

/// One side of the matrix: its blocks on the chosen page, and the list that chooses a page.
fn side(name: String, page_size: usize, blocks: Memo<Vec<Cell>>) -> (Memo<Vec<Cell>>, AnyView) {
    let page = RwSignal::new(0);
    let shown = memo(move || {
        let blocks = blocks.read();
        blocks.chunks(page_size).take(page.get() + 1).next_back().unwrap_or_default().to_vec()
    });
    let pages = memo(move || {
        let range = |page: &[Cell]| format!("{}–{}", label(page[0]), label(page[page.len() - 1]));
        blocks.read().chunks(page_size).map(range).collect::<Vec<_>>()
    });
    let list = move || {
        let pages: Vec<_> = pages.read().iter().map(|range| format!("{name} {range}")).collect();
        (pages.len() > 1).then(|| select(name.clone(), pages, page.into(), move |chosen| page.set(chosen)))
    };
    (shown, list.into_any())
}

/// `covered` is how many pairs the lit rows hold, and how many of them the row that stands out adds.
pub fn matrix(title: Signal<String>, lit: Signal<Lit>, covered: Signal<Option<(u64, u64)>>) -> AnyView {
    let (bench, derived) = (workbench(), derived());
    let blocks =
        memo(move || derived.shown.read().as_ref().map(|shown| shown.overview.paired_blocks()).unwrap_or_default());
    let without = move |end: fn(&[Cell]) -> Option<&Cell>| {
        memo(move || {
            let blocks = blocks.read();
            blocks.iter().copied().filter(|cell| Some(cell.0) != end(&blocks).map(|end| end.0)).collect()
        })
    };
    let (across, across_pages) = side(t!("matrix.across"), MOST_ACROSS, without(<[Cell]>::last));
    let (down, down_pages) = side(t!("matrix.down"), MOST_DOWN, without(<[Cell]>::first));
    let grid = memo(move || {
        let (Some(shown), Some((rows, current))) = (derived.shown.get(), lit.get()) else { return Grid::default() };
        let mut grid = Grid { across: across.get(), down: down.get(), marks: Vec::new() };
        let all_covered =
            covered.get().is_some_and(|(covered, _)| covered == shown.overview.pairs) && current.is_none();
        let mark = |(at, first): (usize, Option<usize>)| {
            let pair = grid.pair(at);
            (pair[0].0 < pair[1].0).then(|| match first {
                _ if shown.overview.is_excluded(pair) => Mark::Excluded,
                Some(first) if Some(first) == current => Mark::Added,
                Some(first) if current.is_none_or(|current| first < current) => Mark::Covered,
                _ if all_covered => Mark::Covered,
                _ => Mark::Open,
            })
        };
        grid.marks = first_rows_holding(&rows, &grid.across, &grid.down).into_iter().enumerate().map(mark).collect();
        grid
    });

    let cursor = RwSignal::new(0);
    let asked = RwSignal::new(None::<([Cell; 2], Exclusion)>);
    Effect::watch(move || derived.shown.track(), move |_, _, _| set_if_new(asked, None), false);
    let at = |event: &web_sys::Event| closest(event, "button")?.id().strip_prefix("pair-")?.parse::<usize>().ok();
    let on_click = move |event: web_sys::MouseEvent| {
        let Some(at) = at(&event) else { return };
        let (mark, [a, b]) = grid.with_untracked(|grid| (grid.marks[at], grid.pair(at)));
        cursor.set(at);
        if mark == Some(Mark::Excluded) {
            derived.explain([a, b], move |why| _ = asked.try_set(Some(([a, b], why))));
        } else if let Some(added) =
            derived.edit_shown(|model| model.add_rule(&RuleForm::Cannot { a: (a.0, vec![a.1]), b: (b.0, vec![b.1]) }))
        {
            added.map_or_else(
                |problem| bench.show_error(&problem),
                |()| bench.tell_undoable(t!("matrix.forbidden", a = label(a), b = label(b)), Vec::new()),
            );
        }
    };
    let on_key = move |event: web_sys::KeyboardEvent| {
        let grid = grid.read_untracked();
        let width = grid.across.len() as isize;
        let steps = [("ArrowLeft", -1), ("ArrowRight", 1), ("ArrowUp", -width), ("ArrowDown", width)];
        let (Some(from), Some((_, step))) = (at(&event), steps.into_iter().find(|(key, _)| *key == event.key())) else {
            return;
        };
        event.prevent_default();
        let mut onwards =
            (1..).map_while(|count| from.checked_add_signed(step * count).filter(|&at| at < grid.marks.len()));
        if let Some(next) = onwards.find(|&at| grid.marks[at].is_some()) {
            cursor.set(next);
            focus(format!("pair-{next}"));
        }
    };

    let pairs = move || derived.shown.read().as_ref().map_or(0, |shown| shown.overview.pairs);
    let share =
        Signal::derive(move || covered.get().map_or(0.0, |(covered, _)| covered as f64 / pairs().max(1) as f64));
    let additions = move || {
        let (row, (_, count)) = (lit.read().as_ref()?.1?, covered.get()?);
        let grid = grid.read();
        let mut added: Vec<_> =
            (0..grid.marks.len()).filter(|&at| grid.marks[at] == Some(Mark::Added)).map(|at| grid.pair(at)).collect();
        added.sort_unstable();
        Some(match count {
            0 => t!("matrix.adds-none", test = row + 1),
            1..=6 if added.len() as u64 == count => {
                t!("matrix.adds", test = row + 1, pairs = added.into_iter().map(pair_label).collect::<Vec<_>>())
            }
            _ => t!("matrix.adds-many", test = row + 1, count = count),
        })
    };
    let help = move || match grid.read().marks.contains(&Some(Mark::Excluded)) {
        true => t!("matrix.help-excluded"),
        false => t!("matrix.help"),
    };
    let filled = filled_table(move || Some(rows(&grid.read(), cursor.get())));
    view! {
        <div class="pairs stack" hidden=move || grid.read().marks.is_empty()>
            <div class="row muted">{title} {across_pages} {down_pages}</div>
            <div class="matrix-frame" on:click=on_click on:keydown=on_key>
                <table class="matrix" aria-label=t!("matrix.name") node_ref=filled></table>
            </div>
            <p>{move || covered.get().map(|(covered, _)| t!("matrix.covered", covered = covered, count = pairs()))}</p>
            <div>
                <Bar share />
            </div>
            <div aria-live="polite">{move || asked.get().map(|(pair, why)| explanation(pair, why))}</div>
            <p class="muted">{additions} " " {help}</p>
        </div>
    }
    .into_any()
}

fn rows(grid: &Grid, cursor: usize) -> (Tag, Vec<Tag>) {
    let is_cell = |&at: &usize| grid.marks.get(at).is_some_and(Option::is_some);
    let cursor = [cursor].into_iter().chain(0..grid.marks.len()).find(is_cell);
    let edged = |name, (_, block): Cell| tag(name).maybe("class", (block == 0).then_some("first"));
    let header = |cell: Cell, scope: &'static str| {
        edged("th", cell).with("scope", scope).with("data-block", label(cell)).text(label(cell))
    };
    let button = |at: usize, mark: Mark| {
        let pair = grid.pair(at);
        let (class, state) = match mark {
            Mark::Open => ("open", t!("matrix.open", pair = pair_label(pair))),
            Mark::Covered => ("covered", t!("matrix.is-covered", pair = pair_label(pair))),
            Mark::Added => ("added", t!("matrix.added", pair = pair_label(pair))),
            Mark::Excluded => ("excluded", t!("matrix.excluded", pair = pair_label(pair))),
        };
        tag("button")
            .with("type", "button")
            .with("id", format!("pair-{at}"))
            .with("class", class)
            .with("tabindex", if Some(at) == cursor { "0" } else { "-1" })
            .with("title", state)
            .with("data-block", pair.map(label).join(" "))
    };
    let cell = |at: usize| edged("td", grid.pair(at)[0]).holding(grid.marks[at].map(|mark| button(at, mark)));
    let width = grid.across.len();
    let row = |(index, &block): (usize, &Cell)| {
        edged("tr", block).holding([header(block, "row")]).holding((index * width..(index + 1) * width).map(cell))
    };
    let head = tag("tr").holding([tag("td")]).holding(grid.across.iter().map(|&block| header(block, "col")));
    (head, grid.down.iter().enumerate().map(row).collect())
}

fn explanation(pair: [Cell; 2], why: Exclusion) -> Option<AnyView> {
    let derived = derived();
    let model = derived.shown.read_untracked().as_ref()?.constrained.model.clone();
    let rules = model.rules();
    let rule = |&index: &usize| rule_entry(&model, index, &rules[index]);
    let removal = <[usize; 1]>::try_from(&why.rules[..]).ok().map(|[index]| {
        button("link", t!("rules.delete", number = index + 1), move || {
            _ = derived.edit_shown(|model| model.remove_rule(index))
        })
    });
    let view = view! {
        <div class="problem">
            <div class="row">
                {pair.map(|cell| block_chip(&model, cell, LabelStyle::Names)).into_iter().collect_view()}
            </div>
            <p>{say(&why.reason)}</p>
            <ol class="entries">{why.rules.iter().map(rule).collect_view()}</ol>
            {removal}
        </div>
    };
    Some(view.into_any())
}
