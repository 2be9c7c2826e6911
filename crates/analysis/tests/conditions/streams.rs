//! Lambdas and streams, in conditions and in the code that they call.

use crate::objects::{of_method, values};
use crate::*;
use partwise_java::Program;

const POSITIVE: &str = "xs.stream().allMatch(x -> x > 0)";
const DIGIT: &str = "s.chars().anyMatch(Character::isDigit)";

#[test]
fn values_are_found() {
    for (inputs, condition, found) in [
        ("List<Integer> xs", &*format!("{POSITIVE} && xs.size() == 1"), "List.of(1)"),
        ("String s", DIGIT, "\"0\""),
        ("int n", "IntStream.rangeClosed(1, n).sum() == 5050", "100"),
        ("int[] xs", "Arrays.stream(xs).map(x -> x - 7).anyMatch(x -> x == 123456)", "new int[] {123463}"),
        ("Set<Integer> xs", "xs.stream().anyMatch(x -> 3 * x == 370371)", "Set.of(123457)"),
        ("Map<String, Integer> m", "m.values().stream().anyMatch(x -> 3 * x == 370371)", "Map.of(\"a\", 123457)"),
    ] {
        assert_eq!(values(&task(inputs, "", &[&[condition]]), &[0]), found);
    }
}

#[test]
fn verdicts_hold_for_every_length_or_say_that_they_do_not() {
    let (list, present) = ("List<Integer> xs", "xs != null && !xs.contains(null)");
    let optional = ["o.map(x -> x > 5).orElse(false)", "o.filter(x -> x <= 5).isPresent()", "o.isEmpty()"];
    assert_verdicts(&[
        (list, "xs != null", &[POSITIVE, "xs.stream().allMatch(x -> x < 0)"], "xs = List.of(0)", "xs = List.of()"),
        (list, present, &["xs.stream().count() > 40", "xs.size() <= 40"], "proved", "proved"),
        ("String s", "s != null", &[DIGIT, "s.isEmpty()", "otherwise"], "proved", "proved"),
        ("Optional<Integer> o", "o != null", &optional, "proved", "proved"),
    ]);
    // The overlap lies beyond the elements that are spelled out.
    let far = check(list, present, &["xs.stream().skip(300).anyMatch(x -> x == 5)", "xs.size() > 20"]);
    assert_ne!(far.disjoint, Verdict::Proved);
}

const TALLY: &str = "class Tally {
    private final List<int[]> cells = new ArrayList<>();
    private int sum;
    private void add(int x) { sum += x; }
    void byReference(List<Integer> xs) { xs.forEach(this::add); }
    void byLambda(List<Integer> xs) { xs.stream().forEach(x -> IntStream.range(0, x).forEach(i -> sum++)); }
    int sum() { return sum; }
}";

#[test]
fn what_a_lambda_changes_counts_as_a_change() {
    let changes = |body: &str| {
        let program = Program::compile(&TALLY.replace("int sum()", &format!("void f() {{ {body}; }} int sum()")));
        assert_eq!(program.problems_from(program.find_function("Tally.f").unwrap()), []);
        program.effects(program.find_function("Tally.f").unwrap(), 0).changes
    };
    for body in [
        "byReference(List.of())",
        "byLambda(List.of())",
        "Stream.of(new int[1]).forEach(cells::add)",
        "cells.forEach(cell -> cell[0]++)",
        "cells.stream().sorted().findFirst().ifPresent(cell -> cell[0]++)",
        "cells.stream().toList().get(0)[0]++",
    ] {
        assert!(changes(body), "{body}");
    }
    for body in [
        "cells.stream().filter(cell -> cell[0] > sum).count()",
        "var out = new ArrayList<Integer>(); cells.forEach(cell -> out.add(cell[0] + sum))",
    ] {
        assert!(!changes(body), "{body}");
    }
}

#[test]
fn a_state_is_reached_through_lambdas() {
    for (kept, other) in [("byReference", "void byLambda"), ("byLambda", "void byReference")] {
        let task = of_method(&TALLY.replace(other, &format!("private {other}")), "Tally.sum", &[&["sum == 3"]]);
        assert_eq!(values(&task, &[0]), format!("new Tally() {{{{ {kept}(List.of(3)); }}}}"));
    }
}

#[test]
fn no_invariant_overlooks_what_a_lambda_can_do() {
    let is_dropped = |member: &str| {
        let source = format!(
            "class Box {{ private int n; private final List<Integer> xs = new ArrayList<>(); void use() {{}}
             void up() {{ if (n < 9) n++; }} private boolean isLow(int x) {{ return x < n; }} {member} }}"
        );
        let condition = "n < 0 || xs.stream().anyMatch(x -> isLow(x) || this.n <= x)";
        !compiled(&of_method(&source, "Box.use", &[&[condition]])).inferred(None).infeasible.is_empty()
    };
    assert!(is_dropped("int sum() { return xs.stream().mapToInt(x -> x).sum(); }"));
    for member in [
        "Runnable down() { return () -> n--; }",
        "private void less() { n--; } Runnable down() { return this::less; }",
        "Consumer<Integer> adder() { return xs::add; }",
        "void all(List<Integer> ys) { ys.forEach(xs::add); }",
        "void all(List<Integer> ys) { ys.forEach(y -> xs.add(y)); }",
        "void all(List<Integer> ys) { ys.stream().collect(Collectors.toCollection(() -> xs)); }",
        "void all(List<Integer> ys) { ys.stream().reduce(xs, (all, y) -> { all.add(y); return all; }, (a, b) -> a); }",
        "void one(int y) { Optional.of(xs).ifPresent(all -> all.add(y)); }",
        "void one(int y) { Stream.of(xs).toList().get(0).add(y); }",
    ] {
        assert!(!is_dropped(member), "{member}");
    }
}
