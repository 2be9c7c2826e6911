use crate::example;
use partwise_analysis::random::{InputStrategy, InputsReport, Offer, Solution, inputs, solve};
use partwise_document::{Document, Selection};
use partwise_formats::toml;

pub fn report(document: &Document, count: u32) -> InputsReport {
    inputs(document, &Selection::default(), count, &mut |_| {}).unwrap()
}

/// A document whose one model has a true-or-false characteristic for each condition.
pub fn asking(head: &str, conditions: &[&str]) -> Document {
    let characteristics =
        conditions.iter().enumerate().map(|(index, when)| format!("{{ name = 'c{index}', when = '''{when} ''' }}"));
    let characteristics = characteristics.collect::<Vec<_>>().join(", ");
    toml::read(&format!("{head}\n[[models]]\ncharacteristics = [{characteristics}]")).unwrap()
}

/// For each condition, the share of inputs that meet it.
pub fn shares(report: &InputsReport, way: InputStrategy) -> Vec<f64> {
    let tally = report.tallies.iter().find(|tally| tally.way == way).unwrap();
    tally.hits.iter().step_by(2).map(|&hits| f64::from(hits) / f64::from(report.drawn)).collect()
}

#[test]
fn uniform_rates_match_the_arithmetic() {
    let head = "inputs = 'int a, int b, double d, String s'\n[random]\nranges = { a = '1..4', b = '1..4', d = '0..8', s = 'a..b' }\nlengths = { s = '1..2' }";
    let document = asking(head, &["a == b", "a >= 1 && a <= 4", "d < 1", "s.equals(\"ab\")"]);
    for (share, expected) in
        shares(&report(&document, 8_000), InputStrategy::Uniform).into_iter().zip([0.25, 1.0, 0.125, 0.125])
    {
        assert!((share - expected).abs() < 0.015, "{share} for {expected}");
    }
}

#[test]
fn every_kind_of_type_is_built_within_its_ranges() {
    let head = r#"function = "f"
source = '''
enum Suit { HEARTS, SPADES }
record Span(int low, int high) { Span { if (low > high) throw new IllegalArgumentException(); } }
interface Term { int size(); }
record Leaf(char name) implements Term { public int size() { return 1; } }
record Sum(Term left, Term right) implements Term { public int size() { return 1 + left.size() + right.size(); } }
record Rose(List<Rose> children) { int size() { int n = 0; for (Rose child : children) n += 1 + child.size(); return n; } }
static void f(long[][] grid, Set<Byte> set, Map<String, Suit> map, List<Span> spans, Term term, Rose rose) { }
'''
[random]
lengths = { grid = "2..3", set = "0..3", term = "0..5", rose = "0..4" }"#;
    let always = [
        "grid == null || grid.length == 2 || grid.length == 3",
        "set == null || set.size() <= 3",
        "term == null || term.size() <= 5",
        "rose == null || rose.size() <= 4",
    ];
    let sometimes = [
        "set.size() == 3",
        "map.containsValue(Suit.SPADES)",
        "spans.size() > 4",
        "term.size() == 5",
        "term.size() == 1",
        "rose.size() >= 3",
    ];
    let report = report(&asking(head, &[&always[..], &sometimes].concat()), 400);
    for way in [InputStrategy::Uniform, InputStrategy::Typed] {
        let shares = shares(&report, way);
        assert_eq!(shares[..4], [1.0; 4], "{way:?}");
        assert!(shares[4..].iter().all(|share| (0.01..0.99).contains(share)), "{way:?}: {shares:?}");
    }
    assert!(report.tallies.iter().all(|tally| tally.not_built == 0));
}

