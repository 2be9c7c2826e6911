//! Runs the classes, their tests and the cases of those in turn.

mod life_cycle;

use super::annotations::Marks;
use super::calls::{Attempt, Caller};
use super::names;
use super::plan::{Test, TestClass, TestKind, Version};
use super::results::{Status, TestId, TestObserver, TestResult, Verdict};
use super::sources::{Argument, Case, PRECONDITION, Site};
use crate::ir::Word;
use crate::{FixedReads, Machine, MethodId};
use partwise_message::{Diagnostic, Field, msg};
use rustc_hash::FxHashMap;

/// The most cases that one method may have.
const MAX_CASES: u32 = 10_000;

/// A test that is run again.
pub struct Choice {
    /// Its position among the first results.
    pub index: usize,
    pub steps: u64,
    /// Whether it is a result if it does not pass.
    pub counts: bool,
}

pub struct Runner<'r, 'p, O> {
    caller: Caller<'r, 'p, O>,
    budget: u64,
    /// With these, only failures are results, and cases get no names.
    choices: Option<&'r FxHashMap<TestId, Choice>>,
    /// For those: the budget of a test that took so many steps, after these failures. None ends the run.
    pub allowance: &'r dyn Fn(u64, &[TestResult]) -> Option<u64>,
    /// Is given the steps and the number of results so far. No test starts once it is false.
    pub goes_on: &'r dyn Fn(u64, usize) -> bool,
    /// The classes that are being run, from the outermost.
    levels: Vec<Level<'r>>,
    results: Vec<TestResult>,
}

struct Level<'r> {
    class: &'r TestClass,
    /// If one object serves all its tests: those of the classes around it, and then that.
    shared: Vec<Word>,
}

impl<'r, 'p, O: TestObserver> Runner<'r, 'p, O> {
    pub fn new(
        machine: &'r mut Machine<'p>,
        observer: &'r mut O,
        choices: Option<&'r FxHashMap<TestId, Choice>>,
    ) -> Self {
        let (budget, program) = (machine.budget.steps, machine.program());
        let caller = Caller { machine, program, observer, steps_left: budget, running: None };
        let (levels, results) = Default::default();
        Runner { caller, budget, choices, allowance: &|steps, _| Some(steps), goes_on: &|_, _| true, levels, results }
    }

    pub fn run(mut self, classes: &'r [TestClass]) -> Vec<TestResult> {
        self.caller.machine.reset();
        classes.iter().for_each(|class| self.class(class, None));
        self.caller.machine.budget.steps = self.budget;
        self.results
    }

    /// Whether any test of these numbers is still to run.
    fn wants(&self, numbers: std::ops::Range<u32>) -> bool {
        let is_allowed = || (self.allowance)(0, &self.results).is_some();
        let is_chosen = |all: &FxHashMap<TestId, _>| is_allowed() && all.keys().any(|id| numbers.contains(&id.test));
        self.has_room() && self.choices.is_none_or(is_chosen)
    }

    fn has_room(&self) -> bool {
        (self.goes_on)(self.caller.machine.total_steps(), self.results.len())
    }

