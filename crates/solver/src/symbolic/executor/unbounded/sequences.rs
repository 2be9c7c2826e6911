//! Strings and arrays of which nothing is known but that the same index gives the same element.

use crate::logic::{Bool, Int};
use crate::symbolic::executor::Executor;
use crate::symbolic::heap::{Array, LONGEST, Object};
use crate::symbolic::knowledge::Sequence;
use crate::symbolic::state::State;
use crate::symbolic::uninterpreted::Uninterpreted;
use crate::symbolic::value::{Piece, Target, Value};
use partwise_java::{Primitive, Shape, Type};
use std::rc::Rc;

pub const CHAR: Type = Type::Primitive(Primitive::Char);
/// The indices in a constant string that count as read.
pub const MOST_SPELLED: usize = 32;

impl Executor<'_> {
    fn add_sequence(&mut self, sequence: Sequence) -> u32 {
        let id = self.shared.number();
        self.shared.knowledge.sequences.insert(id, sequence);
        id
    }

    pub fn free_sequence(&mut self, element: &Type) -> u32 {
        self.add_sequence(Sequence::Free(element.clone(), Vec::new()))
    }

    pub fn is_sequence(&self, id: u32) -> bool {
        self.shared.knowledge.sequences.contains_key(&id)
    }

    pub(super) fn element_of(&self, items: &[Piece]) -> Type {
        match items {
            [Piece::Free { id, .. }] if let Sequence::Free(element, _) = &self.shared.knowledge.sequences[id] => {
                element.clone()
            }
            _ => CHAR,
        }
    }

    /// Any characters. Without a `length`, any number of them.
    pub fn free_piece(&mut self, length: Option<Int>) -> Piece {
        Piece::Free { id: self.free_sequence(&CHAR), length: length.unwrap_or_else(|| self.terms.variable(0, LONGEST)) }
    }

    /// What `make` gave when this was first asked.
    pub(super) fn derived(
        &mut self,
        symbol: Uninterpreted,
        operands: &[Value],
        make: impl FnOnce(&mut Self) -> Piece,
    ) -> Piece {
        let key = (symbol, operands.to_vec());
        let piece = self.shared.knowledge.derived.get(&key).cloned().unwrap_or_else(|| make(self));
        self.shared.knowledge.derived.insert(key, piece.clone());
        piece
    }

    /// The bounds have been checked.
    pub fn slice(&mut self, whole: &[Piece], begin: Int, end: Int) -> Piece {
        let operands = [Value::contents(whole), Value::Int(begin), Value::Int(end)];
        self.derived(Uninterpreted::Slice, &operands, |this| {
            let length = this.terms.subtract(end, begin);
            let length = this.terms.confine(length, 0, i32::MAX.into());
            Piece::Free { id: this.add_sequence(Sequence::Slice(whole.to_vec(), begin)), length }
        })
    }

    /// A string's pieces as units and sequences, if any of them is not spelled out.
    pub fn free_pieces(&mut self, pieces: &[Piece]) -> Option<Vec<Piece>> {
        let is_free = pieces.iter().any(|piece| matches!(piece, Piece::Free { .. } | Piece::Unknown(_)));
        (self.shared.is_unbounded && is_free).then(|| self.resolved(pieces))
    }

    pub fn resolved(&mut self, pieces: &[Piece]) -> Vec<Piece> {
        let resolved = |piece: &Piece| match piece {
            Piece::Decimal(number) => Piece::Units(self.decimal(*number)),
            Piece::Unknown(operands) => self.derived(Uninterpreted::Contents, operands, |this| this.free_piece(None)),
            _ => piece.clone(),
        };
        pieces.iter().map(resolved).collect()
    }

    /// Any value of a type. Objects other than boxes, strings, arrays and enum constants are not modelled.
    pub fn anything(&mut self, ty: &Type) -> Value {
        let present = match self.program.shape(ty) {
            _ if self.is_open_type(ty) => Value::to(Target::Unknown),
            Shape::Primitive(primitive) => return self.any_primitive(primitive),
            Shape::Boxed(primitive) => {
                let value = self.any_primitive(primitive);
                Value::to(self.boxed(primitive, value))
            }
            Shape::String => {
                let piece = self.free_piece(None);
                self.input_text(piece).1
            }
            Shape::Array(element @ Type::Primitive(_)) if let Some(class) = self.program.array_class(&element) => {
                let (length, origin) = (self.terms.variable(0, LONGEST), self.free_sequence(&element));
                let (id, array) = (self.shared.number(), Array { length, fill: None, origin, writes: Vec::new() });
                self.shared.heap.insert(id, Rc::new(Object { class, cells: Vec::new(), array: Some(array) }));
                self.shared.shareable.insert(id);
                Value::to(Target::Object(id))
            }
            Shape::Enum(class) if let Some((_, value)) = self.any_constant(&mut State::default(), class) => value,
            _ => Value::to(Target::Unknown),
        };
        let null = self.terms.flag();
        self.merge(null, &Value::null(), &present)
    }

    /// Past the end it means nothing.
    pub fn item(&mut self, id: u32, index: Int) -> Value {
        let (element, read) = match &self.shared.knowledge.sequences[&id] {
            Sequence::Free(element, read) => (element.clone(), read.clone()),
            &Sequence::Slice(ref whole, start) => {
                let (whole, index) = (whole.clone(), self.terms.add(start, index));
                return self.item_of(&whole, index);
            }
        };
        if let Some((_, known)) = read.iter().find(|(at, _)| *at == index) {
            return known.clone();
        }
        self.spend(read.len());
        let mut value = self.anything(&element);
        for (at, earlier) in read.iter().rev() {
            let is_same = self.terms.equal(*at, index);
            value = self.merge(is_same, earlier, &value);
        }
        if let Some(Sequence::Free(_, read)) = self.shared.knowledge.sequences.get_mut(&id) {
            read.push((index, value.clone()));
        }
        value
    }

    /// Each of some [resolved](Self::resolved) pieces with the index at which it starts.
    fn placed<'p>(&mut self, pieces: &'p [Piece]) -> Vec<(Int, &'p Piece)> {
        (0..pieces.len()).map(|at| (self.length_of(&pieces[..at]), &pieces[at])).collect()
    }

    pub fn item_of(&mut self, pieces: &[Piece], index: Int) -> Value {
        let mut found = Value::Unset;
        for (at, (start, piece)) in self.placed(pieces).into_iter().enumerate() {
            let offset = self.terms.subtract(index, start);
            let is_here = if at == 0 { Bool::TRUE } else { self.terms.at_least(offset, 0) };
            let value = match piece {
                _ if is_here == Bool::FALSE => continue,
                Piece::Units(units) => self.cell_at(&units.known, Value::Unset, offset),
                Piece::Free { id, .. } => self.item(*id, offset),
                Piece::Decimal(_) | Piece::Unknown(_) => unreachable!("the pieces are resolved"),
            };
            found = self.merge(is_here, &value, &found);
        }
        found
    }

    /// The indices at which something is known of these pieces.
    pub(super) fn indices(&mut self, pieces: &[Piece]) -> Vec<Int> {
        let mut indices = Vec::new();
        for (start, piece) in self.placed(pieces) {
            let own: Vec<_> = match piece {
                Piece::Free { id, .. } => match &self.shared.knowledge.sequences[id] {
                    Sequence::Free(_, read) => read.iter().map(|&(index, _)| index).collect(),
                    &Sequence::Slice(ref whole, begin) => {
                        let within = self.indices(&whole.clone());
                        within.into_iter().map(|index| self.terms.subtract(index, begin)).collect()
                    }
                },
                Piece::Units(units) => {
                    (0..units.known.len().min(MOST_SPELLED)).map(|at| self.terms.int(at as i128)).collect()
                }
                Piece::Decimal(_) | Piece::Unknown(_) => Vec::new(),
            };
            indices.extend(own.into_iter().map(|index| self.terms.add(start, index)));
        }
        indices
    }

    /// The same array with any elements.
    pub fn havoc_array(&mut self, array: &Object) -> Object {
        let origin = self.free_sequence(&self.element_type(array.class));
        let elements =
            array.array.as_ref().map(|old| Array { length: old.length, fill: None, origin, writes: Vec::new() });
        Object { class: array.class, cells: Vec::new(), array: elements }
    }
}