#[test]
fn every_shape_of_a_tree_is_built_and_none_is_too_large() {
    let open = "int key; Fork left, right;";
    let linking = "Fork(int key, Fork left, Fork right) { this.left = left; this.right = right; }";
    let setters = "private Fork left, right; void setLeft(Fork f) { left = f; } void setRight(Fork f) { right = f; }";
    let shape =
        r#"static String shape(Fork f) { return f == null ? "." : "(" + shape(f.left) + shape(f.right) + ")"; }"#;
    let mut shapes = vec![vec![".".to_owned()]];
    for nodes in 1..=3 {
        let with = |left: usize| {
            let rights = &shapes[nodes - 1 - left];
            shapes[left].iter().flat_map(move |a| rights.iter().map(move |b| format!("({a}{b})")))
        };
        shapes.push((0..nodes).flat_map(with).collect());
    }
    let mut conditions: Vec<_> = shapes.concat().iter().map(|shape| format!("shape(f).equals(\"{shape}\")")).collect();
    conditions.push("shape(f).length() > 3 * 4 + 1".into());
    for members in [
        format!("{open} Fork() {{}} Fork(int key) {{}} {linking}"),
        format!("{open} Fork(int key) {{}}"),
        open.to_owned(),
        setters.to_owned(),
        format!("{open} Fork() {{}} Fork(Fork left) {{ this.left = left; }}"),
        format!("{open} Fork parent; Fork(int key, Fork parent) {{ this.parent = parent; }}"),
    ] {
        let head =
            format!("function = 'shape'\nsource = '''class Fork {{ {members} {shape} }}'''\nrandom.lengths.f = '0..4'");
        let report = report(&asking(&head, &Vec::from_iter(conditions.iter().map(String::as_str))), 1_500);
        for way in [InputStrategy::Uniform, InputStrategy::Typed] {
            let hit: Vec<_> = shares(&report, way).iter().map(|&share| share > 0.0).collect();
            assert_eq!(hit, [&[true; 9][..], &[false]].concat(), "{way:?}: {members}");
        }
    }
}

#[test]
fn children_in_any_container_take_every_shape() {
    let classes = [
        ("class N { List<N> k = new ArrayList<>();", "k"),
        ("class N { List<N> k;", "k == null ? List.<N>of() : k"),
        ("class N { final N[] k = new N[2];", "Arrays.asList(k[0], k[1])"),
        ("class N { final Map<Character, N> k = new TreeMap<>();", "k.values()"),
        (
            "class N { private final Map<Character, N> k = new TreeMap<>(); void put(char c, N n) { k.put(c, n); }",
            "k.values()",
        ),
        (
            "class N { private final List<N> k = new ArrayList<>(); List<N> copy() { return new ArrayList<>(k); } List<N> own() { return k; }",
            "k",
        ),
        ("record N(Optional<N> l, Optional<N> r) {", "Arrays.asList(l.orElse(null), r.orElse(null))"),
    ];
    let shapes = ["()", "(())", "(()())", "((()))", "(()(()))", "((())())", "((()()))", "(((())))"];
    let mut conditions = shapes.map(|shape| format!("n.shape().equals(\"{shape}\")")).to_vec();
    conditions.push("n.shape().length() > 8".into());
    for (class, children) in classes {
        let shape = format!(
            r#"String shape() {{ String s = "("; for (N n : {children}) if (n != null) s += n.shape(); return s + ")"; }}"#
        );
        let head = format!("inputs = 'N n'\nsource = '''{class} {shape} }}'''\nrandom.lengths.n = '0..4'");
        let report = report(&asking(&head, &Vec::from_iter(conditions.iter().map(String::as_str))), 1_500);
        for way in [InputStrategy::Uniform, InputStrategy::Typed] {
            let hit: Vec<_> = shares(&report, way).iter().map(|&share| share > 0.0).collect();
            assert_eq!(hit, [&[true; 8][..], &[false]].concat(), "{way:?}: {class}");
        }
    }
}

#[test]
fn other_recursive_types_take_every_size_in_their_range() {
    let classes = [
        "class N { N before; N() {} N(N before) { this.before = before; } int size() { return 1 + (before == null ? 0 : before.size()); } }",
        "class N { private final List<N> all = new ArrayList<>(); void add(N n) { all.add(n); }
            int size() { int size = 1; for (N n : all) size += n.size(); return size; } }",
        "sealed interface N { int size(); } record Nil() implements N { public int size() { return 0; } }
            record Cons(int head, N tail) implements N { public int size() { return 1 + tail.size(); } }",
    ];
    for class in classes {
        let head = format!("inputs = 'N n'\nsource = '''{class}'''\nrandom.lengths.n = '2..4'");
        let conditions = ["n.size() == 2", "n.size() == 3", "n.size() == 4", "n.size() < 2 || n.size() > 4"];
        let report = report(&asking(&head, &conditions), 300);
        for way in [InputStrategy::Uniform, InputStrategy::Typed] {
            let hit: Vec<_> = shares(&report, way).iter().map(|&share| share > 0.0).collect();
            assert_eq!(hit, [true, true, true, false], "{way:?}: {class}");
        }
    }
}

