//! Strings. Joining them and writing numbers is put off until someone reads the result, since most such strings are
//! the messages of exceptions.

use super::Executor;
use crate::logic::{Bool, Int};
use crate::symbolic::state::State;
use crate::symbolic::value::{Identity, Piece, Target, Text, Units, Value};
use partwise_java::ClassId;
use partwise_java::ir::Kind;
use std::rc::Rc;

/// Joining strings that may each be several keeps up to this many results apart.
const MOST_JOININGS: usize = 8;
const MOST_PIECES: usize = 64;

impl Executor<'_> {
    pub(super) fn new_text(&mut self, pieces: Vec<Piece>) -> Value {
        Value::to(Target::Text(Rc::new(Text { identity: Identity::Own(self.shared.number()), pieces })))
    }

    /// A string of the inputs, and when it is a copy.
    pub fn input_text(&mut self, piece: Piece) -> (Bool, Value) {
        let is_copy = self.terms.flag();
        (is_copy, Value::to(Target::Text(Rc::new(Text { identity: Identity::Input(is_copy), pieces: vec![piece] }))))
    }

    pub(super) fn constant_units(&self, pieces: &[Piece]) -> Option<Vec<u16>> {
        let mut all = Vec::new();
        for piece in pieces {
            let Piece::Units(units) = piece else { return None };
            for unit in units.known.get(..usize::try_from(self.terms.constant(units.length)?).ok()?)? {
                all.push(unit.word(self.terms, Kind::Int)? as u16);
            }
        }
        Some(all)
    }

    /// A string too long for an `int` does not fit into memory, which proofs leave out of account.
    pub(super) fn joined_length(&mut self, lengths: &[Int]) -> Int {
        let (addends, longest) =
            (Vec::from_iter(lengths.iter().map(|&length| (length, 1))), self.terms.int(i32::MAX.into()));
        let total = self.terms.sum(&addends, 0);
        self.terms.min(total, longest)
    }

    /// Contents that are not modelled count as empty.
    pub(super) fn length_of(&mut self, pieces: &[Piece]) -> Int {
        let lengths = pieces.iter().filter_map(|piece| match piece {
            Piece::Units(Units { length, .. }) | Piece::Free { length, .. } => Some(*length),
            Piece::Decimal(number) => Some(self.decimal(*number).length),
            Piece::Unknown(_) => None,
        });
        let lengths: Vec<_> = lengths.collect();
        self.joined_length(&lengths)
    }

    pub(super) fn spelled(&mut self, units: &[u16]) -> Piece {
        self.spend(units.len() / 4);
        let known = units.iter().map(|&unit| Value::Int(self.terms.int(unit.into()))).collect();
        Piece::Units(Units { length: self.terms.int(units.len() as i128), known })
    }

    pub(super) fn literal(&mut self, index: u32) -> Value {
        let pieces = vec![self.spelled(self.program.string(index))];
        Value::to(Target::Text(Rc::new(Text { identity: Identity::Interned(Some(index)), pieces })))
    }

    /// The strings that a reference points to, after a null check.
    fn texts(&mut self, state: &mut State, reference: &Value) -> Option<Vec<(Bool, Rc<Text>)>> {
        let targets = self.dereference(state, reference)?.into_iter();
        let texts = targets
            .filter_map(|(when, target)| if let Target::Text(text) = target { Some((when, text)) } else { None });
        let texts: Vec<_> = texts.collect();
        if texts.is_empty() { self.give_up(state) } else { Some(texts) }
    }

    /// Cuts the runs in which `need` holds and not all characters are modelled.
    pub(super) fn completed(&mut self, state: &mut State, units: Units, need: Bool) -> Option<Units> {
        let count = units.known.len() as i128;
        let fits = self.terms.at_most(units.length, count);
        let fine = self.terms.or(!need, fits);
        self.follow_only(state, fine)?;
        Some(units)
    }

    /// The characters of a string, for the runs in which `need` holds.
    fn spell(&mut self, state: &mut State, text: &Text, need: Bool) -> Option<Units> {
        let mut whole: Option<Units> = None;
        for piece in &text.pieces {
            let next = match piece {
                Piece::Units(units) => units.clone(),
                Piece::Decimal(number) => self.decimal(*number),
                Piece::Unknown(_) | Piece::Free { .. } => {
                    self.follow_only(state, !need)?;
                    Units { length: self.terms.int(0), known: [].into() }
                }
            };
            whole = Some(match whole {
                None => next,
                Some(start) => {
                    let (start, next) = (self.completed(state, start, need)?, self.completed(state, next, need)?);
                    self.append(&start, &next)
                }
            });
            self.keep_going(state)?;
        }
        Some(whole.unwrap_or_else(|| Units { length: self.terms.int(0), known: [].into() }))
    }

    /// Both must be complete.
    fn append(&mut self, start: &Units, end: &Units) -> Units {
        let [first, second] = [start, end].map(|units| self.terms.confine(units.length, 0, units.known.len() as i128));
        let mut known = Vec::with_capacity(start.known.len() + end.known.len());
        for at in 0..self.terms.range(first).1 + self.terms.range(second).1 {
            if self.is_exhausted() {
                break;
            }
            let (in_start, offset) = (self.terms.at_least(first, at + 1), self.terms.sum(&[(first, -1)], at));
            let later =
                if in_start == Bool::TRUE { Value::Unset } else { self.cell_at(&end.known, Value::Unset, offset) };
            known.push(self.merge(in_start, start.known.get(at as usize).unwrap_or(&Value::Unset), &later));
        }
        Units { length: self.terms.add(start.length, end.length), known: known.into() }
    }

    pub(super) fn decimal(&mut self, number: Int) -> Units {
        let (mut rest, ten) = (self.terms.abs(number), self.terms.int(10));
        let (size, mut digits, mut present) = (rest, Vec::new(), Vec::new());
        while digits.is_empty() || self.terms.range(rest).1 > 0 {
            let threshold = if digits.is_empty() { 0 } else { 10_i128.pow(digits.len() as u32) };
            present.push(self.terms.at_least(size, threshold));
            let (quotient, digit) = self.terms.floor_divide(rest, ten);
            digits.push(Value::Int(self.terms.offset(digit, b'0'.into())));
            rest = quotient;
        }
        let length = self.terms.count(&present);
        let known = (0..digits.len() as i128).map(|at| {
            let place = self.terms.offset(length, -1 - at);
            self.cell_at(&digits, Value::Unset, place)
        });
        let digits = Units { length, known: known.collect() };
        let negative = self.terms.at_most(number, -1);
        let sign =
            Units { length: self.terms.indicator(negative), known: [Value::Int(self.terms.int(b'-'.into()))].into() };
        self.append(&sign, &digits)
    }

    /// The characters of whichever string the reference points to, after a null check.
    pub(super) fn units(&mut self, state: &mut State, reference: &Value) -> Option<Units> {
        let mut cases = Vec::new();
        for (when, text) in self.texts(state, reference)? {
            cases.push((when, self.spell(state, &text, when)?));
        }
        let mut merged = cases.pop()?;
        for (when, units) in cases {
            let (units, others) = (self.completed(state, units, when)?, self.completed(state, merged.1, !when)?);
            let count = units.known.len().max(others.known.len());
            self.spend(count);
            let known = (0..count).map(|at| {
                let [a, b] = [&units, &others].map(|units| units.known.get(at).unwrap_or(&Value::Unset));
                self.merge(when, a, b)
            });
            let known = known.collect();
            merged.1 = Units { length: self.terms.choose(when, units.length, others.length), known };
        }
        Some(merged.1)
    }

    pub fn text_length(&mut self, state: &mut State, reference: &Value) -> Option<Int> {
        let mut lengths = Vec::new();
        for (when, text) in self.texts(state, reference)? {
            let pieces = self.free_pieces(&text.pieces).unwrap_or_else(|| text.pieces.clone());
            if pieces.iter().any(|piece| matches!(piece, Piece::Unknown(_))) {
                self.follow_only(state, !when)?;
            }
            lengths.push((when, Value::Int(self.length_of(&pieces))));
        }
        Some(self.pick(lengths).int(self.terms))
    }

    pub(super) fn char_at(&mut self, state: &mut State, reference: &Value, index: Int) -> Option<Value> {
        let length = self.text_length(state, reference)?;
        self.require_index(state, index, length, ClassId::STRING_INDEX)?;
        let mut cases = Vec::new();
        for (when, text) in self.texts(state, reference)? {
            if let Some(pieces) = self.free_pieces(&text.pieces) {
                cases.push((when, self.item_of(&pieces, index)));
                continue;
            }
            let units = self.spell(state, &text, when)?;
            let count = units.known.len() as i128;
            let reasons = [!when, self.terms.at_most(units.length, count), self.terms.at_most(index, count - 1)];
            let fine = if reasons[1] == Bool::TRUE { Bool::TRUE } else { self.terms.or(reasons[0], reasons[2]) };
            self.follow_only(state, fine)?;
            cases.push((when, self.cell_at(&units.known, Value::Unset, index)));
        }
        Some(self.pick(cases))
    }

    /// The bounds have been checked.
    pub(super) fn substring(&mut self, state: &mut State, reference: &Value, begin: Int, end: Int) -> Option<Value> {
        if let [(_, text)] = &self.texts(state, reference)?[..]
            && let Some(pieces) = self.free_pieces(&text.pieces)
        {
            let piece = self.slice(&pieces, begin, end);
            return Some(self.new_text(vec![piece]));
        }
        let units = self.units(state, reference)?;
        let units = self.completed(state, units, Bool::TRUE)?;
        let (length, count) = (self.terms.subtract(end, begin), units.known.len() as i128);
        let longest = self.terms.range(length).1.min(count - self.terms.range(begin).0.max(0));
        let known = (0..longest).map(|at| {
            let index = self.terms.offset(begin, at);
            self.cell_at(&units.known, Value::Unset, index)
        });
        let known = known.collect();
        let length = self.terms.confine(length, 0, longest.max(0));
        Some(self.new_text(vec![Piece::Units(Units { length, known })]))
    }

    pub(super) fn concatenate(&mut self, state: &mut State, a: &Value, b: &Value) -> Option<Value> {
        let mut sides = [self.texts(state, a)?, self.texts(state, b)?];
        let too_many = sides[0].len() * sides[1].len() > MOST_JOININGS;
        for (side, reference) in sides.iter_mut().zip([a, b]) {
            if (too_many && side.len() > 1) || side.iter().any(|(_, text)| text.pieces.len() > MOST_PIECES) {
                let pieces = vec![Piece::Units(self.units(state, reference)?)];
                *side = vec![(Bool::TRUE, Rc::new(Text { identity: Identity::Own(0), pieces }))];
            }
        }
        let mut joined = Vec::new();
        for (when, start) in &sides[0] {
            for (and_when, end) in &sides[1] {
                let pieces = [&start.pieces[..], &end.pieces].concat();
                let text = Text { identity: Identity::Own(self.shared.number()), pieces };
                joined.push((self.terms.and(*when, *and_when), Target::Text(Rc::new(text))));
            }
        }
        Some(Value::Reference(joined.into()))
    }

    /// Whether two strings have the same contents, for the runs in which `need` holds.
    pub(super) fn same_contents(&mut self, state: &mut State, a: &Text, b: &Text, need: Bool) -> Option<Bool> {
        let alike = self.made_alike(a, b);
        let need = self.terms.and(need, !alike);
        if need == Bool::FALSE {
            return Some(Bool::TRUE);
        }
        if [a, b].iter().any(|text| self.free_pieces(&text.pieces).is_some()) {
            let [x, y] = [a, b].map(|text| self.rank(&text.pieces));
            let same = self.terms.equal(x, y);
            return Some(self.terms.or(alike, same));
        }
        let (a, b) = (self.spell(state, a, need)?, self.spell(state, b, need)?);
        let mut same = self.terms.equal(a.length, b.length);
        let length = if self.terms.constant(a.length).is_some() { a.length } else { b.length };
        self.spend(a.known.len().min(b.known.len()));
        for (at, (x, y)) in (0..).zip(a.known.iter().zip(b.known.iter())) {
            let (x, y) = (x.int(self.terms), y.int(self.terms));
            let reasons = [self.terms.at_most(length, at), self.terms.equal(x, y)];
            let here = self.terms.any(reasons);
            same = self.terms.and(same, here);
        }
        let compared = self.terms.at_most(length, a.known.len().min(b.known.len()) as i128);
        let fine = self.terms.any([!need, !same, compared]);
        self.follow_only(state, fine)?;
        Some(self.terms.or(alike, same))
    }

    /// When two strings are made in the same way from the same values, which is all that can be told of strings that
    /// are not modelled.
    fn made_alike(&mut self, a: &Text, b: &Text) -> Bool {
        if a.pieces.len() != b.pieces.len() || !a.pieces.iter().any(|piece| matches!(piece, Piece::Unknown(_))) {
            return (a.pieces == b.pieces).into();
        }
        let mut facts = Vec::new();
        for pieces in a.pieces.iter().zip(&b.pieces) {
            match pieces {
                (Piece::Decimal(x), Piece::Decimal(y)) => facts.push(self.terms.equal(*x, *y)),
                (Piece::Unknown(x), Piece::Unknown(y)) if x.len() == y.len() => {
                    facts.extend(x.iter().zip(y.iter()).map(|operands| match operands {
                        (x, y) if x == y => Bool::TRUE,
                        (Value::Int(x), Value::Int(y)) => self.terms.equal(*x, *y),
                        (Value::Real(x), Value::Real(y)) => self.same_real(*x, *y),
                        _ => Bool::FALSE,
                    }));
                }
                (x, y) => facts.push((x == y).into()),
            }
        }
        self.terms.all(facts)
    }

    pub(super) fn text_equals(&mut self, state: &mut State, reference: &Value, other: &Value) -> Option<Bool> {
        let (texts, others) = (self.texts(state, reference)?, self.known_targets(state, other)?);
        let mut equal = Bool::FALSE;
        for (when, text) in &texts {
            for (and_when, target) in &others {
                if let Target::Text(other) = target {
                    let both = self.terms.and(*when, *and_when);
                    let same = self.same_contents(state, text, other, both)?;
                    let here = self.terms.and(both, same);
                    equal = self.terms.or(equal, here);
                }
            }
        }
        Some(equal)
    }

    pub(super) fn identical_texts(&mut self, state: &mut State, a: &Text, b: &Text, need: Bool) -> Option<Bool> {
        // The library only uses `==` as a short cut to `equals`.
        let is_interned = |text: &Text| match text.identity {
            Identity::Input(is_copy) if !self.is_in_library() => !is_copy,
            _ => Bool::TRUE,
        };
        let interned = [a, b].map(is_interned);
        match (a.identity, b.identity) {
            _ if a == b && a.identity != Identity::Unsure => Some(Bool::TRUE),
            (Identity::Interned(_) | Identity::Input(_), Identity::Interned(_) | Identity::Input(_)) => {
                let same = self.same_contents(state, a, b, need)?;
                Some(self.terms.all([same, interned[0], interned[1]]))
            }
            (Identity::Unsure, _) | (_, Identity::Unsure) if self.is_in_library() => Some(Bool::FALSE),
            (Identity::Unsure, _) | (_, Identity::Unsure) => self.follow_only(state, !need).map(|()| Bool::FALSE),
            (a, b) => Some((a == b).into()),
        }
    }
}
