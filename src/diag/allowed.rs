//! The warnings that a designer has asked not to be told of.

use super::code::Code;
use super::diagnostic::Diagnostic;

/// The codes that one `allow` key lists.
#[derive(Debug, Clone, Default)]
pub struct AllowedWarnings(pub Vec<Code>);

impl AllowedWarnings {
    /// Whether the diagnostic is a warning with one of these codes. An error is never allowed.
    pub fn covers(&self, diagnostic: &Diagnostic) -> bool {
        !diagnostic.is_error() && self.0.contains(&diagnostic.code)
    }
}
