//! Sequences as Java statements.

use super::catalog::{Catalog, Input};
use super::choice::about;
use super::contracts::{Operands, Probe, Violation};
use super::sequence::{Argument, Call};
use crate::testcase::overloads;
use partwise_java::ir::Comparison;
use partwise_java::{Datum, Expression, Infix, MethodId, MethodKind, Primitive, Script, Type, Visibility};

pub struct Writer<'a> {
    catalog: &'a Catalog<'a>,
    calls: &'a [Call],
    /// Of each call's variable; empty where it has none.
    names: Vec<String>,
}

impl<'a> Writer<'a> {
    /// Variables are named by the last word of their class's name and numbered: `queue1`, `queue2`.
    pub fn new(catalog: &'a Catalog<'a>, calls: &'a [Call]) -> Self {
        let stem = |call: &Call| {
            let class = catalog.types[catalog.variable_type(call)?].class();
            let name = class.map_or("array", |class| &catalog.program.class(class).name);
            let starts_word = |&(at, letter): &(usize, char)| {
                letter.is_uppercase() && name[at..].chars().nth(1).is_some_and(char::is_lowercase)
            };
            let word = &name[name.char_indices().rfind(starts_word).map_or(0, |(at, _)| at)..];
            Some(word.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_lowercase())
        };
        let stems: Vec<Option<String>> = calls.iter().map(stem).collect();
        let numbered = |(position, stem): (usize, &Option<String>)| {
            let number = stems[..=position].iter().filter(|earlier| *earlier == stem).count();
            stem.as_ref().map(|stem| format!("{stem}{number}")).unwrap_or_default()
        };
        Self { catalog, calls, names: stems.iter().enumerate().map(numbered).collect() }
    }

    pub fn name(&self, variable: usize) -> &str {
        &self.names[variable]
    }

    pub fn statements(&self) -> Vec<String> {
        (0..self.calls.len()).map(|position| self.statement(position)).collect()
    }

    pub fn statement(&self, position: usize) -> String {
        let (call, expression) = (&self.calls[position], self.expression(position));
        match self.catalog.variable_type(call) {
            Some(ty) => format!(
                "{} {} = {expression};",
                self.catalog.program.type_name(&self.catalog.types[ty]),
                self.names[position]
            ),
            None if call.times > 1 => format!("for (int i = 0; i < {}; i++) {expression};", call.times),
            None => format!("{expression};"),
        }
    }

    pub fn expression(&self, position: usize) -> String {
        let (program, call) = (self.catalog.program, &self.calls[position]);
        let operation = &self.catalog.operations[call.operation];
        let mut arguments = call.arguments.iter().zip(&operation.inputs);
        let receiver = if operation.has_receiver {
            arguments.next().map(|(own, input)| self.argument(own, input, false))
        } else {
            None
        };
        let method = operation.method.map(|method| program.method(method));
        let exact = operation.is_overloaded || method.is_some_and(|method| method.is_varargs);
        let arguments =
            arguments.map(|(argument, input)| self.argument(argument, input, exact)).collect::<Vec<_>>().join(", ");
        let Some(method) = method else { return arguments };
        let class = program.class_name(method.class);
        match method.kind {
            MethodKind::Constructor if program.class(method.class).type_parameters.is_empty() => {
                format!("new {class}({arguments})")
            }
            MethodKind::Constructor => format!("new {class}<>({arguments})"),
            _ => format!("{}.{}({arguments})", receiver.unwrap_or(class), method.name),
        }
    }

    /// With `exact`, the argument has the very type of its parameter, so that no other overload is chosen.
    fn argument(&self, argument: &Argument, input: &Input, exact: bool) -> String {
        let program = self.catalog.program;
        let cast = |text: &str| format!("({}) {text}", program.type_name(&input.ty));
        match argument {
            Argument::Variable(variable) => {
                let is_of_the_type = self
                    .catalog
                    .variable_type(&self.calls[*variable])
                    .is_some_and(|ty| self.catalog.types[ty] == input.ty);
                if exact && !is_of_the_type { cast(&self.names[*variable]) } else { self.names[*variable].clone() }
            }
            Argument::Counter if exact && input.ty != Type::Primitive(Primitive::Int) => cast("i"),
            Argument::Counter => "i".to_owned(),
            Argument::Literal(datum) => {
                let is_plain = matches!(**datum, Datum::Null | Datum::Primitive(..)) && !exact;
                let text = match is_plain {
                    true => datum.to_java(program, &input.ty),
                    false => Script::argument(program, datum, &input.ty, &self.names),
                };
                let text = text.expect("literals are built from constructors");
                if exact { overloads::exactly_typed(program, datum, &input.ty, text) } else { text }
            }
        }
    }

