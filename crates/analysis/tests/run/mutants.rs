use crate::*;
use partwise_analysis::goals::GoalFinding;
use partwise_analysis::mutation::{MutantRunner, Operator, mutants};
use partwise_analysis::run::MutantStatus;
use partwise_java::{Datum, Machine, Outcome, Program};

/// The text that a user reads and the instructions that run are the same mutant.
#[test]
fn each_mutant_behaves_as_its_text_does() {
    let original = Program::compile(ZOO);
    let behaviour = |program: &Program, name: &str| {
        let (function, mut machine) = (program.find_function(name).unwrap(), Machine::new(program));
        machine.budget.steps = 20_000;
        let mut run = |a, b| match machine.run(function, &[Datum::int(a), Datum::int(b)]) {
            Outcome::Value(value) => value.show(program) + &machine.output(),
            Outcome::Thrown { class, .. } => program.class_name(class),
            Outcome::DidNotFinish(_) => "endless".into(),
            Outcome::Unsupported(problem) => problem.to_string(),
        };
        (0..49).map(|pair| run(pair / 7 - 3, pair % 7 - 3)).collect::<Vec<_>>()
    };
    let mut operators = Vec::new();
    for name in ZOO_METHODS {
        for mutant in mutants(&original, ZOO, original.find_function(name).unwrap()) {
            let mut text = ZOO.to_owned();
            text.replace_range(mutant.span.range(), &mutant.replacement);
            let line = text.lines().nth(mutant.span.line_column(ZOO).0 - 1).unwrap();
            assert_eq!(behaviour(&mutant.apply(&original), name), behaviour(&Program::compile(&text), name), "{line}");
            operators.push(mutant.operator.key());
        }
    }
    operators.sort_unstable();
    operators.dedup();
    assert_eq!(operators.len(), 7);
}

#[test]
fn the_maximum_has_an_equivalent_mutant_and_killable_survivors() {
    let mut run = example("maximum", Criterion::Ecc);
    let mutants = run.finish().mutants.clone().unwrap();
    let equivalent = mutants.iter().filter(|mutant| mutant.status() == MutantStatus::Equivalent);
    assert_eq!(equivalent.map(|mutant| &*mutant.diff.new).collect::<Vec<_>>(), [">="]);
    assert_eq!(mutants[0].operator, Operator::Fault);

    let mut document = examples::open("maximum").unwrap();
    for survivor in mutants.iter().filter(|mutant| mutant.status() == MutantStatus::Survived) {
        let Some(GoalFinding::Calls(calls)) = &survivor.finding else { panic!("no input for {survivor:?}") };
        document.calls.extend(calls.iter().cloned());
    }
    assert_eq!(start(&document).finish().score().percent(), Some(100));
}

#[test]
fn an_endless_mutant_times_out_and_a_slow_one_does_not() {
    let source = "int f(int n) { if (n == 0) return 0; int s = 0; for (int i = 0; i < 2000; i++) s += n; return s; }";
    let status = |call: &str, old: &str, new: &str| {
        let mut run = start(&document(source, "f", &[call]));
        run.finish()
            .mutants
            .iter()
            .flatten()
            .find(|each| each.diff.old == old && each.diff.new == new)
            .unwrap()
            .status()
    };
    assert_eq!(status("f(1)", "++", "--"), MutantStatus::TimedOut);
    assert_eq!(status("f(0)", "==", "!="), MutantStatus::Survived);
}

#[test]
fn the_mutant_runner_and_the_kill_matrix_agree() {
    let program = Program::compile(ZOO);
    for name in ["logic", "exceptions", "prints"] {
        let function = program.find_function(name).unwrap();
        let listed = mutants(&program, ZOO, function);
        let killed = MutantRunner::new(&program, &listed).kills(function, &[Datum::int(2), Datum::int(1)], |_| true);
        let mut run = start(&document(ZOO, name, &[format!("{name}(2, 1)")]));
        while run.report().mutants.is_none() {
            run.advance();
        }
        let reports = run.report().mutants.iter().flatten().enumerate();
        let dead: Vec<_> =
            reports.filter(|(_, each)| each.status() >= MutantStatus::TimedOut).map(|each| each.0).collect();
        assert!(!dead.is_empty() && killed == dead, "{name}");
    }
}
