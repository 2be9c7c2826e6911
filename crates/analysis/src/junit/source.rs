//! The repaired source as files. A source that javac accepts in any encoding stays as it is.

use super::File;
use super::edits::{Edit, at, replaced_within};
use super::limits::ascii;
use super::repairs::repaired;
use partwise_java::{Class, ClassId, MemberSyntax, Origin, Program, SourceFile, SyntaxIndex, Visibility, tokens};
use partwise_message::Span;
use std::collections::BTreeSet;

pub struct Source {
    pub files: Vec<File>,
    /// What the files compile to.
    pub program: Program,
    /// That of the class under test.
    pub package: String,
}

/// `used` are the sorted words of the tests of `class`.
pub fn prepare(original: &Program, source: &str, class: ClassId, used: &[&str]) -> Source {
    let tested = original.class(original.outermost(class));
    let (text, program) = repaired(original, source, &tested.package, used);
    let own = program.classes().filter(|(_, class)| class.origin == Origin::Source && class.outer.is_none());
    let (bare, written): (Vec<_>, Vec<_>) = own.partition(|(_, class)| class.is_bare());
    let namesakes = || bare.iter().chain(&written).map(|it| it.1).filter(|class| class.name == tested.name);
    let tested = namesakes().find(|class| class.package == tested.package).or(namesakes().next()).unwrap_or(tested);
    let (members, is_one_file) = (SyntaxIndex::of_source(&text).members, program.files().len() == 1);

    // Only one class of a file may be public, and the file is named after it.
    let is_public = |class: &&Class| class.visibility == Visibility::Public && !class.is_bare();
    let named = Some(tested).filter(is_public).or(written.iter().map(|it| it.1).find(is_public)).unwrap_or(tested);
    let mut edits = Vec::new();
    for (_, other) in &written {
        let Some(member) = members.iter().find(|member| member.span.start == other.span.start) else { continue };
        let may_be_public = !is_one_file || other.name == named.name;
        let access = member.access.filter(|(visibility, _)| *visibility != Visibility::Public || !may_be_public);
        edits.extend(
            access.map(|(_, span)| span).into_iter().chain(member.static_word).map(|span| (span, String::new())),
        );
    }
    let headers = program.files().iter().map(|file| Span { start: file.start, end: file.header_end.max(file.start) });
    let mut taken: Vec<_> = headers.chain(written.iter().map(|(_, class)| class.span)).collect();
    taken.sort_unstable();
    edits.extend(members.iter().filter(|member| member.is_bare && member.static_word.is_none()).map(made_static));
    let part = |start: u32, end: u32| {
        replaced_within(&text, Span { start, end }, edits.iter().filter(|edit| (start..end).contains(&edit.0.start)))
    };
    let mut classes = Vec::new();
    for &(id, class) in &bare {
        let ends = taken.iter().map(|span| span.start).chain([text.len() as u32]);
        let starts = [0].into_iter().chain(taken.iter().map(|span| span.end));
        let members: String = starts.zip(ends).map(|(start, end)| part(start, end)).collect();
        let lines =
            members.trim_matches(['\r', '\n']).lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n");
        let access = if is_one_file { "" } else { "public " };
        classes.push((id, format!("{access}class {} {{\n{}}}", class.name, lines.collect::<String>())));
    }
    for &(id, class) in &written {
        let before = taken.iter().map(|span| span.end).filter(|&end| end <= class.span.start && bare.is_empty()).max();
        classes.push((id, part(before.unwrap_or(class.span.start), class.span.end).trim().to_owned()));
    }
    let file = |class: &Class, origins: &[SourceFile], body: &str| {
        let head = match origins {
            [only] => text[only.start as usize..only.header_end.max(only.start) as usize].to_owned(),
            _ => header(&class.package, origins),
        };
        let imports: Vec<_> = origins.iter().flat_map(SourceFile::imports).collect();
        let lacking = lacking_imports(&program, &class.package, body, &imports);
        let head = lacking.iter().fold(head, |head, import| format!("{head}\nimport {import};"));
        let gap =
            if head.is_empty() || is_one_file && bare.is_empty() && origins[0].header_end > 0 { "" } else { "\n\n" };
        File { name: format!("{}.java", class.name), text: ascii(&[head.trim_start(), gap, body].concat()) }
    };
    let mut files = Vec::new();
    if !is_one_file {
        for (id, body) in &classes {
            let (class, body) = (program.class(*id), format!("{body}\n"));
            let mut file = file(class, program.files_of(*id), &body);
            if program.source_classes(&class.name).len() > 1 && !class.package.is_empty() {
                file.name = format!("{}/{}", class.package.replace('.', "/"), file.name);
            }
            files.push(file);
        }
    } else if bare.is_empty() {
        files.push(file(named, program.files(), &part(program.files()[0].header_end, text.len() as u32)));
    } else {
        let bodies: Vec<_> = classes.iter().map(|(_, body)| &**body).collect();
        files.push(file(named, program.files(), &(bodies.join("\n\n") + "\n")));
    }
    let package = tested.package.clone();
    Source { files, program, package }
}

fn header(package: &str, files: &[SourceFile]) -> String {
    let imports: BTreeSet<_> = files.iter().flat_map(SourceFile::imports).collect();
    let first = if package.is_empty() { String::new() } else { format!("package {package};\n") };
    imports.iter().fold(first, |head, import| format!("{head}\nimport {import};"))
}

/// The words of `code` that follow no dot. They decide what is imported, since the checker does not get to see all
/// code: not the assertions, and nothing after a lambda.
pub fn first_words(code: &str) -> BTreeSet<&str> {
    let all = tokens(code);
    let first = (0..all.len()).filter(|&index| all[index].is_word() && (index == 0 || all[index - 1].text != "."));
    first.map(|index| all[index].text).collect()
}

/// The classes that `code` in `package` names, and that neither the package nor `imports` bring in.
fn lacking_imports(program: &Program, package: &str, code: &str, imports: &[String]) -> BTreeSet<String> {
    let lacking = |word: &str| {
        let classes = program.source_classes(word).iter().map(|&id| program.class(id));
        let homes = || classes.clone().map(|class| &*class.package).chain(program.jdk_package(word));
        let is_there = |home: &str| home == package || home == "java.lang" || imports.contains(&format!("{home}.*"));
        let mut own = program.classes().map(|(_, class)| class).filter(|class| class.origin == Origin::Source);
        if homes().any(is_there)
            || imports.iter().any(|import| import.ends_with(&format!(".{word}")))
            || own.any(|class| class.name == word && class.outer.is_some() || class.field(word).is_some())
        {
            return None;
        }
        let public = classes.clone().find(|class| class.visibility == Visibility::Public && !class.package.is_empty());
        Some(format!("{}.{word}", public.map(|class| &*class.package).or(program.jdk_package(word))?))
    };
    first_words(code).into_iter().filter(|word| word.starts_with(char::is_uppercase)).filter_map(lacking).collect()
}

/// A member outside any class is run as a static one, so it has to say so.
fn made_static(member: &MemberSyntax) -> Edit {
    let leading = member.access.filter(|(_, access)| access.start == member.span.start);
    (at(leading.map_or(member.span.start, |(_, access)| access.end)), "static ".into())
}
