//! A game in forms other than a kit: pictures, files for print shops, and a virtual tabletop.
//!
//! `Export` is the way in. It lists a build's pieces as a `Catalogue`, checks them, and hands the
//! files that it draws to a `Sink`.

mod catalogue;
mod cut;
mod file_names;
mod format;
mod pictures;
mod shop;
mod sink;
mod svg;
mod svg_tree;
mod tabletop;

pub use catalogue::Catalogue;
pub use file_names::slug;
pub use format::Export;
pub use pictures::Background;
pub use shop::{PressSettings, Shop};
pub use sink::Sink;
pub use tabletop::Address;
