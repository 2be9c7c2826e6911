//! The types that some inputs are made of, each with the ways to build a value of it from values of the others.

use super::Bounds;
use super::big::Big;
use super::links::{Children, leads_up, links};
use partwise_java::{
    ClassId, Datum, Member, MethodId, MethodKind, Origin, Primitive, Program, Shape, Step, Temporal, Type,
};
use partwise_solver::construction::{self, big_number};
use std::ops::Deref;

/// Generic classes can name ever larger types; those past this number are not built.
const MAX_RECIPES: usize = 100;
const MAX_SEED: i64 = 999_999_999;

/// How the values of one type are built. Recipes refer to each other by their positions in [`Recipes`].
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
    /// An `Optional` is no node itself.
    is_optional: bool,
    /// The recipes that a value can contain, one bit each.
    contains: u128,
}

pub enum Form {
    Primitive(Primitive),
    Big(Big),
    Temporal(Temporal),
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
    /// the recipes of the arguments, and then one for each link. A link says whether its step is repeated for each
    /// element of a list, or entry of a map.
    Call {
        method: MethodId,
        parts: Vec<usize>,
        links: Vec<(Member, bool)>,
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
        let linked =
            links.iter().zip(parts.split_off(parts.len() - links.len())).flat_map(|(&(member, repeats), part)| {
                let all: Vec<_> = match part {
                    Datum::List(others) if repeats => others.into_iter().map(|other| vec![other]).collect(),
                    Datum::Map(entries) if repeats => {
                        entries.into_iter().map(|(key, other)| vec![key, other]).collect()
                    }
                    part => vec![vec![part]],
                };
                let all = all.into_iter().filter(|arguments| arguments.last() != Some(&Datum::Null));
                all.map(move |arguments| Step { member, arguments, may_throw: false })
            });
        let (steps, made): (Vec<_>, _) = (linked.collect(), Datum::Call(method, parts));
        if steps.is_empty() { made } else { Datum::Changed(Box::new(made), steps) }
    }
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
        (self.is_recursive(recipe) && is_node && !self[recipe].is_optional).into()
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

    fn push(&mut self, ty: Type, bounds: Bounds, form: Form) -> usize {
        if self.len() == MAX_RECIPES {
            return 0;
        }
        let (ends_in_null, is_optional) = (false, false);
        self.0.push(Recipe { ty, bounds, form, height: None, least: 0, ends_in_null, is_optional, contains: 0 });
        self.len() - 1
    }

    /// The recipe of what one link gives to an object of the recipe `whole`.
    fn add_children(&mut self, program: &Program, whole: usize, children: Children) -> usize {
        let (ty, bounds) = (self[whole].ty.clone(), self[whole].bounds);
        let boxed = |primitive| Type::raw(ClassId(primitive as u32));
        match children {
            Children::Whole(ty) => self.add(program, &ty, bounds),
            Children::Repeated => self.add(program, &Type::Class(ClassId::LIST, vec![ty]), bounds),
            Children::Keyed(key) => {
                self.add(program, &Type::Class(ClassId::MAP, vec![key.primitive().map_or(key, boxed), ty]), bounds)
            }
            Children::Indexed(places) => {
                let (key, bounds) = (boxed(Primitive::Int), Bounds { whole: (0, places as i64 - 1), ..bounds });
                let form = Form::Collection(Collection::Map, vec![self.add(program, &key, bounds), whole]);
                self.push(Type::Class(ClassId::MAP, vec![key, ty]), bounds, form)
            }
        }
    }

    /// Recipe 0 stands for every type that has no values.
    fn add(&mut self, program: &Program, ty: &Type, bounds: Bounds) -> usize {
        if let Some(known) = self.iter().position(|recipe| recipe.ty == *ty && recipe.bounds == bounds) {
            return known;
        }
        let index = self.push(ty.clone(), bounds, Form::Choice(Vec::new()));
        if index == 0 {
            return 0;
        }
        let optional = ty.class().filter(|&class| program.class(class).binary_name == "java.util.Optional");
        self.0[index].is_optional = optional.is_some();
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
            Shape::Object(class) if let Some(temporal) = program.temporal(class) => Form::Temporal(temporal),
            Shape::Enum(_) | Shape::Object(_) | Shape::Other => {
                let empty = optional.and_then(|class| program.method_named(class, "empty"));
                let constants = construction::constants(program, ty).into_iter();
                let constants = constants.chain(empty.map(|empty| Datum::Call(empty, Vec::new()))).map(Maker::Constant);
                let makers = construction::makers(program, ty);
                let call = |maker: &construction::Maker| {
                    let (links, mut parts) = (links(program, ty, &makers, maker), Vec::new());
                    for (argument, parameter) in maker.arguments.iter().zip(&program.method(maker.method).parameters) {
                        parts.push(if argument == ty && !links.is_empty() && leads_up(&parameter.name) {
                            self.push(Type::Null, bounds, Form::Choice(vec![Maker::Constant(Datum::Null)]))
                        } else {
                            self.add(program, &program.input_type(argument), bounds)
                        });
                    }
                    let steps = links.iter().map(|link| (link.member, !matches!(link.children, Children::Whole(_))));
                    let steps = steps.collect();
                    parts.extend(links.into_iter().map(|link| self.add_children(program, index, link.children)));
                    Maker::Call { method: maker.method, parts, links: steps }
                };
                Form::Choice(constants.chain(makers.iter().map(call)).collect())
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
                Form::Primitive(_) | Form::Big(_) | Form::Temporal(_) => 0,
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
