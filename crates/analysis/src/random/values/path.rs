//! The path condition of an input: every decision that a condition takes for it, written in terms of the inputs.
//!
//! The lowered code is walked with Java expressions in its registers. Calls into the source are followed; any other
//! call stays a call. Each decision is compiled and run on the input to learn which way it goes, so each conjunct is
//! Java that is true of the input. A method that changes the heap cannot be followed, and stays a call too.

use partwise_java::ir::{BinaryOp, Comparison, Instr, Kind, Reg, UnaryOp, Word};
use partwise_java::{ClassId, Datum, Machine, MethodId, Origin, Outcome, Parameter, Primitive, Program, Type};

const MAX_STEPS: u32 = 20_000;
const MAX_DECISIONS: u32 = 400;
const MAX_DEPTH: u32 = 40;
const LONGEST_TERM: usize = 400;

/// How tightly an expression binds.
const COMPARISON: u8 = 4;
const PREFIX: u8 = 8;
const PRIMARY: u8 = 9;

#[derive(Clone)]
enum Term {
    Constant(Kind, Word),
    Text {
        text: String,
        binding: u8,
        ty: Type,
    },
    /// A list's iterator, and how many elements it has given.
    Iterator(String, u32),
}

fn primary(text: String, ty: Type) -> Term {
    Term::Text { text, binding: PRIMARY, ty }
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
        let arguments = parameters.iter().map(|each| primary(each.name.clone(), each.ty.clone())).collect();
        let result = walker.walk(condition, arguments, 0)?;
        walker.decide(&result)?;
    }
    Some(walker.conjuncts)
}

