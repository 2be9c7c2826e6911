use crate::*;
use partwise_analysis::run::{Ending, Status};
use partwise_message::Field;

fn statuses(run: &Run) -> Vec<Status> {
    run.report().tests.iter().map(|test| test.status).collect()
}

#[test]
fn some_criteria_catch_the_examples_faults_and_others_miss_them() {
    for name in ["triangle-overflow", "search-off-by-one"] {
        let fails = |criterion| example(name, criterion).report().count(Status::Failed) > 0;
        assert_eq!([Criterion::Bcc, Criterion::Pwc, Criterion::Acoc].map(fails), [false, true, true], "{name}");
    }
}

#[test]
fn the_exhaustive_loop_never_ends() {
    let run = example("exhaustive-sum", Criterion::Pwc);
    assert_eq!(statuses(&run), [Status::Passed, Status::Unconfirmed, Status::Failed]);
    assert!(matches!(run.report().tests[1].ending, Ending::DidNotFinish(_)));
}

#[test]
fn an_expected_result_stays_with_its_call() {
    let mut document = examples::open("triangle").unwrap();
    document.expected.push(("classify( 2,2,2 );".into(), "EQUILATERAL".into()));
    for criterion in [Criterion::Acoc, Criterion::Bcc] {
        let run = start_with(&document, &Selection { criterion, ..Selection::default() }, &Options::default());
        assert_eq!(statuses(&run)[..2], [Status::Passed, Status::Unconfirmed]);
        assert_eq!(run.report().count(Status::Passed), 1);
    }
}

#[test]
fn the_users_word_counts_before_the_reference() {
    let source = "class A { int f(int a) { return a; } static int g(int a) { return Math.abs(a); } }";
    let mut document = document(source, "f", &["f(1)", "f(-1)", "f(-2)", "1 + 1"]);
    (document.reference, document.expected) = ("g".into(), vec![("f(-2)".into(), "-2".into())]);
    assert_eq!(statuses(&start(&document)), [Status::Passed, Status::Failed, Status::Passed, Status::Unconfirmed]);
}

#[test]
fn each_mistake_is_reported_at_its_field() {
    let source = "int f(int a) { return a; } long g(int a) { return a; }";
    let mut document = document(source, "f", &["f(1)", "f(", "f(2)"]);
    document.reference = "g".into();
    document.expected = vec![("f(1)".into(), "throws Nothing".into()), ("f(2)".into(), "two".into())];
    for (replace, with) in
        [("return a", "return 0"), ("absent", ""), ("long g", "long g"), ("return a; } long", "} long")]
    {
        document.faults.push(partwise_document::Fault {
            replace: replace.into(),
            with: with.into(),
            ..Default::default()
        });
    }
    let run = start(&document);
    let problems = run.report().problems.iter().chain(run.report().tests.iter().flat_map(|test| &test.problem));
    let fields: Vec<_> = problems.map(|problem| problem.place.field).collect();
    let faults = (0..4).map(Field::Fault);
    assert_eq!(
        fields,
        faults.chain([Field::Reference, Field::Expected(0), Field::Call(1), Field::Expected(1)]).collect::<Vec<_>>()
    );
    assert_eq!(statuses(&run), [Status::Unconfirmed, Status::NotRun, Status::Unconfirmed]);
}

#[test]
fn editing_a_typed_test_leaves_the_results_of_other_tests_alone() {
    let mut before = document("int twice(int x) { return 2 * x; }", "", &["twice(1)", "twice( 1 )", "twice(2)"]);
    before.expected = vec![("twice(1)".into(), "2".into()), ("twice(2)".into(), "4".into())];
    let tests = start(&before).report().tests.clone();
    let after = |edit: &dyn Fn(&mut Document)| {
        let mut document = before.clone();
        edit(&mut document);
        (statuses(&start(&document)), document.expected.len())
    };
    let passed = |count| vec![Status::Passed; count];
    assert_eq!(after(&|document| tests[0].remove(document, &tests)), (passed(2), 2));
    assert_eq!(after(&|document| tests[1].remove(document, &tests)), (passed(2), 2));
    assert_eq!(after(&|document| tests[2].remove(document, &tests)), (passed(2), 1));
    assert_eq!(after(&|document| tests[2].retype(document, &tests, "twice(1)")), (passed(3), 2));
    assert_eq!(after(&|document| tests[2].retype(document, &tests, "twice(1 + 1)")), (passed(3), 2));
    assert_eq!(after(&|document| tests[1].retype(document, &tests, "twice(2 - 1)")), (passed(3), 3));
    assert_eq!(after(&|document| tests[1].expect(document, "1 + 1")), (passed(3), 2));
}

#[test]
fn a_helper_does_not_take_the_place_of_the_only_method() {
    for (helper, call) in [("int g(int a) { return a; }", "g(a)"), ("private int g(int a) { return a; }", "a")] {
        let source = format!("class A {{ {helper} int f(int a) {{ return {call}; }} }}");
        assert_eq!(start(&document(&source, "", &["f(1)"])).report().function, "f");
    }
}
