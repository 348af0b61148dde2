//! Turns a list's records into rows, by reading each cell as its column requires.

use std::collections::HashSet;

use super::cells;
use super::columns::ListColumn;
use super::judgement::typed_markup;
use super::listing::{CellContent, ListCell, Listing, ShownAs, ambiguous};
use super::settings::ListSettings;
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Spanned, counted};
use crate::expr::{Value, value};
use crate::game::FieldType;
use crate::load::entries::CardRow;
use crate::load::node::{Member, Members, Node, NodeContent};

/// Reads the cells of one list.
struct CellReader<'a> {
    columns: &'a [ListColumn<'a>],
    /// The deck says which mark is the decimal one, so `1,000` is not ambiguous.
    is_decimal_mark_declared: bool,
    has_decimal_comma: bool,
    diagnostics: &'a Diagnostics,
    /// The columns that have had their one warning about an ambiguous number.
    warned_columns: HashSet<usize>,
}

impl CellReader<'_> {
    fn as_thousands(&self, text: &str) -> Option<i64> {
        cells::as_thousands(text, if self.has_decimal_comma { '.' } else { ',' })
    }

    /// The value of text whose type no declaration gives.
    fn read_undeclared(&self, text: &str, column: &ListColumn) -> Value {
        if let Some(number) = self.as_thousands(text) {
            return if self.is_decimal_mark_declared { number.into() } else { text.into() };
        }
        if column.is_boolean
            && let Some(truth) = cells::yes_or_no(text)
        {
            return truth.into();
        }
        cells::number_or_text(text, self.has_decimal_comma)
    }

    fn is_ambiguous_number(&self, text: &str, column: &ListColumn) -> bool {
        let is_declared_as_words = column.declaration.is_some_and(|declaration| {
            matches!(declaration.field_type, Some(FieldType::Text | FieldType::List))
        });
        !self.is_decimal_mark_declared && !is_declared_as_words && self.as_thousands(text).is_some()
    }

    fn read_text(&mut self, cell: &Spanned<String>, column_index: usize) -> Fallible<Value> {
        let column = &self.columns[column_index];
        let text = cells::cleaned(&cell.value);
        if cells::is_formula_error(&text) {
            let message = format!("this cell holds the spreadsheet error {text}");
            let error = Diagnostic::new(Code::BadValue, message);
            return Err(error.at(&cell.span).hint("mend its formula"));
        }
        if self.is_ambiguous_number(&text, column) && self.warned_columns.insert(column_index) {
            let message =
                format!("`{text}` could be a whole number or a fraction, so it is read as text");
            let hint = "say which mark is the decimal one in the deck: \
                        `decimal = \".\"` or `decimal = \",\"`";
            self.diagnostics.push(ambiguous(&cell.span, message, hint));
        }
        let read_undeclared = |text: &str| self.read_undeclared(text, column);
        Ok(match column.declaration {
            Some(declaration) => cells::read_declared(&text, declaration, read_undeclared),
            None => read_undeclared(&text),
        })
    }

    fn read(&mut self, cell: &ListCell) -> Fallible<Member> {
        let column = &self.columns[cell.column];
        let mut node = match (shown_text(cell, column), &cell.content) {
            (Some(text), _) => Node::scalar(self.read_text(&text, cell.column)?, &text.span),
            (None, CellContent::Text(text)) => {
                Node::scalar(self.read_text(text, cell.column)?, &text.span)
            }
            (None, CellContent::Value(node)) => as_declared(node, column),
        };
        // A count such as `3.0` or `03` need not keep its spelling.
        if column.is_copies
            && let Some(count) = value::as_number(&node.value())
        {
            node = Node::scalar(value::number(count), &node.span);
        }
        let is_field = !column.is_copies && !chooses_template(cell, &node, column);
        Ok(Member { key: column.header.span.clone(), node, is_field })
    }
}

/// What the workbook shows in a cell, if it differs from the content and the game can print it.
fn shown_text(cell: &ListCell, column: &ListColumn) -> Option<Spanned<String>> {
    let text = match cell.shown_as.as_deref()? {
        ShownAs::Emphasised(text) if column.is_rich => text,
        ShownAs::Formatted(text) if !column.needs_numbers => text,
        _ => return None,
    };
    Some(Spanned { value: text.clone(), span: cell.span().clone() })
}

