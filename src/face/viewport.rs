//! How an SVG's own coordinates map onto a piece.

use resvg::tiny_skia::{Rect, Transform};
use svgtypes::{Align, AspectRatio, Length, LengthUnit, ViewBox};

use super::css::Element;
use super::geometry::{CSS_DPI, Extent, absolute_length};
use crate::diag::{Code, Diagnostic, Fallible};
use crate::units::{Mm, Size, rounded};

/// A difference in size that is smaller than this comes from rounding in the template's numbers.
const TOLERANCE: Mm = Mm(0.06);
/// The resolutions at which editors commonly save a size in pixels, the likeliest first.
const COMMON_DPIS: [f64; 3] = [CSS_DPI, 72.0, 300.0];
/// A bleed wider than this, found at a guessed resolution, is taken to be a coincidence.
const MOST_GUESSED_BLEED: Mm = Mm(6.5);

/// How a template lies on a piece.
pub struct PieceMapping {
    /// The area that the template shows, in user units.
    pub view: Rect,
    /// Maps user units to millimetres on the piece.
    pub transform: Transform,
    /// A warning, if the template is not the shape of the piece.
    pub mismatch: Option<Diagnostic>,
}

/// The `width` and `height` that an `<svg>` gives.
pub struct StatedSize {
    /// The size in CSS pixels.
    pub pixels: Extent,
    /// The width is written in a unit of paper, such as millimetres, and not in pixels.
    is_physical: bool,
}

/// Fits a template, whose `<svg>` is `root`, onto a piece of this size. A template that does not
/// say what area it shows is in millimetres.
pub fn onto_piece(root: &Element, piece: Size) -> Fallible<PieceMapping> {
    let in_millimetres = || Rect::from_xywh(0.0, 0.0, piece.width.0 as f32, piece.height.0 as f32);
    let Some(view) = stated_view(root)?.or_else(in_millimetres) else {
        return Err(
            Diagnostic::new(Code::BadLayout, "this piece has no size").hint("give it a `size`")
        );
    };
    let bleed = included_bleed(root, piece).unwrap_or_default();
    let with_bleed = piece.grown(bleed);
    let is_same_shape = leftover(with_bleed, Extent::of(view)) <= TOLERANCE * 2.0;
    let align = if is_same_shape { Align::None } else { Align::XMidYMid };
    let aspect = AspectRatio { align, ..AspectRatio::default() };
    let viewport = Extent { width: with_bleed.width.0 as f32, height: with_bleed.height.0 as f32 };
    let shift = -bleed.0 as f32;
    let transform = fit_view(view, aspect, viewport).post_translate(shift, shift);
    let mismatch = (!is_same_shape).then(|| shape_mismatch(view, piece));
    Ok(PieceMapping { view, transform, mismatch })
}

fn shape_mismatch(view: Rect, piece: Size) -> Diagnostic {
    let width = rounded(f64::from(view.width()), 2);
    let height = rounded(f64::from(view.height()), 2);
    let piece_width = rounded(piece.width.0, 2);
    let piece_height = rounded(piece.height.0, 2);
    let message = format!(
        "this template is {width} by {height}, which is not the shape of a piece of {piece}"
    );
    let hint = format!(
        "draw it in viewBox=\"0 0 {piece_width} {piece_height}\", or change the `size`; \
         if it includes bleed, give it a width and height in mm"
    );
    Diagnostic::new(Code::ShapeMismatch, message)
        .note("it is fitted and centred, which leaves two edges blank")
        .hint(hint)
}

/// The area that an SVG shows, if its `viewBox` or its size says.
pub fn stated_view(root: &Element) -> Fallible<Option<Rect>> {
    let whole_size = || {
        let size = stated_size(root)?.pixels;
        Rect::from_xywh(0.0, 0.0, size.width, size.height)
    };
    Ok(view_box(root)?.or_else(whole_size))
}

