//! How a command ends.

use crate::diag::{Code, Diagnostic};

/// The result of a command, or of a step in one.
pub type Outcome<T = ()> = Result<T, Stop>;

/// Why a command did not succeed.
pub enum Stop {
    /// The game has errors, or a file could not be written. The reason has been shown.
    Failed,
    /// The command line is wrong. The mistake has not been shown yet.
    Usage(Diagnostic),
}

/// The `Stop` for a mistake on the command line.
pub fn usage(message: impl Into<String>, hint: impl Into<String>) -> Stop {
    Stop::Usage(Diagnostic::new(Code::BadValue, message).hint(hint))
}
