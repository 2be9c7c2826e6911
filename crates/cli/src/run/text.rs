//! A run as a report for people: the tests and their coverage, which are known at once; then what is left to do.

use partwise_analysis::coverage::Measure;
use partwise_analysis::goals::GoalFinding;
use partwise_analysis::run::{ALL_METHODS, Ending, MutantStatus, Report, Status, Test};
use partwise_message::{Message, msg};

/// The most unmet requirements of a measure, and the most surviving mutants, that are listed.
const MOST_LISTED: usize = 12;
/// These are listed in full; of the others only the figures are given.
const LISTED: [Measure; 5] = [Measure::Statement, Measure::Edge, Measure::Path, Measure::Condition, Measure::Mcdc];

pub fn results(report: &Report) -> String {
    let width = report.tests.iter().map(|test| test.call.chars().count()).max().unwrap_or_default().min(48);
    let mut lines: Vec<_> = (1..).zip(&report.tests).map(|(number, each)| test(number, each, width)).collect();
    lines.push(figures(report));
    lines.join("\n")
}

/// How many tests pass, and what they cover.
pub fn figures(report: &Report) -> String {
    let method = match &*report.methods[report.method] {
        ALL_METHODS => msg!("cli.all-methods").to_string(),
        name => name.into(),
    };
    let mut lines = vec![joined(report.counts().into_iter().map(|(_, count)| count))];
    lines.push(format!("\n{}", msg!("run.coverage-of", method = method)));
    for section in &report.sections {
        lines.push(summary(report, section.measure));
        lines.extend(section.limits().iter().map(|limit| format!("      {limit}")));
    }
    lines.join("\n") + "\n"
}

fn summary(report: &Report, measure: Measure) -> String {
    format!("  {:<20}{}", measure.name().to_string(), joined(report.summary(measure)))
}

pub fn advice(report: &Report) -> String {
    let mut lines = vec![format!("\n{}", msg!("cli.left"))];
    for section in report
        .sections
        .iter()
        .filter(|section| report.requirements_of(section.measure).iter().any(|each| each.tests.is_empty()))
    {
        lines.push(summary(report, section.measure));
        let unmet = report.requirements_of(section.measure).iter().filter(|each| each.tests.is_empty());
        let unmet = unmet.filter(|_| LISTED.contains(&section.measure));
        list(&mut lines, unmet.map(|each| format!("{}. {}", each.requirement.what, finding(&each.finding, false))));
    }
    lines.push(format!("  {:<20}{}", msg!("measure.mutants").to_string(), joined(report.score_summary())));
    let alive = report.mutants.iter().flatten().filter(|each| each.status() <= MutantStatus::NotRun);
    let alive = alive.map(|mutant| {
        let diff = &mutant.diff;
        let name = mutant.fault.as_ref().map(|fault| format!(" ({})", fault.1)).unwrap_or_default();
        let verdict = if mutant.tried { finding(&mutant.finding, true) } else { mutant.status().name().to_string() };
        let line = match mutant.span.file_and_line(&report.source).0 {
            "" => msg!("run.line", line = diff.line).to_string(),
            file => format!("{file}:{}", diff.line),
        };
        format!("{line}{name}: {}[{} → {}]{}  {verdict}", diff.before, diff.old, diff.new, diff.after)
    });
    list(&mut lines, alive);
    lines.join("\n") + "\n"
}

fn joined(parts: impl IntoIterator<Item = Message>) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(", ")
}

pub fn list(lines: &mut Vec<String>, mut items: impl Iterator<Item = String>) {
    lines.extend(items.by_ref().take(MOST_LISTED).map(|item| format!("      {item}")));
    let more = items.count();
    lines.extend((more > 0).then(|| format!("      {}", msg!("run.more-in-json", count = more))));
}

fn test(number: usize, test: &Test, width: usize) -> String {
    let result = match &test.ending {
        Ending::Ended { text, .. } => text.clone(),
        Ending::DidNotFinish(_) => msg!("run.did-not-finish").to_string(),
        Ending::NotRun => String::new(),
    };
    let missed = test.expected.as_ref().filter(|_| test.status == Status::Failed);
    let instead = missed.map(|wanted| format!(", {}", msg!("run.expected-instead", expected = &wanted.text)));
    let call = test.call.trim().replace('\n', " ");
    let status = test.status.name().to_string();
    format!("{number:>4}  {status:<12} {call:<width$}  {result}{}", instead.unwrap_or_default())
}

pub fn finding(finding: &Option<GoalFinding>, of_mutant: bool) -> String {
    finding.as_ref().map(|finding| finding.message(of_mutant).to_string()).unwrap_or_default()
}
