//! Keeps Java text within what javac takes: in any encoding, and with at most 64 kB of code in a method.

use crate::tokens::{Token, tokens};
use partwise_java::Program;

/// The most tokens in one list of elements. A token is at most five bytes of code.
const MOST_TOKENS: usize = 1_500;

/// `text` with escapes for all that is not ASCII. javac reads them in comments too, where it refuses `C:\users`.
pub fn ascii(text: &str) -> String {
    let (mut result, mut backslashes) = (String::new(), 0);
    for (index, c) in text.char_indices() {
        let digits = || text[index..].trim_start_matches('u').bytes().take(4).filter(u8::is_ascii_hexdigit).count();
        if c == 'u' && backslashes % 2 == 1 && digits() < 4 {
            result.push('\\');
        }
        match c {
            _ if c.is_ascii() => result.push(c),
            _ => result.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}"))),
        }
        backslashes = if c == '\\' { backslashes + 1 } else { 0 };
    }
    result
}

/// `code` with each long array, list and set made in parts. A part has a class, and so constants, of its own.
pub fn in_parts(program: &Program, code: &str) -> String {
    if code.len() <= MOST_TOKENS { code.to_owned() } else { Splitter { program, code }.text(&tokens(code), None) }
}

struct Splitter<'a> {
    program: &'a Program,
    code: &'a str,
}

impl Splitter<'_> {
    fn verbatim(&self, all: &[Token]) -> &str {
        all.first().zip(all.last()).map_or("", |(first, last)| &self.code[first.span.to(last.span).range()])
    }

    /// `ty` is the type that a bare `{…}` has here.
    fn text(&self, all: &[Token], ty: Option<&str>) -> String {
        let closer = |open: usize| (open + 1..all.len()).find(|&index| all[index].depth <= all[open].depth);
        let mut groups = (0..all.len()).filter(|&index| matches!(all[index].text, "(" | "{"));
        let Some((open, close)) =
            groups.find_map(|open| Some((open, closer(open).filter(|end| end - open > MOST_TOKENS)?)))
        else {
            return self.verbatim(all).to_owned();
        };
        let (before, inside) = (&all[..open], &all[open + 1..close]);
        // The dotted name that ends at `end`, with its brackets.
        let start_of = |end: usize| {
            let mut start = before[..end].iter().rposition(Token::is_word).unwrap_or(0);
            while start > 1 && before[start - 1].text == "." {
                start -= 2;
            }
            start
        };
        let (start, whole) = match (before, all[open].text) {
            ([], "{") if let Some(ty) = ty => (0, self.array(ty, inside)),
            ([.., last], "{") if last.text == "]" => {
                (start_of(open).saturating_sub(1), self.array(self.verbatim(&before[start_of(open)..]), inside))
            }
            ([.., last, _, sign], "{") if (last.text, sign.text) == ("]", "=") => {
                (open, self.array(self.verbatim(&before[start_of(open - 2)..open - 2]), inside))
            }
            ([.., class, _, name], "(")
                if let ("List" | "Set", "of") | ("Arrays", "asList") = (class.text, name.text) =>
            {
                let items = format!("listed({})", self.array(&(self.program.jdk_name("Object") + "[]"), inside));
                if name.text == "of" { (open - 1, format!("copyOf({items})")) } else { (start_of(open), items) }
            }
            (_, bracket) => (open, [bracket, &self.text(inside, None), all[close].text].concat()),
        };
        let head = &self.code[all[0].span.start as usize..all[start].span.start as usize];
        [head, &whole, &self.text(&all[close + 1..], None)].concat()
    }

    fn array(&self, ty: &str, elements: &[Token]) -> String {
        let (mut parts, mut size) = (Vec::<Vec<String>>::new(), usize::MAX / 2);
        for element in elements.split(|token| token.text == "," && token.depth == elements[0].depth) {
            size += element.len() + 1;
            if size > MOST_TOKENS {
                parts.push(Vec::new());
                size = element.len();
            }
            parts.last_mut().into_iter().for_each(|part| part.push(self.text(element, ty.strip_suffix("[]"))));
        }
        let object = self.program.jdk_name("Object");
        let made = |part: &Vec<String>| {
            format!("\n    new {object}() {{ {ty} part() {{ return new {ty} {{{}}}; }} }}.part()", part.join(", "))
        };
        format!("joined(new {ty}[] {{{}}})", parts.iter().map(made).collect::<Vec<_>>().join(","))
    }
}
