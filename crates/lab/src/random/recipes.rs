//! The types that some inputs are made of, each with the ways to build a value of it from values of the others.

use super::{Bounds, big::Big};
use crate::construction::{self, big_number};
use partwise_java::{ClassId, Datum, Member, MethodId, Origin, Primitive, Program, Shape, Type};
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
    /// A constructor or a static factory, with the recipes of its arguments.
    Call(MethodId, Vec<usize>),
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
            Maker::Call(_, parts) => parts,
        }
    }

    pub fn make(&self, parts: Vec<Datum>) -> Datum {
        match self {
            Maker::Constant(datum) => datum.clone(),
            Maker::Call(method, _) => Datum::Call(*method, parts),
        }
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
        recipes.find_contents();
        recipes.find_heights();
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
        self.find_contents();
        self.find_heights();
        all.retain(|changer| changer.parts.iter().all(|&part| self[part].can_be_built()));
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
        self.0.push(Recipe { ty: ty.clone(), bounds, form, height: None, ends_in_null: false, contains: 0 });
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
                let calls = construction::makers(program, ty).into_iter();
                Form::Choice(
                    constants.chain(calls.map(|maker| Maker::Call(maker.method, parts(&maker.arguments)))).collect(),
                )
            }
        };
        if let Form::Choice(makers) = &form {
            let links_to_its_kind = |maker: &Maker| match maker {
                Maker::Call(method, parts) => {
                    ty.class() == Some(program.method(*method).class) && parts.contains(&index)
                }
                Maker::Constant(_) => false,
            };
            let has_empty_value = makers.iter().any(|maker| maker.parts().is_empty());
            self.0[index].ends_in_null = makers.iter().any(links_to_its_kind) && !has_empty_value;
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
