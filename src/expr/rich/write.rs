//! Writes rich text as the `<tspan>`s that the text engine reads, or as plain words.

use super::icon::IconCall;
use super::reader::{RichPart, RichReader};
use super::style::RichStyle;
use super::vocabulary::Vocabulary;
use crate::expr::escape::{LINE_BREAK, svg_escaped};

/// Follows `font-style` on each italic span. It tells emphasis, which is upright inside italic
/// text, from a designer's own italics.
pub const EMPHASIS_MARK: &str = " data-emphasis=\"\"";

/// The attributes of a `<tspan>` in this style, each after a space.
fn attributes(style: &RichStyle) -> String {
    let switches = [
        (style.is_bold, " font-weight=\"bold\""),
        (style.is_italic, " font-style=\"italic\""),
        (style.is_italic, EMPHASIS_MARK),
        (style.is_underlined, " text-decoration=\"underline\""),
        (style.has_small_capitals, " font-variant=\"small-caps\""),
    ];
    let mut attributes = String::new();
    for (is_on, attribute) in switches {
        if is_on {
            attributes += attribute;
        }
    }
    let size = style.size.map(|times| format!("{times}em"));
    for (name, value) in [("fill", &style.fill), ("font-family", &style.font), ("font-size", &size)]
    {
        if let Some(value) = value {
            attributes += &format!(" {name}=\"{}\"", svg_escaped(value));
        }
    }
    attributes
}

fn icon_tag(IconCall { name, figure }: &IconCall) -> String {
    let figure = figure.as_ref().map(|figure| format!(" data-figure=\"{}\"", svg_escaped(figure)));
    format!("<tspan data-icon=\"{}\"{}/>", svg_escaped(name), figure.unwrap_or_default())
}

fn write_part(part: &RichPart, markup: &mut String) {
    let (content, style) = match part {
        RichPart::Text(text, style) => (svg_escaped(text), style),
        RichPart::Icon(icon, style) => (icon_tag(icon), style),
    };
    if *style == RichStyle::default() || content.is_empty() {
        *markup += &content;
    } else {
        *markup += &format!("<tspan{}>{content}</tspan>", attributes(style));
    }
}

/// Turns rich text, whose symbols have been replaced, into the content of an SVG `<text>`.
pub fn markup(text: &str, vocabulary: &Vocabulary) -> String {
    let mut reader = RichReader::new(vocabulary);
    let mut markup = String::new();
    for (index, mut line) in text.lines().enumerate() {
        if index > 0 {
            markup.push(LINE_BREAK);
        }
        if let Some(after_dash) = line.trim_start().strip_prefix("- ") {
            markup += "<tspan data-bullet=\"•\"/>";
            line = after_dash;
        }
        for part in reader.read(line) {
            write_part(&part, &mut markup);
        }
    }
    markup
}

/// A text as the vocabulary styles it, unless that makes no difference to it.
pub fn styled_by(text: &str, vocabulary: &Vocabulary) -> Option<String> {
    let styled = markup(&vocabulary.with_symbols_replaced(text)?, vocabulary);
    (styled != markup(text, &Vocabulary::default())).then_some(styled)
}

/// The words of rich text alone, with each icon as its name in brackets.
pub fn without_markup(text: &str, vocabulary: &Vocabulary) -> String {
    let replaced = vocabulary.with_symbols_replaced(text);
    let mut reader = RichReader::new(vocabulary);
    let mut plain = String::new();
    for (index, line) in replaced.as_deref().unwrap_or(text).lines().enumerate() {
        if index > 0 {
            plain.push('\n');
        }
        for part in reader.read(line) {
            plain += &match part {
                RichPart::Text(text, _) => text,
                RichPart::Icon(IconCall { name, figure: None }, _) => format!("({name})"),
                RichPart::Icon(IconCall { name, figure: Some(figure) }, _) => {
                    format!("({name} {figure})")
                }
            };
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    fn markup(text: &str) -> String {
        super::markup(text, &Vocabulary::default())
    }

    /// The markup of `text`, with its tags abbreviated.
    fn short(text: &str) -> String {
        let names = [
            ("tspan", ""),
            (" font-weight=\"bold\"", "b"),
            (" font-style=\"italic\" data-emphasis=\"\"", "i"),
            (" data-icon=", ""),
        ];
        names.iter().fold(markup(text), |markup, (long, short)| markup.replace(long, short))
    }

    #[test]
    fn markers_pair_or_stay_literal() {
        for (typed, expected) in [
            ("**bold** and/or 2 * 3", "<b>bold</> and/or 2 * 3"),
            ("*a* ***b*** **c *d***", "<i>a</> <bi>b</> <b>c </><bi>d</>"),
            ("**a*b*c**", "<b>a</><bi>b</><b>c</>"),
            ("2*3*4 and **open", "2*3*4 and **open"),
            (r"\*a\* \:coin\:", "*a* :coin:"),
            ("at 12:30:45", "at 12:30:45"),
            ("Cost: 2:coin::gem:.", "Cost: 2<\"coin\"/><\"gem\"/>."),
            ("a <b> & c", "a &lt;b&gt; &amp; c"),
        ] {
            assert_eq!(short(typed), expected);
        }
    }

    fn text_or_icon<'a>(node: roxmltree::Node<'a, '_>) -> Option<&'a str> {
        if node.is_text() { node.text() } else { node.attribute("data-icon") }
    }

    /// The characters that are never markup.
    fn letters(text: &str) -> String {
        text.chars().filter(|c| c.is_alphanumeric() || "<&".contains(*c)).collect()
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn markup_is_well_formed_and_keeps_every_letter(typed in "[aé1*:\\\\ \n<&-]{0,24}") {
            let xml = format!("<text>{}</text>", markup(&typed));
            let document = roxmltree::Document::parse(&xml).unwrap();
            let shown: String = document.descendants().filter_map(text_or_icon).collect();
            prop_assert_eq!(letters(&shown), letters(&typed));
        }
    }
}
