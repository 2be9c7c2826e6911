use crate::*;
use partwise_analysis::coverage::Measure;
use partwise_analysis::goals::GoalFinding;
use partwise_analysis::run::{ExportFormat, Report};

fn figures(report: &Report, measure: Measure) -> (usize, usize, usize) {
    let tally = report.tally(measure);
    (tally.covered, tally.total, tally.infeasible)
}

fn listed(report: &Report, measure: Measure) -> Vec<String> {
    report.requirements_of(measure).iter().map(|each| format!("{} {:?}", each.requirement.what, each.tests)).collect()
}

#[test]
fn the_lectures_figures_come_out() {
    let document = examples::open("normal-distribution").unwrap();
    let options = Options { uncounted: vec!["cndf(0.5)".into()], ..Options::default() };
    let mut run = start_with(&document, &Selection::default(), &options);
    let one = run.finish();
    assert_eq!(figures(one, Measure::Statement), (9, 9, 0));
    assert_eq!(figures(one, Measure::Edge), (8, 10, 0));
    assert_eq!(figures(one, Measure::Path), (1, 4, 2));
    let offer = one.requirements_of(Measure::Edge).iter().find_map(|edge| edge.finding.clone());
    assert_eq!(offer, Some(GoalFinding::Calls(vec!["cndf(0.0)".into()])));

    let mut run = start(&document);
    let both = run.finish();
    assert_eq!(figures(both, Measure::Edge), (10, 10, 0));
    assert_eq!(figures(both, Measure::Path), (2, 4, 2));
}

/// The shape of the statistics method of Ammann and Offutt's chapter 7, for whose graph they list ten prime paths.
#[test]
fn two_loops_have_ten_prime_paths() {
    let source = "int f(int n) { int i = 0; while (i < n) i++; int j = 0; while (j < n) j++; return j; }";
    let run = start(&document(source, "f", &["f(0)", "f(2)"]));
    let paths = listed(run.report(), Measure::PrimePath).join("\n").replace("Follow ", "").replace(" → ", " ");
    assert_eq!(
        paths,
        "1 2 3 [1]\n1 2 4 5 6 []\n1 2 4 5 7 [0]\n2 3 2 [1]\n3 2 3 [1]\n3 2 4 5 6 [1]\n3 2 4 5 7 []\n5 6 5 [1]\n6 5 6 [1]\n6 5 7 [1]"
    );
    assert_eq!(figures(run.report(), Measure::Path), (2, 9, 0));
    assert_eq!(run.report().sections[Measure::Path as usize].rounds, Some(2));
    assert_eq!(figures(run.report(), Measure::EdgePair), (11, 11, 0));
}

#[test]
fn mcdc_needs_one_test_more_than_there_are_conditions() {
    let source = "boolean f(boolean a, boolean b, boolean c) { if (a && (b || c)) return true; return false; }";
    let calls = ["f(true, true, false)", "f(false, false, true)", "f(true, false, false)", "f(true, false, true)"];
    let run = start(&document(source, "f", &calls));
    let pairs: Vec<_> = run.report().requirements_of(Measure::Mcdc).iter().map(|each| each.tests.clone()).collect();
    assert_eq!(pairs, [[0, 1], [0, 2], [3, 2]]);
    let fewer = start(&document(source, "f", &calls[..2]));
    assert_eq!(figures(fewer.report(), Measure::Decision), (2, 2, 0));
    assert_eq!(figures(fewer.report(), Measure::Condition), (3, 6, 0));
    assert_eq!(figures(fewer.report(), Measure::Mcdc), (1, 3, 0));
}

/// With all inputs as tests, a condition's independence is shown exactly if flipping it can flip the decision.
#[test]
fn the_operands_of_eager_operators_are_conditions() {
    type Truth = fn(bool, bool, bool) -> bool;
    let cases: [(&str, Truth); 5] = [
        ("a & (b | c)", |a, b, c| a & (b | c)),
        ("a ^ b ^ c", |a, b, c| a ^ b ^ c),
        ("!(a | b) ^ c", |a, b, c| !(a | b) ^ c),
        ("(a | true) & b | c", |_, b, c| b | c),
        ("a & b | false & c", |a, b, _| a & b),
    ];
    let bits = |input: u32| [input & 1, input & 2, input & 4].map(|bit| bit > 0);
    let calls: Vec<_> = (0..8).map(|input| format!("f({:?})", bits(input)).replace(['[', ']'], "")).collect();
    for (decision, truth) in cases {
        let value = |input| truth(bits(input)[0], bits(input)[1], bits(input)[2]);
        for body in [format!("if ({decision}) return true; return false;"), format!("return {decision};")] {
            let source = format!("boolean f(boolean a, boolean b, boolean c) {{ {body} }}");
            let run = start(&document(&source, "f", &calls));
            assert_eq!(figures(run.report(), Measure::Decision), (2, 2, 0), "{body}");
            assert_eq!(figures(run.report(), Measure::Condition), (6, 6, 0), "{body}");
            let mut matters = 0;
            for (bit, standing) in [1, 2, 4].into_iter().zip(run.report().requirements_of(Measure::Mcdc)) {
                match standing.tests[..] {
                    [yes, no] => assert!(yes == no + bit && value(yes) != value(no), "{body}"),
                    _ => assert!((0..8).all(|input| value(input) == value(input ^ bit)), "{body}"),
                }
                matters += usize::from(!standing.tests.is_empty());
            }
            let mut untested = start(&document(&source, "f", &calls[..1]));
            assert_eq!(figures(untested.finish(), Measure::Mcdc), (0, 3, 3 - matters), "{body}");
        }
    }
    let mixed = "boolean f(int x, int y) { return x > 0 && (y > 0 | y < -5) & x < 9; }";
    let run = start(&document(mixed, "f", &["f(1, 1)", "f(0, 1)", "f(1, 0)", "f(9, 1)"]));
    assert_eq!(figures(run.report(), Measure::Mcdc), (3, 4, 0));
}

