//! MC/DC, by unique cause with short-circuiting: two evaluations of a decision show a condition's independence if their
//! outcomes differ and, of the conditions that both evaluate, only that one differs.

use super::{Evaluation, RunCoverage};
use crate::flow::points::{Event, Point, Points};
use partwise_java::ir::ConditionId;

/// The most evaluations of one decision that are paired with each other.
const MOST_EVALUATIONS: usize = 512;

/// The condition whose independence two evaluations of one decision show, and its value in the first.
pub fn independent(points: &Points, a: &[Point], b: &[Point]) -> Option<(ConditionId, bool)> {
    if points[*a.last()?].outcome == points[*b.last()?].outcome {
        return None;
    }
    // Conditions are evaluated in the order of the code.
    let differing = a.iter().filter(|&&point| points[point].compound.is_none()).filter(|&&point| {
        b.binary_search_by_key(&points[point].at, |&other| points[other].at).is_ok_and(|index| b[index] != point)
    });
    match differing.map(|&point| points[point].event).take(2).collect::<Vec<_>>()[..] {
        [Event::Condition(condition, value)] => Some((condition, value)),
        _ => None,
    }
}

/// For each condition, the first pair of tests that shows its independence. `decisions` has the decision of
/// each condition.
pub fn shown(points: &Points, decisions: &[u32], tests: &[(u32, &RunCoverage)]) -> Vec<Option<[u32; 2]>> {
    let mut pairs = vec![None; decisions.len()];
    let mut seen: Vec<Vec<(&Evaluation, u32)>> = vec![Vec::new(); points.entries.len()];
    for &(test, coverage) in tests {
        for evaluation in &coverage.evaluations {
            let Event::Condition(first, _) = points[evaluation[0]].event else { continue };
            let earlier = &mut seen[decisions[usize::from(first)] as usize];
            if earlier.iter().any(|(other, _)| *other == evaluation) {
                continue;
            }
            for &(other, partner) in earlier.iter() {
                if let Some((condition, value)) = independent(points, evaluation, other) {
                    pairs[usize::from(condition)].get_or_insert(if value { [test, partner] } else { [partner, test] });
                }
            }
            if earlier.len() < MOST_EVALUATIONS {
                earlier.push((evaluation, test));
            }
        }
    }
    pairs
}

/// Every way to evaluate a decision, or none if there are too many.
pub fn evaluations(points: &Points, decision: u32) -> Option<Vec<Evaluation>> {
    let mut all = Vec::new();
    let mut pending = vec![(Vec::new(), points.entries[decision as usize]?)];
    while let Some((before, condition)) = pending.pop() {
        for value in [true, false] {
            let point = points.condition(condition, value);
            let was_true = |earlier| before.contains(&points.condition(earlier, true));
            if points[point].compound.as_ref().is_some_and(|formula| formula.holds(&was_true) != value) {
                continue;
            }
            let evaluation = [&before[..], &[point]].concat();
            match points[point].then {
                Some(next) => pending.push((evaluation, next)),
                None => all.push(evaluation),
            }
        }
        if all.len() + pending.len() > MOST_EVALUATIONS {
            return None;
        }
    }
    Some(all)
}
