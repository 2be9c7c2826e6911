//! The numbers, characters, strings, regular expressions and dates that some code spells out.

use partwise_java::arithmetic::{double, float};
use partwise_java::ir::{Instr, Kind};
use partwise_java::{Datum, Machine, Method, MethodId, Origin, Outcome, Primitive, Program, Regex};
use std::collections::{BTreeMap, BTreeSet};

const MOST_PATTERNS: usize = 16;

#[derive(Default)]
pub struct Literals {
    pub numbers: Vec<f64>,
    /// The numbers that may be characters, and the characters of the strings.
    pub characters: Vec<u16>,
    pub texts: Vec<Vec<u16>>,
    pub patterns: Vec<Regex>,
    /// Dates, times and amounts of time.
    pub temporals: Vec<Datum>,
}

impl Literals {
    /// Those of some methods and of all that they call outside the library. Their order does not depend on the rest
    /// of the program.
    pub fn of(program: &Program, methods: impl IntoIterator<Item = MethodId>) -> Literals {
        let reached: BTreeSet<_> = methods.into_iter().flat_map(|method| program.reachable(method)).collect();
        let (mut numbers, mut texts, mut temporals) = (Vec::new(), BTreeSet::new(), Vec::new());
        for method in reached.into_iter().map(|id| program.method(id)).filter(|method| method.origin != Origin::Library)
        {
            let body = &method.body;
            temporals.extend(written_temporals(program, method));
            numbers.extend(body.switches.iter().flat_map(|table| &table.cases).map(|case| f64::from(case.0)));
            for (at, instr) in body.code.iter().enumerate() {
                match *instr {
                    Instr::Const { dst, value } => numbers.extend(match body.registers[usize::from(dst)] {
                        Kind::Int | Kind::Long => Some(value as i64 as f64),
                        Kind::Float => Some(float(value).into()),
                        Kind::Double => Some(double(value)),
                        _ => None,
                    }),
                    // The message of an exception says nothing about inputs.
                    Instr::String { index, .. } => {
                        let is_thrown = body.code[at..].iter().take(4).any(|next| matches!(next, Instr::Throw { .. }));
                        texts.extend((!is_thrown).then(|| program.string(index).to_vec()));
                    }
                    _ => {}
                }
            }
        }
        numbers.retain(|number| number.is_finite());
        numbers.sort_by(f64::total_cmp);
        numbers.dedup();
        let is_character = |number: &&f64| (32.0..127.0).contains(*number) && number.fract() == 0.0;
        let characters = numbers.iter().filter(is_character).map(|&number| number as u16);
        let characters: BTreeSet<_> = characters.chain(texts.iter().flatten().copied()).collect();
        let written = || texts.iter().map(|text| String::from_utf16_lossy(text));
        numbers.extend(written().filter_map(|text| text.parse::<f64>().ok()).filter(|number| number.is_finite()));
        let patterns = written().filter(|text| text.contains(['[', '\\', '*', '+', '{', '|', '?']));
        let patterns = patterns.filter_map(|text| Regex::new(&text).ok()).take(MOST_PATTERNS).collect();
        Literals { numbers, characters: Vec::from_iter(characters), texts: Vec::from_iter(texts), patterns, temporals }
    }
}

/// What the factories of `java.time` give that a method calls with constants.
fn written_temporals(program: &Program, method: &Method) -> Vec<Datum> {
    let (body, mut held, mut found) = (&method.body, BTreeMap::new(), Vec::new());
    for instr in &body.code {
        let (dst, value) = match *instr {
            Instr::Const { dst, value } => (dst, Some(Datum::Primitive(Primitive::Long, value))),
            Instr::String { dst, index } => (dst, Some(Datum::String(program.string(index).to_vec()))),
            Instr::Move { dst, src } | Instr::Convert { dst, src, .. } => (dst, held.get(&src).cloned().flatten()),
            Instr::GetStatic { dst, slot } => {
                let month = program.library_class("Month");
                let is_it = |class| program.class(class).fields.iter().take(12).position(|field| field.slot == slot);
                (dst, month.and_then(|class| Some(Datum::Enum(class, is_it(class)? as u32))))
            }
            Instr::Call { method: id, args, dst: Some(dst) }
                if program.temporal(program.method(id).class).is_some() =>
            {
                let arguments: Option<Vec<_>> = body.args(args).iter().map(|it| held.get(it)?.clone()).collect();
                let arguments = arguments.filter(|all| !all.is_empty() && !program.method(id).has_this());
                if let Some(Outcome::Value(value)) = arguments.map(|all| Machine::new(program).run(id, &all)) {
                    found.extend(program.temporal_of(&value).map(|_| value));
                }
                (dst, None)
            }
            Instr::Call { dst: Some(dst), .. } | Instr::CallVirtual { dst: Some(dst), .. } => (dst, None),
            Instr::Binary { dst, .. } | Instr::GetField { dst, .. } | Instr::ArrayGet { dst, .. } => (dst, None),
            _ => continue,
        };
        held.insert(dst, value);
    }
    found
}
