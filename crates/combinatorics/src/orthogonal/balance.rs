//! Measures how evenly a table holds the pairs of blocks.

use serde::{Deserialize, Serialize};

use crate::subsets::for_each_subset;
use crate::{Block, Table};

/// Two columns with up to so many pairs of blocks are counted by intersecting sets of rows, 64 rows at a time.
const FEW_PAIRS: usize = 32;

/// How often pairs of blocks appear, over all pairs of columns with these two sizes. Pairs that never do are left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Balance {
    /// The smaller first.
    pub sizes: [usize; 2],
    pub least: usize,
    pub most: usize,
}

/// One entry for each combination of two column sizes, in order.
pub(super) fn balance(sizes: &[usize], rows: &Table) -> Vec<Balance> {
    let columns: Vec<Vec<Block>> =
        (0..sizes.len()).map(|column| rows.rows().map(|row| row[column]).collect()).collect();
    let words = rows.len().div_ceil(64);
    let holders = |(column, &size): (&Vec<Block>, &usize)| {
        let mut sets = vec![0u64; if size <= FEW_PAIRS { size * words } else { 0 }];
        for (row, &block) in column.iter().enumerate().filter(|_| size <= FEW_PAIRS) {
            sets[usize::from(block) * words + row / 64] |= 1 << (row % 64);
        }
        sets
    };
    let holders: Vec<_> = columns.iter().zip(sizes).map(holders).collect();
    let (mut all, mut counts): (Vec<Balance>, _) = (Vec::new(), Vec::new());
    for_each_subset(sizes.len(), 2, &mut |pair| {
        let [a, b] = [sizes[pair[0]], sizes[pair[1]]];
        counts.clear();
        if a * b <= FEW_PAIRS {
            for x in holders[pair[0]].chunks(words) {
                let shared = |y: &[u64]| x.iter().zip(y).map(|(x, y)| (x & y).count_ones() as usize).sum::<usize>();
                counts.extend(holders[pair[1]].chunks(words).map(shared));
            }
        } else {
            counts.resize(a * b, 0);
            let cells = columns[pair[0]].iter().zip(&columns[pair[1]]);
            cells.for_each(|(&x, &y)| counts[usize::from(x) * b + usize::from(y)] += 1);
        }
        let sizes = [a.min(b), a.max(b)];
        let at = all.binary_search_by_key(&sizes, |balance| balance.sizes).unwrap_or_else(|at| {
            all.insert(at, Balance { sizes, least: usize::MAX, most: 0 });
            at
        });
        for &count in counts.iter().filter(|&&count| count > 0) {
            (all[at].least, all[at].most) = (all[at].least.min(count), all[at].most.max(count));
        }
    });
    all
}
