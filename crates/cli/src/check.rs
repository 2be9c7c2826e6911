//! `partwise check`

use crate::{Outcome, input::ModelArgs, output};
use partwise_document::Model;
use partwise_engine::meaning::{Check, Inference, Scope, THOROUGH, Verdict, limit, name_cells};
use partwise_message::{Message, msg};
use serde_json::{Value, json};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    model: ModelArgs,
    /// Print JSON instead of a report for people
    #[arg(long, ignore_case = true, value_parser = ["json"])]
    format: Option<String>,
}

/// The answer is no if a characteristic has a gap or an overlap.
pub fn run(args: Args) -> Outcome {
    let input = args.model.open()?;
    let model = input.model()?;
    input.report(model.compile().map_err(|errors| input.fail(errors))?.warnings);
    let mut meaning = input.meaning()?;
    let checks: Vec<_> = (0..model.characteristics.len()).map(|column| meaning.check(column, THOROUGH)).collect();
    input.report([meaning.doubts(THOROUGH), meaning.forbidden_inputs(THOROUGH)].concat());
    let inference = meaning.infer(THOROUGH);
    output::print(&match args.format {
        Some(_) => format!("{:#}\n", as_json(model, &checks, &inference)),
        None => as_report(model, &checks, &inference),
    })?;
    let mut verdicts = checks.iter().flatten().flat_map(|check| [&check.complete, &check.disjoint]);
    Ok(!verdicts.any(|verdict| matches!(verdict, Verdict::Refuted(_))))
}

fn with_scope(mut object: Value, scope: Scope) -> Value {
    object["verdict"] = Verdict::Holds(scope).key().into();
    if let Scope::UpTo { size, numbers } = scope {
        (object["bound"], object["bounds_numbers"]) = (size.into(), numbers.into());
    }
    object
}

fn as_json(model: &Model, checks: &[Option<Check>], inference: &Inference) -> Value {
    let characteristics = model.characteristics.iter().zip(checks).map(|(owner, check)| {
        let name = |block: &u16| owner.blocks[usize::from(*block)].name.clone();
        let verdict = |verdict: Option<&Verdict>| match verdict.unwrap_or(&Verdict::Unknown) {
            Verdict::Holds(scope) => with_scope(json!({ "witness": null }), *scope),
            Verdict::Unknown => json!({ "verdict": Verdict::Unknown.key(), "witness": null }),
            refuted @ Verdict::Refuted(witness) => json!({
                "verdict": refuted.key(),
                "witness": Value::from_iter(witness.values.iter().cloned()),
                "blocks": Value::from_iter(witness.blocks.iter().map(name)),
                "throws": Value::from_iter(witness.thrown.iter().map(|(block, class)| (name(block), class.clone()))),
            }),
        };
        let empty = check
            .iter()
            .flat_map(|check| &check.empty)
            .map(|(block, scope)| with_scope(json!({ "block": name(block) }), *scope));
        json!({
            "name": owner.name,
            "complete": verdict(check.as_ref().map(|check| &check.complete)),
            "disjoint": verdict(check.as_ref().map(|check| &check.disjoint)),
            "empty": Value::from_iter(empty),
        })
    });
    let infeasible = inference.clashes.iter().map(|clash| {
        let blocks = clash.cells.iter().map(|&(column, block)| {
            let owner = &model.characteristics[column];
            (owner.name.clone(), owner.blocks[usize::from(block)].name.clone())
        });
        with_scope(json!({ "blocks": Value::from_iter(blocks) }), clash.scope)
    });
    json!({ "characteristics": Value::from_iter(characteristics), "infeasible": Value::from_iter(infeasible) })
}

fn summary(name: &str, check: &Check) -> Message {
    let complete = match check.complete {
        Verdict::Holds(scope) => msg!("meaning.report-complete", scope = limit(scope)),
        Verdict::Refuted(_) => msg!("meaning.report-incomplete"),
        Verdict::Unknown => msg!("meaning.report-complete-unknown"),
    };
    let disjoint = match check.disjoint {
        Verdict::Holds(scope) => msg!("meaning.report-disjoint", scope = limit(scope)),
        Verdict::Refuted(_) => msg!("meaning.report-overlapping"),
        Verdict::Unknown => msg!("meaning.report-disjoint-unknown"),
    };
    msg!("meaning.report", name = name, complete = complete, disjoint = disjoint)
}

fn as_report(model: &Model, checks: &[Option<Check>], inference: &Inference) -> String {
    let mut lines = Vec::new();
    for (name, check) in model.characteristic_names().zip(checks) {
        lines.push(
            check
                .as_ref()
                .map_or_else(|| msg!("meaning.report-labels", name = name), |check| summary(name, check))
                .to_string(),
        );
        for fault in check.iter().flat_map(|check| &check.faults) {
            let words = std::iter::once(fault.input.clone()).chain(fault.sentences.iter().map(Message::to_string));
            lines.push(format!("  {}", words.collect::<Vec<_>>().join(" ").trim_start()));
        }
    }
    for clash in inference.clashes.iter().filter(|clash| clash.cells.len() > 1) {
        lines.push(
            msg!("meaning.report-clash", blocks = name_cells(model, &clash.cells), scope = limit(clash.scope))
                .to_string(),
        );
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
