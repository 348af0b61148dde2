//! Makes markup of Tera's values, and joins, compares and prints it.

use tera::{Kwargs, Value};

use super::parts::OBJECT;
use super::words::Markup;
use super::{held, markdown, svg};
use crate::expr::error::{RenderError, RenderResult};
use crate::expr::escape::Dialect;
use crate::expr::render_state::RenderState;
use crate::expr::{budget, rich, value};
use crate::memo::Digest;

/// The markup that a value is, if it is markup.
pub fn source_of(value: &Value, dialect: Dialect) -> Option<&str> {
    value.as_str().filter(|_| value.is_safe() && dialect != Dialect::Plain)
}

/// Any value as markup to put among words. Text stays text, unless a later `safe` releases its tags.
pub fn inserted(value: &Value, dialect: Dialect) -> String {
    match source_of(value, dialect) {
        Some(source) => source.to_owned(),
        None if dialect == Dialect::Svg => svg::hold_tags(&value::text(value)),
        None => held::hold(&value::text(value), dialect),
    }
}

/// The `rich` filter. Markdown reads the stars itself, so there the text is only kept from breaking
/// a table or starting HTML.
pub fn rich_text(text: &Value, args: &Kwargs, dialect: Dialect) -> RenderResult<Value> {
    let has_reminders = args.get::<Value>("reminders")?.is_some_and(|wanted| wanted.is_truthy());
    let markup = match (dialect, source_of(text, dialect)) {
        (Dialect::Plain, _) => return Ok(text.clone()),
        (Dialect::Markdown, _) => {
            markdown::on_one_line(&reminded(&value::text(text), has_reminders)?)
        }
        (Dialect::Svg, None) => spans_of(&value::text(text), has_reminders)?,
        // A star or a colon that the first `rich` left was escaped, and is to stay as it is.
        (Dialect::Svg, Some(source)) if is_result_of_rich(source) => return Ok(text.clone()),
        (Dialect::Svg, Some(source)) => enriched(&Markup::read(source, dialect)?, has_reminders)?,
    };
    let digest = Digest::of_bytes(markup.as_bytes());
    RenderState::with_current(|state| state.rich_results.insert(digest));
    Ok(Value::safe_string(&markup))
}

/// Rich text as SVG markup, in the vocabulary of the render.
pub fn spans_of(text: &str, has_reminders: bool) -> RenderResult<String> {
    let vocabulary = RenderState::vocabulary();
    let text = reminded(text, has_reminders)?;
    let Some(replaced) = vocabulary.with_symbols_replaced(&text) else {
        let message = "with its symbols replaced, this text is longer than 1 MiB";
        return Err(RenderError::BadValue(message.to_owned()));
    };
    Ok(rich::markup(&replaced, &vocabulary))
}

/// The text, with the reminders of its keywords if they are wanted.
fn reminded(text: &str, has_reminders: bool) -> RenderResult<String> {
    let vocabulary = RenderState::vocabulary();
    // Each place in the text is compared with each keyword and symbol.
    let searches = vocabulary.keywords.len() + vocabulary.symbols.len();
    budget::spend_on_text(text.len().saturating_mul(searches))?;
    Ok(if has_reminders { vocabulary.with_reminders(text) } else { text.to_owned() })
}

fn is_result_of_rich(markup: &str) -> bool {
    let digest = Digest::of_bytes(markup.as_bytes());
    RenderState::with_current(|state| state.rich_results.contains(&digest))
}

/// Reads the stars and icons in the words of SVG markup, and keeps the tags that it has already.
fn enriched(markup: &Markup, has_reminders: bool) -> RenderResult<String> {
    let mut text = String::new();
    let mut tags = Vec::new();
    for part in &markup.parts {
        if part.is_text() && part.words() != OBJECT.to_string() {
            text += &part.words();
        } else {
            text.push(OBJECT);
            tags.push(part.source);
        }
    }
    let mut tags = tags.into_iter();
    let mut enriched = String::new();
    for between_tags in spans_of(&text, has_reminders)?.split(OBJECT) {
        enriched += between_tags;
        enriched += tags.next().unwrap_or_default();
    }
    Ok(enriched)
}

/// `left ~ right`, which is markup if either side has tags or escapes.
pub fn concatenated(left: &Value, right: &Value, dialect: Dialect) -> RenderResult<Value> {
    if !differs_from_words(left, dialect)? && !differs_from_words(right, dialect)? {
        return Ok(Value::from(value::text(left) + &value::text(right)));
    }
    // A tag may be put together from several strings, so each is held whole.
    let as_markup = |side: &Value| match source_of(side, dialect) {
        Some(source) => source.to_owned(),
        None => held::hold(&value::text(side), dialect),
    };
    Ok(Value::safe_string(&(as_markup(left) + &as_markup(right))))
}

/// A list as it prints, with commas. Items that are markup stay markup.
pub fn listed(items: &[Value], dialect: Dialect) -> RenderResult<Value> {
    let mut printed = Vec::new();
    for item in items {
        printed.push(match source_of(item, dialect) {
            Some(source) if differs_from_words(item, dialect)? => held::settle(source, dialect),
            _ => dialect.escaped(&value::text(item)),
        });
    }
    Ok(Value::safe_string(&printed.join(&dialect.escaped(", "))))
}

fn differs_from_words(value: &Value, dialect: Dialect) -> RenderResult<bool> {
    let Some(source) = source_of(value, dialect) else { return Ok(false) };
    Ok(Markup::read(source, dialect)?.words != source)
}

/// A value as comparisons and searches see it: rich text is its words alone.
pub fn for_comparing(value: &Value, dialect: Dialect) -> RenderResult<Value> {
    let Some(source) = source_of(value, dialect) else { return Ok(value.clone()) };
    let markup = Markup::read(source, dialect)?;
    let stays = markup.words == source || markup.has_structure();
    Ok(if stays { value.clone() } else { Value::from(markup.words) })
}

/// A string as it is printed. After that, no `safe` can make markup of the text in it.
pub fn settled(string: &Value, dialect: Dialect) -> Value {
    match source_of(string, dialect) {
        Some(source) if held::has_held(source) => {
            Value::safe_string(&held::settle(source, dialect))
        }
        _ => string.clone(),
    }
}

/// Fails if a value is rich text with tags, which `action` would print or break. `example` shows
/// the right order.
pub fn refuse_tags(
    value: &Value,
    dialect: Dialect,
    action: &str,
    example: &str,
) -> RenderResult<()> {
    let Some(source) = source_of(value, dialect) else { return Ok(()) };
    let markup = Markup::read(source, dialect)?;
    if markup.has_tags() && !markup.has_structure() {
        let action = action.to_owned();
        return Err(RenderError::AfterRich { action, example: example.to_owned() });
    }
    Ok(())
}
