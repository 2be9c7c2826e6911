//! Tests that are added to the user's JUnit class: they do what was promised, in the class's style, and javac takes them.

use crate::unit::{SHOP, exported, measure, project, with_mutants};
use crate::*;
use partwise_analysis::coverage::Measure;
use partwise_analysis::goals::GoalFinding;
use partwise_analysis::junit::Style;
use partwise_analysis::run::{ALL_METHODS, Gap, Report, Status};
use partwise_needs::needs;

fn offered(report: &Report) -> Vec<String> {
    let findings = report.gaps().into_iter().filter_map(|(_, finding)| finding);
    let calls = findings.flat_map(|finding| if let GoalFinding::Calls(calls) = finding { &calls[..] } else { &[] });
    Vec::from_iter(calls.cloned().collect::<std::collections::BTreeSet<_>>())
}

#[test]
fn each_suggestion_closes_the_gaps_that_it_names() {
    let shop = project(SHOP, include_str!("ShopTest.java"));
    for (document, method) in [(examples::open("account-junit").unwrap(), ""), (shop.clone(), "fits"), (shop, "dear")] {
        let mut run = measure(&document, Criterion::Bcc, method);
        let before = run.finish().clone();
        let suggestions = &before.advice.as_ref().unwrap().suggestions;
        assert!(!suggestions.is_empty(), "{method}");
        for suggestion in suggestions {
            let junit = run.add_to_junit(std::slice::from_ref(&suggestion.call)).unwrap();
            let after = with_mutants(measure(&Document { junit, ..document.clone() }, Criterion::Bcc, method));
            assert_eq!((after.count(Status::Passed), &after.problems[..]), (before.count(Status::Passed) + 1, &[][..]));
            let missing = |report: &Report| {
                Vec::from_iter(report.model.iter().flat_map(|it| it.missing.clone()).map(|it| it.missing))
            };
            let is_open = |gap: &Gap| match *gap {
                Gap::Required(index) => missing(&after).contains(&missing(&before)[index as usize]),
                gap => after.gaps().iter().any(|open| open.0 == gap),
            };
            assert!(!suggestion.gaps.iter().any(is_open), "{suggestion:?}");
        }
    }
}

#[test]
fn the_offered_calls_complete_every_criterion() {
    let document = examples::open("account-junit").unwrap();
    for criterion in [Criterion::Acoc, Criterion::Ecc, Criterion::Pwc, Criterion::Bcc, Criterion::Bva] {
        let mut run = measure(&document, criterion, "");
        while run.report().model.iter().flat_map(|model| &model.missing).any(|each| each.finding.is_none()) {
            run.advance();
        }
        let calls = offered(run.report());
        let junit = run.add_to_junit(&calls).unwrap();
        let after = measure(&Document { junit, ..document.clone() }, criterion, "");
        assert!(
            !calls.is_empty() && after.report().model.as_ref().unwrap().missing.is_empty(),
            "{criterion:?}: {calls:?}"
        );
    }
}

#[test]
fn what_is_private_is_reached_through_a_caller() {
    let source = "class Year {
        static int demo() { return days(2, 2023); }
        static int days(int month, int year) { return year < 1583 || month != 2 ? 0 : february(year); }
        private static int february(int year) { return isLeap(year) ? 29 : 28; }
        private static boolean isLeap(int year) { if (year == 7) return true; return year % 400 == 0 || year % 100 != 0 && year % 4 == 0; }
    }";
    let junit = "class YearTest { @Test void a() { assertEquals(29, Year.days(2, 2024)); } }";
    let mut run = measure(&project(source, junit), Criterion::Pwc, ALL_METHODS);
    let calls = offered(run.finish());
    let mut after = measure(&project(source, &run.add_to_junit(&calls).unwrap()), Criterion::Pwc, ALL_METHODS);
    for measure in [Measure::Condition, Measure::Mcdc] {
        let left = after.finish().requirements_of(measure).iter().filter(|each| each.tests.is_empty());
        // No caller passes 7, but that is not proved.
        assert_eq!(Vec::from_iter(left.map(|each| each.finding.clone())), [Some(GoalFinding::Unknown)], "{calls:?}");
    }
}

const TWICE: &str = "class M { static int twice(int x) { return x + 2; } static int right(int x) { return 2 * x; } }";

