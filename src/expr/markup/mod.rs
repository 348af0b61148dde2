//! Values that are markup already, and how filters and operators treat them.
//!
//! Markup is a string that Tera has marked safe: what `rich` or `safe` gives, a `set` block, or a
//! Tera component's body. Tera's own filters would change its tags along with its words. Here `svg`
//! or `markdown` splits it into `parts`, and `words` makes each edit to the words alone.
//!
//! Plain text that is put into markup stays text, but `held` lets a later `safe` release its tags.

mod filters;
mod held;
mod markdown;
mod parts;
mod replace;
mod svg;
mod values;
mod words;

pub use filters::apply;
pub use values::{concatenated, for_comparing, listed, refuse_tags, rich_text, settled};
