//! The `partwise` command: arguments, files and printing. Each command is a module with `Args` and `run`.

mod check;
mod choice;
mod compare;
mod count;
mod diagnostics;
mod eval;
mod file;
mod folder;
mod generate;
mod grade;
mod input;
mod link;
mod mark;
mod open;
mod output;
mod pict;
mod progress;
mod random;
mod report;
mod run;
mod test;
mod values;

use clap::Parser;
use std::process::ExitCode;

/// Test design by input space partitioning.
#[derive(Parser)]
#[command(name = "partwise", version, after_help = "Exit status: 0 yes, 1 the answer is no, 2 bad input.")]
enum Command {
    /// Print the tests that a criterion asks for (pairwise unless told otherwise)
    Generate(generate::Args),
    /// Print the number of feasible combinations
    Count(count::Args),
    /// Check that the blocks of each characteristic are complete and disjoint
    Check(check::Args),
    /// Run as PICT does, with PICT's own options
    Pict(pict::Args),
    /// Run the tests on the code, and report results, coverage and mutants
    Run(run::Args),
    /// Run JUnit tests on Java files, and report verdicts, coverage, mutants and what they miss of a model
    Test(test::Args),
    /// Print the result of a call on a Java file
    Eval(eval::Args),
    /// Say what a hand-made suite lacks, or grade a folder of them
    Grade(grade::Args),
    /// Mark the hand-ins of a class, and say what most of them got wrong
    Mark(mark::Args),
    /// Print the report to hand in: models, values, requirements and tests
    Report(report::Args),
    /// Test the classes of a Java file at random
    Random(random::Args),
    /// Compare the criteria and the solver with random testing
    Compare(compare::Args),
    /// Print a link to a document
    Link(link::Args),
    /// Print the document in a link
    Open(open::Args),
}

/// Why a command stopped early. Whatever there was to say has been said.
pub enum Stop {
    BadInput,
    /// Whoever reads the output has seen enough.
    ClosedPipe,
}

/// Whether the answer is yes.
pub type Outcome = Result<bool, Stop>;

fn main() -> ExitCode {
    progress::watch();
    let outcome = match Command::parse() {
        Command::Generate(args) => generate::run(args),
        Command::Count(args) => count::run(args),
        Command::Check(args) => check::run(args),
        Command::Pict(args) => pict::run(args),
        Command::Run(args) => run::run(args),
        Command::Test(args) => test::run(args),
        Command::Eval(args) => eval::run(args),
        Command::Grade(args) => grade::run(args),
        Command::Mark(args) => mark::run(args),
        Command::Report(args) => report::run(args),
        Command::Random(args) => random::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Link(args) => link::run(args),
        Command::Open(args) => open::run(args),
    };
    progress::finish();
    ExitCode::from(match outcome {
        Ok(true) | Err(Stop::ClosedPipe) => 0,
        Ok(false) => 1,
        Err(Stop::BadInput) => 2,
    })
}
