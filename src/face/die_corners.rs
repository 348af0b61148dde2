//! The value of `corners`: what a face of a four-sided die shows at each of its corners.

use crate::expr::{Value, value};
use crate::game::{Card, Die, Scope, figure_value, length_value};
use crate::units::{Point, Solid};

/// How far from the face's centre to a corner each result lies.
const REACH: f64 = 0.42;

/// The result at each corner, with its place and its angle. The list is empty on any other die.
pub fn variable(scope: &Scope, card: &Card, place: usize, usual: impl Fn(&Card) -> Value) -> Value {
    let die = scope.component_of(card.id).die.filter(|die| die.solid == Solid::Tetrahedron);
    let Some(Die { solid, edge, .. }) = die else { return value::list([]) };
    let Some(shown) = Die::TETRAHEDRON_CORNERS.get(place) else { return value::list([]) };
    let results: Vec<&Card> = scope.die_faces(card.id.component).collect();
    let top_left = solid.face_bounds(edge).corner();
    let mut corners = Vec::new();
    for (corner, result) in solid.corners(edge).into_iter().zip(*shown) {
        let Point { x, y } = Point::default().towards(corner, REACH).minus(top_left);
        corners.push(value::table([
            ("x", length_value(x)),
            ("y", length_value(y)),
            ("angle", figure_value(corner.angle().to_degrees() + 90.0)),
            ("card", results[result].value.clone()),
            ("usual", usual(results[result])),
        ]));
    }
    value::list(corners)
}
