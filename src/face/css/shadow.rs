//! The value of `text-shadow`.

use svgtypes::{Color, Length};

use super::colour::colour;
use super::value::components;
use crate::limits;

/// One shadow of a text.
pub struct TextShadow {
    pub x: Length,
    pub y: Length,
    /// The radius of its blur, which is twice the standard deviation.
    pub blur: Length,
    /// `None` stands for `currentColor`.
    pub colour: Option<Color>,
}

/// Reads a list of shadows, of which the first lies on top.
pub fn text_shadows(value: &str) -> Option<Vec<TextShadow>> {
    if value == "none" {
        return Some(Vec::new());
    }
    let components = components(value);
    let shadows = components.split(|component| *component == ",");
    if shadows.clone().count() > limits::TEXT_SHADOWS {
        return None;
    }
    shadows.map(text_shadow).collect()
}

fn text_shadow(components: &[&str]) -> Option<TextShadow> {
    let mut lengths: Vec<Length> = Vec::new();
    let mut shadow_colour = None;
    for component in components {
        match component.parse() {
            Ok(length) => lengths.push(length),
            Err(_) => shadow_colour = colour(component)?.parse().ok(),
        }
    }
    let (x, y, blur) = match lengths[..] {
        [x, y] => (x, y, Length::zero()),
        [x, y, blur] if blur.number >= 0.0 => (x, y, blur),
        _ => return None,
    };
    Some(TextShadow { x, y, blur, colour: shadow_colour })
}
