//! What is true of any products, in linear terms: their signs, and that larger factors give larger products.
//!
//! A SAT solver cannot see that in multiplier circuits, yet it is all that `x > r` and `x * x < r * r` need to clash.

use super::terms::{Bool, Int, Node, Terms};

/// With more products than this there are too many pairs.
const MOST_PRODUCTS: usize = 5;
/// Lemmas add products up, so these must leave room.
const LARGEST: u128 = 1 << 120;

/// The sizes of two factors and of their product.
type Triple = [Int; 3];

/// Lemmas about the products in `statements`. `None` if there are no products, or too many or too large ones.
pub fn lemmas(terms: &mut Terms, statements: &[Bool]) -> Option<Vec<Bool>> {
    let nodes = terms.under(statements.iter().map(|statement| statement.node()).collect(), |_| true);
    let (mut lemmas, mut triples) = (Vec::new(), Vec::<Triple>::new());
    for this in nodes.into_iter().map(Int) {
        let triple = match *terms.node(this.0) {
            Node::Product(x, y) => {
                for limit in [-1, 0] {
                    let (by_factors, itself) = (terms.at_most(this, limit), terms.bound(this, limit));
                    lemmas.push(!terms.xor(by_factors, itself));
                }
                [x, y, this]
            }
            Node::Quotient(x, divisor) if terms.constant(divisor).is_none() => {
                let rest = terms.floor_divide(x, divisor).1;
                [this, divisor, terms.subtract(x, rest)]
            }
            _ => continue,
        };
        if triples.len() == MOST_PRODUCTS || terms.magnitude(triple[2]) > LARGEST {
            return None;
        }
        triples.push(triple.map(|number| terms.abs(number)));
    }
    let one = terms.int(1);
    for (at, &[x, y, product]) in triples.iter().enumerate() {
        lemmas.extend([[one, y, y], [x, one, x]].into_iter().flat_map(|less| ordered(terms, less, [x, y, product])));
        for (_, &other) in triples.iter().enumerate().filter(|&(its, _)| its != at) {
            lemmas.extend([[x, y, product], [y, x, product]].into_iter().flat_map(|less| ordered(terms, less, other)));
        }
    }
    lemmas.sort_unstable();
    lemmas.dedup();
    (!triples.is_empty()).then_some(lemmas)
}

/// If x ≤ u and y ≤ v, then xy ≤ uv, and it is less by v if x < u, and by u if y < v.
fn ordered(terms: &mut Terms, [x, y, less]: Triple, [u, v, more]: Triple) -> [Bool; 3] {
    let (zero, both) = (terms.int(0), [terms.less_or_equal(x, u), terms.less_or_equal(y, v)]);
    [(Bool::TRUE, zero), (terms.less(x, u), v), (terms.less(y, v), u)].map(|(premise, margin)| {
        let raised = terms.add(less, margin);
        let conclusion = terms.less_or_equal(raised, more);
        terms.any([!both[0], !both[1], !premise, conclusion])
    })
}
