//! Which classes and methods are tested when the user names none: those that a caller of the file would use.

use partwise_java::{ClassId, ClassKind, MethodId, MethodKind, Origin, Primitive, Program, Type, Visibility};
use partwise_solver::construction::can_be_named;

/// What the user asked for. An empty list of classes or methods leaves the choice open.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    pub classes: Vec<ClassId>,
    /// Constructors are always used.
    pub methods: Vec<MethodId>,
    pub contracts: Vec<MethodId>,
    pub filters: Vec<MethodId>,
}

impl Choice {
    /// Adds the [`invariants`] to the contracts.
    pub fn with_invariants(mut self, program: &Program) -> Choice {
        let new: Vec<_> = invariants(program).filter(|method| !self.contracts.contains(method)).collect();
        self.contracts.extend(new);
        self
    }

    /// The methods of a class that sequences may call, whether chosen or not.
    pub fn offered(&self, program: &Program, class: ClassId) -> Vec<MethodId> {
        let mut methods = callable_methods(program, class);
        methods.retain(|method| !self.contracts.contains(method) && !self.filters.contains(method));
        methods
    }

    /// The classes named; or those of the methods named; or all but exceptions and the parts that other classes keep to
    /// themselves, such as a list's nodes.
    pub fn resolved_classes(&self, program: &Program) -> Vec<ClassId> {
        if !self.classes.is_empty() {
            return self.classes.clone();
        }
        let mut all = testable_classes(program);
        if !self.methods.is_empty() {
            all.retain(|&class| {
                self.methods.iter().any(|&method| program.is_subclass(class, program.method(method).class))
            });
            return all;
        }
        let is_part = |id: ClassId| {
            let class = program.class(id);
            let holds_it = |&other: &ClassId| {
                other != id
                    && program.class(other).fields.iter().any(|field| !field.is_static && mentions(&field.ty, id))
            };
            class.visibility != Visibility::Public && all.iter().any(holds_it)
        };
        let mut chosen: Vec<_> = all.iter().copied().filter(|&class| !is_part(class)).collect();
        loop {
            let signatures = chosen.iter().flat_map(|&class| self.offered(program, class)).map(|id| program.method(id));
            let types: Vec<_> =
                signatures.flat_map(|each| each.parameters.iter().map(|p| &p.ty).chain([&each.result])).collect();
            let is_exposed = |&class: &ClassId| !chosen.contains(&class) && types.iter().any(|ty| mentions(ty, class));
            match all.iter().copied().find(is_exposed) {
                Some(class) => chosen.push(class),
                None if chosen.is_empty() => return all,
                None => return all.into_iter().filter(|class| chosen.contains(class)).collect(),
            }
        }
    }
}

pub fn mentions(ty: &Type, class: ClassId) -> bool {
    match ty {
        Type::Class(own, arguments) => *own == class || arguments.iter().any(|argument| mentions(argument, class)),
        Type::Array(inner) | Type::Extends(inner) | Type::Super(inner) => mentions(inner, class),
        _ => false,
    }
}

/// The classes of the source that a test can name, without exceptions.
pub fn testable_classes(program: &Program) -> Vec<ClassId> {
    let is_testable = |id| can_be_named(program, id) && !program.is_subclass(id, ClassId::THROWABLE);
    program
        .classes()
        .filter(|&(id, class)| class.origin == Origin::Source && is_testable(id))
        .map(|(id, _)| id)
        .collect()
}

