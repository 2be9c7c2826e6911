//! Where in a sequence of any length a test passes: how often, first and last.
//!
//! "For some index" becomes a new unknown (Skolemisation). "For every index" is instantiated, in the end, with each
//! index that has been read (Bradley, Manna and Sipma, 2006).

use super::sequences::MOST_SPELLED;
use crate::logic::{Bool, Int};
use crate::symbolic::executor::Executor;
use crate::symbolic::knowledge::{Occurrences, Scan, Test};
use crate::symbolic::value::{Piece, Value};
use rustc_hash::FxHashSet;

/// Instantiating with an index may read further ones. So many rounds are made, while there is room for terms.
const ROUNDS: usize = 2;
const MOST_TERMS: usize = 60_000;

impl Executor<'_> {
    pub(super) fn occurrences(&mut self, items: &[Piece], test: Test) -> Occurrences {
        let scans = &self.shared.knowledge.scans;
        if let Some(known) = scans.iter().find(|known| known.items == items && known.test == test) {
            return known.found;
        }
        let length = self.length_of(items);
        let places = self.terms.offset(length, matches!(test, Test::Starts(_)).into());
        let [count, first, last] = [0, -1, -1].map(|least| self.terms.variable(least, i32::MAX.into()));
        let found = Occurrences { exist: self.terms.at_least(count, 1), count, first, last };
        let scan = Scan { items: items.to_vec(), test, places, found };
        let span = self.terms.sum(&[(last, 1), (first, -1)], 1);
        let mut facts =
            vec![self.terms.at_least(first, 0), self.terms.less(last, places), self.terms.less_or_equal(count, span)];
        let is_alone = [self.terms.at_least(count, 2), self.terms.at_most(span, 1)];
        facts.extend([self.terms.any(is_alone), self.passes(&scan, first)]);
        if matches!(scan.test, Test::Is(_) | Test::Outside(_) | Test::Starts(_)) {
            facts.push(self.passes(&scan, last));
        }
        facts.into_iter().for_each(|fact| self.lemma(&[found.exist], fact));
        for end in [first, last] {
            let is_missing = self.terms.at_most(end, -1);
            self.lemma(&[!found.exist], is_missing);
        }
        if let Test::Is(wanted) = &scan.test {
            self.relate_counts(&scan, wanted);
        }
        self.shared.knowledge.scans.push(scan);
        found
    }

    /// Some element is not counted unless all are, and none is counted for two values.
    fn relate_counts(&mut self, scan: &Scan, wanted: &Value) {
        let (count, other) = (scan.found.count, self.terms.variable(0, i32::MAX.into()));
        let (has_other, facts) =
            (self.terms.less(count, scan.places), [self.terms.less(other, scan.places), !self.passes(scan, other)]);
        facts.into_iter().for_each(|fact| self.lemma(&[has_other], fact));
        for earlier in self.shared.knowledge.scans.clone().into_iter().filter(|earlier| earlier.items == scan.items) {
            let Test::Is(its) = &earlier.test else { continue };
            let (is_same, total) = (self.are_equal(wanted, its), self.terms.add(count, earlier.found.count));
            let (alike, apart) =
                (self.terms.equal(count, earlier.found.count), self.terms.less_or_equal(total, scan.places));
            self.lemma(&[is_same], alike);
            self.lemma(&[!is_same], apart);
        }
    }

    fn passes(&mut self, Scan { items, test, .. }: &Scan, index: Int) -> Bool {
        let is_later = self.terms.at_least(index, 1);
        let mut at = |index: Int| self.item_of(items, index);
        match test {
            Test::Is(wanted) => {
                let item = at(index);
                self.are_equal(wanted, &item)
            }
            Test::Outside(ranges) => {
                let unit = at(index);
                !self.is_among(&unit, ranges)
            }
            Test::Unlike => {
                let (item, start) = (at(index), self.terms.int(0));
                let first = self.item_of(items, start);
                let is_same = self.are_equal(&first, &item);
                self.terms.and(is_later, !is_same)
            }
            Test::Disorder(is_rising) => {
                let (item, before) = (at(index), self.terms.offset(index, -1));
                let previous = self.item_of(items, before);
                let is_orderly = self.are_in_order(&previous, &item, *is_rising);
                self.terms.and(is_later, !is_orderly)
            }
            Test::Starts(part) => self.starts_at(items, part, index),
            Test::Differs(whole, offset) => {
                let (unit, there) = (at(index), self.terms.add(*offset, index));
                let other = self.item_of(whole, there);
                !self.are_equal(&unit, &other)
            }
            Test::DiffersBeyondCase(text) => {
                let units = [at(index), self.item_of(text, index)];
                let [letters, foreign] = [&[(65, 90), (97, 122)][..], &[(128, u16::MAX)]]
                    .map(|sort| units.each_ref().map(|unit| self.is_among(unit, sort)));
                let [x, y] = units.map(|unit| unit.int(self.terms));
                let gap = self.terms.subtract(x, y);
                let [same, up, down] = [0, 32, -32].map(|size| self.terms.has_value(gap, size));
                let is_shifted = self.terms.or(up, down);
                // The Kelvin sign is a capital k.
                let ways = [
                    [letters[0], letters[1], is_shifted],
                    [foreign[0], letters[1], Bool::TRUE],
                    [letters[0], foreign[1], Bool::TRUE],
                    [foreign[0], foreign[1], Bool::TRUE],
                ];
                let ways = ways.map(|way| self.terms.all(way));
                !self.terms.any(ways.into_iter().chain([same]))
            }
        }
    }

    pub(super) fn is_among(&mut self, unit: &Value, ranges: &[(u16, u16)]) -> Bool {
        let unit = unit.int(self.terms);
        let each: Vec<_> =
            ranges.iter().map(|&(first, last)| self.terms.within(unit, first.into(), last.into())).collect();
        self.terms.any(each)
    }

    /// As `whole.startsWith(part, offset)`.
    pub(super) fn starts_at(&mut self, whole: &[Piece], part: &[Piece], offset: Int) -> Bool {
        let (room, length) = (self.length_of(whole), self.length_of(part));
        let end = self.terms.add(offset, length);
        let mut facts = vec![self.terms.at_least(offset, 0), self.terms.less_or_equal(end, room)];
        match self.terms.constant(length).filter(|&length| length <= MOST_SPELLED as i128) {
            Some(length) => facts.extend((0..length).map(|at| {
                let (here, there) = (self.terms.int(at), self.terms.offset(offset, at));
                let (unit, other) = (self.item_of(part, here), self.item_of(whole, there));
                self.are_equal(&unit, &other)
            })),
            None => facts.push(!self.occurrences(part, Test::Differs(whole.to_vec(), offset)).exist),
        }
        self.terms.all(facts)
    }

    /// Instantiates what holds for every index with each index that has been read.
    pub(super) fn instantiate(&mut self) {
        let (mut done, limit) = (FxHashSet::default(), self.terms.size() + MOST_TERMS);
        for _ in 0..ROUNDS {
            self.relate_ranks(limit);
            let scans = self.shared.knowledge.scans.clone();
            let indices: Vec<_> = scans.iter().map(|scan| self.indices_for(scan)).collect();
            for (number, (scan, indices)) in scans.iter().zip(indices).enumerate() {
                for &index in &indices {
                    if self.terms.size() < limit && done.insert((number, index)) {
                        self.apply(scan, index, &indices);
                    }
                }
            }
            // The next round would only find the places that this one has read for the sake of a longer string.
            let is_local = |scan: &&Scan| matches!(scan.test, Test::Starts(_));
            for (number, scan) in scans.iter().enumerate().filter(|(_, scan)| is_local(scan)) {
                done.extend(self.indices(&scan.items).into_iter().map(|index| (number, index)));
            }
        }
    }

    fn indices_for(&mut self, scan: &Scan) -> Vec<Int> {
        let mut indices = self.indices(&scan.items);
        match &scan.test {
            Test::Differs(whole, offset) => {
                indices.extend(self.indices(whole).into_iter().map(|index| self.terms.subtract(index, *offset)));
            }
            Test::DiffersBeyondCase(text) => indices.extend(self.indices(text)),
            // The empty string starts everywhere.
            Test::Starts(_) => indices.push(self.terms.int(0)),
            _ => {}
        }
        indices
    }

    fn apply(&mut self, scan: &Scan, index: Int, others: &[Int]) {
        let Occurrences { exist, count, first, last } = scan.found;
        let inside = |this: &mut Self, index: Int| {
            let ends = [this.terms.at_least(index, 0), this.terms.less(index, scan.places)];
            this.terms.all(ends)
        };
        let is_inside = inside(self, index);
        if let Test::Disorder(is_rising) = scan.test {
            let item = self.item_of(&scan.items, index);
            for &other in others {
                let (premises, later) = (
                    [!exist, is_inside, inside(self, other), self.terms.less(index, other)],
                    self.item_of(&scan.items, other),
                );
                let is_orderly = self.are_in_order(&item, &later, is_rising);
                self.lemma(&premises, is_orderly);
            }
            return;
        }
        let passes = self.passes(scan, index);
        let facts = [exist, self.terms.less_or_equal(first, index), self.terms.less_or_equal(index, last)];
        facts.into_iter().for_each(|fact| self.lemma(&[is_inside, passes], fact));
        if let Test::Is(_) = scan.test {
            let between = [passes, self.terms.less(first, index), self.terms.less(index, last)];
            let (is_third, has_other) = (self.terms.at_least(count, 3), self.terms.less(count, scan.places));
            self.lemma(&between, is_third);
            self.lemma(&[is_inside, !passes], has_other);
        }
    }
}
