//! The text of a call, and what a test with that text sees.

use super::equality::visible;
use super::{Seen, overloads};

use partwise_java::{Datum, Machine, MethodId, MethodKind, Observer, Program, Script, SyntaxIndex, Type, tokens};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Call {
    pub code: String,
    /// The start of `code` that only builds the inputs.
    pub setup: String,
    /// For a table, where objects are built: `new Stack(); push(1); pop()`. Otherwise empty.
    pub brief: String,
    /// If `code` is nothing but a call of the function, the text before the bracket and the arguments.
    pub parts: Option<(String, Vec<String>)>,
    /// Whether there is a list, set or map among the inputs that it was written for.
    pub has_collection: bool,
}

/// A call without its layout and its last semicolon, so that two ways to type it are one key.
pub fn key(call: &str) -> String {
    let words: Vec<_> = tokens(call).iter().map(|token| token.text).collect();
    words.join(" ").trim_end_matches([' ', ';']).to_owned()
}

/// Shortens `Stack s = new Stack(); s.push(1)` to `new Stack(); push(1)`. A text that does not start by declaring
/// `name`, or that uses it other than before a dot, stays as it is.
fn without_variable(text: String, name: &str) -> String {
    let syntax = SyntaxIndex::of_snippet(&text);
    let declared = syntax.locals.iter().find(|local| local.start == 0 && text[local.name.range()] == *name);
    let Some(value) = declared.and_then(|local| local.value) else { return text };
    let (mut kept, mut from) = (String::new(), value.start as usize);
    for (variable, member) in syntax.uses(name) {
        let Some(member) = member else { return text.clone() };
        kept += &text[from..variable.start as usize];
        from = member.start as usize;
    }
    kept + &text[from..]
}

impl Call {
    pub fn typed(text: &str) -> Call {
        Call { code: text.to_owned(), ..Call::default() }
    }
}

/// Calls one function. Its `inputs` may start with a receiver.
///
/// A `void` method is judged by what it does to its inputs, and one that changes its receiver also by that, so the
/// test ends with the inputs that are *watched*.
#[derive(Clone, Copy)]
pub struct Caller<'p> {
    program: &'p Program,
    function: MethodId,
    changes_receiver: bool,
}

impl<'p> Caller<'p> {
    pub fn new(program: &'p Program, function: MethodId) -> Self {
        let changes_receiver =
            program.method(function).kind == MethodKind::Instance && program.effects(function, 0).changes;
        Caller { program, function, changes_receiver }
    }

    fn gives_nothing(&self) -> bool {
        let method = self.program.method(self.function);
        method.result == Type::Void && method.kind != MethodKind::Constructor
    }

    /// A receiver of such a class needs a variable, since `new Tree<>().add(1)` gives javac no type that meets the bound.
    fn has_bounded_class(&self) -> bool {
        let class = self.program.class(self.program.method(self.function).class);
        class.type_parameters.iter().any(|&id| self.program.variable(id).bounds != [Type::OBJECT])
    }

    /// Whether a test may see more than the result.
    pub fn sees_effects(&self) -> bool {
        self.gives_nothing() || self.changes_receiver
    }

    /// Each input's name, its type and whether it is watched.
    fn slots(&self, inputs: &[Datum]) -> impl Iterator<Item = (&'p str, Type, bool)> {
        let (program, method) = (self.program, self.program.method(self.function));
        let receiver =
            (inputs.len() > method.parameters.len()).then(|| ("", program.own_type(method.class), self.sees_effects()));
        let parameters =
            method.parameters.iter().map(|each| (each.name.as_str(), each.ty.clone(), self.gives_nothing()));
        let all = receiver.into_iter().chain(parameters).zip(inputs);
        all.map(move |((name, ty, is_watched), input)| (name, ty, is_watched && can_change(program, input)))
    }

    /// The texts of the call, the most readable first; none if an input cannot be written in Java. Only the last is
    /// sure to pass just these inputs: `List.of(1)` cannot be changed, or be asked for null.
    pub fn write(&self, inputs: &[Datum]) -> Vec<Call> {
        let Some(exact) = self.written(inputs, true) else { return Vec::new() };
        let plain = self.written(inputs, false).filter(|plain| plain.code != exact.code && !self.gives_nothing());
        plain.into_iter().chain([exact]).collect()
    }

    /// Whether the function may change a collection that it is given, so that only the last text of its calls will do.
    pub fn changes_collections(&self) -> bool {
        let (program, method) = (self.program, self.program.method(self.function));
        (u16::from(method.has_this())..).zip(&method.parameters).any(|(register, parameter)| {
            program.shape(&parameter.ty).is_collection() && program.effects(self.function, register).changes
        })
    }

