//! Rich text: bold, italics, icons and bullets, and a game's own styles, keywords and symbols.
//!
//! First `reminders` and the symbols are written in. `tokens` splits a line, with the help of
//! `icon`, `stars` and the game's `vocabulary`. `reader` gives each stretch its `style`, and `write`
//! turns those into SVG or into plain words.

mod icon;
mod reader;
mod reminders;
mod stars;
mod style;
mod tokens;
mod vocabulary;
mod write;

pub use icon::{IconCall, KnownIcons, icon_at};
pub use reader::{RichPart, RichReader};
pub use style::RichStyle;
pub use vocabulary::{Keyword, Vocabulary};
pub use write::{EMPHASIS_MARK, markup, styled_by, without_markup};
