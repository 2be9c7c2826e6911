//! The ways in which a test can build an object: the calls that make one, and the steps that then change it. The
//! solver, the search and random testing all take them from here.

use crate::fields::{assigners, effects_on, users};
use crate::statics;
use partwise_java::ir::{Instr, Pc, Reg};
use partwise_java::{
    ClassId, ClassKind, Datum, Field, Member, Method, MethodId, MethodKind, Origin, Primitive, Program, Shape, Type,
    Visibility,
};

/// A constructor or a static method that gives an object.
pub struct Maker {
    pub method: MethodId,
    /// The object's own class, with the type arguments that it then has.
    pub made: Type,
    pub arguments: Vec<Type>,
}

/// A method that may change an object, or a field that may be assigned.
pub struct Changer {
    pub member: Member,
    pub arguments: Vec<Type>,
}

fn input_types(program: &Program, types: Vec<Type>) -> Vec<Type> {
    types.iter().map(|ty| program.input_type(ty)).collect()
}

/// The ways to make an object of a type, or of one of its subclasses in the source.
pub fn makers(program: &Program, ty: &Type) -> Vec<Maker> {
    let of_source = subtypes(program, ty)
        .into_iter()
        .flat_map(|(class, made)| ways_to_make(program, class).into_iter().map(move |method| (method, made.clone())));
    let of_library = ty.class().and_then(|class| library_maker(program, class)).map(|method| (method, ty.clone()));
    let maker = |(method, made): (MethodId, Type)| {
        let arguments = match (&made, program.method(method).origin) {
            (Type::Class(_, content), Origin::Library) if !content.is_empty() => content.clone(),
            _ => input_types(program, program.parameter_types(method, &made)),
        };
        Maker { method, made, arguments }
    };
    of_library.into_iter().chain(of_source).map(maker).collect()
}

/// The constants of the enums that are of this type.
pub fn constants(program: &Program, ty: &Type) -> Vec<Datum> {
    let own = ty.class().filter(|&class| program.class(class).origin == Origin::Library);
    let classes = own.into_iter().chain(subtypes(program, ty).into_iter().map(|(class, _)| class));
    let each = |class| (0..program.class(class).constants.len() as u32).map(move |ordinal| Datum::Enum(class, ordinal));
    classes.flat_map(each).collect()
}

/// The maker of a library class whose objects are made from one value, as `new Random(seed)` is.
fn library_maker(program: &Program, class: ClassId) -> Option<MethodId> {
    let from = |ty: &Type| program.constructors(class).into_iter().find(|&id| program.takes_only(id, ty));
    match program.class(class).binary_name.as_str() {
        "java.util.Random" => from(&Type::Primitive(Primitive::Long)),
        "java.util.Optional" => program.method_named(class, "ofNullable"),
        _ => program.text_constructor(class),
    }
}

/// For `BigInteger` and `BigDecimal`: the constructor that takes the digits, and whether they may have a point.
pub fn big_number(program: &Program, class: ClassId) -> Option<(MethodId, bool)> {
    let is_decimal = match program.class(class).binary_name.as_str() {
        "java.math.BigDecimal" => true,
        "java.math.BigInteger" => false,
        _ => return None,
    };
    Some((program.text_constructor(class)?, is_decimal))
}

/// The ways to change an object of exactly the type `made`.
pub fn changers(program: &Program, made: &Type, is_receiver: bool) -> Vec<Changer> {
    let Some(class) = made.class() else { return Vec::new() };
    let is_changing = |&id: &MethodId| {
        let method = program.method(id);
        method.visibility != Visibility::Private
            && program.problems_from(id).is_empty()
            && program.effects(id, 0).changes
    };
    let methods = instance_methods(program, class).filter(is_changing).map(Member::Method);
    let fields =
        instance_fields(program, class).filter(|&(owner, _, field)| is_assignable(program, owner, field, is_receiver));
    let members = methods.chain(fields.map(|(owner, at, _)| Member::Field(owner, at)));
    let changer = |member| Changer { member, arguments: input_types(program, program.member_types(member, made)) };
    members.map(changer).collect()
}

/// The methods of the source that run on an object of this class.
pub fn instance_methods(program: &Program, class: ClassId) -> impl Iterator<Item = MethodId> {
    let all = program.class(class).ancestors.iter().flat_map(|&owner| &program.class(owner).methods).copied();
    all.filter(move |&id| {
        let method = program.method(id);
        let is_written = matches!(method.origin, Origin::Source | Origin::Generated) && !method.is_abstract;
        is_written && method.kind == MethodKind::Instance && program.dispatch(class, id) == id
    })
}

