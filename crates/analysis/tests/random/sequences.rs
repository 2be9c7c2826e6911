use crate::{example, jvm};
use partwise_analysis::junit::Style;
use partwise_analysis::random::sequences::Counts;
use partwise_analysis::random::{Offer, SequenceStrategy, SequencesReport, test_classes};
use partwise_document::Document;
use partwise_needs::needs;
use std::fs;
use std::path::Path;

const STRATEGIES: [SequenceStrategy; 3] =
    [SequenceStrategy::Feedback, SequenceStrategy::Uniform, SequenceStrategy::Typed];

/// The classes in a folder beside this file. The first line of a faulty one names the contract that it breaks.
fn classes(folder: &str) -> Vec<Document> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/random").join(folder);
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let document = |path: &Path| Document {
        title: path.file_stem().unwrap().to_str().unwrap().into(),
        source: fs::read_to_string(path).unwrap(),
        ..Document::default()
    };
    paths.iter().map(|path| document(path)).collect()
}

fn run(document: &Document, strategy: SequenceStrategy, count: u32, seed: u64) -> SequencesReport {
    let report = test_classes(document, strategy, count, seed, &mut |_| {}, |outcome| outcome.report);
    report.unwrap_or_else(|error| panic!("{}: {error}", document.title))
}

fn of_source(source: &str) -> Document {
    Document { source: source.into(), ..Document::default() }
}

#[test]
fn a_correct_class_raises_no_alarm() {
    for document in classes("correct").into_iter().chain([example("queue-sequences")]) {
        for strategy in STRATEGIES {
            let report = run(&document, strategy, if strategy == SequenceStrategy::Feedback { 1_500 } else { 200 }, 1);
            assert_eq!(report.failures, [], "{} with {strategy:?}", document.title);
            assert_eq!(report.skipped, [], "{}", document.title);
            // `countDown` never ends for an odd number, which is no failure and no pass.
            let is_endless = report.first_unfinished.concat().starts_with("Words.countDown(");
            assert!(
                report.passes() != is_endless,
                "{} with {strategy:?}: {:?}",
                document.title,
                report.first_unfinished
            );
            assert!(report.counts.sequences >= 200, "{} with {strategy:?}", document.title);
        }
    }
}

#[test]
fn each_planted_fault_is_found_once() {
    for document in classes("faulty") {
        let contract = document.source.lines().next().unwrap().strip_prefix("// Breaks ").unwrap();
        let report = run(&document, SequenceStrategy::Feedback, 5_000, 0);
        let found: Vec<_> = report.failures.iter().map(|failure| failure.key.as_str()).collect();
        assert_eq!(found, [contract], "{}: {:#?}", document.title, report.failures);
    }
}

#[test]
fn failures_shrink_to_the_fewest_calls_and_single_calls_miss_them() {
    let document = example("planted-faults");
    for seed in 0..5 {
        let mut found: Vec<_> = run(&document, SequenceStrategy::Feedback, 2_000, seed).failures;
        found.sort_by_key(|failure| failure.key.clone());
        let sizes: Vec<_> = found.iter().map(|failure| (failure.key.as_str(), failure.calls)).collect();
        assert_eq!(sizes, [("NullPointerException", 4), ("assert", 6), ("equals-hashCode", 4)], "seed {seed}");
    }
    assert_eq!(run(&document, SequenceStrategy::Uniform, 500, 0).failures, []);
}

#[test]
fn contracts_are_checked_after_a_call_that_throws() {
    let failures =
        run(&of_source(include_str!("faulty/BoundedStack.java")), SequenceStrategy::Feedback, 200, 0).failures;
    let refused = "try { stack1.pop(); } catch (Throwable refused) { }";
    assert_eq!(failures[0].statements[1..], [refused, "assertTrue(stack1.repOk());"]);
}

#[test]
fn an_assert_counts_for_linked_objects_unless_it_is_their_own() {
    let tree = "class T { final List<T> k = new ArrayList<>(); void own() { assert k.size() < 2; } }";
    let source = format!("{tree} class M {{ static void f(T t) {{ assert t == null || t.k.size() < 2; }} }}");
    let failures = run(&of_source(&source), SequenceStrategy::Uniform, 200, 0).failures;
    assert!(matches!(&failures[..], [only] if only.code[0].starts_with("M.f(")), "{failures:?}");
}

