//! `data-focus` and `data-zoom`, which choose the part of a picture that an `<image>` shows.

use resvg::tiny_skia::Rect;
use svgtypes::{Align, AspectRatio};

use crate::face::css::Element;
use crate::face::geometry::Extent;

const CENTRE: f32 = 0.5;
const ZOOMS: std::ops::RangeInclusive<f32> = 0.01..=100.0;

/// A point in a picture, as shares of its width and of its height.
type Focus = [f32; 2];
/// The index of each axis in a `Focus`.
const ACROSS: usize = 0;
const DOWN: usize = 1;

/// How a picture is placed in its box.
#[derive(Clone, Copy)]
pub struct Crop {
    aspect: AspectRatio,
    focus: Option<Focus>,
    zoom: f32,
}

/// Reads a number, which may have a decimal comma.
fn number(text: &str) -> Option<f32> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f32| number.is_finite())
}

fn percentage(text: &str) -> Option<f32> {
    Some(number(text.strip_suffix('%')?)? / 100.0)
}

/// Reads one or two percentages or words, as CSS's `object-position` has them.
fn parse_focus(text: &str) -> Option<Focus> {
    let text = text.to_lowercase().replace(" %", "%").replace('%', "% ");
    let words = text.split([' ', ';']).map(|word| word.trim_matches(','));
    let mut words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    if words.len() == 1 {
        words.push("center");
    }
    let [mut across, mut down] = <[&str; 2]>::try_from(words).ok()?;
    if matches!(across, "top" | "bottom") || matches!(down, "left" | "right") {
        std::mem::swap(&mut across, &mut down);
    }
    let share = |word: &str, start: &str, end: &str| match word {
        "center" | "centre" | "middle" => Some(CENTRE),
        _ if word == start => Some(0.0),
        _ if word == end => Some(1.0),
        _ => percentage(word),
    };
    Some([share(across, "left", "right")?, share(down, "top", "bottom")?])
}

/// Whether `text` is a valid value of `data-focus`.
pub fn is_focus(text: &str) -> bool {
    parse_focus(text).is_some()
}

fn parse_zoom(text: &str) -> Option<f32> {
    let text = text.trim();
    let factor = number(text.trim_end_matches(['x', '×']));
    percentage(text).or(factor).filter(|zoom| ZOOMS.contains(zoom))
}

/// The point of a picture that `preserveAspectRatio` puts on the same point of the box.
fn anchor(align: Align) -> Focus {
    use Align::*;
    let across = match align {
        XMinYMin | XMinYMid | XMinYMax => 0.0,
        XMaxYMin | XMaxYMid | XMaxYMax => 1.0,
        _ => CENTRE,
    };
    let down = match align {
        XMinYMin | XMidYMin | XMaxYMin => 0.0,
        XMinYMax | XMidYMax | XMaxYMax => 1.0,
        _ => CENTRE,
    };
    [across, down]
}

impl Crop {
    /// The crop of an image, if it has a focus or a zoom that can be read.
    pub fn of(image: &Element) -> Option<Crop> {
        let crop = Crop::in_force(image);
        let has_zoom = image.get("data-zoom").and_then(parse_zoom).is_some();
        (crop.focus.is_some() || has_zoom).then_some(crop)
    }

    /// How an image places its picture, whether or not it has a focus or a zoom.
    pub fn in_force(image: &Element) -> Crop {
        let focus = image.get("data-focus").and_then(parse_focus);
        let zoom = image.get("data-zoom").and_then(parse_zoom);
        let aspect = image.get("preserveAspectRatio").and_then(|aspect| aspect.parse().ok());
        Crop { aspect: aspect.unwrap_or_default(), focus, zoom: zoom.unwrap_or(1.0) }
    }

    /// Where all of a picture lies, from the top left of the `window` through which it is seen.
    pub fn whole_picture(&self, picture: Extent, window: Extent) -> Option<Rect> {
        let to_fill = [window.width / picture.width, window.height / picture.height];
        let [across, down] = match self.aspect {
            AspectRatio { align: Align::None, .. } => to_fill,
            AspectRatio { slice: true, .. } => [to_fill[0].max(to_fill[1]); 2],
            _ => [to_fill[0].min(to_fill[1]); 2],
        };
        let width = picture.width * across * self.zoom;
        let height = picture.height * down * self.zoom;
        let x = self.offset(ACROSS, width, window.width);
        let y = self.offset(DOWN, height, window.height);
        Rect::from_xywh(x, y, width, height)
    }

    /// Where a picture of this length starts along one axis of its window.
    fn offset(&self, axis: usize, length: f32, window: f32) -> f32 {
        let spare = window - length;
        match self.focus {
            Some(focus) if spare < 0.0 => (window / 2.0 - focus[axis] * length).clamp(spare, 0.0),
            _ => spare * anchor(self.aspect.align)[axis],
        }
    }
}
