//! Tests in brackets, as in `T1: (a, b), T2: (c, d)`.

use super::records::{Cell, Cut, gather, lines};
use crate::split_names;

/// Each outermost pair of these brackets is a row. So is a list that lacks one bracket or both.
pub fn tuples(text: &str, opening: &[char], closing: &[char]) -> Cut {
    if !text.contains(opening) {
        return Ok(Vec::new());
    }
    let record = |inside| split_names(inside).into_iter().map(|name| Cell::of(text, inside).with(name)).collect();
    gather(&mut lines(text).flat_map(|line| lists(line, opening, closing)).map(record))
}

fn lists<'t>(line: &'t str, opening: &[char], closing: &[char]) -> Vec<&'t str> {
    // The outermost pairs so far, and the brackets without a partner, each as its start and its end.
    let mut marks: Vec<(usize, usize, bool)> = Vec::new();
    let mut open = Vec::<usize>::new();
    for (at, bracket) in line.match_indices(|mark| opening.contains(&mark) || closing.contains(&mark)) {
        let end = at + bracket.len();
        match if bracket.starts_with(opening) { None } else { open.pop() } {
            Some(partner) => {
                marks.truncate(partner + 1);
                marks[partner] = (marks[partner].0, end, true);
            }
            None => {
                open.extend(bracket.starts_with(opening).then_some(marks.len()));
                marks.push((at, end, false));
            }
        }
    }
    let (mut lists, mut from, mut follows_stray) = (Vec::new(), 0, marks.is_empty());
    for (start, end, is_pair) in marks.into_iter().chain([(line.len(), line.len(), true)]) {
        let between = line[from..start].trim_matches([',', ';', ' ', '\t']);
        lists.extend(((follows_stray || !is_pair) && between.contains(',')).then_some(between));
        let inside = line[start..end].strip_prefix(opening).and_then(|rest| rest.strip_suffix(closing));
        lists.extend(inside);
        (from, follows_stray) = (end, !is_pair);
    }
    lists
}
