//! Decides what each column of a list is: which field it fills, or the number of copies.

use super::cells;
use super::header::{field_path, is_quantity};
use super::listing::{Listing, ambiguous};
use super::settings::ListSettings;
use crate::diag::{Code, Diagnostic, Fallible, Severity, Spanned, column_letters, suggest};
use crate::game::Entry;
use crate::load::fields::{FieldDeclaration, FieldSchema};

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
        Diagnostic::new(Code::UnknownField, format!("the list has no column `{}`", wanted.value))
            .at(&wanted.span)
            .hint(suggest(&wanted.value, headers.iter().map(|header| header.value.as_str())))
    })
}

/// The index of the column that is named like a quantity, if any is. Two such are an error.
fn quantity_column(headers: &[Spanned<String>], paths: &[Vec<String>]) -> Fallible<Option<usize>> {
    let mut quantities = (0..paths.len()).filter(|index| is_quantity(&paths[*index]));
    let Some(first) = quantities.next() else { return Ok(None) };
    let Some(second) = quantities.next() else { return Ok(Some(first)) };
    let first = &headers[first];
    let second = &headers[second];
    let message =
        format!("both `{}` and `{}` could be the number of copies", first.value, second.value);
    let hint = format!("say which in the deck: `copies_from = \"{}\"`", first.value);
    Err(ambiguous(&second.span, message, hint).severity(Severity::Error))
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

/// One column for each of the listing's headers, in the same order.
pub fn identify<'a>(
    listing: &'a Listing,
    settings: &ListSettings,
    schema: Option<&'a FieldSchema>,
) -> Fallible<Vec<ListColumn<'a>>> {
    let headers = &listing.headers;
    let mut paths: Vec<_> = headers.iter().map(|header| field_path(&header.value)).collect();
    let copies_index = match &settings.copies_from {
        Some(wanted) => Some(named_column(wanted, headers, &paths)?),
        None => quantity_column(headers, &paths)?,
    };
    for (index, path) in paths.iter_mut().enumerate() {
        if Some(index) == copies_index {
            *path = vec!["copies".to_owned()];
        } else if path[0].is_empty() || path[0] == "copies" {
            *path = vec![format!("column_{}", column_letters(index).to_lowercase())];
        }
    }
    check_distinct(headers, &paths)?;

    let is_yes_or_no = yes_or_no_columns(listing);
    let mut columns = Vec::new();
    for (index, path) in paths.into_iter().enumerate() {
        let declaration = match &path[..] {
            [field] => schema.and_then(|schema| schema.fields.get(field)),
            _ => None,
        };
        columns.push(ListColumn {
            header: &headers[index],
            is_copies: Some(index) == copies_index,
            is_boolean: is_yes_or_no[index] && !Entry::NAME_FIELDS.contains(&path[0].as_str()),
            declaration,
            path,
        });
    }
    Ok(columns)
}
