//! Text in SVG.

/// `text` as the content of an element. Characters that XML cannot hold become blanks.
pub fn escaped(text: &str) -> String {
    let printable = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    printable.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// `text` as the value of an attribute in double quotes.
pub fn attribute(text: &str) -> String {
    escaped(text).replace('"', "&quot;")
}
