//! The library operations that are not written in Java.

use super::{Limit, Machine, Stop, math};
use crate::arithmetic::{double, float};
use crate::ir::{Native, Word};
use crate::regex::{Invalid, OutOfFuel, Regex};
use crate::{ClassId, ClassKind, Primitive, Type, text, unicode};
use num_bigint::BigInt;
use partwise_message::{Diagnostic, brief, msg};

/// The most characters of output that are kept.
const MAX_OUTPUT: usize = 1 << 20;

fn unsupported(what: &str) -> Stop {
    Stop::Unsupported(Diagnostic::error(msg!("java.unsupported-here", what = brief(what))))
}

impl Machine<'_> {
    /// A new string. It costs steps by its length.
    fn fresh(&mut self, units: &[u16]) -> Word {
        self.fuel -= units.len() as i64;
        self.heap.string(units)
    }

    fn spelt(&mut self, string: Word) -> Vec<u16> {
        self.charge(self.heap.range(string).len());
        self.heap.units(string)
    }

    fn joined(&mut self, class: ClassId, parts: &[std::ops::Range<usize>]) -> Word {
        self.charge(parts.iter().map(|part| part.len()).sum());
        self.heap.joined(class, parts)
    }

    pub(super) fn native(&mut self, native: Native, words: [Word; Native::MOST_ARGUMENTS]) -> Result<Word, Stop> {
        use Native::*;
        let [a, b, c, d, _] = words;
        let needs_objects: &[Word] = match native {
            StringConcat | RegexFind | RegexGroup | BigArithmetic => &[a, b],
            ArrayCopy => &[a, c],
            StringLength | StringCharAt | StringEquals | Substring | StringOfChars | Intern | ChangeCase
            | ParseDouble | ArrayResize | CloneObject | GetClass => &[a],
            _ => &[],
        };
        if needs_objects.contains(&0) {
            return Err(self.null_pointer());
        }
        Ok(match native {
            StringLength => self.heap.range(a).len() as Word,
            StringCharAt => match self.heap.cell(a, b as u32) {
                Some(unit) => *unit,
                None => return Err(self.bad_string_index(a, b as i32)),
            },
            StringEquals => {
                self.charge(self.heap.range(a).len().min(self.heap.range(b).len()));
                (self.heap.class(b) == ClassId::STRING && self.heap.words(a) == self.heap.words(b)).into()
            }
            StringConcat => self.joined(ClassId::STRING, &[self.heap.range(a), self.heap.range(b)]),
            Substring | StringOfChars => {
                let (start, end) = (self.heap.range(a).start, if native == Substring { c } else { b + c });
                self.joined(ClassId::STRING, std::slice::from_ref(&(start + b as usize..start + end as usize)))
            }
            StringOfChar => self.heap.string(&[a as u16]),
            StringOfLong => self.fresh(&text::primitive(Primitive::Long, a)),
            StringOfFloat | StringOfDouble | FormatDouble => {
                self.fuel -= 500;
                self.fresh(&match native {
                    StringOfFloat => text::primitive(Primitive::Float, a),
                    StringOfDouble => text::primitive(Primitive::Double, a),
                    _ => text::units(&text::formatted(double(a), b as i32, c != 0)),
                })
            }
            Intern => {
                let units = self.spelt(a);
                match self.program.names.strings.get(&units[..]) {
                    Some(&index) => self.heap.shared(self.literal_key(index), |_| a),
                    None => *self.heap.interned.entry(units).or_insert(a),
                }
            }
            ChangeCase => {
                let units = self.spelt(a);
                let changed = unicode::change_case(&units, b != 0);
                self.fuel -= units.len() as i64;
                if changed == units && !units.iter().any(|unit| (0xd800..0xe000).contains(unit)) {
                    a
                } else {
                    self.fresh(&changed)
                }
            }
            ParseDouble => self.parse_double(a, b != 0)?,
            RegexFind => self.find_matches(a, b, c != 0, d as usize)?,
            RegexGroup => {
                let name = String::from_utf16_lossy(&self.spelt(b));
                self.regex(a)?.group_named(&name).map_or(-1, |group| group as i64) as Word
            }
            BigArithmetic => self.big_arithmetic([a, b, d], c as u8)?,
            Unicode => unicode::answer(a as i32, b) as Word,
            ArrayCopy => self.array_copy(words).map(|()| 0)?,
            ArrayResize => {
                let (copy, old) = (self.new_array(self.heap.class(a), b)?, self.heap.range(a));
                let start = self.heap.range(copy).start;
                self.heap.cells.copy_within(old.start..old.start + old.len().min(b as usize), start);
                copy
            }
            CloneObject => self.joined(self.heap.class(a), &[self.heap.range(a)]),
            IdentityHash => {
                self.unspecified_reads += 1;
                ((a as u32).wrapping_mul(0x9e37_79b9) & i32::MAX as u32).into()
            }
            Unspecified => {
                self.unspecified_reads += 1;
                0
            }
            Fixed => {
                self.unspecified_reads += 1;
                *(if a != 0 { &mut self.fixed_reads.clock } else { &mut self.fixed_reads.randomness }) = true;
                0
            }
            GetClass => self.class_object(self.heap.class(a)),
            ClassLiteral => self.class_object(ClassId(a as u32)),
            Invoke => unreachable!("the inner loop makes calls"),
            Reflect => self.reflect(a, ClassId(b as u32), c, words[3])?,
            IsSubclass => self.program.is_subclass(ClassId(a as u32), ClassId(b as u32)).into(),
            // The bits of a NaN differ from one processor to the next.
            DoubleToBits if double(a).is_nan() => 0x7ff8 << 48,
            FloatToBits if float(a).is_nan() => 0x7fc0_0000,
            DoubleToBits | BitsToDouble => a,
            FloatToBits => a as i32 as Word,
            BitsToFloat => (a as u32).into(),
            Math(function) => math::ordinary(function, double(a), double(b)).to_bits(),
            StrictMath(function) => math::strict(function, double(a), double(b)).to_bits(),
            Print => {
                let units = self.spelt(a);
                self.output.extend(units.iter().take(MAX_OUTPUT - self.output.len()));
                0
            }
            Unsupported => return Err(unsupported(&String::from_utf16_lossy(&self.heap.units(a)))),
        })
    }

    /// Java words it in two ways, since it stores Latin-1 text apart.
    #[cold]
    fn bad_string_index(&mut self, string: Word, index: i32) -> Stop {
        let units = self.spelt(string);
        let message = match units.iter().all(|&unit| unit < 256) {
            true => format!("String index out of range: {index}"),
            false => format!("index {index}, length {}", units.len()),
        };
        self.exception(ClassId::STRING_INDEX, &message)
    }

    fn regex(&mut self, pattern: Word) -> Result<Regex, Stop> {
        let units = self.heap.units(pattern);
        self.fuel -= 20 * units.len() as i64;
        let pattern = String::from_utf16_lossy(&units);
        Regex::new(&pattern).map_err(|invalid| match invalid {
            Invalid::Dangling(index) => {
                let class = self.program.library_class("PatternSyntaxException").unwrap_or(ClassId::ERROR);
                let (operator, indent) = (&pattern[index..=index], " ".repeat(index));
                self.exception(
                    class,
                    &format!("Dangling meta character '{operator}' near index {index}\n{pattern}\n{indent}^"),
                )
            }
            Invalid::Other => unsupported(&format!("Pattern.compile({})", crate::datum::quoted(&units, '"'))),
        })
    }

    fn find_matches(&mut self, pattern: Word, text: Word, whole: bool, from: usize) -> Result<Word, Stop> {
        let regex = self.regex(pattern)?;
        let found;
        (found, self.shortfall) = regex
            .matches(self.heap.words(text), whole, from, &mut self.fuel)
            .map_err(|OutOfFuel| Stop::DidNotFinish(Limit::Steps))?;
        let words = [regex.groups as i32].into_iter().chain(found).map(|bound| bound as Word);
        Ok(self.heap.filled(self.program.array_class(&Type::INT).unwrap_or(ClassId::OBJECT), words))
    }

    /// Beside Java's operators, `<` shifts, `p` is a modular power, `i` a modular inverse, `n` the length in bits, and
    /// `r` writes the number in a radix. Only `p` has a third operand.
    fn big_arithmetic(&mut self, operands: [Word; 3], operator: u8) -> Result<Word, Stop> {
        let [a, b, modulus] = operands.map(|text| if text == 0 { Vec::new() } else { self.heap.units(text) });
        let [a, b, modulus] = [a, b, modulus].map(|units| String::from_utf16_lossy(&units));
        let bits = if operator == b'<' { b.parse::<i64>().unwrap_or_default() } else { 0 };
        let digits = (a.len() + b.len() + modulus.len()) as i64 + bits.max(0) / 3;
        let rounds = if operator == b'i' { 50 } else { 1 + (operator == b'p') as i64 * b.len() as i64 };
        self.fuel = self.fuel.saturating_sub(100 + 2 * digits + (digits * digits / 500).saturating_mul(rounds));
        if self.fuel < 0 {
            self.fuel = -1;
            return Err(Stop::DidNotFinish(Limit::Steps));
        }
        let [a, b, modulus] = [a, b, modulus].map(|text| text.parse::<BigInt>().unwrap_or_default());
        let result = match operator {
            b'+' => a + b,
            b'-' => a - b,
            b'*' => a * b,
            b'&' => a & b,
            b'|' => a | b,
            b'^' => a ^ b,
            b'<' if bits < 0 => a >> -bits,
            b'<' => a << bits,
            b'n' => a.bits().into(),
            b'p' => a.modpow(&b, &modulus),
            b'r' => return Ok(self.heap.text(&a.to_str_radix(b.try_into().unwrap_or(10)))),
            _ if b == BigInt::ZERO => return Err(self.exception(ClassId::ARITHMETIC, "BigInteger divide by zero")),
            b'i' => a.modinv(&b).ok_or_else(|| self.exception(ClassId::ARITHMETIC, "BigInteger not invertible."))?,
            b'/' => a / b,
            _ => a % b,
        };
        Ok(self.heap.text(&result.to_string()))
    }

    fn parse_double(&mut self, string: Word, is_float: bool) -> Result<Word, Stop> {
        let text = String::from_utf16_lossy(&self.spelt(string));
        let text = text.trim_matches(|c| c <= ' ');
        if text.to_ascii_lowercase().trim_start_matches(['+', '-']).starts_with("0x") && text.contains(['p', 'P']) {
            return Err(unsupported(&format!("Double.parseDouble(\"{text}\")")));
        }
        let digits =
            text.strip_prefix(['+', '-']).unwrap_or(text).split(|c: char| !c.is_ascii_digit() && c != '.').next();
        let message = match text::parse_fraction(text, is_float) {
            Some(value) => return Ok(value.to_bits()),
            None if text.is_empty() => "empty String".to_owned(),
            None if digits.is_some_and(|digits| digits.matches('.').count() > 1) => "multiple points".to_owned(),
            None => format!("For input string: \"{text}\""),
        };
        Err(self.exception(ClassId::NUMBER_FORMAT, &message))
    }

    fn array_copy(&mut self, [from, from_index, to, to_index, count]: [Word; 5]) -> Result<(), Stop> {
        let program = self.program;
        let element = |array| match &program.class(self.heap.class(array)).kind {
            ClassKind::Array(element) => Some(element.primitive()),
            _ => None,
        };
        let Some(primitive) = element(from).filter(|_| element(from) == element(to)) else {
            return Err(self.exception(ClassId::ARRAY_STORE, "arraycopy: type mismatch"));
        };
        let (source, target) = (self.heap.range(from), self.heap.range(to));
        let (from_index, to_index, count) = (from_index as i64, to_index as i64, count as i64);
        let name =
            primitive.map_or("object array".to_owned(), |primitive| program.type_name(&Type::Primitive(primitive)));
        let outside =
            |what: &str, index, length| format!("arraycopy: {what} index {index} out of bounds for {name}[{length}]");
        let message = match () {
            () if from_index < 0 => outside("source", from_index, source.len()),
            () if to_index < 0 => outside("destination", to_index, target.len()),
            () if count < 0 => format!("arraycopy: length {count} is negative"),
            () if from_index + count > source.len() as i64 => outside("last source", from_index + count, source.len()),
            () if to_index + count > target.len() as i64 => outside("last destination", to_index + count, target.len()),
            () => {
                let (source, target, count) =
                    (source.start + from_index as usize, target.start + to_index as usize, count as usize);
                self.charge(count);
                if self.is_instance(from, self.heap.class(to)) {
                    self.heap.cells.copy_within(source..source + count, target);
                    return Ok(());
                }
                return (0..count).try_for_each(|offset| {
                    self.check_store(to, self.heap.cells[source + offset])?;
                    self.heap.cells[target + offset] = self.heap.cells[source + offset];
                    Ok(())
                });
            }
        };
        Err(self.exception(ClassId::ARRAY_INDEX, &message))
    }
}
