//! What is refused, how it is worded, and what still runs beside it.

use partwise_java::{Datum, Limit, Machine, Outcome, Program, RunBudget};

#[test]
fn messages_and_their_places() {
    let mut wrong = Vec::new();
    for case in include_str!("errors.txt").trim().split("\n\n").skip(1) {
        let mut source = case.split("\n> ").next().unwrap().replace(['«', '»'], "");
        let problem = Program::compile(&source).diagnostics().into_iter().next();
        if let Some(span) = problem.as_ref().and_then(|problem| problem.place.span) {
            source.insert(span.end as usize, '»');
            source.insert(span.start as usize, '«');
        }
        let found = format!("{source}\n> {}", problem.map(|problem| problem.to_string()).unwrap_or_default());
        wrong.extend((found != case).then_some(found));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

fn outcome(source: &str, call: &str) -> Result<Outcome, String> {
    let mut program = Program::compile(source);
    let method = program.add_expression(call, &[], None, None).map_err(|problem| problem.message.code.to_string())?;
    let mut machine = Machine::new(&program);
    machine.budget = RunBudget { steps: 3_000_000, memory: 1 << 20, ..RunBudget::default() };
    Ok(machine.run(method, &[]))
}

#[test]
fn a_fault_stops_only_what_reaches_it() {
    let source = "class A {
        static Console in = System.console();
        static Comparator<A> order = (a, b) -> Thread.activeCount();
        static Scanner keyboard = new Scanner(System.in);
        static int fine() { return 1; }
        static int open() { if (true) { return 1; }
        static int header(int) { return 1; }
        static int header() { return 2; }
        static int reads() { return in.readLine().length(); }
        static int indirect() { return fine() > 5 ? reads() : 0; }
        int method() { return fine(); }
        public boolean equals(Object) { return true; }
        public String toString() { return System.getenv(\"HOME\"); }
    }";
    for call in ["fine()", "new A().method()", "A.method()"] {
        assert_eq!(outcome(source, call), Ok(Outcome::Value(Datum::int(1))), "{call}");
    }
    for (call, code) in [
        ("open()", "java.open-brace"),
        ("header()", "java.parameter-form"),
        ("indirect()", "java.unsupported-class"),
        ("new A().toString()", "java.unsupported-member"),
        ("$Support.ofChars(new char[0], 0, 9)", "java.unknown-variable"),
        ("order", "java.unsupported-class"),
    ] {
        assert_eq!(outcome(source, call), Err(code.to_owned()));
    }
    for call in ["\"\" + new A()", "List.of(1).contains(new A())", "keyboard.nextInt()", "String.format(\"%tY\", 1L)"] {
        assert!(matches!(outcome(source, call), Ok(Outcome::Unsupported(_))), "{call}");
    }
}

/// A warning must be true, and javac accepts these.
#[test]
fn sound_programs_have_no_mistakes() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs")).unwrap() {
        let source = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        let source = format!("import java.util.*; import java.math.*; import java.util.regex.*; {source}");
        let place = |it: &partwise_message::Diagnostic| format!("{it} {}", &source[it.place.span.unwrap().range()]);
        assert_eq!(Program::compile(&source).mistakes().iter().map(place).collect::<Vec<_>>(), [""; 0]);
    }
}

/// javac accepts these where it has the library, or is of a later version.
#[test]
fn what_other_libraries_and_versions_bring_is_no_mistake() {
    for source in [
        "import acm.program.*; class A extends ConsoleProgram { public void run() { println(readInt()); } }",
        "import org.joda.time.*; class A { int f(LocalDate date) { return date.getMonthOfYear(); } }",
        "import java.sql.*; import java.awt.*; class A { Date date; void f(List list) { list.select(0); } }",
        "import static org.apache.commons.lang3.StringUtils.*; class A { Object f() { return isBlank(EMPTY); } }",
        "class A { Object f() { return com.google.common.base.Strings.repeat(\"a\", 2); } }",
        "import lombok.Value; @Value class A { final int n; } class B { int f() { return new A(1).getN(); } }",
        "import java.util.*; class A { SequencedMap<A, A> f() { return HashMap.newHashMap(Math.ceilMod(1, 2)); } }",
        "package app; interface Repo<T> {} package app.web; import org.data.Repo; interface A extends Repo<A, A> {}",
        "class A { int f(String text) { return text.indexOf('a', 1, 2); } }",
        "import java.util.stream.*; abstract class A implements Stream<A> {} interface B extends IntStream {}",
    ] {
        let program = Program::compile(source);
        assert_eq!((program.mistakes(), program.diagnostics().is_empty()), (Vec::new(), false), "{source}");
    }
}

/// The results are those of OpenJDK 25.
#[test]
fn the_everyday_members_of_java_21_run() {
    for (call, expected) in [
        (
            "var l = new ArrayList<>(List.of(1, 2)); l.addFirst(0); l.addLast(l.removeFirst()); l + \"\" + l.getLast()",
            "[1, 2, 0]0",
        ),
        (
            "var l = new ArrayList<>(List.of(1, 2)); var r = l.reversed(); r.add(0); l.removeLast(); r + \"\" + l",
            "[1, 0][0, 1]",
        ),
        ("var s = \"\"; try { List.of().getFirst(); } catch (NoSuchElementException e) { s = \"none\"; } s", "none"),
        ("new TreeSet<>(List.of(2, 1)).getFirst() + new StringBuilder().repeat(\"ab\", 2).toString()", "1abab"),
        (
            "Math.clamp(1L << 40, 0, 9) + \" \" + Math.clamp(-0.0, 0, 1) + Math.ceilDiv(7, 2) + Math.ceilDiv(-7, 2)",
            "9 0.04-3",
        ),
    ] {
        assert_eq!(outcome("", call), outcome("", &format!("{expected:?}")), "{call}");
    }
}

#[test]
fn exit_and_other_zones_stop_a_run_only_when_reached() {
    for code in ["System.exit(1)", "ZoneId.of(\"Europe/Berlin\")", "DateTimeFormatter.ofPattern(\"QQ\")"] {
        let source = format!("int f(int x) {{ try {{ if (x < 0) {code}; }} catch (Throwable e) {{}} return x; }}");
        assert_eq!(outcome(&source, "f(1)"), Ok(Outcome::Value(Datum::int(1))), "{code}");
        assert!(matches!(outcome(&source, "f(-1)"), Ok(Outcome::Unsupported(_))), "{code}");
    }
}

#[test]
fn every_run_ends() {
    for (call, limit) in [
        ("for (int i = 0; i <= Integer.MAX_VALUE; i++) {} 1", Limit::Steps),
        ("while (true) try { throw new Error(); } catch (Error e) {} finally { new int[9].clone(); }", Limit::Steps),
        ("f(0)", Limit::Steps),
        ("BigInteger.TEN.pow(Integer.MAX_VALUE)", Limit::Steps),
        ("\"ab\".repeat(1_000_000_000)", Limit::Memory),
        ("new int[Integer.MAX_VALUE]", Limit::Memory),
        ("new long[9999][9999]", Limit::Memory),
        ("String s = \"a\"; while (true) s += s;", Limit::Memory),
        ("\"a\".repeat(60).matches(\"(a|aa)*(a|aa)*(?=b)\")", Limit::Steps),
    ] {
        assert_eq!(
            outcome("int f(int n) { try { return f(n + 1); } finally { f(n); } }", call),
            Ok(Outcome::DidNotFinish(limit)),
            "{call}"
        );
    }
}

/// The stack is that of the WebAssembly build.
#[test]
fn deep_text_works_or_is_refused() {
    let check = || {
        for (before, open, middle, close, after) in [
            ("return ", "(", "x", ")", ";"),
            ("return ", "(x + ", "x", ")", ";"),
            ("return ", "- ", "x", "", ";"),
            ("return ", "g(", "x", ")", ";"),
            ("return ", "(int) ", "x", "", ";"),
            ("return ", "x = ", "x", "", ";"),
            ("return ", "x > 0 ? 1 : ", "x", "", ";"),
            ("int[] a = {0}; return ", "a[", "0", "]", ";"),
            ("return ", "", "x", " + x", ";"),
            ("return ", "", "x < 0", " || x < 0", " ? 1 : 0;"),
            ("return ", "", "\"\"", ".trim()", ".length();"),
            ("return ", "new Integer(", "x", ")", ";"),
            ("", "{", "", "}", "return x;"),
            ("", "if (x > 0) {", "", "}", "return x;"),
            ("", "if (x > 0) x++; else ", "x--;", "", "return x;"),
            ("", "while (x > 0) {", "", "}", "return x;"),
            ("", "try {", "", "} finally {}", "return x;"),
            ("", "switch (x) { case 0: ", "", "}", "return x;"),
            ("", "List<", "String", ">", " list; return x;"),
            ("", "List<", "String", ">[]", " list; return x;"),
            ("int", "[]", " a", "", "; return x;"),
            ("return new int", "[1]", "", "", ".length;"),
            ("return ", "new Object[] {", "", "}", ".length;"),
            ("try (", "AutoCloseable r# = null;", "", "", ") {} catch (Exception e) {} return x;"),
            ("return ", "switch (x) { default -> ", "x", "; }", ";"),
            ("return ", "Objects.requireNonNull(", "x", ")", ";"),
            ("return ", "List.of(", "x", ")", ".size();"),
            ("return ", "Optional.of(x).map(y# -> ", "x", ").get()", ";"),
            ("return ", "new Object() { int h(int x) { return ", "x", "; } }.h(1)", ";"),
        ] {
            for depth in [30, 40, 200, 240, 490, 10_000] {
                let opening: String = (0..depth).map(|level| open.replace('#', &level.to_string())).collect();
                let body = [before, &opening, middle, &close.repeat(depth), after].concat();
                let result = outcome(&format!("int g(int x) {{ return x; }} int f(int x) {{ {body} }}"), "f(0)");
                let must_work = depth <= if open.contains("new Object()") || open.contains("# ->") { 30 } else { 200 };
                assert!(
                    matches!(result, Ok(Outcome::Value(_)))
                        || (!must_work && result == Err("java.too-deep".to_owned())),
                    "{open}{close} {depth}: {result:?}"
                );
            }
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn one_chain_after_another_is_not_a_longer_chain() {
    let source =
        format!("class A {{ int n; void up() {{ n++; }} int f() {{ {} return n; }} }}", "this.up();".repeat(5_000));
    assert_eq!(outcome(&source, "new A().f()"), Ok(Outcome::Value(Datum::int(5_000))));
}

#[test]
fn damaged_programs_never_panic() {
    let mut rng = fastrand::Rng::with_seed(7);
    let sources = [include_str!("programs/language.java"), include_str!("programs/homework.java")];
    let mut values = 0;
    for round in 0..std::env::var("PARTWISE_ROUNDS").map_or(60, |rounds| rounds.parse().unwrap()) {
        let source = sources[round % 2];
        let mut tokens: Vec<_> = partwise_java::tokens(source).into_iter().map(|token| token.text).collect();
        for _ in 0..rng.usize(1..40) {
            let (at, other) = (rng.usize(..tokens.len()), tokens[rng.usize(..tokens.len())]);
            let are_alike = tokens[at].starts_with(char::is_alphanumeric) == other.starts_with(char::is_alphanumeric);
            if round % 3 == 0 || (are_alike && !"{}".contains(other) && !"{}".contains(tokens[at])) {
                tokens[at] = if rng.u8(..4) == 0 { "" } else { other };
            }
        }
        let mut program = Program::compile(&tokens.join(" ").replace("> =", ">="));
        let calls = source.lines().filter_map(|line| line.trim().strip_prefix("//> "));
        let calls: Vec<_> = calls.filter_map(|call| program.add_expression(call, &[], None, None).ok()).collect();
        let mut machine = Machine::new(&program);
        machine.budget.steps = 20_000;
        values += calls.into_iter().filter(|&call| matches!(machine.run(call, &[]), Outcome::Value(_))).count();
    }
    assert!(values > 500, "{values}");
}
