//! Conditions, data and the side tables, as the other crates use them.

use num_bigint::BigInt;
use partwise_java::ir::{Formula, Instr, NodeKind, SiteKind};
use partwise_java::{Datum, Machine, Outcome, Program, Type};

fn holds(inputs: &str, condition: &str, values: &[&str]) -> bool {
    let mut program = Program::compile("class C { enum K { A, B } static int next(int x) { return x + 1; } }");
    let inputs = program.parse_inputs(inputs).unwrap();
    let value = |(text, input): (&&str, &partwise_java::Parameter)| {
        program.add_expression(text, &[], Some(&input.ty), None).unwrap()
    };
    let values: Vec<_> =
        values.iter().zip(&inputs).map(value).map(|snippet| Datum::Call(snippet, Vec::new())).collect();
    let condition = program.add_condition(condition, &inputs, None).unwrap();
    Machine::new(&program).holds(condition, &values)
}

#[test]
fn conditions_are_exact_and_the_source_wraps() {
    for condition in [
        "a + a > a && next(a) < a && (int) (a + 1) < 0",
        "-b > a && Math.abs(b) == a + 1 && Math.max(a + 1, 0) > a && b / -1 > 0 && b == -2147483648",
        "n * n > n && n + 1 > n && (a > 0 ? a * 2 : 0) / 2 == a && a + 1 == 2147483648.0",
        "a << 1 > a && (a + a) >> 1 == a && ((a + 1) & 1) == 0 && Integer.MAX_VALUE + 1 > 0",
    ] {
        assert!(
            holds("int a, int b, long n", condition, &["2147483647", "-2147483648", "Long.MAX_VALUE"]),
            "{condition}"
        );
    }
    assert!(!holds("int a", "next(a + 1) != 0", &["2147483647"]));
    let mut program = Program::compile("");
    let inputs = program.parse_inputs("long n").unwrap();
    assert_eq!(program.add_condition("n * n * n > 0", &inputs, None).unwrap_err().message.code, "java.exact-too-wide");
}

#[test]
fn exact_arithmetic_agrees_with_big_integers() {
    fn term(rng: &mut fastrand::Rng, values: &[i32; 3], depth: u32) -> (String, Option<BigInt>) {
        if depth == 0 {
            let (index, constant) = (rng.usize(..4), rng.i32(-3..4));
            let text = ["a", "b", "c"].get(index).map_or(format!("({constant})"), |name| name.to_string());
            return (text, Some(values.get(index).copied().unwrap_or(constant).into()));
        }
        let ((left, a), (right, b)) = (term(rng, values, depth - 1), term(rng, values, depth / 2));
        let op = ["+", "-", "*", "/", "%", "&", "^"][rng.usize(..7)];
        let value = a.zip(b).filter(|(_, b)| *b != BigInt::ZERO || !"/%".contains(op)).map(|(a, b)| match op {
            "+" => a + b,
            "-" => a - b,
            "*" => a * b,
            "/" => a / b,
            "%" => a % b,
            "&" => a & b,
            _ => a ^ b,
        });
        (format!("({left} {op} {right})"), value)
    }
    let mut rng = fastrand::Rng::with_seed(3);
    let mut base = Program::compile("");
    let inputs = base.parse_inputs("int a, int b, int c").unwrap();
    for _ in 0..2000 {
        let values = [(); 3].map(|()| [i32::MIN, i32::MAX, -1, 0, 7, 46341, rng.i32(..)][rng.usize(..7)]);
        let (first, second) = (rng.u32(..2), rng.u32(..2));
        let ((a, x), (b, y)) = (term(&mut rng, &values, first + 1), term(&mut rng, &values, second));
        let mut program = base.clone();
        match program.add_condition(&format!("{a} <= {b}"), &inputs, None) {
            Ok(condition) => {
                let expected = x.zip(y).is_some_and(|(x, y)| x <= y);
                assert_eq!(
                    Machine::new(&program).holds(condition, &values.map(Datum::int)),
                    expected,
                    "{a} <= {b} {values:?}"
                );
            }
            Err(problem) => assert_eq!(problem.message.code, "java.exact-too-wide"),
        }
    }
}

