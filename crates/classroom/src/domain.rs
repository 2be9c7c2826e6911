//! Questions about a model's inputs, asked and answered in Java text, as students write and read values.

use partwise_analysis::conditions::partition::Counterexample;
use partwise_analysis::conditions::{
    Conditions, ConditionsTask, Domain, Finding, Formula, RowValues, THOROUGH, assignments, typed,
};
use partwise_analysis::run::{Options, Run, Setup};
use partwise_combinatorics::{Cell, Table};
use partwise_document::{Document, Model, Selection};
use partwise_formats::table::{Input, Signature, ValueKind, split_java};
use partwise_java::{ClassId, Datum, Machine, Origin, Parameter, Primitive, Program, Shape, Token, tokens};
use partwise_message::{Diagnostic, msg};
use partwise_suites::{BoundaryTest, Plan, first_error};

/// For each characteristic, the blocks that an input is in; `None` where labels leave that open.
pub type BlocksOfInput = Vec<Option<Vec<u16>>>;
/// An input, and the blocks of one characteristic that it is in.
pub type Witness = (Vec<String>, Vec<u16>);

pub struct InputDomain {
    conditions: Conditions,
    /// Whether rows get boundary values rather than the simplest ones.
    pub at_boundary: bool,
    /// What the rows that are run are there for, if they are those of the boundary suite.
    pub boundaries: Vec<partwise_suites::BoundaryTest>,
    model: usize,
    pub signature: Signature,
}

fn input(program: &Program, parameter: &Parameter) -> Input {
    let kind = match program.shape(&parameter.ty) {
        Shape::Primitive(primitive) | Shape::Boxed(primitive) => match primitive {
            Primitive::Boolean => ValueKind::Truth,
            Primitive::Char => ValueKind::Letter,
            Primitive::Float | Primitive::Double => ValueKind::Decimal,
            _ => ValueKind::Whole,
        },
        Shape::String => ValueKind::Text,
        Shape::Enum(class) => ValueKind::Constant(program.class(class).constants.clone()),
        Shape::Array(_) | Shape::List(_) | Shape::Set(_) | Shape::Map(..) => ValueKind::Items,
        Shape::Object(class) if program.class(class).origin == Origin::Source => ValueKind::Object,
        Shape::Object(_) | Shape::Other => ValueKind::Other,
    };
    Input { name: parameter.name.clone(), kind }
}

impl InputDomain {
    pub fn of(document: &Document, model: usize) -> Result<Self, Diagnostic> {
        let conditions = Conditions::new(&ConditionsTask::new(document, model));
        if let Some(problem) = conditions.problems.iter().find(|problem| problem.is_error()) {
            return Err(problem.clone());
        }
        let function =
            conditions.domain().zip(conditions.function).map(|(domain, id)| domain.program.method(id).name.clone());
        let inputs =
            conditions.domain().map(|domain| domain.inputs.iter().map(|each| input(&domain.program, each)).collect());
        let class = conditions
            .domain()
            .zip(conditions.function)
            .map(|(domain, id)| domain.program.class(domain.program.method(id).class).name.clone());
        let signature = Signature {
            class: class.unwrap_or_default(),
            function: function.unwrap_or_default(),
            inputs: inputs.unwrap_or_default(),
        };
        Ok(Self { conditions, at_boundary: false, boundaries: Vec::new(), model, signature })
    }

    /// The model without the combinations that no input satisfies, as `generate` has it.
    pub fn plan(&mut self, model: Model, selection: &Selection) -> Result<Plan, Diagnostic> {
        let inference = self.conditions.inferred(Some(selection));
        self.conditions.plan(model, &inference, Some(selection)).map_err(first_error)
    }

    /// Starts a run of these rows and of the document's calls. `previous` lends what the solver has found.
    pub fn run(&mut self, document: &Document, rows: Option<&Table>, previous: Option<Run>) -> Result<Run, Diagnostic> {
        let setup = Setup::with_values(document, &mut self.conditions, rows, &self.boundaries, self.at_boundary)?;
        Run::start(setup, document, self.model, &Options::default(), previous)
    }

    pub fn input_names(&self) -> impl Iterator<Item = String> {
        self.signature.inputs.iter().map(|input| input.name.clone())
    }

    fn program(&self) -> Option<&Program> {
        self.conditions.domain().map(|domain| &*domain.program)
    }

    /// Each as `int a`.
    pub fn parameters(&self) -> Vec<String> {
        let Some(domain) = self.conditions.domain() else { return Vec::new() };
        domain.inputs.iter().map(|input| format!("{} {}", domain.program.type_name(&input.ty), input.name)).collect()
    }

    /// Empty without a function.
    pub fn result_type(&self) -> String {
        let result = self.program().zip(self.conditions.function);
        result.map(|(program, function)| program.type_name(&program.method(function).result)).unwrap_or_default()
    }

    /// The function's heading, or else the list of inputs.
    pub fn declaration(&self) -> String {
        let parameters = self.parameters()[usize::from(self.signature.has_receiver())..].join(", ");
        if self.signature.function.is_empty() {
            parameters
        } else {
            format!("{} {}({parameters})", self.result_type(), self.signature.function)
        }
    }

    /// As `a = 1, b = 2`.
    pub fn shown(&self, values: &[String]) -> String {
        assignments(&self.input_names().zip(values.iter().map(|value| value.trim().into())).collect::<Vec<_>>())
    }

