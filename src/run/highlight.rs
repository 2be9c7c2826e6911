//! The part of the method that is lit at once in the graph, the source and the tests.

use leptos::prelude::*;
use partwise_analysis::run::Test;

/// Nodes and edges to light.
#[derive(Clone, Default, PartialEq)]
pub struct Highlight {
    pub nodes: Vec<u32>,
    pub edges: Vec<u32>,
}

impl Highlight {
    pub fn node(node: u32) -> Highlight {
        Highlight { nodes: vec![node], edges: Vec::new() }
    }

    pub fn of(test: &Test) -> Highlight {
        Highlight { nodes: test.nodes.clone(), edges: test.edges.clone() }
    }
}

/// Lights a part of the graph while the pointer or the focus is on `content`.
pub fn pointing(
    pointed: RwSignal<Option<Highlight>>,
    class: &'static str,
    highlight: Highlight,
    content: AnyView,
) -> AnyView {
    let highlight = StoredValue::new(highlight);
    let (enter, leave) = (move || pointed.set(highlight.try_get_value()), move || pointed.set(None));
    view! {
        <li
            class=class
            on:pointerenter=move |_| enter()
            on:pointerleave=move |_| leave()
            on:click=move |_| enter()
            on:focusin=move |_| enter()
            on:focusout=move |_| leave()
            tabindex="0"
        >
            {content}
        </li>
    }
    .into_any()
}
