//! Commands and flags.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum, value_parser};

use crate::export::{Address, Shop};
use crate::game::{Ink, Language, PrintOptions};
use crate::limits;

/// Turns card lists and SVG templates into print-and-play PDFs, and checks decks against the
/// game's rules.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "Exit status: 0 fine, 1 the game has errors, 2 wrong usage."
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
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a project, with a small game to change
    #[command(after_help = "Example: deckpress new my-game")]
    New(NewArgs),
    /// Check a game, then write its whole kit as one PDF
    #[command(after_help = "Example: deckpress build harbour --paper letter --only ships")]
    Build(BuildArgs),
    /// Do all that `build` does, short of drawing and writing
    #[command(after_help = "Example: deckpress check --strict --format github")]
    Check(CheckArgs),
    /// Show the game in a browser, and update it at every save
    #[command(after_help = "Example: deckpress watch harbour --only ships")]
    Watch(WatchArgs),
    /// List the cards that were added, changed and removed
    #[command(after_help = "Example: deckpress diff harbour --since main --format markdown")]
    Diff(DiffArgs),
    /// Check a game, then write pictures, or files for a print shop or a virtual tabletop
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
    /// Write a two-sided sheet that measures how far your printer's backs miss its fronts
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
}

const STRICT_HELP: &str = "Fail on warnings too";
const FORMAT_HELP: &str = "What to write";
const GAME_HELP: &str =
    "A game file, a folder that holds game.toml, a name under data/, or a card list";

/// How a game is read, and which part of it is wanted.
#[derive(Default, Args)]
#[command(next_help_heading = "Selection")]
pub struct SelectionFlags {
    /// Only this component; may be repeated
    #[arg(long, value_name = "COMPONENT")]
    pub only: Vec<String>,
    /// Only the cards for which this is true
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    pub filter: Option<String>,
    /// For this many players, and not the most
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(limits::PLAYERS)))]
    pub players: Option<u32>,
    /// In this language: with de, text_de stands in for text
    #[arg(long, value_name = "CODE")]
    pub lang: Option<Language>,
    /// The folder that files may be read from
    #[arg(long, value_name = "DIR", help_heading = "General")]
    pub root: Option<PathBuf>,
}

#[derive(Args)]
pub struct GameNames {
    /// Game files, folders that hold game.toml, names under data/, or card lists [default: ./game.toml, else every game in ./data]
    #[arg(value_name = "GAME")]
    pub games: Vec<PathBuf>,
}

/// Which pieces are wanted, and how they are made.
#[derive(Args)]
#[command(next_help_heading = "Selection", group(ArgGroup::new("baseline")))]
pub struct PieceFlags {
    #[command(flatten)]
    pub selection: SelectionFlags,
    /// Only what has changed since this git revision
    #[arg(long, value_name = "REV", group = "baseline")]
    pub since: Option<String>,
    /// Only what has changed since the build that was marked as printed
    #[arg(long, group = "baseline")]
    pub changed: bool,
    /// With --changed, also the unchanged cards that this deckpress draws differently
    #[arg(long, requires = "changed", conflicts_with = "since")]
    pub redrawn: bool,
    /// This many of each card; 1 prints a proof
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=limits::PIECES as i64))]
    pub copies: Option<u32>,
    /// Also use the fonts that are installed on this computer
    #[arg(long, help_heading = "General")]
    pub system_fonts: bool,
}

/// What `build`, `check`, `watch` and `export` share.
#[derive(Args)]
pub struct KitFlags {
    #[command(flatten)]
    pub pieces: PieceFlags,
    #[command(flatten)]
    pub print: PrintOptions,
}

/// Which games are written, in spite of what a check finds.
#[derive(Args)]
pub struct GateFlags {
    /// Write a game that has errors, with its faulty pieces crossed out
    #[arg(long)]
    pub force: bool,
    #[arg(long, help = STRICT_HELP)]
    pub strict: bool,
}

#[derive(Args)]
pub struct BuildArgs {
    #[command(flatten)]
    pub which: GameNames,
    /// A PDF file, or a folder [default: output/NAME.pdf]
    #[arg(long, short, value_name = "FILE.pdf|DIR")]
    pub output: Option<PathBuf>,
    /// Record this build as printed, for a later --changed
    #[arg(long)]
    pub mark_printed: bool,
    #[command(flatten)]
    pub gate: GateFlags,
    #[command(flatten)]
    pub kit: KitFlags,
}

