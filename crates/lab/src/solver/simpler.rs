//! Simplifies an input that was found by trying, which the solver cannot make small.

use super::Confirm;
use partwise_java::{Datum, Primitive};

const TRIES: usize = 200;
/// A sequence of this length or less is left alone.
const SHORT: usize = 12;
/// A whole number is replaced by one up to this, if that will do.
const SMALL: i64 = 64;

pub fn simpler(input: Vec<Datum>, confirm: Confirm) -> Vec<Datum> {
    smaller(shorter(input, confirm), confirm)
}

fn smaller(mut input: Vec<Datum>, confirm: Confirm) -> Vec<Datum> {
    for at in 0..input.len() {
        let Datum::Primitive(own @ (Primitive::Int | Primitive::Long), word) = input[at] else { continue };
        let with = |value: i64| [&input[..at], &[Datum::Primitive(own, value as u64)], &input[at + 1..]].concat();
        let below = (word as i64).saturating_abs().min(SMALL);
        input = (0..below).flat_map(|size| [size, -size]).map(with).find(|attempt| confirm(attempt)).unwrap_or(input);
    }
    input
}

/// Takes ever smaller runs of elements out of each string, array and list, as long as the input is still wanted.
fn shorter(mut input: Vec<Datum>, confirm: Confirm) -> Vec<Datum> {
    let mut tries = 0..TRIES;
    for at in 0..input.len() {
        let mut run = Some(length(&input[at])).filter(|&length| length > SHORT).unwrap_or(0) / 2;
        while run > 0 {
            let mut end = length(&input[at]);
            while end >= run && tries.next().is_some() {
                let mut attempt = input.clone();
                match &mut attempt[at] {
                    Datum::String(units) => _ = units.drain(end - run..end),
                    Datum::Array(_, items) | Datum::List(items) => _ = items.drain(end - run..end),
                    _ => {}
                }
                if confirm(&attempt) {
                    input = attempt;
                }
                end -= run;
            }
            run /= 2;
        }
    }
    input
}

fn length(datum: &Datum) -> usize {
    match datum {
        Datum::String(units) => units.len(),
        Datum::Array(_, items) | Datum::List(items) => items.len(),
        _ => 0,
    }
}
