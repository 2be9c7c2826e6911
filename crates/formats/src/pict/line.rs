//! The parts of one line. Every piece is a slice of the line, so its place in the file is known.

use super::Syntax;
use partwise_document::Block;
use partwise_document::rules::{NO_BREAK, number};

pub fn name(text: &str) -> String {
    text.replace(NO_BREAK, " ")
}

/// `Name @ order: values`
pub struct Parameter<'t> {
    pub name: &'t str,
    pub order: u32,
    pub values: &'t str,
}

pub fn parameter(line: &str, syntax: Syntax) -> Option<Parameter<'_>> {
    let (head, values) = line.split_once(':').or_else(|| line.split_once(syntax.separator))?;
    let (name, order) = with_order(head).unwrap_or((head, 0));
    Some(Parameter { name: name.trim(), order, values })
}

pub fn with_order(head: &str) -> Option<(&str, u32)> {
    let (name, order) = head.split_once('@')?;
    Some((name, number(order.trim()).filter(|&order| order >= 0.0)? as u32))
}

/// What looks like a comment after a parameter's values: a `#` between blanks, or after a blank and before a word.
/// That leaves out `C#`, `Item #4`, `#ff0000`, and a `#` that starts a value.
pub fn remark(values: &str) -> Option<&str> {
    let is_remark = |at: &usize| {
        let (before, after) = (&values[..*at], values[at + 1..].trim_start_matches('#'));
        let word = &after[..after.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(after.len())];
        before.ends_with([' ', '\t'])
            && before.trim_end().ends_with(|last: char| !",;|:".contains(last))
            && (after.starts_with([' ', '\t']) || !word.chars().all(|digit| digit.is_ascii_hexdigit()))
    };
    let mut starts = values.match_indices('#').map(|(at, _)| at).filter(|&at| !values[..at].ends_with('#'));
    starts.find(is_remark).map(|at| &values[at..])
}

/// The name in `<Name>`.
pub fn reference(value: &str) -> Option<&str> {
    value.strip_prefix('<')?.strip_suffix('>')
}

/// `names (weight)`. A negative weight is cut off too, and counts as none.
pub fn with_weight(value: &str) -> Option<(&str, u32)> {
    let (names, weight) = value.strip_suffix(')')?.rsplit_once('(')?;
    let weight = number(weight.trim()).filter(|weight| weight.is_finite() && weight.abs() >= 1.0)?;
    Some((names, (weight as u32).max(1)))
}

/// `~name | alias (weight)`
pub fn block(value: &str, syntax: Syntax) -> Block {
    let (names, weight) = with_weight(value).unwrap_or((value, 1));
    let mut names = names.trim().split(syntax.alias).map(str::trim);
    let first = names.next().unwrap_or_default();
    let negative = first.strip_prefix(syntax.negative).map(str::trim);
    let aliases = names.map(name).collect();
    Block { aliases, weight, negative: negative.is_some(), ..Block::named(name(negative.unwrap_or(first))) }
}

/// `{ names } @ order`, with order 0 if none is given.
pub fn sub_model(line: &str) -> Option<(&str, u32)> {
    let (names, rest) = line.strip_prefix('{')?.split_once('}')?;
    let order = match rest.trim() {
        "" => 0,
        rest => with_order(rest).filter(|&(before, order)| before.is_empty() && order > 0)?.1,
    };
    Some((names.trim(), order)).filter(|(names, _)| !names.is_empty())
}
