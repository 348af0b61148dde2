//! Runs rewritten code once, with a state of its own.

use std::sync::Arc;

use tera::{Context, Tera, Value};

use super::budget::LimitedOutput;
use super::error::RenderError;
use super::render_state::RenderState;
use super::rich::Vocabulary;
use super::tera_error::{self, CodePosition};

/// Gives the value of a top-level name. A field that is left out is `Value::none()`.
pub type Lookup<'a> = &'a dyn Fn(&str) -> Value;

/// Everything that a render depends on, besides its code.
pub struct RenderInputs<'a> {
    /// The top-level names that the code reads.
    pub roots: &'a [String],
    pub lookup: Lookup<'a>,
    /// A table of the words that the card's yes-or-no fields were typed as, or `none`.
    pub typed_words: Value,
    pub vocabulary: Arc<Vocabulary>,
}

/// What a render produced.
pub struct RenderOutput {
    pub text: String,
    /// The value that the code passed to the `__keep` filter, if it did.
    pub kept: Option<Value>,
}

/// Why Tera stopped, and where in the rewritten code.
pub struct RenderFailure {
    pub error: RenderError,
    pub position: Option<CodePosition>,
}

impl RenderFailure {
    /// `ours` is the error of the filter that made Tera stop, if one did.
    pub fn new(from_tera: tera::Error, ours: Option<RenderError>) -> Box<RenderFailure> {
        let position = tera_error::position(&from_tera);
        let error = ours.unwrap_or_else(|| from_tera.into());
        Box::new(RenderFailure { error, position })
    }
}

/// Renders the template that `tera` knows as `name`.
pub fn render(
    tera: &Tera,
    name: &str,
    inputs: RenderInputs,
) -> Result<RenderOutput, Box<RenderFailure>> {
    let mut context = Context::new();
    for root in inputs.roots {
        context.insert_value(root.clone(), (inputs.lookup)(root));
    }
    let (result, state) = RenderState::new(inputs.typed_words, inputs.vocabulary).lend(|| {
        let mut output = LimitedOutput::default();
        tera.render_to(name, &context, &mut output)?;
        Ok(String::from_utf8(output.bytes)?)
    });
    match result {
        Ok(text) => Ok(RenderOutput { text, kept: state.kept }),
        Err(error) => Err(RenderFailure::new(error, state.error)),
    }
}
