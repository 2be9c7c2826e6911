//! Numbers whose digits are written in groups, as in `1,234,567`, `1.234,5` or `1'000`.

/// `text` as a program writes it, if it is such a number. `1,000` gives `1000`, though it may also mean 1.
pub fn ungrouped(text: &str) -> Option<String> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let mark = unsigned.chars().find(|character| !character.is_ascii_digit())?;
    let (whole, decimals) = match unsigned.rsplit_once(|last| matches!(last, '.' | ',') && last != mark) {
        Some((whole, decimals)) => (whole, is_digits(decimals).then(|| format!(".{decimals}"))?),
        None => (unsigned, String::new()),
    };
    let (first, rest) = whole.split_once(mark).filter(|_| ",.'’ \u{a0}\u{2009}\u{202f}".contains(mark))?;
    let is_grouped = is_digits(first)
        && first.len() <= 3
        && !first.starts_with('0')
        && rest.split(mark).all(|group| group.len() == 3 && is_digits(group));
    is_grouped.then(|| [&text[..text.len() - unsigned.len()], &whole.replace(mark, ""), &decimals].concat())
}

#[test]
fn only_groups_of_three_are_joined() {
    for (text, plain) in [
        ("1,000", "1000"),
        ("-2,147,483,648", "-2147483648"),
        ("1.234.567,50", "1234567.50"),
        ("12,345.6", "12345.6"),
        ("1\u{202f}000,5", "1000.5"),
        ("1'000", "1000"),
    ] {
        assert_eq!(ungrouped(text).as_deref(), Some(plain));
    }
    for text in ["", "1000", "1,5", "0,125", "1234,567", "1,2,3", "1,000,", "1,000.", ",000", "1.5,000", "1-000"] {
        assert_eq!(ungrouped(text), None, "{text}");
    }
}
