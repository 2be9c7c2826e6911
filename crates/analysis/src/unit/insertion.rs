//! Puts a new test into the user's test classes, with the imports that it needs. Nothing else in the text changes.

use super::classes::TestClasses;
use super::draft::Draft;
use super::style::Style;
use partwise_formats::project::Project;
use partwise_java::{Class, ClassId, ClassKind, Origin, Program, tokens};
use partwise_message::{Diagnostic, Field, msg};
use std::collections::BTreeSet;

/// The classes that the code of a test names, and that a file of `package` has to import.
fn named_classes(program: &Program, code: &str, package: &str) -> Vec<String> {
    let all = tokens(code);
    let names = (0..all.len()).filter(|&at| all[at].is_word() && (at == 0 || all[at - 1].text != "."));
    let import = |name: &str| {
        let packages = program.source_classes(name).iter().map(|&class| &*program.class(class).package);
        let own = packages.min_by_key(|&own| own != package).or_else(|| program.jdk_package(name))?;
        let is_framework = own.starts_with("org.") && program.source_classes(name).is_empty();
        (![package, "", "java.lang"].contains(&own) && !is_framework).then(|| format!("{own}.{name}"))
    };
    names.filter_map(|at| import(all[at].text)).collect()
}

fn lines(imports: impl Iterator<Item = String>) -> String {
    let sorted: BTreeSet<_> = imports.map(|import| (!import.starts_with("static "), import)).collect();
    sorted.into_iter().map(|(_, import)| format!("import {import};\n")).collect()
}

/// A JUnit 5 class with just this test, in the package of what it tests.
pub fn class_of(program: &Program, draft: &Draft) -> String {
    let tested = program.class(program.outermost(program.method(draft.method).class));
    let (test, imports) = Style::default().write(program, draft);
    let imports = lines(imports.into_iter().chain(named_classes(program, &test, &tested.package)));
    let numbers = [String::new()].into_iter().chain((2..).map(|number| number.to_string()));
    let mut names = numbers.map(|number| format!("{}{number}Test", tested.name));
    let name = names.find(|name| program.source_classes(name).is_empty()).unwrap_or_default();
    let package = if tested.package.is_empty() { String::new() } else { format!("package {};\n\n", tested.package) };
    format!("{package}{imports}\nclass {name} {{\n{test}}}\n")
}

/// The test classes that could take a test of `tested`, the likeliest first.
fn homes(classes: &TestClasses, text: &str, tested: &Class) -> Vec<ClassId> {
    let program = &classes.program;
    let is_home = |&(id, class): &(ClassId, &Class)| {
        let is_own = class.origin == Origin::Source && class.span.start as usize >= classes.start;
        let imports_junit =
            || program.files_of(id).iter().flat_map(|file| file.imports()).any(|it| it.contains("junit"));
        (is_own && class.outer.is_none() && class.kind == ClassKind::Class && !class.is_abstract)
            && (classes.suite.is_test_code(id) || imports_junit())
    };
    let mut homes: Vec<_> = program.classes().filter(is_home).collect();
    homes.sort_by_cached_key(|(_, class)| {
        let own = tokens(&text[class.span.range()]);
        let has = |word: &str| own.iter().any(|token| token.text == word);
        let is_its_own = class.name.replace("Tests", "").replace("Test", "") == tested.name;
        (!is_its_own, !has("Test") && !class.name.contains("Test"), !has(&tested.name))
    });
    homes.into_iter().map(|(id, _)| id).take(3).collect()
}

/// The program's spans are into `text`. None if the class does not end in its brace.
fn inserted(program: &Program, text: &str, home: ClassId, draft: &Draft) -> Option<String> {
    let (class, [file]) = (program.class(home), program.files_of(home)) else { return None };
    let (test, imports) = Style::of(program, home, text).write(program, draft);
    let present: Vec<_> = file.imports().collect();
    let is_missing = |import: &String| {
        let (owner, name) = import.rsplit_once('.').unwrap_or_default();
        let covers = |own: &String| own.rsplit_once('.').is_some_and(|it| it.1 == name || it == (owner, "*"));
        !present.iter().any(covers)
    };
    let imports = lines(imports.into_iter().chain(named_classes(program, &test, &class.package)).filter(is_missing));
    let brace = (class.span.end as usize).checked_sub(1).filter(|&at| text.as_bytes().get(at) == Some(&b'}'))?;
    let members = text[..brace].trim_end();
    let (at, imports) = match file.header_end as usize {
        _ if imports.is_empty() => (0, imports),
        end if end > file.start as usize => {
            let rest = text[end..].split(['\r', '\n']).next().filter(|rest| rest.trim_start().starts_with("//"));
            let gap = if present.is_empty() { "\n\n" } else { "\n" };
            (end + rest.map_or(0, str::len), format!("{gap}{}", imports.trim_end()))
        }
        _ => {
            let start = file.start as usize;
            let mark = text[start..].find(|sign: char| !sign.is_whitespace()).map_or(start, |at| start + at);
            let line =
                text[mark..].split_inclusive('\n').next().filter(|it| partwise_message::marked_name(it).is_some());
            (mark + line.map_or(0, str::len), imports + "\n")
        }
    };
    let gap = if members.ends_with('{') { "\n" } else { "\n\n" };
    let native = |new: String| if text.contains("\r\n") { new.replace('\n', "\r\n") } else { new };
    let before = members.get(..at).zip(members.get(at..))?;
    Some([before.0, &native(imports), before.1, &native(format!("{gap}{test}")), &text[brace..]].concat())
}

/// The text of the tests with one more: in the class that fits it best, or else in a new one. `source` was compiled from
/// a text of this `length`.
pub fn added(source: &Program, length: usize, junit: &str, draft: &Draft) -> Result<String, Option<Diagnostic>> {
    let classes = TestClasses::compile(source, length, junit);
    let depth = |brace| tokens(junit).iter().filter(|token| token.text == brace).count();
    if depth("{") != depth("}") {
        return Err(Some(Diagnostic::error(msg!("unit.mend-first")).in_field(Field::Junit)));
    }
    let (program, text) = (&classes.program, " ".repeat(classes.start) + junit);
    let tested = program.class(program.outermost(program.method(draft.method).class));
    let in_homes = homes(&classes, &text, tested).into_iter().filter_map(|home| inserted(program, &text, home, draft));
    let project = |junit| Project { source: String::new(), junit };
    let in_new = std::iter::once_with(|| project(junit.into()).with(&project(class_of(program, draft))).junit);
    let mut texts = in_homes.map(|text| text[classes.start..].to_owned()).chain(in_new);
    texts.find(|text| TestClasses::compile(source, length, text).faults() <= classes.faults()).ok_or(None)
}
