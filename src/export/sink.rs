//! Where an export's files go. This module draws them, and the command line saves them.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::diag::Fallible;
use crate::paint::{Progress, too_large};

/// Takes the files of an export, and is told how far the drawing has got.
pub trait Sink: Progress {
    /// The absolute path of the export's folder.
    fn folder(&self) -> PathBuf;

    /// Saves what `write` writes as a file. `name` is its path from the export's folder, with `/`
    /// between folders.
    fn put_with(
        &self,
        name: &str,
        write: &dyn Fn(&mut dyn Write) -> io::Result<()>,
    ) -> Fallible<()>;

    /// Saves a file that is in memory.
    fn put(&self, name: &str, content: &[u8]) -> Fallible<()> {
        self.put_with(name, &|out| out.write_all(content))
    }

    /// Saves a picture's file. `None` stands for a picture that was too large to draw, and fails.
    fn put_picture(&self, name: &str, content: Option<&[u8]>) -> Fallible<()> {
        self.put_with(name, &|out| out.write_all(content.ok_or_else(too_large)?))
    }
}
