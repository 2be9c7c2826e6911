//! The path condition of an input: every decision that a condition takes for it, written in terms of the inputs.
//!
//! The lowered code is walked with Java expressions in its registers. Calls into the source are followed; any other
//! call stays a call. Each decision is compiled and run on the input to learn which way it goes, so each conjunct is
//! Java that is true of the input. A method that changes the heap cannot be followed, and stays a call too.

use partwise_java::ir::{BinaryOp, Comparison, Instr, Kind, Reg, UnaryOp, Word};
use partwise_java::{
    ClassId, Datum, Expression, Infix, Machine, MethodId, Origin, Outcome, Parameter, Prefix, Primitive, Program, Type,
};

const MAX_STEPS: u32 = 20_000;
const MAX_DECISIONS: u32 = 400;
const MAX_DEPTH: u32 = 40;
const LONGEST_TERM: usize = 400;

/// What a register holds.
#[derive(Clone)]
enum Term {
    Constant(Kind, Word),
    Written {
        expression: Expression,
        /// That of the register, as far as it is known.
        ty: Type,
        /// Whether Java takes the expression for a reference, which it still does after the code has unboxed it.
        is_reference: bool,
    },
    /// A list's iterator, and how many elements it has given.
    Iterator(Expression, u32),
}

fn written(expression: Expression, ty: Type) -> Term {
    Term::Written { expression, is_reference: ty.is_reference(), ty }
}

/// The result of an operator.
fn computed(expression: Expression) -> Term {
    Term::Written { expression, ty: Type::Unknown, is_reference: false }
}

struct Conjunct {
    condition: Expression,
    /// If it says that an expression equals a whole number, that expression.
    fixes: Option<Expression>,
}

/// The conjuncts under which some conditions, all over the same inputs, go the way they go for `input`.
pub fn path_condition(
    program: &Program,
    conditions: &[MethodId],
    context: Option<ClassId>,
    input: &[Datum],
) -> Option<Vec<String>> {
    let parameters = &program.method(*conditions.first()?).parameters;
    let scratch = program.clone();
    let mut walker =
        Walker { program, scratch, parameters, context, input, conjuncts: Vec::new(), steps: 0, decisions: 0 };
    for &condition in conditions {
        let arguments =
            parameters.iter().map(|each| written(Expression::primary(&each.name), each.ty.clone())).collect();
        let result = walker.walk(condition, arguments, 0)?;
        walker.decide(&result)?;
    }
    Some(walker.conjuncts.into_iter().map(|conjunct| conjunct.condition.into()).collect())
}

struct Walker<'a> {
    program: &'a Program,
    /// Where the decisions are compiled.
    scratch: Program,
    parameters: &'a [Parameter],
    context: Option<ClassId>,
    input: &'a [Datum],
    conjuncts: Vec<Conjunct>,
    steps: u32,
    decisions: u32,
}

