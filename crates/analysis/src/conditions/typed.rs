//! Values as people write them, for inputs and for expected results. Any Java expression will do, and so will the usual
//! short forms: `[1, 2]` for an array, list or set, `{a=1}` for a map, `Point[x=1, y=2]` for a record, text without its
//! quotes, a constant without its class, a decimal comma, digits in groups, a date as `2024-02-29`.

use partwise_formats::table::{plain_dash, split_outside, truth, ungrouped, unquoted};
use partwise_java::{
    ClassId, ClassKind, Datum, Machine, MethodId, Outcome, Parameter, Primitive, Program, Shape, Type,
};
use partwise_message::{Diagnostic, Message, msg};
use partwise_solver::construction::big_number;
use std::cell::OnceCell;
use std::collections::BTreeSet;

pub fn read(
    program: &mut Program,
    input: &Parameter,
    text: &str,
    context: Option<ClassId>,
) -> Result<Datum, Diagnostic> {
    let (name, code) = (&input.name, java(program, text, &input.ty));
    if code.is_empty() {
        return Err(Diagnostic::error(msg!("typed.missing", name = name)));
    }
    let unreadable = |problem| Diagnostic::error(msg!("typed.unreadable", text = text, name = name, problem = problem));
    doubt(&code).map_or(Ok(()), |doubt| Err(unreadable(doubt)))?;
    let expression =
        program.add_expression(&code, &[], Some(&input.ty), context).map_err(|error| unreadable(*error.message))?;
    value(program, expression, &input.ty).map_err(|_| unreadable(msg!("typed.no-value")))
}

/// The snippet for an expected result. Where the type leaves open what `text` stands for, it is taken to
/// be `like` the actual result. Spans are into `text`.
pub(crate) fn result(
    program: &mut Program,
    text: &str,
    ty: &Type,
    like: &Datum,
    context: ClassId,
) -> Result<MethodId, Diagnostic> {
    // Whatever class a collection has, one of another class can equal it.
    let wide = match (like, narrowed(program, ty, like)) {
        (Datum::List(_) | Datum::Set(_) | Datum::Map(_), own) if program.shape(&own).is_collection() => {
            let kinds = [ClassId::MAP, ClassId::SET, ClassId::LIST, ClassId::COLLECTION];
            kinds.into_iter().find_map(|kind| program.as_ancestor(&own, kind)).unwrap_or(own)
        }
        _ => ty.clone(),
    };
    let unclear = OnceCell::new();
    let code = Reader { program, like: Some(like), unclear: &unclear }.java(text, &wide);
    doubt(&code).or(unclear.into_inner()).map_or(Ok(()), |doubt| Err(Diagnostic::error(doubt)))?;
    let quoted = Datum::string(text).to_java(program, ty).filter(|_| *ty == Type::STRING && !text.starts_with('"'));
    let mut compile = |code: &str, ty| program.add_expression(code, &[], Some(ty), Some(context));
    // A name that the code knows is no text without quotes.
    let (first, second) = match &quoted {
        Some(quoted) => (text, if is_code(text) { quoted } else { &*code }),
        None => (&*code, text),
    };
    let compiled = compile(first, &wide).or_else(|_| compile(second, ty));
    compiled.map_err(|error| match program.shape(ty) {
        Shape::Enum(class) => error.suggest(text, program.class(class).constants.iter().map(String::as_str)),
        _ => error,
    })
}

/// Why a number can be read in two ways.
pub fn doubt(code: &str) -> Option<Message> {
    let bracketed = code.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    if bracketed.is_some_and(|number| number.starts_with(char::is_numeric) && number.parse::<f64>().is_ok()) {
        return Some(msg!("typed.brackets"));
    }
    let grouped = ungrouped(code).filter(|_| is_ambiguous(code))?;
    let decimal = code.trim_end_matches('0').trim_end_matches(',').replace(',', ".");
    Some(msg!("typed.ambiguous", grouped = grouped, decimal = decimal))
}

