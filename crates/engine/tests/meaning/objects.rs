//! The object that a method is called on, as an input.

use super::{compiled, count, task};
use partwise_engine::meaning::{RowValues, THOROUGH, Task};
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

fn of_method(source: &str, function: &str, characteristics: &[&[&str]]) -> Task {
    let mut task = Task { source: source.into(), ..task("", "", characteristics) };
    task.model.function = function.into();
    task
}

fn values(task: &Task, row: &[u16]) -> String {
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
