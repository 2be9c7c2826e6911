//! The ways to draw inputs for a model, as the document sets them up.

use super::settings::find_method;
use crate::conditions::partition::Domain;
use crate::random::values::{Assumed, Generator, Inputs, Ranges, ValueStrategy};
use partwise_document::Random;
use partwise_java::{Datum, Parameter};
use partwise_message::{Diagnostic, Field, Message, msg};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum InputStrategy {
    Uniform,
    Typed,
    Generator,
}

impl InputStrategy {
    pub fn key(self) -> &'static str {
        ["uniform", "typed", "generator"][self as usize]
    }

    pub fn name(self) -> Message {
        match self {
            InputStrategy::Uniform => msg!("random.way.uniform"),
            InputStrategy::Typed => msg!("random.way.typed"),
            InputStrategy::Generator => msg!("random.way.generator"),
        }
    }
}

/// Draws inputs by one strategy.
pub(crate) enum InputSource<'p> {
    ByType(InputStrategy, Box<Inputs<'p>>),
    Generated(Box<Generator<'p>>),
}

impl<'p> InputSource<'p> {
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
            made.map(|inputs| InputSource::ByType(way, Box::new(inputs.with_calls(program, domain.has_receiver()))))
        };
        let ways = [(InputStrategy::Uniform, ValueStrategy::Uniform), (InputStrategy::Typed, ValueStrategy::Typed)];
        let mut all = ways.into_iter().map(by_type).collect::<Result<Vec<_>, _>>()?;
        if settings.generator.trim().is_empty() {
            return Ok((all, None));
        }
        let method = find_method(program, &settings.generator);
        let generator = method.and_then(|method| Generator::new(program, method, &domain.inputs, ranges, seed));
        let problem = generator.map(|generator| all.push(InputSource::Generated(Box::new(generator)))).err();
        Ok((all, problem))
    }

    pub fn way(&self) -> InputStrategy {
        if let InputSource::ByType(way, _) = self { *way } else { InputStrategy::Generator }
    }

    pub fn draw(&mut self) -> Option<Vec<Datum>> {
        match self {
            InputSource::ByType(_, inputs) => inputs.draw(),
            InputSource::Generated(generator) => generator.draw(),
        }
    }

    pub fn restart(&mut self, seed: u64) {
        match self {
            InputSource::ByType(_, inputs) => inputs.restart(seed),
            InputSource::Generated(generator) => generator.restart(seed),
        }
    }
}
