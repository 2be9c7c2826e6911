//! Results as texts that can be typed back, and that no other result shares.

use super::equality::{equals, has_equals, visible};
use super::fields::own_fields;
use partwise_java::{ClassKind, Datum, Machine, MethodId, Primitive, Program, Type};
use partwise_solver::construction::{can_be_named, makers};

/// As Java prints the value, but with quotes around texts, and with the calls that [`rebuilt`] has found.
pub(super) fn shown(program: &Program, datum: &Datum) -> String {
    let text = |datum| shown(program, datum);
    let listed = |texts: Vec<String>| texts.join(", ");
    match datum {
        Datum::Array(_, items) | Datum::List(items) | Datum::Set(items) => {
            format!("[{}]", listed(items.iter().map(text).collect()))
        }
        Datum::Map(entries) => {
            format!("{{{}}}", listed(entries.iter().map(|(a, b)| format!("{}={}", text(a), text(b))).collect()))
        }
        Datum::Call(maker, parts) if program.class(program.method(*maker).class).kind == ClassKind::Record => {
            let class = program.method(*maker).class;
            let fields =
                own_fields(program, class).zip(parts).map(|(field, part)| format!("{}={}", field.name, text(part)));
            format!("{}[{}]", program.nearest_name(class), listed(fields.collect()))
        }
        Datum::Call(..) if datum.made_class(program).is_none() => datum.show(program),
        Datum::Call(..) | Datum::String(_) | Datum::Primitive(Primitive::Char, _) => {
            datum.to_java(program, &Type::OBJECT).unwrap_or_else(|| datum.show(program))
        }
        _ => datum.show(program),
    }
}

/// A result with each object replaced by a call that makes an equal one with the same fields. None unless all its
/// objects have their own `equals`, and such a call.
pub fn rebuilt(program: &Program, datum: &Datum) -> Option<Datum> {
    let mut rebuilt = datum.clone();
    rebuild(&mut Machine::new(program), &mut rebuilt).map(|()| rebuilt)
}

fn rebuild(machine: &mut Machine, datum: &mut Datum) -> Option<()> {
    let program = machine.program();
    let class = match &*datum {
        Datum::Cut => return None,
        Datum::Object(class, _) => *class,
        Datum::Call(..) if datum.made_class(program).is_some() && has_equals(program, datum) => {
            datum.parts_mut().into_iter().try_for_each(|part| rebuild(machine, part))?;
            let (a, b) = (machine.load(datum, &Type::OBJECT).ok()?, machine.load(datum, &Type::OBJECT).ok()?);
            return (equals(machine, a, b) == Ok(true)).then_some(());
        }
        _ => return datum.parts_mut().into_iter().try_for_each(|part| rebuild(machine, part)),
    };
    (has_equals(program, datum) && can_be_named(program, class)).then_some(())?;
    let mut fields = datum.clone();
    fields.parts_mut().into_iter().try_for_each(|part| rebuild(machine, part))?;
    let fields: Vec<_> = own_fields(program, class).map(|field| (field, fields.parts()[field.slot as usize])).collect();
    // Each parameter takes the field of its name, or else the first that is left of its type.
    let call = |maker: MethodId| {
        let mut left = fields.clone();
        let arguments = program.method(maker).parameters.iter().map(|parameter| {
            let fitting = left.iter().enumerate().filter(|(_, (field, _))| {
                program.is_assignable(&program.erasure(&field.ty), &program.erasure(&parameter.ty))
            });
            let (at, _) = fitting.min_by_key(|(_, (field, _))| field.name != parameter.name)?;
            Some(left.remove(at).1.clone())
        });
        Some(Datum::Call(maker, arguments.collect::<Option<_>>()?))
    };
    // It is made twice, since an object that counts its kind is never made again.
    let mut makes_it = |call: &Datum| {
        machine.reset();
        let [Ok(a), Ok(b)] = [(); 2].map(|()| machine.load(call, &Type::OBJECT)) else { return false };
        [a, b].iter().all(|&made| visible(machine, made, &Type::OBJECT).same(datum))
            && equals(machine, a, b) == Ok(true)
    };
    let ty = program.input_type(&Type::raw(class));
    *datum = makers(program, &ty).into_iter().filter_map(|maker| call(maker.method)).find(|call| makes_it(call))?;
    Some(())
}
