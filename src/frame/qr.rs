//! The link to what is on show, as a QR code.

use crate::browser::address_with;
use crate::i18n::{t, translated};
use crate::state::workbench;
use crate::widgets::problem;
use fast_qr::{ECL, QRBuilder};
use leptos::prelude::*;
use partwise_formats::{examples, link};

/// What the largest QR code holds.
const MOST_BYTES: usize = 2953;
/// The white border that scanners need, in modules.
const QUIET_ZONE: usize = 4;

pub fn qr_code() -> AnyView {
    let bench = workbench();
    let code = move || {
        let (document, selection) = (bench.document(), bench.selection.get());
        // The link to an unedited example is short, which makes a code that scans from the back of a lecture hall.
        let mut names = examples::all().iter().map(|&(name, _)| name);
        let fragment = match names.find(|name| examples::open(name).map(translated).as_ref() == Ok(&document)) {
            Some(name) => Ok(link::write_example(name, &selection)),
            None => link::write(&document, &selection),
        };
        fragment.map_or_else(|error| problem(&error), |fragment| draw(&address_with(&fragment)))
    };
    code.into_any()
}

fn draw(link: &str) -> AnyView {
    let Ok(code) = QRBuilder::new(link).ecl(ECL::L).build() else {
        return view! { <p>{t!("qr.too-long", count = link.len(), limit = MOST_BYTES)}</p> }.into_any();
    };
    let dark = (0..code.size * code.size).filter(|&at| code.data[at].value());
    let squares: String =
        dark.map(|at| format!("M{} {}h1v1h-1z", at % code.size + QUIET_ZONE, at / code.size + QUIET_ZONE)).collect();
    let side = code.size + 2 * QUIET_ZONE;
    view! {
        <svg viewBox=format!("0 0 {side} {side}") role="img" aria-label=t!("qr.label") shape-rendering="crispEdges">
            <rect width="100%" height="100%" fill="#fff" />
            <path d=squares fill="#000" />
        </svg>
    }
    .into_any()
}
