//! The object that a method is called on, as an input.

use crate::{compiled, count, task};
use partwise_analysis::conditions::{ConditionsTask, QUICK, RowValues, THOROUGH};
use partwise_message::Message;

const RING: &str = "class Ring {
    private final Object[] cells; private final int capacity; private int size, front, back;
    Ring(int capacity) { if (capacity < 0) throw new IllegalArgumentException(); this.capacity = capacity; cells = new Object[capacity]; }
    void put(Object o) { if (isFull()) throw new IllegalStateException(); size++; cells[back] = o; back = (back + 1) % capacity; }
    Object take() { if (isEmpty()) throw new IllegalStateException(); size--; Object o = cells[front]; front = (front + 1) % capacity; return o; }
    boolean isEmpty() { return size == 0; }
    boolean isFull() { return size == capacity; }
}";
const ACCOUNT: &str = "class Account {
    private int balance;
    Account(int balance) { if (balance < 0) throw new IllegalArgumentException(); this.balance = balance; }
    void withdraw(int amount) { if (amount <= 0 || amount > balance) throw new IllegalArgumentException(); balance -= amount; }
}";
const TREE: &str = "class Tree {
    private class Node { int key; Node left, right; Node(int key) { this.key = key; } }
    private Node root;
    void add(int key) { root = add(root, key); }
    private Node add(Node at, int key) {
        if (at == null) return new Node(key);
        if (key < at.key) at.left = add(at.left, key); else if (key > at.key) at.right = add(at.right, key);
        return at;
    }
    int height() { return height(root); }
    private int height(Node at) { return at == null ? 0 : 1 + Math.max(height(at.left), height(at.right)); }
}";

pub fn of_method(source: &str, function: &str, characteristics: &[&[&str]]) -> ConditionsTask {
    let mut task = ConditionsTask { source: source.into(), ..task("", "", characteristics) };
    task.model.function = function.into();
    task
}

pub fn values(task: &ConditionsTask, row: &[u16]) -> String {
    match compiled(task).values(row, false, THOROUGH) {
        RowValues::Found { java, .. } => java.join(", "),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_class_keeps_its_invariants_so_states_that_break_them_are_dropped() {
    // No room: empty and full. Otherwise empty, full or neither.
    assert_eq!(count(&of_method(RING, "Ring.take", &[&["capacity > 0"], &["isEmpty()"], &["isFull()"]])), 4);
    assert_eq!(count(&of_method(ACCOUNT, "Account.withdraw", &[&["balance < 0"], &["this.balance > amount"]])), 2);
}

#[test]
fn a_state_is_reached_by_the_fewest_plainest_calls() {
    let account = of_method(ACCOUNT, "Account.withdraw", &[&["amount > 0 && this.balance > amount"]]);
    assert_eq!(values(&account, &[0]), "new Account(2), 1");
    let tree = of_method(TREE, "Tree.add(int)", &[&["height() == 3"]]);
    assert_eq!(values(&tree, &[0]), "new Tree() {{ add(1); add(2); add(3); }}, 0");
}

#[test]
fn a_condition_leaves_no_trace_on_the_object() {
    let ring = of_method(RING, "Ring.take", &[&["take() != null && isEmpty()"], &["size == 1"]]);
    assert_eq!(values(&ring, &[0, 0]), "new Ring(1) {{ put(1); }}");
}

#[test]
fn suggestions_come_from_the_queries_of_the_class() {
    let mut ring = of_method(RING, "Ring.put", &[]);
    compiled(&ring).suggest(&ring, THOROUGH).unwrap().apply(&mut ring.model, &Message::to_string);
    let conditions: Vec<_> =
        ring.model.characteristics.iter().flat_map(|each| &each.blocks).map(|block| block.when.as_str()).collect();
    assert!(conditions.contains(&"isEmpty()") && conditions.contains(&"isFull()"), "{conditions:?}");
    assert!(count(&ring) >= 4);
}

#[test]
fn a_class_without_state_and_a_bare_signature_have_only_their_parameters() {
    for source in [
        "class Shop { int price(int count) { return 3 * count; } }",
        "int price(int count);",
        "public int price(int count)",
    ] {
        assert_eq!(values(&of_method(source, "price", &[&["count > 10"]]), &[0]), "11", "{source}");
    }
}

#[test]
fn no_state_that_some_caller_can_reach_is_proved_away() {
    for (members, condition) in [
        (
            "private final List<String> items = new ArrayList<>(); List<String> items() { return items; }",
            "items.size() > 0",
        ),
        (
            "private final Map<String, Integer> all = new HashMap<>(Map.of(\"a\", 1)); Set<String> keys() { return all.keySet(); }",
            "all.isEmpty()",
        ),
        (
            "private final int n; A() { this(0); } private A(int n) { this.n = n; } A next() { return new A(n + 1); }",
            "n > 0",
        ),
        (
            "private int n; private A() {} static class Builder { A a = new A(); A build() { a.n++; return a; } }",
            "n > 0",
        ),
        ("private static int next; private final int id = next++;", "id > 0"),
        ("private static int rate; static void set(int r) { rate = r; } private final int own = rate;", "own > 0"),
        ("private int n, unused; class Ticket { void use() { n--; } } void add() { n++; }", "n < 0"),
        ("private int n; void give(A other) { other.n--; }", "n < 0"),
        ("private int n, m; class Ticket { void use() { n++; } } Ticket take() { m++; return new Ticket(); }", "n > 0"),
        ("private int n; Runnable job() { return new Runnable() { public void run() { n = 4; } }; }", "n == 4"),
        (
            "private static final List<A> ALL = new ArrayList<>(); private int n; A() { for (A a : ALL) a.n = 1; ALL.add(this); }",
            "n == 1",
        ),
    ] {
        let source = format!("class A {{ {members} int f() {{ return 0; }} }}");
        let values = compiled(&of_method(&source, "A.f", &[&[condition]])).values(&[0], false, QUICK);
        assert!(!matches!(values, RowValues::Infeasible(_)), "{members}");
    }
    let list = of_method("class A extends ArrayList<String> { int f() { return 0; } }", "A.f", &[&["size() > 0"]]);
    assert!(!matches!(compiled(&list).values(&[0], false, QUICK), RowValues::Infeasible(_)));
}

#[test]
fn a_counter_of_objects_leaves_the_other_invariants_standing() {
    let source = ACCOUNT.replace(
        "private int balance;",
        "private int balance; private static int next; private final int id = next++;",
    );
    assert_eq!(count(&of_method(&source, "Account.withdraw", &[&["balance < 0"]])), 1);
}

#[test]
fn fields_that_never_change_are_no_state() {
    let source = "class Fee { private final int[] rates = {1, 2}; private int base = 3; int of(int zone) { return base + rates[zone]; } }";
    assert_eq!(values(&of_method(source, "of", &[&["zone > 0"]]), &[0]), "1");
}
