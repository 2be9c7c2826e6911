//! Dates, times and amounts of time as data: the call of a factory that a person would write, with numbers.
//!
//! Such a value is also a point with a few *coordinates*, any of which can change without making it invalid, as the day
//! of a month could not. They are all 0 for the plainest value, and the finest comes first.

use crate::{ClassId, Datum, MethodId, Origin, Primitive, Program};

const LAST_YEAR: i64 = 999_999_999;
const DAY: i64 = 86_400;
const NANO: (i64, i64) = (0, 999_999_999);
/// Days, months and years are counted from 1 January of this year. That is a Monday, and a leap day is near.
const ORIGIN: i64 = 2024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TemporalKind {
    LocalDate,
    LocalTime,
    LocalDateTime,
    Instant,
    Duration,
    Period,
    YearMonth,
    Year,
}

use TemporalKind::*;

/// A class of `java.time` whose objects are such values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Temporal {
    pub kind: TemporalKind,
    pub class: ClassId,
}

/// The coordinate of a date. The years of this calculation start in March, so that leap days come last.
pub const fn day_number(year: i64, month: i64, day: i64) -> i64 {
    const fn since_march(year: i64, month: i64) -> i64 {
        let year = year - (month <= 2) as i64;
        365 * year + year.div_euclid(4) - year.div_euclid(100)
            + year.div_euclid(400)
            + (153 * ((month + 9) % 12) + 2) / 5
    }
    since_march(year, month) + day - 1 - since_march(ORIGIN, 1)
}

/// The year, month and day with this coordinate.
fn civil(number: i64) -> [i64; 3] {
    let guess = ORIGIN + (400 * number).div_euclid(146_097) + 1;
    let year = (guess - 2..=guess).rfind(|&year| day_number(year, 1, 1) <= number).unwrap_or(guess);
    let month = (1..=12).rfind(|&month| day_number(year, month, 1) <= number).unwrap_or(1);
    [year, month, number - day_number(year, month, 0)]
}

/// The coordinate of the `YearMonth` of the date with this coordinate.
pub fn month_number(day: i64) -> i64 {
    YearMonth.coordinates(&civil(day)[..2])[0]
}

/// The second of 1970 at which the coordinate of an `Instant` is 0.
const ORIGIN_SECOND: i64 = -day_number(1970, 1, 1) * DAY;

impl Program {
    pub fn temporal(&self, class: ClassId) -> Option<Temporal> {
        let declared = Some(self.class(class)).filter(|it| it.origin == Origin::Library)?;
        let kind = match declared.binary_name.strip_prefix("java.time.")? {
            "LocalDate" => LocalDate,
            "LocalTime" => LocalTime,
            "LocalDateTime" => LocalDateTime,
            "Instant" => Instant,
            "Duration" => Duration,
            "Period" => Period,
            "YearMonth" => YearMonth,
            "Year" => Year,
            _ => return None,
        };
        Some(Temporal { kind, class })
    }

    /// The class of a datum that is such a value.
    pub fn temporal_of(&self, datum: &Datum) -> Option<Temporal> {
        let Datum::Call(maker, _) = datum else { return None };
        self.temporal(self.method(*maker).class)
    }
}

impl TemporalKind {
    /// The least and the greatest value of each coordinate.
    pub fn ranges(self) -> Vec<(i64, i64)> {
        let days = (day_number(-LAST_YEAR, 1, 1), day_number(LAST_YEAR, 12, 31));
        let years = (-LAST_YEAR - ORIGIN, LAST_YEAR - ORIGIN);
        match self {
            LocalDate => vec![days],
            LocalTime => vec![NANO, (0, 59), (0, 24 * 60 - 1)],
            LocalDateTime => [LocalTime.ranges(), vec![days]].concat(),
            Instant => vec![NANO, (day_number(-LAST_YEAR - 1, 1, 1) * DAY, day_number(LAST_YEAR + 2, 1, 1) * DAY - 1)],
            Duration => vec![NANO, (i64::MIN, i64::MAX)],
            Period => vec![(i32::MIN.into(), i32::MAX.into()); 3],
            YearMonth => vec![(12 * years.0, 12 * years.1 + 11)],
            Year => vec![years],
        }
    }

    /// How many of the coordinates are finer than people usually write.
    pub fn fine_coordinates(self) -> usize {
        match self {
            LocalTime | LocalDateTime => 2,
            Instant | Duration => 1,
            _ => 0,
        }
    }

