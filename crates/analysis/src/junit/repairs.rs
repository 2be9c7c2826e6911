//! Turns the source into one that javac accepts and that a test in another class can call.

use super::access::opened;
use super::edits::{Edit, at, replaced};
use partwise_java::{Class, Datum, Origin, Program, SyntaxIndex, Type, is_mistake, tokens};
use partwise_message::{Diagnostic, Span};

/// One repair can show the next mistake, and only so many are followed.
const MOST_ROUNDS: usize = 24;

/// The repaired text, and what it compiles to. `used` are the sorted words of the tests, which are in `package`.
pub fn repaired(program: &Program, source: &str, package: &str, used: &[&str]) -> (String, Program) {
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

fn holds(outer: Span, inner: Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// Code in a package cannot use classes that have none. Where it does, they are moved into that package.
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

/// No test reaches a member with a mistake, so it can be taken out. Its text stays as a comment.
fn repairs(program: &Program, text: &str, used: &[&str]) -> Vec<Edit> {
    let mistakes = program.diagnostics();
    let mistakes = mistakes.iter().filter(|it| is_mistake(it)).filter_map(|it| Some((it, it.place.span?)));
    let small = |(problem, span): (&Diagnostic, Span)| match &*problem.message.code {
        _ if let Some(edit) = stubbed(program, text, problem, span) => Some(edit),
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
    let members = SyntaxIndex::of_source(text).members;
    let removed = |(problem, span): (&Diagnostic, Span)| {
        let member = members.iter().find(|member| member.fault == Some(span) || holds(member.span, span))?.span;
        let is_tested = |class: &Class| class.span == member && used.binary_search(&&*class.name).is_ok();
        let comment = commented(&format!("{}\n{}", problem.message, &text[member.range()]));
        (!own_classes(program).any(is_tested)).then_some((member, comment))
    };
    mistakes.filter_map(removed).collect()
}

fn commented(text: &str) -> String {
    text.lines().map(|line| format!("// {line}\n")).collect()
}

/// If the mistake is in a method's body, replaces that body by one that throws.
fn stubbed(program: &Program, text: &str, problem: &Diagnostic, span: Span) -> Option<Edit> {
    let written = program.methods().map(|(_, method)| method).filter(|method| method.origin == Origin::Source);
    let method = written.filter(|method| holds(method.span, span)).max_by_key(|method| method.span.start)?;
    let body = method.head?.body?;
    let reason = Datum::string(&problem.message.to_string()).to_java(program, &Type::STRING)?;
    let thrown = format!("throw new {}({reason});", program.jdk_name("UnsupportedOperationException"));
    holds(body, span).then(|| (body, format!("{{\n{}    {thrown}\n}}", commented(&text[body.range()]))))
}
