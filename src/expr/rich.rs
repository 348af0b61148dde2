//! The `rich` filter: bold, italic, icons and bullets, as `<tspan>`s that the text engine reads.

use super::engine::{LINE_BREAK, svg_escaped};

/// The name of the `:icon:` that starts at byte `at` of `text`, if one does.
pub fn icon_at(text: &str, at: usize) -> Option<&str> {
    let rest = text[at..].strip_prefix(':')?;
    let name = &rest[..rest.find(|c: char| !(c.is_alphanumeric() || c == '-' || c == '_'))?];
    let first = name.chars().next()?;
    // "12:30:45" is a time, while "2:coin:" and a lone ":2:" hold icons.
    let follows_word = text[..at].chars().next_back().is_some_and(char::is_alphanumeric);
    let starts_well = first.is_alphabetic() || (first.is_numeric() && !follows_word);
    (starts_well && rest[name.len()..].starts_with(':')).then_some(name)
}

enum Part<'a> {
    Text(&'a str),
    Icon(&'a str),
    Stars(Stars),
}

/// A run of `*`, and how its stars were paired.
#[derive(Default)]
struct Stars {
    unpaired: usize,
    can_open: bool,
    can_close: bool,
    /// Changes to the depth of bold and of italic, before and after the unpaired stars.
    closes: [usize; 2],
    opens: [usize; 2],
}

fn parts(text: &str) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let (part, length) = if let Some(name) = icon_at(text, at) {
            (Part::Icon(name), name.len() + 2)
        } else if first == '\\' && rest[1..].starts_with(['*', ':', '\\', '-']) {
            (Part::Text(&rest[1..2]), 2)
        } else if first == '*' {
            let unpaired = rest.len() - rest.trim_start_matches('*').len();
            let (before, after) = (text[..at].chars().next_back(), rest[unpaired..].chars().next());
            let is_product = unpaired == 1
                && [before, after].iter().all(|c| c.is_some_and(|c| c.is_ascii_digit()));
            let touches = |c: Option<char>| c.is_some_and(|c| !c.is_whitespace()) && !is_product;
            (
                Part::Stars(Stars {
                    unpaired,
                    can_open: touches(after),
                    can_close: touches(before),
                    ..Stars::default()
                }),
                unpaired,
            )
        } else {
            let length = rest
                .char_indices()
                .skip(1)
                .find(|(_, c)| matches!(c, ':' | '\\' | '*'))
                .map_or(rest.len(), |(end, _)| end);
            (Part::Text(&rest[..length]), length)
        };
        parts.push(part);
        at += length;
    }
    parts
}

fn pair_stars(parts: &mut [Part]) {
    let mut open: Vec<&mut Stars> = Vec::new();
    for part in parts {
        let Part::Stars(stars) = part else { continue };
        while let Some(opener) = open.last_mut().filter(|_| stars.can_close && stars.unpaired > 0) {
            // In "**a*b*c**" the single star opens an italic; it does not close half of the bold.
            if stars.can_open && stars.unpaired + opener.unpaired == 3 {
                break;
            }
            let used = stars.unpaired.min(opener.unpaired).min(2);
            opener.opens[2 - used] += 1;
            stars.closes[2 - used] += 1;
            opener.unpaired -= used;
            stars.unpaired -= used;
            if opener.unpaired == 0 {
                open.pop();
            }
        }
        if stars.can_open && stars.unpaired > 0 {
            open.push(stars);
        }
    }
}

fn line_markup(line: &str, markup: &mut String) {
    let line = match line.trim_start().strip_prefix("- ") {
        Some(item) => {
            markup.push_str("<tspan data-bullet=\"•\"/>");
            item
        }
        None => line,
    };
    let mut parts = parts(line);
    pair_stars(&mut parts);
    let mut depth = [0, 0];
    let mut write = |text: &str, [bold, italic]: [usize; 2], icon: bool| {
        let weight = if bold > 0 { " font-weight=\"bold\"" } else { "" };
        let style = if italic > 0 { " font-style=\"italic\"" } else { "" };
        *markup += &match svg_escaped(text) {
            name if icon => format!("<tspan data-icon=\"{name}\"/>"),
            text if bold + italic == 0 || text.is_empty() => text,
            text => format!("<tspan{weight}{style}>{text}</tspan>"),
        };
    };
    for part in parts {
        match part {
            Part::Text(text) => write(text, depth, false),
            Part::Icon(name) => write(name, depth, true),
            Part::Stars(stars) => {
                depth = [0, 1].map(|kind| depth[kind] - stars.closes[kind]);
                write(&"*".repeat(stars.unpaired), depth, false);
                depth = [0, 1].map(|kind| depth[kind] + stars.opens[kind]);
            }
        }
    }
}

pub fn markup(text: &str) -> String {
    let mut markup = String::new();
    for (number, line) in text.lines().enumerate() {
        if number > 0 {
            markup.push(LINE_BREAK);
        }
        line_markup(line, &mut markup);
    }
    markup
}

/// The words alone, with each icon as its name.
pub fn without_markup(text: &str) -> String {
    let line = |line: &str| {
        let mut parts = parts(line);
        pair_stars(&mut parts);
        let word = |part: &Part| match part {
            Part::Text(text) => (*text).to_owned(),
            Part::Icon(name) => format!("({name})"),
            Part::Stars(stars) => "*".repeat(stars.unpaired),
        };
        parts.iter().map(word).collect::<String>()
    };
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    fn short(text: &str) -> String {
        let names = [
            ("tspan", ""),
            (" font-weight=\"bold\"", "b"),
            (" font-style=\"italic\"", "i"),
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

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn markup_is_well_formed_and_keeps_every_letter(typed in "[aé1*:\\\\ \n<&-]{0,24}") {
            let xml = format!("<text>{}</text>", markup(&typed));
            let document = roxmltree::Document::parse(&xml).unwrap();
            let shown = document.descendants().filter_map(|node| if node.is_text() { node.text() } else { node.attribute("data-icon") });
            let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric() || "<&".contains(*c)).collect::<String>();
            prop_assert_eq!(letters(&shown.collect::<String>()), letters(&typed));
        }
    }
}