#[test]
fn what_was_not_tested_is_said_first_and_is_no_pass() {
    let cases = [
        ("static int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }", "random.unfinished"),
        ("int n; void up() { n++; } private boolean repOk() { while (n == 2) {} return true; }", "random.unfinished"),
        (
            "A(String mail) { if (!\"@\".repeat(40).equals(mail)) throw new Error(); } void f() {}",
            "random.summary.untested",
        ),
        ("void f() {} boolean repOk() { return Thread.activeCount() > 0; }", "random.summary.untested"),
        ("A() { throw new Error(); } public boolean equals(Object o) { return true; }", "random.summary.untested"),
        ("A() { throw new Error(); } static void f() {} boolean repOk() { return false; }", "random.summary.untested"),
    ];
    for (members, said) in cases {
        let report = run(&of_source(&format!("class A {{ {members} }}")), SequenceStrategy::Feedback, 60, 0);
        assert_eq!(
            (report.passes(), &*report.summary()[0].code, &report.failures[..]),
            (false, said, &[][..]),
            "{members}"
        );
    }

    let die = run(&of_source("class Die { void roll() { System.exit(6); } }"), SequenceStrategy::Feedback, 9, 0);
    assert!(die.skipped[0].hint.as_ref().unwrap().code.starts_with("java.unsupported"), "{:?}", die.skipped);

    let mut fib = of_source(&format!("class A {{ {} }}", cases[0].0));
    fib.random.ranges = vec![("n".into(), "21".into())];
    let result = test_classes(&fib, SequenceStrategy::Uniform, 1, 0, &mut |_| {}, |mut outcome| outcome.tests().next());
    assert_eq!(result.unwrap().unwrap().result.as_deref(), Some("10946"));
}

#[test]
fn a_contract_outlives_the_name_of_its_class_and_a_lost_name_is_offered_for_removal() {
    let mut document = of_source("class Well { int n; void draw() { n--; } boolean isFine() { return n >= 0; } }");
    document.random.contracts = vec!["Tank.isFine".into()];
    assert_eq!(run(&document, SequenceStrategy::Feedback, 20, 0).failures[0].key, "isFine");
    (document.random.classes, document.random.filters) = (vec!["Tank".into()], vec!["Well.isSmall".into()]);
    assert_eq!(Offer::of(&document, 0).lost, ["Tank", "Well.isSmall"]);
}

#[test]
fn a_fault_of_every_object_hides_no_other() {
    let document = of_source(
        "class Dial { int n; void turn() { n++; assert n < 3; } public boolean equals(Object o) { return ((Dial) o).n == n; } }",
    );
    let mut found: Vec<_> =
        run(&document, SequenceStrategy::Feedback, 200, 0).failures.into_iter().map(|failure| failure.key).collect();
    found.sort();
    assert_eq!(found, ["assert", "equals-hashCode", "equals-throws", "equals-throws"]);
}

#[test]
fn no_class_hides_the_faults_of_another() {
    let document = of_source(include_str!("Crowd.java"));
    for seed in 0..4 {
        let failures = run(&document, SequenceStrategy::Feedback, 3_000, seed).failures;
        let mut found: Vec<_> =
            failures.iter().map(|failure| failure.span.unwrap().line_column(&document.source).0).collect();
        found.sort_unstable();
        assert_eq!(found, [6, 20, 26, 33, 39], "seed {seed}");
    }
}

#[test]
fn what_cannot_be_called_is_said_once_and_by_its_cause() {
    let boxes = of_source(
        "class Box<T> { Box<Box<T>> wrap() { return new Box<>(); } void sort(java.util.Comparator<T> order) {}
           <U> void put(U any) {} void put(Integer number) {} }",
    );
    let skipped = run(&boxes, SequenceStrategy::Feedback, 50, 0).skipped;
    let reasons: Vec<_> = skipped.iter().map(|warning| warning.hint.as_ref().unwrap().code.to_string()).collect();
    assert_eq!(reasons, ["random.hidden", "random.cannot-make"]);

    let sorter = of_source("class Sorter { int size() { return 0; } Sorter(java.util.Comparator<String> order) {} }");
    let refusal = test_classes(&sorter, SequenceStrategy::Feedback, 1, 0, &mut |_| {}, |_| ()).unwrap_err();
    assert!(refusal.hint.unwrap().to_string().contains("needs a value of type Comparator<String>"));
}

