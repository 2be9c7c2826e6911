//! The cases that the sources of a parameterized test give.

use super::calls::{Attempt, Caller};
use super::csv;
use super::results::Verdict;
use crate::ir::Word;
use crate::{Annotation, AnnotationValue, ClassId, ClassKind, Datum, MethodId, MethodKind, Observer, Type};

pub const PRECONDITION: &str = "org.junit.platform.commons.PreconditionViolationException";

/// A value of a case. It is made only if the case runs.
#[derive(Clone)]
pub enum Argument {
    Object(Word),
    Text(Vec<u16>),
}

#[derive(Default)]
pub struct Case {
    pub arguments: Vec<Argument>,
    /// What the display name has before each.
    pub labels: Vec<String>,
}

fn single(argument: Argument) -> Case {
    Case { arguments: vec![argument], ..Case::default() }
}

/// What has the source.
#[derive(Clone, Copy)]
pub struct Site {
    pub class: ClassId,
    pub method: MethodId,
    /// The object that serves all tests of the class.
    pub shared: Option<Word>,
}

impl<O: Observer> Caller<'_, '_, O> {
    pub fn cases(&mut self, source: &Annotation, site: Site) -> Attempt<Vec<Case>> {
        let unsupported = || Verdict::unsupported(source.unsupported());
        let first = self.program.method(site.method).parameters.first().map(|parameter| &parameter.ty);
        Ok(match &*source.name {
            "ValueSource" if source.values.len() == 1 && !source.values[0].1.is_empty() => {
                source.values[0].1.iter().map(|value| single(self.value(value))).collect()
            }
            "NullSource" | "EmptySource" | "NullAndEmptySource" => {
                let ty = first.ok_or_else(unsupported)?;
                let mut cases = Vec::from_iter(source.name.starts_with("Null").then(|| single(Argument::Object(0))));
                if source.name.contains("Empty") {
                    cases.push(single(Argument::Object(self.empty(ty)?.ok_or_else(unsupported)?)));
                }
                cases
            }
            "EnumSource" => {
                let class = source.class_named("value").or(first.and_then(Type::class));
                let class = class.filter(|&class| self.program.class(class).kind == ClassKind::Enum);
                self.constants(source, class.ok_or_else(unsupported)?)?
            }
            "CsvSource" => {
                let csv::Table { headers, rows } = csv::read(source).ok_or_else(unsupported)?;
                let argument = |value: Option<String>| {
                    value.map_or(Argument::Object(0), |it| Argument::Text(crate::text::units(&it)))
                };
                let labels: Vec<_> = headers.iter().map(|header| format!("{header} = ")).collect();
                rows.into_iter()
                    .map(|row| Case { arguments: row.into_iter().map(argument).collect(), labels: labels.clone() })
                    .collect()
            }
            "MethodSource" => {
                let (mut names, mut cases) = (source.texts("value"), Vec::new());
                names.extend(names.is_empty().then(String::new));
                for name in names {
                    let factory = self.factory(source, &name, site)?;
                    let receiver = Vec::from_iter(site.shared.filter(|_| self.program.method(factory).has_this()));
                    let result = self.call(factory, &receiver)?;
                    for item in self.list("items", result)? {
                        let arguments = self.list("arguments", item)?.into_iter().map(Argument::Object).collect();
                        cases.push(Case { arguments, ..Case::default() });
                    }
                }
                cases
            }
            _ => return Err(unsupported().into()),
        })
    }

    fn value(&mut self, value: &AnnotationValue) -> Argument {
        match value {
            AnnotationValue::Constant(Datum::String(units)) => Argument::Text(units.clone()),
            AnnotationValue::Constant(datum) => Argument::Object(self.machine.load(datum, &Type::OBJECT).unwrap_or(0)),
            AnnotationValue::Class(class) => Argument::Object(self.machine.class_literal(*class)),
            AnnotationValue::Enum(_) => Argument::Object(0),
        }
    }

    fn empty(&mut self, ty: &Type) -> Attempt<Option<Word>> {
        let made = match self.program.erasure(ty) {
            Type::Array(element) => self.machine.load(&Datum::Array(*element, Vec::new()), ty).unwrap_or(0),
            Type::Class(class, _) => {
                let class = self.machine.class_literal(class);
                self.help("empty", &[class])?
            }
            _ => 0,
        };
        Ok(Some(made).filter(|&made| made != 0))
    }

    fn constants(&mut self, source: &Annotation, class: ClassId) -> Attempt<Vec<Case>> {
        let (names, mode) = (source.texts("names"), source.text("mode").unwrap_or("INCLUDE".to_owned()));
        let (known, mut cases) = (&self.program.class(class).constants, Vec::new());
        let values = self.program.method_named(class, "values");
        let is_misnamed = !mode.starts_with("MATCH") && names.iter().any(|name| !known.contains(name));
        let values = values.filter(|_| !is_misnamed).ok_or_else(|| Verdict::unsupported(source.unsupported()))?;
        let values = self.call(values, &[])?;
        for (ordinal, constant) in known.iter().enumerate() {
            let mut fitting = 0;
            for name in &names {
                let texts = [self.string(constant), self.string(name)];
                fitting += if mode.starts_with("MATCH") {
                    self.help("matches", &texts)? as usize
                } else {
                    (name == constant).into()
                };
            }
            let is_wanted = match &*mode {
                "INCLUDE" | "MATCH_ANY" => fitting > 0,
                "MATCH_ALL" => fitting == names.len(),
                _ => fitting == 0,
            };
            if is_wanted || names.is_empty() {
                cases.push(single(Argument::Object(self.machine.parts_of(values)[ordinal])));
            }
        }
        Ok(cases)
    }

    /// Finds `name`, `name()` or `package.Class#name`. No name means that of the test.
    fn factory(&mut self, source: &Annotation, name: &str, site: Site) -> Attempt<MethodId> {
        let program = self.program;
        let (owner, name) =
            name.trim().trim_end_matches("()").split_once('#').map_or((None, name), |it| (Some(it.0), it.1));
        let name = if name.trim().is_empty() { &program.method(site.method).name } else { name.trim_end_matches("()") };
        let named = |owner| program.classes().find(|(_, class)| class.binary_name == owner).map(|(id, _)| id);
        let unsupported = || Verdict::unsupported(source.unsupported());
        let class = program.class(owner.map_or(Some(site.class), named).ok_or_else(unsupported)?);
        let methods = class.ancestors.iter().flat_map(|&id| &program.class(id).methods).copied();
        let is_factory = |id: &MethodId| {
            let method = program.method(*id);
            method.name == name
                && *id != site.method
                && method.kind != MethodKind::Constructor
                && method.result != Type::Void
        };
        let Some(id) = methods.filter(is_factory).min_by_key(|&id| program.method(id).parameters.len()) else {
            let message = format!("Could not find factory method [{name}] in class [{}]", class.binary_name);
            return Err(if name.contains('(') { unsupported() } else { Verdict::refused(PRECONDITION, message) }.into());
        };
        let method = program.method(id);
        if !method.parameters.is_empty() {
            return Err(unsupported().into());
        } else if method.has_this() && (site.shared.is_none() || owner.is_some()) {
            let declaration = super::names::declaration(program, id);
            let message = format!("Cannot invoke non-static method [{declaration}] on a null target.");
            return Err(Verdict::refused(PRECONDITION, message).into());
        }
        Ok(id)
    }
}
