//! Files, classes and members. After a fault, reading goes on at the next member.

use super::Parser;
use super::ast::*;
use super::lexer::{self, TokenKind};
use crate::{Class, ClassKind, Fallible, MethodHead, Visibility, fail};
use partwise_message::{Diagnostic, Span, marked_name, msg};
use std::rc::Rc;

/// How deep classes may nest. Each takes this share of the general limit, being that much harder on the stack.
const CLASS_DEPTH: u32 = 10;

impl ClassDecl {
    pub fn new(kind: ClassKind, name: Name) -> Self {
        ClassDecl {
            modifiers: Modifiers::default(),
            kind,
            package: String::new(),
            span: name.span,
            name,
            type_parameters: Vec::new(),
            superclass: None,
            interfaces: Vec::new(),
            components: Vec::new(),
            constants: Vec::new(),
            members: Vec::new(),
            mentions: Vec::new(),
            problems: Vec::new(),
        }
    }
}

impl<'a> Parser<'a> {
    /// Several files may follow one another. Methods and fields outside any class become static members of one.
    pub fn unit(&mut self) -> Unit {
        let mut unit = Unit::default();
        let mut bare = ClassDecl::new(ClassKind::Class, Name { text: Class::BARE.to_owned(), span: Span::default() });
        let (mut file, mut has_members) = (SourceFile::default(), false);
        while !self.at_end() {
            if let Some(name) = self.file_mark() {
                // Between the imports and their class it is only a comment.
                if has_members || file.header_end > 0 && self.at_header() {
                    let start = self.previous().end;
                    unit.files.push(std::mem::replace(&mut file, SourceFile { start, ..SourceFile::default() }));
                    (has_members, self.package) = (false, String::new());
                }
                file.name = name.to_owned();
            }
            if self.at_header() {
                let (first, is_package) = (self.position, self.at("package"));
                if has_members || is_package && file.header_end > 0 {
                    let start = self.previous().end;
                    unit.files.push(std::mem::replace(&mut file, SourceFile { start, ..SourceFile::default() }));
                    has_members = false;
                }
                let import = self.import();
                self.note_member(first, false, import.as_ref().err().and_then(|problem| problem.place.span));
                match import {
                    Ok(import) if is_package => file.package = dotted(&import.path),
                    Ok(import) => file.imports.push(import),
                    Err(problem) => bare.problems.push(*problem),
                }
                (file.header_end, self.package) = (self.previous().end, file.package.clone());
            } else if self.at("}") {
                bare.problems.push(Diagnostic::error(msg!("java.extra-brace")).at(self.advance().span));
            } else if !self.eat(";") {
                has_members = true;
                let start = self.peek().span.start;
                self.member_or_skip(&mut bare, true);
                let mut annotations = self.annotations.range(start..).flat_map(|(_, all)| all);
                file.has_tests |= annotations.any(|it| it.path[it.path.len() - 1].text.ends_with("Test"));
                if !matches!(bare.members.last(), Some(Member::Class(_))) {
                    bare.package.clone_from(&file.package);
                }
            }
        }
        unit.files.push(file);
        for member in std::mem::take(&mut bare.members) {
            match member {
                Member::Class(class) => unit.classes.push(class),
                member => bare.members.push(member),
            }
        }
        if !bare.members.is_empty() || !bare.problems.is_empty() {
            while unit.classes.iter().any(|class| class.name.text == bare.name.text) {
                bare.name.text.push('_');
            }
            unit.classes.insert(0, Rc::new(bare));
        }
        unit
    }

    /// The whole text as a parameter list.
    pub fn lone_parameters(&mut self) -> Fallible<Vec<Variable>> {
        let parameters = match self.peek().text {
            "" => Vec::new(),
            "(" => self.parameters()?,
            _ => self.separated(",", Self::variable)?,
        };
        self.expect_end()?;
        Ok(parameters)
    }

    /// The whole text as `Class.method`, with or without a list of parameters or their types.
    pub fn lone_signature(&mut self) -> Fallible<(Vec<Name>, Option<Vec<TypeName>>)> {
        let path = self.separated(".", Self::name)?;
        let mut types = None;
        if self.eat("(") {
            let types = types.insert(Vec::new());
            while !self.eat(")") {
                let ty = self.type_name()?;
                let ty = if self.eat("...") { array_of(ty) } else { ty };
                self.position += usize::from(self.peek().kind == TokenKind::Name);
                types.push(self.dimensions(ty)?);
                self.eat(",");
            }
        }
        self.expect_end()?;
        Ok((path, types))
    }

