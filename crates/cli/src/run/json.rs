//! A run as JSON.

use crate::input::Input;
use partwise_analysis::coverage::Section;
use partwise_analysis::goals::GoalFinding;
use partwise_analysis::run::{Ending, MutantReport, MutantStatus, Report, RequirementReport, Test, TestOrigin};
use partwise_message::file_parts;
use serde_json::{Value, json};

pub fn write(report: &Report, input: &Input) -> String {
    let whole = json!({
        "method": report.methods[report.method],
        "tests": report.tests.iter().map(|each| test(each, input)).collect::<Value>(),
        "coverage": coverage(report),
        "mutants": mutants(report),
    });
    format!("{whole:#}\n")
}

pub fn coverage(report: &Report) -> Value {
    report.sections.iter().map(|section| (section.measure.key(), measure(report, section))).collect()
}

pub fn mutants(report: &Report) -> Value {
    let (score, mutants) = (report.score(), report.mutants.as_deref().unwrap_or_default());
    let files = file_parts(&report.source);
    json!({
        "killed": score.covered,
        "equivalent": score.infeasible,
        "total": score.total,
        "timed_out": mutants.iter().filter(|each| each.status() == MutantStatus::TimedOut).count(),
        "bounded": score.bounded,
        "undecided": score.undecided,
        "list": mutants.iter().map(|each| mutant(each, files[each.span.in_file(&files).0].name)).collect::<Value>(),
    })
}

/// Tests count from 1.
fn numbers(tests: &[u32]) -> Value {
    tests.iter().map(|test| test + 1).collect()
}

fn test(test: &Test, input: &Input) -> Value {
    json!({
        "call": test.call,
        "blocks": match &test.origin {
            TestOrigin::Row(row) => Some(input.document.models[input.index].row_names(row)),
            TestOrigin::Typed(_) | TestOrigin::Junit(_) => None,
        },
        "result": match &test.ending {
            Ending::Ended { text, .. } => Some(text.as_str()),
            Ending::DidNotFinish(_) => Some("did not finish"),
            Ending::NotRun => None,
        },
        "expected": test.expected.as_ref().map(|expected| &expected.text),
        "status": test.status.key(),
        "reads_clock": test.fixed.clock,
        "reads_randomness": test.fixed.randomness,
    })
}

fn measure(report: &Report, section: &Section) -> Value {
    let tally = report.tally(section.measure);
    let requirement = |RequirementReport { requirement, tests, finding: found }: &RequirementReport| {
        json!({
            "requirement": requirement.what.to_string(),
            "tests": numbers(tests),
            "finding": found.as_ref().map(finding),
        })
    };
    json!({
        "covered": tally.covered,
        "total": tally.total,
        "infeasible": tally.infeasible,
        "bounded": tally.bounded,
        "undecided": tally.undecided,
        "capped": section.capped,
        "loop_bound": section.rounds,
        "requirements": report.requirements_of(section.measure).iter().map(requirement).collect::<Value>(),
    })
}

fn mutant(mutant: &MutantReport, file: &str) -> Value {
    let diff = &mutant.diff;
    json!({
        "operator": mutant.operator.key(),
        "name": mutant.fault.as_ref().map(|fault| &fault.1),
        "file": (!file.is_empty()).then_some(file),
        "line": diff.line,
        "original": format!("{}{}{}", diff.before, diff.old, diff.after),
        "mutated": format!("{}{}{}", diff.before, diff.new, diff.after),
        "status": mutant.status().key(),
        "killed_by": numbers(&mutant.killed_by),
        "timed_out_by": numbers(&mutant.timed_out_by),
        "finding": mutant.finding.as_ref().map(finding),
    })
}

pub fn finding(finding: &GoalFinding) -> Value {
    match finding {
        GoalFinding::Calls(calls) => json!({ "verdict": "refuted", "calls": calls }),
        GoalFinding::Impossible => json!({ "verdict": "proved" }),
        GoalFinding::Bounded(size) => json!({ "verdict": "bounded", "size": size }),
        GoalFinding::Unknown => json!({ "verdict": "unknown" }),
    }
}
