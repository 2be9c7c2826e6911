//! Inputs that are made by running code: objects of the user's classes, and collections such as `LinkedList`.

use super::{
    Executor,
    flow::Flow,
    inputs::{Builder, Form, Input, Position},
    value::{Target, Value},
};
use crate::logic::Bool;
use partwise_java::{
    ClassId, ClassKind, Field, Member, MethodId, MethodKind, Origin, Primitive, Shape, Type, Visibility, ir::Instr,
};

/// Objects are modelled this many levels deep, if there is room.
const DEEPEST: u32 = 6;
/// An object takes this much of the room for variables, since every run pays for it many times over.
const OBJECT_COST: u32 = 2;
const LEAST_ROOM: u32 = 4;
const MOST_CONSTRUCTORS: usize = 8;
/// The most elements of a collection that is filled one by one, and of one that also keeps them in order.
const MOST_FILLED: u32 = 48;
const MOST_ORDERED: u32 = 3;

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
        let name = &program.class(program.method(constructor).class).name;
        let most = if name.starts_with("Tree") || name == "PriorityQueue" { MOST_ORDERED } else { MOST_FILLED };
        let room = if types.iter().all(|ty| ty.unboxed().is_some()) { most } else { MOST_FILLED.min(most * most) };
        let (input, length, columns) = self.items(form, types, Position { room: position.room.min(room), ..position });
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

    /// An object of the library that one value decides.
    fn of_library(&mut self, ty: &Type, class: ClassId, position: Position) -> Option<(Input, Value)> {
        let program = self.executor.program;
        let (name, content) = match (program.class(class).name.as_str(), ty) {
            ("Optional", Type::Class(_, content)) => ("ofNullable", content.first()?.clone()),
            ("BigInteger", _) => ("valueOf", Type::Primitive(Primitive::Long)),
            ("BigDecimal", _) => ("valueOf", Type::Primitive(Primitive::Double)),
            (name @ ("StringBuilder" | "StringBuffer"), _) => (name, Type::STRING),
            _ => return None,
        };
        let is_maker = |&id: &MethodId| {
            program.method(id).name == name && (name == "ofNullable" || program.takes_only(id, &content))
        };
        let maker = program.class(class).methods.iter().copied().find(is_maker)?;
        let (input, argument) = self.any(&content, position);
        let value = match (&input, program.method(maker).kind) {
            // Big numbers are not modelled, so this is only something for trying.
            (Input::Whole(..), _) => Value::to(Target::Unknown),
            (Input::Real(_, x), _) => {
                let is_finite = self.executor.terms.within(x.key, 1 - x.scale.top(), x.scale.top() - 1);
                self.facts.valid.extend([!x.nan, is_finite]);
                Value::to(Target::Unknown)
            }
            (_, MethodKind::Constructor) => {
                self.made(position, |this, flow| this.executor.construct(flow, maker, &[argument]).map(Value::to)).0
            }
            _ => {
                let make = |this: &mut Self, flow: &mut Flow| {
                    this.executor.initialize(flow, class)?;
                    this.executor.execute(flow, maker, &[argument])
                };
                self.made(position, make).0
            }
        };
        Some((Input::Call(maker, vec![input]), value))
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
        if program.class(class).origin == Origin::Library
            && let Some(made) = self.of_library(ty, class, position)
        {
            return made;
        }
        let kinds =
            program.classes().filter(|&(id, kind)| kind.origin == Origin::Source && program.is_subclass(id, class));
        let (mut constructors, mut has_others) = (Vec::new(), false);
        for (id, kind) in kinds {
            if kind.is_abstract {
                has_others |= self.has_stubs && !kind.is_sealed;
                continue;
            }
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
                let own = program.method(constructor).class;
                let is_last = constructors[index + 1..].iter().all(|&later| program.method(later).class != own);
                // The types of members are known only for the usual type arguments.
                let is_usual =
                    program.class(own).type_parameters.is_empty() || *ty == program.input_type(&program.own_type(own));
                let members =
                    if is_last && is_usual && !general.contains(&own) { program.members(own) } else { Vec::new() };
                let (input, value, is_general) =
                    this.constructed(ty, constructor, members, Position { room, ..position });
                general.extend(is_general.then_some(own));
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

    /// Those of `members` that the constructor takes no value for may be given one afterwards. The flag says that
    /// this can put the object in every state.
    fn constructed(
        &mut self,
        owner: &Type,
        constructor: MethodId,
        mut members: Vec<(Member, u32)>,
        position: Position,
    ) -> (Input, Value, bool) {
        let program = self.executor.program;
        let mut types: Vec<_> =
            program.parameter_types(constructor, owner).iter().map(|ty| program.input_type(ty)).collect();
        let inner = |types: &[Type]| {
            let sharing = types.iter().filter(|ty| matches!(program.shape(ty), Shape::Object(_))).count().max(1);
            Position { room: position.room / sharing as u32, depth: position.depth + 1, ..position }
        };
        let (inputs, mut arguments): (Vec<_>, Vec<_>) = types.iter().map(|ty| self.any(ty, inner(&types))).unzip();
        let (value, made) =
            self.made(position, |this, flow| this.executor.construct(flow, constructor, &arguments).map(Value::to));
        let input = Input::Call(constructor, inputs);
        let object = value.targets().iter().find_map(|(_, target)| match target {
            Target::Object(id) => self.executor.object(&self.flow.heap, *id),
            _ => None,
        });
        let Some(object) = object else { return (input, value, false) };
        let mut untouched = self.changeable_fields(object.class);
        let is_changeable = !untouched.is_empty();
        untouched.retain(|field| {
            let source = arguments.iter().position(|argument| *argument == object.cells[field.slot as usize]);
            source.map(|at| arguments.swap_remove(at)).is_none()
        });
        members.retain(|(_, slot)| untouched.iter().any(|field| field.slot == *slot));
        let is_assigned = |field: &Field| {
            members.iter().any(|(member, slot)| matches!(member, Member::Field(..)) && *slot == field.slot)
        };
        let is_general = !is_changeable || made == Bool::TRUE && untouched.iter().all(is_assigned);
        types.extend(members.iter().map(|&(member, _)| program.member_type(member)));
        let (input, value) = self.changed((input, value), &members, position, inner(&types));
        (input, value, is_general)
    }

    fn changed(
        &mut self,
        (made, mut object): (Input, Value),
        members: &[(Member, u32)],
        position: Position,
        inner: Position,
    ) -> (Input, Value) {
        let mut changes = Vec::new();
        for &(member, slot) in members {
            let is_given = self.executor.terms.flag();
            let inner = self.narrow(inner, is_given);
            let (input, value) = self.any(&self.executor.program.member_type(member), inner);
            let give = |executor: &mut Executor, flow: &mut Flow| match member {
                Member::Field(..) => executor.set_field(flow, &object, slot as usize, &value).map(|()| Value::Unset),
                Member::Setter(setter) => executor.call_virtual(flow, setter, &[object.clone(), value.clone()]),
            };
            let after = |this: &mut Self, flow: &mut Flow| {
                this.executor.only_if(flow, is_given, Value::Unset, give).map(|_| object.clone())
            };
            object = self.made(position, after).0;
            changes.push((is_given, member, input));
        }
        (if changes.is_empty() { made } else { Input::Changed(Box::new(made), changes) }, object)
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