#[derive(Args)]
pub struct WatchArgs {
    #[command(flatten)]
    pub which: GameNames,
    /// 0 takes any free one [default: 4141, or any free one]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Do not open a browser
    #[arg(long)]
    pub no_open: bool,
    #[command(flatten)]
    pub kit: KitFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum DiffFormat {
    Human,
    Json,
    #[value(alias = "md")]
    Markdown,
}

#[derive(Args)]
#[command(mut_group("baseline", |group| group.required(true)))]
pub struct DiffArgs {
    #[arg(help = GAME_HELP)]
    pub game: Option<PathBuf>,
    #[arg(long, default_value = "human", ignore_case = true, help = FORMAT_HELP)]
    pub format: DiffFormat,
    /// The ink that the marked build was printed with
    #[arg(long, ignore_case = true)]
    pub ink: Option<Ink>,
    #[command(flatten)]
    pub pieces: PieceFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ExportFormat {
    /// A PNG file for each face
    Png,
    /// An SVG file for each face
    Svg,
    /// Sheets and a saved object for Tabletop Simulator
    Tts,
    /// Decks with bleed, as print shops take them
    Shop,
}

#[derive(Args)]
pub struct ExportArgs {
    #[arg(value_name = "FORMAT", ignore_case = true, help = FORMAT_HELP)]
    pub format: ExportFormat,
    #[arg(help = GAME_HELP)]
    pub game: Option<PathBuf>,
    /// The folder to write into [default: output/NAME-FORMAT]
    #[arg(long, short, value_name = "DIR")]
    pub output: Option<PathBuf>,
    /// For tts: the web address at which you will host the pictures
    #[arg(long, value_name = "URL")]
    pub base_url: Option<Address>,
    /// For shop: only these files; may be repeated
    #[arg(long = "shop", value_name = "SHOP", ignore_case = true)]
    pub shops: Vec<Shop>,
    #[command(flatten)]
    pub gate: GateFlags,
    #[command(flatten)]
    pub kit: KitFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    Human,
    Json,
    Github,
    Sarif,
    Junit,
}

#[derive(Args)]
pub struct CheckArgs {
    #[command(flatten)]
    pub which: GameNames,
    #[arg(long, default_value = "human", ignore_case = true, help = FORMAT_HELP)]
    pub format: ReportFormat,
    #[arg(long, help = STRICT_HELP)]
    pub strict: bool,
    #[command(flatten)]
    pub kit: KitFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ListFormat {
    Table,
    Json,
    Csv,
}

#[derive(Args)]
pub struct ListArgs {
    #[arg(help = GAME_HELP)]
    pub game: Option<PathBuf>,
    #[arg(long, default_value = "table", ignore_case = true, help = FORMAT_HELP)]
    pub format: ListFormat,
    #[command(flatten)]
    pub pieces: PieceFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Human,
    Json,
}

/// What the commands that ask about one game share.
#[derive(Args)]
pub struct QueryFlags {
    #[arg(help = GAME_HELP)]
    pub game: Option<PathBuf>,
    #[arg(long, default_value = "human", ignore_case = true, help = FORMAT_HELP)]
    pub format: Format,
    #[command(flatten)]
    pub selection: SelectionFlags,
}

#[derive(Args)]
pub struct StatsArgs {
    /// Chart only this field; give two for a table of one against the other
    #[arg(long, value_name = "FIELD")]
    pub by: Vec<String>,
    #[command(flatten)]
    pub query: QueryFlags,
}

#[derive(Args)]
#[command(group(ArgGroup::new("asked").required(true).args(["draw", "until"])))]
pub struct OddsArgs {
    /// The odds of finding the cards of --where among the top N
    #[arg(long, value_name = "N")]
    pub draw: Option<usize>,
    /// How many of them are wanted, at least [default: 1]
    #[arg(long, value_name = "K", requires = "draw", conflicts_with = "until")]
    pub hits: Option<usize>,
    /// How deep the Kth of those cards lies
    #[arg(long, value_name = "K")]
    pub until: Option<NonZeroUsize>,
    #[command(flatten)]
    pub query: QueryFlags,
}

#[derive(Args)]
pub struct DealArgs {
    /// Cards to each player [default: the deck's `hand`]
    #[arg(long, value_name = "N")]
    pub draw: Option<usize>,
    /// The same seed gives the same deal [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub query: QueryFlags,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Example {
    TuneItUp,
    UrbanRegeneration,
}

#[derive(Args)]
pub struct NewArgs {
    /// The project's folder, which also names the game
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Start from one of the two complete games
    #[arg(long, value_name = "EXAMPLE", ignore_case = true)]
    pub from: Option<Example>,
}

#[derive(Args)]
pub struct ImportArgs {
    /// A CSV, TSV, XLSX, ODS, JSON or YAML file; book.xlsx#Sheet picks a sheet
    pub list: PathBuf,
    /// A file that does not exist yet [default: the list's name, ending in .toml]
    #[arg(long, short, value_name = "FILE.toml")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct CalibrateArgs {
    /// A PDF file, or a folder [default: output/calibration.pdf]
    #[arg(long, short, value_name = "FILE.pdf|DIR")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub print: PrintOptions,
}
