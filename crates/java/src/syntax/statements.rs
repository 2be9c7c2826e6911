//! Statements.

use super::Parser;
use super::ast::*;
use super::lexer::TokenKind;
use crate::{Fallible, fail, fail_with_hint};
use partwise_message::{Span, msg};

fn statement(kind: StmtKind, span: Span) -> Fallible<Stmt> {
    Ok(Stmt { kind: Box::new(kind), span })
}

/// One of the outermost statements of a snippet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// With its semicolon, even if that was left out.
    pub text: String,
    /// What it returns, or the expression that the snippet ends in.
    pub value: Option<String>,
    /// Whether a semicolon would make a statement of that value, as it does of a call.
    pub value_can_stand_alone: bool,
}

/// The statements of a snippet, without the empty ones. `None` if it has a syntax error.
pub fn statements(text: &str) -> Option<Vec<Statement>> {
    let (mut parser, mut all) = (Parser::new(text), Vec::new());
    parser.is_snippet = true;
    while !parser.at_end() {
        let (start, statement) = (parser.peek().span, parser.statement().ok()?);
        let value = match &*statement.kind {
            StmtKind::Empty => continue,
            StmtKind::Result(value) | StmtKind::Return(Some(value)) => Some(value),
            _ => None,
        };
        all.push(Statement {
            text: [&text[parser.since(start).range()], if parser.lacks_semicolon { ";" } else { "" }].concat(),
            value: value.map(|value| text[value.span.range()].to_owned()),
            value_can_stand_alone: value.is_some_and(Expr::can_be_statement),
        });
    }
    Some(all)
}

