//! Which rows and columns of a long or wide table are on screen.
//!
//! The scroller holds a spacer as tall as all the rows, and the few rows on screen stick to its top. Browsers cap the
//! height of an element, so beyond [`MOST_ROWS`] a pixel stands for many rows: then a long move (a drag of the
//! scroll bar) goes to the same share of the table, while a short one (a wheel, a key, a finger) goes row by row.

use crate::reactive::memo;
use leptos::html;
use leptos::prelude::*;
use num_bigint::BigUint;
use std::ops::Range;

/// As `--row` in the style sheet.
pub const ROW_PX: usize = 28;
pub const COLUMN_PX: usize = 140;
const MOST_ROWS: usize = 200_000;
/// This many rows at each end always have their own pixels, so that short moves can reach the first and the last row.
const END_ROWS: usize = 2_000;
/// A table with no more columns than this is drawn at its natural widths.
const MOST_COLUMNS: usize = 14;

#[derive(Clone, Copy)]
pub struct Scrolling {
    pub element: NodeRef<html::Div>,
    total: Memo<BigUint>,
    /// The number of columns.
    pub width: Memo<usize>,
    /// Whether only the rows on screen are drawn.
    pub is_windowed: Memo<bool>,
    wanted: RwSignal<BigUint>,
    fitting: RwSignal<usize>,
    /// The scroll position that `wanted` goes with.
    top: StoredValue<i32>,
    left: RwSignal<usize>,
}

impl Scrolling {
    pub fn new(total: Memo<BigUint>, width: Memo<usize>) -> Self {
        let is_windowed = memo(move || *total.read() > BigUint::from(if width.get() > 8 { 30u8 } else { 100 }));
        let (element, wanted, top, left) = Default::default();
        let scrolling = Self { element, total, width, is_windowed, wanted, fitting: RwSignal::new(20), top, left };
        Effect::new(move || {
            _ = total.read();
            request_animation_frame(move || scrolling.measure());
        });
        let resized = window_event_listener(leptos::ev::resize, move |_| scrolling.measure());
        on_cleanup(move || resized.remove());
        scrolling
    }

    fn measure(self) {
        if let Some(element) = self.element.try_get_untracked().flatten().filter(|_| self.is_windowed.get_untracked()) {
            let fitting = (element.client_height() as usize / ROW_PX).max(2) - 1;
            self.fitting.maybe_update(|known| std::mem::replace(known, fitting) != fitting);
            self.settle();
        }
    }

    /// The first row to draw, and how many.
    pub fn rows(self) -> (BigUint, usize) {
        match self.is_windowed.get() {
            true => (self.wanted.get().min(self.last_first()), self.fitting.get().min(clamped(&self.total.read()))),
            false => (BigUint::ZERO, clamped(&self.total.read())),
        }
    }

    pub fn is_wide(self) -> bool {
        self.width.get() > MOST_COLUMNS
    }

    pub fn columns(self) -> Range<usize> {
        let width = self.width.get();
        let start = (self.left.get() / COLUMN_PX).saturating_sub(1).min(width.saturating_sub(MOST_COLUMNS));
        start..width.min(start + MOST_COLUMNS)
    }

    pub fn spacer_height(self) -> Option<String> {
        self.is_windowed.get().then(|| format!("{}px", (clamped(&self.total.read()).min(MOST_ROWS) + 1) * ROW_PX))
    }

    fn last_first(self) -> BigUint {
        let (total, fitting) = (self.total.get(), BigUint::from(self.fitting.get()));
        if total > fitting { total - fitting } else { BigUint::ZERO }
    }

    pub fn follow(self) {
        let Some(element) = self.element.get_untracked() else { return };
        self.left.set(element.scroll_left().max(0) as usize);
        let (top, travel) = (element.scroll_top().max(0), (element.scroll_height() - element.client_height()).max(1));
        let moved = top - self.top.get_value();
        let last = untrack(|| self.last_first());
        if moved == 0 {
            return;
        } else if top >= travel - 1 {
            self.wanted.set(last);
        } else if top > 0 && clamped(&last) > MOST_ROWS && moved.abs() < 4 * element.client_height() {
            let rows = moved / ROW_PX as i32;
            let (first, step) = (self.wanted.get_untracked(), BigUint::from(rows.unsigned_abs()));
            self.wanted.set(if rows >= 0 { first + step } else { first.max(step.clone()) - step });
            return self.top.update_value(|top| *top += rows * ROW_PX as i32);
        } else {
            self.wanted.set((last * top as u32 + travel as u32 / 2) / travel as u32);
        }
        self.top.set_value(top);
    }

    /// Puts the scroll bar where the first row on screen belongs.
    pub fn settle(self) {
        let Some(element) = self.element.get_untracked().filter(|_| self.is_windowed.get_untracked()) else { return };
        let last = untrack(|| self.last_first()).max(BigUint::from(1u8));
        let first = self.wanted.get_untracked().min(last.clone());
        let travel = (element.scroll_height() - element.client_height()).max(0) as usize;
        let mut top = clamped(&(&first * travel as u32 / &last));
        if clamped(&last) > MOST_ROWS {
            let margin = |rows: &BigUint| clamped(rows).min(END_ROWS) * ROW_PX;
            top = top.max(margin(&first)).min(travel.saturating_sub(margin(&(&last - &first))));
        }
        element.set_scroll_top(top as i32);
        self.top.set_value(element.scroll_top());
    }

    /// Scrolls as little as will show this row.
    pub fn reveal(self, row: BigUint) {
        let Some(element) = self.element.get_untracked() else { return };
        if self.is_windowed.get_untracked() {
            let (first, count) = untrack(|| self.rows());
            let after = &row + 1u8;
            if row < first {
                self.wanted.set(row);
            } else if after > first + count as u32 {
                self.wanted.set(after - count as u32);
            }
            self.settle();
        } else {
            let above = (clamped(&row) * ROW_PX) as i32;
            let lowest = above + 2 * ROW_PX as i32 - element.client_height();
            element.set_scroll_top(element.scroll_top().min(above).max(lowest));
        }
    }

    /// Touches the scroller only if it has moved, as that has the browser lay the page out there and then.
    pub fn rewind(self) {
        if self.top.get_value() > 0 || *self.wanted.read_untracked() != BigUint::ZERO {
            self.jump(BigUint::ZERO);
            self.top.set_value(0);
        }
    }

    /// Makes this the first row on screen.
    pub fn jump(self, row: BigUint) {
        self.wanted.set(row);
        self.element.get_untracked().inspect(|element| element.set_scroll_top(0));
        self.settle();
    }
}

/// The number, or a very large one if it does not fit.
pub fn clamped(number: &BigUint) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX).min(usize::MAX / 2)
}
