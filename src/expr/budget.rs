//! A bound on the work of one render, which Tera does not have.

use std::io;

use tera::Value;

use super::error::{RenderError, RenderResult};
use super::render_state::RenderState;
use crate::limits;

/// How much text may be read or written for the price of one step.
const BYTES_PER_STEP: usize = 64;

/// Takes steps from the budget of the current render.
pub fn spend(steps: usize) -> RenderResult<()> {
    RenderState::with_current(|state| match state.steps_left.checked_sub(steps) {
        Some(steps_left) => {
            state.steps_left = steps_left;
            Ok(())
        }
        None => Err(RenderError::OverBudget),
    })
}

/// Pays for reading or writing this much text.
pub fn spend_on_text(bytes: usize) -> RenderResult<()> {
    spend(1 + bytes / BYTES_PER_STEP)
}

/// Pays for going once through a value. Shared parts count each time, as they do when printed.
pub fn spend_on_value(value: &Value) -> RenderResult<()> {
    spend_on_text(value.as_str().map_or(0, str::len))?;
    if let Some(items) = value.as_array() {
        for item in items {
            spend_on_value(item)?;
        }
    } else if let Some(table) = value.as_map() {
        for member in table.values() {
            spend_on_value(member)?;
        }
    }
    Ok(())
}

/// Collects a template's output, and fails once there is too much of it.
#[derive(Default)]
pub struct LimitedOutput {
    pub bytes: Vec<u8>,
}

impl io::Write for LimitedOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > limits::TEMPLATE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
