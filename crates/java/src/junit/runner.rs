//! Takes the tests through their life cycle.

use super::annotations::Marks;
use super::calls::{Attempt, Caller, Trouble};
use super::names;
use super::plan::{Test, TestClass, TestKind, Version};
use super::results::{Status, TestId, TestObserver, TestResult, Verdict};
use super::sources::{Argument, Case, PRECONDITION, Site};
use crate::ir::Word;
use crate::{FixedReads, Machine, MethodId};
use partwise_message::{Diagnostic, Field, msg};
use rustc_hash::FxHashMap;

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
        let caller = Caller { machine, program, observer, steps_left: budget };
        Runner { caller, budget, choices, allowance: &|steps, _| Some(steps), levels: Vec::new(), results: Vec::new() }
    }

    pub fn run(mut self, classes: &'r [TestClass]) -> Vec<TestResult> {
        self.caller.machine.reset();
        classes.iter().for_each(|class| self.class(class, None));
        self.caller.machine.budget.steps = self.budget;
        self.results
    }

    /// Whether any test of these numbers is still to run.
    fn wants(&self, numbers: std::ops::Range<u32>) -> bool {
        let goes_on = || (self.allowance)(0, &self.results).is_some();
        self.choices.is_none_or(|all| goes_on() && all.keys().any(|id| numbers.contains(&id.test)))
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
            self.caller.list("items", sets)?.into_iter().map(|set| self.caller.list("parameters", set)).collect()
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

    /// The name of a case of JUnit 5, and its values.
    fn values(&mut self, test: &Test, pattern: &str, index: u32, case: Case) -> Attempt<(String, Vec<Word>)> {
        let (mut texts, mut values) = (Vec::new(), Vec::new());
        let wanted = self.caller.program.method(test.method).parameters.len();
        for (position, argument) in case.arguments.into_iter().take(wanted).enumerate() {
            let value = match argument {
                Argument::Object(value) => value,
                Argument::Text(units) => self.caller.machine.new_string(&units),
            };
            if self.choices.is_none() {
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
        let earlier = std::mem::take(self.caller.machine.fixed_reads_mut());
        let outcome =
            test.verdict.clone().map_or(values, |it| Err(it.into())).and_then(|it| self.life_cycle(test, &it));
        let mut result =
            self.result(id, test.method, name, outcome.map_or_else(|it| it.verdict, |()| Verdict::of(Status::Passed)));
        let lay_in_wait = test.lies_in_wait && result.verdict.status == Status::Passed;
        result.assertions = self.caller.assertions().wrapping_sub(assertions).max(lay_in_wait.into());
        result.steps = steps.saturating_sub(self.caller.steps_left);
        result.fixed = self.caller.machine.fixed_reads();
        *self.caller.machine.fixed_reads_mut() = earlier | result.fixed;
        if case.is_some() && self.level().class.version == Version::Five {
            result.containers.push(test.name.clone());
        }
        self.report(result);
        self.caller.machine.keep_only(kept);
    }

    fn life_cycle(&mut self, test: &Test, values: &[Word]) -> Attempt<()> {
        let class = self.level().class;
        let (for_class, for_method) =
            if class.version == Version::Four { (values, &[][..]) } else { (&[][..], values) };
        let objects = self.objects(for_class)?;
        let object = objects[objects.len() - 1];
        let levels: Vec<_> = self.levels.iter().map(|level| level.class).zip(objects).collect();
        let mut befores = levels.iter().flat_map(|(class, object)| class.before_each.iter().map(|&it| (*object, it)));
        let mut result = befores.try_for_each(|(object, method)| self.call_on(object, method, &[])).and_then(|()| {
            let result = self.call_on(object, test.method, for_method);
            let Some(expected) = test.expected else { return result };
            let expected = self.caller.machine.class_literal(expected);
            self.judged(result, "expect", expected)
        });
        // What a test that was cut short has changed is still put back.
        let steps_left = self.caller.steps_left;
        let is_cut = result.as_ref().is_err_and(|trouble| trouble.verdict.status == Status::DidNotFinish);
        self.caller.steps_left = if is_cut && self.choices.is_none() { self.budget } else { steps_left };
        for (object, &method) in
            levels.iter().rev().flat_map(|(it, object)| it.after_each.iter().map(|it| (*object, it)))
        {
            let after = self.call_on(object, method, &[]);
            if after.is_err() && result.as_ref().err().is_none_or(|it| it.verdict.status == Status::Skipped) {
                result = after;
            }
        }
        self.caller.steps_left = self.caller.steps_left.min(steps_left);
        for &slot in &class.rules {
            result = self.judged(result, "applyRule", self.caller.machine.parts_of(object)[slot as usize]);
        }
        result
    }

    /// Lets a helper in the library decide what becomes of a test that has thrown something, or nothing.
    fn judged(&mut self, result: Attempt<()>, helper: &str, judge: Word) -> Attempt<()> {
        let (thrown, place) = match result.as_ref().map_err(|trouble| &**trouble) {
            Ok(()) => (0, None),
            Err(Trouble { thrown: 0, .. }) => return result,
            Err(Trouble { thrown, verdict }) => (*thrown, verdict.place),
        };
        let mut result = self.caller.help(helper, &[judge, thrown]).map(|_| ());
        result.as_mut().err().into_iter().for_each(|trouble| trouble.verdict.place = place);
        result
    }

    /// An object for each class that is being run. `values` go to the constructor, or to the fields with `@Parameter`.
    fn objects(&mut self, values: &[Word]) -> Attempt<Vec<Word>> {
        let program = self.caller.program;
        let shared = self.levels.iter().map(|level| &level.shared).rfind(|shared| !shared.is_empty());
        let mut objects = shared.cloned().unwrap_or_default();
        for id in self.levels[objects.len()..].iter().map(|level| level.class.class) {
            let class = program.class(id);
            let fields = class.ancestors.iter().flat_map(|&owner| &program.class(owner).fields).filter_map(|field| {
                let mark = Marks::of(program, &field.annotations).get("runners.Parameterized$Parameter")?;
                Some((field, mark.number("value").unwrap_or(0) as usize)).filter(|_| !field.is_static)
            });
            let fields: Vec<_> = if values.is_empty() { Vec::new() } else { fields.collect() };
            let given = if fields.is_empty() { values } else { &[] };
            let caller = &mut self.caller;
            let plan = || {
                let [constructor] = program.all_constructors(id).collect::<Vec<_>>()[..] else { return None };
                let parameters = &program.method(constructor).parameters;
                let arguments = given.iter().zip(parameters).map(|(&value, it)| caller.assigned(value, &it.ty));
                let arguments: Vec<_> = arguments.collect::<Option<_>>().filter(|_| given.len() == parameters.len())?;
                let settings =
                    fields.iter().map(|&(it, at)| Some((it.slot, caller.assigned(*values.get(at)?, &it.ty)?)));
                Some((constructor, arguments, settings.collect::<Option<Vec<_>>>()?))
            };
            let (constructor, arguments, settings) = plan().ok_or_else(|| {
                let problem = Diagnostic::error(msg!("junit.unsupported-constructor", name = &class.name));
                let place = program.all_constructors(id).next().map_or(class.span, |it| program.method(it).name_span);
                Verdict::unsupported(problem.at(place).in_field(Field::Source))
            })?;
            let object = caller.construct(constructor, objects.last().copied().unwrap_or(0), &arguments)?;
            settings.into_iter().for_each(|(slot, value)| caller.machine.set_part(object, slot, value));
            objects.push(object);
        }
        Ok(objects)
    }
}
