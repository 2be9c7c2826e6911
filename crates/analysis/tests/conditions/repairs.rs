//! Repairs, suggestions and splits all give partitions.

use super::{EQUILATERAL, INVALID, ISOSCELES, SCALENE, SIDES, compiled, count, task};
use partwise_analysis::conditions::{ConditionsTask, THOROUGH};
use partwise_message::Message;

fn assert_partitions(task: &ConditionsTask) {
    let mut conditions = compiled(task);
    for column in 0..task.model.characteristics.len() {
        let check = conditions.check(column, THOROUGH).unwrap();
        assert_eq!(
            (check.complete.key(), check.disjoint.key(), &check.faults[..]),
            ("proved", "proved", &[][..]),
            "{column}"
        );
    }
}

#[test]
fn every_repair_mends_its_fault() {
    for broken in [
        task(SIDES, "", &[&[SCALENE, ISOSCELES, EQUILATERAL, INVALID]]),
        task("String s", "", &[&["s.isEmpty()", "s.length() > 0"]]),
        task("int n", "", &[&["n <= 0 || n == 7", "n >= 0"]]),
        task("int n", "", &[&["n > 0", "n > 5 && n < 3", "otherwise"]]),
        task(
            "String s",
            "s != null",
            &[&["s.length() < 3", "s.charAt(0) == '#'", "s.length() >= 3 && s.charAt(0) != '#'"]],
        ),
        task("int n", "", &[&["n <= 0 // small", "n >= 0 // large"]]),
    ] {
        let repairs = compiled(&broken).check(0, THOROUGH).unwrap().faults.remove(0).repairs;
        assert!(!repairs.is_empty());
        for repair in repairs {
            let mut mended = broken.clone();
            repair.edit.apply(&mut mended.model, &Message::to_string);
            assert_partitions(&mended);
        }
    }
}

#[test]
fn suggested_and_split_blocks_are_partitions() {
    let inputs = "int n, double d, boolean f, char c, Long boxed, String s, int[] xs, List<String> words, Colour colour, Point p";
    let mut task = task(inputs, "xs != null", &[]);
    compiled(&task).suggest(&task, THOROUGH).unwrap().apply(&mut task.model, &Message::to_string);
    assert_eq!(
        task.model.characteristics.iter().map(|each| each.blocks.len()).collect::<Vec<_>>(),
        [3, 4, 2, 3, 4, 4, 3, 4, 4, 4, 4]
    );
    assert!(compiled(&task).suggest(&task, THOROUGH).is_err());

    task.model.constraints = r#"IF [Sign of n] = "positive" THEN [f] = "true";"#.into();
    let before = count(&task);
    compiled(&task).split(&task, (0, 0), "n", "1", THOROUGH).unwrap().apply(&mut task.model, &Message::to_string);
    assert_eq!(task.model.characteristics[0].block_names().collect::<Vec<_>>(), ["> 1", "= 1", "zero", "negative"]);
    assert_eq!(count(&task), before / 5 * 6);
    assert_partitions(&task);
}
