//! The unbounded encoding, in which proofs hold for every size. No element is spelled out in it, and no input is read
//! from it.
//!
//! An element is a new unknown whenever a new index is read (`sequences`). Library methods are replaced by their
//! contracts (`contracts`, `occurrences`, `ranks`), a condition's loops by their last round (`loops`), and an object's
//! history by the invariants of its class (`inputs::invariants`). Rounded arithmetic keeps order (`monotonicity`). All
//! of this is stated as *lemmas*: formulas that the true values of any input satisfy.

mod contracts;
mod loops;
mod monotonicity;
mod occurrences;
mod ranks;
mod sequences;

use super::Executor;
use crate::logic::{Bool, Budget, Conjecture, Int, houdini};
use crate::symbolic::knowledge::Knowledge;
use crate::symbolic::uninterpreted::Uninterpreted;
use crate::symbolic::value::Value;
use partwise_java::ir::{BinaryOp, Kind};

impl Executor<'_> {
    /// Notes that `conclusion` holds wherever all `premises` do.
    pub fn lemma(&mut self, premises: &[Bool], conclusion: Bool) {
        let lemma = self.terms.any(premises.iter().map(|&premise| !premise).chain([conclusion]));
        self.shared.knowledge.lemmas.extend((lemma != Bool::TRUE).then_some(lemma));
    }

    /// Over-approximates `x % y` by a few lemmas, which are enough for an index that wraps round. The exact circuit
    /// would take all the work.
    pub fn remainder_by_lemmas(&mut self, kind: Kind, x: Int, y: Int) -> Int {
        let (least, greatest) = self.terms.range(x);
        let rest = self.uninterpreted(
            Uninterpreted::Arithmetic(BinaryOp::Rem, kind),
            &[Value::Int(x), Value::Int(y)],
            least.min(0),
            greatest.max(0),
        );
        let terms = &mut *self.terms;
        let (is_natural, is_positive) = (terms.at_least(x, 0), terms.at_least(y, 1));
        let within = [terms.at_least(rest, 0), terms.less(rest, y), terms.less_or_equal(rest, x)];
        let cases = [
            (Bool::TRUE, terms.all(within)),
            (terms.less(x, y), terms.equal(rest, x)),
            (terms.equal(x, y), terms.has_value(rest, 0)),
        ];
        cases.into_iter().for_each(|(premise, conclusion)| self.lemma(&[is_natural, is_positive, premise], conclusion));
        rest
    }

    /// Holds where some loop so far is not in its last round.
    pub fn goes_on(&mut self) -> Bool {
        self.terms.any(self.shared.knowledge.loops.iter().map(|summary| summary.goes_on))
    }

    /// The lemmas about the runs so far, and the two kinds of conjectures about their loops.
    pub fn premises(&mut self) -> (Vec<Bool>, [Vec<Conjecture>; 2]) {
        self.relate_operations();
        self.instantiate();
        let Knowledge { lemmas, loops, .. } = &self.shared.knowledge;
        (
            lemmas.clone(),
            [0, 1].map(|kind| loops.iter().flat_map(|summary| summary.conjectures[kind].clone()).collect()),
        )
    }

    /// All that is known of the runs so far, given `valid` inputs.
    pub fn lemmas(&mut self, valid: &[Bool], budget: &mut Budget) -> Vec<Bool> {
        let (mut lemmas, kinds) = self.premises();
        // The plain conjectures go first, so that they are kept even if the others are too much work.
        let mut open = Vec::new();
        for kind in kinds.into_iter().filter(|kind| !kind.is_empty()) {
            open.extend(kind);
            let mut stands = vec![true; open.len()];
            houdini(self.terms, &[valid, &lemmas].concat(), &open, &mut stands, budget);
            let mut stands = stands.into_iter();
            lemmas.extend(open.extract_if(.., |_| stands.next() == Some(true)).map(|conjecture| conjecture.assumed));
        }
        lemmas.push(!self.goes_on());
        lemmas
    }
}
