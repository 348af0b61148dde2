//! What can go wrong while an expression or a template runs, and how it is reported.

use std::fmt;

use tera::ErrorKind;

use super::tera_error;
use crate::diag::{Code, Diagnostic, Span};

pub type RenderResult<T> = Result<T, RenderError>;

/// Why an expression or a template stopped.
#[derive(Debug)]
pub enum RenderError {
    /// A rule orders, searches or looks into a field that the card leaves out.
    LeftOut,
    /// The render took too many steps, or wrote too much text.
    OverBudget,
    /// A name or a key is undefined. That is a mistake, unlike a field that is left out.
    NoValue,
    /// An arithmetic operator was given something else than numbers. Both operands are quoted.
    NeedsNumbers { operator: &'static str, left: String, right: String },
    /// A filter or an operator cannot use the value that it was given. The message says why.
    BadValue(String),
    /// Something that has no meaning for markup is done to it. `example` has the right order.
    AfterRich { action: String, example: String },
    /// Templates include or extend each other in a circle.
    Circular,
    /// Any other error that Tera raises itself.
    Tera(tera::Error),
}

impl From<tera::Error> for RenderError {
    fn from(error: tera::Error) -> RenderError {
        match error.kind() {
            ErrorKind::CircularExtend { .. } | ErrorKind::CircularInclude { .. } => {
                RenderError::Circular
            }
            // Tera writes only to memory, which fails only when the output reaches its limit.
            ErrorKind::Io(_) => RenderError::OverBudget,
            _ => RenderError::Tera(error),
        }
    }
}

impl fmt::Display for RenderError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            RenderError::LeftOut => f.write_str("a value is left out"),
            RenderError::OverBudget => {
                f.write_str("this takes too many steps or makes too much text")
            }
            RenderError::NoValue => f.write_str(
                "this has no value: a key is not in its table, or a name was not set; \
                 a component sees only its arguments, such as `@vars`",
            ),
            RenderError::NeedsNumbers { operator, left, right } => {
                write!(f, "`{operator}` needs numbers, but has {left} and {right}")
            }
            RenderError::BadValue(message) => f.write_str(message),
            RenderError::AfterRich { action, .. } => f.write_str(action),
            RenderError::Circular => {
                f.write_str("this template includes or extends itself, perhaps through others")
            }
            RenderError::Tera(error) => f.write_str(&tera_error::message(error)),
        }
    }
}

impl RenderError {
    /// The diagnostic for this error in the tag or expression at `span`.
    pub fn diagnostic(&self, code: Code, span: &Span) -> Diagnostic {
        let hint = match self {
            RenderError::OverBudget => return Diagnostic::limit(self.to_string()).at(span),
            RenderError::NeedsNumbers { .. } if filters_an_operand(span.text()) => {
                "a filter binds tighter than arithmetic: write `(a + b) | filter`; \
                 or join text with `~`"
            }
            RenderError::NeedsNumbers { .. } => {
                "write numbers without quotes, and join text with `~`"
            }
            RenderError::AfterRich { example, .. } => {
                &format!("put `rich` last, as in `{example}`")
            }
            RenderError::Circular => "remove one link of the circle",
            RenderError::Tera(error) if tera_error::is_about_integer(error) => {
                "a default of 0 allows only whole numbers; declare the argument as `x: number = 0`"
            }
            _ => "correct the expression, or the value that it is given",
        };
        Diagnostic::new(code, self.to_string()).at(span).hint(hint)
    }
}

/// Whether the first filter in this code follows a lone operand, and not a sum in brackets.
fn filters_an_operand(code: &str) -> bool {
    code.split_once('|').is_some_and(|(input, _)| !input.trim_end().ends_with(')'))
}
