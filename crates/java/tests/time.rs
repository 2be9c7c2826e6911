//! Dates as data, and the fixed clock. `programs/dates.java` compares the library itself with the JVM.

use partwise_java::{Datum, FixedReads, Machine, Outcome, Program, Type};

#[test]
fn a_value_is_the_same_as_coordinates_as_a_call_as_an_object_and_as_text() {
    let (mut program, mut random) = (Program::compile(""), fastrand::Rng::with_seed(1));
    for name in ["LocalDate", "LocalTime", "LocalDateTime", "Instant", "Duration", "Period", "YearMonth", "Year"] {
        let temporal = program.temporal(program.library_class(name).unwrap()).unwrap();
        for round in 0..300 {
            let coordinate = |(least, greatest): (i64, i64)| match round {
                0 => least,
                1 => greatest,
                _ => {
                    let unit = [0, 1, 1, 60, 1_000, 3_600, 86_400, 1_000_000][random.usize(..8)];
                    (unit * (random.i64(..) >> random.u32(40..64))).clamp(least, greatest)
                }
            };
            let coordinates: Vec<_> = temporal.kind.ranges().into_iter().map(coordinate).collect();
            let (datum, ty) = (temporal.at(&program, &coordinates), Type::raw(temporal.class));
            assert_eq!(temporal.coordinates(&program, &datum).as_ref(), Some(&coordinates));

            let java = datum.to_java(&program, &ty).unwrap();
            let written = program.add_expression(&java, &[], None, None).unwrap();
            let (mut machine, numbers) =
                (Machine::new(&program), Vec::from_iter(coordinates.into_iter().map(Datum::long)));
            assert_eq!(machine.run(written, &[]), Outcome::Value(datum.clone()), "{java}");
            assert_eq!(machine.run(temporal.maker(&program), &numbers), Outcome::Value(datum.clone()), "{java}");
            let object = machine.load(&datum, &ty).unwrap();
            assert_eq!(machine.display(object, &ty).unwrap(), datum.show(&program));
        }
    }
}

#[test]
fn the_clock_and_unseeded_randomness_are_the_same_on_every_run_and_are_noted() {
    let clock = "LocalDate.now(); LocalTime.now(); LocalDateTime.now(Clock.systemUTC()); Instant.now(); Year.now(); \
        YearMonth.now(); System.currentTimeMillis(); System.nanoTime(); ZoneId.systemDefault()";
    let randomness = "new Random().nextInt(); Math.random(); ThreadLocalRandom.current().nextInt(1, 7); UUID.randomUUID(); \
        new SecureRandom() {{ setSeed(1L); }}.nextLong(); Collections.shuffle(Arrays.asList(1, 2)); \
        Stream.generate(Math::random).findFirst(); new Random().ints(2).sum()";
    let neither =
        "new Random(1).nextInt(); new Random() == null; LocalDate.now(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC))";
    for (calls, clock, randomness) in [(clock, true, false), (randomness, false, true), (neither, false, false)] {
        for call in calls.replace("; }", ";}").split("; ") {
            let mut program = Program::compile("");
            let snippet =
                program.add_expression(call, &[], None, None).unwrap_or_else(|error| panic!("{call}: {error}"));
            let mut machine = Machine::new(&program);
            let first = machine.run(snippet, &[]);
            assert!(matches!(first, Outcome::Value(_)) && first == machine.run(snippet, &[]), "{call}");
            assert_eq!(machine.fixed_reads(), FixedReads { clock, randomness }, "{call}");
            assert_eq!(machine.unspecified_reads() > 0, clock || randomness, "{call}");
            assert!(program.may_read_fixed(snippet) || !(clock || randomness), "{call}");
            machine.reset();
            assert!(!machine.fixed_reads().any());
        }
    }
}

#[test]
fn waits_end_and_generators_differ() {
    for call in [
        "long start = System.nanoTime(); while (System.nanoTime() - start < 5_000_000) {} true",
        "new Random().nextLong() != new Random().nextLong()",
        // As the warning says.
        "LocalDateTime.now().equals(LocalDateTime.of(2026, 6, 15, 10, 30))",
    ] {
        let mut program = Program::compile("");
        let snippet = program.add_expression(call, &[], None, None).unwrap();
        assert_eq!(Machine::new(&program).run(snippet, &[]), Outcome::Value(Datum::boolean(true)), "{call}");
    }
}
