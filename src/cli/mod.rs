//! The command line, which parses, calls, prints and writes. No other module prints or writes.
//!
//! Each command has a file, with the command's function at its top. One that makes pieces goes
//! through `locate` to find the game, `task` to compile it, and `gate` to decide whether it may be
//! written. One that only asks about the cards uses `query`.

mod args;
mod audit;
mod build;
mod check;
mod coverage;
mod deal;
mod diff;
mod edit;
mod edit_build;
mod eject;
mod explain;
mod export;
mod fetch;
mod folder;
mod gate;
mod icons;
mod import;
mod licences;
mod list;
mod locate;
mod new;
mod odds;
mod outcome;
mod press;
mod query;
mod reports;
mod reprint;
mod request;
mod save;
mod stats;
mod suggest;
mod table;
mod task;
mod terminal;
mod threads;
mod wants;
mod watch;
mod watched_game;
mod watcher;
mod write_back;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

pub use outcome::{Outcome, Stop, usage};

use crate::{cache, load};
use args::{Cli, Command};

const EXIT_FAILED: u8 = 1;
const EXIT_WRONG_USAGE: u8 = 2;

/// Runs the command that the program was started with.
pub fn run() -> ExitCode {
    save::clean_up_after_panics();
    let matches = args::parser().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if !cli.no_cache {
        cache::enable();
    }
    let outcome = threads::run_in_pool(cli.jobs, || dispatch(&cli));
    cache::trim();
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Stop::Failed) => ExitCode::from(EXIT_FAILED),
        Err(Stop::Usage(mistake)) => {
            terminal::show(&[mistake]);
            ExitCode::from(EXIT_WRONG_USAGE)
        }
    }
}

fn dispatch(cli: &Cli) -> Outcome {
    match &cli.command {
        Command::New(args) => new::new(args, cli.quiet),
        Command::Build(args) => build::build(args, cli.quiet),
        Command::Check(args) => check::check(args, cli.quiet),
        Command::Suggest(args) => suggest::suggest(args),
        Command::Coverage(args) => coverage::coverage(args),
        Command::Audit(args) => audit::audit(args, cli.quiet),
        Command::Watch(args) => watch::watch(args, cli.quiet),
        Command::Edit(args) => watch::edit(args, cli.quiet),
        Command::Diff(args) => diff::diff(args),
        Command::Export(args) => export::export(args, cli.quiet),
        Command::List(args) => list::list(args),
        Command::Stats(args) => stats::stats(args),
        Command::Odds(args) => odds::odds(args),
        Command::Deal(args) => deal::deal(args),
        Command::Import(args) => import::import(args, cli.quiet),
        Command::Eject(args) => eject::eject(args, cli.quiet),
        Command::Fetch(args) => fetch::fetch(args, cli.quiet),
        Command::Icons(args) => icons::icons(args),
        Command::Calibrate(args) => build::calibrate(args, cli.quiet),
        Command::Explain { code } => explain::explain(code.as_deref()),
        Command::Schema => terminal::say_json(&load::schema()),
        Command::Completions { shell } => completions(*shell),
        Command::Licences => licences::licences(),
    }
}

fn completions(shell: clap_complete::Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    terminal::say(&String::from_utf8_lossy(&script))
}
