//! Reads the parts of a CSS value, by its tokens.

use cssparser::{ParseError, Parser, Token};

/// The result of reading some CSS. Nothing needs to know why it could not be read.
pub(super) type Parsed<T> = Result<T, ParseError<()>>;

/// The properties whose values may link to another element.
const LINKING: [&str; 8] =
    ["fill", "stroke", "clip-path", "mask", "filter", "marker-start", "marker-mid", "marker-end"];

/// Reads all that is left, and returns its text.
pub(super) fn rest<'a>(input: &mut Parser<'a>) -> &'a str {
    let start = input.position();
    while input.next().is_ok() {}
    input.slice_from(start).trim()
}

/// The words, numbers, strings, commas and whole functions of a value, each as it is written.
pub fn components(value: &str) -> Vec<&str> {
    let mut input = Parser::new(value);
    let mut components = Vec::new();
    loop {
        input.skip_whitespace();
        let start = input.position();
        match input.next() {
            Ok(Token::Function(_)) => {
                let _: Parsed<_> = input.parse_nested_block(|arguments| Ok(rest(arguments)));
            }
            Ok(_) => {}
            Err(_) => return components,
        }
        components.push(input.slice_from(start));
    }
}

/// The name of the function that a component calls, if it calls one.
pub(super) fn function_name(component: &str) -> Option<&str> {
    let (name, _) = component.split_once('(')?;
    name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-').then_some(name)
}

/// Whether a value calls the function with this name, other than inside another function.
pub fn has_function(value: &str, name: &str) -> bool {
    let mut names = components(value).into_iter().filter_map(function_name);
    names.any(|called| called.eq_ignore_ascii_case(name))
}

/// What is inside a component that is a `url(…)`, without any quotes.
pub(super) fn url(component: &str) -> Option<&str> {
    let name = function_name(component).filter(|name| name.eq_ignore_ascii_case("url"))?;
    let inside = component[name.len()..].strip_prefix('(')?.strip_suffix(')')?;
    Some(inside.trim().trim_matches(['\'', '"']))
}

/// Each `url(…)` by which a property links to another element, in this file or in another.
pub fn linked_urls<'a>(property: &str, value: &'a str) -> Vec<&'a str> {
    if !value.contains('(') || !(LINKING.contains(&property) || property == "shape-inside") {
        return Vec::new();
    }
    components(value).into_iter().filter_map(url).collect()
}

/// The id in each `url(#id)` of a property's value.
pub fn linked_ids<'a>(property: &str, value: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
    linked_urls(property, value).into_iter().filter_map(|url| url.strip_prefix('#'))
}

/// Reads `font-feature-settings` or `font-variation-settings`: tags of four letters, each with a
/// number. A tag with no number is switched on.
pub fn font_settings(value: &str) -> Option<Vec<([u8; 4], f32)>> {
    if value == "normal" {
        return Some(Vec::new());
    }
    Parser::new(value).parse_comma_separated(font_setting).ok()
}

fn font_setting(input: &mut Parser) -> Parsed<([u8; 4], f32)> {
    let tag = input.expect_string()?.as_bytes().try_into();
    let tag = tag.map_err(|_| ParseError::unexpected_token())?;
    let number = match input.next() {
        Ok(Token::Number { value, .. }) if value.is_finite() => *value,
        Ok(Token::Ident(word)) if word.eq_ignore_ascii_case("on") => 1.0,
        Ok(Token::Ident(word)) if word.eq_ignore_ascii_case("off") => 0.0,
        Ok(_) => return Err(ParseError::unexpected_token()),
        Err(_) => 1.0,
    };
    Ok((tag, number))
}