#[test]
fn data_flow_follows_short_circuits_choices_and_exceptions() {
    let source =
        "int f(int a, int b) { int x = a > 0 && b > 0 ? a : b; try { x = 6 / b; } catch (Exception e) {} return x; }";
    let run = start(&document(source, "f", &["f(0, 0)", "f(1, 1)"]));
    let expected = [
        "Use `a` as passed in in statement 1, where `a > 0` gives true [1]",
        "Use `a` as passed in in statement 1, where `a > 0` gives false [0]",
        "Use `a` as passed in in statement 1 [1]",
        "Use `b` as passed in in statement 1, where `b > 0` gives true [1]",
        "Use `b` as passed in in statement 1, where `b > 0` gives false []",
        "Use `b` as passed in in statement 1 [0]",
        "Use `b` as passed in in statement 2 [0, 1]",
        "Use `x` from statement 1 in statement 4 [0]",
        "Use `x` from statement 2 in statement 4 [1]",
    ];
    assert_eq!(listed(run.report(), Measure::DefUse), expected);
    assert_eq!(figures(run.report(), Measure::AllDefs), (4, 4, 0));
}

#[test]
fn falling_off_the_end_is_an_edge() {
    let run = start(&document("void f(int a) { if (a > 0) System.out.print(a); }", "f", &["f(1)"]));
    assert_eq!(figures(run.report(), Measure::Statement), (2, 2, 0));
    assert_eq!(figures(run.report(), Measure::Edge), (2, 3, 0));
    assert_eq!(figures(run.report(), Measure::Path), (1, 2, 0));
}

#[test]
fn every_step_of_a_run_is_an_edge() {
    for method in ZOO_METHODS {
        let run = start(&document(ZOO, method, &grid(method)));
        for test in 0..run.report().tests.len() {
            for step in run.walk(test).unwrap().steps {
                assert_eq!(step.edge.is_none(), step.node == 0, "{method}, test {test}: {step:?}");
            }
        }
    }
}

#[test]
fn steps_show_the_variables_that_have_a_value() {
    let walk = example("normal-distribution", Criterion::Ecc).walk(0).unwrap();
    let shown = |step: usize| walk.steps[step].variables.iter().map(|(a, b)| format!("{a}={b} ")).collect::<String>();
    assert_eq!([shown(0), shown(2), shown(5)], ["x=-0.5 ", "x=-0.5 sign=false ", "x=0.5 sign=true "]);
    assert!(shown(8).starts_with("x=0.5 sign=true out=0.3085") && !walk.cut);
}

#[test]
fn long_lists_are_capped_and_say_so() {
    let source = format!(
        "int f(int a) {{ int n = 0; while (n < a) {{ {} }} return n; }}",
        "if (a % 3 > n) n++; n++;".repeat(400)
    );
    let run = start(&document(&source, "f", &["f(5)"]));
    for measure in [Measure::Path, Measure::PrimePath] {
        assert!(run.report().sections[measure as usize].capped);
    }
    assert!(run.report().picture.is_none() && run.export(ExportFormat::Svg).is_err());
}

#[test]
fn boxes_do_not_overlap_and_edges_stay_in_the_picture() {
    for (method, blocks) in ZOO_METHODS.into_iter().flat_map(|method| [(method, false), (method, true)]) {
        let options = Options { blocks, ..Options::default() };
        let run = start_with(&document(ZOO, method, &[""; 0]), &Selection::default(), &options);
        let shapes = &run.report().picture.as_ref().unwrap().shapes;
        for (index, a) in shapes.iter().enumerate() {
            for b in &shapes[..index] {
                let apart = a.left > b.left + b.width || b.left > a.left + a.width;
                assert!(apart || a.top > b.top + b.height || b.top > a.top + a.height, "{method}: {a:?} {b:?}");
            }
        }
        let picture = run.report().picture.as_ref().unwrap();
        for point in picture.arrows.iter().flat_map(|arrow| arrow.line.split(['M', 'L', 'Q']).skip(1)) {
            assert!(
                (1..picture.width).contains(&point.split(' ').next().unwrap().parse().unwrap()),
                "{method}: {point}"
            );
        }
        let top = |node| shapes.iter().find(|shape| shape.lines.iter().any(|line| line.0 == node)).unwrap().top;
        assert!(run.report().graph.edges.iter().all(|edge| edge.goes_back() || top(edge.from) <= top(edge.to)));
    }
}

#[test]
fn basic_blocks_join_straight_code() {
    let run = example("normal-distribution", Criterion::Ecc);
    assert_eq!(run.report().graph.blocks(), [&[0, 1, 2][..], &[3, 4], &[5, 6], &[7], &[8]]);
}

#[test]
fn the_source_stays_text_in_svg_and_dot() {
    let run = start(&document(r#"String f() { return "<b>&\"\\"; }"#, "f", &["f()"]));
    assert!(run.export(ExportFormat::Svg).unwrap()[0].text.contains(r#">return "&lt;b&gt;&amp;\"\\"</text>"#));
    assert!(run.export(ExportFormat::Dot).unwrap()[0].text.contains(r#"label="1: return \"<b>&amp;\\\"\\\\\"""#));
}
