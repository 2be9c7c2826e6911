//! Tells what a pasted or opened text is, so that it goes to the right reader and gets that reader's messages.

use crate::link;

/// The key that marks a backup of the page, which is JSON.
pub const BACKUP_KEY: &str = "partwise_backup";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    Document,
    Link,
    Backup,
    /// Classes, methods, or the signatures of methods.
    Java,
    /// It starts with a parameter and its values, and may still have mistakes.
    Pict,
    /// Rows with tabs or bars between their cells.
    Table,
    /// A language or format of this name, which Partwise does not read.
    Foreign(&'static str),
    Unknown,
}

/// How a line may start in each of the texts that Partwise does not read, and in no Java.
const FOREIGN: &[(&str, &[&str])] = &[
    ("ACTS", &["[System]", "[Parameter]"]),
    ("CTWedge", &["Model "]),
    ("DIMACS", &["p cnf "]),
    ("XML", &["<?xml", "<System"]),
    ("HTML", &["<!DOCTYPE", "<!doctype", "<html"]),
    ("JSON", &["{\"", "[{", "[\""]),
    ("Python", &["def ", "async def "]),
    ("C/C++", &["#include", "template<", "template <"]),
    ("C#", &["using System", "namespace "]),
    ("JavaScript", &["function ", "async function ", "export ", "const "]),
    ("Kotlin", &["fun "]),
    ("Go", &["func "]),
    ("Rust", &["fn ", "pub fn "]),
];

impl TextKind {
    pub fn of(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').trim();
        let all = || text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let lines = || all().filter(|line| !line.starts_with('#'));
        let starts_document = |line: &str| line == "[[models]]" || line.replace(' ', "").starts_with("format=");
        let packed = || text.split_whitespace().flat_map(str::chars).take(BACKUP_KEY.len() + 2).collect::<String>();
        let foreign = |starts: &[&str]| {
            all().any(|line| starts.iter().any(|start| line.starts_with(start)))
                || starts.iter().any(|start| start.ends_with(['"', '{']) && packed().starts_with(start))
        };
        if packed().strip_prefix("{\"") == Some(BACKUP_KEY) {
            Self::Backup
        } else if !text.contains(' ') && (text.contains("#1.") || link::read(text).is_ok()) {
            Self::Link
        } else if lines().any(starts_document) {
            Self::Document
        } else if lines().next().is_some_and(is_parameter) {
            Self::Pict
        } else if lines().next().is_some_and(|line| line.ends_with(':'))
            && lines().any(is_tsl_choice)
            && !foreign(&["def "])
        {
            Self::Foreign("TSL")
        } else if let Some((name, _)) = FOREIGN.iter().find(|(_, starts)| foreign(starts)) {
            Self::Foreign(name)
        } else if starts_as_java(text) {
            Self::Java
        } else if lines().count() > 1 && lines().all(|line| line.contains(['\t', '|'])) {
            Self::Table
        } else {
            Self::Unknown
        }
    }
}

/// As `Size (MB): 1, 2`. Code has a colon only after a bracket that is still open, a comment mark, or `def`.
fn is_parameter(line: &str) -> bool {
    let Some((name, values)) = line.split_once(':') else { return false };
    let is_balanced = name.matches('(').count() == name.matches(')').count();
    let is_code = name.contains(['{', ';'])
        || ["//", "/*", "def ", "fun ", "function "].iter().any(|start| name.starts_with(start));
    is_balanced && !is_code && !values.trim().is_empty()
}

/// As `small.` or `large. [property Large]`.
fn is_tsl_choice(line: &str) -> bool {
    line.split(['[', '#']).next().is_some_and(|choice| choice.trim_end().ends_with('.'))
}

