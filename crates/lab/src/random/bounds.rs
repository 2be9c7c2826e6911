//! The ranges that random values stay within, and how they are written: `-5..5`, `0.5..2`, `a..z`, `7` or `all`.

use super::recipes::{Form, Recipes};
use partwise_java::{Parameter, Primitive, Program, Type};
use partwise_message::{Diagnostic, Field, msg};

/// The longest list, string or chain of objects that can be asked for.
pub const MAX_LENGTH: u32 = 200;

/// Both ends are included. The bounds of an input hold for everything inside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub whole: (i64, i64),
    pub real: (f64, f64),
    pub letters: (u16, u16),
    /// Of strings, arrays and collections; of a recursive class, the number of nodes.
    pub length: (u32, u32),
}

impl Default for Bounds {
    fn default() -> Self {
        Bounds { whole: (-100, 100), real: (-100.0, 100.0), letters: (b' '.into(), b'~'.into()), length: (0, 8) }
    }
}

impl Bounds {
    /// The whole numbers or letters in range that the type can hold; the nearest one if there are none.
    pub(super) fn of(&self, primitive: Primitive) -> (i64, i64) {
        let (least, greatest) = primitive.range().unwrap_or((0, 1));
        let (low, high) = match primitive {
            Primitive::Boolean => (0, 1),
            Primitive::Char => (self.letters.0.into(), self.letters.1.into()),
            _ => self.whole,
        };
        (low.clamp(least, greatest), high.clamp(least, greatest))
    }

    fn with_values(self, text: &str) -> Option<Bounds> {
        if text.trim().eq_ignore_ascii_case("all") {
            return Some(Bounds {
                whole: (i64::MIN, i64::MAX),
                real: (f64::MIN, f64::MAX),
                letters: (0, 0xffff),
                ..self
            });
        }
        let letter = |text: &str| {
            let quoted = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
            let units: Vec<u16> = quoted.unwrap_or(text).encode_utf16().collect();
            (units.len() == 1).then(|| units[0])
        };
        let real = ends(text, |end| end.parse::<f64>().ok().filter(|number| number.is_finite()));
        let letters = ends(text, letter);
        let rounded = real.map(|(low, high)| (low.ceil() as i64, (high.floor() as i64).max(low.ceil() as i64)));
        let whole = ends(text, |end| end.parse().ok()).or(rounded);
        (real.is_some() || letters.is_some()).then(|| Bounds {
            whole: whole.unwrap_or(self.whole),
            real: real.unwrap_or(self.real),
            letters: letters.unwrap_or(self.letters),
            length: self.length,
        })
    }
}

/// The two ends of `low..high`, or a lone value twice.
fn ends<T: PartialOrd>(text: &str, read: impl Fn(&str) -> Option<T>) -> Option<(T, T)> {
    let text = text.replace('−', "-");
    let (low, high) = text.split_once("..").or_else(|| text.split_once(" to ")).unwrap_or((&text, &text));
    Some((read(low.trim())?, read(high.trim())?)).filter(|(low, high)| low <= high)
}

/// What the user wrote: for inputs by name, the range of their values and of their lengths.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ranges<'a> {
    pub values: &'a [(String, String)],
    pub lengths: &'a [(String, String)],
}

impl Ranges<'_> {
    /// The default ranges of a type's values and of its lengths, each only if the type has such a thing.
    pub fn usual(program: &Program, ty: &Type) -> [Option<String>; 2] {
        if ty.class().is_some_and(|class| program.class(class).binary_name == "java.util.Random") {
            return [None, None];
        }
        let (recipes, _) = Recipes::of(program, &[(ty.clone(), Bounds::default())]);
        let has = |wanted: fn(Primitive) -> bool| {
            recipes.iter().any(|each| matches!(each.form, Form::Primitive(own) if wanted(own)))
        };
        let Bounds { whole, length, letters, .. } = Bounds::default();
        let has_big = recipes.iter().any(|each| matches!(each.form, Form::Big(_)));
        let numbers = (has_big || has(|own| !matches!(own, Primitive::Boolean | Primitive::Char)))
            .then(|| format!("{}..{}", whole.0, whole.1));
        let letters = has(|own| own == Primitive::Char)
            .then(|| format!("'{}'..'{}'", letters.0 as u8 as char, letters.1 as u8 as char));
        let has_length = (0..recipes.len())
            .any(|each| matches!(recipes[each].form, Form::Collection(..)) || recipes.is_recursive(each));
        [numbers.or(letters), has_length.then(|| format!("{}..{}", length.0, length.1))]
    }

    pub fn bounds(&self, name: &str) -> Result<Bounds, Diagnostic> {
        let written = |pairs: &'_ [(String, String)]| {
            pairs.iter().find(|(input, text)| input == name && !text.trim().is_empty()).map(|(_, text)| text.clone())
        };
        let refuse = |text: &str, hint| {
            Diagnostic::error(msg!("random.bad-range", range = text, name = name)).hint(hint).in_field(Field::Random)
        };
        let mut bounds = Bounds::default();
        if let Some(text) = written(self.values) {
            bounds = bounds.with_values(&text).ok_or_else(|| refuse(&text, msg!("random.bad-range.values")))?;
        }
        if let Some(text) = written(self.lengths) {
            let length = ends(&text, |end| end.parse().ok().filter(|&length| length <= MAX_LENGTH));
            bounds.length = length.ok_or_else(|| refuse(&text, msg!("random.bad-range.lengths", most = MAX_LENGTH)))?;
        }
        Ok(bounds)
    }

    /// What [`Inputs`](super::Inputs) needs to know about these parameters.
    pub fn inputs(&self, program: &Program, parameters: &[Parameter]) -> Result<Vec<(Type, Bounds)>, Diagnostic> {
        parameters.iter().map(|input| Ok((program.input_type(&input.ty), self.bounds(&input.name)?))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_ranges_as_people_write_them() {
        let read = |text| Bounds::default().with_values(text);
        assert_eq!(read("-5..5").unwrap().whole, (-5, 5));
        assert_eq!(read(" −5 to 5 ").unwrap().whole, (-5, 5));
        assert_eq!(read("7").unwrap().whole, (7, 7));
        assert_eq!(read("0..9223372036854775806").unwrap().whole, (0, i64::MAX - 1));
        assert_eq!(read("0.5..2.5").map(|bounds| (bounds.whole, bounds.real)), Some(((1, 2), (0.5, 2.5))));
        assert_eq!(read("'a'..z").unwrap().letters, (97, 122));
        assert_eq!(read("0..9").unwrap().letters, (48, 57));
        assert_eq!(read("ALL").unwrap().of(Primitive::Byte), (-128, 127));
        for bad in ["5..1", "1..", "one..two", "NaN..inf"] {
            assert_eq!(read(bad), None, "{bad}");
        }
    }
}
