//! The ways in which a `COLR` glyph lays one layer over another, as SVG.

use rustybuzz::ttf_parser::colr::CompositeMode;

/// An area, in font units, that holds any glyph.
const EVERYWHERE: &str = "x=\"-40000\" y=\"-40000\" width=\"80000\" height=\"80000\"";

/// `source` laid over `backdrop`. Any definitions that this needs have ids that start with `id`.
pub fn composited(source: &str, backdrop: &str, mode: CompositeMode, id: &str) -> String {
    let source_in = || inside(source, backdrop, &format!("{id}a"));
    let backdrop_in = || inside(backdrop, source, &format!("{id}b"));
    let source_out = || outside(source, backdrop, &format!("{id}c"));
    let backdrop_out = || outside(backdrop, source, &format!("{id}d"));
    let blended = |blend: &str| {
        format!(
            "<g style=\"isolation:isolate\">{backdrop}\
             <g style=\"mix-blend-mode:{blend}\">{source}</g></g>"
        )
    };
    match mode {
        CompositeMode::Clear => String::new(),
        CompositeMode::Source => source.to_owned(),
        CompositeMode::Destination => backdrop.to_owned(),
        CompositeMode::SourceOver => format!("{backdrop}{source}"),
        CompositeMode::DestinationOver => format!("{source}{backdrop}"),
        CompositeMode::SourceIn => source_in(),
        CompositeMode::DestinationIn => backdrop_in(),
        CompositeMode::SourceOut => source_out(),
        CompositeMode::DestinationOut => backdrop_out(),
        CompositeMode::SourceAtop => format!("{backdrop}{}", source_in()),
        CompositeMode::DestinationAtop => format!("{source}{}", backdrop_in()),
        CompositeMode::Xor => source_out() + &backdrop_out(),
        // SVG cannot add colours, and this is the nearest.
        CompositeMode::Plus | CompositeMode::Screen => blended("screen"),
        CompositeMode::Overlay => blended("overlay"),
        CompositeMode::Darken => blended("darken"),
        CompositeMode::Lighten => blended("lighten"),
        CompositeMode::ColorDodge => blended("color-dodge"),
        CompositeMode::ColorBurn => blended("color-burn"),
        CompositeMode::HardLight => blended("hard-light"),
        CompositeMode::SoftLight => blended("soft-light"),
        CompositeMode::Difference => blended("difference"),
        CompositeMode::Exclusion => blended("exclusion"),
        CompositeMode::Multiply => blended("multiply"),
        CompositeMode::Hue => blended("hue"),
        CompositeMode::Saturation => blended("saturation"),
        CompositeMode::Color => blended("color"),
        CompositeMode::Luminosity => blended("luminosity"),
    }
}

/// `shown`, only where `stencil` paints.
fn inside(shown: &str, stencil: &str, id: &str) -> String {
    masked(shown, stencil, "alpha", id)
}

/// `shown`, only where `stencil` does not paint.
fn outside(shown: &str, stencil: &str, id: &str) -> String {
    let in_black =
        format!("<rect {EVERYWHERE} fill=\"white\"/><g filter=\"brightness(0)\">{stencil}</g>");
    masked(shown, &in_black, "luminance", id)
}

fn masked(shown: &str, mask: &str, mask_type: &str, id: &str) -> String {
    format!(
        "<mask id=\"{id}\" mask-type=\"{mask_type}\">{mask}</mask><g mask=\"url(#{id})\">{shown}</g>"
    )
}
