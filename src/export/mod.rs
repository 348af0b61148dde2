//! A game in forms other than a kit: pictures, files for print shops, and a virtual tabletop.

mod catalogue;
mod format;
mod pictures;
mod shop;
mod svg;
mod tabletop;

use std::io;
use std::path::PathBuf;

pub use catalogue::{Catalogue, slug};
pub use format::Export;
pub use shop::Shop;
pub use tabletop::Address;

use crate::diag::Fallible;
use crate::paint::{Progress, too_large};

/// Where the files go.
pub trait Sink: Progress {
    /// The export's folder, as a path from the top of the file system.
    fn absolute(&self) -> PathBuf;

    /// `name` leads from the export's folder, with `/`.
    fn put(&self, name: &str, content: io::Result<&[u8]>) -> Fallible<()>;
}

/// A picture that could not be drawn fails its file.
fn put_picture(sink: &dyn Sink, name: &str, png: Option<&[u8]>) -> Fallible<()> {
    sink.put(name, png.ok_or_else(too_large))
}