    /// A typed line as Java: its arguments alone are enough, and lists may be in square brackets.
    pub fn call(&self, line: &str) -> String {
        let bracketed = line.trim_end_matches(';').strip_prefix(&self.signature.function).unwrap_or(line).trim();
        let inside = bracketed.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let arguments = split_java(inside.unwrap_or(line), ",\t");
        let is_call = |pair: &[Token]| pair[0].text == self.signature.function && pair[1].text == "(";
        let is_code = arguments.iter().any(|each| tokens(each).windows(2).any(is_call));
        let first = usize::from(self.signature.has_receiver());
        match self.conditions.domain().filter(|domain| domain.inputs.len() == first + arguments.len() && !is_code) {
            Some(domain) => {
                let java = arguments
                    .iter()
                    .zip(&domain.inputs[first..])
                    .map(|(text, input)| typed::java(&domain.program, text, &input.ty));
                format!("{}({})", self.signature.function, java.collect::<Vec<_>>().join(", "))
            }
            None => line.into(),
        }
    }

    /// The values, one for each input, and the program that they are part of.
    fn read(&self, values: &[String]) -> Result<(&Domain, Program, Vec<Datum>), Diagnostic> {
        let domain = self.conditions.domain().ok_or_else(|| Diagnostic::error(msg!("exercise.misfit")))?;
        let mut program = Program::clone(&domain.program);
        let read = domain
            .inputs
            .iter()
            .zip(values)
            .map(|(input, text)| typed::read(&mut program, input, text, self.context()));
        let unmade = |error| match values {
            [first, ..] if first == Parameter::THIS => Diagnostic::error(msg!("grade.no-object")),
            _ => error,
        };
        let read = read.enumerate().map(|(at, value)| if at == 0 { value.map_err(unmade) } else { value });
        let input = read.collect::<Result<_, _>>()?;
        Ok((domain, program, input))
    }

    fn context(&self) -> Option<ClassId> {
        self.program().zip(self.conditions.function).map(|(program, function)| program.method(function).class)
    }

    /// For each boundary test, whether the values have its number or its length.
    pub fn has_boundaries<'t>(&self, values: &[String], tests: impl Iterator<Item = &'t BoundaryTest>) -> Vec<bool> {
        let mut read = (!values.is_empty()).then(|| self.read(values).ok()).flatten();
        let mut has = |test| {
            let (_, program, input) = read.as_mut()?;
            let condition = self.conditions.boundary_condition(program, test)?;
            Some(Machine::new(program).holds(condition, input))
        };
        tests.map(|test| has(test) == Some(true)).collect()
    }

    /// `None` if the values, one for each input, are outside the model's assumption.
    pub fn classify(&self, values: &[String]) -> Result<Option<BlocksOfInput>, Diagnostic> {
        let (domain, program, input) = self.read(values)?;
        let mut machine = Machine::new(&program);
        if !domain.is_inside(&mut machine, &input) {
            return Ok(None);
        }
        let actual = (0..domain.characteristics.len()).map(|column| {
            let blocks = domain.blocks_of(&mut machine, column, &input);
            (!blocks.is_empty() || domain.cells(column).all(|cell| !domain.is_label(cell))).then_some(blocks)
        });
        Ok(Some(actual.collect()))
    }

    /// Whether one of these values can be read in two ways.
    pub fn is_ambiguous(&self, values: &[String]) -> bool {
        self.conditions.domain().is_some_and(|domain| {
            let mut code =
                domain.inputs.iter().zip(values).map(|(input, text)| typed::java(&domain.program, text, &input.ty));
            code.any(|code| typed::doubt(&code).is_some())
        })
    }

    fn java(&self, input: &[Datum]) -> Vec<String> {
        self.conditions.named(input).into_iter().map(|(_, value)| value).collect()
    }

    /// The values that the page shows for a row with these cells.
    pub fn input_for(&mut self, cells: &[Cell]) -> Option<Vec<String>> {
        let mut row = vec![
            partwise_combinatorics::FREE;
            self.conditions.domain().filter(|_| self.conditions.has_values())?.characteristics.len()
        ];
        cells.iter().for_each(|&(column, block)| row[column] = block);
        if let RowValues::Found { java, .. } = self.conditions.values(&row, self.at_boundary, THOROUGH) {
            Some(java)
        } else {
            None
        }
    }

    /// Values in one block, for just the inputs that its characteristic is about.
    pub fn sample(&mut self, cell: Cell) -> Option<String> {
        let read = self.conditions.domain().filter(|domain| !domain.is_label(cell))?.read_by(cell.0);
        let values = self.input_for(&[cell])?;
        let named = self.input_names().zip(values).zip(0..).filter(|(_, input)| read.contains(input));
        Some(assignments(&named.map(|(pair, _)| pair).collect::<Vec<_>>()))
    }

    /// An input that is in each block marked true and in none marked false.
    pub fn find(&mut self, wanted: &[(Cell, bool)]) -> Finding<Vec<String>> {
        let found = self.conditions.finder().map(|finder| finder.find(&Formula::of(wanted), &mut THOROUGH.clone()));
        found.unwrap_or(Finding::Undecided(None)).map(|input| self.java(&input))
    }

    pub fn is_empty(&mut self, cell: Cell) -> bool {
        self.conditions.finder().is_some_and(|finder| finder.is_empty(cell))
    }

    pub fn gap(&mut self, column: usize) -> Finding<Witness> {
        let found = self.conditions.finder().map(|finder| finder.gap(column, &mut THOROUGH.clone()));
        self.witness(found)
    }

    pub fn overlap(&mut self, column: usize) -> Finding<Witness> {
        let found = self.conditions.finder().map(|finder| finder.overlap(column, &mut THOROUGH.clone()));
        self.witness(found)
    }

    fn witness(&self, found: Option<Finding<Counterexample>>) -> Finding<Witness> {
        found.unwrap_or(Finding::Undecided(None)).map(|example| (self.java(&example.input), example.blocks))
    }
}
