//! Finds the test classes, their tests and their life cycle, in JUnit's order.

use super::annotations::Marks;
use super::names::{self, hash_code};
use super::plan::{Test, TestClass, TestKind, Version};
use super::results::{Status, Verdict};
use super::test_code::{is_foreign_test, lies_in_wait, starts_afresh};
use crate::{ClassId, ClassKind, MethodId, MethodKind, Origin, Program, Type, Visibility};
use partwise_message::{Diagnostic, Field, Severity, msg};
use rustc_hash::FxHashSet;

/// What a timeout allows. A JVM that has warmed up does about this much.
const STEPS_PER_MILLISECOND: u64 = 1_000_000;
/// Inner classes that inherit each other's nested classes multiply. This many are looked into.
const MAX_NESTED: usize = 2_000;
const MAX_DEPTH: usize = 20;

const TESTS: [&str; 3] = ["jupiter.api.Test", "jupiter.api.RepeatedTest", "jupiter.params.ParameterizedTest"];
const LIFE_CYCLE: [[&str; 4]; 2] = [
    ["BeforeClass", "Before", "After", "AfterClass"],
    ["jupiter.api.BeforeAll", "jupiter.api.BeforeEach", "jupiter.api.AfterEach", "jupiter.api.AfterAll"],
];

struct Discovery<'p> {
    program: &'p Program,
    reads_names: bool,
    count: u32,
    nested: usize,
    warnings: Vec<Diagnostic>,
}

pub fn discover(program: &Program) -> (Vec<TestClass>, Vec<Diagnostic>) {
    let written = program.methods().filter(|(_, method)| method.origin == Origin::Source);
    let mut parameters = written.flat_map(|(_, method)| &method.parameters).filter_map(|it| it.ty.class());
    let reads_names = parameters.any(|class| program.class(class).name == "TestInfo");
    let (mut discovery, mut found) =
        (Discovery { program, reads_names, count: 0, nested: 0, warnings: Vec::new() }, Vec::new());
    let mut source: Vec<_> = program.classes().filter(|it| it.1.origin == Origin::Source && !it.1.is_local).collect();
    source.sort_by_key(|(_, class)| class.span);
    for (id, class) in source.into_iter().filter(|it| it.1.kind == ClassKind::Class && !it.1.is_abstract) {
        if class.outer_slot.is_none() && class.visibility != Visibility::Private {
            found.extend([Version::Five, Version::Four].into_iter().flat_map(|it| discovery.class(id, it, &[])));
        } else if !Marks::of(program, &class.annotations).has("jupiter.api.Nested") {
            let is_test = |id: &&MethodId| TESTS.iter().any(|name| discovery.marks(**id).has(name));
            class.methods.iter().find(is_test).inspect(|&&test| discovery.warn(msg!("junit.not-nested"), test));
        }
    }
    discovery.warnings.sort_by_key(|warning| warning.place.span);
    discovery.warnings.dedup();
    (found, discovery.warnings)
}

