//! Turns the source into one that javac accepts and that a test in another class can call.

use super::opening::opened;
use crate::tokens::{Token, replaced, tokens};
use partwise_java::{Class, Datum, Origin, Program, Type, is_mistake};
use partwise_message::{Diagnostic, Span};

type Edit = (Span, String);

/// One repair can show the next mistake, and only so many are followed.
const MOST_ROUNDS: usize = 24;

/// The mended text, and what it compiles to. `used` are the sorted words of the tests, which are in `package`.
pub fn mended(program: &Program, source: &str, package: &str, used: &[&str]) -> (String, Program) {
    let (mut text, mut compiled) = (source.to_owned(), program.clone());
    let mut edits = [opened(program, source, package, used), packaged(program, source, package, used)].concat();
    for _ in 0..MOST_ROUNDS {
        edits.extend(compiled.leniencies().iter().filter_map(|leniency| leniency.edit.clone()));
        if edits.is_empty() {
            edits = repairs(&compiled, &text, used);
        }
        if edits.is_empty() {
            break;
        }
        edits.sort_by_key(|edit| edit.0);
        edits.dedup_by(|next, kept| next.0 == kept.0 || next.0.start < kept.0.end);
        text = replaced(&text, std::mem::take(&mut edits));
        compiled = Program::compile(&text);
    }
    (text, compiled)
}

fn own_classes(program: &Program) -> impl Iterator<Item = &Class> {
    program.classes().map(|(_, class)| class).filter(|class| class.origin == Origin::Source)
}

fn at(offset: u32) -> Span {
    Span { start: offset, end: offset }
}

fn holds(outer: Span, inner: Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// A package cannot name the classes of the unnamed one, so where it does they join it.
fn packaged(program: &Program, source: &str, package: &str, used: &[&str]) -> Vec<Edit> {
    let is_unpackaged = |word: &str| {
        let classes = program.source_classes(word);
        !classes.is_empty() && classes.iter().all(|&class| program.class(class).package.is_empty())
    };
    let names_one = |class: &&Class| tokens(&source[class.span.range()]).iter().any(|token| is_unpackaged(token.text));
    let user = own_classes(program).filter(|class| !class.package.is_empty() && class.outer.is_none()).find(names_one);
    let home = match user {
        _ if !package.is_empty() && used.iter().any(|word| is_unpackaged(word)) => package,
        Some(user) => &user.package,
        None => return Vec::new(),
    };
    let files = program.files().iter().filter(|file| file.package.is_empty());
    files.map(|file| (at(file.start), format!("\npackage {home};\n\n"))).collect()
}

/// No test reaches a member with a mistake, so it can give way. Its text stays as a comment.
fn repairs(program: &Program, text: &str, used: &[&str]) -> Vec<Edit> {
    let (all, mistakes) = (tokens(text), program.diagnostics());
    let mistakes = mistakes.iter().filter(|it| is_mistake(it)).filter_map(|it| Some((it, it.place.span?)));
    let small = |(problem, span): (&Diagnostic, Span)| match &*problem.message.code {
        _ if let Some(edit) = stubbed(program, text, &all, problem, span) => Some(edit),
        "java.extra-brace" => Some((span, String::new())),
        "java.missing-semicolon" => Some((at(span.end), ";".to_owned())),
        "java.open-brace" => {
            let class = own_classes(program).find(|class| class.problems.contains(problem))?;
            Some((at(class.span.end), "\n}".to_owned()))
        }
        _ => None,
    };
    let edits: Vec<_> = mistakes.clone().filter_map(small).collect();
    if !edits.is_empty() {
        return edits;
    }
    let removed = |(problem, span): (&Diagnostic, Span)| {
        let member = member_at(program, &all, span)?;
        let is_tested = |class: &Class| class.span == member && used.binary_search(&&*class.name).is_ok();
        let comment = commented(&format!("{}\n{}", problem.message, &text[member.range()]));
        (!own_classes(program).any(is_tested)).then_some((member, comment))
    };
    mistakes.filter_map(removed).collect()
}

fn commented(text: &str) -> String {
    text.lines().map(|line| format!("// {line}\n")).collect()
}

/// Makes the method throw in whose body the mistake is.
fn stubbed(program: &Program, text: &str, all: &[Token], problem: &Diagnostic, span: Span) -> Option<Edit> {
    let written = program.methods().map(|(_, method)| method).filter(|method| method.origin == Origin::Source);
    let method = written.filter(|method| holds(method.span, span)).max_by_key(|method| method.span.start)?;
    let brace = all.iter().find(|token| token.text == "{" && token.span.start >= method.name_span.end)?;
    let body = Span { start: brace.span.start, end: method.span.end };
    let reason = Datum::string(&problem.message.to_string()).to_java(program, &Type::STRING)?;
    let thrown = format!("throw new {}({reason});", program.jdk_name("UnsupportedOperationException"));
    holds(body, span).then(|| (body, format!("{{\n{}    {thrown}\n}}", commented(&text[body.range()]))))
}

/// The innermost field, method or class around a place.
fn member_at(program: &Program, all: &[Token], span: Span) -> Option<Span> {
    let after = |offset: u32| all.partition_point(|token| token.span.start < offset);
    let body = |class: &Class| {
        let brace = (after(class.span.start)..after(span.start)).find(|&index| all[index].text == "{")?;
        holds(class.span, span).then_some(brace + 1)
    };
    let (mut first, mut depth) = (own_classes(program).filter_map(body).max().unwrap_or(0), 0);
    for (index, token) in all.iter().enumerate().skip(first) {
        depth += i32::from(token.text == "{") - i32::from(token.text == "}");
        let ends = depth == 0 && matches!(token.text, ";" | "}");
        if ends && token.span.end >= span.end {
            return Some(all[first].span.to(token.span));
        } else if depth < 0 {
            return (index > first).then(|| all[first].span.to(all[index - 1].span));
        } else if ends {
            first = index + 1;
        }
    }
    Some(all.get(first)?.span.to(all.last()?.span))
}
