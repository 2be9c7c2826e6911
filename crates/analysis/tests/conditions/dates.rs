//! Dates and times as inputs: proofs, witnesses and boundaries. And what may not be proved of the clock.

use super::{assert_verdicts, boundary_values, compiled, said, task};
use partwise_analysis::conditions::{ConditionsTask, QUICK, RowValues};
use partwise_document::Convention;
use partwise_java::{Datum, Machine, Outcome, Program};

const TWO: (&str, &str) = ("LocalDate a, LocalDate b", "a != null && b != null");

/// A model of one input `x`, which is not null.
fn of(ty: &str, blocks: &[&str]) -> ConditionsTask {
    task(&format!("{ty} x"), "x != null", &[blocks])
}

fn values(task: &ConditionsTask) -> String {
    let (mut conditions, blocks) = (compiled(task), 0..task.model.characteristics[0].blocks.len() as u16);
    let each = blocks.map(|block| match conditions.values(&[block], false, QUICK) {
        RowValues::Found { java, .. } => java.join(" "),
        RowValues::Infeasible(_) => "none".into(),
        _ => "undecided".into(),
    });
    each.collect::<Vec<_>>().join("; ")
}

#[test]
fn comparisons_are_proved_or_refuted() {
    let (date, is_given) = ("LocalDate x", "x != null");
    let [before, after] = ["x.isBefore(LocalDate.of(2020, 1, 1))", "x.isAfter(LocalDate.of(2020, 1, 1))"];
    let [minor, adult] =
        ["!a.isAfter(b) && Period.between(a, b).getYears() < 18", "Period.between(a, b).getYears() >= 18"];
    let weekend = "x.getDayOfWeek() == DayOfWeek.SATURDAY || x.getDayOfWeek() == DayOfWeek.SUNDAY";
    let from_nine = "x.getHour() >= 9";
    assert_verdicts(&[
        (date, is_given, &[before, after], "x = LocalDate.of(2020, 1, 1)", "proved"),
        (date, "", &[before, after, "x.equals(LocalDate.parse(\"2020-01-01\"))"], "x = null", "proved"),
        (date, is_given, &[before, "x.compareTo(LocalDate.of(2020, Month.JANUARY, 1)) >= 0"], "proved", "proved"),
        (date, is_given, &[before, "x.getYear() >= 2020"], "proved", "proved"),
        (date, is_given, &[weekend, "x.getDayOfWeek().getValue() <= 5"], "proved", "proved"),
        (TWO.0, TWO.1, &["a.isBefore(b)", "a.isEqual(b)", "a.isAfter(b)"], "proved", "proved"),
        (TWO.0, TWO.1, &["b.isAfter(a.plusDays(30))", "ChronoUnit.DAYS.between(a, b) <= 30"], "proved", "proved"),
        (TWO.0, TWO.1, &["a.isAfter(b)", minor, adult], "proved", "proved"),
        ("LocalTime x", is_given, &["x.isBefore(LocalTime.of(9, 0))", from_nine], "proved", "proved"),
        (
            "LocalTime x",
            is_given,
            &["!x.isAfter(LocalTime.of(8, 59))", from_nine],
            "x = LocalTime.of(8, 59, 1)",
            "proved",
        ),
        (
            "LocalDateTime a, LocalDateTime b",
            TWO.1,
            &["a.isBefore(b)", "a.equals(b)", "a.isAfter(b)"],
            "proved",
            "proved",
        ),
        ("Duration x", is_given, &["x.compareTo(Duration.ofHours(2)) < 0", "x.toMinutes() >= 120"], "proved", "proved"),
        ("YearMonth x", is_given, &["x.isBefore(YearMonth.of(2025, 1))", "x.getYear() > 2024"], "proved", "proved"),
    ]);
}

