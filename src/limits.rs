//! Bounds on what a game may ask for, far above real use. `docs/limits.md` states them.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::units::Mm;

/// The bytes in what messages call a megabyte.
pub const MEGABYTE: u64 = 1 << 20;

/// The most copies in one game, and the most entries in one component.
pub const PIECES: usize = 100_000;
/// The largest file that is read.
pub const FILE_BYTES: u64 = 64 * MEGABYTE;
/// The most that all the files in a workbook's archive may unpack to.
pub const UNPACKED_BYTES: u64 = 128 * MEGABYTE;
/// The most cells that hold something, in one card list.
pub const LIST_CELLS: usize = 1_500_000;
/// The most columns in one card list.
pub const LIST_COLUMNS: usize = 2_000;
/// The most pixels in one art file.
pub const IMAGE_PIXELS: u64 = 100_000_000;
/// The most pixels in one piece or board tile as it is drawn.
pub const DRAWN_PIXELS: u64 = 100_000_000;
/// Estimated steps to draw one face, of about a nanosecond each.
pub const DRAWING_STEPS: f32 = 1e10;
/// The further steps that a face may take for each of its pixels, so that a board may take longer.
pub const DRAWING_STEPS_PER_PIXEL: f32 = 300.0;
/// The longest length, such as the side of a board.
pub const LENGTH: Mm = Mm(3000.0);
/// The resolutions that can be drawn at, in dots per inch.
pub const DPI: RangeInclusive<u32> = 36..=2400;
/// The highest player count.
pub const PLAYERS: u32 = 100;
/// The most variants of one board.
pub const BOARD_VARIANTS: usize = 100;
/// The most cells in one grid or track of a board.
pub const BOARD_CELLS: usize = 40_000;
/// The places of a board, and its routes.
pub const BOARD_ROUTES: usize = 1_000;
/// The most levels of SVG elements, and of YAML.
pub const NESTING: usize = 100;
/// The most levels of SVG art that itself holds art.
pub const ART_NESTING: usize = 6;
/// The most elements in one face, once `<use>` is expanded.
pub const SVG_ELEMENTS: usize = 200_000;
/// The most characters in one text element.
pub const TEXT_CHARS: usize = 50_000;
/// The longest that a text may grow by its symbols.
pub const SYMBOL_BYTES: usize = MEGABYTE as usize;
/// The most straight edges that stand for the shapes which one text fills or keeps clear of.
pub const SHAPE_EDGES: usize = 20_000;
/// The most straight edges that stand for the outline of a token.
pub const OUTLINE_EDGES: usize = 5_000;
/// Shadows in one `text-shadow`. Each draws the whole text again.
pub const TEXT_SHADOWS: usize = 64;
/// The most that a template may write for one face.
pub const TEMPLATE_BYTES: usize = 64 * MEGABYTE as usize;
/// The most files that one template includes or extends.
pub const TEMPLATE_FILES: usize = 200;
/// The most loop turns and operations for one face or expression. Each 64 bytes of text count as
/// one.
pub const TEMPLATE_STEPS: usize = 3_000_000;
/// The most entries in one group of an `each_pair` rule.
pub const PAIR_ENTRIES: usize = 1_000;
/// The most combinations of a `covers` rule, and the most groups of a `per`.
pub const COMBINATIONS: usize = 100_000;
/// The most steps that `reachable` takes for one card, before it says that it cannot decide.
pub const REACHABLE_STEPS_PER_CARD: usize = 40_000_000;
/// The same for all the cards of one rule.
pub const REACHABLE_STEPS_PER_RULE: usize = 200_000_000;
/// The most steps that the odds of one pile may take.
pub const ODDS_STEPS: usize = 30_000_000;
/// The most pages in a rulebook that is a PDF.
pub const RULEBOOK_PAGES: usize = 2_000;
/// The most sheets of paper in one build.
pub const SHEETS: usize = 25_000;
/// The size of each thread's stack. It is large because SVG and TOML are parsed by recursion.
pub const STACK_BYTES: usize = 64 * MEGABYTE as usize;

/// The largest request that the workbench takes. It has room for the largest picture, as base64.
pub const REQUEST_BYTES: usize = 90 * MEGABYTE as usize;
/// The most steps that the workbench can undo, and the most memory that they may take.
pub const UNDO_STEPS: usize = 500;
pub const UNDO_BYTES: usize = 512 * MEGABYTE as usize;
/// The most pictures that the workbench offers to choose from.
pub const OFFERED_PICTURES: usize = 5_000;

/// How long one download may take, with all its redirects.
pub const DOWNLOAD_TIME: Duration = Duration::from_secs(60);
/// How long a server may take to accept a connection, and again to begin its answer.
pub const SILENT_SERVER_TIME: Duration = Duration::from_secs(20);
pub const REDIRECTS: usize = 10;
