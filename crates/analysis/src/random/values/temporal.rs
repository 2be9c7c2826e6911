//! Dates, times and amounts of time, to the minute.

use super::Bounds;
use fastrand::Rng;
use partwise_java::{Datum, Program, Temporal, TemporalKind::*, day_number};

const LAST_MINUTE: i64 = 24 * 60 - 1;

pub fn draw(program: &Program, temporal: Temporal, bounds: &Bounds, random: &mut Rng) -> Datum {
    let mut within = |(low, high): (i64, i64)| random.i64(low..=high);
    let (day, minute) = (within(bounds.days), within((0, LAST_MINUTE)));
    at(program, temporal, (day, minute), [(); 3].map(|()| within(bounds.whole)))
}

/// The values in range at which code tends to go wrong: the ends of February, of a year and of a day, and no time at all.
pub fn usual(program: &Program, temporal: Temporal, bounds: &Bounds) -> Vec<Datum> {
    let moments = [(2024, 2, 29, 12 * 60), (2023, 12, 31, LAST_MINUTE), (2024, 1, 1, 0)];
    let each = moments.into_iter().zip([-1, 0, 1]).map(|((year, month, day, minute), amount)| {
        let day = day_number(year, month, day).clamp(bounds.days.0, bounds.days.1);
        at(program, temporal, (day, minute), [amount.clamp(bounds.whole.0, bounds.whole.1); 3])
    });
    each.collect()
}

/// A point in time is at the day and the minute. A `Duration` has one of the amounts in minutes, and a `Period` all.
fn at(program: &Program, temporal: Temporal, (day, minute): (i64, i64), amounts: [i64; 3]) -> Datum {
    let month = partwise_java::month_number(day);
    let coordinates: &[i64] = match temporal.kind {
        LocalDate => &[day],
        LocalTime | LocalDateTime => &[0, 0, minute, day],
        Instant => &[0, 60 * (24 * 60 * day + minute)],
        Duration => &[0, amounts[0].saturating_mul(60)],
        Period => &amounts,
        YearMonth => &[month],
        Year => &[month.div_euclid(12)],
    };
    temporal.at(program, coordinates)
}
