//! The state of the render in progress, for the filters that Tera calls.
//!
//! Tera offers no way to pass state to a filter. A filter is shared by all renders, the context is
//! read-only and is not visible inside a Tera component, and a filter's error is flattened to text.
//! So the state is lent to the thread for the length of [`RenderState::lend`]. No other file of `expr` has a
//! thread-local, and nothing is left over from one render for the next.

use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::Arc;

use tera::{TeraResult, Value};

use super::error::{RenderError, RenderResult};
use super::rich::Vocabulary;
use crate::limits;
use crate::memo::Digest;

/// What the filters of one render read and write.
pub struct RenderState {
    /// What remains of the render's budget.
    pub steps_left: usize,
    /// A table of the words that the card's yes-or-no fields were typed as, or `none`.
    pub typed_words: Value,
    /// What the game adds to rich text.
    pub vocabulary: Arc<Vocabulary>,
    /// The value of an expression. Tera itself returns only text.
    pub kept: Option<Value>,
    /// The digest of each result of `rich`. Tera's values have no room to say where they are from.
    pub rich_results: HashSet<Digest>,
    /// The error of ours that stopped the render.
    pub error: Option<RenderError>,
}

thread_local! {
    static CURRENT: RefCell<Option<RenderState>> = const { RefCell::new(None) };
}

impl RenderState {
    pub fn new(typed_words: Value, vocabulary: Arc<Vocabulary>) -> RenderState {
        RenderState {
            steps_left: limits::TEMPLATE_STEPS,
            typed_words,
            vocabulary,
            kept: None,
            rich_results: HashSet::new(),
            error: None,
        }
    }

    /// Makes this the current state while `render` runs, and returns it as the filters left it.
    pub fn lend<T>(self, render: impl FnOnce() -> T) -> (T, RenderState) {
        let outer = CURRENT.replace(Some(self));
        let result = render();
        let state = CURRENT.replace(outer).expect("only `lend` takes the state away");
        (result, state)
    }

    /// The vocabulary of the render in progress.
    pub fn vocabulary() -> Arc<Vocabulary> {
        RenderState::with_current(|state| Arc::clone(&state.vocabulary))
    }

    /// Gives a filter the state of the render that called it.
    pub fn with_current<T>(access: impl FnOnce(&mut RenderState) -> T) -> T {
        CURRENT.with_borrow_mut(|state| access(state.as_mut().expect("a render is in progress")))
    }
}

/// Converts a filter's result for Tera. An error of ours is also stored in the state, where it keeps
/// its type. Tera stops at the first error, so the stored one is the one that ends the render.
pub fn for_tera<T>(result: RenderResult<T>) -> TeraResult<T> {
    result.map_err(|error| match error {
        RenderError::Tera(error) => error,
        ours => {
            let flattened = tera::Error::message(&ours);
            RenderState::with_current(|state| state.error = Some(ours));
            flattened
        }
    })
}
