//! The function whose tests are read, and how its values and calls look. The caller works out what they mean.

use super::normalize::plain_dash;
use super::split::{closing, quoted_length, split_java, unquoted};
use super::ungrouped;
use super::words::truth;
use partwise_document::rules::number;
use serde::{Deserialize, Serialize};

/// Empty if tests can only name blocks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    /// The simple name of the method's class.
    pub class: String,
    /// The method's own name; empty if the document has only inputs.
    pub function: String,
    /// The first is `this` if the object that it is called on is an input.
    pub inputs: Vec<Input>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub name: String,
    pub kind: ValueKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ValueKind {
    Whole,
    Decimal,
    Truth,
    Letter,
    Text,
    /// An enum, with its constants.
    Constant(Vec<String>),
    /// An array or a collection.
    Items,
    /// Of a class in the source.
    Object,
    Other,
}

/// The name of the input that is the receiver. As its value, it stands for a new object.
pub const THIS: &str = "this";

/// A call of the function within a text.
pub struct Call<'t> {
    /// All that stands before the function's name.
    pub before: &'t str,
    pub arguments: Vec<&'t str>,
    pub after: &'t str,
}

impl ValueKind {
    /// Whether `text` can be seen to be such a value. Text without its quotes cannot.
    pub fn fits(&self, text: &str) -> bool {
        let plain = unquoted(text).filter(|_| *self != Self::Text);
        let text = plain.as_deref().unwrap_or(text).trim().trim_matches('`');
        let is_quoted = quoted_length(text).is_some() || unquoted(text).is_some();
        text.eq_ignore_ascii_case("null")
            || is_expression(text)
            || match self {
                Self::Whole | Self::Decimal => is_number(text),
                Self::Truth => truth(text).is_some(),
                Self::Letter => is_quoted || text.chars().count() == 1,
                Self::Text => is_quoted,
                Self::Constant(names) => names.iter().any(|name| name.eq_ignore_ascii_case(text)),
                Self::Items => text.starts_with(['[', '{']) && text.ends_with([']', '}']),
                Self::Object => text.starts_with(char::is_uppercase) && text.ends_with(']'),
                Self::Other => plain.is_some() || is_literal(text),
            }
    }
}

/// Whether it looks like a value of some type rather than like a word.
pub fn is_literal(text: &str) -> bool {
    is_number(text)
        || is_expression(text)
        || quoted_length(text).is_some()
        || text.starts_with(['[', '{'])
        || ["null", "true", "false"].contains(&text)
}

/// As Java, a spreadsheet or a person writes it. A date is none.
pub fn is_number(text: &str) -> bool {
    let is_plain = |text: &str| {
        let digits =
            text.trim().trim_end_matches(['L', 'l', 'f', 'F', 'd', 'D']).replace('_', "").replacen(',', ".", 1);
        number(text).or(number(&digits)).is_some() || ungrouped(text).is_some()
    };
    let text: String = unicode_normalization::UnicodeNormalization::nfkc(text).map(plain_dash).collect();
    is_plain(&text) || text.contains(['*', '<']) && text.split("<<").flat_map(|part| part.split('*')).all(is_plain)
}

/// Such as `Integer.MAX_VALUE - 1`, `List.of(1)`, `new int[0]` or `(byte) 1`.
pub fn is_expression(text: &str) -> bool {
    let text = text.trim_start_matches(['-', '+']);
    let is_name = |name: &str| name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    let is_member = text.starts_with(char::is_uppercase)
        && text.split_once('.').is_some_and(|(class, rest)| is_name(class) && rest.starts_with(char::is_alphabetic));
    let is_made = text.starts_with("new ") && text.ends_with([')', ']', '}']);
    let cast = text.strip_prefix('(').and_then(|rest| rest.split_once(") "));
    is_member
        || is_made
        || cast.is_some_and(|(ty, rest)| rest == "null" || ["byte", "short", "char"].contains(&ty) && is_number(rest))
}

impl Signature {
    pub fn has_receiver(&self) -> bool {
        self.inputs.first().is_some_and(|first| first.name == THIS)
    }

    pub fn takes(&self, kind: &ValueKind) -> bool {
        self.inputs.iter().any(|input| input.kind == *kind)
    }

    /// The inputs that stand in the brackets of a call.
    pub fn parameters(&self) -> &[Input] {
        &self.inputs[usize::from(self.has_receiver())..]
    }

    /// The calls in `text`, but for those in quotes, those inside another, and the function's own heading.
    pub fn calls<'t>(&self, text: &'t str) -> Vec<Call<'t>> {
        let (mut calls, mut at) = (Vec::new(), 0);
        let is_name = |letter: char| letter.is_alphanumeric() || letter == '_';
        while let Some(rest) = text.get(at..).filter(|rest| !rest.is_empty() && !self.function.is_empty()) {
            let named = rest.strip_prefix(&self.function).filter(|_| !text[..at].ends_with(is_name));
            if let Some(brackets) = named.map(str::trim_start).filter(|rest| rest.starts_with('(')) {
                let Some(end) = closing(brackets) else { break };
                let (arguments, after) = (split_java(&brackets[1..end], ","), &brackets[end + 1..]);
                let is_parameter = |(text, input): (&&str, &Input)| text.rsplit(' ').next() == Some(&input.name);
                let is_heading = arguments.iter().zip(self.parameters()).any(is_parameter)
                    && arguments.iter().all(|text| text.contains(' ') && !is_literal(text));
                calls.extend((!is_heading).then_some(Call { before: &text[..at], arguments, after }));
                at = text.len() - after.len();
            } else {
                at += quoted_length(rest).or(rest.chars().next().map(char::len_utf8)).unwrap_or(1);
            }
        }
        calls
    }

    /// A text for each input. Too many arguments make the last one faulty, and too few leave it empty.
    pub fn values(&self, receiver: Option<&str>, arguments: &[impl AsRef<str>]) -> Vec<String> {
        let first = self.has_receiver().then(|| receiver.unwrap_or(THIS));
        let mut values: Vec<_> =
            first.into_iter().chain(arguments.iter().map(AsRef::as_ref)).map(String::from).collect();
        if values.len() > self.inputs.len() {
            let last = values.split_off(self.inputs.len().saturating_sub(1)).join(", ");
            values.push(last);
        }
        values.resize(self.inputs.len(), String::new());
        values
    }
}

impl Call<'_> {
    /// The object that it is called on, if what stands before says so. A mere name tells nothing of it.
    pub fn receiver(&self) -> Option<String> {
        let before = self.before.trim();
        match before.strip_suffix('.') {
            Some(object) if object.contains("new ") || object.ends_with(')') => Some(object.into()),
            _ => before.ends_with([';', '}']).then(|| format!("{before} {THIS}")),
        }
    }
}
