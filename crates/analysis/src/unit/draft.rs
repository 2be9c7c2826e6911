//! From a call to the steps of a test that a person could have written: no reflection, and no helper.
//!
//! An object is judged by what its own methods tell of it.

use crate::junit::{TestStep, qualified};
use crate::testcase::{Caller, Seen, observe, redirected};
use partwise_java::ir::Instr;
use partwise_java::{
    Effects, Machine, MethodId, MethodKind, Origin, Primitive, Program, SyntaxIndex, Type, Visibility, statements,
    tokens,
};
use partwise_message::{Message, msg};

const STEPS: u64 = 1_000_000;
/// The most getters and fields of one object that are asserted.
const MOST_PROPERTIES: usize = 6;

pub struct Draft {
    /// What the call is there to test.
    pub method: MethodId,
    /// Words for its name, after the method's.
    pub title: String,
    pub comment: Option<Message>,
    /// They are plain, but for `Alike` with a distance, which compares two `double[]`.
    pub steps: Vec<TestStep>,
    /// It calls something that declares exceptions.
    pub may_throw: bool,
}

/// A call that was written as if it stood in the class of `method`, with every name as another class has to say it,
/// and ending in the call itself: a draft sees for itself what that has changed.
pub fn standing_alone(program: &Program, call: &str, method: MethodId) -> Option<String> {
    let (mut program, context) = (program.clone(), program.method(method).class);
    let snippet = program.add_expression(call, &[], None, Some(context)).ok()?;
    let call = qualified(&program, snippet);
    Some(without_watched(&call).unwrap_or(call))
}

/// Shortens `…; s.push(1); s` and `…; int result = s.pop(); new Object[] {result, s}`.
fn without_watched(call: &str) -> Option<String> {
    let all = statements(call)?;
    let [setup @ .., own, last] = &all[..] else { return None };
    let words = tokens(last.value.as_ref()?);
    let is_list = words.len() > 1 && words[0].text == "new" && words.iter().all(|word| word.text != "(");
    (is_list || matches!(&words[..], [name] if name.is_word())).then_some(())?;
    let initial = SyntaxIndex::of_snippet(&own.text).locals.first().and_then(|local| local.value);
    let own = initial.map(|span| &own.text[span.range()]).unwrap_or(own.text.trim_end_matches(';'));
    Some(setup.iter().map(|statement| format!("{} ", statement.text)).collect::<String>() + own)
}

struct Drafter {
    program: Program,
    /// The function under test and its reference method, if that says what to expect.
    oracle: Option<(MethodId, MethodId)>,
    /// The statements so far.
    code: String,
}

impl Drafter {
    /// What an expression gives after the statements so far, its type, and whether a JVM must give the same.
    fn see(&mut self, expression: &str) -> Option<(Seen, Type, bool)> {
        let snippet = self.program.add_expression(&format!("{}{expression}", self.code), &[], None, None).ok()?;
        let (function, reference) = self.oracle.unzip();
        let program = redirected(&self.program, &[snippet], function.unwrap_or(snippet), reference).0;
        let mut machine = Machine::new(&program);
        machine.budget.steps = STEPS;
        let seen = Some(observe(&program, &mut machine, snippet, &mut ()).0).filter(Seen::ended)?;
        Some((seen, program.method(snippet).result.clone(), machine.unspecified_reads() == 0))
    }

    /// The assertion that an expression has the value that it has, if JUnit can compare that.
    fn value(&mut self, actual: &str) -> Option<TestStep> {
        let (seen, ty, _) = self.see(actual).filter(|seen| seen.2)?;
        match TestStep::equals(&self.program, seen.datum()?, &ty, actual)? {
            TestStep::Alike { expected, actual, .. } if ty == Type::Primitive(Primitive::Double).array() => {
                Some(TestStep::Alike { expected, actual, delta: Some("1e-9".into()) })
            }
            step => Some(step).filter(TestStep::is_plain),
        }
    }

    /// The assertions about a variable.
    fn about(&mut self, name: &str) -> Vec<TestStep> {
        if let Some(step) = self.value(name) {
            return vec![step];
        }
        let Some((seen, ty, _)) = self.see(name) else { return Vec::new() };
        let readers = properties(&self.program, &ty).into_iter().map(|member| format!("{name}.{member}"));
        let mut steps: Vec<_> =
            readers.filter_map(|reader| self.printed_or_value(&reader)).take(MOST_PROPERTIES).collect();
        if steps.is_empty() && seen.datum().is_some() {
            steps.extend(self.printed(name));
        }
        steps
    }

    fn printed_or_value(&mut self, actual: &str) -> Option<TestStep> {
        self.value(actual).or_else(|| self.printed(actual))
    }

    /// One that compares a value as it prints, unless that is by its address.
    fn printed(&mut self, actual: &str) -> Option<TestStep> {
        let reader = match self.see(actual)?.1 {
            Type::Array(element) if element.is_reference() => format!("Arrays.deepToString({actual})"),
            Type::Array(_) => format!("Arrays.toString({actual})"),
            _ => format!("{actual}.toString()"),
        };
        self.value(&reader)
    }
}

