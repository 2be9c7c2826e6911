//! Lists the mutants of a method.

use super::rewrite::Text;
use super::{Mutant, Operator};
use crate::flow::points::Points;
use crate::flow::variables::Variables;
use partwise_java::ir::{BinaryOp, Body, Comparison, Instr, Kind, NodeKind, Pc, Site, SiteKind};
use partwise_java::{Datum, MethodId, Primitive, Program, Type};
use partwise_message::Span;

/// Of a method with more mutants than this, only the first are listed.
pub const MOST_MUTANTS: usize = 5_000;

const COMPARISONS: [(Comparison, &str); 6] = [
    (Comparison::Eq, "=="),
    (Comparison::Ne, "!="),
    (Comparison::Lt, "<"),
    (Comparison::Le, "<="),
    (Comparison::Gt, ">"),
    (Comparison::Ge, ">="),
];

/// An operator is replaced by each other one of its family.
const FAMILIES: [&[(BinaryOp, &str)]; 3] = [
    &[(BinaryOp::Add, "+"), (BinaryOp::Sub, "-"), (BinaryOp::Mul, "*"), (BinaryOp::Div, "/"), (BinaryOp::Rem, "%")],
    &[(BinaryOp::And, "&"), (BinaryOp::Or, "|"), (BinaryOp::Xor, "^")],
    &[(BinaryOp::Shl, "<<"), (BinaryOp::Shr, ">>"), (BinaryOp::Ushr, ">>>")],
];

/// In the order of the text.
pub fn mutants(program: &Program, source: &str, method: MethodId) -> Vec<Mutant> {
    let body = &program.method(method).body;
    let mut lister = Lister { program, method, body, text: Text::new(source), found: Vec::new() };
    body.sites.iter().for_each(|site| lister.site(site));
    lister.negations();
    lister.deletions();
    let mut found = lister.found;
    found.sort_by_key(|(place, _)| *place);
    found.into_iter().take(MOST_MUTANTS).map(|(_, mutant)| mutant).collect()
}

struct Lister<'a> {
    program: &'a Program,
    method: MethodId,
    body: &'a Body,
    text: Text<'a>,
    /// Each with the offset of what it changes.
    found: Vec<(u32, Mutant)>,
}

