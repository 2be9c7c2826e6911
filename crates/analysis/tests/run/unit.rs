//! The user's own JUnit tests, measured: against JaCoCo, and against compiling each mutant and running everything.

use crate::*;
use partwise_analysis::coverage::Measure;
use partwise_analysis::junit::{Export, File, Style};
use partwise_analysis::run::{ALL_METHODS, Ending, LineCoverage, Report, Status, Test, TestOrigin};
use partwise_analysis::unit::{JunitTest, Requirements};
use partwise_java::junit::{self, Suite};
use partwise_java::{Machine, Program};
use partwise_message::Field;
use partwise_needs::needs;
use std::collections::BTreeSet;

pub const SHOP: &str = include_str!("Shop.java");
const SHOP_TEST: &str = include_str!("ShopTest.java");

pub fn project(source: &str, junit: &str) -> Document {
    Document { source: source.into(), junit: junit.into(), ..Document::default() }
}

/// A JUnit 5 class around these members.
fn class(members: &str) -> String {
    format!(
        "import static org.junit.jupiter.api.Assertions.*;\nimport org.junit.jupiter.api.*;\nclass T {{\n{members}\n}}"
    )
}

fn held(setup: Setup, document: &Document, criterion: Criterion) -> Setup {
    let Some(model) = document.models.first() else { return setup };
    let selection = Selection { criterion, ..Selection::default() };
    let mut conditions = Conditions::new(&ConditionsTask::new(document, 0));
    let inference = conditions.inferred(Some(&selection));
    let plan = conditions.plan(model.clone(), &inference, Some(&selection)).unwrap();
    setup.held_to(Requirements::new(conditions, plan, &selection).unwrap().into())
}

pub fn measure(document: &Document, criterion: Criterion, method: &str) -> Run {
    let setup = held(Setup::of_junit(Program::compile(&document.source)), document, criterion);
    Run::start(setup, document, 0, &Options { method: method.into(), ..Options::default() }, None).unwrap()
}

pub fn with_mutants(mut run: Run) -> Report {
    while run.report().mutants.is_none() && run.advance().is_some() {}
    run.report().clone()
}

fn named<'r>(report: &'r Report, name: &str) -> (&'r Test, &'r JunitTest) {
    let test = report.tests.iter().find(|test| test.call.ends_with(name)).unwrap();
    let TestOrigin::Junit(junit) = &test.origin else { panic!("{name} is no JUnit test") };
    (test, junit)
}

#[test]
fn each_test_has_its_verdict_message_and_line() {
    let run = measure(&project(SHOP, SHOP_TEST), Criterion::Pwc, "");
    let report = run.report();
    assert_eq!((&report.problems[..], &*report.methods[report.method]), (&[][..], ALL_METHODS));
    assert_eq!([Status::Passed, Status::Failed, Status::Skipped].map(|status| report.count(status)), [6, 1, 1]);
    let (test, junit) = named(report, "ShopTest.test4");
    assert_eq!(test.ending, Ending::Ended { text: "expected: <2> but was: <1>".into(), detail: None });
    let place = junit.failed_at.unwrap();
    assert_eq!(
        (place.field, &SHOP_TEST[place.span.unwrap().range()]),
        (Field::Junit, "assertEquals(2, shop.dear(5));")
    );
    assert_eq!(&SHOP_TEST[junit.span.range()], "test4");
    assert_eq!(["test5", "test3", "test7[2]"].map(|name| named(report, name).1.lacks_assertion), [true, false, false]);
}

#[test]
fn a_broken_or_endless_test_leaves_the_others_alone() {
    let members =
        "@Test void a() { assertEquals(1, A.one()); }\n@Test void b() { A.two(); }\n@Test void c() { for (;;); }";
    let document = project("class A { static int one() { return 1; } }", &class(members));
    let report = with_mutants(measure(&document, Criterion::Pwc, ""));
    assert_eq!(
        ["a", "b", "c"].map(|name| named(&report, name).0.status),
        [Status::Passed, Status::NotRun, Status::NotRun]
    );
    assert!(matches!(named(&report, "c").0.ending, Ending::DidNotFinish(_)));
    let [problem] = &report.problems[..] else { panic!("{:?}", report.problems) };
    assert_eq!((problem.place.field, &document.junit[problem.place.span.unwrap().range()]), (Field::Junit, "two"));
    assert_eq!(report.score().percent(), Some(100));
}

