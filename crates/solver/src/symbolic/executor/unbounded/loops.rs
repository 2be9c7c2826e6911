//! A loop of any number of rounds, as one round from a state in which all that the loop changes is unknown.
//!
//! The unknowns stand for the last round. What is true of them in every round, such as `0 <= count <= i`, is
//! conjectured here and proved by induction later. The loop is known to end if some number moves one way in each round.

use crate::logic::{Bool, Cone, Conjecture, Int};
use crate::symbolic::executor::{Executor, Frame};
use crate::symbolic::heap::STATICS;
use crate::symbolic::knowledge::Summary;
use crate::symbolic::state::FrameState;
use crate::symbolic::value::{Target, Value};
use partwise_java::Primitive;
use partwise_java::ir::{Kind, Pc};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::rc::Rc;

/// The most numbers of one loop about which something is conjectured.
const MOST_CARRIED: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Register(usize),
    Field(u32, usize),
    /// All those of an array.
    Elements(u32),
}

/// The places that a loop changes, each with whether it has only ever held strings.
type Changes = BTreeMap<Place, bool>;

fn holds_text(value: &Value) -> bool {
    value.targets().iter().all(|(_, target)| matches!(target, Target::Text(_)))
}

impl Executor<'_> {
    /// Runs the loop in `code` from `entry`, a state at its head, and sends on what leaves it.
    pub fn summarise(&mut self, frame: &mut Frame, code: RangeInclusive<Pc>, mut entry: FrameState) -> Option<()> {
        let (ends, mut changes) = (self.terms.flag(), Changes::new());
        self.follow_only(&mut entry.state, ends)?;
        let earlier = self.terms.mark();
        loop {
            let (checkpoint, knowledge) = (self.checkpoint(), &self.shared.knowledge);
            let (loops, compared) = (knowledge.loops.len(), knowledge.compared.len());
            let start = self.havoc(frame, &entry, &changes);
            let mut round = self.run_round(frame, code.clone(), start.clone());
            let next = round.next_round.take();
            if next.as_ref().is_some_and(|next| self.note_changes(&start, next, &mut changes)) {
                self.roll_back(checkpoint);
                self.shared.knowledge.loops.truncate(loops);
                continue;
            }
            let goes_on = next.as_ref().map_or(Bool::FALSE, |next| self.formula_of(next.state.path));
            let states = [&entry, &start, next.as_ref().unwrap_or(&start)];
            let values: Vec<_> = changes.keys().filter_map(|&place| self.values_at(place, states)).collect();
            let mut bounds = self.shared.knowledge.compared[compared..].to_vec();
            bounds.extend(bounds.clone().into_iter().map(|(x, y)| (y, x)));
            bounds.retain(|&(_, bound)| self.terms.predates(bound, earlier));
            let conjectures = self.conjectures(&values, &bounds, goes_on, ends);
            self.shared.knowledge.loops.push(Summary { goes_on, conjectures });
            self.losses += 1;
            self.leave_round(frame, round);
            return Some(());
        }
    }

    fn values_at(&self, place: Place, states: [&FrameState; 3]) -> Option<[Value; 3]> {
        let [a, b, c] = states.map(|current| match place {
            Place::Register(register) => Some(current.registers[register].clone()),
            Place::Field(id, slot) => Some(self.object(&current.state.heap, id)?.cells[slot].clone()),
            Place::Elements(_) => None,
        });
        Some([a?, b?, c?])
    }

    /// Whether there is anything new.
    fn note_changes(&self, start: &FrameState, next: &FrameState, changes: &mut Changes) -> bool {
        let before = changes.clone();
        let mut compare = |place, old: &Value, new: &Value| {
            if old != new && *old != Value::Unset {
                *changes.entry(place).or_insert(true) &= holds_text(old) && holds_text(new);
            }
        };
        let registers = start.registers.iter().zip(&next.registers).enumerate();
        registers.for_each(|(register, (old, new))| compare(Place::Register(register), old, new));
        let mut arrays = Vec::new();
        for (&id, new) in next.state.heap.iter() {
            let Some(old) = self.object(&start.state.heap, id).filter(|old| !Rc::ptr_eq(old, new)) else { continue };
            let fields = old.cells.iter().zip(&new.cells).enumerate().filter(|_| old.array.is_none());
            fields.for_each(|(slot, (old, new))| compare(Place::Field(id, slot), old, new));
            arrays.extend(old.array.is_some().then_some((Place::Elements(id), false)));
        }
        changes.extend(arrays);
        *changes != before
    }

    fn havoc(&mut self, frame: &Frame, entry: &FrameState, changes: &Changes) -> FrameState {
        let (mut current, program) = (entry.clone(), self.program);
        for (&place, &is_text) in changes {
            let (Place::Field(id, _) | Place::Elements(id)) = place else {
                let Place::Register(register) = place else { continue };
                current.registers[register] =
                    self.any_of(program.method(frame.method).body.registers[register], is_text);
                continue;
            };
            let Some(mut object) = self.object(&current.state.heap, id) else { continue };
            if let Place::Field(_, slot) = place {
                let kind = id
                    .checked_sub(STATICS)
                    .map_or_else(|| program.class(object.class).slots[slot], |slot| program.statics()[slot as usize]);
                Rc::make_mut(&mut object).cells[slot] = self.any_of(kind, is_text);
            } else {
                object = Rc::new(self.havoc_array(&object));
            }
            Rc::make_mut(&mut current.state.heap).insert(id, object);
        }
        current
    }

    fn any_of(&mut self, kind: Kind, is_text: bool) -> Value {
        let present = match Primitive::ALL.into_iter().find(|primitive| primitive.kind() == kind) {
            _ if kind == Kind::Int => return self.any_primitive(Primitive::Int),
            Some(primitive) => return self.any_primitive(primitive),
            None if is_text => Value::contents(&[self.free_piece(None)]),
            None => Value::to(Target::Unknown),
        };
        let null = self.terms.flag();
        self.merge(null, &Value::null(), &present)
    }

    /// `values` are those at the entry, at the start of the round and at the start of the next. Each of `bounds` is a
    /// number and what it is compared with, which the loop does not change. `ends` is to hold if the loop always does.
    fn conjectures(
        &mut self,
        values: &[[Value; 3]],
        bounds: &[(Int, Int)],
        goes_on: Bool,
        ends: Bool,
    ) -> [Vec<Conjecture>; 2] {
        let (mut claims, mut numbers) = (Vec::new(), Vec::new());
        for each in values {
            match each {
                [Value::Int(first), Value::Int(now), Value::Int(next)] => numbers.push([*first, *now, *next]),
                [Value::Reference(_), ..] => claims.push(each.each_ref().map(|value| !value.is_null(self.terms))),
                _ => {}
            }
        }
        // A temporary is written before it is read.
        let read = Cone::new(self.terms, &[goes_on]);
        numbers.retain(|&[_, now, next]| read.reads(now) || Cone::of_number(self.terms, next).reads(now));
        numbers.truncate(MOST_CARRIED);
        let mut endings = vec![Conjecture { assumed: ends, breaks: goes_on }];
        let mut pairs = Vec::new();
        for (at, &x) in numbers.iter().enumerate() {
            let limits: BTreeSet<_> = bounds.iter().filter(|bound| bound.0 == x[1]).map(|bound| bound.1).collect();
            for (limit, slack) in limits.into_iter().flat_map(|limit| [(limit, 0), (limit, 1)]).chain([(x[0], 0)]) {
                claims.extend(self.either_order(x, [limit; 3], slack));
            }
            for &y in &numbers[..at] {
                let [x_grown, y_grown] = [x, y].map(|number| number.map(|value| self.terms.subtract(value, number[0])));
                pairs.extend([self.either_order(x, y, 1), self.either_order(x_grown, y_grown, 0)].concat());
            }
            for moves in [self.terms.less(x[1], x[2]), self.terms.less(x[2], x[1])] {
                endings.push(Conjecture { assumed: ends, breaks: self.terms.and(goes_on, !moves) });
            }
        }
        // A claim is only made where it holds at the entry, so that assuming it rules out no input.
        let mut conjecture = |[first, now, next]: [Bool; 3]| Conjecture {
            assumed: self.terms.or(!first, now),
            breaks: self.terms.all([goes_on, first, !next]),
        };
        [claims.into_iter().map(&mut conjecture).chain(endings).collect(), pairs.into_iter().map(conjecture).collect()]
    }

    /// That `x <= y + slack`, and that `y <= x + slack`, at each of the three moments.
    fn either_order(&mut self, x: [Int; 3], y: [Int; 3], slack: i128) -> [[Bool; 3]; 2] {
        [(x, y), (y, x)].map(|(less, more)| {
            [0, 1, 2].map(|when| {
                let excess = self.terms.subtract(less[when], more[when]);
                self.terms.at_most(excess, slack)
            })
        })
    }
}
