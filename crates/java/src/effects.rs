//! What code does with an object that it is given, found by following the registers that hold it or a part of it.

use crate::ir::{Instr, Kind, Pc, Reg};
use crate::{ClassId, Method, MethodId, Origin, Program};
use rustc_hash::FxHashSet;

/// The library's methods that change nothing. A query's result is a new value. `PARTS` give an element or a shallow
/// copy, and `VIEWS` something through which the object itself can be changed.
const QUERIES: &str = "contains containsKey containsValue containsAll indexOf lastIndexOf size isEmpty empty hasNext \
    equals hashCode toString valueOf binarySearch length charAt compareTo compare getClass hash deepEquals \
    deepToString frequency search name ordinal isPresent isNull count allEqual sorted reverseSorted";
const PARTS: &str = "get getOrDefault next copyOf copyOfRange clone duplicate peek peekFirst peekLast getFirst getLast \
    element first last firstKey lastKey firstElement lastElement elementAt floor ceiling lower higher max min";
const VIEWS: &str = "iterator keySet values entrySet getKey getValue requireNonNull nonNull";
/// They hand the elements to a function, or to a stream.
const VISITS: &str = "forEach stream parallelStream";
/// The methods of a stream that put its elements into something else.
const GATHERS: &str = "collect toList toArray iterator spliterator";
/// The methods of collections that change their object, and give a part of it at most.
const UPDATES: &str = "add addAll addFirst addLast offer offerFirst offerLast push pop poll pollFirst pollLast remove \
    removeFirst removeLast removeAll retainAll clear set put putIfAbsent";
/// The library's static methods that change an argument.
const CHANGES: &str = "sort fill reverse shuffle swap rotate arraycopy addAll copy replaceAll setAll";
/// Classes of the library whose objects never change.
const IMMUTABLE_CLASSES: &str = "String BigInteger BigDecimal MathContext Pattern Locale Optional";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    /// It may change the object, or a part of it.
    pub changes: bool,
    /// It may store, return or pass on the object or a part of it, so that other code can.
    pub escapes: bool,
}

fn is_among(names: &str, name: &str) -> bool {
    names.split_ascii_whitespace().any(|listed| listed == name)
}

struct Tracker<'p> {
    program: &'p Program,
    seen: FxHashSet<(MethodId, Pc, Reg, u8)>,
    waiting: Vec<(MethodId, Pc, Reg, u8)>,
    effects: Effects,
}

impl Program {
    /// Whether no object of this class of the library can be changed.
    pub fn is_fixed_class(&self, class: ClassId) -> bool {
        let declared = self.class(class);
        let is_listed = is_among(IMMUTABLE_CLASSES, &declared.name) || declared.package.starts_with("java.time");
        declared.origin == Origin::Library && (class.unboxed().is_some() || is_listed)
    }

    /// Whether this is one of the interfaces by which the library takes a function.
    pub fn is_function_type(&self, class: ClassId) -> bool {
        let declared = self.class(class);
        declared.package == "java.util.function" || declared.binary_name == "java.util.Comparator"
    }

    /// What a call does with the object in one of its first registers: 0 for the receiver, if there is one.
    pub fn effects(&self, method: MethodId, register: Reg) -> Effects {
        self.effects_from(method, 0, register, u8::MAX)
    }

    /// What is done from `pc` on with the value in a register. `levels` is how deep the value can be changed: 0 for a
    /// string, 1 for an `int[]`, 2 for a list of those.
    pub fn effects_from(&self, method: MethodId, pc: Pc, register: Reg, levels: u8) -> Effects {
        let waiting = vec![(method, pc, register, levels)];
        let mut tracker = Tracker { program: self, seen: FxHashSet::default(), waiting, effects: Effects::default() };
        while let Some(state @ (method, _, register, levels)) = tracker.waiting.pop() {
            let holds_object = self.method(method).body.registers.get(usize::from(register)) == Some(&Kind::Reference);
            if levels > 0 && holds_object && tracker.seen.insert(state) {
                tracker.step(state);
            }
        }
        tracker.effects
    }
}

