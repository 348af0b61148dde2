//! Turns cards into pieces, whose faces are lists of layers that are ready to paint.
//!
//! `pieces` runs a card's template, which gives an SVG document. `compose` walks that document and
//! splits it into layers: `flow` places its columns and rows, `text` lays out its words, `art` reads
//! the pictures that it shows, and usvg parses the rest as `fragment`s. `blame` traces each fault to
//! a card or to a template.

mod art;
mod art_format;
mod art_request;
mod back_outline;
mod blame;
mod cache;
mod compose;
mod credits;
mod css;
mod destination;
mod die_corners;
mod editor;
mod effort;
mod fault;
mod figure;
mod flow;
mod fragment;
mod geometry;
mod guide_line;
mod inputs;
mod job;
mod languages;
mod layers;
mod lettering;
mod lexicon;
mod line_style;
mod markup;
mod opacity;
mod outline;
mod page_template;
mod part;
mod piece;
mod pieces;
mod raster;
mod rendered;
mod renderer;
mod silhouette;
mod sketch;
mod state;
mod templates;
mod text;
mod usual;
mod viewport;

pub use cache::FaceCache;
pub use destination::Destination;
pub use effort::filter_reach;
pub use fragment::SvgFragment;
pub use layers::{Face, Layer, LayerContent};
pub use lettering::{FaceText, Lettering};
pub use line_style::{CROSS_COLOUR, CROSS_WIDTH, LineStyle};
pub use page_template::{PageRequest, PageTemplate};
pub use part::{FaceParts, Part};
pub use piece::Piece;
pub use pieces::PieceRenderer;
pub use raster::RasterArt;
pub use renderer::FaceRenderer;
pub use templates::template_text;
pub use text::{missing_font, missing_glyphs};
pub use usual::Assignment;