impl Lister<'_> {
    /// The innermost statement that holds `pc`.
    fn node_at(&self, pc: Pc) -> Option<usize> {
        let started = self.body.nodes.partition_point(|node| node.code.start <= pc);
        self.body.nodes[..started].iter().rposition(|node| node.code.contains(&pc))
    }

    fn add(&mut self, operator: Operator, at: Span, (span, replacement): (Span, String), edits: Vec<(Pc, Instr)>) {
        if let Some(node) = edits.first().and_then(|edit| self.node_at(edit.0)) {
            let mutant = Mutant { operator, span, replacement, node: node as u32, method: self.method, edits };
            self.found.push((at.start, mutant));
        }
    }

    /// The jumps in a stretch of code, with each target that is a first of `moves` made the second.
    fn retargeted(&self, code: std::ops::Range<Pc>, moves: [(Pc, Pc); 2]) -> Vec<(Pc, Instr)> {
        let changed = |pc: Pc| {
            let mut instr = self.body.code[pc as usize];
            for target in instr.targets_mut() {
                *target = moves.iter().find(|(old, _)| old == target).map_or(*target, |(_, new)| *new);
            }
            (instr != self.body.code[pc as usize]).then_some((pc, instr))
        };
        code.filter_map(changed).collect()
    }

    fn site(&mut self, site: &Site) {
        let &Site { span, expression, pc, .. } = site;
        match (&site.kind, self.body.code[pc as usize]) {
            (SiteKind::Comparison, Instr::Branch { comparison: old, kind, a, b, then, otherwise, condition }) => {
                let count = if matches!(kind, Kind::Boolean | Kind::Reference) { 2 } else { COMPARISONS.len() };
                for &(comparison, symbol) in COMPARISONS[..count].iter().filter(|new| new.0 != old) {
                    let edit = (pc, Instr::Branch { comparison, kind, a, b, then, otherwise, condition });
                    self.add(Operator::Relational, span, self.text.with_operator(expression, span, symbol), vec![edit]);
                }
            }
            (SiteKind::Binary | SiteKind::CompoundAssignment, Instr::Binary { op: old, kind, dst, a, b }) => {
                let family = FAMILIES.into_iter().filter(|family| family.iter().any(|member| member.0 == old));
                for &(op, symbol) in family.flatten().filter(|new| new.0 != old) {
                    let change = match site.kind {
                        SiteKind::Binary => self.text.with_operator(expression, span, symbol),
                        _ => (span, format!("{symbol}=")),
                    };
                    let operator = if kind == Kind::Boolean { Operator::Conditional } else { Operator::Arithmetic };
                    self.add(operator, span, change, vec![(pc, Instr::Binary { op, kind, dst, a, b })]);
                }
            }
            (SiteKind::Increment, Instr::Binary { op, kind, dst, a, b }) => {
                let (op, symbol) = if op == BinaryOp::Add { (BinaryOp::Sub, "--") } else { (BinaryOp::Add, "++") };
                let edit = (pc, Instr::Binary { op, kind, dst, a, b });
                self.add(Operator::Unary, span, (span, self.text.spaced(span, symbol)), vec![edit]);
            }
            (SiteKind::Unary, Instr::Unary { dst, src, .. }) => {
                self.add(
                    Operator::Unary,
                    span,
                    (span, self.text.spaced(span, "")),
                    vec![(pc, Instr::Move { dst, src })],
                );
            }
            (&SiteKind::Not { end, when_true, when_false }, _) => {
                let edits = self.retargeted(pc..end, [(when_true, when_false), (when_false, when_true)]);
                self.add(Operator::Unary, span, (span, String::new()), edits);
            }
            (&SiteKind::Logical { and, right, when_true, when_false }, _) => {
                let (symbol, moves) = match and {
                    true => ("||", [(right, when_true), (when_false, right)]),
                    false => ("&&", [(right, when_false), (when_true, right)]),
                };
                let edits = self.retargeted(pc..right, moves);
                self.add(Operator::Conditional, span, self.text.with_operator(expression, span, symbol), edits);
            }
            (&SiteKind::Constant(primitive), Instr::Const { dst, value }) if !self.declares_constant(pc) => {
                for new in neighbours(primitive, value) {
                    let Datum::Primitive(_, value) = new else { continue };
                    let literal = new.to_java(self.program, &Type::Primitive(primitive)).unwrap_or_default();
                    let change = (span, self.text.spaced(span, &literal));
                    self.add(Operator::Constant, span, change, vec![(pc, Instr::Const { dst, value })]);
                }
            }
            (SiteKind::Return, Instr::Move { dst, .. }) => self.returns(site, dst),
            _ => {}
        }
    }

    /// A `final` variable's value is copied to wherever it is used, so changing this one instruction would miss those.
    fn declares_constant(&self, pc: Pc) -> bool {
        self.node_at(pc).is_some_and(|node| self.text.source[self.body.nodes[node].span.range()].starts_with("final"))
    }

    /// Returns a fixed value in place of working one out.
    fn returns(&mut self, &Site { span, pc, .. }: &Site, dst: u16) {
        let Some(start) = self.node_at(pc).map(|node| self.body.nodes[node].code.start) else { return };
        let written = &self.text.source[span.range()];
        if self.body.sites.iter().any(|site| matches!(site.kind, SiteKind::Constant(_)) && site.span == span) {
            return;
        }
        let result = &self.program.method(self.method).result;
        let fixed: &[(&str, u64)] = match result.primitive() {
            Some(Primitive::Boolean) => &[("true", 1), ("false", 0)],
            Some(_) => &[("0", 0)],
            None => &[("null", 0)],
        };
        for &(text, value) in fixed.iter().filter(|(text, _)| *text != written) {
            let edits = vec![(start, Instr::Jump { target: pc }), (pc, Instr::Const { dst, value })];
            self.add(Operator::Return, span, (span, self.spaced_word(span, text)), edits);
        }
        let Some(class) = result.class() else { return };
        let constants = &self.program.class(class).constants;
        let (owner, name) = written.rsplit_once('.').unwrap_or(("", written));
        let is_path = self.text.within(span).iter().all(|token| token.is_word() || token.text == ".");
        let own = constants.iter().position(|constant| constant == name && is_path);
        let other = own.map_or(0, |own| (own + 1) % constants.len());
        if own != Some(other) && other < constants.len() {
            let slot = self.program.class(class).fields[other].slot;
            let mut edits = vec![(start, Instr::Initialize { class }), (start + 1, Instr::Jump { target: pc })];
            edits.push((pc, Instr::GetStatic { dst, slot }));
            let owner =
                if own.is_some() && !owner.is_empty() { owner.to_owned() } else { self.program.class_name(class) };
            self.add(
                Operator::Return,
                span,
                (span, self.spaced_word(span, &format!("{owner}.{}", constants[other]))),
                edits,
            );
        }
    }

    /// `word`, apart from the `return` of `return(x)`.
    fn spaced_word(&self, span: Span, word: &str) -> String {
        let touches = self.text.source[..span.start as usize].ends_with(char::is_alphabetic);
        [if touches { " " } else { "" }, word].concat()
    }

    /// Puts `!` before each condition that is no comparison and has none yet.
    fn negations(&mut self) {
        for &partwise_java::ir::Condition { span, pc, .. } in &self.body.conditions {
            let for_each = |node: usize| {
                let node = &self.body.nodes[node];
                node.kind == NodeKind::LoopTest && (self.text.before(span) == ":" || span.start <= node.span.start)
            };
            if let Instr::Test { value, then, otherwise, condition } = self.body.code[pc as usize]
                && self.text.before(span) != "!"
                && !self.node_at(pc).is_some_and(for_each)
                && !self.text.within(span).iter().any(|token| matches!(token.text, "instanceof" | ":"))
            {
                let edit = (pc, Instr::Test { value, then: otherwise, otherwise: then, condition });
                self.add(Operator::Unary, span, (span, self.text.negated(span)), vec![edit]);
            }
        }
    }

    fn deletions(&mut self) {
        let points = Points::of(self.program, self.method);
        let variables = Variables::of(self.program.method(self.method), &points);
        for (index, node) in (0..).zip(&self.body.nodes) {
            if node.kind == NodeKind::Expression && !variables.needs(&points, index) {
                // Where the statement is all of a branch, something has to stand in its place.
                let filler = if matches!(self.text.before(node.span), ";" | "{" | "}" | ":") { "" } else { "{}" };
                let edit = (node.code.start, Instr::Jump { target: node.code.end });
                self.add(Operator::Deletion, node.span, (node.span, filler.into()), vec![edit]);
            }
        }
    }
}

/// What a constant becomes: the other truth value, or one more, one less and zero.
fn neighbours(primitive: Primitive, bits: u64) -> Vec<Datum> {
    let mut all: Vec<Datum> = match (primitive, primitive.range()) {
        (_, Some((least, greatest))) => {
            let candidates = [(bits as i64).checked_add(1), (bits as i64).checked_sub(1), Some(0)];
            let fitting = candidates.into_iter().flatten().filter(|value| (least..=greatest).contains(value));
            fitting.map(|value| Datum::Primitive(primitive, value as u64)).collect()
        }
        (Primitive::Double, _) => {
            [f64::from_bits(bits) + 1.0, f64::from_bits(bits) - 1.0, 0.0].map(Datum::double).into()
        }
        (Primitive::Float, _) => {
            let value = f32::from_bits(bits as u32);
            [value + 1.0, value - 1.0, 0.0].map(Datum::float).into()
        }
        _ => vec![Datum::boolean(bits == 0)],
    };
    if all.len() > 1 && all[..all.len() - 1].contains(&all[all.len() - 1]) {
        all.pop();
    }
    all.retain(|new| *new != Datum::Primitive(primitive, bits));
    all
}
