//! How a node of a recursive class gets its children after it is made: by `node.left = …`, `node.add(…)` or
//! `node.children().add(…)`. Each way is tried on a sample object, to see whether the child really stays.

use super::bounds::real;
use partwise_java::{Datum, Machine, Member, Primitive, Program, RunBudget, Shape, Step, Type, Visibility};
use partwise_solver::construction::{Maker, changers, instance_fields, instance_methods};

/// The most places of an array that are filled.
const MOST_PLACES: i32 = 128;

pub struct Link {
    pub member: Member,
    pub children: Children,
}

pub enum Children {
    /// One value of this type: a child, or a whole collection of them.
    Whole(Type),
    /// A step for each.
    Repeated,
    /// A step for each, with a key of this type.
    Keyed(Type),
    /// A step for each, with an index below this.
    Indexed(usize),
}

pub fn leads_up(name: &str) -> bool {
    ["parent", "prev"].iter().any(|word| name.to_lowercase().contains(word))
}

fn holds(outer: &Type, ty: &Type) -> bool {
    outer == ty
        || match outer {
            Type::Class(_, arguments) => arguments.iter().any(|argument| holds(argument, ty)),
            Type::Array(element) => holds(element, ty),
            _ => false,
        }
}

/// The ways in which what `maker` gives, one of `makers` for `ty`, gets the children that no maker takes. What leads
/// back to the parent is left out.
pub fn links(program: &Program, ty: &Type, makers: &[Maker], maker: &Maker) -> Vec<Link> {
    let Some(class) = maker.made.class() else { return Vec::new() };
    let name = |member| match member {
        Member::Field(class, at) | Member::InField(class, at) => &program.class(class).fields[at].name,
        Member::Method(id) | Member::InResult(id) => &program.method(id).name,
    };
    let types =
        |member| Vec::from_iter(program.member_types(member, &maker.made).iter().map(|ty| program.input_type(ty)));
    let fields = instance_fields(program, class)
        .filter(|&(owner, at, field)| !leads_up(&field.name) && holds(&types(Member::Field(owner, at))[0], ty));
    let fields: Vec<_> = fields.collect();
    let children_taken = |maker: &Maker| {
        let named = maker.arguments.iter().zip(&program.method(maker.method).parameters);
        named.filter(|(argument, parameter)| holds(argument, ty) && !leads_up(&parameter.name)).count()
    };
    if makers.iter().any(|maker| children_taken(maker) >= fields.len().max(1)) {
        return Vec::new();
    }
    let mut samples = None;
    let mut adds = |member, arguments: &[Type], index| {
        let (made, child) = samples.get_or_insert_with(|| {
            let leaf = |maker: &Maker| sample_of(program, maker, ty, &Datum::Null);
            let child = makers.iter().map(leaf).find(|leaf| size(program, leaf).is_some()).unwrap_or(Datum::Null);
            (sample_of(program, maker, ty, &child), child)
        });
        let mut arguments: Vec<_> = arguments.iter().map(|each| sample(program, each, ty, child)).collect();
        if let Some(index) = index {
            arguments[0] = Datum::int(index);
        }
        let changed = Datum::Changed(made.clone().into(), vec![Step { member, arguments, may_throw: false }]);
        size(program, &changed) > size(program, made)
    };
    let link = |member, arguments: &[Type]| match arguments {
        [only] if only == ty && !matches!(member, Member::Field(..)) && !name(member).starts_with("set") => {
            Some(Link { member, children: Children::Repeated })
        }
        [only] if holds(only, ty) => Some(Link { member, children: Children::Whole(only.clone()) }),
        [key, last] if last == ty && !holds(key, ty) => Some(Link { member, children: Children::Keyed(key.clone()) }),
        _ => None,
    };
    let is_field = |link: &Link| matches!(link.member, Member::Field(..));
    let is_kept = |member, arguments: &[Type]| match member {
        Member::Method(id) => program.effects_from(id, 0, arguments.len() as u16, 1).escapes,
        _ => true,
    };
    let (mut direct, mut others) = (Vec::new(), Vec::new());
    for changer in changers(program, &maker.made, false).into_iter().filter(|each| !leads_up(name(each.member))) {
        let (member, arguments) = (changer.member, &changer.arguments[..]);
        let is_direct = arguments == [ty.clone()];
        let is_sure = is_direct && children_taken(maker) == 0;
        let usable = link(member, arguments)
            .filter(|_| is_kept(member, arguments) && (is_sure || adds(member, arguments, None)));
        if is_direct { direct.extend(usable) } else { others.extend(usable) }
    }
    // A setter only repeats its field.
    if direct.iter().any(is_field) {
        direct.retain(is_field);
    }
    let open = fields.iter().filter(|(.., field)| field.visibility != Visibility::Private);
    let getters = instance_methods(program, class).filter(|&id| {
        let method = program.method(id);
        method.parameters.is_empty() && method.visibility != Visibility::Private && program.problems_from(id).is_empty()
    });
    let containers = open.map(|&(owner, at, _)| Member::InField(owner, at));
    let filled = containers.chain(getters.filter(|_| !fields.is_empty()).map(Member::InResult)).filter_map(|member| {
        let arguments = types(member);
        (arguments.last() == Some(ty) && !leads_up(name(member)) && adds(member, &arguments, None)).then_some(())?;
        let is_array = match member {
            Member::InField(class, at) => matches!(program.class(class).fields[at].ty, Type::Array(_)),
            _ => matches!(member, Member::InResult(id) if matches!(program.method(id).result, Type::Array(_))),
        };
        if !is_array {
            return link(member, &arguments);
        }
        let places = (0..MOST_PLACES).take_while(|&index| adds(member, &arguments, Some(index))).count();
        Some(Link { member, children: Children::Indexed(places) })
    });
    // One way for each field will do, and the class's own methods are preferred to assigning its fields.
    let (assigned, called): (Vec<_>, Vec<_>) = others.into_iter().partition(is_field);
    let missing = fields.len().saturating_sub(direct.len() + children_taken(maker));
    direct.extend(called.into_iter().chain(filled).chain(assigned).take(missing));
    direct
}

