//! Text elements. All of their text is shaped and laid out here and none by usvg, so that every
//! letter is accounted for.
//!
//! `gather` reads an element into a `TextContent`, and `fonts` shapes it. `boxed` lays that out if
//! `frame` finds a box or `shapes` for it, and otherwise `plain` and `on_path` do. Each gives a
//! `SetText`, which `draw` puts into layers and `cut` checks against the piece's outline. `element`
//! calls them in turn, and `in_flow` does so for a text whose box comes from a column or a row.

mod boxed;
mod content;
mod curve;
mod cut;
mod draw;
mod element;
mod fonts;
mod frame;
mod gather;
mod in_flow;
mod letter_case;
mod on_path;
mod outlines;
mod pictures;
mod plain;
mod positions;
mod set;
mod shadow;
mod shapes;
mod shrink;
mod spacing;

pub use fonts::{missing_font, missing_glyphs};
pub(super) use in_flow::FlowText;
