//! Where an export's files go. This module draws them, and the command line saves them.

use std::io;
use std::path::PathBuf;

use crate::diag::Fallible;
use crate::paint::{Progress, too_large};

/// Takes the files of an export, and is told how far the drawing has got.
pub trait Sink: Progress {
    /// The absolute path of the export's folder.
    fn folder(&self) -> PathBuf;

    /// Saves a file. `name` is its path from the export's folder, with `/` between folders. If
    /// `content` is an error, that is reported as the reason why the file cannot be written.
    fn put(&self, name: &str, content: io::Result<&[u8]>) -> Fallible<()>;

    /// Saves a picture's file. `None` stands for a picture that was too large to draw, and fails.
    fn put_picture(&self, name: &str, content: Option<&[u8]>) -> Fallible<()> {
        self.put(name, content.ok_or_else(too_large))
    }
}
