//! What entries are made from: the rows of a card list, and what their component says of them all.

use crate::diag::{Fallible, Span, Spanned};
use crate::expr::Expr;
use crate::game::{FileName, StatedSlots};
use crate::load::fields::FieldSchema;
use crate::load::keys;
use crate::load::node::{Member, Members, Node};
use crate::units::Size;

/// One card as its list gives it, before defaults, declarations and its matrix are applied.
pub struct CardRow {
    pub span: Span,
    pub members: Members,
    /// Whether the row is from the component's `source`, so that `where` decides if it belongs.
    pub is_from_source: bool,
}

/// What a component's table says about all of its entries.
#[derive(Default)]
pub struct EntrySettings {
    pub size: Size,
    /// The template of the front, for an entry that names none.
    pub front: Option<FileName>,
    /// The template of the back, for an entry that names none.
    pub back: Option<FileName>,
    /// The field that names the entry whose front is a card's back.
    pub back_from: Option<Spanned<String>>,
    /// No key is reserved, as in the rows of a table.
    pub has_only_fields: bool,
    /// The values of whatever an entry leaves out.
    pub defaults: Members,
    pub schema: Option<FieldSchema>,
    /// The component's `where`, which picks rows of its source.
    pub filter: Option<Expr>,
    pub slots: StatedSlots,
    /// The fields that the source's header names, as paths: `adds.food` is `["adds", "food"]`.
    pub header_fields: Vec<Vec<String>>,
}

/// The members of a row that are fields, as opposed to reserved keys like `copies`.
pub fn field_members(members: &Members) -> impl Iterator<Item = (&String, &Member)> {
    members.iter().filter(|(name, member)| {
        member.is_field || !keys::reserved_names().any(|reserved| reserved == *name)
    })
}

/// Reads a `back`: a template's name, or `None` for `false`.
pub fn back_template(node: &Node) -> Fallible<Option<FileName>> {
    if node.boolean() == Ok(false) {
        return Ok(None);
    }
    match node.spanned_text() {
        Ok(name) => Ok(Some(name)),
        Err(_) => Err(node.expected("a file name or false", "\"back.svg\"")),
    }
}
