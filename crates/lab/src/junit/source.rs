//! The source as a file that javac accepts and a test can call. A source that already is one stays as it is.

use super::File;
use crate::tokens::{Token, replaced, tokens};
use partwise_java::{Class, ClassId, Origin, Program, Visibility};
use partwise_message::Span;
use std::collections::BTreeSet;

pub struct Source {
    pub file: File,
    /// As `package a.b;`
    pub package: Option<String>,
}

/// `used` are the words of the tests. A private member that they name loses its `private`.
pub fn prepare(program: &Program, source: &str, class: ClassId, used: &[&str]) -> Source {
    let all = tokens(source);
    let mut header = 0;
    let (mut package, mut imports) = (None, Vec::new());
    while let Some(first) = all.get(header).filter(|token| matches!(token.text, "package" | "import")) {
        let length = all[header..].iter().position(|token| token.text == ";").map_or(all.len() - header, |end| end + 1);
        let line = &source[first.span.to(all[header + length - 1].span).range()];
        if first.text == "package" {
            package = Some(line.to_owned())
        } else {
            imports.push(line)
        }
        header += length;
    }
    let header_end = header.checked_sub(1).map_or(0, |last| all[last].span.end as usize);
    let mut head = source[..header_end].to_owned();
    let lacking = lacking_imports(program, all[header..].iter().map(|token| token.text), &imports).join("\n");
    if !lacking.is_empty() {
        head = if head.is_empty() { format!("{lacking}\n\n") } else { format!("{head}\n{lacking}") };
    }

    let own = || program.classes().map(|(_, class)| class).filter(|class| class.origin == Origin::Source);
    let (bare, written): (Vec<&Class>, _) =
        own().filter(|class| class.outer.is_none() && !class.is_local).partition(|class| class.is_bare());
    let mut edits = opened(&all, used);
    // Only one class of a file may be public, and the file is named after it.
    let top = std::iter::successors(Some(program.class(class)), |class| class.outer.map(|outer| program.class(outer)));
    let top = top.last().unwrap_or(program.class(class));
    let is_public = |class: &&Class| class.visibility == Visibility::Public;
    let named = Some(top).filter(is_public).or(written.iter().copied().find(is_public)).unwrap_or(top);
    for other in &written {
        let modifiers = all.iter().filter(|token| token.span.start >= other.span.start).take_while(|t| t.text != "{");
        let unwanted = |word| matches!(word, "static" | "private") || word == "public" && other.name != named.name;
        edits.extend(modifiers.filter(|token| unwanted(token.text)).map(|token| removal(source, token)));
    }
    if !bare.is_empty() {
        edits.extend(made_static(&all[header..], &written));
    }
    edits.sort();
    edits.dedup_by_key(|edit| (edit.0.start, edit.1.is_empty()));

    let part = |start: usize, end: usize| {
        let inside = edits.iter().filter(|edit| (start..end).contains(&(edit.0.start as usize)));
        let shifted =
            inside.map(|(span, new)| ((span.range().start - start..span.range().end - start).into(), new.clone()));
        replaced(&source[start..end], shifted.collect())
    };
    let body = if bare.is_empty() {
        part(header_end, source.len())
    } else {
        let (mut members, mut classes, mut from) = (String::new(), String::new(), header_end);
        for Span { start, end } in written.iter().map(|class| class.span) {
            members += &part(from, start as usize);
            classes += &format!("\n{}\n", part(start as usize, end as usize));
            from = end as usize;
        }
        members += &part(from, source.len());
        let lines = members.trim_matches('\n').lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n");
        let gap = if header_end > 0 { "\n\n" } else { "" };
        format!("{gap}class {} {{\n{}}}\n{classes}", Class::BARE, lines.collect::<String>())
    };
    Source { file: File { name: format!("{}.java", named.name), text: head + &body }, package }
}

/// The lines that import those of `words` that are classes of the library, and neither declared nor in `imports`.
pub fn lacking_imports<'w>(program: &Program, words: impl Iterator<Item = &'w str>, imports: &[&str]) -> Vec<String> {
    let line = |word: &str| {
        let class = program.library_class(word).filter(|_| program.find_class(word).is_none())?;
        let name = &program.class(class).binary_name;
        let package = name.strip_suffix(word)?.strip_suffix('.').filter(|&package| package != "java.lang")?;
        let is_there = |line: &&str| line.contains(&format!("{package}.*")) || line.contains(&format!(".{word};"));
        let line = if package == "java.util" { "import java.util.*;".into() } else { format!("import {name};") };
        (!imports.iter().any(is_there)).then_some(line)
    };
    let lines: BTreeSet<_> = words.filter(|word| word.starts_with(char::is_uppercase)).filter_map(line).collect();
    lines.into_iter().collect()
}

fn removal(source: &str, token: &Token) -> (Span, String) {
    let blank = u32::from(source[token.span.end as usize..].starts_with(' '));
    (Span { start: token.span.start, end: token.span.end + blank }, String::new())
}

/// Adds `static` to each member outside the `classes` that lacks it, as that is how such members are run.
fn made_static(all: &[Token], classes: &[&Class]) -> Vec<(Span, String)> {
    let is_bare = |token: &Token| !classes.iter().any(|class| class.span.range().contains(&token.span.range().start));
    let members = all.split_inclusive(|token| token.depth == 0 && matches!(token.text, ";" | "}"));
    let lacking = members.filter(|member| {
        let mut head = member.iter().take_while(|token| !matches!(token.text, "=" | "{"));
        is_bare(&member[0]) && !matches!(member[0].text, ";" | ",") && head.all(|token| token.text != "static")
    });
    let places = lacking
        .filter_map(|member| member.iter().find(|token| !matches!(token.text, "public" | "protected" | "private")));
    places.map(|token| (Span { start: token.span.start, end: token.span.start }, "static ".into())).collect()
}

/// Removes each `private` whose member is one of `used`.
fn opened(all: &[Token], used: &[&str]) -> Vec<(Span, String)> {
    let mut edits = Vec::new();
    for (index, token) in all.iter().enumerate().filter(|(_, token)| token.text == "private") {
        let head = all[index..].windows(2).take_while(|pair| !matches!(pair[0].text, "(" | "{" | "=" | ";"));
        let is_name = |pair: &&[Token]| {
            matches!(pair[1].text, "(" | "=" | ";") || matches!(pair[0].text, "class" | "enum" | "record" | "interface")
        };
        let name = head.clone().find(is_name).map(|pair| if pair[1].is_word() { pair[1] } else { pair[0] });
        if name.is_some_and(|name| used.binary_search(&name.text).is_ok()) {
            edits.push((Span { start: token.span.start, end: all[index + 1].span.start }, String::new()));
        }
    }
    edits
}
