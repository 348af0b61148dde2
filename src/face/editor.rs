//! Mends the Tera tags that an SVG editor has split across `<tspan>`s or encoded.

use std::ops::Range;
use std::sync::Arc;

use percent_encoding::percent_decode_str;

use crate::diag::Source;
use crate::expr::TemplateText;

/// A tag as Tera should see it, and the bytes that it was saved as.
struct Repair {
    saved: Range<usize>,
    mended: String,
}

/// The length of the `<tspan …>` or `</tspan>` at the start of `text`, if there is one.
fn span_markup(text: &str) -> Option<usize> {
    let name = text.strip_prefix('<')?.trim_start_matches('/').trim_start_matches("svg:");
    let is_span = ["tspan", "flowSpan"].iter().any(|span| {
        name.strip_prefix(span).is_some_and(|rest| rest.starts_with(['>', '/', ' ', '\n', '\t']))
    });
    is_span.then(|| text.find('>').map(|end| end + 1)).flatten()
}

fn entity(text: &str) -> Option<(char, usize)> {
    const LONGEST: usize = 10;
    let end = text
        .starts_with('&')
        .then(|| text.bytes().take(LONGEST).position(|byte| byte == b';'))??;
    Some((quick_xml::escape::unescape(&text[..=end]).ok()?.chars().next()?, end + 1))
}

/// Straightens curly quotes and no-break spaces, except inside strings.
fn straightened(tag: &str) -> String {
    let mut closers: &[char] = &[];
    let straighten = |c: char| match c {
        _ if closers.contains(&c) => std::mem::take(&mut closers)[0],
        _ if !closers.is_empty() => c,
        '\u{a0}' => ' ',
        '"' | '\'' | '`' | '“' | '”' | '„' | '‘' | '’' => {
            closers = match c {
                '"' => &['"'],
                '\'' => &['\''],
                '`' => &['`'],
                '‘' | '’' => &['\'', '’', '‘'],
                _ => &['"', '”', '“'],
            };
            closers[0]
        }
        _ => c,
    };
    tag.chars().map(straighten).collect()
}

/// Reads the tag that starts at `start`. Markup inside it is moved to its end.
fn split_tag(text: &str, start: usize) -> Option<Repair> {
    let (mut tag, mut markup, mut at) = (String::new(), String::new(), start);
    while !(tag.len() >= 4 && tag.ends_with(if tag.starts_with("{{") { "}}" } else { "%}" })) {
        let rest = &text[at..];
        if let Some(length) = span_markup(rest) {
            markup += &rest[..length];
            at += length;
            continue;
        }
        let (character, length) =
            entity(rest).or_else(|| rest.chars().next().map(|first| (first, first.len_utf8())))?;
        if tag.len() == 1 && !matches!(character, '{' | '%') {
            return None;
        }
        tag.push(character);
        at += length;
    }
    // With `safe`, markup in a string is the designer's own.
    let is_handwritten =
        tag.rsplit('|').next().is_some_and(|filter| filter.trim_start().starts_with("safe"))
            || (tag.starts_with("{% set") && text[start..at].contains("\"<"));
    Some(Repair {
        saved: start..at,
        mended: if is_handwritten {
            text[start..at].to_owned()
        } else {
            straightened(&tag) + &markup
        },
    })
}

/// Inkscape saves `{{ art }}` in a link as `%7B%7B%20art%20%7D%7D`.
fn encoded_tag(text: &str, start: usize) -> Option<Repair> {
    let link = text[start..].split('"').next()?.to_ascii_uppercase();
    let closer = [("%7B%7B", "%7D%7D"), ("%7B%25", "%25%7D")]
        .into_iter()
        .find(|(opener, _)| link.starts_with(opener))?
        .1;
    let saved = start..start + link.find(closer)? + closer.len();
    let decoded = percent_decode_str(&text[saved.clone()]).decode_utf8().ok()?;
    Some(Repair { saved, mended: split_tag(&decoded, 0)?.mended })
}

fn repairs(text: &str) -> Vec<Repair> {
    let mut repairs = Vec::new();
    let mut at = 0;
    while let Some(found) = text[at..].find(['{', '%']) {
        let start = at + found;
        let rest = &text[start..];
        let repair = match rest.as_bytes() {
            [b'{', ..] => split_tag(text, start),
            [b'%', b'7', b'B' | b'b', ..] => encoded_tag(text, start),
            _ => None,
        };
        // An unclosed tag is Tera's to report, and looking again from each later one would be slow.
        if repair.is_none() && (rest.starts_with("{{") || rest.starts_with("{%")) {
            break;
        }
        at = repair.as_ref().map_or(start + 1, |repair| repair.saved.end);
        repairs.extend(repair.filter(|repair| repair.mended != text[repair.saved.clone()]));
    }
    repairs
}

/// A template as Tera should see it, which can still point at the file as it was saved.
pub fn mended(source: Arc<Source>, is_svg: bool) -> TemplateText {
    let mut text = String::with_capacity(source.text.len());
    let mut moves: Vec<(Range<usize>, Range<usize>)> = Vec::new();
    let mut copied = 0;
    for Repair { saved, mended } in if is_svg { repairs(&source.text) } else { Vec::new() } {
        text += &source.text[copied..saved.start];
        copied = saved.end;
        moves.push((text.len()..text.len() + mended.len(), saved));
        text += &mended;
    }
    text += &source.text[copied..];
    let saved_offset = move |offset: usize| match moves
        [..moves.partition_point(|(mended, _)| mended.start <= offset)]
        .last()
    {
        Some((mended, saved)) if offset < mended.end => {
            (saved.start + offset - mended.start).min(saved.end)
        }
        Some((mended, saved)) => saved.end + offset - mended.end,
        None => offset,
    };
    TemplateText {
        path: source.path.clone(),
        text,
        locate: Box::new(move |range| {
            source.span(saved_offset(range.start)..saved_offset(range.end))
        }),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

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
        fn text_after_a_repair_is_found_in_the_saved_file(parts in prop::collection::vec(prop::sample::select(vec!["{", "{{", "}}", "%", "é", "&quot;", "&é;", "<tspan>", "</tspan>", "%7B%7B", "%7D%7D", "\n"]), 0..12)) {
            let template = mend(&format!("{}END", parts.concat()));
            let at = template.text.rfind("END").unwrap();
            let span = (template.locate)(at..at + 3);
            prop_assert_eq!(span.text(), "END");
        }
    }
}
