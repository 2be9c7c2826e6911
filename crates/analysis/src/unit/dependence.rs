//! A test may build on what earlier ones of its class have left. If one of those could not run, its failure proves nothing.

use super::classes::TestClasses;
use partwise_java::junit::{Status, TestResult, Verdict};
use partwise_message::{Diagnostic, msg};
use partwise_solver::statics::reads_static_state;
use std::collections::BTreeSet;

/// Makes each such failure "not supported". The reason keeps JUnit's message.
pub fn withdraw_failures(classes: &TestClasses, results: &mut [TestResult]) {
    let program = &classes.program;
    for tests in results.chunk_by_mut(|a, b| a.containers.first() == b.containers.first()) {
        let Some(first) = tests.iter().position(|test| test.verdict.status == Status::Unsupported) else { continue };
        let owners = tests.iter().flat_map(|test| &program.class(test.class).ancestors);
        let owners = BTreeSet::from_iter(owners.filter(|&&id| classes.suite.is_test_code(id)));
        let mut set_up = owners.into_iter().flat_map(|&id| &program.class(id).methods);
        let all_depend = classes.suite.shares_instance()
            || set_up.any(|&id| tests.iter().all(|test| test.method != id) && reads_static_state(program, id));
        let earlier = program.method(tests[first].method).name.clone();
        for test in tests[first..].iter_mut().filter(|test| test.verdict.status == Status::Failed) {
            if all_depend || reads_static_state(program, test.method) {
                let reason = msg!("java.unsupported-earlier", name = &earlier, failure = test.verdict.text());
                let span = test.verdict.place.unwrap_or(test.span);
                test.verdict = Verdict::unsupported(Diagnostic::error(reason).at(span));
            }
        }
    }
}
