//! Lists the mutants of a method.

use super::{Mutant, Operator};
use crate::flow::points::Points;
use crate::flow::variables::Variables;
use partwise_java::ir::{BinaryOp, Body, Comparison, Instr, Kind, NodeKind, Pc, Site, SiteKind};
use partwise_java::{Class, Datum, Expression, Infix, MethodId, Primitive, Program, SyntaxIndex, Type, spaced};
use partwise_message::Span;

/// Of a method with more mutants than this, only the first are listed.
pub const MOST_MUTANTS: usize = 5_000;

/// The first two also compare booleans and references.
const COMPARISONS: [Comparison; 6] =
    [Comparison::Eq, Comparison::Ne, Comparison::Lt, Comparison::Le, Comparison::Gt, Comparison::Ge];

/// An operator is replaced by each other one of its family.
const FAMILIES: [&[BinaryOp]; 3] = [
    &[BinaryOp::Add, BinaryOp::Sub, BinaryOp::Mul, BinaryOp::Div, BinaryOp::Rem],
    &[BinaryOp::And, BinaryOp::Or, BinaryOp::Xor],
    &[BinaryOp::Shl, BinaryOp::Shr, BinaryOp::Ushr],
];

/// In the order of the text.
pub fn mutants(program: &Program, source: &str, method: MethodId) -> Vec<Mutant> {
    mutants_of_all(program, source, [method].into_iter())
}

pub fn mutants_of_all(program: &Program, source: &str, methods: impl Iterator<Item = MethodId>) -> Vec<Mutant> {
    let (syntax, mut found) = (&SyntaxIndex::of_source(source), Vec::new());
    for method in methods {
        let body = &program.method(method).body;
        let mut lister = Lister { program, method, body, source, syntax, found };
        body.sites.iter().for_each(|site| lister.site(site));
        lister.negations();
        lister.deletions();
        found = lister.found;
    }
    found.sort_by_key(|(place, _)| *place);
    found.into_iter().take(MOST_MUTANTS).map(|(_, mutant)| mutant).collect()
}

