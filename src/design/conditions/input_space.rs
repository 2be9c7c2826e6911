//! "Why not test everything?": how many inputs there are, and how long they would take.

use crate::i18n::{grouped, t};
use crate::reactive::memo;
use crate::state::{conditions, workbench};
use crate::widgets::select;
use leptos::prelude::*;
use partwise_analysis::conditions::Size;
use partwise_suites::superscript;
use std::f64::consts::LOG10_2;

/// The lecture's time for one test.
const USUAL_TIME: &str = "1.25";
const USUAL_UNIT: usize = 1;

struct Unit {
    sign: &'static str,
    word: &'static str,
    seconds: f64,
}

const UNITS: [Unit; 4] = [
    Unit { sign: "ns", word: "ns", seconds: 1e-9 },
    Unit { sign: "µs", word: "us", seconds: 1e-6 },
    Unit { sign: "ms", word: "ms", seconds: 1e-3 },
    Unit { sign: "s", word: "s", seconds: 1.0 },
];

/// `None` where there is nothing to say.
pub fn size() -> Memo<Option<Size>> {
    let conditions = conditions();
    memo(move || {
        let outline = &conditions.compiled.read().outline;
        let has_inputs = outline.inputs.as_ref().is_some_and(|inputs| !inputs.is_empty());
        // An object's states are not counted, and a lower bound that leaves them out would say nothing.
        Some(outline.size).filter(|size| has_inputs && (!size.is_lower_bound || size.bits > 20.0))
    })
}

pub fn view(size: Memo<Option<Size>>) -> AnyView {
    let bench = workbench();
    // The amount and the unit in a link's words, as in `1.25us`.
    let read = |text: &str| {
        let unit = UNITS.iter().position(|unit| text.ends_with(unit.word));
        unit.map_or((USUAL_TIME.into(), USUAL_UNIT), |unit| (text[..text.len() - UNITS[unit].word.len()].into(), unit))
    };
    let time = bench.view_option("test-time", read, |(amount, unit): &(String, usize)| {
        if (&**amount, *unit) == (USUAL_TIME, USUAL_UNIT) {
            String::new()
        } else {
            [amount, UNITS[*unit].word].concat()
        }
    });
    let (amount, unit) = (memo(move || time.read().0.clone()), memo(move || time.read().1));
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
                each.map(|amount| {
                    t!("space.time", time = duration(size.log_years(amount * UNITS[unit.get()].seconds)))
                }),
            ]
            .map(Option::unwrap_or_default)
            .join(" "),
        )
    };
    let signs = UNITS.map(|unit| unit.sign.into()).into();
    view! {
        <div class="input-space stack">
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
                        on:input:target=move |event| time.write().0 = event.target().value()
                    />
                </label>
                {select(t!("space.unit"), signs, unit.into(), move |chosen| time.write().1 = chosen)}
            </div>
        </div>
    }
    .into_any()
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
