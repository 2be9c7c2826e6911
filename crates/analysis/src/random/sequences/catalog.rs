//! The operations that sequences are made of, and the types of the objects that pass between them.

use super::choice::{Choice, about, invariants, is_predicate, mentions};

use super::sequence::{Argument, Call};
use crate::random::values::{Bounds, Inputs, ValueStrategy};
use crate::testcase::overloads;
use partwise_java::{ClassId, ClassKind, Datum, MethodId, MethodKind, Origin, Program, Type};
use partwise_message::{Diagnostic, Field, msg};
use partwise_solver::construction::can_be_named;

/// Generic methods can give ever larger types; results past this number of types, or nested deeper, are not kept.
const MAX_TYPES: usize = 200;
const MAX_NESTING: u32 = 3;

pub struct Operation {
    /// `None` puts its one argument in a variable.
    pub method: Option<MethodId>,
    /// The receiver, if there is one, comes first.
    pub inputs: Vec<Input>,
    pub result: Type,
    /// Where the result's type is in [`Catalog::types`], if the result is kept in a variable.
    pub kept: Option<usize>,
    pub has_receiver: bool,
    /// Another method has its name and number of parameters, so arguments must be written with their exact types.
    pub is_overloaded: bool,
}

pub struct Input {
    pub ty: Type,
    /// The types of the variables that can be passed. With none, the argument is written out.
    pub variables: Vec<usize>,
}

/// The three methods that every object has.
#[derive(Clone, Copy)]
pub struct ObjectMethods {
    pub equals: MethodId,
    pub hash_code: MethodId,
    pub to_string: MethodId,
}

impl ObjectMethods {
    pub fn of(program: &Program) -> Self {
        let find = |name| program.object_method(name).expect("Object is in the library");
        Self { equals: find("equals"), hash_code: find("hashCode"), to_string: find("toString") }
    }
}

/// All that sequences can call, and the types of the variables that they can have.
pub struct Catalog<'p> {
    pub(super) program: &'p Program,
    pub(super) source: &'p str,
    pub(super) operations: Vec<Operation>,
    /// The types that variables have.
    pub(super) types: Vec<Type>,
    pub(super) choice: Choice,
    /// The classes under test.
    pub classes: Vec<ClassId>,
    /// A warning for each method that is left out because it cannot be run or given arguments.
    pub skipped: Vec<Diagnostic>,
    /// Why those cannot be run.
    problems: Vec<Diagnostic>,
    /// The methods that lack an argument, each with its type.
    lacking: Vec<(MethodId, Type)>,
}

impl<'p> Catalog<'p> {
    pub fn new(program: &'p Program, source: &'p str, choice: Choice) -> Result<Self, Diagnostic> {
        check_predicates(program, &choice)?;
        let choice = choice.with_invariants(program);
        let classes = choice.resolved_classes(program);
        let (operations, types, skipped, problems, lacking) = Default::default();
        let mut catalog = Catalog { program, source, operations, types, choice, classes, skipped, problems, lacking };
        for class in catalog.classes.clone() {
            catalog.add_type(program.input_type(&program.own_type(class)));
        }
        let mut done = 0;
        while let Some(owner) = catalog.types.get(done).cloned() {
            catalog.add_operations(&owner, done);
            done += 1;
        }
        catalog.connect();
        let equals = ObjectMethods::of(program).equals;
        for method in catalog.classes.clone().into_iter().map(|class| program.dispatch(class, equals)) {
            catalog.is_runnable(method);
        }
        let contracts = catalog.choice.contracts.clone();
        catalog.choice.contracts = contracts.into_iter().filter(|&method| catalog.is_runnable(method)).collect();
        let inputs = catalog.operations.iter().flat_map(|operation| &operation.inputs).map(|input| input.ty.clone());
        for ty in inputs.filter(|ty| catalog.has_contract(ty)).collect::<Vec<_>>() {
            if !catalog.types.contains(&ty) && can_be_written(program, &ty, MAX_NESTING) {
                catalog.add_holder(&ty, catalog.types.len());
                catalog.types.push(ty);
            }
        }
        catalog.refusal().map_or(Ok(catalog), Err)
    }

