//! A pattern's text to steps.

use super::{Anchor, Inner, Regex, Set, Step};
use crate::unicode;

const MAX_PATTERN_LENGTH: usize = 2000;
const MAX_STEPS: usize = 20_000;
const MAX_NESTING: usize = 50;
pub const LINE_ENDS: [u32; 5] = [10, 13, 0x85, 0x2028, 0x2029];

pub enum Invalid {
    /// A `*`, `+` or `?` at this index has nothing to repeat.
    Dangling(usize),
    /// Wrong in another way, or beyond what is supported.
    Other,
}

#[derive(Clone, Copy, Default)]
struct Flags {
    ignore_case: bool,
    dot_all: bool,
    multiline: bool,
}

struct Parser<'a> {
    rest: &'a str,
    regex: Regex,
    flags: Flags,
    depth: usize,
    open_groups: Vec<usize>,
    /// The length of what was left at a dangling operator.
    dangling: Option<usize>,
}

/// Pairs of first and last characters.
fn ranges(pairs: &str) -> Set {
    let bounds: Vec<_> = pairs.chars().map(u32::from).collect();
    Set::Any(bounds.chunks(2).map(|pair| Set::Range(pair[0], pair[1])).collect())
}

fn named_set(name: &str) -> Option<Set> {
    Some(ranges(match name {
        "IsLetter" => return named_set("L"),
        "IsDigit" => return named_set("Nd"),
        "IsPunctuation" => return named_set("P"),
        "InCombiningDiacriticalMarks" => "\u{300}\u{36f}",
        "IsAlphabetic" => return Some(Set::Property(unicode::ALPHABETIC)),
        "Lower" => "az",
        "Upper" => "AZ",
        "Alpha" => "azAZ",
        "Digit" => "09",
        "Alnum" => "azAZ09",
        "XDigit" => "afAF09",
        "Punct" => "!/:@[`{~",
        "Graph" => "!~",
        "Print" => " ~",
        "Blank" => "  \t\t",
        "Space" => "  \t\r",
        "Cntrl" => "\0\x1f\x7f\x7f",
        "ASCII" => "\0\x7f",
        _ => return unicode::categories(name.strip_prefix("Is").unwrap_or(name)).map(Set::Categories),
    }))
}

impl Regex {
    pub fn new(pattern: &str) -> Result<Regex, Invalid> {
        if pattern.len() > MAX_PATTERN_LENGTH {
            return Err(Invalid::Other);
        }
        let mut unquoted = String::new();
        let mut rest = pattern;
        while let Some((before, escape)) = rest.split_once('\\') {
            unquoted += before;
            let (quoted, after) = match escape.strip_prefix('Q') {
                Some(quoted) => quoted.split_once("\\E").unwrap_or((quoted, "")),
                None => {
                    let (escaped, after) = escape.split_at(escape.ceil_char_boundary(1));
                    unquoted.extend(["\\", escaped]);
                    ("", after)
                }
            };
            unquoted.extend(quoted.chars().map(|c| format!("\\x{{{:x}}}", u32::from(c))));
            rest = after;
        }
        unquoted += rest;
        // Groups take the first slots, and there are no more of them than opening parentheses.
        let slots = 2 + 2 * unquoted.matches('(').count();
        let regex = Regex { code: Vec::new(), sets: Vec::new(), groups: 1, names: Vec::new(), slots };
        let mut parser = Parser {
            rest: &unquoted,
            regex,
            flags: Flags::default(),
            depth: 0,
            open_groups: Vec::new(),
            dangling: None,
        };
        match (parser.alternatives().filter(|_| parser.rest.is_empty()), parser.dangling) {
            (Some(code), _) => Ok(Regex { code: [code, vec![Step::Done]].concat(), ..parser.regex }),
            (_, Some(left)) if unquoted == pattern && pattern.is_ascii() => {
                Err(Invalid::Dangling(pattern.len() - left - 1))
            }
            _ => Err(Invalid::Other),
        }
    }
}

fn inner(kind: Inner, code: Vec<Step>) -> Vec<Step> {
    [vec![Step::Inner { kind, length: code.len() + 1 }], code, vec![Step::Done]].concat()
}

fn either(first: Vec<Step>, second: Vec<Step>) -> Vec<Step> {
    [vec![Step::Fork(1, first.len() as isize + 2)], first, vec![Step::Jump(second.len() as isize + 1)], second].concat()
}