#[test]
fn values_are_written_as_people_write_them() {
    let february = ["29", "30"].map(|day| format!("x.getMonth() == Month.FEBRUARY && x.getDayOfMonth() == {day}"));
    let late = "x.size() > 1 && x.get(0).isAfter(x.get(1))";
    for (ty, blocks, expected) in [
        ("LocalDate", [&*february[0], &february[1]], "LocalDate.of(2024, 2, 29); none"),
        // Only the search follows this one.
        (
            "LocalDate",
            ["(\"\" + x).matches(\".*12-25\")", "otherwise"],
            "LocalDate.of(2023, 12, 25); LocalDate.of(2024, 1, 1)",
        ),
        ("LocalTime", ["x.isAfter(LocalTime.of(17, 0))", "otherwise"], "LocalTime.of(17, 1); LocalTime.of(0, 0)"),
        (
            "LocalDateTime",
            ["x.getHour() > 7", "otherwise"],
            "LocalDateTime.of(2024, 1, 1, 8, 0); LocalDateTime.of(2024, 1, 1, 0, 0)",
        ),
        ("Duration", ["x.toMinutes() >= 120", "x.isNegative()"], "Duration.ofHours(2); Duration.ofSeconds(-1)"),
        (
            "Period",
            ["x.getYears() >= 18", "x.getDays() == 3 && x.getMonths() > 0"],
            "Period.ofYears(18); Period.of(0, 1, 3)",
        ),
        ("YearMonth", ["x.lengthOfMonth() == 29", "x.lengthOfMonth() == 27"], "YearMonth.of(2024, 2); none"),
        ("Month", ["x.length(false) == 28", "otherwise"], "Month.FEBRUARY; Month.JANUARY"),
        (
            "List<LocalDate>",
            [late, "otherwise"],
            "List.of(LocalDate.of(2024, 1, 3), LocalDate.of(2024, 1, 2)); List.of()",
        ),
    ] {
        assert_eq!(values(&of(ty, &blocks)), expected);
    }
    let ages = task(TWO.0, TWO.1, &[&["Period.between(a, b).getYears() >= 18", "ChronoUnit.DAYS.between(a, b) == 30"]]);
    let expected =
        "LocalDate.of(2024, 1, 1) LocalDate.of(2042, 1, 1); LocalDate.of(2024, 1, 1) LocalDate.of(2024, 1, 31)";
    assert_eq!(values(&ages), expected);
    // Only the search gets past the regular expression. Neither date can move alone.
    let apart =
        "(\"\" + a).matches(\".*\") && ChronoUnit.DAYS.between(a, b) == 500 && a.getDayOfWeek() == DayOfWeek.FRIDAY";
    let found = values(&task(TWO.0, TWO.1, &[&[apart, "otherwise"]]));
    assert!(
        ["2024, 1, 5", "2023, 12, 29"].iter().any(|day| found.starts_with(&format!("LocalDate.of({day})"))),
        "{found}"
    );
}

#[test]
fn boundaries_are_the_day_on_and_the_day_off() {
    let two = |ty, condition| boundary_values(&of(ty, &[condition]), Convention::Two);
    assert_eq!(two("LocalDate", "x.getYear() < 2020"), "2019-12-31 2020-01-01");
    assert_eq!(two("LocalDate", "x.plusDays(30).isAfter(LocalDate.of(2024, 3, 30))"), "2024-02-29 2024-03-01");
    assert_eq!(two("LocalDate", "x.getDayOfWeek().getValue() <= 5"), "2023-12-31 2024-01-01 2024-01-05 2024-01-06");
    assert_eq!(two("LocalDate", "x.getMonthValue() <= 6"), "2023-12-31 2024-01-01 2024-06-30 2024-07-01");
    assert_eq!(two("LocalTime", "x.isBefore(LocalTime.of(9, 0))"), "08:59:59 09:00");
    assert_eq!(two("LocalDateTime", "x.getYear() > 2024"), "2024-12-31T23:59:59 2025-01-01T00:00");
    assert_eq!(two("Duration", "x.toHours() < 2"), "PT1H59M59S PT2H");
    assert_eq!(two("Period", "x.getYears() < 18"), "17 18");
    assert_eq!(two("YearMonth", "x.isBefore(YearMonth.of(2025, 1))"), "2024-12 2025-01");
    for limit in ["LocalDate.of(2020, 3, 1)", "LocalDate.of(2020, Month.MARCH, 1)", "LocalDate.parse(\"2020-03-01\")"] {
        for side in ["isBefore", "isAfter"] {
            let three = boundary_values(&of("LocalDate", &[&format!("x.{side}({limit})")]), Convention::Three);
            assert_eq!(three, "2020-02-29 2020-03-01 2020-03-02", "{side} {limit}");
        }
    }
}

