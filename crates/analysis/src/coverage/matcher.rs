//! Finds every listed path in a walk as the walk is made, at a constant cost for each step (Aho and Corasick, 1975).

/// A state stands for the longest suffix of the walk so far that is a prefix of some pattern. State 0 is the empty one.
pub struct Matcher {
    states: Vec<State>,
}

#[derive(Default)]
struct State {
    children: Vec<(u32, u32)>,
    /// The state of the next shorter such suffix.
    shorter: u32,
    /// The patterns that are complete here.
    patterns: Vec<u32>,
}

impl Default for Matcher {
    fn default() -> Self {
        Matcher { states: vec![State::default()] }
    }
}

impl Matcher {
    pub fn count(&self) -> usize {
        self.states.len()
    }

    #[inline]
    fn child(&self, state: u32, symbol: u32) -> Option<u32> {
        self.states[state as usize].children.iter().find(|child| child.0 == symbol).map(|child| child.1)
    }

    pub fn insert(&mut self, pattern: &[u32], id: u32) {
        let mut state = 0;
        for &symbol in pattern {
            state = self.child(state, symbol).unwrap_or_else(|| {
                let new = self.states.len() as u32;
                self.states[state as usize].children.push((symbol, new));
                self.states.push(State::default());
                new
            });
        }
        self.states[state as usize].patterns.push(id);
    }

    /// The state of each beginning of a pattern that has been inserted.
    pub fn beginnings(&self, pattern: &[u32]) -> Vec<u32> {
        pattern.iter().scan(0, |state, &symbol| self.child(*state, symbol).inspect(|&next| *state = next)).collect()
    }

    /// Must follow the last [`insert`](Self::insert).
    pub fn link(&mut self) {
        let mut queue = std::collections::VecDeque::from([0]);
        while let Some(state) = queue.pop_front() {
            for index in 0..self.states[state].children.len() {
                let (symbol, child) = self.states[state].children[index];
                if state != 0 {
                    self.states[child as usize].shorter = self.next(self.states[state].shorter, symbol);
                }
                queue.push_back(child as usize);
            }
        }
    }

    #[inline]
    pub fn next(&self, mut state: u32, symbol: u32) -> u32 {
        loop {
            match self.child(state, symbol) {
                Some(child) => return child,
                None if state == 0 => return 0,
                None => state = self.states[state as usize].shorter,
            }
        }
    }

    /// The patterns that are complete in exactly this state, and the next shorter state.
    pub fn matches(&self, state: u32) -> (&[u32], u32) {
        let state = &self.states[state as usize];
        (&state.patterns, state.shorter)
    }
}
