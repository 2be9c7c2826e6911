//! A report's figures: how many tests pass, and how much of each measure they cover.

use super::{MutantStatus, Report, Status};
use crate::coverage::Measure;
use crate::goals::GoalFinding;
use crate::unit::ModelReport;
use partwise_message::{Message, msg};

/// For mutants, `covered` are the killed and timed out, and `infeasible` the equivalent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub covered: usize,
    pub total: usize,
    /// Proved for all inputs.
    pub infeasible: usize,
    /// Those with neither an input nor a proof; and of those, the ones that no input up to some size meets.
    pub undecided: usize,
    pub bounded: usize,
}

impl Tally {
    fn of<'a>(items: impl Iterator<Item = (bool, &'a Option<GoalFinding>)>) -> Tally {
        let mut tally = Tally::default();
        for (covered, finding) in items {
            tally.total += 1;
            tally.covered += usize::from(covered);
            tally.infeasible += usize::from(matches!(finding, Some(GoalFinding::Impossible)));
            tally.undecided += usize::from(finding.as_ref().is_some_and(GoalFinding::is_undecided));
            tally.bounded += usize::from(matches!(finding, Some(GoalFinding::Bounded(_))));
        }
        tally
    }

    /// Of what can be covered, the share that is, rounded down. None if nothing can be.
    pub fn percent(&self) -> Option<usize> {
        (100 * self.covered).checked_div(self.total - self.infeasible)
    }
}

impl ModelReport {
    /// Numbers that are too large for it are cut down.
    pub fn tally(&self) -> Tally {
        let [total, uncovered] = [&self.required, &self.uncovered].map(|digits| digits.parse().unwrap_or(u32::MAX));
        Tally { covered: total.saturating_sub(uncovered) as usize, total: total as usize, ..Tally::default() }
    }
}

impl Report {
    pub fn block_tally(&self) -> Tally {
        Tally::of(self.blocks.iter().map(|block| (!block.tests.is_empty(), &None)))
    }

    pub fn tally(&self, measure: Measure) -> Tally {
        Tally::of(self.requirements_of(measure).iter().map(|each| (!each.tests.is_empty(), &each.finding)))
    }

    pub fn score(&self) -> Tally {
        Tally::of(self.mutants.iter().flatten().map(|each| (each.status() >= MutantStatus::TimedOut, &each.finding)))
    }

    pub fn count(&self, status: Status) -> usize {
        self.tests.iter().filter(|test| test.status == status).count()
    }

    /// How many tests have each status, the worst first, without those that none has.
    pub fn counts(&self) -> Vec<(Status, Message)> {
        let worded = |status| match (status, self.count(status)) {
            (_, 0) => None,
            (Status::Failed, count) => Some((status, msg!("run.count-failed", count = count))),
            (Status::NotRun, count) => Some((status, msg!("run.count-not-run", count = count))),
            (Status::Unconfirmed, count) => Some((status, msg!("run.count-unconfirmed", count = count))),
            (Status::Skipped, count) => Some((status, msg!("unit.count-skipped", count = count))),
            (Status::Passed, count) => Some((status, msg!("run.count-passed", count = count))),
        };
        let all = [Status::Failed, Status::NotRun, Status::Unconfirmed, Status::Skipped, Status::Passed];
        all.into_iter().filter_map(worded).collect()
    }

    /// A measure's figure, as "1 of 4", and what qualifies it.
    pub fn summary(&self, measure: Measure) -> Vec<Message> {
        let (tally, section) = (self.tally(measure), &self.sections[measure as usize]);
        let parts = [
            (true, msg!("run.tally", covered = tally.covered, total = tally.total)),
            (tally.infeasible > 0, msg!("run.tally-infeasible", count = tally.infeasible)),
            (tally.undecided > 0, msg!("run.tally-undecided", count = tally.undecided)),
            (section.rounds.is_some(), msg!("run.tally-unbounded")),
            (section.capped, msg!("run.tally-capped")),
        ];
        parts.into_iter().filter(|part| part.0).map(|part| part.1).collect()
    }

    /// The same for the mutants.
    pub fn score_summary(&self) -> Vec<Message> {
        let score = self.score();
        let equivalent = (score.infeasible > 0).then(|| msg!("run.tally-equivalent", count = score.infeasible));
        let undecided = (score.undecided > 0).then(|| msg!("run.tally-undecided", count = score.undecided));
        let percent = score.percent().map(|percent| msg!("run.score", percent = percent));
        let killed = msg!("run.tally-killed", covered = score.covered, total = score.total);
        [killed].into_iter().chain(equivalent).chain(undecided).chain(percent).collect()
    }
}
