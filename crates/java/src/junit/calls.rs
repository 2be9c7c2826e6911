//! Calls Java for the runner, under a budget, and turns what stops a call into a verdict.

use super::results::{Status, Verdict};
use crate::ir::Word;
use crate::{ClassId, Machine, MethodId, MethodKind, Observer, Program, Stop};
use partwise_message::{Diagnostic, Field, msg};

/// Why something did not go on.
pub struct Trouble {
    pub verdict: Verdict,
    /// The exception, or else null.
    pub thrown: Word,
}

pub type Attempt<T> = Result<T, Box<Trouble>>;

impl From<Verdict> for Box<Trouble> {
    fn from(verdict: Verdict) -> Self {
        Box::new(Trouble { verdict, thrown: 0 })
    }
}

pub struct Caller<'r, 'p, O> {
    pub machine: &'r mut Machine<'p>,
    pub program: &'p Program,
    pub observer: &'r mut O,
    /// What the next calls may take together.
    pub steps_left: u64,
    /// The display name of the test that is running, and of a repeated one its number and how many there are.
    pub running: Option<(String, Option<[u32; 2]>)>,
}

impl<O: Observer> Caller<'_, '_, O> {
    /// An instance method is that of its receiver, and a constructor takes `this`.
    pub fn call(&mut self, mut id: MethodId, arguments: &[Word]) -> Attempt<Word> {
        if self.program.method(id).kind == MethodKind::Instance
            && let Some(class) = self.machine.class_of(arguments[0])
        {
            id = self.program.dispatch(class, id);
        }
        self.machine.budget.steps = self.steps_left;
        let messages = self.counter(ClassId::SUPPORT, "jvmMessagesRead");
        let result = self.machine.invoke(id, arguments, self.observer);
        let has_read_message = self.counter(ClassId::SUPPORT, "jvmMessagesRead") != messages;
        self.steps_left -= self.machine.steps().min(self.steps_left);
        result.map_err(|(stop, place)| {
            let node =
                place.and_then(|(id, pc)| self.program.method(id).body.nodes.iter().rfind(|it| it.code.start <= pc));
            let mut trouble = self.trouble(stop);
            trouble.verdict.place = node.map(|node| node.span).or(trouble.verdict.place);
            // With the JVM's own words it might have passed.
            if has_read_message && trouble.verdict.status == Status::Failed {
                let problem = Diagnostic::error(msg!("java.unsupported-message"));
                let place = trouble.verdict.place.unwrap_or(self.program.method(id).name_span);
                trouble.verdict = Verdict::unsupported(problem.at(place).in_field(Field::Source));
            }
            trouble
        })
    }

    fn trouble(&mut self, stop: Stop) -> Box<Trouble> {
        let thrown = match stop {
            Stop::Thrown(thrown) => thrown,
            Stop::DidNotFinish(_) => return Verdict::of(Status::DidNotFinish).into(),
            Stop::Unsupported(problem) => return Verdict::unsupported(problem).into(),
        };
        let class = self.machine.class_of(thrown).unwrap_or(ClassId::THROWABLE);
        let message = match self.machine.outcome(Err(Stop::Thrown(thrown)), &crate::Type::Void) {
            crate::Outcome::Thrown { message, .. } => message,
            _ => None,
        };
        let mut ancestors = self.program.class(class).ancestors.iter().map(|&id| &*self.program.class(id).binary_name);
        let is_abort = ancestors.any(|name| {
            ["org.opentest4j.TestAbortedException", "org.junit.AssumptionViolatedException"].contains(&name)
        });
        let is_assertion = is_abort || self.program.is_subclass(class, ClassId::ASSERTION_ERROR);
        let status = if is_abort { Status::Skipped } else { Status::Failed };
        let verdict = Verdict::thrown(status, &self.program.class(class).binary_name, message, is_assertion);
        Box::new(Trouble { verdict, thrown })
    }

    fn helpers(&self) -> ClassId {
        self.program.names.frameworks["$Runner"][0]
    }

    /// Calls a method of the library's `$Runner`.
    pub fn help(&mut self, name: &str, arguments: &[Word]) -> Attempt<Word> {
        self.call(self.program.method_named(self.helpers(), name).expect("the library declares it"), arguments)
    }

    /// The same for one that gives an array.
    pub fn list(&mut self, name: &str, argument: Word) -> Attempt<Vec<Word>> {
        self.help(name, &[argument]).map(|array| self.machine.parts_of(array).to_vec())
    }

    pub fn string(&mut self, text: &str) -> Word {
        self.machine.new_string(&crate::text::units(text))
    }

    /// How many assertions have run since the machine was reset.
    pub fn assertions(&self) -> u32 {
        self.counter(self.helpers(), "assertions")
    }

    fn counter(&self, class: ClassId, name: &str) -> u32 {
        let field = self.program.class(class).field(name).expect("the library declares it");
        self.machine.static_field(field.slot) as u32
    }

    pub fn construct(&mut self, constructor: MethodId, outer: Word, arguments: &[Word]) -> Attempt<Word> {
        let object = self.machine.allocate(self.program.method(constructor).class, outer);
        self.call(constructor, &[&[object], arguments].concat()).map(|_| object)
    }
}
