//! What students are given of a sheet, and the fingerprint that ties their hand-ins to it.

use crate::project::{headings_only, without_method};
use crate::toml;
use partwise_document::{
    Block, Characteristic, Document, Exercise, ExerciseKind as Kind, Fault, Model, Outcome, Sheet, SheetQuestion,
};
use std::collections::BTreeSet;

/// How the code of a hand-in begins.
pub const HAND_IN_MARK: &str = "partwise-hand-in.";

/// A name for a text that stays the same in every release. It is FNV-1a.
pub fn fingerprint(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// The copy of a sheet that its link holds. `None` if the document is no sheet.
pub fn for_students(document: &Document) -> Option<Document> {
    let own = document.sheet.as_ref()?;
    let question = |each: &SheetQuestion| if own.assessed { without_solution(each) } else { each.clone() };
    let questions = own.questions.iter().map(question).collect();
    let sheet = Sheet { assessed: own.assessed, for_students: true, questions, comments: Vec::new() };
    Some(Document {
        title: document.title.clone(),
        notes: document.notes.clone(),
        sheet: Some(sheet),
        ..Document::default()
    })
}

/// Tells a sheet from one that asks something else. Both copies have the same.
pub fn version(sheet: &Sheet) -> String {
    let questions: String = sheet.questions.iter().map(|each| format!("{:x} ", question_version(each))).collect();
    format!("{:016x}", fingerprint(&questions))
}

/// Wording, points and all that is withheld can change without changing it.
pub fn question_version(question: &SheetQuestion) -> u64 {
    let mut asked = without_solution(question).document;
    asked.title.clear();
    asked.models.iter_mut().for_each(|model| (model.name, model.notes) = Default::default());
    if let Some(exercise) = &mut asked.exercise {
        exercise.prompt.clear();
        if exercise.kind.hides_code() {
            asked.source.clear();
        }
    }
    fingerprint(&format!("{} {}", question.drawn, toml::write(&asked)))
}

/// The source without the reference method and what only that uses.
pub fn source_without_reference(document: &Document) -> String {
    without_method(&document.source, &document.reference, &mentions(document))
}

/// Text that has every name of the source which the question needs.
fn mentions(document: &Document) -> String {
    let model = document.models.first().cloned().unwrap_or_default();
    let conditions = model.characteristics.iter().flat_map(|each| {
        let of_blocks = each.blocks.iter().map(|block| block.when.as_str());
        of_blocks.chain([each.when.as_str()])
    });
    let named = [&document.function, &document.inputs, &model.function, &model.inputs, &model.assume];
    conditions.chain(named.map(String::as_str)).collect::<Vec<_>>().join("\n")
}

/// Names each part that stays, so that a key which is added to the document is withheld until it is named here.
pub fn without_solution(question: &SheetQuestion) -> SheetQuestion {
    let own = &question.document;
    let Exercise { kind, prompt, criterion, strength, convention, limit, given, values, .. } =
        own.exercise.clone().unwrap_or_else(|| Exercise::new(Kind::Suite));
    let exercise = Exercise { prompt, criterion, strength, convention, limit, given, values, ..Exercise::new(kind) };
    let source = source_without_reference(own);
    // These are shown with the question.
    let mutants = own.faults.iter().filter(|_| kind == Kind::Mutant);
    let mutant = |fault: &Fault| Fault { replace: fault.replace.clone(), with: fault.with.clone(), ..Fault::default() };
    let posed = own.models.iter().take(if question.drawn { usize::MAX } else { 1 });
    let document = Document {
        title: own.title.clone(),
        function: own.function.clone(),
        inputs: own.inputs.clone(),
        source: if kind.hides_code() { headings_only(&source, &mentions(own)) } else { source },
        faults: mutants.map(mutant).collect(),
        exercise: Some(exercise),
        models: posed.map(|model| posed_model(model, kind, question.drawn)).collect(),
        ..Document::default()
    };
    SheetQuestion { built_in: String::new(), document, ..*question }
}

fn posed_model(model: &Model, kind: Kind, is_drawn: bool) -> Model {
    let block = |block: &Block| Block { values: Vec::new(), comment: String::new(), ..block.clone() };
    let characteristic = |each: &Characteristic| Characteristic {
        blocks: each.blocks.iter().map(block).collect(),
        comments: Vec::new(),
        ..each.clone()
    };
    let outcome = |when: &str, expect: &str| Outcome { when: when.into(), expect: expect.into(), comments: Vec::new() };
    let outcomes = match kind {
        Kind::Table => outcome_texts(model).into_iter().map(|text| outcome("otherwise", &text)).collect(),
        Kind::Edges | Kind::Mutant | Kind::Model | Kind::Design => Vec::new(),
        _ => model.outcomes.iter().map(|each| outcome(&each.when, &each.expect)).collect(),
    };
    let Model { name, notes, function, inputs, assume, constraints, infer, case_sensitive, lenient, bases, .. } =
        model.clone();
    let (name, notes) = if is_drawn { (name, notes) } else { Default::default() };
    let about_code = Model { function, inputs, assume, ..Model::default() };
    if matches!(kind, Kind::Edges | Kind::Mutant) {
        return about_code;
    }
    let characteristics = model.characteristics.iter().map(characteristic).collect();
    Model { name, notes, constraints, infer, case_sensitive, lenient, bases, characteristics, outcomes, ..about_code }
}

/// What can happen, in an order that says nothing about the rules.
pub fn outcome_texts(model: &Model) -> Vec<String> {
    Vec::from_iter(model.outcomes.iter().map(|each| each.expect.trim().to_owned()).collect::<BTreeSet<_>>())
}
