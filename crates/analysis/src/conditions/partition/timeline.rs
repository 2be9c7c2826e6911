//! Dates, times and amounts of time as quantities. They move by a day, a second, a month or a year: the finest unit that
//! is usually written.

use partwise_java::ir::Instr;
use partwise_java::{Datum, MethodId, Program, Temporal, TemporalKind::*, day_number};

const DAY: i128 = 86_400;
/// Boundaries are looked for within these days. At the ends of Java's calendar, arithmetic throws.
const DAYS: (i128, i128) = (day_number(1, 1, 1) as i128, day_number(9999, 12, 31) as i128);

/// The library's methods whose answers come round again, and after how many seconds.
const CYCLES: [(&str, i128); 7] = [
    ("getSecond toSecondsPart", 60),
    ("getMinute toMinutesPart", 3_600),
    ("getHour toLocalTime toHoursPart", DAY),
    ("getDayOfWeek", 7 * DAY),
    ("getDayOfMonth", 31 * DAY),
    ("getMonth getMonthValue getDayOfYear lengthOfMonth", 366 * DAY),
    ("isLeapYear isLeap lengthOfYear", 1_461 * DAY),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    temporal: Temporal,
    /// How many positions a step of each coordinate is. One with 0 does not move along this line.
    weights: &'static [i128],
}

impl Timeline {
    /// Each with what follows the input's name. A `Period` has no order, but each of its three numbers has.
    pub fn all(temporal: Temporal) -> impl Iterator<Item = (&'static str, Timeline)> {
        let all: &[(_, &[i128])] = match temporal.kind {
            LocalDate | YearMonth | Year => &[("", &[1])],
            LocalTime => &[("", &[0, 1, 60])],
            LocalDateTime => &[("", &[0, 1, 60, DAY])],
            Instant | Duration => &[("", &[0, 1])],
            Period => &[(".getYears()", &[0, 0, 1]), (".getMonths()", &[0, 1, 0]), (".getDays()", &[1, 0, 0])],
        };
        all.iter().map(move |&(suffix, weights)| (suffix, Timeline { temporal, weights }))
    }

    /// About how many seconds lie between two positions.
    fn grain(&self) -> i128 {
        match self.temporal.kind {
            LocalDate | Period => DAY,
            YearMonth => 146_097 * DAY / 4_800,
            Year => 146_097 * DAY / 400,
            _ => 1,
        }
    }

    pub fn range(&self) -> (i128, i128) {
        match self.temporal.kind {
            LocalTime => (0, DAY - 1),
            Duration | Period => (-DAYS.1 * DAY / self.grain(), DAYS.1 * DAY / self.grain()),
            _ => (DAYS.0 * DAY / self.grain(), DAYS.1 * DAY / self.grain()),
        }
    }

    /// If these conditions ask for the day of the week or the like, the positions in the longest such cycle.
    pub fn cycle(&self, program: &Program, conditions: impl Iterator<Item = MethodId>) -> Option<i128> {
        let code = conditions.flat_map(|id| program.reachable(id)).flat_map(|id| &program.method(id).body.code);
        let cycles = code.filter_map(|instr| {
            let (Instr::Call { method, .. } | Instr::CallVirtual { method, .. }) = *instr else { return None };
            let method = Some(program.method(method)).filter(|method| method.class == self.temporal.class)?;
            CYCLES.iter().find(|(names, _)| names.split(' ').any(|name| name == method.name))
        });
        cycles
            .map(|cycle| cycle.1 / self.grain())
            .max()
            .filter(|_| self.temporal.kind != LocalTime && self.temporal.kind != Period)
    }

    pub fn position(&self, program: &Program, value: &Datum) -> Option<i128> {
        let coordinates = self.temporal.coordinates(program, value)?;
        Some(coordinates.iter().zip(self.weights).map(|(&at, weight)| i128::from(at) * weight).sum())
    }

    /// A `Period` keeps its other numbers. A time loses its fraction of a second.
    pub fn moved(&self, program: &Program, value: &Datum, mut position: i128) -> Datum {
        let kept = self.temporal.coordinates(program, value).filter(|_| self.temporal.kind == Period);
        let mut coordinates = kept.unwrap_or_else(|| vec![0; self.weights.len()]);
        for (at, &weight) in coordinates.iter_mut().zip(self.weights).rev().filter(|each| *each.1 > 0) {
            (*at, position) = (position.div_euclid(weight) as i64, position.rem_euclid(weight));
        }
        self.temporal.at(program, &coordinates)
    }
}
