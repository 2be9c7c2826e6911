//! The library, which is Java text that is compiled once.
//!
//! In it, members are public unless marked otherwise. What is `private`, or named with a `$`, is open to the whole
//! library and invisible to everyone else. The lines between `//each int long` and `//end` are repeated for each type
//! named, with `#t` standing for the type and `#W` for its wrapper; an item `a:b` gives both itself. `#T` is `#t` with
//! a capital.

use crate::check::Compiler;
use crate::{ClassId, Origin, Primitive, Program};
use std::sync::LazyLock;

/// The texts of the files in a folder of the library. TEMPORARY: read from disk, so that an edit needs no build.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn files(folder: &str, extension: &str) -> Vec<String> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("library").join(folder);
    let mut paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == extension));
    paths.sort_by_key(|path| (!path.ends_with("lang.java"), path.clone()));
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

#[cfg(target_arch = "wasm32")]
pub(crate) fn files(folder: &str, extension: &str) -> Vec<String> {
    let all: &[(&str, &str)] = &include!("/tmp/library_files.rs");
    let is_wanted = |name: &str| name.rsplit_once('/').is_some_and(|it| it.0 == folder) && name.ends_with(extension);
    all.iter().filter(|it| is_wanted(it.0)).map(|it| it.1.to_owned()).collect()
}

fn text(folder: &str) -> String {
    files(folder, "java").iter().map(|file| expand(&in_all_forms(file))).collect()
}

pub fn program() -> &'static Program {
    static LIBRARY: LazyLock<Program> = LazyLock::new(|| {
        let mut program = Program::default();
        Compiler::new(&mut program, Origin::Library).compile(&text("."));
        program
    });
    &LIBRARY
}

/// The library, with the test frameworks on top if the source may use them.
pub fn for_source(source: &str) -> &'static Program {
    const SIGNS: [&str; 7] =
        ["junit", "org.assertj", "org.hamcrest", "org.opentest4j", "@Test", "@ParameterizedTest", "@RepeatedTest"];
    static FRAMEWORKS: LazyLock<Program> = LazyLock::new(|| with_frameworks(program()));
    if SIGNS.iter().any(|sign| source.contains(sign)) { &FRAMEWORKS } else { program() }
}

pub fn with_frameworks(program: &Program) -> Program {
    let mut program = program.clone();
    if program.names.frameworks.is_empty() {
        Compiler::new(&mut program, Origin::Library).compile(&text("junit"));
    }
    program
}

/// The lines between `//forms a|b` and `//done` are repeated for each text named, with `#f` standing for it.
fn in_all_forms(file: &str) -> String {
    let mut pieces = file.split("//forms ");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (template, rest) = piece.split_once("//done").expect("each template ends");
        let (forms, template) = template.split_once('\n').expect("each template has lines");
        text.extend(forms.split('|').map(|form| template.replace("#f", form)).chain([rest.to_owned()]));
    }
    text
}

fn expand(file: &str) -> String {
    let mut pieces = file.split("//each ");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (template, rest) = piece.split_once("//end").expect("each template ends");
        let (list, template) = template.split_at(template.rfind("\n//  ").unwrap_or(0));
        let (last_line, template) = template.split_at(template[1..].find('\n').expect("each template has lines") + 1);
        for item in [list, last_line].concat().split_whitespace().filter(|&item| item != "//") {
            let wrapper = Primitive::ALL.iter().position(|p| p.keyword() == item).map_or("", |p| ClassId::KNOWN[p]);
            let (first, second) = item.split_once(':').unwrap_or((item, wrapper));
            let capitalised = first[..1].to_uppercase() + &first[1..];
            text += &template.replace("#t", first).replace("#T", &capitalised).replace("#W", second);
        }
        text += rest;
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn compiles_without_problems() {
        has_no_problems(super::program(), super::text("."));
    }

    #[test]
    fn the_frameworks_compile() {
        has_no_problems(super::for_source("@Test"), super::text("junit"));
    }

    fn has_no_problems(program: &crate::Program, text: String) {
        let describe = |problem: &partwise_message::Diagnostic| {
            let (line, _) = problem.place.span.unwrap_or_default().line_column(&text);
            format!("{problem} in: {}", text.lines().nth(line - 1).unwrap_or_default().trim())
        };
        let problems: Vec<_> = program.diagnostics().iter().map(describe).collect();
        assert!(problems.is_empty(), "{}", problems.join("\n"));
    }
}
