//! Java's regular expressions, by backtracking over UTF-16 as Java does. The libraries at hand either lack look-around,
//! which password rules lean on, or cannot be held to a budget of steps.

mod parse;
mod sample;
mod summary;

pub use parse::Invalid;

use crate::{ir::Word, unicode};

/// The most alternatives that may wait to be tried.
const MAX_PENDING: usize = 2_000_000;

pub struct Regex {
    code: Vec<Step>,
    sets: Vec<Set>,
    /// With the whole match as group 0.
    pub groups: usize,
    names: Vec<(String, usize)>,
    /// Two for each group, then one for each loop.
    slots: usize,
}

/// Distances are relative, so a stretch of steps can be copied.
#[derive(Clone, Copy)]
enum Step {
    OneOf(usize),
    /// Tries the first distance, and later the second.
    Fork(isize, isize),
    Jump(isize),
    Save(usize),
    /// Leaves a loop, by skipping a step, if its round matched nothing since the slot was saved.
    Progress(usize),
    Anchor(Anchor),
    Again {
        group: usize,
        ignore_case: bool,
    },
    /// The next `length` steps, which end in `Done`, are matched by themselves.
    Inner {
        kind: Inner,
        length: usize,
    },
    Done,
}

#[derive(Clone, Copy, PartialEq)]
enum Inner {
    Ahead(bool),
    Behind(bool),
    Atomic,
}

#[derive(Clone, Copy)]
enum Anchor {
    Start,
    LineStart,
    End,
    /// At the end, or before a line break: the last one, or with `true` any.
    LineEnd(bool),
    Boundary(bool),
}

enum Set {
    Range(u32, u32),
    /// A question for [`unicode::answer`].
    Property(u64),
    /// A bit for each number that [`unicode::category`] gives.
    Categories(u32),
    Not(Box<Set>),
    Any(Vec<Set>),
    All(Vec<Set>),
}

impl Set {
    fn contains(&self, c: u32) -> bool {
        match self {
            Set::Range(first, last) => (*first..=*last).contains(&c),
            Set::Property(question) => unicode::answer(c as i32, *question) > 0,
            Set::Categories(bits) => bits >> unicode::category(c) & 1 != 0,
            Set::Not(set) => !set.contains(c),
            Set::Any(sets) => sets.iter().any(|set| set.contains(c)),
            Set::All(sets) => sets.iter().all(|set| set.contains(c)),
        }
    }
}

pub struct OutOfFuel;

struct Search<'a> {
    regex: &'a Regex,
    text: &'a [Word],
    fuel: &'a mut i64,
    slots: Vec<i32>,
    /// The least that any way through the pattern has left undone, in steps and characters.
    shortfall: usize,
}

enum Pending {
    Try(usize, usize),
    Restore(usize, i32),
}

impl Regex {
    pub fn group_named(&self, name: &str) -> Option<usize> {
        self.names.iter().find(|(known, _)| known == name).map(|named| named.1)
    }

    /// The start and end of each group, -1 if it took no part, for each match that `find` would give in turn. With
    /// it comes how far the text was from matching.
    pub fn matches(
        &self,
        text: &[Word],
        whole: bool,
        from: usize,
        fuel: &mut i64,
    ) -> Result<(Vec<i32>, usize), OutOfFuel> {
        let mut search = Search { regex: self, text, fuel, slots: Vec::new(), shortfall: usize::MAX };
        let (mut found, mut start) = (Vec::new(), from);
        while start <= if whole { 0 } else { text.len() } {
            search.slots.clear();
            search.slots.resize(self.slots, -1);
            *search.fuel -= self.slots as i64 / 4;
            let Some(end) = search.run(0, start, whole.then_some(text.len()))? else {
                start += search.character(start).map_or(1, |(_, width)| width);
                continue;
            };
            found.extend([start as i32, end as i32].iter().chain(&search.slots[2..2 * self.groups]));
            start = end.max(start + 1);
        }
        Ok((found, search.shortfall))
    }
}

