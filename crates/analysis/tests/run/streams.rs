//! Code under test that uses lambdas and streams.

use crate::exports::{STYLES, compare};
use crate::*;
use partwise_analysis::run::Status;
use partwise_document::{Characteristic, Model};
use partwise_needs::needs;

const WORDS: &str = "class Words {
    private static final Comparator<String> SHORTEST = Comparator.comparing(String::length);
    static Map<Boolean, List<String>> split(List<String> words, int least) {
        return words.stream().sorted(SHORTEST).collect(Collectors.partitioningBy(longer(least)));
    }
    static Predicate<String> longer(int least) { return word -> word.length() > least; }
    static OptionalLong total(String... words) { return Stream.of(words).mapToLong(String::length).reduce(Long::sum); }
}";

#[needs(junit)]
#[test]
fn the_export_runs_the_same_under_junit() {
    let mut words = document(WORDS, "Words.split", &["longer(2)", r#"total("a", "bc")"#, "total()"]);
    let questions = ["words.stream().anyMatch(w -> w.length() == least)", "words.stream().distinct().count() > 2"];
    let characteristics = questions.map(|question| Characteristic::condition(question, question)).into();
    words.models = vec![Model { characteristics, ..Model::default() }];
    let run = start(&words);
    assert_eq!(run.report().count(Status::Unconfirmed), 7);
    compare(&[(run, &STYLES[..1])]);
}
