//! What the page asks about random testing. A long run gives partial results as it goes; the last has `is_done` set.

use crate::ReplySink;
use partwise_analysis::junit::Style;
use partwise_analysis::random::{FinishedSession, Offer, SequenceStrategy, compare, inputs, solve, test_classes};
use partwise_combinatorics::Cell;
use partwise_document::{Document, Selection};
use partwise_message::Diagnostic;
use serde::{Deserialize, Serialize};

/// The regression tests that the page exports.
const EXPORTED_TESTS: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub document: Document,
    pub selection: Selection,
    pub action: Action,
}

/// Each is answered with `Result`s of the type named and a [`Diagnostic`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// So many inputs in each way: `InputsReport`.
    Inputs(u32),
    /// An input in this block: `Solution`.
    Solve(Cell),
    /// What there is to choose from: [`Offer`].
    Offer,
    /// So many feedback-directed sequences: `SequencesReport`.
    Sequences(u32),
    /// The same sequences as JUnit: `Export`.
    Export(u32, Style),
    /// [`compare::Comparison`]
    Compare,
}

pub fn serve(Request { document, selection, action }: Request, replies: &mut impl ReplySink) {
    fn send_with_progress<T: Serialize, L: ReplySink>(
        replies: &mut L,
        work: impl FnOnce(&mut dyn FnMut(&T)) -> Result<T, Diagnostic>,
    ) {
        let last = work(&mut |partial| replies.send(Ok::<_, Diagnostic>(partial)));
        replies.send(last);
    }
    let (document, selection) = (&document, &selection);
    match action {
        Action::Inputs(count) => send_with_progress(replies, |progress| inputs(document, selection, count, progress)),
        Action::Solve(block) => replies.send(solve(document, selection.model, block)),
        Action::Offer => replies.send(Ok::<_, Diagnostic>(Offer::of(document, selection.model))),
        Action::Sequences(count) => send_with_progress(replies, |progress| {
            test_classes(document, SequenceStrategy::Feedback, count, selection.seed, progress, |outcome| {
                outcome.report
            })
        }),
        Action::Export(count, style) => {
            let export = |mut outcome: FinishedSession| outcome.junit(EXPORTED_TESTS, style);
            replies.send(test_classes(
                document,
                SequenceStrategy::Feedback,
                count,
                selection.seed,
                &mut |_| {},
                export,
            ));
        }
        Action::Compare => send_with_progress(replies, |progress| compare::compare(document, selection, progress)),
    }
}
