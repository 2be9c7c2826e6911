//! The coverage of the code, line by line.

use super::Report;
use crate::coverage::Measure;
use crate::goals::GoalFinding;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LineCoverage {
    Covered,
    /// Not every statement on it has run, or not every outcome has come about.
    Partly,
    Missed,
}

/// A line that holds statements.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Counts from 1.
    pub number: usize,
    /// Those of the graph.
    pub nodes: Vec<u32>,
    pub coverage: LineCoverage,
}

impl Report {
    /// In the order of the source.
    pub fn lines(&self) -> Vec<Line> {
        let ends: Vec<_> = self.source.match_indices('\n').map(|(at, _)| at).collect();
        let line_of = |offset: u32| ends.partition_point(|&end| end < offset as usize) + 1;
        let measured = self.graph.nodes.iter().zip(self.node_coverage()).take(self.graph.statements());
        let all = measured.map(|(node, coverage)| (node.span, coverage)).chain(self.other_statements.iter().copied());
        let (all, mut lines): (Vec<_>, _) = (all.collect(), BTreeMap::new());
        let starts: BTreeSet<_> = all.iter().map(|(span, _)| span.start).collect();
        for (index, &(span, coverage)) in all.iter().enumerate() {
            let first = line_of(span.start);
            // A statement that holds others, as in a switch expression or a lambda, keeps only the lines before them.
            let inner = starts.range(span.start + 1..).next().filter(|&&start| start < span.end);
            let last = inner.map_or(line_of(span.end.saturating_sub(1)), |&start| line_of(start) - 1);
            for number in first..=last.max(first) {
                let line = lines.entry(number).or_insert(Line { number, nodes: Vec::new(), coverage });
                line.nodes.extend((index < self.graph.statements()).then_some(index as u32));
                line.coverage = if line.coverage == coverage { coverage } else { LineCoverage::Partly };
            }
        }
        lines.into_values().collect()
    }

    fn node_coverage(&self) -> Vec<LineCoverage> {
        use LineCoverage::{Covered, Missed, Partly};
        let mut all: Vec<_> = self.covered_nodes().iter().map(|&ran| if ran { Covered } else { Missed }).collect();
        let outcomes = self.requirements_of(Measure::Condition).iter();
        for unmet in outcomes.filter(|each| each.tests.is_empty() && each.finding != Some(GoalFinding::Impossible)) {
            let own = &mut all[unmet.requirement.nodes[0] as usize];
            *own = if *own == Covered { Partly } else { *own };
        }
        all
    }
}
