//! A test's inputs as Java: expressions, after the statements that they need.

use super::printing::ValueWriter;
use super::variables::Variables;
use crate::{Datum, Program, Type, syntax};
use std::cell::RefCell;

/// Writes the inputs of one test, which must be given to it in their order. An object that is changed or shared gets a
/// variable.
pub struct Script<'p> {
    program: &'p Program,
    variables: RefCell<Variables>,
}

impl<'p> Script<'p> {
    pub fn new(program: &'p Program, inputs: &[Datum]) -> Self {
        let (mut shared, mut pending) = (Vec::new(), Vec::from_iter(inputs));
        while let Some(datum) = pending.pop() {
            shared.extend(if let Datum::Same(number) = datum { Some(*number) } else { None });
            pending.extend(datum.parts());
        }
        Script { program, variables: Variables { shared, ..Variables::default() }.into() }
    }

    /// The expression for the next input, which holds after the [`statements`](Self::statements). `name` is for its
    /// variable, should it need one, and may be empty. With `is_exact`, it is as [`Datum::to_exact_java`] writes it.
    pub fn value(&mut self, datum: &Datum, ty: &Type, name: &str, is_exact: bool) -> Option<String> {
        let writer = ValueWriter { program: self.program, is_exact, variables: &self.variables };
        let name = Some(name).filter(|name| !name.is_empty() && !syntax::is_keyword(name));
        match datum {
            Datum::Call(..) => writer.object(datum, &[], ty, name),
            Datum::Changed(made, steps) => writer.object(made, steps, ty, name),
            _ if is_exact => writer.argument(datum, ty),
            _ => writer.expression(datum, ty),
        }
    }

    /// The next input as a text of its own: an expression if Java has one, and otherwise statements before it.
    pub fn alone(&mut self, datum: &Datum, ty: &Type, name: &str, is_exact: bool) -> Option<String> {
        let variables = self.variables.get_mut();
        variables.prefers_blocks = variables.shared.is_empty();
        let value = self.value(datum, ty, name, is_exact)?;
        Some(self.statements() + &value)
    }

    /// An exact expression in any case, whose own variables have none of the names that are `taken`.
    pub fn argument(program: &Program, datum: &Datum, ty: &Type, taken: &[String]) -> Option<String> {
        let mut script = Script::new(program, std::slice::from_ref(datum));
        let variables = script.variables.get_mut();
        (variables.taken, variables.prefers_blocks) = (taken.into(), variables.shared.is_empty());
        let (value, statements) = (script.value(datum, ty, "", true)?, script.statements());
        Some(if statements.is_empty() {
            value
        } else {
            format!("(switch (0) {{ default -> {{ {statements}yield {value}; }} }})")
        })
    }

    /// The variable that holds `value`: a new one, unless it is one already. `name` may be empty.
    pub fn variable(&mut self, value: &str, ty: &Type, name: &str) -> String {
        let variables = self.variables.get_mut();
        if variables.taken.iter().any(|taken| taken == value) {
            return value.into();
        }
        let name = if name.is_empty() || syntax::is_keyword(name) { &self.program.variable_name(ty) } else { name };
        variables.declare(&self.program.type_name(ty), name, value)
    }

    /// Those since the last call of this, each with a space after it.
    pub fn statements(&mut self) -> String {
        self.variables.get_mut().statements.drain(..).map(|statement| statement + " ").collect()
    }
}

impl Program {
    /// What people call a variable of a class: the last word of its name, as `queue` for `BoundedQueue`.
    pub fn variable_name(&self, ty: &Type) -> String {
        let name = ty.class().map_or("value", |class| self.nearest_name(class));
        let word = name.rfind(char::is_uppercase).map(|start| &name[start..]).filter(|word| word.chars().count() > 1);
        let word = word.unwrap_or(name).to_lowercase();
        if syntax::is_keyword(&word) || word == name { word + "1" } else { word }
    }
}

impl Datum {
    /// A readable expression for a variable of type `ty`, as `List.of(1, 2)`. Statements stand before it where Java
    /// has no other way to say it. An object that came out of a run has none.
    pub fn to_java(&self, program: &Program, ty: &Type) -> Option<String> {
        Script::new(program, std::slice::from_ref(self)).alone(self, ty, "", false)
    }

    /// An argument that makes Java build what the machine builds, as `new ArrayList<>(List.of(1, 2))`. It needs
    /// `java.util.*`.
    pub fn to_exact_java(&self, program: &Program, ty: &Type) -> Option<String> {
        Script::new(program, std::slice::from_ref(self)).alone(self, ty, "", true)
    }
}