struct Lister<'a> {
    program: &'a Program,
    method: MethodId,
    body: &'a Body,
    source: &'a str,
    syntax: &'a SyntaxIndex<'a>,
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

    /// Writes `new` in place of `span`.
    fn replace(&mut self, operator: Operator, span: Span, new: &str, edits: Vec<(Pc, Instr)>) {
        self.add(operator, span, (span, spaced(self.source, span, new)), edits);
    }

    /// Writes `new` in place of the binary operator at `span`.
    fn replace_infix(&mut self, operator: Operator, span: Span, new: Infix, edits: Vec<(Pc, Instr)>) {
        if let Some(change) = self.syntax.with_operator(span, new) {
            self.add(operator, span, change, edits);
        }
    }

    /// The jumps in a stretch of code, redirected. Each of `moves` is an old target and its new one.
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
        let &Site { span, pc, .. } = site;
        match (&site.kind, self.body.code[pc as usize]) {
            (SiteKind::Comparison, Instr::Branch { comparison: old, kind, a, b, then, otherwise, condition }) => {
                let count = if matches!(kind, Kind::Boolean | Kind::Reference) { 2 } else { COMPARISONS.len() };
                for &comparison in COMPARISONS[..count].iter().filter(|&&new| new != old) {
                    let edit = (pc, Instr::Branch { comparison, kind, a, b, then, otherwise, condition });
                    self.replace_infix(Operator::Relational, span, Infix::Compare(comparison), vec![edit]);
                }
            }
            (SiteKind::Binary | SiteKind::CompoundAssignment, Instr::Binary { op: old, kind, dst, a, b }) => {
                let family = FAMILIES.into_iter().filter(|family| family.contains(&old));
                let operator = if kind == Kind::Boolean { Operator::Conditional } else { Operator::Arithmetic };
                for &op in family.flatten().filter(|&&new| new != old) {
                    let (new, edits) = (Infix::Arithmetic(op), vec![(pc, Instr::Binary { op, kind, dst, a, b })]);
                    match site.kind {
                        SiteKind::Binary => self.replace_infix(operator, span, new, edits),
                        _ => self.replace(operator, span, &format!("{}=", new.symbol()), edits),
                    }
                }
            }
            (SiteKind::Increment, Instr::Binary { op, kind, dst, a, b }) => {
                let (op, symbol) = if op == BinaryOp::Add { (BinaryOp::Sub, "--") } else { (BinaryOp::Add, "++") };
                let edit = (pc, Instr::Binary { op, kind, dst, a, b });
                self.replace(Operator::Unary, span, symbol, vec![edit]);
            }
            (SiteKind::Unary, Instr::Unary { dst, src, .. }) => {
                self.replace(Operator::Unary, span, "", vec![(pc, Instr::Move { dst, src })]);
            }
            (&SiteKind::Not { end, when_true, when_false }, _) => {
                let edits = self.retargeted(pc..end, [(when_true, when_false), (when_false, when_true)]);
                self.replace(Operator::Unary, span, "", edits);
            }
            (&SiteKind::Logical { and, right, when_true, when_false }, _) => {
                let moves = match and {
                    true => [(right, when_true), (when_false, right)],
                    false => [(right, when_false), (when_true, right)],
                };
                let edits = self.retargeted(pc..right, moves);
                self.replace_infix(Operator::Conditional, span, Infix::Logical { and: !and }, edits);
            }
            (&SiteKind::Constant(primitive), Instr::Const { dst, value }) if !self.declares_constant(pc) => {
                for new in neighbours(primitive, value) {
                    let Datum::Primitive(_, value) = new else { continue };
                    let literal = new.to_java(self.program, &Type::Primitive(primitive)).unwrap_or_default();
                    self.replace(Operator::Constant, span, &literal, vec![(pc, Instr::Const { dst, value })]);
                }
            }
            (SiteKind::Return, Instr::Move { dst, .. }) => self.returns(site, dst),
            _ => {}
        }
    }

    /// A `final` variable's value is copied to wherever it is used, so changing this one instruction would miss those.
    fn declares_constant(&self, pc: Pc) -> bool {
        let start = self.node_at(pc).map(|node| self.body.nodes[node].span.start);
        self.syntax.locals.iter().any(|local| local.is_final && Some(local.start) == start)
    }

    /// Returns a fixed value in place of working one out.
    fn returns(&mut self, &Site { span, pc, .. }: &Site, dst: u16) {
        let Some(start) = self.node_at(pc).map(|node| self.body.nodes[node].code.start) else { return };
        let written = &self.source[span.range()];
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
            self.replace(Operator::Return, span, text, edits);
        }
        let Some(class) = result.class() else { return };
        let Class { constants, fields, .. } = self.program.class(class);
        // An enum constant is replaced by the next one, and any other value by the first.
        let qualifier = self.syntax.qualifier(span);
        let own = match self.body.code[..pc as usize] {
            [.., Instr::GetStatic { slot, .. }] if qualifier.is_some() => {
                fields[..constants.len()].iter().position(|field| field.slot == slot)
            }
            _ => None,
        };
        let other = own.map_or(0, |own| (own + 1) % constants.len());
        if own != Some(other) && other < constants.len() {
            let mut edits = vec![(start, Instr::Initialize { class }), (start + 1, Instr::Jump { target: pc })];
            edits.push((pc, Instr::GetStatic { dst, slot: fields[other].slot }));
            let owner = qualifier.filter(|owner| own.is_some() && !owner.is_empty());
            let owner = Expression::primary(owner.map_or_else(|| self.program.class_name(class), Into::into));
            self.replace(Operator::Return, span, owner.field(&constants[other]).text(), edits);
        }
    }

    /// Puts `!` before each condition that has none yet, and is no comparison or `instanceof`. The test of a for-each
    /// is no expression of the text, so it gets none.
    fn negations(&mut self) {
        for &partwise_java::ir::Condition { span, pc, .. } in &self.body.conditions {
            if let Instr::Test { value, then, otherwise, condition } = self.body.code[pc as usize]
                && let Some(written) = self.syntax.expression(span)
                && !self.syntax.is_negated(span)
                && !self.syntax.is_instance_test(span)
            {
                let edit = (pc, Instr::Test { value, then: otherwise, otherwise: then, condition });
                self.replace(Operator::Unary, span, written.not().text(), vec![edit]);
            }
        }
    }

    fn deletions(&mut self) {
        let points = Points::of(self.program, self.method);
        let variables = Variables::of(self.program.method(self.method), &points);
        for (index, node) in (0..).zip(&self.body.nodes) {
            if node.kind == NodeKind::Expression && !variables.needs(&points, index) {
                // Where the statement is all of a branch, something has to stand in its place.
                let filler = if self.syntax.is_body(node.span) { "{}" } else { "" };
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
