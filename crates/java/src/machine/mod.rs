//! The interpreter. Java's calls live on a stack of its own, so Rust's does not grow with them.

mod data;
mod execute;
mod fixed;
mod heap;
mod host;
mod math;
mod natives;
mod objects;
mod observer;
mod outcome;
mod patch;
mod reflection;
mod tracer;

pub use fixed::FixedReads;
pub use observer::{Detail, Frame, Observer};
pub use outcome::{Limit, MAX_CALLS, Outcome, RunBudget, Stop};

use crate::ir::{Pc, Reg, Word};
use crate::{ClassId, Datum, Method, MethodId, MethodKind, Origin, Program, Type};
use heap::Heap;
use partwise_message::{Diagnostic, msg};
use patch::Patch;

/// Runs the methods of one program. Objects and static fields last until [`Machine::reset`].
pub struct Machine<'p> {
    pub budget: RunBudget,
    program: &'p Program,
    patch: Patch,
    heap: Heap,
    /// The registers of all calls in progress.
    stack: Vec<Word>,
    calls: Vec<Activation<'p>>,
    statics: Vec<Word>,
    classes: Vec<ClassState>,
    /// An `Exact` register holds an index into this.
    exact: Vec<i128>,
    fuel: i64,
    steps: u64,
    /// The last exception, and the first place in the source that it passed.
    raised: Option<(Word, MethodId, Pc)>,
    /// The last exception, the depth of the outermost call in the source that it got to, and where it first did.
    escaped: Option<(Word, usize, MethodId, Pc)>,
    /// The objects that [`Datum::Same`] counts.
    made: Vec<Word>,
    /// How far the last regular expression was from matching.
    shortfall: usize,
    /// The steps of all calls since the last reset.
    total_steps: u64,
    unspecified_reads: u64,
    fixed_reads: FixedReads,
    output: Vec<u16>,
}

#[derive(Clone, Copy)]
struct Activation<'p> {
    id: MethodId,
    method: &'p Method,
    /// The next instruction.
    pc: Pc,
    base: usize,
    /// The caller's register for the result.
    dst: Option<Reg>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ClassState {
    Fresh,
    Started,
    Failed,
}

impl<'p> Machine<'p> {
    pub fn new(program: &'p Program) -> Self {
        Machine {
            budget: RunBudget::default(),
            program,
            patch: Patch::default(),
            heap: Heap::new(program),
            stack: Vec::new(),
            calls: Vec::new(),
            statics: vec![0; program.statics.len()],
            classes: vec![ClassState::Fresh; program.classes.len()],
            exact: Vec::new(),
            fuel: 0,
            steps: 0,
            raised: None,
            escaped: None,
            made: Vec::new(),
            shortfall: 0,
            total_steps: 0,
            unspecified_reads: 0,
            fixed_reads: FixedReads::default(),
            output: Vec::new(),
        }
    }

