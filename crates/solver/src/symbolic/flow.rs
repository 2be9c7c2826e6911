//! One bundle of executions: the facts that lead to it, and its heap. Bundles fork at branches and join where they
//! meet.

use super::Executor;
use super::heap::Heap;
use super::value::Value;
use crate::logic::Bool;
use partwise_java::ClassId;

/// A list of facts, as an index into the executor's links. Paths that forked share their start, so a join can tell
/// them apart by the few facts since the fork.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Path(u32);

#[derive(Clone, Copy)]
pub struct Link {
    fact: Bool,
    all: Bool,
    parent: Path,
}

impl Link {
    pub const START: Link = Link { fact: Bool::TRUE, all: Bool::TRUE, parent: Path(0) };
}

#[derive(Clone, Default)]
pub struct Flow {
    pub path: Path,
    pub heap: Heap,
}

/// An exception on its way to a handler. One that an instruction throws gets its object only if it is caught.
pub struct Raised {
    pub flow: Flow,
    pub class: ClassId,
    pub exception: Option<Value>,
}

/// How many of the latest facts are consulted before a fork.
const FACTS_RECALLED: usize = 48;

impl Executor<'_> {
    fn link(&self, path: Path) -> Link {
        self.links[path.0 as usize]
    }

    /// True of exactly the inputs that take this path.
    pub(super) fn guard(&self, path: Path) -> Bool {
        self.link(path).all
    }

    /// `fact`, or a constant if the path plainly settles it.
    pub(super) fn settle(&self, mut path: Path, fact: Bool) -> Bool {
        for _ in 0..FACTS_RECALLED {
            if path == Path(0) || fact.constant().is_some() {
                break;
            }
            let link = self.link(path);
            if let Some(holds) =
                [true, false].into_iter().find(|&holds| self.terms.plainly_implies(link.fact, fact.is(holds)))
            {
                return holds.into();
            }
            path = link.parent;
        }
        fact
    }

    /// The path with one more fact; `None` if no input takes it.
    pub(super) fn extend(&mut self, path: Path, fact: Bool) -> Option<Path> {
        let fact = self.settle(path, fact);
        if let Some(holds) = fact.constant() {
            return holds.then_some(path);
        }
        let all = self.terms.and(self.guard(path), fact);
        self.links.push(Link { fact, all, parent: path });
        (all != Bool::FALSE).then_some(Path(self.links.len() as u32 - 1))
    }

    pub(super) fn fork(&mut self, flow: &Flow, fact: Bool) -> Option<Flow> {
        Some(Flow { path: self.extend(flow.path, fact)?, heap: flow.heap.clone() })
    }

    /// Both bundles as one, and what tells the inputs of the first from those of the second.
    pub(super) fn join(&mut self, first: Flow, second: Flow) -> (Flow, Bool) {
        let (mut paths, mut facts) = ([first.path, second.path], [Vec::new(), Vec::new()]);
        while paths[0] != paths[1] {
            let newer = usize::from(paths[1].0 > paths[0].0);
            let link = self.link(paths[newer]);
            facts[newer].push(link.fact);
            paths[newer] = link.parent;
        }
        self.spend((facts[0].len() + facts[1].len()) / 8);
        let [a, b] = facts.map(|facts| self.terms.all(facts.into_iter().rev()));
        let either = self.terms.or(a, b);
        let path = self.extend(paths[0], either).unwrap_or(first.path);
        let is_first = self.terms.fork(a, b).map_or(a, |(_, split)| split);
        (Flow { path, heap: self.merge_heaps(is_first, &first.heap, &second.heap) }, is_first)
    }

    /// Adds a bundle with its value to those gathered so far.
    pub(super) fn gather(&mut self, gathered: &mut Option<(Flow, Value)>, flow: Flow, value: Value) {
        *gathered = Some(match gathered.take() {
            None => (flow, value),
            Some((earlier, earlier_value)) => {
                let (flow, is_new) = self.join(flow, earlier);
                (flow, self.merge(is_new, &value, &earlier_value))
            }
        });
    }

    /// Throws where `fact` fails, and goes on where it holds.
    pub(super) fn require(&mut self, flow: &mut Flow, fact: Bool, class: ClassId) -> Option<()> {
        if let Some(flow) = self.fork(flow, !fact) {
            self.losses += 1;
            self.raised.push(Raised { flow, class, exception: None });
        }
        flow.path = self.extend(flow.path, fact)?;
        Some(())
    }

    /// Goes on where `fact` holds. The other inputs are *cut*: nothing is known of the rest of their run.
    pub(super) fn follow_only(&mut self, flow: &mut Flow, fact: Bool) -> Option<()> {
        if let Some(lost) = self.extend(flow.path, !fact) {
            self.losses += 1;
            self.cut = self.terms.or(self.cut, self.guard(lost));
        }
        flow.path = self.extend(flow.path, fact)?;
        Some(())
    }

    pub(super) fn give_up<T>(&mut self, flow: &mut Flow) -> Option<T> {
        self.follow_only(flow, Bool::FALSE).and(None)
    }
}
