//! Writes the test class.

use super::frame::Frame;
use super::limits::in_parts;
use super::steps::string_literal;
use super::{Case, Export, Row, Style, TestStep};

use partwise_java::{ClassId, Origin, Program, Token, tokens};
use partwise_solver::statics::has_static_state;

const TIMEOUT_SECONDS: u32 = 5;
/// A Java method is at most 64 kB of code, so a longer table is split.
const MOST_ROWS: usize = 200;
const LONGEST_TABLE: usize = 12_000;
const LONGEST_NAME: usize = 80;

struct Writer<'a> {
    program: &'a Program,
    frame: Frame<'a>,
    /// The code asks the platform how a line ends.
    has_line_separators: bool,
    /// Each test loads the classes anew. It is then no row of a table, whose values would be of the classes before.
    starts_afresh: bool,
    text: String,
    depth: usize,
}

/// A test class for `class`. Its cases are numbered from 1 in their names.
pub fn write(program: &Program, source: &str, class: ClassId, cases: &[Case], style: Style) -> Export {
    let frame = Frame { program, is_four: style == Style::Four };
    let mut texts = program.methods().filter(|it| it.1.origin == Origin::Snippet).map(|it| &*it.1.text).chain([source]);
    let has_line_separators = texts.any(|text| text.contains("%n") || text.contains("lineSeparator"));
    let starts_afresh = has_static_state(program);
    let mut writer = Writer { program, frame, has_line_separators, starts_afresh, text: String::new(), depth: 1 };
    let mut tables: Vec<Vec<(usize, &Case, &Row)>> = Vec::new();
    for (number, case) in (1..).zip(cases) {
        let plain = style != Style::Parameterized || writer.starts_afresh || case.timeout || case.disabled.is_some();
        let Some(row) = case.row.as_ref().filter(|_| !plain) else {
            writer.case(number, case, cases.len().to_string().len());
            continue;
        };
        let alike = |other: &Row| (&other.parameters, &other.steps) == (&row.parameters, &row.steps);
        let has_room = |table: &[(_, _, &Row)]| {
            let values = table.iter().flat_map(|each| &each.2.values).chain(&row.values);
            table.len() < MOST_ROWS && values.map(String::len).sum::<usize>() < LONGEST_TABLE
        };
        match tables.iter_mut().rfind(|table| alike(table[0].2)).filter(|table| has_room(table)) {
            Some(table) => table.push((number, case, row)),
            None => tables.push(vec![(number, case, row)]),
        }
    }
    for (index, table) in tables.iter().enumerate() {
        let earlier = tables[..index].iter().filter(|other| other[0].2.method == table[0].2.method).count();
        let suffix = if earlier == 0 { String::new() } else { (earlier + 1).to_string() };
        writer.table(&format!("{}{suffix}", table[0].2.method), table);
    }
    frame.around(&writer.text, source, class)
}

