//! From the points that the layout gives for an edge to the line that is drawn.

use super::NodeBox;
use std::fmt::Write;

const CORNER: f64 = 12.0;

type Position = (f64, f64);

/// Moves the ends of a route onto the straight parts of the bottom of `upper` and the top of `lower`.
pub fn attach(points: &mut [Position], upper: &NodeBox, lower: &NodeBox) {
    let along = |shape: &NodeBox, towards: f64| {
        let middle = f64::from(shape.left) + f64::from(shape.width) / 2.0;
        let reach = f64::from(shape.width / 2 - shape.radius.max(8));
        middle + (towards - middle).clamp(-reach, reach)
    };
    if let [first, second, ..] = points {
        *first = (along(upper, second.0), f64::from(upper.top + upper.height));
    }
    if let [.., before, last] = points {
        *last = (along(lower, before.0), f64::from(lower.top));
    }
}

/// Lets a route that starts at `shape` and runs past its right side start there, unless another box is in the way.
pub fn attach_at_side(points: &mut Vec<Position>, shape: &NodeBox, all: &[NodeBox]) {
    let (lane, right, middle) = (points[1].0, shape.left + shape.width, shape.top + shape.height / 2);
    let blocks = |other: &NodeBox| {
        other.left > right && f64::from(other.left) < lane && (other.top..other.top + other.height).contains(&middle)
    };
    if lane > f64::from(right) + CORNER && !all.iter().any(blocks) {
        points.splice(..1, [(right.into(), middle.into()), (lane, middle.into())]);
    }
}

/// The point `length` along the way from `from` to `to`, but at most `share` of that way.
fn towards(from: Position, to: Position, length: f64, share: f64) -> Position {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let part = (length / (dx * dx + dy * dy).sqrt()).min(share);
    (from.0 + dx * part, from.1 + dy * part)
}

/// The line through `points` with rounded corners, and the arrowhead at its end.
pub fn outline(mut points: Vec<Position>) -> Option<(String, String)> {
    const HEAD: f64 = 7.0;
    let at = |(x, y): Position| format!("{} {}", x.round() as i32, y.round() as i32);
    let tip = points.pop()?;
    let base = towards(tip, *points.last()?, HEAD, 1.0);
    points.push(base);
    let mut line = format!("M{}", at(points[0]));
    for bend in points.windows(3) {
        let [enter, leave] = [bend[0], bend[2]].map(|other| towards(bend[1], other, CORNER, 0.5));
        write!(line, "L{}Q{} {}", at(enter), at(bend[1]), at(leave)).ok()?;
    }
    write!(line, "L{}", at(base)).ok()?;
    let side = ((base.1 - tip.1) * 0.55, (tip.0 - base.0) * 0.55);
    let wings = [(base.0 + side.0, base.1 + side.1), (base.0 - side.0, base.1 - side.1)];
    Some((line, format!("M{}L{}L{}Z", at(tip), at(wings[0]), at(wings[1]))))
}
