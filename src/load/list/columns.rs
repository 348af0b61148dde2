//! Decides what each column is, and makes rows of the records.

use super::header::{QUANTITY_NAMES, field_path};
use super::{Cell, List, Listing, Settings, ambiguous, cells};
use crate::diag::{
    Code, Diagnostic, Diagnostics, Fallible, Severity, Spanned, column_letters, suggest,
};
use crate::expr::{Value, value};
use crate::game::Entry;
use crate::load::entries::Row;
use crate::load::fields::{Declaration, FieldType, Schema};
use crate::load::node::{Content, Member, Members, Node};

struct Column<'a> {
    header: &'a Spanned<String>,
    /// A field, or a table and its key.
    path: Vec<String>,
    is_copies: bool,
    declaration: Option<&'a Declaration>,
    /// Every cell is a yes or a no.
    is_boolean: bool,
}

fn copies_column(
    headers: &[Spanned<String>],
    paths: &[Vec<String>],
    settings: &Settings,
) -> Fallible<Option<usize>> {
    if let Some(wanted) = &settings.copies_from {
        let exact = headers.iter().position(|header| header.value.trim() == wanted.value.trim());
        let unknown = || {
            Diagnostic::new(
                Code::UnknownField,
                format!("the list has no column `{}`", wanted.value),
            )
            .at(&wanted.span)
            .hint(suggest(&wanted.value, headers.iter().map(|header| header.value.as_str())))
        };
        return exact
            .or_else(|| paths.iter().position(|path| *path == field_path(&wanted.value)))
            .map(Some)
            .ok_or_else(unknown);
    }
    let mut quantities = (0..paths.len()).filter(
        |place| matches!(&paths[*place][..], [name] if QUANTITY_NAMES.contains(&name.as_str())),
    );
    match (quantities.next(), quantities.next()) {
        (Some(first), Some(second)) => {
            let (first, second) = (&headers[first], &headers[second]);
            let message = format!(
                "both `{}` and `{}` could be the number of copies",
                first.value, second.value
            );
            Err(ambiguous(
                &second.span,
                message,
                format!("say which in the deck: `copies_from = \"{}\"`", first.value),
            )
            .severity(Severity::Error))
        }
        (only, _) => Ok(only),
    }
}

fn columns<'a>(
    listing: &'a Listing,
    settings: &Settings,
    schema: Option<&'a Schema>,
) -> Fallible<Vec<Column<'a>>> {
    let headers = &listing.headers;
    let mut paths: Vec<Vec<String>> =
        headers.iter().map(|header| field_path(&header.value)).collect();
    let copies = copies_column(headers, &paths, settings)?;
    let mut is_boolean = vec![true; headers.len()];
    for (place, cell) in listing.records.iter().flat_map(|record| &record.cells) {
        is_boolean[*place] =
            is_boolean[*place] && cells::truth(cell.text().trim(), false).is_some();
    }
    for (place, path) in paths.iter_mut().enumerate() {
        if Some(place) == copies {
            *path = vec!["copies".to_owned()];
        } else if path[0].is_empty() || path[0] == "copies" {
            *path = vec![format!("column_{}", column_letters(place).to_lowercase())];
        }
    }
    for (place, path) in paths.iter().enumerate() {
        if let Some(first) = paths[..place]
            .iter()
            .position(|other| other.starts_with(path) || path.starts_with(other))
        {
            let message = format!(
                "`{}` and `{}` both become the field `{}`",
                headers[first].value, headers[place].value, path[0]
            );
            return Err(ambiguous(
                &headers[place].span,
                message,
                "rename one, or name every column in the deck with `columns` and `header_row`",
            )
            .severity(Severity::Error));
        }
    }
    let column = |(place, path): (usize, Vec<String>)| {
        let declaration =
            schema.and_then(|schema| schema.fields.get(&path[0])).filter(|_| path.len() == 1);
        Column {
            header: &headers[place],
            is_copies: Some(place) == copies,
            is_boolean: is_boolean[place] && !Entry::NAME_FIELDS.contains(&path[0].as_str()),
            declaration,
            path,
        }
    };
    Ok(paths.into_iter().enumerate().map(column).collect())
}

struct Reader<'a> {
    /// As the deck sets it.
    decimal: Option<char>,
    has_decimal_comma: bool,
    diagnostics: &'a Diagnostics,
    /// The columns whose numbers have been queried.
    queried: std::collections::HashSet<usize>,
}

