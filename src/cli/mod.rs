//! The command line. Only this module prints or writes.

mod args;

mod build;
mod check;
mod deal;
mod diff;
mod explain;
mod export;
mod folder;
mod import;
mod list;
mod locate;
mod new;
mod odds;
mod open;
mod reprint;
mod save;
mod stats;
mod table;
mod terminal;
mod watch;
mod watcher;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::diag::{Code, Diagnostic};
use crate::{limits, load};
use args::{Cli, Command};

/// Why a command did not succeed.
enum Stop {
    /// The game has errors, which have been shown.
    Failed,
    Usage(Diagnostic),
}

type Outcome<T = ()> = Result<T, Stop>;

fn usage(message: impl Into<String>, hint: impl Into<String>) -> Stop {
    Stop::Usage(Diagnostic::new(Code::BadValue, message).hint(hint))
}

fn completions(shell: clap_complete::Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    terminal::say(&String::from_utf8_lossy(&script))
}

fn dispatch(cli: &Cli) -> Outcome {
    match &cli.command {
        Command::New(args) => new::new(args, cli.quiet),
        Command::Build(args) => build::build(args, cli.quiet),
        Command::Check(args) => check::check(args, cli.quiet),
        Command::Watch(args) => watch::watch(args, cli.quiet),
        Command::Diff(args) => diff::diff(args),
        Command::Export(args) => export::export(args, cli.quiet),
        Command::List(args) => list::list(args),
        Command::Stats(args) => stats::stats(args),
        Command::Odds(args) => odds::odds(args),
        Command::Deal(args) => deal::deal(args),
        Command::Import(args) => import::import(args, cli.quiet),
        Command::Calibrate(args) => build::calibrate(args, cli.quiet),
        Command::Explain { code } => explain::explain(code.as_deref()),
        Command::Schema => terminal::say_json(&load::schema()),
        Command::Completions { shell } => completions(*shell),
    }
}

pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = rayon::ThreadPoolBuilder::new()
        .num_threads(cli.jobs.map_or(cores, |jobs| cores.min(jobs.get())))
        .stack_size(limits::STACK_BYTES);
    match threads
        .build()
        .map_or_else(|_| dispatch(&cli), |threads| threads.install(|| dispatch(&cli)))
    {
        Ok(()) => ExitCode::SUCCESS,
        Err(Stop::Failed) => ExitCode::from(1),
        Err(Stop::Usage(mistake)) => {
            terminal::show(&[mistake]);
            ExitCode::from(2)
        }
    }
}
