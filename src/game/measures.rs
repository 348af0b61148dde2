//! Lengths and lists of shapes, as templates and rules see them.

use crate::expr::{Value, value};
use crate::units::{Mm, Size};

/// A number to four decimals.
pub fn figure_value(number: f64) -> Value {
    value::number((number * 1e4).round() / 1e4)
}

/// A length in millimetres.
pub fn length_value(length: Mm) -> Value {
    figure_value(length.0)
}

/// `width` and `height`, for a table that templates see.
pub fn size_members(size: Size) -> [(&'static str, Value); 2] {
    [("width", length_value(size.width)), ("height", length_value(size.height))]
}

/// A list of tables in which each has the names of all, so that a template can ask any for a field.
pub fn padded_list(tables: impl Iterator<Item = Value>) -> Value {
    let list = value::list(tables);
    value::padded(&list, &value::merged([&list]))
}
