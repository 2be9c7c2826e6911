//! All that the page asks about code. The `analysis` worker serves it.

use crate::{ReplySink, classroom, conditions, marking, random, run};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Request {
    Classroom(Box<classroom::Request>),
    Conditions(Box<conditions::Request>),
    Marking(Box<marking::Request>),
    /// Answered once, by `Result<run::Reply, Diagnostic>`.
    Run(Box<run::Request>),
    Random(Box<random::Request>),
}

#[derive(Default)]
pub struct Session {
    classroom: classroom::Session,
    conditions: conditions::Session,
    marking: marking::Session,
    run: run::Session,
}

impl Session {
    pub fn serve(&mut self, request: Request, replies: &mut impl ReplySink) {
        match request {
            Request::Classroom(request) => self.classroom.serve(*request, replies),
            Request::Conditions(request) => self.conditions.serve(*request, replies),
            Request::Marking(request) => self.marking.serve(*request, replies),
            Request::Run(request) => replies.send(self.run.serve(*request)),
            Request::Random(request) => random::serve(*request, replies),
        }
    }
}
