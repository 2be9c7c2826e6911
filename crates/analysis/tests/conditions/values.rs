//! The values that rows get.

use super::{SCALENE, SIDES, compiled, task};
use partwise_analysis::conditions::{RowValues, THOROUGH, Verdict};
use partwise_message::Field;

fn first_values(inputs: &str, condition: &str) -> String {
    match compiled(&task(inputs, "", &[&[condition]])).values(&[0], false, THOROUGH) {
        RowValues::Found { java, .. } => java.join(", "),
        RowValues::Infeasible(_) => "proved".into(),
        RowValues::Undecided(undecided) => Verdict::Undecided(undecided.bound).key().into(),
    }
}

#[test]
fn values_are_small_and_natural() {
    let cases = [
        ("int a", "a > 1", "2"),
        ("int a", "a < 0", "-1"),
        (SIDES, SCALENE, "2, 3, 4"),
        ("List<Integer> xs", "xs.size() == 2", "List.of(1, 2)"),
        ("List<Integer> xs", "!sorted(xs)", "List.of(2, 1)"),
        ("String s", "s.length() == 3", "\"abc\""),
        ("String s", "s.length() > 2 && H.palindrome(s) && !allEqual(s)", "\"aba\""),
        ("String s", "H.number(s) && Integer.parseInt(s) < -40", "\"-43\""),
        ("String s", "s.toUpperCase().equals(\"OK\") && s.trim().equals(s)", "\"ok\""),
        ("List<String> words", "words.size() == 2 && words.get(1).isEmpty()", "List.of(\"a\", \"\")"),
        ("double x", "x > 0 && x < 1", "0.5"),
        ("double x", "x > 36.6", "37.0"),
        ("double x", "Math.abs(x) < 1e-3 && x < 0", "-5.0E-4"),
        ("int n", "H.prime(n) && n > 1000", "1061"),
        ("int n", "String.valueOf(n).length() == 3", "-10"),
        (
            "Set<Integer> a, Set<Integer> b",
            "b.containsAll(a) && !a.equals(b) && !a.isEmpty()",
            "Set.of(1), Set.of(1, 2)",
        ),
        ("Map<String, Integer> m", "m.get(\"k\") > 5", "Map.of(\"k\", 6)"),
        ("List<Integer> xs", "new HashSet<>(xs).size() < xs.size()", "List.of(1, 1)"),
        ("int[][] m", "m[1][0] == 5", "new int[][] {{}, {5}}"),
        ("Tree t", "H.size(t.left) == 1 && t.right == null", "new Tree(0, new Tree(0, null, null), null)"),
        ("Object o", "o instanceof String", "\"\""),
        ("Link l", "l.next.value > 3", "new Link(0) {{ next = new Link(4); }}"),
        ("Person p", "p.age() >= 18", "new Person() {{ setAge(20); }}"),
        ("String s", "s.equals(\"yes\") && s != \"yes\"", "new String(\"yes\")"),
        ("String s", r#"s.matches("\\d{3}-[A-Z]+")"#, "\"123-E\""),
        ("String s", "s.isEmpty() && !new StringBuilder(s).reverse().toString().equals(s)", "proved"),
        ("StringBuilder b", "b.length() == 1", "new StringBuilder(\"a\")"),
        ("Optional<Integer> o", "o.get() > 4", "Optional.ofNullable(5)"),
        ("BigInteger n", "n.signum() < 0", "new BigInteger(\"-1\")"),
        ("PriorityQueue<Integer> q", "q.peek() > 0", "new PriorityQueue<>(List.of(1))"),
        ("int n", "n <= 40 && fib(n) >= 100", "12"),
        ("List<Integer> xs", "xs instanceof LinkedList", "unknown"),
        ("int x, int r", "r > 0 && x > r && x * x <= r * r", "proved"),
        ("int a, int b, int c", "b * b - 4 * a * c < 0 && a * c < 0", "proved"),
        ("int n, int size, int page", "n >= 0 && size > 0 && page > n / size && page * size < n", "proved"),
        ("Counter c", "c.get() > 0", "new Counter() {{ add(); }}"),
        ("int[] xs", "H.positives(xs) > xs.length", "proved"),
        ("String a, String b", "a != null && b != null && (a + \" \" + b).length() <= a.length()", "proved"),
        ("String s", "s.strip().length() > s.length()", "proved"),
        ("String s", "s.replace(\" \", \"\").length() > s.length()", "proved"),
        ("double price, int qty", "price > 100 && qty > 0 && price * qty < 50", "proved"),
        ("int n", "n * n < 0", "proved"),
    ];
    let wrong = cases.iter().map(|&(inputs, condition, wanted)| (condition, first_values(inputs, condition), wanted));
    assert_eq!(wrong.filter(|(_, found, wanted)| found != wanted).collect::<Vec<_>>(), []);
}

#[test]
fn a_block_of_long_inputs_is_never_called_empty() {
    for (inputs, condition) in [
        ("List<Integer> xs", "xs.size() > 100"),
        ("List<Integer> xs", "xs.size() > 100 && !sorted(xs)"),
        ("List<Integer> xs", "xs.size() > 5000 && sorted(xs)"),
        ("Set<Integer> xs", "xs.size() == 50"),
        ("int[] xs", "H.positives(xs) > 20"),
        ("int[] xs", "xs[70] == 3"),
        ("BigDecimal x", "!x.setScale(2, RoundingMode.HALF_UP).equals(x.setScale(2, RoundingMode.HALF_EVEN))"),
        ("int[] xs", "H.pips(xs) == 256"),
        ("int[] xs", "count(xs, 1) == 5 && count(xs, 2) == 5 && count(xs, 3) == 5"),
        ("String s, int n", "s.length() == 2 * n && n > 100 && s.endsWith(\"x\")"),
    ] {
        let values = first_values(inputs, condition);
        assert!(!["proved", "bounded", "unknown"].contains(&values.as_str()), "{condition}: {values}");
    }
}

#[test]
fn the_users_values_are_used_where_they_fit() {
    let mut task = task("int a, int b", "", &[&["a > 0", "a <= 0"], &["b > a"], &["a < 10"]]);
    task.model.characteristics[0].blocks[0].values = vec![("a".into(), "6 * 7".into())];
    task.model.characteristics[0].blocks[1].values = vec![("a".into(), "1".into())];
    let mut conditions = compiled(&task);
    let mut java = |row| match conditions.values(row, false, THOROUGH) {
        RowValues::Found { java, .. } => java.join(", "),
        other => panic!("{other:?}"),
    };
    assert_eq!([java(&[0, 0, 1]), java(&[0, 0, 0]), java(&[1, 0, 0])], ["6 * 7, 43", "1, 2", "0, 1"]);
    assert_eq!(
        conditions.doubts(THOROUGH).iter().map(|doubt| doubt.place.field).collect::<Vec<_>>(),
        [Field::Values(0, 1)]
    );
}
