//! Takes columns out of rules: the new rules allow a row if the old ones allow it with some blocks in those columns.
//!
//! One column at a time, the rules that mention it become one rule with a case for each of its blocks. The column that
//! gives the smallest such rule goes first, and a decision diagram simplifies the rule where it can. So a result that
//! the rules merely define leaves nothing behind, and those that it was defined from follow.

use super::diagram::{Diagram, Node, TRUE, build};
use crate::subsets::sort_by_key;
use crate::{Block, Error, Rule};

/// The most terms that are written in all, and the deepest nesting of one rule.
const MAX_TERMS: usize = 2_000_000;
const MAX_DEPTH: usize = 800;
/// The most columns of a rule that is simplified, and the steps for its diagram.
const SIMPLIFIED_COLUMNS: usize = 200;
const SIMPLIFYING_WORK: i64 = 200_000;

/// Rules keep their numbers: of those that are joined, the first holds them all and the others are true.
pub fn eliminate(sizes: &[usize], rules: &mut [Rule], columns: &[usize]) -> Result<(), Error> {
    let mut rules_of = vec![Vec::new(); sizes.len()];
    for (number, rule) in rules.iter().enumerate() {
        scope(rule).into_iter().for_each(|column| rules_of[column].push(number));
    }
    let mut weights: Vec<usize> = rules.iter().map(|rule| measure(rule).0).collect();
    let (mut waiting, mut written) = (columns.to_vec(), 0);
    loop {
        let cost = |&column: &usize| sizes[column] * rules_of[column].iter().map(|&rule| weights[rule]).sum::<usize>();
        let Some((cost, at)) = waiting.iter().map(cost).zip(0..).min() else { return Ok(()) };
        let column = waiting.swap_remove(at);
        let linked = std::mem::take(&mut rules_of[column]);
        let Some(&first) = linked.iter().min() else { continue };
        written += cost;
        if written > MAX_TERMS {
            return Err(Error::TooHard);
        }
        let together =
            Rule::And(linked.iter().map(|&rule| std::mem::replace(&mut rules[rule], constant(true))).collect());
        let cases = join(true, &mut (0..sizes[column] as Block).map(|block| given(&together, column, block)));
        rules[first] = simplified(sizes, &cases).unwrap_or(cases);
        let depth;
        (weights[first], depth) = measure(&rules[first]);
        if depth > MAX_DEPTH {
            return Err(Error::TooHard);
        }
        scope(&together).into_iter().for_each(|other| rules_of[other].retain(|rule| !linked.contains(rule)));
        scope(&rules[first]).into_iter().for_each(|other| rules_of[other].push(first));
    }
}

/// The columns that a rule mentions, ascending.
fn scope(rule: &Rule) -> Vec<usize> {
    let mut columns = Vec::new();
    rule.for_each_term(&mut |column, _| columns.push(column));
    sort_by_key(&mut columns, &|column| column as i64);
    columns.dedup();
    columns
}

/// The size and the depth of a rule.
fn measure(rule: &Rule) -> (usize, usize) {
    let parts = match rule {
        Rule::In { blocks, .. } => return (1 + blocks.len() / 32, 0),
        Rule::Not(inner) => std::slice::from_ref(&**inner),
        Rule::And(parts) | Rule::Or(parts) => parts,
    };
    parts.iter().map(measure).fold((1, 0), |(size, depth), part| (size + part.0, depth.max(part.1 + 1)))
}

fn constant(value: bool) -> Rule {
    if value { Rule::And(Vec::new()) } else { Rule::Or(Vec::new()) }
}

/// Or if `decisive` is true and And if it is false, without constants or joins of the same kind among its parts.
fn join(decisive: bool, parts: &mut dyn Iterator<Item = Rule>) -> Rule {
    let mut kept = Vec::new();
    for part in parts {
        match (part, decisive) {
            (Rule::Or(inner), true) | (Rule::And(inner), false) => kept.extend(inner),
            (Rule::Or(inner) | Rule::And(inner), _) if inner.is_empty() => return constant(decisive),
            (part, _) => kept.push(part),
        }
    }
    match kept.len() {
        1 => kept.swap_remove(0),
        _ if decisive => Rule::Or(kept),
        _ => Rule::And(kept),
    }
}

/// What `rule` says once column `fixed` holds `block`.
fn given(rule: &Rule, fixed: usize, block: Block) -> Rule {
    match rule {
        Rule::In { column, blocks } if *column == fixed => constant(blocks.contains(&block)),
        Rule::In { .. } => rule.clone(),
        Rule::And(parts) | Rule::Or(parts) => {
            join(matches!(rule, Rule::Or(_)), &mut parts.iter().map(|part| given(part, fixed, block)))
        }
        Rule::Not(inner) => match given(inner, fixed, block) {
            Rule::And(parts) if parts.is_empty() => constant(false),
            Rule::Or(parts) if parts.is_empty() => constant(true),
            inner => !inner,
        },
    }
}

/// The same rule as read off its diagram, if that is no larger.
fn simplified(sizes: &[usize], rule: &Rule) -> Option<Rule> {
    let columns = Some(scope(rule)).filter(|columns| columns.len() <= SIMPLIFIED_COLUMNS)?;
    let diagram = build(sizes, &columns, &[rule], SIMPLIFYING_WORK)?;
    read_off(&diagram, diagram.root, &mut measure(rule).0)
}

/// The rule that a node stands for, if its size is within `room`.
fn read_off(diagram: &Diagram, node: Node, room: &mut usize) -> Option<Rule> {
    if node <= TRUE {
        return Some(constant(node == TRUE));
    }
    let ((column, children), mut cases) = (diagram.branch(node), Vec::new());
    for (at, &child) in children.iter().enumerate() {
        if child != TRUE && !children[..at].contains(&child) {
            *room = room.checked_sub(2 + children.len() / 32)?;
            let blocks = (0..children.len() as Block).filter(|&block| children[usize::from(block)] != child).collect();
            cases.push(join(true, &mut [Rule::In { column, blocks }, read_off(diagram, child, room)?].into_iter()));
        }
    }
    Some(join(false, &mut cases.into_iter()))
}
