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

/// How a line may start in each of the texts that Partwise does not read.
const FOREIGN: &[(&str, &[&str])] = &[
    ("Python", &["def ", "async def "]),
    ("ACTS", &["[System]", "[Parameter]"]),
    ("CTWedge", &["Parameters:"]),
    ("DIMACS", &["p cnf "]),
    ("XML", &["<?xml", "<System"]),
    ("HTML", &["<!DOCTYPE", "<!doctype", "<html"]),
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
        let (first, code) = (lines().next().unwrap_or_default(), after_comments(text));
        let packed: String = text.split_whitespace().flat_map(str::chars).take(BACKUP_KEY.len() + 2).collect();
        let starts_document = |line: &str| {
            let format = line.strip_prefix("format").and_then(|rest| rest.trim_start().strip_prefix('='));
            line == "[[models]]" || format.is_some_and(|number| !number.contains(';'))
        };
        let language = all().find_map(foreign);
        match language {
            _ if packed.strip_prefix("{\"") == Some(BACKUP_KEY) => Self::Backup,
            _ if !text.contains(' ') && (text.contains("#1.") || link::read(text).is_ok()) => Self::Link,
            _ if starts_as_java(code) && foreign(code).is_none() => Self::Java,
            _ if lines().any(starts_document) => Self::Document,
            _ if ["{\"", "[{", "[\""].iter().any(|start| packed.starts_with(start)) => Self::Foreign("JSON"),
            _ if is_parameter(first) => Self::Pict,
            Some("Python") => Self::Foreign("Python"),
            _ if first.ends_with(':') && lines().any(is_tsl_choice) => Self::Foreign("TSL"),
            Some(name) => Self::Foreign(name),
            None if lines().count() > 1 && lines().all(|line| line.contains(['\t', '|'])) => Self::Table,
            None => Self::Unknown,
        }
    }
}

fn foreign(line: &str) -> Option<&'static str> {
    FOREIGN.iter().find(|(_, starts)| starts.iter().any(|start| line.starts_with(start))).map(|(name, _)| *name)
}

fn after_comments(mut text: &str) -> &str {
    while let Some((_, end)) = [("//", "\n"), ("/*", "*/")].iter().find(|(start, _)| text.starts_with(start)) {
        text = text.split_once(end).map_or("", |(_, after)| after).trim_start();
    }
    text
}

/// As `Size (MB): 1, 2`, and unlike `def f(x: int):` or `def f(): return 1`.
fn is_parameter(line: &str) -> bool {
    let Some((name, values)) = line.split_once(':') else { return false };
    let is_open = name.matches('(').count() > name.matches(')').count();
    let is_code = is_open
        || name.contains(['{', ';'])
        || name.starts_with("//")
        || (name.contains('(') && foreign(name).is_some());
    !is_code && !values.trim().is_empty()
}

/// As `small.` or `large. [property Large]`.
fn is_tsl_choice(line: &str) -> bool {
    line.split(['[', '#']).next().is_some_and(|choice| choice.trim_end().ends_with('.'))
}

/// Whether it starts with a declaration, which may lack its body.
fn starts_as_java(code: &str) -> bool {
    let (head, rest) = code.split_at(code.find(['(', '{', ';', '=']).unwrap_or(code.len()));
    let words: Vec<_> = head.split_whitespace().collect();
    let has = |among: &[&str]| words.iter().any(|word| among.contains(word));
    let is_name = |letter: char| letter.is_alphanumeric() || letter.is_whitespace() || "_$.,<>[]?@&*".contains(letter);
    head.chars().all(is_name)
        && match rest.chars().next() {
            Some('(' | '{') if head.contains('@') => true,
            Some('(') => words.len() > 1 && is_signature(head, rest),
            Some('{') => has(&["class", "interface", "enum"]),
            Some(';') if matches!(words[..], ["package" | "import", _] | ["import", "static", _]) => true,
            Some(_) => words.len() > 2 && has(&["static", "final", "private", "protected", "public"]),
            None => false,
        }
}

/// `rest` starts with the bracket. Unlike a remark in a sentence, parameters touch the name or have Java after them.
fn is_signature(head: &str, rest: &str) -> bool {
    let Some((parameters, after)) = rest[1..].split_once(')') else { return rest.contains('{') };
    let goes_on = ["{", ";", "throws ", "implements "].iter().any(|start| after.trim_start().starts_with(start));
    let ends_line = after_comments(after.lines().next().unwrap_or_default().trim()).is_empty();
    let are_typed = parameters.trim().is_empty() || parameters.trim().contains(char::is_whitespace);
    goes_on || (ends_line && are_typed && !head.ends_with(' ')) || parameters.contains('@')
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
        (
            Java,
            "class Table {\n  int[][] rows = {\n    {\"a\"},\n  };\n  void f() {\n    format = 1;\n    function = 2;\n  }\n}",
        ),
        (Java, "Model build(int size) // size: at least 1\n{ return null; }"),
        (Pict, "public holiday: yes, no\nfinal state: a, b\n[final state] = \"a\";"),
        (Foreign("CTWedge"), "Model Ferry\nParameters:\n  cars: [0 .. 3]\n  night: Boolean"),
        (Foreign("JavaScript"), "// Adds\nfunction add(a, b) { return a + b; }"),
        (Unknown, "Write tests (for the triangle)"),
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
