//! Concrete inputs to try where reasoning has run out: small values and those that the code mentions, at random but
//! the same every time, simple ones first. Half of them are variations of the solver's best guess.

use super::Confirm;
use crate::{
    logic::{Cone, Int, Model},
    symbolic::{Form, Input, World},
};
use fastrand::Rng;
use partwise_java::{Datum, Origin, Primitive, Program, Regex, ir::Instr};
use rustc_hash::FxHashSet;
use std::ops::RangeInclusive;

const TRIES: u32 = 3000;
/// The work for checking that they are inputs at all.
const CHECKING: usize = 1_000_000;
/// A single whole number is first counted up for this many tries, and as far as this from 0 alone.
const COUNTED: u32 = 2000;
const SMALLEST: i128 = 64;
/// Beyond a bound: how many inputs are enlarged, to which powers of two, and to which one at most in length.
const TRIES_BEYOND: usize = 40;
const POWERS: RangeInclusive<u32> = 6..=16;
const LONGEST_POWER: u32 = 7;
const MOST_PATTERNS: usize = 16;
/// A longer literal that a run has not read is taken for a message.
const LONGEST_WORD: usize = 3;
const NATURAL: [f64; 8] = [1.0, 2.0, 0.0, 3.0, 0.5, 10.0, 1.5, 100.0];
const EXTREME: [f64; 5] = [f64::INFINITY, f64::MAX, f64::NAN, 5e-324, 1e-9];
const CHARACTERS: [char; 12] = ['a', '1', 'A', 'b', ' ', '0', '-', '.', '@', 'z', '9', '_'];
const FOREIGN: [char; 6] = ['é', 'É', '中', '٣', '€', '\u{2003}'];

struct Dice<'a> {
    program: &'a Program,
    rng: Rng,
    numbers: Vec<f64>,
    texts: Vec<u32>,
    /// The literals that may be regular expressions.
    patterns: Vec<Regex>,
    last_number: f64,
    /// From 0 to 100: how far values stray from the simplest.
    boldness: u32,
    /// The chance in a hundred that a variable is changed.
    rate: u32,
    model: Model,
}

/// Each with the values of the variables that it was made from.
fn candidates(program: &Program, world: &World, guess: Option<&Model>) -> impl Iterator<Item = (Model, Vec<Datum>)> {
    let mut dice = Dice::new(program, world);
    let mut counted = counting(dice.numbers.clone());
    let mut valid = Cone::new(&world.terms, &world.facts.valid);
    (0..TRIES.min((CHECKING / valid.cost()) as u32)).filter_map(move |round| {
        let varied = guess.filter(|_| round % 2 == 1);
        dice.model = varied.cloned().unwrap_or_default();
        (dice.boldness, dice.rate) = ((round / 8).min(100), if varied.is_some() { 40 } else { 100 });
        match world.inputs[..] {
            [Input::Whole(primitive, x)] if round < COUNTED => dice.set_whole(primitive, x, counted.next()?),
            _ => world.inputs.iter().for_each(|input| dice.vary(input, 0)),
        }
        valid.satisfied(&world.terms, &dice.model, &world.facts.valid).then_some(())?;
        let mut data = Input::data(&world.inputs, &world.terms, &dice.model)?;
        if round % 4 == 0 {
            dice.follow_patterns(&mut data);
        }
        Some((std::mem::take(&mut dice.model), data))
    })
}

/// The smallest whole numbers, and then those ever further from 0 and from each of `centres`.
fn counting(centres: Vec<f64>) -> impl Iterator<Item = i128> {
    let around = |centre: i128, step: i128| [centre.saturating_add(step), centre.saturating_sub(step)];
    let centres: Vec<_> = centres.into_iter().map(|centre| centre as i128).chain([0]).collect();
    let far = (0..).flat_map(move |step| centres.clone().into_iter().flat_map(move |centre| around(centre, step)));
    let mut seen = FxHashSet::default();
    (0..=SMALLEST).flat_map(move |step| around(0, step)).chain(far).filter(move |&number| seen.insert(number))
}

