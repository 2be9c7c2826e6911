//! How far a run came from going another way: branch distance and approach level, after Korel (1990) and Wegener,
//! Baresel and Sthamer (2001).
//!
//! Each call is measured on its own: at every branch, the distance to the way not taken, plus the branches that lie
//! between there and the wanted result. A call that gives a boolean hands its distance to the branch that tests it, so
//! the library's own loops, such as that of `startsWith`, guide the search as well.

use partwise_java::ir::{Body, Comparison, Instr, Kind, Pc, Word};
use partwise_java::{Detail, MethodId, Observer, Origin, Program, Type};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A call has three kinds of end: it gives `false` (0), it gives `true` (1), or it returns with any value (this one).
const RETURNS: usize = 2;
const UNREACHABLE: u8 = u8::MAX;
/// The weight of the branch at which a result was lost for good. It tells apart runs that came equally near.
const LAST_CHANCE: f64 = 1e-4;

/// How far something was from holding, and the comparison that stood in its way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Distance {
    /// 0 if it held.
    pub amount: f64,
    /// The left operand less the right one.
    pub excess: f64,
    pub right: f64,
    /// Where the comparison stands.
    pub place: Option<(MethodId, Pc)>,
}

impl Distance {
    pub const ZERO: Distance = Distance::of(0.0);
    /// The distance of an input which cannot be built, or which takes too long.
    pub const INVALID: Distance = Distance::of(f64::INFINITY);

    pub const fn of(amount: f64) -> Distance {
        Distance { amount, excess: 0.0, right: 0.0, place: None }
    }

    /// The distance from both holding. The comparison is that of the first which does not.
    pub fn and(self, other: Distance) -> Distance {
        Distance { amount: self.amount + other.amount, ..if self.amount > 0.0 { self } else { other } }
    }

    pub fn or(self, other: Distance) -> Distance {
        if other.amount < self.amount { other } else { self }
    }

    /// Between 0 and 1, where it was not 0. It grows like a logarithm, so that large distances still differ.
    fn scaled(self) -> Distance {
        let digits = ((1.0 + self.amount).to_bits() - 1_f64.to_bits()) as f64 / (1_u64 << 52) as f64;
        Distance { amount: (digits + 1e-9) / (digits + 8.0), ..self }
    }

    fn plus(self, amount: f64) -> Distance {
        Distance { amount: self.amount + amount, ..self }
    }
}

/// For each instruction, the fewest branches from it to each kind of end.
type Approach = Rc<[[u8; 3]]>;

fn approach(body: &Body) -> Approach {
    let mut levels = vec![[UNREACHABLE; 3]; body.code.len()];
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for pc in (0..body.code.len()).rev() {
            let next = body.successors(pc as Pc);
            let level = |end: usize| match (body.code[pc], returned_constant(body, pc)) {
                (_, Some(value)) if end != RETURNS && end != usize::from(value) => UNREACHABLE,
                (Instr::Return { .. }, _) => 0,
                _ => {
                    let least = next.iter().map(|&next| levels[next as usize][end]).min().unwrap_or(UNREACHABLE);
                    if least < UNREACHABLE - 1 && next.len() > 1 { least + 1 } else { least }
                }
            };
            let found = [0, 1, RETURNS].map(level);
            has_changed |= std::mem::replace(&mut levels[pc], found) != found;
        }
    }
    levels.into()
}

/// The boolean that the instruction at `pc` sets, if the method then returns it without further ado.
fn returned_constant(body: &Body, mut pc: usize) -> Option<bool> {
    let Instr::Const { dst: mut held, value } = body.code[pc] else { return None };
    (body.registers[usize::from(held)] == Kind::Boolean).then_some(())?;
    loop {
        pc += 1;
        match body.code[pc] {
            Instr::Jump { target } if target as usize > pc => pc = target as usize - 1,
            Instr::Move { dst, src } if src == held => held = dst,
            Instr::Statement { .. } => {}
            Instr::Return { value: Some(returned) } if returned == held => return Some(value != 0),
            _ => return None,
        }
    }
}

/// A call in progress.
struct Call {
    approach: Approach,
    nearest: [Distance; 3],
    lost: [Distance; 3],
}

/// One way out of a branch in the source or in a condition: the method, the branch and its target.
pub type BranchEdge = (MethodId, Pc, Pc);

pub struct DistanceMeter<'p> {
    pub program: &'p Program,
    approaches: FxHashMap<MethodId, Approach>,
    calls: Vec<Call>,
    /// How far the boolean that the last instruction gave was from being the other one, or an exception from not
    /// being thrown.
    pending: Option<Distance>,
    /// For the outermost call that ended last, the distances to `false` and `true`.
    pub ends: [Distance; 2],
    /// How often each edge was taken since this was last emptied, and how near it came if never.
    pub edges: FxHashMap<BranchEdge, (u32, Distance)>,
    /// The latest string that another was found to differ from.
    pub compared: Vec<u16>,
}

impl<'p> DistanceMeter<'p> {
    pub fn new(program: &'p Program) -> Self {
        let (approaches, calls, pending, ends, edges, compared) = Default::default();
        DistanceMeter { program, approaches, calls, pending, ends, edges, compared }
    }

    /// To be called before each call from outside.
    pub fn start(&mut self) {
        self.calls.clear();
        self.pending = None;
    }

    fn enter(&mut self, method: MethodId) {
        let approach = self.approaches.entry(method).or_insert_with(|| approach(&self.program.method(method).body));
        let far = approach[0].map(|level| Distance::of(f64::from(level.min(100)) + 1.0));
        self.calls.push(Call { approach: approach.clone(), nearest: far, lost: [Distance::ZERO; 3] });
        self.pending = None;
    }

