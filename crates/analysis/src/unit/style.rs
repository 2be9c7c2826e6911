//! How a test class is written, and a new test written in the same way.

use super::draft::Draft;
use crate::junit::{TestStep, identifier};
use partwise_java::{ClassId, Method, Program, Visibility, statements, tokens};

const LONGEST_NAME: usize = 60;

#[derive(Clone, Copy, Default, PartialEq)]
enum Library {
    #[default]
    Five,
    Four,
    AssertJ,
}

#[derive(Default)]
pub struct Style {
    is_four: bool,
    assertions: Library,
    /// The class of the assertions is named before each.
    is_qualified: bool,
    /// `@Test(expected = …)`.
    expects_in_annotation: bool,
    is_public: bool,
    /// Before a member. Four spaces if there is none.
    indentation: Option<String>,
    has_annotation_in_line: bool,
    has_brace_on_own_line: bool,
    names_start_with_test: bool,
    names_have_underscores: bool,
    /// The names that the class has.
    taken: Vec<String>,
}

/// What stands before `at` in its line, if that is blank.
fn indentation(text: &str, at: usize) -> Option<&str> {
    Some(&text[text[..at].rfind('\n')? + 1..at]).filter(|before| before.trim().is_empty())
}

impl Style {
    /// The program's spans are into `text`.
    pub fn of(program: &Program, class: ClassId, text: &str) -> Style {
        let imports: Vec<_> = program.files_of(class).iter().flat_map(|file| file.imports()).collect();
        let imports_from = |start: &str| imports.iter().any(|it| it.trim_start_matches("static ").starts_with(start));
        let (own, members) = (&text[program.class(class).span.range()], &program.class(class).methods);
        let all = tokens(own);
        let asserts = (1..all.len()).filter(|&at| all[at].text.starts_with("assert") && all[at].text != "assert");
        let asserts: Vec<_> = asserts.map(|at| (all[at].text, all[at - 1].text == ".")).collect();
        let fluent = asserts.iter().filter(|(name, _)| name.starts_with("assertThat")).count();
        let is_four = imports_from("org.junit.") && !imports_from("org.junit.jupiter.");
        let assertions = match imports_from("org.junit.jupiter.api.Assertions") {
            _ if imports_from("org.assertj.") && 2 * fluent >= asserts.len() => Library::AssertJ,
            false if is_four || imports_from("org.junit.Assert") => Library::Four,
            _ => Library::Five,
        };
        let is_test = |method: &&Method| method.annotations.iter().any(|it| it.name.ends_with("Test"));
        let tests: Vec<_> = members.iter().map(|&id| program.method(id)).filter(is_test).collect();
        let most = |has: &dyn Fn(&Method) -> bool| 2 * tests.iter().filter(|test| has(test)).count() > tests.len();
        let first_member = all.iter().skip_while(|token| token.text != "{").nth(1).filter(|token| token.text != "}");
        let first_member = first_member.and_then(|token| indentation(own, token.span.start as usize));
        let brace = |test: &Method| indentation(text, test.head?.body?.start as usize);
        Style {
            is_four,
            assertions,
            is_qualified: 2 * asserts.iter().filter(|(_, has_dot)| *has_dot).count() > asserts.len(),
            expects_in_annotation: is_four && all.windows(3).any(|it| [it[0].text, it[2].text] == ["Test", "expected"]),
            is_public: is_four || most(&|test| test.visibility == Visibility::Public),
            indentation: first_member.filter(|blank| !blank.is_empty()).map(Into::into),
            has_annotation_in_line: most(&|it| {
                !text[it.span.start as usize..it.name_span.start as usize].contains('\n')
            }),
            has_brace_on_own_line: most(&|test| brace(test).is_some()),
            names_start_with_test: most(&|test| test.name.starts_with("test")),
            names_have_underscores: most(&|test| test.name.contains('_')),
            taken: members.iter().map(|&id| program.method(id).name.clone()).collect(),
        }
    }

