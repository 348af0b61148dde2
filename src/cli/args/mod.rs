//! The commands and flags, as clap parses them.
//!
//! In this module, the doc comments on `Cli`, on fields and on variants are the text of `--help`.

mod commands;
mod help;
mod shared;

use std::num::NonZeroUsize;

use clap::{Parser, Subcommand};

pub use commands::{
    AuditArgs, BuildArgs, CalibrateArgs, CheckArgs, CoverageArgs, DealArgs, DiffArgs, DiffFormat,
    EjectArgs, ExportArgs, ExportFormat, FetchArgs, IconsArgs, ImportArgs, ListArgs, ListFormat,
    NewArgs, OddsArgs, ReportFormat, StatsArgs, SuggestArgs, WatchArgs,
};
pub use help::parser;
pub use shared::{Format, GateFlags, KitFlags, PieceFlags, SelectionFlags};

/// Turns card lists and SVG templates into print-and-play PDFs, and checks decks against the
/// game's rules.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "`deckpress COMMAND --help` gives a command's flags, and an example.\n\
                  Exit status: 0 fine, 1 the game has errors, 2 wrong usage."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Use at most this many threads
    #[arg(long, short, global = true, value_name = "N", help_heading = "General")]
    pub jobs: Option<NonZeroUsize>,
    /// Print no progress and no summary
    #[arg(long, short, global = true, help_heading = "General")]
    pub quiet: bool,
    /// Neither read nor write the cache of drawn art
    #[arg(long, global = true, help_heading = "General")]
    pub no_cache: bool,
}

/// Each command, with its arguments.
#[derive(Subcommand)]
pub enum Command {
    /// Start a project, from a small game or from your own card list
    #[command(after_help = "Example: deckpress new my-game --from cards.csv")]
    New(NewArgs),
    /// Check a game, then write its whole kit as one PDF
    #[command(after_help = "Example: deckpress build harbour --paper letter --only ships")]
    Build(BuildArgs),
    /// Report all that would spoil a print, and test the game's rules
    #[command(after_help = "Example: deckpress check --strict --format github")]
    Check(CheckArgs),
    /// Write the rules that the decks already keep
    #[command(after_help = "Example: deckpress suggest harbour --only ships")]
    Suggest(SuggestArgs),
    /// Find the slips that no rule or declared field would notice
    #[command(after_help = "Example: deckpress coverage harbour --format json")]
    Coverage(CoverageArgs),
    /// Point out likely typos, weak cards and text that is hard to read
    #[command(after_help = "Example: deckpress audit harbour --format markdown")]
    Audit(AuditArgs),
    /// Show the game in a browser, and update it at every save
    #[command(after_help = "Example: deckpress watch harbour --only ships")]
    Watch(WatchArgs),
    /// Change the cards and their templates in a browser
    #[command(after_help = "Example: deckpress edit harbour")]
    Edit(WatchArgs),
    /// List the cards that were added, changed and removed
    #[command(after_help = "Example: deckpress diff harbour --since main --format markdown")]
    Diff(DiffArgs),
    /// Write pictures, or files for a shop, a cutter or a tabletop
    #[command(after_help = "Example: deckpress export png harbour --bleed 3mm -o pictures")]
    Export(ExportArgs),
    /// Show the cards as they were read
    #[command(after_help = "Example: deckpress list harbour --where \"cost > 3\" --format json")]
    List(ListArgs),
    /// Chart the copies, curves and spreads of each deck
    #[command(after_help = "Example: deckpress stats harbour --only ships --by kind --by cost")]
    Stats(StatsArgs),
    /// Work out the exact odds of a draw
    #[command(
        after_help = "Example: deckpress odds harbour --only ships --where \"kind == 'war'\" --draw 5"
    )]
    Odds(OddsArgs),
    /// Shuffle, and deal sample opening hands
    #[command(after_help = "Example: deckpress deal harbour --players 3 --seed 7")]
    Deal(DealArgs),
    /// Write a commented TOML game from a card list
    #[command(after_help = "Example: deckpress import cards.csv -o my-game.toml")]
    Import(ImportArgs),
    /// Copy a built-in template into templates/, to change it
    #[command(after_help = "Example: deckpress eject builtin/classic.svg")]
    Eject(EjectArgs),
    /// Download the lists and pictures that the game's [downloads] names
    #[command(after_help = "Example: deckpress fetch harbour")]
    Fetch(FetchArgs),
    /// Search the built-in icons, your own, and those of your icon packs
    #[command(after_help = "Example: deckpress icons sword")]
    Icons(IconsArgs),
    /// Write a sheet that measures how far the backs miss the fronts
    #[command(after_help = "Example: deckpress calibrate --paper letter")]
    Calibrate(CalibrateArgs),
    /// Give the cause and cure of a diagnostic code
    #[command(after_help = "Example: deckpress explain text-overflow")]
    Explain {
        /// The word in brackets after "error" or "warning"; leave it out to list them all
        code: Option<String>,
    },
    /// Print a JSON Schema of the game file, for completion in editors
    #[command(after_help = "Example: deckpress schema > game.schema.json")]
    Schema,
    /// Print a script that completes commands and flags in your shell
    #[command(after_help = "Example: deckpress completions bash > deckpress.bash")]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the licences of deckpress and of all that is built into it
    #[command(alias = "licenses", after_help = "Example: deckpress licences > licences.txt")]
    Licences,
}
