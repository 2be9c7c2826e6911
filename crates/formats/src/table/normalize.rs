//! Takes out of a text the differences that come from keyboards and word processors.

use partwise_document::rules::fold;
use unicode_normalization::UnicodeNormalization;

/// Cyrillic and Greek capitals, and the Latin ones that look the same.
const LOOKALIKES: [&str; 2] = ["АВЕКМНОРСТХΑΒΕΗΙΚΜΝΟΡΤΧΖ", "ABEKMHOPCTXABEHIKMNOPTXZ"];

/// In capitals, and spelt one way where Unicode has several.
pub fn plain(text: &str) -> impl Iterator<Item = char> {
    let latin = |letter: char| {
        let at = (!letter.is_ascii()).then(|| LOOKALIKES[0].chars().position(|known| known == letter)).flatten();
        at.map_or(letter, |at| LOOKALIKES[1].as_bytes()[at].into())
    };
    let spelt = move |sign: char| match sign {
        '≥' => [Some('>'), Some('=')],
        '≤' => [Some('<'), Some('=')],
        '≠' => [Some('!'), Some('=')],
        _ => [Some(latin(fold(plain_dash(sign)))), None],
    };
    text.nfkc().flat_map(spelt).flatten()
}

/// Word processors turn a minus into a dash.
pub fn plain_dash(character: char) -> char {
    if matches!(character, '−' | '–') { '-' } else { character }
}

/// Only its letters and digits, in capitals: `Logged_in?` and `Logged in` both give `LOGGEDIN`.
pub fn letters(text: &str) -> String {
    match text.is_ascii() {
        true => text.chars().filter(char::is_ascii_alphanumeric).map(fold).collect(),
        false => plain(text).filter(|letter| letter.is_alphanumeric()).collect(),
    }
}
