//! The table of print settings, which is the one place where each is declared.

use super::choices::{Ink, Marks, Orientation, Packing, Quality, Sides};
use super::declare::print_settings;
use super::form::{Distance, JpegQuality, Offset, Paper, Switch, Whole, Word};
use crate::limits;
use crate::units::{Mm, Point, Size};

const A4: Size = Size::mm(210.0, 297.0);

// The doc comment is the description in `--help` and in the JSON Schema, which add the default.
// `form` says how a value is written, as a flag and as a key: see `form.rs`.
// `level` is `Component` if a component may give the setting for itself, and otherwise `Game`.
print_settings! {
    /// a4, letter, legal, a3, a5, a6, tabloid, or a size like 200x280mm.
    paper: Size { form: Paper, default: A4, level: Component }

    /// Which way up the paper is; auto takes whichever holds more pieces.
    orientation: Orientation { form: Word, default: Orientation::Auto, level: Component }

    /// Which faces are printed; auto is duplex if anything has a back.
    sides: Sides { form: Word, default: Sides::Auto, level: Component }

    /// Paper kept clear of pieces on every side.
    margin: Mm { form: Distance, default: Mm(6.0), level: Component }

    /// Space between pieces.
    gap: Mm { form: Distance, default: Mm::ZERO, level: Component }

    /// Picture beyond the cut on every side.
    bleed: Mm { form: Distance, default: Mm::ZERO, level: Component }

    /// Picture beyond the outer cuts of a block of rectangles, reaching into the margin.
    edge_bleed: Mm { form: Distance, default: Mm::ZERO, level: Component }

    /// How pieces are arranged on a sheet.
    packing: Packing { form: Word, default: Packing::Grid, level: Component }

    /// Cut marks.
    marks: Marks { form: Word, default: Marks::Edges, level: Component }

    /// The glue strip between a board's tiles.
    overlap: Mm { form: Distance, default: Mm(10.0), level: Component }

    /// Fill a sheet's spare slots with blank cards.
    blanks: bool { form: Switch, default: false, level: Component }

    /// Never put two components on one sheet.
    own_sheets: bool { form: Switch, default: false, level: Component }

    /// low asks templates, which see this as print.ink, to leave out large fills.
    ink: Ink { form: Word, default: Ink::Full, level: Component }

    /// Moves back pages right and down, as `deckpress calibrate` measures it.
    back_offset: Point { form: Offset, default: Point::default(), level: Game }

    /// Pixels to the inch in bitmaps.
    dpi: u32 { form: Whole(limits::DPI), default: 300, level: Game }

    /// The JPEG quality of paintings and photographs, from 1 to 100, or lossless.
    quality: Quality { form: JpegQuality, default: Quality::Jpeg(Quality::FINE), level: Game }

    /// Write shapes and text as vectors, not as pictures.
    vector: bool { form: Switch, default: false, level: Game }

    /// One opaque bitmap a face, for printers that mishandle masks.
    flatten: bool { form: Switch, default: false, level: Game }

    /// Write NAME-two-sided.pdf and NAME-one-sided.pdf, so that no page is blank.
    split: bool { form: Switch, default: false, level: Game }

    /// Last sheet first, for feeding backs by hand.
    reverse: bool { form: Switch, default: false, level: Game }
}
