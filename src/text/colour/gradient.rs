//! The paints of a `COLR` glyph, as SVG.

use resvg::tiny_skia::{Path, Transform};
use rustybuzz::Face;
use rustybuzz::ttf_parser::RgbaColor;
use rustybuzz::ttf_parser::colr::{
    ColorStop, GradientExtend, LinearGradient, Paint, SweepGradient,
};

use crate::text::outline::{matrix, path_data};

/// Stands for the text's own colour. The parser takes only a real colour, so this is one that no
/// palette is likely to hold.
pub const FOREGROUND: RgbaColor = RgbaColor { red: 1, green: 2, blue: 3, alpha: 255 };
/// SVG has no gradient that sweeps round a point, so one is drawn as this many wedges.
const WEDGES: u16 = 180;

/// `shape`, filled with a paint. `transform` maps the paint's coordinates to the shape's, and `id`
/// is free for a definition.
pub fn filled(shape: &Path, paint: &Paint, transform: Transform, face: &Face, id: &str) -> String {
    let data = path_data(shape);
    let axes = face.variation_coordinates();
    let gradient = |tag: &str, geometry: String, line: &ColourLine| {
        format!(
            "<{tag} id=\"{id}\" gradientUnits=\"userSpaceOnUse\" gradientTransform=\"{}\" \
             spreadMethod=\"{}\" {geometry}>{}</{tag}><path d=\"{data}\" fill=\"url(#{id})\"/>",
            matrix(transform),
            line.spread_method(),
            line.stop_elements()
        )
    };
    match paint {
        Paint::Solid(colour) => format!("<path d=\"{data}\" {}/>", fill(*colour)),
        Paint::LinearGradient(linear) => {
            let line = ColourLine::new(linear.stops(0, axes), linear.extend);
            let (end_x, end_y) = linear_end(linear);
            let [x1, x2] = line.ends_between(linear.x0, end_x);
            let [y1, y2] = line.ends_between(linear.y0, end_y);
            let geometry = format!("x1=\"{x1}\" y1=\"{y1}\" x2=\"{x2}\" y2=\"{y2}\"");
            gradient("linearGradient", geometry, &line)
        }
        Paint::RadialGradient(radial) => {
            let line = ColourLine::new(radial.stops(0, axes), radial.extend);
            let [fx, cx] = line.ends_between(radial.x0, radial.x1);
            let [fy, cy] = line.ends_between(radial.y0, radial.y1);
            let [fr, r] = line.ends_between(radial.r0, radial.r1).map(|radius| radius.max(0.0));
            let geometry =
                format!("fx=\"{fx}\" fy=\"{fy}\" fr=\"{fr}\" cx=\"{cx}\" cy=\"{cy}\" r=\"{r}\"");
            gradient("radialGradient", geometry, &line)
        }
        Paint::SweepGradient(sweep) => {
            let line = ColourLine::new(sweep.stops(0, axes), sweep.extend);
            format!(
                "<pattern id=\"{id}\" patternUnits=\"userSpaceOnUse\" {}</pattern>\
                 <path d=\"{data}\" fill=\"url(#{id})\"/>",
                sweep_tile(sweep, &line, shape, transform)
            )
        }
    }
}

/// The stops of a gradient, in order. Unlike SVG's, they may lie outside 0 to 1.
struct ColourLine {
    stops: Vec<ColorStop>,
    extend: GradientExtend,
    first: f32,
    last: f32,
}

impl ColourLine {
    fn new(stops: impl Iterator<Item = ColorStop>, extend: GradientExtend) -> ColourLine {
        let mut stops: Vec<ColorStop> = stops.collect();
        stops.sort_by(|a, b| a.stop_offset.total_cmp(&b.stop_offset));
        let first = stops.first().map_or(0.0, |stop| stop.stop_offset);
        let last = stops.last().map_or(1.0, |stop| stop.stop_offset).max(first + f32::EPSILON);
        ColourLine { stops, extend, first, last }
    }

    /// The values at the first and the last stop, of one that is `start` at 0 and `end` at 1.
    fn ends_between(&self, start: f32, end: f32) -> [f32; 2] {
        [self.first, self.last].map(|offset| start + (end - start) * offset)
    }

    /// An offset as a share of the way from the first stop to the last.
    fn share(&self, offset: f32) -> f32 {
        (offset - self.first) / (self.last - self.first)
    }

