//! From a test as Java text back to inputs: what it passes to the function, and the calls by which it built them.

use super::{Detail, Frame, Machine, Observer};
use crate::ir::{Pc, Word};
use crate::{ClassId, Datum, Member, MethodId, MethodKind, Origin, Program, Step, Type};

/// A test that does more than this to objects is not followed.
const MOST_STEPS: usize = 2_000;

struct Tracer<'p> {
    program: &'p Program,
    function: MethodId,
    /// The objects that the test has made, and how. In `histories`, [`Datum::Same`] counts in `objects`.
    objects: Vec<Word>,
    histories: Vec<(Datum, Vec<Step>)>,
    /// For each call in progress: what its result is, if it makes an object; and whether it is a step.
    calls: Vec<(Option<Datum>, Option<usize>)>,
    steps: usize,
    /// For each call of the function: its inputs as they were built, and as they were.
    found: Vec<(Vec<Datum>, Vec<Datum>)>,
}

impl Machine<'_> {
    /// The inputs of each call of `function` that stands in the text of `test`, the receiver first. `None` for those
    /// that cannot be built again exactly as they were.
    pub fn inputs_of(&mut self, test: MethodId, function: MethodId) -> Vec<Option<Vec<Datum>>> {
        let (program, mut tracer) = (self.program, Tracer::new(self.program, function));
        self.reset();
        _ = self.call(test, &[], &mut tracer);
        let mut is_alike = |built: &[Datum], seen: &[Datum]| {
            let Ok(words) = self.load_inputs(function, built, &mut ()) else { return false };
            let again = words.into_iter().zip(input_types(program, function)).map(|(word, ty)| self.read(word, &ty));
            built.len() == seen.len() && again.zip(seen).all(|(a, b)| a.show(program) == b.show(program))
        };
        tracer.found.into_iter().map(|(built, seen)| is_alike(&built, &seen).then_some(built)).collect()
    }

    /// What an expression without parameters gives, by the calls that build it, if those build it again exactly.
    pub fn built(&mut self, expression: MethodId) -> Option<Datum> {
        let (program, mut tracer) = (self.program, Tracer::new(self.program, expression));
        let ty = &program.method(expression).result;
        self.reset();
        let word = self.call(expression, &[], &mut tracer).ok()?;
        let (seen, mut built) = (self.read(word, ty), self.read_around(word, ty, &tracer.objects));
        tracer.expand(&mut built, &mut Vec::new(), &mut Vec::new())?;
        self.reset();
        let again = self.load(&built, ty).ok()?;
        (self.read(again, ty).show(program) == seen.show(program)).then_some(built)
    }
}

fn input_types(program: &Program, method: MethodId) -> impl Iterator<Item = Type> {
    let method = program.method(method);
    let receiver = (method.kind == MethodKind::Instance).then_some(Type::OBJECT);
    receiver.into_iter().chain(method.parameters.iter().map(|parameter| parameter.ty.clone()))
}

impl<'p> Tracer<'p> {
    fn new(program: &'p Program, function: MethodId) -> Self {
        let (objects, histories, calls, found) = Default::default();
        Tracer { program, function, objects, histories, calls, steps: 0, found }
    }

    fn number(&self, object: Word) -> Option<usize> {
        self.objects.iter().position(|&known| known == object)
    }

    fn read(&self, frame: &Frame, known: &[Word]) -> Vec<Datum> {
        let first = usize::from(self.program.method(frame.method).kind == MethodKind::Constructor);
        let words = frame.registers[first..].iter().zip(input_types(self.program, frame.method));
        words.map(|(&word, ty)| frame.read_around(word, &ty, known)).collect()
    }

    /// Puts each object's history where it first stands. `numbers` are those that the objects have got so far.
    fn expand(&self, datum: &mut Datum, numbers: &mut Vec<usize>, open: &mut Vec<usize>) -> Option<()> {
        let &mut Datum::Same(index) = datum else {
            let is_buildable = !matches!(datum, Datum::Object(..) | Datum::Cut);
            datum.parts_mut().into_iter().try_for_each(|part| self.expand(part, numbers, open))?;
            numbers.extend(datum.made_class(self.program).map(|_| usize::MAX));
            return is_buildable.then_some(());
        };
        let index = index as usize;
        if let Some(number) = numbers.iter().position(|&known| known == index) {
            *datum = Datum::Same(number as u32);
            return Some(());
        }
        (!open.contains(&index) && open.len() < 100).then(|| open.push(index))?;
        let (mut made, mut steps) = self.histories[index].clone();
        self.expand(&mut made, numbers, open)?;
        *numbers.last_mut()? = index;
        steps.iter_mut().flat_map(|step| &mut step.arguments).try_for_each(|part| self.expand(part, numbers, open))?;
        open.pop();
        *datum = if steps.is_empty() { made } else { Datum::Changed(Box::new(made), steps) };
        Some(())
    }

