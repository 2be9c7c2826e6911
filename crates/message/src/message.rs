//! A message is a code and its arguments. It has no words until a catalogue gives it some.

use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// A catalogue code with named arguments. Build one with [`msg!`](crate::msg).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Message {
    pub code: Cow<'static, str>,
    pub args: Vec<(Cow<'static, str>, Arg)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Arg {
    Text(String),
    /// Written with the language's digit grouping. The argument named `count` also picks the plural form.
    Number(i64),
    Message(Message),
    /// Written as "a, b and c".
    List(Vec<Arg>),
}

/// `msg!("rule.unknown-name", name = typed, count = 3)`. The code must be a literal: a test looks each one up.
#[macro_export]
macro_rules! msg {
    ($code:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message::new($code)$(.with(stringify!($name), $crate::Arg::from($value)))*
    };
}

impl Message {
    pub const fn new(code: &'static str) -> Self {
        Self { code: Cow::Borrowed(code), args: Vec::new() }
    }

    #[inline(never)]
    pub fn with(mut self, name: &'static str, value: Arg) -> Self {
        self.args.push((Cow::Borrowed(name), value));
        self
    }

    pub fn arg(&self, name: &str) -> Option<&Arg> {
        self.args.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }
}

macro_rules! arg_from {
    ($($source:ty),* => |$value:ident| $arg:expr) => {
        $(impl From<$source> for Arg {
            fn from($value: $source) -> Self {
                $arg
            }
        })*
    };
}

arg_from!(String => |text| Arg::Text(text));
arg_from!(&str, &String, char => |text| Arg::Text(text.to_string()));
arg_from!(i64 => |number| Arg::Number(number));
arg_from!(u16, i32, u32 => |number| Arg::Number(number.into()));
arg_from!(u64, usize => |number| i64::try_from(number).map_or_else(|_| Arg::Text(number.to_string()), Arg::Number));
arg_from!(Message => |message| Arg::Message(message));

impl<T: Into<Arg>> From<Vec<T>> for Arg {
    fn from(items: Vec<T>) -> Self {
        Arg::List(items.into_iter().map(Into::into).collect())
    }
}
