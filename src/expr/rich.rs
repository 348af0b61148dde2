//! The `rich` filter: bold, italic, icons and bullets, as `<tspan>`s that the text engine reads.

use super::escape::{LINE_BREAK, svg_escaped};

/// Follows `font-style` on each italic span. It tells emphasis, which is upright inside italic
/// text, from a designer's own italics.
pub const EMPHASIS_MARK: &str = " data-emphasis=\"\"";

const BOLD_STARS: usize = 2;
const ITALIC_STARS: usize = 1;

/// A stretch of one line of rich text.
enum RichToken<'a> {
    Text(&'a str),
    /// The name between the colons.
    Icon(&'a str),
    Stars(StarRun),
}

/// A count of bold spans and of italic spans.
#[derive(Clone, Copy, Default)]
struct SpanCounts {
    bold: usize,
    italic: usize,
}

/// A run of `*`, and how its stars were paired.
#[derive(Default)]
struct StarRun {
    /// How many of the stars have no partner, and so print as stars.
    unpaired: usize,
    can_open: bool,
    can_close: bool,
    /// The spans that end before the unpaired stars.
    closes: SpanCounts,
    /// The spans that start after the unpaired stars.
    opens: SpanCounts,
}

impl StarRun {
    /// Reads the run that starts at the byte `start` of `line`.
    fn read(line: &str, start: usize) -> StarRun {
        let rest = line[start..].trim_start_matches('*');
        let count = line.len() - rest.len() - start;
        let before = line[..start].chars().next_back();
        let after = rest.chars().next();
        let is_digit = |neighbour: Option<char>| neighbour.is_some_and(|c| c.is_ascii_digit());
        let is_visible = |neighbour: Option<char>| neighbour.is_some_and(|c| !c.is_whitespace());
        // The star of "2*3" multiplies.
        let is_product = count == 1 && is_digit(before) && is_digit(after);
        StarRun {
            unpaired: count,
            can_open: is_visible(after) && !is_product,
            can_close: is_visible(before) && !is_product,
            ..StarRun::default()
        }
    }

    /// Closes one span that `opener` starts: a bold one if both have the stars for it.
    fn close_span(&mut self, opener: &mut StarRun) {
        let used = self.unpaired.min(opener.unpaired).min(BOLD_STARS);
        if used == BOLD_STARS {
            opener.opens.bold += 1;
            self.closes.bold += 1;
        } else {
            opener.opens.italic += 1;
            self.closes.italic += 1;
        }
        opener.unpaired -= used;
        self.unpaired -= used;
    }
}

/// The name of the `:icon:` that starts at the byte `start` of `text`, if one does.
pub fn icon_at(text: &str, start: usize) -> Option<&str> {
    let rest = text[start..].strip_prefix(':')?;
    let name_length = rest.find(|c: char| !(c.is_alphanumeric() || c == '-' || c == '_'))?;
    let (name, after) = rest.split_at(name_length);
    let first = name.chars().next()?;
    // "12:30:45" is a time, while "2:coin:" and a lone ":2:" hold icons.
    let follows_word = text[..start].chars().next_back().is_some_and(char::is_alphanumeric);
    let starts_well = first.is_alphabetic() || (first.is_numeric() && !follows_word);
    (starts_well && after.starts_with(':')).then_some(name)
}

/// Splits a line into tokens, with its stars paired.
fn parse_line(line: &str) -> Vec<RichToken<'_>> {
    let mut tokens = Vec::new();
    let mut position = 0;
    while let Some(first) = line[position..].chars().next() {
        let rest = &line[position..];
        if let Some(name) = icon_at(line, position) {
            position += name.len() + "::".len();
            tokens.push(RichToken::Icon(name));
        } else if let Some(escaped) = rest.strip_prefix('\\')
            && escaped.starts_with(['*', ':', '\\', '-'])
        {
            position += r"\*".len();
            tokens.push(RichToken::Text(&escaped[..1]));
        } else if first == '*' {
            let stars = StarRun::read(line, position);
            position += stars.unpaired;
            tokens.push(RichToken::Stars(stars));
        } else {
            let next_mark = rest[first.len_utf8()..].find([':', '\\', '*']);
            let length = next_mark.map_or(rest.len(), |offset| first.len_utf8() + offset);
            position += length;
            tokens.push(RichToken::Text(&rest[..length]));
        }
    }
    pair_stars(&mut tokens);
    tokens
}

/// Pairs each run of stars that can close a span with the nearest runs before it that are open.
fn pair_stars(tokens: &mut [RichToken]) {
    let mut open_runs: Vec<&mut StarRun> = Vec::new();
    for token in tokens {
        let RichToken::Stars(stars) = token else { continue };
        while stars.can_close
            && stars.unpaired > 0
            && let Some(opener) = open_runs.last_mut()
        {
            // In "**a*b*c**" the single star opens an italic; it does not close half of the bold.
            if stars.can_open && stars.unpaired + opener.unpaired == BOLD_STARS + ITALIC_STARS {
                break;
            }
            stars.close_span(opener);
            if opener.unpaired == 0 {
                open_runs.pop();
            }
        }
        if stars.can_open && stars.unpaired > 0 {
            open_runs.push(stars);
        }
    }
}

/// Adds text to `markup`, in the style of the spans that are `open`.
fn write_text(text: &str, open: SpanCounts, markup: &mut String) {
    let escaped = svg_escaped(text);
    if open.bold + open.italic == 0 || escaped.is_empty() {
        markup.push_str(&escaped);
        return;
    }
    let weight = if open.bold > 0 { " font-weight=\"bold\"" } else { "" };
    let style = if open.italic > 0 { " font-style=\"italic\"" } else { "" };
    let mark = if open.italic > 0 { EMPHASIS_MARK } else { "" };
    markup.push_str(&format!("<tspan{weight}{style}{mark}>{escaped}</tspan>"));
}

fn write_line(mut line: &str, markup: &mut String) {
    if let Some(after_dash) = line.trim_start().strip_prefix("- ") {
        markup.push_str("<tspan data-bullet=\"•\"/>");
        line = after_dash;
    }
    let mut open = SpanCounts::default();
    for token in parse_line(line) {
        match token {
            RichToken::Text(text) => write_text(text, open, markup),
            RichToken::Icon(name) => {
                markup.push_str(&format!("<tspan data-icon=\"{}\"/>", svg_escaped(name)));
            }
            RichToken::Stars(stars) => {
                open.bold -= stars.closes.bold;
                open.italic -= stars.closes.italic;
                write_text(&"*".repeat(stars.unpaired), open, markup);
                open.bold += stars.opens.bold;
                open.italic += stars.opens.italic;
            }
        }
    }
}

/// Turns rich text into the content of an SVG `<text>`.
pub fn markup(text: &str) -> String {
    let mut markup = String::new();
    for (index, line) in text.lines().enumerate() {
        if index > 0 {
            markup.push(LINE_BREAK);
        }
        write_line(line, &mut markup);
    }
    markup
}

/// The words of rich text alone, with each icon as its name in brackets.
pub fn without_markup(text: &str) -> String {
    let mut plain = String::new();
    for (index, line) in text.lines().enumerate() {
        if index > 0 {
            plain.push('\n');
        }
        for token in parse_line(line) {
            match token {
                RichToken::Text(text) => plain += text,
                RichToken::Icon(name) => plain += &format!("({name})"),
                RichToken::Stars(stars) => plain += &"*".repeat(stars.unpaired),
            }
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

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
