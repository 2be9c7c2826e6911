//! The values of some types as a grammar, and one value as a tree that it derives.
//!
//! Strings, collections and the calls on an object are all sequences here, so one set of changes serves them all.

use crate::construction;
use partwise_java::arithmetic::{double, float};
use partwise_java::{ClassId, Datum, Member, MethodId, Origin, Primitive, Program, Shape, Step, Temporal, Type};
use std::rc::Rc;

/// Generic classes can name ever larger types; past this number of symbols they are only null.
const MOST_SYMBOLS: usize = 400;
/// The most digits after the point of a `BigDecimal`.
const MOST_PLACES: i64 = 12;

/// An index into [`Grammar::rules`].
pub type Symbol = usize;

pub enum Rule {
    /// Also booleans and characters.
    Number(Primitive),
    Sequence(Container, Symbol),
    /// The plainest first.
    Choice(Vec<Alternative>),
}

#[derive(Clone, PartialEq)]
pub enum Container {
    Text,
    Array(Type),
    List,
    Set,
    Map,
    Steps,
}

pub struct Alternative {
    pub form: Form,
    pub parts: Vec<Symbol>,
}

#[derive(PartialEq)]
pub enum Form {
    Constant(Datum),
    /// Its one part.
    Plain,
    /// All its parts: a key with its value, or the inputs.
    Tuple,
    /// A constructor of the library that takes digits. The parts are the number, and perhaps its decimal places.
    Digits(MethodId),
    /// A date or the like. The parts are its coordinates.
    Temporal(Temporal),
    Call(MethodId),
    /// The last part is the steps.
    Object(MethodId, ClassId),
    Step(Member),
    /// An object of this class that stands earlier.
    Same(ClassId),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    pub symbol: Symbol,
    pub value: Value,
    pub parts: Vec<Tree>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Whole(i64),
    Real(f64),
    Sequence,
    /// An alternative. The `mark` of an object is what `Same` knows it by; that of a step is 1 if it may throw.
    Chosen {
        alternative: usize,
        mark: u32,
    },
}

pub struct Grammar {
    program: Rc<Program>,
    pub rules: Vec<Rule>,
    /// That of all inputs together.
    pub start: Symbol,
    types: Vec<(Type, Symbol)>,
    /// The ancestors of each class that objects are made of.
    ancestors: Vec<(ClassId, Vec<ClassId>)>,
}

impl Tree {
    pub fn size(&self) -> usize {
        1 + self.parts.iter().map(Tree::size).sum::<usize>()
    }

    /// It and all within it, each before its parts.
    pub fn all(&self) -> Vec<&Tree> {
        let (mut all, mut pending) = (Vec::new(), vec![self]);
        while let Some(next) = pending.pop() {
            all.push(next);
            pending.extend(next.parts.iter().rev());
        }
        all
    }

    pub fn number(&self) -> Option<f64> {
        match self.value {
            Value::Whole(value) => Some(value as f64),
            Value::Real(value) => Some(value),
            _ => None,
        }
    }
}

fn only(form: Form) -> Alternative {
    Alternative { form, parts: Vec::new() }
}

impl Grammar {
    /// `fixed` has a value for each input that the search must leave as it is.
    pub fn new(program: &Rc<Program>, types: &[Type], has_receiver: bool, fixed: &[Option<Datum>]) -> Grammar {
        let mut grammar =
            Grammar { program: program.clone(), rules: Vec::new(), start: 0, types: Vec::new(), ancestors: Vec::new() };
        let inputs = types.iter().enumerate().map(|(at, ty)| match fixed.get(at) {
            Some(Some(value)) => grammar.add(Rule::Choice(vec![only(Form::Constant(value.clone()))])),
            _ if has_receiver && at == 0 => {
                let alternatives = grammar.objects(program, ty, true);
                grammar.add(Rule::Choice(if alternatives.is_empty() {
                    vec![only(Form::Constant(Datum::Cut))]
                } else {
                    alternatives
                }))
            }
            _ => grammar.symbol(program, ty),
        });
        let parts = inputs.collect();
        grammar.start = grammar.add(Rule::Choice(vec![Alternative { form: Form::Tuple, parts }]));
        grammar
    }

