//! The values of number, character and string literals.

use super::ast::Literal;
use crate::{Fallible, Primitive, fail, fail_with_hint, ir::Word};
use partwise_message::{Span, msg};

/// `negated` lets the magnitude be that of the least `int` or `long`.
pub fn number(text: &str, negated: bool, span: Span) -> Fallible<Literal> {
    let plain = text.replace('_', "").to_ascii_lowercase();
    let malformed = || fail(msg!("java.bad-number", text = text), span);
    if text.ends_with('_') {
        return malformed();
    }
    if !plain.starts_with("0x") && plain.contains(['.', 'e', 'f', 'd']) {
        let digits = plain.strip_suffix(['f', 'd']).unwrap_or(&plain);
        let parsed = match plain.ends_with('f') {
            true => digits.parse::<f32>().map(|value| (Primitive::Float, value.to_bits().into(), f64::from(value))),
            false => digits.parse::<f64>().map(|value| (Primitive::Double, value.to_bits(), value)),
        };
        let Ok((primitive, bits, value)) = parsed else { return malformed() };
        let is_zero = digits.chars().take_while(|&c| c != 'e').all(|c| c == '0' || c == '.');
        if value.is_infinite() || (value == 0.0 && !is_zero) {
            return fail(msg!("java.number-range", text = text, ty = primitive.keyword()), span);
        }
        return Ok(Literal::Primitive(primitive, bits));
    }
    let (digits, primitive, width) =
        plain.strip_suffix('l').map_or((&*plain, Primitive::Int, 32), |digits| (digits, Primitive::Long, 64));
    let (digits, radix) = match digits.as_bytes() {
        [b'0', b'x', ..] => (&digits[2..], 16),
        [b'0', b'b', ..] => (&digits[2..], 2),
        [b'0', _, ..] => (digits, 8),
        _ => (digits, 10),
    };
    if digits.is_empty() || !digits.chars().all(|c| c.is_digit(radix)) {
        return malformed();
    }
    let value = u128::from_str_radix(digits, radix).unwrap_or(u128::MAX);
    let limit = if radix == 10 { (1 << (width - 1)) + u128::from(negated) } else { 1 << width };
    if value >= limit {
        let message = msg!("java.number-range", text = text, ty = primitive.keyword());
        if value <= i64::MAX as u128 {
            return fail_with_hint(message, msg!("java.write-instead", text = format!("{text}L")), span);
        }
        return fail(message, span);
    }
    Ok(Literal::Primitive(primitive, if width == 32 { value as i32 as Word } else { value as Word }))
}

pub fn quoted(text: &str, span: Span) -> Fallible<Literal> {
    if let Some(block) = text.strip_prefix("\"\"\"") {
        let Some(content) = without_indentation(&block[..block.len() - 3]) else {
            return fail(msg!("java.text-block-start"), span);
        };
        return Ok(Literal::String(unescape(&content, span)?));
    }
    let units = unescape(&text[1..text.len() - 1], span)?;
    match units[..] {
        _ if text.starts_with('"') => Ok(Literal::String(units)),
        [unit] => Ok(Literal::Primitive(Primitive::Char, unit.into())),
        _ => fail_with_hint(msg!("java.char-length"), msg!("java.char-length-hint"), span),
    }
}

fn without_indentation(block: &str) -> Option<String> {
    let block = block.replace("\r\n", "\n");
    let (opening, content) = block.split_once('\n')?;
    let lines: Vec<_> = content.split('\n').collect();
    let blanks = [' ', '\t', '\u{c}'];
    let indentation = |line: &str| line.len() - line.trim_start_matches(blanks).len();
    let significant = lines.iter().filter(|line| indentation(line) < line.len()).chain(lines.last());
    let common = significant.map(|line| indentation(line)).min()?;
    let lines: Vec<_> = lines.iter().map(|line| line.get(common..).unwrap_or("").trim_end_matches(blanks)).collect();
    opening.trim().is_empty().then(|| lines.join("\n"))
}

fn unescape(mut rest: &str, span: Span) -> Fallible<Vec<u16>> {
    let mut units = Vec::new();
    while let Some((before, escape)) = rest.split_once('\\') {
        units.extend(before.encode_utf16());
        let first = escape.chars().next().unwrap_or_default();
        let bad = || fail_with_hint(msg!("java.bad-escape", letter = first), msg!("java.bad-escape-hint"), span);
        let (unit, length) = match first {
            'u' => {
                let digits = escape.trim_start_matches('u');
                let digits_only = digits.get(..4).filter(|digits| digits.chars().all(|c| c.is_ascii_hexdigit()));
                match digits_only.and_then(|digits| u16::from_str_radix(digits, 16).ok()) {
                    // Java reads this one as a backslash that starts another escape.
                    None | Some(0x5c) => return bad(),
                    unit => (unit, escape.len() - digits.len() + 4),
                }
            }
            '0'..='7' => {
                let most = if first <= '3' { 3 } else { 2 };
                let length = escape.chars().take(most).take_while(|c| c.is_digit(8)).count();
                (u16::from_str_radix(&escape[..length], 8).ok(), length)
            }
            '\n' => (None, 1),
            _ => match "btnfrs\"'\\".find(first) {
                Some(index) => (Some(b"\x08\t\n\x0c\r \"'\\"[index].into()), 1),
                None => return bad(),
            },
        };
        units.extend(unit);
        rest = &escape[length..];
    }
    units.extend(rest.encode_utf16());
    Ok(units)
}
