//! Sizes and transforms in an SVG's own coordinates, which SVG calls user units.

use resvg::tiny_skia::{self, Transform};
use svgtypes::{Length, LengthUnit, NumberListParser};

use crate::units::{Mm, Rect};

/// CSS pixels to the inch. A CSS pixel is one user unit.
pub const CSS_DPI: f64 = 96.0;

/// A width and a height in user units.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub width: f32,
    pub height: f32,
}

impl Extent {
    /// The size of a rectangle.
    pub fn of(rect: tiny_skia::Rect) -> Extent {
        Extent { width: rect.width(), height: rect.height() }
    }
}

/// What a column or a row has made of a child, for other elements that refer to it.
#[derive(Clone, Copy)]
pub struct ChildPlacement {
    /// How far the child is moved.
    pub x: f32,
    pub y: f32,
    /// The size that the child is given, unless it keeps its own.
    pub size: Option<Extent>,
}

/// A transform in a form that can be hashed.
pub fn transform_bits(transform: Transform) -> [u32; 6] {
    let Transform { sx, ky, kx, sy, tx, ty } = transform;
    [sx, ky, kx, sy, tx, ty].map(f32::to_bits)
}

/// The smallest rectangle that holds all of these.
pub fn union(rects: impl Iterator<Item = tiny_skia::Rect>) -> Option<tiny_skia::Rect> {
    rects.reduce(|bounds, rect| bounds.join(&rect).unwrap_or(bounds))
}

/// The upright rectangle round `bounds`, once `to_piece` has mapped it to millimetres.
pub fn bounds_on_piece(bounds: tiny_skia::Rect, to_piece: Transform) -> Option<Rect> {
    let mapped = bounds.transform(to_piece)?;
    let mm = |length: f32| Mm(length.into());
    Some(Rect::between(
        mm(mapped.left()),
        mm(mapped.top()),
        mm(mapped.right()),
        mm(mapped.bottom()),
    ))
}

/// Reads the value of a `transform` attribute.
pub fn parse_transform(text: &str) -> Option<Transform> {
    let svgtypes::Transform { a, b, c, d, e, f } = text.parse().ok()?;
    Some(Transform::from_row(a as f32, b as f32, c as f32, d as f32, e as f32, f as f32))
}

/// Reads `x y width height`, where the last two are above 0.
pub fn parse_box(text: &str) -> Option<tiny_skia::Rect> {
    let numbers: Vec<f64> = NumberListParser::from(text).collect::<Result<_, _>>().ok()?;
    match numbers[..] {
        [x, y, width, height] if width > 0.0 && height > 0.0 => {
            tiny_skia::Rect::from_xywh(x as f32, y as f32, width as f32, height as f32)
        }
        _ => None,
    }
}

/// A length in user units, or `None` if it is relative to a font or to a viewport.
pub fn absolute_length(length: Length) -> Option<f32> {
    let units_per_inch = match length.unit {
        LengthUnit::None | LengthUnit::Px => CSS_DPI,
        LengthUnit::In => 1.0,
        LengthUnit::Cm => 2.54,
        LengthUnit::Mm => 25.4,
        LengthUnit::Pt => 72.0,
        LengthUnit::Pc => 6.0,
        LengthUnit::Em | LengthUnit::Ex | LengthUnit::Percent => return None,
    };
    Some((length.number * CSS_DPI / units_per_inch) as f32)
}
