//! Mends the Tera tags that an SVG editor has split across `<tspan>`s or encoded.

use std::ops::Range;
use std::sync::Arc;

use percent_encoding::percent_decode_str;

use crate::diag::Source;
use crate::expr::TemplateText;

/// How `{{ }}` and `{% %}` open and close once they are percent-encoded.
const ENCODED_DELIMITERS: [(&str, &str); 2] = [("%7B%7B", "%7D%7D"), ("%7B%25", "%25%7D")];
/// The most bytes that an XML entity takes, with its `&` and `;`.
const LONGEST_ENTITY: usize = 10;
const NO_BREAK_SPACE: char = '\u{a0}';

/// A tag as Tera should see it, and the bytes of the file that it was saved as.
struct Repair {
    saved: Range<usize>,
    mended: String,
}

/// The bytes that a repaired tag takes in the mended text, and those that it took in the file.
struct MovedTag {
    mended: Range<usize>,
    saved: Range<usize>,
}

/// A template as Tera should see it, which can still point at the file as it was saved. Only SVG
/// needs mending.
pub fn mended(source: Arc<Source>, is_svg: bool) -> TemplateText {
    let repairs = if is_svg { find_repairs(&source.text) } else { Vec::new() };
    let mut text = String::with_capacity(source.text.len());
    let mut moved_tags = Vec::new();
    let mut copied_to = 0;
    for Repair { saved, mended } in repairs {
        text += &source.text[copied_to..saved.start];
        copied_to = saved.end;
        moved_tags.push(MovedTag { mended: text.len()..text.len() + mended.len(), saved });
        text += &mended;
    }
    text += &source.text[copied_to..];

    let path = source.path.clone();
    let locate = move |range: Range<usize>| {
        source.span(saved_offset(&moved_tags, range.start)..saved_offset(&moved_tags, range.end))
    };
    TemplateText { path, text, locate: Box::new(locate) }
}

/// The offset in the saved file that matches an offset in the mended text.
fn saved_offset(moved_tags: &[MovedTag], offset: usize) -> usize {
    let started = moved_tags.partition_point(|tag| tag.mended.start <= offset);
    let Some(MovedTag { mended, saved }) = moved_tags[..started].last() else { return offset };
    if offset < mended.end {
        (saved.start + offset - mended.start).min(saved.end)
    } else {
        saved.end + offset - mended.end
    }
}

/// The tags of a template that need mending, in order.
fn find_repairs(text: &str) -> Vec<Repair> {
    let mut repairs = Vec::new();
    let mut position = 0;
    while let Some(distance) = text[position..].find(['{', '%']) {
        let start = position + distance;
        let rest = &text[start..];
        let tag = match rest.as_bytes() {
            [b'{', ..] => read_tag(text, start),
            [b'%', b'7', b'B' | b'b', ..] => read_encoded_tag(text, start),
            _ => None,
        };
        match tag {
            Some(repair) => {
                position = repair.saved.end;
                if repair.mended != text[repair.saved.clone()] {
                    repairs.push(repair);
                }
            }
            // An unclosed tag is Tera's to report. Looking again from each later one would be slow.
            None if rest.starts_with("{{") || rest.starts_with("{%") => break,
            None => position = start + 1,
        }
    }
    repairs
}

/// Reads the tag that starts at `start`, if one does. Entities in it are decoded, and `<tspan>`
/// markup in it is moved to its end.
fn read_tag(text: &str, start: usize) -> Option<Repair> {
    let mut tag = String::new();
    let mut markup = String::new();
    let mut position = start;
    while !is_closed(&tag) {
        let rest = &text[position..];
        if let Some(length) = span_markup_length(rest) {
            markup += &rest[..length];
            position += length;
            continue;
        }
        let (character, length) = first_character(rest)?;
        if tag.len() == 1 && !matches!(character, '{' | '%') {
            return None;
        }
        tag.push(character);
        position += length;
    }
    let saved = &text[start..position];
    let mended = if has_intended_markup(&tag, saved) {
        saved.to_owned()
    } else {
        straightened(&tag) + &markup
    };
    Some(Repair { saved: start..position, mended })
}

/// Reads a percent-encoded tag. Inkscape saves `{{ art }}` in a link as `%7B%7B%20art%20%7D%7D`.
fn read_encoded_tag(text: &str, start: usize) -> Option<Repair> {
    let link = text[start..].split('"').next()?.to_ascii_uppercase();
    let (_, closer) =
        ENCODED_DELIMITERS.into_iter().find(|(opener, _)| link.starts_with(opener))?;
    let saved = start..start + link.find(closer)? + closer.len();
    let decoded = percent_decode_str(&text[saved.clone()]).decode_utf8().ok()?;
    Some(Repair { saved, mended: read_tag(&decoded, 0)?.mended })
}

