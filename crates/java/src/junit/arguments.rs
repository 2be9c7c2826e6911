//! Fits the values of a case to the parameters of a test, with JUnit 5's implicit conversions.

use super::calls::{Attempt, Caller, Trouble};
use super::names;
use super::results::{Status, Verdict};
use crate::ir::Word;
use crate::{ClassId, ClassKind, MethodId, MethodKind, Observer, Origin, Type, Visibility, arithmetic};
use partwise_message::{Diagnostic, Field, msg};

const RESOLUTION: &str = "org.junit.jupiter.api.extension.ParameterResolutionException";

impl<O: Observer> Caller<'_, '_, O> {
    /// The value as a variable of this type holds it, if it can be assigned to one.
    pub fn assigned(&self, value: Word, ty: &Type) -> Option<Word> {
        let (program, class) = (self.program, self.machine.class_of(value));
        let wanted = match program.erasure(ty) {
            Type::Primitive(wanted) => {
                let own = class?.unboxed().filter(|&own| own == wanted || own.widens_to(wanted))?;
                let word = self.machine.parts_of(value)[0];
                return Some(if own == wanted { word } else { arithmetic::convert(own.kind(), wanted, word) });
            }
            Type::Array(element) => program.array_class(&element),
            ty => ty.class(),
        };
        class.is_none_or(|class| wanted.is_some_and(|wanted| program.is_subclass(class, wanted))).then_some(value)
    }

    /// The arguments for a method. Values that it has no parameter for are left out.
    pub fn arguments(&mut self, id: MethodId, values: &[Word]) -> Attempt<Vec<Word>> {
        let (program, mut arguments) = (self.program, Vec::new());
        let method = program.method(id);
        if let Some(problem) = method.problems.first() {
            return Err(Verdict::unsupported(problem.clone()).into());
        }
        for (index, parameter) in method.parameters.iter().enumerate() {
            if let Some(class) = parameter.ty.class().filter(|&it| index >= values.len() && program.is_framework(it)) {
                arguments.push(self.information(class, id)?);
                continue;
            }
            let Some(&value) = values.get(index) else {
                let (ty, declaration) = (names::of_type(program, &parameter.ty), names::declaration(program, id));
                let message = format!(
                    "No ParameterResolver registered for parameter [{ty} arg{index}] in method [{declaration}]."
                );
                return Err(Verdict::refused(RESOLUTION, message).into());
            };
            match self.converted(value, &parameter.ty, id)? {
                Ok(argument) => arguments.push(argument),
                Err(reason) => {
                    let message = format!("Error converting parameter at index {index}: {reason}");
                    return Err(Verdict::refused(RESOLUTION, message).into());
                }
            }
        }
        Ok(arguments)
    }

    /// A `TestInfo` or `RepetitionInfo` for a parameter of `method`.
    fn information(&mut self, class: ClassId, method: MethodId) -> Attempt<Word> {
        let (program, name) = (self.program, &self.program.class(class).name);
        let (title, [current, total]) = match (&**name, self.running.clone()) {
            ("TestInfo", Some((title, _))) => (title, [0, 0]),
            ("RepetitionInfo", Some((title, Some(repetition)))) => (title, repetition),
            _ => return Err(self.unsupported(name, method)),
        };
        let arguments = [self.string(&title), current.into(), total.into()];
        self.construct(program.method_named(class, name).expect("the library declares it"), 0, &arguments)
    }

    fn unsupported(&self, what: &str, method: MethodId) -> Box<Trouble> {
        let problem = Diagnostic::error(msg!("java.unsupported-here", what = what));
        Verdict::unsupported(problem.at(self.program.method(method).name_span).in_field(Field::Source)).into()
    }

    /// The inner error is JUnit's reason for refusing the value.
    fn converted(&mut self, value: Word, ty: &Type, test: MethodId) -> Attempt<Result<Word, String>> {
        let program = self.program;
        let target = program.erasure(ty).boxed();
        let name = |class: Option<ClassId>| class.map_or("", |class| &program.class(class).binary_name);
        let class = if let Type::Array(element) = &target { program.array_class(element) } else { target.class() };
        let own = self.machine.class_of(value);
        if let Some(value) = self.assigned(value, ty) {
            return Ok(Ok(value));
        } else if value == 0 {
            return Ok(Err(format!("Cannot convert null to primitive value of type {}", program.type_name(ty))));
        }
        let made = match target.class().filter(|_| own == Some(ClassId::STRING)) {
            Some(class) if class.unboxed().is_some() => {
                let class = self.machine.class_literal(class);
                Some(self.help("parse", &[value, class]))
            }
            Some(class) => match self.converter(class) {
                Some(id) if program.method(id).kind == MethodKind::Constructor => Some(self.construct(id, 0, &[value])),
                Some(id) => Some(self.call(id, &[value])),
                None if program.class(class).origin == Origin::Library && program.class(class).is_final => {
                    return Err(self.unsupported(&format!("String → {}", program.class(class).name), test));
                }
                None => None,
            },
            None => None,
        };
        Ok(match made {
            Some(Ok(made)) => Ok(self.assigned(made, ty).unwrap_or(made)),
            Some(Err(trouble)) if trouble.verdict.status != Status::Failed => return Err(trouble),
            Some(Err(_)) => {
                let text = self.machine.text_of(value).unwrap_or_default();
                Err(format!("Failed to convert String \"{text}\" to type {}", name(class)))
            }
            None => {
                Err(format!("No implicit conversion to convert object of type {} to type {}", name(own), name(class)))
            }
        })
    }

    /// What makes an object of the class from a string: its only such static method, or else its constructor.
    fn converter(&self, id: ClassId) -> Option<MethodId> {
        let (program, class) = (self.program, self.program.class(id));
        let takes_text = |kind: MethodKind| {
            class.methods.iter().copied().filter(move |&method| {
                let method = program.method(method);
                let is_text =
                    |ty: &Type| *ty == Type::STRING || method.name == "parse" && method.origin == Origin::Library;
                let gives_one = kind == MethodKind::Constructor || method.result.class() == Some(id);
                let is_offered = method.kind == kind && method.visibility != Visibility::Private && gives_one;
                is_offered && matches!(&method.parameters[..], [only] if is_text(&only.ty))
            })
        };
        let mut factories: Vec<_> = takes_text(MethodKind::Static).collect();
        factories.retain(|&it| class.kind != ClassKind::Enum || program.method(it).name == "valueOf");
        match factories[..] {
            [only] => Some(only),
            _ => {
                takes_text(MethodKind::Constructor).next().filter(|_| !class.is_abstract && class.outer_slot.is_none())
            }
        }
    }
}
