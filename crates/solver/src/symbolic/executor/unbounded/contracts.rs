//! Contracts: what is true of the results of the library's methods, for a string, array or list of any length.

use super::sequences::{CHAR, MOST_SPELLED};
use crate::logic::{Bool, Int};
use crate::symbolic::executor::Executor;
use crate::symbolic::heap::{Array, LONGEST, Object};
use crate::symbolic::knowledge::Test;
use crate::symbolic::state::State;
use crate::symbolic::uninterpreted::Uninterpreted;
use crate::symbolic::value::{Piece, Target, Value};
use partwise_java::{ClassId, Datum, Machine, MethodId, Outcome, Regex, Shape, Type};

/// What `trim` takes off, and what `strip` does.
const CONTROLS: [(u16, u16); 1] = [(0, 32)];
const WHITESPACE: [(u16, u16); 8] = [
    (9, 13),
    (28, 32),
    (0x1680, 0x1680),
    (0x2000, 0x2006),
    (0x2008, 0x200a),
    (0x2028, 0x2029),
    (0x205f, 0x205f),
    (0x3000, 0x3000),
];

impl Executor<'_> {
    /// `None` if the call has no contract. Otherwise it is as [`Executor::call`] gives.
    pub fn by_contract(&mut self, state: &mut State, id: MethodId, arguments: &[Value]) -> Option<Option<Value>> {
        let method = self.program.method(id);
        let (class, name) = (self.program.class(method.class).name.as_str(), method.name.as_str());
        let (subject, others) = arguments.split_first().filter(|_| method.has_this() || class == "$Conditions")?;
        // The arguments that must not be null.
        let (mut present, mut fails) =
            (if name == "equalsIgnoreCase" { &arguments[..1] } else { arguments }, Bool::FALSE);
        let value = if let "BigDecimal" | "BigInteger" = class {
            self.compared_big_numbers(state, name, arguments)?
        } else if let [(_, Target::Text(text))] = subject.targets() {
            let pieces = self.free_pieces(&text.pieces)?;
            self.searched(&pieces, name, others, &mut fails).or_else(|| self.of_text(state, id, &pieces, others))?
        } else {
            present = &arguments[..1];
            let items = self.elements_of(state, subject)?;
            self.searched(&[items], name, others, &mut fails)?
        };
        let references = present.iter().filter(|argument| matches!(argument, Value::Reference(_)));
        let reasons: Vec<_> = references.map(|argument| argument.is_null(self.terms)).chain([fails]).collect();
        let meets_null = self.terms.any(reasons);
        Some(self.require(state, !meets_null, ClassId::NULL_POINTER).map(|()| value))
    }

    fn compared_big_numbers(&mut self, state: &State, name: &str, arguments: &[Value]) -> Option<Value> {
        let (x, y) = match (name, arguments) {
            ("signum", [this]) => (self.big_number_rank(state, this)?, self.terms.int(0)),
            ("compareTo", [this, other]) => (self.big_number_rank(state, this)?, self.big_number_rank(state, other)?),
            _ => return None,
        };
        let one = self.terms.int(1);
        Some(self.signed(x, y, one))
    }

    /// `size` with the sign of `x - y`.
    fn signed(&mut self, x: Int, y: Int, size: Int) -> Value {
        let (is_less, is_more, zero) = (self.terms.less(x, y), self.terms.less(y, x), self.terms.int(0));
        let (negated, rest) = (self.terms.scale(size, -1), self.terms.choose(is_more, size, zero));
        Value::Int(self.terms.choose(is_less, negated, rest))
    }

    /// The elements of an array or list that has not been written to, if they can be compared.
    fn elements_of(&mut self, state: &State, collection: &Value) -> Option<Piece> {
        let only = |this: &Self, value: &Value| match value.targets() {
            [(_, Target::Object(id))] => this.object(&state.heap, *id),
            _ => None,
        };
        let object = only(self, collection)?;
        let (array, length) = match &object.array {
            Some(array) => (object.clone(), array.length),
            None if object.class == ClassId::ARRAY_LIST => (
                only(self, &object.cells[self.list_slot("elements")])?,
                object.cells[self.list_slot("size")].int(self.terms),
            ),
            None => return None,
        };
        let Array { origin: id, fill: None, writes, .. } = array.array.as_ref()? else { return None };
        let items = Piece::Free { id: *id, length };
        let element = (self.is_sequence(*id) && writes.is_empty() && array.cells.is_empty())
            .then(|| self.element_of(std::slice::from_ref(&items)))?;
        let is_plain = match self.program.shape(&element) {
            Shape::Enum(class) => self.any_constant(&mut State::default(), class).is_some(),
            shape => matches!(shape, Shape::Primitive(_) | Shape::Boxed(_) | Shape::String),
        };
        (is_plain && !self.is_open_type(&element)).then_some(items)
    }

    /// The questions that strings, arrays and lists share. `fails` becomes when a null element makes one throw.
    fn searched(&mut self, items: &[Piece], name: &str, others: &[Value], fails: &mut Bool) -> Option<Value> {
        Some(match (name, others) {
            ("count" | "contains" | "indexOf" | "lastIndexOf", [wanted]) => {
                let test = self.test_for(items, wanted, name == "count")?;
                let found = self.occurrences(items, test);
                match name {
                    "count" => Value::Int(found.count),
                    "contains" => Value::Bool(found.exist),
                    "indexOf" => Value::Int(found.first),
                    _ => Value::Int(found.last),
                }
            }
            ("allEqual", []) => Value::Bool(!self.occurrences(items, Test::Unlike).exist),
            ("sorted" | "reverseSorted", []) => {
                let found = self.occurrences(items, Test::Disorder(name == "sorted"));
                if self.element_of(items).is_reference() {
                    let before = self.terms.offset(found.first, -1);
                    let nulls = [before, found.first].map(|index| self.item_of(items, index).is_null(self.terms));
                    let has_null = self.terms.any(nulls);
                    *fails = self.terms.and(found.exist, has_null);
                }
                Value::Bool(!found.exist)
            }
            _ => return None,
        })
    }

    fn test_for(&mut self, items: &[Piece], wanted: &Value, is_count: bool) -> Option<Test> {
        let element = self.element_of(items);
        match wanted {
            // A string can be searched for a character of two units.
            Value::Int(unit) if element == CHAR && !is_count && self.terms.range(*unit).1 > u16::MAX.into() => None,
            Value::Reference(_) if element == CHAR => {
                let part = self.pieces_of(wanted)?;
                Some(match self.constant_units(&part).as_deref() {
                    Some(&[unit]) => Test::Is(Value::Int(self.terms.int(unit.into()))),
                    _ => Test::Starts(part),
                })
            }
            _ => {
                let fits = |(_, target): &(_, Target)| {
                    let class = self.class_of(&Default::default(), target);
                    element.class().is_some_and(|element| self.program.is_subclass(class, element))
                };
                wanted.targets().iter().all(fits).then(|| Test::Is(wanted.clone()))
            }
        }
    }

    fn pieces_of(&mut self, text: &Value) -> Option<Vec<Piece>> {
        let [(_, Target::Text(text))] = text.targets() else { return None };
        Some(self.resolved(&text.pieces))
    }

    fn of_text(&mut self, state: &mut State, id: MethodId, text: &[Piece], others: &[Value]) -> Option<Value> {
        let name = self.program.method(id).name.as_str();
        let (length, zero) = (self.length_of(text), self.terms.int(0));
        let mut operands = vec![Value::contents(text)];
        operands.extend(
            others.iter().map(|other| self.pieces_of(other).map_or(other.clone(), |pieces| Value::contents(&pieces))),
        );
        let derived = |this: &mut Self, make: &dyn Fn(&mut Self) -> Piece| {
            this.derived(Uninterpreted::Result(id), &operands, make)
        };
        let piece = match (name, others) {
            ("startsWith" | "endsWith", [part]) => {
                let part = self.pieces_of(part)?;
                let its = self.length_of(&part);
                let offset = if name == "endsWith" { self.terms.subtract(length, its) } else { zero };
                return Some(Value::Bool(self.starts_at(text, &part, offset)));
            }
            ("compareTo", [other]) => {
                let other = self.pieces_of(other)?;
                let (x, y, size) = (
                    self.rank(text),
                    self.rank(&other),
                    self.uninterpreted(Uninterpreted::Result(id), &operands, 1, i32::MAX.into()),
                );
                return Some(self.signed(x, y, size));
            }
            ("equalsIgnoreCase", [other]) => {
                let (is_there, other) = (!other.is_null(self.terms), self.pieces_of(other)?);
                let (answer, its) =
                    (self.uninterpreted(Uninterpreted::Result(id), &operands, 0, 1), self.length_of(&other));
                let (is_alike, ranks) = (self.terms.at_least(answer, 1), [text, &other].map(|each| self.rank(each)));
                let (is_same, differs) = (
                    self.terms.equal(ranks[0], ranks[1]),
                    self.occurrences(text, Test::DiffersBeyondCase(other)).exist,
                );
                self.lemma(&[is_same], is_alike);
                let facts = [is_there, is_alike, self.terms.equal(length, its), !differs];
                return Some(Value::Bool(self.terms.all(facts)));
            }
            ("matches", [pattern]) => return self.matched(state, id, text, pattern).map(Value::Bool),
            ("trim" | "strip" | "stripLeading" | "stripTrailing", []) => {
                let blanks = if name == "trim" { &CONTROLS[..] } else { &WHITESPACE };
                let found = self.occurrences(text, Test::Outside(blanks.to_vec()));
                let (start, end) =
                    (self.terms.choose(found.exist, found.first, length), self.terms.offset(found.last, 1));
                let (start, end) = match name {
                    "stripLeading" => (start, length),
                    "stripTrailing" => (zero, end),
                    _ => (self.terms.choose(found.exist, found.first, zero), end),
                };
                self.slice(text, start, end)
            }
            // A letter may become as many as three.
            ("changeCase", _) => derived(self, &|this| {
                let (more, twice) = (this.terms.variable(0, LONGEST), this.terms.scale(length, 2));
                let more = this.terms.min(more, twice);
                let length = this.joined_length(&[length, more]);
                this.free_piece(Some(length))
            }),
            ("replace", [Value::Int(_), _]) => derived(self, &|this| this.free_piece(Some(length))),
            ("replace", [old, by]) => {
                let length = self.replaced_length(text, old, by)?;
                derived(self, &|this| this.free_piece(Some(length)))
            }
            ("replaceAll" | "replaceFirst", [_, _]) => {
                let [_, Datum::String(by)] = &self.sample_run(state, id, others)?.0[..] else { return None };
                let is_plain = !by.iter().any(|&unit| unit == u16::from(b'$') || unit == u16::from(b'\\'));
                is_plain.then(|| {
                    derived(self, &|this| {
                        let any = this.terms.variable(0, LONGEST);
                        let length = if by.is_empty() { this.terms.min(any, length) } else { any };
                        this.free_piece(Some(length))
                    })
                })?
            }
            ("toCharArray", []) => {
                let whole = self.slice(text, zero, length);
                return self.array_of(state, &CHAR, whole);
            }
            ("split", [_]) => {
                self.sample_run(state, id, others)?;
                let parts = derived(self, &|this| {
                    let (any, most) = (this.terms.variable(0, LONGEST), this.terms.offset(length, 1));
                    Piece::Free { id: this.free_sequence(&Type::STRING), length: this.terms.min(any, most) }
                });
                return self.array_of(state, &Type::STRING, parts);
            }
            _ => return None,
        };
        Some(Value::contents(&[piece]))
    }

    fn array_of(&mut self, state: &mut State, element: &Type, items: Piece) -> Option<Value> {
        let Piece::Free { id: origin, length } = items else { return None };
        let (class, array) =
            (self.program.array_class(element)?, Array { length, fill: None, origin, writes: Vec::new() });
        Some(Value::to(self.allocate(state, Object { class, cells: Vec::new(), array: Some(array) })))
    }

    /// The constants that a method of a string is given, and what it makes of the empty string, if it does not throw.
    fn sample_run(&mut self, state: &State, id: MethodId, others: &[Value]) -> Option<(Vec<Datum>, Datum)> {
        let constants: Vec<_> =
            others.iter().map(|other| self.constant(state, &Type::STRING, other)).collect::<Option<_>>()?;
        self.spend(100);
        match Machine::new(self.program).run(id, &[&[Datum::string("")], &constants[..]].concat()) {
            Outcome::Value(result) => Some((constants, result)),
            _ => None,
        }
    }

    fn replaced_length(&mut self, text: &[Piece], old: &Value, by: &Value) -> Option<Int> {
        let [removed, added] = [old, by].map(|part| self.pieces_of(part).and_then(|part| self.constant_units(&part)));
        let (removed, added) = (removed?.len() as i128, added?.len() as i128);
        let (length, test) = (self.length_of(text), self.test_for(text, old, true)?);
        let found = self.occurrences(text, test);
        // Of occurrences that overlap, only some are replaced.
        let times = if removed <= 1 { found.count } else { self.terms.variable(0, LONGEST) };
        let covered = self.terms.scale(times, removed);
        let facts = [self.terms.less_or_equal(times, found.count), self.terms.less_or_equal(covered, length)];
        facts.into_iter().for_each(|fact| self.lemma(&[], fact));
        let is_changed = self.terms.at_least(times, 1);
        self.lemma(&[found.exist], is_changed);
        let change = self.terms.scale(times, added - removed);
        let total = self.joined_length(&[length, change]);
        Some(self.terms.confine(total, 0, i32::MAX.into()))
    }

    fn matched(&mut self, state: &State, id: MethodId, text: &[Piece], pattern: &Value) -> Option<Bool> {
        let (constants, of_empty) = self.sample_run(state, id, std::slice::from_ref(pattern))?;
        let [Datum::String(written)] = &constants[..] else { return None };
        let answer = self.uninterpreted(Uninterpreted::Result(id), &[Value::contents(text), pattern.clone()], 0, 1);
        let (matches, length) = (self.terms.at_least(answer, 1), self.length_of(text));
        let is_empty = self.terms.at_most(length, 0);
        self.lemma(&[is_empty], matches.is(of_empty == Datum::boolean(true)));
        let Some(outline) = Regex::new(&String::from_utf16_lossy(written)).ok().and_then(|regex| regex.summary())
        else {
            return Some(matches);
        };
        let longest = outline.longest.map_or(i32::MAX.into(), |longest| longest as i128);
        let mut facts = vec![self.terms.within(length, outline.shortest as i128, longest)];
        facts.push(!self.occurrences(text, Test::Outside(outline.alphabet)).exist);
        for (at, units) in (0..).zip(outline.start.iter().take(MOST_SPELLED / 4)) {
            let index = self.terms.int(at);
            let unit = self.item_of(text, index);
            facts.push(self.is_among(&unit, units));
        }
        for units in outline.required.iter().take(MOST_SPELLED / 4) {
            let index = self.terms.variable(0, LONGEST);
            let unit = self.item_of(text, index);
            facts.extend([self.terms.less(index, length), self.is_among(&unit, units)]);
        }
        facts.into_iter().for_each(|fact| self.lemma(&[matches], fact));
        Some(matches)
    }
}

#[test]
fn whitespace_is_the_librarys() {
    let program = partwise_java::Program::compile("static boolean f(char c) { return Character.isWhitespace(c); }");
    let (function, mut machine) = (program.find_function("f").unwrap(), Machine::new(&program));
    for unit in 0..=u16::MAX {
        let is_listed = WHITESPACE.iter().any(|&(first, last)| (first..=last).contains(&unit));
        assert_eq!(machine.holds(function, &[Datum::char(unit)]), is_listed, "{unit:x}");
    }
}
