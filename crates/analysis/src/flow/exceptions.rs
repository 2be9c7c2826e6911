//! Which `catch` and `finally` blocks an instruction can reach by throwing.

use partwise_java::ir::{BinaryOp, Instr, Kind, Native, Pc};
use partwise_java::{ClassId, MethodId, MethodKind, Origin, Program};

enum Thrown {
    Anything,
    Only(Vec<ClassId>),
}

/// Where an exception at `pc` can be caught, and whether one can leave the method.
pub fn destinations(program: &Program, method: MethodId, pc: Pc) -> (Vec<Pc>, bool) {
    let body = &program.method(method).body;
    let mut handlers = body.handlers.iter().filter(|handler| handler.range.contains(&pc)).peekable();
    if handlers.peek().is_none() {
        return (Vec::new(), true);
    }
    let mut left = thrown(program, method, pc);
    let mut targets = Vec::new();
    for handler in handlers {
        match &mut left {
            Thrown::Anything => {
                targets.push(handler.target);
                if handler.class == ClassId::THROWABLE {
                    left = Thrown::Only(Vec::new());
                }
            }
            Thrown::Only(classes) => {
                let before = classes.len();
                classes.retain(|&class| !program.is_subclass(class, handler.class));
                targets.extend((classes.len() < before).then_some(handler.target));
            }
        }
    }
    (targets, !matches!(left, Thrown::Only(classes) if classes.is_empty()))
}

fn thrown(program: &Program, method: MethodId, pc: Pc) -> Thrown {
    let method = program.method(method);
    let code = &method.body.code;
    Thrown::Only(match code[pc as usize] {
        Instr::Binary { op: BinaryOp::Div | BinaryOp::Rem, kind: Kind::Int | Kind::Long, .. } => {
            vec![ClassId::ARITHMETIC]
        }
        Instr::GetField { object: 0, .. } | Instr::SetField { object: 0, .. } if method.has_this() => Vec::new(),
        Instr::GetField { .. } | Instr::SetField { .. } | Instr::ArrayLength { .. } | Instr::Unbox { .. } => {
            vec![ClassId::NULL_POINTER]
        }
        Instr::ArrayGet { .. } => vec![ClassId::NULL_POINTER, ClassId::ARRAY_INDEX],
        Instr::ArraySet { .. } => vec![ClassId::NULL_POINTER, ClassId::ARRAY_INDEX, ClassId::ARRAY_STORE],
        Instr::NewArray { .. } => vec![ClassId::NEGATIVE_ARRAY_SIZE],
        Instr::CheckCast { .. } => vec![ClassId::CLASS_CAST],
        Instr::Native { native: Native::StringConcat | Native::Math(_) | Native::Print, .. } => Vec::new(),
        Instr::Call { method, .. } | Instr::CallVirtual { method, .. } if is_harmless(program, method) => Vec::new(),
        Instr::Call { .. } | Instr::CallVirtual { .. } | Instr::Native { .. } => return Thrown::Anything,
        Instr::Throw { .. } => match code[..pc as usize].last() {
            // `throw new E(…)`, unless that is only the last arm of a choice.
            Some(&Instr::Call { method, .. })
                if program.method(method).kind == MethodKind::Constructor
                    && !code.contains(&Instr::Jump { target: pc }) =>
            {
                vec![program.method(method).class]
            }
            _ => return Thrown::Anything,
        },
        _ => Vec::new(),
    })
}

/// Calls that nobody expects to throw: making an exception, joining strings, printing, and plain mathematics.
fn is_harmless(program: &Program, method: MethodId) -> bool {
    let method = program.method(method);
    let name = method.name.as_str();
    if method.kind == MethodKind::Constructor {
        return program.is_subclass(method.class, ClassId::THROWABLE);
    }
    method.origin == Origin::Library
        && match method.class {
            ClassId::STRING => name == "valueOf",
            ClassId::MATH => !name.ends_with("Exact") && !matches!(name, "floorDiv" | "floorMod"),
            _ => matches!(name, "print" | "println"),
        }
}
