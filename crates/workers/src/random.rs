//! What the page asks about random testing. A long run gives partial results as it goes; the last has `is_done` set.

use crate::Listener;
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
    pub task: Task,
}

/// Each is answered with `Result`s of the type named and a [`Diagnostic`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    /// So many inputs in each way: [`InputsReport`].
    Inputs(u32),
    /// An input in this block: [`Solution`].
    Solve(Cell),
    /// What there is to choose from: [`Offer`].
    Offer,
    /// So many feedback-directed sequences: [`SequencesReport`].
    Sequences(u32),
    /// The same sequences as JUnit: [`Export`].
    Export(u32, Style),
    /// [`compare::Comparison`]
    Compare,
}

pub fn serve(Request { document, selection, task }: Request, listener: &mut impl Listener) {
    fn tell<T: Serialize, L: Listener>(
        listener: &mut L,
        work: impl FnOnce(&mut dyn FnMut(&T)) -> Result<T, Diagnostic>,
    ) {
        let last = work(&mut |partial| listener.hear(Ok::<_, Diagnostic>(partial)));
        listener.hear(last);
    }
    let (document, selection) = (&document, &selection);
    match task {
        Task::Inputs(count) => tell(listener, |progress| inputs(document, selection, count, progress)),
        Task::Solve(block) => listener.hear(solve(document, selection.model, block)),
        Task::Offer => listener.hear(Ok::<_, Diagnostic>(Offer::of(document, selection.model))),
        Task::Sequences(count) => tell(listener, |progress| {
            test_classes(document, SequenceStrategy::Feedback, count, selection.seed, progress, |outcome| {
                outcome.report
            })
        }),
        Task::Export(count, style) => {
            let export = |mut outcome: FinishedSession| outcome.junit(EXPORTED_TESTS, style);
            listener.hear(test_classes(
                document,
                SequenceStrategy::Feedback,
                count,
                selection.seed,
                &mut |_| {},
                export,
            ));
        }
        Task::Compare => tell(listener, |progress| compare::compare(document, selection, progress)),
    }
}
