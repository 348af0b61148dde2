//! The `replace` filter, where its input or its replacement is markup.

use tera::{Kwargs, Value};

use super::svg;
use super::values::{inserted, source_of, spans_of};
use super::words::{Markup, WordEdit};
use crate::expr::budget;
use crate::expr::error::{RenderError, RenderResult};
use crate::expr::escape::{Dialect, leading_reference};
use crate::expr::render_state::RenderState;

/// Whether `replace` must give markup for this input and these arguments.
pub fn involves_markup(input: &Value, args: &Kwargs, dialect: Dialect) -> bool {
    let Ok(Some(to)) = args.get::<Value>("to") else { return false };
    let may_become_markup = dialect == Dialect::Svg && to.as_str().is_some_and(svg::has_span_tag);
    let is_markup = |value: &Value| source_of(value, dialect).is_some();
    input.is_string() && (is_markup(input) || is_markup(&to) || may_become_markup)
}

/// Replaces words, also where their style changes halfway. The tags of spans and the names of icons
/// are left alone, unless `from` spells one out. Any other tag is searched as it is written, so that
/// a block of shapes can be given another colour.
pub fn replace(input: &Value, args: &Kwargs, dialect: Dialect) -> RenderResult<Value> {
    let from = args.must_get::<&str>("from")?;
    let replacement = args.must_get::<Value>("to")?;
    if replacement.is_undefined() {
        return Err(RenderError::NoValue);
    }
    let to = inserted(&replacement, dialect);
    let source = match source_of(input, dialect) {
        Some(source) => source.to_owned(),
        // The replacement needs no later `safe`, so nothing in the input is held for one.
        None if source_of(&replacement, dialect).is_some() => {
            dialect.escaped(input.as_str().unwrap_or_default())
        }
        None => inserted(input, dialect),
    };
    let markup = Markup::read(&source, dialect)?;
    let most_matches = markup.words.matches(from).count() + source.matches(from).count();
    budget::spend(most_matches)?;
    budget::spend_on_text(most_matches.saturating_mul(to.len()))?;

    let replaced = match spelt_markup(from, &markup) {
        Some(spelling) => source.replace(&spelling, &to),
        None => {
            let matches = markup.words.match_indices(from);
            let edits: Vec<WordEdit> = matches
                .map(|(start, _)| WordEdit::replace(start..start + from.len(), &to))
                .collect();
            markup.edited_with(&edits, |structure| structure.replace(from, &to))
        }
    };
    Ok(Value::safe_string(&replaced))
}

/// The piece of the markup's source that `from` spells out, if it is about markup and not words:
/// a whole `:icon:`, a tag, an attribute, an escape, or Markdown's stars.
fn spelt_markup(from: &str, markup: &Markup) -> Option<String> {
    let icon = RenderState::vocabulary().icons.call_at(from, 0);
    let is_icon = icon.is_some_and(|(_, length)| length == from.len());
    let spelling = match markup.dialect {
        Dialect::Svg if is_icon => spans_of(from, false).ok()?,
        Dialect::Svg if has_svg_syntax(from) => from.to_owned(),
        Dialect::Markdown if is_icon || from.contains("**") => from.to_owned(),
        _ => return None,
    };
    markup.source.contains(&spelling).then_some(spelling)
}

fn has_svg_syntax(text: &str) -> bool {
    let has_tag = text.contains('<') && text.contains(char::is_alphabetic);
    let has_reference =
        text.match_indices('&').any(|(start, _)| leading_reference(&text[start..]).is_some());
    has_tag || has_reference || text.contains("=\"") || text.contains("='")
}
