//! A model's inputs and conditions, compiled.

use partwise_combinatorics::Cell;
use partwise_document::plain::Scale;
use partwise_java::{ClassId, Datum, Expression, Machine, MethodId, Outcome, Parameter, Program, Type};
use partwise_solver::groups::Groups;
use partwise_solver::statics::has_static_state;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// Which inputs a block holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Membership {
    /// Nothing is known.
    Label,
    When(MethodId),
    /// Those for which no condition of the characteristic holds.
    Otherwise,
}

/// A value that the user prefers for an input.
#[derive(Clone, Debug)]
pub struct Given {
    pub input: usize,
    pub expression: MethodId,
    pub value: Datum,
}

/// The inputs of a call that stands in the document.
#[derive(Clone, Debug)]
pub struct Known {
    pub input: Vec<Datum>,
    /// The call's text, if it has an expected result and may be a row's.
    pub expected_call: Option<String>,
}

/// The input domain of a model: the inputs, the assumption, and which inputs each block holds.
#[derive(Clone)]
pub struct Domain {
    pub program: Rc<Program>,
    /// With types that values can be made of.
    pub inputs: Vec<Parameter>,
    pub assume: Option<MethodId>,
    pub characteristics: Vec<Vec<Membership>>,
    /// By characteristic, the grain of its boundaries along a decimal.
    pub steps: BTreeMap<usize, Scale>,
    pub given: BTreeMap<Cell, Vec<Given>>,
    /// Values that show some combination to have an input.
    pub witnesses: Vec<Vec<Given>>,
    pub known: Vec<Known>,
}

/// How a condition came out for one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConditionResult {
    Yes,
    No,
    Threw(ClassId),
    /// It did not finish, or reached code that cannot run.
    Unknown,
}

impl ConditionResult {
    pub fn of(outcome: Outcome) -> ConditionResult {
        match outcome {
            Outcome::Value(value) if value == Datum::boolean(true) => ConditionResult::Yes,
            Outcome::Value(_) => ConditionResult::No,
            Outcome::Thrown { class, .. } => ConditionResult::Threw(class),
            Outcome::DidNotFinish(_) | Outcome::Unsupported(_) => ConditionResult::Unknown,
        }
    }

    pub fn truth(self) -> Option<bool> {
        (self != ConditionResult::Unknown).then_some(self == ConditionResult::Yes)
    }
}

impl Domain {
    pub fn types(&self) -> Vec<Type> {
        self.inputs.iter().map(|input| input.ty.clone()).collect()
    }

    /// Whether the first input is the object that the function is called on.
    pub fn has_receiver(&self) -> bool {
        self.inputs.first().is_some_and(Parameter::is_receiver)
    }

    /// The inputs that a characteristic's conditions name.
    pub fn read_by(&self, column: usize) -> BTreeSet<u32> {
        self.conditions(column).flat_map(|condition| self.program.method(condition).reads.concat()).collect()
    }

    /// For each input, the first of these values that is for it.
    pub(super) fn pins<'g>(&self, values: &'g [Given]) -> Vec<Option<&'g Given>> {
        (0..self.inputs.len()).map(|input| values.iter().find(|given| given.input == input)).collect()
    }

    /// These characteristics in groups that share no input, each with the inputs that belong to it.
    pub(super) fn independent(&self, columns: &[usize]) -> Vec<(Vec<usize>, BTreeSet<u32>)> {
        let tied = self.assume.iter().flat_map(|&assume| &self.program.method(assume).reads);
        let tied = tied.map(|inputs| (None, BTreeSet::from_iter(inputs.iter().copied())));
        let mut items: Vec<_> =
            columns.iter().map(|&column| (Some(column), self.read_by(column))).chain(tied).collect();
        // Building one object may change what is read of another.
        if has_static_state(&self.program) {
            items.iter_mut().for_each(|item| item.1.extend(0..self.inputs.len() as u32));
        }
        let groups = Groups::by_shared_keys(items.iter().map(|item| item.1.clone())).distribute(&items).into_iter();
        let groups = groups.map(|group| {
            (
                Vec::from_iter(group.iter().filter_map(|item| item.0)),
                group.iter().flat_map(|item| item.1.clone()).collect(),
            )
        });
        groups.filter(|group| !group.0.is_empty()).collect()
    }

    pub fn conditions(&self, column: usize) -> impl Iterator<Item = MethodId> {
        self.characteristics[column]
            .iter()
            .filter_map(|block| if let Membership::When(condition) = block { Some(*condition) } else { None })
    }

    /// A condition or the assumption as it was typed, to build others from.
    pub fn expression(&self, condition: MethodId) -> Expression {
        Expression::parse(&self.program.method(condition).text).expect("it has been compiled")
    }

    /// The same for a block, if it has a condition of its own.
    pub fn condition_of(&self, (column, block): Cell) -> Option<Expression> {
        match self.characteristics[column][usize::from(block)] {
            Membership::When(condition) => Some(self.expression(condition)),
            Membership::Label | Membership::Otherwise => None,
        }
    }

    pub fn cells(&self, column: usize) -> impl Iterator<Item = Cell> + use<> {
        (0..self.characteristics[column].len() as u16).map(move |block| (column, block))
    }

    pub fn is_label(&self, (column, block): Cell) -> bool {
        self.characteristics
            .get(column)
            .and_then(|blocks| blocks.get(usize::from(block)))
            .is_none_or(|&block| block == Membership::Label)
    }

    /// The blocks of a characteristic that are more than labels.
    pub fn meaningful(&self, column: usize) -> impl Iterator<Item = Cell> {
        self.cells(column).filter(|&cell| !self.is_label(cell))
    }

    /// The cells of a row that say something about its input. Free ones and `n/a` do not.
    pub fn cells_with_values(&self, row: &[u16]) -> Vec<Cell> {
        row.iter().copied().enumerate().filter(|cell| !self.is_label(*cell) || self.given.contains_key(cell)).collect()
    }

    /// Whether an input satisfies the assumption.
    pub fn is_inside(&self, machine: &mut Machine, input: &[Datum]) -> bool {
        self.assume.is_none_or(|assume| machine.holds(assume, input))
    }

    /// The blocks of a characteristic that an input is in. Labels are not among them.
    pub fn blocks_of(&self, machine: &mut Machine, column: usize, input: &[Datum]) -> Vec<u16> {
        self.blocks_where(column, |condition| machine.holds(condition, input))
    }

    /// The same for an input of which `is_true` tells whether it meets a condition.
    pub fn blocks_where(&self, column: usize, mut is_true: impl FnMut(MethodId) -> bool) -> Vec<u16> {
        let blocks = (0..).zip(&self.characteristics[column]);
        let mut holds = |block: &Membership| matches!(block, Membership::When(condition) if is_true(*condition));
        let found: Vec<_> = blocks.clone().filter(|(_, block)| holds(block)).map(|(index, _)| index).collect();
        if found.is_empty() {
            return blocks.filter(|(_, block)| **block == Membership::Otherwise).map(|(index, _)| index).collect();
        }
        found
    }
}
