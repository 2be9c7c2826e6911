//! Compares people's names across the ways in which they are typed and put into file names.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Later words of a name are not compared, which keeps the search for their order short.
const MOST_WORDS: usize = 8;

/// Letters that Unicode does not take apart, and what is typed for them.
#[rustfmt::skip]
const PLAIN: [(char, &str); 9] =
    [('ß', "ss"), ('æ', "ae"), ('œ', "oe"), ('ø', "o"), ('ł', "l"), ('đ', "d"), ('ð', "d"), ('þ', "th"), ('ı', "i")];
const WRITTEN_OUT: [(char, &str); 5] = [('ä', "ae"), ('ö', "oe"), ('ü', "ue"), ('ø', "oe"), ('å', "aa")];

/// Only its letters and digits, in lower case and without accents.
pub fn letters(text: &str) -> String {
    let bare = text.nfkd().flat_map(char::to_lowercase).filter(|&sign| sign.is_alphanumeric());
    respelt(&bare.filter(|&sign| !is_combining_mark(sign)).collect::<String>(), &PLAIN)
}

fn respelt(text: &str, spellings: &[(char, &str)]) -> String {
    spellings.iter().fold(text.into(), |text, (letter, spelling)| text.replace(*letter, spelling))
}

/// The spellings of one word, the first of which is its [`letters`].
struct Word(Vec<String>);

impl Word {
    fn new(text: &str) -> Self {
        let lower = text.nfc().collect::<String>().to_lowercase();
        let mut spellings = vec![letters(&lower), letters(&respelt(&lower, &WRITTEN_OUT))];
        // Some file names have lost what is not ASCII.
        spellings.extend(Some(lower.replace(|sign: char| !sign.is_ascii_alphanumeric(), "")).filter(|it| it.len() > 1));
        spellings.dedup();
        Self(spellings)
    }

    fn plain(&self) -> &str {
        &self.0[0]
    }

    fn is(&self, other: &Word) -> bool {
        self.0.iter().any(|spelling| other.0.contains(spelling))
    }

    fn is_initial_of(&self, other: &Word) -> bool {
        let mut own = self.plain().chars();
        own.next().is_some_and(|first| first.is_lowercase() && other.plain().starts_with(first)) && own.next().is_none()
    }
}

pub struct Name {
    words: Vec<Word>,
    /// All the words as one.
    joined: Word,
    /// The words with a digit in them, which are not among `words`.
    pub numbers: Vec<String>,
}

impl Name {
    pub fn new(text: &str) -> Self {
        let is_part = |sign: char| sign.is_alphanumeric() || is_combining_mark(sign) || "'’\u{fffd}".contains(sign);
        let parts = text.split(|sign| !is_part(sign)).filter(|part| !letters(part).is_empty());
        let (numbers, mut words): (Vec<_>, Vec<_>) = parts.partition(|part| part.contains(char::is_numeric));
        words.truncate(MOST_WORDS);
        Self {
            joined: Word::new(&words.concat()),
            words: words.into_iter().map(Word::new).collect(),
            numbers: numbers.into_iter().map(letters).collect(),
        }
    }

    pub fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    pub fn is_one_word(&self) -> bool {
        self.words.len() == 1
    }

    /// Whether the two can be one person's. `self` may be run together.
    pub fn can_be(&self, typed: &Name) -> bool {
        let is_made_of = |whole: &Name, parts: &Name| {
            let parts: Vec<_> = parts.words.iter().collect();
            whole.joined.0.iter().any(|spelling| is_tiled(spelling, &parts))
        };
        let is_within = |spelling: &String| holds(spelling, &typed.words);
        (self.has_words() && typed.has_words())
            && (is_among(&self.words, &typed.words)
                || is_among(&typed.words, &self.words)
                || is_made_of(self, typed)
                || is_made_of(typed, self)
                || self.is_one_word() && self.joined.0.iter().any(is_within))
    }

    pub fn shares_script(&self, other: &Name) -> bool {
        let scripts =
            |name: &Name| name.words.iter().flat_map(|word| word.plain().chars().next()).map(script).collect();
        let (own, others): (Vec<_>, Vec<_>) = (scripts(self), scripts(other));
        own.iter().any(|script| others.contains(script))
    }
}

/// A number that is the same for the letters of one script.
fn script(letter: char) -> u32 {
    match letter {
        ..'\u{370}' => 0,
        '\u{3400}'..='\u{9fff}' => 0x3400,
        _ => u32::from(letter) & !0x7f,
    }
}

/// Whether each word of `few` is a word of `many`. Either may be an initial, if not all are.
fn is_among(few: &[Word], many: &[Word]) -> bool {
    let mut free: Vec<_> = many.iter().collect();
    let mut take = |fits: &dyn Fn(&Word) -> bool| free.iter().position(|word| fits(word)).map(|at| free.remove(at));
    let left: Vec<_> = few.iter().filter(|word| take(&|other| word.is(other)).is_none()).collect();
    left.len() < few.len()
        && left.iter().all(|word| take(&|other| word.is_initial_of(other) || other.is_initial_of(word)).is_some())
}

/// Whether `text` is some of the `words` in a row, in any order.
fn is_tiled(text: &str, words: &[&Word]) -> bool {
    let starts = |at: usize| {
        let others = [&words[..at], &words[at + 1..]].concat();
        words[at].0.iter().filter_map(|spelling| text.strip_prefix(spelling)).any(|rest| is_tiled(rest, &others))
    };
    // Of equal words, trying the first is enough.
    text.is_empty() || (0..words.len()).filter(|&at| words[..at].iter().all(|it| it.0 != words[at].0)).any(starts)
}

/// Whether a name that is run together has all the `words`, and one of them at an end.
fn holds(text: &str, words: &[Word]) -> bool {
    let is_at_end = |spelling: &String| {
        spelling.len() > 1 && text.starts_with(spelling) || spelling.len() > 2 && text.ends_with(spelling)
    };
    let mut longest_first: Vec<_> = words.iter().collect();
    longest_first.sort_by_key(|word| std::cmp::Reverse(word.plain().len()));
    let without = |rest: String, word: &Word| {
        word.0.iter().find(|spelling| rest.contains(*spelling)).map(|spelling| rest.replacen(spelling, " ", 1))
    };
    words.iter().flat_map(|word| &word.0).any(is_at_end)
        && longest_first.into_iter().try_fold(text.into(), without).is_some()
}