    /// Whether a contract is about the objects of this type, or about those in it.
    fn has_contract(&self, ty: &Type) -> bool {
        let program = self.program;
        let is_related = |one, other| program.is_subclass(one, other) || program.is_subclass(other, one);
        let mut named = program.classes().filter(|(id, class)| class.origin == Origin::Source && mentions(ty, *id));
        let classes = || self.choice.contracts.iter().flat_map(|&contract| about(program, contract));
        !self.choice.contracts.is_empty() && named.any(|(id, _)| classes().any(|class| is_related(id, class)))
    }

    /// Gives a variable to each argument of the last call that is written out and must be checked afterwards.
    pub(super) fn name_arguments(&self, calls: &mut Vec<Call>) {
        let Some(mut last) = calls.pop() else { return };
        let Operation { method, inputs, .. } = &self.operations[last.operation];
        for (argument, input) in last.arguments.iter_mut().zip(inputs).filter(|_| method.is_some()) {
            let is_holder = |each: &Operation| each.method.is_none() && each.result == input.ty;
            if matches!(argument, Argument::Literal(datum) if **datum != Datum::Null)
                && let Some(operation) = self.operations.iter().position(is_holder)
                && self.has_contract(&input.ty)
            {
                let arguments = vec![std::mem::replace(argument, Argument::Variable(calls.len()))];
                calls.push(Call { operation, arguments, times: 1 });
            }
        }
        calls.push(last);
    }

    fn add_holder(&mut self, ty: &Type, index: usize) {
        let (inputs, result) = (vec![Input { ty: ty.clone(), variables: Vec::new() }], ty.clone());
        let kept = Some(index);
        self.operations.push(Operation {
            method: None,
            inputs,
            result,
            kept,
            has_receiver: false,
            is_overloaded: false,
        });
    }

    /// Code that javac would refuse too is refused. Code that is unsupported, or needs another file, is only left
    /// out, as long as something remains.
    fn refusal(&self) -> Option<Diagnostic> {
        let is_unsupported = |problem: &&Diagnostic| {
            ["java.unsupported", "java.unknown"].iter().any(|kind| problem.message.code.starts_with(kind))
        };
        let has_method = self.methods().any(|method| self.program.method(method).kind != MethodKind::Constructor);
        let problem = self.problems.iter().find(|problem| !has_method || !is_unsupported(problem)).cloned();
        let nothing = || {
            let (program, error) = (self.program, Diagnostic::error(msg!("random.nothing-to-call")));
            // An object of the source may be lacking only because its constructor lacks something.
            let is_own = |ty: &Type| ty.class().is_some_and(|class| self.classes.contains(&class));
            let error = match self.lacking.iter().min_by_key(|(_, ty)| is_own(ty)) {
                Some((id, ty)) => {
                    let (method, ty) = (program.signature(*id), program.type_name(ty));
                    let hint = msg!("random.nothing-to-call.argument", method = method, ty = ty);
                    error.hint(hint).at(program.method(*id).name_span)
                }
                None => error.hint(msg!("random.nothing-to-call.hint")),
            };
            program.diagnostics().into_iter().next().unwrap_or(error.in_field(Field::Source))
        };
        problem.or_else(|| self.methods().next().is_none().then(nothing))
    }

    fn is_runnable(&mut self, method: MethodId) -> bool {
        let of_class = &self.program.class(self.program.method(method).class).problems;
        let Some(problem) = self.program.problems_from(method).into_iter().chain(of_class.iter().cloned()).next()
        else {
            return true;
        };
        self.skip(method, *problem.message.clone());
        self.problems.push(problem);
        false
    }

