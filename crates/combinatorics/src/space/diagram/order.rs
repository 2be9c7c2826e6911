//! Chooses the order of a diagram's columns, on which its size depends.
//!
//! A diagram must remember every rule that is *open*: some of its columns are placed and some are not. So the next
//! column is the one that brings open rules closest to closing, and among equals the one touched last, which walks
//! trees of rules depth first. The first is the column in most rules. The model's own order is kept where it is no
//! worse, as rows are then quickest to find by number.

use fastrand::Rng;

/// How often a column is moved in the search for a narrow order, and by what share a move may widen it at first.
const MOVES_PER_PAIR: u32 = 30;
const MOST_MOVES: u32 = 100_000;
const FIRST_TOLERANCE: f64 = 0.3;
/// A rule over more columns than this is open almost throughout in any order, and would drown out the others.
const WIDEST_SCOPE: usize = 64;

/// `columns` in a good order. `scopes` has the columns of each rule; `width` is the number of columns in the model.
pub fn diagram_order(width: usize, columns: &[usize], scopes: &[&[usize]]) -> Vec<usize> {
    let scopes = &scopes.iter().copied().filter(|scope| scope.len() <= WIDEST_SCOPE).collect::<Vec<_>>();
    let mut rules_of = vec![Vec::new(); width];
    for (rule, scope) in scopes.iter().enumerate() {
        scope.iter().for_each(|&column| rules_of[column].push(rule));
    }
    let mut unplaced: Vec<usize> = scopes.iter().map(|scope| scope.len()).collect();
    let pull = |rule: usize, left: usize| if left == scopes[rule].len() { 0 } else { 1 + 720 / left.max(1) };
    // The pull of open rules, the time of the last touch, and the number of rules.
    let mut merits: Vec<_> = rules_of.iter().map(|rules| (0, 0, rules.len())).collect();
    let mut waiting: Vec<usize> = columns.iter().rev().copied().collect();
    let mut order = Vec::with_capacity(columns.len());
    while let Some(at) = (0..waiting.len()).max_by_key(|&at| merits[waiting[at]]) {
        let column = waiting.remove(at);
        order.push(column);
        for &rule in &rules_of[column] {
            let growth = pull(rule, unplaced[rule] - 1) - pull(rule, unplaced[rule]);
            unplaced[rule] -= 1;
            if growth > 0 {
                for &other in scopes[rule] {
                    merits[other].0 += growth;
                    merits[other].1 = order.len();
                }
            }
        }
    }
    if breadth(width, &order, scopes) < breadth(width, columns, scopes) { order } else { columns.to_vec() }
}

/// The columns below `width` in an order that more work has gone into, and its [`breadth`].
pub fn narrow_order(width: usize, scopes: &[&[usize]]) -> (Vec<usize>, f64) {
    let mut order = diagram_order(width, &Vec::from_iter(0..width), scopes);
    let (mut present, mut rng) = (breadth(width, &order, scopes), Rng::with_seed(0));
    let moves = MOVES_PER_PAIR.saturating_mul((width * width) as u32).min(MOST_MOVES);
    for round in 0..moves {
        let [from, to] = [(); 2].map(|()| rng.u32(..width as u32) as usize);
        let mut moved = order.clone();
        let column = moved.remove(from);
        moved.insert(to, column);
        let (new, tolerance) =
            (breadth(width, &moved, scopes), FIRST_TOLERANCE * f64::from(moves - round) / f64::from(moves));
        if new <= present * (1.0 + tolerance * rng.f64()) {
            (order, present) = (moved, new);
        }
    }
    (order, present)
}

/// Estimates the size of a diagram: a level doubles with each placed column that is still in an open rule.
fn breadth(width: usize, order: &[usize], scopes: &[&[usize]]) -> f64 {
    let mut level_of = vec![0; width];
    order.iter().enumerate().for_each(|(level, &column)| level_of[column] = level);
    let mut needed_until = level_of.clone();
    for scope in scopes {
        let last = scope.iter().map(|&column| level_of[column]).max().unwrap_or(0);
        scope.iter().for_each(|&column| needed_until[column] = needed_until[column].max(last));
    }
    let mut released = vec![0; order.len()];
    order.iter().for_each(|&column| released[needed_until[column]] += 1);
    let levels = released.iter().scan(0u64, |held, released| {
        *held = *held + 1 - released;
        Some(f64::from_bits((1023 + (*held).min(1000)) << 52))
    });
    levels.sum()
}