    /// Control went to `taken`, and was `distance` from going to `other`.
    fn missed(&mut self, taken: Pc, other: Pc, distance: Distance) {
        let Some(Call { approach, nearest, lost }) = self.calls.last_mut() else { return };
        let (here, there, distance) = (approach[taken as usize], approach[other as usize], distance.scaled());
        for end in (0..3).filter(|&end| there[end] != UNREACHABLE) {
            let distance = distance.plus(there[end].into());
            if there[end] < here[end] {
                nearest[end] = nearest[end].or(distance);
            }
            if here[end] == UNREACHABLE {
                lost[end] = distance;
            }
        }
    }

    fn branch(&mut self, method: MethodId, pc: Pc, taken: Pc, others: impl Iterator<Item = (Pc, Distance)>) {
        let is_own = self.program.method(method).origin != Origin::Library;
        for (other, distance) in others.filter(|other| other.0 != taken) {
            self.missed(taken, other, distance);
            if is_own {
                let nearest = &mut self.edges.entry((method, pc, other)).or_insert((0, distance)).1;
                *nearest = nearest.or(distance);
            }
        }
        if is_own {
            self.edges.entry((method, pc, taken)).or_default().0 += 1;
        }
    }

    fn exit(&mut self, method: MethodId, pc: Pc, result: Option<Word>) {
        let Some(call) = self.calls.pop() else { return };
        let inner = self.pending.take().map(Distance::scaled);
        let to = |end: usize| {
            // What the last instruction gave, or threw, decided it.
            let level = call.approach[pc as usize][end];
            let last = (level != UNREACHABLE).then(|| inner.unwrap_or(Distance::of(1.0)).plus(level.into()));
            let decisive = if call.lost[end].amount > 0.0 { Some(call.lost[end]) } else { last };
            let nearest = if call.lost[end].amount > 0.0 { None } else { last }
                .map_or(call.nearest[end], |last| call.nearest[end].or(last));
            let decisive = decisive.unwrap_or(nearest);
            Distance { amount: nearest.amount + LAST_CHANCE * decisive.amount, ..decisive }
        };
        let is_boolean = self.program.method(method).result == Type::BOOLEAN;
        self.pending = match result {
            Some(value) => is_boolean.then(|| to(usize::from(value == 0))),
            None => Some(to(RETURNS)),
        };
        if self.calls.is_empty() && is_boolean {
            // A condition that throws does not hold.
            self.ends = if result == Some(1) { [to(0), Distance::ZERO] } else { [Distance::ZERO, to(1)] };
        }
    }
}

impl Observer for DistanceMeter<'_> {
    const IS_DETAILED: bool = true;

    fn detail(&mut self, method: MethodId, pc: Pc, detail: Detail) {
        if self.calls.is_empty() {
            self.enter(method);
        }
        let body = &self.program.method(method).body;
        let (holds, distance) = match detail {
            Detail::Call(frame) => return self.enter(frame.method()),
            Detail::Exit(result) => return self.exit(method, pc, result),
            Detail::Assignment { .. } => return,
            Detail::Match(shortfall) => return self.pending = (shortfall > 0).then(|| Distance::of(shortfall as f64)),
            Detail::Equals(left, right) => {
                if left != right {
                    self.compared.clear();
                    self.compared.extend(right.iter().map(|&unit| unit as u16));
                }
                return self.pending = Some(between_texts(left, right));
            }
            Detail::Switch(value) => {
                let Instr::Switch { table, .. } = body.code[pc as usize] else { return };
                let table = &body.switches[table as usize];
                let to_case = |&(label, target): &(i32, Pc)| {
                    let excess = f64::from(value) - f64::from(label);
                    (target, Distance { amount: excess.abs(), excess, right: label.into(), place: Some((method, pc)) })
                };
                let others = table.cases.iter().take(64).map(to_case).chain([(table.default, Distance::of(1.0))]);
                self.pending = None;
                return self.branch(method, pc, table.target(value), others);
            }
            Detail::Test(holds) => (holds, Distance::of(1.0)),
            Detail::Branch { comparison, holds, excess, right } => {
                // A strict comparison needs a little more than its operands' difference.
                let margin = f64::from(holds != matches!(comparison, Comparison::Lt | Comparison::Gt | Comparison::Ne));
                let margin = if (comparison, holds) == (Comparison::Ne, true) { 0.0 } else { margin };
                let amount = if excess.is_nan() { 1e9 } else { excess.abs().min(1e300) + margin };
                (holds, Distance { amount, excess, right, place: Some((method, pc)) })
            }
        };
        let (Instr::Branch { then, otherwise, .. } | Instr::Test { then, otherwise, .. }) = body.code[pc as usize]
        else {
            return;
        };
        let (taken, other) = if holds { (then, otherwise) } else { (otherwise, then) };
        let is_passed_on = matches!(detail, Detail::Test(_)) || self.program.method(method).origin == Origin::Library;
        let distance = self.pending.take().filter(|_| is_passed_on).unwrap_or(distance);
        self.branch(method, pc, taken, [(other, distance)].into_iter());
    }
}

/// The characters that differ, from the left, and those that one has more of. Equal texts are one change apart.
fn between_texts(left: &[Word], right: &[Word]) -> Distance {
    let (excess, pairs) = (left.len() as f64 - right.len() as f64, left.iter().zip(right));
    let differing = pairs.filter(|(a, b)| a != b).map(|(a, b)| 1.0 - 0.5 / a.abs_diff(*b) as f64).sum::<f64>();
    Distance { amount: (differing + excess.abs()).max(0.25), excess, right: right.len() as f64, place: None }
}
