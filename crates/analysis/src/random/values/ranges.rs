//! Reads the ranges that the user writes for random values: `-5..5`, `0.5..2`, `a..z`, `2024-01-01..2024-12-31`, `7` or `all`.

use super::bounds::{Bounds, MAX_LENGTH};
use super::recipes::{Form, Recipes};
use partwise_document::Kind;
use partwise_document::plain::{Notation, Scale};
use partwise_java::{Parameter, Primitive, Program, TemporalKind, Type, day_number};
use partwise_message::{Diagnostic, Field, Message, msg};

impl Bounds {
    /// `kinds` are those of the values that the range is for. It must have values for some, and leave none without.
    fn with_values(self, text: &str, kinds: &[Primitive]) -> Result<Bounds, Message> {
        if text.trim().eq_ignore_ascii_case("all") {
            return Ok(Bounds {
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
        let rounded = real.filter(|&(low, high)| low < i64::MAX as f64 && high >= i64::MIN as f64);
        let whole =
            ends(text, |end| end.parse().ok()).or(rounded.map(|(low, high)| (low.ceil() as i64, high.floor() as i64)));
        let has_value = |kind: Primitive| match (kind.range(), whole, real) {
            (Some((least, greatest)), Some((low, high)), _) => low.max(least) <= high.min(greatest),
            (None, _, Some((low, high))) => {
                kind == Primitive::Double || low <= f32::MAX.into() && high >= f32::MIN.into()
            }
            _ => false,
        };
        let mut numbers = kinds.iter().copied().filter(|&kind| kind != Primitive::Char);
        let is_for_letters = letters.is_some() && kinds.contains(&Primitive::Char);
        match (numbers.clone().find(|&kind| !has_value(kind)), numbers.next()) {
            _ if real.is_none() && letters.is_none() => Err(msg!("random.bad-range.values")),
            (Some(kind), _) if real.is_some() || !is_for_letters => {
                Err(msg!("random.bad-range.type", ty = kind.keyword()))
            }
            (_, None) if kinds.is_empty() => Err(msg!("random.bad-range.none")),
            (_, None) if !is_for_letters => Err(msg!("random.bad-range.letters")),
            _ => Ok(Bounds {
                whole: whole.unwrap_or(self.whole),
                real: real.unwrap_or(self.real),
                letters: letters.unwrap_or(self.letters),
                ..self
            }),
        }
    }
}

/// What ranges can say about a type.
struct Contents {
    /// The kinds of number and letter in it.
    kinds: Vec<Primitive>,
    has_length: bool,
    has_dates: bool,
}

impl Contents {
    fn of(program: &Program, ty: &Type) -> Contents {
        let (mut recipes, roots) = Recipes::of(program, &[(program.input_type(ty), Bounds::default())]);
        let has_steps = !recipes.add_changers(program, roots[0], false).is_empty();
        let kinds = recipes.iter().filter_map(|each| match &each.form {
            Form::Primitive(own) => Some(*own).filter(|&own| own != Primitive::Boolean),
            Form::Big(big) => Some(if big.is_decimal { Primitive::Double } else { Primitive::Long }),
            Form::Temporal(own) if matches!(own.kind, TemporalKind::Duration | TemporalKind::Period) => {
                Some(Primitive::Int)
            }
            _ => None,
        });
        let has_dates = recipes.iter().any(|each| {
            use TemporalKind::{Duration, LocalTime, Period};
            matches!(each.form, Form::Temporal(own) if !matches!(own.kind, Duration | LocalTime | Period))
        });
        let is_sized = |each: usize| matches!(recipes[each].form, Form::Collection(..)) || recipes.is_recursive(each);
        Contents { kinds: kinds.collect(), has_dates, has_length: has_steps || (0..recipes.len()).any(is_sized) }
    }
}

/// The first and the last day of a range of dates.
fn days(text: &str) -> Option<(i64, i64)> {
    let scale = Scale::new(Kind::Date, "").ok()?;
    let read = |text: &str| scale.read(text, Notation::FILE).ok();
    let origin = read("2000-01-01")? - day_number(2000, 1, 1);
    let text = if text.trim().eq_ignore_ascii_case("all") { "0001-01-01..9999-12-31" } else { text };
    ends(text, |end| Some(read(end)? - origin))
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
        let (Contents { kinds, has_length, has_dates }, Bounds { whole, length, letters, .. }) =
            (Contents::of(program, ty), Bounds::default());
        let numbers = kinds.iter().any(|&kind| kind != Primitive::Char).then(|| format!("{}..{}", whole.0, whole.1));
        let letters =
            (!kinds.is_empty()).then(|| format!("'{}'..'{}'", letters.0 as u8 as char, letters.1 as u8 as char));
        [
            numbers.or(letters).or(has_dates.then(|| "1990-01-01..2039-12-31".into())),
            has_length.then(|| format!("{}..{}", length.0, length.1)),
        ]
    }

    pub fn bounds(&self, program: &Program, name: &str, ty: &Type) -> Result<Bounds, Diagnostic> {
        let written = |pairs: &'_ [(String, String)]| {
            pairs.iter().find(|(input, text)| input == name && !text.trim().is_empty()).map(|(_, text)| text.clone())
        };
        let refuse = |text: &str, hint| {
            Diagnostic::error(msg!("random.bad-range", range = text, name = name)).hint(hint).in_field(Field::Random)
        };
        let mut bounds = Bounds::default();
        if let Some(text) = written(self.values) {
            let Contents { kinds, has_dates, .. } = Contents::of(program, ty);
            bounds = match (bounds.with_values(&text, &kinds), days(&text).filter(|_| has_dates)) {
                (others, Some(days)) => Bounds { days, ..others.unwrap_or(bounds) },
                (Err(_), None) if has_dates && kinds.is_empty() => {
                    return Err(refuse(&text, msg!("random.bad-range.dates")));
                }
                (others, None) => others.map_err(|hint| refuse(&text, hint))?,
            };
        }
        if let Some(text) = written(self.lengths) {
            Contents::of(program, ty)
                .has_length
                .then_some(())
                .ok_or_else(|| refuse(&text, msg!("random.bad-range.none")))?;
            let length = ends(&text, |end| end.parse().ok().filter(|&length| length <= MAX_LENGTH));
            bounds.length = length.ok_or_else(|| refuse(&text, msg!("random.bad-range.lengths", most = MAX_LENGTH)))?;
        }
        Ok(bounds)
    }

    /// What [`Inputs`](super::Inputs) needs to know about these parameters.
    pub fn inputs(&self, program: &Program, parameters: &[Parameter]) -> Result<Vec<(Type, Bounds)>, Diagnostic> {
        parameters
            .iter()
            .map(|input| Ok((program.input_type(&input.ty), self.bounds(program, &input.name, &input.ty)?)))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_ranges_as_people_write_them() {
        let read = |text| Bounds::default().with_values(text, &[Primitive::Long, Primitive::Char]).ok();
        assert_eq!(read("-5..5").unwrap().whole, (-5, 5));
        assert_eq!(read(" −5 to 5 ").unwrap().whole, (-5, 5));
        assert_eq!(read("7").unwrap().whole, (7, 7));
        assert_eq!(read("0..9223372036854775806").unwrap().whole, (0, i64::MAX - 1));
        assert_eq!(read("0.5..2.5").map(|bounds| (bounds.whole, bounds.real)), Some(((1, 2), (0.5, 2.5))));
        assert_eq!(read("'a'..z").unwrap().letters, (97, 122));
        assert_eq!(read("0..9").unwrap().letters, (48, 57));
        assert_eq!(read("ALL").unwrap().of(Primitive::Byte), (-128, 127));
        for bad in ["5..1", "1..", "one..two", "NaN..inf", "0.2..0.8", "1e30..1e31"] {
            assert_eq!(read(bad), None, "{bad}");
        }
        let fits = |text, kind| Bounds::default().with_values(text, &[kind]).is_ok();
        assert_eq!(
            ["a..z", "3000000000..4000000000", "0..3000000000"].map(|text| fits(text, Primitive::Int)),
            [false, false, true]
        );
        assert_eq!(["a..z", "0..9", "10..20"].map(|text| fits(text, Primitive::Char)), [true, true, false]);
        assert_eq!([Primitive::Float, Primitive::Double].map(|kind| fits("1e40..1e50", kind)), [false, true]);
    }
}
