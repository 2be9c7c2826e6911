//! The symbolic executor and the verdicts against the interpreter, on random code.

use fastrand::Rng;
use partwise_analysis::conditions::partition::{Domain, InputFinder, Membership};
use partwise_java::ir::{Comparison, Instr};
use partwise_java::{Datum, Machine, MethodId, Outcome, Program, Type};
use partwise_solver::logic::Budget;
use partwise_solver::search::{Distance, Evaluator};
use partwise_solver::symbolic::Encoding;
use partwise_solver::{Finding, Goal, MakeGoal, Question, Schedule, Solver};
use std::rc::Rc;

const BUDGET: Budget = Budget(3_000_000);
const INPUTS: &str = "int a, int b, int[] xs, String s, List<Integer> list, double d";

/// Writes Java over [`INPUTS`] and the locals `x` and `y`.
struct Writer {
    rng: Rng,
    has_locals: bool,
    loops: u32,
}

impl Writer {
    /// Fills a pattern chosen from `patterns`: `#` is a number, `@` a condition, `$` a string and `~` a statement.
    fn fill(&mut self, patterns: &[&str], depth: u32) -> String {
        let pattern = patterns[self.rng.u32(..patterns.len() as u32) as usize];
        self.loops += 1;
        let pattern = pattern.replace("IX", &format!("i{}", self.loops));
        let part = |letter| match letter {
            '#' => self.number(depth.saturating_sub(1)),
            '@' => self.condition(depth.saturating_sub(1)),
            '$' => self.text(depth.saturating_sub(1)),
            '~' => self.statement(depth.saturating_sub(1)),
            other => other.into(),
        };
        pattern.chars().map(part).collect()
    }

    #[rustfmt::skip]
    fn number(&mut self, depth: u32) -> String {
        match depth {
            0 if self.has_locals && self.rng.bool() => self.fill(&["x", "y", "x", "y", "2147483647", "1000003"], 0),
            0 => self.fill(&["a", "b", "a", "b", "0", "1", "2", "3", "(-1)", "xs.length", "s.length()", "list.size()"], 0),
            _ => self.fill(&[
                "#", "#", "(# + #)", "(# - #)", "(# * #)", "(# / #)", "(# % #)", "(# % 3)", "(# & #)", "(# ^ #)", "(# >> 1)",
                "(# << (# & 3))", "(-#)", "(@ ? # : #)", "xs[#]", "list.get(#)", "(int) $.charAt(#)", "Math.abs(#)",
                "Math.max(#, #)", "(int) (byte) (# * 70)", "$.indexOf($)", "$.length()", "list.indexOf(a)", "(int) (d * 2)",
                "Arrays.stream(xs).filter(IX -> IX > a).sum()", "list.stream().skip(#).findFirst().orElse(#)",
                "(int) $.chars().takeWhile(IX -> IX > 'A').count()", "IntStream.range(#, 3).map(IX -> IX / b).max().orElse(0)",
            ], depth),
        }
    }

    #[rustfmt::skip]
    fn condition(&mut self, depth: u32) -> String {
        self.fill(match depth {
            0 => &["# < #", "# == #", "# >= #", "d > #", "d != d", "s == null", "xs != null", "list.contains(b)"],
            _ => &[
                "# < #", "# == #", "# != #", "(@ && @)", "(@ || @)", "!(@)", "$.equals($)", "$.startsWith($)",
                "$.compareTo($) < 0", "d + # <= 0", "Double.compare(d, -0.0) > 0", "d / # > 0", "(float) d < 1.5f",
                "list.stream().allMatch(IX -> IX > b)", "$.chars().anyMatch(Character::isDigit)",
            ],
        }, depth)
    }

    fn text(&mut self, depth: u32) -> String {
        match depth {
            0 => self.fill(&["s", "s", "\"a\"", "\"ab\"", "\"\"", "\"1\""], 0),
            _ => self.fill(&["$", "($ + $)", "(\"\" + #)", "$.substring(#)", "(@ ? $ : $)", "$.toUpperCase()"], depth),
        }
    }

