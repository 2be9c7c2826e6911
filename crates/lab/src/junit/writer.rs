//! Writes the test class.

use super::{Case, Export, File, Row, Step, Style, source, steps::string_literal};
use crate::{testing::has_static_state, tokens::tokens};
use partwise_java::{ClassId, Program};

const TIMEOUT_SECONDS: u32 = 5;
/// A Java method is at most 64 kB of code, so a longer table is split.
const MOST_ROWS: usize = 200;
const LONGEST_NAME: usize = 80;

/// The imports of JUnit 5 and of JUnit 4 that a word of the tests calls for.
const IMPORTS: &[(&str, &str, &str)] = &[
    ("ByteArrayOutputStream", "java.io.ByteArrayOutputStream", "java.io.ByteArrayOutputStream"),
    ("StandardCharsets", "java.nio.charset.StandardCharsets", "java.nio.charset.StandardCharsets"),
    ("Duration", "java.time.Duration", ""),
    ("Stream", "java.util.stream.Stream", ""),
    ("Disabled", "org.junit.jupiter.api.Disabled", ""),
    ("DisplayName", "org.junit.jupiter.api.DisplayName", ""),
    ("Ignore", "", "org.junit.Ignore"),
    ("Test", "org.junit.jupiter.api.Test", "org.junit.Test"),
    ("ParameterizedTest", "org.junit.jupiter.params.ParameterizedTest", ""),
    ("Arguments", "org.junit.jupiter.params.provider.Arguments", ""),
    ("MethodSource", "org.junit.jupiter.params.provider.MethodSource", ""),
];

/// The methods that the class gets if its tests call them.
const HELPERS: &[(&str, &str)] = &[
    ("assertNear", include_str!("helpers/assertNear.java")),
    ("fieldsOf", include_str!("helpers/fieldsOf.java")),
    ("ranAfresh", include_str!("helpers/ranAfresh.java")),
];

struct Writer<'a> {
    program: &'a Program,
    style: Style,
    /// Each test loads the classes anew. It is then no row of a table, whose values would be of the classes before.
    starts_afresh: bool,
    text: String,
    depth: usize,
}

/// A test class for `class`. Its cases are numbered from 1 in their names.
pub fn write(program: &Program, source: &str, class: ClassId, cases: &[Case], style: Style) -> Export {
    let mut writer = Writer { program, style, starts_afresh: has_static_state(program), text: String::new(), depth: 1 };
    let mut tables: Vec<Vec<(usize, &Case, &Row)>> = Vec::new();
    for (number, case) in (1..).zip(cases) {
        let plain = style != Style::Parameterized || writer.starts_afresh || case.timeout || case.disabled.is_some();
        let Some(row) = case.row.as_ref().filter(|_| !plain) else {
            writer.case(number, case, cases.len().to_string().len());
            continue;
        };
        let alike = |other: &Row| (&other.parameters, &other.steps) == (&row.parameters, &row.steps);
        match tables.iter_mut().find(|table| table.len() < MOST_ROWS && alike(table[0].2)) {
            Some(table) => table.push((number, case, row)),
            None => tables.push(vec![(number, case, row)]),
        }
    }
    for (index, table) in tables.iter().enumerate() {
        let earlier = tables[..index].iter().filter(|other| other[0].2.method == table[0].2.method).count();
        let suffix = if earlier == 0 { String::new() } else { (earlier + 1).to_string() };
        writer.table(&format!("{}{suffix}", table[0].2.method), table);
    }

    let tests = writer.text.clone();
    let mut words: Vec<_> = tokens(&tests).iter().filter(|token| token.is_word()).map(|token| token.text).collect();
    words.sort_unstable();
    words.dedup();
    let source::Source { file, package } = source::prepare(program, source, class, &words);
    let four = style == Style::Four;
    let name = format!("{}Test", program.class(class).name);
    let mut text = package.map(|line| line + "\n\n").unwrap_or_default();
    let assertions = if four { "org.junit.Assert" } else { "org.junit.jupiter.api.Assertions" };
    text += &format!("import static {assertions}.*;\n\nimport java.util.*;\n");
    for line in source::lacking_imports(program, words.iter().copied(), &["java.util.*"]) {
        text += &format!("{line}\n");
    }
    for &(word, five_import, four_import) in IMPORTS.iter().filter(|import| words.binary_search(&import.0).is_ok()) {
        let import = if four { four_import } else { five_import };
        // A class of the source hides what JUnit's name would mean, so an annotation is then written in full.
        if program.find_class(word).is_none() && !import.is_empty() {
            text += &format!("import {import};\n");
        }
    }
    for (_, code) in HELPERS.iter().filter(|helper| words.binary_search(&helper.0).is_ok()) {
        writer.text.push('\n');
        writer.line(code);
    }
    let mut body = writer.text;
    if program.find_class("Test").is_some() {
        body = body.replace("    @Test", if four { "    @org.junit.Test" } else { "    @org.junit.jupiter.api.Test" });
    }
    text += &format!("\n{}class {name} {{\n", if four { "public " } else { "" });
    if tokens(source).iter().any(|token| token.text == "assert") {
        text += &format!(
            "    static {{\n        {name}.class.getClassLoader().setDefaultAssertionStatus(true);\n    }}\n\n"
        );
    }
    text += body.trim_start_matches('\n');
    Export { test: File { name: format!("{name}.java"), text: text + "}\n" }, source: file }
}

