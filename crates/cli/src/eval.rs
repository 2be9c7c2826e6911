//! `partwise eval`

use crate::file::File;
use crate::{Outcome, output};
use partwise_analysis::eval::{CallEnding, evaluate};
use partwise_message::{Diagnostic, Field};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A Java file: classes, or methods without a class around them
    file: PathBuf,
    /// An expression, or statements and then an expression, such as 'Triangle.classify(3, 4, 5)'
    #[arg(allow_hyphen_values = true)]
    call: String,
}

pub fn run(args: Args) -> Outcome {
    let (source, call) = (File::read(&args.file)?, File::new("CALL", args.call));
    let evaluation = evaluate(&source.text, &call.text).map_err(|problem| {
        if problem.place.field == Field::Source { source.fail([problem]) } else { call.fail([problem]) }
    })?;
    source.report(evaluation.warnings);
    eprint!("{}", evaluation.printed);
    match evaluation.ending {
        CallEnding::Value(None) => Ok(true),
        CallEnding::Value(Some(text)) => output::print(&format!("{text}\n")).map(|()| true),
        CallEnding::Throws(name) => output::print(&format!("throws {name}\n")).map(|()| true),
        CallEnding::DidNotFinish(reason) => {
            source.report([Diagnostic::warning(reason)]);
            output::print("did not finish\n").map(|()| false)
        }
    }
}
