//! The print record: the edition that was last marked as printed, as JSON beside the game file.
//!
//! Every later release must read what this one writes, so a key may be added but never changed.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::compare::Comparison;
use super::edition::{Edition, EditionCard};
use crate::compile::Build;
use crate::diag::{Code, Diagnostic, Fallible, Source};
use crate::expr::Value;
use crate::memo::Digest;

const FORMAT: u32 = 1;

/// The one key that is read first, since the rest depends on it.
#[derive(Deserialize)]
struct FormatKey {
    format: u32,
}

#[derive(Serialize, Deserialize)]

struct PrintRecord {
    format: u32,
    // It may be null, but not missing.
    #[serde(deserialize_with = "Option::deserialize")]
    rulebook: Option<Digest>,
    pieces: Vec<RecordedCard>,
}

/// An `EditionCard` as it is stored.
#[derive(Serialize, Deserialize)]

struct RecordedCard {
    component: String,
    name: Option<String>,
    copies: u32,
    // It may be null, but not missing.
    #[serde(deserialize_with = "Option::deserialize")]
    look: Option<Digest>,
    /// A card without it is compared by its look alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    inputs: Option<Digest>,
    fields: RecordedFields,
    #[serde(skip_serializing_if = "Option::is_none")]
    original: Option<RecordedFields>,
}

type RecordedFields = serde_json::Map<String, serde_json::Value>;

impl RecordedCard {
    fn of(card: EditionCard) -> serde_json::Result<RecordedCard> {
        let recorded = |fields: Value| serde_json::from_value(serde_json::to_value(fields)?);
        Ok(RecordedCard {
            component: card.component,
            name: card.name,
            copies: card.copies as u32,
            look: card.look,
            inputs: card.inputs,
            fields: recorded(card.fields)?,
            original: card.original.map(recorded).transpose()?,
        })
    }

    fn into_card(self) -> EditionCard {
        EditionCard {
            component: self.component,
            name: self.name,
            fields: Value::from_serializable(&self.fields),
            original: self.original.as_ref().map(Value::from_serializable),
            copies: self.copies as usize,
            look: self.look,
            inputs: self.inputs,
            faces: Vec::new(),
            place: None,
            chosen_id: None,
        }
    }
}

/// What replaces the game file's own ending. Each language is a set of cards with its own record.
fn file_ending(build: &Build) -> String {
    match &build.scope().language {
        Some(language) => format!("{}.json", language.name_for("printed")),
        None => "printed.json".to_owned(),
    }
}

/// Where the record of this game, in the build's language, is or would be.
pub fn path(build: &Build) -> PathBuf {
    build.world().companion_path(&file_ending(build))
}

fn damaged(source: &Arc<Source>, error: &serde_json::Error) -> Diagnostic {
    let earlier_lines = source.text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = earlier_lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    // serde_json ends its message with the position, which the diagnostic shows itself.
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    Diagnostic::new(Code::Syntax, format!("the print record is damaged: {cause}"))
        .at(&source.span(offset..offset + 1))
        .hint("restore it, or delete it and mark the game as printed again")
}

/// The edition that was last marked as printed, or `None` if none has been.
pub(super) fn read(build: &Build) -> Fallible<Option<Edition>> {
    let Some(file) = build.world().companion(&file_ending(build))? else { return Ok(None) };
    let source = file.source()?;
    let damaged = |error| damaged(&source, &error);

    let FormatKey { format } = serde_json::from_str(&source.text).map_err(damaged)?;
    if format > FORMAT {
        return Err(Diagnostic::newer_format("print record", format, FORMAT).at(&source.start()));
    }
    let record: PrintRecord = serde_json::from_str(&source.text).map_err(damaged)?;
    let cards = record.pieces.into_iter().map(RecordedCard::into_card).collect();
    Ok(Some(Edition { cards, rulebook: record.rulebook }))
}

/// The text of the record once this build has been printed.
pub fn text(build: &Build, comparison: &Comparison) -> serde_json::Result<String> {
    let edition = comparison.edition_after_printing(build.selection().wants_rulebook());
    let pieces = edition.cards.into_iter().map(RecordedCard::of).collect::<Result<_, _>>()?;
    let record = PrintRecord { format: FORMAT, rulebook: edition.rulebook, pieces };
    Ok(serde_json::to_string_pretty(&record)? + "\n")
}