struct Walker<'a> {
    program: &'a Program,
    /// Where the decisions are compiled.
    scratch: Program,
    parameters: &'a [Parameter],
    context: Option<ClassId>,
    input: &'a [Datum],
    conjuncts: Vec<String>,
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
                    primary(
                        Datum::String(program.string(index).to_vec()).to_java(program, &Type::STRING)?,
                        Type::STRING,
                    ),
                ),
                Instr::Move { dst, src }
                | Instr::ToExact { dst, src }
                | Instr::FromExact { dst, src, .. }
                | Instr::Box { dst, src, .. } => (dst, at(src).clone()),
                Instr::Unbox { primitive, dst, src } => (dst, retyped(at(src), Type::Primitive(primitive))),
                Instr::CheckCast { src, class } => (src, retyped(at(src), Type::raw(class))),
                Instr::Convert { to, dst, src, .. } => {
                    let text = format!("({}) {}", to.keyword(), self.text(at(src), PREFIX)?);
                    (dst, Term::Text { text, binding: PREFIX, ty: Type::Primitive(to) })
                }
                Instr::Unary { op, kind, dst, src } => {
                    let sign = if op == UnaryOp::Negate {
                        "-"
                    } else if kind == Kind::Boolean {
                        "!"
                    } else {
                        "~"
                    };
                    let text = format!("{sign}{}", self.text(at(src), PRIMARY)?);
                    (dst, Term::Text { text, binding: PREFIX, ty: Type::Unknown })
                }
                Instr::Binary { op, dst, a, b, .. } => (dst, self.binary(op, at(a), at(b))?),
                Instr::ArrayLength { dst, array } => {
                    (dst, primary(format!("{}.length", self.text(at(array), PRIMARY)?), Type::INT))
                }
                Instr::ArrayGet { dst, array, index } => {
                    let Term::Text { ty: Type::Array(element), .. } = at(array) else { return None };
                    (
                        dst,
                        primary(
                            format!("{}[{}]", self.text(at(array), PRIMARY)?, self.text(at(index), 0)?),
                            (**element).clone(),
                        ),
                    )
                }
                Instr::GetField { dst, object, slot } => {
                    let Term::Text { ty, .. } = at(object) else { return None };
                    let ancestors = &program.class(program.erasure(ty).class()?).ancestors;
                    let mut fields = ancestors.iter().flat_map(|&class| &program.class(class).fields);
                    let field = fields.find(|field| !field.is_static && field.slot == u32::from(slot))?;
                    let accessor = if ancestors.contains(&ClassId::RECORD) { "()" } else { "" };
                    (
                        dst,
                        primary(
                            format!("{}.{}{accessor}", self.text(at(object), PRIMARY)?, field.name),
                            field.ty.clone(),
                        ),
                    )
                }
                Instr::GetStatic { dst, slot } => {
                    let mut fields =
                        program.classes().flat_map(|(id, class)| class.fields.iter().map(move |field| (id, field)));
                    let (class, field) =
                        fields.find(|(_, field)| field.is_static && field.is_final && field.slot == slot)?;
                    (dst, primary(format!("{}.{}", program.class_name(class), field.name), field.ty.clone()))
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
            ("iterator", [list]) => return Some(Term::Iterator(self.text(list, PRIMARY)?, 0)),
            ("next", [Term::Iterator(list, given)]) => {
                return Some(primary(format!("{list}.get({given})"), Type::Unknown));
            }
            ("hasNext", [Term::Iterator(list, given)]) => {
                let size = primary(format!("{list}.size()"), Type::INT);
                let has_next =
                    self.compare(Comparison::Lt, Kind::Int, &Term::Constant(Kind::Int, (*given).into()), &size)?;
                return Some(Term::Constant(Kind::Boolean, has_next.into()));
            }
            _ => {}
        }
        let (receiver, rest) = arguments.split_at(method.has_this().into());
        let prefix = match receiver.first() {
            Some(receiver) => self.text(receiver, PRIMARY)? + ".",
            None if method.class == ClassId::CONDITIONS || Some(method.class) == self.context => String::new(),
            None => program.class_name(method.class) + ".",
        };
        let rest: Option<Vec<_>> = rest.iter().map(|argument| self.text(argument, 0)).collect();
        Some(primary(format!("{prefix}{}({})", method.name, rest?.join(", ")), method.result.clone()))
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
        let (sign, binding) = match op {
            BinaryOp::Add if matches!(a, Term::Constant(_, 0)) => return Some(b.clone()),
            BinaryOp::Mul => ("*", 7),
            BinaryOp::Div => ("/", 7),
            BinaryOp::Rem => ("%", 7),
            BinaryOp::Add => ("+", 6),
            BinaryOp::Sub => ("-", 6),
            BinaryOp::Shl => ("<<", 5),
            BinaryOp::Shr => (">>", 5),
            BinaryOp::Ushr => (">>>", 5),
            BinaryOp::And => ("&", 3),
            BinaryOp::Xor => ("^", 2),
            BinaryOp::Or => ("|", 1),
        };
        let text = format!("{} {sign} {}", self.text(a, binding)?, self.text(b, binding + 1)?);
        Some(Term::Text { text, binding, ty: Type::Unknown })
    }

    /// In brackets if it binds less tightly than `least`.
    fn text(&self, term: &Term, least: u8) -> Option<String> {
        match *term {
            Term::Text { ref text, .. } if text.len() > LONGEST_TERM => None,
            Term::Text { ref text, binding, .. } => {
                Some(if binding < least { format!("({text})") } else { text.clone() })
            }
            Term::Iterator(..) => None,
            Term::Constant(Kind::Reference, _) => Some("null".to_owned()),
            Term::Constant(kind, word) => {
                let primitive = match kind {
                    Kind::Boolean => Primitive::Boolean,
                    Kind::Float => Primitive::Float,
                    Kind::Double => Primitive::Double,
                    _ if i32::try_from(word as i64).is_ok() => Primitive::Int,
                    _ => Primitive::Long,
                };
                Datum::Primitive(primitive, word).to_java(self.program, &Type::Primitive(primitive))
            }
        }
    }

    fn compare(&mut self, comparison: Comparison, kind: Kind, a: &Term, b: &Term) -> Option<bool> {
        let (sign, opposite) = match comparison {
            Comparison::Eq => ("==", "!="),
            Comparison::Ne => ("!=", "=="),
            Comparison::Lt => ("<", ">="),
            Comparison::Le => ("<=", ">"),
            Comparison::Gt => (">", "<="),
            Comparison::Ge => (">=", "<"),
        };
        let letter = Type::Primitive(Primitive::Char);
        let right = match (a, b) {
            (Term::Text { ty, .. }, &Term::Constant(_, unit @ 0..=0xffff)) if *ty == letter => {
                Datum::char(unit as u16).to_java(self.program, &letter)?
            }
            _ => self.text(b, COMPARISON + 1)?,
        };
        let mut left = self.text(a, COMPARISON + 1)?;
        // Two boxes would be compared by identity.
        if kind != Kind::Reference
            && matches!(comparison, Comparison::Eq | Comparison::Ne)
            && left.contains(".get(")
            && right.contains(".get(")
        {
            left.insert(0, '+');
        }
        let holds = self.evaluate(&format!("{left} {sign} {right}"))?;
        // After `xs.size() == 3`, a loop's `1 < xs.size()` says nothing new.
        let is_known = |term: &Term, text: &str| {
            let is_number = |rest: &str| rest.strip_prefix(" == ").is_some_and(|number| number.parse::<i64>().is_ok());
            matches!(term, Term::Constant(..))
                || self.conjuncts.iter().any(|known| known.strip_prefix(text).is_some_and(is_number))
        };
        if !(is_known(a, &left) && is_known(b, &right)) {
            self.note(match kind {
                _ if holds => format!("{left} {sign} {right}"),
                Kind::Float | Kind::Double => format!("!({left} {sign} {right})"),
                _ => format!("{left} {opposite} {right}"),
            });
        }
        Some(holds)
    }

    fn decide(&mut self, term: &Term) -> Option<bool> {
        if let Term::Constant(_, word) = term {
            return Some(*word != 0);
        }
        let holds = self.evaluate(&self.text(term, 0)?)?;
        self.note(if holds { self.text(term, 0)? } else { format!("!{}", self.text(term, PREFIX)?) });
        Some(holds)
    }

    fn evaluate(&mut self, condition: &str) -> Option<bool> {
        self.decisions += 1;
        (self.decisions <= MAX_DECISIONS).then_some(())?;
        let method = self.scratch.add_condition(condition, self.parameters, self.context).ok()?;
        match Machine::new(&self.scratch).run(method, self.input) {
            Outcome::Value(datum) => Some(datum == Datum::boolean(true)),
            _ => None,
        }
    }

    fn note(&mut self, conjunct: String) {
        if !self.conjuncts.contains(&conjunct) {
            self.conjuncts.push(conjunct);
        }
    }
}

fn retyped(term: &Term, ty: Type) -> Term {
    match term {
        Term::Text { text, binding, .. } => Term::Text { text: text.clone(), binding: *binding, ty },
        _ => term.clone(),
    }
}
