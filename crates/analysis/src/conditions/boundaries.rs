//! The table of boundary values.

use super::{Budget, Conditions, assignments, java, named};
use partwise_java::{Datum, Type};
use serde::{Deserialize, Serialize};

/// The boundary values of one characteristic along one number or length.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoundaryTable {
    pub column: usize,
    /// As Java, such as `age` or `s.length()`.
    pub measure: String,
    /// The other inputs that the characteristic names, as they were held; empty if there are none.
    pub others: String,
    /// In ascending order. All of them are the 3-value set as ISTQB 4.0 counts it: per boundary value.
    pub rows: Vec<BoundaryRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoundaryRow {
    pub value: String,
    /// The blocks that it is in.
    pub blocks: Vec<u16>,
    pub in_two_value: bool,
    /// Whether it is in the 3-value set as counted per boundary.
    pub in_three_per_boundary: bool,
}

impl Conditions {
    pub fn boundaries(&mut self, column: usize, mut budget: Budget) -> Vec<BoundaryTable> {
        let Some(finder) = &mut self.finder else { return Vec::new() };
        let domain = finder.domain().clone();
        let read = domain.read_by(column);
        let tables = finder.boundaries(column, &mut budget).into_iter().map(|found| {
            let others = (0..)
                .zip(named(&domain, &found.base))
                .filter(|(input, _)| read.contains(input) && *input as usize != found.measure.input);
            let rows = found.three_value.iter().zip(found.blocks).map(|(position, blocks)| {
                let value = found.measure.value(*position);
                let ty =
                    if let Datum::Primitive(primitive, _) = value { Type::Primitive(primitive) } else { Type::INT };
                let (in_two_value, in_three_per_boundary) =
                    (found.two_value.contains(position), found.three_per_boundary.contains(position));
                BoundaryRow { value: java(&domain.program, &value, &ty), blocks, in_two_value, in_three_per_boundary }
            });
            let (rows, others) = (rows.collect(), assignments(&others.map(|(_, value)| value).collect::<Vec<_>>()));
            BoundaryTable { column, measure: found.measure.text, others, rows }
        });
        tables.collect()
    }
}
