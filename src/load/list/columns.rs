//! Decides what each column of a list is: which field it fills, or the number of copies.

use super::cells;
use super::judgement::copies;
use super::judgement::header::field_path;
use super::listing::{Listing, ambiguous, column_name};
use super::settings::ListContext;
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Severity, Spanned, suggest};
use crate::game::{Entry, FieldType};
use crate::load::fields::FieldDeclaration;
use crate::load::usage::FieldUsage;

/// What is known about one column of a list.
pub struct ListColumn<'a> {
    pub header: &'a Spanned<String>,
    /// The name of a field, or the names of a table and of a key in it.
    pub path: Vec<String>,
    pub is_copies: bool,
    /// What the deck's `fields` say about the column's field.
    pub declaration: Option<&'a FieldDeclaration>,
    /// Every cell is a yes or a no, and the column is not one that names the cards.
    pub is_boolean: bool,
    /// Stars in its cells print as bold and italics.
    pub is_rich: bool,
    /// The game calculates with the column's numbers, so they stay numbers whatever their format.
    pub needs_numbers: bool,
    /// Its text reaches the card with no filter that rewrites it.
    pub is_printed_as_typed: bool,
}

/// The index of the column that the deck's `copies_from` names.
fn named_column(
    wanted: &Spanned<String>,
    headers: &[Spanned<String>],
    paths: &[Vec<String>],
) -> Fallible<usize> {
    let wanted_path = field_path(&wanted.value);
    let exact = headers.iter().position(|header| header.value.trim() == wanted.value.trim());
    exact.or_else(|| paths.iter().position(|path| *path == wanted_path)).ok_or_else(|| {
        let list = match headers.first() {
            Some(header) => format!("`{}`", header.span.list_name()),
            None => "the list".to_owned(),
        };
        Diagnostic::new(Code::UnknownField, format!("{list} has no column `{}`", wanted.value))
            .at(&wanted.span)
            .hint(suggest(&wanted.value, headers.iter().map(|header| header.value.as_str())))
    })
}

/// Fails if two columns fill the same field, or if one fills a table and another a key of it.
fn check_distinct(headers: &[Spanned<String>], paths: &[Vec<String>]) -> Fallible<()> {
    for (index, path) in paths.iter().enumerate() {
        let overlaps = |other: &Vec<String>| other.starts_with(path) || path.starts_with(other);
        if let Some(earlier) = paths[..index].iter().position(overlaps) {
            let message = format!(
                "`{}` and `{}` both become the field `{}`",
                headers[earlier].value, headers[index].value, path[0]
            );
            let hint =
                "rename one, or name every column in the deck with `columns` and `header_row`";
            return Err(ambiguous(&headers[index].span, message, hint).severity(Severity::Error));
        }
    }
    Ok(())
}

/// For each column, whether all of its cells are a yes or a no.
fn yes_or_no_columns(listing: &Listing) -> Vec<bool> {
    let mut is_yes_or_no = vec![true; listing.headers.len()];
    for cell in listing.records.iter().flat_map(|record| &record.cells) {
        if is_yes_or_no[cell.column] && cells::yes_or_no(cell.text().trim()).is_none() {
            is_yes_or_no[cell.column] = false;
        }
    }
    is_yes_or_no
}

/// How the game uses the list's fields, with the templates that single cards name.
fn usage_with_own_templates<'a>(listing: &Listing, context: &ListContext<'a>) -> FieldUsage<'a> {
    let mut usage = context.usage.clone();
    let names_templates =
        |column: &usize| matches!(listing.field_path(*column)[0].as_str(), "template" | "back");
    for column in (0..listing.headers.len()).filter(names_templates) {
        for cell in listing.records.iter().filter_map(|record| record.cell(column)) {
            let value = cell.text().trim().to_owned();
            if value.to_lowercase().ends_with(".svg") {
                usage.add_template(&Spanned { value, span: cell.span().clone() });
            }
        }
    }
    usage
}

/// One column for each of the listing's headers, in the same order.
pub fn identify<'a>(
    listing: &'a Listing,
    context: &ListContext<'a>,
    diagnostics: &Diagnostics,
) -> Fallible<Vec<ListColumn<'a>>> {
    let headers = &listing.headers;
    let schema = context.schema;
    let usage = usage_with_own_templates(listing, context);
    let mut paths: Vec<_> = (0..headers.len()).map(|column| listing.field_path(column)).collect();
    let is_field = |name: &str| context.declares(name) || usage.is_named(name);
    let copies_index = match &context.settings.copies_from {
        Some(wanted) => Some(named_column(wanted, headers, &paths)?),
        None if !context.has_copies => None,
        None => copies::find(listing, is_field, diagnostics)?,
    };
    for (index, path) in paths.iter_mut().enumerate() {
        if Some(index) == copies_index {
            *path = vec!["copies".to_owned()];
        } else if path[0] == "copies" && context.has_copies {
            *path = vec![column_name(index)];
        }
    }
    check_distinct(headers, &paths)?;

    let is_yes_or_no = yes_or_no_columns(listing);
    let text_fields = usage.slots.text_fields(|name| paths.iter().any(|path| path[0] == name));
    let mut columns = Vec::new();
    for (index, path) in paths.into_iter().enumerate() {
        let declaration = match &path[..] {
            [field] => schema.and_then(|schema| schema.fields.get(field)),
            _ => None,
        };
        let is_copies = Some(index) == copies_index;
        let may_be_number =
            |declaration: &FieldDeclaration| declaration.field_type != Some(FieldType::Text);
        columns.push(ListColumn {
            header: &headers[index],
            is_copies,
            is_boolean: is_yes_or_no[index] && !Entry::NAME_FIELDS.contains(&path[0].as_str()),
            is_rich: usage.is_rich(&path[0], text_fields.contains(&path[0])),
            needs_numbers: is_copies
                || declaration.is_some_and(may_be_number)
                || usage.is_calculated_with(&path[0]),
            is_printed_as_typed: usage.is_printed_as_typed(&path[0]),
            declaration,
            path,
        });
    }
    Ok(columns)
}
