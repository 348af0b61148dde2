//! Splits a line of rich text into its words and its marks.

use super::icon::IconCall;
use super::stars::{StarRun, pair_stars};
use super::vocabulary::Vocabulary;

/// A stretch of one line of rich text. Styles and keywords are known by their indexes.
pub enum RichToken<'a> {
    Text(&'a str),
    Icon(IconCall),
    Stars(StarRun),
    StyleStart(usize),
    /// A style's end, with the tag as it is written, which prints if that style is not open.
    StyleEnd(usize, &'a str),
    /// A keyword, with the words as they are written.
    Keyword(usize, &'a str),
}

/// Splits a line into tokens, with its stars paired.
pub fn tokens_of<'a>(line: &'a str, vocabulary: &Vocabulary) -> Vec<RichToken<'a>> {
    let mut tokens = Vec::new();
    let mut position = 0;
    while position < line.len() {
        let (token, length) = mark_at(line, position, vocabulary)
            .unwrap_or_else(|| text_at(line, position, vocabulary));
        tokens.push(token);
        position += length;
    }
    pair_stars(tokens.iter_mut().filter_map(|token| match token {
        RichToken::Stars(stars) => Some(stars),
        _ => None,
    }));
    tokens
}

/// The token other than plain text that starts at the byte `start`, with its length.
fn mark_at<'a>(
    line: &'a str,
    start: usize,
    vocabulary: &Vocabulary,
) -> Option<(RichToken<'a>, usize)> {
    let rest = &line[start..];
    let mark = match rest.chars().next()? {
        ':' => {
            let call = vocabulary.icons.call_at(line, start);
            call.map(|(icon, length)| (RichToken::Icon(icon), length))
        }
        '[' => style_tag(rest, vocabulary),
        '*' => {
            let stars = StarRun::read(line, start);
            let length = stars.unpaired;
            Some((RichToken::Stars(stars), length))
        }
        '\\' => {
            let text = escaped_at(line, start + 1, vocabulary);
            text.map(|text| (RichToken::Text(text), text.len() + 1))
        }
        _ => None,
    };
    mark.or_else(|| keyword_at(line, start, vocabulary))
}

/// What a backslash before the byte `start` keeps from being markup, if anything.
fn escaped_at<'a>(line: &'a str, start: usize, vocabulary: &Vocabulary) -> Option<&'a str> {
    let rest = &line[start..];
    if rest.starts_with(['*', ':', '\\', '-']) {
        return Some(&rest[..1]);
    }
    if let Some((_, length)) = style_tag(rest, vocabulary) {
        return Some(&rest[..length]);
    }
    let (_, length) = vocabulary.keyword_at(line, start)?;
    Some(&rest[..length])
}

/// The `[hot]` or the `[/hot]` that starts `text`, with its length.
fn style_tag<'a>(text: &'a str, vocabulary: &Vocabulary) -> Option<(RichToken<'a>, usize)> {
    if let Some(inside) = text.strip_prefix("[/") {
        let (index, length) = vocabulary.style_at(inside)?;
        let tag = &text[.."[/".len() + length];
        return Some((RichToken::StyleEnd(index, tag), tag.len()));
    }
    let (index, length) = vocabulary.style_at(text.strip_prefix('[')?)?;
    Some((RichToken::StyleStart(index), "[".len() + length))
}

/// The keyword that starts at the byte `start`, with its length. One that takes an amount has that
/// in its own style, if only a space parts the two.
fn keyword_at<'a>(
    line: &'a str,
    start: usize,
    vocabulary: &Vocabulary,
) -> Option<(RichToken<'a>, usize)> {
    let (index, mut length) = vocabulary.keyword_at(line, start)?;
    let after = &line[start + length..];
    if vocabulary.keywords[index].takes_amount()
        && let Some((_, rest)) = vocabulary.amount_in(after)
        && !after[..after.len() - rest.len()].contains(['*', ':', '['])
    {
        length += after.len() - rest.len();
    }
    Some((RichToken::Keyword(index, &line[start..start + length]), length))
}

/// The plain text from the byte `start` up to where a mark may begin, with its length.
fn text_at<'a>(line: &'a str, start: usize, vocabulary: &Vocabulary) -> (RichToken<'a>, usize) {
    let rest = &line[start..];
    let may_be_mark = |(offset, character): &(usize, char)| {
        matches!(character, ':' | '\\' | '*') || mark_at(line, start + offset, vocabulary).is_some()
    };
    let length =
        rest.char_indices().skip(1).find(may_be_mark).map_or(rest.len(), |(offset, _)| offset);
    (RichToken::Text(&rest[..length]), length)
}