/// What an expression gives, as an input; or how it ends instead.
pub(super) fn value(program: &Program, expression: MethodId, ty: &Type) -> Result<Datum, Outcome> {
    let mut machine = Machine::new(program);
    match machine.run(expression, &[]) {
        // As data it is built again like any other input: `List.of(1)` becomes a list that may be asked for null.
        Outcome::Value(value) if value.to_java(program, ty).is_some() => Ok(value),
        Outcome::Value(_) => {
            // An object that stands in two places has a number, which depends on the other inputs.
            let built = machine.built(expression).filter(|built| !built.any(&|part| matches!(part, Datum::Same(_))));
            Ok(built.unwrap_or(Datum::Call(expression, Vec::new())))
        }
        other => Err(other),
    }
}

/// The Java expression that `text` stands for as a value of this type.
pub fn java(program: &Program, text: &str, ty: &Type) -> String {
    Reader { program, like: None, unclear: &OnceCell::new() }.java(text, ty)
}

/// Whether `text` is more likely an expression than a text without quotes.
pub(crate) fn is_code(text: &str) -> bool {
    let called = text.split_once('(').map(|(name, _)| name).filter(|_| text.ends_with(')'));
    let is_dotted =
        |name: &str| name.contains('.') && name.split('.').all(|word| word.starts_with(char::is_alphabetic));
    text.starts_with("new ") || called.is_some_and(|name| is_dotted(name) && !name.contains(' '))
}

pub(crate) fn number(text: &str) -> Option<f64> {
    let text = digits(text.trim());
    text.replace(',', ".").parse().ok().filter(|_| !is_ambiguous(&text))
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    program: &'a Program,
    /// For an expected result, the actual one. Other values may have passed through a spreadsheet.
    like: Option<&'a Datum>,
    /// Why some part may not mean what Java makes of it.
    unclear: &'a OnceCell<Message>,
}

impl<'a> Reader<'a> {
    fn java(self, text: &str, ty: &Type) -> String {
        let (program, text) = (self.program, text.trim());
        let ty = &self.like.map_or_else(|| ty.clone(), |like| narrowed(program, ty, like));
        let is_text = program.shape(ty) == Shape::String;
        let text = &*if self.like.is_some() { text.into() } else { cell_content(text.trim_matches('`'), is_text) };
        let is_null = text == "null" || text.eq_ignore_ascii_case("null") && !(is_text && self.like.is_some());
        let written = match program.shape(ty) {
            Shape::Enum(class) if !is_null || program.class(class).constants.iter().any(|name| name == text) => {
                let named = program.class(class).constants.iter().filter(|name| name.eq_ignore_ascii_case(text));
                named.min_by_key(|name| *name != text).map(|name| format!("{}.{name}", program.class_name(class)))
            }
            _ if is_null => Some("null".into()),
            Shape::String if text.starts_with('"') || is_code(text) => None,
            Shape::String => Datum::string(in_quotes(text).unwrap_or(text)).to_java(program, ty),
            Shape::Primitive(primitive) | Shape::Boxed(primitive) => self.primitive(text, primitive, ty),
            Shape::Array(element) => self.items(text, &element).map(|items| {
                format!("new {} {{{}}}", program.type_name(&program.erasure(&element).array()), items.join(", "))
            }),
            Shape::List(element) => self.collection(text, &Datum::List(Vec::new()), ty, &element),
            Shape::Set(element) => self.collection(text, &Datum::Set(Vec::new()), ty, &element),
            Shape::Map(key, value) => self.map(text, ty, [key, value]),
            Shape::Object(class) if program.text_constructor(class).is_some() => self.textual(text, class),
            Shape::Object(class) if program.temporal(class).is_some() => self.temporal(text, class),
            _ => self.record(text, ty),
        };
        written.unwrap_or_else(|| text.into())
    }

    /// For one of the parts of a value, which come in groups of `group`.
    fn part(self, at: usize, group: usize) -> Self {
        let like = self.like.map(|like| {
            let parts = like.parts();
            let others = parts.iter().skip(at % group).step_by(group);
            parts.get(at).into_iter().chain(others).find(|part| ***part != Datum::Null).copied().unwrap_or(&Datum::Null)
        });
        Reader { like, ..self }
    }

