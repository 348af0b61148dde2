//! Mends the Tera tags that an SVG editor has split across `<tspan>`s or encoded.
//!
//! `scan` finds the tags, and `authorship` decides which of their strings are to stay as they are.

mod authorship;
mod saved_tag;
mod scan;
mod span_tag;

use std::ops::Range;
use std::sync::Arc;

use crate::diag::Source;
use crate::expr::TemplateText;
use authorship::SplitStrings;
use saved_tag::SavedTag;
use scan::Found;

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
    let found = scan::scan(text);
    let split_strings = SplitStrings::find(&found);
    let mut repairs = Vec::new();
    for item in &found {
        let (saved, mended) = match item {
            Found::Tag(tag) => (tag.range.clone(), mended_tag(tag, text, &split_strings)),
            Found::EncodedTag { range, decoded } => (range.clone(), mended_link(decoded)),
            Found::Span(_) | Found::TextStart | Found::TextEnd => continue,
        };
        if mended != text[saved.clone()] {
            repairs.push(Repair { saved, mended });
        }
    }
    repairs
}

/// A tag of `text` as it was typed, followed by the span tags that an editor put into it.
fn mended_tag(tag: &SavedTag, text: &str, split_strings: &SplitStrings) -> String {
    let is_handwritten = split_strings.is_handwritten(tag);
    let mut editor_spans: Vec<_> = tag.splits.iter().collect();
    let mut mended = String::new();
    let mut copied_to = 0;
    for string in &tag.strings {
        mended += &tag.code[copied_to..string.place_in_code];
        copied_to = string.place_in_code;
        if is_handwritten && !split_strings.contains(string) {
            mended += &text[string.range.clone()];
        } else {
            mended += &string.decoded;
            editor_spans.extend(&string.spans);
        }
    }
    mended += &tag.code[copied_to..];

    editor_spans.sort_by_key(|span| span.range.start);
    for span in editor_spans {
        mended += &text[span.range.clone()];
    }
    mended
}

/// A tag that was percent-encoded. Once decoded, it may still have curly quotes.
fn mended_link(decoded: &str) -> String {
    let Some(tag) = SavedTag::read(decoded, 0) else { return decoded.to_owned() };
    mended_tag(&tag, decoded, &SplitStrings::find(&scan::scan(decoded)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    const SCRAPS: &[&str] = &[
        "{",
        "{{",
        "}}",
        "%",
        "é",
        "&quot;",
        "&é;",
        "<tspan>",
        "</tspan>",
        "%7B%7B",
        "%7D%7D",
        "\n",
        "'",
        "\\",
        "{#",
        "{% raw %}",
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

    #[test]
    fn a_designers_strings_comments_and_raw_blocks_stay() {
        for typed in [
            r#"{% set a = b | replace(from="x", to='<tspan fill="red">x</tspan>') %}"#,
            r#"<text><tspan>{{ "<tspan fill=\"red\">" ~ a ~ "</tspan>" }}</tspan></text>"#,
            r#"<text><tspan>{{ '<tspan fill="' ~ a ~ '">&amp;</tspan>' }}</tspan></text>"#,
            r#"{% set open = '<tspan x="1">' %}<text>{{ open | safe }}a</tspan></text>"#,
            r#"<text><tspan>{{ a | replace(from="|", to='</tspan><tspan x="1">') | safe }}</tspan>"#,
            r#"{{ <line words={['<tspan class="a">b</tspan>']} /> }}"#,
            r#"{{ "}} &lt; <tspan>" }} {% if a == '%} <tspan/>' %}"#,
            "{# it's {{ a &lt; <tspan> }} #}{% raw %}{{ a &lt; <tspan>b }}{% endraw %}",
        ] {
            assert_eq!(mend(typed).text, typed);
        }
    }

    #[test]
    fn an_editors_spans_leave_a_string() {
        for (saved, expected) in [
            (r#"{{ "a<tspan x="1">b</tspan>" }}"#, r#"{{ "ab" }}<tspan x="1"></tspan>"#),
            ("{{ &quot;a<tspan>b</tspan>&quot; }}", r#"{{ "ab" }}<tspan></tspan>"#),
            ("<tspan>{{ 'a</tspan><tspan>b' | safe }}", "<tspan>{{ 'ab' | safe }}</tspan><tspan>"),
            ("{{ 'a<tspan>b' }}</tspan>", "{{ 'ab' }}<tspan></tspan>"),
            (
                r#"<text>{{ 'a<tspan dx="1">b</tspan>' }}"#,
                r#"<text>{{ 'ab' }}<tspan dx="1"></tspan>"#,
            ),
            ("{# { ' #}{% raw %}'{% end<tspan>raw %}", "{# { ' #}{% raw %}'{% endraw %}<tspan>"),
            ("%7B%7B%20'%7D%7D'%20%7D%7D", "{{ '}}' }}"),
        ] {
            assert_eq!(mend(saved).text, expected);
        }
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn a_tag_is_mended_wherever_it_is_split(
            splits in prop::collection::vec(prop::bool::weighted(0.15), 64),
            seam in prop::sample::select(&["</tspan><tspan>", "</tspan><tspan x=\"1\">"][..]),
        ) {
            let typed = r#"{% set a = b | replace(from='x y', to="}} %}") ~ '' ~ 'z' %}"#;
            let mut saved = String::from("<text><tspan>");
            for (character, is_split) in typed.chars().zip(splits) {
                saved.push(character);
                if is_split {
                    saved += seam;
                }
            }
            let mended = mend(&format!("{saved}</tspan></text>")).text;
            prop_assert!(mended.contains(typed), "{mended}");
        }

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
