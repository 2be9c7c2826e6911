//! A sequence of calls. A variable is known by the position of the call that gave it its value.

use partwise_java::Datum;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    Variable(usize),
    Literal(Rc<Datum>),
    /// The counter of the loop around the call.
    Counter,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub operation: usize,
    pub arguments: Vec<Argument>,
    /// More than one makes a loop, whose results are dropped.
    pub times: u32,
}

impl Call {
    pub fn variables(&self) -> impl Iterator<Item = usize> {
        self.arguments.iter().filter_map(|argument| match argument {
            Argument::Variable(variable) => Some(*variable),
            _ => None,
        })
    }

    pub fn literals(&self) -> impl Iterator<Item = &Rc<Datum>> {
        self.arguments.iter().filter_map(|argument| match argument {
            Argument::Literal(datum) => Some(datum),
            _ => None,
        })
    }

    pub fn renumbered(&self, new_number: impl Fn(usize) -> usize) -> Call {
        let mut call = self.clone();
        for argument in &mut call.arguments {
            if let Argument::Variable(variable) = argument {
                *variable = new_number(*variable);
            }
        }
        call
    }
}

/// Appends `more` to `calls`, and gives the number by which its variables moved.
pub fn join(calls: &mut Vec<Call>, more: &[Call]) -> usize {
    let offset = calls.len();
    calls.extend(more.iter().map(|call| call.renumbered(|variable| variable + offset)));
    offset
}

/// Whether some call is given two objects that earlier calls have connected, which can tie them into a ring.
pub fn may_form_ring(calls: &[Call]) -> bool {
    let mut group: Vec<usize> = (0..calls.len()).collect();
    for (position, call) in calls.iter().enumerate() {
        for variable in call.variables() {
            let joining = group[variable];
            if joining == position {
                return true;
            }
            group.iter_mut().filter(|member| **member == joining).for_each(|member| *member = position);
        }
    }
    false
}
