//! The difference between templates and rules, in how they treat a value that is left out.

use super::error::{RenderError, RenderResult};

/// What happens when code orders, searches or looks into a value that is left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    /// The result is false or empty, and the template goes on.
    Template,
    /// The expression stops with [`RenderError::LeftOut`], and its caller decides what that means.
    Rule,
}

impl Strictness {
    /// The result of an operation on a left-out value: `fallback` in a template, an error in a rule.
    pub fn left_out<T>(self, fallback: T) -> RenderResult<T> {
        match self {
            Strictness::Template => Ok(fallback),
            Strictness::Rule => Err(RenderError::LeftOut),
        }
    }
}
