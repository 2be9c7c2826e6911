//! Characters beyond ASCII, by Unicode 13 as in Java 17. Rust's own tables are newer, so what they say counts only
//! for characters that Unicode 13 has.

use unicode_general_category::{GeneralCategory, get_general_category};

fn is_assigned(c: char) -> bool {
    get_general_category(c) != GeneralCategory::Unassigned
}

/// A mapping between old characters.
fn mapped(c: char, upper: bool) -> Vec<char> {
    let mapped: Vec<_> = if upper { c.to_uppercase().collect() } else { c.to_lowercase().collect() };
    if is_assigned(c) && mapped.iter().all(|&c| is_assigned(c)) { mapped } else { vec![c] }
}

pub fn change_case(units: &[u16], upper: bool) -> Vec<u16> {
    let mut changed = Vec::new();
    let decoded: Vec<_> = char::decode_utf16(units.iter().copied()).collect();
    let is_cased = |index: usize| {
        decoded.get(index).is_some_and(|c| c.as_ref().is_ok_and(|c| c.is_uppercase() || c.is_lowercase()))
    };
    for (index, c) in decoded.iter().enumerate() {
        match c {
            Ok(c) if c.is_ascii() => {
                changed.push(if upper { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() } as u16)
            }
            Ok('Σ') if !upper && is_cased(index.wrapping_sub(1)) && !is_cased(index + 1) => changed.push('ς' as u16),
            Ok(c) => changed.extend(mapped(*c, upper).into_iter().collect::<String>().encode_utf16()),
            Err(lone) => changed.push(lone.unpaired_surrogate()),
        }
    }
    changed
}

// The questions that can be asked. The library's class `Character` knows them by their numbers.
const LETTER: u64 = 0;
const UPPER_CASE: u64 = 1;
const LOWER_CASE: u64 = 2;
const DIGIT_VALUE: u64 = 3;
const SPACE: u64 = 4;
pub const ALPHABETIC: u64 = 5;
const TO_UPPER_CASE: u64 = 6;
const TO_LOWER_CASE: u64 = 7;
const CATEGORY: u64 = 8;

/// The general categories, in the order of the numbers that `Character.getType` gives. None has 17.
#[rustfmt::skip]
const CATEGORIES: [(&str, GeneralCategory); 31] = {
    use GeneralCategory::*;
    [
        ("Cn", Unassigned), ("Lu", UppercaseLetter), ("Ll", LowercaseLetter), ("Lt", TitlecaseLetter),
        ("Lm", ModifierLetter), ("Lo", OtherLetter), ("Mn", NonspacingMark), ("Me", EnclosingMark), ("Mc", SpacingMark),
        ("Nd", DecimalNumber), ("Nl", LetterNumber), ("No", OtherNumber), ("Zs", SpaceSeparator), ("Zl", LineSeparator),
        ("Zp", ParagraphSeparator), ("Cc", Control), ("Cf", Format), ("Cn", Unassigned), ("Co", PrivateUse),
        ("Cs", Surrogate), ("Pd", DashPunctuation), ("Ps", OpenPunctuation), ("Pe", ClosePunctuation),
        ("Pc", ConnectorPunctuation), ("Po", OtherPunctuation), ("Sm", MathSymbol), ("Sc", CurrencySymbol),
        ("Sk", ModifierSymbol), ("So", OtherSymbol), ("Pi", InitialPunctuation), ("Pf", FinalPunctuation),
    ]
};

pub fn category(code: u32) -> u32 {
    let outside = if code < 0xe000 { GeneralCategory::Surrogate } else { GeneralCategory::Unassigned };
    let category = char::from_u32(code).map_or(outside, get_general_category);
    CATEGORIES.iter().position(|known| known.1 == category).unwrap_or(0) as u32
}

/// A bit for each category that a name such as `Lu` or `L` stands for.
pub fn categories(name: &str) -> Option<u32> {
    let bits = (0..).zip(CATEGORIES).filter(|(_, known)| known.0.starts_with(name)).map(|(number, _)| 1 << number);
    Some(bits.sum()).filter(|&bits| bits != 0 && !name.is_empty())
}

/// What a regular expression's `\b` takes for part of a word.
pub fn is_word(code: u32) -> bool {
    let is_mark = char::from_u32(code).is_some_and(|c| get_general_category(c) == GeneralCategory::NonspacingMark);
    code == u32::from('_') || is_mark || answer(code as i32, LETTER) > 0 || answer(code as i32, DIGIT_VALUE) >= 0
}

/// 0 or 1 for a property, and otherwise a digit's value, -1 for no digit, or a character.
pub fn answer(code: i32, question: u64) -> i32 {
    use GeneralCategory::*;
    if question == CATEGORY {
        return category(code as u32) as i32;
    }
    let Some(c) = char::from_u32(code as u32).filter(|&c| is_assigned(c)) else {
        return match question {
            DIGIT_VALUE => -1,
            TO_UPPER_CASE | TO_LOWER_CASE => code,
            _ => 0,
        };
    };
    let category = get_general_category(c);
    let is_letter =
        matches!(category, UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter);
    // These have become lower case, or alphabetic, since.
    let is_newly_lowercase = matches!(code, 0x10fc | 0xab69);
    let is_newly_alphabetic =
        matches!(code, 0x363..=0x36f | 0xc04 | 0xf82 | 0xf83 | 0x1dd3..=0x1de6 | 0x11080 | 0x11081);
    match question {
        LETTER => is_letter.into(),
        UPPER_CASE => c.is_uppercase().into(),
        LOWER_CASE => (category == LowercaseLetter || (c.is_lowercase() && !is_newly_lowercase)).into(),
        DIGIT_VALUE if category != DecimalNumber => -1,
        DIGIT_VALUE => {
            let is_digit = |code: &u32| char::from_u32(*code).is_some_and(|c| get_general_category(c) == DecimalNumber);
            (0..code as u32).rev().take_while(is_digit).count() as i32 % 10
        }
        SPACE => matches!(category, SpaceSeparator | LineSeparator | ParagraphSeparator).into(),
        ALPHABETIC => (c.is_alphabetic() && !is_newly_alphabetic).into(),
        _ => match (&mapped(c, question == TO_UPPER_CASE)[..], code) {
            (&[single], _) => single as i32,
            (_, 0x130) => 'i' as i32,
            (_, 0x1f80..=0x1faf) => code | 8,
            (_, 0x1fb3 | 0x1fc3 | 0x1ff3) => code + 9,
            _ => code,
        },
    }
}
