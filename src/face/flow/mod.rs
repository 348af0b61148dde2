//! Columns and rows: groups whose children follow one another, as in CSS flexbox.
//!
//! `settings` reads a group's attributes, and `gather` its children, into a `tree`. `solve` has
//! `flexbox` place them, at the largest size of text at which `overflow` finds that all fits. `draw`
//! writes each where it belongs.

mod draw;
mod flexbox;
mod gather;
mod overflow;
mod settings;
mod solve;
mod tree;

pub use settings::{FLOW_ATTRIBUTES, FlowSettings};