#[test]
fn a_test_does_not_fail_for_what_an_unsupported_one_would_have_left() {
    let members = "@Test void a() { assertEquals(0, Tickets.take()); }
        @Test void b() { new Thread().start(); Tickets.take(); }
        @Test void c() { assertEquals(3, Tickets.take()); }
        @Test void d() { assertEquals(0, Tickets.slow(1)); }";
    let run = measure(&project(TICKETS, &class(members)), Criterion::Pwc, "");
    let [a, b, c, d] = ["a", "b", "c", "d"].map(|name| named(run.report(), name).0);
    assert_eq!([a, b, c, d].map(|test| test.status), [Status::Failed, Status::NotRun, Status::NotRun, Status::Failed]);
    let reason = c.problem.as_ref().unwrap().to_string();
    assert!(reason.contains("“b”") && reason.ends_with("expected: <3> but was: <2>"), "{reason}");
}

#[test]
fn one_method_is_measured_with_its_lambdas_and_all_lines_are_marked() {
    let document = project(SHOP, SHOP_TEST);
    let [all, one] = [ALL_METHODS, "dear"].map(|method| measure(&document, Criterion::Pwc, method));
    let [statements, conditions] = [Measure::Statement, Measure::Condition].map(|measure| one.report().tally(measure));
    assert_eq!([statements.covered, statements.total, conditions.covered, conditions.total], [3, 4, 3, 4]);
    let marks = |run: &Run| Vec::from_iter(run.report().lines().into_iter().map(|line| (line.number, line.coverage)));
    assert_eq!(marks(&all), marks(&one));
    let line = |code: &str| SHOP.lines().position(|line| line.contains(code)).unwrap() + 1;
    for mark in [(line("== 77"), LineCoverage::Partly), (line("prices.size"), LineCoverage::Missed)] {
        assert!(marks(&one).contains(&mark), "{mark:?}");
    }
    let test = one.report().tests.iter().position(|test| test.call.ends_with("test4")).unwrap();
    let steps = one.walk(test).unwrap().steps;
    assert_eq!(Vec::from_iter(steps.iter().map(|step| step.node)), [0, 1, 3]);
    assert!(steps[1].variables.contains(&("price".into(), "11".into())), "{steps:?}");
}

#[test]
fn the_models_own_tests_also_measure_lambdas() {
    let source = "static long f(java.util.List<Integer> xs) { return xs.stream().filter(x -> x > 3).count(); }";
    let mut run = start(&document(source, "f", &["f(List.of(5))"]));
    let report = run.finish();
    assert_eq!((report.tally(Measure::Condition).covered, report.tally(Measure::Condition).total), (1, 2));
    let calls = report.advice.iter().flat_map(|advice| &advice.suggestions).map(|each| each.call.clone());
    let better = with_mutants(start(&document(source, "f", &Vec::from_iter(calls.chain(["f(List.of(5))".into()])))));
    assert!(better.score().covered > report.score().covered && better.tally(Measure::Condition).covered == 2);
}

const TICKETS: &str = "class Tickets {
    static int next, step = 1;
    static void widen(int by) { step += by; }
    static int take() { next += step; return next; }
    static int slow(int n) { int i = 0; while (i != n) i++; return i; }
}";
const TICKET_TESTS: &str = "@BeforeAll static void start() { Tickets.widen(1); }
    @Test void a() { Tickets.take(); }
    @Test void b() { Tickets.widen(2); }
    @Test void c() { assertEquals(6, Tickets.take()); }
    @Test void d() { assertEquals(4, Tickets.step); }
    @Test void e() { try { Tickets.slow(3); } catch (RuntimeException e) { fail(); } }";

#[test]
fn a_mutant_dies_by_just_the_passing_tests_that_fail_on_its_text() {
    let verdicts = |source: &str, junit: &str| {
        let program = Program::compile(source).with_tests(source.len() + 1, junit);
        let mut machine = Machine::new(&program);
        machine.budget.steps = 200_000;
        Suite::of(&program).run(&mut machine, &mut ())
    };
    for (source, junit) in [(SHOP, SHOP_TEST), (TICKETS, &class(TICKET_TESTS))] {
        let (report, before) =
            (with_mutants(measure(&project(source, junit), Criterion::Pwc, "")), verdicts(source, junit));
        assert!(report.score().covered > 10, "{:?}", report.score());
        for mutant in report.mutants.iter().flatten() {
            let mut text = source.to_owned();
            text.replace_range(mutant.span.range(), &mutant.diff.new);
            let pairs = (0..).zip(before.iter().zip(verdicts(&text, junit)));
            let failing = pairs.filter(|(_, (old, new))| {
                old.verdict.status == junit::Status::Passed
                    && old.assertions > 0
                    && new.verdict.status != old.verdict.status
            });
            let killers: BTreeSet<u32> = mutant.killed_by.iter().chain(&mutant.timed_out_by).copied().collect();
            assert_eq!(killers, failing.map(|(number, _)| number).collect(), "{:?}", mutant.diff);
        }
    }
}

