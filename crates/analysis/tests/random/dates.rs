//! Random dates and times.

use crate::inputs::{asking, report, shares};
use partwise_analysis::random::{InputStrategy, inputs};
use partwise_document::Selection;

#[test]
fn dates_and_times_are_uniform_within_their_ranges() {
    let head = "inputs = 'LocalDate d, LocalDateTime t, Duration x, YearMonth m, List<LocalDate> all, Period p'
        [random]\nranges = { d = '2024-02-01..2024-03-11', x = '0..119', all = '2020-01-01' }";
    let rates = [
        ("d.getYear() == 2024 && d.getDayOfYear() >= 32 && d.getDayOfYear() <= 71", 1.0),
        ("d.getMonth() == Month.MARCH", 11.0 / 40.0),
        ("t.getHour() < 6", 0.25),
        ("x.toHours() == 1", 0.5),
        ("m.getYear() >= 1990 && m.getYear() < 2000", 0.2),
        ("count(all, LocalDate.of(2020, 1, 1)) == all.size()", 1.0),
        ("p.getDays() > 0", 0.5),
    ];
    let report = report(&asking(head, &rates.map(|rate| rate.0)), 4_000);
    for (share, (condition, expected)) in shares(&report, InputStrategy::Uniform).into_iter().zip(rates) {
        assert!((share - expected).abs() < 0.025, "{share} for {condition}");
    }
}

#[test]
fn type_directed_dates_include_a_leap_day() {
    let report = report(&asking("inputs = 'LocalDate d'", &["d.getDayOfYear() == 60 && d.isLeapYear()"]), 500);
    assert!(shares(&report, InputStrategy::Typed)[0] > 0.05 && shares(&report, InputStrategy::Uniform)[0] < 0.01);
}

#[test]
fn a_range_of_dates_must_be_one() {
    for range in ["1..5", "2024-03-01..2024-02-01", "2023-02-29"] {
        let document =
            asking(&format!("inputs = 'LocalDate d'\n[random]\nranges = {{ d = '{range}' }}"), &["d == null"]);
        let error = inputs(&document, &Selection::default(), 10, &mut |_| {}).unwrap_err();
        assert_eq!(error.hint.unwrap().code, "random.bad-range.dates", "{range}");
    }
}
