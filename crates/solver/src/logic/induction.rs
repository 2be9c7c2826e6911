//! Finds which of many candidate invariants are inductive, by the Houdini algorithm (Flanagan and Leino, 2001): all are
//! assumed, and those that a step can then break are removed, until none can.

use super::{Answer, Bool, Budget, Cone, Prover, Terms};

#[derive(Clone, Copy, Debug)]
pub struct Conjecture {
    /// What may be assumed if it is true.
    pub assumed: Bool,
    /// Holds where a step breaks it.
    pub breaks: Bool,
}

/// Clears `is_kept` for each conjecture that cannot be proved from `facts` and from the conjectures that are kept.
pub fn houdini(
    terms: &mut Terms,
    facts: &[Bool],
    conjectures: &[Conjecture],
    is_kept: &mut [bool],
    budget: &mut Budget,
) {
    let mut cone = Cone::new(terms, &Vec::from_iter(conjectures.iter().map(|conjecture| conjecture.breaks)));
    let mut prover = Prover::default();
    loop {
        let kept = || conjectures.iter().zip(&*is_kept).filter(|each| *each.1).map(|each| each.0);
        let broken = terms.any(kept().map(|conjecture| conjecture.breaks));
        let assumed = kept().map(|conjecture| conjecture.assumed);
        let statements: Vec<_> = facts.iter().copied().chain(assumed).chain([broken]).collect();
        let answer = prover.solve(terms, &statements, budget);
        match &answer {
            Answer::Impossible(_) => return,
            Answer::Possible(model) => cone.evaluate(terms, model),
            Answer::Unknown => {}
        }
        budget.spend(cone.cost());
        for (conjecture, is_kept) in conjectures.iter().zip(&mut *is_kept) {
            *is_kept &= conjecture.breaks == Bool::FALSE
                || matches!(answer, Answer::Possible(_)) && !cone.holds(conjecture.breaks);
        }
    }
}
