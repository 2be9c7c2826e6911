//! What a method can come to call.

use crate::ir::{Instr, Native};
use crate::{MethodId, Origin, Program, Type};
use rustc_hash::FxHashSet;

impl Program {
    /// The method, and after it all the methods outside the library that it calls, directly or not. A call of an
    /// overridable method counts for its overriders in the classes whose objects may exist.
    pub fn reachable(&self, root: MethodId) -> Vec<MethodId> {
        let method = self.method(root);
        let mut found = vec![root];
        let mut seen: FxHashSet<_> = found.iter().copied().collect();
        let own_class = (method.origin != Origin::Snippet).then_some(method.class);
        let mut callees: Vec<_> = own_class.and_then(|class| self.class(class).initializer).into_iter().collect();
        let mut existing: Vec<_> = own_class.filter(|_| method.has_this()).into_iter().collect();
        if method.parameters.iter().any(|parameter| self.mentions_source(&parameter.ty)) || method.is_abstract {
            existing.extend(self.classes().filter(|(_, class)| class.origin != Origin::Library).map(|(id, _)| id));
        }
        let (mut overridable, mut next) = (Vec::new(), 0);
        while let Some(&caller) = found.get(next) {
            for instr in &self.method(caller).body.code {
                match *instr {
                    Instr::Call { method, .. } => callees.push(method),
                    Instr::Initialize { class } => callees.extend(self.class(class).initializer),
                    Instr::New { class, .. } if !existing.contains(&class) => {
                        existing.push(class);
                        // Often it is the library that calls a lambda.
                        callees.extend(self.class(class).methods.iter().filter(|_| self.class(class).is_lambda));
                        callees.extend(overridable.iter().map(|&method| self.dispatch(class, method)));
                    }
                    Instr::CallVirtual { method, .. } if !overridable.contains(&method) => {
                        overridable.push(method);
                        callees.push(method);
                        callees.extend(existing.iter().map(|&class| self.dispatch(class, method)));
                    }
                    _ => {}
                }
            }
            let is_new = |id: &MethodId| {
                self.method(*id).origin != Origin::Library && !self.method(*id).is_abstract && seen.insert(*id)
            };
            found.extend(callees.drain(..).filter(is_new));
            next += 1;
        }
        found
    }

    /// Whether a call may read the clock or unseeded randomness, also by way of the library.
    pub fn may_read_fixed(&self, root: MethodId) -> bool {
        let (mut waiting, mut seen) = (self.reachable(root), FxHashSet::default());
        while let Some(id) = waiting.pop() {
            for instr in self.method(id).body.code.iter().filter(|_| !seen.contains(&id)) {
                match *instr {
                    Instr::Native { native: Native::Fixed, .. } => return true,
                    Instr::Call { method, .. } | Instr::CallVirtual { method, .. } => waiting.push(method),
                    Instr::Initialize { class } => waiting.extend(self.class(class).initializer),
                    // The library may call them back.
                    Instr::New { class, .. } => waiting.extend(self.class(class).overrides.values()),
                    _ => {}
                }
            }
            seen.insert(id);
        }
        false
    }

    /// The methods that hold the bodies of the lambdas in a method's text, however deep.
    pub fn lambdas(&self, method: MethodId) -> Vec<MethodId> {
        let (mut found, mut next) = (vec![method], 0);
        while let Some(&outer) = found.get(next) {
            for instr in &self.method(outer).body.code {
                if let Instr::New { class, .. } = *instr
                    && let Some(&body) = self.class(class).methods.first().filter(|_| self.class(class).is_lambda)
                    && self.method(body).origin != Origin::Generated
                    && !found.contains(&body)
                {
                    found.push(body);
                }
            }
            next += 1;
        }
        found.split_off(1)
    }

    fn mentions_source(&self, ty: &Type) -> bool {
        match ty {
            Type::Class(class, arguments) => {
                self.class(*class).origin != Origin::Library || arguments.iter().any(|ty| self.mentions_source(ty))
            }
            Type::Array(inner) | Type::Extends(inner) | Type::Super(inner) => self.mentions_source(inner),
            Type::Variable(_) => self.mentions_source(&self.erasure(ty)),
            _ => false,
        }
    }
}