    fn spread_method(&self) -> &'static str {
        match self.extend {
            GradientExtend::Pad => "pad",
            GradientExtend::Repeat => "repeat",
            GradientExtend::Reflect => "reflect",
        }
    }

    fn stop_elements(&self) -> String {
        let element = |stop: &ColorStop| {
            let (colour, opacity) = colour_and_opacity(stop.color);
            let offset = self.share(stop.stop_offset);
            format!(
                "<stop offset=\"{offset}\" stop-color=\"{colour}\" stop-opacity=\"{opacity}\"/>"
            )
        };
        self.stops.iter().map(element).collect()
    }

    fn colour_at(&self, offset: f32) -> Option<RgbaColor> {
        let share = self.share(offset);
        let share = match self.extend {
            GradientExtend::Pad => share,
            GradientExtend::Repeat => share.rem_euclid(1.0),
            GradientExtend::Reflect => 1.0 - (share.rem_euclid(2.0) - 1.0).abs(),
        };
        let passed = self.stops.partition_point(|stop| self.share(stop.stop_offset) <= share);
        let before = self.stops.get(passed.saturating_sub(1))?;
        let after = self.stops.get(passed).unwrap_or(before);
        let [from, to] = [before, after].map(|stop| self.share(stop.stop_offset));
        let weight = if to > from { (share - from) / (to - from) } else { 0.0 };
        let mix = |start: u8, end: u8| {
            (f32::from(start) + (f32::from(end) - f32::from(start)) * weight) as u8
        };
        Some(RgbaColor {
            red: mix(before.color.red, after.color.red),
            green: mix(before.color.green, after.color.green),
            blue: mix(before.color.blue, after.color.blue),
            alpha: mix(before.color.alpha, after.color.alpha),
        })
    }
}

/// The font gives a third point, to which the bands of colour run parallel. This is the end of the
/// SVG gradient that has the same bands.
fn linear_end(linear: &LinearGradient) -> (f32, f32) {
    let normal_x = linear.y2 - linear.y0;
    let normal_y = linear.x0 - linear.x2;
    let along = (linear.x1 - linear.x0) * normal_x + (linear.y1 - linear.y0) * normal_y;
    let share = along / (normal_x * normal_x + normal_y * normal_y);
    if !share.is_finite() {
        return (linear.x1, linear.y1);
    }
    (linear.x0 + normal_x * share, linear.y0 + normal_y * share)
}

/// The size and the content of a pattern whose one tile covers `shape` with a sweep's wedges.
fn sweep_tile(
    sweep: &SweepGradient,
    line: &ColourLine,
    shape: &Path,
    to_shape: Transform,
) -> String {
    /// The length of a wedge in font units, which takes it beyond any glyph.
    const REACH: f32 = 40_000.0;
    let corner = |wedge: f32| {
        let (sin, cos) = (wedge / f32::from(WEDGES) * std::f32::consts::TAU).sin_cos();
        format!("{} {}", sweep.center_x + REACH * cos, sweep.center_y + REACH * sin)
    };
    // The font counts angles in half turns, from -1.
    let start = sweep.start_angle + 1.0;
    let span = sweep.end_angle - sweep.start_angle;
    let mut wedges = String::new();
    for wedge in (0..WEDGES).map(f32::from) {
        let half_turns = 2.0 * (wedge + 0.5) / f32::from(WEDGES);
        let Some(colour) = line.colour_at((half_turns - start) / span) else { continue };
        let centre = format!("{} {}", sweep.center_x, sweep.center_y);
        let data = format!("M{centre}L{}L{}Z", corner(wedge), corner(wedge + 1.0));
        wedges += &format!("<path d=\"{data}\" {}/>", fill(colour));
    }
    let tile = shape.bounds();
    format!(
        "x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\">\
         <g transform=\"{}\" shape-rendering=\"crispEdges\">{wedges}</g>",
        tile.x(),
        tile.y(),
        tile.width(),
        tile.height(),
        matrix(to_shape.post_translate(-tile.x(), -tile.y()))
    )
}

fn fill(colour: RgbaColor) -> String {
    let (colour, opacity) = colour_and_opacity(colour);
    format!("fill=\"{colour}\" fill-opacity=\"{opacity}\"")
}

fn colour_and_opacity(RgbaColor { red, green, blue, alpha }: RgbaColor) -> (String, f32) {
    let is_foreground = [red, green, blue] == [FOREGROUND.red, FOREGROUND.green, FOREGROUND.blue];
    let colour = if is_foreground {
        "currentColor".to_owned()
    } else {
        format!("#{red:02x}{green:02x}{blue:02x}")
    };
    (colour, f32::from(alpha) / 255.0)
}
