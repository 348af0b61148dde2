//! The little HTML that the rulebook sets.

/// What a tag, or a pair of them, asks for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effect {
    Bold,
    Italic,
    Underlined,
    Struck,
    Raised,
    Lowered,
    /// What lies between the tags is code, and is not printed.
    Hidden,
}

/// One stretch of HTML.
pub enum HtmlPart<'a> {
    Text(&'a str),
    Start(Effect),
    End(Effect),
    LineBreak,
    PageBreak,
    /// The name of an opening tag that is not set.
    Unset(&'a str),
    /// A comment that never ends, and so takes all that follows it.
    OpenComment,
}

fn effect_of(name: &str) -> Option<Effect> {
    Some(match name.to_lowercase().as_str() {
        "b" | "strong" => Effect::Bold,
        "i" | "em" => Effect::Italic,
        "u" => Effect::Underlined,
        "s" | "del" | "strike" => Effect::Struck,
        "sup" => Effect::Raised,
        "sub" => Effect::Lowered,
        "style" | "script" => Effect::Hidden,
        _ => return None,
    })
}

/// What one tag stands for, given what lies between its brackets.
fn parts_of_tag(tag: &str) -> Vec<HtmlPart<'_>> {
    let is_end = tag.starts_with('/');
    let name =
        tag.trim_start_matches('/').split([' ', '\t', '\r', '\n', '/']).next().unwrap_or(tag);
    let names_break = ["page-break-", "break-after", "break-before"]
        .iter()
        .any(|property| tag.contains(property));
    let is_page_break = names_break && !tag.contains("avoid");
    match effect_of(name) {
        Some(effect) if is_end => vec![HtmlPart::End(effect)],
        Some(Effect::Hidden) => vec![HtmlPart::Unset(name), HtmlPart::Start(Effect::Hidden)],
        Some(effect) => vec![HtmlPart::Start(effect)],
        None if name.eq_ignore_ascii_case("br") => vec![HtmlPart::LineBreak],
        None if is_end => Vec::new(),
        None if is_page_break => vec![HtmlPart::PageBreak],
        None => vec![HtmlPart::Unset(name)],
    }
}

/// The parts of some HTML, each with its offset. Comments are left out.
pub fn parts(html: &str) -> Vec<(HtmlPart<'_>, usize)> {
    let mut parts = Vec::new();
    let mut rest = html;
    while !rest.is_empty() {
        let offset = html.len() - rest.len();
        if let Some(comment) = rest.strip_prefix("<!--") {
            let Some((words, after)) = comment.split_once("-->") else {
                parts.push((HtmlPart::OpenComment, offset));
                break;
            };
            if words.replace([' ', '-'], "").eq_ignore_ascii_case("pagebreak") {
                parts.push((HtmlPart::PageBreak, offset));
            }
            rest = after;
        } else if let Some(opened) = rest.strip_prefix('<')
            && let Some((tag, after)) = opened.split_once('>')
        {
            parts.extend(parts_of_tag(tag).into_iter().map(|part| (part, offset)));
            rest = after;
        } else {
            let next_tag = rest.match_indices('<').map(|(at, _)| at).find(|at| *at > 0);
            let (text, after) = rest.split_at(next_tag.unwrap_or(rest.len()));
            parts.push((HtmlPart::Text(text), offset));
            rest = after;
        }
    }
    parts
}
