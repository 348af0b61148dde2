//! The arguments of each command.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueEnum};

use super::shared::{
    FORMAT_HELP, GAME_HELP, GameNames, GateFlags, KitFlags, PieceFlags, QueryFlags, STRICT_HELP,
};
use crate::export::{Address, Shop};
use crate::game::{Ink, PrintOptions};
use crate::press::INK_LIMITS;
use crate::sheet::Machine;

/// The arguments of `build`.
#[derive(Args)]
pub struct BuildArgs {
    #[command(flatten)]
    pub names: GameNames,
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

/// The arguments of `watch` and `edit`.
#[derive(Args)]
pub struct WatchArgs {
    #[command(flatten)]
    pub names: GameNames,
    /// 0 takes any free one [default: 4141, or any free one]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Do not open a browser
    #[arg(long)]
    pub no_open: bool,
    /// Download the game's [downloads] first, and again every 10 seconds
    #[arg(long)]
    pub fetch: bool,
    /// With --fetch, also take addresses that are not encrypted
    #[arg(long, requires = "fetch")]
    pub allow_http: bool,
    #[command(flatten)]
    pub kit: KitFlags,
}

/// How `diff` prints the changes.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum DiffFormat {
    Human,
    Json,
    #[value(alias = "md")]
    Markdown,
}

/// The arguments of `diff`.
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

/// What `export` writes.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ExportFormat {
    /// A PNG file for each face
    Png,
    /// An SVG file for each face
    Svg,
    /// Sheets and a saved object for Tabletop Simulator
    Tts,
    /// Pieces with bleed, as print shops take them
    Shop,
    /// Sheets to print, and the files by which a machine cuts them
    Cut,
}

/// The arguments of `export`.
#[derive(Args)]
pub struct ExportArgs {
    #[arg(value_name = "FORMAT", ignore_case = true, help = FORMAT_HELP)]
    pub format: ExportFormat,
    #[arg(help = GAME_HELP)]
    pub game: Option<PathBuf>,
    /// The folder to write into [default: output/NAME-FORMAT]
    #[arg(long, short, value_name = "DIR")]
    pub output: Option<PathBuf>,
    /// For png and svg: leave clear what the template does not paint
    #[arg(long)]
    pub transparent: bool,
    /// For tts: the web address at which you will host the pictures
    #[arg(long, value_name = "URL")]
    pub base_url: Option<Address>,
    /// For shop: only these files; may be repeated
    #[arg(long = "shop", value_name = "SHOP", ignore_case = true)]
    pub shops: Vec<Shop>,
    /// For pdfx and drive-thru-cards: the ICC profile of the press [default: SWOP, built in]
    #[arg(long, value_name = "FILE")]
    pub profile: Option<PathBuf>,
    /// For pdfx and drive-thru-cards: the most ink on one spot, in percent [default: 300]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u32).range(INK_LIMITS))]
    pub ink_limit: Option<u32>,
    /// For cut: what cuts the sheets
    #[arg(long, ignore_case = true)]
    pub machine: Option<Machine>,
    #[command(flatten)]
    pub gate: GateFlags,
    #[command(flatten)]
    pub kit: KitFlags,
}

/// How `check` and `audit` print their diagnostics.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    Human,
    Json,
    Github,
    Sarif,
    Junit,
    Markdown,
}

/// The arguments of `check`.
#[derive(Args)]
pub struct CheckArgs {
    #[command(flatten)]
    pub names: GameNames,
    #[arg(long, default_value = "human", ignore_case = true, help = FORMAT_HELP)]
    pub format: ReportFormat,
    #[arg(long, help = STRICT_HELP)]
    pub strict: bool,
    #[command(flatten)]
    pub kit: KitFlags,
}

/// The arguments of `audit`.
#[derive(Args)]
pub struct AuditArgs {
    #[command(flatten)]
    pub names: GameNames,
    #[arg(long, default_value = "human", ignore_case = true, help = FORMAT_HELP)]
    pub format: ReportFormat,
    /// Fail if there is any advice
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub kit: KitFlags,
}

/// The arguments of `suggest`.
#[derive(Args)]
pub struct SuggestArgs {
    #[arg(help = GAME_HELP)]
    pub game: Option<PathBuf>,
    /// Only this component; may be repeated
    #[arg(long, value_name = "COMPONENT")]
    pub only: Vec<String>,
    /// The folder that files may be read from
    #[arg(long, value_name = "DIR")]
    pub root: Option<PathBuf>,
}

