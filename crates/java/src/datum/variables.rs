//! The variables that a test declares for its inputs.

use crate::syntax;

#[derive(Default)]
pub(super) struct Variables {
    pub statements: Vec<String>,
    pub taken: Vec<String>,
    /// The variable of each object that has been written, if it has one.
    pub objects: Vec<Option<String>>,
    /// The numbers of the objects that stand in more than one place.
    pub shared: Vec<u32>,
    /// Whether an initialiser block may take the place of a variable.
    pub prefers_blocks: bool,
}

impl Variables {
    pub fn name_of(&self, object: u32) -> Option<String> {
        self.objects.get(object as usize)?.clone()
    }

    /// `wanted`, or if that is taken, `wanted2` and so on.
    pub fn unused(&self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}{number}"));
        let is_free = |name: &String| !self.taken.contains(name) && !syntax::is_keyword(name);
        std::iter::once(wanted.to_owned()).chain(numbered).find(is_free).unwrap_or_default()
    }

    pub fn declare(&mut self, ty: &str, wanted: &str, value: &str) -> String {
        let name = self.unused(wanted);
        self.statements.push(format!("{ty} {name} = {value};"));
        self.taken.push(name.clone());
        name
    }
}
