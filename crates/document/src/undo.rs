//! Undo and redo, as two stacks of whole states.

/// Older states are forgotten, so that memory stays flat however long the page is open.
const DEPTH: usize = 200;
/// Keystrokes in one field are one step unless a pause this long separates them.
const PAUSE_MS: f64 = 1500.0;

#[derive(Default)]
pub struct Undo<State> {
    past: Vec<State>,
    future: Vec<State>,
    /// The field last typed in, and when.
    typing: Option<(String, f64)>,
}

impl<State> Undo<State> {
    /// Notes that `before` is being replaced. `field` names where the user typed, and is empty for any other edit.
    pub fn record(&mut self, before: State, field: &str, now_ms: f64) {
        let continues = self.typing.as_ref().is_some_and(|(last, at)| last == field && now_ms - at < PAUSE_MS);
        if !continues {
            self.past.push(before);
            self.past.drain(..self.past.len().saturating_sub(DEPTH));
        }
        self.future.clear();
        self.typing = (!field.is_empty()).then(|| (field.to_owned(), now_ms));
    }

    pub fn undo(&mut self, current: State) -> Option<State> {
        self.typing = None;
        self.past.pop().inspect(|_| self.future.push(current))
    }

    pub fn redo(&mut self, current: State) -> Option<State> {
        self.future.pop().inspect(|_| self.past.push(current))
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_of_keystrokes_is_one_step() {
        let mut undo = Undo::default();
        undo.record("", "title", 0.0);
        undo.record("a", "title", 100.0);
        undo.record("ab", "title", 5000.0);
        assert_eq!(undo.undo("abc"), Some("ab"));
        assert_eq!(undo.undo("ab"), Some(""));
        assert_eq!(undo.undo(""), None);
        assert_eq!(undo.redo(""), Some("ab"));
        undo.record("ab", "", 5001.0);
        assert!(!undo.can_redo());
    }
}
