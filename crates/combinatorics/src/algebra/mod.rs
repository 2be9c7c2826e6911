//! Covering arrays from algebra. They know no rules and give every column the same symbols; the generator takes them
//! as starting points.

mod classic;
mod field;
mod hash_family;
mod starters;
mod symmetry;

pub(crate) use classic::{Construction, doubled, kleitman_spencer_rows};
pub(crate) use field::{Field, next_prime_power, prime_power};
pub(crate) use hash_family::HashFamily;
pub(crate) use symmetry::SymmetricSearch;