#[test]
fn helpers_work_on_lists_arrays_and_strings() {
    let condition = "sorted(xs) && !reverseSorted(xs) && !allEqual(xs) && count(xs, 97) == 2";
    for (input, value) in [
        ("List<Long> xs", "List.of(97L, 97L, 98L)"),
        ("int[] xs", "{97, 97, 98}"),
        ("Double[] xs", "{97.0, 97.0, 98.0}"),
        ("String xs", "\"aab\""),
    ] {
        assert!(holds(input, condition, &[value]), "{input}");
        assert!(!holds(input, condition, &["null"]), "{input}");
    }
    assert!(holds("K k, List<K> all", "k == K.A && k != B && allEqual(all) && sorted(all)", &["C.K.A", "List.of()"]));
}

#[test]
fn data_print_as_java_that_gives_them_back() {
    let mut program = Program::compile("enum K { A, B {} } record P<T>(T x, K k) {}");
    for (ty, text) in [
        ("byte", "(byte) -3"),
        ("Long", "Long.MIN_VALUE"),
        ("double[]", "new double[] {-0.0, Double.NaN, 1.0E10, Double.MIN_VALUE}"),
        ("char[][]", r"new char[][] {{'\'', 'é'}, null, {}}"),
        ("String", r#""a\"\\\n\u0000""#),
        ("String", r#""a".repeat(40)"#),
        ("int[]", "new int[40]"),
        ("List<Integer>", "List.of(1, 2)"),
        ("List<Integer>", "Arrays.asList(1, null)"),
        ("List<Integer>", "Collections.nCopies(40, 1)"),
        ("List<int[]>", "Collections.singletonList(new int[] {1})"),
        ("Deque<Float>", "new LinkedList<>(List.of(0.5f))"),
        ("Stack<K>", "new Stack<K>() {{ addAll(List.of(K.B)); }}"),
        ("TreeSet<String>", r#"new TreeSet<>(List.of("a", "b"))"#),
        ("Map<String, Set<Integer>>", r#"Map.of("b", Set.of(2, 1), "a", Set.of())"#),
        ("Map<Integer, K>", "new LinkedHashMap<Integer, K>() {{ put(2, null); put(1, K.A); }}"),
        ("P<String>", r#"new P<>("x", K.B)"#),
        ("StringBuilder", r#"new StringBuilder("x")"#),
    ] {
        let inputs = program.parse_inputs(&format!("{ty} x")).unwrap();
        let ty = &inputs[0].ty;
        let identity = program.add_expression("x", &inputs, None, None).unwrap();
        let mut evaluate = |text: &str| {
            let snippet = program.add_expression(text, &[], Some(ty), None).unwrap();
            let Outcome::Value(datum) = Machine::new(&program).run(snippet, &[]) else { panic!("{text}") };
            (datum.to_exact_java(&program, ty).unwrap(), datum)
        };
        let (exact, datum) = evaluate(text);
        assert_eq!(evaluate(&exact).1, datum);
        assert_eq!(datum.to_java(&program, ty).unwrap(), text);
        assert_eq!(Machine::new(&program).run(identity, std::slice::from_ref(&datum)), Outcome::Value(datum));
    }
}

#[test]
fn objects_that_share_parts_are_read_in_linear_time() {
    let mut program = Program::compile(
        "class N { N a, b; } N chain(int n) { N x = new N(); if (n > 0) x.a = x.b = chain(n - 1); return x; }",
    );
    let snippet = program.add_expression("chain(100)", &[], None, None).unwrap();
    let Outcome::Value(datum) = Machine::new(&program).run(snippet, &[]) else { panic!() };
    assert!(datum.show(&program).len() < 100_000);
}

#[test]
fn counts_reads_of_what_java_leaves_open() {
    let reads = |call: &str| {
        let mut program = Program::compile("");
        let method = program.add_expression(call, &[], None, None).unwrap();
        let mut machine = Machine::new(&program);
        assert!(matches!(machine.run(method, &[]), Outcome::Value(_) | Outcome::Thrown { .. }), "{call}");
        machine.unspecified_reads()
    };
    let caught = |code: &str, then: &str| format!("try {{ {code}; }} catch (Exception e) {{ {then}; }} 1");
    for call in [
        "new Object().hashCode()",
        r#"String.join(",", Set.of("a", "b"))"#,
        "new ArrayList<>(Set.copyOf(List.of(1, 2)))",
        "Map.of(1, 2, 3, 4).toString()",
        "Map.of(1, 2, 3, 4).keySet().iterator().next()",
        "Map.of(1, 2, 3, 4).values()",
        "Collections.unmodifiableSet(Set.of(1, 2)).toArray()",
        "new HashSet<>(Set.of(1, 17)).toString()",
        "new LinkedHashMap<>(Map.of(1, 2, 3, 4)).toString()",
        &caught("((String) null).length()", "e.getMessage()"),
        &caught("List.of(1).contains(null)", "e.getMessage()"),
        &caught("var s = (String) (Object) 1", "e.toString()"),
    ] {
        assert!(reads(call) > 0, "{call}");
    }
    for call in [
        "Set.of(1, 2)",
        "Set.of(1).toString() + List.of(1, 2) + Map.of(1, 2) + new HashSet<>(List.of(1, 2))",
        "Set.of(1, 2).equals(Set.copyOf(Set.of(2, 1))) && Set.of(1, 2).contains(Set.of(1, 2).hashCode())",
        "Map.of(1, 2, 3, 4).equals(Map.copyOf(Map.of(3, 4, 1, 2))) && Map.of(1, 2, 3, 4).hashCode() > 0",
        "new HashSet<>(Set.of(1, 17)).contains(new HashMap<>(Map.of(1, 2, 3, 4)).get(1))",
        "new TreeSet<>(Set.of(1, 2)).toString() + new TreeMap<>(Map.of(1, 2, 3, 4))",
        "((String) null).length()",
        &caught("((String) null).length()", "e.getClass()"),
        &caught(r#"throw new NullPointerException("name")"#, "e.getMessage()"),
        &caught("Objects.requireNonNull(null)", "e.getMessage()"),
    ] {
        assert_eq!(reads(call), 0, "{call}");
    }
}

#[test]
fn finds_functions() {
    let program = Program::compile(
        "class A { int f(int x) { return 1; } int f(List<String> x) { return 2; } static class B { B(int x) {} void g() {} } }",
    );
    for (typed, name) in [
        ("A.f(int)", "A.f(int)"),
        ("f(List<String> x)", "A.f(List<String>)"),
        ("g", "A.B.g"),
        ("B.g()", "A.B.g"),
        ("A.B.B", "A.B.B"),
    ] {
        assert_eq!(program.function_name(program.find_function(typed).unwrap()), name);
    }
    assert_eq!(
        program.find_function("A.f").unwrap_err().to_string(),
        "More than one method is named “f”. Choose from A.f(int) and A.f(List<String>)."
    );
    let outcome = Machine::new(&program).run(program.find_function("f(int)").unwrap(), &[Datum::int(0)]);
    assert_eq!(outcome, Outcome::Value(Datum::int(1)));
}

#[test]
fn tables_tie_the_code_to_the_text() {
    let source = "int f(int[] a) { int n; n = 0; for (int i = 0; i < a.length; i++) if (!(a[i] > 0) || n == 2) n += 3; return n; }";
    let program = Program::compile(source);
    let f = program.find_function("f").unwrap();
    let (body, text) = (&program.method(f).body, |span: partwise_message::Span| &source[span.range()]);
    let nodes: Vec<_> = body.nodes.iter().map(|node| text(node.span)).collect();
    assert_eq!(
        nodes,
        ["int n;", "n = 0;", "int i = 0", "i < a.length", "if (!(a[i] > 0) || n == 2)", "n += 3;", "i++", "return n;"]
    );
    assert_eq!(body.nodes[6].kind, NodeKind::LoopUpdate);
    assert_eq!(
        body.nodes[5].accesses.iter().map(|access| (access.local, access.write)).collect::<Vec<_>>(),
        [(1, false), (1, true)]
    );
    let condition = |id| Box::new(Formula::Condition(id));
    assert_eq!(body.decisions[1].formula, Formula::Or(Box::new(Formula::Not(condition(1))), condition(2)));
    let sites: Vec<_> = body.sites.iter().map(|site| text(site.span)).collect();
    assert_eq!(sites, ["0", "0", "<", "++", "!", ">", "0", "||", "==", "2", "+=", "3", "n"]);
    let site = body.sites.iter().rfind(|site| matches!(site.kind, SiteKind::Constant(_))).unwrap();
    let Instr::Const { dst, .. } = body.code[site.pc as usize] else { panic!() };
    let mutant = program.patched(f, &[(site.pc, Instr::Const { dst, value: 4 })]);
    let input = [Datum::Array(Type::INT, vec![Datum::int(0)])];
    assert_eq!(
        [&program, &mutant].map(|p| Machine::new(p).run(f, &input)),
        [3, 4].map(|n| Outcome::Value(Datum::int(n)))
    );
}

#[test]
fn a_site_covers_a_qualified_name() {
    let source = "enum K { A } K f(int x) { x = Integer.MAX_VALUE; return K.A; }";
    let program = Program::compile(source);
    let sites = &program.method(program.find_function("f").unwrap()).body.sites;
    assert_eq!(sites.iter().map(|site| &source[site.span.range()]).collect::<Vec<_>>(), ["Integer.MAX_VALUE", "K.A"]);
}

/// What the module `ir` promises, on the whole library and the test programs.
#[test]
fn code_keeps_its_promises() {
    let program =
        Program::compile(&[include_str!("programs/language.java"), include_str!("programs/homework.java")].concat());
    assert_eq!(program.diagnostics(), []);
    for (_, method) in program.methods() {
        let body = &method.body;
        for (pc, instr) in (0..).zip(&body.code) {
            let kind = |register: u16| body.registers[usize::from(register)];
            for next in body.successors(pc) {
                assert!((next as usize) < body.code.len(), "{}", method.name);
                assert!(next > pc || matches!(instr, Instr::Jump { .. }), "{}", method.name);
            }
            match *instr {
                Instr::Move { dst, src } => assert_eq!(kind(dst), kind(src), "{}", method.name),
                Instr::Binary { kind: own, dst, a, .. } => {
                    assert_eq!([kind(dst), kind(a)], [own; 2], "{}", method.name)
                }
                Instr::Branch { kind: own, a, b, .. } => assert_eq!([kind(a), kind(b)], [own; 2], "{}", method.name),
                Instr::Return { value: Some(value) } => {
                    assert_eq!(kind(value), method.result.kind(), "{}", method.name)
                }
                _ => {}
            }
        }
        assert!(body.handlers.iter().all(|handler| handler.range.end <= handler.target));
    }
}

/// Every tree of two operators is printed so that it has the value that it has with all its brackets.
#[test]
fn printed_expressions_keep_their_structure() {
    use partwise_java::ir::BinaryOp::*;
    use partwise_java::{Expression, Infix};
    let operators = [Add, Sub, Mul, Div, Rem, And, Or, Xor, Shl, Shr, Ushr].map(Infix::Arithmetic);
    let [a, b, c] = ["-1234", "true ? 29 : 0", "(byte) 259"].map(|text| Expression::parse(text).unwrap());
    let mut program = Program::compile("");
    let mut value = |expression: Expression| {
        let snippet = program.add_expression(expression.text(), &[], None, None).unwrap();
        Machine::new(&program).run(snippet, &[])
    };
    for (outer, inner) in operators.into_iter().flat_map(|outer| operators.map(|inner| (outer, inner))) {
        let (left, right) = (a.infix(inner, &b), b.infix(inner, &c));
        assert_eq!(value(left.infix(outer, &c)), value(left.bracketed().infix(outer, &c)));
        assert_eq!(value(a.infix(outer, &right)), value(a.infix(outer, &right.bracketed())));
    }
}
