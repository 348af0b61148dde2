//! Transforms as CSS writes them, with units and with functions that SVG lacks.

use std::borrow::Cow;

use cssparser::{ParseError, Parser, Token};
use svgtypes::{Angle, Length, TransformListParser};

use super::value::Parsed;
use crate::face::geometry::absolute_length;

/// A transform in the syntax of SVG's attribute.
pub fn transform(value: &str) -> Option<Cow<'_, str>> {
    if TransformListParser::from(value).all(|step| step.is_ok()) {
        return Some(value.into());
    }
    let value = value.to_ascii_lowercase();
    if value == "none" {
        return Some("scale(1)".into());
    }
    let mut input = Parser::new(&value);
    let mut steps = Vec::new();
    while !input.is_exhausted() {
        let name = input.expect_function().ok()?.clone();
        let arguments = input.parse_nested_block(|input| input.parse_comma_separated(argument));
        steps.push(step(&name, &arguments.ok()?)?);
    }
    Some(steps.join(" ").into())
}

/// A number, a length in user units or an angle in degrees.
fn argument(input: &mut Parser) -> Parsed<f32> {
    input.skip_whitespace();
    let start = input.position();
    let number = match *input.next()? {
        Token::Number { value, .. } => Some(value),
        Token::Dimension { .. } => {
            let text = input.slice_from(start);
            let degrees = || text.parse::<Angle>().ok().map(|angle| angle.to_degrees() as f32);
            text.parse::<Length>().ok().and_then(absolute_length).or_else(degrees)
        }
        _ => None,
    };
    number.filter(|number| number.is_finite()).ok_or_else(ParseError::unexpected_token)
}

/// One of CSS's transform functions, in the syntax of SVG's attribute.
fn step(name: &str, arguments: &[f32]) -> Option<String> {
    Some(match (name, arguments) {
        ("matrix", [a, b, c, d, e, f]) => format!("matrix({a} {b} {c} {d} {e} {f})"),
        ("translate" | "translatex", [x]) => format!("translate({x} 0)"),
        ("translatey", [y]) => format!("translate(0 {y})"),
        ("translate", [x, y]) | ("translate3d", [x, y, _]) => format!("translate({x} {y})"),
        ("scale", [factor]) => format!("scale({factor})"),
        ("scalex", [x]) => format!("scale({x} 1)"),
        ("scaley", [y]) => format!("scale(1 {y})"),
        ("scale", [x, y]) | ("scale3d", [x, y, _]) => format!("scale({x} {y})"),
        ("rotate" | "rotatez", [angle]) => format!("rotate({angle})"),
        ("skew" | "skewx", [angle]) => format!("skewX({angle})"),
        ("skewy", [angle]) => format!("skewY({angle})"),
        ("skew", [x, y]) => {
            format!("matrix(1 {} {} 1 0 0)", y.to_radians().tan(), x.to_radians().tan())
        }
        _ => return None,
    })
}