/// Warns of the first printed cell that has each kind of foreign markup.
fn check_markup(listing: &Listing, columns: &[ListColumn], diagnostics: &Diagnostics) {
    let cells = listing.records.iter().flat_map(|record| &record.cells);
    let printed = cells.filter(|cell| columns[cell.column].is_printed_as_typed);
    for check in [typed_markup::typed_line_break, typed_markup::html_tag] {
        let mut warnings = printed.clone().filter_map(check);
        let Some(first) = warnings.next() else { continue };
        diagnostics.push(match warnings.count() {
            0 => first,
            others => first.note(format!("the same holds for {}", counted(others, "later cell"))),
        });
    }
}

/// Fits a value whose type the file gives to its column's declaration, if there is one.
fn as_declared(node: &Node, column: &ListColumn) -> Node {
    if let Some(declaration) = column.declaration
        && let NodeContent::Scalar(scalar) = &node.content
        && !scalar.is_none()
    {
        let whole_text = value::text(scalar);
        let read_undeclared = |text: &str| {
            if text == whole_text { scalar.clone() } else { cells::number_or_text(text, false) }
        };
        let value = cells::read_declared(&whole_text, declaration, read_undeclared);
        return Node::scalar(value, &node.span);
    }
    node.clone()
}

/// Whether a cell sets the card's `template` or `back`, by naming an SVG file or by being a real
/// `false`. Anything else in a column of that name is an ordinary field.
fn chooses_template(cell: &ListCell, node: &Node, column: &ListColumn) -> bool {
    if !matches!(column.path[0].as_str(), "template" | "back") {
        return false;
    }
    let names_svg = node.as_str().is_some_and(|name| name.to_lowercase().ends_with(".svg"));
    names_svg || (matches!(cell.content, CellContent::Value(_)) && node.boolean() == Ok(false))
}

/// Whether the list writes fractions with a comma: as the deck says, or else as any cell proves.
fn has_decimal_comma(listing: &Listing, settings: &ListSettings) -> bool {
    if let Some(mark) = settings.decimal_mark {
        return mark == ',';
    }
    let is_proof = |cell: &ListCell| match &cell.content {
        CellContent::Text(text) => cells::proves_decimal_comma(text.value.trim()),
        CellContent::Value(_) => false,
    };
    listing.allows_decimal_comma
        && listing.records.iter().flat_map(|record| &record.cells).any(is_proof)
}

/// Puts a member at a column's path, and makes the table that holds it if need be.
fn insert_at(members: &mut Members, path: &[String], member: Member) {
    let [table_name, key] = path else {
        members.insert(path[0].clone(), member);
        return;
    };
    let table = members.entry(table_name.clone()).or_insert_with(|| {
        let node =
            Node { span: member.node.span.clone(), content: NodeContent::Table(Members::new()) };
        Member { node, ..member.clone() }
    });
    if let NodeContent::Table(table_members) = &mut table.node.content {
        table_members.insert(key.clone(), member);
    }
}

/// A row for each record. A cell that cannot be read is reported and left out.
pub fn rows(
    listing: &Listing,
    columns: &[ListColumn],
    settings: &ListSettings,
    diagnostics: &Diagnostics,
) -> Vec<CardRow> {
    let mut reader = CellReader {
        columns,
        is_decimal_mark_declared: settings.decimal_mark.is_some(),
        has_decimal_comma: has_decimal_comma(listing, settings),
        diagnostics,
        warned_columns: HashSet::new(),
    };
    check_markup(listing, columns, diagnostics);
    let mut rows = Vec::new();
    for record in &listing.records {
        let mut members = Members::new();
        for cell in &record.cells {
            if let Some(member) = diagnostics.ok_or_record(reader.read(cell)) {
                insert_at(&mut members, &columns[cell.column].path, member);
            }
        }
        rows.push(CardRow { span: record.span.clone(), members, is_from_source: true });
    }
    rows
}