    /// The statements that show a violation, and the condition that is then false, unless the last of them throws.
    pub fn failing(&self, violation: &Violation, reflects: bool) -> (Vec<String>, Option<String>) {
        let (program, mut code) = (self.catalog.program, self.statements());
        if violation.follows_throw
            && let Some(last) = code.last_mut()
        {
            *last = format!("try {{ {last} }} catch ({} refused) {{ }}", program.jdk_name("Throwable"));
        }
        let (Violation { probe, operands, .. }, a) = (violation, &self.names[violation.operands[0]]);
        let (mut check, mut has_value) =
            (self.check(probe, *operands), !matches!(probe, Probe::HashCode | Probe::ToString));
        if let Some(id) = probe.own_contract() {
            let (method, is_held) = (program.method(id), *probe == Probe::Held(id));
            has_value = method.result != Type::Void;
            if reflects && method.visibility == Visibility::Private {
                let (own, a) =
                    (format!("{}.class", program.class_name(method.class)), if is_held { "part" } else { a });
                let (types, objects) = match method.parameters.len() {
                    0 => (String::new(), if method.has_this() { a } else { "null" }.to_owned()),
                    _ => (format!(", {own}"), format!("null, {a}")),
                };
                code.push(format!(
                    "java.lang.reflect.Method check = {own}.getDeclaredMethod(\"{}\"{types});",
                    method.name
                ));
                code.push("check.setAccessible(true);".into());
                check = Some(format!("{}check.invoke({objects})", if has_value { "(boolean) " } else { "" }));
            }
            if let Some(call) = check.as_ref().filter(|_| is_held) {
                let class = program.class_name(about(program, id)[0]);
                if reflects {
                    let check =
                        if has_value { &format!("if (!({call})) throw new java.lang.AssertionError()") } else { call };
                    let walk = include_str!("held.java").replace("$root", a).replace("$Part", &class);
                    code.extend(walk.replace("$check", check).lines().map(String::from));
                    return (code, None);
                }
                code.push(format!("// For each part of class {class} that {a} holds:"));
            }
        }
        code.extend(check.iter().filter(|_| !has_value).map(|call| format!("{call};")));
        (code, check.filter(|_| has_value))
    }

    /// `None` if the sequence fails by itself.
    fn check(&self, probe: &Probe, operands: Operands) -> Option<String> {
        let (program, [a, b, c]) = (self.catalog.program, operands.map(|operand| &self.names[operand]));
        let has_overload = program.methods().any(|(_, method)| {
            method.name == "equals"
                && method.has_this()
                && matches!(&method.parameters[..], [other] if other.ty != Type::OBJECT)
        });
        let on = |object: &str, method, arguments: &[Expression]| {
            Expression::call(Some(&Expression::primary(object)), method, arguments)
        };
        let equals = |one: &str, other: &str| {
            Expression::primary(format!("{one}.equals({}{other})", if has_overload { "(Object) " } else { "" }))
        };
        let same = |one: Expression, other: Expression| one.compare(Comparison::Eq, &other);
        let implies = |one: Expression, other: Expression| one.not().infix(Infix::OR, &other);
        let check = match probe {
            Probe::LastCall => return None,
            Probe::HashCode => on(a, "hashCode", &[]),
            Probe::ToString => on(a, "toString", &[]),
            Probe::Reflexive => equals(a, a),
            Probe::NotNull => equals(a, "null").not(),
            Probe::NotString(text) => {
                let text = text.to_java(program, &Type::STRING)?;
                same(equals(a, &text), on(&text, "equals", &[Expression::primary(a)]))
            }
            Probe::Symmetric => same(equals(a, b), equals(b, a)),
            Probe::SameHashCode => implies(equals(a, b), same(on(a, "hashCode", &[]), on(b, "hashCode", &[]))),
            Probe::Transitive => implies(equals(a, b).and(&equals(b, c)), equals(a, c)),
            Probe::Overload(method) => same(self.call_on(*method, operands), equals(a, b)),
            Probe::User(method) | Probe::Static(method) => self.call_on(*method, operands),
            Probe::Held(id) => match program.method(*id) {
                method if method.has_this() => on("part", &method.name, &[]),
                method => on(&program.class_name(method.class), &method.name, &[Expression::primary("part")]),
            },
        };
        Some(check.into())
    }

    /// A call of a method on these variables, cast where they are declared with a wider type.
    fn call_on(&self, id: MethodId, operands: Operands) -> Expression {
        let (program, method) = (self.catalog.program, self.catalog.program.method(id));
        let mut objects = about(program, id).into_iter().zip(operands).map(|(class, variable)| {
            let declared =
                self.catalog.variable_type(&self.calls[variable]).and_then(|ty| self.catalog.types[ty].class());
            match declared.is_some_and(|declared| program.is_subclass(declared, class)) {
                true => self.names[variable].clone(),
                false => format!("(({}) {})", program.class_name(class), self.names[variable]),
            }
        });
        let receiver = if method.has_this() { objects.next() } else { None };
        let receiver = receiver.unwrap_or_else(|| program.class_name(method.class));
        Expression::call(
            Some(&Expression::primary(receiver)),
            &method.name,
            &Vec::from_iter(objects.map(Expression::primary)),
        )
    }
}
