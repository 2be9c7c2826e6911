//! The coverage of the measured method, line by line.

use super::Report;
use crate::coverage::Measure;
use crate::goals::GoalFinding;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub nodes: Vec<u32>,
    pub coverage: LineCoverage,
}

impl Report {
    /// In the order of the source.
    pub fn lines(&self) -> Vec<Line> {
        let ends: Vec<_> = self.source.match_indices('\n').map(|(at, _)| at).collect();
        let line_of = |offset: u32| ends.partition_point(|&end| end < offset as usize) + 1;
        let (nodes, mut lines) = (&self.graph.nodes, BTreeMap::new());
        for (index, coverage) in self.node_coverage().into_iter().enumerate().take(self.graph.statements()) {
            let span = nodes[index].span;
            let first = line_of(span.start);
            // A statement that holds others, such as a switch expression, keeps only the lines before them.
            let inner = nodes.get(index + 1).filter(|next| span.range().contains(&(next.span.start as usize)));
            let last = inner.map_or(line_of(span.end.saturating_sub(1)), |next| line_of(next.span.start) - 1);
            for number in first..=last.max(first) {
                let line = lines.entry(number).or_insert(Line { number, nodes: Vec::new(), coverage });
                line.nodes.push(index as u32);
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
