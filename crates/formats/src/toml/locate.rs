//! From a place in a document to a stretch of its TOML text.

use super::reader::{Node, parse};
use partwise_message::{Field, Place, Span};

/// Where `place`, in the model of that index, is written in `text`. A key that is left out gives its owner's place.
pub fn locate(text: &str, model: usize, place: Place) -> Option<Span> {
    if place.field == Field::Text {
        return place.span;
    }
    let root = parse(text).ok()?;
    let model = root.get_ref().get("models").and_then(|models| models.get_ref().get(model));
    let item = |owner, key, index: u32| key_of(owner, key)?.get_ref().get(index as usize);
    let characteristic = |index| item(model, "characteristics", index);
    let block = |owner, index| item(characteristic(owner), "blocks", index).or(characteristic(owner));
    let own = |key| key_of(model, key).or(root.get_ref().get(key));
    let node = match place.field {
        Field::Source => root.get_ref().get("source"),
        Field::Junit => root.get_ref().get("junit"),
        Field::Function => own("function"),
        Field::Inputs => own("inputs"),
        Field::Random => root.get_ref().get("random"),
        Field::Assume => own("assume"),
        Field::Constraints => own("constraints"),
        Field::Base(index) => item(model, "bases", index),
        Field::Kept(index) => item(model, "kept", index),
        Field::Witness(index) => item(model, "witnesses", index),
        Field::Call(index) => item(model, "calls", index).or(item(Some(&root), "calls", index)),
        Field::Reference => root.get_ref().get("reference"),
        Field::Expected(index) => key_of(Some(&root), "expected").and_then(|table| {
            let mut results: Vec<_> = table.get_ref().as_table()?.values().collect();
            results.sort_unstable_by_key(|result| result.span().start);
            results.get(index as usize).copied()
        }),
        Field::Fault(index) => item(Some(&root), "faults", index),
        Field::Characteristic(index) => {
            let key = if place.span.is_some() { "when" } else { "name" };
            key_of(characteristic(index), key).or(characteristic(index))
        }
        Field::Block(owner, index) => key_of(block(owner, index), "name").or(block(owner, index)),
        Field::When(owner, index) => key_of(block(owner, index), "when").or(key_of(characteristic(owner), "when")),
        Field::Values(owner, index) => key_of(block(owner, index), "values"),
        Field::Range(owner, index) => key_of(block(owner, index), "range"),
        Field::Example(owner, index) => key_of(block(owner, index), "example"),
        Field::Step(index) => key_of(characteristic(index), "step"),
        Field::Applies(index) => key_of(characteristic(index), "applies"),
        Field::BlockApplies(owner, index) => key_of(block(owner, index), "applies"),
        Field::InvalidIf(owner, index) => key_of(block(owner, index), "invalid_if"),
        Field::OnceIf(owner, index) => key_of(block(owner, index), "once_if"),
        Field::Outcomes => key_of(item(model, "outcomes", 0), "when"),
        Field::Outcome(index) => key_of(item(model, "outcomes", index), "when").or(item(model, "outcomes", index)),
        _ => None,
    };
    let Some(node) = node else { return key_of(model, "name").or(model).map(|node| node.span().into()) };
    Some(match place.span.filter(|_| node.get_ref().is_str()) {
        Some(span) => {
            let offset = |offset| node.span().start + written_offset(&text[node.span()], offset as usize);
            (offset(span.start)..offset(span.end)).into()
        }
        None => node.span().into(),
    })
}

fn key_of<'t>(owner: Option<Node<'t>>, key: &str) -> Option<Node<'t>> {
    owner?.get_ref().get(key)
}

/// Where the byte at `offset` of a string's value stands in the string as written, with its quotes and escapes.
fn written_offset(written: &str, offset: usize) -> usize {
    let quotes = if written.starts_with("'''") || written.starts_with("\"\"\"") { 3 } else { 1 };
    let body = &written[quotes..written.len() - quotes];
    let mut rest = body.strip_prefix("\r\n").or(body.strip_prefix('\n')).unwrap_or(body);
    let mut passed = 0;
    while let Some(first) = rest.chars().next() {
        let (length, means) = match (first, rest.as_bytes().get(1)) {
            ('\r', Some(b'\n')) => (2, 1),
            ('\\', Some(kind)) if written.starts_with('"') => match kind {
                b'x' => (4, escaped_length(&rest[2..4])),
                b'u' => (6, escaped_length(&rest[2..6])),
                b'U' => (10, escaped_length(&rest[2..10])),
                b' ' | b'\t' | b'\r' | b'\n' => (rest.len() - rest[1..].trim_ascii_start().len(), 0),
                _ => (2, 1),
            },
            _ => (first.len_utf8(), first.len_utf8()),
        };
        if passed + means > offset {
            break;
        }
        passed += means;
        rest = &rest[length..];
    }
    written.len() - quotes - rest.len()
}

fn escaped_length(digits: &str) -> usize {
    u32::from_str_radix(digits, 16).ok().and_then(char::from_u32).map_or(1, char::len_utf8)
}
