//! The groups of flags that several commands share.

use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueEnum, value_parser};

use crate::game::{Language, PrintOptions};
use crate::limits;

pub const STRICT_HELP: &str = "Fail on warnings too";
pub const FORMAT_HELP: &str = "What to write";
pub const GAME_HELP: &str =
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

/// The games that a command is to work on, where it can take several.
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

/// Whether a game is written in spite of its errors or warnings.
#[derive(Args)]
pub struct GateFlags {
    /// Write a game that has errors, with its faulty pieces crossed out
    #[arg(long)]
    pub force: bool,
    #[arg(long, help = STRICT_HELP)]
    pub strict: bool,
}

/// How `stats`, `odds` and `deal` print their answers.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Human,
    Json,
}

/// What `stats`, `odds` and `deal` share.
#[derive(Args)]
pub struct QueryFlags {
    #[arg(help = GAME_HELP)]
    pub game: Option<PathBuf>,
    #[arg(long, default_value = "human", ignore_case = true, help = FORMAT_HELP)]
    pub format: Format,
    #[command(flatten)]
    pub selection: SelectionFlags,
}
