//! A run of JUnit tests as JSON. Coverage and mutants are as for `run`, and the model's keys as for `grade`.

use super::files::Files;
use super::verdict::Verdict;
use crate::grade::{names, number};
use crate::run::json::{coverage, finding, mutants};
use partwise_analysis::run::{Ending, Report, Test};
use partwise_analysis::unit::{MissingReport, ModelReport};
use partwise_combinatorics::Cell;
use partwise_document::{Model, Selection};
use serde_json::{Value, json};

pub fn write(report: &Report, files: &Files, selection: &Selection) -> String {
    let model = report.model.as_ref().zip(files.model());
    let mut whole = json!({
        "tests": report.tests.iter().map(|each| test(each, files, model.map(|model| model.1))).collect::<Value>(),
        "coverage": coverage(report),
        "mutants": mutants(report),
    });
    if let Some((found, model)) = model {
        whole["model"] = of_model(found, model, selection);
    }
    format!("{whole:#}\n")
}

fn test(test: &Test, files: &Files, model: Option<&Model>) -> Value {
    let Verdict { status, message, line, lacks_assertion } = Verdict::of(test, files);
    let mut entry = json!({
        "name": test.call,
        "status": status,
        "title": test.brief,
        "message": (!message.is_empty()).then_some(message),
        "file": line.map(|line| line.0),
        "line": line.map(|line| line.1),
        "lacks_assertion": lacks_assertion,
        "did_not_finish": matches!(test.ending, Ending::DidNotFinish(_)),
    });
    if let Some(model) = model {
        let block = |(characteristic, block)| json!({ "characteristic": characteristic, "block": block });
        entry["blocks"] = test.blocks.iter().flatten().map(|cell| block(names(model, cell))).collect();
    }
    entry
}

fn of_model(found: &ModelReport, model: &Model, selection: &Selection) -> Value {
    let blocks = |cells: &Vec<Cell>| cells.iter().map(|cell| names(model, cell)).collect::<Value>();
    let each = |part: &dyn Fn(&MissingReport) -> Value| found.missing.iter().map(part).collect::<Value>();
    let mut whole = json!({
        "criterion": selection.criterion.key(),
        "required": number(&found.required),
        "missing": each(&|each| blocks(&each.missing.cells)),
        "missing_count": number(&found.uncovered),
        "findings": each(&|each| json!(each.finding.as_ref().map(finding))),
        "undecided": found.undecided.iter().map(blocks).collect::<Value>(),
    });
    let values = found.missing.iter().filter_map(|each| each.missing.value.as_ref());
    let values = values.map(|(at, value)| json!({ "characteristic": model.characteristics[*at].name, "value": value }));
    if let values @ [_, ..] = &values.collect::<Vec<_>>()[..] {
        whole["missing_values"] = json!(values);
    }
    whole
}