    #[rustfmt::skip]
    fn statement(&mut self, depth: u32) -> String {
        self.fill(match depth {
            0 => &["x = #;", "y += #;", "x++;", "y >>>= 1;", "xs[#] = #;", "list.add(#);", "s += 'b';", "total += #;"],
            _ => &[
                "x = #;", "y = #;", "s = $;", "{ ~ ~ }", "{ ~ ~ }", "if (@) { ~ } else { ~ }", "if (@) return #;",
                "if (@) throw new IllegalStateException(\"at \" + x);", "for (int IX = 0; IX < #; IX++) { ~ if (@) break; }",
                "for (int IX : xs) { if (@) continue; x += IX; }", "for (Integer IX : list) { y -= IX; ~ }",
                "try { ~ } catch (RuntimeException IX) { ~ }", "try { ~ } finally { x *= 2; }", "list.remove(#);",
                "switch (#) { case 0: ~ case 2: ~ break; default: ~ }", "xs = Arrays.copyOf(xs, #);", "x = down(#);",
                "Collections.reverse(list);", "y += new HashSet<>(list).size();", "{ int[] IX = new int[3]; IX[#]++; x += IX[1]; }",
                "s = new StringBuilder(s).append(#).insert(0, 'c').toString();", "list = new ArrayList<>(list.subList(0, #));",
            ],
        }, depth)
    }
}

fn random_input(rng: &mut Rng) -> Vec<Datum> {
    let ints = |rng: &mut Rng| (0..rng.u8(..4)).map(|_| Datum::int(rng.i32(-2..4))).collect::<Vec<_>>();
    let text: String = (0..rng.u8(..4)).map(|_| ['a', 'b', '1', 'A'][rng.u8(..4) as usize]).collect();
    let mut references = [Datum::Array(Type::INT, ints(rng)), Datum::string(&text), Datum::List(ints(rng))];
    references.iter_mut().filter(|_| rng.u8(..12) == 0).for_each(|reference| *reference = Datum::Null);
    let fraction = [0.0, -0.0, 1.5, -2.0, f64::NAN, f64::INFINITY, 0.25][rng.u8(..7) as usize];
    [Datum::int(rng.i32(-3..5)), Datum::int(rng.i32(-3..5))]
        .into_iter()
        .chain(references)
        .chain([Datum::double(fraction)])
        .collect()
}

/// A condition that holds of exactly this input.
fn pinned(input: &[Datum], program: &Program, types: &[Type]) -> String {
    let java = |at: usize| input[at].to_java(program, &types[at]).unwrap();
    let [a, b, xs, s, list, d] = [0, 1, 2, 3, 4, 5].map(java);
    format!(
        "a == {a} && b == {b} && Arrays.equals(xs, (int[]) {xs}) && Objects.equals({s}, s) && Objects.equals({list}, list) && Double.compare(d, {d}) == 0"
    )
}

