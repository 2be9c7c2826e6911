//! Code whose structure cannot be told from its characters. The interpreter and the JVM are the judges.

use crate::exports::{STYLES, compare};
use crate::sources::passing;
use partwise_analysis::mutation::mutants;
use partwise_java::{Datum, Machine, Program};
use partwise_needs::needs;

/// Each mutant of `f(int a, int b)` as `old => new`, once its text has been seen to behave as its instructions do.
fn changes(source: &str) -> Vec<String> {
    let behaviour = |program: &Program| {
        let (function, mut machine) = (program.find_function("f").unwrap(), Machine::new(program));
        machine.budget.steps = 5_000;
        Vec::from_iter((0..25).map(|at| machine.run(function, &[at / 5 - 2, at % 5 - 2].map(Datum::int))))
    };
    let original = Program::compile(source);
    let listed = mutants(&original, source, original.find_function("f").unwrap()).into_iter().map(|mutant| {
        let mut text = source.to_owned();
        text.replace_range(mutant.span.range(), &mutant.replacement);
        assert_eq!(behaviour(&mutant.apply(&original)), behaviour(&Program::compile(&text)), "{text}");
        format!("{} => {}", &source[mutant.span.range()], mutant.replacement)
    });
    listed.collect()
}

#[test]
fn mutants_follow_the_syntax() {
    let cases = [
        ("int f(int a, int b) { return new ArrayList<Integer>().size() + a; }", "+ => *"),
        ("int f(int a, int b) { return (int) -a + b; }", "+ => *"),
        ("int f(int a, int b) { return 9 - a * b; }", "a * b => (a + b)"),
        (
            "int f(int a, int b) { boolean c = a > 0; if (c |= b > 0) return 1; return 0; }",
            "c |= b > 0 => !(c |= b > 0)",
        ),
        (
            "int f(int a, int b) { return List.of(1).contains(a > 0 ? a : b) ? 1 : 0; }",
            " => !List.of(1).contains(a > 0 ? a : b)",
        ),
        ("int f(int a, int b) { for (boolean go = a > 0; go; go = false) b++; return b; }", "go => !go"),
        ("int f(int a, int b) { int finalScore; finalScore = 7; return finalScore; }", "7 => 8"),
        ("int f(int a, int b) { if (a > 0) once: b++; return b; }", "b++; => {}"),
        ("int f(int a, int b) { return-a; }", "- =>  "),
        ("enum K { A, B } K f(int a, int b) { K A = K.B; return A; }", "A => K.A"),
    ];
    for (source, change) in cases {
        let all = changes(source);
        assert!(all.iter().any(|each| each.ends_with(change)), "{source}: {all:?}");
    }
    let constant = changes("int f(int a, int b) { @Deprecated final int k = 7; return a + k; }");
    assert_eq!(constant.iter().filter(|each| *each == "7 => 8").count(), 0);
}

const SHOP: &str = "
class Shop {
    enum Size { SMALL, LARGE }
    static final int LARGE = 100;
    static int limit = 5;
    int stock = 3;
    static int twice(int x) { return 2 * x; }
    static int pick(int x) { return x; }
    int pick(String x) { return stock; }
    int take(int n) { return stock -= n; }
    @java.lang.Deprecated private static <T extends Comparable<T>> int hidden(List<T> xs) { return xs.size(); }
    static int hidden(Collection<Integer> xs) { return -1; }
}
class Till {}";

#[needs(junit)]
#[test]
fn an_exported_test_means_by_each_name_what_the_checker_did() {
    let long = format!("twice(\"{}\".length())", "x".repeat(70_000));
    let names = [
        ("int a = 1, limit = 2; twice(a + limit)", "6"),
        ("{ int limit = 1; twice(limit); } twice(limit)", "10"),
        ("Object o = 4; o instanceof Integer stock ? twice(stock) : 0", "8"),
        ("int a = 9; boolean b = a > limit; twice(b ? limit : a)", "10"),
        ("switch (Size.LARGE) { case LARGE -> LARGE; default -> 0; }", "100"),
        ("new Object() { int twice(int limit) { return limit; } }.twice(3)", "3"),
        ("Shop.take(1); Shop.stock", "2"),
        ("pick(1) + pick(\"\") + this.stock", "7"),
        ("int n = 0; outer: for (;;) { n++; break outer; } twice(n)", "2"),
        ("int n = 4; return(twice(n));", "8"),
        ("hidden(List.of(\"a\"))", "1"),
        (&long, "140000"),
    ];
    let bare = "String text = new Object() { }.toString().substring(0, 0); int f(int a) { return a + text.length(); }";
    compare(&[(passing(SHOP, "twice", &names), &STYLES[..1]), (passing(bare, "f", &[("f(1)", "1")]), &STYLES[..1])]);
}
