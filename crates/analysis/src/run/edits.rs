//! Changes to a document's tests and expected results. A result belongs to a call whatever its spacing, so several
//! tests may share one. `tests` are those of the latest report, and `test` is one of them.

use super::{Test, TestOrigin};
use crate::testcase::key;
use partwise_document::Document;

impl Test {
    /// Where its expected result is in the document.
    fn entry(&self, document: &Document) -> Option<usize> {
        let filed_as = self.expected.as_ref().and_then(|expected| expected.call.as_ref());
        [&self.call].into_iter().chain(filed_as).find_map(|call| entry(document, call))
    }

    /// What the user has written for it.
    pub fn expected_in<'d>(&self, document: &'d Document) -> Option<&'d str> {
        Some(&document.expected[self.entry(document)?].1)
    }

    /// Sets what it should give. An empty text takes that away.
    pub fn expect(&self, document: &mut Document, text: &str) {
        match (self.entry(document), text.trim()) {
            (Some(entry), "") => _ = document.expected.remove(entry),
            (Some(entry), text) => document.expected[entry].1 = text.into(),
            (None, "") => {}
            (None, text) => document.expected.push((self.call.clone(), text.into())),
        }
    }

    /// Removes a typed test.
    pub fn remove(&self, document: &mut Document, tests: &[Test]) {
        if let Some(index) = self.index(document) {
            document.calls.remove(index);
            self.release(document, tests);
        }
    }

    /// Gives a typed test another call. Its expected result goes with it, unless that call is a test already.
    pub fn retype(&self, document: &mut Document, tests: &[Test], call: &str) {
        let Some(index) = self.index(document) else { return };
        document.calls[index] = call.into();
        let is_known = entry(document, call).is_some() || self.others(tests).any(|other| other == key(call));
        if let Some(text) = self.expected_in(document).filter(|_| !is_known).map(str::to_owned) {
            self.release(document, tests);
            document.expected.push((call.into(), text));
        }
    }

    fn index(&self, document: &Document) -> Option<usize> {
        let TestOrigin::Typed(index) = self.origin else { return None };
        Some(index as usize).filter(|&index| document.calls.get(index) == Some(&self.call))
    }

    fn others(&self, tests: &[Test]) -> impl Iterator<Item = String> {
        let others = tests.iter().filter(|other| other.origin != self.origin);
        others.map(|other| key(&other.call))
    }

    /// Drops the expected result if it was written for this very test, and no other has it.
    fn release(&self, document: &mut Document, tests: &[Test]) {
        let own = key(&self.call);
        if self.others(tests).all(|other| other != own) {
            document.expected.retain(|entry| entry.0 != self.call);
        }
    }
}

/// The last of several counts, as it does in a run.
fn entry(document: &Document, call: &str) -> Option<usize> {
    let wanted = key(call);
    document.expected.iter().rposition(|entry| key(&entry.0) == wanted)
}
