//! Finds which of many guessed invariants hold, as Houdini does (Flanagan and Leino, 2001): all are assumed, and those
//! that a step can then break are struck out, until none can.

use super::{Answer, Bool, Budget, Cone, Prover, Terms};

#[derive(Clone, Copy, Debug)]
pub struct Conjecture {
    /// What may be assumed if it is true.
    pub assumed: Bool,
    /// Holds where a step breaks it.
    pub breaks: Bool,
}

/// Clears `stands` for each conjecture that cannot be proved from `facts` and from those that stand.
pub fn strike_out(
    terms: &mut Terms,
    facts: &[Bool],
    conjectures: &[Conjecture],
    stands: &mut [bool],
    budget: &mut Budget,
) {
    let mut cone = Cone::new(terms, &Vec::from_iter(conjectures.iter().map(|conjecture| conjecture.breaks)));
    let mut prover = Prover::default();
    loop {
        let standing = || conjectures.iter().zip(&*stands).filter(|each| *each.1).map(|each| each.0);
        let broken = terms.any(standing().map(|conjecture| conjecture.breaks));
        let assumed = standing().map(|conjecture| conjecture.assumed);
        let statements: Vec<_> = facts.iter().copied().chain(assumed).chain([broken]).collect();
        let answer = prover.solve(terms, &statements, budget);
        match &answer {
            Answer::Impossible(_) => return,
            Answer::Possible(model) => cone.evaluate(terms, model),
            Answer::Unknown => {}
        }
        budget.spend(cone.cost());
        for (conjecture, stands) in conjectures.iter().zip(&mut *stands) {
            *stands &= conjecture.breaks == Bool::FALSE
                || matches!(answer, Answer::Possible(_)) && !cone.holds(conjecture.breaks);
        }
    }
}
