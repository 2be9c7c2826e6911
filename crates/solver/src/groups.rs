//! Splits items into groups that have nothing in common, by union-find.

use rustc_hash::FxHashMap;

/// For each item, the number of its group. Groups are numbered in the order of their first items.
pub struct Groups(Vec<usize>);

fn root(parents: &mut [usize], mut item: usize) -> usize {
    while parents[item] != item {
        parents[item] = parents[parents[item]];
        item = parents[item];
    }
    item
}

impl Groups {
    /// Items that share a key, directly or through other items, are in one group.
    pub fn by_shared_keys(keys: impl Iterator<Item = impl IntoIterator<Item = u32>>) -> Self {
        let (mut parents, mut owners) = (Vec::new(), FxHashMap::default());
        for (item, keys) in keys.enumerate() {
            parents.push(item);
            for key in keys {
                let (a, b) = (root(&mut parents, item), root(&mut parents, *owners.entry(key).or_insert(item)));
                parents[a.max(b)] = a.min(b);
            }
        }
        let (mut numbers, mut count) = (Vec::with_capacity(parents.len()), 0);
        for item in 0..parents.len() {
            let first = root(&mut parents, item);
            numbers.push(if first == item { count } else { numbers[first] });
            count += usize::from(first == item);
        }
        Self(numbers)
    }

    pub fn distribute<T>(&self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let mut groups: Vec<Vec<T>> = Vec::new();
        for (item, &group) in items.into_iter().zip(&self.0) {
            match groups.get_mut(group) {
                Some(members) => members.push(item),
                None => groups.push(vec![item]),
            }
        }
        groups
    }
}
