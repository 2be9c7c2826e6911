//! The flow of data through a method's parameters and local variables.
//!
//! A use in a condition counts once for each outcome (a p-use, after Rapps and Weyuker), and only if short-circuiting
//! lets the condition be evaluated. On arriving at a point, its `tested` uses happen first, then the `writes` of the
//! point before (unless that one ended in an exception), then its `reads`.

use super::points::{Event, Point, Points, START};
use partwise_java::Method;
use partwise_java::ir::{Access, Body};
use partwise_message::Span;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Definition {
    pub local: u32,
    /// None for a parameter's first value.
    pub node: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    pub local: u32,
    pub node: u32,
    /// The outcome of the condition or switch that the use is part of.
    pub outcome: Option<Point>,
}

/// What happens at one point, as indices into the definitions and the uses.
#[derive(Clone, Default)]
pub struct Effects {
    pub tested: Vec<u32>,
    pub reads: Vec<u32>,
    pub writes: Vec<u32>,
}

pub struct Variables {
    pub definitions: Vec<Definition>,
    pub uses: Vec<Use>,
    /// By point.
    pub effects: Vec<Effects>,
}

/// Adds the index of `item` in `items` to `list`, each at most once.
fn note<T: Copy + Eq + std::hash::Hash>(item: T, items: &mut Vec<T>, ids: &mut FxHashMap<T, u32>, list: &mut Vec<u32>) {
    let id = *ids.entry(item).or_insert_with(|| {
        items.push(item);
        items.len() as u32 - 1
    });
    if !list.contains(&id) {
        list.push(id);
    }
}

impl Variables {
    pub fn of(method: &Method, points: &Points) -> Variables {
        let body = &method.body;
        let (mut definitions, mut uses) = (Vec::new(), Vec::new());
        let (mut definition_ids, mut use_ids) = (FxHashMap::default(), FxHashMap::default());
        let mut effects = vec![Effects::default(); points.count()];
        for local in 0..method.parameters.len().min(body.locals.len()) as u32 {
            let writes = &mut effects[START as usize].writes;
            note(Definition { local, node: None }, &mut definitions, &mut definition_ids, writes);
        }
        let mut accesses: Vec<(u32, &Access)> = (0..)
            .zip(&body.nodes)
            .flat_map(|(id, node)| node.accesses.iter().map(move |access| (id, access)))
            .collect();
        accesses.sort_by_key(|(_, access)| access.pc);

        for (point, place) in points.all().filter(|&(point, _)| point != START) {
            let mut written = Vec::new();
            for &pc in &place.stretch {
                let here = accesses[accesses.partition_point(|(_, access)| access.pc < pc)..].iter();
                for &(node, &Access { local, write, span, .. }) in here.take_while(|(_, access)| access.pc == pc) {
                    if !body.nodes[node as usize].code.contains(&place.at) {
                        continue;
                    }
                    if write {
                        written.push(local);
                        let writes = &mut effects[point as usize].writes;
                        note(Definition { local, node: Some(node) }, &mut definitions, &mut definition_ids, writes);
                    } else if !written.contains(&local) {
                        let inside = |outer: Span| outer.start <= span.start && span.end <= outer.end;
                        let deciding = |next: &&Point| tested_span(body, points[**next].event).is_some_and(inside);
                        let outcomes: Vec<_> = place.next.iter().filter(deciding).collect();
                        for &&outcome in &outcomes {
                            let tested = &mut effects[outcome as usize].tested;
                            note(Use { local, node, outcome: Some(outcome) }, &mut uses, &mut use_ids, tested);
                        }
                        if outcomes.is_empty() {
                            let reads = &mut effects[point as usize].reads;
                            note(Use { local, node, outcome: None }, &mut uses, &mut use_ids, reads);
                        }
                    }
                }
            }
        }
        Variables { definitions, uses, effects }
    }

    /// The uses that can see a definition, in order.
    pub fn reached_by(&self, points: &Points, definition: u32) -> Vec<u32> {
        let sources = points.all().filter(|&(point, _)| self.effects[point as usize].writes.contains(&definition));
        let starts = sources.flat_map(|(_, place)| place.next.iter().copied()).collect();
        self.reached_from(points, self.definitions[definition as usize].local, starts, &|_| true)
    }

    /// Whether a variable could be read before it has a value if `node` were deleted. Java rejects such a method.
    pub fn needs(&self, points: &Points, node: u32) -> bool {
        let others = |definition: &Definition| definition.node != Some(node);
        let mut own = self.definitions.iter().filter(|definition| !others(definition));
        own.any(|definition| !self.reached_from(points, definition.local, vec![START], &others).is_empty())
    }

    /// The uses of `local` that can be reached from `starts` without passing a definition that `counts`.
    fn reached_from(
        &self,
        points: &Points,
        local: u32,
        mut pending: Vec<Point>,
        counts: &dyn Fn(&Definition) -> bool,
    ) -> Vec<u32> {
        let mut seen = vec![false; points.count()];
        let mut reached = Vec::new();
        while let Some(point) = pending.pop() {
            if std::mem::replace(&mut seen[point as usize], true) {
                continue;
            }
            let (place, effects) = (&points[point], &self.effects[point as usize]);
            let tested = place.next.iter().flat_map(|&next| &self.effects[next as usize].tested);
            reached.extend(effects.reads.iter().chain(tested).filter(|&&id| self.uses[id as usize].local == local));
            pending.extend(&place.caught);
            let mut writes = effects.writes.iter().map(|&id| &self.definitions[id as usize]);
            if !writes.any(|definition| definition.local == local && counts(definition)) {
                pending.extend(&place.next);
            }
        }
        reached.sort_unstable();
        reached.dedup();
        reached
    }
}

/// The text whose value an event reports.
pub fn tested_span(body: &Body, event: Event) -> Option<Span> {
    match event {
        Event::Condition(condition, _) => Some(body.conditions[usize::from(condition)].span),
        Event::Arm { table, .. } => body.switches[table as usize].span,
        _ => None,
    }
}
