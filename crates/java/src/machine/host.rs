//! What a test runner needs of the machine, where Java would use reflection.

use super::{ClassState, FixedReads, Machine, Observer, Stop};
use crate::ir::{Pc, Word};
use crate::{ClassId, MethodId, MethodKind, Origin};

impl Machine<'_> {
    fn pinned(&mut self, object: Word) -> Word {
        self.heap.pin(object);
        object
    }

    /// A string that is not interned.
    pub(crate) fn new_string(&mut self, units: &[u16]) -> Word {
        let string = self.heap.string(units);
        self.pinned(string)
    }

    pub(crate) fn text_of(&self, string: Word) -> Option<String> {
        (string != 0).then(|| String::from_utf16_lossy(&self.heap.units(string)))
    }

    pub(crate) fn class_literal(&mut self, class: ClassId) -> Word {
        self.class_object(class)
    }

    /// The elements of an array, the fields of an object, or the value in a box.
    pub(crate) fn parts_of(&self, object: Word) -> &[Word] {
        self.heap.words(object)
    }

    pub(crate) fn set_part(&mut self, object: Word, slot: u32, value: Word) {
        self.heap.cell(object, slot).into_iter().for_each(|cell| *cell = value);
    }

    pub(crate) fn static_field(&self, slot: u32) -> Word {
        self.statics[slot as usize]
    }

    /// An object whose constructor is still to run. If its class is an inner one, it belongs to `outer`.
    pub(crate) fn allocate(&mut self, class: ClassId, outer: Word) -> Word {
        let object = self.new_object(class);
        for slot in self.program.class(class).ancestors.iter().filter_map(|&id| self.program.class(id).outer_slot) {
            self.set_part(object, slot.into(), outer);
        }
        self.pinned(object)
    }

    pub(crate) fn fixed_reads_mut(&mut self) -> &mut FixedReads {
        &mut self.fixed_reads
    }

    /// Makes the source's classes as if newly loaded. The result puts them back, for [`restore`](Self::restore).
    pub(crate) fn unload(&mut self) -> Vec<(ClassId, ClassState, Vec<Word>)> {
        let mut saved = Vec::new();
        for (id, class) in self.program.classes().filter(|(_, class)| class.origin != Origin::Library) {
            let slots = class.fields.iter().filter(|field| field.is_static).map(|field| field.slot as usize);
            let values: Vec<_> = slots.map(|slot| std::mem::take(&mut self.statics[slot])).collect();
            values.iter().for_each(|&value| self.heap.pin(value));
            saved.push((id, std::mem::replace(&mut self.classes[id.0 as usize], ClassState::Fresh), values));
        }
        saved
    }

    pub(crate) fn restore(&mut self, saved: Vec<(ClassId, ClassState, Vec<Word>)>) {
        for (id, state, values) in saved {
            self.classes[id.0 as usize] = state;
            for (field, value) in self.program.class(id).fields.iter().filter(|field| field.is_static).zip(values) {
                self.statics[field.slot as usize] = value;
            }
        }
    }

    /// How many objects are kept for the caller.
    pub(crate) fn kept(&self) -> usize {
        self.heap.pinned.len()
    }

    /// Lets go of all but the first of those.
    pub(crate) fn keep_only(&mut self, count: usize) {
        self.heap.pinned.truncate(count);
    }

    /// Like [`call`](Self::call), but a constructor takes `this`, and a stop comes with the outermost place in the
    /// source that led to it.
    pub(crate) fn invoke(
        &mut self,
        id: MethodId,
        arguments: &[Word],
        observer: &mut impl Observer,
    ) -> Result<Word, (Stop, Option<(MethodId, Pc)>)> {
        self.escaped = None;
        self.calls.clear();
        self.call(id, arguments, observer).map_err(|stop| {
            // A class whose initialiser was cut short must not be used as it is.
            for call in self.calls.iter().filter(|call| call.method.kind == MethodKind::StaticInitializer) {
                self.classes[call.method.class.0 as usize] = ClassState::Fresh;
            }
            let outermost = self.calls.iter().find(|call| call.method.origin == Origin::Source);
            let place = match stop {
                Stop::Thrown(thrown) => self.escaped.filter(|it| it.0 == thrown).map(|(.., method, pc)| (method, pc)),
                _ => outermost.map(|call| (call.id, call.pc.saturating_sub(1))),
            };
            (stop, place)
        })
    }
}
