//! Sets the fields of cards, and adds, duplicates and deletes them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexMap;

use super::card_text::{CardFinder, CardText};
use super::changes::Changes;
use super::column::Column;
use super::csv_row::{CsvStyle, NewColumns};
use super::operation::{CellEdit, FieldTexts, SeenCard};
use super::refusal::{Planned, Refusal};
use super::toml_table::TomlCard;
use crate::card_id::CardId;
use crate::compile::Build;
use crate::game::{Component, DelimitedList, Entry};
use crate::load;
use crate::world::with_plain_line_ends;

fn card_is_gone() -> Refusal {
    Refusal::new("This card has been changed or removed elsewhere meanwhile.")
}

/// The card that has a key.
pub fn find(build: &Build, key: &str) -> Planned<CardId> {
    for (component_index, component) in build.game().components.iter().enumerate() {
        if key.starts_with(&component.name)
            && let Some(index) = component.card_keys().iter().position(|known| known == key)
        {
            return Ok(CardId { component: component_index, index });
        }
    }
    Err(card_is_gone())
}

/// The text of a card that is a TOML table, with another value of one field.
fn table_with_field(card: &str, column: &Column, text: &str) -> Planned<String> {
    if let Some(table) = TomlCard::parse(card)
        && let Some(changed) = table.with_field(column, text)
        && TomlCard::parse(&changed).is_some()
    {
        return Ok(changed);
    }
    Err(Refusal::new(format!(
        "`{}` cannot be rewritten without harm to a comment or to its card: change it in its file.",
        column.field
    )))
}

/// Whether a card's field has the value that was typed as `text`. TOML spells some values in its own
/// way, such as `true` for "yes".
fn holds(card: &CardText, column: &Column, text: &str) -> bool {
    let text = with_plain_line_ends(text);
    if card.field_text(column).trim() == text.trim() {
        return true;
    }
    let written = card.span.text();
    card.list().is_none() && table_with_field(written, column, &text).is_ok_and(|it| it == written)
}

/// One of a component's CSV or TSV lists, while its rows are being changed.
struct EditedList<'a> {
    list: &'a DelimitedList,
    style: CsvStyle,
    new_columns: NewColumns<'a>,
}

