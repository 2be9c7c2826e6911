//! Concrete inputs to try where reasoning has run out: small values and those that the code mentions, at random but
//! the same every time, simple ones first. Half of them are variations of the solver's best guess.

use super::Confirm;
use crate::{
    logic::{Cone, Int, Model},
    symbolic::{Form, Input, World},
};
use fastrand::Rng;
use partwise_java::{Datum, Origin, Primitive, Program, ir::Instr};

const TRIES: u32 = 3000;
/// A single whole number first moves away from 0 and from each literal, step by step, for this many tries.
const COUNTED: u32 = 1200;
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
    /// From 0 to 100: how far values stray from the simplest.
    boldness: u32,
    /// The chance in a hundred that a variable is changed.
    rate: u32,
    model: Model,
}

pub fn search(
    program: &Program,
    world: &World,
    guess: Option<&Model>,
    confirm: Confirm,
) -> Option<(Model, Vec<Datum>)> {
    let numbers = world.mentions.numbers().filter(|number| number.is_finite()).collect();
    // A run that is cut has not come to the later literals.
    let written = program.methods().filter(|(_, method)| method.origin == Origin::Source);
    let written = written.flat_map(|(_, method)| &method.body.code).filter_map(|instr| match *instr {
        Instr::String { index, .. } if program.string(index).len() <= LONGEST_WORD => Some(index),
        _ => None,
    });
    let texts = world.mentions.texts().chain(written).collect();
    let mut dice =
        Dice { program, rng: Rng::with_seed(1), numbers, texts, boldness: 0, rate: 0, model: Model::default() };
    let mut valid = Cone::new(&world.terms, &world.facts.valid);
    (0..TRIES).find_map(|round| {
        let varied = guess.filter(|_| round % 2 == 1);
        dice.model = varied.cloned().unwrap_or_default();
        (dice.boldness, dice.rate) = ((round / 8).min(100), if varied.is_some() { 40 } else { 100 });
        match world.inputs[..] {
            [Input::Whole(primitive, x)] if round < COUNTED => {
                let centres = dice.numbers.len() as u32 + 1;
                let (centre, turn) =
                    (dice.numbers.get((round % centres) as usize).copied().unwrap_or(0.0), round / centres);
                let step = i128::from(turn.div_ceil(2));
                dice.set_whole(primitive, x, (centre as i128).saturating_add(if turn % 2 == 0 { -step } else { step }));
            }
            _ => world.inputs.iter().for_each(|input| dice.vary(input, 0)),
        }
        let is_input = valid.satisfied(&world.terms, &dice.model, &world.facts.valid);
        let data = Input::data(&world.inputs, &world.terms, &dice.model).filter(|data| is_input && confirm(data))?;
        Some((std::mem::take(&mut dice.model), data))
    })
}

impl<'a> Dice<'a> {
    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.rng.u32(..items.len().max(1) as u32) as usize).copied()
    }

    fn number(&mut self) -> f64 {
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
        if self.chance(20) { -value } else { value }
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