    fn primitive(self, text: &str, primitive: Primitive, ty: &Type) -> Option<String> {
        let (digits, mut units) = (digits(text), inside(text, "‘‚“„«", "’‘”“»").unwrap_or(text).encode_utf16());
        if let (Primitive::Float | Primitive::Double, Some(exact)) = (primitive, exact_division(text)) {
            _ = self.unclear.set(msg!("typed.division", exact = exact, whole = format!("(int) ({text})")));
        }
        let datum = match primitive {
            Primitive::Boolean => truth(text).map(Datum::boolean),
            Primitive::Char => Some(Datum::char(units.next().filter(|_| units.next().is_none())?)),
            Primitive::Float => number(text).and(digits.replace(',', ".").parse().ok()).map(Datum::float),
            Primitive::Double => number(text).map(Datum::double),
            // A spreadsheet may write a whole number with decimals, and Java would read a leading zero as octal.
            _ => {
                let (least, greatest) = primitive.range()?;
                let whole = whole(&digits).filter(|whole| (least..=greatest).contains(whole));
                whole.map(|whole| Datum::Primitive(primitive, whole as u64))
            }
        };
        let is_number = digits.starts_with(|first: char| first.is_ascii_digit() || first == '-');
        datum.and_then(|datum| datum.to_java(self.program, ty)).or(is_number.then_some(digits))
    }

    /// A `BigDecimal`, a `StringBuilder` or one of their kin.
    fn textual(self, text: &str, class: ClassId) -> Option<String> {
        let quoted = match big_number(self.program, class) {
            Some(_) => number(text).map(|_| format!("\"{}\"", digits(text).replace(',', "."))),
            None => inside(text, "\"", "\"").map(|_| text.into()),
        };
        Some(format!("new {}({})", self.program.class_name(class), quoted?))
    }

    /// A date, a time or an amount of time as it prints, also with a space before the time or an hour of one digit.
    fn temporal(self, text: &str, class: ClassId) -> Option<String> {
        let text = inside(text, "\"", "\"").unwrap_or(text);
        let is_short = |part: &str| part.find(':') == Some(1);
        let parts = text.split(' ').map(|part| if is_short(part) { format!("0{part}") } else { part.into() });
        let iso: String = Vec::from_iter(parts).join("T").chars().map(plain_sign).collect();
        let starts = iso.trim_start_matches(['+', '-', 'P', 'T']).starts_with(|first: char| first.is_ascii_digit());
        let is_iso = starts && iso.chars().all(|sign| sign.is_ascii_alphanumeric() || "+-:./".contains(sign));
        is_iso.then(|| format!("{}.parse(\"{iso}\")", self.program.class_name(class)))
    }

    fn items(self, text: &str, element: &Type) -> Option<Vec<String>> {
        let listed = inside(text, "[{", "]}")?;
        // Between semicolons a comma is a decimal one. Texts may hold either sign, and may be empty.
        let is_text = self.program.shape(element) == Shape::String;
        let has = |separator| split_outside(listed, separator).len() > 1;
        let mut items = split_outside(listed, if has(';') && !(is_text && has(',')) { ';' } else { ',' });
        let keeps_empty = is_text && items.len() > 1 && !listed.contains('"');
        items.retain(|item| keeps_empty || !item.is_empty());
        let is_group = |item: &str| item.len() == 3 && item.starts_with('0') && item.parse::<u8>().is_ok();
        let group = items.iter().skip(1).find(|item| !is_text && is_group(item) && text.contains(&format!(",{item}")));
        if let Some(group) = group {
            let [grouped, apart] = ["", ", "].map(|mark| text.replace(&format!(",{group}"), &format!("{mark}{group}")));
            _ = self.unclear.set(msg!("typed.ambiguous", grouped = grouped, decimal = apart));
        }
        Some(items.iter().enumerate().map(|(at, item)| self.part(at, 1).java(item, element)).collect())
    }

