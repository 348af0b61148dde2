//! The text that one card is written in: a row of a list, or a TOML table.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::changes::Changes;
use super::column::Column;
use super::csv_row::{self, CsvStyle, NewColumns};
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

/// Finds the text of each card of one component.
pub struct CardFinder<'a> {
    component: &'a Component,
    /// The paths of the files that `fetch` would overwrite.
    downloaded: HashSet<String>,
    /// For each of the component's lists, its rows by where they start.
    rows: Vec<HashMap<usize, Vec<SplitCell>>>,
    /// A last cell whose quote is never closed. It would swallow whatever was added after it.
    open_quote: Option<Span>,
}

impl<'a> CardFinder<'a> {
    pub fn new(component: &'a Component, world: &World) -> CardFinder<'a> {
        let downloads = load::downloads(world, &Diagnostics::default());
        let files = downloads.iter().filter_map(|it| world.find(&it.file.value, &[]).ok());
        let by_start = |list: &DelimitedList| {
            let rows = csv_row::rows(list, list.header_start.unwrap_or(0));
            rows.map(|cells| (cells[0].range.start, cells)).collect()
        };
        let rows: Vec<HashMap<_, _>> = component.delimited_lists.iter().map(by_start).collect();
        let open_quote = component.delimited_lists.iter().zip(&rows).find_map(|(list, rows)| {
            let cells: &Vec<SplitCell> = rows.get(rows.keys().max()?)?;
            let last = list.source.span(cells.last()?.range.clone());
            (last.text().starts_with('"') && last.text().matches('"').count() % 2 == 1)
                .then_some(last)
        });
        CardFinder {
            open_quote,
            component,
            downloaded: files.map(|file| file.path.clone()).collect(),
            rows,
        }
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

    /// It fails for a card that cannot be written back, and says where to change it.
    pub fn text_of(&self, entry: &Entry) -> Planned<CardText<'a>> {
        let Span { source, range } = &entry.span;
        let refused = |why: &str| Refusal::read_only(why, &entry.span);
        if matches!(self.component.kind, ComponentKind::Board | ComponentKind::Box) {
            return Err(refused("A board or a box has no list"));
        }
        self.check_not_downloaded(source)?;
        let lists = self.component.delimited_lists.iter().zip(&self.rows);
        for (list, rows) in lists.filter(|(list, _)| Arc::ptr_eq(&list.source, source)) {
            if let Some(cells) = rows.get(&range.start) {
                if let Some(quote) = &self.open_quote {
                    return Err(Refusal::read_only("The list ends inside a quote", quote));
                }
                let span = source.span(csv_row::row_range(list, cells));
                return Ok(CardText { span, spelling: Spelling::Row(list, cells.clone()) });
            }
        }
        let has_headers =
            self.component.headers.values().any(|it| Arc::ptr_eq(&it.span.source, source));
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
        match (entries.last(), self.component.delimited_lists.last()) {
            (Some(entry), _) => self.text_of(entry),
            (None, Some(list)) => {
                self.check_not_downloaded(&list.source)?;
                let end = list.source.text.trim_end_matches('\n').len();
                Ok(CardText {
                    span: list.source.span(end..end),
                    spelling: Spelling::BlankRow(list),
                })
            }
            (None, None) => {
                Err(Refusal::read_only("It has no card to follow", &self.component.span))
            }
        }
    }
}

/// The blanks before `offset`, if nothing else is before it on its line.
fn indent_at(source: &Source, offset: usize) -> Option<&str> {
    let before = &source.text[source.line_around(offset).start..offset];
    before.trim().is_empty().then_some(before)
}

impl<'a> CardText<'a> {
    pub fn list(&self) -> Option<&'a DelimitedList> {
        match self.spelling {
            Spelling::Row(list, _) | Spelling::BlankRow(list) => Some(list),
            Spelling::Table(_) => None,
        }
    }

    /// By this the page says which text it has seen.
    pub fn stamp(&self) -> Digest {
        Digest::of(self.span.text())
    }

    fn is_inline(&self) -> bool {
        self.list().is_none() && self.span.text().starts_with('{')
    }

    /// What the card itself gives for a field, without any default.
    pub fn field_text(&self, column: &Column) -> String {
        match &self.spelling {
            Spelling::Row(list, cells) => list
                .place_of(&column.field)
                .map(|place| csv_row::cell_text(cells, place))
                .unwrap_or_default(),
            Spelling::Table(card) => card.field_text(column),
            Spelling::BlankRow(_) => String::new(),
        }
    }

    /// The text of a card that is written like this one, and has no fields.
    pub fn blank(&self) -> String {
        match self.list() {
            Some(list) => CsvStyle::of(list).blank_row(list),
            None if self.is_inline() => "{}".to_owned(),
            None => self.span.text().split_inclusive("]]").next().unwrap_or_default().to_owned(),
        }
    }

    /// Adds another card's text after this one.
    pub fn insert_after(&self, card: &str, changes: &mut Changes) {
        let Span { source, range } = &self.span;
        let indent = indent_at(source, range.start);
        let line_end = source.line_around(range.end).end;
        let after_comma = source.text[range.end..line_end].trim_start().strip_prefix(',');
        let ends_line =
            after_comma.is_some_and(|rest| rest.trim().is_empty() || rest.trim().starts_with('#'));
        let (offset, text) = if self.list().is_some() {
            let line_break = if range.end == 0 { "" } else { "\n" };
            (range.end, format!("{line_break}{card}"))
        } else if self.is_inline() {
            match indent {
                Some(indent) if ends_line => (line_end, format!("\n{indent}{card},")),
                Some(indent) => (range.end, format!(",\n{indent}{card}")),
                None => (range.end, format!(", {card}")),
            }
        } else {
            (range.end, format!("\n\n{}{card}", indent.unwrap_or("")))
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
            rest = next_line.strip_prefix('\n').filter(|_| has_heading).unwrap_or(next_line);
        }
        changes.replace(&source.span(start..source.text.len() - rest.len()), "");
    }
}

/// A card's text with another value of one field. `list` is given if it is a row of a list.
pub fn with_field(
    card: &str,
    list: Option<(CsvStyle, &mut NewColumns)>,
    column: &Column,
    text: &str,
) -> Planned<String> {
    if let Some((style, columns)) = list {
        return Ok(style.with_cell(card, columns.place_of(&column.field)?, text));
    }
    let changed = TomlCard::parse(card).and_then(|card| card.with_field(column, text));
    changed.filter(|changed| TomlCard::parse(changed).is_some()).ok_or_else(|| {
        Refusal::new(format!(
            "`{}` cannot be rewritten without harm to a comment or to its card: change it in its file.",
            column.field
        ))
    })
}
