//! The coverage curve: how many combinations each row is the first to hold.

use crate::subsets::{for_each_subset, tuple_count};
use crate::{Error, FREE, MAX_TUPLES, Table};

/// For each row, the number of `strength`-tuples that it holds and no earlier row does.
///
/// Rows are taken as valid. [`FREE`] cells, and others that name no block, are part of no tuple.
pub fn coverage_curve(sizes: &[usize], rows: &Table, strength: usize) -> Result<Vec<u64>, Error> {
    let strength = strength.min(sizes.len());
    let tuples = tuple_count(sizes, strength);
    if tuples > MAX_TUPLES as f64 {
        return Err(Error::TooLarge { tuples, rows: rows.len() as f64 });
    }
    if rows.width() != sizes.len() && !rows.is_empty() {
        return Err(Error::OutOfRange);
    }
    let mut added = vec![0; rows.len()];
    let mut seen: Vec<u64> = Vec::new();
    for_each_subset(sizes.len(), strength, &mut |columns| {
        let mut unseen: usize = columns.iter().map(|&column| sizes[column]).product();
        seen.clear();
        seen.resize(unseen.div_ceil(64), 0);
        for (row, added) in rows.rows().zip(&mut added) {
            let index = columns.iter().try_fold(0, |index, &column| {
                let block = row[column];
                (block != FREE && usize::from(block) < sizes[column])
                    .then(|| index * sizes[column] + usize::from(block))
            });
            if let Some(index) = index.filter(|index| seen[index / 64] >> (index % 64) & 1 == 0) {
                seen[index / 64] |= 1 << (index % 64);
                *added += 1;
                unseen -= 1;
                if unseen == 0 {
                    break;
                }
            }
        }
    });
    Ok(added)
}
