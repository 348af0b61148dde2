//! The kinds of value that properties take, and the one spelling that each value is given.

use std::borrow::Cow;

use svgtypes::{FilterValueListParser, Length, LengthListParser, PathParser, TransformOrigin};

use super::colour::{colour, paint};
use super::declaration::lowercase;
use super::shadow::text_shadows;
use super::transform::transform;
use super::value::{components, font_settings, url};
use crate::units::has_runaway_arc;

/// The words that a value may be, in the spelling that usvg reads.
pub type Keywords = &'static [&'static str];

/// What a property's value may be.
#[derive(Clone, Copy)]
pub enum Grammar {
    Any,
    /// One of these words.
    Keyword(Keywords),
    /// Any number of these words.
    KeywordList(Keywords),
    /// A number, with or without a unit, or one of these words.
    Length(Keywords),
    /// A number from zero up, with or without a unit, or one of these words.
    Size(Keywords),
    /// A number above zero, with or without a unit.
    Positive,
    /// Lengths with spaces or commas between them, or `none`.
    LengthList,
    Colour,
    Paint,
    /// A `url(…)`, or `none`.
    Link,
    Filter,
    Transform,
    TransformOrigin,
    PathData,
    FontStyle,
    FontSettings,
    TextShadow,
}

impl Grammar {
    /// The value as later steps expect it, or `None` if it is not understood.
    pub fn read(self, value: &str) -> Option<Cow<'_, str>> {
        let none = || keyword(value, &["none"]);
        match self {
            Grammar::Any => Some(value.into()),
            Grammar::Keyword(words) => keyword(value, words),
            Grammar::KeywordList(words) => {
                let is_known = value.split_whitespace().all(|word| keyword(word, words).is_some());
                is_known.then(|| lowercase(value))
            }
            Grammar::Length(words) => length(value, |_| true).or_else(|| keyword(value, words)),
            Grammar::Size(words) => {
                length(value, |number| number >= 0.0).or_else(|| keyword(value, words))
            }
            Grammar::Positive => length(value, |number| number > 0.0),
            Grammar::LengthList => {
                let lengths = lowercase(value);
                let is_list = LengthListParser::from(&*lengths).all(|length| length.is_ok());
                is_list.then_some(lengths).or_else(none)
            }
            Grammar::Colour => colour(value),
            Grammar::Paint => paint(value),
            Grammar::Link => match components(value)[..] {
                [link] if link.starts_with("url(") => Some(value.into()),
                [link] => url(link).map(|url| format!("url({url})").into()).or_else(none),
                _ => None,
            },
            Grammar::Filter => none().or_else(|| {
                let is_list = FilterValueListParser::from(value).all(|filter| filter.is_ok());
                is_list.then_some(value.into())
            }),
            Grammar::Transform => transform(value),
            Grammar::TransformOrigin => {
                Some(lowercase(value)).filter(|origin| origin.parse::<TransformOrigin>().is_ok())
            }
            Grammar::PathData => path_data(value),
            // Any angle may follow `oblique`.
            Grammar::FontStyle => {
                keyword(components(value).first()?, &["normal", "italic", "oblique"])
            }
            Grammar::FontSettings => {
                keyword(value, &["normal"]).or_else(|| font_settings(value).map(|_| value.into()))
            }
            Grammar::TextShadow => none().or_else(|| text_shadows(value).map(|_| value.into())),
        }
    }

    /// What to write instead of a value that is not understood.
    pub fn expected(self) -> String {
        let text = match self {
            Grammar::Keyword(words) | Grammar::KeywordList(words) => {
                let (last, others) = words.split_last().unwrap_or((&"", &[]));
                return format!("{} or {last}", others.join(", "));
            }
            Grammar::Any => "a value",
            Grammar::Length(_) | Grammar::LengthList => "a number",
            Grammar::Size(_) => "a number from 0",
            Grammar::Positive => "a number above 0",
            Grammar::Colour => "a colour, like \"#b45309\" or \"navy\"",
            Grammar::Paint => "a colour, like \"#b45309\" or \"navy\", or url(#id) in this file",
            Grammar::Link => "url(#id), with the id of an element in this file",
            Grammar::Filter => "url(#id), or a function like \"drop-shadow(1px 1px 1px black)\"",
            Grammar::Transform => "a transform, like \"rotate(90 10 10)\"",
            Grammar::TransformOrigin => "a point, like \"10 20\"",
            Grammar::PathData => "path data",
            Grammar::FontStyle => "normal, italic or oblique",
            Grammar::FontSettings => "tags of four letters in quotes, like \"'wght' 700\"",
            Grammar::TextShadow => "up to 64 shadows, each like \"1px 1px 2px black\"",
        };
        text.to_owned()
    }
}

/// The one of `words` that a value spells, in any letter case.
pub fn keyword(value: &str, words: Keywords) -> Option<Cow<'static, str>> {
    words.iter().find(|word| word.eq_ignore_ascii_case(value)).map(|word| Cow::Borrowed(*word))
}

fn length(value: &str, is_in_range: impl Fn(f64) -> bool) -> Option<Cow<'_, str>> {
    let value = lowercase(value);
    let length: Length = value.parse().ok()?;
    is_in_range(length.number).then_some(value)
}

/// CSS wraps path data in `path("…")`.
fn path_data(value: &str) -> Option<Cow<'_, str>> {
    let wrapped = value.strip_prefix("path(").and_then(|rest| rest.strip_suffix(')'));
    let data = wrapped.map_or(value, |quoted| quoted.trim().trim_matches(['\'', '"']));
    let is_whole = PathParser::from(data).all(|segment| segment.is_ok());
    (is_whole && !has_runaway_arc(data)).then_some(data.into())
}
