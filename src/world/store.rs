//! What a `World` needs from wherever its files are kept, and the errors that all stores share.

use std::fmt::Display;

use crate::diag::{Code, Diagnostic, Fallible, excerpt};
use crate::limits;

/// The most characters of a file's name that a message quotes.
pub const LONGEST_QUOTED_NAME: usize = 120;

/// Somewhere that a project's files are kept: a disk, a git revision, or memory.
///
/// Paths lead from the project's root. Links are followed, but never out of the root.
pub trait Store: Send + Sync {
    /// The names of a folder's files and subfolders. A folder that is missing has none.
    fn names_in(&self, folder: &str) -> Vec<String>;
    fn is_file(&self, path: &str) -> bool;
    /// Whether the path is a real folder, rather than a link to one.
    fn is_unlinked_folder(&self, path: &str) -> bool;
    fn read(&self, path: &str) -> Fallible<Vec<u8>>;
    /// The path as messages show it.
    fn shown(&self, path: &str) -> String;
}

/// The error for a file that lies outside the project's root.
pub fn outside_root(name: &str) -> Diagnostic {
    let message = format!("`{}` is outside the project", excerpt(name, LONGEST_QUOTED_NAME));
    Diagnostic::new(Code::OutsideRoot, message).hint(
        "copy the file into the project, or widen the project with --root; \
         the network is never read",
    )
}

/// The error for a file that exists but cannot be read.
pub fn unreadable(name: &str, why: impl Display) -> Diagnostic {
    Diagnostic::new(Code::UnreadableFile, format!("cannot read `{name}`: {why}"))
        .hint("check that it is an ordinary file that you may read")
}

/// Whether Windows has refused a file because another program has it open. The standard library has
/// no `ErrorKind` for that.
pub fn is_held_open(error: &std::io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows) && matches!(error.raw_os_error(), Some(SHARING_VIOLATION | LOCK_VIOLATION))
}

/// The error for a file of more than `limits::FILE_BYTES`.
pub fn too_large(name: &str) -> Diagnostic {
    let megabytes = limits::FILE_BYTES / limits::MEGABYTE;
    Diagnostic::limit(format!("`{name}` is larger than {megabytes} MB")).hint("save a smaller file")
}
