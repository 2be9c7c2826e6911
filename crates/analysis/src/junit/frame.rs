//! What stands around the tests: the package, imports, the class and its helpers.

use super::access::with_class_names;
use super::edits::replaced;
use super::limits::ascii;
use super::{Export, File, source};
use partwise_java::{ClassId, Program, tokens};
use std::collections::BTreeSet;

/// The classes of JUnit 5 that the tests name, each with its counterpart in JUnit 4 if that is used.
const JUNIT: &[(&str, &str)] = &[
    ("org.junit.jupiter.api.AfterAll", "org.junit.AfterClass"),
    ("org.junit.jupiter.api.BeforeAll", "org.junit.BeforeClass"),
    ("org.junit.jupiter.api.Disabled", "org.junit.Ignore"),
    ("org.junit.jupiter.api.DisplayName", ""),
    ("org.junit.jupiter.api.Test", "org.junit.Test"),
    ("org.junit.jupiter.params.ParameterizedTest", ""),
    ("org.junit.jupiter.params.provider.Arguments", ""),
    ("org.junit.jupiter.params.provider.MethodSource", ""),
];

/// The methods that the class gets if its tests call them.
const HELPERS: &[(&str, &str)] = &[
    ("assertAlike", include_str!("helpers/assertAlike.java")),
    ("fieldsOf", include_str!("helpers/fieldsOf.java")),
    ("joined", include_str!("helpers/joined.java")),
    ("ranAfresh", include_str!("helpers/ranAfresh.java")),
    ("withNewlines", include_str!("helpers/withNewlines.java")),
];

/// Code that names none of these does the same in every locale.
const LOCALE_WORDS: [&str; 7] =
    ["ofPattern", "format", "formatted", "printf", "DecimalFormat", "toLowerCase", "toUpperCase"];

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub program: &'a Program,
    pub is_four: bool,
}

fn simple(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

impl Frame<'_> {
    /// Code that names only classes of the JDK and of JUnit 5, as this JUnit has them and past the source's classes.
    pub fn own(self, code: &str) -> String {
        let all = tokens(code);
        let is_class = |&index: &usize| all[index].is_word() && (index == 0 || all[index - 1].text != ".");
        let spelt = |word: &str| match JUNIT.iter().find(|names| simple(names.0) == word) {
            Some(&(five, four)) => {
                let name = if self.is_four { four } else { five };
                if self.program.source_classes(simple(name)).is_empty() { simple(name) } else { name }.to_owned()
            }
            None if word.len() > 1 && word.starts_with(char::is_uppercase) => self.program.jdk_name(word),
            None => word.to_owned(),
        };
        replaced(code, (0..all.len()).filter(is_class).map(|index| (all[index].span, spelt(all[index].text))).collect())
    }

    /// `tests` are the methods of a test class for `class`.
    pub fn around(self, tests: &str, source: &str, class: ClassId) -> Export {
        let tests = &with_class_names(self.program, source, &self.program.class(class).package, tests);
        let words: BTreeSet<_> = tokens(tests).iter().filter(|token| token.is_word()).map(|token| token.text).collect();
        let prepared = source::prepare(self.program, source, class, &Vec::from_iter(words.iter().copied()));
        let (program, package) = (&prepared.program, &prepared.package);
        let mut names = std::iter::successors(Some(format!("{}Test", self.program.class(class).name)), |name| {
            Some(format!("{name}s"))
        });
        let name = names.find(|name| program.source_classes(name).is_empty()).unwrap_or_default();

        let source_words: BTreeSet<_> = tokens(source).iter().map(|token| token.text).collect();
        let mut members = Vec::new();
        if source_words.contains("assert") {
            members.push(indented(&format!(
                "static {{\n    {name}.class.getClassLoader().setDefaultAssertionStatus(true);\n}}"
            )));
        }
        if LOCALE_WORDS.iter().any(|word| source_words.contains(word) || words.contains(word)) {
            members.push(indented(&self.own(include_str!("helpers/locale.java"))));
        }
        members.push(tests.trim_start_matches('\n').to_owned());
        let packages: BTreeSet<_> = program.files().iter().map(|file| format!("\"{}\"", file.package)).collect();
        for (_, code) in HELPERS.iter().filter(|helper| words.contains(helper.0)) {
            members.push(indented(&self.own(code).replace("PACKAGES", &Vec::from_iter(packages.clone()).join(", "))));
        }
        let body = members.join("\n");

        let mut text = if package.is_empty() { String::new() } else { format!("package {package};\n\n") };
        let assertions = if self.is_four { "org.junit.Assert" } else { "org.junit.jupiter.api.Assertions" };
        text += &format!("import static {assertions}.*;\n\nimport java.util.*;\n");
        text.extend(self.imports(&prepared, &body).iter().map(|import| format!("import {import};\n")));
        text += &format!("\n{}class {name} {{\n{body}}}\n", if self.is_four { "public " } else { "" });
        Export { test: File { name: format!("{name}.java"), text: ascii(&text) }, sources: prepared.files }
    }

    fn imports(self, source::Source { program, package, .. }: &source::Source, body: &str) -> BTreeSet<String> {
        let words = source::first_words(body);
        let mut imports = BTreeSet::new();
        for word in &words {
            let junit = JUNIT.iter().map(|&(five, four)| if self.is_four { four } else { five });
            imports.extend(match program.source_classes(word) {
                [] => junit.into_iter().find(|name| simple(name) == *word).map(str::to_owned).or_else(|| {
                    let home = program.jdk_package(word).filter(|home| !matches!(*home, "java.lang" | "java.util"))?;
                    Some(format!("{home}.{word}"))
                }),
                &[class] => {
                    Some(program.class(class)).filter(|it| it.package != *package).map(|it| it.binary_name.clone())
                }
                _ => None,
            });
        }
        // A typed test sees the source's static imports.
        let is_needed = |import: &String| {
            let is_of_jdk = import.starts_with("static java.");
            is_of_jdk && (import.ends_with('*') || words.contains(simple(import)))
        };
        imports.extend(program.files().iter().flat_map(|file| file.imports()).filter(is_needed));
        imports
    }
}

fn indented(code: &str) -> String {
    code.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect()
}
