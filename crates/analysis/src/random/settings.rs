//! Reads the document's settings for random testing.

use super::values::Ranges;
use partwise_document::Random;
use partwise_java::{MethodId, Program};
use partwise_message::{Diagnostic, Field};

pub(super) fn ranges(settings: &Random) -> Ranges<'_> {
    Ranges { values: &settings.ranges, lengths: &settings.lengths }
}

/// The method that a setting names. If there is no such class, as after renaming it, the method is looked for in all.
pub(super) fn find_method(program: &Program, name: &str) -> Result<MethodId, Diagnostic> {
    let owner = name.split('(').next().and_then(|path| path.rsplit_once('.')).map(|(owner, _)| owner);
    let bare = owner.filter(|owner| program.find_class(owner).is_none()).map(|owner| &name[owner.len() + 1..]);
    program.find_function(name).or_else(|mut error| {
        error.place.span = None;
        bare.and_then(|bare| program.find_function(bare).ok()).ok_or(error.in_field(Field::Random))
    })
}
