//! All that the page asks about code. The `lab` worker serves it.

use crate::{Listener, class, meaning, random, run};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Request {
    Class(Box<class::Request>),
    Meaning(Box<meaning::Request>),
    /// Answered once, by `Result<run::Answer, Diagnostic>`.
    Run(Box<run::Request>),
    Random(Box<random::Request>),
}

#[derive(Default)]
pub struct Session {
    class: class::Session,
    meaning: meaning::Session,
    run: run::Session,
}

impl Session {
    pub fn serve(&mut self, request: Request, listener: &mut impl Listener) {
        match request {
            Request::Class(request) => self.class.serve(*request, listener),
            Request::Meaning(request) => self.meaning.serve(*request, listener),
            Request::Run(request) => listener.hear(self.run.serve(*request)),
            Request::Random(request) => random::serve(*request, listener),
        }
    }
}