/// The calendar repeats, so a condition on these fields that holds at all holds within 400 years; these do within 40.
#[test]
fn what_is_called_infeasible_has_no_date() {
    let (mut random, mut counts) = (fastrand::Rng::with_seed(1), [0; 2]);
    for _ in 0..30 {
        let facts = [
            format!("x.getMonthValue() == {}", random.u32(1..5)),
            format!("x.getDayOfMonth() >= {}", random.u32(28..33)),
            format!("x.getDayOfYear() == {}", random.u32(58..62)),
            format!("x.getDayOfWeek().getValue() == {}", random.u32(1..9)),
            format!("x.lengthOfMonth() == {}", random.u32(28..32)),
            format!("x.plusDays({}).getDayOfMonth() == 1", random.u32(..4)),
            "!x.isLeapYear()".into(),
        ];
        let condition = Vec::from_iter(random.choose_multiple(facts, 3)).join(" && ");
        let mut program = Program::compile("");
        let sweep = format!("LocalDate.EPOCH.datesUntil(LocalDate.of(2010, 1, 1)).anyMatch(x -> {condition})");
        let sweep = program.add_expression(&sweep, &[], None, None).unwrap();
        let mut machine = Machine::new(&program);
        machine.budget.steps = 100_000_000;
        let has_date = match values(&of("LocalDate", &[&condition, "otherwise"])).split(';').next().unwrap() {
            "undecided" => continue,
            found => found != "none",
        };
        assert_eq!(machine.run(sweep, &[]), Outcome::Value(Datum::boolean(has_date)), "{condition}");
        counts[usize::from(has_date)] += 1;
    }
    assert!(counts[0] > 5 && counts[1] > 5, "{counts:?}");
}

#[test]
fn no_proof_rests_on_the_fixed_clock_or_dice() {
    let source = "static final int YEAR = Year.now().getValue();
        static int year(int n) { return YEAR; }
        static int roll(int n) { return new Random().nextInt(1000); }
        static int late(int n) { for (int i = 0; i < n; i++) n -= n % 2; return (int) (Math.random() * 1000); }
        static boolean coin(int n) { return Stream.generate(Math::random).limit(1).allMatch(x -> x < 0.5); }";
    for blocks in [
        ["LocalDate.now().getYear() == 2026", "LocalDate.now().getYear() > 2026"],
        ["System.currentTimeMillis() % 2 == 0", "n != n"],
        ["year(n) == 2026", "n != n"],
        ["Math.random() < 0.5", "Math.random() >= 0.5"],
        ["roll(n) < 500", "roll(n) >= 500"],
        ["late(n) < 500", "late(n) >= 500"],
        ["coin(n)", "!coin(n)"],
    ] {
        let task = ConditionsTask { source: source.into(), ..task("int n", "", &[&blocks]) };
        let check = compiled(&task).check(0, QUICK).unwrap();
        assert_eq!(said(&check.complete), "unknown", "{blocks:?}");
        assert!(blocks[1] == "n != n" || said(&check.disjoint) == "unknown" && check.empty.is_empty(), "{blocks:?}");
    }
}