    fn written(&self, inputs: &[Datum], is_exact: bool) -> Option<Call> {
        let (program, method) = (self.program, self.program.method(self.function));
        let (mut script, mut texts, mut watched) = (Script::new(program, inputs), Vec::new(), Vec::new());
        let is_overloaded = !overloads::of(program, self.function).is_empty();
        for ((name, ty, is_watched), input) in self.slots(inputs).zip(inputs) {
            let (ty, must_fit) = (program.input_type(&ty), is_overloaded && !name.is_empty());
            let mut text = script.value(input, &ty, name, is_exact || must_fit)?;
            if is_watched || name.is_empty() && self.has_bounded_class() {
                text = script.variable(&text, &ty, name);
                watched.extend((is_watched && !watched.contains(&text)).then(|| text.clone()));
            }
            let is_declared = is_watched && !matches!(input, Datum::Changed(..));
            texts.push(if must_fit && !is_declared {
                overloads::exactly_typed(program, input, &ty, text)
            } else {
                text
            });
        }
        let receiver = texts.first().filter(|_| inputs.len() > method.parameters.len()).cloned();
        let callee = match method.kind {
            MethodKind::Constructor => format!("new {}", program.class_name(method.class)),
            _ if inputs.len() > method.parameters.len() => format!("{}.{}", texts.remove(0), method.name),
            _ => method.name.clone(),
        };
        let (setup, call) = (script.statements(), format!("{callee}({})", texts.join(", ")));
        let brief = match receiver {
            Some(receiver) => without_variable(format!("{setup}{call}"), &receiver),
            None if setup.is_empty() || !inputs.iter().any(|input| input.made_class(program).is_some()) => {
                String::new()
            }
            None => format!("{setup}{call}"),
        };
        let ending = match &watched[..] {
            [] => call,
            [only] if self.gives_nothing() => format!("{call}; {only}"),
            _ if self.gives_nothing() => {
                format!("{call}; new {}[] {{{}}}", program.jdk_name("Object"), watched.join(", "))
            }
            _ => {
                let ty = program.result_type(self.function, &program.input_type(&program.own_type(method.class)));
                let result = script.variable(&call, &program.input_type(&ty), "result");
                format!(
                    "{}new {}[] {{{result}, {}}}",
                    script.statements(),
                    program.jdk_name("Object"),
                    watched.join(", ")
                )
            }
        };
        let parts = (setup.is_empty() && !self.gives_nothing()).then_some((callee, texts));
        let is_collection = |part: &Datum| matches!(part, Datum::List(_) | Datum::Set(_) | Datum::Map(_));
        let has_collection = inputs.iter().any(|input| input.any(&is_collection));
        Some(Call { code: format!("{setup}{ending}"), setup, brief, parts, has_collection })
    }

    /// The receiver as a call that returns leaves it.
    pub fn state_after(&self, machine: &mut Machine, inputs: &[Datum]) -> Option<String> {
        let words = machine.load_inputs(self.function, inputs, &mut ()).ok()?;
        machine.call_virtual(self.function, &words, &mut ()).ok()?;
        let seen = Seen::of(self.program, machine, Ok(*words.first()?), &Type::OBJECT);
        Some(seen.remark().map_or_else(|| seen.show(self.program), Into::into))
    }

    /// What the test that [`Caller::write`] gives would see, and the steps of the call itself. `None` if the inputs
    /// cannot be built. The observer does not hear of their building.
    pub fn see(&self, machine: &mut Machine, inputs: &[Datum], observer: &mut impl Observer) -> Option<(Seen, u64)> {
        let method = self.program.method(self.function);
        let words = machine.load_inputs(self.function, inputs, &mut ()).ok()?;
        let (result, steps) = (machine.call_virtual(self.function, &words, observer), machine.steps());
        let Ok(word) = result else { return Some((machine.outcome(result, &Type::Void).into(), steps)) };
        let own = if method.kind == MethodKind::Constructor { Type::raw(method.class) } else { method.result.clone() };
        let watched =
            self.slots(inputs).zip(&words[words.len() - inputs.len()..]).filter(|((.., is_watched), _)| *is_watched);
        let all = (!self.gives_nothing())
            .then_some((word, own))
            .into_iter()
            .chain(watched.map(|((_, ty, _), &word)| (word, ty)));
        let values: Vec<_> = all.map(|(word, ty)| visible(machine, word, &ty)).collect();
        Some((
            if values.is_empty() { Seen::Printed(machine.output()) } else { Seen::Value(Datum::List(values)) },
            steps,
        ))
    }
}

/// Whether a method could change this input in a way that shows afterwards.
fn can_change(program: &Program, datum: &Datum) -> bool {
    match datum {
        Datum::Null | Datum::Primitive(..) | Datum::String(_) | Datum::Enum(..) => false,
        Datum::Call(..) if program.temporal_of(datum).is_some() => false,
        Datum::Call(maker, _) if program.method(*maker).kind == MethodKind::Constructor => {
            !program.class(program.method(*maker).class).slots.is_empty()
        }
        _ => true,
    }
}
