//! Tera, as templates and rules both use it.
//!
//! Tera alone makes a misspelt name silently false, fails on a field that a card leaves out, and
//! prints `6 / 2` as `3.0`. Its syntax tree is private, so each expression is parsed again here,
//! which yields the names to check and a rewritten form whose operators are filters of ours.

mod budget;
mod code;
mod engine;
mod expression;
mod filters;
mod lexer;
mod names;
mod operators;
mod parser;
mod rich;
mod syntax;
mod tags;
mod template;
mod trace;
mod usage;
pub mod value;

pub use engine::{AS_TYPED, Dialect, LINE_BREAK, markdown_escaped};
pub use expression::{EvalFailure, Expr};
pub use names::Names;
pub use rich::{icon_at, without_markup};
pub use template::{Template, TemplateText};
pub use tera::Value;
pub use trace::Trace;

/// Gives the value of a top-level name. A field that is left out is `Value::none()`.
pub type Lookup<'a> = &'a dyn Fn(&str) -> Value;