/// Whether the first thing after the comments and annotations is a declaration.
fn starts_as_java(text: &str) -> bool {
    let mut rest = text;
    while let Some(end) =
        [("//", "\n"), ("/*", "*/")].iter().find_map(|(start, end)| rest.starts_with(start).then_some(end))
    {
        rest = rest.split_once(end).map_or("", |(_, after)| after).trim_start();
    }
    let (head, after) = rest.split_at(rest.find(['(', '{', ';']).unwrap_or(rest.len()));
    let words: Vec<_> = head.split_whitespace().collect();
    let is_plain = head
        .chars()
        .all(|letter| letter.is_alphanumeric() || letter.is_whitespace() || "_$.,<>[]?@&*".contains(letter));
    let declares = |word: &&str| ["class", "interface", "enum", "record"].contains(word);
    match after.chars().next() {
        _ if rest.starts_with('@') => rest.contains('('),
        Some(';') if is_plain => matches!(words[..], ["package" | "import", _] | ["import", "static", _]),
        Some('{') => is_plain && words.iter().any(declares),
        Some('(') if is_plain => words.len() > 1 && is_signature(after),
        // Fields before the first method.
        _ => matches!(words.first(), Some(&("static" | "private" | "public" | "final"))) && rest.contains(';'),
    }
}

/// Whether the text starts with parameters in brackets, which a body, `throws`, `;` or the line's end follows.
fn is_signature(text: &str) -> bool {
    let Some((parameters, rest)) = text[1..].split_once(')') else { return text.contains('{') };
    let next = rest.lines().next().unwrap_or_default().trim();
    (parameters.trim().is_empty() || parameters.trim().contains(char::is_whitespace))
        && (next.is_empty() || ["{", ";", "throws ", "//"].iter().any(|start| next.starts_with(start)))
}

#[test]
fn texts_are_told_apart() {
    use TextKind::*;
    for (kind, text) in [
        (
            Pict,
            "# Sizes\nSize (MB): 1, 2\nOS: a, b\nIF ([OS] = \"a\") THEN [Size (MB)] IN {1};\nIF [OS] = \"b\" THEN [Size (MB)] IN {2}",
        ),
        (Pict, "class: first, second\nfunction key: F1, F2\nModel year: 2020, 2021"),
        (Pict, "Deadline: Friday"),
        (Java, "int max(int a, int b);\nboolean isEmpty();"),
        (Java, "public static <T> List<T> reverse(List<T> list) throws IOException"),
        (Java, "// Note: a sign\nstatic int sign(long n) { return n < 0 ? -1 : 1; }"),
        (Java, "static int sign(long n) { return n < 0 ? -1 : 1; }"),
        (Java, "/** Returns: x */\npackage a.b;\nclass C {}"),
        (Java, "@Override\npublic String toString() { return \"\"; }"),
        (Java, "static final int LIMIT = 3;\nstatic int f(int x) { return x; }"),
        (Java, "public record Point(int x, int y) {}"),
        (Foreign("Python"), "def f(x: int) -> int:\n    return x"),
        (Foreign("Python"), "import math\n\nclass A:\n    def f(self):\n        \"\"\"Does.\n        \"\"\""),
        (Foreign("TSL"), "# A locker\nParameters:\n  Parcel:\n    none.  [property Nothing]\n    small."),
        (Foreign("ACTS"), "[System]\nName: Ferry\n\n[Parameter]\ncars (int) : 0, 1"),
        (Foreign("JavaScript"), "function f(x) {\n  return x ? 1 : 2;\n}"),
        (Foreign("C/C++"), "#include <stdio.h>\nint main(void) { return 0; }"),
        (Foreign("JSON"), "[\n  { \"OS\": \"a\" }\n]"),
        (Backup, "{\n \"partwise_backup\": 1 }"),
        (Document, "format = 1\n[[models]]"),
        (Link, "https://example.org/#example=triangle"),
        (Table, "OS\tSize\na\t1"),
        (Unknown, "Hand it in by Friday (at noon), please."),
        (Unknown, ""),
    ] {
        assert_eq!(TextKind::of(text), kind, "{text}");
    }
}