    fn level(&self) -> &Level<'r> {
        &self.levels[self.levels.len() - 1]
    }

    /// With a `verdict`, nothing runs and all tests get that.
    fn class(&mut self, class: &'r TestClass, verdict: Option<&Verdict>) {
        if !self.wants(class.numbers.clone()) {
            return;
        }
        let kept = self.caller.machine.kept();
        self.levels.push(Level { class, shared: Vec::new() });
        let mut verdict = verdict.or(class.verdict.as_ref()).cloned();
        let has_started = verdict.is_none();
        let sets = if has_started { self.set_up(class).map_err(|it| verdict = Some(it.verdict)).ok() } else { None };
        for (index, set) in (0..).zip(sets.iter().flatten().flatten()) {
            let suffix = self.suffix(class, index, set);
            for test in &class.tests {
                self.case(test, Some(index), |_| Ok((format!("{}{suffix}", test.name), set.clone())));
            }
        }
        for test in class.tests.iter().filter(|_| !matches!(sets, Some(Some(_)))) {
            match &verdict {
                Some(verdict) => self
                    .settle(test, test.verdict.as_ref().filter(|it| it.status == Status::Skipped).unwrap_or(verdict)),
                None => self.test(test),
            }
        }
        class.nested.iter().for_each(|nested| self.class(nested, verdict.as_ref()));
        if has_started && (!class.is_per_class || !self.level().shared.is_empty()) {
            self.tear_down(class);
        }
        self.levels.pop();
        self.caller.machine.keep_only(kept);
    }

    /// Runs what comes before all tests of a class. The result is the sets of values of JUnit 4's `Parameterized`.
    fn set_up(&mut self, class: &TestClass) -> Attempt<Option<Vec<Vec<Word>>>> {
        self.caller.steps_left = self.budget;
        let sets = class.parameters.map(|method| {
            let sets = self.caller.call(method, &[0][..self.caller.program.method(method).has_this().into()])?;
            let sets = self.caller.list("items", sets)?;
            if sets.len() > MAX_CASES as usize {
                return Err(self.too_many(method).into());
            }
            sets.into_iter().map(|set| self.caller.list("parameters", set)).collect()
        });
        let sets = sets.transpose()?;
        if class.is_per_class {
            let (shared, last) = (self.objects(&[])?, self.levels.len() - 1);
            self.levels[last].shared = shared;
        }
        let object = self.level().shared.last().copied().unwrap_or(0);
        class.before_all.iter().try_for_each(|&method| self.call_on(object, method, &[]))?;
        Ok(sets)
    }

    fn tear_down(&mut self, class: &TestClass) {
        let object = self.level().shared.last().copied().unwrap_or(0);
        for &method in &class.after_all {
            self.caller.steps_left = self.budget;
            if let Err(trouble) = self.call_on(object, method, &[]) {
                let id = TestId { test: class.numbers.end - 1, case: None };
                self.caller.observer.test_starts(self.results.len());
                self.report(self.result(id, method, names::of_method(self.caller.program, method), trouble.verdict));
            }
        }
    }

    fn call_on(&mut self, object: Word, method: MethodId, values: &[Word]) -> Attempt<()> {
        let mut arguments = self.caller.arguments(method, values)?;
        if self.caller.program.method(method).has_this() {
            arguments.insert(0, object);
        }
        self.caller.call(method, &arguments).map(|_| ())
    }

    /// As `[0]`, after the name of a test of JUnit 4's `Parameterized`.
    fn suffix(&mut self, class: &TestClass, index: u32, set: &[Word]) -> String {
        let annotations = class.parameters.iter().flat_map(|&method| &self.caller.program.method(method).annotations);
        let marks = Marks::of(self.caller.program, annotations);
        let pattern = marks.get("runners.Parameterized$Parameters").and_then(|it| it.text("name"));
        let Some(pattern) = pattern.filter(|_| self.choices.is_none()) else { return format!("[{index}]") };
        self.caller.steps_left = self.budget;
        let texts: Vec<_> = set.iter().map(|&value| self.shown("formatted", value)).collect();
        format!("[{}]", names::formatted(&pattern.replace("{index}", &index.to_string()), &texts))
    }

    fn shown(&mut self, helper: &str, value: Word) -> String {
        let text = self.caller.help(helper, &[value]).ok();
        text.and_then(|text| self.caller.machine.text_of(text)).unwrap_or_else(|| "…".to_owned())
    }

    fn test(&mut self, test: &Test) {
        if !self.wants(test.number..test.number + 1) {
            return;
        } else if let Some(verdict) = &test.verdict {
            return self.settle(test, verdict);
        }
        match &test.kind {
            TestKind::Plain => self.case(test, None, |_| Ok((test.name.clone(), Vec::new()))),
            TestKind::Repeated { times: 0, .. } => {
                let declaration = names::declaration(self.caller.program, test.method);
                let message = format!(
                    "Configuration error: @RepeatedTest on method [{declaration}] must be declared with a positive 'value'."
                );
                self.settle(test, &Verdict::refused(PRECONDITION, message));
            }
            TestKind::Repeated { times, .. } if *times > MAX_CASES => self.settle(test, &self.too_many(test.method)),
            TestKind::Repeated { times, pattern } => {
                let pattern =
                    pattern.replace("{displayName}", &test.name).replace("{totalRepetitions}", &times.to_string());
                for index in 0..*times {
                    let name = pattern.replace("{currentRepetition}", &(index + 1).to_string());
                    self.case(test, Some(index), |_| Ok((name, Vec::new())));
                }
            }
            TestKind::Parameterized { sources, pattern } => {
                let (kept, level) = (self.caller.machine.kept(), self.level());
                let site = Site { class: level.class.class, method: test.method, shared: level.shared.last().copied() };
                let mut count = 0;
                let result = sources.iter().try_for_each(|source| {
                    self.caller.steps_left = self.budget;
                    for case in self.caller.cases(source, site)? {
                        if count == MAX_CASES {
                            return Err(self.too_many(test.method).into());
                        }
                        self.case(test, Some(count), |this| this.values(test, pattern, count, case));
                        count += 1;
                    }
                    Attempt::Ok(())
                });
                let lack =
                    "Configuration error: You must configure at least one set of arguments for this @ParameterizedTest";
                match result {
                    Err(trouble) => self.settle(test, &trouble.verdict),
                    Ok(()) if count == 0 => self.settle(test, &Verdict::refused(PRECONDITION, lack.to_owned())),
                    Ok(()) => {}
                }
                self.caller.machine.keep_only(kept);
            }
        }
    }

    fn too_many(&self, method: MethodId) -> Verdict {
        let problem = Diagnostic::error(msg!("java.unsupported-cases", limit = MAX_CASES as usize));
        Verdict::unsupported(problem.at(self.caller.program.method(method).name_span).in_field(Field::Source))
    }

    /// The name of a case of JUnit 5, and its values.
    fn values(&mut self, test: &Test, pattern: &str, index: u32, case: Case) -> Attempt<(String, Vec<Word>)> {
        let (mut texts, mut values) = (Vec::new(), Vec::new());
        let wanted = self.caller.program.method(test.method).parameters.len();
        for (position, argument) in case.arguments.into_iter().take(wanted).enumerate() {
            let value = match argument {
                Argument::Object(value) => value,
                Argument::Text(units) => self.caller.machine.new_string(&units),
            };
            if self.choices.is_none() || self.level().class.reads_names {
                texts.push(case.labels.get(position).cloned().unwrap_or_default() + &self.shown("show", value));
            }
            values.push(self.caller.help("payload", &[value])?);
        }
        Ok((names::of_case(pattern, &test.name, index + 1, &texts), values))
    }

    /// Gives a verdict to a whole method that does not run.
    fn settle(&mut self, test: &Test, verdict: &Verdict) {
        let chosen =
            self.choices.iter().flat_map(|all| all.iter()).filter(|(id, it)| id.test == test.number && it.counts);
        let id = chosen.min_by_key(|(_, choice)| choice.index).map(|(id, _)| *id);
        self.caller.observer.test_starts(self.results.len());
        let id = id.unwrap_or(TestId { test: test.number, case: None });
        self.report(self.result(id, test.method, test.name.clone(), verdict.clone()));
    }

    fn result(&self, id: TestId, method: MethodId, name: String, verdict: Verdict) -> TestResult {
        let containers = self.levels.iter().map(|level| level.class.name.clone()).collect();
        let (class, span) = (self.level().class.class, self.caller.program.method(method).span);
        TestResult {
            id,
            class,
            method,
            name,
            containers,
            span,
            verdict,
            assertions: 0,
            steps: 0,
            fixed: FixedReads::default(),
        }
    }

    fn report(&mut self, result: TestResult) {
        self.caller.observer.test_ends(self.results.len(), &result);
        let is_failure = |all: &FxHashMap<TestId, Choice>| {
            let counts = all.get(&result.id).is_some_and(|choice| choice.counts);
            counts && !matches!(result.verdict.status, Status::Passed | Status::Skipped)
        };
        if self.choices.is_none_or(is_failure) {
            self.results.push(result);
        }
    }

    /// Runs one test, if it is wanted. `prepare` gives its name and its values.
    fn case(
        &mut self,
        test: &Test,
        case: Option<u32>,
        prepare: impl FnOnce(&mut Self) -> Attempt<(String, Vec<Word>)>,
    ) {
        let id = TestId { test: test.number, case };
        let steps = match self.choices.map(|all| (self.allowance)(all.get(&id)?.steps, &self.results)) {
            _ if !self.has_room() => return,
            None => self.budget,
            Some(Some(steps)) => steps,
            Some(None) => return,
        };
        let (kept, assertions) = (self.caller.machine.kept(), self.caller.assertions());
        self.caller.steps_left = self.budget;
        let (name, values) = match prepare(self) {
            Ok((name, values)) => (name, Ok(values)),
            Err(trouble) => (test.name.clone(), Err(trouble)),
        };
        self.caller.observer.test_starts(self.results.len());
        let steps = steps.min(test.most_steps);
        self.caller.steps_left = steps;
        let times = if let TestKind::Repeated { times, .. } = test.kind { Some(times) } else { None };
        self.caller.running = Some((name.clone(), case.zip(times).map(|(index, times)| [index + 1, times])));
        let earlier = std::mem::take(self.caller.machine.fixed_reads_mut());
        let outcome =
            test.verdict.clone().map_or(values, |it| Err(it.into())).and_then(|it| self.life_cycle(test, &it));
        let mut result =
            self.result(id, test.method, name, outcome.map_or_else(|it| it.verdict, |()| Verdict::of(Status::Passed)));
        let lay_in_wait = test.lies_in_wait && result.verdict.status == Status::Passed;
        result.assertions = self.caller.assertions().wrapping_sub(assertions).max(lay_in_wait.into());
        result.steps = steps.saturating_sub(self.caller.steps_left);
        self.caller.running = None;
        result.fixed = self.caller.machine.fixed_reads();
        *self.caller.machine.fixed_reads_mut() = earlier | result.fixed;
        if case.is_some() && self.level().class.version == Version::Five {
            result.containers.push(test.name.clone());
        }
        self.report(result);
        self.caller.machine.keep_only(kept);
    }
}
