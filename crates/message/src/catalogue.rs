//! Turns messages into words.
//!
//! A catalogue is lines of `code = wording`. In the wording, `{name}` stands for the argument of that name; braces
//! around anything else are plain text. `code[one] = …` is the form used when the argument `count` is 1, and
//! [`Language::plural_form`] has the other forms. A line `"English phrase" => translation` is for built-in documents.

use crate::{Arg, Language, Message, msg};
use std::{fmt, ops::Range, sync::LazyLock};

pub struct Catalogue {
    language: Language,
    text: String,
    /// Where each key and its wording are in `text`, sorted by key.
    entries: Vec<[Range<usize>; 2]>,
}

impl Catalogue {
    pub fn english() -> &'static Catalogue {
        static ENGLISH: LazyLock<Catalogue> = LazyLock::new(|| {
            Catalogue::new(Language::ENGLISH, include_str!(concat!(env!("OUT_DIR"), "/en.txt")).into())
        });
        &ENGLISH
    }

    pub fn new(language: Language, text: String) -> Self {
        let (mut entries, mut start) = (Vec::<[Range<usize>; 2]>::new(), 0);
        for line in text.split('\n') {
            let parts = if line.starts_with('"') { line.split_once(" => ") } else { line.split_once(" = ") };
            if let Some((key, wording)) = parts.filter(|_| !line.starts_with('#')) {
                let end = start + line.len();
                let at = entries.partition_point(|[other, _]| &text[other.clone()] < key);
                entries.insert(at, [start..start + key.len(), end - wording.len()..end]);
            }
            start += line.len() + 1;
        }
        Self { language, text, entries }
    }

    pub fn language(&self) -> Language {
        self.language
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each code or quoted phrase with its wording.
    pub fn entries(&self) -> impl Iterator<Item = [&str; 2]> {
        self.entries.iter().map(|entry| entry.clone().map(|range| &self.text[range]))
    }

    fn wording(&self, key: &str) -> Option<&str> {
        let index = self.entries.binary_search_by_key(&key, |[key, _]| &self.text[key.clone()]).ok()?;
        Some(&self.text[self.entries[index][1].clone()])
    }

    /// The translation of a text in a built-in document. Line breaks are written `\n` in the catalogue.
    pub fn phrase(&self, english: &str) -> Option<String> {
        Some(self.wording(&format!("\"{}\"", english.replace('\n', "\\n")))?.replace("\\n", "\n"))
    }

    pub fn say(&self, message: &Message) -> String {
        let form = match message.arg("count") {
            Some(Arg::Number(count)) => self.language.plural_form(count.unsigned_abs()),
            _ => None,
        };
        let counted = form.and_then(|form| self.wording(&format!("{}[{form}]", message.code)));
        let wording = counted.or_else(|| self.wording(&message.code)).unwrap_or(&message.code);
        let mut pieces = wording.split('{');
        let mut said = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.split_once('}').and_then(|(name, rest)| Some((message.arg(name)?, rest))) {
                Some((arg, rest)) => said.extend([&self.say_arg(arg), rest]),
                None => said.extend(["{", piece]),
            }
        }
        said
    }

    fn say_arg(&self, arg: &Arg) -> String {
        match arg {
            Arg::Text(text) => text.clone(),
            Arg::Number(number) => self.group_digits(&number.to_string()),
            Arg::Message(message) => self.say(message),
            Arg::List(items) => {
                let mut items: Vec<_> = items.iter().map(|item| self.say_arg(item)).collect();
                let last = items.pop().unwrap_or_default();
                if items.is_empty() { last } else { self.say(&msg!("list", others = items.join(", "), last = last)) }
            }
        }
    }

    /// Writes a whole number of any size, given in decimal digits, in groups of three.
    pub fn group_digits(&self, number: &str) -> String {
        let separator = self.say(&msg!("digit-separator"));
        let digits = number.trim_start_matches('-');
        let mut grouped = number[..number.len() - digits.len()].to_owned();
        for (index, digit) in digits.char_indices() {
            if index > 0 && (digits.len() - index).is_multiple_of(3) {
                grouped.push_str(&separator);
            }
            grouped.push(digit);
        }
        grouped
    }
}

/// The English wording.
impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&Catalogue::english().say(self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fills_in_arguments_once() {
        let catalogue = Catalogue::new(
            Language::ENGLISH,
            concat!(
                "rows = {count} rows of {what} in { A }\nrows[one] = one row\n",
                "list = {others} and {last}\ndigit-separator = ,"
            )
            .into(),
        );
        let rows = |count: i64| Message::new("rows").with("count", count.into());
        let what = vec!["{count}", "b", "c"].into();
        assert_eq!(catalogue.say(&rows(-1_234_567).with("what", what)), "-1,234,567 rows of {count}, b and c in { A }");
        assert_eq!(catalogue.say(&rows(1)), "one row");
    }
}
