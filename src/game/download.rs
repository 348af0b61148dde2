//! A file of the game that `fetch` gets from the web.

use super::FileName;
use crate::diag::Spanned;

/// One line of `[downloads]`.
pub struct Download {
    /// Where the file goes, from the game file's folder.
    pub file: FileName,
    /// The address as it was pasted.
    pub address: Spanned<String>,
}
