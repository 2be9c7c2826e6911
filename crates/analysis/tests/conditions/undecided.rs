//! Settling what is undecided, and the calls that rows keep.

use crate::compiled;
use partwise_analysis::conditions::{ConditionsTask, Edit, RowValues, THOROUGH};
use partwise_document::Document;
use partwise_formats::toml;

fn lock() -> Document {
    toml::read(include_str!("../../../cli/tests/verdicts/lock.toml")).unwrap()
}

#[test]
fn a_given_input_is_kept_only_if_it_is_in_the_blocks() {
    let task = ConditionsTask::new(&lock(), 0);
    let given = |key: &str| compiled(&task).witness(&task, &[(0, 0)], &[key.into(), String::new()], THOROUGH);
    assert_eq!(given("918273645"), Ok(Edit::AddWitness(vec![("key".into(), "918273645L".into())])));
    assert!(given("5").unwrap_err().to_string().contains("no input was found that has Opens"));
    assert!(given("five").is_err());
}

#[test]
fn a_row_keeps_the_call_that_has_an_expected_result_when_the_code_changes() {
    let call_of_row = |pattern: &str, expected: &str| {
        let text = format!(
            "function = 'valid'\nsource = 'static boolean valid(String s) {{ return s.matches(\"{pattern}\"); }}'\n{expected}\n\
             [[models]]\ncharacteristics = [{{ name = 'Parts', when = 's.split(\"@\").length == 2' }}]"
        );
        match compiled(&ConditionsTask::new(&toml::read(&text).unwrap(), 0)).values(&[0], false, THOROUGH) {
            RowValues::Found { java, call, .. } => (java.concat(), call),
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(call_of_row("x+@y+", ""), call_of_row("[0-9]+@mail", ""));
    let expected = "[expected]\n'valid(\"nothing\")' = 'false'\n'valid( \"ann@home\" )' = 'true'";
    assert_eq!(call_of_row("[a-z]+@.*", expected), ("\"ann@home\"".into(), Some("valid( \"ann@home\" )".into())));
}
