//! Takes one test through its life cycle: its objects, set-up, the method, tear-down and rules.

use super::Runner;
use crate::ir::Word;
use crate::junit::annotations::Marks;
use crate::junit::calls::{Attempt, Trouble};
use crate::junit::plan::{Test, Version};
use crate::junit::results::{Status, TestObserver, Verdict};
use partwise_message::{Diagnostic, Field, msg};

impl<O: TestObserver> Runner<'_, '_, O> {
    pub(super) fn life_cycle(&mut self, test: &Test, values: &[Word]) -> Attempt<()> {
        let class = self.level().class;
        let (for_class, for_method) =
            if class.version == Version::Four { (values, &[][..]) } else { (&[][..], values) };
        let objects = self.objects(for_class)?;
        let object = objects[objects.len() - 1];
        let levels: Vec<_> = self.levels.iter().map(|level| level.class).zip(objects).collect();
        let mut befores = levels.iter().flat_map(|(class, object)| class.before_each.iter().map(|&it| (*object, it)));
        let mut result = befores.try_for_each(|(object, method)| self.call_on(object, method, &[])).and_then(|()| {
            let result =
                if test.starts_afresh { self.afresh(test) } else { self.call_on(object, test.method, for_method) };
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

    /// Calls the test on a new object of newly loaded classes.
    fn afresh(&mut self, test: &Test) -> Attempt<()> {
        let saved = self.caller.machine.unload();
        let result = self.objects(&[]).and_then(|objects| self.call_on(objects[objects.len() - 1], test.method, &[]));
        self.caller.machine.restore(saved);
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
    pub(super) fn objects(&mut self, values: &[Word]) -> Attempt<Vec<Word>> {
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
                let problem = Diagnostic::error(msg!("java.unsupported-constructor", name = &class.name));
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
