//! Reads `slots` and `hide`, which say where the built-in templates print a component's fields.

use super::keys;
use super::list::field_path;
use super::node::{Node, TableReader};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, Spanned, suggest};
use crate::expr::value;
use crate::game::{Component, Slot, StatedSlots};

/// `slots` and `hide` as they are written, before the component's fields are known.
#[derive(Default)]
pub struct WrittenSlots {
    slots: Vec<(Slot, Vec<Spanned<String>>)>,
    hidden: Vec<Spanned<String>>,
}

/// One name, a list of them, or `false` for none.
fn field_names(node: &Node) -> Fallible<Vec<Spanned<String>>> {
    if node.boolean() == Ok(false) || node.list().is_ok_and(<[Node]>::is_empty) {
        return Ok(Vec::new());
    }
    node.read_each(Node::spanned_text)
}

impl WrittenSlots {
    pub fn read(component: &TableReader, diagnostics: &Diagnostics) -> WrittenSlots {
        let hidden = component.optional("hide", field_names).unwrap_or_default();
        let mut written = WrittenSlots { slots: Vec::new(), hidden };
        let node = component.node("slots");
        if let Some(table) = node.and_then(|node| TableReader::new(node, keys::SLOTS, diagnostics))
        {
            for slot in Slot::all() {
                if let Some(names) = table.optional(slot.key(), field_names) {
                    written.slots.push((slot, names));
                }
            }
        }
        written
    }

    /// The slots, with each name read as a column's header would be.
    pub fn as_headers(&self) -> StatedSlots {
        self.with_fields(|name| Some(field_path(&name.value).swap_remove(0)))
    }

    /// The slots, with the field that each name means. A name that means none is reported.
    pub fn checked(&self, component: &Component, diagnostics: &Diagnostics) -> StatedSlots {
        self.with_fields(|name| {
            let field = field_named(&name.value, component);
            // The field may be one of the rows that could not be read.
            if field.is_none() && !component.is_incomplete {
                diagnostics.push(unknown_field(name, component));
            }
            field
        })
    }

    fn with_fields(&self, field: impl Fn(&Spanned<String>) -> Option<String>) -> StatedSlots {
        let fields = |names: &[Spanned<String>]| names.iter().filter_map(&field).collect();
        StatedSlots {
            fields: self.slots.iter().map(|(slot, names)| (*slot, fields(names))).collect(),
            hidden: fields(&self.hidden),
        }
    }
}

/// The component's field that has this name, or whose column has this header.
pub fn field_named(name: &str, component: &Component) -> Option<String> {
    let spellings = [name.to_owned(), field_path(name).join(".")];
    spellings.into_iter().find(|field| value::member(&component.sample, field).is_some())
}

/// The error for a name that `field_named` does not find.
pub fn unknown_field(name: &Spanned<String>, component: &Component) -> Diagnostic {
    let known = value::members(&component.sample).map(|(field, _)| field);
    let message = format!("`{}` has no field `{}`", component.name, name.value);
    Diagnostic::new(Code::UnknownField, message).at(&name.span).hint(suggest(&name.value, known))
}