/// The constructors and methods that a class offers its users. Where it marks some `public`, the others are taken for
/// its own helpers; an override does not count, since Java makes it be public.
pub fn callable_methods(program: &Program, id: ClassId) -> Vec<MethodId> {
    let class = program.class(id);
    let is_concrete =
        matches!(class.kind, ClassKind::Class | ClassKind::Record) && !class.is_abstract && class.outer_slot.is_none();
    let is_callable = |&method: &MethodId| {
        let method = program.method(method);
        let in_kind = match method.kind {
            MethodKind::Constructor => is_concrete,
            MethodKind::Instance => {
                !(method.name == "equals" && matches!(&method.parameters[..], [other] if other.ty == Type::OBJECT))
            }
            MethodKind::Static => method.name != "main" && method.origin == Origin::Source,
            MethodKind::InstanceInitializer | MethodKind::StaticInitializer => false,
        };
        in_kind && method.visibility != Visibility::Private && !method.name.contains('$')
    };
    let mut methods: Vec<_> = class.methods.iter().copied().filter(is_callable).collect();
    let is_public = |method: MethodId| program.method(method).visibility == Visibility::Public;
    let is_constructor = |method: MethodId| program.method(method).kind == MethodKind::Constructor;
    let marks = |constructors: bool| {
        let is_marked = |&method: &MethodId| {
            is_public(method)
                && program.method(method).origin == Origin::Source
                && !class.overrides.values().any(|&overriding| overriding == method)
        };
        methods.iter().filter(|&&method| is_constructor(method) == constructors).any(is_marked)
    };
    let (marks_constructors, marks_methods) = (marks(true), marks(false));
    methods.retain(|&method| {
        is_public(method) || !if is_constructor(method) { marks_constructors } else { marks_methods }
    });
    methods
}

/// Whether a method can be a contract or a filter: it gives a boolean for one to `most` objects of the source's
/// classes, of which `this` is one.
pub fn is_predicate(program: &Program, id: MethodId, most: usize) -> bool {
    let method = program.method(id);
    let is_object = |ty: &Type| ty.class().is_some_and(|class| program.class(class).origin == Origin::Source);
    matches!(method.kind, MethodKind::Static | MethodKind::Instance)
        && method.result.unboxed() == Some(Primitive::Boolean)
        && method.visibility != Visibility::Private
        && can_be_named(program, method.class)
        && (1..=most).contains(&(method.parameters.len() + usize::from(method.has_this())))
        && method.parameters.iter().all(|parameter| is_object(&parameter.ty))
}

/// The classes of the objects that a contract or a filter is about.
pub fn about(program: &Program, id: MethodId) -> Vec<ClassId> {
    let method = program.method(id);
    let parameters = method.parameters.iter().filter_map(|parameter| parameter.ty.class());
    method.has_this().then_some(method.class).into_iter().chain(parameters).collect()
}

/// The methods that are contracts without being chosen: those about one object, or about static fields, that are named
/// like a check of an invariant, as `repOk`, `checkRep` and `invariantHolds` are. They may be private, and may throw
/// in place of answering.
pub fn invariants(program: &Program) -> impl Iterator<Item = MethodId> {
    program.functions().filter(|&id| {
        let method = program.method(id);
        let is_about_one = match &method.parameters[..] {
            [] => matches!(method.kind, MethodKind::Instance | MethodKind::Static),
            [only] => method.kind == MethodKind::Static && only.ty.class() == Some(method.class),
            _ => false,
        };
        is_about_one
            && (method.result == Type::Void || method.result.unboxed() == Some(Primitive::Boolean))
            && can_be_named(program, method.class)
            && names_invariant(&method.name, method.visibility == Visibility::Private)
    })
}

/// `isWellFormed` counts only if it is private, since a public one may be an ordinary query.
fn names_invariant(name: &str, is_private: bool) -> bool {
    let (whole, mut has_more) = (name.replace('_', "").to_lowercase(), true);
    let mut core = whole.as_str();
    while has_more {
        let before = ["check", "assert", "verify", "validate", "ensure", "satisfies", "is", "has", "valid", "class"];
        let rest = before.iter().find_map(|word| core.strip_prefix(word));
        let rest = rest.or_else(|| {
            ["okay", "ok", "holds", "hold", "valid", "check"].iter().find_map(|word| core.strip_suffix(word))
        });
        (core, has_more) = (rest.unwrap_or(core), rest.is_some());
    }
    match core.trim_end_matches('s') {
        "invariant" | "repinvariant" | "representationinvariant" => true,
        "rep" | "inv" | "repinv" | "representation" => core != whole,
        core => core == "wellformed" && is_private,
    }
}