impl<'p> Discovery<'p> {
    fn marks(&self, method: MethodId) -> Marks<'p> {
        Marks::of(self.program, &self.program.method(method).annotations)
    }

    fn warn(&mut self, message: partwise_message::Message, method: MethodId) {
        let warning = Diagnostic::error(message).at(self.program.method(method).name_span).in_field(Field::Source);
        self.warnings.push(Diagnostic { severity: Severity::Warning, ..warning });
    }

    /// The methods that a class declares or inherits, by class from itself upwards. JUnit sorts them by hash code.
    fn methods(&self, class: ClassId, version: Version) -> Vec<Vec<MethodId>> {
        let program = self.program;
        let (mut levels, mut seen) = (Vec::new(), FxHashSet::default());
        let owners = program.class(class).ancestors.iter().map(|&id| program.class(id));
        for owner in owners.filter(|it| it.origin == Origin::Source) {
            let mut own = owner.methods.clone();
            own.retain(|&id| {
                let method = program.method(id);
                // In JUnit 4, a method that overrides a test is one too.
                let is_marked = method.annotations.iter().any(|it| it.class.is_some() || it.name != "Override");
                let counts = version == Version::Five || is_marked || self.is_test_case(class);
                let is_new = counts && seen.insert(names::of_method(program, id));
                is_new && matches!(method.kind, MethodKind::Static | MethodKind::Instance)
            });
            own.sort_by_key(|&id| (hash_code(&program.method(id).name), names::of_method(program, id)));
            levels.extend((version == Version::Five || owner.kind == ClassKind::Class).then_some(own));
        }
        levels
    }

    fn test_case(&self, class: ClassId) -> Option<ClassId> {
        let mut ancestors = self.program.class(class).ancestors.iter().copied();
        ancestors.find(|&id| self.program.class(id).binary_name == "junit.framework.TestCase")
    }

    fn is_test_case(&self, class: ClassId) -> bool {
        self.test_case(class).is_some()
    }

    fn is_test(&self, class: ClassId, id: MethodId, version: Version) -> bool {
        let (marks, method) = (self.marks(id), self.program.method(id));
        match version {
            Version::Five => TESTS.iter().any(|it| marks.has(it)) || marks.all.iter().any(|it| is_foreign_test(it)),
            Version::Four if self.is_test_case(class) => {
                method.name.starts_with("test") && method.parameters.is_empty() && method.result == Type::Void
            }
            Version::Four => marks.has("Test"),
        }
    }

    /// `around` are the classes in which it is `@Nested`.
    fn class(&mut self, id: ClassId, version: Version, around: &[ClassId]) -> Option<TestClass> {
        let (program, first) = (self.program, self.count);
        let (marks, levels) = (Marks::inherited(program, id), self.methods(id, version));
        let (upwards, downwards) = (levels.concat(), Vec::from_iter(levels.into_iter().rev().flatten()));
        let mut methods = if version == Version::Five { downwards.clone() } else { upwards.clone() };
        methods.retain(|&method| self.is_test(id, method, version));
        let lineage = || around.iter().chain([&id]).rev().map(|&id| Marks::inherited(program, id));
        let mut problem = self.sort(&mut methods, version, &marks);
        let timeout = lineage().find_map(|marks| timeout(&marks));
        let has_blanks = version == Version::Five && lineage().any(|it| it.has("jupiter.api.DisplayNameGeneration"));
        let mut tests: Vec<_> =
            methods.into_iter().filter_map(|method| self.test(id, method, version, timeout)).collect();

        for test in tests.iter_mut().filter(|test| has_blanks && names::given(&self.marks(test.method)).is_none()) {
            test.name = test.name.replace('_', " ").replace("()", "").replace('(', " (");
        }
        let mut nested = Vec::new();
        let inner = program.class(id).ancestors.iter().flat_map(|&owner| program.class(owner).nested.iter().rev());
        for &inner in inner.filter(|inner| version == Version::Five && **inner != id && !around.contains(inner)) {
            let class = program.class(inner);
            let is_usable = class.outer_slot.is_some() && class.visibility != Visibility::Private && !class.is_abstract;
            if !is_usable || !Marks::of(program, &class.annotations).has("jupiter.api.Nested") {
                continue;
            } else if self.nested >= MAX_NESTED || around.len() >= MAX_DEPTH {
                problem = Marks::of(program, &class.annotations).get("jupiter.api.Nested").map(|it| it.unsupported());
                break;
            }
            self.nested += 1;
            nested.extend(self.class(inner, version, &[around, &[id]].concat()));
        }
        if tests.is_empty() && nested.is_empty() {
            return None;
        }
        self.count += 1;
        let marked = |methods: &[MethodId], name: &str| -> Vec<_> {
            methods.iter().copied().filter(|&method| self.marks(method).has(name)).collect()
        };
        let befores = if version == Version::Five { downwards } else { upwards.iter().rev().copied().collect() };
        let [before_all, before_each, after_each, after_all] = LIFE_CYCLE[version as usize];
        let own = Marks::of(program, &program.class(id).annotations);
        let lifetime = marks.get("jupiter.api.TestInstance").and_then(|it| it.text("value"));
        let fields = || program.class(id).ancestors.iter().flat_map(|&owner| &program.class(owner).fields);
        let rules = fields().filter(|it| version == Version::Four && Marks::of(program, &it.annotations).has("Rule"));
        let is_parameterized = version == Version::Four
            && marks.get("runner.RunWith").is_some_and(|it| {
                it.class_named("value").is_some_and(|runner| program.class(runner).name == "Parameterized")
            });
        let mut class = TestClass {
            class: id,
            version,
            name: names::given(&own).unwrap_or_else(|| {
                let class = program.class(id);
                let full =
                    class.binary_name.rsplit('.').next().filter(|_| around.is_empty() && version == Version::Five);
                full.unwrap_or(&class.name).replace('_', if has_blanks { " " } else { "_" })
            }),
            verdict: None,
            is_per_class: version == Version::Five && lifetime.is_some_and(|it| it == "PER_CLASS"),
            reads_names: self.reads_names,
            before_all: marked(&befores, before_all),
            before_each: marked(&befores, before_each),
            after_each: marked(&upwards, after_each),
            after_all: marked(&upwards, after_all),
            rules: rules.map(|field| field.slot).collect(),
            parameters: marked(&upwards, "runners.Parameterized$Parameters").pop().filter(|_| is_parameterized),
            tests,
            nested,
            numbers: first..self.count,
        };
        if let Some(base) = self.test_case(id).filter(|_| version == Version::Four) {
            let [before, after] = ["setUp", "tearDown"].map(|name| Vec::from_iter(program.method_named(base, name)));
            (class.before_all, class.before_each, class.after_each, class.after_all) = (vec![], before, after, vec![]);
        }
        let problem = problem.or_else(|| self.problem(&class, &marks, &upwards));
        class.verdict = disabled(if version == Version::Five { &own } else { &marks }, version, || {
            format!("class {}", program.class(id).binary_name)
        });
        class.verdict = class.verdict.take().or(problem.map(Verdict::unsupported)).or_else(|| self.refusal(&class));
        Some(class)
    }

    /// Applies the order that the class asks for, or says why it cannot.
    fn sort(&self, methods: &mut [MethodId], version: Version, marks: &Marks) -> Option<Diagnostic> {
        let program = self.program;
        let asked =
            marks.get(if version == Version::Five { "jupiter.api.TestMethodOrder" } else { "FixMethodOrder" })?;
        let orderer = asked.class_named("value").map(|class| program.class(class).name.clone());
        match orderer.or(asked.text("value")).as_deref() {
            Some("OrderAnnotation") => methods.sort_by_key(|&id| {
                let order = self.marks(id).get("jupiter.api.Order").and_then(|order| order.number("value"));
                order.unwrap_or((i32::MAX / 2).into())
            }),
            Some("MethodName" | "Alphanumeric" | "NAME_ASCENDING") => {
                methods.sort_by_key(|&id| &program.method(id).name)
            }
            Some("DisplayName") => methods.sort_by_key(|&id| self.name(id, version)),
            Some("DEFAULT") | None => {}
            Some(_) => return Some(asked.unsupported()),
        }
        None
    }

    fn name(&self, method: MethodId, version: Version) -> String {
        match version {
            Version::Four => self.program.method(method).name.clone(),
            Version::Five => {
                names::given(&self.marks(method)).unwrap_or_else(|| names::of_method(self.program, method))
            }
        }
    }

    fn test(&mut self, class: ClassId, id: MethodId, version: Version, outer_timeout: Option<u64>) -> Option<Test> {
        let (program, marks) = (self.program, self.marks(id));
        let method = program.method(id);
        let is_proper = method.has_this() && method.visibility != Visibility::Private && method.result == Type::Void;
        let problem = marks.problem().or_else(|| Marks::of(program, &method.parameter_annotations).problem());
        let problem = problem.or_else(|| method.problems.first().cloned());
        if version == Version::Five && problem.is_none() && (!is_proper || method.is_abstract) {
            self.warn(msg!("junit.not-a-test", name = &method.name), id);
            return None;
        }
        let four = marks.get("Test").filter(|_| version == Version::Four && !self.is_test_case(class));
        let millis = four.and_then(|test| test.number("timeout")).filter(|&millis| millis > 0);
        let steps = millis.map(|millis| STEPS_PER_MILLISECOND.saturating_mul(millis as u64));
        let pattern = |annotation: &crate::Annotation, usual: &str| annotation.text("name").unwrap_or(usual.to_owned());
        let kind = match (marks.get(TESTS[1]), marks.get(TESTS[2])) {
            _ if version == Version::Four => TestKind::Plain,
            (_, Some(annotation)) => {
                let sources = marks.all.iter().filter(|it| it.name.ends_with("Source"));
                let sources = sources.map(|&source| source.clone()).collect();
                TestKind::Parameterized { sources, pattern: pattern(annotation, "{default_display_name}") }
            }
            (Some(annotation), _) => TestKind::Repeated {
                times: annotation.number("value").unwrap_or_default().max(0) as u32,
                pattern: pattern(annotation, "repetition {currentRepetition} of {totalRepetitions}"),
            },
            _ => TestKind::Plain,
        };
        // With both, JUnit runs the method once more, without arguments.
        let both = marks.get(TESTS[0]).filter(|_| !matches!(kind, TestKind::Plain)).map(|it| it.unsupported());
        let verdict = disabled(&marks, version, || names::declaration(program, id));
        self.count += 1;
        Some(Test {
            number: self.count - 1,
            method: program.dispatch(class, id),
            name: self.name(id, version),
            verdict: verdict.or(problem.or(both).map(Verdict::unsupported)),
            kind,
            expected: four.and_then(|test| test.class_named("expected")),
            most_steps: steps.or(timeout(&marks)).or(outer_timeout).unwrap_or(u64::MAX),
            lies_in_wait: lies_in_wait(program, id),
            starts_afresh: starts_afresh(program, id),
        })
    }

    /// What may change how every test of the class runs, and is not supported.
    fn problem(&self, class: &TestClass, marks: &Marks, methods: &[MethodId]) -> Option<Diagnostic> {
        let program = self.program;
        let owners = || program.class(class.class).ancestors.iter().map(|&owner| program.class(owner));
        let runner = marks.get("runner.RunWith").filter(|it| {
            let is_usual = it.class_named("value").is_some_and(|runner| program.class(runner).name == "JUnit4");
            class.version == Version::Four && class.parameters.is_none() && !is_usual
        });
        let generator = marks.get("jupiter.api.DisplayNameGeneration");
        let runner =
            runner.or(generator.filter(|it| it.class_named("value").is_none_or(|it| !program.is_framework(it))));
        let of_field = |field: &crate::Field| {
            let marks = Marks::of(program, &field.annotations);
            let rule = marks.get("Rule").filter(|_| class.version == Version::Four);
            let is_known = field.ty.class().is_some_and(|ty| program.is_framework(ty));
            let is_proper = is_known && !field.is_static && field.visibility == Visibility::Public;
            let of_rule = rule.and_then(|it| field.problem.clone().or((!is_proper).then(|| it.unsupported())));
            marks.problem().or(of_rule)
        };
        let constructors = program.all_constructors(class.class);
        let others = methods.iter().copied().filter(|&id| !self.is_test(class.class, id, Version::Five));
        let of_method = |id: MethodId| {
            let (method, marks) = (program.method(id), self.marks(id));
            let problem = marks.problem().or_else(|| Marks::of(program, &method.parameter_annotations).problem());
            // A method with a result runs by itself only as a rule, or as the source of a class's values.
            let is_called = marks.all.iter().any(|it| it.name.ends_with("Rule") || it.name == "Parameters");
            let serves_all = !marks.has("Test") && (method.result == Type::Void || is_called);
            problem.or(marks.get("Rule").map(|rule| rule.unsupported())).filter(|_| serves_all)
        };
        (marks.problem().or(runner.map(|it| it.unsupported())))
            .or_else(|| owners().flat_map(|owner| &owner.problems).next().cloned())
            .or_else(|| owners().flat_map(|owner| &owner.fields).find_map(of_field))
            .or_else(|| others.chain(constructors).find_map(of_method))
    }

    /// What JUnit says to a class that breaks its rules.
    fn refusal(&self, class: &TestClass) -> Option<Verdict> {
        let program = self.program;
        let lists = [&class.before_all, &class.after_all, &class.after_each, &class.before_each];
        let roles = lists.into_iter().zip(["BeforeAll", "AfterAll", "AfterEach", "BeforeEach"]);
        let mut methods = roles.flat_map(|(list, role)| list.iter().map(move |&id| (id, role)));
        if class.version == Version::Five {
            let message = methods.find_map(|(id, role)| {
                let (method, is_for_all) = (program.method(id), role.ends_with("All"));
                let rule = match () {
                    () if !method.problems.is_empty() => return None,
                    () if method.result != Type::Void => "not return a value",
                    () if !is_for_all && !method.has_this() => "not be static",
                    () if is_for_all && method.has_this() && !class.is_per_class => {
                        "be static unless the test class is annotated with @TestInstance(Lifecycle.PER_CLASS)"
                    }
                    () => return None,
                };
                Some(format!("@{role} method '{}' must {rule}.", names::declaration(program, id)))
            });
            return Some(Verdict::refused("org.junit.platform.commons.JUnitException", message?));
        }
        let faults_of = |(id, role): (MethodId, &str)| {
            let (method, is_for_all) = (program.method(id), role.ends_with("All"));
            let rules = [
                (is_for_all && method.has_this(), "() should be static"),
                (!is_for_all && !method.has_this(), "() should not be static"),
                (method.visibility != Visibility::Public, "() should be public"),
                (method.result != Type::Void, "() should be void"),
                (!method.parameters.is_empty(), " should have no parameters"),
            ];
            let is_checked = method.origin == Origin::Source && method.problems.is_empty();
            let broken = rules.into_iter().filter(move |rule| rule.0 && is_checked);
            broken.map(|rule| format!("Method {}{}", method.name, rule.1))
        };
        let for_all = methods.by_ref().take(class.before_all.len() + class.after_all.len());
        let (owner, mut faults) = (program.class(class.class), Vec::from_iter(for_all.flat_map(faults_of)));
        if owner.visibility != Visibility::Public {
            faults.push(format!("The class {} is not public.", owner.binary_name));
        }
        let is_public = |id: &MethodId| program.method(*id).visibility == Visibility::Public;
        if program.all_constructors(class.class).filter(is_public).count() != 1 && !self.is_test_case(class.class) {
            faults.push("Test class should have exactly one public constructor".to_owned());
        }
        faults.extend(methods.chain(class.tests.iter().map(|test| (test.method, "Test"))).flat_map(faults_of));
        let list: String = (1..).zip(&faults).map(|(number, fault)| format!("\n  {number}. {fault}")).collect();
        let message = format!("Invalid test class '{}':{list}", owner.binary_name);
        (!faults.is_empty()).then(|| Verdict::refused("org.junit.runners.model.InvalidTestClassError", message))
    }
}

fn disabled(marks: &Marks, version: Version, what: impl Fn() -> String) -> Option<Verdict> {
    let annotation = marks.get(if version == Version::Five { "jupiter.api.Disabled" } else { "Ignore" })?;
    let reason = annotation.text("value").filter(|reason| !reason.trim().is_empty());
    let mut verdict = Verdict::of(Status::Skipped);
    verdict.message = reason.or((version == Version::Five).then(|| format!("{} is @Disabled", what())));
    Some(verdict)
}

/// What `@Timeout` allows, in steps.
fn timeout(marks: &Marks) -> Option<u64> {
    let annotation = marks.get("jupiter.api.Timeout")?;
    let millis = match annotation.text("unit").as_deref() {
        Some("NANOSECONDS") => 1e-6,
        Some("MICROSECONDS") => 1e-3,
        Some("MILLISECONDS") => 1.0,
        Some("SECONDS") | None => 1e3,
        Some(_) => return Some(u64::MAX),
    };
    Some((annotation.number("value")? as f64 * millis * STEPS_PER_MILLISECOND as f64) as u64)
}
