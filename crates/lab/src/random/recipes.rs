//! The types that some inputs are made of, each with the ways to build a value of it from values of the others.

use super::{Bounds, big::Big};
use crate::construction::{self, big_number};
use partwise_java::{ClassId, Datum, Member, MethodId, MethodKind, Origin, Primitive, Program, Shape, Step, Type};
use std::ops::Deref;

/// Generic classes can name ever larger types; those past this number are not built.
const MAX_RECIPES: usize = 100;
const MAX_SEED: i64 = 999_999_999;

pub struct Recipe {
    pub ty: Type,
    pub bounds: Bounds,
    pub form: Form,
    /// How many constructors deep its simplest value is; `None` if it has no value.
    pub height: Option<u32>,
    /// The fewest nodes that a value has.
    pub least: u32,
    /// Whether `null` is its empty value, as for the children of a tree node.
    pub ends_in_null: bool,
    /// The recipes that a value can contain, one bit each.
    contains: u128,
}

pub enum Form {
    Primitive(Primitive),
    Big(Big),
    /// A string, array or collection. An element has two parts for a map, and otherwise one.
    Collection(Collection, Vec<usize>),
    /// An enum, class, record or interface.
    Choice(Vec<Maker>),
}

pub enum Collection {
    String,
    Array(Type),
    List,
    Set,
    Map,
}

pub enum Maker {
    Constant(Datum),
    /// A constructor or a static factory, and the steps that then link the object to others of its class. `parts` are
    /// the recipes of the arguments, and then one for each link: a list, if the step can be repeated.
    Call {
        method: MethodId,
        parts: Vec<usize>,
        links: Vec<Member>,
    },
}

/// A step on an object of `class`, with the recipes of its arguments.
pub struct Changer {
    pub class: ClassId,
    pub member: Member,
    pub parts: Vec<usize>,
}

impl Maker {
    pub fn parts(&self) -> &[usize] {
        match self {
            Maker::Constant(_) => &[],
            Maker::Call { parts, .. } => parts,
        }
    }

    pub fn make(&self, mut parts: Vec<Datum>) -> Datum {
        let (method, links) = match self {
            Maker::Constant(datum) => return datum.clone(),
            Maker::Call { method, links, .. } => (*method, links),
        };
        let linked = links.iter().zip(parts.split_off(parts.len() - links.len())).flat_map(|(&member, part)| {
            let others = if let Datum::List(others) = part { others } else { vec![part] };
            let others = others.into_iter().filter(|other| *other != Datum::Null);
            others.map(move |other| Step { member, arguments: vec![other], may_throw: false })
        });
        let (steps, made): (Vec<_>, _) = (linked.collect(), Datum::Call(method, parts));
        if steps.is_empty() { made } else { Datum::Changed(Box::new(made), steps) }
    }
}

/// The fields, setters and other methods by which an object of type `made` is given one of type `ty` to keep, each with
/// whether it can be given several so. What leads back to the parent is left out.
fn links(program: &Program, made: &Type, ty: &Type) -> Vec<(Member, bool)> {
    let link = |changer: construction::Changer| {
        let (name, is_kept, is_field) = match changer.member {
            Member::Field(class, at) => (&program.class(class).fields[at].name, true, true),
            Member::Method(id) => (&program.method(id).name, program.effects_from(id, 0, 1, 1).escapes, false),
        };
        let leads_up = ["parent", "prev"].iter().any(|word| name.to_lowercase().contains(word));
        (changer.arguments == [ty.clone()] && is_kept && !leads_up)
            .then_some((changer.member, !is_field && !name.starts_with("set")))
    };
    let mut all: Vec<_> = construction::changers(program, made, false).into_iter().filter_map(link).collect();
    // A setter only repeats its field.
    if all.iter().any(|(member, _)| matches!(member, Member::Field(..))) {
        all.retain(|(member, _)| matches!(member, Member::Field(..)));
    }
    all
}

impl Collection {
    pub fn empty(&self) -> Datum {
        match self {
            Collection::String => Datum::String(Vec::new()),
            Collection::Array(element) => Datum::Array(element.clone(), Vec::new()),
            Collection::List => Datum::List(Vec::new()),
            Collection::Set => Datum::Set(Vec::new()),
            Collection::Map => Datum::Map(Vec::new()),
        }
    }
}

