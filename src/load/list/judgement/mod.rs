//! Every guess about what a person means by a list.
//!
//! One principle decides them all. A row becomes a card, and a number becomes copies, only when a
//! person who looks at the sheet would say so. Where that person would hesitate, the list is read as
//! it stands, and a warning names the row or column and what decides it.

pub mod copies;
pub mod doubts;
pub mod header;
pub mod rows;
pub mod side_table;
pub mod two_row_header;
pub mod typed_markup;
mod words;
