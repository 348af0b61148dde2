//! Lengths and plane geometry, in millimetres, with y pointing down the page.

mod arc;
mod geometry;
mod length;
mod parse;
mod polygon;
mod shape;
mod solid;

pub use arc::has_runaway_arc;
pub use geometry::{Point, Rect, Size};
pub use length::{Mm, rounded};
pub use parse::{paper_name, paper_names, parse_paper, parse_piece_size, piece_size_names};
pub use polygon::{Contour, Polygon, as_pairs, edges, from_pairs, path_data};
pub use shape::Shape;
pub use solid::Solid;
