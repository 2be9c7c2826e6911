//! The results of a program's tests, in the form in which `Launch.java` prints JUnit's.

use partwise_java::junit::TestResult;

fn plain(text: &str) -> String {
    text.replace('\n', "\\n").replace('\r', "\\r").replace('\t', "\\t")
}

/// The names, the status, the exception, the message and the line.
pub fn line(result: &TestResult, source: &str) -> String {
    let verdict = &result.verdict;
    let message = verdict.message.clone().or(verdict.problem.as_ref().map(ToString::to_string));
    let fields = [
        [&result.containers[..], std::slice::from_ref(&result.name)].concat().join(" > "),
        format!("{:?}", verdict.status),
        verdict.exception.clone().unwrap_or_default(),
        message.unwrap_or_default(),
        verdict.place.map(|span| span.file_and_line(source).1.to_string()).unwrap_or_default(),
    ];
    fields.map(|field| plain(&field)).join("\t")
}