    /// The methods and constructors that sequences call.
    pub fn methods(&self) -> impl Iterator<Item = MethodId> {
        self.operations.iter().filter_map(|operation| operation.method)
    }

    /// Objects are kept if they are of a class under test, of one that it extends, or iterators.
    fn add_type(&mut self, ty: Type) -> Option<usize> {
        if let Some(known) = self.types.iter().position(|known| *known == ty) {
            return Some(known);
        }
        let (program, class) = (self.program, ty.class()?);
        let is_tested = program.class(class).origin == Origin::Source
            && self.classes.iter().any(|&tested| program.is_subclass(tested, class));
        let is_kept = (is_tested || class == ClassId::ITERATOR) && can_be_written(program, &ty, MAX_NESTING);
        (is_kept && self.types.len() < MAX_TYPES).then(|| {
            self.types.push(ty);
            self.types.len() - 1
        })
    }

    fn add_operations(&mut self, owner: &Type, index: usize) {
        let program = self.program;
        let Some(id) = owner.class() else { return };
        let class = program.class(id);
        for ancestor in class.ancestors.iter().filter(|&&ancestor| program.class(ancestor).origin == Origin::Source) {
            program.as_ancestor(owner, *ancestor).and_then(|ty| self.add_type(ty));
        }
        if class.kind == ClassKind::Enum || self.classes.contains(&id) {
            self.add_holder(owner, index);
        }
        let is_first_of_its_class = self.types.iter().position(|ty| ty.class() == Some(id)) == Some(index);
        for method in self.choice.offered(program, id) {
            let declared = program.method(method);
            let is_chosen = self.choice.methods.is_empty() || self.choice.methods.contains(&method);
            let is_wanted = match declared.kind {
                _ if id == ClassId::ITERATOR => declared.is_abstract,
                MethodKind::Constructor => self.classes.contains(&id),
                MethodKind::Static => is_chosen && is_first_of_its_class,
                _ => is_chosen,
            };
            if is_wanted && self.is_runnable(method) {
                self.add_operation(method, owner);
            }
        }
    }

    fn add_operation(&mut self, id: MethodId, owner: &Type) {
        let (program, method) = (self.program, self.program.method(id));
        let has_receiver = method.kind == MethodKind::Instance;
        let parameters =
            |id| -> Vec<Type> { program.parameter_types(id, owner).iter().map(|ty| program.input_type(ty)).collect() };
        let overloads = overloads::of(program, id);
        let variables = |id| program.method(id).parameters.iter().filter(|p| matches!(p.ty, Type::Variable(_))).count();
        let hides = |&&other: &&MethodId| {
            program.method(other).class == method.class
                && variables(other) < variables(id)
                && parameters(other) == parameters(id)
        };
        if let Some(&other) = overloads.iter().find(hides) {
            return self.skip(id, msg!("random.hidden", other = program.signature(other)));
        }
        let types = has_receiver.then(|| owner.clone()).into_iter().chain(parameters(id));
        let declared =
            if method.kind == MethodKind::Constructor { owner.clone() } else { program.result_type(id, owner) };
        let result = if matches!(declared, Type::Void) || declared == Type::OBJECT {
            declared.clone()
        } else {
            program.input_type(&declared)
        };
        let kept = if has_wildcard(&declared) { None } else { self.add_type(result.clone()) };
        let is_overloaded = !overloads.is_empty();
        let inputs = types.map(|ty| Input { ty, variables: Vec::new() }).collect();
        self.operations.push(Operation { method: Some(id), inputs, result, kept, has_receiver, is_overloaded });
    }