#[test]
fn a_range_without_a_value_of_its_type_is_refused_at_its_field() {
    for (key, name, range) in
        [("ranges", "a", "a..z"), ("ranges", "a", "0.2..0.8"), ("ranges", "s", "10..20"), ("lengths", "a", "1")]
    {
        let document = asking(&format!("inputs = 'int a, String s'\nrandom.{key}.{name} = '{range}'"), &["a > 0"]);
        assert_eq!(
            inputs(&document, &Selection::default(), 1, &mut |_| {}).unwrap_err().message.code,
            "random.bad-range"
        );
        let refused: Vec<_> =
            Offer::of(&document, 0).refused.into_iter().map(|range| (range.name, range.is_length)).collect();
        assert_eq!(refused, [(name.to_owned(), key == "lengths")]);
    }
}

#[test]
fn each_round_builds_only_on_earlier_rounds() {
    let pool = report(&example("inttree"), 10).pool;
    let trees = &pool.iter().find(|values| values.ty == "IntTree").unwrap().values;
    assert_eq!((trees[0].0, trees[0].1.text.as_str()), (0, "null"));
    for (round, tree) in &trees[1..] {
        let earlier = || trees.iter().filter(|(made, _)| made < round).map(|(_, tree)| &tree.text);
        assert!(
            earlier().any(|left| earlier().any(|right| tree.text.ends_with(&format!(", {left}, {right})")))),
            "{}",
            tree.text
        );
        assert_eq!(tree.nodes.len(), tree.text.matches("new").count());
    }
}

#[test]
fn both_remedies_reach_what_chance_seldom_does() {
    let cases = [
        ("sorted-list", 0.002, "xs.get(6) < xs.get(7)"),
        ("leaning-tree", 0.1, "tree.right().left() == null"),
        ("equilateral", 0.002, "b == c"),
    ];
    for (name, most, conjunct) in cases {
        let document = example(name);
        let report = report(&document, 2_000);
        let rarest = report.rarest();
        assert!(f64::from(report.tallies[0].hits[rarest]) <= 2_000.0 * most, "{name}");
        assert_eq!(
            (report.tallies[2].way, report.tallies[2].hits[rarest]),
            (InputStrategy::Generator, 2_000),
            "{name}"
        );
        let Solution::Found { path, .. } = solve(&document, 0, report.blocks[rarest]).unwrap() else {
            panic!("{name}")
        };
        assert!(path.iter().any(|each| each == conjunct), "{name}: {path:?}");
    }
}

#[test]
fn a_path_condition_follows_loops_and_calls() {
    let head = "function = 'f'\nsource = '''static int f(List<Integer> xs) { int sum = 0; for (int x : xs) if (x > 0) sum += x; return sum; }'''";
    let document = asking(head, &["xs.size() == 2 && xs.get(0) < 0 && f(xs) == 7"]);
    let Solution::Found { path, .. } = solve(&document, 0, (0, 0)).unwrap() else { panic!() };
    assert_eq!(path.last().unwrap(), "xs.get(1) == 7", "{path:?}");
    assert!(path.contains(&"xs.get(0) <= 0".to_owned()) && !path.contains(&"1 < xs.size()".to_owned()), "{path:?}");
    assert!(matches!(solve(&asking("inputs = 'int a'", &["a < a"]), 0, (0, 0)), Ok(Solution::None(_))));
}

#[test]
fn a_path_condition_goes_by_types_and_precedence() {
    let path = |source: &str, condition| {
        let document = asking(&format!("function = 'f'\nsource = '''{source}'''"), &[condition]);
        let Solution::Found { path, .. } = solve(&document, 0, (0, 0)).unwrap() else { panic!("{condition}") };
        path
    };
    // Two boxes of 1000 are not the same object.
    let boxes = "static boolean f(Integer a, Integer b) { int x = a, y = b; return x == y; }";
    assert_eq!(path(boxes, "a > 999 && f(a, b)"), ["a > 999", "+a == b"]);
    let sums = "static boolean f(List<Integer> xs) { return xs.get(0) + 1 == xs.get(1); }";
    assert_eq!(path(sums, "f(xs)"), ["xs.get(0) + 1 == xs.get(1)"]);
    let negated = "static int f(int a) { return minus(-1) * a; } static int minus(int x) { return -x; }";
    assert_eq!(path(negated, "f(a) == 5"), ["-(-1) * a == 5"]);
}
