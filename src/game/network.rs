//! The places on a board and the routes between them, and where each segment of a route lies.

use super::measures::{figure_value, length_value, padded_list};
use crate::diag::Span;
use crate::expr::{Value, value};
use crate::units::{Mm, Point};

/// The room that is kept round a place, for its marker.
const PLACE_CLEARANCE: Mm = Mm(6.0);
/// The space between two segments of a route, and the shortest that one may be.
const SEGMENT_GAP: Mm = Mm(1.0);
const SHORTEST_SEGMENT: Mm = Mm(2.0);
/// How far apart routes lie that join the same two places.
const LANE_WIDTH: Mm = Mm(6.0);

/// A named point on a board, such as a town.
#[derive(Clone)]
pub struct Place {
    pub name: String,
    /// From the board's top left corner.
    pub position: Point,
    pub span: Span,
    pub fields: Vec<(String, Value)>,
}

/// A straight way between two places.
#[derive(Clone)]
pub struct Route {
    /// Indexes into the places.
    pub from: usize,
    pub to: usize,
    /// How many segments it has.
    pub length: usize,
    pub fields: Vec<(String, Value)>,
}

/// The places and routes of one board.
#[derive(Clone, Default)]
pub struct Network {
    pub places: Vec<Place>,
    pub routes: Vec<Route>,
}

fn distance(from: Point, to: Point) -> Mm {
    Mm((to.x - from.x).0.hypot((to.y - from.y).0))
}

fn with_fields(built_in: Vec<(&str, Value)>, fields: &[(String, Value)]) -> Value {
    let fields = fields.iter().map(|(name, field)| (name.as_str(), field.clone()));
    value::table(built_in.into_iter().chain(fields))
}

impl Place {
    /// The names that a place's own fields cannot have.
    pub const BUILT_IN_NAMES: [&str; 3] = ["x", "y", "routes"];
}

impl Route {
    /// The names that a route's own fields cannot have.
    pub const BUILT_IN_NAMES: [&str; 6] = ["x1", "y1", "x2", "y2", "angle", "segments"];

    /// The distance from the start of one segment to that of the next.
    fn pitch(&self, places: &[Place]) -> Mm {
        let whole = distance(places[self.from].position, places[self.to].position);
        (whole - PLACE_CLEARANCE * 2.0 + SEGMENT_GAP) / self.length as f64
    }

    /// Whether the route's places are far enough apart for all of its segments.
    pub fn has_room(&self, places: &[Place]) -> bool {
        self.pitch(places) - SEGMENT_GAP >= SHORTEST_SEGMENT
    }

    /// The places that it joins, whichever way it runs.
    fn ends(&self) -> (usize, usize) {
        (self.from.min(self.to), self.from.max(self.to))
    }

    /// The route as templates see it, moved this far to the right of its straight line.
    fn value(&self, places: &[Place], sideways: Mm) -> Value {
        let from = &places[self.from];
        let to = &places[self.to];
        let start = from.position;
        let end = to.position;
        let radians = (end.y - start.y).0.atan2((end.x - start.x).0);
        let (sin, cos) = radians.sin_cos();
        let point_at = |along: Mm| {
            start.moved(Point::new(along * cos - sideways * sin, along * sin + sideways * cos))
        };
        let angle = figure_value(radians.to_degrees());
        let pitch = self.pitch(places);
        let segment_length = pitch - SEGMENT_GAP;
        let segment = |index: usize| {
            let centre = point_at(PLACE_CLEARANCE + pitch * index as f64 + segment_length / 2.0);
            value::table([
                ("cx", length_value(centre.x)),
                ("cy", length_value(centre.y)),
                ("length", length_value(segment_length)),
                ("angle", angle.clone()),
            ])
        };
        let first = point_at(Mm::ZERO);
        let last = point_at(distance(start, end));
        let built_in = vec![
            ("from", from.name.as_str().into()),
            ("to", to.name.as_str().into()),
            ("length", (self.length as u64).into()),
            ("x1", length_value(first.x)),
            ("y1", length_value(first.y)),
            ("x2", length_value(last.x)),
            ("y2", length_value(last.y)),
            ("segments", value::list((0..self.length).map(segment))),
            ("angle", angle),
        ];
        with_fields(built_in, &self.fields)
    }
}

impl Network {
    /// The value of `places` in templates.
    pub(super) fn places_value(&self) -> Value {
        padded_list(self.places.iter().enumerate().map(|(index, place)| {
            let routes =
                self.routes.iter().filter(|route| route.from == index || route.to == index);
            let built_in = vec![
                ("name", place.name.as_str().into()),
                ("x", length_value(place.position.x)),
                ("y", length_value(place.position.y)),
                ("routes", (routes.count() as u64).into()),
            ];
            with_fields(built_in, &place.fields)
        }))
    }

    /// The value of `routes` in templates. Routes that join the same two places lie side by side.
    pub(super) fn routes_value(&self) -> Value {
        padded_list(self.routes.iter().enumerate().map(|(index, route)| {
            let alike = |routes: &[Route]| {
                routes.iter().filter(|other| other.ends() == route.ends()).count()
            };
            let lane = alike(&self.routes[..index]) as f64 - (alike(&self.routes) - 1) as f64 / 2.0;
            // What is to the right of one route is to the left of one that runs the other way.
            let side = if route.from < route.to { 1.0 } else { -1.0 };
            route.value(&self.places, LANE_WIDTH * (lane * side))
        }))
    }
}
