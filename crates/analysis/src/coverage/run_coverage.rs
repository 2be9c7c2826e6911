//! What the recorder keeps of a run.

use crate::flow::points::Point;

/// The outcomes of the conditions in one evaluation of a decision, in order. Never empty.
pub type Evaluation = Vec<Point>;

/// What one run covered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RunCoverage {
    /// The requirements that it meets on its own, in order.
    pub met: Vec<u32>,
    /// Each way in which it evaluated a decision.
    pub(crate) evaluations: Vec<Evaluation>,
    /// The beginnings of required walks that it follows, as states of the plan's matcher, in order.
    pub(crate) beginnings: Vec<u32>,
}
