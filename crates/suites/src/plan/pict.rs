//! A plan for `partwise pict`.

use crate::Plan;
use partwise_document::{Criterion, Effort, Selection};
use partwise_formats::pict::{Options, Order, Seed};
use partwise_message::{Diagnostic, msg};

impl Plan {
    /// The suite that PICT's options ask for. An order above the number of things to combine is an error only if it
    /// was given.
    pub fn pict_selection(&self, options: &Options) -> Result<Selection, Diagnostic> {
        let groups = &self.compiled.sub_models;
        let mut free: Vec<_> = self.model().characteristics.iter().map(|each| !each.result).collect();
        groups.iter().flat_map(|group| &group.columns).for_each(|&column| free[column] = false);
        let limit = (groups.len() + free.iter().filter(|&&free| free).count()) as u32;
        let strength = match options.order {
            Order::Given(order) if order > limit => {
                return Err(Diagnostic::error(match groups.is_empty() {
                    true => msg!("pict.order-above-parameters", order = order, limit = limit),
                    false => msg!("pict.order-above-groups", order = order, limit = limit),
                }));
            }
            Order::Given(order) => order,
            Order::Usual => limit.min(2),
            Order::Max => limit,
        };
        let seed = if let Seed::Given(seed) = options.seed { seed.into() } else { 0 };
        let effort = if options.quick { Effort::Quick } else { Effort::Normal };
        Ok(Selection { criterion: Criterion::Twc, strength, effort, seed, ..Selection::default() })
    }
}