/// The arguments of `coverage`.
#[derive(Args)]
pub struct CoverageArgs {
    /// Fail if the share of slips that are caught is below this, from 0 to 1
    #[arg(long, value_name = "SHARE", value_parser = parse_share)]
    pub min: Option<f64>,
    /// Chooses the sample, in a game that has too many slips to try them all
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    pub query: QueryFlags,
}

fn parse_share(text: &str) -> Result<f64, String> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or_else(|| "it runs from 0 to 1, so write 90% as 0.9".to_owned())
}

/// How `list` prints the cards.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ListFormat {
    Table,
    Json,
    Csv,
}

/// The arguments of `list`.
#[derive(Args)]
pub struct ListArgs {
    #[arg(help = GAME_HELP)]
    pub game: Option<PathBuf>,
    #[arg(long, default_value = "table", ignore_case = true, help = FORMAT_HELP)]
    pub format: ListFormat,
    #[command(flatten)]
    pub pieces: PieceFlags,
}

/// The arguments of `stats`.
#[derive(Args)]
pub struct StatsArgs {
    /// Chart only this field; give two for a table of one against the other
    #[arg(long, value_name = "FIELD")]
    pub by: Vec<String>,
    #[command(flatten)]
    pub query: QueryFlags,
}

/// The arguments of `odds`.
#[derive(Args)]
#[command(group(ArgGroup::new("asked").required(true).args(["draw", "until"])))]
pub struct OddsArgs {
    /// The odds of finding the cards of --where among the top N
    #[arg(long, value_name = "N")]
    pub draw: Option<usize>,
    /// How many of them are wanted, at least [default: 1]
    #[arg(long, value_name = "K", requires = "draw", conflicts_with = "until")]
    pub hits: Option<usize>,
    /// Cards that the draw must have, as "2..4: EXPR", or "2: EXPR" for at least two; may be repeated
    #[arg(long, value_name = "COUNT: EXPR", requires = "draw", conflicts_with_all = ["hits", "until", "filter"])]
    pub want: Vec<String>,
    /// How often a hand may be shuffled back and drawn again
    #[arg(
        long,
        value_name = "N",
        requires = "draw",
        conflicts_with = "until",
        default_value_t = 0
    )]
    pub mulligans: usize,
    /// How deep the Kth of those cards lies
    #[arg(long, value_name = "K")]
    pub until: Option<NonZeroUsize>,
    #[command(flatten)]
    pub query: QueryFlags,
}

/// The arguments of `deal`.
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

/// The arguments of `new`.
#[derive(Args)]
pub struct NewArgs {
    /// The project's folder, which also names the game
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Start from a workbook or any other card list, or from a complete game: tune-it-up or urban-regeneration
    #[arg(long, value_name = "LIST|EXAMPLE")]
    pub from: Option<PathBuf>,
}

/// The arguments of `eject`.
#[derive(Args)]
pub struct EjectArgs {
    /// Such as builtin/classic.svg
    pub template: String,
    /// The project's folder [default: that of the game here]
    #[arg(long, value_name = "DIR")]
    pub root: Option<PathBuf>,
}

/// The arguments of `fetch`.
#[derive(Args)]
pub struct FetchArgs {
    #[command(flatten)]
    pub names: GameNames,
    /// Also take addresses that are not encrypted
    #[arg(long)]
    pub allow_http: bool,
    /// The folder outside which nothing is written [default: the one above data/, or the game's own]
    #[arg(long, value_name = "DIR")]
    pub root: Option<PathBuf>,
}

/// The arguments of `icons`.
#[derive(Args)]
pub struct IconsArgs {
    /// What the name must contain; leave it out to list them all
    #[arg(value_name = "WORD")]
    pub words: Vec<String>,
    /// The project's folder [default: that of the game here]
    #[arg(long, value_name = "DIR")]
    pub root: Option<PathBuf>,
}

/// The arguments of `import`.
#[derive(Args)]
pub struct ImportArgs {
    /// A CSV, TSV, XLSX, ODS, JSON or YAML file; book.xlsx#Sheet picks a sheet
    pub list: PathBuf,
    /// A file that does not exist yet [default: the list's name, ending in .toml]
    #[arg(long, short, value_name = "FILE.toml")]
    pub output: Option<PathBuf>,
}

/// The arguments of `calibrate`.
#[derive(Args)]
pub struct CalibrateArgs {
    /// A PDF file, or a folder [default: output/calibration.pdf]
    #[arg(long, short, value_name = "FILE.pdf|DIR")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub print: PrintOptions,
}