    /// A set or map would drop an element or key that is given twice. Two new objects may well differ.
    fn note_repeat(self, keys: &[String], ty: &Type) {
        let (program, mut known) = (self.program, BTreeSet::new());
        let has_equals = |(class, equals)| program.dispatch(class, equals) != equals;
        let is_value = program.shape(ty).is_collection()
            || ty.class().zip(program.object_method("equals")).is_some_and(has_equals);
        if let Some(key) = keys.iter().find(|key| !known.insert(*key) && (is_value || !key.ends_with([')', '}']))) {
            _ = self.unclear.set(msg!("typed.repeated", value = key));
        }
    }

    /// Such a collection can be changed and may hold null, unlike those of `List.of`.
    fn collection(self, text: &str, kind: &Datum, ty: &Type, element: &Type) -> Option<String> {
        let (program, items) = (self.program, self.items(text, element)?);
        if let Datum::Set(_) = kind {
            self.note_repeat(&items, element);
        }
        let (class, name) = (program.class_name(program.implementation(kind, ty)), program.type_name(element));
        let list = match &items[..] {
            [] => return Some(format!("new {class}<{name}>()")),
            [only] if only == "null" || matches!(element, Type::Array(_)) => {
                format!("Collections.singletonList({only})")
            }
            _ => format!("Arrays.asList({})", items.join(", ")),
        };
        Some(if class == "Stack" {
            format!("new Stack<{name}>() {{{{ addAll({list}); }}}}")
        } else {
            format!("new {class}<{name}>({list})")
        })
    }

    fn map(self, text: &str, ty: &Type, types: [Type; 2]) -> Option<String> {
        let (program, mut puts, mut keys) = (self.program, String::new(), Vec::new());
        let entries = split_outside(inside(text, "{[", "}]")?, ',').into_iter().filter(|entry| !entry.is_empty());
        for (at, entry) in entries.enumerate() {
            let (key, value) = named(entry, '=').or_else(|| named(entry, ':'))?;
            let (key, value) =
                (self.part(2 * at, 2).java(key, &types[0]), self.part(2 * at + 1, 2).java(value, &types[1]));
            puts += &format!("put({key}, {value}); ");
            keys.push(key);
        }
        self.note_repeat(&keys, &types[0]);
        let class = program.class_name(program.implementation(&Datum::Map(Vec::new()), ty));
        let made = format!("new {class}<{}>()", types.map(|ty| program.type_name(&ty)).join(", "));
        Some(if puts.is_empty() { made } else { format!("{made} {{{{ {puts}}}}}") })
    }

    fn record(self, text: &str, ty: &Type) -> Option<String> {
        let (program, (name, listed)) = (self.program, text.strip_suffix(']')?.split_once('[')?);
        let class = program.find_class(name).filter(|&class| program.class(class).kind == ClassKind::Record)?;
        let constructor = *program.constructors(class).first()?;
        let given: Vec<_> = split_outside(listed, ',').into_iter().filter(|part| !part.is_empty()).collect();
        let components = program.method(constructor).parameters.iter().zip(program.parameter_types(constructor, ty));
        let arguments = components.zip(&given).enumerate().map(|(at, ((component, ty), part))| {
            let (_, value) = named(part, '=').filter(|(name, _)| *name == component.name)?;
            Some(self.part(at, given.len()).java(value, &ty))
        });
        let arguments = arguments.collect::<Option<Vec<_>>>().filter(|arguments| arguments.len() == given.len())?;
        let diamond = if program.class(class).type_parameters.is_empty() { "" } else { "<>" };
        Some(format!("new {}{diamond}({})", program.class_name(class), arguments.join(", ")))
    }
}