    /// The inputs that could have another value.
    pub fn free<'d>(&self, inputs: &'d [Datum]) -> impl Iterator<Item = &'d Datum> {
        let is_fixed = |symbol| matches!(self.alternatives(symbol), [Alternative { form: Form::Constant(_), .. }]);
        inputs
            .iter()
            .zip(&self.alternatives(self.start)[0].parts)
            .filter(move |(_, symbol)| !is_fixed(**symbol))
            .map(|each| each.0)
    }

    fn add(&mut self, rule: Rule) -> Symbol {
        self.rules.push(rule);
        self.rules.len() - 1
    }

    fn symbols(&mut self, program: &Program, types: &[Type]) -> Vec<Symbol> {
        types.iter().map(|ty| self.symbol(program, ty)).collect()
    }

    fn symbol(&mut self, program: &Program, ty: &Type) -> Symbol {
        if let Some(&(_, symbol)) = self.types.iter().find(|(known, _)| known == ty) {
            return symbol;
        }
        let symbol = self.add(ty.primitive().map_or(Rule::Choice(Vec::new()), Rule::Number));
        self.types.push((ty.clone(), symbol));
        if ty.is_reference() {
            let mut alternatives = if self.rules.len() < MOST_SYMBOLS { self.present(program, ty) } else { Vec::new() };
            let shared = ty.class().filter(|_| alternatives.iter().any(|each| matches!(each.form, Form::Object(..))));
            alternatives.extend(shared.map(|class| only(Form::Same(class))));
            alternatives.push(only(Form::Constant(Datum::Null)));
            self.rules[symbol] = Rule::Choice(alternatives);
        }
        symbol
    }

    /// The values of a reference type that are not null.
    fn present(&mut self, program: &Program, ty: &Type) -> Vec<Alternative> {
        if *ty == Type::OBJECT {
            let list = Type::Class(ClassId::ARRAY_LIST, vec![Type::OBJECT]);
            let usual = [Type::raw(ClassId::INTEGER), Type::STRING, Type::raw(ClassId::DOUBLE), list];
            let usual: Vec<_> = usual.iter().flat_map(|ty| self.present(program, ty)).collect();
            return usual.into_iter().chain(self.objects(program, ty, false)).collect();
        }
        let mut sequence = |container, types: &[Type]| {
            let parts = self.symbols(program, types);
            let item = match parts[..] {
                [item] => item,
                _ => self.add(Rule::Choice(vec![Alternative { form: Form::Tuple, parts }])),
            };
            let known = self
                .rules
                .iter()
                .position(|rule| matches!(rule, Rule::Sequence(c, i) if (c, *i) == (&container, item)));
            known.unwrap_or_else(|| self.add(Rule::Sequence(container, item)))
        };
        let part = match program.shape(ty) {
            Shape::String => sequence(Container::Text, &[Type::Primitive(Primitive::Char)]),
            Shape::Array(element) => sequence(Container::Array(element.clone()), &[element]),
            Shape::List(element) => sequence(Container::List, &[element]),
            Shape::Set(element) => sequence(Container::Set, &[element]),
            Shape::Map(key, value) => sequence(Container::Map, &[key, value]),
            Shape::Primitive(primitive) | Shape::Boxed(primitive) => self.symbol(program, &Type::Primitive(primitive)),
            Shape::Object(class) if let Some((constructor, is_decimal)) = construction::big_number(program, class) => {
                let types = [Type::Primitive(Primitive::Double), Type::Primitive(Primitive::Byte)];
                let parts = self.symbols(program, &types[..1 + usize::from(is_decimal)]);
                return vec![Alternative { form: Form::Digits(constructor), parts }];
            }
            Shape::Object(class) if let Some(temporal) = program.temporal(class) => {
                let parts = vec![self.symbol(program, &Type::Primitive(Primitive::Long)); temporal.kind.ranges().len()];
                return vec![Alternative { form: Form::Temporal(temporal), parts }];
            }
            Shape::Enum(_) | Shape::Object(_) | Shape::Other => return self.objects(program, ty, false),
        };
        vec![Alternative { form: Form::Plain, parts: vec![part] }]
    }

    fn objects(&mut self, program: &Program, ty: &Type, is_receiver: bool) -> Vec<Alternative> {
        let constants = construction::constants(program, ty).into_iter().map(|constant| only(Form::Constant(constant)));
        let (mut alternatives, mut steps_of): (Vec<_>, Vec<(Type, Symbol)>) = (constants.collect(), Vec::new());
        let mut makers = construction::makers(program, ty);
        makers.sort_by_key(|maker| maker.arguments.len());
        for maker in makers {
            let mut parts = self.symbols(program, &maker.arguments);
            let Some(class) = maker.made.class().filter(|&class| program.class(class).origin == Origin::Source) else {
                alternatives.push(Alternative { form: Form::Call(maker.method), parts });
                continue;
            };
            let known = steps_of.iter().find(|(made, _)| *made == maker.made).map(|known| known.1);
            let steps = known.unwrap_or_else(|| self.steps(program, &maker.made, is_receiver));
            steps_of.push((maker.made, steps));
            self.ancestors.push((class, program.class(class).ancestors.clone()));
            parts.push(steps);
            alternatives.push(Alternative { form: Form::Object(maker.method, class), parts });
        }
        alternatives
    }

    fn steps(&mut self, program: &Program, made: &Type, is_receiver: bool) -> Symbol {
        let changers = construction::changers(program, made, is_receiver).into_iter();
        let each = changers.map(|changer| Alternative {
            form: Form::Step(changer.member),
            parts: self.symbols(program, &changer.arguments),
        });
        let alternatives = each.collect();
        let step = self.add(Rule::Choice(alternatives));
        self.add(Rule::Sequence(Container::Steps, step))
    }

    /// None but for a choice.
    pub fn alternatives(&self, symbol: Symbol) -> &[Alternative] {
        if let Rule::Choice(alternatives) = &self.rules[symbol] { alternatives } else { &[] }
    }

    pub fn form(&self, tree: &Tree) -> Option<&Form> {
        let Value::Chosen { alternative, .. } = tree.value else { return None };
        Some(&self.alternatives(tree.symbol)[alternative].form)
    }

    /// Whether a sequence of this symbol can have items. The steps of an object that cannot change have none.
    pub fn has_values(&self, symbol: Symbol) -> bool {
        !matches!(&self.rules[symbol], Rule::Choice(alternatives) if alternatives.is_empty())
    }

    pub fn is_character(&self, symbol: Symbol) -> bool {
        matches!(self.rules[symbol], Rule::Number(Primitive::Char))
    }

    /// The methods that objects are built with.
    pub fn methods(&self) -> impl Iterator<Item = MethodId> {
        (0..self.rules.len()).flat_map(|symbol| self.alternatives(symbol)).filter_map(|each| match each.form {
            Form::Object(method, _) | Form::Step(Member::Method(method)) => Some(method),
            _ => None,
        })
    }

    /// The tree of a number, brought into the range of its type.
    pub fn number(&self, symbol: Symbol, value: f64) -> Tree {
        let value = match self.rules[symbol] {
            Rule::Number(Primitive::Double) => Value::Real(value),
            Rule::Number(Primitive::Float) => Value::Real((value as f32).into()),
            _ => return self.whole(symbol, value.round() as i64),
        };
        Tree { symbol, value, parts: Vec::new() }
    }

    pub fn whole(&self, symbol: Symbol, value: i64) -> Tree {
        let range = if let Rule::Number(primitive) = self.rules[symbol] { primitive.range() } else { None };
        let (least, greatest) = range.unwrap_or((0, 1));
        Tree { symbol, value: Value::Whole(value.clamp(least, greatest)), parts: Vec::new() }
    }

    /// The inputs that a tree of the start symbol stands for.
    pub fn data(&self, tree: &Tree) -> Vec<Datum> {
        let mut objects = Vec::new();
        tree.parts.iter().map(|input| self.datum(input, &mut objects)).collect()
    }

    /// `objects` are the marks and classes of those made so far.
    fn datum(&self, tree: &Tree, objects: &mut Vec<(u32, ClassId)>) -> Datum {
        let mut data = |parts: &[Tree]| parts.iter().map(|part| self.datum(part, objects)).collect::<Vec<_>>();
        let (form, mark) = match (&self.rules[tree.symbol], tree.value) {
            (Rule::Number(Primitive::Float), Value::Real(value)) => return Datum::float(value as f32),
            (_, Value::Real(value)) => return Datum::double(value),
            (Rule::Number(primitive), Value::Whole(value)) => return Datum::Primitive(*primitive, value as u64),
            (Rule::Sequence(Container::Text, _), _) => return Datum::String(units(&tree.parts)),
            (Rule::Sequence(container, _), _) => return collection(container, data(&tree.parts)),
            (Rule::Choice(alternatives), Value::Chosen { alternative, mark }) => {
                (&alternatives[alternative].form, mark)
            }
            _ => return Datum::Cut,
        };
        match *form {
            Form::Constant(ref constant) => constant.clone(),
            Form::Plain => self.datum(&tree.parts[0], objects),
            Form::Tuple | Form::Step(_) => Datum::List(data(&tree.parts)),
            Form::Digits(constructor) => {
                let places =
                    tree.parts.get(1).and_then(Tree::number).map_or(0, |places| (places as i64).clamp(0, MOST_PLACES));
                let value = tree.parts[0].number().filter(|value| value.is_finite()).unwrap_or_default() + 0.0;
                Datum::Call(constructor, vec![Datum::string(&format!("{value:.0$}", places as usize))])
            }
            Form::Temporal(temporal) => {
                let coordinate = |part: &Tree| if let Value::Whole(value) = part.value { value } else { 0 };
                temporal.at(&self.program, &Vec::from_iter(tree.parts.iter().map(coordinate)))
            }
            Form::Call(method) => Datum::Call(method, data(&tree.parts)),
            Form::Object(method, class) => {
                let Some((steps, arguments)) = tree.parts.split_last() else { return Datum::Cut };
                let made = Datum::Call(method, data(arguments));
                objects.push((mark, class));
                let steps: Vec<_> = steps.parts.iter().filter_map(|step| self.step(step, objects)).collect();
                if steps.is_empty() { made } else { Datum::Changed(Box::new(made), steps) }
            }
            Form::Same(wanted) => {
                let fits = |class| self.ancestors.iter().any(|(own, all)| *own == class && all.contains(&wanted));
                let fitting: Vec<_> = (0..).zip(&*objects).filter(|(_, object)| fits(object.1)).collect();
                // If its object is gone, any other will do.
                let own = fitting.iter().rfind(|(_, object)| object.0 == mark);
                let found = own.or_else(|| fitting.get(mark as usize % fitting.len().max(1)));
                found.map_or(Datum::Null, |&(number, _)| Datum::Same(number))
            }
        }
    }

    fn step(&self, tree: &Tree, objects: &mut Vec<(u32, ClassId)>) -> Option<Step> {
        let (&Form::Step(member), Value::Chosen { mark, .. }) = (self.form(tree)?, tree.value) else { return None };
        let arguments = tree.parts.iter().map(|part| self.datum(part, objects)).collect();
        Some(Step { member, arguments, may_throw: mark == 1 })
    }

    /// The tree of some inputs, if the grammar has them.
    pub fn parse(&self, inputs: &[Datum]) -> Option<Tree> {
        self.tree(self.start, &Datum::List(inputs.to_vec()), &mut 0)
    }

    /// An object's mark is its number, of which `objects` is the next.
    pub fn tree(&self, symbol: Symbol, datum: &Datum, objects: &mut u32) -> Option<Tree> {
        let (value, parts) = match (&self.rules[symbol], datum) {
            (Rule::Number(own), &Datum::Primitive(primitive, word)) if *own == primitive => match primitive {
                Primitive::Double => (Value::Real(double(word)), Vec::new()),
                Primitive::Float => (Value::Real(float(word).into()), Vec::new()),
                _ => (Value::Whole(word as i64), Vec::new()),
            },
            (Rule::Number(_), _) => return None,
            (Rule::Sequence(container, item), _) => {
                let items = match (container, datum) {
                    (Container::Text, Datum::String(units)) => units.iter().map(|&unit| Datum::char(unit)).collect(),
                    (Container::Array(_), Datum::Array(_, items)) => items.clone(),
                    (Container::List, Datum::List(items)) | (Container::Set, Datum::Set(items)) => items.clone(),
                    (Container::Map, Datum::Map(entries)) => {
                        entries.iter().map(|entry| Datum::List(<[_; 2]>::from(entry.clone()).into())).collect()
                    }
                    _ => return None,
                };
                (Value::Sequence, items.iter().map(|each| self.tree(*item, each, objects)).collect::<Option<_>>()?)
            }
            (Rule::Choice(alternatives), _) => alternatives.iter().enumerate().find_map(|(alternative, each)| {
                let (mark, parts) = self.alternative(each, datum, objects)?;
                Some((Value::Chosen { alternative, mark }, parts))
            })?,
        };
        Some(Tree { symbol, value, parts })
    }

    fn trees(&self, symbols: &[Symbol], data: &[Datum], objects: &mut u32) -> Option<Vec<Tree>> {
        (symbols.len() == data.len()).then_some(())?;
        symbols.iter().zip(data).map(|(&symbol, datum)| self.tree(symbol, datum, objects)).collect()
    }

    fn alternative(&self, alternative: &Alternative, datum: &Datum, objects: &mut u32) -> Option<(u32, Vec<Tree>)> {
        let (symbols, (made, steps)) = match datum {
            Datum::Changed(made, steps) => (&alternative.parts, (&**made, &steps[..])),
            _ => (&alternative.parts, (datum, &[][..])),
        };
        Some(match (&alternative.form, made) {
            (Form::Constant(constant), _) if constant == datum => (0, Vec::new()),
            (Form::Plain, _) => (0, vec![self.tree(symbols[0], datum, objects)?]),
            (Form::Tuple, Datum::List(parts)) => (0, self.trees(symbols, parts, objects)?),
            (Form::Call(own), Datum::Call(method, parts)) if own == method => (0, self.trees(symbols, parts, objects)?),
            (Form::Digits(own), Datum::Call(method, parts)) if own == method => {
                let [Datum::String(units)] = &parts[..] else { return None };
                let text = String::from_utf16_lossy(units);
                let numbers = [text.parse().ok()?, text.split_once('.').map_or(0, |(_, places)| places.len()) as f64];
                (0, symbols.iter().zip(numbers).map(|(&symbol, number)| self.number(symbol, number)).collect())
            }
            (Form::Temporal(temporal), _) => {
                let coordinates = temporal.coordinates(&self.program, datum)?;
                (0, symbols.iter().zip(coordinates).map(|(&symbol, at)| self.whole(symbol, at)).collect())
            }
            (Form::Same(_), Datum::Same(number)) => (*number, Vec::new()),
            (Form::Object(own, _), Datum::Call(method, arguments)) if own == method => {
                let (&symbol, symbols) = symbols.split_last()?;
                let (mut parts, mark) = (self.trees(symbols, arguments, objects)?, *objects);
                *objects += 1;
                let Rule::Sequence(_, item) = self.rules[symbol] else { return None };
                let steps = steps.iter().map(|step| {
                    let alternatives = self.alternatives(item);
                    let alternative = alternatives.iter().position(|each| each.form == Form::Step(step.member))?;
                    let parts = self.trees(&alternatives[alternative].parts, &step.arguments, objects)?;
                    Some(Tree {
                        symbol: item,
                        value: Value::Chosen { alternative, mark: step.may_throw.into() },
                        parts,
                    })
                });
                parts.push(Tree { symbol, value: Value::Sequence, parts: steps.collect::<Option<_>>()? });
                (mark, parts)
            }
            _ => return None,
        })
    }
}

pub fn units(characters: &[Tree]) -> Vec<u16> {
    characters.iter().map(|character| character.number().unwrap_or_default() as u16).collect()
}

/// A set or map leaves out a key that it has, unless that makes an object, which others may be counting on.
fn collection(container: &Container, mut items: Vec<Datum>) -> Datum {
    if matches!(container, Container::Set | Container::Map) {
        let mut seen = rustc_hash::FxHashSet::default();
        items.retain(|item| {
            let key = if *container == Container::Map { item.parts()[0] } else { item };
            seen.insert(key.clone()) || item.any(&|part| matches!(part, Datum::Call(..)))
        });
    }
    let entry = |item| if let Datum::List(pair) = item { <[_; 2]>::try_from(pair).ok().map(Into::into) } else { None };
    match container {
        Container::Array(element) => Datum::Array(element.clone(), items),
        Container::Set => Datum::Set(items),
        Container::Map => Datum::Map(items.into_iter().filter_map(entry).collect()),
        _ => Datum::List(items),
    }
}
