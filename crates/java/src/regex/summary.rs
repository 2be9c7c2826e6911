//! What all texts that a pattern matches have in common, for proofs.

use super::{Inner, Regex, Set, Step};

/// Ranges of UTF-16 units.
pub type Units = Vec<(u16, u16)>;

#[derive(Debug, PartialEq)]
pub struct Summary {
    pub shortest: usize,
    pub longest: Option<usize>,
    /// Every unit of the text is among these.
    pub alphabet: Units,
    /// Its first units are among these, one by one.
    pub start: Vec<Units>,
    /// For each of these, some unit is among them.
    pub required: Vec<Units>,
}

impl Set {
    fn is_ascii(&self) -> bool {
        match self {
            Set::Range(_, last) => *last < 128,
            Set::Property(_) | Set::Categories(_) | Set::Not(_) => false,
            Set::Any(sets) => sets.iter().all(Set::is_ascii),
            Set::All(sets) => sets.iter().any(Set::is_ascii),
        }
    }
}

/// Beyond ASCII it is all or nothing.
fn units(sets: &[&Set]) -> Units {
    let mut ranges = Units::new();
    for unit in (0..128).filter(|&unit| sets.iter().any(|set| set.contains(u32::from(unit)))) {
        match ranges.last_mut() {
            Some((_, last)) if *last + 1 == unit => *last = unit,
            _ => ranges.push((unit, unit)),
        }
    }
    ranges.extend(sets.iter().any(|set| !set.is_ascii()).then_some((128, u16::MAX)));
    ranges
}

impl Regex {
    /// Anchors and look-around only ever refuse a text, so they are left out. `None` for a pattern with a back
    /// reference or an atomic group.
    pub fn summary(&self) -> Option<Summary> {
        // The fewest and the most units before each step, on the ways that only go forward.
        let mut before: Vec<Option<(usize, usize)>> = vec![None; self.code.len()];
        before[0] = Some((0, 0));
        let (mut sets, mut start, mut required) = (Vec::new(), Vec::new(), Vec::new());
        let (mut furthest, mut has_loop, mut has_forked) = (0, false, false);
        for (pc, &step) in self.code.iter().enumerate() {
            let Some((mut fewest, mut most)) = before[pc] else { continue };
            let distances = match step {
                Step::OneOf(set) => {
                    let set = &self.sets[set];
                    if pc >= furthest {
                        start.extend((!has_forked && fewest == most).then(|| units(&[set])));
                        required.extend(Some(units(&[set])).filter(|units| !required.contains(units)));
                    }
                    sets.push(set);
                    (fewest, most) = (fewest + 1, most + if set.is_ascii() { 1 } else { 2 });
                    [1, 1]
                }
                Step::Fork(first, second) => [first, second],
                Step::Jump(distance) => [distance; 2],
                Step::Progress(_) => [1, 2],
                Step::Again { .. } | Step::Inner { kind: Inner::Atomic, .. } => return None,
                Step::Inner { length, .. } => [length as isize + 1; 2],
                Step::Save(_) | Step::Anchor(_) => [1, 1],
                Step::Done => {
                    let (longest, alphabet) = ((!has_loop).then_some(most), units(&sets));
                    return Some(Summary { shortest: fewest, longest, alphabet, start, required });
                }
            };
            has_forked |= distances[0] != distances[1];
            has_loop |= distances.iter().any(|&distance| distance <= 0);
            for next in distances.into_iter().filter(|&distance| distance > 0).map(|distance| pc + distance as usize) {
                let (low, high) = before[next].unwrap_or((fewest, most));
                (before[next], furthest) = (Some((low.min(fewest), high.max(most))), furthest.max(next));
            }
        }
        None
    }
}

#[test]
fn a_summary_has_lengths_and_characters() {
    let summary = |pattern| Regex::new(pattern).ok().and_then(|regex| regex.summary()).unwrap();
    let (digits, at) = (vec![(48, 57)], vec![(64, 64)]);
    let plain = summary(r"\d{2}(x|yz)?@");
    assert_eq!((plain.shortest, plain.longest), (3, Some(5)));
    assert_eq!((plain.start, plain.required), (vec![digits.clone(); 2], vec![digits.clone(), at]));
    let looped = summary(r"(?=.*7)\d+");
    assert_eq!((looped.shortest, looped.longest, looped.alphabet), (1, None, digits));
}
