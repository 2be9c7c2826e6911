//! What matters of several dates is often how far apart they are, so they get plainer only by moving together.

use super::grammar::{Form, Grammar, Symbol, Tree, Value};

/// Moves by a day, by whole weeks and by whole leap cycles keep ever more of a date.
const STRIDES: [i64; 3] = [1, 7, 1_461];
/// A date this near to the plainest is plain enough.
const NEAR: f64 = 366.0;

/// The values of each type of which there are several.
fn groups<'t>(grammar: &Grammar, tree: &'t Tree) -> Vec<Vec<&'t Tree>> {
    let mut all = tree.all();
    all.retain(|part| matches!(grammar.form(part), Some(Form::Temporal(_))));
    all.sort_by_key(|part| part.symbol);
    all.chunk_by(|a, b| a.symbol == b.symbol).filter(|alike| alike.len() > 1).map(<[_]>::to_vec).collect()
}

/// Whether some values of one type are all far from the plainest.
pub fn are_far(grammar: &Grammar, tree: &Tree) -> bool {
    let is_far = |value: &&Tree| value.parts.last().and_then(Tree::number).is_some_and(|at| at.abs() > NEAR);
    groups(grammar, tree).iter().any(|alike| alike.iter().all(is_far))
}

/// The moves to try: a type, one of its coordinates, and the stride.
pub fn shifts(grammar: &Grammar, tree: &Tree) -> Vec<(Symbol, usize, i64)> {
    let coordinates = |alike: Vec<&Tree>| {
        let symbol = alike[0].symbol;
        (0..alike[0].parts.len()).flat_map(move |at| STRIDES.map(|stride| (symbol, at, stride)))
    };
    groups(grammar, tree).into_iter().flat_map(coordinates).collect()
}

/// Moves all values of a type by whole strides, until that coordinate of the first is as near to 0 as it gets.
pub fn shift(tree: &mut Tree, symbol: Symbol, at: usize, stride: i64) {
    fn each(tree: &mut Tree, symbol: Symbol, change: &mut impl FnMut(&mut [Tree])) {
        match tree.symbol == symbol {
            true => change(&mut tree.parts),
            false => tree.parts.iter_mut().for_each(|part| each(part, symbol, change)),
        }
    }
    let mut amount = None;
    each(tree, symbol, &mut |coordinates| {
        if let Some(Tree { value: Value::Whole(value), .. }) = coordinates.get_mut(at) {
            *value = value.saturating_sub(*amount.get_or_insert(*value - *value % stride));
        }
    });
}