    fn name(&self, method: &str, title: &str) -> String {
        // The method's name alone could hide one that the class inherits or imports.
        let title = if identifier(title).is_empty() { "case" } else { title };
        let spelt = identifier(&format!("{} {method} {title}", if self.names_start_with_test { "test" } else { "" }));
        let mut name = String::new();
        for (first, rest) in spelt.split('_').filter(|word| !word.is_empty()).map(|word| word.split_at(1)) {
            let after_digit = name.ends_with(|sign: char| sign.is_ascii_digit()) && first.parse::<u8>().is_ok();
            name += &match name.len() {
                0 => first.to_lowercase() + rest,
                LONGEST_NAME.. => break,
                _ if self.names_have_underscores => format!("_{first}{rest}"),
                _ => format!("{}{}{rest}", if after_digit { "And" } else { "" }, first.to_uppercase()),
            };
        }
        // A name in other letters may leave a keyword, or a number.
        if !name.starts_with(char::is_alphabetic) || !name.contains(|sign: char| !sign.is_lowercase()) {
            name = if self.names_have_underscores {
                format!("test_{name}")
            } else {
                format!("test{}", capitalised(&name))
            };
        }
        let gap =
            if self.names_have_underscores || name.ends_with(|sign: char| sign.is_ascii_digit()) { "_" } else { "" };
        let mut names = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}{gap}{number}")));
        names.find(|name| !self.taken.contains(name)).unwrap_or_default()
    }

    /// The lines of the test as a member of the class, and the imports of JUnit or AssertJ that it needs.
    pub fn write(&self, program: &Program, draft: &Draft) -> (String, Vec<String>) {
        let mut imports = vec![if self.is_four { "org.junit.Test" } else { "org.junit.jupiter.api.Test" }.to_owned()];
        let (mut annotation, mut body) = ("@Test".to_owned(), Vec::new());
        for (index, step) in draft.steps.iter().enumerate() {
            let is_first_assertion = draft.steps[..index].iter().all(|it| matches!(it, TestStep::Statement(_)));
            let is_first_assertion = is_first_assertion && !matches!(step, TestStep::Statement(_));
            body.extend(draft.comment.iter().filter(|_| is_first_assertion).map(|comment| format!("// {comment}")));
            body.push(match step {
                TestStep::Throws { class, code } if self.expects_in_annotation => {
                    annotation = format!("@Test(expected = {class}.class)");
                    code.clone()
                }
                step => self.step(step, &mut imports),
            });
        }
        let asserts_nothing = draft.steps.iter().all(|step| matches!(step, TestStep::Statement(_)));
        body.extend(draft.comment.iter().filter(|_| asserts_nothing).map(|comment| format!("// {comment}")));

        let indentation = self.indentation.as_deref().unwrap_or("    ");
        let after = |is_in_line| if is_in_line { " ".to_owned() } else { format!("\n{indentation}") };
        let head = format!(
            "{indentation}{annotation}{}{}void {}(){}{}{{\n",
            after(self.has_annotation_in_line),
            if self.is_public { "public " } else { "" },
            self.name(&program.method(draft.method).name, &draft.title),
            if draft.may_throw { " throws Exception" } else { "" },
            after(!self.has_brace_on_own_line),
        );
        let body: String = body.iter().map(|line| format!("{indentation}{indentation}{line}\n")).collect();
        (format!("{head}{body}{indentation}}}\n"), imports)
    }

    fn step(&self, step: &TestStep, imports: &mut Vec<String>) -> String {
        // AssertJ's comparison of arrays within a distance does not run here.
        let (assertions, is_qualified) = match (step, self.assertions) {
            (TestStep::Alike { .. }, Library::AssertJ) if self.is_four => (Library::Four, false),
            (TestStep::Alike { .. }, Library::AssertJ) => (Library::Five, false),
            _ => (self.assertions, self.is_qualified),
        };
        let owner = match assertions {
            Library::Five => "org.junit.jupiter.api.Assertions",
            Library::Four => "org.junit.Assert",
            Library::AssertJ => "org.assertj.core.api.Assertions",
        };
        let mut call = |name: &str, arguments: &[&str]| {
            imports.push(if is_qualified { owner.into() } else { format!("static {owner}.{name}") });
            let class = owner.rsplit('.').next().filter(|_| is_qualified).map(|class| format!("{class}."));
            format!("{}{name}({})", class.unwrap_or_default(), arguments.join(", "))
        };
        let lambda = |code: &str| match statements(code.trim_end_matches(';')).as_deref() {
            Some([only]) if only.value_can_stand_alone => format!("() -> {}", code.trim_end_matches(';')),
            _ => format!("() -> {{ {code} }}"),
        };
        use TestStep::*;
        let code = match (step, self.assertions == Library::AssertJ) {
            (Statement(code), _) => return code.clone(),
            (True(actual), false) => call("assertTrue", &[actual]),
            (False(actual), false) => call("assertFalse", &[actual]),
            (Null(actual), false) => call("assertNull", &[actual]),
            (Equals { expected, actual }, false) => call("assertEquals", &[expected, actual]),
            (ArrayEquals { expected, actual }, false) => call("assertArrayEquals", &[expected, actual]),
            (Near { expected, actual, delta }, false) => call("assertEquals", &[expected, actual, delta]),
            (Throws { class, code }, false) => call("assertThrows", &[&format!("{class}.class"), &lambda(code)]),
            (True(actual), true) => call("assertThat", &[actual]) + ".isTrue()",
            (False(actual), true) => call("assertThat", &[actual]) + ".isFalse()",
            (Null(actual), true) => call("assertThat", &[actual]) + ".isNull()",
            (Equals { expected, actual } | ArrayEquals { expected, actual }, true) => {
                format!("{}.isEqualTo({expected})", call("assertThat", &[actual]))
            }
            (Near { expected, actual, delta }, true) => {
                format!("{}.isCloseTo({expected}, {})", call("assertThat", &[actual]), call("within", &[delta]))
            }
            (Throws { class, code }, true) => {
                format!("{}.isInstanceOf({class}.class)", call("assertThatThrownBy", &[&lambda(code)]))
            }
            (Alike { expected, actual, delta: Some(delta) }, _) => {
                call("assertArrayEquals", &[expected, actual, delta])
            }
            (Alike { .. } | Prints { .. }, _) => unreachable!("a draft's steps are plain"),
        };
        code + ";"
    }
}

fn capitalised(word: &str) -> String {
    word.char_indices().map(|(at, sign)| if at == 0 { sign.to_ascii_uppercase() } else { sign }).collect()
}
