//! Takes out of a Java text what students are not to see.

use super::outline::{tokens, without_comments};
use crate::slices::offset;
use std::ops::Range;

const STUB: &str = "{ throw new UnsupportedOperationException(); }";

/// A class, a method or a field, at any depth of classes.
#[derive(Clone, Default)]
struct Member<'t> {
    /// With the comments before it.
    span: Range<usize>,
    name: &'t str,
    class: &'t str,
    /// The words and signs before its body or its value, except those in brackets.
    heading: Vec<&'t str>,
    /// That of a method or an initialiser, with its braces.
    body: Option<Range<usize>>,
}

impl Member<'_> {
    fn has(&self, word: &str) -> bool {
        self.heading.contains(&word)
    }

    fn is_class(&self) -> bool {
        ["class", "interface", "enum", "record"].iter().any(|word| self.heading.windows(2).any(|pair| pair[0] == *word))
    }
}

/// Each class comes after its members.
fn members(text: &str) -> Vec<Member<'_>> {
    let (mut all, mut open, mut member) = (Vec::new(), Vec::<Member>::new(), Member::default());
    let (mut depth, mut has_value, mut among_constants) = (0_usize, false, false);
    for token in tokens(text) {
        let (start, end) = (offset(text, token), offset(text, token) + token.len());
        let is_outer = depth == 0 && !has_value && !among_constants;
        let mut is_over = depth == 0 && token == ";";
        match token {
            "{" if is_outer && member.is_class() => {
                let named =
                    member.heading.windows(2).find(|it| ["class", "interface", "enum", "record"].contains(&it[0]));
                member.name = named.map_or("", |pair| pair[1]);
                among_constants = member.has("enum");
                let first = Member { span: end..end, class: member.name, ..Member::default() };
                open.push(std::mem::replace(&mut member, first));
                continue;
            }
            "}" if depth == 0 => (member, is_over) = (open.pop().unwrap_or_default(), true),
            "{" | "(" => {
                member.body = member.body.or((is_outer && token == "{").then_some(start..end));
                depth += 1;
            }
            "}" | ")" => {
                depth = depth.saturating_sub(1);
                is_over = depth == 0 && member.body.is_some();
            }
            "=" if is_outer => has_value = true,
            _ if is_outer && !is_over => member.heading.push(token),
            _ => {}
        }
        if is_outer && ["(", "=", ";"].contains(&token) && member.name.is_empty() {
            let is_annotation = member.heading.iter().rev().nth(1) == Some(&"@");
            let word = member.heading.iter().rfind(|word| !["[", "]"].contains(word)).filter(|_| !is_annotation);
            member.name = word.copied().unwrap_or_default();
        }
        if is_over {
            member.span.end = end;
            member.body.iter_mut().for_each(|body| body.end = end);
            let next =
                Member { span: end..end, class: open.last().map_or("", |class| class.name), ..Member::default() };
            all.push(std::mem::replace(&mut member, next));
            (has_value, among_constants) = (false, false);
        }
    }
    all
}

fn cut(text: &str, span: &Range<usize>) -> String {
    [&text[..span.start], &text[span.end..]].concat()
}

/// Takes out each member that `may_go` and that neither the rest nor `mentions` names, until there is no such.
fn pruned(mut text: String, mentions: &str, may_go: impl Fn(&Member) -> bool) -> String {
    loop {
        let names = |text: &str, name: &str| tokens(text).any(|token| token == name);
        let is_unused = |each: &&Member| !names(mentions, each.name) && !names(&cut(&text, &each.span), each.name);
        let all = members(&text);
        let Some(unused) = all.iter().filter(|each| !each.name.is_empty() && may_go(each)).find(is_unused) else {
            return text;
        };
        text = cut(&text, &unused.span);
    }
}

/// The source without the method that is named as `Class.method` or `method`, and without the classes and the helpers
/// that are there only for it. What `mentions` names stays.
pub fn without_method(source: &str, method: &str, mentions: &str) -> String {
    let mut path = method.split('(').next().unwrap_or_default().rsplit('.').map(str::trim);
    let (name, class) = (path.next().unwrap_or_default(), path.next());
    let is_named = |each: &&Member| each.body.is_some() && each.name == name && class.is_none_or(|it| it == each.class);
    let all = members(source);
    let gone: Vec<_> = all.iter().filter(is_named).filter(|_| !name.is_empty()).collect();
    let mut used: Vec<_> = gone.iter().map(|each| each.class).collect();
    let mut waiting = gone.clone();
    while let Some(user) = waiting.pop() {
        for token in tokens(&source[user.span.clone()]) {
            if !used.contains(&token) {
                used.push(token);
                waiting.extend(all.iter().filter(|each| each.name == token && !each.is_class()));
            }
        }
    }
    let rest = gone.iter().rev().fold(source.to_owned(), |text, each| cut(&text, &each.span));
    let is_helper = |each: &Member| each.is_class() || each.has("private") || each.has("static") && !each.has("public");
    pruned(rest, mentions, |each| used.contains(&each.name) && is_helper(each))
}

/// Enough to compile conditions and calls: no comments, no bodies, and of the private members only the fields of
/// objects and what `mentions` names.
pub fn headings_only(source: &str, mentions: &str) -> String {
    let source = without_comments(source);
    let mut text = source.clone();
    for each in members(&source).iter().rev() {
        let Some(body) = each.body.clone() else { continue };
        let inside = &source[body.clone()];
        // A constructor may have to call another first.
        let calls_other = matches!(Vec::from_iter(tokens(inside).take(3))[..], [_, "super" | "this", "("]);
        let first = tokens(inside).find(|token| *token == ";" && calls_other);
        let stub = match first {
            Some(end) => format!("{}{}", &inside[..=offset(inside, end)], &STUB[1..]),
            None if each.name.is_empty() => format!("{{ if (true) {STUB} }}"),
            None => STUB.into(),
        };
        text.replace_range(body, &stub);
    }
    let may_go = |each: &Member| each.body.is_some() || each.has("static");
    pruned(text, mentions, |each| each.has("private") && may_go(each) || is_static_value(each))
}

/// A constant or a table, which may give away where the boundaries are.
fn is_static_value(member: &Member) -> bool {
    member.has("static")
        && !member.has("public")
        && !member.has("import")
        && member.body.is_none()
        && !member.is_class()
}
