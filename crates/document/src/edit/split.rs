//! Typed or pasted text as a list of names.

/// Splits at line ends and tabs. Text with neither is split at commas, except those inside brackets or quotes.
/// Names are trimmed, and empty ones are left out.
pub fn split_names(text: &str) -> Vec<String> {
    let text = text.trim();
    let pieces = match text.contains(['\n', '\r', '\t']) {
        true => text.split(['\n', '\r', '\t']).map(|piece| piece.trim().trim_end_matches(',')).collect(),
        false => split_at_commas(text),
    };
    pieces.into_iter().map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect()
}

/// Any bracket closes any other, as in the interval `[0, 1)`. A mark that is never closed is plain text.
pub fn split_at_commas(text: &str) -> Vec<&str> {
    let mut commas = Vec::new();
    // For each open bracket, how many commas came before it.
    let mut open = Vec::new();
    let mut quoted_until = 0;
    let last_curly_close = text.rfind('”');
    for (offset, character) in text.char_indices() {
        let rest = &text[offset + character.len_utf8()..];
        let starts_word = || text[..offset].chars().next_back().is_none_or(|before| !before.is_alphanumeric());
        match character {
            _ if offset < quoted_until => {}
            ',' | '，' => commas.push(offset..offset + character.len_utf8()),
            '(' | '[' | '{' => open.push(commas.len()),
            ')' | ']' | '}' => commas.truncate(open.pop().unwrap_or(commas.len())),
            '“' if last_curly_close < Some(offset) => {}
            '"' | '\'' | '“' if starts_word() => {
                let close = rest.find(if character == '“' { '”' } else { character });
                quoted_until = close.map_or(0, |close| text.len() - rest.len() + close + 1);
            }
            _ => {}
        }
    }
    let starts = [0].into_iter().chain(commas.iter().map(|comma| comma.end));
    let ends = commas.iter().map(|comma| comma.start).chain([text.len()]);
    starts.zip(ends).map(|(start, end)| &text[start..end]).collect()
}

#[test]
fn splits_as_people_mean_it() {
    let check = |text, names: &[&str]| assert_eq!(split_names(text), names);
    check(" a, b ,c,", &["a", "b", "c"]);
    check("[0, 1), (1, 2], f(a, g(b, c))", &["[0, 1)", "(1, 2]", "f(a, g(b, c))"]);
    check("\"a, b\", ',', “c, d”", &["\"a, b\"", "','", "“c, d”"]);
    check("it's, 5\", isn't, 7\", :(, < 0, > 0", &["it's", "5\"", "isn't", "7\"", ":(", "< 0", "> 0"]);
    check("1,5\t2,5\r\n\r\nthree,\nfour\n", &["1,5", "2,5", "three", "four"]);
    check("a, b\n", &["a", "b"]);
}
