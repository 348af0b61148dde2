//! Escapes the values that a template prints, for the language that it writes.

use crate::diag::{markdown_escaped, xml_escaped};

/// Stands for a line break typed in a value, since SVG reads a newline as a space.
pub const LINE_BREAK: char = '\u{2028}';

/// The language that a template writes, which decides how values are escaped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Svg,
    Markdown,
    /// Nothing is escaped.
    Plain,
}

impl Dialect {
    /// Text as a template in this language prints it.
    pub fn escaped(self, text: &str) -> String {
        match self {
            Dialect::Svg => svg_escaped(text),
            Dialect::Markdown => markdown_escaped(text),
            Dialect::Plain => text.to_owned(),
        }
    }
}

/// The character that a reference such as `&amp;` or `&#160;` at the start of `xml` stands for, and
/// the bytes that the reference takes.
pub fn leading_reference(xml: &str) -> Option<(char, usize)> {
    /// With its `&` and `;`.
    const LONGEST_REFERENCE: usize = 10;
    if !xml.starts_with('&') {
        return None;
    }
    let length = xml.bytes().take(LONGEST_REFERENCE).position(|byte| byte == b';')? + 1;
    let decoded = quick_xml::escape::unescape(&xml[..length]).ok()?;
    Some((decoded.chars().next()?, length))
}

/// Escapes text for SVG, and keeps each newline as a [`LINE_BREAK`].
pub fn svg_escaped(text: &str) -> String {
    let mut buffer = [0; LINE_BREAK.len_utf8()];
    xml_escaped(text).replace('\n', LINE_BREAK.encode_utf8(&mut buffer))
}