    pub fn program(&self) -> &'p Program {
        self.program
    }

    /// Forgets all objects, static fields and output.
    pub fn reset(&mut self) {
        self.heap.clear();
        self.statics.fill(0);
        self.classes.fill(ClassState::Fresh);
        self.output.clear();
        self.made.clear();
        (self.total_steps, self.unspecified_reads, self.fixed_reads) = Default::default();
    }

    /// Calls a method in a fresh machine. An instance method takes its receiver first; if that is left out, it gets an
    /// object from the constructor without parameters. A constructor gives the new object.
    pub fn run(&mut self, method: MethodId, arguments: &[Datum]) -> Outcome {
        self.run_observed(method, arguments, &mut ())
    }

    /// The arguments are built before the observer starts to watch.
    pub fn run_observed(&mut self, id: MethodId, arguments: &[Datum], observer: &mut impl Observer) -> Outcome {
        let result = self.load_inputs(id, arguments, &mut ()).and_then(|words| self.call_virtual(id, &words, observer));
        let method = self.program.method(id);
        match method.kind {
            MethodKind::Constructor => self.outcome(result, &Type::raw(method.class)),
            _ => self.outcome(result, &method.result),
        }
    }

    /// Builds the inputs of a method in a fresh machine, for [`Machine::call`].
    pub fn load_inputs(
        &mut self,
        method: MethodId,
        inputs: &[Datum],
        observer: &mut impl Observer,
    ) -> Result<Vec<Word>, Stop> {
        self.reset();
        self.load_arguments(method, inputs, 0, observer)
    }

    /// Whether a condition is true. One that throws or does not finish is not.
    pub fn holds(&mut self, condition: MethodId, arguments: &[Datum]) -> bool {
        self.load_inputs(condition, arguments, &mut ()).and_then(|words| self.call(condition, &words, &mut ())) == Ok(1)
    }

    /// How many steps the last call took.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// How many steps all calls have taken since the last reset, those that built the inputs too.
    pub fn total_steps(&self) -> u64 {
        self.total_steps
    }

    /// The innermost place in the source that the last call's last exception came from.
    pub fn thrown_at(&self) -> Option<(MethodId, Pc)> {
        self.raised.map(|(_, method, pc)| (method, pc))
    }

    /// How often, since the last reset, the code has read something that Java leaves open: an object's own hash code,
    /// the order of `Set.of` or `Map.of`, or a message that the JVM words. What follows may go otherwise on a JVM.
    pub fn unspecified_reads(&self) -> u64 {
        self.unspecified_reads
    }

    /// Whether the code has read the clock or unseeded randomness since the last reset. Such a read is unspecified too.
    pub fn fixed_reads(&self) -> FixedReads {
        self.fixed_reads
    }

    /// The start of what has been printed since the last reset.
    pub fn output(&self) -> String {
        String::from_utf16_lossy(&self.output)
    }

    /// Calls exactly this method. A constructor that is given no `this` makes and returns the object.
    pub fn call(&mut self, id: MethodId, arguments: &[Word], observer: &mut impl Observer) -> Result<Word, Stop> {
        let method = self.program.method(id);
        let budget = self.budget.steps.min(i64::MAX as u64) as i64;
        (self.fuel, self.raised) = (budget, None);
        let result = (|| {
            if method.origin != Origin::Snippet
                && let Some(initializer) = self.start_class(method.class)?
            {
                self.execute(initializer, &[], observer)?;
            }
            match method.kind {
                MethodKind::Instance if arguments.first() == Some(&0) => Err(self.null_pointer()),
                MethodKind::Constructor if arguments.len() <= method.parameters.len() => {
                    let object = self.new_object(method.class);
                    self.heap.pin(object);
                    self.execute(id, &[&[object], arguments].concat(), observer).map(|_| object)
                }
                _ => self.execute(id, arguments, observer),
            }
        })();
        self.steps = (budget - self.fuel.max(0)) as u64;
        self.total_steps += self.steps;
        if let Ok(word) | Err(Stop::Thrown(word)) = result {
            self.heap.pin(word);
        }
        result
    }

    /// Calls the method that the receiver, the first argument, has in place of `method`.
    pub fn call_virtual(
        &mut self,
        method: MethodId,
        arguments: &[Word],
        observer: &mut impl Observer,
    ) -> Result<Word, Stop> {
        let receiver = arguments.first().filter(|_| self.program.method(method).kind == MethodKind::Instance);
        let class = receiver.and_then(|&receiver| self.class_of(receiver));
        self.call(class.map_or(method, |class| self.program.dispatch(class, method)), arguments, observer)
    }

    /// The class of a reference; `None` for null.
    pub fn class_of(&self, reference: Word) -> Option<ClassId> {
        self.heap.holds(reference).then(|| self.heap.class(reference))
    }

    /// The value as Java would print it, but arrays by their elements.
    pub fn display(&mut self, value: Word, ty: &Type) -> Result<String, Stop> {
        let units = match ty {
            Type::Void => Vec::new(),
            Type::Primitive(primitive) => crate::text::primitive(*primitive, value),
            _ => self.support("display", &[value]).map(|text| self.heap.units(text))?,
        };
        Ok(String::from_utf16_lossy(&units))
    }

    /// The result of a call that returns `ty`, as plain data.
    pub fn outcome(&mut self, result: Result<Word, Stop>, ty: &Type) -> Outcome {
        match result {
            Ok(value) => Outcome::Value(self.read(value, ty)),
            Err(Stop::Thrown(exception)) => {
                let message = self.support("message", &[exception]).ok().filter(|&message| message != 0);
                let message = message.map(|message| String::from_utf16_lossy(&self.heap.units(message)));
                Outcome::Thrown { class: self.heap.class(exception), message }
            }
            Err(Stop::DidNotFinish(limit)) => Outcome::DidNotFinish(limit),
            Err(Stop::Unsupported(problem)) => Outcome::Unsupported(problem),
        }
    }

    /// Calls a helper in the library, which neither counts as the last call nor is held to a tight budget.
    fn support(&mut self, name: &str, arguments: &[Word]) -> Result<Word, Stop> {
        let method = self.program.method_named(ClassId::SUPPORT, name).expect("the library declares it");
        let (steps, raised, budget, reads) = (self.steps, self.raised, self.budget, self.unspecified_reads);
        self.budget.steps = budget.steps.max(RunBudget::default().steps);
        let result = self.call(method, arguments, &mut ());
        (self.steps, self.raised, self.budget, self.unspecified_reads) = (steps, raised, budget, reads);
        result
    }

    fn load_arguments(
        &mut self,
        id: MethodId,
        mut arguments: &[Datum],
        depth: u32,
        observer: &mut impl Observer,
    ) -> Result<Vec<Word>, Stop> {
        let method = self.program.method(id);
        let mut words = Vec::with_capacity(arguments.len() + 1);
        if method.kind == MethodKind::Instance {
            let owner = Type::raw(method.class);
            words.push(if arguments.len() > method.parameters.len() {
                self.load_at(arguments.split_off_first().unwrap_or(&Datum::Null), &owner, depth, observer)?
            } else if let Some(constructor) = self.program.default_constructor(method.class) {
                self.call(constructor, &[], &mut ())?
            } else {
                let problem = msg!("java.no-default-constructor", ty = self.program.class_name(method.class));
                return Err(Stop::Unsupported(
                    Diagnostic::error(problem).hint(msg!("java.no-default-constructor-hint")),
                ));
            });
        }
        for (argument, parameter) in arguments.iter().zip(&method.parameters) {
            words.push(self.load_at(argument, &parameter.ty, depth, observer)?);
        }
        Ok(words)
    }
}
