//! Dates in calls, results and exports; and runs that read the clock.

use crate::exports::{STYLES, compare};
use crate::*;
use partwise_analysis::junit::Style;
use partwise_analysis::run::{Ending, ExportFormat, Status};
use partwise_formats::toml;
use partwise_needs::needs;

const LOANS: &str = "import java.time.*; import java.time.temporal.*; import java.util.*;
class Loans {
    record Loan(LocalDate start, Period term) {}
    static class Slot { final LocalTime at; final Duration length; Slot(LocalTime t, Duration d) { at = t; length = d; } }
    static LocalDate due(Loan loan, List<LocalDate> holidays) {
        LocalDate due = loan.start().plus(loan.term());
        return holidays.contains(due) || due.getDayOfWeek() == DayOfWeek.SUNDAY ? due.plusDays(1) : due;
    }
    static Object same(Object value) { return value; }
    static LocalTime end(Slot slot) { return slot.at.plus(slot.length); }
    static List<LocalDateTime> noons(YearMonth month) { return List.of(month.atDay(1).atTime(12, 0)); }
    static LocalDate tomorrow() { return LocalDate.now().plusDays(1); }
    static int year() { return LocalDate.now().getYear(); }
    static int roll() { if (Math.random() < 0.999) throw new IllegalStateException(); return 6; }
    static boolean hasBegun() { return LocalDate.now().getYear() > 2000; }
}";

fn expecting(function: &str, cases: &[(&str, &str)]) -> Run {
    let calls: Vec<_> = cases.iter().map(|case| case.0).collect();
    let expected = cases.iter().map(|&(call, expected)| (call.into(), expected.into())).collect();
    start(&Document { expected, ..document(LOANS, function, &calls) })
}

fn statuses(run: &Run) -> Vec<Status> {
    run.report().tests.iter().map(|test| test.status).collect()
}

fn typed_results() -> Run {
    let due = |days| format!("due(new Loan(LocalDate.of(2024, 2, 1), Period.ofDays({days})), List.of())");
    expecting(
        "same",
        &[
            (&due(28), "2024-02-29"),
            (&due(29), "LocalDate.of(2024, Month.MARCH, 1)"),
            ("end(new Slot(LocalTime.of(8, 0), Duration.ofMinutes(90)))", "9:30"),
            ("noons(YearMonth.of(2024, 2))", "[2024-02-01 12:00]"),
            ("same(Duration.ofMillis(1500))", "PT1.5S"),
            ("same(Period.ofWeeks(2))", "P14D"),
            ("same(Map.of(Year.of(2024), Instant.EPOCH))", "{2024=1970-01-01T00:00:00Z}"),
            (&due(27), "2024-02-29"),
            ("same(Period.ofMonths(12))", "P1Y"),
            ("new Slot(LocalTime.NOON, Duration.ofDays(30000))", ""),
            ("same(Optional.of(LocalDate.MAX))", ""),
        ],
    )
}

#[test]
fn results_are_shown_and_typed_as_they_print() {
    let run = typed_results();
    let expected = [[Status::Passed; 7].as_slice(), &[Status::Failed; 2], &[Status::Unconfirmed; 2]].concat();
    assert_eq!(statuses(&run), expected);
    let shown = |number: usize| match &run.report().tests[number].ending {
        Ending::Ended { text, .. } => text.clone(),
        other => panic!("{other:?}"),
    };
    assert_eq!([1, 3, 9].map(shown), ["2024-03-01", "[2024-02-01T12:00]", "Slot[at=12:00, length=PT720000H]"]);

    let impossible = expecting("tomorrow", &[("LocalDate.EPOCH", "2023-02-29")]);
    assert_eq!(impossible.report().tests[0].problem.as_ref().unwrap().message.code, "expected.fails");
}

#[needs(junit)]
#[test]
fn exports_compile_and_agree() {
    let modelled = |source: &str, function: &str, assume: &str, conditions: &[&str]| {
        let each = conditions.iter().map(|when| format!("{{ name = '{when}', when = '{when}' }}"));
        let model = format!("[[models]]\nassume = '{assume}'\ncharacteristics = [{}]", Vec::from_iter(each).join(", "));
        let document = Document { source: source.into(), function: function.into(), ..toml::read(&model).unwrap() };
        let run = start(&document);
        assert!(
            run.report().tests.len() > 1 && statuses(&run).iter().all(|it| *it == Status::Unconfirmed),
            "{function}"
        );
        run
    };
    let is_given = "loan != null && loan.start() != null && loan.term() != null && holidays != null";
    let due = modelled(LOANS, "due", is_given, &["holidays.contains(loan.start())", "loan.start().getYear() < 2020"]);
    let end = modelled(LOANS, "end", "slot != null", &["slot.at.getHour() > 8", "slot.length.toHours() > 2"]);
    // The source's own classes hide the JDK's, which can still be named in full.
    let own = "enum Month { MAY, JUNE } record Duration(int days) {}
        class Year { enum Period { AM, PM } static int f(Month m, Duration d, Period p, java.time.Duration j, java.time.Period q) {
            while (m == Month.JUNE && p == Period.PM) {} return 1; } }";
    let own = modelled(
        own,
        "f",
        "m != Month.JUNE",
        &["d.days() > 1", "j.toHours() > 1", "p == Period.PM", "q.getDays() > 1"],
    );
    compare(&[(due, &STYLES), (end, &[Style::Five]), (own, &STYLES[..2]), (typed_results(), &STYLES[..2])]);
}

fn of_the_clock() -> Run {
    let cases = [
        ("year()", ""),
        ("tomorrow()", "LocalDate.now().plusDays(1)"),
        ("hasBegun()", "true"),
        ("roll()", ""),
        ("same(1)", ""),
    ];
    expecting("year", &cases)
}

#[test]
fn a_run_says_what_it_read() {
    let run = of_the_clock();
    let reads = run.report().tests.iter().map(|test| (test.fixed.clock, test.fixed.randomness));
    assert_eq!(Vec::from_iter(reads), [(true, false), (true, false), (true, false), (false, true), (false, false)]);
    let codes = |run: &Run| Vec::from_iter(run.report().problems.iter().map(|it| it.message.code.to_string()));
    assert_eq!(codes(&run), ["fixed.clock", "fixed.randomness"]);
    assert_eq!(codes(&typed_results()), [""; 0]);
}

#[needs(junit)]
#[test]
fn an_export_asserts_of_the_clock_only_what_the_user_typed() {
    let mut sources = of_the_clock().export(ExportFormat::Junit(Style::Parameterized)).unwrap();
    let test = sources.remove(0);
    assert!(!test.text.contains("2026") && test.text.contains("assertTrue(Loans.hasBegun())"), "{}", test.text);
    let verdicts = jvm::run_junit(&[(partwise_analysis::junit::Export { test, sources }, Style::Parameterized)]);
    assert_eq!(verdicts[0].tests, [(1, true), (2, true), (3, true), (5, true)]);
}

#[test]
fn a_branch_or_mutant_that_another_day_would_reach_is_not_called_impossible() {
    let source = "static int f(int x) { if (LocalDate.now().getYear() < 2030 && Math.random() < 0.999999) return 0; return x + 1; }";
    let mut run = start(&document(source, "f", &["f(1)"]));
    let report = run.finish();
    let findings =
        report.requirements.iter().map(|it| &it.finding).chain(report.mutants.iter().flatten().map(|it| &it.finding));
    let findings: Vec<_> = findings.flatten().collect();
    assert!(
        findings.len() > 5 && !findings.contains(&&partwise_analysis::goals::GoalFinding::Impossible),
        "{findings:?}"
    );
}
