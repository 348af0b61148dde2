//! The rulebook: Markdown run through Tera, and flowed over pages by the cards' text engine.
//!
//! `text` gives the Markdown, `markdown` parses it into a `document`, a `Typesetter` sets its blocks
//! as strips across a column, and `flow` stacks those on pages. `pages` adds the cover and what lies
//! under each page, also to those that `imported` takes from a PDF.

mod blocks;
mod booklet;
mod callout;
mod design;
mod document;
mod events;
mod flow;
mod html;
mod imported;
mod inline;
mod markdown;
mod pages;
mod picture_title;
mod pictures;
mod piece_pictures;
mod prose;
mod strip;
mod table;
mod text;
mod theme;
mod toc;
mod typesetter;
mod unset;

pub use booklet::booklet_sheets;
pub use pages::Book;
pub use text::rulebook_digest;
