//! The choices that the page offers: ranges, generators, classes, methods, contracts and filters.

use super::subject::Subject;
use super::supply::{Range, generators, outline, settable};
use partwise_document::Document;
use partwise_java::{ClassId, MethodId, MethodKind, Program};
use partwise_lab::sequences::{Choice, callable_methods, is_predicate, testable_classes};
use serde::{Deserialize, Serialize};

/// What the document has for the user to choose from, and what is chosen now. Names that lead nowhere are passed over.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub ranges: Vec<Range>,
    pub generators: Vec<MethodOffer>,
    /// How a generator for these inputs could begin.
    pub generator_outline: String,
    pub classes: Vec<ClassOffer>,
    pub contracts: Vec<MethodOffer>,
    pub filters: Vec<MethodOffer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassOffer {
    pub name: String,
    pub is_chosen: bool,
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
        let found = |names: &[String]| names.iter().filter_map(|name| program.find_function(name).ok()).collect();
        let choice = Choice {
            classes: settings.classes.iter().filter_map(|name| program.find_class(name)).collect(),
            methods: found(&settings.methods),
            contracts: found(&settings.contracts),
            filters: found(&settings.filters),
        };
        let (classes, chosen) = (testable_classes(program), choice.resolved_classes(program));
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
            ClassOffer { name: program.class_name(id), is_chosen: chosen.contains(&id), methods: methods.collect() }
        };
        let predicates = |most, chosen: &[MethodId]| {
            let all = classes.iter().flat_map(|&class| &program.class(class).methods).copied();
            all.filter(|&id| is_predicate(program, id, most)).map(|id| offer(id, chosen.contains(&id))).collect()
        };
        let subject = Subject::new(document, model).ok();
        let (domain, function) = (
            subject.as_ref().map(|subject| &subject.domain),
            subject.as_ref().and_then(|subject| subject.meaning.function),
        );
        Offer {
            ranges: domain.map(|domain| settable(domain, settings)).unwrap_or_default(),
            generators: domain.map(|domain| generators(domain, function, settings)).unwrap_or_default(),
            generator_outline: domain.map(|domain| outline(&domain.program, &domain.inputs)).unwrap_or_default(),
            classes: classes.iter().filter(|&&id| !callable_methods(program, id).is_empty()).map(class).collect(),
            contracts: predicates(2, &choice.contracts),
            filters: predicates(1, &choice.filters),
        }
    }
}
