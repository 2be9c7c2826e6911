//! `partwise count`

use crate::{Outcome, input::ModelArgs, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    model: ModelArgs,
}

pub fn run(args: Args) -> Outcome {
    let input = args.model.open()?;
    let count = input.plan_allowing_contradiction()?.count().map_err(|error| input.fail([error]))?;
    output::print(&format!("{count}\n")).map(|()| true)
}