    /// The numbers that the longest factory takes, for these coordinates.
    fn fields(self, coordinates: &[i64]) -> Vec<i64> {
        match (self, coordinates) {
            (LocalDate, &[day]) => civil(day).into(),
            (LocalTime, &[nano, second, minute]) => vec![minute / 60, minute % 60, second, nano],
            (LocalDateTime, [time @ .., day]) => [civil(*day).into(), LocalTime.fields(time)].concat(),
            (Instant, &[nano, second]) => vec![second + ORIGIN_SECOND, nano],
            (YearMonth, &[month]) => vec![ORIGIN + month.div_euclid(12), month.rem_euclid(12) + 1],
            (Year, &[year]) => vec![ORIGIN + year],
            _ => coordinates.iter().rev().copied().collect(),
        }
    }

    fn coordinates(self, fields: &[i64]) -> Vec<i64> {
        match (self, fields) {
            (LocalDate, &[year, month, day]) => vec![day_number(year, month, day)],
            (LocalTime, &[hour, minute, second, nano]) => vec![nano, second, 60 * hour + minute],
            (LocalDateTime, _) => [LocalTime.coordinates(&fields[3..]), LocalDate.coordinates(&fields[..3])].concat(),
            (Instant, &[second, nano]) => vec![nano, second - ORIGIN_SECOND],
            (YearMonth, &[year, month]) => vec![12 * (year - ORIGIN) + month - 1],
            (Year, &[year]) => vec![year - ORIGIN],
            _ => fields.iter().rev().copied().collect(),
        }
    }

    fn field_count(self) -> usize {
        [3, 4, 7, 2, 2, 3, 2, 1][self as usize]
    }

    /// The factories that take just one field, the largest unit first: the name, the field, and how many of that field
    /// one unit is.
    fn shortcuts(self) -> &'static [(&'static str, usize, i64)] {
        match self {
            Duration => &[("ofDays", 0, DAY), ("ofHours", 0, 3_600), ("ofMinutes", 0, 60), ("ofMillis", 1, 1_000_000)],
            Period => &[("ofYears", 0, 1), ("ofMonths", 1, 1), ("ofDays", 2, 1)],
            _ => &[],
        }
    }

    /// The shortest call for these fields.
    fn call(self, mut fields: Vec<i64>) -> (&'static str, Vec<i64>) {
        let is_alone = |at: usize| fields[at] != 0 && fields.iter().filter(|&&field| field != 0).count() == 1;
        if let Some(&(name, at, unit)) = self.shortcuts().iter().find(|it| is_alone(it.1) && fields[it.1] % it.2 == 0) {
            return (name, vec![fields[at] / unit]);
        }
        let (name, fewest) = match self {
            LocalTime => ("of", 2),
            LocalDateTime => ("of", 5),
            Instant => ("ofEpochSecond", 1),
            Duration => ("ofSeconds", 1),
            _ => ("of", fields.len()),
        };
        while fields.len() > fewest && fields.pop_if(|last| *last == 0).is_some() {}
        (name, fields)
    }

    /// As `toString` gives it.
    fn text(self, fields: &[i64]) -> String {
        let year = |year: i64| if year < 0 { format!("{year:05}") } else { format!("{year:04}") };
        let sign = |year: i64| if year > 9_999 { "+" } else { "" };
        let fraction = |nano: i64| match (nano % 1_000, nano % 1_000_000, nano) {
            (.., 0) => String::new(),
            (_, 0, _) => format!(".{:03}", nano / 1_000_000),
            (0, ..) => format!(".{:06}", nano / 1_000),
            _ => format!(".{nano:09}"),
        };
        let part = |amount: i128, unit: &str| if amount == 0 { String::new() } else { format!("{amount}{unit}") };
        match (self, fields) {
            (LocalDate, &[y, month, day]) => format!("{}{}-{month:02}-{day:02}", sign(y), year(y)),
            (LocalTime, &[hour, minute, 0, 0]) => format!("{hour:02}:{minute:02}"),
            (LocalTime, &[hour, minute, second, nano]) => {
                format!("{hour:02}:{minute:02}:{second:02}{}", fraction(nano))
            }
            (LocalDateTime, _) => format!("{}T{}", LocalDate.text(&fields[..3]), LocalTime.text(&fields[3..])),
            (Instant, &[second, nano]) => {
                let (date, time) = (civil((second - ORIGIN_SECOND).div_euclid(DAY)), second.rem_euclid(DAY));
                let (hour, minute, second) = (time / 3_600, time / 60 % 60, time % 60);
                format!("{}T{hour:02}:{minute:02}:{second:02}{}Z", LocalDate.text(&date), fraction(nano))
            }
            (Duration, &[seconds, nano]) => {
                const MINUTE: i128 = 60_000_000_000;
                let all = i128::from(seconds) * 1_000_000_000 + i128::from(nano);
                let (minutes, rest, minus) = (all / MINUTE, (all % MINUTE).abs(), if all < 0 { "-" } else { "" });
                let digits = format!("{minus}{}.{:09}", rest / 1_000_000_000, rest % 1_000_000_000);
                let seconds = format!("{}S", digits.trim_end_matches('0').trim_end_matches('.'));
                let seconds = if rest == 0 && all != 0 { "" } else { &seconds };
                format!("PT{}{}{seconds}", part(minutes / 60, "H"), part(minutes % 60, "M"))
            }
            (Period, [0, 0, 0]) => "P0D".into(),
            (Period, &[y, m, d]) => format!("P{}{}{}", part(y.into(), "Y"), part(m.into(), "M"), part(d.into(), "D")),
            (YearMonth, &[y, month]) => format!("{}-{month:02}", year(y)),
            _ => fields[0].to_string(),
        }
    }
}

