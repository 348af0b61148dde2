//! Lengths and lists of shapes, as templates and rules see them.

use crate::expr::{Value, value};
use crate::units::{Mm, Shape, Size, path_data};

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

/// What a template is told of a face's size and shape, so that it need do no geometry.
pub fn shape_members(shape: &Shape, size: Size) -> Vec<(&'static str, Value)> {
    const USUAL_CLEARANCE: Mm = Mm(2.1);
    const MOST_CLEARANCE_PER_SIDE: f64 = 1.0 / 6.0;
    let clearance = USUAL_CLEARANCE.min(size.portrait().width * MOST_CLEARANCE_PER_SIDE);
    let room = shape.room(size, clearance);
    let corner = [("x", length_value(room.x)), ("y", length_value(room.y))];
    let mut members = Vec::from(size_members(size));
    members.extend([
        ("shape", shape.name().into()),
        ("corner_radius", length_value(shape.corner_radius())),
        ("outline", path_data(&shape.cuts(size)).into()),
        ("room", value::table(corner.into_iter().chain(size_members(room.size())))),
    ]);
    members
}

/// A list of tables in which each has the names of all, so that a template can ask any for a field.
pub fn padded_list(tables: impl Iterator<Item = Value>) -> Value {
    let list = value::list(tables);
    value::padded(&list, &value::merged([&list]))
}