pub fn search(
    program: &Program,
    world: &World,
    guess: Option<&Model>,
    confirm: Confirm,
) -> Option<(Model, Vec<Datum>)> {
    candidates(program, world, guess).find(|(_, data)| confirm(data))
}

/// Tries a few inputs far beyond what the world models: one element many times over, and with `numbers` large ones.
pub fn search_beyond(program: &Program, world: &World, numbers: bool, confirm: Confirm) -> Option<Vec<Datum>> {
    let enlarged = |datum: &Datum, power: u32| {
        let length = 1 << power.min(LONGEST_POWER);
        Some(match datum {
            Datum::String(units) => Datum::String(vec![*units.last()?; length]),
            Datum::Array(element, items) => Datum::Array(element.clone(), vec![items.last()?.clone(); length]),
            Datum::List(items) => Datum::List(vec![items.last()?.clone(); length]),
            &Datum::Primitive(own @ (Primitive::Int | Primitive::Long), _) if numbers => {
                Datum::Primitive(own, 1 << power)
            }
            _ => return None,
        })
    };
    let mut seen = FxHashSet::default();
    candidates(program, world, None).take(TRIES_BEYOND).zip(POWERS.cycle()).find_map(|((_, data), power)| {
        let larger = |at| Some([&data[..at], &[enlarged(&data[at], power)?], &data[at + 1..]].concat());
        (0..data.len()).filter_map(larger).find(|data| seen.insert(data.clone()) && confirm(data))
    })
}

impl<'a> Dice<'a> {
    fn new(program: &'a Program, world: &World) -> Self {
        let numbers = world.mentions.numbers().filter(|number| number.is_finite()).collect();
        let own = program.methods().filter(|(_, method)| method.origin != Origin::Library);
        let code = own.flat_map(|(_, method)| method.body.code.iter().map(|instr| (instr, method.origin)));
        let written: Vec<_> = code
            .filter_map(
                |(instr, origin)| if let Instr::String { index, .. } = *instr { Some((index, origin)) } else { None },
            )
            .collect();
        // A run that is cut has not come to the later literals.
        let words = written
            .iter()
            .filter(|&&(index, origin)| origin == Origin::Source && program.string(index).len() <= LONGEST_WORD);
        let texts = world.mentions.texts().chain(words.map(|&(index, _)| index)).collect();
        let patterns = written.iter().map(|&(index, _)| String::from_utf16_lossy(program.string(index)));
        let patterns = patterns.filter(|text| text.contains(['[', '\\', '*', '+', '{', '|']));
        let patterns = patterns.filter_map(|text| Regex::new(&text).ok()).take(MOST_PATTERNS).collect();
        let (rng, model) = (Rng::with_seed(1), Model::default());
        Dice { program, rng, numbers, texts, patterns, last_number: 0.0, boldness: 0, rate: 0, model }
    }