/// The instance fields that the source declares, each with its class and its position there.
pub fn instance_fields(program: &Program, class: ClassId) -> impl Iterator<Item = (ClassId, usize, &Field)> {
    let owners = program.class(class).ancestors.iter().filter(|&&owner| program.class(owner).origin != Origin::Library);
    let all =
        owners.flat_map(|&owner| program.class(owner).fields.iter().enumerate().map(move |(at, f)| (owner, at, f)));
    all.filter(|(.., field)| !field.is_static && field.problem.is_none())
}

/// Whether a test may assign this field. It must be neither final nor private. On the object under test (the receiver),
/// a field that the object's own methods change is left to those methods, unless it links to another object of its
/// class: trees and graphs are built by assigning such links.
pub fn is_assignable(program: &Program, owner: ClassId, field: &Field, is_receiver: bool) -> bool {
    let is_link = matches!(program.shape(&field.ty), Shape::Object(class) if program.is_subclass(owner, class));
    let is_looked_after = || {
        let changes_inside = field.ty.is_reference()
            && instance_methods(program, owner).any(|id| {
                let mut uses = program.method(id).field_uses.iter();
                uses.any(|used| (used.owner, used.slot) == (owner, field.slot)) && program.effects(id, 0).changes
            });
        changes_inside || assigners(program, owner, field).any(|method| method.class == owner && method.has_this())
    };
    !field.is_final && field.visibility != Visibility::Private && (!is_receiver || is_link || !is_looked_after())
}

/// Whether the array or collection in a field is known to its object alone: it is only ever given a new one, and no
/// code hands it out.
pub(crate) fn is_owned(program: &Program, owner: ClassId, field: &Field, is_receiver: bool) -> bool {
    let is_hidden =
        field.visibility == Visibility::Private || is_receiver && !is_assignable(program, owner, field, true);
    let is_container =
        matches!(program.shape(&field.ty), Shape::Array(_) | Shape::List(_) | Shape::Set(_) | Shape::Map(..));
    is_hidden && is_container && users(program, owner, field).all(|(id, method)| {
        let is_given_another = |(pc, instr): (usize, &Instr)| {
            matches!(*instr, Instr::SetField { slot, src, .. } if u32::from(slot) == field.slot && !is_new(program, method, pc, src))
        };
        effects_on(program, id, field, 1).all(|effects| !effects.escapes) && !method.body.code.iter().enumerate().any(is_given_another)
    })
}

/// Whether the temporary `register` holds, at `pc`, an array or a collection of the library that has just been made.
fn is_new(program: &Program, method: &Method, pc: usize, register: Reg) -> bool {
    let body = &method.body;
    let Some(last) = body.code[..pc].iter().rposition(|instr| !matches!(instr, Instr::CheckCast { .. })) else {
        return false;
    };
    // Another way to the instruction could bring another value.
    let is_joined = (0..body.code.len())
        .filter(|from| !(last..pc).contains(from))
        .any(|from| body.successors(from as Pc).iter().any(|&to| (last + 1..=pc).contains(&(to as usize))));
    body.locals.iter().all(|local| local.register != register)
        && !is_joined
        && match body.code[last] {
            Instr::Move { dst, src } => dst == register && is_new(program, method, last, src),
            Instr::NewArray { dst, .. } => dst == register,
            Instr::Call { method, args, dst } => match program.method(method) {
                called if called.origin != Origin::Library => false,
                called if called.kind == MethodKind::Constructor => body.args(args)[0] == register,
                called => dst == Some(register) && matches!(called.name.as_str(), "copyOf" | "clone"),
            },
            _ => false,
        }
}

/// Whether it extends a class of the library that has fields, as `ArrayList` does.
pub(crate) fn inherits_state(program: &Program, class: ClassId) -> bool {
    let mut ancestors = program.class(class).ancestors.iter().map(|&each| program.class(each));
    ancestors.any(|each| each.origin == Origin::Library && !each.slots.is_empty())
}

/// All constructors, the private ones too.
fn constructors(program: &Program, class: ClassId) -> impl Iterator<Item = MethodId> {
    program.class(class).methods.iter().copied().filter(|&id| program.method(id).kind == MethodKind::Constructor)
}

/// Whether a new object may depend on earlier calls, as one does that takes the next number of a static counter.
pub(crate) fn starts_from_statics(program: &Program, class: ClassId) -> bool {
    constructors(program, class).any(|constructor| statics::reads_static_state(program, constructor))
}