/// Letters and digits of `name`, with words for the signs that tell blocks apart.
pub fn identifier(name: &str) -> String {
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
    fn line(&mut self, code: &str) {
        let code = in_parts(self.program, code);
        // The lines of a text block are its contents.
        let lines = if code.contains("\"\"\"") { vec![&*code] } else { code.lines().collect() };
        for line in lines {
            self.text.extend([&"    ".repeat(if line.is_empty() { 0 } else { self.depth }), line, "\n"]);
        }
    }

    /// A line that names no class of the source.
    fn own_line(&mut self, code: &str) {
        self.line(&self.frame.own(code));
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
        let four = self.frame.is_four;
        self.text.push('\n');
        self.comment(&case.comment);
        self.own_line(&if four && case.timeout {
            format!("@Test(timeout = {TIMEOUT_SECONDS}000)")
        } else {
            "@Test".into()
        });
        if !four {
            self.own_line(&format!("@DisplayName({})", self.title(number, case)));
        }
        if let Some(reason) = &case.disabled {
            self.own_line(&format!("@Disabled({})", string_literal(self.program, reason)));
        }
        let (visibility, name) = (if four { "public " } else { "" }, identifier(&case.name));
        self.open(&self.frame.own(&format!("{visibility}void test{number:0digits$}{name}() throws Throwable {{")));
        if self.starts_afresh {
            self.line("if (ranAfresh()) return;");
        }
        let wrapped = case.timeout && !four;
        if wrapped {
            let limit = self.frame.own(&format!("Duration.ofSeconds({TIMEOUT_SECONDS})"));
            self.open(&format!("assertTimeoutPreemptively({limit}, () -> {{"));
        }
        case.steps.iter().for_each(|step| self.step(step, &[]));
        if wrapped {
            self.close("});");
        }
        self.close("}");
    }

    fn table(&mut self, name: &str, rows: &[(usize, &Case, &Row)]) {
        self.text.push('\n');
        let [stream, arguments, text, thrown] =
            ["Stream", "Arguments", "String", "Throwable"].map(|it| self.frame.own(it));
        self.open(&format!("static {stream}<{arguments}> {name}() {{"));
        self.open(&format!("return {stream}.of("));
        for (index, &(number, case, row)) in rows.iter().enumerate() {
            self.comment(&case.comment);
            let values = [&[self.title(number, case)], &row.values[..]].concat().join(", ");
            self.line(&format!("{arguments}.of({values}){}", if index + 1 < rows.len() { "," } else { "" }));
        }
        self.close(");");
        self.close("}");
        self.text.push('\n');
        self.own_line("@ParameterizedTest(name = \"{0}\")\n@MethodSource");
        let row = rows[0].2;
        self.open(&format!("void {name}({text} testName, {}) throws {thrown} {{", row.parameters.join(", ")));
        let at = row.parameters.iter().position(|parameter| parameter.ends_with(" expected"));
        let expected: Vec<_> = rows.iter().filter_map(|each| Some(&*each.2.values[at?])).collect();
        row.steps.iter().for_each(|step| self.step(step, &expected));
        self.close("}");
    }

    /// The arguments of an assertion. Lines end in `\n` here, so where the code asks the platform they are made to.
    fn compared(&self, expected: &str, actual: &str, values: &[&str]) -> String {
        let has = |escape: &str| {
            let is_text = |token: &Token| token.text.starts_with('"') && token.text.contains(escape);
            self.has_line_separators && values.iter().chain([&expected]).any(|value| tokens(value).iter().any(is_text))
        };
        let plain = |code: &str, escape| if has(escape) { format!("withNewlines({code})") } else { code.to_owned() };
        format!("{}, {}", plain(expected, "\\r\\n"), plain(actual, "\\n"))
    }

    /// In a table, `values` are those that the parameter `expected` takes.
    fn step(&mut self, step: &TestStep, values: &[&str]) {
        match step {
            TestStep::Statement(code) => self.line(code),
            TestStep::True(code) => self.line(&format!("assertTrue({code});")),
            TestStep::False(code) => self.line(&format!("assertFalse({code});")),
            TestStep::Null(code) => self.line(&format!("assertNull({code});")),
            TestStep::Equals { expected, actual } => {
                self.line(&format!("assertEquals({});", self.compared(expected, actual, values)))
            }
            TestStep::ArrayEquals { expected, actual } => {
                self.line(&format!("assertArrayEquals({});", self.compared(expected, actual, values)))
            }
            TestStep::Near { expected, actual, delta } => {
                self.line(&format!("assertEquals({expected}, {actual}, {delta});"))
            }
            TestStep::Alike { expected, actual, delta } => {
                let delta = delta.as_ref().map(|delta| format!(", {delta}")).unwrap_or_default();
                self.line(&format!("assertAlike({}{delta});", self.compared(expected, actual, values)));
            }
            TestStep::Throws { class, code } => {
                self.open(&format!("assertThrows({class}.class, () -> {{"));
                self.line(code);
                self.close("});");
            }
            TestStep::Prints { expected, code } => {
                self.own_line("PrintStream savedOut = System.out;");
                self.own_line("ByteArrayOutputStream printedBytes = new ByteArrayOutputStream();");
                self.own_line("System.setOut(new PrintStream(printedBytes, true, StandardCharsets.UTF_8));");
                self.open("try {");
                self.line(code);
                self.depth -= 1;
                self.open("} finally {");
                self.own_line("System.setOut(savedOut);");
                self.close("}");
                let has_returns = expected.contains("\\r\\n");
                let end = if has_returns { "System.lineSeparator()" } else { r#""\r\n""# };
                let plain = self.frame.own(&format!(r#".replace({end}, "\n")"#));
                let printed = self.frame.own("printedBytes.toString(StandardCharsets.UTF_8)");
                let expected = [&**expected, if has_returns { &*plain } else { "" }].concat();
                self.line(&format!("assertEquals({expected}, {printed}{plain});"));
            }
        }
    }
}
