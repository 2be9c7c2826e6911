//! A run as files, and one test step by step.

use super::{Run, Test, TestOrigin, Walk, WalkStep};
use crate::coverage::ScopeRecorder;
use crate::flow::MOST_NODES_DRAWN;
use crate::junit::{self, Case, File, Row, Style, TestStep};
use crate::testcase::{Expected, Seen, depends_on_identity, observe};
use partwise_document::{Model, block_label};
use partwise_java::{Datum, Machine, MethodId};
use partwise_message::{Diagnostic, msg, shortened};
use serde::{Deserialize, Serialize};

/// The most steps of a test that can be stepped through, and the most characters of a value in one.
const MOST_STEPS_SHOWN: usize = 1_000;
const LONGEST_VALUE: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExportFormat {
    /// The counted tests, and then the files of the source.
    Junit(Style),
    Svg,
    Dot,
}

impl Run {
    pub fn export(&self, format: ExportFormat) -> Result<Vec<File>, Diagnostic> {
        let (program, report) = (&self.setup.program, &self.report);
        let (nodes, edges, title) = (report.covered_nodes(), report.covered_edges(), &report.methods[report.method]);
        let graph_file = |ending: &str, text| {
            let name = self.subject.method.map_or("all", |method| &program.method(method).name);
            vec![File { name: format!("{name}.{ending}"), text }]
        };
        Ok(match format {
            ExportFormat::Svg => {
                let too_large = || Diagnostic::error(msg!("run.too-large-to-draw", count = MOST_NODES_DRAWN));
                graph_file("svg", report.picture.as_ref().ok_or_else(too_large)?.svg(title, &nodes, &edges))
            }
            ExportFormat::Dot => {
                graph_file("dot", report.graph.dot(&report.source, title, self.blocks, &nodes, &edges))
            }
            ExportFormat::Junit(style) => {
                let function = self.setup.function.ok_or_else(|| Diagnostic::error(msg!("run.no-function")))?;
                let counted = report.tests[..self.done.len()].iter().enumerate().filter(|(_, test)| test.counted);
                let cases: Vec<_> = counted.map(|(number, test)| self.case(function, number, test)).collect();
                let class = program.method(function).class;
                let export = junit::write(program, &report.source, class, &cases, style);
                [export.test].into_iter().chain(export.sources).collect()
            }
        })
    }

    fn case(&self, function: MethodId, number: usize, test: &Test) -> Case {
        let (name, comment) = match (&test.origin, &self.model) {
            (TestOrigin::Row(blocks), Some(model)) => described(model, blocks, &self.setup.rows[number].boundary),
            _ => (shortened(&test.call.replace('\n', " "), 60), Vec::new()),
        };
        let mut case = Case { name, comment, ..Case::default() };
        let Some(done) = &self.done[number] else {
            case.disabled = Some(test.problem.as_ref().map(|problem| problem.message.to_string()).unwrap_or_default());
            return case;
        };
        let program = &self.setup.program;
        // Only the user can say what holds whatever the clock or the dice show.
        let is_typed = done.expected.is_some() && test.expected.as_ref().is_some_and(|it| it.entry.is_some());
        if test.fixed.any() && !is_typed {
            let remark = msg!("fixed.not-asserted").to_string();
            case.steps = TestStep::checking(program, &done.call, done.snippet, &Seen::Nothing.into(), &done.seen);
            case.timeout = !done.seen.ended();
            let has_returned = done.seen.ended() && !matches!(done.seen, Seen::Thrown { .. });
            if has_returned {
                case.comment.push(remark)
            } else {
                case.disabled = Some(remark)
            }
            return case;
        }
        let varies = done.expected.is_none()
            && (done.seen.datum().is_some() || matches!(done.seen, Seen::Printed(_)))
            && depends_on_identity(&mut Machine::new(program), done.snippet, &done.seen);
        let recorded = Expected::from(if varies { Seen::Nothing } else { done.seen.clone() });
        let expected = done.expected.as_ref().unwrap_or(&recorded);

        case.steps = TestStep::checking(program, &done.call, done.snippet, expected, &done.seen);
        case.row = Row::of(program, function, &done.call, done.snippet, expected);
        case.timeout = !done.seen.ended();
        match done.expected {
            None if varies => case.comment.push(msg!("junit.varies").to_string()),
            None if done.seen.ended() => case.comment.push(msg!("junit.unconfirmed").to_string()),
            None => case.disabled = Some(msg!("junit.unfinished").to_string()),
            Some(_) => {}
        }
        case
    }

    /// Runs a test again, and notes the variables at each statement. None for a test that cannot run.
    pub fn walk(&self, test: usize) -> Option<Walk> {
        let (junit, scope) = (self.junit.as_ref().zip(test.checked_sub(self.done.len())), &self.subject.scope);
        let program = junit.map_or(&self.setup.program, |(junit, _)| &junit.suite.classes.program);
        let mut recorder = ScopeRecorder::stepping(scope, program, MOST_STEPS_SHOWN + 1);
        match junit {
            Some((junit, test)) => {
                recorder = junit.suite.results.get(test).map(|_| junit.suite.watch(test, recorder))?
            }
            None => {
                _ = observe(program, &mut Machine::new(program), self.done.get(test)?.as_ref()?.snippet, &mut recorder)
            }
        }
        let shown =
            |name: &str, value: Datum| (name.to_owned(), shortened(&Seen::Value(value).show(program), LONGEST_VALUE));
        let cut = recorder.steps.len() > MOST_STEPS_SHOWN;
        let steps = recorder.steps.into_iter().take(MOST_STEPS_SHOWN).map(|(part, step)| {
            let (locals, node) = (&program.method(scope.method(part)).body.locals, scope.node(part, step.node));
            let this = step.this.filter(|this| !matches!(this, Datum::Object(_, fields) if fields.is_empty()));
            let values = step.values.into_iter().map(|(local, value)| shown(&locals[local as usize].name, value));
            WalkStep {
                node,
                edge: step
                    .after
                    .and_then(|after| scope.graph.edge(scope.node(part, after), node))
                    .map(|edge| edge as u32),
                depth: step.depth,
                variables: this.map(|this| shown("this", this)).into_iter().chain(values).collect(),
            }
        });
        Some(Walk { steps: steps.collect(), cut })
    }
}

/// A row's name, as `A1 negative, B2 empty` and then its boundary value, and a line for each of its blocks.
fn described(model: &Model, blocks: &[u16], boundary: &Option<String>) -> (String, Vec<String>) {
    let (mut names, mut lines) = (Vec::new(), Vec::new());
    for (index, (characteristic, &number)) in model.characteristics.iter().zip(blocks).enumerate() {
        if let Some(block) = characteristic.blocks.get(usize::from(number)) {
            let label = block_label(index, number.into());
            lines.push(format!("{label} {}: {}", characteristic.name, block.name));
            names.push(format!("{label} {}", block.name));
        }
    }
    names.extend(boundary.clone());
    (names.join(", "), lines)
}