/// Whether it may matter which object of a class a method is called on. If not, a test need not say: all its objects
/// come from one constructor without parameters, start out alike, and stay so.
pub fn has_state(program: &Program, class: ClassId) -> bool {
    let (declared, made) = (program.class(class), makers(program, &program.input_type(&program.own_type(class))));
    let can_change = |&(owner, field): &(ClassId, &Field)| {
        is_assignable(program, owner, field, true)
            || assigners(program, owner, field).next().is_some()
            || statics::is_changed_inside(program, owner, field)
    };
    let takes_values = |id: MethodId| !program.method(id).parameters.is_empty();
    let fields = instance_fields(program, class).map(|(owner, _, field)| (owner, field));
    let read: Vec<_> = fields.filter(|(owner, field)| users(program, *owner, field).next().is_some()).collect();
    declared.kind == ClassKind::Enum
        || inherits_state(program, class)
        || made.iter().any(|maker| Some(maker.method) != program.default_constructor(class))
        || read.iter().any(can_change)
        || !read.is_empty()
            && (declared.outer_slot.is_some()
                || constructors(program, class).any(takes_values)
                || starts_from_statics(program, class))
}

/// Whether a test beside the source can write this class's name.
pub fn can_be_named(program: &Program, class: ClassId) -> bool {
    let class = program.class(class);
    !class.is_local
        && class.visibility != Visibility::Private
        && class.outer.is_none_or(|outer| can_be_named(program, outer))
}

/// The classes of the source whose objects are of type `ty`, each with the type arguments that make it so.
fn subtypes(program: &Program, ty: &Type) -> Vec<(ClassId, Type)> {
    let Type::Class(wanted, arguments) = ty else { return Vec::new() };
    let fitting = |id: ClassId| {
        let passed_on = Type::Class(id, arguments.clone());
        let takes_the_arguments = program.class(id).type_parameters.len() == arguments.len();
        let candidates =
            takes_the_arguments.then_some(passed_on).into_iter().chain([program.input_type(&program.own_type(id))]);
        candidates
            .into_iter()
            .find(|each| arguments.is_empty() || program.as_ancestor(each, *wanted).as_ref() == Some(ty))
    };
    program
        .classes()
        .filter(|(id, class)| class.origin == Origin::Source && !class.is_local && program.is_subclass(*id, *wanted))
        .filter_map(|(id, _)| Some((id, fitting(id)?)))
        .collect()
}

/// The constructors that a test can call, or else the static factories. Copying makes nothing new and is left out.
fn ways_to_make(program: &Program, id: ClassId) -> Vec<MethodId> {
    let class = program.class(id);
    if class.kind == ClassKind::Enum || !class.problems.is_empty() {
        return Vec::new();
    }
    let of_kind = |kind: MethodKind| -> Vec<MethodId> {
        let makes_one = |&method: &MethodId| {
            let method = program.method(method);
            method.kind == kind
                && method.visibility != Visibility::Private
                && method.problems.is_empty()
                && (kind == MethodKind::Constructor || method.result.class() == Some(id))
        };
        class.methods.iter().copied().filter(makes_one).collect()
    };
    let is_concrete = !class.is_abstract && class.kind != ClassKind::Interface && class.outer_slot.is_none();
    let mut ways = if is_concrete { of_kind(MethodKind::Constructor) } else { Vec::new() };
    if ways.is_empty() {
        ways = of_kind(MethodKind::Static);
    }
    let copies = |&way: &MethodId| {
        let method = program.method(way);
        matches!(&method.parameters[..], [only] if only.ty.class() == Some(id))
            && !(method.has_this() && program.effects_from(way, 0, 1, 1).escapes)
    };
    if !ways.iter().all(copies) {
        ways.retain(|method| !copies(method));
    }
    ways.iter().copied().filter(|&way| !ways.iter().any(|&other| hides(program, other, way))).collect()
}

/// Whether Java takes a call of `method`, with its arguments written out, for one of the narrower overload `other`.
fn hides(program: &Program, other: MethodId, method: MethodId) -> bool {
    let (other, method) = (program.method(other), program.method(method));
    let erased = |method: &Method| Vec::from_iter(method.parameters.iter().map(|each| program.erasure(&each.ty)));
    let (narrow, wide) = (erased(other), erased(method));
    let takes_its_values = |(narrow, wide): (&Type, &Type)| {
        narrow == wide
            || narrow.class().zip(wide.class()).is_some_and(|(narrow, wide)| program.is_subclass(narrow, wide))
                && match (program.shape(narrow), program.shape(wide)) {
                    (Shape::List(_), Shape::List(_)) | (Shape::Set(_), Shape::Set(_)) => true,
                    (Shape::Map(..), Shape::Map(..)) | (Shape::Object(_), Shape::Object(_)) => true,
                    (narrow, wide) => narrow == wide,
                }
    };
    other.name == method.name
        && narrow.len() == wide.len()
        && narrow != wide
        && narrow.iter().zip(&wide).all(takes_its_values)
}