    /// The name in the last line that starts a file between the previous token and the next.
    fn file_mark(&self) -> Option<&'a str> {
        let (start, end) = (if self.position == 0 { 0 } else { self.previous().end }, self.peek().span.start);
        let gap = self.text.get(start as usize..end as usize)?;
        gap.lines().skip(usize::from(start > 0)).filter_map(marked_name).last()
    }

    fn at_header(&self) -> bool {
        self.at("import") || self.at("package")
    }

    fn import(&mut self) -> Fallible<Import> {
        let span = self.advance().span;
        let mut import = Import { span, is_static: self.eat("static"), path: vec![self.name()?], all: false };
        while !import.all && self.eat(".") {
            import.all = self.eat("*");
            if !import.all {
                import.path.push(self.name()?);
            }
        }
        self.expect(";")?;
        Ok(Import { span: self.since(span), ..import })
    }

    pub(super) fn modifiers(&mut self) -> Modifiers {
        let mut modifiers = Modifiers::default();
        loop {
            let first = self.position;
            self.skip_annotations();
            let up_to =
                |first: usize, next| Span { start: self.token(first).span.start, end: self.token(next).span.start };
            if let Some(at) = (first + 1..self.position).find(|&index| self.token(index).text == "Override") {
                modifiers.overrides = (self.token(at - 1).text == "@").then(|| up_to(at - 1, at + 1));
            }
            if matches!(self.peek().text, "public" | "protected" | "private") {
                modifiers.access = Some(up_to(self.position, self.position + 1));
            }
            modifiers.access.get_or_insert(up_to(self.position, self.position));
            match self.peek().text {
                "public" => modifiers.visibility = Some(Visibility::Public),
                "protected" => modifiers.visibility = Some(Visibility::Protected),
                "private" => modifiers.visibility = Some(Visibility::Private),
                "static" => {
                    (modifiers.is_static, modifiers.static_word) = (true, Some(up_to(self.position, self.position + 1)))
                }
                "final" => {
                    (modifiers.is_final, modifiers.finality) = (true, Some(up_to(self.position, self.position + 1)))
                }
                "abstract" => modifiers.is_abstract = true,
                "native" => modifiers.is_native = true,
                "default" | "synchronized" | "transient" | "volatile" | "strictfp" | "@" => {}
                "sealed" if self.ahead(1).kind == TokenKind::Keyword => modifiers.is_sealed = true,
                "non" if self.ahead(1).text == "-" && self.ahead(2).text == "sealed" => self.position += 2,
                _ => return modifiers,
            }
            self.advance();
        }
    }

    pub(super) fn at_class(&self) -> bool {
        matches!(self.peek().text, "class" | "interface" | "enum")
            || (self.at("record") && self.ahead(1).kind == TokenKind::Name && ["(", "<"].contains(&self.ahead(2).text))
    }

    pub(super) fn class(&mut self, modifiers: Modifiers, start: Span, is_local: bool) -> Fallible<Rc<ClassDecl>> {
        let kind = match self.advance().text {
            "class" => ClassKind::Class,
            "interface" => ClassKind::Interface,
            "enum" => ClassKind::Enum,
            _ => ClassKind::Record,
        };
        let mut class =
            ClassDecl { modifiers, span: start, package: self.package.clone(), ..ClassDecl::new(kind, self.name()?) };
        class.type_parameters = self.type_parameters()?;
        if class.kind == ClassKind::Record {
            class.components = self.parameters()?;
        }
        if class.kind == ClassKind::Class && self.eat("extends") {
            class.superclass = Some(self.type_name()?);
        }
        if self.eat(if class.kind == ClassKind::Interface { "extends" } else { "implements" }) {
            class.interfaces = self.separated(",", Self::type_name)?;
        }
        if self.eat("permits") {
            self.separated(",", Self::type_name)?;
        }
        self.class_body(class, is_local)
    }

    pub(super) fn class_body(&mut self, mut class: ClassDecl, is_local: bool) -> Fallible<Rc<ClassDecl>> {
        let (first, brace) = (self.position, self.peek().span);
        if self.depth + CLASS_DEPTH >= super::MAX_NESTING {
            return Err(super::too_deep(brace));
        }
        self.expect("{")?;
        self.depth += CLASS_DEPTH;
        if class.kind == ClassKind::Enum {
            let problem = self.constants(&mut class).inspect_err(|_| self.skip_member()).err();
            self.note_member(first + 1, false, problem.as_ref().and_then(|problem| problem.place.span));
            class.problems.extend(problem.map(|problem| *problem));
        }
        while !self.eat("}") {
            let is_left_open =
                self.token(self.token(first).closer).kind == TokenKind::End && self.file_mark().is_some();
            if self.at_end() || is_left_open || self.at("package") && self.ahead(1).kind == TokenKind::Name {
                // A method that lacks the brace has said so already, at a better place.
                let is_broken = |member: &Member| matches!(member, Member::Method(m) if matches!(m.body, Some(Err(_))));
                if !class.members.iter().any(is_broken) {
                    let problem = Diagnostic::error(msg!("java.open-brace")).hint(msg!("java.open-brace-hint"));
                    class.problems.push(problem.at(brace));
                }
                break;
            }
            self.member_or_skip(&mut class, false);
        }
        self.depth -= CLASS_DEPTH;
        class.span = self.since(class.span);
        if is_local {
            class.mentions = self.mentions(first);
        }
        Ok(Rc::new(class))
    }

    fn constants(&mut self, class: &mut ClassDecl) -> Fallible<()> {
        while !self.at(";") && !self.at("}") {
            self.skip_annotations();
            let name = self.name()?;
            let arguments = if self.at("(") { self.arguments()? } else { Vec::new() };
            class.constants.push(EnumConstant { body: self.anonymous_body(name.span)?, name, arguments });
            if !self.eat(",") {
                break;
            }
        }
        if self.at("}") { Ok(()) } else { self.expect(";") }
    }

    fn member_or_skip(&mut self, class: &mut ClassDecl, is_bare: bool) {
        let (first, known) = (self.position, class.members.len());
        self.recovering_member(class, is_bare);
        self.note_member_annotations(first, &class.members[known..]);
    }

    fn recovering_member(&mut self, class: &mut ClassDecl, is_bare: bool) {
        let first = self.position;
        let Err(problem) = self.member(class, is_bare) else {
            return self.note_member(first, is_bare, class.members.last().and_then(Member::fault));
        };
        let fault = problem.place.span;
        self.position = first;
        self.modifiers();
        let head = self.position;
        let stop = (head..).find(|&index| ["(", "=", ";", "{", "}", ""].contains(&self.token(index).text));
        let name = stop.filter(|&stop| stop > head && self.token(stop).text == "(").map(|stop| self.token(stop - 1));
        match name.filter(|name| name.kind == TokenKind::Name && name.text != class.name.text) {
            Some(name) => {
                class.members.push(Member::Unreadable(Name { text: name.name(), span: name.span }, *problem));
            }
            None => class.problems.push(*problem),
        }
        self.position += usize::from(self.position == first && !self.at("{"));
        self.skip_member();
        self.note_member(first, is_bare, fault);
    }

    /// Puts what has been read since the token `first` in the index, and at least that token.
    fn note_member(&mut self, first: usize, is_outermost: bool, fault: Option<Span>) {
        if self.index.is_none() || matches!(self.token(first).text, ";" | "}") {
            return;
        }
        let (mut span, end) = (self.since(self.token(first).span), std::mem::replace(&mut self.position, first));
        span.end = span.end.max(self.peek().span.end);
        let (modifiers, is_class) = (self.modifiers(), self.at_class());
        self.position = end;
        if let Some(index) = &mut self.index {
            index.note_member(span, fault, is_outermost && !is_class, modifiers);
        }
    }

    /// Goes past the next semicolon or block, or up to the next member or the end of the class.
    fn skip_member(&mut self) {
        self.eat("void");
        while !self.at_end() && !self.at("}") && !self.at_member() {
            let token = self.advance();
            if token.text == "{" {
                self.position = token.closer + 1;
            }
            if token.text == "{" || token.text == ";" {
                break;
            }
        }
    }

    fn member(&mut self, class: &mut ClassDecl, is_bare: bool) -> Fallible<()> {
        let (first, start) = (self.position, self.peek().span);
        if self.eat(";") {
            return Ok(());
        }
        let mut modifiers = self.modifiers();
        if self.at_class() {
            class.members.push(Member::Class(self.class(modifiers, start, false)?));
            return Ok(());
        }
        modifiers.is_static |= is_bare;
        if self.at("{") {
            class.members.push(Member::Initializer { is_static: modifiers.is_static, body: self.member_body() });
            return Ok(());
        }
        if matches!(self.peek().text, "if" | "for" | "while" | "return" | "else" | "switch" | "try")
            || (self.at("System") && self.ahead(1).text == ".")
        {
            return fail(msg!("java.statement-outside"), self.peek().span);
        }
        let after_modifiers = self.peek().span;
        let type_parameters = self.type_parameters()?;
        let is_compact =
            class.kind == ClassKind::Record && self.peek().name() == class.name.text && self.ahead(1).text == "{";
        let is_constructor = is_compact || self.ahead(1).text == "(";
        let mut result = if is_constructor { None } else { Some(self.type_name()?) };
        let name = self.name()?;
        if let Some(ty) = result.as_ref().filter(|_| !self.at("(")) {
            return self.fields(class, modifiers, ty, name);
        }
        if is_constructor && (is_bare || name.text != class.name.text) {
            return fail(msg!("java.missing-result-type", name = name.text), name.span);
        }
        let (doc, bracket) = (self.doc_comment(first), self.peek().span);
        let parameters = if is_compact { class.components.clone() } else { self.parameters()? };
        result = result.map(|ty| self.dimensions(ty)).transpose()?;
        let throws = if self.eat("throws") { self.separated(",", Self::type_name)? } else { Vec::new() };
        if class.kind == ClassKind::Interface && self.eat("default") {
            while !self.at(";") && !self.at_end() {
                self.advance();
            }
        }
        // A signature that only names the inputs often lacks its semicolon.
        let is_signature = is_bare && (self.at_end() || self.peek().text.starts_with(char::is_alphabetic));
        let (head_end, next) = (self.previous().end, self.peek());
        let body = if self.eat(";") || is_signature { None } else { Some(self.member_body()) };
        let span = self.since(start);
        let body = body.map(|body| self.stand_in(&name.text, self.since(next.span)).unwrap_or(body));
        let head = Some(MethodHead {
            doc,
            before_name: Span { start: after_modifiers.start, end: name.span.start },
            parameters: (!is_compact).then_some(Span { start: bracket.end, end: head_end }),
            body: (next.text == "{").then(|| self.since(next.span)),
        });
        let method =
            MethodDecl { modifiers, name, span, head, type_parameters, result, parameters, throws, is_compact, body };
        class.members.push(Member::Method(Rc::new(method)));
        Ok(())
    }

    /// The last Javadoc comment before one of the tokens that have been read since `first`.
    fn doc_comment(&self, first: usize) -> Option<Span> {
        (first..self.position).rev().find_map(|index| {
            let start = index.checked_sub(1).map_or(0, |before| self.token(before).span.end);
            lexer::doc_comment(self.text, Span { start, end: self.token(index).span.start })
        })
    }

    fn member_body(&mut self) -> Fallible<Stmt> {
        let (first, brace) = (self.position, self.peek());
        let body = self.block();
        if body.is_err() && !self.at_member() {
            self.position = first;
            if brace.text == "{" { self.position = brace.closer + 1 } else { self.skip_member() }
        }
        body
    }

    fn fields(&mut self, class: &mut ClassDecl, modifiers: Modifiers, ty: &TypeName, mut name: Name) -> Fallible<()> {
        loop {
            let ty = self.dimensions(ty.clone())?;
            let variable = Variable { name, ty, is_final: modifiers.is_final, is_varargs: false };
            let first = self.position;
            let value = self.eat("=").then(|| self.initializer());
            if let (Some(index), Some(Ok(value))) = (&mut self.index, &value) {
                index.note_initializer(&variable.ty, value);
            }
            let failed = matches!(value, Some(Err(_)));
            class.members.push(Member::Field(modifiers, variable, value));
            if failed {
                self.position = first;
                while !matches!(self.peek().text, ";" | "}" | "") && !self.at_member() {
                    self.position = self.peek().closer + 1;
                }
                self.eat(";");
                return Ok(());
            }
            if !self.eat(",") {
                return self.expect(";");
            }
            name = self.name()?;
        }
    }

    fn type_parameters(&mut self) -> Fallible<Vec<TypeParameter>> {
        if !self.eat("<") {
            return Ok(Vec::new());
        }
        let parameters = self.separated(",", |parser| {
            let name = parser.name()?;
            let bounds = if parser.eat("extends") { parser.separated("&", Self::type_name)? } else { Vec::new() };
            Ok(TypeParameter { name, bounds })
        })?;
        self.expect(">")?;
        Ok(parameters)
    }

    fn parameters(&mut self) -> Fallible<Vec<Variable>> {
        self.expect("(")?;
        let parameters = if self.at(")") { Vec::new() } else { self.separated(",", Self::variable)? };
        self.expect(")")?;
        Ok(parameters)
    }

    pub(super) fn variable(&mut self) -> Fallible<Variable> {
        let (first, is_final) = (self.position, self.modifiers().is_final);
        let ty = self.type_name()?;
        if matches!(self.peek().text, "," | ")" | "") {
            return fail(msg!("java.parameter-form"), ty.span);
        }
        let is_varargs = self.eat("...");
        let name = self.name()?;
        self.note_annotations(first, name.span);
        let ty = self.dimensions(if is_varargs { array_of(ty) } else { ty })?;
        Ok(Variable { name, ty, is_final, is_varargs })
    }
}

fn array_of(element: TypeName) -> TypeName {
    TypeName { span: element.span, kind: TypeKind::Array(Box::new(element)) }
}
