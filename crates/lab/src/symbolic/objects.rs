//! Inputs that are made by running code: objects of the user's classes, and collections such as `LinkedList`.

use super::{
    flow::Flow,
    inputs::{Builder, Form, Input, Position},
    value::{Target, Value},
};
use crate::logic::Bool;
use partwise_java::{ClassId, ClassKind, Field, MethodId, MethodKind, Origin, Shape, Type, Visibility, ir::Instr};

/// Objects are modelled this many levels deep, if there is room.
const DEEPEST: u32 = 6;
/// An object takes this much of the room for variables, since every run pays for it many times over.
const OBJECT_COST: u32 = 2;
const LEAST_ROOM: u32 = 4;
const MOST_CONSTRUCTORS: usize = 8;

impl Builder<'_> {
    /// Runs code that makes an input. The value is unknown where it is cut; where it throws there is no such input.
    fn made(&mut self, position: Position, make: impl FnOnce(&mut Self, &mut Flow) -> Option<Value>) -> (Value, Bool) {
        self.executor.publish(&mut self.flow);
        let mut flow = Flow::default();
        let value = make(self, &mut flow);
        let made = if value.is_some() { self.executor.guard(flow.path) } else { Bool::FALSE };
        let cut = std::mem::replace(&mut self.executor.cut, Bool::FALSE);
        self.executor.raised.clear();
        self.executor.publish(&mut flow);
        let exists = self.executor.terms.or(made, cut);
        let (valid, buildable) = (self.imply(position, exists), self.imply(position, made));
        self.facts.valid.push(valid);
        self.facts.buildable.push(buildable);
        (self.executor.merge(cut, &Value::to(Target::Unknown), &value.unwrap_or(Value::to(Target::Unknown))), made)
    }

    /// The value of an expression that has no parameters.
    pub fn evaluated(&mut self, expression: MethodId, position: Position) -> Value {
        self.executor.shared.has_objects = true;
        let (value, made) = self.made(position, |this, flow| this.executor.execute(flow, expression, &[]));
        match self.executor.program.method(expression).result.primitive() {
            Some(primitive) if made != Bool::TRUE => self.primitive(primitive).1,
            _ => value,
        }
    }

    /// A collection of a class that an input is not simply laid out as: it is made empty and filled.
    pub fn filled(&mut self, ty: &Type, form: Form, types: &[Type], position: Position) -> (Input, Value) {
        let program = self.executor.program;
        let candidates = ty
            .class()
            .into_iter()
            .chain(["LinkedList", "TreeSet", "TreeMap"].into_iter().filter_map(|name| program.library_class(name)));
        let mut concrete =
            candidates.filter(|&class| ty.class().is_some_and(|declared| program.is_subclass(class, declared)));
        let constructor = concrete.find_map(|class| {
            program
                .constructors(class)
                .into_iter()
                .find(|&id| !program.class(class).is_abstract && program.method(id).parameters.is_empty())
        });
        let (owner, name) = if form == Form::Map { (ClassId::MAP, "put") } else { (ClassId::COLLECTION, "add") };
        let Some((constructor, add)) = constructor.zip(self.executor.method_named(owner, name, types.len())) else {
            return self.missing(position);
        };
        self.executor.shared.has_objects = true;
        let (input, length, columns) = self.items(form, types, Position { room: position.room.min(48), ..position });
        let (value, _) = self.made(position, |this, flow| {
            let executor = &mut this.executor;
            let fits = executor.terms.at_most(length, columns[0].len() as i128);
            executor.follow_only(flow, fits)?;
            let collection = executor.construct(flow, constructor, &[])?;
            for index in 0..columns[0].len() {
                let exists = executor.terms.at_least(length, index as i128 + 1);
                let item = columns.iter().map(|column| column[index].clone());
                let arguments: Vec<_> = [Value::to(collection.clone())].into_iter().chain(item).collect();
                executor.only_if(flow, exists, Value::Unset, |executor, flow| {
                    executor.call_virtual(flow, add, &arguments)
                })?;
            }
            Some(Value::to(collection))
        });
        (input, value)
    }

    /// An object of `class` or of a subclass in the source, by any constructor.
    pub fn object(&mut self, ty: &Type, class: ClassId, position: Position) -> (Input, Value) {
        let program = self.executor.program;
        self.executor.shared.has_objects = true;
        if position.depth >= DEEPEST || position.room < LEAST_ROOM {
            self.facts.within.push(!position.active);
            self.facts.size = self.facts.size.min(position.depth);
            return self.missing(position);
        }
        let kinds = program
            .classes()
            .filter(|&(id, kind)| kind.origin == Origin::Source && !kind.is_abstract && program.is_subclass(id, class));
        let (mut constructors, mut has_others) = (Vec::new(), false);
        for (id, kind) in kinds.filter(|(_, kind)| kind.kind != ClassKind::Interface) {
            let own = program.constructors(id);
            let declared =
                kind.methods.iter().filter(|&&method| program.method(method).kind == MethodKind::Constructor);
            has_others |= own.len() < declared.count() || own.is_empty();
            constructors.extend(own.into_iter().take(if kind.kind == ClassKind::Record { 1 } else { usize::MAX }));
        }
        constructors.sort_by_key(|&constructor| program.method(constructor).parameters.len());
        has_others |= constructors.is_empty() || constructors.len() > MOST_CONSTRUCTORS;
        constructors.truncate(MOST_CONSTRUCTORS);
        let mut general = Vec::new();
        let room = position.room / OBJECT_COST;
        let (input, value) =
            self.one_of(constructors.len() + usize::from(has_others), position, &mut |this, index, position| {
                let Some(&constructor) = constructors.get(index) else { return this.missing(position) };
                let (input, value, is_general) = this.constructed(ty, constructor, Position { room, ..position });
                general.extend(is_general.then_some(program.method(constructor).class));
                (input, value)
            });
        for (when, target) in value.targets() {
            if !general.contains(&self.executor.class_of(&self.flow.heap, target)) {
                let position = self.narrow(position, *when);
                self.allow_later_changes(target, position);
            }
        }
        (input, value)
    }

    /// The flag says that this constructor alone can put the object in every state.
    fn constructed(&mut self, owner: &Type, constructor: MethodId, position: Position) -> (Input, Value, bool) {
        let program = self.executor.program;
        let types: Vec<_> =
            program.parameter_types(constructor, owner).iter().map(|ty| program.input_type(ty)).collect();
        let sharing = types.iter().filter(|ty| matches!(program.shape(ty), Shape::Object(_))).count().max(1) as u32;
        let inner = Position { room: position.room / sharing, depth: position.depth + 1, ..position };
        let (inputs, mut arguments): (Vec<_>, Vec<_>) = types.iter().map(|ty| self.any(ty, inner)).unzip();
        let (value, made) =
            self.made(position, |this, flow| this.executor.construct(flow, constructor, &arguments).map(Value::to));
        let object = value.targets().iter().find_map(|(_, target)| match target {
            Target::Object(id) => self.executor.object(&self.flow.heap, *id),
            _ => None,
        });
        let is_general = object.is_some_and(|object| {
            self.changeable_fields(object.class).iter().all(|field| {
                let source = arguments.iter().position(|argument| *argument == object.cells[field.slot as usize]);
                made == Bool::TRUE && source.map(|at| arguments.swap_remove(at)).is_some()
            })
        });
        (Input::Call(constructor, inputs), value, is_general)
    }

    /// The fields that may be, or may hold something that is, changed after construction.
    fn changeable_fields(&self, class: ClassId) -> Vec<Field> {
        let program = self.executor.program;
        let is_assigned = |field: &Field| {
            let later = program.methods().filter(|(_, method)| {
                method.origin == Origin::Source && matches!(method.kind, MethodKind::Static | MethodKind::Instance)
            });
            let mut code = later.flat_map(|(_, method)| &method.body.code);
            code.any(|instr| matches!(instr, Instr::SetField { slot, .. } if u32::from(*slot) == field.slot))
        };
        let is_fixed = |field: &Field| {
            let keeps_value = field.is_final || (field.visibility == Visibility::Private && !is_assigned(field));
            let is_value = matches!(
                program.shape(&field.ty),
                Shape::Primitive(_) | Shape::Boxed(_) | Shape::String | Shape::Enum(_)
            );
            keeps_value && (is_value || program.class(class).kind == ClassKind::Record)
        };
        let fields = program.class(class).ancestors.iter().flat_map(|&ancestor| &program.class(ancestor).fields);
        fields.filter(|field| !field.is_static && !is_fixed(field)).cloned().collect()
    }

    /// An object that a caller passes may have been changed since it was made. No witness is such an object, but a
    /// proof must hold for it.
    fn allow_later_changes(&mut self, target: &Target, position: Position) {
        let fields = self.changeable_fields(self.executor.class_of(&self.flow.heap, target));
        if fields.is_empty() || !matches!(target, Target::Object(_)) {
            return;
        }
        let (changed, object) = (self.executor.terms.flag(), Value::to(target.clone()));
        let fresh = self.imply(position, !changed);
        self.facts.buildable.push(fresh);
        for field in fields {
            let anything = match field.ty.primitive() {
                Some(primitive) => self.primitive(primitive).1,
                None => Value::pointing(self.executor.terms.flag(), Target::Unknown),
            };
            let original = self.executor.field(&mut self.flow, &object, field.slot as usize).unwrap_or(Value::Unset);
            let either = self.executor.merge(changed, &anything, &original);
            self.executor.set_field(&mut self.flow, &object, field.slot as usize, &either);
        }
    }
}
