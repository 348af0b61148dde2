//! How an SVG's own coordinates map onto a piece.

use resvg::tiny_skia::{Rect, Transform};
use svgtypes::{Align, AspectRatio, Length, LengthUnit, ViewBox};

use super::css::Element;
use super::state::absolute;
use crate::diag::{Code, Diagnostic, Fallible};
use crate::units::{Mm, Size, rounded};

/// Less than this is rounding in the template's numbers.
const TOLERANCE: Mm = Mm(0.06);

pub fn view_box(element: &Element) -> Fallible<Option<Rect>> {
    let Some(text) = element.get("viewBox") else { return Ok(None) };
    let parsed = text.parse::<ViewBox>().ok().and_then(|view| {
        Rect::from_xywh(view.x as f32, view.y as f32, view.w as f32, view.h as f32)
    });
    let error = || {
        Diagnostic::new(Code::BadSvg, format!("`{text}` is not a viewBox"))
            .hint("write four numbers, like viewBox=\"0 0 63.5 88.9\"")
    };
    parsed.filter(|view| view.width() > 0.0 && view.height() > 0.0).map(Some).ok_or_else(error)
}

/// The `width` and `height`, in CSS pixels, and whether they are in units of paper.
pub fn stated_size(root: &Element) -> Option<((f32, f32), bool)> {
    let [width, height] =
        ["width", "height"].map(|name| root.get(name).and_then(|text| text.parse::<Length>().ok()));
    let is_physical = !matches!(width?.unit, LengthUnit::None | LengthUnit::Px);
    let (width, height) = (absolute(width?)?, absolute(height?)?);
    (width > 0.0 && height > 0.0 && (width * height).is_finite())
        .then_some(((width, height), is_physical))
}

/// Maps `view` into a port of this size at the origin, as `preserveAspectRatio` says.
pub fn fitted(view: Rect, aspect: AspectRatio, (width, height): (f32, f32)) -> Transform {
    let (across, down) = (width / view.width(), height / view.height());
    let uniform = if aspect.slice { across.max(down) } else { across.min(down) };
    let (across, down) =
        if aspect.align == Align::None { (across, down) } else { (uniform, uniform) };
    let x_share = match aspect.align {
        Align::XMidYMin | Align::XMidYMid | Align::XMidYMax => 0.5,
        Align::XMaxYMin | Align::XMaxYMid | Align::XMaxYMax => 1.0,
        _ => 0.0,
    };
    let y_share = match aspect.align {
        Align::XMinYMid | Align::XMidYMid | Align::XMaxYMid => 0.5,
        Align::XMinYMax | Align::XMidYMax | Align::XMaxYMax => 1.0,
        _ => 0.0,
    };
    let (x, y) =
        ((width - view.width() * across) * x_share, (height - view.height() * down) * y_share);
    Transform::from_row(across, 0.0, 0.0, down, x - view.x() * across, y - view.y() * down)
}

/// How much of `size` stays empty when a `width` by `height` picture is fitted into it.
fn leftover(size: Size, width: f32, height: f32) -> Mm {
    let aspect = f64::from(width / height);
    (size.width - size.height * aspect).max(size.height - size.width / aspect)
}

/// The bleed of a template whose stated size exceeds the piece equally on every side.
fn included_bleed(root: &Element, piece: Size) -> Option<Mm> {
    /// More than this, from a guessed resolution, is coincidence.
    const MOST_GUESSED: Mm = Mm(6.5);
    let ((width, height), is_physical) = stated_size(root)?;
    let at = |dpi: f64| {
        let [across, down] = [(width, piece.width), (height, piece.height)]
            .map(|(pixels, trim)| (Mm::INCH * (f64::from(pixels) / dpi) - trim) / 2.0);
        (across > TOLERANCE && (across - down).abs() <= TOLERANCE).then_some(across)
    };
    // Pixels have no size, so they are taken as bleed only where nothing else explains their shape.
    let guessed = || {
        [96.0, 72.0, 300.0]
            .into_iter()
            .filter_map(at)
            .find(|bleed| *bleed <= MOST_GUESSED)
            .filter(|_| leftover(piece, width, height) > TOLERANCE)
    };
    if is_physical { at(96.0) } else { guessed() }
}

pub struct Mapping {
    pub view: Rect,
    /// From user units to millimetres on the piece.
    pub transform: Transform,
    pub mismatch: Option<Diagnostic>,
}

/// The area that an SVG shows, if it says.
pub fn own_view(root: &Element) -> Fallible<Option<Rect>> {
    Ok(view_box(root)?.or_else(|| {
        stated_size(root).and_then(|((width, height), _)| Rect::from_xywh(0.0, 0.0, width, height))
    }))
}

pub fn onto_piece(root: &Element, piece: Size) -> Fallible<Mapping> {
    let in_millimetres = || Rect::from_xywh(0.0, 0.0, piece.width.0 as f32, piece.height.0 as f32);
    let view = own_view(root)?.or_else(in_millimetres).ok_or_else(|| {
        Diagnostic::new(Code::BadLayout, "this piece has no size").hint("give it a `size`")
    })?;
    let bleed = included_bleed(root, piece).unwrap_or_default();
    let port = piece.grown(bleed);
    let is_same_shape = leftover(port, view.width(), view.height()) <= TOLERANCE * 2.0;
    let aspect = AspectRatio {
        align: if is_same_shape { Align::None } else { Align::XMidYMid },
        ..AspectRatio::default()
    };
    let transform = fitted(view, aspect, (port.width.0 as f32, port.height.0 as f32))
        .post_translate(-bleed.0 as f32, -bleed.0 as f32);
    let mismatch = (!is_same_shape).then(|| {
        let [width, height, piece_width, piece_height] = [f64::from(view.width()), f64::from(view.height()), piece.width.0, piece.height.0].map(|length| rounded(length, 2));
        Diagnostic::new(Code::ShapeMismatch, format!("this template is {width} by {height}, which is not the shape of a piece of {piece}"))
            .note("it is fitted and centred, which leaves two edges blank")
            .hint(format!("draw it in viewBox=\"0 0 {piece_width} {piece_height}\", or change the `size`; if it includes bleed, give it a width and height in mm"))
    });
    Ok(Mapping { view, transform, mismatch })
}
