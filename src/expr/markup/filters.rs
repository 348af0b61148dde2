//! Tera's filters for text, as they act on markup: on its words alone.

use std::ops::Range;
use std::sync::Arc;

use tera::{Kwargs, State, Value};

use super::parts::{OBJECT, PartRole};
use super::values::{inserted, refuse_tags, source_of};
use super::words::{Markup, WordEdit};
use super::{held, replace};
use crate::expr::error::RenderResult;
use crate::expr::escape::Dialect;
use crate::expr::{budget, value};

/// Calls a filter. Where no markup is involved, that is Tera's own filter or one of those added.
pub fn apply(
    filter: &str,
    input: &Value,
    args: Kwargs,
    state: &State,
    dialect: Dialect,
) -> RenderResult<Value> {
    match filter {
        "replace" if replace::involves_markup(input, &args, dialect) => {
            return replace::replace(input, &args, dialect);
        }
        "join" => return join(input, args, state, dialect),
        "money" | "thousands" | "pluralize" => {
            for (name, argument) in args.iter() {
                let action = format!("`{filter}` cannot take rich text as its `{name}`");
                let example = format!("count | {filter}({name}=\":coin:\") | rich");
                refuse_tags(argument, dialect, &action, &example)?;
            }
        }
        _ => {}
    }
    let Some(source) = source_of(input, dialect) else {
        return Ok(state.call_filter(filter, input, args)?);
    };
    let read = || Markup::read(source, dialect);
    let markup = match filter {
        "safe" => held::release(source),
        "upper" | "lower" | "title" | "capitalize" => change_case(&read()?, filter, state)?,
        "trim" | "trim_start" | "trim_end" => trim(&read()?, filter, &args)?,
        "truncate" => truncate(&read()?, &args)?,
        "split" => return split(&read()?, &args),
        "str" => return Ok(input.clone()),
        // The line breaks of rich text are kept already.
        "newlines_to_br" if !source.contains(['\n', '\r']) => return Ok(input.clone()),
        "escape_html" | "escape_xml" => {
            let action =
                format!("`{filter}` would print the tags of rich text, which needs no escaping");
            refuse_tags(input, dialect, &action, "text | rich")?;
            return Ok(state.call_filter(filter, input, args)?);
        }
        "length" | "wordcount" | "int" | "float" => {
            return Ok(state.call_filter(filter, &Value::from(read()?.words), args)?);
        }
        "reverse" => {
            let action = "`reverse` cannot turn bold text or icons around";
            refuse_tags(input, dialect, action, "text | reverse | rich")?;
            return Ok(state.call_filter(filter, &Value::from(read()?.words), args)?);
        }
        _ => return Ok(state.call_filter(filter, input, args)?),
    };
    Ok(Value::safe_string(&markup))
}

/// Has Tera change the case of all the words at once, since a word may run through several spans.
/// Then it puts each part's share back.
fn change_case(markup: &Markup, filter: &str, state: &State) -> RenderResult<String> {
    // A word that follows an icon is a new word.
    let words = markup.words.replace(OBJECT, " ");
    let changed = value::text(&state.call_filter(filter, &words.into(), Kwargs::default())?);
    let mut rest = changed.as_str();
    let mut output = String::with_capacity(markup.source.len());
    for part in &markup.parts {
        let words = part.words();
        let mut share = String::new();
        for character in words.chars() {
            let (recased, later) = rest.split_at(recased_length(character, rest));
            share += recased;
            rest = later;
        }
        match part.role {
            PartRole::Letters => output += &share,
            PartRole::Escaped(_) if share != words => output += &markup.dialect.escaped(&share),
            _ => output += part.source,
        }
    }
    Ok(output)
}

/// How many bytes at the start of `changed` came from `original`. One letter may have become
/// several, as `ß` becomes `SS`.
fn recased_length(original: char, changed: &str) -> usize {
    let spellings = [original.to_uppercase().to_string(), original.to_lowercase().to_string()];
    match spellings.iter().find(|spelling| changed.starts_with(*spelling)) {
        Some(spelling) => spelling.len(),
        None => changed.chars().next().map_or(0, char::len_utf8),
    }
}

/// `trim`, `trim_start` or `trim_end`, of white space or of the argument `pat`.
fn trim(markup: &Markup, filter: &str, args: &Kwargs) -> RenderResult<String> {
    let pattern = args.get::<&str>("pat")?;
    let words = markup.words.as_str();
    let mut kept = words;
    if filter != "trim_end" {
        kept = pattern.map_or(kept.trim_start(), |pattern| kept.trim_start_matches(pattern));
    }
    let start = words.len() - kept.len();
    if filter != "trim_start" {
        kept = pattern.map_or(kept.trim_end(), |pattern| kept.trim_end_matches(pattern));
    }
    let end = start + kept.len();
    Ok(markup.edited(&[WordEdit::replace(0..start, ""), WordEdit::replace(end..words.len(), "")]))
}

fn truncate(markup: &Markup, args: &Kwargs) -> RenderResult<String> {
    let length = args.must_get::<usize>("length")?;
    let ending = args.get::<Value>("end")?.unwrap_or_else(|| "…".into());
    let Some((cut, _)) = markup.words.char_indices().nth(length) else {
        return Ok(markup.source.to_owned());
    };
    let ending = inserted(&ending, markup.dialect);
    Ok(markup.edited(&[WordEdit::cut(cut..markup.words.len(), &ending)]))
}

/// A list of markup, in which each item keeps the style that its words had.
fn split(markup: &Markup, args: &Kwargs) -> RenderResult<Value> {
    let pattern = args.must_get::<&str>("pat")?;
    let mut items = Vec::new();
    let mut start = 0;
    for item in markup.words.split(pattern) {
        budget::spend_on_text(markup.source.len())?;
        items.push(Value::safe_string(&excerpt(markup, start..start + item.len())));
        start += item.len() + pattern.len();
    }
    Ok(value::list(items))
}

/// The markup of one stretch of the words.
fn excerpt(markup: &Markup, range: Range<usize>) -> String {
    markup.edited(&[
        WordEdit::cut(0..range.start, ""),
        WordEdit::cut(range.end..markup.words.len(), ""),
    ])
}

/// Tera's `join` keeps the markup of items, but escapes their separator beyond the reach of `safe`.
fn join(list: &Value, args: Kwargs, state: &State, dialect: Dialect) -> RenderResult<Value> {
    let has_markup = value::items(list).iter().any(|item| source_of(item, dialect).is_some());
    let args = match args.get::<Value>("sep")? {
        Some(separator) if has_markup => {
            let separator = inserted(&separator, dialect);
            budget::spend_on_text(separator.len().saturating_mul(value::items(list).len()))?;
            let only_argument = ("sep".into(), Value::safe_string(&separator));
            Kwargs::new(Arc::new([only_argument].into_iter().collect()))
        }
        _ => args,
    };
    Ok(state.call_filter("join", list, args)?)
}
