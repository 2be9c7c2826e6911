//! What the viewer has chosen to see. All of it is kept in view options, so it travels in the link.

use crate::reactive::{memo, set_if_new};
use crate::state::{TEST_SOURCE, Workbench};
use leptos::prelude::*;
use partwise_analysis::coverage::Measure;
use partwise_analysis::unit::TestSource;

/// In the order in which they are offered.
pub const MEASURES: [Measure; 10] = [
    Measure::Statement,
    Measure::Edge,
    Measure::Path,
    Measure::Decision,
    Measure::Condition,
    Measure::Mcdc,
    Measure::EdgePair,
    Measure::PrimePath,
    Measure::AllDefs,
    Measure::DefUse,
];

/// In the order in which they are offered.
pub const SOURCES: [TestSource; 3] = [TestSource::Model, TestSource::Junit, TestSource::Both];
const SOURCE_KEYS: [&str; 3] = ["model", "", "both"];

const METHOD: &str = "run-method";
const UNCOUNTED: &str = "run-uncounted";
const TEST: &str = "run-test";
const STEP: &str = "run-step";
/// The model and the function that those four were chosen for.
const SUBJECT: &str = "run-for";

/// The tabs of the middle pane.
#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Graph,
    Steps,
    Coverage,
    Mutants,
}

impl Tab {
    pub const ALL: [Tab; 4] = [Tab::Graph, Tab::Steps, Tab::Coverage, Tab::Mutants];
    const KEYS: [&str; 4] = ["", "steps", "coverage", "mutants"];
}

#[derive(Clone, Copy)]
pub struct Shown {
    /// It holds only for a document with a JUnit class.
    pub tests: RwSignal<TestSource>,
    /// The measured method, or empty for the function under test.
    pub method: RwSignal<String>,
    /// The calls of the tests that do not count.
    pub uncounted: RwSignal<Vec<String>>,
    /// The call of the picked test, or empty.
    pub test: RwSignal<String>,
    /// Of the picked test's walk, from 0.
    pub step: RwSignal<usize>,
    pub tab: RwSignal<Tab>,
    /// Whose requirements are listed. None stands for the model's blocks.
    pub measure: RwSignal<Option<Measure>>,
    pub basic_blocks: RwSignal<bool>,
}

impl Shown {
    pub fn new(bench: Workbench) -> Shown {
        let measure_key = |measure: &Option<Measure>| match measure {
            None => "model".into(),
            Some(Measure::Edge) => String::new(),
            Some(measure) => measure.key().replace('_', "-"),
        };
        let read_measure = move |text: &str| {
            let mut all = MEASURES.map(Some).into_iter().chain([None]);
            all.find(|each| measure_key(each) == text).unwrap_or(Some(Measure::Edge))
        };
        forget_for_another_subject(bench);
        Shown {
            tests: bench.view_option(
                TEST_SOURCE,
                |text| SOURCES[SOURCE_KEYS.iter().position(|&key| key == text).unwrap_or(1)],
                |source| SOURCE_KEYS[SOURCES.iter().position(|each| each == source).unwrap_or(1)].into(),
            ),
            method: bench.view_text(METHOD),
            uncounted: bench.view_option(
                UNCOUNTED,
                |text| serde_json::from_str::<Vec<String>>(text).unwrap_or_default(),
                |calls| serde_json::to_string(calls).ok().filter(|_| !calls.is_empty()).unwrap_or_default(),
            ),
            test: bench.view_text(TEST),
            step: bench.view_option(
                STEP,
                |text| text.parse::<u16>().map_or(0, |number| usize::from(number).saturating_sub(1)),
                |&step| if step == 0 { String::new() } else { (step + 1).to_string() },
            ),
            tab: bench.view_option(
                "run-tab",
                |text| Tab::ALL[Tab::KEYS.iter().position(|&key| key == text).unwrap_or(0)],
                |&tab| Tab::KEYS[tab as usize].into(),
            ),
            measure: bench.view_option("run-measure", read_measure, measure_key),
            basic_blocks: bench.view_flag("run-basic-blocks"),
        }
    }
}

/// The number of the model and the function's name.
pub fn subject(bench: Workbench) -> Memo<String> {
    memo(move || format!("{}-{}", bench.selection.read().model + 1, bench.work.read().document.function.trim()))
}

/// Another function has other methods, and another model other tests. Either can change while Run is not on show, so
/// the subject is noted beside the options that are about it.
fn forget_for_another_subject(bench: Workbench) {
    const BOUND: [&str; 4] = [METHOD, UNCOUNTED, TEST, STEP];
    let subject = subject(bench);
    let check = move || {
        let (mut selection, subject) = (bench.selection.get(), subject.get());
        if !["", &subject].contains(&selection.option(SUBJECT)) {
            BOUND.iter().for_each(|name| selection.set_option(name, ""));
        }
        let is_needed = BOUND.iter().any(|name| !selection.option(name).is_empty());
        selection.set_option(SUBJECT, if is_needed { &subject } else { "" });
        set_if_new(bench.selection, selection);
    };
    // At once too, before the options are first read.
    untrack(check);
    Effect::new(check);
}
