//! *Unusual* inputs: a caller may pass an unmodifiable list, a `String[]` for an `Object[]`, or one object in two
//! places, and may have changed static fields before.
//!
//! The solver gives no such input. The runs of such an input are cut wherever the code could behave differently for it,
//! so that no proof overlooks it: at a question about the class; at what only the usual class allows, if a handler
//! waits for the exception; at a write to what may be shared; and at a read of such a field.

use super::Executor;
use crate::logic::Bool;
use crate::symbolic::state::State;
use crate::symbolic::value::{Target, Value};
use partwise_java::ir::Kind;
use partwise_java::{ClassId, Method, Origin, Primitive};

/// How the names of the methods that change a collection start.
const CHANGES: [&str; 7] = ["add", "set", "remove", "retain", "clear", "put", "sort"];

impl Executor<'_> {
    /// The declared classes of the inputs that a reference may point to.
    fn declared(&self, reference: &Value) -> impl Iterator<Item = ClassId> {
        reference.targets().iter().filter_map(|(_, target)| match target {
            Target::Object(id) => self.shared.declared.get(id).copied(),
            _ => None,
        })
    }

    pub(super) fn is_unusual(&self) -> Bool {
        self.shared.is_unusual.unwrap_or(Bool::FALSE)
    }

    pub(super) fn cut_unusual(&mut self, state: &mut State, when: Bool) -> Option<()> {
        let differs = self.terms.and(when, self.is_unusual());
        self.follow_only(state, !differs)
    }

    /// What a static field holds that earlier calls may have changed. A counter may be any number, at each read.
    pub(super) fn after_earlier_calls(&mut self, state: &mut State, slot: u32, usual: Value) -> Option<Value> {
        if self.program.statics()[slot as usize] != Kind::Int || !self.shared.is_unbounded {
            return self.cut_unusual(state, Bool::TRUE).map(|()| usual);
        }
        let any = self.any_primitive(Primitive::Int);
        Some(self.merge(self.is_unusual(), &any, &usual))
    }

    fn is_refusal_caught(&self) -> bool {
        let program = self.program;
        let callers = self.calls.iter().map(|call| program.method(call.0));
        let own = callers.filter(|method| method.origin != Origin::Library);
        own.flat_map(|method| &method.body.handlers).any(|handler| {
            let unsupported = program.library_class("UnsupportedOperationException");
            let mut refusals = [ClassId::NULL_POINTER, ClassId::ARRAY_STORE].into_iter().chain(unsupported);
            refusals.any(|refusal| program.is_subclass(refusal, handler.class))
        })
    }

    pub(super) fn cut_unusual_cast(&mut self, state: &mut State, reference: &Value, class: ClassId) -> Option<()> {
        let is_open = self.declared(reference).any(|declared| !self.program.is_subclass(declared, class));
        self.cut_unusual(state, (is_open && !self.is_in_library()).into())
    }

    pub(super) fn cut_unusual_store(&mut self, state: &mut State, array: &Value) -> Option<()> {
        let is_open = self.declared(array).next().is_some() && self.is_refusal_caught();
        self.cut_unusual(state, is_open.into())
    }

    /// Some collections refuse any change, and some refuse null.
    pub(super) fn cut_unusual_call(&mut self, state: &mut State, method: &Method, arguments: &[Value]) -> Option<()> {
        if !method.has_this() || self.declared(&arguments[0]).next().is_none() || !self.is_refusal_caught() {
            return Some(());
        }
        let references = arguments[1..].iter().filter(|argument| matches!(argument, Value::Reference(_)));
        let mut reasons: Vec<_> = references.map(|argument| argument.is_null(self.terms)).collect();
        reasons.push(CHANGES.iter().any(|start| method.name.starts_with(start)).into());
        let may_refuse = self.terms.any(reasons);
        self.cut_unusual(state, may_refuse)
    }
}
