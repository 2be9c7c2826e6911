//! `partwise report`

use crate::choice::{ChoiceArgs, one_of};
use crate::input::ModelArgs;
use crate::{Outcome, output};
use partwise_classroom::report::report;
use partwise_document::{LabelStyle, Selection};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Markdown,
    Latex,
    Xlsx,
}

#[derive(clap::Args)]
#[command(mut_arg("model", |model| model.help("The one model to report on [default: all]")))]
pub struct Args {
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    choice: ChoiceArgs,
    /// Write blocks by name, as A1, or as T and F
    #[arg(long, default_value = "names", ignore_case = true)]
    #[arg(value_parser = one_of(LabelStyle::KEYS, LabelStyle::from_key))]
    labels: LabelStyle,
    /// xlsx is not text, so send it to a file
    #[arg(long, value_enum, default_value = "markdown", ignore_case = true)]
    format: Format,
}

pub fn run(args: Args) -> Outcome {
    let mut input = args.model.open()?;
    input.model()?;
    let wanted = if args.model.model.is_some() { input.index..input.index + 1 } else { 0..input.document.models.len() };
    for index in wanted.clone() {
        input.index = index;
        input.plan(&mut input.conditions()?, None)?;
    }
    input.document.models = input.document.models[wanted].to_vec();
    let report = report(&input.document, &Selection { labels: args.labels, ..args.choice.selection(0)? });
    let bytes = match args.format {
        Format::Markdown => report.to_markdown().into_bytes(),
        Format::Latex => report.to_latex().into_bytes(),
        Format::Xlsx => report.to_xlsx().map_err(crate::diagnostics::fail)?,
    };
    output::write(&bytes).map(|()| true)
}