#[test]
fn only_what_the_user_has_said_is_asserted_as_right() {
    let added =
        |document: Document| measure(&document, Criterion::Pwc, "").add_to_junit(&["M.twice(3)".into()]).unwrap();
    let plain = Document { function: "twice".into(), ..project(TWICE, "") };
    let text = added(plain.clone());
    assert!(text.contains("// Unconfirmed") && text.contains("assertEquals(5, M.twice(3));"), "{text}");
    let typed = Document { expected: vec![("twice(3)".into(), "6".into())], ..plain.clone() };
    for text in [added(typed), added(Document { reference: "right".into(), ..plain })] {
        assert!(!text.contains("Unconfirmed") && text.contains("assertEquals(6, M.twice(3));"), "{text}");
    }
}

#[test]
fn a_class_that_is_half_typed_is_left_alone() {
    let run = measure(&project(TWICE, "class MTest { @Test void a() { "), Criterion::Pwc, "");
    assert_eq!(run.add_to_junit(&["M.twice(3)".into()]).unwrap_err().message.code, "unit.mend-first");
}

/// A class, its version, and what the added tests must show of its style.
const STYLES: [(&str, Style, &[&str]); 5] = [
    (
        "package shop;\n\nimport static org.junit.jupiter.api.Assertions.assertTrue; // ours\n\nimport org.junit.jupiter.api.Test;\n\n\
        class ShopTest {\n  @Test\n  void isOpen() {\n    assertTrue(true);\n  }\n}\n",
        Style::Five,
        &[
            "\n\n  @Test\n  void sharesWith2() {\n    // Unconfirmed",
            "import static org.junit.jupiter.api.Assertions.assertEquals;",
        ],
    ),
    (
        "package shop;\r\nimport org.junit.Assert;\r\nimport org.junit.Test;\r\npublic class ShopTest\r\n{\r\n\t@Test(expected = Error.class)\r\n\
        \tpublic void test_nothing()\r\n\t{\r\n\t\tAssert.fail(); Assert.assertTrue(true);\r\n\t}\r\n}",
        Style::Four,
        &[
            "\tpublic void test_shares_with_2()\r\n\t{\r\n",
            "\t\tAssert.assertEquals(",
            "@Test(expected = IllegalArgumentException.class)",
        ],
    ),
    (
        "package shop;\nimport static org.assertj.core.api.Assertions.assertThat;\nimport org.junit.jupiter.api.*;\n\
        class ShopTest {\n    @Test public void testOpen() { assertThat(1).isPositive(); }\n}\n",
        Style::Five,
        &["    @Test public void testSharesWith2() {", ".isEqualTo(", "assertThatThrownBy(() -> "],
    ),
    (
        "package other;\nimport org.junit.jupiter.api.Test;\nclass ShopTest {\n    // Yours.\n}",
        Style::Five,
        &["import shop.Shop;"],
    ),
    ("", Style::Five, &["package shop;\n", "class ShopTest {\n    @Test\n"]),
];

#[needs(junit)]
#[test]
fn added_tests_are_in_the_style_of_the_class_and_pass_under_junit() {
    let mut calls = offered(measure(&project(SHOP, ""), Criterion::Pwc, "").finish());
    assert!(calls.len() > 10, "{calls:?}");
    calls.extend(
        ["Shop.shares(2)", "new Shop(5).add(9, Shop.Size.SMALL)", "new Shop(List.of(1).size())"].map(String::from),
    );
    let exports = STYLES.map(|(text, style, signs)| {
        let added = measure(&project(SHOP, text), Criterion::Pwc, "").add_to_junit(&calls).unwrap();
        signs.iter().for_each(|sign| assert!(added.contains(sign), "{sign:?} in {added}"));
        let mut rest = added.chars();
        assert!(text.chars().all(|sign| rest.any(|other| other == sign)), "something is lost in {added}");
        (exported(("Shop.java", SHOP), ("ShopTest.java", &added)), style)
    });
    for (verdicts, (text, ..)) in jvm::run_junit(&exports).into_iter().zip(STYLES) {
        assert_eq!(verdicts.tests, vec![(0, true); calls.len() + text.matches("@Test").count()]);
    }
}
