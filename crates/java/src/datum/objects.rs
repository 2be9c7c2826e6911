//! An object as the calls and assignments that build it.

use super::printing::ValueWriter;
use crate::ir::{Instr, Native};
use crate::{Datum, Member, MethodKind, Origin, Step, Type};

/// This many similar calls in a row become a loop.
const SHORTEST_LOOP: usize = 4;

impl ValueWriter<'_> {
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