fn find(
    program: &Program,
    solver: &mut Solver,
    goal: MakeGoal,
    schedule: Schedule,
    is_wanted: &dyn Fn(&[Datum]) -> bool,
) -> Finding {
    let fitness = &mut |input: &[Datum], _: &mut Evaluator| Distance::of(if is_wanted(input) { 0.0 } else { 1.0 });
    let (evaluator, search) = (&mut Evaluator::new(program), &mut solver.search(Vec::new()));
    solver.find(&mut Question { goal, fitness, evaluator, search, schedule, is_shown: true }, &mut BUDGET.clone())
}

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("PARTWISE_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

#[test]
fn a_symbolic_run_allows_what_the_interpreter_does_and_mostly_nothing_else() {
    let (mut exact, mut all) = (0, 0);
    for seed in seeds(60) {
        let mut writer = Writer { rng: Rng::with_seed(seed), has_locals: true, loops: 0 };
        let source = format!(
            "class C {{ static int total; static int down(int n) {{ return n <= 0 ? total : n > 4 ? 7 : down(n - 1) + 2; }}
             static int f({INPUTS}) {{ int x = 1, y = a; {} return x * 31 + y + total; }} }}",
            writer.fill(&["~ ~ ~"], 3)
        );
        let mut program = Program::compile(&source);
        assert_eq!(program.diagnostics(), [], "{source}");
        let parameters = program.parse_inputs(INPUTS).unwrap();
        let types: Vec<_> = parameters.iter().map(|parameter| parameter.ty.clone()).collect();
        let function = program.find_function("C.f").unwrap();
        let mut cases = Vec::new();
        for _ in 0..4 {
            let input = random_input(&mut writer.rng);
            let mut condition = |text: String| program.add_condition(&text, &parameters, None).unwrap();
            let outcome = Machine::new(&Program::compile(&source)).run(function, &input);
            let same = match &outcome {
                Outcome::Value(Datum::Primitive(_, word)) => {
                    Some(condition(format!("C.f(a, b, xs, s, list, d) == {}L", *word as i64)))
                }
                Outcome::Thrown { .. } => None,
                _ => continue,
            };
            let pin = pinned(&input, &program, &types);
            cases.push((program.add_condition(&pin, &parameters, None).unwrap(), same, outcome, pin));
        }
        let program = Rc::new(program);
        let mut solver = Solver::new(program.clone(), types, false);
        for (pin, same, outcome, text) in cases {
            let mut is_possible = |agrees: bool| {
                let goal = &mut |encoding: &mut Encoding| {
                    let (run, pinned) = (encoding.run(function), encoding.condition(pin).holds);
                    let matches = match (same, &outcome) {
                        (Some(same), _) => encoding.condition(same).holds,
                        (_, Outcome::Thrown { class, .. }) => encoding
                            .terms
                            .any(run.throws.iter().filter(|thrown| thrown.0 == *class).map(|thrown| thrown.1)),
                        _ => unreachable!(),
                    };
                    let possible = encoding.terms.or(matches.is(agrees), run.cut);
                    let met = encoding.terms.and(pinned, possible);
                    Goal::new(encoding, met, false.into())
                };
                let schedule =
                    Schedule { first_encoding: BUDGET.0, first_search: 0, second_search: 0, ..Schedule::BRIEF };
                !find(&program, &mut solver, goal, schedule, &|_| false).is_impossible()
            };
            assert!(is_possible(true), "seed {seed}: {source}\n{text}\n{outcome:?}");
            (exact, all) = (exact + u32::from(!is_possible(false)), all + 1);
        }
    }
    assert!(exact * 10 > all * 8, "{exact} of {all}");
}

const SMALL: &str = "a >= -2 && a <= 2 && b >= 0 && b <= 2 && (s == null || s.equals(\"\") || s.equals(\"a\") || s.equals(\"ab\")) \
    && xs != null && xs.length == count(xs, 0) + count(xs, 1) && xs.length <= 2 && list != null && list.size() == count(list, 2) \
    && list.size() <= 1 && (d != d || d == 1.5)";

/// Every input that satisfies [`SMALL`].
fn small_inputs() -> Vec<Vec<Datum>> {
    let ints = |values: &[i32]| values.iter().copied().map(Datum::int).collect::<Vec<_>>();
    let arrays: [&[i32]; 7] = [&[], &[0], &[1], &[0, 0], &[0, 1], &[1, 0], &[1, 1]];
    let choices = [
        ints(&[-2, -1, 0, 1, 2]),
        ints(&[0, 1, 2]),
        arrays.map(|items| Datum::Array(Type::INT, ints(items))).to_vec(),
        vec![Datum::Null, Datum::string(""), Datum::string("a"), Datum::string("ab")],
        vec![Datum::List(Vec::new()), Datum::List(ints(&[2]))],
        vec![Datum::double(f64::NAN), Datum::double(1.5)],
    ];
    let extend = |inputs: Vec<Vec<Datum>>, values: &Vec<Datum>| {
        inputs
            .iter()
            .flat_map(|input| values.iter().map(move |value| [&input[..], std::slice::from_ref(value)].concat()))
            .collect()
    };
    choices.iter().fold(vec![Vec::new()], extend)
}

