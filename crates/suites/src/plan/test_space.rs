//! The possible tests as a space of their own.
//!
//! A test is a row of inputs with at most one negative block that leaves each expected result some block. Both
//! conditions are turned into plain rules, so that the tests can be counted and listed like any other rows.

use crate::Plan;
use partwise_combinatorics::{Cell, Error, Rule, Space, eliminate};

impl Plan {
    /// The space of the tests, if it differs from that of the valid rows. Rules keep their numbers.
    pub(super) fn test_space(&self) -> Result<Option<Space>, Error> {
        let term = |own: &[Cell]| Rule::In { column: own[0].0, blocks: own.iter().map(|cell| cell.1).collect() };
        let negatives: Vec<_> = self.negatives().chunk_by(|a, b| a.0 == b.0).map(term).collect();
        let results = self.results();
        if results.is_empty() && negatives.len() < 2 {
            return Ok(None);
        }
        let (mut sizes, mut rules) = (self.space().sizes().to_vec(), self.space().rules().to_vec());
        eliminate(&sizes, &mut rules, &results)?;
        results.iter().for_each(|&column| sizes[column] = 1);
        rules.push(at_most_one(&negatives));
        Space::new(sizes, rules).map(Some)
    }
}

/// At most one in each half, and not one in both: n log n terms rather than a rule for every two.
fn at_most_one(terms: &[Rule]) -> Rule {
    if terms.len() < 2 {
        return Rule::And(Vec::new());
    }
    let (left, right) = terms.split_at(terms.len() / 2);
    let both = Rule::And(vec![Rule::Or(left.to_vec()), Rule::Or(right.to_vec())]);
    Rule::And(vec![at_most_one(left), at_most_one(right), !both])
}
