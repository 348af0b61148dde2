//! The Tera language, as templates and rules both use it.
//!
//! Tera alone makes a misspelt name silently false, fails on a field that a card leaves out, and
//! prints `6 / 2` as `3.0`. Its syntax tree is private, so each expression is parsed again here,
//! which yields the names to check and a rewritten form whose operators are filters of ours.
//!
//! An [`Expr`] or a [`Template`] goes through these steps:
//!
//! 1. `syntax` has Tera check the text as the designer wrote it.
//! 2. `tags` and `parser` rewrite it, and note the names that it uses, for `names` to check.
//! 3. `engine` makes a Tera instance with the filters that the rewritten code calls. The names of
//!    those that a designer cannot call start with `__`.
//! 4. `render` runs the rewritten code on a card's values.

mod access;
mod amounts;
mod apply;
mod budget;
mod colour;
mod engine;
mod error;
mod escape;
mod expression;
mod filters;
mod is_tests;
mod lexer;
mod markup;
mod names;
mod operators;
mod parser;
mod render;
mod render_state;
mod rich;
pub mod spelling;
mod strictness;
mod syntax;
mod tags;
mod template;
mod template_text;
mod tera_code;
mod tera_error;
mod trace;
mod usage;
pub mod value;

pub use colour::{contrast, linear_light};
pub use escape::{Dialect, LINE_BREAK, leading_reference};
pub use expression::{EvalFailure, Expr};
pub use names::Names;
pub use render::Lookup;
pub use rich::{
    EMPHASIS_MARK, IconCall, Keyword, KnownIcons, RichPart, RichReader, RichStyle, Vocabulary,
    icon_at, styled_by, without_markup,
};
pub use template::{AS_TYPED, Template};
pub use template_text::TemplateText;
pub use tera::Value;
