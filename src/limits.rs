//! Bounds on what a game may ask for, far above real use. `docs/limits.md` states them.

use std::ops::RangeInclusive;

use crate::units::Mm;

/// Copies in one game, and entries in one component.
pub const PIECES: usize = 100_000;
pub const FILE_BYTES: u64 = 64 << 20;
/// All the parts of a workbook together.
pub const UNPACKED_BYTES: u64 = 128 << 20;
/// Cells that hold something, in one card list.
pub const LIST_CELLS: usize = 1_500_000;
pub const LIST_COLUMNS: usize = 2_000;
pub const IMAGE_PIXELS: u64 = 100_000_000;
/// The pixels of one piece or board tile as it is drawn.
pub const DRAWN_PIXELS: u64 = 100_000_000;
pub const LENGTH: Mm = Mm(3000.0);
pub const DPI: RangeInclusive<u32> = 36..=2400;
pub const PLAYERS: u32 = 100;
pub const BOARD_VARIANTS: usize = 100;
/// Cells in one grid or track.
pub const CELLS: usize = 40_000;
/// Levels of SVG elements, and of YAML.
pub const NESTING: usize = 100;
/// Levels of SVG art that itself holds art.
pub const ART_NESTING: usize = 6;
/// Elements in one face, once `<use>` is expanded.
pub const SVG_ELEMENTS: usize = 200_000;
/// Characters in one text element.
pub const TEXT_CHARS: usize = 50_000;
/// What a template may write for one face.
pub const TEMPLATE_BYTES: usize = 64 << 20;
/// Files that one template includes or extends.
pub const TEMPLATE_FILES: usize = 200;
/// Loop turns and operations for one face or expression. Each 64 bytes of text count as one.
pub const TEMPLATE_STEPS: usize = 3_000_000;
/// Entries in one group of an `each_pair` rule.
pub const PAIR_ENTRIES: usize = 1_000;
/// Combinations of a `covers` rule, and groups of a `per`.
pub const COMBINATIONS: usize = 100_000;
/// Steps that `reachable` takes for one card, and for one rule, before it says that it cannot decide.
pub const REACHABLE_STEPS: (usize, usize) = (40_000_000, 200_000_000);
/// Steps that the odds of one pile may take.
pub const ODDS_STEPS: usize = 30_000_000;
pub const SHEETS: usize = 25_000;
/// For each thread. SVG and TOML are parsed by recursion.
pub const STACK_BYTES: usize = 64 << 20;
