//! `partwise link`

use crate::choice::ChoiceArgs;
use crate::input::ModelArgs;
use crate::{Outcome, output};
use partwise_classroom::sheet;
use partwise_formats::link;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    choice: ChoiceArgs,
    /// The address of the page, to put before the #
    #[arg(long, value_name = "URL")]
    page: Option<String>,
}

pub fn run(args: Args) -> Outcome {
    let input = args.model.open()?;
    for own in input.document.sheet.iter().filter(|own| !own.for_students) {
        for (index, question) in own.questions.iter().enumerate() {
            let checked = sheet::check(question, index, own.assessed);
            checked.map_err(|problem| input.file.fail([sheet::in_question(index, problem)]))?;
        }
    }
    let link =
        link::write(&input.document, &args.choice.selection(input.index)?).map_err(|error| input.file.fail([error]))?;
    let page = args.page.as_deref().and_then(|page| page.split('#').next());
    output::print(&format!("{}#{link}\n", page.unwrap_or_default())).map(|()| true)
}