/// The getters and the fields by which a test can look at an object of the source, without changing it.
fn properties(program: &Program, ty: &Type) -> Vec<String> {
    let ancestors = ty.class().into_iter().flat_map(|class| &program.class(class).ancestors);
    let mut all = Vec::new();
    for class in ancestors.map(|&id| program.class(id)).filter(|class| class.origin == Origin::Source) {
        let is_getter = |&&id: &&MethodId| {
            let method = program.method(id);
            let Effects { changes, .. } = program.effects(id, 0);
            (method.kind == MethodKind::Instance && method.parameters.is_empty() && method.throws.is_empty())
                && (method.result != Type::Void && method.visibility != Visibility::Private && !changes)
                && !["hashCode", "toString", "iterator"].contains(&&*method.name)
        };
        let getters = class.methods.iter().filter(is_getter).map(|&id| format!("{}()", program.method(id).name));
        let fields = class.fields.iter().filter(|field| !field.is_static && field.visibility != Visibility::Private);
        let new: Vec<_> =
            getters.chain(fields.map(|field| field.name.clone())).filter(|it| !all.contains(it)).collect();
        all.extend(new);
    }
    all
}

impl Draft {
    /// `oracle` is the function under test and its reference method. Without one the test asserts what the code does
    /// now, and says so. None if the call does not compile or does not end.
    pub fn of(program: &Program, call: &str, oracle: Option<(MethodId, MethodId)>) -> Option<Draft> {
        let mut drafter = Drafter { program: program.clone(), oracle: None, code: String::new() };
        let snippet = drafter.program.add_expression(call, &[], None, None).ok()?;
        let callees = drafter.program.method(snippet).body.code.iter().filter_map(|instr| match *instr {
            Instr::Call { method, .. } | Instr::CallVirtual { method, .. } => Some(method),
            _ => None,
        });
        let callees: Vec<_> = callees.collect();
        let is_own =
            |id: &MethodId| program.methods().nth(id.0 as usize).is_some_and(|it| it.1.origin != Origin::Library);
        let method = callees.iter().copied().rfind(is_own)?;
        let may_throw = callees.iter().any(|&id| !drafter.program.method(id).throws.is_empty());
        // A static reference method leaves the object as it was.
        let is_like = |(own, other): &(MethodId, MethodId)| {
            let is_alike = program.method(*own).has_this() == program.method(*other).has_this();
            *own == method && (is_alike || !program.effects(method, 0).changes)
        };
        drafter.oracle = oracle.filter(is_like);

        let steps = drafter.steps(call, Caller::new(program, method).sees_effects())?;
        let asserts = steps.iter().any(|step| !matches!(step, TestStep::Statement(_)));
        let comment = match asserts {
            true => drafter.oracle.is_none().then(|| msg!("junit.unconfirmed")),
            false => Some(msg!("unit.assert-here")),
        };
        Some(Draft { method, title: title_of(call, &program.method(method).name), comment, steps, may_throw })
    }
}

impl Drafter {
    /// With `has_effects`, the variables that the last statement names are looked at after it.
    fn steps(&mut self, call: &str, has_effects: bool) -> Option<Vec<TestStep>> {
        let all = statements(call)?;
        let (last, setup) = all.split_last()?;
        let mut steps: Vec<_> = setup.iter().map(|statement| self.statement(statement.text.clone())).collect();
        let value = last.value.as_ref()?;
        let (seen, ty, _) = self.see(value)?;
        let variables = SyntaxIndex::of_snippet(call).locals;
        let variables = Vec::from_iter(variables.iter().map(|local| &call[local.name.range()]));
        match (seen, self.value(value)) {
            (Seen::Thrown { class, .. }, _) => {
                steps.push(TestStep::Throws { class: self.program.class_name(class), code: format!("{value};") });
                return Some(steps);
            }
            _ if ty == Type::Void => steps.push(self.statement(format!("{value};"))),
            (_, Some(step)) => {
                self.statement(format!("{value};"));
                steps.push(step);
            }
            (_, None) => {
                let name = if variables.contains(&"result") { "actual" } else { "result" };
                let ty = self.program.type_name(&self.program.input_type(&ty));
                steps.push(self.statement(format!("{ty} {name} = {value};")));
                steps.extend(self.about(name));
            }
        }
        let is_named = |name: &&str| has_effects && tokens(value).iter().any(|token| token.text == *name);
        variables.into_iter().filter(is_named).for_each(|name| steps.extend(self.about(name)));
        Some(steps)
    }

    fn statement(&mut self, text: String) -> TestStep {
        self.code += &format!("{text} ");
        TestStep::Statement(text)
    }
}

/// The arguments of the last call of a method, as `with 1 minus 2`, if they are a few short literals.
fn title_of(call: &str, method: &str) -> String {
    let all = tokens(call);
    let start = all.windows(2).rposition(|pair| pair[0].text == method && pair[1].text == "(");
    let arguments = all[start.map_or(all.len(), |at| at + 2)..].iter().map(|token| token.text);
    let words = arguments.filter(|text| ![",", ")"].contains(text)).map(|text| match text {
        "-" => Some("minus"),
        "\"\"" => Some("empty"),
        "true" | "false" | "null" => Some(text),
        _ => {
            let inside = text.trim_matches(['"', '\'']).trim_end_matches(".0");
            let is_literal = inside != text || text.starts_with(|sign: char| sign.is_ascii_digit());
            (is_literal && inside.len() < 10 && inside.chars().all(char::is_alphanumeric)).then_some(inside)
        }
    });
    let words = words.collect::<Option<Vec<_>>>().filter(|words| (1..=4).contains(&words.len()));
    words.map(|words| format!("with {}", words.join(" "))).unwrap_or_default()
}
