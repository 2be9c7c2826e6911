//! "Run on the code": the source, its flow graph, and the tests with what they cover and what to test next.

mod detail;
mod faults;
mod graph;
mod hidden;
mod highlight;
mod inspector;
mod job;
mod junit;
mod meters;
mod mutants;
mod next;
mod problems;
mod requirements;
mod results;
mod shown;
mod source;
mod state;
mod stepper;
mod test_list;
mod test_parts;
mod toolbar;
mod zoom;

use crate::i18n::t;
use crate::workspace::{Pane, switched_panes};
use leptos::prelude::*;
use state::RunState;

pub fn workspace() -> AnyView {
    provide_context(RunState::new());
    let has_code = crate::state::workbench().has_source.get_untracked();
    let panes = vec![
        Pane { name: state::CODE_PANE, title: t!("running.code"), width: 34.0, content: source::source() },
        Pane { name: inspector::PANE, title: t!("running.graph"), width: 30.0, content: inspector::inspector() },
        Pane { name: "results", title: t!("running.results"), width: 36.0, content: results::results() },
    ];
    (toolbar::toolbar(), switched_panes(state::CURRENT_PANE, if has_code { 2 } else { 0 }, panes)).into_any()
}
