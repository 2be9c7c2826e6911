//! `partwise pict`

use crate::file::File;
use crate::generate::{self, Kept};
use crate::input::Input;
use crate::{Outcome, Stop, diagnostics, output};
use partwise_combinatorics::FREE;
use partwise_document::Model;
use partwise_formats::import::Expected;
use partwise_formats::pict::{Options, Seed, Syntax};
use partwise_message::{Diagnostic, Severity, msg};
use partwise_suites::Suite;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::{Instant, SystemTime, UNIX_EPOCH};

#[derive(clap::Args)]
pub struct Args {
    /// A PICT model
    model: PathBuf,
    /// /o:N or /o:max order, /d:C value separator, /a:C alias separator, /n:C negative prefix, /e:FILE seed rows,
    /// /r[:N] random seed, /f:text|json, /c case-sensitive, /s statistics
    #[arg(allow_hyphen_values = true, trailing_var_arg = true, value_name = "OPTION")]
    options: Vec<String>,
}

pub fn run(args: Args) -> Outcome {
    let started = Instant::now();
    let file = File::read(&args.model)?;
    let mut options = Options::parse(&args.options, Syntax::declared_in(&file.text)).map_err(diagnostics::fail)?;
    if options.seed == Seed::Fresh {
        options.seed = Seed::Given(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as u16);
    }
    let input = Input::import(file, Expected::Pict(options.syntax))?;
    let mut plan = input.plan(&mut input.conditions()?, None)?;
    let selection = plan.pict_selection(&options).map_err(|error| input.fail([error]))?;
    let seeds =
        options.seed_file.as_ref().map(|path| read_seeds(Path::new(path), plan.model(), options.syntax)).transpose()?;
    let Suite::Covering { suite, .. } = generate::suite(&input, &mut plan, &selection, seeds)? else {
        unreachable!("PICT's options always select a covering suite")
    };
    if let Seed::Given(seed) = options.seed {
        diagnostics::say(msg!("cli.used-seed", seed = seed.to_string()));
    }
    let text = match options.statistics {
        true => statistics(suite.tuples, suite.rows.len(), started.elapsed().as_secs()),
        false => options.print(plan.model(), &suite.rows),
    };
    output::print(&text).map(|()| true)
}

/// As in PICT, whatever cannot be used is only a warning, an unknown or empty cell is free, and equal rows merge.
fn read_seeds(path: &Path, model: &Model, syntax: Syntax) -> Result<Kept, Stop> {
    let file = File::read_tests(path)?;
    let warn = |problem: &Diagnostic| file.report([Diagnostic { severity: Severity::Warning, ..problem.clone() }]);
    let mut rows = file.suite(model, syntax.negative).inspect_err(warn).unwrap_or_default().rows;
    for row in &mut rows {
        row.unknown.iter().for_each(|cell| warn(&cell.problem));
        for (cell, name) in model.row_names(&row.blocks).iter().enumerate() {
            row.blocks[cell] = if name.is_empty() { FREE } else { row.blocks[cell] };
        }
    }
    let mut seen = HashSet::new();
    rows.retain(|row| seen.insert(row.blocks.clone()));
    Ok((file, rows))
}

/// Scripts read these lines, so they are PICT's to the letter and not in the catalogue.
fn statistics(combinations: u64, tests: usize, seconds: u64) -> String {
    let time = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    format!("Combinations:   {combinations}\nGenerated tests:{tests}\nGeneration time:{time}\n")
}