    /// Finds the variables for each input. An operation goes if some input has neither variables nor literals.
    fn connect(&mut self) {
        let program = self.program;
        let mut is_made = vec![false; self.types.len()];
        let mut waiting = std::mem::take(&mut self.operations);
        let has_literals =
            |ty: &Type| Inputs::new(program, &[(ty.clone(), Bounds::default())], ValueStrategy::Uniform, 0).is_ok();
        let fitting = |wanted: &Type, is_made: &[bool]| -> Vec<usize> {
            let class = wanted.class().filter(|&class| class != ClassId::OBJECT);
            let fits = |ty| class.and_then(|class| program.as_ancestor(ty, class)).as_ref() == Some(wanted);
            (0..self.types.len()).filter(|&index| is_made[index] && fits(&self.types[index])).collect()
        };
        let mut ready = Vec::new();
        loop {
            let can_be_given = |operation: &mut Operation| {
                let mut inputs = operation.inputs.iter().enumerate();
                inputs.all(|(at, input)| {
                    !fitting(&input.ty, &is_made).is_empty()
                        || !(at == 0 && operation.has_receiver) && has_literals(&input.ty)
                })
            };
            let before = ready.len();
            ready.extend(waiting.extract_if(.., can_be_given));
            if ready.len() == before {
                break;
            }
            ready[before..].iter().filter_map(|operation| operation.kept).for_each(|made| is_made[made] = true);
        }
        for operation in ready.iter_mut().filter(|operation| operation.method.is_some()) {
            operation.inputs.iter_mut().for_each(|input| input.variables = fitting(&input.ty, &is_made));
        }
        let lacking = waiting.iter().filter_map(|operation| {
            let lacks = |input: &&Input| fitting(&input.ty, &is_made).is_empty() && !has_literals(&input.ty);
            let method = operation.method.filter(|&id| ready.iter().all(|other| other.method != Some(id)))?;
            Some((method, operation.inputs.iter().find(lacks)?.ty.clone()))
        });
        for (method, ty) in lacking.collect::<Vec<_>>() {
            self.skip(method, msg!("random.cannot-make", ty = program.type_name(&ty)));
            self.lacking.extend((program.method(method).origin == Origin::Source).then_some((method, ty)));
        }
        self.operations = ready;
    }

    fn skip(&mut self, id: MethodId, reason: partwise_message::Message) {
        let method = self.program.method(id);
        let warning = Diagnostic::warning(msg!("random.skipped", method = self.program.signature(id)));
        let warning = warning.hint(reason).in_field(Field::Source).at(method.name_span);
        if method.origin == Origin::Source && self.skipped.iter().all(|known| known.place != warning.place) {
            self.skipped.push(warning);
        }
    }
}

fn check_predicates(program: &Program, choice: &Choice) -> Result<(), Diagnostic> {
    let contracts = choice.contracts.iter().map(|&method| (method, 2, msg!("random.bad-contract.hint")));
    let filters = choice.filters.iter().map(|&method| (method, 1, msg!("random.bad-filter.hint")));
    for (method, most, hint) in contracts.chain(filters) {
        program.problems_from(method).into_iter().next().map_or(Ok(()), Err)?;
        if !is_predicate(program, method, most) && invariants(program).all(|invariant| invariant != method) {
            let error = Diagnostic::error(msg!("random.bad-predicate", method = program.signature(method))).hint(hint);
            return Err(error.in_field(Field::Source).at(program.method(method).name_span));
        }
    }
    Ok(())
}

fn has_wildcard(ty: &Type) -> bool {
    match ty {
        Type::Class(_, arguments) => arguments.iter().any(has_wildcard),
        Type::Array(element) => has_wildcard(element),
        _ => matches!(ty, Type::Extends(_) | Type::Super(_)),
    }
}

fn can_be_written(program: &Program, ty: &Type, nesting: u32) -> bool {
    let inside = |ty| nesting > 0 && can_be_written(program, ty, nesting - 1);
    match ty {
        Type::Class(class, arguments) => can_be_named(program, *class) && arguments.iter().all(inside),
        Type::Array(element) => inside(element),
        _ => ty.primitive().is_some(),
    }
}
