//! Inputs from a static method that the user wrote. Its own parameters get uniform values. What it returns is the first
//! input that it fits, the others staying uniform; or it is an array, list or record with one value for each input.

use super::{Inputs, Ranges, ValueStrategy};
use partwise_java::{ClassKind, Datum, Machine, MethodId, MethodKind, Outcome, Parameter, Program, Shape, Type};
use partwise_message::{Diagnostic, Field, msg};

pub struct Generator<'p> {
    program: &'p Program,
    method: MethodId,
    machine: Machine<'p>,
    /// The method's arguments, followed by the inputs that it does not make.
    uniform: Inputs<'p>,
    input_count: usize,
    /// The one input that it makes, unless it makes all.
    position: Option<usize>,
}

/// Where a method's result goes among these inputs: `Some(None)` if it makes all of them.
fn placement(program: &Program, result: &Type, inputs: &[Parameter]) -> Option<Option<usize>> {
    let fits = |ty: &Type, input: &Parameter| {
        let wanted = program.input_type(&input.ty);
        let same_arguments = |class| program.as_ancestor(&program.input_type(ty), class).as_ref() == Some(&wanted);
        ty.boxed() == wanted.boxed() || wanted.class().is_some_and(same_arguments)
    };
    if let Some(position) = inputs.iter().position(|input| fits(result, input)) {
        return Some(Some(position));
    }
    let makes_all = match program.shape(result) {
        Shape::Array(element) | Shape::List(element) => inputs.iter().all(|input| fits(&element, input)),
        Shape::Object(class) if program.class(class).kind == ClassKind::Record => {
            let components = program.parameter_types(*program.constructors(class).first()?, result);
            components.len() == inputs.len() && components.iter().zip(inputs).all(|(ty, input)| fits(ty, input))
        }
        _ => false,
    };
    (makes_all && !inputs.is_empty()).then_some(None)
}

impl<'p> Generator<'p> {
    /// Whether the method's result could stand for these inputs.
    pub fn suits(program: &Program, method: MethodId, inputs: &[Parameter]) -> bool {
        let method = program.method(method);
        method.kind == MethodKind::Static && placement(program, &method.result, inputs).is_some()
    }

    pub fn new(
        program: &'p Program,
        method: MethodId,
        inputs: &[Parameter],
        ranges: Ranges,
        seed: u64,
    ) -> Result<Self, Diagnostic> {
        if let Some(problem) = program.problems_from(method).into_iter().next() {
            return Err(problem);
        }
        let declared = program.method(method);
        let refuse = |message| Diagnostic::error(message).in_field(Field::Source).at(declared.name_span);
        let position = placement(program, &declared.result, inputs).filter(|_| declared.kind == MethodKind::Static);
        let position = position.ok_or_else(|| {
            refuse(msg!("random.generator-misfit", name = &declared.name)).hint(msg!("random.generator-misfit.hint"))
        })?;
        let others = inputs.iter().enumerate().filter(|&(index, _)| position.is_some_and(|made| made != index));
        let drawn: Vec<Parameter> = declared.parameters.iter().chain(others.map(|(_, input)| input)).cloned().collect();
        let uniform =
            Inputs::new(program, &ranges.inputs(program, &drawn)?, ValueStrategy::Uniform, seed).map_err(|at| {
                refuse(msg!("random.no-values", name = &drawn[at].name, ty = program.type_name(&drawn[at].ty)))
            })?;
        let mut machine = Machine::new(program);
        machine.budget.steps = 200_000;
        Ok(Self { program, method, machine, uniform, input_count: inputs.len(), position })
    }

    pub fn restart(&mut self, seed: u64) {
        self.uniform.restart(seed);
    }

    /// `None` if the method threw, did not finish, or gave the wrong number of values.
    pub fn draw(&mut self) -> Option<Vec<Datum>> {
        let mut arguments = self.uniform.draw()?;
        let mut inputs = arguments.split_off(self.program.method(self.method).parameters.len());
        let Outcome::Value(made) = self.machine.run(self.method, &arguments) else { return None };
        match (self.position, made) {
            (Some(position), made) => {
                let has_literal = made.to_java(self.program, &self.program.method(self.method).result).is_some();
                inputs.insert(position, if has_literal { made } else { Datum::Call(self.method, arguments) });
                Some(inputs)
            }
            (None, Datum::Array(_, all) | Datum::List(all) | Datum::Call(_, all)) => {
                (all.len() == self.input_count).then_some(all)
            }
            (None, _) => None,
        }
    }
}