    fn call(&mut self, frame: &Frame) -> (Option<Datum>, Option<usize>) {
        let (program, method) = (self.program, self.program.method(frame.method));
        let receiver = method.has_this().then(|| frame.registers[0]);
        let class = receiver.and_then(|receiver| frame.class_of(receiver));
        let mut arguments = self.read(frame, &self.objects);
        if frame.method == class.map_or(self.function, |class| program.dispatch(class, self.function)) {
            let (mut built, mut numbers) = (arguments.clone(), Vec::new());
            let expanded = built.iter_mut().try_for_each(|input| self.expand(input, &mut numbers, &mut Vec::new()));
            self.found.push((expanded.map(|()| built).unwrap_or_default(), self.read(frame, &[])));
        }
        match (method.kind, receiver.zip(class)) {
            (MethodKind::Static, _) => (Some(Datum::Call(frame.method, arguments)), None),
            // An anonymous class that only has an initialiser block behaves as its superclass.
            (MethodKind::Constructor, Some((object, class))) if self.adds_no_method(class, method.class) => {
                self.note(object, Datum::Call(frame.method, arguments));
                (None, None)
            }
            (MethodKind::Instance, Some((object, _))) if program.effects(frame.method, 0).changes => {
                let step =
                    Step { member: Member::Method(frame.method), arguments: arguments.split_off(1), may_throw: false };
                (None, self.number(object).inspect(|&number| self.histories[number].1.push(step)))
            }
            _ => (None, None),
        }
    }

    fn adds_no_method(&self, class: ClassId, parent: ClassId) -> bool {
        self.program.class(class).overrides == self.program.class(parent).overrides
    }

    fn note(&mut self, object: Word, made: Datum) {
        if object != 0 && made.made_class(self.program).is_some() && self.number(object).is_none() {
            self.objects.push(object);
            self.histories.push((made, Vec::new()));
        }
    }

    fn assignment(&mut self, frame: &Frame, object: Word, slot: u16, value: Word) -> Option<()> {
        let (program, number) = (self.program, self.number(object)?);
        let (owner, at) = program.class(frame.class_of(object)?).ancestors.iter().find_map(|&owner| {
            let mut fields = program.class(owner).fields.iter();
            Some((owner, fields.position(|field| !field.is_static && field.slot == u32::from(slot))?))
        })?;
        let arguments = vec![frame.read_around(value, &program.class(owner).fields[at].ty, &self.objects)];
        self.histories[number].1.push(Step { member: Member::Field(owner, at), arguments, may_throw: false });
        Some(())
    }
}

impl Observer for Tracer<'_> {
    const IS_DETAILED: bool = true;

    fn detail(&mut self, method: MethodId, _: Pc, detail: Detail) {
        let is_followed = self.program.method(method).origin == Origin::Snippet && self.steps < MOST_STEPS;
        match detail {
            Detail::Call(frame) => {
                let is_own = matches!(self.program.method(frame.method).origin, Origin::Source | Origin::Generated);
                self.steps += usize::from(is_followed && is_own);
                let call = if is_followed && is_own { self.call(frame) } else { (None, None) };
                self.calls.push(call);
            }
            Detail::Exit(result) => match (self.calls.pop().unwrap_or_default(), result) {
                ((Some(made), _), Some(object)) => self.note(object, made),
                ((_, Some(number)), None) => {
                    self.histories[number].1.last_mut().into_iter().for_each(|step| step.may_throw = true)
                }
                _ => {}
            },
            Detail::Assignment { frame, object, slot, value } if is_followed => {
                self.steps += 1;
                self.assignment(frame, object, slot, value);
            }
            _ => {}
        }
    }
}