pub fn exported(source: (&str, &str), test: (&str, &str)) -> Export {
    let file = |(name, text): (&str, &str)| File { name: name.into(), text: text.into() };
    Export { test: file(test), sources: vec![file(source)] }
}

#[needs(junit)]
#[test]
fn branches_are_counted_as_jacoco_counts_them() {
    let calls =
        ZOO_METHODS.iter().filter(|name| **name != "exceptions").flat_map(|name| grid(name).into_iter().step_by(7));
    let tests =
        (1..).zip(calls).map(|(number, call): (u32, _)| format!("@Test void test{number}() {{ Zoo.{call}; }}\n"));
    let zoo_test = class(&tests.collect::<String>());
    let projects = [(("Shop.java", SHOP), ("ShopTest.java", SHOP_TEST)), (("Zoo.java", ZOO), ("T.java", &*zoo_test))];
    let verdicts = jvm::run_junit(&projects.map(|(source, test)| (exported(source, test), Style::Five)));
    for ((source, test), verdicts) in projects.into_iter().zip(verdicts) {
        let run = measure(&project(source.1, test.1), Criterion::Pwc, "");
        let (report, tally) = (run.report(), run.report().tally(Measure::Condition));
        let sums = verdicts.branches.iter().fold((0, 0), |sums, method| (sums.0 + method.1, sums.1 + method.2));
        assert_eq!((tally.covered, tally.total), sums, "{}: {:?}", source.0, verdicts.branches);
        assert_eq!(report.count(Status::Passed), verdicts.tests.iter().filter(|test| test.1).count());
    }
}

const STACK: &str = r#"
function = "Pile.drop"
source = """
class Pile {
    private int size;
    static int looks;
    void push() { size++; }
    int peek() { looks++; return size--; }
    int size() { return size; }
    int drop(int count) { if (count <= 0 || size == 0) return 0; size--; return 1 + drop(count - 1); }
}"""
[[models]]
[[models.characteristics]]
name = "Pile"
blocks = [{ name = "empty", when = "peek() == 0" }, { name = "filled", when = "peek() > 0" }]
[[models.characteristics]]
name = "Count"
blocks = [
  { name = "one", when = "count == 1" }, { name = "many", when = "count > 1" },
  { name = "none", when = "count <= 0", invalid = true },
]
"#;

#[test]
fn calls_are_sorted_as_they_are_made_and_conditions_leave_no_trace() {
    let members = "@Test void a() { Pile p = new Pile(); p.push(); p.push(); p.push();
            assertEquals(2, p.drop(2)); assertEquals(1, p.size()); assertEquals(0, Pile.looks); }
        @Test void b() { Pile p = new Pile(); p.drop(1); p.push(); p.drop(-1); }
        @Test void c() { assertEquals(0, new Pile().size()); }";
    let document = Document { junit: class(members), ..partwise_formats::toml::read(STACK).unwrap() };
    let run = measure(&document, Criterion::Acoc, "");
    let (report, model) = (run.report(), run.report().model.as_ref().unwrap());
    assert_eq!((report.count(Status::Passed), &*report.methods[report.method]), (3, "drop"));
    let blocks = ["a", "b", "c"].map(|name| named(report, name).0.blocks.clone().unwrap());
    assert_eq!(blocks, [vec![(0, 1), (1, 1)], vec![(0, 0), (0, 1), (1, 0), (1, 2)], vec![]]);
    let missing: Vec<_> = model.missing.iter().map(|each| each.missing.cells.clone()).collect();
    assert_eq!((&*model.required, missing), ("5", vec![vec![(0, 0), (1, 1)], vec![(0, 1), (1, 0)]]));
}

#[test]
fn both_kinds_of_test_count_together_and_each_can_be_left_out() {
    let (document, criterion) = (examples::open("account-junit").unwrap(), Criterion::Bcc);
    let both = |uncounted: Vec<String>| {
        let setup = setup(&document, &Selection { criterion, ..Selection::default() }).unwrap().with_junit();
        let options = Options { uncounted, ..Options::default() };
        with_mutants(Run::start(held(setup, &document, criterion), &document, 0, &options, None).unwrap())
    };
    let (all, alone) = (both(Vec::new()), with_mutants(measure(&document, criterion, "")));
    assert_eq!(
        (all.model.as_ref().unwrap().tally().percent(), alone.model.as_ref().unwrap().missing.len()),
        (Some(100), 2)
    );
    assert!(all.score().covered > alone.score().covered);
    let rows = all.tests.iter().filter(|test| matches!(test.origin, TestOrigin::Row(_)));
    let without = both(rows.map(|test| test.call.clone()).collect());
    assert_eq!((&without.model, without.score(), without.lines()), (&alone.model, alone.score(), alone.lines()));
}
