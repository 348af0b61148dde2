//! Print settings. Each is a flag, a key of `[print]`, and `print.NAME` in templates.
//!
//! To add a setting, add a row to the table in `settings.rs`.

mod choices;
mod declare;
mod form;
mod settings;

pub use choices::{Ink, Marks, Orientation, Packing, Quality, Sides};
pub use declare::{SettingDeclaration, SettingLevel};
pub use form::{SettingSyntax, SettingsTable, parse_distance, words_of};
pub use settings::{PrintOptions, PrintSettings};
