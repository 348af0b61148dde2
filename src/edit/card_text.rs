//! The text that one card is written in: a row of a list, or a TOML table.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::changes::Changes;
use super::column::Column;
use super::csv_row::{self, CsvStyle};
use super::refusal::{Planned, Refusal};
use super::toml_table::TomlCard;
use crate::diag::{Diagnostics, Source, Span};
use crate::game::{Component, ComponentKind, DelimitedList, Entry};
use crate::load::{self, ListFileFormat, SplitCell};
use crate::memo::Digest;
use crate::world::World;

/// A card's place in its file, and what it says there.
pub struct CardText<'a> {
    pub span: Span,
    spelling: Spelling<'a>,
}

enum Spelling<'a> {
    Row(&'a DelimitedList, Vec<SplitCell>),
    Table(TomlCard),
    /// A row that is still to be written.
    BlankRow(&'a DelimitedList),
}

/// The cells of each row of a list, by the byte at which the row starts.
type RowsByStart = HashMap<usize, Vec<SplitCell>>;

/// Finds the text of each card of one component.
pub struct CardFinder<'a> {
    component: &'a Component,
    /// The paths of the files that `fetch` would overwrite.
    downloaded: HashSet<String>,
    /// For each of the component's lists, its rows.
    rows: Vec<RowsByStart>,
    /// A last cell whose quote is never closed. It would swallow whatever was added after it.
    open_quote: Option<Span>,
}

fn downloaded_paths(world: &World) -> HashSet<String> {
    let mut paths = HashSet::new();
    for download in load::downloads(world, &Diagnostics::default()) {
        if let Ok(file) = world.find(&download.file.value, &[]) {
            paths.insert(file.path.clone());
        }
    }
    paths
}

fn rows_by_start(list: &DelimitedList) -> RowsByStart {
    let rows = csv_row::rows(list, list.header_start.unwrap_or(0));
    rows.map(|cells| (cells[0].range.start, cells)).collect()
}

/// The last cell of a list, if it opens a quote and never closes it.
fn open_quote_in(list: &DelimitedList, rows: &RowsByStart) -> Option<Span> {
    let last_row = rows.get(rows.keys().max()?)?;
    let last_cell = list.source.span(last_row.last()?.range.clone());
    let text = last_cell.text();
    let is_open = text.starts_with('"') && text.matches('"').count() % 2 == 1;
    is_open.then_some(last_cell)
}

impl<'a> CardFinder<'a> {
    pub fn new(component: &'a Component, world: &World) -> CardFinder<'a> {
        let lists = &component.delimited_lists;
        let rows: Vec<RowsByStart> = lists.iter().map(rows_by_start).collect();
        let open_quote = lists.iter().zip(&rows).find_map(|(list, rows)| open_quote_in(list, rows));
        CardFinder { component, downloaded: downloaded_paths(world), rows, open_quote }
    }

    fn check_not_downloaded(&self, source: &Source) -> Planned<()> {
        if !self.downloaded.contains(&source.path) {
            return Ok(());
        }
        Err(Refusal::new(format!(
            "{} is downloaded, and `fetch` would overwrite it: change it at the address under [downloads].",
            source.name
        )))
    }

    /// The text of an entry. One that cannot be written back is refused, with where to change it.
    pub fn text_of(&self, entry: &Entry) -> Planned<CardText<'a>> {
        if matches!(self.component.kind, ComponentKind::Board | ComponentKind::Box) {
            return Err(Refusal::read_only("A board or a box has no list", &entry.span));
        }
        self.check_not_downloaded(&entry.span.source)?;
        let Some(row) = self.row_of(entry) else { return self.table_of(entry) };
        if let Some(quote) = &self.open_quote {
            return Err(Refusal::read_only("The list ends inside a quote", quote));
        }
        Ok(row)
    }

    /// The text of an entry, if it is a row of a CSV or TSV list.
    fn row_of(&self, entry: &Entry) -> Option<CardText<'a>> {
        let Span { source, range } = &entry.span;
        for (list, rows) in self.component.delimited_lists.iter().zip(&self.rows) {
            if Arc::ptr_eq(&list.source, source)
                && let Some(cells) = rows.get(&range.start)
            {
                let span = source.span(csv_row::row_range(list, cells));
                return Some(CardText { span, spelling: Spelling::Row(list, cells.clone()) });
            }
        }
        None
    }

    /// The text of an entry that is a TOML table. An entry of any other kind is refused.
    fn table_of(&self, entry: &Entry) -> Planned<CardText<'a>> {
        let Span { source, range } = &entry.span;
        let refused = |why: &str| Refusal::read_only(why, &entry.span);
        let mut headers = self.component.headers.values();
        let has_headers = headers.any(|header| Arc::ptr_eq(&header.span.source, source));
        match ListFileFormat::of(&source.path) {
            Some(ListFileFormat::Toml) if !has_headers => {}
            Some(ListFileFormat::Xlsx | ListFileFormat::Ods) => {
                return Err(refused("It comes from a workbook"));
            }
            _ => return Err(refused("This kind of list is only read")),
        }
        let is_inline = entry.span.text().starts_with('{');
        let end = if is_inline { range.end } else { source.line_around(range.end).end };
        let span = source.span(range.start..end);
        match TomlCard::parse(span.text()) {
            Some(card) if card.has("matrix") => Err(refused("It comes from a matrix")),
            Some(card) => Ok(CardText { span, spelling: Spelling::Table(card) }),
            None => Err(refused("Other tables lie among its lines")),
        }
    }

    /// The card that new ones are put after and are written like.
    pub fn last_card(&self) -> Planned<CardText<'a>> {
        let entries = &self.component.entries;
        if let Some(card) = entries.iter().rev().find_map(|entry| self.text_of(entry).ok()) {
            return Ok(card);
        }
        if let Some(entry) = entries.last() {
            // No card can be written back, and the last one's refusal says why.
            return self.text_of(entry);
        }
        let Some(list) = self.component.delimited_lists.last() else {
            return Err(Refusal::read_only("It has no card to follow", &self.component.span));
        };
        self.check_not_downloaded(&list.source)?;
        let end = list.source.text.trim_end_matches('\n').len();
        Ok(CardText { span: list.source.span(end..end), spelling: Spelling::BlankRow(list) })
    }
}

