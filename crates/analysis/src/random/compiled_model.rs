//! The inputs of a model, and the function that takes them.

use crate::conditions::{Conditions, ConditionsTask, Domain};
use partwise_document::Document;
use partwise_java::{MethodId, MethodKind};
use partwise_message::{Diagnostic, Field, Severity, msg};

/// A model whose conditions all compile.
pub struct CompiledModel {
    pub conditions: Conditions,
    pub domain: Domain,
}

impl CompiledModel {
    /// A broken condition is an error here, since its block would seem never to be hit.
    pub fn new(document: &Document, model: usize) -> Result<CompiledModel, Diagnostic> {
        let conditions = Conditions::new(&ConditionsTask::new(document, model));
        let is_fatal = |problem: &&Diagnostic| problem.is_error() || conditions.domain().is_none();
        match (conditions.problems.iter().find(is_fatal), conditions.domain().cloned()) {
            (Some(problem), _) => Err(Diagnostic { severity: Severity::Error, ..problem.clone() }),
            (None, Some(domain)) => Ok(CompiledModel { conditions, domain }),
            (None, None) => Err(no_function()),
        }
    }

    /// The function, if the inputs are all that a call of it needs.
    pub fn function(&self) -> Result<MethodId, Diagnostic> {
        let (program, function) = (&self.domain.program, self.conditions.function.ok_or_else(no_function)?);
        program.problems_from(function).into_iter().next().map_or(Ok(()), Err)?;
        let method = program.method(function);
        if method.kind == MethodKind::Instance
            && !self.domain.has_receiver()
            && program.default_constructor(method.class).is_none()
        {
            let error = msg!("random.needs-object", method = &method.name, class = program.class_name(method.class));
            return Err(Diagnostic::error(error).hint(msg!("random.needs-object.hint")).in_field(Field::Function));
        }
        Ok(function)
    }
}

fn no_function() -> Diagnostic {
    Diagnostic::error(msg!("compare.no-function")).hint(msg!("compare.no-function.hint")).in_field(Field::Function)
}
