//! Objects as the statements that build them.

use super::printing::Printer;
use crate::ir::{Instr, Native};
use crate::{Datum, Member, MethodKind, Origin, Program, Step, Type, syntax};
use std::cell::RefCell;

/// So many like calls in a row become a loop.
const SHORTEST_LOOP: usize = 4;

/// Writes the inputs of one test, which must be given to it in their order. An object that is changed or shared gets a
/// variable.
pub struct Script<'p> {
    program: &'p Program,
    variables: RefCell<Variables>,
}

#[derive(Default)]
pub(super) struct Variables {
    statements: Vec<String>,
    taken: Vec<String>,
    /// The variable of each object that has been written, if it has one.
    objects: Vec<Option<String>>,
    /// The numbers of the objects that stand in more than one place.
    shared: Vec<u32>,
    /// Whether an initialiser block may take the place of a variable.
    prefers_blocks: bool,
}

impl Variables {
    pub fn name_of(&self, object: u32) -> Option<String> {
        self.objects.get(object as usize)?.clone()
    }

    /// `wanted`, or if that is taken, `wanted2` and so on.
    fn unused(&self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}{number}"));
        let is_free = |name: &String| !self.taken.contains(name) && !syntax::is_keyword(name);
        std::iter::once(wanted.to_owned()).chain(numbered).find(is_free).unwrap_or_default()
    }

    fn declare(&mut self, ty: &str, wanted: &str, value: &str) -> String {
        let name = self.unused(wanted);
        self.statements.push(format!("{ty} {name} = {value};"));
        self.taken.push(name.clone());
        name
    }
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
        let printer = Printer { program: self.program, is_exact, variables: &self.variables };
        let name = Some(name).filter(|name| !name.is_empty() && !syntax::is_keyword(name));
        match datum {
            Datum::Call(..) => printer.object(datum, &[], ty, name),
            Datum::Changed(made, steps) => printer.object(made, steps, ty, name),
            _ if is_exact => printer.argument(datum, ty),
            _ => printer.expression(datum, ty),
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

impl Printer<'_> {
    /// What `made` gives, after `steps`.
    pub fn object(self, made: &Datum, steps: &[Step], ty: &Type, name: Option<&str>) -> Option<String> {
        let (program, Datum::Call(maker, arguments)) = (self.program, made) else { return None };
        let call = self.call(*maker, ty, arguments)?;
        let Some(class) = made.made_class(program) else { return steps.is_empty().then_some(call) };
        let is_whole = ty.class() == Some(class) && program.input_type(ty) == *ty;
        let own = if is_whole { ty.clone() } else { Type::raw(class) };
        let variable = {
            let variables = &mut *self.variables.borrow_mut();
            let is_shared = variables.shared.contains(&(variables.objects.len() as u32));
            let fits_block = steps.is_empty() || variables.prefers_blocks && self.allows_block(made);
            let name = name.map_or_else(|| program.variable_name(&own), Into::into);
            let variable =
                (is_shared || !fits_block).then(|| variables.declare(&program.type_name(&own), &name, &call));
            variables.objects.push(variable.clone());
            variable
        };
        let receiver = variable.as_ref().map(|name| format!("{name}.")).unwrap_or_default();
        let mut lines = Vec::new();
        for step in steps {
            let earlier = self.variables.borrow().statements.len();
            let line = self.step(step, &own, &receiver)?;
            let variables = &mut *self.variables.borrow_mut();
            // What an argument needed must come after the steps before it.
            if variable.is_some() && variables.statements.len() > earlier {
                let before = with_loops(&std::mem::take(&mut lines), &variables.unused("i"));
                variables.statements.splice(earlier..earlier, before);
            }
            lines.push(line);
        }
        let variables = &mut *self.variables.borrow_mut();
        let lines = with_loops(&lines, &variables.unused("i"));
        Some(match variable {
            Some(variable) => {
                variables.statements.extend(lines);
                variable
            }
            None if lines.is_empty() => call,
            None => format!("{call} {{{{ {} }}}}", lines.join(" ")),
        })
    }

    /// An initialiser block makes an anonymous subclass, so the class must allow one, and no code may tell.
    fn allows_block(self, made: &Datum) -> bool {
        let Datum::Call(maker, _) = made else { return false };
        let (maker, mut methods) = (self.program.method(*maker), self.program.methods().map(|(_, method)| method));
        let class = self.program.class(maker.class);
        let asks_class = |instr: &Instr| matches!(instr, Instr::Native { native: Native::GetClass, .. });
        maker.kind == MethodKind::Constructor
            && !class.is_final
            && !class.is_sealed
            && !methods.any(|method| method.origin == Origin::Source && method.body.code.iter().any(asks_class))
    }

    fn filling(self, step: &Step, owner: &Type, container: &str) -> Option<String> {
        let typed = step.arguments.iter().zip(self.program.member_types(step.member, owner));
        let values: Vec<_> = typed.map(|(datum, ty)| self.argument(datum, &ty)).collect::<Option<_>>()?;
        Some(match (self.program.container_type(step.member, owner), &values[..]) {
            (Type::Array(_), [index, value]) => format!("{container}[{index}] = {value};"),
            (_, [key, value]) => format!("{container}.put({key}, {value});"),
            _ => format!("{container}.add({});", values.first()?),
        })
    }

    fn step(self, step: &Step, owner: &Type, receiver: &str) -> Option<String> {
        let program = self.program;
        let line = match step.member {
            Member::Field(class, at) => {
                let value = self.expression(step.arguments.first()?, &program.member_types(step.member, owner)[0])?;
                format!("{receiver}{} = {value};", program.class(class).fields[at].name)
            }
            Member::Method(id) => {
                format!("{receiver}{}({});", program.method(id).name, self.arguments(id, owner, &step.arguments)?)
            }
            Member::InField(class, at) => {
                self.filling(step, owner, &format!("{receiver}{}", program.class(class).fields[at].name))?
            }
            Member::InResult(id) => self.filling(step, owner, &format!("{receiver}{}()", program.method(id).name))?,
        };
        let any = program.jdk_name("Exception");
        Some(if step.may_throw { format!("try {{ {line} }} catch ({any} refused) {{ }}") } else { line })
    }
}

/// Makes a loop of each run of lines that are alike, or alike but for one argument that counts 1, 2, 3….
fn with_loops(mut lines: &[String], counter: &str) -> Vec<String> {
    let mut written = Vec::new();
    while let Some(first) = lines.first() {
        let counting = |value: &dyn std::fmt::Display| match first.strip_suffix("(1);") {
            Some(call) => format!("{call}({value});"),
            None => String::new(),
        };
        let alike = lines.iter().take_while(|line| *line == first).count();
        let counted = (1..).zip(lines).take_while(|(number, line)| **line == counting(number)).count();
        let (count, body) = if counted > alike { (counted, counting(&counter)) } else { (alike, first.clone()) };
        let is_loop = count >= SHORTEST_LOOP;
        written.push(match is_loop {
            true => format!("for (int {counter} = 1; {counter} <= {count}; {counter}++) {body}"),
            false => first.clone(),
        });
        lines = &lines[if is_loop { count } else { 1 }..];
    }
    written
}