/// Adds an element, or a key with its value, unless a set or map already has it.
pub fn append(collection: &mut Datum, element: Datum, value: Option<Datum>) -> bool {
    match (collection, element, value) {
        (Datum::String(units), Datum::Primitive(_, unit), _) => units.push(unit as u16),
        (Datum::Array(_, items) | Datum::List(items), item, _) => items.push(item),
        (Datum::Set(items), item, _) if !items.contains(&item) => items.push(item),
        (Datum::Map(entries), key, Some(value)) if entries.iter().all(|(known, _)| *known != key) => {
            entries.push((key, value));
        }
        _ => return false,
    }
    true
}

impl Recipe {
    pub fn can_be_built(&self) -> bool {
        self.height.is_some()
    }
}

pub struct Recipes(Vec<Recipe>);

impl Deref for Recipes {
    type Target = [Recipe];

    fn deref(&self) -> &[Recipe] {
        &self.0
    }
}

impl Recipes {
    /// Also gives the recipe of each input. Inputs with the same type and bounds share one.
    pub fn of(program: &Program, inputs: &[(Type, Bounds)]) -> (Recipes, Vec<usize>) {
        let mut recipes = Recipes(Vec::new());
        recipes.add(program, &Type::Unknown, Bounds::default());
        let roots = inputs.iter().map(|(ty, bounds)| recipes.add(program, ty, *bounds)).collect();
        recipes.measure();
        (recipes, roots)
    }

    /// Adds the steps that can be taken on the objects of one recipe, and gives them.
    pub fn add_changers(&mut self, program: &Program, recipe: usize, is_receiver: bool) -> Vec<Changer> {
        let (ty, bounds, mut all) = (self[recipe].ty.clone(), self[recipe].bounds, Vec::<Changer>::new());
        for made in construction::makers(program, &ty).into_iter().map(|maker| maker.made) {
            let Some(class) = made.class().filter(|&class| program.class(class).origin == Origin::Source) else {
                continue;
            };
            if all.iter().all(|known| known.class != class) {
                for changer in construction::changers(program, &made, is_receiver) {
                    let parts = changer.arguments.iter().map(|ty| self.add(program, ty, bounds)).collect();
                    all.push(Changer { class, member: changer.member, parts });
                }
            }
        }
        self.measure();
        // A recursive value has its shape, and its size, once it is made.
        let is_linking = |part: usize| self.is_recursive(recipe) && (part == recipe || self.leads_back(recipe, part));
        all.retain(|changer| changer.parts.iter().all(|&part| self[part].can_be_built() && !is_linking(part)));
        all
    }

    /// Whether `part` of a value of `whole` can hold a value of `whole` again.
    pub fn leads_back(&self, whole: usize, part: usize) -> bool {
        self[part].contains >> whole & 1 == 1
    }

    pub fn is_recursive(&self, recipe: usize) -> bool {
        self.leads_back(recipe, recipe)
    }

    /// The height of the simplest value that this maker gives.
    pub fn height_of(&self, maker: &Maker) -> Option<u32> {
        maker.parts().iter().try_fold(0, |height, &part| Some(height.max(self[part].height? + 1)))
    }

    /// 1 if what this maker gives counts as a node of a recursive value. Null, a constant and an object that is made
    /// from nothing, where it takes the place of null, do not.
    pub fn nodes_of(&self, recipe: usize, maker: &Maker) -> u32 {
        let is_node = !maker.parts().is_empty() || self[recipe].ends_in_null && matches!(maker, Maker::Call { .. });
        (self.is_recursive(recipe) && is_node).into()
    }

    /// The fewest nodes in a value that this maker gives.
    pub fn least_of(&self, recipe: usize, maker: &Maker) -> u32 {
        let branches = maker.parts().iter().filter(|&&part| self.leads_back(recipe, part));
        branches.fold(self.nodes_of(recipe, maker), |sum, &part| sum.saturating_add(self[part].least))
    }

    fn measure(&mut self) {
        self.find_contents();
        self.find_heights();
        self.0.iter_mut().for_each(|recipe| recipe.least = u32::MAX);
        for at in (0..self.len()).cycle().take(self.len() * self.len()) {
            self.0[at].least = match &self[at].form {
                Form::Choice(makers) if self.is_recursive(at) && !self[at].ends_in_null => {
                    let usable = makers.iter().filter(|maker| self.height_of(maker).is_some());
                    usable.map(|maker| self.least_of(at, maker)).min().unwrap_or(u32::MAX)
                }
                _ => 0,
            };
        }
    }

