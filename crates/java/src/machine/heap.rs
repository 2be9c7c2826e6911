//! Objects, arrays, boxes and strings, all as runs of words in one vector.
//!
//! A reference is a tag and an index into a table of headers, so collection can slide the words together without
//! changing any reference. It takes every word with the tag for a reference, which at worst keeps some garbage.

use crate::{ClassId, Program, ir::Word};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// As a `double` this would be a NaN that no arithmetic produces.
const TAG: Word = 0x7ff5_a5c3 << 32;
const FREE: ClassId = ClassId(u32::MAX);
const FIRST_COLLECTION: usize = 1 << 18;
/// The memory that a header counts for, in words.
const HEADER_SIZE: usize = 2;
pub const SHARED_BOXES: usize = 6 * 256;

#[derive(Clone, Copy)]
struct Header {
    class: ClassId,
    start: u32,
    length: u32,
}

#[derive(Clone)]
pub struct Heap {
    /// The first stands for null.
    headers: Vec<Header>,
    pub cells: Vec<Word>,
    /// The headers in use, in the order of their cells.
    order: Vec<u32>,
    free: Vec<u32>,
    /// The objects that are shared: small boxes, then `Class` objects, then string literals. 0 until needed.
    shared: Vec<Word>,
    shared_in_use: Vec<usize>,
    pub interned: FxHashMap<Vec<u16>, Word>,
    /// What the caller of the machine may still hold.
    pub pinned: Vec<Word>,
    next_collection: usize,
}

impl Heap {
    pub fn new(program: &Program) -> Heap {
        Heap {
            headers: vec![Header { class: FREE, start: 0, length: 0 }],
            cells: Vec::new(),
            order: Vec::new(),
            free: Vec::new(),
            shared: vec![0; SHARED_BOXES + program.classes.len() + program.strings.len()],
            shared_in_use: Vec::new(),
            interned: FxHashMap::default(),
            pinned: Vec::new(),
            next_collection: FIRST_COLLECTION,
        }
    }

    pub fn clear(&mut self) {
        self.headers.truncate(1);
        self.cells.clear();
        self.order.clear();
        self.free.clear();
        self.shared_in_use.drain(..).for_each(|key| self.shared[key] = 0);
        self.interned.clear();
        self.pinned.clear();
        self.next_collection = FIRST_COLLECTION;
    }

    #[inline(always)]
    pub fn is_tagged(word: Word) -> bool {
        word >> 32 == TAG >> 32
    }

    pub fn holds(&self, word: Word) -> bool {
        Heap::is_tagged(word) && self.headers.get(word as u32 as usize).is_some_and(|header| header.class != FREE)
    }

    pub fn pin(&mut self, word: Word) {
        if Heap::is_tagged(word) {
            self.pinned.push(word);
        }
    }

    pub fn shared(&mut self, key: usize, make: impl FnOnce(&mut Heap) -> Word) -> Word {
        if self.shared[key] == 0 {
            self.shared[key] = make(self);
            self.shared_in_use.push(key);
        }
        self.shared[key]
    }

    /// Makes an object of the cells from `start` on.
    pub fn seal(&mut self, class: ClassId, start: usize) -> Word {
        let header = Header { class, start: start as u32, length: (self.cells.len() - start) as u32 };
        let index = self.free.pop().unwrap_or_else(|| {
            self.headers.push(header);
            self.headers.len() as u32 - 1
        });
        self.headers[index as usize] = header;
        self.order.push(index);
        TAG | Word::from(index)
    }

    pub fn zeroed(&mut self, class: ClassId, length: usize) -> Word {
        let start = self.cells.len();
        self.cells.resize(start + length, 0);
        self.seal(class, start)
    }

    pub fn filled(&mut self, class: ClassId, words: impl IntoIterator<Item = Word>) -> Word {
        let start = self.cells.len();
        self.cells.extend(words);
        self.seal(class, start)
    }

    /// An object of these stretches of cells, one after the other.
    pub fn joined(&mut self, class: ClassId, parts: &[Range<usize>]) -> Word {
        let start = self.cells.len();
        parts.iter().for_each(|part| self.cells.extend_from_within(part.clone()));
        self.seal(class, start)
    }

    pub fn string(&mut self, units: &[u16]) -> Word {
        self.filled(ClassId::STRING, units.iter().map(|&unit| unit.into()))
    }

    pub fn text(&mut self, text: &str) -> Word {
        self.filled(ClassId::STRING, text.encode_utf16().map(Word::from))
    }

    pub fn units(&self, string: Word) -> Vec<u16> {
        self.words(string).iter().map(|&unit| unit as u16).collect()
    }

    #[inline(always)]
    pub fn class(&self, object: Word) -> ClassId {
        self.headers[object as u32 as usize].class
    }

    /// Empty for null.
    #[inline(always)]
    pub fn range(&self, object: Word) -> Range<usize> {
        let header = self.headers[object as u32 as usize];
        header.start as usize..header.start as usize + header.length as usize
    }

    pub fn words(&self, object: Word) -> &[Word] {
        &self.cells[self.range(object)]
    }

    /// A field or element; `None` for null or an index out of bounds.
    #[inline(always)]
    pub fn cell(&mut self, object: Word, index: u32) -> Option<&mut Word> {
        let header = self.headers.get(object as u32 as usize)?;
        if index < header.length { self.cells.get_mut(header.start as usize + index as usize) } else { None }
    }

    #[inline(always)]
    pub fn size(&self) -> usize {
        self.cells.len() + HEADER_SIZE * self.order.len()
    }

    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        self.size() > self.next_collection
    }

    /// Frees what the roots do not lead to. The next collection comes before the size passes `limit` by much.
    pub fn collect(&mut self, roots: [&[Word]; 2], limit: usize) {
        let mut live = vec![false; self.headers.len()];
        let mut pending = Vec::new();
        let mut reach = |word: Word, pending: &mut Vec<Word>| {
            if self.holds(word) && !std::mem::replace(&mut live[word as u32 as usize], true) {
                pending.push(word);
            }
        };
        let kept = self.pinned.iter().chain(&self.shared).chain(self.interned.values());
        roots.into_iter().flatten().chain(kept).for_each(|&word| reach(word, &mut pending));
        while let Some(object) = pending.pop() {
            self.words(object).iter().for_each(|&word| reach(word, &mut pending));
        }
        let mut end = 0;
        self.order.retain(|&index| {
            let header = &mut self.headers[index as usize];
            if live[index as usize] {
                self.cells.copy_within(header.start as usize..(header.start + header.length) as usize, end as usize);
                header.start = end;
                end += header.length;
            } else {
                header.class = FREE;
                self.free.push(index);
            }
            live[index as usize]
        });
        self.cells.truncate(end as usize);
        self.next_collection = (2 * self.size()).min(limit + limit / 4).max(FIRST_COLLECTION);
    }
}