impl Search<'_> {
    /// The character at a position, and its number of units.
    fn character(&self, at: usize) -> Option<(u32, usize)> {
        let decoded = char::decode_utf16(self.text.get(at..)?.iter().map(|&unit| unit as u16)).next()?;
        Some(decoded.map_or((self.text[at] as u32, 1), |c| (c.into(), c.len_utf16())))
    }

    fn holds(&self, anchor: Anchor, at: usize) -> bool {
        let (before, rest) = (at.checked_sub(1).map(|before| self.text[before]), &self.text[at..]);
        let is_break = |unit: Word| parse::LINE_ENDS.contains(&(unit as u32));
        let splits_break = before == Some(13) && rest.first() == Some(&10);
        let is_word = |at: Option<usize>| {
            let is_low_half = |&at: &usize| at > 0 && (0xdc00..0xe000).contains(&self.text[at]);
            let start = at.filter(|&at| at < self.text.len()).map(|at| at - usize::from(is_low_half(&at)));
            start.and_then(|at| self.character(at)).is_some_and(|(c, _)| unicode::is_word(c))
        };
        match anchor {
            Anchor::Start => at == 0,
            Anchor::LineStart => !rest.is_empty() && before.is_none_or(is_break) && !splits_break,
            Anchor::End => rest.is_empty(),
            Anchor::LineEnd(any) => rest
                .first()
                .is_none_or(|&next| is_break(next) && !splits_break && (any || rest.len() == 1 || rest == [13, 10])),
            Anchor::Boundary(wanted) => (is_word(at.checked_sub(1)) != is_word(Some(at))) == wanted,
        }
    }

    /// Where the steps from `pc` end their first match.
    fn run(&mut self, mut pc: usize, mut at: usize, must_end: Option<usize>) -> Result<Option<usize>, OutOfFuel> {
        let mut pending = Vec::new();
        loop {
            *self.fuel -= 2;
            if *self.fuel < 0 || pending.len() > MAX_PENDING {
                return Err(OutOfFuel);
            }
            let (step, here) = (self.regex.code[pc], pc);
            let unread = must_end.map_or(0, |end| end.saturating_sub(at));
            self.shortfall = self.shortfall.min(self.regex.code.len() - 1 - pc + unread);
            pc += 1;
            let next = match step {
                Step::OneOf(set) => {
                    self.character(at).filter(|&(c, _)| self.regex.sets[set].contains(c)).map(|(_, width)| at + width)
                }
                Step::Fork(first, second) => {
                    pending.push(Pending::Try(here.wrapping_add_signed(second), at));
                    pc = here.wrapping_add_signed(first);
                    Some(at)
                }
                Step::Jump(distance) => {
                    pc = here.wrapping_add_signed(distance);
                    Some(at)
                }
                Step::Save(slot) => {
                    pending.push(Pending::Restore(slot, std::mem::replace(&mut self.slots[slot], at as i32)));
                    Some(at)
                }
                Step::Progress(slot) => {
                    pc += usize::from(self.slots[slot] == at as i32);
                    Some(at)
                }
                Step::Anchor(anchor) => self.holds(anchor, at).then_some(at),
                Step::Again { group, ignore_case } => self.again(group, ignore_case, at),
                Step::Inner { kind, length } => {
                    pending.extend(self.slots.iter().enumerate().map(|(slot, &old)| Pending::Restore(slot, old)));
                    *self.fuel -= self.slots.len() as i64;
                    pc += length;
                    self.inner(kind, here + 1, length, at)?
                }
                Step::Done if must_end.is_none_or(|end| end == at) => return Ok(Some(at)),
                Step::Done => None,
            };
            at = match next {
                Some(next) => next,
                None => loop {
                    match pending.pop() {
                        Some(Pending::Restore(slot, old)) => self.slots[slot] = old,
                        Some(Pending::Try(other, earlier)) => {
                            pc = other;
                            break earlier;
                        }
                        None => return Ok(None),
                    }
                },
            };
        }
    }

    fn again(&mut self, group: usize, ignore_case: bool, at: usize) -> Option<usize> {
        let bound = |slot: usize| usize::try_from(self.slots[slot]).ok();
        let earlier = self.text.get(bound(2 * group)?..bound(2 * group + 1)?)?;
        let fold = |unit: &Word| if ignore_case && (65..=90).contains(unit) { unit + 32 } else { *unit };
        *self.fuel -= earlier.len() as i64;
        self.text
            .get(at..at + earlier.len())?
            .iter()
            .map(fold)
            .eq(earlier.iter().map(fold))
            .then_some(at + earlier.len())
    }

    fn inner(&mut self, kind: Inner, pc: usize, length: usize, at: usize) -> Result<Option<usize>, OutOfFuel> {
        match kind {
            Inner::Atomic => self.run(pc, at, None),
            Inner::Ahead(wanted) => Ok((self.run(pc, at, None)?.is_some() == wanted).then_some(at)),
            // It has no loop, so each step matches at most one character.
            Inner::Behind(wanted) => {
                for start in (at.saturating_sub(2 * length)..=at).rev() {
                    if self.run(pc, start, Some(at))?.is_some() {
                        return Ok(wanted.then_some(at));
                    }
                }
                Ok((!wanted).then_some(at))
            }
        }
    }
}