    /// Recipe 0 stands for every type that has no values.
    fn add(&mut self, program: &Program, ty: &Type, bounds: Bounds) -> usize {
        if let Some(known) = self.iter().position(|recipe| recipe.ty == *ty && recipe.bounds == bounds) {
            return known;
        }
        let index = self.len();
        if index == MAX_RECIPES {
            return 0;
        }
        let form = Form::Choice(Vec::new());
        self.0.push(Recipe { ty: ty.clone(), bounds, form, height: None, least: 0, ends_in_null: false, contains: 0 });
        let is_seeded = ty.class().is_some_and(|class| program.class(class).binary_name == "java.util.Random");
        let bounds = if is_seeded { Bounds { whole: (0, MAX_SEED), ..bounds } } else { bounds };
        let mut parts = |types: &[Type]| -> Vec<usize> {
            types.iter().map(|ty| self.add(program, &program.input_type(ty), bounds)).collect()
        };
        let form = match program.shape(ty) {
            Shape::Primitive(primitive) | Shape::Boxed(primitive) => Form::Primitive(primitive),
            Shape::String => Form::Collection(Collection::String, parts(&[Type::Primitive(Primitive::Char)])),
            Shape::Array(element) => Form::Collection(Collection::Array(element.clone()), parts(&[element])),
            Shape::List(element) => Form::Collection(Collection::List, parts(&[element])),
            Shape::Set(element) => Form::Collection(Collection::Set, parts(&[element])),
            Shape::Map(key, value) => Form::Collection(Collection::Map, parts(&[key, value])),
            Shape::Object(class) if let Some((constructor, is_decimal)) = big_number(program, class) => {
                Form::Big(Big { constructor, is_decimal })
            }
            Shape::Enum(_) | Shape::Object(_) | Shape::Other => {
                let constants = construction::constants(program, ty).into_iter().map(Maker::Constant);
                let makers = construction::makers(program, ty);
                let is_linked_when_made = makers.iter().any(|maker| maker.arguments.contains(ty));
                let call = |maker: construction::Maker| {
                    let links = if is_linked_when_made { Vec::new() } else { links(program, &maker.made, ty) };
                    let linked = links.iter().map(|&(_, is_repeated)| match is_repeated {
                        true => Type::Class(ClassId::LIST, vec![ty.clone()]),
                        false => ty.clone(),
                    });
                    let parts = parts(&maker.arguments.into_iter().chain(linked).collect::<Vec<_>>());
                    Maker::Call { method: maker.method, parts, links: links.into_iter().map(|link| link.0).collect() }
                };
                Form::Choice(constants.chain(makers.into_iter().map(call)).collect())
            }
        };
        if let Form::Choice(makers) = &form {
            let links_to_its_kind = |maker: &Maker| match maker {
                Maker::Call { method, parts, links } => {
                    (ty.class() == Some(program.method(*method).class) || !links.is_empty()) && parts.contains(&index)
                }
                Maker::Constant(_) => false,
            };
            // A constructor of the class itself makes a node, even from nothing.
            let is_empty_value = |maker: &Maker| match maker {
                Maker::Call { method, parts, .. } => {
                    let method = program.method(*method);
                    parts.is_empty() && (method.kind != MethodKind::Constructor || ty.class() != Some(method.class))
                }
                Maker::Constant(_) => true,
            };
            self.0[index].ends_in_null = makers.iter().any(links_to_its_kind) && !makers.iter().any(is_empty_value);
        }
        self.0[index].form = form;
        index
    }

    fn find_contents(&mut self) {
        for recipe in &mut self.0 {
            let bits = |parts: &[usize]| parts.iter().fold(0, |bits, &part| bits | 1u128 << part);
            recipe.contains = match &recipe.form {
                Form::Primitive(_) | Form::Big(_) => 0,
                Form::Collection(_, parts) => bits(parts),
                Form::Choice(makers) => makers.iter().fold(0, |all, maker| all | bits(maker.parts())),
            };
        }
        for through in 0..self.len() {
            let further = self[through].contains;
            for recipe in self.0.iter_mut().filter(|recipe| recipe.contains >> through & 1 == 1) {
                recipe.contains |= further;
            }
        }
    }

    /// Classes that can only be built from each other get `null` to start from.
    fn find_heights(&mut self) {
        loop {
            let height = |recipe: &Recipe| match &recipe.form {
                Form::Choice(makers) if !recipe.ends_in_null => {
                    makers.iter().filter_map(|each| self.height_of(each)).min()
                }
                _ => Some(0),
            };
            let heights: Vec<_> = self.iter().map(height).collect();
            if self.iter().map(|recipe| recipe.height).ne(heights.iter().copied()) {
                self.0.iter_mut().zip(heights).for_each(|(recipe, height)| recipe.height = height);
            } else if let Some(stuck) = (0..self.len()).find(|&at| self[at].height.is_none() && self.is_recursive(at)) {
                self.0[stuck].ends_in_null = true;
            } else {
                return;
            }
        }
    }
}
