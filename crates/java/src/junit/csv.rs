//! The rows of a `@CsvSource`.

use crate::Annotation;

/// A value may be null.
type Row = Vec<Option<String>>;

pub struct Table {
    /// Empty unless the first row names the columns.
    pub headers: Vec<String>,
    pub rows: Vec<Row>,
}

/// None for a text that JUnit's parser would have to guess at.
pub fn read(source: &Annotation) -> Option<Table> {
    let format = Format {
        delimiter: source.text("delimiterString").or(source.text("delimiter")).unwrap_or(",".to_owned()),
        quote: source.text("quoteCharacter").and_then(|quote| quote.chars().next()).unwrap_or('\''),
        trims: source.number("ignoreLeadingAndTrailingWhitespace") != Some(0),
        empty: source.text("emptyValue").unwrap_or_default(),
        nulls: source.texts("nullValues"),
    };
    let (lines, block) = (source.texts("value"), source.text("textBlock").unwrap_or_default());
    if lines.is_empty() == block.is_empty() || format.delimiter.is_empty() {
        return None;
    }
    let mut rows: Vec<_> = lines.iter().map(|line| Some(format.row(line)?.0)).collect::<Option<_>>()?;
    let mut rest = &*block;
    while !rest.is_empty() {
        let (line, after) = rest.split_once('\n').unwrap_or((rest, ""));
        if line.starts_with('#') || format.trimmed(line).is_empty() {
            rest = after;
        } else {
            let (row, after) = format.row(rest)?;
            rows.push(row);
            rest = after;
        }
    }
    let has_headers = source.number("useHeadersInDisplayName") == Some(1) && !rows.is_empty();
    let headers = if has_headers { rows.remove(0).into_iter().collect::<Option<_>>()? } else { Vec::new() };
    Some(Table { headers, rows })
}

struct Format {
    delimiter: String,
    quote: char,
    trims: bool,
    /// What stands for an empty value in quotes.
    empty: String,
    nulls: Vec<String>,
}

impl Format {
    fn trimmed<'t>(&self, text: &'t str) -> &'t str {
        text.trim_matches(|c| self.trims && c <= ' ')
    }

    /// The first row of a text, and what follows its line.
    fn row<'t>(&self, mut rest: &'t str) -> Option<(Row, &'t str)> {
        let mut row = Vec::new();
        if self.trimmed(rest).is_empty() {
            return None;
        }
        loop {
            let end =
                |text: &str| [&*self.delimiter, "\n"].iter().filter_map(|it| text.find(it)).min().unwrap_or(text.len());
            let plain = self.trimmed(&rest[..end(rest)]);
            let mut value = (!plain.is_empty()).then(|| plain.to_owned());
            if plain.starts_with(self.quote) {
                let (text, after) = self.quoted(rest.split_once(self.quote)?.1)?;
                if after[..end(after)].contains(|c| c > ' ') {
                    return None;
                }
                (value, rest) = (Some(if text.is_empty() { self.empty.clone() } else { text }), after);
            }
            row.push(value.filter(|value| !self.nulls.contains(value)));
            rest = &rest[end(rest)..];
            match rest.strip_prefix(&*self.delimiter) {
                Some(after) => rest = after,
                None => return Some((row, rest.strip_prefix('\n').unwrap_or(rest))),
            }
        }
    }

    /// The value up to the closing quote, in which two quotes are one, and what follows.
    fn quoted<'t>(&self, mut rest: &'t str) -> Option<(String, &'t str)> {
        let mut value = String::new();
        loop {
            let (part, after) = rest.split_once(self.quote)?;
            value += part;
            let Some(after) = after.strip_prefix(self.quote) else { return Some((value, after)) };
            value.push(self.quote);
            rest = after;
        }
    }
}
