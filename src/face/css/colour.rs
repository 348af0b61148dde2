//! Colours and paints, in any of CSS's spellings.

use std::borrow::Cow;

use color::Srgb;
use svgtypes::{Color, Paint};

use super::value::{components, function_name, url};

/// A colour as usvg reads it. One in another space, such as Display P3, is converted to sRGB.
pub fn colour(value: &str) -> Option<Cow<'_, str>> {
    if value.parse::<Color>().is_ok() {
        return Some(value.into());
    }
    if value.eq_ignore_ascii_case("currentColor") {
        return Some("currentColor".into());
    }
    // SVG lets a colour for a press follow the one for a screen.
    if let [for_screen, for_press] = components(value)[..]
        && matches!(function_name(for_press), Some("icc-color" | "device-cmyk"))
    {
        return colour(for_screen);
    }
    if mixes_units(value) {
        return None;
    }
    let rgba = color::parse_color(value).ok()?.to_alpha_color::<Srgb>().to_rgba8();
    Some(format!("#{:02x}{:02x}{:02x}{:02x}", rgba.r, rgba.g, rgba.b, rgba.a).into())
}

/// Whether a colour is an `rgb()` with commas that gives only some channels as percentages, which
/// browsers refuse.
fn mixes_units(value: &str) -> bool {
    let percentages = value.split(',').take(3).filter(|channel| channel.contains('%')).count();
    value.starts_with("rgb") && value.contains(',') && (1..3).contains(&percentages)
}

/// A value of `fill` or `stroke` as usvg reads it.
pub fn paint(value: &str) -> Option<Cow<'_, str>> {
    if Paint::from_str(value).is_ok() {
        return Some(value.into());
    }
    if value.eq_ignore_ascii_case("none") {
        return Some("none".into());
    }
    let respelt: Cow<str> = match components(value)[..] {
        [link] if url(link).is_some() => format!("url({})", url(link)?).into(),
        [link, fallback] if url(link).is_some() => {
            format!("url({}) {}", url(link)?, colour(fallback)?).into()
        }
        _ => colour(value)?,
    };
    Paint::from_str(&respelt).is_ok().then_some(respelt)
}