/// An element's `viewBox`, if it has one.
pub fn view_box(element: &Element) -> Fallible<Option<Rect>> {
    let Some(text) = element.get("viewBox") else { return Ok(None) };
    if let Ok(ViewBox { x, y, w, h }) = text.parse()
        && let Some(view) = Rect::from_xywh(x as f32, y as f32, w as f32, h as f32)
        && view.width() > 0.0
        && view.height() > 0.0
    {
        return Ok(Some(view));
    }
    Err(Diagnostic::new(Code::BadSvg, format!("`{text}` is not a viewBox"))
        .hint("write four numbers, like viewBox=\"0 0 63.5 88.9\""))
}

/// The size of an `<svg>`, if it gives both a width and a height in absolute units.
pub fn stated_size(root: &Element) -> Option<StatedSize> {
    let width: Length = root.get("width")?.parse().ok()?;
    let height: Length = root.get("height")?.parse().ok()?;
    let is_physical = !matches!(width.unit, LengthUnit::None | LengthUnit::Px);
    let width = absolute_length(width)?;
    let height = absolute_length(height)?;
    let is_usable = width > 0.0 && height > 0.0 && (width * height).is_finite();
    is_usable.then_some(StatedSize { pixels: Extent { width, height }, is_physical })
}

/// Maps `view` into a viewport at the origin, as `preserveAspectRatio` says.
pub fn fit_view(view: Rect, aspect: AspectRatio, viewport: Extent) -> Transform {
    let mut x_scale = viewport.width / view.width();
    let mut y_scale = viewport.height / view.height();
    if aspect.align != Align::None {
        x_scale = if aspect.slice { x_scale.max(y_scale) } else { x_scale.min(y_scale) };
        y_scale = x_scale;
    }
    // The shares of the spare room that go to the left of the view and above it.
    let left_share = match aspect.align {
        Align::XMidYMin | Align::XMidYMid | Align::XMidYMax => 0.5,
        Align::XMaxYMin | Align::XMaxYMid | Align::XMaxYMax => 1.0,
        _ => 0.0,
    };
    let top_share = match aspect.align {
        Align::XMinYMid | Align::XMidYMid | Align::XMaxYMid => 0.5,
        Align::XMinYMax | Align::XMidYMax | Align::XMaxYMax => 1.0,
        _ => 0.0,
    };
    let left = (viewport.width - view.width() * x_scale) * left_share;
    let top = (viewport.height - view.height() * y_scale) * top_share;
    let x_shift = left - view.x() * x_scale;
    let y_shift = top - view.y() * y_scale;
    Transform::from_row(x_scale, 0.0, 0.0, y_scale, x_shift, y_shift)
}

/// How much of the width or height of `area` stays empty when `drawing` is scaled to fit in it.
fn leftover(area: Size, drawing: Extent) -> Mm {
    let aspect = f64::from(drawing.width / drawing.height);
    (area.width - area.height * aspect).max(area.height - area.width / aspect)
}

/// The bleed of a template whose stated size exceeds the piece equally on every side.
fn included_bleed(root: &Element, piece: Size) -> Option<Mm> {
    let stated = stated_size(root)?;
    if stated.is_physical {
        return even_margin(stated.pixels, CSS_DPI, piece);
    }
    // Pixels have no size, so they are taken as bleed only where nothing else explains their shape.
    let mut margins = COMMON_DPIS.iter().filter_map(|dpi| even_margin(stated.pixels, *dpi, piece));
    let bleed = margins.find(|margin| *margin <= MOST_GUESSED_BLEED)?;
    (leftover(piece, stated.pixels) > TOLERANCE).then_some(bleed)
}

/// How far a drawing at this resolution reaches beyond the piece, if that is the same all round.
fn even_margin(pixels: Extent, dpi: f64, piece: Size) -> Option<Mm> {
    let margin = |pixels: f32, trim: Mm| (Mm::INCH * (f64::from(pixels) / dpi) - trim) / 2.0;
    let across = margin(pixels.width, piece.width);
    let down = margin(pixels.height, piece.height);
    (across > TOLERANCE && (across - down).abs() <= TOLERANCE).then_some(across)
}
