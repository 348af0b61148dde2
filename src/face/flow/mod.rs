//! Columns and rows: groups whose children follow one another, as in CSS flexbox.
//!
//! `settings` reads a group's attributes, and `gather` its children, into a `tree`. `solve` has
//! taffy place them, at the largest size of text that fits, and `draw` writes each where it belongs.

mod draw;
mod gather;
mod settings;
mod solve;
mod tree;

pub use settings::{FLOW_ATTRIBUTES, FlowSettings};
