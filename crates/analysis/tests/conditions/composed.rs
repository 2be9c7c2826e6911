//! The conditions that Partwise writes from the user's own.

use crate::*;
use partwise_analysis::conditions::Edit;
use partwise_message::Message;

/// What the repair of an overlap makes of the first of two blocks. The blocks are then proved disjoint.
fn subtracted(first: &str) -> String {
    let mut task = task("int a, String s", "s != null", &[&[first, "a == 1"]]);
    let faults = Conditions::new(&task).check(0, THOROUGH).unwrap().faults;
    let mut edits = faults.into_iter().flat_map(|fault| fault.repairs).map(|repair| repair.edit);
    let edit = edits.find(|edit| matches!(edit, Edit::SetCondition((0, 0), _))).expect(first);
    edit.apply(&mut task.model, &Message::to_string);
    assert_eq!(Conditions::new(&task).check(0, THOROUGH).unwrap().disjoint, Verdict::Proved, "{first}");
    task.model.characteristics[0].blocks[0].when.clone()
}

#[test]
fn a_repair_brackets_operators_and_not_their_signs() {
    assert_eq!(subtracted(r#"s.equals("a || b?")"#), r#"s.equals("a || b?") && !(a == 1)"#);
    assert_eq!(subtracted("a > 0 ? true : s.isEmpty()"), "(a > 0 ? true : s.isEmpty()) && !(a == 1)");
    assert_eq!(subtracted("a > 0 || s.isEmpty() // or"), "(a > 0 || s.isEmpty()) && !(a == 1)");
    assert_eq!(subtracted("a > 0;"), "a > 0 && !(a == 1)");
}

#[test]
fn a_block_is_split_at_any_expression() {
    let mut task = task("int a, int b", "", &[&["a > 0", "otherwise"]]);
    let edit = Conditions::new(&task).split(&task, (0, 0), "a", "b & 7", THOROUGH).unwrap();
    edit.apply(&mut task.model, &Message::to_string);
    assert_eq!(task.model.characteristics[0].blocks[1].when, "a > 0 && a == (b & 7)");
    let check = Conditions::new(&task).check(0, THOROUGH).unwrap();
    assert_eq!([check.complete, check.disjoint], [Verdict::Proved, Verdict::Proved]);
}
