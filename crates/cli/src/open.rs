//! `partwise open`

use crate::file::File;
use crate::{Outcome, diagnostics, output};
use partwise_formats::{link, toml};
use std::path::Path;

#[derive(clap::Args)]
pub struct Args {
    /// A whole address or the part from # on, in quotes; - reads it from standard input
    link: String,
}

pub fn run(args: Args) -> Outcome {
    let text = if args.link == "-" { File::read(Path::new("-"))?.text } else { args.link };
    let document = link::read(&text).and_then(|link| link.target.open()).map_err(diagnostics::fail)?;
    output::print(&toml::write(&document)).map(|()| true)
}
