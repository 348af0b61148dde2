//! A bound on the work of one render, which Tera does not have.

use std::cell::Cell;
use std::io;

use tera::{Error, TeraResult};

use crate::limits;

pub const EXHAUSTED: &str = "this takes too many steps or makes too much text";
const BYTES_PER_STEP: usize = 64;

thread_local! {
    static STEPS_LEFT: Cell<usize> = const { Cell::new(0) };
}

pub fn reset() {
    STEPS_LEFT.set(limits::TEMPLATE_STEPS);
}

pub fn spend(steps: usize) -> TeraResult<()> {
    let left = STEPS_LEFT.get().checked_sub(steps).ok_or_else(|| Error::message(EXHAUSTED))?;
    STEPS_LEFT.set(left);
    Ok(())
}

pub fn spend_on_text(bytes: usize) -> TeraResult<()> {
    spend(1 + bytes / BYTES_PER_STEP)
}

/// Pays for going once through a value. Shared parts count each time, as they do when printed.
pub fn spend_on(value: &tera::Value) -> TeraResult<()> {
    spend_on_text(value.as_str().map_or(0, str::len))?;
    value
        .as_array()
        .into_iter()
        .flatten()
        .chain(value.as_map().into_iter().flat_map(|map| map.values()))
        .try_for_each(spend_on)
}

/// Collects a template's output, up to the limit.
#[derive(Default)]
pub struct Output(pub Vec<u8>);

impl io::Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > limits::TEMPLATE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
