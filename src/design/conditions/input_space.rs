//! "Why not test everything?": how many inputs there are, and how long they would take.

use crate::i18n::{grouped, t};
use crate::reactive::{memo, when};
use crate::state::conditions;
use crate::widgets::select;
use leptos::prelude::*;
use partwise_analysis::conditions::Size;
use partwise_suites::superscript;
use std::f64::consts::LOG10_2;

/// The lecture's time for one test, in microseconds.
const USUAL_TIME: &str = "1.25";
const UNITS: [(&str, f64); 4] = [("ns", 1e-9), ("µs", 1e-6), ("ms", 1e-3), ("s", 1.0)];

pub fn card() -> AnyView {
    let conditions = conditions();
    let size = memo(move || {
        let outline = &conditions.compiled.read().outline;
        let has_inputs = outline.inputs.as_ref().is_some_and(|inputs| !inputs.is_empty());
        // An object's states are not counted, and a lower bound that leaves them out would say nothing.
        Some(outline.size).filter(|size| has_inputs && (!size.is_lower_bound || size.bits > 20.0))
    });
    let (amount, unit) = (RwSignal::new(USUAL_TIME.to_owned()), RwSignal::new(1));
    let sentence = move || {
        let size = size.get()?;
        let calls = match size.bits {
            bits if bits > 20.0 && bits.fract() == 0.0 => format!("2{}", superscript(bits as usize)),
            bits => number(bits * LOG10_2),
        };
        let count = if size.is_lower_bound {
            t!("space.more", calls = calls, length = Size::LENGTH)
        } else {
            t!("space.exact", calls = calls)
        };
        let each = amount.read().parse::<f64>().ok().filter(|amount| amount.is_normal() && *amount > 0.0);
        Some(
            [
                Some(count),
                each.map(|amount| t!("space.time", time = duration(size.log_years(amount * UNITS[unit.get()].1)))),
            ]
            .map(Option::unwrap_or_default)
            .join(" "),
        )
    };
    when(
        move || size.read().is_some(),
        move || {
            let body = view! {
                <p>{sentence}</p>
                <div class="row small muted">
                    <label class="row">
                        {t!("space.each")}
                        <input
                            type="number"
                            class="time"
                            min="0"
                            step="any"
                            prop:value=amount
                            on:input:target=move |event| amount.set(event.target().value())
                        />
                    </label>
                    {select(
                        t!("space.unit"),
                        UNITS.map(|unit| unit.0.into()).into(),
                        unit.into(),
                        move |chosen| unit.set(chosen),
                    )}
                </div>
            };
            crate::widgets::card("", t!("space.title"), ().into_any(), body.into_any())
        },
    )
}

/// The number with this decimal logarithm.
fn number(logarithm: f64) -> String {
    let tenths = |logarithm: f64| {
        let tenths = 10_f64.powf(logarithm + 1.0).round() as u32;
        t!("space.decimal", whole = tenths / 10, tenth = tenths % 10)
    };
    match logarithm {
        ..9.0 => grouped(10_f64.powf(logarithm).round() as u64),
        _ => format!("{} × 10{}", tenths(logarithm.fract()), superscript(logarithm as usize)),
    }
}

/// In the largest unit of which there are at least two.
fn duration(log_years: f64) -> String {
    let within =
        |per_year: f64| Some(log_years + per_year.log10()).filter(|&logarithm| logarithm >= LOG10_2).map(number);
    (within(1.0).map(|number| t!("space.years", number = number)))
        .or_else(|| within(365.0).map(|number| t!("space.days", number = number)))
        .or_else(|| within(8_760.0).map(|number| t!("space.hours", number = number)))
        .or_else(|| within(525_600.0).map(|number| t!("space.minutes", number = number)))
        .or_else(|| within(31_536_000.0).map(|number| t!("space.seconds", number = number)))
        .unwrap_or_else(|| t!("space.instant"))
}
