//! What the page asks about a sheet and the hand-ins for it.

use crate::ReplySink;
use partwise_classroom::sheet::{self, HandIn, Marker, Submission};
use partwise_document::{Document, SheetQuestion};
use partwise_formats::lms::{self, Graded, Roster};
use partwise_message::Diagnostic;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// A question, its index, and whether its sheet is assessed. Answered by `Result<(), _>`.
    Check(SheetQuestion, usize, bool),
    /// Paths and bytes. Answered by `Result<Collected, _>`.
    Collect(Document, Vec<(String, Vec<u8>)>),
    /// Answered by `Result<Vec<AnswerMark>, _>`.
    Mark(Document, HandIn),
    /// With the sheet's title, and its points in hundredths. This and the next two are answered by `Result<Vec<u8>, _>`.
    Gradebook(String, u32, Vec<Graded>, Option<Roster>),
    Table(u32, Vec<Graded>),
    Feedback(Vec<Graded>),
}

pub type Collected = (Vec<Submission>, Option<Roster>);

/// Keeps the marker of the last sheet, since preparing one takes far longer than marking a hand-in.
#[derive(Default)]
pub struct Session {
    last: Option<(Document, Marker)>,
}

impl Session {
    pub fn serve(&mut self, request: Request, replies: &mut impl ReplySink) {
        let file = Ok::<Vec<u8>, Diagnostic>;
        match request {
            Request::Check(question, index, is_assessed) => replies.send(sheet::check(&question, index, is_assessed)),
            Request::Collect(document, files) => replies.send(self.collect(document, files)),
            Request::Mark(document, hand_in) => replies.send(self.marker(document).map(|marker| marker.mark(&hand_in))),
            Request::Gradebook(title, of, graded, roster) => {
                replies.send(file(lms::gradebook(&title, of, &graded, roster.as_ref()).into()))
            }
            Request::Table(of, graded) => replies.send(file(lms::marks_table(of, &graded).into())),
            Request::Feedback(graded) => replies.send(file(lms::feedback_zip(&graded))),
        }
    }

    fn collect(&mut self, document: Document, files: Vec<(String, Vec<u8>)>) -> Result<Collected, Diagnostic> {
        let upload = lms::read(files)?;
        Ok((sheet::submissions(self.marker(document)?, upload.files), upload.roster))
    }

    fn marker(&mut self, document: Document) -> Result<&Marker, Diagnostic> {
        let known = self.last.take().filter(|last| last.0 == document);
        let marker = known.map_or_else(|| Marker::new(&document), |last| Ok(last.1))?;
        Ok(&self.last.insert((document, marker)).1)
    }
}
