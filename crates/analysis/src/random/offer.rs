//! The choices that the page offers: ranges, generators, classes, methods, contracts and filters.

use super::classes::find_method;
use super::subject::Subject;
use super::supply::{Range, generators, outline, refused, settable};
use crate::random::sequences::{Choice, callable_methods, invariants, is_predicate, testable_classes};
use partwise_document::Document;
use partwise_java::{ClassId, MethodId, MethodKind, Program};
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
        let subject = Subject::new(document, model).ok();
        let (domain, function) = (
            subject.as_ref().map(|subject| &subject.domain),
            subject.as_ref().and_then(|subject| subject.conditions.function),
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
