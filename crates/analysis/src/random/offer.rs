//! The choices that the page offers: ranges, generators, classes, methods, contracts and filters.

use super::compiled_model::CompiledModel;
use super::settings::find_method;
use super::values::{Assumed, Generator, Ranges};
use crate::conditions::Domain;
use crate::random::sequences::{Choice, callable_methods, invariants, is_predicate, testable_classes};
use partwise_document::{Document, Random};
use partwise_java::{ClassId, MethodId, MethodKind, Origin, Parameter, Program, Shape, Type, Visibility};
use serde::{Deserialize, Serialize};

/// What the document has for the user to choose from, and what is chosen now.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub ranges: Vec<Range>,
    /// Those of them whose text cannot be used.
    pub refused: Vec<Range>,
    pub generators: Vec<MethodOffer>,
    /// How a generator for these inputs could begin.
    pub generator_outline: String,
    pub classes: Vec<ClassOffer>,
    pub contracts: Vec<MethodOffer>,
    /// The methods that are contracts by their names.
    pub invariants: Vec<String>,
    pub filters: Vec<MethodOffer>,
    /// The names in the settings that lead nowhere.
    pub lost: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassOffer {
    pub name: String,
    pub is_chosen: bool,
    /// Whether it is tested when the settings name no class or method.
    pub is_usual: bool,
    pub methods: Vec<MethodOffer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MethodOffer {
    /// As the document names it.
    pub name: String,
    pub signature: String,
    pub is_chosen: bool,
}

impl Offer {
    pub fn of(document: &Document, model: usize) -> Offer {
        let (program, settings) = (&Program::compile(&document.source), &document.random);
        let found = |names: &[String]| names.iter().filter_map(|name| find_method(program, name).ok()).collect();
        let choice = Choice {
            classes: settings.classes.iter().filter_map(|name| program.find_class(name)).collect(),
            methods: found(&settings.methods),
            contracts: found(&settings.contracts),
            filters: found(&settings.filters),
        };
        let (choice, invariants) = (choice.with_invariants(program), Vec::from_iter(invariants(program)));
        let (classes, chosen) = (testable_classes(program), choice.resolved_classes(program));
        let usual = Choice { classes: Vec::new(), methods: Vec::new(), ..choice.clone() }.resolved_classes(program);
        let methods = settings.methods.iter().chain(&settings.contracts).chain(&settings.filters);
        let lost = (settings
            .classes
            .iter()
            .filter(|name| program.find_class(name).is_none_or(|class| !classes.contains(&class))))
        .chain(methods.filter(|name| find_method(program, name).is_err()));
        let offer = |id, is_chosen| MethodOffer {
            name: program.function_name(id),
            signature: program.signature(id),
            is_chosen,
        };
        let class = |&id: &ClassId| {
            let methods = choice
                .offered(program, id)
                .into_iter()
                .filter(|&each| program.method(each).kind != MethodKind::Constructor);
            let methods = methods.map(|each| offer(each, choice.methods.is_empty() || choice.methods.contains(&each)));
            ClassOffer {
                name: program.class_name(id),
                is_chosen: chosen.contains(&id),
                is_usual: usual.contains(&id),
                methods: methods.collect(),
            }
        };
        let predicates = |most, chosen: &[MethodId]| {
            let all = classes.iter().flat_map(|&class| &program.class(class).methods).copied();
            all.filter(|&id| is_predicate(program, id, most) && !invariants.contains(&id))
                .map(|id| offer(id, chosen.contains(&id)))
                .collect()
        };
        let compiled = CompiledModel::new(document, model).ok();
        let (domain, function) = (
            compiled.as_ref().map(|compiled| &compiled.domain),
            compiled.as_ref().and_then(|compiled| compiled.conditions.function),
        );
        let ranges = domain.map(|domain| settable(domain, settings)).unwrap_or_default();
        Offer {
            refused: ranges
                .iter()
                .filter(|range| domain.is_some_and(|domain| refused(domain, settings, range)))
                .cloned()
                .collect(),
            ranges,
            invariants: invariants.iter().map(|&id| program.function_name(id)).collect(),
            lost: lost.cloned().collect(),
            generators: domain.map(|domain| generators(domain, function, settings)).unwrap_or_default(),
            generator_outline: domain.map(|domain| outline(&domain.program, &domain.inputs)).unwrap_or_default(),
            classes: classes.iter().filter(|&&id| !callable_methods(program, id).is_empty()).map(class).collect(),
            contracts: predicates(2, &choice.contracts),
            filters: predicates(1, &choice.filters),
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
fn refused(domain: &Domain, settings: &Random, range: &Range) -> bool {
    let own = written(settings, range.is_length);
    let alone =
        if range.is_length { Ranges { values: &[], lengths: own } } else { Ranges { values: own, lengths: &[] } };
    parameters(domain, settings)
        .any(|each| each.name == range.name && alone.bounds(&domain.program, &each.name, &each.ty).is_err())
}

/// The ranges that matter for the inputs and for the generator's parameters.
fn settable(domain: &Domain, settings: &Random) -> Vec<Range> {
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
fn generators(domain: &Domain, function: Option<MethodId>, settings: &Random) -> Vec<MethodOffer> {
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
fn outline(program: &Program, inputs: &[Parameter]) -> String {
    let result = match inputs {
        [first, _, ..] if first.ty.primitive().is_some() && inputs.iter().all(|each| each.ty == first.ty) => {
            first.ty.clone().array()
        }
        _ => inputs.first().map_or(Type::INT, |first| first.ty.clone()),
    };
    format!("static {} make(int n) {{ … }}", program.type_name(&result))
}