fn is_closed(tag: &str) -> bool {
    let closer = if tag.starts_with("{{") { "}}" } else { "%}" };
    tag.len() >= "{{}}".len() && tag.ends_with(closer)
}

/// Whether the markup in a tag's strings is the designer's own, and not an editor's: the tag ends
/// in the `safe` filter, or sets a variable to markup.
fn has_intended_markup(tag: &str, saved: &str) -> bool {
    let last_filter = tag.rsplit('|').next().unwrap_or_default();
    last_filter.trim_start().starts_with("safe")
        || (tag.starts_with("{% set") && saved.contains("\"<"))
}

/// The length of the `<tspan …>` or `</tspan>` at the start of `text`, if there is one.
fn span_markup_length(text: &str) -> Option<usize> {
    let name = text.strip_prefix('<')?.trim_start_matches('/').trim_start_matches("svg:");
    let after_name = name.strip_prefix("tspan").or(name.strip_prefix("flowSpan"))?;
    if !after_name.starts_with(['>', '/', ' ', '\n', '\t']) {
        return None;
    }
    Some(text.find('>')? + 1)
}

/// The first character of XML text, which may be written as an entity, and the bytes that it takes.
fn first_character(text: &str) -> Option<(char, usize)> {
    let first = text.chars().next()?;
    if first == '&'
        && let Some(end) = text.bytes().take(LONGEST_ENTITY).position(|byte| byte == b';')
        && let Ok(decoded) = quick_xml::escape::unescape(&text[..=end])
        && let Some(character) = decoded.chars().next()
    {
        return Some((character, end + 1));
    }
    Some((first, first.len_utf8()))
}

/// Straightens a tag's curly quotes and no-break spaces, except those inside its strings.
fn straightened(tag: &str) -> String {
    let mut straight = String::with_capacity(tag.len());
    let mut open_string: Option<&[char]> = None;
    for character in tag.chars() {
        match open_string {
            Some(closers) if closers.contains(&character) => {
                straight.push(closers[0]);
                open_string = None;
            }
            Some(_) => straight.push(character),
            None if character == NO_BREAK_SPACE => straight.push(' '),
            None => {
                open_string = closing_quotes(character);
                straight.push(open_string.map_or(character, |closers| closers[0]));
            }
        }
    }
    straight
}

/// The quotes that can close a string which `opener` opens. The straight one comes first.
fn closing_quotes(opener: char) -> Option<&'static [char]> {
    match opener {
        '"' => Some(&['"']),
        '\'' => Some(&['\'']),
        '`' => Some(&['`']),
        '‘' | '’' => Some(&['\'', '’', '‘']),
        '“' | '”' | '„' => Some(&['"', '”', '“']),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    const SCRAPS: &[&str] = &[
        "{", "{{", "}}", "%", "é", "&quot;", "&é;", "<tspan>", "</tspan>", "%7B%7B", "%7D%7D", "\n",
    ];

    fn mend(saved: &str) -> TemplateText {
        mended(Source::new("t.svg".into(), "t.svg".into(), saved.into()), true)
    }

    #[test]
    fn tags_are_joined_and_decoded() {
        for (saved, expected) in [
            (
                "<tspan>a {{ rules_te</tspan><tspan x=\"1\">xt }} b</tspan>",
                "<tspan>a {{ rules_text }}</tspan><tspan x=\"1\"> b</tspan>",
            ),
            ("{</tspan><tspan>{ a }</tspan><tspan>}", "{{ a }}</tspan><tspan></tspan><tspan>"),
            ("{% if a &gt; 1 and b == &quot;x&quot; %}", "{% if a > 1 and b == \"x\" %}"),
            ("href=\"art/%7B%7B%20art%20%7D%7D.png\"", "href=\"art/{{ art }}.png\""),
            ("{{ a | default(value=“it’s”) }}", "{{ a | default(value=\"it’s\") }}"),
            ("{{ \"“a”\" }} .a{fill:red} 100%", "{{ \"“a”\" }} .a{fill:red} 100%"),
            ("{{ \"<tspan>&amp;</tspan>\" | safe }}", "{{ \"<tspan>&amp;</tspan>\" | safe }}"),
        ] {
            assert_eq!(mend(saved).text, expected);
        }
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn text_after_a_repair_is_found_in_the_saved_file(
            scraps in prop::collection::vec(prop::sample::select(SCRAPS), 0..12)
        ) {
            let template = mend(&format!("{}END", scraps.concat()));
            let start = template.text.rfind("END").unwrap();
            let span = (template.locate)(start..start + "END".len());
            prop_assert_eq!(span.text(), "END");
        }
    }
}
