//! Which inputs a condition speaks of, read off its text. Naming one too many does no harm.

use super::Domain;
use partwise_java::MethodId;
use std::collections::BTreeSet;

/// The parts of `a && b && c`; any other condition is its own only part.
fn conjuncts(text: &str) -> Vec<&str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_i32);
    for (at, letter) in text.char_indices() {
        match letter {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            '|' | '?' if depth <= 0 => return vec![text],
            '&' if depth == 0 && at >= start && text[at..].starts_with("&&") => {
                parts.push(&text[start..at]);
                start = at + 2;
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    parts
}

impl Domain {
    fn named_in(&self, text: &str) -> BTreeSet<u32> {
        let words: BTreeSet<_> =
            text.split(|letter: char| !(letter.is_alphanumeric() || "_$".contains(letter))).collect();
        (0..)
            .zip(&self.inputs)
            .filter(|(_, input)| words.contains(input.name.as_str()))
            .map(|(index, _)| index)
            .collect()
    }

    fn text(&self, condition: MethodId) -> &str {
        &self.program.method(condition).name
    }

    pub fn read_by(&self, column: usize) -> BTreeSet<u32> {
        self.conditions(column).flat_map(|condition| self.named_in(self.text(condition))).collect()
    }

    /// The sets of inputs that the assumption ties together.
    pub(super) fn tied_by_assumption(&self) -> Vec<BTreeSet<u32>> {
        self.assume.iter().flat_map(|&assume| conjuncts(self.text(assume))).map(|part| self.named_in(part)).collect()
    }
}

#[test]
fn only_a_conjunction_is_split() {
    assert_eq!(conjuncts("a > 0 && (b > 0 || c > 0)"), ["a > 0 ", " (b > 0 || c > 0)"]);
    assert_eq!(conjuncts("a > 0 && b > 0 || c > 0").len(), 1);
}