impl Walker<'_> {
    fn walk(&mut self, method: MethodId, arguments: Vec<Term>, depth: u32) -> Option<Term> {
        let (program, body) = (self.program, &self.program.method(method).body);
        let mut registers: Vec<Term> = body.registers.iter().map(|&kind| Term::Constant(kind, 0)).collect();
        registers.splice(..arguments.len(), arguments);
        let mut pc = 0;
        while self.steps < MAX_STEPS {
            self.steps += 1;
            let at = |register: Reg| &registers[usize::from(register)];
            let instr = body.code[pc as usize];
            pc += 1;
            let (dst, term) = match instr {
                Instr::Statement { .. } | Instr::Initialize { .. } => continue,
                Instr::Return { value } => return value.map(|value| at(value).clone()),
                Instr::Jump { target } => {
                    pc = target;
                    continue;
                }
                Instr::Branch { comparison, kind, a, b, then, otherwise, .. } => {
                    pc = if self.compare(comparison, kind, at(a), at(b))? { then } else { otherwise };
                    continue;
                }
                Instr::Test { value, then, otherwise, .. } => {
                    pc = if self.decide(at(value))? { then } else { otherwise };
                    continue;
                }
                Instr::Const { dst, value } => (dst, Term::Constant(body.registers[usize::from(dst)], value)),
                Instr::String { dst, index } => (
                    dst,
                    written(self.literal(&Datum::String(program.string(index).to_vec()), &Type::STRING)?, Type::STRING),
                ),
                Instr::Move { dst, src }
                | Instr::ToExact { dst, src }
                | Instr::FromExact { dst, src, .. }
                | Instr::Box { dst, src, .. } => (dst, at(src).clone()),
                Instr::Unbox { primitive, dst, src } => (dst, retyped(at(src), Type::Primitive(primitive))),
                Instr::CheckCast { src, class } => (src, retyped(at(src), Type::raw(class))),
                Instr::Convert { to, dst, src, .. } => {
                    (dst, written(self.expression(at(src))?.cast(to), Type::Primitive(to)))
                }
                Instr::Unary { op, kind, dst, src } => {
                    let op = match (op, kind) {
                        (UnaryOp::Negate, _) => Prefix::Minus,
                        (UnaryOp::Not, Kind::Boolean) => Prefix::Not,
                        (UnaryOp::Not, _) => Prefix::Complement,
                    };
                    (dst, computed(self.expression(at(src))?.prefix(op)))
                }
                Instr::Binary { op, dst, a, b, .. } => (dst, self.binary(op, at(a), at(b))?),
                Instr::ArrayLength { dst, array } => {
                    (dst, written(self.expression(at(array))?.field("length"), Type::INT))
                }
                Instr::ArrayGet { dst, array, index } => {
                    let Term::Written { ty: Type::Array(element), .. } = at(array) else { return None };
                    (dst, written(self.expression(at(array))?.index(&self.expression(at(index))?), (**element).clone()))
                }
                Instr::GetField { dst, object, slot } => {
                    let Term::Written { ty, .. } = at(object) else { return None };
                    let ancestors = &program.class(program.erasure(ty).class()?).ancestors;
                    let mut fields = ancestors.iter().flat_map(|&class| &program.class(class).fields);
                    let field = fields.find(|field| !field.is_static && field.slot == u32::from(slot))?;
                    let object = self.expression(at(object))?;
                    let read = match ancestors.contains(&ClassId::RECORD) {
                        true => Expression::call(Some(&object), &field.name, &[]),
                        false => object.field(&field.name),
                    };
                    (dst, written(read, field.ty.clone()))
                }
                Instr::GetStatic { dst, slot } => {
                    let mut fields =
                        program.classes().flat_map(|(id, class)| class.fields.iter().map(move |field| (id, field)));
                    let (class, field) =
                        fields.find(|(_, field)| field.is_static && field.is_final && field.slot == slot)?;
                    (dst, written(Expression::primary(program.class_name(class)).field(&field.name), field.ty.clone()))
                }
                Instr::Call { method, args, dst: Some(dst) } | Instr::CallVirtual { method, args, dst: Some(dst) } => {
                    let arguments: Vec<Term> = body.args(args).iter().map(|&register| at(register).clone()).collect();
                    if let (Some(Term::Iterator(list, given)), "next") =
                        (arguments.first(), program.method(method).name.as_str())
                    {
                        registers[usize::from(body.args(args)[0])] = Term::Iterator(list.clone(), given + 1);
                    }
                    (dst, self.call(method, arguments, depth)?)
                }
                _ => return None,
            };
            registers[usize::from(dst)] = term;
        }
        None
    }

    fn call(&mut self, id: MethodId, arguments: Vec<Term>, depth: u32) -> Option<Term> {
        let (program, method) = (self.program, self.program.method(id));
        let is_overridden = program.classes().any(|(_, class)| class.overrides.contains_key(&id));
        if method.origin == Origin::Source && !is_overridden && depth < MAX_DEPTH {
            let known = self.conjuncts.len();
            match self.walk(id, arguments.clone(), depth + 1) {
                Some(result) => return Some(result),
                None => self.conjuncts.truncate(known),
            }
        }
        match (method.name.as_str(), &arguments[..]) {
            ("iterator", [list]) => return Some(Term::Iterator(self.expression(list)?, 0)),
            ("next", [Term::Iterator(list, given)]) => {
                return Some(written(
                    Expression::call(Some(list), "get", &[Expression::primary(given.to_string())]),
                    Type::Unknown,
                ));
            }
            ("hasNext", [Term::Iterator(list, given)]) => {
                let size = written(Expression::call(Some(list), "size", &[]), Type::INT);
                let has_next =
                    self.compare(Comparison::Lt, Kind::Int, &Term::Constant(Kind::Int, (*given).into()), &size)?;
                return Some(Term::Constant(Kind::Boolean, has_next.into()));
            }
            _ => {}
        }
        let (receiver, rest) = arguments.split_at(method.has_this().into());
        let receiver = match receiver.first() {
            Some(receiver) => Some(self.expression(receiver)?),
            None if method.class == ClassId::CONDITIONS || Some(method.class) == self.context => None,
            None => Some(Expression::primary(program.class_name(method.class))),
        };
        let rest: Option<Vec<_>> = rest.iter().map(|argument| self.expression(argument)).collect();
        Some(written(Expression::call(receiver.as_ref(), &method.name, &rest?), method.result.clone()))
    }

    fn binary(&self, op: BinaryOp, a: &Term, b: &Term) -> Option<Term> {
        if let (&Term::Constant(kind @ (Kind::Int | Kind::Exact(_)), a), &Term::Constant(_, b)) = (a, b) {
            let (a, b) = (i32::try_from(a as i64).ok()?, i32::try_from(b as i64).ok()?);
            let folded = match op {
                BinaryOp::Add => a.checked_add(b),
                BinaryOp::Sub => a.checked_sub(b),
                BinaryOp::Mul => a.checked_mul(b),
                BinaryOp::Div => a.checked_div(b),
                BinaryOp::Rem => a.checked_rem(b),
                _ => None,
            };
            if let Some(value) = folded {
                return Some(Term::Constant(kind, value as Word));
            }
        }
        if op == BinaryOp::Add && matches!(a, Term::Constant(_, 0)) {
            return Some(b.clone());
        }
        Some(computed(self.expression(a)?.infix(Infix::Arithmetic(op), &self.expression(b)?)))
    }

    fn literal(&self, datum: &Datum, ty: &Type) -> Option<Expression> {
        Expression::parse(&datum.to_java(self.program, ty)?).ok()
    }

    /// `None` for a term that cannot be written, or has grown too long.
    fn expression(&self, term: &Term) -> Option<Expression> {
        match *term {
            Term::Written { ref expression, .. } => {
                (expression.text().len() <= LONGEST_TERM).then(|| expression.clone())
            }
            Term::Iterator(..) => None,
            Term::Constant(Kind::Reference, _) => Some(Expression::primary("null")),
            Term::Constant(kind, word) => {
                let primitive = match kind {
                    Kind::Boolean => Primitive::Boolean,
                    Kind::Float => Primitive::Float,
                    Kind::Double => Primitive::Double,
                    _ if i32::try_from(word as i64).is_ok() => Primitive::Int,
                    _ => Primitive::Long,
                };
                self.literal(&Datum::Primitive(primitive, word), &Type::Primitive(primitive))
            }
        }
    }

    fn compare(&mut self, comparison: Comparison, kind: Kind, a: &Term, b: &Term) -> Option<bool> {
        let letter = Type::Primitive(Primitive::Char);
        let (right, is_whole_number) = match (a, b) {
            (Term::Written { ty, .. }, &Term::Constant(_, unit @ 0..=0xffff)) if *ty == letter => {
                (self.literal(&Datum::char(unit as u16), &letter)?, false)
            }
            _ => (self.expression(b)?, matches!(b, Term::Constant(Kind::Int | Kind::Long | Kind::Exact(_), _))),
        };
        let mut left = self.expression(a)?;
        // Two boxes would be compared by identity, so one is unboxed: `+xs.get(0) == xs.get(1)`.
        let are_boxes = kind != Kind::Reference
            && [a, b].iter().all(|term| matches!(term, Term::Written { is_reference: true, .. }));
        if are_boxes && matches!(comparison, Comparison::Eq | Comparison::Ne) {
            left = if kind == Kind::Boolean { left.cast(Primitive::Boolean) } else { left.prefix(Prefix::Plus) };
        }
        let holds = self.evaluate(&left.compare(comparison, &right))?;
        // After `xs.size() == 3`, a loop's `1 < xs.size()` says nothing new.
        let is_known = |term: &Term, expression: &Expression| {
            matches!(term, Term::Constant(..))
                || self.conjuncts.iter().any(|known| known.fixes.as_ref() == Some(expression))
        };
        if !(is_known(a, &left) && is_known(b, &right)) {
            let true_one = if holds { comparison } else { comparison.opposite() };
            let condition = match kind {
                Kind::Float | Kind::Double if !holds => left.compare(comparison, &right).not(),
                _ => left.compare(true_one, &right),
            };
            self.note(condition, (is_whole_number && true_one == Comparison::Eq).then_some(left));
        }
        Some(holds)
    }

    fn decide(&mut self, term: &Term) -> Option<bool> {
        if let Term::Constant(_, word) = term {
            return Some(*word != 0);
        }
        let condition = self.expression(term)?;
        let holds = self.evaluate(&condition)?;
        self.note(if holds { condition } else { condition.not() }, None);
        Some(holds)
    }

    fn evaluate(&mut self, condition: &Expression) -> Option<bool> {
        self.decisions += 1;
        (self.decisions <= MAX_DECISIONS).then_some(())?;
        let method = self.scratch.add_condition(condition.text(), self.parameters, self.context).ok()?;
        match Machine::new(&self.scratch).run(method, self.input) {
            Outcome::Value(datum) => Some(datum == Datum::boolean(true)),
            _ => None,
        }
    }

    fn note(&mut self, condition: Expression, fixes: Option<Expression>) {
        if self.conjuncts.iter().all(|known| known.condition != condition) {
            self.conjuncts.push(Conjunct { condition, fixes });
        }
    }
}

fn retyped(term: &Term, ty: Type) -> Term {
    match term.clone() {
        Term::Written { expression, is_reference, .. } => Term::Written { expression, ty, is_reference },
        other => other,
    }
}