impl Tracker<'_> {
    fn step(&mut self, (id, pc, held, levels): (MethodId, Pc, Reg, u8)) {
        let body = &self.program.method(id).body;
        let inner = if levels == u8::MAX { levels } else { levels - 1 };
        let from = |source: Reg, levels: u8| if source == held { levels } else { 0 };
        let (written, passed_on) = match body.code[pc as usize] {
            Instr::SetField { object: whole, src, .. } | Instr::ArraySet { array: whole, src, .. } => {
                self.effects.changes |= whole == held;
                self.effects.escapes |= src == held;
                if src == held {
                    self.capture(&body.code[..=pc as usize], levels);
                }
                (None, 0)
            }
            Instr::SetStatic { src, .. } | Instr::Return { value: Some(src) } => {
                self.effects.escapes |= src == held;
                (None, 0)
            }
            Instr::Call { method, args, dst } | Instr::CallVirtual { method, args, dst } => {
                let positions = (0..).zip(body.args(args)).filter(|&(_, &register)| register == held);
                (dst, positions.map(|(position, _)| self.call(method, position, levels, inner)).max().unwrap_or(0))
            }
            Instr::Native { native: crate::ir::Native::ArrayCopy, args, .. } => {
                self.effects.changes |= body.args(args)[2] == held;
                self.effects.escapes |= body.args(args)[0] == held && inner > 0;
                (None, 0)
            }
            Instr::Native { args, dst, .. } => (dst, if body.args(args).contains(&held) { inner } else { 0 }),
            Instr::Move { dst, src } => (Some(dst), from(src, levels)),
            Instr::ArrayGet { dst, array: whole, .. } | Instr::GetField { dst, object: whole, .. } => {
                (Some(dst), from(whole, inner))
            }
            Instr::Const { dst, .. }
            | Instr::String { dst, .. }
            | Instr::GetStatic { dst, .. }
            | Instr::New { dst, .. }
            | Instr::NewArray { dst, .. }
            | Instr::Box { dst, .. } => (Some(dst), 0),
            _ => (None, 0),
        };
        let handlers = body.handlers.iter().filter(|handler| handler.range.contains(&pc));
        self.waiting.extend(handlers.map(|handler| (id, handler.target, held, levels)));
        for next in body.successors(pc) {
            self.waiting.extend(written.map(|register| (id, next, register, passed_on)));
            self.waiting.extend((written != Some(held)).then_some((id, next, held, levels)));
        }
    }

    /// If `code` ends by giving a value to a new lambda or local object, follows it into the methods that read it.
    fn capture(&mut self, code: &[Instr], levels: u8) {
        let (program, made) = (self.program, code.iter().rfind(|instr| !matches!(instr, Instr::SetField { .. })));
        let (Some(&Instr::New { class, .. }), Some(&Instr::SetField { slot, .. })) = (made, code.last()) else {
            return;
        };
        let is_inside = |method: &Method| {
            method.origin != Origin::Library && program.enclosing(method.class).any(|outer| outer == class)
        };
        for (id, method) in program.methods().filter(|(_, method)| program.class(class).is_local && is_inside(method)) {
            self.waiting.extend((1..).zip(&method.body.code).filter_map(|(next, instr)| match *instr {
                // The class itself reads it from `this`, and one inside it from an enclosing instance.
                Instr::GetField { dst, object, slot: read } if read == slot => {
                    ((object == 0) == (method.class == class)).then_some((id, next, dst, levels))
                }
                _ => None,
            }));
        }
    }

    /// Follows a value that the library may pass to a function, which is taken to be any in the program.
    fn call_back(&mut self, levels: u8) {
        let program = self.program;
        let own = program.classes().filter(|(_, class)| class.origin != Origin::Library);
        for (&inherited, &id) in own.flat_map(|(_, class)| &class.overrides) {
            let method = program.method(id);
            if program.is_function_type(program.method(inherited).class) && method.origin != Origin::Library {
                self.waiting.extend((1..=method.parameters.len() as Reg).map(|register| (id, 0, register, levels)));
            }
        }
    }

    /// How many levels of the result belong to the value that is passed at `position`.
    fn call(&mut self, id: MethodId, position: Reg, levels: u8, inner: u8) -> u8 {
        let (program, method) = (self.program, self.program.method(id));
        let own = program.classes().filter(|(_, class)| class.origin != Origin::Library);
        let versions = own.filter_map(|(_, class)| class.overrides.get(&id).copied()).chain([id]);
        let versions = versions.filter(|&version| program.method(version).origin != Origin::Library);
        self.waiting.extend(versions.map(|version| (version, 0, position, levels)));
        if method.origin != Origin::Library {
            return levels;
        }
        let class = program.class(method.class);
        match &method.name {
            // A stream or an optional counts as the values in it.
            name if class.package == "java.util.stream" || class.name == "Optional" => {
                self.call_back(levels);
                self.effects.escapes |= position > 0 || !method.has_this() || name == "collect";
                if is_among(GATHERS, name) { u8::MAX } else { levels }
            }
            name if is_among(VISITS, name) && position == 0 => {
                self.call_back(inner);
                inner
            }
            name if is_among(QUERIES, name) || program.is_fixed_class(method.class) => 0,
            name if is_among(PARTS, name) => inner,
            name if is_among(VIEWS, name) => levels,
            name if is_among(UPDATES, name) && method.has_this() && position == 0 => {
                self.effects.changes = true;
                inner
            }
            _ => {
                self.effects.changes |= is_changed_by(method, position);
                self.effects.escapes = true;
                if position == 0 { levels } else { 0 }
            }
        }
    }
}

fn is_changed_by(method: &Method, position: Reg) -> bool {
    match method.name.as_str() {
        _ if method.has_this() => position == 0,
        "arraycopy" => position == 2,
        name => position == 0 && is_among(CHANGES, name),
    }
}
