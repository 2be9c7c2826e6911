//! Path conditions: states fork at branches, and are joined where they meet.

use super::Executor;
use crate::logic::Bool;
use crate::symbolic::state::{Conjunct, PathCondition, Raised, State};
use crate::symbolic::value::Value;
use partwise_java::ClassId;

/// How many of the latest facts are consulted before a fork.
const FACTS_RECALLED: usize = 48;

impl Executor<'_> {
    fn conjunct(&self, path: PathCondition) -> Conjunct {
        self.conjuncts[path.0 as usize]
    }

    /// True of exactly the inputs that take this path.
    pub fn formula_of(&self, path: PathCondition) -> Bool {
        self.conjunct(path).all
    }

    /// `fact`, or a constant if the path plainly settles it.
    pub(super) fn settle(&self, mut path: PathCondition, fact: Bool) -> Bool {
        for _ in 0..FACTS_RECALLED {
            if path == PathCondition(0) || fact.constant().is_some() {
                break;
            }
            let conjunct = self.conjunct(path);
            if let Some(holds) =
                [true, false].into_iter().find(|&holds| self.terms.plainly_implies(conjunct.fact, fact.is(holds)))
            {
                return holds.into();
            }
            path = conjunct.parent;
        }
        fact
    }

    /// The path with one more fact; `None` if no input takes it.
    pub(super) fn extend(&mut self, path: PathCondition, fact: Bool) -> Option<PathCondition> {
        let fact = self.settle(path, fact);
        if let Some(holds) = fact.constant() {
            return holds.then_some(path);
        }
        let all = self.terms.and(self.formula_of(path), fact);
        self.conjuncts.push(Conjunct { fact, all, parent: path });
        (all != Bool::FALSE).then_some(PathCondition(self.conjuncts.len() as u32 - 1))
    }

    pub(super) fn fork(&mut self, state: &State, fact: Bool) -> Option<State> {
        Some(State { path: self.extend(state.path, fact)?, heap: state.heap.clone() })
    }

    /// Both states as one, and what tells the inputs of the first from those of the second.
    pub(super) fn join(&mut self, first: State, second: State) -> (State, Bool) {
        let (mut paths, mut facts) = ([first.path, second.path], [Vec::new(), Vec::new()]);
        while paths[0] != paths[1] {
            let newer = usize::from(paths[1].0 > paths[0].0);
            let conjunct = self.conjunct(paths[newer]);
            facts[newer].push(conjunct.fact);
            paths[newer] = conjunct.parent;
        }
        self.spend((facts[0].len() + facts[1].len()) / 8);
        let [a, b] = facts.map(|facts| self.terms.all(facts.into_iter().rev()));
        let either = self.terms.or(a, b);
        let path = self.extend(paths[0], either).unwrap_or(first.path);
        let is_first = self.terms.fork(a, b).map_or(a, |(_, split)| split);
        (State { path, heap: self.merge_heaps(is_first, &first.heap, &second.heap) }, is_first)
    }

    /// Adds a state with its value to those gathered so far.
    pub(super) fn gather(&mut self, gathered: &mut Option<(State, Value)>, state: State, value: Value) {
        *gathered = Some(match gathered.take() {
            None => (state, value),
            Some((earlier, earlier_value)) => {
                let (state, is_new) = self.join(state, earlier);
                (state, self.merge(is_new, &value, &earlier_value))
            }
        });
    }

    /// Throws where `fact` fails, and goes on where it holds.
    pub(super) fn require(&mut self, state: &mut State, fact: Bool, class: ClassId) -> Option<()> {
        if let Some(state) = self.fork(state, !fact) {
            self.losses += 1;
            self.raised.push(Raised { state, class, exception: None });
        }
        state.path = self.extend(state.path, fact)?;
        Some(())
    }

    /// Goes on where `fact` holds. The other inputs are *cut*: nothing is known of the rest of their run.
    pub fn follow_only(&mut self, state: &mut State, fact: Bool) -> Option<()> {
        if let Some(lost) = self.extend(state.path, !fact) {
            self.losses += 1;
            self.cut = self.terms.or(self.cut, self.formula_of(lost));
        }
        state.path = self.extend(state.path, fact)?;
        Some(())
    }

    pub(super) fn give_up<T>(&mut self, state: &mut State) -> Option<T> {
        self.follow_only(state, Bool::FALSE).and(None)
    }
}
