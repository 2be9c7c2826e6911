//! `partwise count`

use crate::input::ModelArgs;
use crate::{Outcome, output};
use partwise_suites::Suite;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    model: ModelArgs,
}

pub fn run(args: Args) -> Outcome {
    let input = args.model.open()?;
    let plan = input.plan_allowing_contradiction()?;
    let count = plan.count().map_err(|error| input.fail([error]))?;
    input.report_undecided(&plan, &Suite::All);
    output::print(&format!("{count}\n")).map(|()| true)
}