/// The blanks before `offset`, if nothing else is before it on its line.
fn indent_at(source: &Source, offset: usize) -> Option<&str> {
    let before = &source.text[source.line_around(offset).start..offset];
    before.trim().is_empty().then_some(before)
}

impl<'a> CardText<'a> {
    /// The list that the card is a row of, unless it is a TOML table.
    pub fn list(&self) -> Option<&'a DelimitedList> {
        match self.spelling {
            Spelling::Row(list, _) | Spelling::BlankRow(list) => Some(list),
            Spelling::Table(_) => None,
        }
    }

    /// A digest of the card's text, by which the page says what it has seen.
    pub fn stamp(&self) -> Digest {
        Digest::of(self.span.text())
    }

    fn is_inline(&self) -> bool {
        self.list().is_none() && self.span.text().starts_with('{')
    }

    /// What the card itself gives for a field, without any default.
    pub fn field_text(&self, column: &Column) -> String {
        match &self.spelling {
            Spelling::Row(list, cells) => match list.place_of(&column.field) {
                Some(place) => csv_row::cell_text(cells, place),
                None => String::new(),
            },
            Spelling::Table(card) => card.field_text(column),
            Spelling::BlankRow(_) => String::new(),
        }
    }

    /// The text of a card that is written like this one, and has no fields.
    pub fn blank(&self) -> String {
        match self.list() {
            Some(list) => CsvStyle::of(list).blank_row(list),
            None if self.is_inline() => "{}".to_owned(),
            None => {
                let heading = self.span.text().split_inclusive("]]").next();
                heading.unwrap_or_default().to_owned()
            }
        }
    }

    /// Adds another card's text after this one.
    pub fn insert_after(&self, card: &str, changes: &mut Changes) {
        let Span { source, range } = &self.span;
        if self.list().is_some() {
            let line_break = if range.end == 0 { "" } else { "\n" };
            changes.insert(source, range.end, &format!("{line_break}{card}"));
        } else if self.is_inline() {
            self.insert_after_inline_table(card, changes);
        } else {
            let indent = indent_at(source, range.start).unwrap_or("");
            changes.insert(source, range.end, &format!("\n\n{indent}{card}"));
        }
    }

    /// Gives the new card a line of its own if this one starts a line. A comment stays with its card.
    fn insert_after_inline_table(&self, card: &str, changes: &mut Changes) {
        let Span { source, range } = &self.span;
        let line_end = source.line_around(range.end).end;
        let after_comma = source.text[range.end..line_end].trim_start().strip_prefix(',');
        let comma_ends_line =
            after_comma.is_some_and(|rest| rest.trim().is_empty() || rest.trim().starts_with('#'));
        let (offset, text) = match indent_at(source, range.start) {
            Some(indent) if comma_ends_line => (line_end, format!("\n{indent}{card},")),
            Some(indent) => (range.end, format!(",\n{indent}{card}")),
            None => (range.end, format!(", {card}")),
        };
        changes.insert(source, offset, &text);
    }

    /// Takes the card out, with its comma or its lines. Comments around it stay.
    pub fn remove(&self, changes: &mut Changes) {
        let Span { source, range } = &self.span;
        let mut rest = &source.text[range.end..];
        if self.is_inline() {
            rest = rest.trim_start().strip_prefix(',').unwrap_or(rest).trim_start_matches(' ');
        }
        let mut start = range.start;
        if let Some(indent) = indent_at(source, start)
            && let Some(next_line) = rest.strip_prefix('\n')
        {
            start -= indent.len();
            let has_heading = self.list().is_none() && !self.is_inline();
            rest = next_line;
            if has_heading && let Some(after_blank_line) = rest.strip_prefix('\n') {
                rest = after_blank_line;
            }
        }
        changes.replace(&source.span(start..source.text.len() - rest.len()), "");
    }
}
