//! Keeps a cell's text as text in each format, and gets it back.

use partwise_document::rules::number;

/// Each text and how it is written.
pub type Escapes = &'static [(&'static str, &'static str)];

/// Only what would shift a column or end a row.
pub const PLAIN: Escapes = &[("\t", "\\t"), ("\n", "\\n"), ("\r", "\\r")];

#[rustfmt::skip]
pub const MARKDOWN: Escapes = &[
    ("\\", "\\\\"), ("|", "\\|"), ("*", "\\*"), ("_", "\\_"), ("`", "\\`"), ("[", "\\["), ("]", "\\]"), ("~", "\\~"),
    ("$", "\\$"), ("&", "&amp;"), ("<", "&lt;"), ("\n", "<br>"), ("\r", "&#13;"),
];

/// A `[` or `*` would join the `\\` before it, and `--`, `,,` and `''` would each become one sign. pdfLaTeX has no
/// mathematical signs in text.
#[rustfmt::skip]
pub const LATEX: Escapes = &[
    ("\\", "\\textbackslash{}"), ("&", "\\&"), ("%", "\\%"), ("$", "\\$"), ("#", "\\#"), ("_", "\\_"), ("{", "\\{"),
    ("}", "\\}"), ("~", "\\textasciitilde{}"), ("^", "\\textasciicircum{}"), ("<", "\\textless{}"),
    (">", "\\textgreater{}"), ("|", "\\textbar{}"), ("`", "\\textasciigrave{}"), ("[", "{[}"), ("*", "{*}"),
    ("--", "{-}{-}"), ("\n", "\\space{}"), ("\r", "\\relax{}"), (",,", "{,}{,}"), ("''", "{'}{'}"),
    ("→", "$\\to$"), ("×", "$\\times$"), ("≤", "$\\le$"), ("≥", "$\\ge$"), ("≠", "$\\ne$"), ("−", "$-$"),
    ("∞", "$\\infty$"), ("∈", "$\\in$"), ("∅", "$\\emptyset$"), ("≈", "$\\approx$"),
];

/// pdfLaTeX stops at a character that it has no font for. This is what to set instead: a Greek letter as in a formula,
/// a raised digit as in L18(2¹3⁷), and any other character as its number. `None` for Latin-1 and Russian letters, which
/// a font encoding provides.
pub fn stand_in(letter: char) -> Option<String> {
    const GREEK: &str = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi mathit{o} pi rho \
                         varsigma sigma tau upsilon varphi chi psi omega";
    if let Some((_, name)) = ('α'..='ω').zip(GREEK.split(' ')).find(|(known, _)| *known == letter) {
        return Some(format!("\\ensuremath{{\\{name}}}"));
    }
    match letter {
        ..='ÿ' | 'А'..='я' => None,
        '⁰' | '⁴'..='⁹' => Some(format!("\\textsuperscript{{{}}}", u32::from(letter) - u32::from('⁰'))),
        _ => Some(format!("{{[U+{:04X}]}}", u32::from(letter))),
    }
}

/// How people write these signs in a formula of LaTeX. It is only read.
pub const FORMULA: Escapes = &[("", "$"), ("≤", "\\leq"), ("≥", "\\geq"), ("≠", "\\neq"), ("≤", "\\le"), ("≥", "\\ge")];

pub fn escape(text: &str, escapes: Escapes, out: &mut String) {
    translate(text, &|rest| escapes.iter().find(|(plain, _)| rest.starts_with(plain)).copied(), out);
}

pub fn unescape(text: &str, escapes: Escapes) -> String {
    let mut out = String::new();
    translate(
        text,
        &|rest| escapes.iter().find(|(_, written)| rest.starts_with(written)).map(|&(a, b)| (b, a)),
        &mut out,
    );
    out
}

fn translate(mut text: &str, find: &dyn Fn(&str) -> Option<(&'static str, &'static str)>, out: &mut String) {
    while let Some(first) = text.chars().next() {
        let own = &text[..first.len_utf8()];
        let (from, to) = if first.is_alphanumeric() { None } else { find(text) }.unwrap_or((own, own));
        out.push_str(to);
        text = &text[from.len()..];
    }
}

/// A cell for a spreadsheet: an apostrophe before what would be run as a formula, and quotes where needed.
pub fn for_spreadsheet(text: &str, out: &mut String) {
    let is_number = number(text).is_some_and(f64::is_finite) && !text.contains(['x', 'X']);
    let formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number;
    let quote = if text.contains([',', ';', '\t', '"', '\n', '\r']) { "\"" } else { "" };
    out.extend([quote, if formula { "'" } else { "" }, &text.replace('"', "\"\""), quote]);
}