    fn follow_patterns(&mut self, data: &mut [Datum]) {
        for datum in data.iter_mut().filter(|datum| matches!(datum, Datum::String(_))) {
            let Self { patterns, rng, boldness, .. } = self;
            let Some(pattern) = patterns.get(rng.u32(..patterns.len().max(1) as u32) as usize) else { return };
            let choose = &mut |count| if rng.u32(..20) < *boldness { rng.u32(..count as u32) as usize } else { 0 };
            pattern.sample(choose).into_iter().for_each(|text| *datum = Datum::String(text));
        }
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.rng.u32(..items.len().max(1) as u32) as usize).copied()
    }

    fn number(&mut self) -> f64 {
        if self.chance(self.boldness / 8) {
            return self.last_number;
        }
        let index = self.rng.u32(..self.numbers.len().max(1) as u32) as usize;
        let mentioned = self.numbers.get(index).copied().filter(|_| self.chance(50));
        let usual = &NATURAL[..(3 + self.boldness as usize / 3).min(NATURAL.len())];
        let base = mentioned.or_else(|| self.pick(usual)).unwrap_or_default();
        let value = match self.rng.u32(..100) {
            _ if !self.chance(10 + self.boldness * 3 / 4) => base,
            0..35 => base + f64::from(self.rng.i32(-2..=2)),
            35..55 => base + f64::from(self.rng.i32(0..=60)),
            55..85 => (base * f64::from(self.rng.u32(1..40))).round() / 10.0,
            85..93 => base * base,
            _ => self.pick(&EXTREME).unwrap_or_default(),
        };
        self.last_number = if self.chance(20) { -value } else { value };
        self.last_number
    }

    fn set_whole(&mut self, primitive: Primitive, x: Int, value: i128) {
        let (least, greatest) = primitive.range().unwrap_or_default();
        self.model.set(x, value.clamp(least.into(), greatest.into()));
    }

    fn literal(&mut self) -> Option<&'a [u16]> {
        let index = self.rng.u32(..self.texts.len().max(1) as u32) as usize;
        self.texts.get(index).map(|&literal| self.program.string(literal))
    }

    fn character(&mut self) -> u16 {
        let mentioned = self.literal().filter(|_| self.chance(40)).and_then(|literal| self.pick(literal));
        let usual: &[char] = if self.chance(self.boldness / 8) { &FOREIGN } else { &CHARACTERS };
        mentioned.or_else(|| self.pick(usual).map(|letter| letter as u16)).unwrap_or_default()
    }

    fn vary(&mut self, input: &Input, depth: u32) {
        let change = self.chance(self.rate);
        match input {
            Input::Flag(flag) if change => self.model.set_flag(*flag, self.rng.bool()),
            // A string that has grown has characters that the guess says nothing about.
            Input::Whole(Primitive::Char, x) if change || self.model.given(*x).unwrap_or(0) == 0 => {
                let character = self.character();
                self.model.set(*x, character.into());
            }
            Input::Whole(primitive, x) if change => {
                let value = self.number() as i128;
                self.set_whole(*primitive, *x, value);
            }
            Input::Real(_, x) if change => {
                let value = self.number();
                self.model.set_flag(x.nan, value.is_nan());
                self.model.set(x.key, if value.is_nan() { 0 } else { x.scale.key(value) });
            }
            Input::Enum(class, ordinal) if change => {
                let count = self.program.class(*class).constants.len() as u32;
                self.model.set(*ordinal, self.rng.u32(..count).into());
            }
            Input::Nullable(null, inner) => {
                if change {
                    let is_null = self.chance(self.boldness / 20 + depth * 30);
                    self.model.set_flag(*null, is_null);
                }
                self.vary(inner, depth);
            }
            Input::Sequence(form, length, items) => {
                if change {
                    let longest = (2 + self.boldness / 10).min(items.len() as u32);
                    self.model.set(*length, self.rng.u32(..=longest).into());
                }
                let count = self.model.given(*length).unwrap_or(0) as usize;
                items.iter().take(count).for_each(|item| self.vary(item, depth));
                if *form == Form::String && change && self.chance(25) {
                    self.make_uniform(items);
                }
            }
            Input::Entry(parts) => parts.iter().for_each(|part| self.vary(part, depth)),
            Input::OneOf(selector, options) => {
                if change && options.len() > 1 {
                    self.model.set(*selector, self.rng.u32(..options.len() as u32).into());
                }
                options
                    .get(self.model.given(*selector).unwrap_or(0) as usize)
                    .into_iter()
                    .for_each(|option| self.vary(option, depth));
            }
            Input::Copied(.., text) => self.vary(text, depth),
            Input::Changed(made, changes) => {
                self.vary(made, depth);
                for (is_given, _, value) in changes {
                    if change {
                        self.model.set_flag(*is_given, self.rng.bool());
                    }
                    self.vary(value, depth + 1);
                }
            }
            Input::Call(_, arguments) => arguments.iter().for_each(|argument| self.vary(argument, depth + 1)),
            _ => {}
        }
    }

    /// Makes a string all digits, say, which chance alone rarely does.
    fn make_uniform(&mut self, items: &[Input]) {
        let character = self.character();
        for item in items {
            if let Input::Whole(_, x) = item {
                self.model.set(*x, character.into());
            }
        }
    }
}
