//! Reads the errors that Tera itself raises.
//!
//! Tera gives most of them as text alone. This is the only file that searches that text, so it is
//! the one to review when Tera is upgraded.

use tera::{Error, ErrorKind};

/// Where an error points, in the code that Tera was given.
pub struct CodePosition {
    /// The name that Tera knows the template by.
    pub template: String,
    pub range: std::ops::Range<usize>,
}

/// The error's message, without the excerpt of code that Tera draws under it.
pub fn message(error: &Error) -> String {
    match error.kind() {
        ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => {
            report.message().to_owned()
        }
        other => {
            let report = other.to_string();
            let first_line = report.lines().next().unwrap_or_default();
            first_line.trim_start_matches("error: ").to_owned()
        }
    }
}

/// Where the error points, if it points anywhere.
pub fn position(error: &Error) -> Option<CodePosition> {
    match error.kind() {
        ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => Some(CodePosition {
            template: report.filename().to_owned(),
            range: report.span().range.clone(),
        }),
        _ => None,
    }
}

/// Whether a syntax error is about a `{#` that is never closed.
pub fn is_about_comment(error: &Error) -> bool {
    message(error).contains("comment")
}

/// Whether a syntax error is about a backslash in a string.
pub fn is_about_escape(error: &Error) -> bool {
    message(error).contains("escape character")
}

/// Whether a syntax error is about the `macro` tag of Tera 1.
pub fn is_about_macro(error: &Error) -> bool {
    message(error).contains("`macro`")
}

/// Whether a Tera component was given the wrong type for an argument that takes whole numbers.
pub fn is_about_integer(error: &Error) -> bool {
    message(error).contains("`integer`")
}
