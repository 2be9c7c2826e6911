//! Ticking the classes, methods, contracts and filters that call sequences use.

use super::note;
use super::query::Query;
use crate::i18n::t;
use crate::reactive::{memo, when};
use crate::state::workbench;
use crate::widgets::button;
use leptos::prelude::*;
use partwise_analysis::random::{MethodOffer, Offer};
use partwise_document::Random;

/// Finds one tick in an offer.
type Place = Box<dyn Fn(&mut Offer) -> Option<&mut bool> + Send + Sync>;

/// The boxes are built from the names alone, so that ticking one keeps the focus.
pub fn choices(query: Query<Offer>) -> AnyView {
    let (bench, offer) = (workbench(), query.part(Offer::clone));
    let tick = move |text: String, place: Place| {
        let place = StoredValue::new(place);
        let is_ticked = move || place.read_value()(&mut offer.get()).is_some_and(|ticked| *ticked);
        let toggle = move |event: leptos::ev::MouseEvent| {
            let mut changed = offer.get();
            place.read_value()(&mut changed).into_iter().for_each(|ticked| *ticked = !*ticked);
            match written(&changed, bench.work.read_untracked().document.random.clone()) {
                Some(settings) => queue_microtask(move || bench.edit("", |document| document.random = settings)),
                None => event.prevent_default(),
            }
        };
        view! {
            <label class="tick">
                <input type="checkbox" prop:checked=is_ticked on:click=toggle />
                <code>{text}</code>
            </label>
        }
    };
    let signatures =
        |methods: &[MethodOffer]| methods.iter().map(|method| method.signature.clone()).collect::<Vec<_>>();
    let classes = query.part(move |offer| {
        offer.classes.iter().map(|class| (class.name.clone(), signatures(&class.methods))).collect::<Vec<_>>()
    });
    let class = move |(index, (name, methods)): (usize, (String, Vec<String>))| {
        let method = |(at, text): (usize, String)| {
            tick(text, Box::new(move |offer| Some(&mut offer.classes.get_mut(index)?.methods.get_mut(at)?.is_chosen)))
        };
        let is_out = move || offer.read().classes.get(index).is_none_or(|class| !class.is_chosen);
        view! {
            <div class="class">
                {tick(name, Box::new(move |offer| Some(&mut offer.classes.get_mut(index)?.is_chosen)))}
                <div class="row" hidden=is_out>
                    {methods.into_iter().enumerate().map(method).collect_view()}
                </div>
            </div>
        }
    };
    let predicates = move |title: String,
                           about: String,
                           always: Memo<Vec<String>>,
                           list: fn(&mut Offer) -> &mut Vec<MethodOffer>| {
        let names = query
            .part(move |offer| list(&mut offer.clone()).iter().map(|method| method.name.clone()).collect::<Vec<_>>());
        let method = move |(at, text): (usize, String)| {
            tick(text, Box::new(move |offer| Some(&mut list(offer).get_mut(at)?.is_chosen)))
        };
        let fixed = |name: String| {
            view! {
                <label class="tick">
                    <input type="checkbox" checked disabled />
                    <code>{name}</code>
                </label>
            }
        };
        view! {
            <div class="stack part" role="group" aria-label=title.clone()>
                <h3>{title.clone()}</h3>
                <div class="row">
                    {move || always.get().into_iter().map(fixed).collect_view()}
                    {move || names.get().into_iter().enumerate().map(method).collect_view()}
                </div>
                {note(about)}
            </div>
        }
    };
    view! {
        {move || classes.get().into_iter().enumerate().map(class).collect_view()}
        {predicates(
            t!("random.choices.contracts"),
            t!("random.choices.contracts.about"),
            query.part(|offer| offer.invariants.clone()),
            |offer| &mut offer.contracts,
        )}
        {predicates(
            t!("random.choices.filters"),
            t!("random.choices.filters.about"),
            memo(Vec::new),
            |offer| &mut offer.filters,
        )}
    }
    .into_any()
}

/// The way out when the settings name something that the source no longer has.
pub fn lost(query: Query<Offer>) -> AnyView {
    let (bench, lost) = (workbench(), query.part(|offer| offer.lost.clone()));
    let forget = move || {
        bench.edit("", |document| {
            let Random { classes, methods, contracts, filters, .. } = &mut document.random;
            for names in [classes, methods, contracts, filters] {
                names.retain(|name| !lost.read_untracked().contains(name));
            }
        });
    };
    let offer = move || button("button", t!("random.choices.forget", names = lost.get()), forget);
    when(move || !lost.read().is_empty(), move || view! { <div>{offer}</div> }.into_any())
}

/// The settings that say what is ticked. They name classes and methods only if some are not as usual, so that new ones
/// are tested too. `None` if no class or no method is ticked, which they cannot say.
fn written(offer: &Offer, settings: Random) -> Option<Random> {
    fn ticked<'a>(methods: impl IntoIterator<Item = &'a MethodOffer>) -> Vec<String> {
        methods.into_iter().filter(|method| method.is_chosen).map(|method| method.name.clone()).collect()
    }
    let classes = || offer.classes.iter().filter(|class| class.is_chosen);
    let methods = || classes().flat_map(|class| &class.methods);
    let has_all_methods = methods().all(|method| method.is_chosen);
    let is_usual = has_all_methods && offer.classes.iter().all(|class| class.is_chosen == class.is_usual);
    let settings = Random {
        classes: classes().filter(|_| !is_usual).map(|class| class.name.clone()).collect(),
        methods: if has_all_methods { Vec::new() } else { ticked(methods()) },
        contracts: ticked(&offer.contracts),
        filters: ticked(&offer.filters),
        ..settings
    };
    (classes().next().is_some() && (has_all_methods || !settings.methods.is_empty())).then_some(settings)
}