/// The type of `like`, where `ty` does not tell a text from a number or a list from a set.
fn narrowed(program: &Program, ty: &Type, like: &Datum) -> Type {
    let [first, second] = program.content_types(ty);
    let own = match like {
        Datum::Primitive(primitive, _) => Type::raw(ClassId(*primitive as u32)),
        Datum::String(_) => Type::STRING,
        Datum::Enum(class, _) | Datum::Object(class, _) => Type::raw(*class),
        Datum::Call(maker, _) => Type::raw(program.method(*maker).class),
        Datum::Array(element, _) => element.clone().array(),
        Datum::List(_) => Type::Class(ClassId::LIST, vec![first]),
        Datum::Set(_) => Type::Class(ClassId::SET, vec![first]),
        Datum::Map(_) => Type::Class(ClassId::MAP, vec![first, second]),
        _ => return ty.clone(),
    };
    let is_narrower =
        ty.is_reference() && own.class() != ty.class() && program.is_assignable(&own, &program.erasure(ty));
    if is_narrower { own } else { ty.clone() }
}

/// Without the quotes that word processors write, of which the French ones come with spaces.
fn in_quotes(text: &str) -> Option<&str> {
    let french = inside(text, "«", "»").map(|text| {
        text.strip_prefix(char::is_whitespace).and_then(|rest| rest.strip_suffix(char::is_whitespace)).unwrap_or(text)
    });
    french.or_else(|| inside(text, "“„‘'", "”“’'"))
}

fn inside<'t>(text: &'t str, open: &str, close: &str) -> Option<&'t str> {
    text.strip_prefix(|first| open.contains(first))?.strip_suffix(|last| close.contains(last))
}

/// What stands before the first such separator, and after it.
fn named(text: &str, separator: char) -> Option<(&str, &str)> {
    let name = *split_outside(text, separator).first()?;
    Some((name, text[name.len()..].trim_start().strip_prefix(separator)?))
}

/// A number without the marks between groups of digits, unless those may be decimal ones.
fn digits(text: &str) -> String {
    let number: String = text.chars().map(plain_sign).collect();
    ungrouped(&number).filter(|_| !is_ambiguous(&number) && number.parse::<f64>().is_err()).unwrap_or(number)
}

/// Takes off a spreadsheet's quotes. One pair around a text is Java's own.
fn cell_content(text: &str, is_text: bool) -> String {
    let is_literal = is_text && !(text.len() >= 6 && text.starts_with("\"\"\""));
    unquoted(text).filter(|_| !is_literal).unwrap_or_else(|| text.into())
}

fn plain_sign(sign: char) -> char {
    match sign {
        '！'..='～' => char::from((u32::from(sign) - 0xFEE0) as u8),
        other => plain_dash(other),
    }
}

/// For arithmetic on whole numbers in which a division may leave a rest, the same on fractions.
fn exact_division(text: &str) -> Option<String> {
    let (left, right) = text.split_once('/')?;
    let operands = left.trim().parse::<i64>().ok().zip(right.trim().parse::<i64>().ok());
    let is_whole = text.chars().all(|sign| sign.is_ascii_digit() || "+-*/() ".contains(sign));
    (is_whole && operands.is_none_or(|(a, b)| a.checked_rem(b) != Some(0))).then(|| {
        let signs = text.split_inclusive(|sign: char| !sign.is_ascii_digit());
        let pieces =
            signs.map(|piece| piece.split_at(piece.find(|sign: char| !sign.is_ascii_digit()).unwrap_or(piece.len())));
        pieces.flat_map(|(number, sign)| [number, if number.is_empty() { "" } else { ".0" }, sign]).collect()
    })
}

/// `1,250` is 1250 in some countries and 1.25 in others. `1.250` means what it does in Java.
fn is_ambiguous(number: &str) -> bool {
    number.contains(',') && number.replace(',', ".").parse::<f64>().is_ok() && ungrouped(number).is_some()
}

fn whole(text: &str) -> Option<i64> {
    if let Some(value) = text.parse::<f64>().ok().filter(|_| text.contains(['e', 'E'])) {
        return (value.fract() == 0.0 && value.abs() < i64::MAX as f64).then_some(value as i64);
    }
    if is_ambiguous(text) && !text.ends_with("000") {
        return ungrouped(text)?.parse().ok();
    }
    let (digits, decimals) = text.split_once(['.', ',']).unwrap_or((text, ""));
    digits.parse().ok().filter(|_| ["", "0", "00"].contains(&decimals))
}
