//! Diagnostics as data: every phase collects them, and they are printed once.

mod allowed;
mod code;
mod collection;
mod diagnostic;
mod escape;
pub mod report;
mod source;
pub mod toml_text;
mod words;

pub use allowed::AllowedWarnings;
pub use code::{Code, Severity};
pub use collection::{Checked, Diagnostics};
pub use diagnostic::{Diagnostic, Fallible, cut_short};
pub use escape::{csv_cell, csv_text, markdown_escaped, printable, xml_escaped};
pub use source::{Source, Span, Spanned};
pub use words::{capitalised, column_letters, counted, excerpt, keyword, listed, nearest, suggest};
