//! Subsets of columns, and sorting by a key.

/// Calls `visit` with every ascending list of `size` numbers below `n`, in lexicographic order.
pub(crate) fn for_each_subset(n: usize, size: usize, visit: &mut dyn FnMut(&[usize])) {
    if size > n {
        return;
    }
    let mut subset: Vec<usize> = (0..size).collect();
    loop {
        visit(&subset);
        let Some(at) = (0..size).rfind(|&at| subset[at] < n - size + at) else { return };
        subset[at] += 1;
        for next in at + 1..size {
            subset[next] = subset[next - 1] + 1;
        }
    }
}

/// The number of `strength`-tuples over columns of these sizes, feasible or not.
pub fn tuple_count(sizes: &[usize], strength: usize) -> f64 {
    let mut sums = vec![0.0; strength + 1];
    sums[0] = 1.0;
    for &size in sizes {
        for t in (1..=strength).rev() {
            sums[t] += sums[t - 1] * size as f64;
        }
    }
    sums[strength]
}

/// A stable sort by key. All callers share one copy of the sorting code, which keeps the download small.
pub(crate) fn sort_by_key(items: &mut [usize], key: &dyn Fn(usize) -> i64) {
    let mut keyed: Vec<_> = items.iter().enumerate().map(|(at, &item)| (key(item), at, item)).collect();
    keyed.sort_unstable();
    items.iter_mut().zip(keyed).for_each(|(item, keyed)| *item = keyed.2);
}