fn sample_of(program: &Program, maker: &Maker, ty: &Type, child: &Datum) -> Datum {
    Datum::Call(maker.method, maker.arguments.iter().map(|each| sample(program, each, ty, child)).collect())
}

/// A plain value of type `wanted`, with `child` wherever one of type `ty` fits.
fn sample(program: &Program, wanted: &Type, ty: &Type, child: &Datum) -> Datum {
    let items =
        |element: &Type| Vec::from_iter(Some(sample(program, element, ty, child)).filter(|it| *it != Datum::Null));
    match program.shape(wanted) {
        _ if wanted == ty => child.clone(),
        Shape::Primitive(own) | Shape::Boxed(own) => match own {
            Primitive::Float | Primitive::Double => real(own, 1.0),
            Primitive::Char => Datum::char(b'a'.into()),
            _ => Datum::Primitive(own, 1),
        },
        Shape::String => Datum::string("a"),
        Shape::Enum(class) if !program.class(class).constants.is_empty() => Datum::Enum(class, 0),
        Shape::Array(element) => Datum::Array(element.clone(), items(&element)),
        Shape::List(element) => Datum::List(items(&element)),
        Shape::Set(element) => Datum::Set(items(&element)),
        Shape::Map(key, value) => Datum::Map(items(&key).into_iter().zip(items(&value)).collect()),
        _ => Datum::Null,
    }
}

/// The number of objects in what `datum` makes, if it makes anything.
fn size(program: &Program, datum: &Datum) -> Option<usize> {
    fn count(datum: &Datum) -> usize {
        usize::from(matches!(datum, Datum::Object(..))) + datum.parts().into_iter().map(count).sum::<usize>()
    }
    let mut machine = Machine::new(program);
    machine.budget = RunBudget { steps: 100_000, depth: 2_000, memory: 1 << 18 };
    let word = machine.load(datum, &Type::OBJECT).ok()?;
    Some(count(&machine.read(word, &Type::OBJECT)))
}
