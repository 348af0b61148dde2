//! The rulebook: Markdown run through Tera, and flowed over pages by the cards' text engine.
//!
//! `text` gives the Markdown, `markdown` parses it into blocks, a `Typesetter` sets the blocks as
//! strips across the column, and `strip` stacks those on pages.

mod blocks;
mod events;
mod markdown;
mod pages;
mod pictures;
mod prose;
mod strip;
mod style;
mod table;
mod text;
mod typesetter;

pub use pages::Book;
pub use text::rulebook_text;
