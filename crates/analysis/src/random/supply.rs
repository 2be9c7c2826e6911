//! The ways to draw inputs for a model, as the document sets them up.

use super::classes::find_method;
use super::offer::MethodOffer;
use crate::conditions::partition::Domain;
use crate::random::values::{Assumed, Generator, Inputs, Ranges, Strategy};
use partwise_document::Random;
use partwise_java::{Datum, MethodId, Origin, Parameter, Program, Shape, Type, Visibility};
use partwise_message::{Diagnostic, Field, Message, msg};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Way {
    Uniform,
    Typed,
    Generator,
}

impl Way {
    pub fn key(self) -> &'static str {
        ["uniform", "typed", "generator"][self as usize]
    }

    pub fn name(self) -> Message {
        match self {
            Way::Uniform => msg!("random.way.uniform"),
            Way::Typed => msg!("random.way.typed"),
            Way::Generator => msg!("random.way.generator"),
        }
    }
}

pub(crate) enum Supply<'p> {
    ByType(Way, Box<Inputs<'p>>),
    Generated(Box<Generator<'p>>),
}

pub(super) fn ranges(settings: &Random) -> Ranges<'_> {
    Ranges { values: &settings.ranges, lengths: &settings.lengths }
}

impl<'p> Supply<'p> {
    /// Uniform, type-directed, and the generator if one is named. If that cannot be used, the reason comes second.
    pub fn all(
        domain: &'p Domain,
        settings: &Random,
        seed: u64,
    ) -> Result<(Vec<Self>, Option<Diagnostic>), Diagnostic> {
        let program = &*domain.program;
        let Assumed { values, lengths } = Assumed::of(domain);
        let (values, lengths) = ([&settings.ranges[..], &values].concat(), [&settings.lengths[..], &lengths].concat());
        let ranges = Ranges { values: &values, lengths: &lengths };
        let inputs = ranges.inputs(program, &domain.inputs)?;
        let by_type = |(way, strategy)| {
            let made = Inputs::new(program, &inputs, strategy, seed).map_err(|at| {
                let Parameter { name, ty } = &domain.inputs[at];
                Diagnostic::error(msg!("random.no-values", name = name, ty = program.type_name(ty)))
                    .in_field(Field::Function)
            });
            made.map(|inputs| Supply::ByType(way, Box::new(inputs.with_calls(program, domain.has_receiver()))))
        };
        let ways = [(Way::Uniform, Strategy::Uniform), (Way::Typed, Strategy::Typed)];
        let mut all = ways.into_iter().map(by_type).collect::<Result<Vec<_>, _>>()?;
        if settings.generator.trim().is_empty() {
            return Ok((all, None));
        }
        let method = find_method(program, &settings.generator);
        let generator = method.and_then(|method| Generator::new(program, method, &domain.inputs, ranges, seed));
        let problem = generator.map(|generator| all.push(Supply::Generated(Box::new(generator)))).err();
        Ok((all, problem))
    }

    pub fn way(&self) -> Way {
        if let Supply::ByType(way, _) = self { *way } else { Way::Generator }
    }

    pub fn draw(&mut self) -> Option<Vec<Datum>> {
        match self {
            Supply::ByType(_, inputs) => inputs.draw(),
            Supply::Generated(generator) => generator.draw(),
        }
    }

    pub fn restart(&mut self, seed: u64) {
        match self {
            Supply::ByType(_, inputs) => inputs.restart(seed),
            Supply::Generated(generator) => generator.restart(seed),
        }
    }
}

/// A range that can be set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Range {
    pub name: String,
    pub is_length: bool,
    /// What holds while it is not set.
    pub usual: String,
}

fn written(settings: &Random, is_length: bool) -> &[(String, String)] {
    if is_length { &settings.lengths } else { &settings.ranges }
}

/// The inputs, and the generator's parameters.
fn parameters<'d>(domain: &'d Domain, settings: &Random) -> impl Iterator<Item = &'d Parameter> {
    let generator =
        find_method(&domain.program, &settings.generator).ok().filter(|_| !settings.generator.trim().is_empty());
    domain.inputs.iter().chain(generator.into_iter().flat_map(|method| &domain.program.method(method).parameters))
}

/// Whether what is written for this range cannot be used.
pub(super) fn refused(domain: &Domain, settings: &Random, range: &Range) -> bool {
    let own = written(settings, range.is_length);
    let alone =
        if range.is_length { Ranges { values: &[], lengths: own } } else { Ranges { values: own, lengths: &[] } };
    parameters(domain, settings)
        .any(|each| each.name == range.name && alone.bounds(&domain.program, &each.name, &each.ty).is_err())
}

/// The ranges that matter for the inputs and for the generator's parameters.
pub(super) fn settable(domain: &Domain, settings: &Random) -> Vec<Range> {
    let (program, assumed, mut all) = (&*domain.program, Assumed::of(domain), Vec::<Range>::new());
    for parameter in parameters(domain, settings) {
        let usual = Ranges::usual(program, &program.input_type(&parameter.ty));
        for (is_length, usual) in [false, true].into_iter().zip(usual) {
            let assumed = if is_length { &assumed.lengths } else { &assumed.values };
            let assumed = assumed.iter().find(|(name, _)| *name == parameter.name).map(|(_, range)| range.clone());
            // One that is set stays on show when the parameter's type changes, so that it can be emptied.
            let is_set = written(settings, is_length).iter().any(|(name, _)| *name == parameter.name);
            let range = assumed.or(usual).or(is_set.then(String::new)).map(|usual| Range {
                name: parameter.name.clone(),
                is_length,
                usual,
            });
            all.extend(
                range
                    .filter(|range| all.iter().all(|known| (&known.name, known.is_length) != (&range.name, is_length))),
            );
        }
    }
    all
}

/// The methods that could be the generator. One that takes an input's own type transforms values, and is not offered.
pub(super) fn generators(domain: &Domain, function: Option<MethodId>, settings: &Random) -> Vec<MethodOffer> {
    let program = &*domain.program;
    let chosen = program.find_function(&settings.generator).ok().filter(|_| !settings.generator.trim().is_empty());
    let suits = |id: MethodId| {
        let method = program.method(id);
        let is_structure = |ty: &Type| !matches!(program.shape(ty), Shape::Primitive(_) | Shape::Boxed(_));
        method.origin == Origin::Source
            && method.visibility != Visibility::Private
            && Some(id) != function
            && method.parameters.iter().all(|each| each.ty != method.result || !is_structure(&each.ty))
            && Generator::suits(program, id, &domain.inputs)
    };
    let offer = |id| MethodOffer {
        name: program.function_name(id),
        signature: program.signature(id),
        is_chosen: Some(id) == chosen,
    };
    program.methods().map(|(id, _)| id).filter(|&id| Some(id) == chosen || suits(id)).map(offer).collect()
}

/// The head of a generator for these inputs.
pub(super) fn outline(program: &Program, inputs: &[Parameter]) -> String {
    let result = match inputs {
        [first, _, ..] if first.ty.primitive().is_some() && inputs.iter().all(|each| each.ty == first.ty) => {
            first.ty.clone().array()
        }
        _ => inputs.first().map_or(Type::INT, |first| first.ty.clone()),
    };
    format!("static {} make(int n) {{ … }}", program.type_name(&result))
}
