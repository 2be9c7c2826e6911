//! What is said of one JUnit test, in either format.

use super::files::Files;
use partwise_analysis::run::{Ending, Status, Test, TestOrigin};
use partwise_message::{Field, Place, msg};

pub struct Verdict<'a> {
    pub status: &'static str,
    /// JUnit's message, or why there is no verdict. Empty for a test that passed.
    pub message: String,
    /// Where it stopped, or else where it is declared.
    pub line: Option<(&'a str, usize)>,
    pub lacks_assertion: bool,
}

impl<'a> Verdict<'a> {
    pub fn of(test: &Test, files: &'a Files) -> Verdict<'a> {
        let junit = if let TestOrigin::Junit(junit) = &test.origin { Some(junit) } else { None };
        let place = junit.map(|it| it.failed_at.unwrap_or(Place { field: Field::Junit, span: Some(it.span) }));
        Verdict {
            status: if test.status == Status::NotRun { "unsupported" } else { test.status.key() },
            message: match &test.ending {
                Ending::Ended { text, .. } => text.clone(),
                Ending::DidNotFinish(why) => format!("{}: {why}", msg!("run.did-not-finish")),
                Ending::NotRun => test.problem.as_ref().map(ToString::to_string).unwrap_or_default(),
            },
            line: place.and_then(|place| files.line(place)),
            lacks_assertion: junit.is_some_and(|junit| junit.lacks_assertion),
        }
    }
}
