//! The print record: the edition that was last marked as printed, as JSON beside the game file.

use serde::{Deserialize, Serialize};

use super::{Edition, Item};
use crate::diag::{Code, Diagnostic, Fallible};
use crate::expr::Value;
use crate::game::Language;
use crate::memo::Digest;
use crate::world::File;

const FORMAT: u32 = 1;

#[derive(Deserialize)]
struct Version {
    format: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    format: u32,
    #[serde(deserialize_with = "Option::deserialize")]
    rulebook: Option<Digest>,
    pieces: Vec<Piece>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Piece {
    component: String,
    name: Option<String>,
    copies: u32,
    #[serde(deserialize_with = "Option::deserialize")]
    look: Option<Digest>,
    fields: Fields,
    #[serde(skip_serializing_if = "Option::is_none")]
    original: Option<Fields>,
}

type Fields = serde_json::Map<String, serde_json::Value>;

/// What replaces the game file's own ending. Each language is a set of cards of its own.
pub fn ending(language: Option<&Language>) -> String {
    format!("{}.json", language.map_or("printed".to_owned(), |own| own.name_for("printed")))
}

pub fn read(file: &File) -> Fallible<Edition> {
    let source = file.source()?;
    let damaged = |error: serde_json::Error| {
        let lines = source.text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let why = error.to_string();
        let why = why.rsplit_once(" at line ").map_or(&*why, |(why, _)| why);
        Diagnostic::new(Code::Syntax, format!("the print record is damaged: {why}"))
            .at(&source.span(at..at + 1))
            .hint("restore it, or delete it and mark the game as printed again")
    };
    let Version { format } = serde_json::from_str(&source.text).map_err(damaged)?;
    if format > FORMAT {
        return Err(Diagnostic::newer_format("print record", format, FORMAT).at(&source.start()));
    }
    let record: Record = serde_json::from_str(&source.text).map_err(damaged)?;
    let item = |Piece { component, name, copies, look, fields, original }| Item {
        original: original.as_ref().map(Value::from_serializable),
        fields: Value::from_serializable(&fields),
        copies: copies as usize,
        faces: Vec::new(),
        chosen_at: None,
        component,
        name,
        look,
    };
    Ok(Edition { items: record.pieces.into_iter().map(item).collect(), rulebook: record.rulebook })
}

pub fn text(edition: Edition) -> serde_json::Result<String> {
    let stored = |fields: Value| serde_json::from_value(serde_json::to_value(fields)?);
    let piece = |Item { component, name, copies, look, fields, original, .. }| {
        let (fields, original) = (stored(fields)?, original.map(stored).transpose()?);
        Ok(Piece { component, name, copies: copies as u32, look, fields, original })
    };
    let pieces = edition.items.into_iter().map(piece).collect::<serde_json::Result<_>>()?;
    let record = Record { format: FORMAT, rulebook: edition.rulebook, pieces };
    serde_json::to_string_pretty(&record).map(|json| json + "\n")
}