/// Letters and digits of `name`, with words for the signs that tell blocks apart.
fn identifier(name: &str) -> String {
    let signs =
        [("<=", "le"), (">=", "ge"), ("!=", "ne"), ("==", "eq"), ("≤", "le"), ("≥", "ge"), ("<", "lt"), (">", "gt")];
    let spelt = signs
        .iter()
        .chain(&[("=", "eq")])
        .fold(name.to_owned(), |name, (sign, word)| name.replace(sign, &format!(" {word} ")));
    let spelt = spelt.replace(" -", " minus").replace("(-", " minus");
    let words = spelt.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.flat_map(|word| ["_", word]).collect::<String>().chars().take(LONGEST_NAME).collect()
}

impl Writer<'_> {
    /// Code is written in ASCII, so that it means the same whichever encoding javac assumes.
    fn line(&mut self, code: &str) {
        // The lines of a text block are its contents.
        let lines = if code.contains("\"\"\"") { vec![code] } else { code.lines().collect() };
        for line in lines {
            self.text += &"    ".repeat(if line.is_empty() { 0 } else { self.depth });
            for unit in line.encode_utf16() {
                match u8::try_from(unit) {
                    Ok(byte) if byte.is_ascii() => self.text.push(byte.into()),
                    _ => self.text += &format!("\\u{unit:04x}"),
                }
            }
            self.text.push('\n');
        }
    }

    fn open(&mut self, code: &str) {
        self.line(code);
        self.depth += 1;
    }

    fn close(&mut self, code: &str) {
        self.depth -= 1;
        self.line(code);
    }

    /// javac reads `\u` even in a comment, and `\u000a` would end it.
    fn comment(&mut self, lines: &[String]) {
        for line in lines {
            let safe = line.replace(char::is_control, " ").replace('\\', "\\\\");
            self.text += &format!("{}// {}\n", "    ".repeat(self.depth), safe.trim_end());
        }
    }

    fn title(&self, number: usize, case: &Case) -> String {
        string_literal(self.program, &format!("{number}: {}", case.name))
    }

    fn case(&mut self, number: usize, case: &Case, digits: usize) {
        let four = self.style == Style::Four;
        self.text.push('\n');
        self.comment(&case.comment);
        self.line(&if four && case.timeout {
            format!("@Test(timeout = {TIMEOUT_SECONDS}000)")
        } else {
            "@Test".into()
        });
        if !four {
            self.line(&format!("@DisplayName({})", self.title(number, case)));
        }
        if let Some(reason) = &case.disabled {
            self.line(&format!(
                "@{}({})",
                if four { "Ignore" } else { "Disabled" },
                string_literal(self.program, reason)
            ));
        }
        let visibility = if four { "public " } else { "" };
        self.open(&format!("{visibility}void test{number:0digits$}{}() throws Throwable {{", identifier(&case.name)));
        if self.starts_afresh {
            self.line("if (ranAfresh()) return;");
        }
        let wrapped = case.timeout && !four;
        if wrapped {
            self.open(&format!("assertTimeoutPreemptively(Duration.ofSeconds({TIMEOUT_SECONDS}), () -> {{"));
        }
        case.steps.iter().for_each(|step| self.step(step));
        if wrapped {
            self.close("});");
        }
        self.close("}");
    }

    fn table(&mut self, name: &str, rows: &[(usize, &Case, &Row)]) {
        self.text.push('\n');
        self.open(&format!("static Stream<Arguments> {name}() {{"));
        self.open("return Stream.of(");
        for (index, &(number, case, row)) in rows.iter().enumerate() {
            self.comment(&case.comment);
            let values = [&[self.title(number, case)], &row.values[..]].concat().join(", ");
            self.line(&format!("Arguments.of({values}){}", if index + 1 < rows.len() { "," } else { "" }));
        }
        self.close(");");
        self.close("}");
        self.text.push('\n');
        self.line("@ParameterizedTest(name = \"{0}\")\n@MethodSource");
        let row = rows[0].2;
        self.open(&format!("void {name}(String testName, {}) throws Throwable {{", row.parameters.join(", ")));
        row.steps.iter().for_each(|step| self.step(step));
        self.close("}");
    }

    fn step(&mut self, step: &Step) {
        match step {
            Step::Statement(code) => self.line(code),
            Step::True(code) => self.line(&format!("assertTrue({code});")),
            Step::False(code) => self.line(&format!("assertFalse({code});")),
            Step::Null(code) => self.line(&format!("assertNull({code});")),
            Step::Equals { expected, actual } => self.line(&format!("assertEquals({expected}, {actual});")),
            Step::ArrayEquals { expected, actual } => self.line(&format!("assertArrayEquals({expected}, {actual});")),
            Step::Near { expected, actual, delta } => {
                self.line(&format!("assertEquals({expected}, {actual}, {delta});"))
            }
            Step::Throws { class, code } => {
                self.open(&format!("assertThrows({class}.class, () -> {{"));
                self.line(code);
                self.close("});");
            }
            Step::Prints { expected, code } => {
                self.line("PrintStream savedOut = System.out;");
                self.line("ByteArrayOutputStream printedBytes = new ByteArrayOutputStream();");
                self.line("System.setOut(new PrintStream(printedBytes, true, StandardCharsets.UTF_8));");
                self.open("try {");
                self.line(code);
                self.depth -= 1;
                self.open("} finally {");
                self.line("System.setOut(savedOut);");
                self.close("}");
                let printed = r#"printedBytes.toString(StandardCharsets.UTF_8).replace(System.lineSeparator(), "\n")"#;
                self.line(&format!("assertEquals({expected}, {printed});"));
            }
        }
    }
}