impl Temporal {
    /// The value with these coordinates, each brought into its range.
    pub fn at(self, program: &Program, coordinates: &[i64]) -> Datum {
        let inside = coordinates.iter().zip(self.kind.ranges()).map(|(at, (least, most))| least.max(most.min(*at)));
        self.with_fields(program, self.kind.fields(&Vec::from_iter(inside)))
    }

    /// The library's method that makes an object from its coordinates.
    pub fn maker(self, program: &Program) -> MethodId {
        program.method_named(self.class, "$at").expect("the library declares it")
    }

    /// `None` for a datum that is no value of this class.
    pub fn coordinates(self, program: &Program, datum: &Datum) -> Option<Vec<i64>> {
        self.fields(program, datum).map(|fields| self.kind.coordinates(&fields))
    }

    pub(super) fn text(self, program: &Program, datum: &Datum) -> Option<String> {
        self.fields(program, datum).map(|fields| self.kind.text(&fields))
    }

    /// The value of an object. Its first slots are its fields, or values that have them.
    pub(crate) fn of_slots(self, program: &Program, slots: &[Datum]) -> Option<Datum> {
        let fields = slots.iter().map(|slot| match slot {
            Datum::Primitive(_, word) => Some(vec![*word as i64]),
            _ => program.temporal_of(slot)?.fields(program, slot),
        });
        let fields = fields.collect::<Option<Vec<_>>>()?.concat();
        Some(self.with_fields(program, fields[..self.kind.field_count()].into()))
    }

    fn with_fields(self, program: &Program, fields: Vec<i64>) -> Datum {
        let (name, arguments) = self.kind.call(fields);
        let call = |&id: &MethodId| {
            let method =
                Some(program.method(id)).filter(|it| it.name == name && it.parameters.len() == arguments.len())?;
            let typed = method.parameters.iter().zip(&arguments);
            let data =
                typed.map(|(parameter, &number)| Some(Datum::Primitive(parameter.ty.primitive()?, number as u64)));
            Some(Datum::Call(id, data.collect::<Option<_>>()?))
        };
        program.class(self.class).methods.iter().find_map(call).expect("the library declares it")
    }

    /// Only of the very call that [`Self::with_fields`] writes.
    fn fields(self, program: &Program, datum: &Datum) -> Option<Vec<i64>> {
        let Datum::Call(maker, arguments) = datum else { return None };
        let maker = Some(program.method(*maker)).filter(|maker| maker.class == self.class)?;
        let mut fields = vec![0; self.kind.field_count()];
        let shortcut = self.kind.shortcuts().iter().find(|it| it.0 == maker.name);
        let (first, unit) = shortcut.map_or((0, 1), |it| (it.1, it.2));
        for (field, argument) in fields[first..].iter_mut().zip(arguments) {
            let Datum::Primitive(Primitive::Int | Primitive::Long, word) = argument else { return None };
            *field = (*word as i64).checked_mul(unit)?;
        }
        (self.kind.call(fields.clone()).0 == maker.name).then_some(fields)
    }
}