impl Parser<'_> {
    /// The whole text as statements, of which the last may be any expression.
    pub fn snippet(&mut self, wants_array: bool) -> Fallible<Vec<Stmt>> {
        self.is_snippet = true;
        if self.at_end() || (wants_array && self.at("{")) {
            let value = self.initializer()?;
            self.expect_end()?;
            return Ok(vec![Stmt { span: value.span, kind: Box::new(StmtKind::Result(value)) }]);
        }
        let mut statements = Vec::new();
        while !self.at_end() {
            statements.push(self.statement()?);
        }
        Ok(statements)
    }

    pub(super) fn block(&mut self) -> Fallible<Stmt> {
        let start = self.peek().span;
        self.expect("{")?;
        let mut statements = Vec::new();
        while !self.eat("}") {
            if self.at_end() || self.at_member() {
                return fail_with_hint(msg!("java.open-brace"), msg!("java.open-brace-hint"), start);
            }
            statements.push(self.statement()?);
        }
        statement(StmtKind::Block(statements), self.since(start))
    }

    /// At a word that can start a member but no statement.
    pub(super) fn at_member(&self) -> bool {
        matches!(self.peek().text, "public" | "private" | "protected" | "static" | "void") && self.ahead(1).text != "."
    }

    fn statement(&mut self) -> Fallible<Stmt> {
        let parse = match (self.peek().text, self.ahead(1).text) {
            ("{", _) => Self::block,
            ("if", _) => Self::if_statement,
            ("while" | "do", _) => Self::while_loop,
            ("for", _) => Self::for_loop,
            ("try", _) => Self::try_statement,
            ("synchronized", "(") => Self::synchronized,
            ("switch", _)
                if !self.is_snippet || self.token(self.ahead(1).closer + 1).closer + 2 < self.tokens.len() =>
            {
                Self::switch_statement
            }
            (_, ":") if self.peek().kind == TokenKind::Name => Self::labelled,
            _ => Self::simple_statement,
        };
        self.nested(parse)
    }

    /// The body of an `if` or a loop.
    fn body(&mut self) -> Fallible<Stmt> {
        let body = self.statement()?;
        if matches!(*body.kind, StmtKind::Locals(_) | StmtKind::Class(_)) {
            return fail(msg!("java.declaration-as-body"), body.span);
        }
        if let Some(index) = &mut self.index {
            index.note_body(body.span);
        }
        Ok(body)
    }

    /// A keyword and an expression in parentheses.
    fn head(&mut self) -> Fallible<(Expr, Span)> {
        let start = self.advance().span;
        self.expect("(")?;
        let test = self.expression()?;
        self.expect(")")?;
        Ok((test, self.since(start)))
    }

    fn if_statement(&mut self) -> Fallible<Stmt> {
        let (test, span) = self.head()?;
        let then = self.body()?;
        let otherwise = if self.eat("else") { Some(self.body()?) } else { None };
        statement(StmtKind::If(test, then, otherwise), span)
    }

    fn synchronized(&mut self) -> Fallible<Stmt> {
        let (lock, span) = self.head()?;
        statement(StmtKind::Synchronized(lock, self.block()?), span)
    }

    fn while_loop(&mut self) -> Fallible<Stmt> {
        let start = self.peek().span;
        let test_first = !self.eat("do");
        let ((test, test_span), body) = if test_first {
            (self.head()?, self.body()?)
        } else {
            let body = self.body()?;
            if !self.at("while") {
                self.expect("while")?;
            }
            let head = self.head()?;
            self.expect(";")?;
            (head, body)
        };
        let (init, updates) = (Vec::new(), Vec::new());
        let span = if test_first { test_span } else { start };
        statement(StmtKind::Loop { init, test: Some(test), test_span, test_first, updates, body }, span)
    }

    fn for_loop(&mut self) -> Fallible<Stmt> {
        let start = self.advance().span;
        self.expect("(")?;
        let first = self.position;
        if self.at_declaration() {
            let variable = self.variable()?;
            if self.eat(":") {
                let items = self.expression()?;
                self.expect(")")?;
                let span = self.since(start);
                return statement(StmtKind::ForEach(variable, items, self.body()?), span);
            }
            self.position = first;
        }
        let init = if self.at_declaration() { vec![self.locals()?] } else { self.effects_until(";")? };
        self.expect(";")?;
        let test = if self.at(";") { None } else { Some(self.expression()?) };
        self.expect(";")?;
        let updates = self.effects_until(")")?;
        self.expect(")")?;
        let span = self.since(start);
        let test_span = test.as_ref().map_or(span, |test| test.span);
        statement(StmtKind::Loop { init, test, test_span, test_first: true, updates, body: self.body()? }, span)
    }

    fn effects_until(&mut self, end: &str) -> Fallible<Vec<Stmt>> {
        if self.at(end) { Ok(Vec::new()) } else { self.separated(",", |parser| effect(parser.expression()?)) }
    }

    fn try_statement(&mut self) -> Fallible<Stmt> {
        let start = self.advance().span;
        let mut resources = Vec::new();
        let body = if self.eat("(") { self.resources_and_block(&mut resources) } else { self.block() }?;
        let mut catches = Vec::new();
        while self.at("catch") {
            let start = self.advance().span;
            self.expect("(")?;
            self.modifiers();
            let (types, name) = (self.separated("|", Self::type_name)?, self.name()?);
            self.expect(")")?;
            catches.push(Catch { span: self.since(start), types, name, body: self.block()? });
        }
        let finally = if self.eat("finally") { Some(self.block()?) } else { None };
        if resources.is_empty() && catches.is_empty() && finally.is_none() {
            return fail(msg!("java.lone-try"), start);
        }
        statement(StmtKind::Try { resources, body, catches, finally }, start)
    }

    /// Each resource becomes a `try` around all that follows it, and so counts as one.
    fn resources_and_block(&mut self, resources: &mut Vec<Stmt>) -> Fallible<Stmt> {
        let depth = self.depth;
        let mut parse = || {
            while !self.eat(")") {
                self.depth += 2;
                resources.push(self.nested(Self::resource)?);
                self.eat(";");
            }
            self.block()
        };
        let body = parse();
        self.depth = depth;
        body
    }

    /// A declaration, or a variable that is there already.
    fn resource(&mut self) -> Fallible<Stmt> {
        if self.at_declaration() {
            return self.locals();
        }
        let value = self.expression()?;
        let name = Name { text: format!("${}", self.position), span: Span::default() };
        let ty =
            TypeName { kind: TypeKind::Named(vec![Name { text: "var".to_owned(), ..name }], None), span: value.span };
        let (variable, span) = (Variable { name, ty, is_final: true, is_varargs: false }, value.span);
        statement(StmtKind::Locals(vec![(variable, Some(value))]), span)
    }

    fn switch_statement(&mut self) -> Fallible<Stmt> {
        let (switch, span) = self.switch(false)?;
        statement(StmtKind::Switch(switch), span)
    }

    pub(super) fn switch(&mut self, is_expression: bool) -> Fallible<(Switch, Span)> {
        let (selector, head) = self.head()?;
        self.expect("{")?;
        let mut arms = Vec::new();
        while !self.eat("}") {
            let start = self.peek().span;
            let mut labels = Vec::new();
            if !self.eat("default") {
                self.expect("case")?;
                labels = self.separated(",", Self::label)?;
            }
            let (span, is_arrow, mut body) = (self.since(start), self.eat("->"), Vec::new());
            if !is_arrow {
                self.expect(":")?;
                while !matches!(self.peek().text, "case" | "default" | "}") {
                    body.push(self.statement()?);
                }
            } else if is_expression && !self.at("{") && !self.at("throw") {
                let value = self.nested(Self::expression)?;
                self.expect(";")?;
                body.push(Stmt { span: self.since(value.span), kind: Box::new(StmtKind::Yield(value)) });
            } else {
                body.push(self.body()?);
            }
            arms.push(Arm { span, labels, is_arrow, body });
        }
        Ok((Switch { selector, arms }, head))
    }

    fn labelled(&mut self) -> Fallible<Stmt> {
        let label = self.name()?;
        self.advance();
        let span = label.span;
        statement(StmtKind::Labelled(label, self.body()?), span)
    }

    fn at_declaration(&self) -> bool {
        let names_variable = |after| {
            let (name, next) = (self.token(after), self.token(after + 1).text);
            name.kind == TokenKind::Name || (name.kind == TokenKind::Keyword && next == "=")
        };
        self.at("final") || self.at("@") || self.after_type(self.position).is_some_and(names_variable)
    }

    fn locals(&mut self) -> Fallible<Stmt> {
        let start = self.peek().span;
        let is_final = self.modifiers().is_final;
        let ty = self.type_name()?;
        let mut locals = Vec::new();
        loop {
            let name = self.name()?;
            if self.at("(") {
                return fail_with_hint(msg!("java.method-in-method"), msg!("java.open-brace-hint"), name.span);
            }
            let variable = Variable { name, ty: self.dimensions(ty.clone())?, is_final, is_varargs: false };
            let value = if self.eat("=") { Some(self.initializer()?) } else { None };
            if let Some(index) = &mut self.index {
                index.note_local(start.start, &variable, value.as_ref());
            }
            locals.push((variable, value));
            if !self.eat(",") {
                return statement(StmtKind::Locals(locals), self.since(start));
            }
        }
    }

    fn simple_statement(&mut self) -> Fallible<Stmt> {
        let (first, token) = (self.position, self.peek());
        let modifiers = self.modifiers();
        if self.at_class() {
            let class = self.class(modifiers, token.span, true)?;
            return statement(StmtKind::Class(class), token.span);
        }
        self.position = first;
        let kind = match self.keyword_statement()? {
            Some(kind) => kind,
            None if self.at_declaration() => *self.locals()?.kind,
            None => {
                let value = self.expression()?;
                let is_last = self.at_end() || (self.at(";") && self.ahead(1).kind == TokenKind::End);
                if self.is_snippet && self.depth == 1 && is_last {
                    StmtKind::Result(value)
                } else {
                    self.expect(";")?;
                    return statement(*effect(value)?.kind, self.since(token.span));
                }
            }
        };
        self.lacks_semicolon = self.is_snippet && self.at_end();
        if !self.lacks_semicolon {
            self.expect(";")?;
        }
        statement(kind, self.since(token.span))
    }

    #[inline(never)]
    fn keyword_statement(&mut self) -> Fallible<Option<StmtKind>> {
        let (token, next) = (self.advance(), self.peek().text);
        let has_name = self.peek().kind == TokenKind::Name;
        Ok(Some(match token.text {
            ";" => {
                self.position -= 1;
                StmtKind::Empty
            }
            "break" => StmtKind::Break(has_name.then(|| self.name()).transpose()?),
            "continue" => StmtKind::Continue(has_name.then(|| self.name()).transpose()?),
            "return" => StmtKind::Return((next != ";" && next != "}").then(|| self.expression()).transpose()?),
            "throw" => StmtKind::Throw(self.expression()?),
            "yield" if !["=", ".", "[", "+=", "-=", "*=", "/="].contains(&next) => StmtKind::Yield(self.expression()?),
            "assert" => StmtKind::Assert(self.expression()?, self.eat(":").then(|| self.expression()).transpose()?),
            "this" | "super" if next == "(" => {
                StmtKind::ConstructorCall { is_super: token.text == "super", arguments: self.arguments()? }
            }
            "else" => return fail_with_hint(msg!("java.lone-else"), msg!("java.lone-else-hint"), token.span),
            _ => {
                self.position -= usize::from(token.kind != TokenKind::End);
                return Ok(None);
            }
        }))
    }
}

fn effect(value: Expr) -> Fallible<Stmt> {
    let span = value.span;
    if !value.can_be_statement() {
        return fail_with_hint(msg!("java.not-a-statement"), msg!("java.not-a-statement-hint"), span);
    }
    statement(StmtKind::Expression(value), span)
}
