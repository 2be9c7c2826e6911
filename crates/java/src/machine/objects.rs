//! Making and checking objects, and the exceptions that the machine itself throws. Their messages are Java's.

use super::heap::SHARED_BOXES;
use super::{ClassState, Limit, Machine, Stop};
use crate::{ClassId, ClassKind, MethodId, Primitive, Type, ir::Word};

impl Machine<'_> {
    pub(super) fn new_object(&mut self, class: ClassId) -> Word {
        self.heap.zeroed(class, self.program.class(class).slots.len())
    }

    /// Work on many words at once costs a step for every few.
    pub(super) fn charge(&mut self, words: usize) {
        self.fuel -= (words / 4) as i64;
    }

    pub(super) fn new_array(&mut self, class: ClassId, length: Word) -> Result<Word, Stop> {
        if (length as i32) < 0 {
            return Err(self.exception(ClassId::NEGATIVE_ARRAY_SIZE, &(length as i32).to_string()));
        }
        if length > self.budget.memory.into() {
            return Err(Stop::DidNotFinish(Limit::Memory));
        }
        self.charge(length as usize);
        // A run with a small budget must not get as far as filling a large array.
        if self.fuel < 0 {
            return Err(Stop::DidNotFinish(Limit::Steps));
        }
        Ok(self.heap.zeroed(class, length as usize))
    }

    pub(super) fn boxed(&mut self, primitive: Primitive, value: Word) -> Word {
        let make = |heap: &mut super::Heap| heap.filled(primitive.wrapper(), [value]);
        match value.wrapping_add(128) {
            index @ 0..256 if primitive < Primitive::Float => {
                self.heap.shared(primitive as usize * 256 + index as usize, make)
            }
            _ => make(&mut self.heap),
        }
    }

    pub(super) fn literal_key(&self, index: u32) -> usize {
        SHARED_BOXES + self.program.classes.len() + index as usize
    }

    pub(super) fn literal(&mut self, index: u32) -> Word {
        self.heap.shared(self.literal_key(index), |heap| heap.string(self.program.string(index)))
    }

    pub(super) fn class_object(&mut self, id: ClassId) -> Word {
        let class = self.program.class(id);
        self.heap.shared(SHARED_BOXES + id.0 as usize, |heap| {
            let is_interface = class.kind == crate::ClassKind::Interface;
            let fields = [heap.text(&class.binary_name), heap.text(&class.name), id.0.into(), is_interface.into()];
            heap.filled(ClassId::CLASS, fields)
        })
    }

    /// The initialiser to run, if this is the class's first use.
    pub(super) fn start_class(&mut self, class: ClassId) -> Result<Option<MethodId>, Stop> {
        match self.classes[class.0 as usize] {
            ClassState::Started => Ok(None),
            ClassState::Fresh => {
                self.classes[class.0 as usize] = ClassState::Started;
                Ok(self.program.class(class).initializer)
            }
            ClassState::Failed => {
                let message = format!("Could not initialize class {}", self.program.class(class).binary_name);
                Err(self
                    .exception(self.program.library_class("NoClassDefFoundError").unwrap_or(ClassId::ERROR), &message))
            }
        }
    }

    /// What is thrown on when a class's initialiser has thrown `cause`.
    pub(super) fn initializer_failed(&mut self, class: ClassId, cause: Word) -> Word {
        self.classes[class.0 as usize] = ClassState::Failed;
        if self.is_instance(cause, ClassId::ERROR) {
            return cause;
        }
        let error =
            self.new_object(self.program.library_class("ExceptionInInitializerError").unwrap_or(ClassId::ERROR));
        self.heap.cell(error, 1).into_iter().for_each(|slot| *slot = cause);
        error
    }

    #[inline]
    pub(super) fn is_instance(&self, object: Word, class: ClassId) -> bool {
        object != 0 && (self.heap.class(object) == class || self.program.is_subclass(self.heap.class(object), class))
    }

    pub(super) fn check_store(&mut self, array: Word, value: Word) -> Result<(), Stop> {
        let fits = match &self.program.class(self.heap.class(array)).kind {
            ClassKind::Array(Type::Class(class, _)) => *class == ClassId::OBJECT || self.is_instance(value, *class),
            ClassKind::Array(Type::Array(element)) => {
                self.program.array_class(element).is_none_or(|class| self.is_instance(value, class))
            }
            _ => true,
        };
        if fits || value == 0 {
            return Ok(());
        }
        Err(self.exception(ClassId::ARRAY_STORE, &self.program.class(self.heap.class(value)).binary_name))
    }

    #[cold]
    pub(super) fn exception(&mut self, class: ClassId, message: &str) -> Stop {
        let (message, exception) = (self.heap.text(message), self.new_object(class));
        self.heap.cell(exception, 0).into_iter().for_each(|slot| *slot = message);
        Stop::Thrown(exception)
    }

    #[cold]
    pub(super) fn null_pointer(&mut self) -> Stop {
        Stop::Thrown(self.new_object(ClassId::NULL_POINTER))
    }

    #[cold]
    pub(super) fn stack_overflow(&mut self) -> Stop {
        Stop::Thrown(self.new_object(self.program.library_class("StackOverflowError").unwrap_or(ClassId::ERROR)))
    }

    #[cold]
    pub(super) fn bad_index(&mut self, array: Word, index: Word) -> Stop {
        if array == 0 {
            return self.null_pointer();
        }
        let message = format!("Index {} out of bounds for length {}", index as i32, self.heap.range(array).len());
        self.exception(ClassId::ARRAY_INDEX, &message)
    }

    #[cold]
    pub(super) fn bad_cast(&mut self, object: Word, class: ClassId) -> Stop {
        let [from, to] = [self.heap.class(object), class].map(|class| &self.program.class(class).binary_name);
        self.exception(ClassId::CLASS_CAST, &format!("class {from} cannot be cast to class {to}"))
    }
}