#[test]
fn each_filter_prunes_until_it_is_switched_off() {
    let mut document = of_source(
        "class Cell { Cell next; int n;
           Cell next() { return next; }
           void grow() { if (n == 9) throw new IllegalStateException(); n++; }
           void link() { next = new Cell(); } }",
    );
    let pruned =
        |counts: Counts| [counts.pruned_equal, counts.pruned_null, counts.pruned_exception].map(|count| count > 0);
    let all_on = run(&document, SequenceStrategy::Feedback, 300, 0).counts;
    assert_eq!((pruned(all_on), all_on.wasted), ([true; 3], 0));
    for off in 0..3 {
        let settings = &mut document.random;
        [settings.equals_filter_off, settings.null_filter_off, settings.exception_filter_off] =
            [0, 1, 2].map(|each| each == off);
        let report = run(&document, SequenceStrategy::Feedback, 300, 0);
        assert_eq!(pruned(report.counts), [0, 1, 2].map(|each| each != off));
        assert_eq!((report.counts.wasted > 0, report.failures), (off == 2, vec![]));
    }
}

#[test]
fn the_users_contracts_and_filters_apply() {
    let mut document = example("queue-sequences");
    assert!(run(&document, SequenceStrategy::Feedback, 500, 0).counts.pruned_by_user > 0);
    document.source = document.source.replace("(front + 1) % items.length", "front + 1");
    let failures = run(&document, SequenceStrategy::Feedback, 500, 0).failures;
    assert_eq!(failures[0].code[0], "BoundedQueue queue1 = new BoundedQueue(1);");
    assert_eq!((failures[0].calls, failures[0].condition.as_deref()), (3, Some("queue1.isValid()")));

    let mut document = of_source(
        "record Age(int years) {
           boolean isAbove(Age other) { return years >= other.years; }
           static boolean oneWay(Age a, Age b) { return !(a.isAbove(b) && b.isAbove(a)); } }",
    );
    document.random.contracts = vec!["oneWay".into()];
    assert_eq!(
        run(&document, SequenceStrategy::Feedback, 50, 0).failures[0].condition.as_deref(),
        Some("Age.oneWay(age1, age2)")
    );
    document.random.filters = vec!["oneWay".into()];
    let refusal = test_classes(&document, SequenceStrategy::Feedback, 1, 0, &mut |_| {}, |_| ()).unwrap_err();
    assert_eq!(refusal.message.code, "random.bad-predicate");
}

#[test]
fn a_seed_decides_everything() {
    let document = example("planted-faults");
    assert_eq!(run(&document, SequenceStrategy::Feedback, 300, 7), run(&document, SequenceStrategy::Feedback, 300, 7));
    assert_ne!(
        run(&document, SequenceStrategy::Feedback, 300, 7).steps,
        run(&document, SequenceStrategy::Feedback, 300, 8).steps
    );
}

#[needs(junit)]
#[test]
fn exported_tests_fail_and_pass_alike_on_the_jvm() {
    let examples = ["planted-faults", "queue-sequences", "inttree", "split"].map(example);
    let (mut exports, mut expected) = (Vec::new(), Vec::new());
    for (index, document) in classes("correct").into_iter().chain(classes("faulty")).chain(examples).enumerate() {
        let single = STRATEGIES[1 + index % 2];
        for (strategy, count, style) in [(SequenceStrategy::Feedback, 1_500, Style::Five), (single, 40, Style::Four)] {
            let export = |mut outcome: partwise_analysis::random::FinishedSession| {
                (outcome.junit(60, style), outcome.report.failures.len())
            };
            let (export, failing) = test_classes(&document, strategy, count, 3, &mut |_| {}, export).unwrap();
            expected.push((document.title.clone(), failing, export.test.text.matches("@Test").count()));
            exports.push((export, style));
        }
    }
    let verdicts = jvm::run_junit(&exports);
    for ((verdicts, (title, failing, count)), (export, _)) in verdicts.iter().zip(expected).zip(&exports) {
        let wanted: Vec<_> = (1..=count).map(|number| (number, number > failing)).collect();
        let differing: Vec<_> = verdicts.tests.iter().filter(|test| !wanted.contains(test)).collect();
        assert!(count > 0 && verdicts.tests == wanted, "{title}: {differing:?}\n{}", export.test.text);
    }
}
