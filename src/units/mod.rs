//! Lengths and plane geometry, in millimetres, with y pointing down the page.

mod geometry;
mod length;
mod parse;
mod shape;

pub use geometry::{Point, Rect, Size};
pub use length::{Mm, rounded};
pub use parse::{paper_name, paper_names, parse_paper, parse_piece_size, piece_size_names};
pub use shape::Shape;