impl Parser<'_> {
    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn next(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    /// The text up to `end`, which is skipped.
    fn until(&mut self, end: char) -> Option<&str> {
        let (text, rest) = self.rest.split_once(end)?;
        self.rest = rest;
        Some(text)
    }

    fn one_of(&mut self, set: Set) -> Vec<Step> {
        self.regex.sets.push(set);
        vec![Step::OneOf(self.regex.sets.len() - 1)]
    }

    fn alternatives(&mut self) -> Option<Vec<Step>> {
        let (mut earlier, mut code) = (Vec::new(), Vec::new());
        let mut total = 0;
        while !self.rest.is_empty() && !self.rest.starts_with(')') {
            if self.eat("|") {
                earlier.push(std::mem::take(&mut code));
                continue;
            }
            let item = self.atom().and_then(|atom| self.repeated(atom))?;
            total = Some(total + item.len()).filter(|&total| total <= MAX_STEPS)?;
            code.extend(item);
        }
        Some(earlier.into_iter().rfold(code, |later, first| either(first, later)))
    }

    fn repeated(&mut self, atom: Vec<Step>) -> Option<Vec<Step>> {
        let (least, most): (usize, Option<usize>) = match () {
            () if self.eat("*") => (0, None),
            () if self.eat("+") => (1, None),
            () if self.eat("?") => (0, Some(1)),
            () if self.eat("{") => {
                let counts = self.until('}').filter(|counts| !counts.contains('+'))?;
                let (least, most) = counts.split_once(',').unwrap_or((counts, counts));
                (
                    least.parse::<u16>().ok()?.into(),
                    if most.is_empty() { None } else { Some(most.parse::<u16>().ok()?.into()) },
                )
            }
            () => return Some(atom),
        };
        let (is_lazy, length) = (self.eat("?"), atom.len() as isize);
        let is_possessive = !is_lazy && self.eat("+");
        if most.is_some_and(|most| most < least) || most.unwrap_or(least) * (atom.len() + 1) > MAX_STEPS {
            return None;
        }
        let fork = |skip| if is_lazy { Step::Fork(skip, 1) } else { Step::Fork(1, skip) };
        let mut code = atom.repeat(least);
        for left in (1..=most.map_or(0, |most| most - least)).rev() {
            code.push(fork(left as isize * (length + 1)));
            code.extend(&atom);
        }
        if most.is_none() {
            let slot = self.regex.slots;
            self.regex.slots += 1;
            code.extend([fork(length + 4), Step::Save(slot)].iter().chain(&atom));
            code.extend([Step::Progress(slot), Step::Jump(-length - 3)]);
        }
        Some(if is_possessive { inner(Inner::Atomic, code) } else { code })
    }

    fn atom(&mut self) -> Option<Vec<Step>> {
        let line_ends = || Set::Any(LINE_ENDS.map(|c| Set::Range(c, c)).into());
        let anchor = |anchor| Some(vec![Step::Anchor(anchor)]);
        let set = match self.next()? {
            '(' => return self.group(),
            '^' => return anchor(if self.flags.multiline { Anchor::LineStart } else { Anchor::Start }),
            '$' => return anchor(Anchor::LineEnd(self.flags.multiline)),
            '*' | '+' | '?' => {
                self.dangling = Some(self.rest.len());
                return None;
            }
            '{' => return None,
            '[' => self.class()?,
            '.' if self.flags.dot_all => Set::All(Vec::new()),
            '.' => Set::Not(Box::new(line_ends())),
            '\\' if self.eat("A") => return anchor(Anchor::Start),
            '\\' if self.eat("z") => return anchor(Anchor::End),
            '\\' if self.eat("Z") => return anchor(Anchor::LineEnd(false)),
            '\\' if self.eat("b") => return anchor(Anchor::Boundary(true)),
            '\\' if self.eat("B") => return anchor(Anchor::Boundary(false)),
            '\\' if self.eat("R") => {
                let pair = [self.one_of(Set::Range(13, 13)), self.one_of(Set::Range(10, 10))].concat();
                return Some(either(pair, self.one_of(Set::Any(vec![line_ends(), Set::Range(11, 12)]))));
            }
            '\\' if self.rest.starts_with(|c| c == 'k' || ('1'..='9').contains(&c)) => {
                let name = if self.eat("k<") { Some(self.until('>')?.to_owned()) } else { None };
                let group = match name {
                    Some(name) => self.regex.group_named(&name)?,
                    None => self.next()?.to_digit(10)? as usize,
                };
                let is_plain =
                    group < self.regex.groups && self.regex.groups <= 10 && !self.open_groups.contains(&group);
                return is_plain.then(|| vec![Step::Again { group, ignore_case: self.flags.ignore_case }]);
            }
            '\\' => match self.escape()? {
                Set::Range(c, _) => self.range(c, c),
                set => set,
            },
            c => self.range(c.into(), c.into()),
        };
        Some(self.one_of(set))
    }

    fn group(&mut self) -> Option<Vec<Step>> {
        let (outer_flags, mut kind, mut group) = (self.flags, None, None);
        let openings = [
            ("?=", Inner::Ahead(true)),
            ("?!", Inner::Ahead(false)),
            ("?<=", Inner::Behind(true)),
            ("?<!", Inner::Behind(false)),
            ("?>", Inner::Atomic),
        ];
        if let Some((_, found)) = openings.into_iter().find(|(opening, _)| self.eat(opening)) {
            kind = Some(found);
        } else if self.eat("?<") {
            let name = self.until('>')?.to_owned();
            let is_word = name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_ascii_alphanumeric());
            if !is_word || self.regex.group_named(&name).is_some() {
                return None;
            }
            group = Some(self.regex.groups);
            self.regex.names.push((name, self.regex.groups));
            self.regex.groups += 1;
        } else if self.eat("?") {
            loop {
                match self.next()? {
                    'i' => self.flags.ignore_case = true,
                    's' => self.flags.dot_all = true,
                    'm' => self.flags.multiline = true,
                    ':' => break,
                    ')' if !self.rest.starts_with(['*', '+', '?', '{']) => return Some(Vec::new()),
                    _ => return None,
                }
            }
        } else {
            group = Some(self.regex.groups);
            self.regex.groups += 1;
        }
        self.depth = Some(self.depth + 1).filter(|&depth| depth <= MAX_NESTING)?;
        self.open_groups.push(group.unwrap_or(0));
        let code = self.alternatives().filter(|_| self.eat(")"))?;
        self.open_groups.pop();
        (self.depth, self.flags) = (self.depth - 1, outer_flags);
        match (kind, group) {
            (Some(Inner::Behind(_)), _)
                if code.iter().any(|step| matches!(step, Step::Progress(_) | Step::Again { .. })) =>
            {
                None
            }
            (Some(kind), _) => Some(inner(kind, code)),
            (_, Some(group)) => Some([vec![Step::Save(2 * group)], code, vec![Step::Save(2 * group + 1)]].concat()),
            _ => Some(code),
        }
    }

    /// Case is ignored only for ASCII, as Java's is by default.
    fn range(&self, first: u32, last: u32) -> Set {
        let other_case = |from: u32, to: u32| {
            Set::Range((first.max(from) + to).saturating_sub(from), (last.min(from + 25) + to).saturating_sub(from))
        };
        match self.flags.ignore_case {
            true => Set::Any(vec![Set::Range(first, last), other_case(65, 97), other_case(97, 65)]),
            false => Set::Range(first, last),
        }
    }

    /// One character, as a `Range`, or a class.
    fn escape(&mut self) -> Option<Set> {
        let letter = self.next()?;
        let code = match letter {
            'd' | 'D' | 's' | 'S' | 'w' | 'W' | 'h' | 'H' | 'p' | 'P' => {
                let set = match letter.to_ascii_lowercase() {
                    'd' => ranges("09"),
                    's' => ranges("  \t\r"),
                    'w' => ranges("azAZ09__"),
                    'h' => Set::Any(vec![ranges("\t\t\u{180e}\u{180e}"), named_set("Zs")?]),
                    _ if self.eat("{") && !self.flags.ignore_case => named_set(self.until('}')?)?,
                    _ => return None,
                };
                return Some(if letter.is_lowercase() { set } else { Set::Not(Box::new(set)) });
            }
            'x' if self.eat("{") => u32::from_str_radix(self.until('}')?, 16).ok()?,
            'x' | 'u' => (0..if letter == 'x' { 2 } else { 4 })
                .try_fold(0, |code, _| Some(16 * code + self.next()?.to_digit(16)?))?,
            't' => 9,
            'n' => 10,
            'f' => 12,
            'r' => 13,
            'e' => 27,
            _ if letter.is_ascii_alphanumeric() => return None,
            _ => letter.into(),
        };
        char::from_u32(code).map(|_| Set::Range(code, code))
    }

    fn member(&mut self) -> Option<Set> {
        match self.next()? {
            '\\' => self.escape(),
            c => Some(Set::Range(c.into(), c.into())),
        }
    }

    fn class(&mut self) -> Option<Set> {
        self.depth = Some(self.depth + 1).filter(|&depth| depth <= MAX_NESTING)?;
        let (is_negated, mut required, mut members) = (self.eat("^"), Vec::new(), Vec::new());
        while (members.is_empty() && required.is_empty()) || !self.eat("]") {
            if self.eat("&&") {
                required.push(Set::Any(Some(std::mem::take(&mut members)).filter(|members| !members.is_empty())?));
            } else if self.eat("[") {
                members.push(self.class()?);
            } else {
                members.push(match self.member()? {
                    Set::Range(first, _)
                        if !self.rest.starts_with("-]") && !self.rest.starts_with("-[") && self.eat("-") =>
                    {
                        let Set::Range(last, _) = self.member()? else { return None };
                        (first <= last).then(|| self.range(first, last))?
                    }
                    Set::Range(c, _) => self.range(c, c),
                    set => set,
                });
            }
        }
        self.depth -= 1;
        required.push(Set::Any(Some(members).filter(|members| !members.is_empty())?));
        Some(if is_negated { Set::Not(Box::new(Set::All(required))) } else { Set::All(required) })
    }
}
