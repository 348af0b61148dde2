//! The keys of a deck that decide how its card list is read.

use crate::diag::{Fallible, Spanned};
use crate::limits;
use crate::load::fields::FieldSchema;
use crate::load::node::{Node, TableReader};
use crate::load::usage::FieldUsage;

/// All that a game has to say about how one deck's lists are read.
pub struct ListContext<'a> {
    pub settings: ListSettings,
    /// The deck's declared fields.
    pub schema: Option<&'a FieldSchema>,
    pub usage: FieldUsage<'a>,
    /// False for a table, in which a column such as `Count` is a field like any other.
    pub has_copies: bool,
}

impl ListContext<'_> {
    pub(super) fn declares(&self, field: &str) -> bool {
        self.schema.is_some_and(|schema| schema.fields.contains_key(field))
    }

    /// Whether cards may have this field: once any is declared, only the declared ones.
    pub(super) fn admits(&self, field: &str) -> bool {
        self.schema.is_none() || self.declares(field)
    }
}

/// What a deck says about its list. Whatever it leaves out is worked out from the list itself.
#[derive(Default)]
pub struct ListSettings {
    pub(super) encoding: Option<Spanned<String>>,
    /// The name of every column, in place of a header.
    pub(super) columns: Option<Vec<Spanned<String>>>,
    /// The row that is the header, counted from 1.
    pub(super) header_row: Option<usize>,
    /// The header of the column that holds the number of copies.
    pub(super) copies_from: Option<Spanned<String>>,
    /// Either `.` or `,`.
    pub(super) decimal_mark: Option<char>,
}

impl ListSettings {
    /// Reads the keys from a deck's table, which records any that is faulty.
    pub fn read(table: &TableReader) -> ListSettings {
        ListSettings {
            encoding: table.optional("encoding", Node::spanned_text),
            columns: table.optional("columns", column_names),
            header_row: table.optional("header_row", |node| node.whole(1..=limits::PIECES)),
            copies_from: if table.takes("copies_from") {
                table.optional("copies_from", Node::spanned_text)
            } else {
                None
            },
            decimal_mark: table.optional("decimal", decimal_mark),
        }
    }
}

fn column_names(node: &Node) -> Fallible<Vec<Spanned<String>>> {
    node.one_or_more()?.iter().map(Node::spanned_text).collect()
}

fn decimal_mark(node: &Node) -> Fallible<char> {
    match node.as_str() {
        Some(".") => Ok('.'),
        Some(",") => Ok(','),
        _ => Err(node.expected("a decimal mark", "\".\" or \",\"")),
    }
}