#[test]
fn verdicts_and_clashes_agree_with_trying_every_input() {
    let (inputs, mut unknown, mut asked) = (small_inputs(), 0, 0);
    for seed in seeds(15) {
        let mut writer = Writer { rng: Rng::with_seed(seed), has_locals: false, loops: 0 };
        let mut program = Program::compile("");
        let parameters = program.parse_inputs(INPUTS).unwrap();
        let texts: Vec<_> = (0..6).map(|index| writer.condition(1 + index % 2)).collect();
        let mut compile = |text: &str| {
            program.add_condition(text, &parameters, None).unwrap_or_else(|error| panic!("{text}: {error}"))
        };
        let conditions: Vec<MethodId> = texts.iter().map(|text| compile(text)).collect();
        let assume = Some(compile(SMALL));
        let mut characteristics: Vec<Vec<_>> =
            conditions.chunks(2).map(|pair| pair.iter().copied().map(Membership::When).collect()).collect();
        characteristics[2].push(Membership::Otherwise);
        let domain = Domain {
            steps: Default::default(),
            program: Rc::new(program),
            inputs: parameters,
            assume,
            characteristics,
            given: [].into(),
            witnesses: Vec::new(),
            known: Vec::new(),
        };
        let mut machine = Machine::new(&domain.program);
        let truth: Vec<_> =
            inputs.iter().map(|input| [0, 1, 2].map(|column| domain.blocks_of(&mut machine, column, input))).collect();
        let mut analysis = InputFinder::new(domain.clone());
        for column in 0..3 {
            let findings = [analysis.gap(column, &mut BUDGET.clone()), analysis.overlap(column, &mut BUDGET.clone())];
            for (finding, count) in findings.into_iter().zip([0, 2]) {
                let exists = truth.iter().any(|blocks| blocks[column].len() == count);
                asked += 1;
                match finding {
                    Finding::Found(found) => {
                        assert!(exists && inputs.contains(&found.input), "seed {seed}: {texts:?} {found:?}")
                    }
                    Finding::Impossible(_) => {
                        assert!(!exists, "seed {seed}: {texts:?}, column {column}, {count} blocks")
                    }
                    Finding::Undecided(_) => unknown += 1,
                }
            }
        }
        let inference = analysis.infer(&|_| true, Budget(BUDGET.0 * 8));
        let has_input = |cells: &[(usize, u16)]| {
            truth.iter().any(|blocks| cells.iter().all(|(column, block)| blocks[*column].contains(block)))
        };
        assert!(inference.infeasible.iter().all(|cells| !has_input(cells)), "seed {seed}: {texts:?} {inference:?}");
        for row in (0..12)
            .map(|number| [(0, number % 2), (1, number / 2 % 2), (2, number / 4)])
            .filter(|_| inference.is_complete)
        {
            let holds_any = |sets: &[Vec<_>]| sets.iter().any(|cells| cells.iter().all(|cell| row.contains(cell)));
            let is_kept = !holds_any(&inference.infeasible);
            assert!(
                is_kept == has_input(&row) || holds_any(&inference.undecided_sets()),
                "seed {seed}: {texts:?} {row:?}"
            );
        }
    }
    assert!(unknown * 10 < asked, "{unknown} of {asked}");
}

#[test]
fn a_patch_that_changes_nothing_is_proved_so_and_another_is_not() {
    let program = Rc::new(Program::compile("class M { static int max(int a, int b) { return a > b ? a : b; } }"));
    let max = program.find_function("M.max").unwrap();
    let mut solver = Solver::new(program.clone(), vec![Type::INT; 2], false);
    let pc = program.method(max).body.conditions[0].pc;
    let findings = [Comparison::Ge, Comparison::Ne].map(|other| {
        let mut branch = program.method(max).body.code[pc as usize];
        if let Instr::Branch { comparison, .. } = &mut branch {
            *comparison = other;
        }
        let patched = program.patched(max, &[(pc, branch)]);
        let goal = &mut |encoding: &mut Encoding| {
            let (original, mutant) = (encoding.run(max), encoding.run_patched(&patched, max));
            let (met, open) =
                (encoding.results_differ(&original, &mutant), encoding.effects_differ(&original, &mutant));
            Goal::new(encoding, met, open)
        };
        let differs =
            |input: &[Datum]| Machine::new(&program).run(max, input) != Machine::new(&patched).run(max, input);
        find(&program, &mut solver, goal, Schedule::FULL, &differs)
    });
    assert!(findings[0].is_impossible());
    assert_eq!(findings[1], Finding::Found(vec![Datum::int(0), Datum::int(1)]));
}
