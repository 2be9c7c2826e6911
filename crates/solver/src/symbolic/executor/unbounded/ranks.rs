//! Abstracts strings and big numbers to *ranks*: whole numbers that are in the same order as the values. Any finite set
//! of values can be ranked, so a formula that no ranks satisfy is satisfied by no values either.

use crate::logic::{Bool, Int};
use crate::symbolic::executor::Executor;
use crate::symbolic::heap::Object;
use crate::symbolic::state::State;
use crate::symbolic::value::{Piece, Target, Value};
use partwise_java::ir::Comparison;
use partwise_java::{ClassId, Datum, Primitive, Type};

const LARGEST_RANK: i128 = 1 << 100;
/// A `BigDecimal` is ranked by so many decimal places, and a constant may have half of them: there is room between any
/// two.
const PLACES: u32 = 12;
/// No more is said of a string than its rank once there are so many.
const MOST_RELATED: usize = 24;

impl Executor<'_> {
    pub fn rank(&mut self, pieces: &[Piece]) -> Int {
        let pieces = self.resolved(pieces);
        let known = self.shared.knowledge.ranks.iter().find(|(text, _)| *text == pieces).map(|known| known.1);
        known.unwrap_or_else(|| {
            let rank = self.terms.variable(0, i32::MAX.into());
            self.shared.knowledge.ranks.push((pieces, rank));
            rank
        })
    }

    /// Says what it means for two strings to have the same rank. Each pair can double the indices that have been read,
    /// so their characters are compared only while there are fewer terms than `limit`.
    pub(super) fn relate_ranks(&mut self, limit: usize) {
        let ranks: Vec<_> = self.shared.knowledge.ranks.iter().take(MOST_RELATED).cloned().collect();
        for (at, (a, x)) in ranks.iter().enumerate() {
            for (b, y) in &ranks[..at] {
                let (is_same, lengths) = (self.terms.equal(*x, *y), [a, b].map(|text| self.length_of(text)));
                let is_as_long = self.terms.equal(lengths[0], lengths[1]);
                match [a, b].map(|text| self.constant_units(text)) {
                    [Some(first), Some(second)] => {
                        let facts = [(self.terms.less(*x, *y), first < second), (is_same, first == second)];
                        facts.into_iter().for_each(|(fact, holds)| self.lemma(&[], fact.is(holds)));
                    }
                    [None, None] => {
                        let is_empty = self.terms.at_most(lengths[0], 0);
                        self.lemma(&[is_same], is_as_long);
                        self.lemma(&[is_as_long, is_empty], is_same);
                        for index in [self.indices(a), self.indices(b)].concat() {
                            if self.terms.size() >= limit {
                                break;
                            }
                            let premises = [is_same, self.terms.at_least(index, 0), self.terms.less(index, lengths[0])];
                            let (unit, other) = (self.item_of(a, index), self.item_of(b, index));
                            let is_alike = self.are_equal(&unit, &other);
                            self.lemma(&premises, is_alike);
                        }
                    }
                    [first, _] => {
                        let (start, (free, constant)) =
                            (self.terms.int(0), if first.is_some() { (b, a) } else { (a, b) });
                        let starts = self.starts_at(free, constant, start);
                        let is_alike = self.terms.and(starts, is_as_long);
                        let agree = !self.terms.xor(is_same, is_alike);
                        self.lemma(&[], agree);
                    }
                }
            }
        }
    }

    /// The place of a box, string or enum constant among those of its class, as `compareTo` has it.
    fn place(&mut self, reference: &Value) -> Int {
        let place = |(when, target): &(Bool, Target)| {
            let place = match target {
                Target::Boxed { value: Value::Real(x), primitive, .. } => self.total_order(*x, *primitive),
                Target::Boxed { value, .. } => value.int(self.terms),
                Target::Text(text) => self.rank(&text.pieces),
                Target::Object(id) => self.shared.heap[id].cells[1].int(self.terms),
                Target::Unknown => unreachable!("the elements are modelled"),
            };
            (*when, Value::Int(place))
        };
        let places = reference.targets().iter().map(place).collect();
        self.pick(places).int(self.terms)
    }

    /// As `==` has it for primitives, and `Objects.equals` for boxes, strings and enum constants of one class.
    pub(super) fn are_equal(&mut self, a: &Value, b: &Value) -> Bool {
        match (a, b) {
            (Value::Real(x), Value::Real(y)) => self.compare_reals(Comparison::Eq, *x, *y),
            (Value::Reference(_), _) => {
                let (nulls, places) =
                    ([a, b].map(|each| each.is_null(self.terms)), [a, b].map(|each| self.place(each)));
                let is_same = self.terms.equal(places[0], places[1]);
                let cases = [self.terms.all(nulls), self.terms.all([!nulls[0], !nulls[1], is_same])];
                self.terms.any(cases)
            }
            _ => {
                let (x, y) = (a.int(self.terms), b.int(self.terms));
                self.terms.equal(x, y)
            }
        }
    }

    /// Null is in no order.
    pub(super) fn are_in_order(&mut self, first: &Value, second: &Value, is_rising: bool) -> Bool {
        let (a, b) = if is_rising { (first, second) } else { (second, first) };
        match (a, b) {
            (Value::Real(x), Value::Real(y)) => self.compare_reals(Comparison::Le, *x, *y),
            (Value::Reference(_), _) => {
                let (x, y) = (self.place(a), self.place(b));
                let facts = [!a.is_null(self.terms), !b.is_null(self.terms), self.terms.less_or_equal(x, y)];
                self.terms.all(facts)
            }
            _ => {
                let (x, y) = (a.int(self.terms), b.int(self.terms));
                self.terms.less_or_equal(x, y)
            }
        }
    }

    /// A `BigInteger` or `BigDecimal` of which only its place, and the scale of the latter, can be asked.
    pub fn any_big_number(&mut self, state: &mut State, class: ClassId) -> Option<Value> {
        self.initialize(&mut State::default(), class)?;
        let mut cells = vec![Value::to(Target::Unknown), self.any_primitive(Primitive::Int)];
        cells.truncate(self.program.class(class).slots.len());
        let object = self.allocate(state, Object { class, cells, array: None });
        let rank = self.terms.variable(-LARGEST_RANK, LARGEST_RANK);
        self.shared.knowledge.big_number_ranks.extend(if let Target::Object(id) = object {
            Some((id, rank))
        } else {
            None
        });
        Some(Value::to(object))
    }

    /// The rank of such a number, if it is an input or a constant of no great length.
    pub(super) fn big_number_rank(&mut self, state: &State, number: &Value) -> Option<Int> {
        let [(_, Target::Object(id))] = number.targets() else { return None };
        if let Some(&rank) = self.shared.knowledge.big_number_ranks.get(id) {
            return Some(rank);
        }
        let rank = match &self.object(&state.heap, *id)?.cells[..] {
            [text] => {
                let Datum::String(digits) = self.constant(state, &Type::STRING, text)? else { return None };
                String::from_utf16_lossy(&digits).parse::<i64>().ok()?.into()
            }
            [digits, Value::Int(scale)] => {
                let scale = u32::try_from(self.terms.constant(*scale)?).ok().filter(|&scale| scale <= PLACES / 2)?;
                let digits = self.big_number_rank(state, digits)?;
                self.terms.constant(digits)? * 10_i128.pow(PLACES - scale)
            }
            _ => return None,
        };
        (rank.abs() < LARGEST_RANK / 2).then(|| self.terms.int(rank))
    }
}