impl Reader<'_> {
    fn typed(&mut self, cell: &Spanned<String>, place: usize, column: &Column) -> Fallible<Value> {
        let text = cells::cleaned(&cell.value);
        if cells::is_error(&text) {
            return Err(Diagnostic::new(
                Code::BadValue,
                format!("this cell holds the spreadsheet error {text}"),
            )
            .at(&cell.span)
            .hint("mend its formula"));
        }
        let thousands =
            |text: &str| cells::as_thousands(text, if self.has_decimal_comma { '.' } else { ',' });
        let is_words = column
            .declaration
            .is_some_and(|own| matches!(own.kind, Some(FieldType::Text | FieldType::List)));
        let is_doubtful = self.decimal.is_none() && !is_words && thousands(&text).is_some();
        let plain = |text: &str| match (thousands(text), cells::truth(text, false)) {
            (Some(number), _) if self.decimal.is_some() => number.into(),
            (Some(_), _) => text.into(),
            (_, Some(truth)) if column.is_boolean => truth.into(),
            _ => cells::number_or_text(text, self.has_decimal_comma),
        };
        let read = column.declaration.map_or_else(
            || plain(&text),
            |declaration| cells::declared(&text, declaration, &plain),
        );
        if is_doubtful && self.queried.insert(place) {
            let message =
                format!("`{text}` could be a whole number or a fraction, so it is read as text");
            self.diagnostics.push(ambiguous(&cell.span, message, "say which mark is the decimal one in the deck: `decimal = \".\"` or `decimal = \",\"`"));
        }
        Ok(read)
    }

    fn member(&mut self, cell: &Cell, place: usize, column: &Column) -> Fallible<Member> {
        let mut node = match cell {
            Cell::Typed(text) => Node::scalar(self.typed(text, place, column)?, &text.span),
            Cell::Known(node) => match (&node.content, column.declaration) {
                (Content::Scalar(own), Some(declaration)) if !own.is_none() => Node::scalar(
                    cells::declared(&value::text(own), declaration, &|text| {
                        if text == value::text(own) {
                            own.clone()
                        } else {
                            cells::number_or_text(text, false)
                        }
                    }),
                    &node.span,
                ),
                _ => node.clone(),
            },
        };
        if let Some(count) = value::as_number(&node.value()).filter(|_| column.is_copies) {
            node = Node::scalar(value::number(count), &node.span);
        }
        let is_template = node.as_str().is_some_and(|name| name.to_lowercase().ends_with(".svg"))
            || (matches!(cell, Cell::Known(_)) && node.boolean() == Ok(false));
        let is_own_key = column.is_copies
            || (is_template && matches!(column.path[0].as_str(), "template" | "back"));
        Ok(Member { key: column.header.span.clone(), node, is_field: !is_own_key })
    }
}

pub fn list(
    listing: Listing,
    settings: &Settings,
    schema: Option<&Schema>,
    diagnostics: &Diagnostics,
) -> Fallible<List> {
    let columns = columns(&listing, settings, schema)?;
    let is_fraction = |text: &str| {
        text.contains(',')
            && text.rfind(',') > text.rfind('.')
            && text.matches(',').count() == 1
            && cells::as_thousands(text, ',').is_none()
            && value::spelt_number(text).is_some()
    };
    let mut typed =
        listing.records.iter().flat_map(|record| &record.cells).filter_map(|(_, cell)| {
            if let Cell::Typed(text) = cell { Some(text.value.trim()) } else { None }
        });
    let has_decimal_comma = settings
        .decimal
        .map_or_else(|| listing.allows_decimal_comma && typed.any(is_fraction), |mark| mark == ',');
    let mut reader = Reader {
        decimal: settings.decimal,
        has_decimal_comma,
        diagnostics,
        queried: Default::default(),
    };
    let mut rows = Vec::new();
    for record in &listing.records {
        let mut members = Members::new();
        for (place, cell) in &record.cells {
            let column = &columns[*place];
            let Some(member) = diagnostics.keep(reader.member(cell, *place, column)) else {
                continue;
            };
            let [table, key] = &column.path[..] else {
                members.insert(column.path[0].clone(), member);
                continue;
            };
            let empty = || Member {
                node: Node {
                    span: member.node.span.clone(),
                    content: Content::Table(Members::new()),
                },
                ..member.clone()
            };
            if let Content::Table(keys) =
                &mut members.entry(table.clone()).or_insert_with(empty).node.content
            {
                keys.insert(key.clone(), member);
            }
        }
        rows.push(Row { span: record.span.clone(), members, is_from_source: true });
    }
    Ok(List {
        rows,
        fields: columns
            .into_iter()
            .filter(|column| !column.is_copies)
            .map(|column| column.path)
            .collect(),
    })
}