impl<'a> EditedList<'a> {
    fn of(list: &'a DelimitedList) -> EditedList<'a> {
        EditedList { list, style: CsvStyle::of(list), new_columns: NewColumns::of(list) }
    }
}

/// Changes the cards of one component.
pub struct CardEditor<'a> {
    component: &'a Component,
    finder: CardFinder<'a>,
    columns: Vec<Column>,
    /// The index of each card, by its key.
    indexes: HashMap<String, usize>,
    lists: Vec<EditedList<'a>>,
    /// The cards that are changed, by their indexes, each with its new text.
    changed: IndexMap<usize, (CardText<'a>, String)>,
    /// For each new card, the card that it follows and its own text.
    added: Vec<(CardText<'a>, String)>,
    /// The names and ids that cards have, by their fields, once a duplicate has needed them.
    taken: HashMap<String, HashSet<String>>,
}

impl<'a> CardEditor<'a> {
    pub fn new(build: &'a Build, index: usize) -> CardEditor<'a> {
        let component = &build.game().components[index];
        CardEditor {
            component,
            finder: CardFinder::new(component, build.world()),
            columns: Column::all_of(build, index),
            indexes: component.card_keys().into_iter().zip(0..).collect(),
            lists: component.delimited_lists.iter().map(EditedList::of).collect(),
            changed: IndexMap::new(),
            added: Vec::new(),
            taken: HashMap::new(),
        }
    }

    fn text_at(&self, index: usize) -> Planned<CardText<'a>> {
        self.finder.text_of(&self.component.entries[index])
    }

    /// The index of the card that the page saw. A key goes by a name or else by a place, so it may
    /// have passed to another card since. A card whose text has changed is known only by a
    /// unique name.
    fn index_of_seen(&self, seen: &SeenCard) -> Planned<usize> {
        let by_key = self.indexes.get(&seen.card).copied();
        if let Some(index) = by_key
            && self.text_at(index)?.stamp() == seen.stamp
        {
            return Ok(index);
        }
        for index in 0..self.component.entries.len() {
            if self.text_at(index).is_ok_and(|card| card.stamp() == seen.stamp) {
                return Ok(index);
            }
        }
        by_key.filter(|index| self.has_unique_name(*index)).ok_or_else(card_is_gone)
    }

    /// Whether a card has a name, and not just a number, and no other card has that name.
    fn has_unique_name(&self, index: usize) -> bool {
        let entries = &self.component.entries;
        let label = &entries[index].label;
        let is_numbered = *label == format!("{} #{}", self.component.name, index + 1);
        !is_numbered && entries.iter().filter(|entry| entry.label == *label).count() == 1
    }

    /// A field's column. A new one must have a name that a list's header gives back as it is.
    fn column(&self, field: &str) -> Planned<Column> {
        match self.columns.iter().find(|column| column.field == field) {
            Some(Column { lock: Some(reason), .. }) => Err(Refusal::new(reason)),
            Some(column) => Ok(column.clone()),
            None if !self.component.declared.is_empty() => Err(Refusal::read_only(
                &format!("`{field}` is not among the declared `fields`"),
                &self.component.span,
            )),
            None if field.is_empty() || load::field_path(field) != [field] => Err(Refusal::new(
                "Name a field in small letters, figures and `_`, like `hit_points`.",
            )),
            None if load::is_quantity(&[field.to_owned()]) => Err(Refusal::new(format!(
                "A column `{field}` would be read as the number of copies. Choose another name."
            ))),
            None => Ok(Column::new(field)),
        }
    }

    /// The index in `lists` of the list that a card is a row of, unless it is a TOML table.
    fn list_index_of(&self, card: &CardText) -> Option<usize> {
        let source = &card.list()?.source;
        self.lists.iter().position(|edited| Arc::ptr_eq(&edited.list.source, source))
    }

    /// The text `card`, which is written like `model`, with another value of one field.
    fn with_field(
        &mut self,
        card: &str,
        model: &CardText,
        column: &Column,
        text: &str,
    ) -> Planned<String> {
        let text = with_plain_line_ends(text);
        let Some(index) = self.list_index_of(model) else {
            return table_with_field(card, column, &text);
        };
        let EditedList { style, new_columns, .. } = &mut self.lists[index];
        let place = new_columns.place_of(&column.field)?;
        Ok(style.with_cell(card, place, &text))
    }

    /// Sets a field. If `was` is given and the card has another value by now, that is refused.
    pub fn set(&mut self, index: usize, field: &str, was: Option<&str>, text: &str) -> Planned<()> {
        let card = self.text_at(index)?;
        let column = self.column(field)?;
        let theirs = card.field_text(&column);
        if theirs == text {
            return Ok(());
        }
        if was.is_some_and(|was| !holds(&card, &column, was)) {
            let message =
                format!("`{field}` has been changed elsewhere meanwhile, to \"{theirs}\".");
            return Err(Refusal { theirs: Some(theirs), ..Refusal::new(message) });
        }
        let so_far = match self.changed.get(&index) {
            Some((_, changed)) => changed.clone(),
            None => card.span.text().to_owned(),
        };
        let changed = self.with_field(&so_far, &card, &column, text)?;
        self.changed.insert(index, (card, changed));
        Ok(())
    }

    fn add(&mut self, fields: &FieldTexts) -> Planned<()> {
        let last = self.finder.last_card()?;
        let mut card = last.blank();
        for (field, text) in fields.iter().filter(|(_, text)| !text.is_empty()) {
            card = self.with_field(&card, &last, &self.column(field)?, text)?;
        }
        self.added.push((last, card));
        Ok(())
    }

    /// A name or an `id` that is like `old`, and that no card has.
    fn next_free(&mut self, column: &Column, old: &str) -> String {
        let taken = self.taken.entry(column.field.clone()).or_insert_with(|| {
            let cards =
                self.component.entries.iter().filter_map(|entry| self.finder.text_of(entry).ok());
            cards.map(|card| card.field_text(column)).collect()
        });
        let numbered = |number: u64| match (column.field.as_str(), old.parse::<u32>()) {
            ("id", Ok(id)) => (u64::from(id) + number - 1).to_string(),
            ("id", Err(_)) => format!("{old}-{number}"),
            _ => format!("{old} {number}"),
        };
        (2..).map(numbered).find(|text| taken.insert(text.clone())).unwrap_or_default()
    }

    /// Adds a copy after a card. The copy gets a name and an `id` of its own.
    fn duplicate(&mut self, index: usize) -> Planned<()> {
        let original = self.text_at(index)?;
        let mut card = original.span.text().to_owned();
        for field in Entry::NAME_FIELDS.into_iter().chain(["id"]) {
            let Ok(column) = self.column(field) else { continue };
            let old = original.field_text(&column);
            if !old.is_empty() {
                let text = self.next_free(&column, &old);
                card = self.with_field(&card, &original, &column, &text)?;
            }
        }
        self.added.push((original, card));
        Ok(())
    }

    /// The new text of a card that is written like `model`, with a cell for each new column.
    fn padded(&self, model: &CardText, text: &str) -> String {
        match self.list_index_of(model) {
            Some(index) => self.lists[index].new_columns.padded(text),
            None => text.to_owned(),
        }
    }

    /// The byte at which each changed row of a list starts.
    fn changed_rows_of(&self, list: &DelimitedList) -> HashSet<usize> {
        let spans = self.changed.values().map(|(card, _)| &card.span);
        let in_list = spans.filter(|span| Arc::ptr_eq(&span.source, &list.source));
        in_list.map(|span| span.range.start).collect()
    }

    /// Hands the changed cards, the new columns and the new cards over to `changes`.
    pub fn finish(self, changes: &mut Changes) {
        for (card, text) in self.changed.values() {
            changes.replace(&card.span, &self.padded(card, text));
        }
        for EditedList { list, new_columns, .. } in &self.lists {
            new_columns.write(&self.changed_rows_of(list), changes);
        }
        for (before, text) in &self.added {
            before.insert_after(&self.padded(before, text), changes);
        }
    }
}

/// Sets cells of one component, and adds cards after its last.
pub fn set_and_add(
    build: &Build,
    component: &str,
    cells: &[CellEdit],
    new_cards: &[FieldTexts],
    changes: &mut Changes,
) -> Planned<()> {
    let mut editor = CardEditor::new(build, build.game().component_named(component)?);
    for CellEdit { card, field, was, text } in cells {
        editor.set(editor.index_of_seen(card)?, field, Some(was), text)?;
    }
    for fields in new_cards {
        editor.add(fields)?;
    }
    editor.finish(changes);
    Ok(())
}

/// Adds a copy after each of these cards, which are all of one component.
pub fn duplicate(build: &Build, cards: &[SeenCard], changes: &mut Changes) -> Planned<()> {
    let Some(first) = cards.first() else { return Ok(()) };
    let mut editor = CardEditor::new(build, find(build, &first.card)?.component);
    for card in cards {
        editor.duplicate(editor.index_of_seen(card)?)?;
    }
    editor.finish(changes);
    Ok(())
}

/// Takes these cards, which are all of one component, out of their files.
pub fn delete(build: &Build, cards: &[SeenCard], changes: &mut Changes) -> Planned<()> {
    let Some(first) = cards.first() else { return Ok(()) };
    let editor = CardEditor::new(build, find(build, &first.card)?.component);
    if cards.len() >= editor.component.entries.len() && editor.lists.is_empty() {
        return Err(Refusal::new(
            "A new card is written like the last one, so add one before you delete this.",
        ));
    }
    for seen in cards {
        let card = editor.text_at(editor.index_of_seen(seen)?)?;
        if card.stamp() != seen.stamp {
            return Err(Refusal::changed_meanwhile("A card"));
        }
        card.remove(changes);
    }
    Ok(())
}
